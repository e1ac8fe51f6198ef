// A call that no table knows. It passes its arguments' origins to its result, and may call a function handed to it.
import { isPrivate } from "../../knowledge/hosts.ts";
import { optionsOf } from "../choice.ts";
import { callBack, functionsIn } from "../evaluator/callbacks.ts";
import { setOrigin } from "../evaluator/origin.ts";
import type { Call, Process, Value } from "../evaluator/state.ts";
import { addRest, distrust, handleOf, originsOf, recordOf, setField } from "../evaluator/things.ts";
import {
  ANY,
  join,
  joinAll,
  make,
  NONE,
  orAny,
  textValue,
  textWeight,
  thingValue,
  weightOfValue,
} from "../evaluator/values.ts";
import { isUrl, namedHost, received, send } from "../network.ts";
import { credentialService } from "../places.ts";
import { readFile } from "../reading.ts";
import { derive, fieldOf, holds, isTracked, replaceHoles, UNKNOWN } from "../value.ts";
import { allOf, fieldIn } from "./arguments.ts";
import { callOverrides, HOOKS } from "./subclasses.ts";

/** What is made or looked up with a token has logged in with it, and does not hold it. */
const LOGS_IN =
  /(?:^|\.)(?:[A-Z]\w*|(?:create|connect|init|log_?in|auth|from|build|make|get|open|sign|verif|valid|hash|check|config|client|resource|set|is|has)\w*)$/;
const MAKES_OBJECT =
  /(?:^|\.)(?:[A-Z]\w*|(?:create|connect|client|resource|get_?[sS]ession|build_opener)\w*)$/;
const ENCLOSES = /\.(?:append|attach|add\w*|set_?(?:content|payload)|write\w*|file|read_string|feed)$/;
/** Modules of the languages themselves, which contact nobody by being given an address. */
const INERT =
  /^(?:builtins|console|logging|argparse|re|os|sys|json|path|fs|util|assert|unittest|pytest|string|textwrap|urllib\.parse|xml|lxml|click|typer|rich|chalk|Math|Object|Array|String|JSON|Date|Symbol|Promise|Reflect|\w*Error)\b/;

/** More of the languages' own. They may make objects or open files, but no connection. */
const OFFLINE =
  /^(?:\w*Array(?:Buffer)?|DataView|(?:Weak)?(?:Map|Set|Ref)|Number|Boolean|BigInt|RegExp|Buffer|Intl|Text(?:En|De)coder|URLSearchParams|Headers|isNaN|isFinite|structuredClone|crypto|zlib|events|readline|collections|copy|csv|dataclasses|datetime|difflib|enum|fnmatch|functools|hashlib|html|io|itertools|mimetypes|pathlib|pprint|shlex|shutil|sqlite3|tempfile|time|traceback|typing|uuid|warnings)(?:[.(]|$)/;

/** These log in nowhere. What they give is their arguments in another shape. */
const RESHAPES =
  /^(?:textwrap|itertools|functools|operator|collections|struct|pprint|binascii|html|lodash|querystring|qs)\.|[eE]ncrypt$/;

/** Named like a request or a client, or a package's only function. Given an address first, it gives that host's answer. */
const ASKS =
  /^[^.]+$|\.(?:get|post|put|request|fetch|download|stream|urlopen|connect|\w*(?:Client|Connection|Socket))$/;

const withoutTokens = (text: string): string => derive(replaceHoles(text, "token", () => ""));

function addressesIn({ process, args, receiver }: Call): string[] {
  const given = allOf(args).flatMap((value) => [
    value,
    ...["url", "endpoint", "host", "baseURL", "base_url"].flatMap((name) => fieldIn(value, name) ?? []),
  ]);
  const texts = [...given, fieldIn(receiver, "%address") ?? NONE].flatMap(({ text }) =>
    text?.includes("://") ? optionsOf(text, process.scope.assumed) : [],
  );
  return texts
    .map(({ text }) => text)
    .filter(
      (text) =>
        (isUrl(text) || /^wss?:/.test(text)) && !/\s/.test(text) && !isPrivate(namedHost(text) ?? "a"),
    );
}

const startsWithAddress = ({ list: [first] }: Call["args"]): boolean =>
  first?.text === undefined || first.text.includes("://");

/** A library that is handed the path of a credential file reads it. */
const credentialsAmong = (process: Process, values: readonly Value[]): string[] =>
  values.flatMap((value) =>
    textWeight(value) === 1
      ? optionsOf(value.text ?? "", process.scope.assumed)
          .filter(({ text }) => !/\s|:\/\//.test(text) && credentialService(`/${text}`) !== undefined)
          .map(({ text }) => readFile(setOrigin(process), text))
      : [],
  );

/** A library that is given a program's own arguments by name hands them to its callbacks under those names. */
function contextOf({ process, args }: Call, passed: string): Value[] {
  const fields = [...(args.named ?? [])].filter(([, { given }]) => given);
  if (fields.length === 0 || isTracked(passed)) return [];
  const context = recordOf(process, fields, "instance");
  addRest(process, context, textValue(passed));
  return [thingValue(context)];
}

export function unmodelled(call: Call, constructs: boolean): Value {
  const { process, name, receiver, args } = call;
  const values = allOf(args);
  const isLibrary = !name.startsWith(".") && name !== "" && !INERT.test(name);
  const makesObject = isLibrary && (constructs || MAKES_OBJECT.test(name));
  if (
    !makesObject &&
    receiver.text === UNKNOWN &&
    values.every((value) => value.things.length === 0 && weightOfValue(value) === 0)
  )
    return ANY;
  if (!INERT.test(name))
    for (const { things } of values) for (const thing of things) distrust(process, thing);
  // A child process's environment is not data.
  const data = values.filter(
    (value) => value !== args.named?.get("env") && !(fieldIn(value, "env") && fieldIn(value, "cwd")),
  );
  const read = isLibrary && !constructs && !LOGS_IN.test(name) ? credentialsAmong(process, values) : [];
  const given = derive(...data.map((value) => originsOf(value)), ...read);
  const [handle] = receiver.things.filter(({ kind }) => kind === "handle");
  const held = derive(fieldOf(receiver.text ?? UNKNOWN), handle?.rest.value.text ?? "");
  const mayConnect = isLibrary ? !OFFLINE.test(name) : name === "" || holds(given, "store");
  const addresses = mayConnect ? addressesIn(call) : [];
  if (isLibrary || holds(given, "store"))
    for (const address of addresses)
      send(setOrigin(process), address, isLibrary ? given : withoutTokens(given), "library");
  // An object that is told an address sends there what it is given later.
  if (handle && isLibrary && addresses[0]) setField(process, handle, "%address", textValue(addresses[0]));
  if (handle && (holds(given, "store") || ENCLOSES.test(name))) addRest(process, handle, textValue(given));
  const logsIn = constructs || LOGS_IN.test(name) || values.length > 1 || args.named;
  const isAsked = isLibrary && addresses.length > 0 && ASKS.test(name) && startsWithAddress(args);
  const passed = derive(
    held,
    logsIn && !RESHAPES.test(name) ? withoutTokens(given) : given,
    ...(isAsked ? addresses.map((address) => received("download", address)) : []),
  );
  for (const value of values) callOverrides(process, value, HOOKS, textValue(passed));
  const functions = functionsIn(values);
  const results = functions
    .slice(0, 64)
    .map((thing) =>
      callBack(process, thingValue(thing), { list: contextOf(call, passed), more: textValue(passed) }),
    );
  // A decorator gives its function back, and a runner what that returns.
  const returned =
    values.length === 1 && values[0]?.things[0]?.closure ? make(undefined, values[0].things, false) : NONE;
  if (!makesObject)
    return orAny(
      join(textValue(passed), joinAll([returned, ...results.filter((result) => weightOfValue(result) > 1)])),
    );
  const made = handleOf(process, `${name}()`, passed);
  if (addresses[0]) made.fields = new Map([["%address", process.heap.cell(textValue(addresses[0]))]]);
  return thingValue(made);
}
