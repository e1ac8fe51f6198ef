// The operators of the intermediate form.

import {
  choiceOf,
  FALSE,
  hasChoice,
  inEachWorld,
  mapChoices,
  mapOptions,
  optionsOf,
  TRUE,
  weightOf,
} from "../choice.ts";
import type { Operator } from "../form/form.ts";
import { joinPath, sliceOf } from "../library/text-members.ts";
import { dependsOnPlace } from "../paths.ts";
import { decision } from "../scope.ts";
import { bounded, derive, holds, hole, IN_CLOUD, isKnown, knownPart, UNKNOWN } from "../value.ts";
import { isAttentive } from "./attention.ts";
import { callBack } from "./callbacks.ts";
import { copyFields, getMember, removeMember } from "./members.ts";
import type { Process, Thing, Value } from "./state.ts";
import { isEntry, secretMatches } from "./stores.ts";
import {
  elementsOf,
  entriesOf,
  exactItems,
  extend,
  inherited,
  listOf,
  newThing,
  originsOf,
  textOf,
} from "./things.ts";
import {
  ANY,
  answer,
  givenValue,
  isOfKind,
  join,
  joinAll,
  textValue,
  textWeight,
  thingValue,
  weightOfValue,
} from "./values.ts";

import { asText } from "./written-forms.ts";

const LONGEST_PLAIN = 200;
const NUMBER = /^-?\d[\d._]*$/;

/** Each language writes null and the truth values in its own way. */
export const isSpeltOut = (part: Value): boolean =>
  optionsOf(part.text ?? "").some(({ text }) => text === "" || text === TRUE || text === FALSE);

export function concatenated(process: Process, parts: readonly Value[], separator = ""): Value {
  let text = "";
  let sure = true;
  for (const [at, given] of parts.entries()) {
    const part = asText(process, given);
    const isVague =
      process.heap.isRough &&
      weightOfValue(part) === 0 &&
      (part.things.length > 0 || (parts.length > 3 && hasChoice(part.text ?? "")));
    const next = (at > 0 ? separator : "") + (isVague ? UNKNOWN : textOf(process, part));
    if (next !== UNKNOWN || !text.endsWith(UNKNOWN)) text = bounded(text + next);
    sure &&= part.sure && !isSpeltOut(part);
  }
  // A long text with nothing of weight in it is a message.
  if (
    process.heap.isRough &&
    text.length > LONGEST_PLAIN &&
    !sure &&
    parts.every((part) => weightOfValue(part) === 0)
  )
    return ANY;
  if (text.length < LONGEST_PLAIN || !hasChoice(text)) return textValue(text, sure);
  // Each choice multiplies the readings of a text, so those that say nothing go.
  return textValue(
    mapChoices(text, (options) =>
      options.some((one) => weightOf(one.text) > 0) ? options : [{ guard: "", text: UNKNOWN }],
    ),
  );
}

function add(process: Process, operands: readonly Value[]): Value {
  if (operands.some(({ things }) => things.some(({ items }) => items))) {
    const exact = operands.map((part) => exactItems(process, part));
    const joined = listOf(
      process,
      operands.flatMap((part) => elementsOf(process, part)),
    );
    const [list] = joined.things;
    const firstLoose = exact.indexOf(undefined);
    if (list && firstLoose >= 0)
      list.placed = exact.slice(0, firstLoose).flat().length + (operands[firstLoose]?.things[0]?.placed ?? 0);
    return joined;
  }
  const isSum = operands.every(({ text = "" }) => text === UNKNOWN || NUMBER.test(text));
  return isSum ? ANY : concatenated(process, operands);
}

/** `"%s" % values`, and `printf` formats in general. */
export function formatted(process: Process, format: Value, values: readonly Value[]): Value {
  return textValue(
    mapOptions(format.text ?? UNKNOWN, (text) => {
      let at = 0;
      const named = (key: string): Value => getMember(process, values[0] ?? ANY, textValue(key));
      if (!text.includes("%")) return derive(text, ...values.map((value) => originsOf(value)));
      return bounded(
        text.replace(/%(?:\((\w+)\))?[-#\d.]{0,8}[a-z]/g, (_, key?: string) =>
          textOf(process, key ? named(key) : (values[at++] ?? ANY)),
        ),
      );
    }),
  );
}

/** Null, false and zero are equal to each other in some languages, and so are true and one. */
function areEqual(one: string, other: string): boolean | undefined {
  if (!isKnown(one) || !isKnown(other)) return undefined;
  const kinds = [one, other].map((text) =>
    /^(?:|false|0)$/.test(text) ? "nothing" : text === TRUE || NUMBER.test(text) ? "something" : "word",
  );
  if (kinds[0] !== kinds[1]) return false;
  return kinds[0] === "word" || (one === other && (one === TRUE || one === FALSE))
    ? one === other
    : undefined;
}

/** Tests each pair of texts that two values may be. An answer about the user's variables is the same each time. */
export function compared(
  process: Process,
  subject: Value,
  pattern: Value,
  name: string,
  test: (subject: string, pattern: string) => boolean | undefined,
): Value {
  const { scope } = process;
  const [left = UNKNOWN, right = UNKNOWN] = [subject, pattern].map(({ text, things }) =>
    things.length > 0 ? UNKNOWN : text,
  );
  // In a large program, a test of a plain word that may be something else as well shows too little for its cost.
  if (
    left === UNKNOWN ||
    (!isAttentive(process) && !subject.sure && textWeight(subject) === 0 && !left.includes(IN_CLOUD))
  )
    return ANY;
  const text = inEachWorld([left, right], scope.assumed, ([one = "", other = ""]) => {
    const outcome = isEntry(one) ? secretMatches(one, other) : test(one, other);
    if (
      outcome !== undefined ||
      !isKnown(other) ||
      !holds(one, "variable") ||
      knownPart(one) !== "" ||
      one.includes(UNKNOWN)
    )
      return answer(outcome);
    const guardOf = decision(scope, name + one + other);
    return choiceOf([TRUE, FALSE].map((way, at) => ({ guard: guardOf(at), text: way })));
  });
  // Wherever a path starts, it keeps its end, and is no plain word.
  const looksAtStart =
    name === "=" ? [left, right].every((one) => /[\\/]/.test(one)) : !/^endswith$/i.test(name);
  if (looksAtStart && dependsOnPlace(scope, left, right)) return textValue(text);
  if (subject.given && pattern.sure && isKnown(text) && !process.heap.isRough) return givenValue(text);
  // A change to an address or a path is followed wherever it happens, so a test of one can be trusted.
  return textValue(
    text,
    (subject.sure && pattern.sure) ||
      ((left.includes("://") || (left.startsWith("/") && isKnown(left))) && isKnown(right)),
  );
}

/** An address that is written out up to its path is known well enough for a test of its host. */
export function tested(
  subject: string,
  pattern: string,
  test: (subject: string, pattern: string) => boolean,
): boolean | undefined {
  if (!isKnown(pattern)) return undefined;
  if (isKnown(subject)) return test(subject, pattern);
  const site = /^\w+:\/\/[\w.-]+\//.exec(subject)?.[0];
  return site && /^(?:\w+:\/\/)?[\w-]+(?:\.[\w-]+)+\/?$/.test(pattern) ? test(site, pattern) : undefined;
}

function equals(process: Process, left: Value, right: Value): Value {
  if (textWeight(left) > 1 && right.sure && holds(left.text ?? "", "download")) process.checks++;
  const isSwapped = isKnown(left.text ?? UNKNOWN) && !isKnown(right.text ?? UNKNOWN);
  return compared(process, isSwapped ? right : left, isSwapped ? left : right, "=", areEqual);
}

/** True where any of the answers is, and false where all are. */
export function anyTrue(process: Process, answers: readonly Value[]): Value {
  if (answers.length === 0 || answers.length > 64) return ANY;
  const texts = answers.map(({ text, things }) => (things.length > 0 ? UNKNOWN : (text ?? UNKNOWN)));
  const either = (first: string, second: string): string =>
    inEachWorld([first, second], process.scope.assumed, (pair) =>
      pair.includes(TRUE) ? TRUE : pair.every((one) => one === FALSE) ? FALSE : UNKNOWN,
    );
  return textValue(
    texts.reduce(either, FALSE),
    answers.every(({ sure }) => sure),
  );
}

/**
 * A host's answer that is found among known words is one of them. The value itself becomes that choice, so the test
 * holds for the caller of a helper and for the items of a filtered list as well.
 */
function checked(process: Process, whole: Value, part: Value): Value | undefined {
  if (whole.text || part.things.length > 0 || textWeight(part) < 2 || !holds(part.text ?? "", "download"))
    return undefined;
  const words = elementsOf(process, whole);
  if (words.length === 0 || words.some(({ text = UNKNOWN }) => !isKnown(text))) return undefined;
  const guardOf = decision(process.scope);
  const either = (...texts: string[]): string =>
    choiceOf(texts.map((text, at) => ({ guard: guardOf(at), text })));
  part.text = either(UNKNOWN, part.text ?? UNKNOWN);
  process.checks++;
  return textValue(either(TRUE, FALSE));
}

export function contains(process: Process, whole: Value, part: Value): Value {
  if (whole.things.length === 0)
    return compared(process, whole, part, "in", (one, other) => tested(one, other, (a, b) => a.includes(b)));
  if (
    (!part.sure && textWeight(part) === 0) ||
    whole.things.some(({ kind }) => kind !== "list" && kind !== "record")
  )
    return ANY;
  const verdict = checked(process, whole, part);
  if (verdict) return verdict;
  const items = exactItems(process, whole);
  const found = anyTrue(
    process,
    (items ?? elementsOf(process, whole)).map((item) => equals(process, part, item)),
  );
  return items ? found : textValue(found.text ?? UNKNOWN);
}

export function negated({ text, things, sure }: Value): Value {
  if (things.length > 0 || text === undefined || text === UNKNOWN) return ANY;
  const flip = (one: string): string =>
    one === FALSE || one === "" ? TRUE : /^[^\uFDD0\d]/.test(one) ? FALSE : UNKNOWN;
  return textValue(mapOptions(text, flip), sure);
}

/** What `with` binds: the object's own answer, what a generator yields, or the object. */
function entered(process: Process, manager: Value): Value {
  return joinAll(
    manager.things.map((thing) => {
      const method = inherited(thing, "__enter__") ?? inherited(thing, "__aenter__");
      const exit = inherited(thing, "__exit__") ?? inherited(thing, "__aexit__");
      const given = method && process.apply(method.value, { list: [] }, thingValue(thing));
      // It is called again for whatever the body changes.
      if (exit) callBack(process, exit.value, { list: [] }, thingValue(thing));
      if (given) return given;
      return thing.items ? joinAll(elementsOf(process, thingValue(thing))) : thingValue(thing);
    }),
  );
}

/**
 * The object that `+=` or `|=` changes for all who hold it. A function's own is given a new value instead, if that
 * keeps apart what its branches add.
 */
function changedInPlace({ heap }: Process, { text, things }: Value, isExact: boolean): Thing | undefined {
  const [only] = things;
  if (!only || text || things.length > 1 || only.path !== undefined) return undefined;
  return only.rest.owner !== heap.owner || (isExact && !heap.isUncertain(only.rest)) ? only : undefined;
}

export function operate(process: Process, operator: Operator, operands: readonly Value[]): Value {
  const [first = ANY, second = ANY] = operands;
  switch (operator) {
    case "add":
      return add(process, operands);
    case "extend": {
      const list = changedInPlace(process, first, exactItems(process, second) !== undefined);
      if (!list?.items) return add(process, operands);
      extend(process, list, second);
      return first;
    }
    case "update": {
      const record = changedInPlace(process, first, true);
      if (record?.kind !== "record") return operate(process, "merge", operands);
      copyFields(process, record, second);
      return first;
    }
    case "remove":
      removeMember(process, first, second);
      return ANY;
    case "concat":
      return concatenated(process, operands);
    case "divide":
      return NUMBER.test(second.text ?? "") || (first.text === UNKNOWN && second.text === UNKNOWN)
        ? ANY
        : joinPath(process, operands, true);
    case "format":
      return first.text === UNKNOWN
        ? ANY
        : formatted(process, first, exactItems(process, second) ?? [second]);
    case "merge": {
      if (first.things.length + second.things.length === 0) return ANY;
      const merged = newThing(process, "record");
      for (const part of operands) copyFields(process, merged, part);
      return thingValue(merged);
    }
    case "slice":
      return sliceOf(process, first, operands.slice(1));
    case "equals":
      return equals(process, first, second);
    case "contains":
      return contains(process, first, second);
    case "not":
      return negated(first);
    case "keys":
      return listOf(
        process,
        entriesOf(process, first).map(([key]) => key),
        false,
      );
    case "kind":
      return isOfKind(first, "record", "list") ? textValue("object", true) : ANY;
    case "enter":
      return first.things.length === 0
        ? first
        : join(entered(process, first), first.text ? textValue(first.text) : entered(process, first));
    case "mix": {
      const isWrittenOut = operands.every(({ text = UNKNOWN }) => hasChoice(text) || isKnown(text));
      return textValue(
        isWrittenOut && operands.some(({ text = "" }) => hasChoice(text))
          ? hole("decoded", "blob")
          : derive(first.text ?? "", second.text ?? ""),
      );
    }
    default:
      return ANY;
  }
}
