// Reading and writing the members of values.

import { matchesWildcard } from "../../util/wildcard.ts";
import { mapOptions, optionsOf } from "../choice.ts";
import { exportVariable } from "../execute.ts";
import { namesProgram, outsideValue, setOutside } from "../library/globals.ts";
import { textMember } from "../library/text-members.ts";
import { knownVariable, usersVariable, variable } from "../lookup.ts";
import { decision } from "../scope.ts";
import {
  derive,
  EVERY_VARIABLE,
  environmentDump,
  holds,
  isKnown,
  isTracked,
  knownPart,
  UNKNOWN,
} from "../value.ts";
import { setOrigin } from "./origin.ts";
import type { Cell, Process, Thing, Value } from "./state.ts";
import { pickedFrom } from "./stores.ts";
import {
  addRest,
  distrust,
  elementsOf,
  fieldOf,
  inherited,
  isEnvironment,
  KEYS,
  nativeOf,
  newThing,
  noteHeld,
  push,
  setField,
  textOf,
  unplace,
} from "./things.ts";
import {
  ANY,
  doubted,
  type Guarded,
  isAnswer,
  isCallable,
  isNone,
  join,
  joinAll,
  joinGuarded,
  make,
  NONE,
  NULL,
  orAny,
  textValue,
  textWeight,
  thingValue,
  weightOfValue,
} from "./values.ts";

export function environmentValue(process: Process, name: string): Value {
  if (name === EVERY_VARIABLE) return textValue(environmentDump() + UNKNOWN);
  if (!isKnown(name)) return ANY;
  const { scope } = process;
  const known = knownVariable(scope, name);
  if (known !== undefined) return textValue(known, known === scope.run.context.variables[name]);
  setOrigin(process);
  return textValue(usersVariable(scope, name));
}

/** These give the same library under another name. */
const SAME_LIBRARY = /^(?:default|promises|posix|globalThis|global|window|__builtins__)$/;
const LONGEST_PATH = 120;

export function libraryMember(process: Process, library: Thing, key: string): Value {
  const known = library.fields?.get(key);
  if (known && !isNone(known.value)) return process.heap.read(known);
  const { path: owner = "" } = library;
  if (SAME_LIBRARY.test(key))
    return key === "__builtins__" ? libraryMember(process, process.outside, "builtins") : thingValue(library);
  // zx exports what it otherwise makes global.
  if (owner === "zx" && key !== "$") return libraryMember(process, process.outside, key);
  if (owner.length > LONGEST_PATH) return ANY;
  const path = owner === "" ? key : `${owner}.${key}`;
  const given = outsideValue(process, path);
  if (given?.things.length === 0) return given;
  const inner = newThing(process, "library");
  inner.path = path;
  inner.weight = isEnvironment(inner) ? 2 : 0;
  fieldOf(process, library, key).value = given ?? thingValue(inner);
  return given ?? thingValue(inner);
}

export const libraryAt = (process: Process, path: string): Value =>
  path
    .split(".")
    .reduce(
      (owner, key) => (owner.things[0] ? libraryMember(process, owner.things[0], key) : ANY),
      thingValue(process.outside),
    );

function itemAt(process: Process, list: Thing, key: string): Value {
  const items = list.items ?? [];
  const rest = process.heap.read(list.rest);
  const isExact = list.placed === items.length && isNone(rest);
  const index = /^-?\d+$/.test(key) ? Number(key) : undefined;
  if (index === undefined && isKnown(key)) return ANY;
  if (index !== undefined && (isExact || (index >= 0 && index < list.placed)))
    return items.at(index) ?? (list.path ? textValue("", true) : ANY);
  const fitting =
    index === undefined
      ? items.filter((item) => !namesProgram(item))
      : items.slice(index < 0 ? 0 : list.placed);
  const loose = joinAll([...fitting, rest]);
  // Past the end of the list there is nothing.
  if (loose.given || (index !== undefined && /^\/|:\/\//.test(loose.text ?? "") && textWeight(loose) < 2))
    return join(loose, NULL);
  return loose.text
    ? make(
        pickedFrom(loose.text, key, () => UNKNOWN),
        loose.things,
        false,
      )
    : loose;
}

const MOST_FIELDS = 32;

/** The fields that a key with unknown parts can name. Each is its own case, so that two tables stay in step. */
function fieldsLike(process: Process, thing: Thing, key: string): Value {
  const pattern = knownPart(key) === "" ? "*" : key.replace(/\uFDD0[^\uFDD1]*\uFDD1/g, "*");
  const owners = pattern === "*" && thing.kind !== "instance" ? [thing] : [thing, ...thing.parents];
  const fitting: [string, Cell][] = [];
  for (const { fields, kind } of owners) {
    // In a table of data, only what is followed or can be called is worth telling apart.
    const isTable = (fields?.size ?? 0) > MOST_FIELDS;
    if (kind === "library" || (isTable && (fields?.size ?? 0) > 8 * MOST_FIELDS && thing.weight < 2))
      continue;
    for (const field of fields ?? []) {
      const [name, { value }] = field;
      if (isTable && weightOfValue(value) < 2 && !value.things[0]?.closure) continue;
      if (!name.startsWith("%") && name !== "constructor" && matchesWildcard(pattern, name))
        fitting.push(field);
    }
  }
  const guardOf = decision(
    process.scope,
    `${key} ${fitting.length} ${fitting[0]?.[0]} ${fitting.at(-1)?.[0]}`,
  );
  return joinGuarded(fitting.map(([, cell], at) => ({ guard: guardOf(at), value: process.heap.read(cell) })));
}

/** A method that is taken from its object still works on that, and a getter runs. */
function received(process: Process, thing: Thing, value: Value, isCalled: boolean): Value {
  const [first] = value.things;
  const definition = value.things.length === 1 ? first?.closure?.definition : undefined;
  if (!definition) return value;
  if (definition.accessor === "get") return process.apply(value, { list: [] }, thingValue(thing));
  const isBound =
    !isCalled &&
    typeof definition.receives === "string" &&
    (thing.kind === "instance" || definition.receives === "class");
  return isBound ? nativeOf(process, (args) => process.apply(value, args, thingValue(thing))) : value;
}

const isMethod = ({ value }: Cell): boolean => value.things[0]?.closure !== undefined;

function prototypeOf(process: Process, thing: Thing): Value {
  if (thing.kind !== "class") setField(process, thing, "prototype", thingValue(newThing(process, "record")));
  return thing.kind === "class" ? thingValue(thing) : fieldOf(process, thing, "prototype").value;
}

/** Python's environment has methods too, which may be taken now and called later. */
function environmentMember(process: Process, environment: Thing, key: string): Value {
  if (environment.path !== "os.environ") return environmentValue(process, key);
  if (key === "get") return libraryMember(process, environment, key);
  if (key !== "copy") return environmentValue(process, key);
  return nativeOf(process, () => {
    const copy = newThing(process, "record");
    copyFields(process, copy, thingValue(environment));
    return thingValue(copy);
  });
}

function thingMember(process: Process, thing: Thing, key: string, isCalled: boolean): Value {
  const { heap, scope } = process;
  if (isEnvironment(thing)) return environmentMember(process, thing, key);
  if (thing.kind === "library") return isKnown(key) ? libraryMember(process, thing, key) : ANY;
  if (thing.kind === "list" && !isCalled && /^(?:push|append|add|put(?:_nowait)?)$/.test(key))
    return nativeOf(process, ({ list }) => {
      push(process, thing, list[0] ?? ANY);
      return ANY;
    });
  if (thing.kind === "list" && !isCalled && /^(?:get(?:_nowait)?|pop(?:left)?)$/.test(key))
    return nativeOf(process, () => orAny(joinAll(elementsOf(process, thingValue(thing)))));
  const cell = inherited(thing, key);
  if (thing.items && thing.kind !== "class" && !cell && !thing.fields?.has(key))
    return itemAt(process, thing, key);
  const rest = heap.read(thing.rest);
  if (thing.kind === "handle") {
    if (cell) return heap.read(cell);
    return thing.sink && !/^(?:std(?:out|err)|body|data)$/.test(key) && rest.text === UNKNOWN
      ? thingValue(thing)
      : key === "stdin" || (key === "write" && thing.sink) || key === "searchParams"
        ? thingValue(thing)
        : textMember(process, rest, key);
  }
  const loose = rest.text
    ? make(
        pickedFrom(rest.text, key, (name) => variable(scope, name)),
        rest.things,
        false,
      )
    : rest;
  if (cell)
    return received(
      process,
      thing,
      thing.kind === "module" ||
        (isAnswer(rest) ? cell.written > thing.rest.written || isMethod(cell) : thing.kind === "instance")
        ? heap.read(cell)
        : join(heap.read(cell), loose),
      isCalled,
    );
  const environment = thing.parents.some(isEnvironment) ? environmentValue(process, key) : NONE;
  const getter =
    thing.kind === "instance" && !key.startsWith("__")
      ? (inherited(thing, "__getattr__") ?? (isCalled ? undefined : inherited(thing, "__getitem__")))
      : undefined;
  const got = getter ? process.apply(getter.value, { list: [textValue(key)] }, thingValue(thing)) : NONE;
  if (!isKnown(key)) return joinAll([fieldsLike(process, thing, key), loose, environment, got]);
  if (getter) return join(got, loose);
  // A named tuple's fields also have numbers.
  const named =
    thing.kind === "instance" && /^\d+$/.test(key) ? thing.parents[0]?.items?.[Number(key)]?.text : undefined;
  if (named !== undefined) return thing.fields?.get(named)?.value ?? loose;
  if (key === "prototype" && isCallable(thing)) return prototypeOf(process, thing);
  if (key === "constructor" && thing.closure) return libraryAt(process, "Function");
  if (key === "__dict__" || (key === "default" && thing.kind !== "instance")) return thingValue(thing);
  const library =
    thing.kind === "instance" || thing.kind === "class"
      ? undefined
      : thing.parents.find((parent) => parent.kind === "library" && !isEnvironment(parent));
  return joinAll([loose, environment, library ? libraryMember(process, library, key) : NONE]);
}

/** With `isCalled`, the caller passes the receiver on itself. It is no value at all if the objects lack it. */
export function memberOf(process: Process, owner: Value, key: string, isCalled = false): Value {
  const { text, things } = owner;
  const [only] = things;
  if (!only) return text === UNKNOWN || isCalled ? ANY : textMember(process, owner, key);
  if (things.length === 1 && !text) return thingMember(process, only, key, isCalled);
  // The same objects give the same cases, so the fields of one of them stay together.
  const guardOf = decision(process.scope, things.map(({ id }) => id).join());
  const options: Guarded[] = things.map((thing, at) => ({
    guard: guardOf(at),
    value: thingMember(process, thing, key, isCalled),
  }));
  if (text && !isCalled)
    options.push({ guard: guardOf(things.length), value: textMember(process, owner, key) });
  return joinGuarded(options);
}

export function getMember(process: Process, owner: Value, key: Value): Value {
  const all = optionsOf(key.things.length > 0 ? UNKNOWN : (key.text ?? UNKNOWN), process.scope.assumed);
  // Each key that is followed data may name any field, so one look serves for all of them.
  const followed = all.length > 1 ? all.filter(({ text }) => isTracked(text)) : [];
  const options =
    followed.length > 1
      ? [...all.filter((one) => !followed.includes(one)), { guard: "", text: derive(key.text ?? "") }]
      : all;
  return orAny(
    joinGuarded(options.map(({ guard, text }) => ({ guard, value: memberOf(process, owner, text) }))),
  );
}

/** Takes all that is followed out of a list or a record, unless that may not happen. */
export function empty({ heap }: Process, thing: Thing): void {
  if (thing.path !== undefined) return;
  for (const cell of thing.fields?.values() ?? []) if (weightOfValue(cell.value) > 0) heap.write(cell, ANY);
  if (heap.isUncertain(thing.rest) || thing.rest.owner !== heap.owner) return;
  if (thing.items) Object.assign(thing, { items: [], placed: 0 });
  else thing.parents = thing.kind === "record" ? [] : thing.parents;
  thing.rest.value = NONE;
}

function setOne(process: Process, thing: Thing, key: string, value: Value, isOnly: boolean): void {
  const setter =
    thing.kind === "instance" || thing.kind === "record" ? inherited(thing, `%set ${key}`) : undefined;
  if (isEnvironment(thing)) {
    setOrigin(process);
    if (isKnown(key)) exportVariable(process.scope, key, textOf(process, value));
  } else if (setter) process.apply(setter.value, { list: [value] }, thingValue(thing));
  else if (thing.items && key === "length" && value.text === "0" && isOnly) empty(process, thing);
  else if (thing.items && /^\d+$/.test(key) && Number(key) < thing.placed) {
    const old = isOnly && !process.heap.isUncertain(thing.rest) ? NONE : (thing.items[Number(key)] ?? NONE);
    thing.items[Number(key)] = doubted(join(old, value));
    noteHeld(process, thing, value, true);
  } else if (!isKnown(key) || (thing.items && /^-?\d+$/.test(key))) addRest(process, thing, value);
  else {
    setField(process, thing, key, isOnly ? value : join(thing.fields?.get(key)?.value ?? NONE, value));
    if (thing.path !== undefined) setOutside(process, thing, key, value);
  }
}

export function setMember(process: Process, owner: Value, key: Value, value: Value): void {
  const keys = optionsOf(
    mapOptions(key.things.length > 0 ? UNKNOWN : (key.text ?? UNKNOWN), (text) =>
      isKnown(text) ? text : UNKNOWN,
    ),
  );
  const isFollowed = holds(key.text ?? "", "store", "token", "download");
  for (const thing of isFollowed ? owner.things : [])
    if (thing.kind === "record" || thing.kind === "map") process.heap.add(fieldOf(process, thing, KEYS), key);
  for (const thing of owner.things)
    for (const { text } of keys)
      setOne(process, thing, text, value, owner.things.length === 1 && keys.length === 1);
}

/** Takes a field out, where it is certain which one is meant. */
export function removeMember(process: Process, { things }: Value, { text = UNKNOWN }: Value): void {
  for (const thing of things) unplace(thing);
  const [only] = things;
  const cell = things.length === 1 && only?.path === undefined ? only?.fields?.get(text) : undefined;
  if (cell && weightOfValue(cell.value) > 0) process.heap.write(cell, ANY);
}

/** What `...rest` is given, after the fields that were named. */
export function withoutFields(process: Process, whole: Value, keys: readonly string[]): Value {
  const { things } = whole;
  if (things.length === 0 || things.some(({ kind }) => kind !== "record" && kind !== "instance"))
    return whole;
  const copy = newThing(process, "record");
  copyFields(process, copy, whole);
  for (const key of keys) copy.fields?.delete(key);
  return thingValue(copy);
}

/** As `{...source}` and `Object.assign` do. */
export function copyFields(process: Process, target: Thing, source: Value, replaces = true): void {
  const { heap } = process;
  if (isEnvironment(target)) {
    for (const [key, cell] of source.things[0]?.fields ?? []) setOne(process, target, key, cell.value, true);
    return;
  }
  if (source.text === UNKNOWN) distrust(process, target);
  else if (source.text && !isKnown(source.text)) addRest(process, target, textValue(source.text));
  for (const thing of source.things) {
    const inherits = (
      thing.kind === "library" ? [thing] : thing.kind === "instance" ? [] : thing.parents
    ).filter((one) => !target.parents.includes(one));
    if (inherits.length > 0 && thing !== target) target.parents = [...target.parents, ...inherits];
    noteHeld(process, target, thingValue(thing));
    if (thing.kind === "library" || thing === target) continue;
    const rest = heap.read(thing.rest);
    if (!isNone(rest)) addRest(process, target, rest);
    for (const [key, cell] of thing.fields ?? [])
      setOne(process, target, key, heap.read(cell), replaces && source.things.length === 1 && !source.text);
  }
}
