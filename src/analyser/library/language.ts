// The built-in functions that fit no other table: reflection, wrappers, templates and input.
import { isAttentive } from "../evaluator/attention.ts";
import { getMember, setMember } from "../evaluator/members.ts";
import { negated, operate } from "../evaluator/operators.ts";
import type { Arguments, Call, Model, Models, Value } from "../evaluator/state.ts";
import { exactItems, listOf, nativeOf, newThing, recordOf, setField } from "../evaluator/things.ts";
import { ANY, isNone, join, joinAll, NONE, textValue, thingValue } from "../evaluator/values.ts";
import { hole, isKnown, transformed, UNKNOWN } from "../value.ts";
import { at, fieldIn, pick, textAt } from "./arguments.ts";

const same: Model = (call) => at(call, 0);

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

export const languageFunctions: Models = {
  "Object.freeze Object.seal Object.getPrototypeOf Promise.resolve Promise.all stream.Readable.from stream.Readable.fromWeb stream.Readable.toWeb stream.Writable.toWeb stream.Writable.fromWeb Response asyncio.run asyncio.create_task asyncio.ensure_future asyncio.wait_for asyncio.shield contextlib.contextmanager contextlib.asynccontextmanager contextlib.closing functools.cache builtins.vars builtins.staticmethod dataclasses.asdict dataclasses.dataclass types.MappingProxyType string.Template .wrap_socket csv.writer csv.DictWriter":
    same,
  "functools.wraps functools.lru_cache": (call) =>
    call.name.endsWith("cache") && at(call, 0).things[0]?.closure
      ? at(call, 0)
      : nativeOf(call.process, ({ list }) => list[0] ?? ANY),
  // A library's tag is taken to be given the whole text.
  tagged({
    process,
    args: {
      list: [tag = ANY, ...pieces],
    },
  }) {
    if (!tag.things[0]?.closure) return process.apply(tag, { list: [operate(process, "concat", pieces)] });
    const [texts = [], values = []] = [0, 1].map((first) => pieces.filter((_, index) => index % 2 === first));
    return process.apply(tag, { list: [listOf(process, texts), ...values] });
  },
  "String.raw"({
    process,
    args: {
      list: [first = ANY, ...values],
    },
  }) {
    const texts = exactItems(process, fieldIn(first, "raw") ?? first);
    return texts
      ? operate(
          process,
          "concat",
          texts.flatMap((text, index) => [text, ...values.slice(index, index + 1)]),
        )
      : joinAll([first, ...values]);
  },
  "typing.cast": (call) => at(call, 1),
  "dataclasses.field pydantic.Field attrs.field": (call) =>
    pick(call, "default 0") ?? call.process.apply(pick(call, "default_factory factory") ?? ANY, { list: [] }),
  Proxy({
    process,
    args: {
      list: [target = ANY, handler = ANY],
    },
  }) {
    const trap = fieldIn(handler, "get");
    if (!trap) return target;
    // A large program forgets the key, and the trap would give all of the target's members for each.
    const get = nativeOf(process, ({ list }) =>
      process.apply(trap, { list: [isAttentive(process) ? target : ANY, ...list] }, handler),
    );
    return join(target, thingValue(recordOf(process, [["__getattr__", get]], "instance")));
  },
  // As an unknown key, it would name every member of an object.
  "Symbol Symbol.for": (call) =>
    textValue(
      `@@${isKnown(textAt(call, "0")) ? textAt(call, "0").replace(/\W/g, "_") : call.process.span.start}`,
    ),
  "builtins.chr": (call) =>
    textValue(
      /^\d|\uFDD4\d/.test(textAt(call, "0")) &&
        Number(textAt(call, "0")) !== 10 &&
        call.process.heap.innermost("loop")
        ? hole("decoded", "blob")
        : transformed(textAt(call, "0")),
    ),
  "operator.itemgetter operator.attrgetter": (call) =>
    call.args.list.length === 1
      ? nativeOf(call.process, ({ list }) => getMember(call.process, list[0] ?? ANY, at(call, 0)))
      : undefined,
  "builtins.bool Boolean": (call) => negated(negated(at(call, 0))),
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
  // Only a line of plain words is split here. The shell's reader does the rest.
  "shlex.split"(call) {
    const line = at(call, 0);
    const words = /^\w[\w ./:=@-]*$/.test(line.text ?? "") ? line.text?.trim().split(/ +/) : undefined;
    return listOf(
      call.process,
      words?.map((word) => textValue(word)) ?? [textValue("sh"), textValue("-c"), line],
    );
  },
  "readline.createInterface": (call) => pick(call, "input") ?? ANY,
  "builtins.input": ({ process }) => textValue(transformed(process.scope.stdin)),
};
