// The built-in functions of the languages: containers, reflection, promises and threads.
import { FALSE, mapOptions, optionsOf } from "../choice.ts";
import { callBack, settle } from "../evaluator/callbacks.ts";
import { copyFields, environmentValue, getMember, setMember } from "../evaluator/members.ts";
import { anyTrue, compared, negated, operate } from "../evaluator/operators.ts";
import type { Arguments, Call, Kind, Model, Models, Value } from "../evaluator/state.ts";
import { isEntry, isLine, masksValues, nameIn, valueInLine } from "../evaluator/stores.ts";
import {
  elementsOf,
  entriesOf,
  exactItems,
  listOf,
  nativeOf,
  newThing,
  recordOf,
  setField,
  textOf,
} from "../evaluator/things.ts";
import {
  ANY,
  isNone,
  join,
  joinAll,
  joinGuarded,
  make,
  NONE,
  orAny,
  textValue,
  thingValue,
} from "../evaluator/values.ts";
import { environmentDump, fieldOf, hole, isKnown, transformed, UNKNOWN } from "../value.ts";
import { pick, type Selector, textAt } from "./arguments.ts";
import { isCharacterCodes } from "./codecs.ts";
import { filtered, mappedOver } from "./containers.ts";
import { orDefault } from "./text-members.ts";

const at = ({ args }: Call, index: number): Value => args.list[index] ?? ANY;

const same: Model = (call) => at(call, 0);

const gathers =
  (kind: Kind): Model =>
  ({ process, args }) => {
    const whole = recordOf(process, args.named ?? [], kind);
    const [source] = args.list;
    if (!source) return thingValue(whole);
    const lists = make(
      undefined,
      source.things.filter(({ items }) => items),
      false,
    );
    copyFields(
      process,
      whole,
      make(
        source.text,
        source.things.filter(({ items }) => !items),
        false,
      ),
    );
    for (const pair of elementsOf(process, lists))
      setMember(
        process,
        thingValue(whole),
        getMember(process, pair, textValue("0")),
        getMember(process, pair, textValue("1")),
      );
    return thingValue(whole);
  };

const lists =
  (keepsOrder: boolean): Model =>
  ({ process, args }) => {
    const [source] = args.list;
    return source
      ? listOf(process, elementsOf(process, source), keepsOrder && exactItems(process, source) !== undefined)
      : listOf(process, []);
  };

export const viewOf = ({ process }: Call, source: Value, part: "keys" | "values" | "entries"): Value =>
  listOf(
    process,
    entriesOf(process, source).map((entry) =>
      part === "entries" ? listOf(process, entry) : entry[part === "keys" ? 0 : 1],
    ),
    false,
  );

/** Calls a function with the arguments that follow it, or with those of a list. */
const forwards =
  (callee: Selector, given: number | Selector): Model =>
  (call) => {
    const { process, args } = call;
    const list =
      typeof given === "number" ? args.list.slice(given) : elementsOf(process, pick(call, given) ?? NONE);
    const named =
      typeof given === "number"
        ? args.named
        : new Map(
            entriesOf(process, pick(call, "kwargs") ?? NONE).map(([key, value]) => [key.text ?? "", value]),
          );
    return orAny(callBack(process, pick(call, callee) ?? NONE, { list, named }));
  };

export const partial = ({ process }: Call, callee: Value, first: Arguments, self?: Value): Value =>
  nativeOf(process, (args) =>
    process.apply(
      callee,
      {
        list: [...first.list, ...args.list],
        named: new Map([...(first.named ?? []), ...(args.named ?? [])]),
        more: args.more,
      },
      self,
    ),
  );

/** A promise is taken for the value that it is resolved with. */
const promise: Model = (call) => {
  const { process } = call;
  const first = process.callbacks.length;
  let value = NONE;
  const resolve = nativeOf(process, ({ list }) => {
    value = join(value, list[0] ?? NONE);
    return ANY;
  });
  callBack(process, at(call, 0), { list: [resolve, nativeOf(process, () => ANY)] });
  settle(process, first);
  // A function that is not read again resolves the promise as it did before.
  const executor = at(call, 0).things[0]?.closure?.definition;
  if (executor && !isNone(value)) process.promised.set(executor, value);
  return orAny(executor ? process.promised.get(executor) : value);
};

const defines: Model = (call) => {
  const { process } = call;
  const [getter, value] = ["get", "value"].map((name) => at(call, 2).things[0]?.fields?.get(name)?.value);
  const key = at(call, 1).text ?? UNKNOWN;
  const [read] = getter?.things ?? [];
  if (read?.closure && isKnown(key)) {
    // It is asked each time, since a bundler defines its exports before it sets them.
    const accessor = Object.assign(newThing(process, "function"), {
      weight: 1,
      closure: { ...read.closure, definition: { ...read.closure.definition, accessor: "get" as const } },
    });
    for (const thing of at(call, 0).things)
      if (thing.kind !== "library") setField(process, thing, key, thingValue(accessor));
  } else if (value) setMember(process, at(call, 0), at(call, 1), value);
  return at(call, 0);
};

/** What a regular expression finds in a text. Where it is a test of an entry of a store, it keeps the entry's cases. */
export function matched({ process }: Call, subject: Value, pattern: Value): Value {
  const text = textOf(process, subject);
  const options = optionsOf(text, process.scope.assumed);
  if (!options.some((option) => isEntry(option.text)))
    return textValue(mapOptions(text, (one) => (isKnown(one) ? UNKNOWN : fieldOf(one))));
  const test = compared(process, subject, pattern, "matches", () => undefined);
  if (!options.some((option) => isLine(option.text)) || test.text?.includes(FALSE)) return test;
  const parts = [(one: string) => one, nameIn, valueInLine].map((part) =>
    textValue(mapOptions(text, (one) => (isLine(one) ? part(one) : UNKNOWN))),
  );
  return listOf(process, parts);
}

/** What is left of a text when each match of a pattern has been replaced. */
export const substituted = (text: string, pattern: string, replacement: string): Value =>
  textValue(transformed(mapOptions(text, (one) => (masksValues(one, pattern, replacement) ? UNKNOWN : one))));

const environment: Model = (call) => {
  const name = pick(call, "0 key");
  if (!name) return textValue(environmentDump());
  const value = joinGuarded(
    optionsOf(textAt(call, "0 key"), call.process.scope.assumed).map(({ guard, text }) => ({
      guard,
      value: environmentValue(call.process, text),
    })),
  );
  return value.sure ? value : orDefault(value, pick(call, "1 default") ?? NONE);
};

export const languageFunctions: Models = {
  "os.getenv os.environ.get os.environ.pop Deno.env.get ENV.fetch script.getenv $.env.get": environment,
  "Deno.env.toObject ENV.to_h ENV.to_hash ENV.to_a ENV.inspect": () => textValue(environmentDump()),
  "os.putenv os.environ.setdefault Deno.env.set"(call) {
    setMember(
      call.process,
      thingValue(Object.assign(newThing(call.process, "library"), { path: "ENV" })),
      at(call, 0),
      at(call, 1),
    );
    return ANY;
  },

  "Object.freeze Object.seal Object.getPrototypeOf structuredClone Promise.resolve Promise.all util.promisify stream.Readable.from stream.Readable.fromWeb Response copy.copy copy.deepcopy asyncio.run asyncio.create_task asyncio.ensure_future asyncio.wait_for asyncio.shield contextlib.contextmanager contextlib.asynccontextmanager contextlib.closing functools.cache builtins.vars builtins.staticmethod dataclasses.asdict dataclasses.dataclass types.MappingProxyType Proxy":
    same,
  "functools.wraps functools.lru_cache": (call) =>
    call.name.endsWith("cache") && at(call, 0).things[0]?.closure
      ? at(call, 0)
      : nativeOf(call.process, ({ list }) => list[0] ?? ANY),
  "typing.cast": (call) => at(call, 1),
  "dataclasses.field pydantic.Field attrs.field": (call) =>
    pick(call, "default 0") ?? call.process.apply(pick(call, "default_factory factory") ?? ANY, { list: [] }),
  "builtins.dict collections.OrderedDict Object.fromEntries types.SimpleNamespace argparse.Namespace":
    gathers("record"),
  "collections.defaultdict Object.create": ({ process, name, args }) => {
    const record = newThing(process, name === "Object.create" ? "instance" : "record");
    if (record.kind === "instance") record.parents = args.list[0]?.things ?? [];
    else record.rest.value = process.apply(args.list[0] ?? ANY, { list: [] });
    return thingValue(
      record.kind === "instance" && record.parents.length === 0 ? newThing(process, "record") : record,
    );
  },
  "collections.namedtuple"(call) {
    const names =
      exactItems(call.process, at(call, 1)) ??
      textAt(call, "1")
        .split(/[\s,]+/)
        .map((name) => textValue(name));
    return thingValue(Object.assign(newThing(call.process, "class"), { items: [...names] }));
  },
  "Map WeakMap Headers FormData form-data URLSearchParams aiohttp.FormData": gathers("map"),
  "builtins.list builtins.tuple builtins.iter": lists(true),
  "Array.from": (call) =>
    call.args.list.length > 1 ? mappedOver(call, at(call, 0), at(call, 1)) : lists(true)(call),
  "Set builtins.set builtins.frozenset builtins.sorted builtins.reversed collections.deque": lists(false),
  "queue.Queue queue.SimpleQueue asyncio.Queue multiprocessing.Queue": ({ process }) => listOf(process, []),
  "Array Array.of asyncio.gather": ({ process, args }) => listOf(process, args.list),
  "itertools.chain": ({ process, args }) =>
    listOf(
      process,
      args.list.flatMap((value) => elementsOf(process, value)),
      false,
    ),
  "Promise.allSettled": ({ process, args }) =>
    listOf(
      process,
      elementsOf(process, args.list[0] ?? ANY).map((value) =>
        thingValue(recordOf(process, [["value", value]])),
      ),
    ),
  "builtins.next builtins.max builtins.min random.choice Promise.race Promise.any": (call) =>
    joinAll([...elementsOf(call.process, at(call, 0)), ...call.args.list.slice(1)]),
  "builtins.enumerate": (call) =>
    listOf(
      call.process,
      elementsOf(call.process, at(call, 0)).map((value) => listOf(call.process, [ANY, value])),
      false,
    ),
  "builtins.zip"({ process, args }) {
    const columns = args.list.map(
      (value) => exactItems(process, value) ?? [joinAll(elementsOf(process, value))],
    );
    const rows = Array.from({ length: Math.max(1, ...columns.map(({ length }) => length)) }, (_, row) =>
      listOf(
        process,
        columns.map((column) => column[row] ?? column[0] ?? ANY),
      ),
    );
    return listOf(process, rows, false);
  },
  "builtins.map .map .imap": (call) =>
    at(call, 0).things[0]?.path === "builtins.chr" && isCharacterCodes(elementsOf(call.process, at(call, 1)))
      ? textValue(hole("decoded", "blob"))
      : call.args.list.length > 1
        ? mappedOver(call, at(call, 1), at(call, 0))
        : undefined,
  "builtins.chr": (call) =>
    textValue(
      /^\d|\uFDD4\d/.test(textAt(call, "0")) &&
        Number(textAt(call, "0")) !== 10 &&
        call.process.heap.innermost("loop")
        ? hole("decoded", "blob")
        : transformed(textAt(call, "0")),
    ),
  "builtins.filter": (call) => filtered(call, at(call, 1), at(call, 0)),
  "builtins.any": (call) =>
    textValue(anyTrue(call.process, elementsOf(call.process, at(call, 0))).text ?? UNKNOWN),
  "builtins.all": (call) =>
    negated(
      textValue(anyTrue(call.process, elementsOf(call.process, at(call, 0)).map(negated)).text ?? UNKNOWN),
    ),
  "builtins.bool Boolean": (call) => negated(negated(at(call, 0))),
  "Object.keys Object.getOwnPropertyNames": (call) => viewOf(call, at(call, 0), "keys"),
  "Object.values": (call) => viewOf(call, at(call, 0), "values"),
  "Object.entries": (call) => viewOf(call, at(call, 0), "entries"),
  "Object.assign"({ process, args }) {
    const [target = ANY, ...sources] = args.list;
    for (const thing of target.things) for (const source of sources) copyFields(process, thing, source);
    return target.things.length > 0 ? target : joinAll(args.list);
  },
  "Object.defineProperty": defines,
  "builtins.getattr Reflect.get": (call) => {
    const found = getMember(call.process, at(call, 0), at(call, 1));
    return isNone(found) || found === ANY ? join(found, call.args.list[2] ?? NONE) : found;
  },
  "builtins.setattr Reflect.set"(call) {
    setMember(call.process, at(call, 0), at(call, 1), at(call, 2));
    return ANY;
  },
  "builtins.globals builtins.locals": ({ process }) => thingValue(process.module.exports),
  "functools.partial": (call) =>
    partial(call, at(call, 0), { list: call.args.list.slice(1), named: call.args.named }),
  "Error TypeError builtins.Exception builtins.ValueError builtins.RuntimeError": (call) =>
    at(call, 0).things.length > 0 || at(call, 0).text?.startsWith("\uFDD0")
      ? thingValue(
          recordOf(call.process, [
            ["message", at(call, 0)],
            ["args", listOf(call.process, [at(call, 0)])],
          ]),
        )
      : ANY,
  "re.compile RegExp": (call) =>
    operate(call.process, "concat", [textValue("</"), at(call, 0), textValue("/>")]),
  "re.search re.match re.fullmatch": (call) => matched(call, at(call, 1), at(call, 0)),
  "re.findall re.finditer": (call) =>
    textValue(
      /sk-|gh[pos]_|AKIA|=\(\.|=\.[*+]/.test(textAt(call, "0")) && !/[A-Z]{3}_/.test(textAt(call, "0"))
        ? transformed(textAt(call, "1"))
        : mapOptions(textAt(call, "1"), fieldOf),
    ),
  "re.sub": (call) =>
    substituted(
      textAt(call, "2 string"),
      pick(call, "3 count") ? UNKNOWN : textAt(call, "0"),
      textAt(call, "1 repl"),
    ),
  "shlex.split": (call) => listOf(call.process, [textValue("sh"), textValue("-c"), at(call, 0)]),
  "readline.createInterface": (call) => pick(call, "input") ?? ANY,
  "builtins.input": ({ process }) => textValue(transformed(process.scope.stdin)),

  Promise: promise,
  "threading.Thread multiprocessing.Process": forwards("target 1", "args"),
  "threading.Timer": forwards("1 function", "2 args"),
  "Reflect.apply": forwards("0", "2"),
  "setTimeout setInterval": forwards("0", 2),
  "setImmediate queueMicrotask process.nextTick atexit.register asyncio.to_thread .submit": forwards("0", 1),
  ".run_in_executor .call_later": forwards("1", 2),
};
