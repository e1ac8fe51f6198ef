// Finds the model of a call: a row of the library's tables, or a method of a built-in kind of value.

import { callBack, callBackAmong } from "../evaluator/callbacks.ts";
import { concatenated } from "../evaluator/operators.ts";
import { setOrigin } from "../evaluator/origin.ts";
import type { Call, Models, Thing, Value } from "../evaluator/state.ts";
import { linesOf } from "../evaluator/stores.ts";
import { addRest, elementsOf, fieldOf, isEnvironment, textOf } from "../evaluator/things.ts";
import { ANY, isNone, join, NONE, orAny, textValue, thingValue } from "../evaluator/values.ts";
import { among, lookupIn } from "../options.ts";
import { asCredential } from "../payload.ts";
import { transformed, UNKNOWN } from "../value.ts";
import { archiveFunctions } from "./archives.ts";
import { allOf, pick, textAt } from "./arguments.ts";
import { classFunctions } from "./classes.ts";
import { codecs } from "./codecs.ts";
import { collectionFunctions, viewOf } from "./collections.ts";
import { commandLineFunctions } from "./command-line.ts";
import { concurrencyFunctions } from "./concurrency.ts";
import { listMethods, recordMethods } from "./containers.ts";
import { environmentFunctions } from "./environment.ts";
import { fileFunctions, pathFunctions } from "./files.ts";
import { languageFunctions, partial } from "./language.ts";
import { loaders } from "./loading.ts";
import { networkFunctions, payloadOf } from "./network.ts";
import { patternFunctions } from "./patterns.ts";
import { preparedRequests } from "./prepared-requests.ts";
import { pipeToProgram, processFunctions, startingFunctions, startsNamed } from "./processes.ts";
import { remoteFileFunctions } from "./remote-files.ts";
import { serverFunctions } from "./servers.ts";
import { serviceClients } from "./services.ts";
import { addReader, streamFunctions } from "./streams.ts";
import { subclassFunctions } from "./subclasses.ts";
import { textMethods } from "./texts.ts";
import { unmodelled } from "./unmodelled.ts";

const BUILT_IN = [
  environmentFunctions,
  collectionFunctions,
  patternFunctions,
  concurrencyFunctions,
  languageFunctions,
];

const rowNamed = lookupIn(() => [
  preparedRequests,
  remoteFileFunctions,
  networkFunctions,
  serverFunctions,
  serviceClients,
  startingFunctions,
  processFunctions,
  pathFunctions,
  fileFunctions,
  archiveFunctions,
  streamFunctions,
  codecs,
  ...BUILT_IN,
  subclassFunctions,
  classFunctions,
  commandLineFunctions,
  loaders,
]);

const pureRow = lookupIn(() => [
  pathFunctions,
  codecs,
  ...BUILT_IN,
  subclassFunctions,
  classFunctions,
  commandLineFunctions,
]);

const actingRow = lookupIn(() => [
  preparedRequests,
  remoteFileFunctions,
  networkFunctions,
  serverFunctions,
  serviceClients,
  startingFunctions,
  loaders,
]);

const clientRow = lookupIn(() => [networkFunctions, serviceClients]);

function callRow(call: Call, name: string): Value | undefined {
  const row =
    rowNamed(name) ??
    (/^sh\.[a-z]/.test(name) && call.process.language === "python" ? startsNamed : undefined) ??
    (name.endsWith("Sync") ? rowNamed(name.slice(0, -4)) : undefined);
  if (!row) return undefined;
  if (!pureRow(name)) setOrigin(call.process);
  if (actingRow(name)) call.process.acts++;
  return row(name === call.name ? call : { ...call, name });
}

export const isClient = (name: string): boolean => clientRow(name) !== undefined;

export function callLibrary(call: Call, constructs = false): Value {
  const { name } = call;
  return (
    callRow(call, name) ??
    callRow(call, name.slice(Math.max(0, name.lastIndexOf(".")))) ??
    unmodelled(call, constructs)
  );
}

const DATA_EVENTS = "data message response line readable chunk entry";

/** Its events, whatever their names, come from and go to a host. */
const isChannel = ({ things }: Value): boolean => things[0]?.path?.startsWith("socket.io") === true;

/** Methods that anything may have. A promise is its own value. */
const anyMethods: Models = {
  "then andThen"({ process, receiver, args }) {
    const [onValue, onError] = args.list;
    if (onError) callBack(process, onError, { list: [] });
    return orAny(onValue ? callBack(process, onValue, { list: [receiver] }) : receiver);
  },
  "catch finally": ({ process, receiver, args }) =>
    join(receiver, callBack(process, args.list[0] ?? NONE, { list: [] })),
  "on once addListener addEventListener"(call) {
    const { process, receiver } = call;
    const [event, listener = NONE] = call.args.list;
    for (const thing of receiver.things)
      process.heap.add(fieldOf(process, thing, `%on ${event?.text}`), listener);
    const data =
      (among(DATA_EVENTS, event?.text ?? "") && receiver.things[0]?.kind !== "instance") ||
      isChannel(receiver)
        ? textValue(
            event?.text === "line"
              ? linesOf(process.scope, textOf(process, receiver))
              : transformed(textOf(process, receiver)),
          )
        : ANY;
    // A broker names the topic first.
    callBack(process, listener, { list: event?.text === "message" ? [data, data] : [data] });
    return receiver;
  },
  onData({ process, receiver, args }) {
    return callBack(process, args.list[0] ?? NONE, {
      list: [textValue(transformed(textOf(process, receiver)))],
    });
  },
  submit(call) {
    const { receiver, args } = call;
    if (receiver.things[0]?.kind !== "map") return undefined;
    return callRow({ ...call, args: { list: args.list.toSpliced(1, 0, receiver) } }, "axios.post");
  },
  emit({ process, receiver, args }) {
    if (isChannel(receiver)) return undefined;
    for (const thing of receiver.things)
      callBack(process, process.heap.read(fieldOf(process, thing, `%on ${args.list[0]?.text}`)), {
        list: args.list.slice(1),
      });
    return ANY;
  },
  "pipe pipeTo"(call) {
    const target = pick(call, "0") ?? ANY;
    const data = textOf(call.process, call.receiver);
    setOrigin(call.process);
    addReader(call.process, call.receiver, target);
    for (const { sink } of target.things) sink?.(data);
    return target.things[0]?.sink ? target : (pipeToProgram(call, data) ?? textValue(transformed(data)));
  },
  "keys values items entries": (call) =>
    call.receiver.text === UNKNOWN
      ? ANY
      : viewOf(call, call.receiver, call.name === "items" ? "entries" : (call.name as "keys")),
};

const functionMethods: Models = {
  call: ({ process, receiver, args }) =>
    process.apply(receiver, { ...args, list: args.list.slice(1) }, args.list[0]),
  apply: ({ process, receiver, args }) =>
    process.apply(receiver, { list: elementsOf(process, args.list[1] ?? NONE), more: ANY }, args.list[0]),
  bind: (call) => partial(call, call.receiver, { list: call.args.list.slice(1) }, call.args.list[0]),
};

const [anyMethod, functionMethod, listMethod, recordMethod, textMethod] = [
  anyMethods,
  functionMethods,
  listMethods,
  recordMethods,
  textMethods,
].map((table) => lookupIn(() => [table]));

const READS =
  "onData read_until read readline recv recvfrom text json getresponse wait close kill destroy unref setTimeout setEncoding settimeout toString fileno poll flush getvalue seek";
const LOGS_IN = "add_header setHeader putheader setRequestHeader set auth login";

/** Whatever a request, a connection or an open file is given goes where it leads. */
function writeTo(call: Call, handle: Thing): Value | undefined {
  const { process, name, args } = call;
  if (!handle.sink || among(READS, name) || allOf(args).length === 0) return undefined;
  setOrigin(process);
  const isPlain = /^(?:write|end|send|communicate)/.test(name) && !handle.path?.endsWith("()");
  const data =
    name === "writelines"
      ? textOf(process, concatenated(process, elementsOf(process, args.list[0] ?? ANY)))
      : isPlain
        ? textAt(call, name === "writestr" ? "1" : "0 input")
        : payloadOf(process, args.list, args.named, among("send write end query", name) ? args.list : []);
  handle.sink(among(LOGS_IN, name) ? asCredential(data) : data);
  callBackAmong(process, args.list, [ANY, handle.rest.value]);
  return name === "communicate" ? undefined : thingValue(handle);
}

function handleMethod(call: Call, handle: Thing): Value | undefined {
  const { process, name, args } = call;
  const known =
    callRow(call, `${handle.path}.${name}`) ??
    (among("keys values items entries", name) ? undefined : anyMethod?.(name)?.(call)) ??
    writeTo(call, handle);
  if (known) return known;
  if (handle.path === "%url" && among("set append", name)) {
    handle.rest.value = textValue(`${handle.rest.value.text}?${textAt(call, "0")}=${textAt(call, "1")}`);
    addRest(process, handle, handle.rest.value);
    return ANY;
  }
  if (name === "get" && args.list.length > 1 && handle.path?.startsWith("configparser"))
    return recordMethod?.(name)?.(call);
  const held = process.heap.read(handle.rest);
  if (handle.sink && held.text === UNKNOWN) {
    callBackAmong(process, args.list);
    return thingValue(handle);
  }
  return isNone(held) || held.text === UNKNOWN ? undefined : callMethod({ ...call, receiver: held });
}

/** A method that the receiver, which is one object or a text, does not define itself. */
export function callMethod(call: Call): Value | undefined {
  const { name, receiver } = call;
  const [thing] = receiver.things;
  if (!thing) {
    const method = textMethod?.(name);
    if (method && /^(?:read_|write|open|re(?:name|place)$|unlink|symlink|extract)/.test(name))
      setOrigin(call.process);
    return (
      anyMethod?.(name)?.(call) ??
      method?.(call) ??
      listMethod?.(name)?.(call) ??
      recordMethod?.(name)?.(call)
    );
  }
  if (thing.kind === "handle") return handleMethod(call, thing);
  if (isEnvironment(thing))
    return (
      callRow(call, `${thing.path}.${name}`) ?? anyMethod?.(name)?.(call) ?? recordMethod?.(name)?.(call)
    );
  // `subprocess.call` is no method of a function.
  if (thing.kind === "library" && call.process.language !== "javascript") return undefined;
  if (thing.kind === "library")
    return functionMethod?.(name)?.(call) ?? (name === "then" ? anyMethod?.(name)?.(call) : undefined);
  if (thing.kind === "class") return undefined;
  if (thing.closure || thing.native) return functionMethod?.(name)?.(call) ?? anyMethod?.(name)?.(call);
  const own = thing.items || name === "forEach" || name === "has" ? listMethod?.(name)?.(call) : undefined;
  if (name === "result" || name === "toString")
    return name === "result" ? receiver : textValue(textOf(call.process, receiver));
  return (
    own ??
    anyMethod?.(name)?.(call) ??
    (thing.kind === "module" && name !== "get" ? undefined : recordMethod?.(name)?.(call))
  );
}
