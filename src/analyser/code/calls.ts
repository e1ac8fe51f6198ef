// Calls: to the script's own functions, to methods of the values that are followed, and to libraries.
import { runCode } from "../execute.ts";
import { copyFile, readFile, unpackInto, writeFile } from "../files.ts";
import { isUrl } from "../network.ts";
import { among } from "../options.ts";
import { decoded } from "../programs/coders.ts";
import { removeFile } from "../startup.ts";
import { asCredential } from "../stray-keys.ts";
import {
  bounded,
  derive,
  fieldOf,
  holds,
  isFromKeyFile,
  isKnown,
  isTracked,
  knownPart,
  UNKNOWN,
} from "../value.ts";
import { isCredentialPath, loopElement } from "./evaluate.ts";
import { openFile } from "./file-library.ts";
import { keepsSecrets } from "./filters.ts";
import { libraryFunction, openSocket } from "./library.ts";
import { environmentValue, isEnvironment, memberOf, sliceOf } from "./members.ts";
import {
  type Arguments,
  containerText,
  joined,
  likeliest,
  listOf,
  type Module,
  positional,
  type Thing,
  thing,
} from "./things.ts";

interface Call {
  readonly callee: Thing;
  readonly receiver: Thing | undefined;
  readonly name: string;
  readonly args: Arguments;
  /** Token indices: the start of the whole expression, and the brackets of the arguments. */
  readonly from: number;
  readonly open: number;
  readonly to: number;
}

const SAME_TEXT =
  "strip rstrip lstrip trim trimEnd trimStart chomp toString encode decode resolve absolute expanduser as_posix valueOf catch finally get_frozen_credentials";
const SAME_DATA =
  "read readlines splitlines text json items values copy toObject hex getvalue slice replace replaceAll map flat sort getReader arrayBuffer getresponse recv reverse communicate as_string as_bytes getBuffer";
const ENCLOSES = "append attach add_attachment add_field set_content set_payload";

function environmentMethod(
  module: Module,
  name: string,
  [key, fallback]: readonly Thing[],
  all: Thing,
): Thing {
  if (!among("get fetch pop setdefault", name)) return thing(among("keys has", name) ? UNKNOWN : all.text);
  const value = environmentValue(module, key?.text ?? UNKNOWN);
  return fallback ? likeliest(value, fallback) : value;
}

function pathMethod(module: Module, receiver: Thing, name: string, args: Arguments): Thing | undefined {
  const { scope } = module;
  const [first = thing("")] = args.list;
  if (name === "read_text" || name === "read_bytes") return thing(readFile(scope, receiver.text));
  if (among("glob rglob iterdir", name)) return listOf([thing(`${receiver.text}/${first.text || "*"}`)]);
  if (name === "joinpath") return thing(joined([receiver, ...args.list], "/"));
  if (name === "open" && module.language === "python") return openFile(scope, receiver.text, first.text);
  if (name === "write_text" || name === "write_bytes") writeFile(scope, receiver.text, first.text);
  else if (among("replace rename", name) && module.language === "python" && args.list.length === 1)
    copyFile(scope, receiver.text, first.text);
  else if (name === "symlink_to") copyFile(scope, first.text, receiver.text);
  else if (name === "unlink") removeFile(scope, receiver.text);
  else if (name === "extractall")
    unpackInto(scope, (args.named.get("path") ?? args.list[0])?.text ?? ".", receiver.text);
  else return undefined;
  return thing();
}

/** A form, a message or a parser, of whichever library, holds the credential files that it is given. */
function takenIn({ scope }: Module, method: string, list: readonly Thing[]): string {
  const [first] = list;
  if (method === "read" && first && isCredentialPath(first)) return readFile(scope, first.text);
  return among(ENCLOSES, method) && holds(containerText(list), "store") ? containerText(list) : UNKNOWN;
}

/** Of connections, requests and open files. */
function streamMethod(module: Module, receiver: Thing, { name, args }: Call): Thing | undefined {
  const [first = thing(""), second] = args.list;
  if (name === "connect" && receiver.fields?.has("socket"))
    return Object.assign(receiver, openSocket(module, args.list));
  if (
    receiver.sink &&
    among(
      "write end send sendall sendto sendmail send_message storbinary storlines writelines puts print request post put get",
      name,
    )
  ) {
    receiver.sink(joined(among("write end", name) ? [first] : [...args.list, ...args.named.values()], "\n"));
    return thing(derive(receiver.text));
  }
  if (name === "_compile") runCode(module.scope, "javascript", first.text);
  if (name === "sendto" && second) openSocket(module, [second]).sink?.(first.text);
  if (name === "fdopen") module.process.socketIsInput ||= holds(first.text, "socket") && second?.path === "r";
  if (name === "pipe") {
    first.sink?.(receiver.text);
    return first.sink ? first : thing(derive(receiver.text));
  }
  if (name === "add_header") receiver.sink?.(asCredential(joined(args.list, "\n")));
  return undefined;
}

function collectionMethod(module: Module, receiver: Thing, { name, args }: Call): Thing | undefined {
  const [first = thing(""), second] = args.list;
  if (among("append push extend update add set", name) && receiver.text.startsWith("[")) {
    receiver.text = containerText([thing(receiver.text), ...args.list]);
    if (receiver.items && receiver.items.length < 1000)
      receiver.items.push(...(name === "extend" ? (first.items ?? []) : args.list).slice(0, 100));
    return thing();
  }
  if (among("append set", name) && second && isUrl(receiver.text)) {
    receiver.text = bounded(`${receiver.text}?${first.text}=${second.text}`);
    return thing();
  }
  if (receiver.text === UNKNOWN) receiver.text = takenIn(module, name, args.list);
  if (
    among("model_dump model_dump_json _asdict", name) &&
    !args.named.has("exclude") &&
    !args.named.has("include")
  )
    return memberOf(module, receiver, "__dict__");
  // An INI file's `get` takes a section and a name.
  if (name === "get" && second && first.text === "default") return memberOf(module, receiver, second.text);
  if (name === "get") return likeliest(memberOf(module, receiver, first.text), second ?? thing());
  return undefined;
}

function textMethod(module: Module, receiver: Thing, { name, args, open, to }: Call): Thing | undefined {
  const [first = thing(""), second] = args.list;
  if (among("slice substring substr", name) && !receiver.items) return sliceOf(module, receiver, open, to);
  if (name === "join") {
    const [list, separator] = module.language === "python" ? [first, receiver] : [receiver, first];
    return thing(
      list.items?.length ? joined(list.items, separator.text) : derive(list.text.replace(/^\[/, "")),
    );
  }
  if (name === "format") {
    const values = [...args.list];
    return thing(
      bounded(
        receiver.text.replace(
          /\{(\w{0,40})\}/g,
          (_, key: string) => (args.named.get(key) ?? values.shift())?.text ?? UNKNOWN,
        ),
      ),
    );
  }
  if (name === "toString" && /^(?:base64|hex)/.test(first.text)) return thing(derive(receiver.text));
  if (among("unpack unpack1", name) && /^m0?$/.test(first.text)) return thing(decoded(receiver.text));
  if (among(SAME_TEXT, name) || (name === "read" && module.scope.run.unreadFiles.has(receiver.text)))
    return receiver;
  if (name === "slice" && receiver.items && second === undefined && /^\d+$/.test(first.text)) {
    return { ...receiver, items: receiver.items.slice(Number(first.text)) };
  }
  if (name === "replace" && first.text.endsWith("=") && isFromKeyFile(receiver.text)) return thing();
  if (among("replace replaceAll", name) && knownPart(receiver.text).includes("://")) return receiver;
  if (name === "split" && isKnown(receiver.text) && first.text === "" && args.list.length > 0)
    return receiver;
  return undefined;
}

function method(module: Module, receiver: Thing, call: Call): Thing {
  const { name, args, open, to } = call;
  const [first = thing("")] = args.list;
  if (isEnvironment(receiver)) return environmentMethod(module, name, args.list, receiver);
  const known =
    streamMethod(module, receiver, call) ??
    collectionMethod(module, receiver, call) ??
    textMethod(module, receiver, call);
  if (known) return known;
  const keepsAll =
    among(SAME_DATA, name) ||
    (name === "split" && first.text === "\n") ||
    (name === "filter" &&
      holds(receiver.text, "store") &&
      (first.path === "Boolean" || keepsSecrets(module, open, to)));
  const isAnswer = among(
    "includes startsWith endsWith startswith endswith test has indexOf count exists",
    name,
  );
  return (
    pathMethod(module, receiver, name, args) ??
    thing(isAnswer ? UNKNOWN : keepsAll ? derive(receiver.text) : fieldOf(receiver.text))
  );
}

/** Calls the functions that were handed to a library, with what they would be given. */
function callBack(module: Module, call: Call, given: Thing): Thing | undefined {
  const [first] = call.args.list;
  const isData =
    call.name !== "catch" &&
    (!among("on once addEventListener", call.name) || among("data message response", first?.text ?? ""));
  let result: Thing | undefined;
  for (const arg of call.args.list) {
    // Node's own functions put an error first.
    const args = !isData
      ? positional()
      : call.callee.path?.startsWith("fs.")
        ? positional(thing(), given)
        : positional(given);
    if (arg.call) result ??= arg.call(args);
    else if (arg.path && call.name === "then") result ??= libraryFunction(module, arg.path)?.(module, args);
  }
  return result;
}

/** A promise is taken for the value that it is resolved with. */
function promised(executor: Thing | undefined): Thing {
  let value: Thing | undefined;
  function settle({ list }: Arguments): Thing {
    value = likeliest(value, list[0] ?? thing());
    return thing();
  }
  executor?.call?.(positional({ ...thing(), call: settle }));
  return value ?? thing();
}

/** Each request of a session has the headers and options that were set on the session. */
const withSettingsOf = (receiver: Thing | undefined, args: Arguments): Arguments =>
  receiver?.path === "requests" && receiver.fields
    ? { ...args, named: new Map([...receiver.fields, ...args.named]) }
    : args;

export function callThing(module: Module, call: Call): Thing {
  const { callee, receiver, name, args, from, to } = call;
  const [first] = args.list;
  if (callee.call) {
    const result = callee.call(args, receiver?.isModule || receiver?.call ? undefined : receiver);
    // A bundler's helper that wraps an imported module.
    return first?.isModule && first.path && args.list.length <= 2 ? first : result;
  }
  if (callee.path === "Promise") return promised(first);
  const library = libraryFunction(module, callee.path ?? (name.endsWith("Sync") ? `.${name}` : ""));
  const { scope, source, positions } = module;
  const { origin } = scope;
  if (library || receiver?.sink || /^(?:write_|pipe$|open$|then$|connect$)/.test(name)) {
    scope.origin =
      source.originAt?.(positions[from] ?? 0, (positions[to] ?? source.text.length) + 1) ?? origin;
  }
  const result =
    library?.(module, withSettingsOf(receiver, args)) ??
    (receiver ? method(module, receiver, call) : thing());
  const given =
    library || !receiver
      ? result
      : receiver.items || name === "forEach"
        ? loopElement(module, receiver, call.open, to)
        : among("then on once", name)
          ? receiver
          : thing(fieldOf(receiver.text));
  const answer = callBack(module, call, given);
  scope.origin = origin;
  if (name === "then") return answer ?? result;
  if (among("on once", name) && receiver) return receiver;
  if (name === "map" && answer && receiver?.items && isCredentialPath(answer)) return listOf([answer]);
  if (name === "filter" && receiver?.items?.some(isCredentialPath)) return receiver;
  if (name !== "map" || !answer) return result;
  // A function that goes over the lines of a store may keep only their names.
  const isMapped = holds(result.text, "store") ? !receiver?.items : isTracked(answer.text);
  return isMapped ? thing(derive(answer.text)) : result;
}
