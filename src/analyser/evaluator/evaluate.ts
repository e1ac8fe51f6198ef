// The one evaluator of the intermediate form.

import { optionsOf, shared } from "../choice.ts";
import type { Call, Class, Definition, Entry, Node } from "../form/form.ts";
import { approves } from "../library/agents.ts";
import { allOf } from "../library/arguments.ts";
import { derived } from "../library/classes.ts";
import { UNKNOWN } from "../value.ts";
import { attend } from "./attention.ts";
import { assign, bindParameters, changing } from "./binding.ts";
import { Calls } from "./calls.ts";
import { attempt, branch, loop, shortCircuit } from "./control.ts";
import { newFrame, readName, setName } from "./frames.ts";
import { copyFields, getMember, memberOf, setMember } from "./members.ts";
import { operate } from "./operators.ts";
import type { Arguments, Closure, Frame, Process, Thing, Value } from "./state.ts";
import { elementsOf, entriesOf, exactItems, listOf, newThing, setField } from "./things.ts";
import {
  ANY,
  join,
  joinAll,
  joinGuarded,
  NONE,
  NULL,
  orAny,
  textValue,
  thingValue,
  weightOfValue,
} from "./values.ts";

/** Methods that put their arguments in an object, and its kind. */
const FILLS = new Map<string, "record" | "list">([
  ...["append", "push", "add", "extend", "insert", "unshift"].map((name) => [name, "list"] as const),
  ...["update", "set", "setdefault"].map((name) => [name, "record"] as const),
]);

function enter(process: Process, closure: Closure, args: Arguments, self: Value | undefined): Value {
  const { definition, frame: parent } = closure;
  const { heap, scope, checks, pruned } = process;
  const { owner } = heap;
  const region = heap.enter("function");
  heap.owner = region.start;
  const frame = newFrame(process, parent.module, parent, definition.level);
  if (typeof definition.receives === "object") setName(process, frame, definition.receives, self ?? ANY);
  bindParameters(process, frame, definition.parameters, args);
  evaluate(process, frame, definition.body);
  if (!heap.left && frame.results.length > 0 && !definition.yields)
    frame.results.push({ guard: process.scope.assumed, value: NULL });
  closure.neverReturns = heap.left !== undefined && frame.results.length === 0 && pruned === process.pruned;
  // What a helper has checked on each way out of it holds for its caller.
  if (process.checks > checks && frame.results.length > 0)
    scope.assumed = frame.results.map(({ guard }) => guard).reduce(shared);
  heap.leave();
  heap.owner = owner;
  if (!definition.yields) return orAny(joinGuarded(frame.results, heap.isRough));
  return listOf(
    process,
    frame.results.flatMap(({ value }) => elementsOf(process, value)),
    false,
  );
}

export const calls = new Calls(enter);

function argumentsOf(process: Process, frame: Frame, entries: readonly Entry[]): Arguments {
  const list: Value[] = [];
  let named: Map<string, Value> | undefined;
  let more: Value | undefined;
  for (const { key, value: node, spread } of entries) {
    const value = attend(process, node, evaluate(process, frame, node));
    if (spread === "items") {
      const items = exactItems(process, value);
      list.push(...(items ?? elementsOf(process, value)));
      if (!items) more = join(more ?? ANY, joinAll(elementsOf(process, value)));
    } else if (spread) {
      named ??= new Map();
      for (const [name, held] of entriesOf(process, value)) {
        if (/^\w+$/.test(name.text ?? "")) named.set(name.text ?? "", held);
        else more = join(more ?? ANY, held);
      }
    } else if (key?.op === "text") named = (named ?? new Map()).set(key.text, value);
    else list.push(value);
  }
  return { list, named, more };
}

function call(process: Process, frame: Frame, node: Call): Value {
  const { callee, constructs } = node;
  const target = evaluate(process, frame, callee.op === "member" ? callee.owner : callee);
  attend(process, callee, target);
  const key = callee.op === "member" ? evaluate(process, frame, callee.key) : undefined;
  const args = argumentsOf(process, frame, node.args);
  const self = node.self && evaluate(process, frame, node.self);
  // An argument has thrown or ended the program.
  if (process.heap.left) return ANY;
  const at = (): Process => {
    process.span = node;
    process.module = frame.module;
    return process;
  };
  if (!key) {
    const result = calls.apply(at(), target, args, self, constructs);
    const isOwn = !target.text && target.things.length === 1 && (!process.heap.isRough || process.checks > 0);
    if (isOwn && target.things[0]?.closure?.neverReturns) process.heap.jump("try");
    return result;
  }
  const names = optionsOf(key.text ?? UNKNOWN, process.scope.assumed);
  const method = (owner: Value): Value =>
    joinAll(names.map(({ text }) => calls.method(at(), owner, text, args, self, constructs)));
  const kind = target.things.length === 0 && FILLS.get(key.text ?? "");
  if (!kind || callee.op !== "member") return method(target);
  const isFilled = key.text === "setdefault" || allOf(args).some((value) => weightOfValue(value) > 1);
  return changing(process, frame, callee.owner, target, isFilled && kind, method);
}

function makeList(process: Process, frame: Frame, entries: readonly Entry[]): Value {
  const items: Value[] = [];
  let placed: number | undefined;
  for (const { value: node, spread } of entries) {
    const value = evaluate(process, frame, node);
    if (spread && !exactItems(process, value))
      placed ??= items.length + (value.things.length === 1 ? (value.things[0]?.placed ?? 0) : 0);
    if (spread) items.push(...elementsOf(process, value));
    else items.push(value);
  }
  const list = listOf(process, items);
  if (placed !== undefined && list.things[0]) list.things[0].placed = Math.min(placed, list.things[0].placed);
  return list;
}

function fill(process: Process, frame: Frame, thing: Thing, entries: readonly Entry[]): Value {
  const whole = thingValue(thing);
  for (const { key, value } of entries) {
    if (!key) copyFields(process, thing, evaluate(process, frame, value));
    else if (key.op === "text") setField(process, thing, key.text, evaluate(process, frame, value));
    else setMember(process, whole, evaluate(process, frame, key), evaluate(process, frame, value));
  }
  return whole;
}

function define(process: Process, frame: Frame, definition: Definition): Value {
  const thing = process.heap.thing("function", definition.site);
  thing.closure = { definition, frame, summaries: undefined, active: 0 };
  thing.weight = 1;
  if (frame.module.isMain && !process.defined.has(definition))
    process.defined.set(definition, { thing, self: undefined });
  return thingValue(thing);
}

function defineClass(process: Process, frame: Frame, { bases, members, fields }: Class): Value {
  const type = newThing(process, "class");
  type.parents = bases.flatMap((base) => evaluate(process, frame, base).things);
  type.items = [
    ...type.parents.flatMap(({ items }) => items ?? []),
    ...fields.map((name) => textValue(name)),
  ];
  const value = fill(process, frame, type, members);
  for (const [name, cell] of type.fields ?? []) {
    const definition = cell.value.things[0]?.closure?.definition;
    const defined = definition && process.defined.get(definition);
    if (defined) defined.self = type;
    if (definition)
      process.classesWith.set(name, [...(process.classesWith.get(name) ?? []).slice(0, 2), type]);
  }
  derived(process, type);
  return value;
}

export function evaluate(process: Process, frame: Frame, node: Node): Value {
  const { heap } = process;
  process.steps++;
  switch (node.op) {
    case "text":
      if (approves(node.text)) process.decides ||= process.scope.conditional;
      node.value ??= textValue(node.text, node.sure);
      return node.value as Value;
    case "name":
      return node.variable?.alias
        ? evaluate(process, frame, node.variable.alias)
        : readName(process, frame, node);
    case "member": {
      const owner = evaluate(process, frame, node.owner);
      process.module = frame.module;
      if (node.key.op === "text") return orAny(memberOf(process, owner, node.key.text));
      return getMember(process, owner, evaluate(process, frame, node.key));
    }
    case "call":
      return attend(process, node, call(process, frame, node));
    case "block": {
      let value = NONE;
      for (let at = 0; at < node.body.length && !heap.left; at++)
        value = evaluate(process, frame, node.body[at] as Node);
      return value;
    }
    case "assign": {
      process.span = node;
      const value = attend(process, node, evaluate(process, frame, node.value));
      process.span = node;
      process.module = frame.module;
      assign(process, frame, node.target, value);
      return value;
    }
    case "operate":
      return operate(
        process,
        node.operator,
        node.operands.map((operand) => evaluate(process, frame, operand)),
      );
    case "if":
      return branch(process, frame, node);
    case "or":
    case "and":
      return shortCircuit(process, frame, node);
    case "list":
      return makeList(process, frame, node.entries);
    case "record":
      return fill(process, frame, newThing(process, "record"), node.entries);
    case "function":
      return define(process, frame, node);
    case "class":
      return defineClass(process, frame, node);
    case "loop":
      loop(process, frame, node);
      return NONE;
    case "try":
      attempt(process, frame, node);
      return NONE;
    case "return":
    case "yield":
      frame.results.push({ value: evaluate(process, frame, node.value), guard: process.scope.assumed });
      if (node.op === "return") heap.jump("function");
      return ANY;
    case "throw": {
      const [thrown, region] = [evaluate(process, frame, node.value), heap.innermost("try")];
      if (region && weightOfValue(thrown) > 1) region.thrown = join(region.thrown, thrown);
      heap.jump("try");
      return NONE;
    }
    case "break":
      heap.jump("loop");
      return NONE;
    default: {
      const { exports } = frame.module;
      exports.parents = [...exports.parents, ...evaluate(process, frame, node.module).things];
      return NONE;
    }
  }
}
