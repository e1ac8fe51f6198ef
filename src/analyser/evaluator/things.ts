// Making objects, and what they hold.
import { anyOf, hasChoice } from "../choice.ts";
import { bounded, derive, environmentDump, isTracked, UNKNOWN, withoutTables } from "../value.ts";
import type { Arguments, Cell, Kind, Process, Thing, Value } from "./state.ts";
import { asStoreAgain, entriesOfStore, linesOf } from "./stores.ts";
import {
  ANY,
  doubted,
  givenValue,
  isAnswer,
  isNone,
  joinAll,
  NONE,
  textValue,
  textWeight,
  thingValue,
  weightOfValue,
} from "./values.ts";

const MOST_ITEMS = 256;

export const newThing = ({ heap, span }: Process, kind: Kind): Thing => heap.thing(kind, span.start);

/** Marks an object as holding something, for those who have looked into it. */
export function noteHeld({ heap }: Process, thing: Thing, value: Value, isNew = false): void {
  const weight = weightOfValue(value);
  if (weight > thing.weight) thing.weight = weight;
  if (isNew) heap.changed(thing.rest, weight);
}

export function fieldOf(process: Process, thing: Thing, key: string): Cell {
  thing.fields ??= new Map();
  const cell = thing.fields.get(key) ?? process.heap.cell(NONE, thing.rest.owner, thing.rest.born);
  thing.fields.set(key, cell);
  return cell;
}

/** The cell of a field, which may be inherited. */
export function inherited(thing: Thing, key: string, depth = 0): Cell | undefined {
  const own = thing.fields?.get(key);
  if (own && !isNone(own.value)) return own;
  if (depth > 12) return undefined;
  for (const parent of thing.parents) {
    const found = parent.kind === "library" ? undefined : inherited(parent, key, depth + 1);
    if (found) return found;
  }
  return undefined;
}

export function setField(process: Process, thing: Thing, key: string, value: Value): void {
  const isNew = !thing.fields?.has(key);
  noteHeld(process, thing, value, isNew);
  // On a path where it is not set, it is one of those that are not known.
  if (isNew && isAnswer(thing.rest.value)) fieldOf(process, thing, key).value = thing.rest.value;
  process.heap.write(fieldOf(process, thing, key), doubted(value));
}

export function addRest(process: Process, thing: Thing, value: Value): void {
  noteHeld(process, thing, value);
  process.heap.add(thing.rest, doubted(value));
  thing.rest.written = ++process.heap.clock;
}

/** Code that is not read may replace the program's arguments in an object. */
export function distrust(process: Process, thing: Thing): void {
  if (thing.weight === 0 || thing.kind === "library" || thing.kind === "module") return;
  for (const cell of thing.fields?.values() ?? []) if (cell.value.given) process.heap.add(cell, ANY);
}

export function push(process: Process, list: Thing, value: Value): void {
  const items = list.items ?? [];
  if (items.length >= MOST_ITEMS) {
    addRest(process, list, value);
    return;
  }
  if (list.placed === items.length && !process.heap.isUncertain(list.rest) && isNone(list.rest.value))
    list.placed++;
  else if (
    items.length > list.placed &&
    items.some(({ text, things }) => text === value.text && things[0] === value.things[0])
  )
    return;
  if (items.some(({ given }) => given)) process.heap.changed(list.rest, 1);
  items.push(doubted(value));
  noteHeld(process, list, value, true);
}

/** A list's items may now be in another order, or some be missing. */
export function unplace(list: Thing): void {
  if (list.items && list.kind !== "class")
    Object.assign(list, { items: list.items.map(doubted), placed: 0, path: undefined });
}

export function extend(process: Process, list: Thing, source: Value): void {
  for (const value of elementsOf(process, source)) push(process, list, value);
  if (!exactItems(process, source)) addRest(process, list, ANY);
}

/** With `isPlaced`, each item is known to be at its index. */
export function listOf(process: Process, items: readonly Value[], isPlaced = true): Value {
  const list = newThing(process, "list");
  list.items = items.slice(0, MOST_ITEMS);
  list.placed = isPlaced ? list.items.length : 0;
  for (const item of list.items) noteHeld(process, list, item);
  if (items.length > MOST_ITEMS)
    addRest(
      process,
      list,
      joinAll(items.slice(MOST_ITEMS).filter((item, at) => at === 0 || weightOfValue(item) > 0)),
    );
  return thingValue(list);
}

export function recordOf(
  process: Process,
  fields: Iterable<readonly [string, Value]>,
  kind: Kind = "record",
): Thing {
  const record = newThing(process, kind);
  for (const [key, value] of fields) setField(process, record, key, value);
  return record;
}

/** An open file, a request, a connection or an object of a library. */
export function handleOf(process: Process, path: string, text: string, sink?: Thing["sink"]): Thing {
  const handle = newThing(process, "handle");
  handle.path = path;
  handle.sink = sink;
  addRest(process, handle, textValue(text));
  return handle;
}

export function nativeOf(process: Process, run: (args: Arguments) => Value): Value {
  const thing = newThing(process, "function");
  thing.native = run;
  thing.weight = 1;
  return thingValue(thing);
}

export const isEnvironment = ({ path }: Thing): boolean =>
  path !== undefined && /^(?:(?:process|Bun|Deno|import\.meta)\.env|os\.environb?|ENV)$/.test(path);

export const holdsEnvironment = (thing: Thing): boolean =>
  isEnvironment(thing) || (thing.kind === "record" && thing.parents.some(isEnvironment));

const isOwnKey = (key: string): boolean => !key.startsWith("%");

const keysOfSecrets = new WeakSet<Value>();

function keyOfSecret(key: string): Value {
  const value = givenValue(key);
  keysOfSecrets.add(value);
  return value;
}

/** Whether an element is the key of a field with followed data in it, or such a key with its value. */
export const namesSecret = (element: Value): boolean =>
  keysOfSecrets.has(element.things[0]?.items?.[0] ?? element);

/** The field for the keys of a record that are followed data themselves. */
export const KEYS = "%keys";

/** Marks an object of a subclass of `Map`. */
export const IS_MAP = "%map";

export const isMap = ({ kind, fields }: Thing): boolean => kind === "map" || fields?.has(IS_MAP) === true;

/** The keys and values of a record, or the indices and items of a list. */
export function entriesOf(
  process: Process,
  { text, things }: Value,
): (readonly [key: Value, value: Value])[] {
  const { heap, scope } = process;
  const entries = things.flatMap((thing): (readonly [Value, Value])[] => {
    if (isEnvironment(thing)) return [entriesOfStore(scope, environmentDump())];
    const rest = heap.read(thing.rest);
    const keys = thing.fields?.get(KEYS);
    const own = thing.kind === "library" ? [] : [...(thing.fields ?? [])].filter(([key]) => isOwnKey(key));
    return [
      ...(thing.items ?? []).map((item) => [ANY, item] as const),
      ...own.map(
        ([key, cell]) =>
          [textWeight(cell.value) > 1 ? keyOfSecret(key) : textValue(key), heap.read(cell)] as const,
      ),
      ...(isNone(rest)
        ? []
        : [
            rest.text && rest.things.length === 0 ? entriesOfStore(scope, rest.text) : ([ANY, rest] as const),
          ]),
      ...(keys ? [[heap.read(keys), ANY] as const] : []),
      ...(holdsEnvironment(thing) ? [entriesOfStore(scope, environmentDump())] : []),
    ];
  });
  return text ? [...entries, entriesOfStore(scope, isTracked(text) ? text : derive(text))] : entries;
}

/** What a loop over a value is given. */
export function elementsOf(process: Process, { text, things }: Value): Value[] {
  const elements = things.flatMap((thing): Value[] => {
    const rest = process.heap.read(thing.rest);
    if (thing.items) return isNone(rest) ? thing.items : [...thing.items, rest];
    const own = thing.kind === "instance" ? inherited(thing, "__iter__") : undefined;
    const given = own && process.apply(own.value, { list: [] }, thingValue(thing));
    if (given && !given.things.some(({ kind }) => kind === "instance")) return elementsOf(process, given);
    if (thing.kind === "handle" || (thing.kind === "instance" && !isMap(thing)))
      return [textValue(linesOf(process.scope, rest.text ?? UNKNOWN))];
    const entries = entriesOf(process, thingValue(thing));
    return entries.map(([key, value]) => (isMap(thing) ? listOf(process, [key, value]) : key));
  });
  return text ? [...elements, textValue(linesOf(process.scope, withoutTables(text)))] : elements;
}

/** The items of a value that is one list, all in their places. */
export function exactItems({ heap }: Process, { text, things }: Value): readonly Value[] | undefined {
  const [list] = things;
  const isExact =
    !text &&
    things.length === 1 &&
    list?.items?.length === list?.placed &&
    list &&
    isNone(heap.read(list.rest));
  return isExact ? list.items : undefined;
}

/** What a field gives when it is read. A getter runs. */
export function fieldValue(process: Process, owner: Thing, cell: Cell): Value {
  const value = process.heap.read(cell);
  const isGetter = owner.kind === "record" && value.things[0]?.closure?.definition.accessor === "get";
  return isGetter ? process.apply(value, { list: [] }, thingValue(owner)) : value;
}

/** How deep, and how far into objects with nothing of weight, a value is written out. */
const DEEPEST = 16;
const MOST_PLAIN = 24;

/** A value as text. An object is written as JSON would be, so that each secret in it keeps the name of its field. */
export function textOf(process: Process, value: Value): string {
  if (value.things.length === 0) return value.text ?? UNKNOWN;
  // A path or an address that is used as text was not the object that it might have been.
  if (textWeight(value) === 1 && value.things.every(({ weight, kind }) => weight < 2 && kind !== "handle"))
    return value.text ?? UNKNOWN;
  const { heap } = process;
  const seen = new Set<Thing>();
  let plain = 0;
  function part(inner: Value, depth: number): string {
    if (weightOfValue(inner) > 1 || (depth < 2 && inner.things.length > 0)) return written(inner, depth + 1);
    if (plain++ > MOST_PLAIN)
      return textWeight(inner) > 0 && !hasChoice(inner.text ?? "") ? (inner.text ?? "") : "";
    return inner.things.length > 0 || (inner.text?.length ?? 0) < 300 ? written(inner, depth + 1) : UNKNOWN;
  }
  function ofThing(thing: Thing, depth: number): string {
    if (isEnvironment(thing)) return environmentDump();
    if (
      seen.has(thing) ||
      depth > DEEPEST ||
      thing.closure ||
      thing.kind === "class" ||
      thing.kind === "module"
    )
      return UNKNOWN;
    if (seen.size > MOST_PLAIN && thing.weight < 2) return UNKNOWN;
    seen.add(thing);
    const rest = heap.read(thing.rest);
    const fields = Array.from(thing.fields ?? [], ([key, cell]) =>
      isOwnKey(key) ? `"${key}":"${part(fieldValue(process, thing, cell), depth)}"` : "",
    );
    if (thing.path !== undefined)
      return (rest.text ?? UNKNOWN) + (thing.weight > 1 ? fields.filter(isTracked).join("\n") : "");
    const loose = [...(thing.items ?? []), ...(isNone(rest) ? [] : [rest])].map((item) =>
      asStoreAgain(part(item, depth)),
    );
    return bounded(
      `{${[...fields, ...loose, holdsEnvironment(thing) ? environmentDump() : ""].filter(Boolean).join(",")}}`,
    );
  }
  function written({ text, things }: Value, depth: number): string {
    const texts = things.map((thing) => ofThing(thing, depth));
    return texts.length === 0
      ? (text ?? "")
      : depth > 0 || texts.some((one) => one.length > 300)
        ? bounded([text ?? "", ...texts].join(""))
        : anyOf(text ? [text, ...texts] : texts);
  }
  return written(value, 0);
}

/** The origins that a value holds, wherever in it they are. */
export function originsOf(value: Value): string {
  if (value.things.length === 0) return textWeight(value) < 2 ? UNKNOWN : derive(value.text ?? "");
  const texts: string[] = [];
  const seen = new Set<Thing>();
  function visit(inner: Value, depth: number): void {
    if (textWeight(inner) > 1) texts.push(inner.text ?? "");
    for (const thing of inner.things) {
      // An object may have been filled after it was put in another, so the first levels are always looked into.
      const isWorthIt = thing.weight > 1 || (depth < 2 && (thing.fields?.size ?? 0) < 32);
      if (
        !isWorthIt ||
        thing.closure ||
        thing.kind === "class" ||
        thing.kind === "module" ||
        seen.has(thing) ||
        seen.size > 4 * MOST_PLAIN
      )
        continue;
      seen.add(thing);
      if (holdsEnvironment(thing)) texts.push(environmentDump());
      if (thing.kind === "library") continue;
      visit(thing.rest.value, depth + 1);
      for (const item of thing.items ?? []) visit(item, depth + 1);
      for (const cell of thing.fields?.values() ?? []) visit(cell.value, depth + 1);
    }
  }
  visit(value, 0);
  return derive(...texts);
}
