// Making and joining values.
import { addsTo, choiceOf, FALSE, type Guard, mapOptions, TRUE, weightOf } from "../choice.ts";
import { foreignPart, IN_CLOUD, UNKNOWN } from "../value.ts";
import type { Kind, Thing, Value } from "./state.ts";

const NO_THINGS: readonly Thing[] = [];

export const make = (
  text: string | undefined,
  things: readonly Thing[],
  sure: boolean,
  encodes?: Value,
): Value => ({
  text,
  things,
  sure,
  given: false,
  encodes,
  weight: -1,
});

/** Words of the command line. They have weight, so that a change to what holds one is followed. */
export const givenValue = (text: string): Value => ({
  text,
  things: NO_THINGS,
  sure: true,
  given: true,
  encodes: undefined,
  weight: 1,
});

/** The same value with fewer options. */
export const withText = (value: Value, text: string): Value =>
  text === value.text ? value : value.given ? givenValue(text) : make(text, value.things, value.sure);

/** No value at all, such as that of a variable before it is set. */
export const NONE = make(undefined, NO_THINGS, true);
export const ANY = make(UNKNOWN, NO_THINGS, false);
export const NULL = make("", NO_THINGS, true);

export const textValue = (text: string, sure = false): Value =>
  text === UNKNOWN ? ANY : make(text, NO_THINGS, sure);

export const thingValue = (thing: Thing): Value => make(undefined, [thing], false);

export const answer = (outcome: boolean | undefined): string =>
  outcome === undefined ? UNKNOWN : outcome ? TRUE : FALSE;

export const isNone = ({ text, things }: Value): boolean => text === undefined && things.length === 0;

export const orAny = (value: Value | undefined): Value => (!value || isNone(value) ? ANY : value);

export const doubted = (value: Value): Value =>
  value.sure && !value.given && value.text !== undefined
    ? make(value.text, value.things, false, value.encodes)
    : value;

export function mapText(value: Value, change: (text: string) => string, sure = false): Value {
  const text = mapOptions(value.text ?? UNKNOWN, change);
  return sure && value.given ? givenValue(text) : textValue(text, sure && value.sure);
}

export function textWeight(value: Value): number {
  if (value.weight < 0) value.weight = value.text === undefined ? 0 : weightOf(value.text);
  return value.weight;
}

export function weightOfValue(value: Value): number {
  let weight = textWeight(value);
  for (const thing of value.things) if (thing.weight > weight) weight = thing.weight;
  return weight;
}

/** All that a host has answered, as opposed to a store of secrets, whose fields are told apart by their names. */
export const isAnswer = (value: Value): boolean =>
  textWeight(value) > 1 && value.text === foreignPart(value.text ?? "");

export const isCallable = ({ closure, native, kind }: Thing): boolean =>
  closure !== undefined || native !== undefined || kind === "class";

/** Past this, objects that hold nothing of weight are told apart only by where they were made. */
const MOST_THINGS = 8;

function thingsAmong(options: readonly Guarded[]): readonly Thing[] {
  let all: Set<Thing> | undefined;
  let weights: Map<number, number> | undefined;
  for (const { value } of options)
    for (const thing of value.things) {
      all ??= new Set();
      weights ??= new Map();
      const heaviest = weights.get(thing.site) ?? -1;
      const isNew = all.size < MOST_THINGS || heaviest < thing.weight;
      if (!isNew || (all.size >= 4 * MOST_THINGS && thing.weight < 2 && !thing.closure)) continue;
      all.add(thing);
      weights.set(thing.site, Math.max(heaviest, thing.weight));
    }
  return all ? [...all] : NO_THINGS;
}

export interface Guarded {
  readonly guard: Guard;
  readonly value: Value;
}

/** The words of a command line that are told apart. */
const MOST_GIVEN = 12;

const isPlain = (value: Value): boolean => value.things.length === 0 && textWeight(value) === 0;

/** With `roughly`, plain words that meet an unknown one are not kept. */
export function joinGuarded(options: readonly Guarded[], roughly = false): Value {
  const first = options[0]?.value ?? NONE;
  if (options.every(({ value }) => value === first)) return first;
  if (
    roughly &&
    options.every(({ value }) => isPlain(value)) &&
    options.some(({ value }) => value.text?.includes("\uFDD0") && !value.text.includes(IN_CLOUD))
  )
    return ANY;
  const things = thingsAmong(options);
  const texts: { guard: Guard; text: string }[] = [];
  let [sure, given] = [true, false];
  for (const { guard, value } of options) {
    if (value.text === undefined) continue;
    texts.push({ guard, text: value.text });
    sure &&= value.sure;
    given ||= value.given;
  }
  const text = texts.length > 0 ? choiceOf(texts, sure && given ? MOST_GIVEN : undefined) : undefined;
  if (sure && given && things.length === 0 && text !== undefined && text !== UNKNOWN) return givenValue(text);
  if (things.length === 0)
    return text === undefined
      ? NONE
      : text === UNKNOWN
        ? ANY
        : make(text, NO_THINGS, sure, options.find(({ value }) => value.encodes)?.value.encodes);
  return make(text, things, false);
}

export const joinAll = (values: readonly Value[]): Value =>
  values.length === 1 ? (values[0] as Value) : joinGuarded(values.map((value) => ({ guard: "", value })));

export function join(first: Value, second: Value): Value {
  if (first === second || isNone(second)) return first;
  if (first === ANY && second.things.length === 0 && second.text === UNKNOWN) return ANY;
  return isNone(first) ? second : joinAll([first, second]);
}

/** Whether `value` may be something that `before` may not. */
export function isMore(before: Value, value: Value): boolean {
  if (before === value) return false;
  if (value.things.some((thing) => !before.things.includes(thing))) return true;
  if (before.given && !value.sure) return true;
  return value.text !== undefined && (before.text === undefined || addsTo(before.text, value.text));
}

/** Only for an object with followed data in it, where the answer decides how that is cleaned. */
export const isOfKind = (value: Value, ...kinds: Kind[]): boolean =>
  value.text === undefined &&
  weightOfValue(value) > 1 &&
  value.things.every(({ kind }) => kinds.includes(kind));
