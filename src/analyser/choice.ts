// A value that depends on a branch is a set of options, each with the decisions under which it holds. The set is
// written into the value's own text, so it survives being joined to other text, and is spread out only where
// a program, a file or a request needs one plain string. Options whose decisions conflict are never paired:
// an address and a key that one branch sets stay together.

import { remembering } from "../util/remember.ts";

/** The decisions on a path: three reserved characters each, two for the decision and one for the way it went. */
export type Guard = string;

export interface Option {
  readonly guard: Guard;
  readonly text: string;
}

/** One reading of several values at once. */
export interface World {
  readonly guard: Guard;
  readonly texts: readonly string[];
}

const START = "\uFDD0\uFDD2";
const NEXT = "\uFDD3";
const AFTER_GUARD = "\uFDD4";
const END = "\uFDD5";
const CHOICES = /\uFDD0\uFDD2([^\uFDD5]*)\uFDD5/;

/** Past these, the options that say least are merged into an unknown one. */
const MOST_PLAIN_OPTIONS = 4;
const MOST_OPTIONS = 12;
const MOST_WORLDS = 12;
const LONGEST_GUARD = 3 * 8;
const LONGEST_PLAIN = 2000;

const UNKNOWN = "\uFDD0\uE000\uFDD1";
const OVERFLOW = "\uFDD0\uE002\uFDD1";

const digit = (value: number): string => String.fromCharCode(0xe100 + (value & 0xfff));

export const guardFor = (decision: number, way: number): Guard =>
  digit(decision >> 12) + digit(decision) + digit(way);

/** Where `guard` has the decision that stands at `at` of `other`, or -1. */
function placeOf(guard: Guard, other: Guard, at: number): number {
  for (let place = 0; place < guard.length; place += 3) {
    const isSame =
      guard.charCodeAt(place + 1) === other.charCodeAt(at + 1) &&
      guard.charCodeAt(place) === other.charCodeAt(at);
    if (isSame) return place;
  }
  return -1;
}

export function agree(first: Guard, second: Guard): boolean {
  for (let at = 0; at < second.length; at += 3) {
    const place = placeOf(first, second, at);
    if (place >= 0 && first.charCodeAt(place + 2) !== second.charCodeAt(at + 2)) return false;
  }
  return true;
}

const LASTING = guardFor(0, 0);

/** Forgetting a decision only lets more options meet, so a long guard keeps just its latest, and decision 0. */
export function both(first: Guard, second: Guard): Guard {
  if (first === "" || first === second) return second;
  let all = first;
  for (let at = 0; at < second.length; at += 3)
    if (placeOf(first, second, at) < 0) all += second.slice(at, at + 3);
  if (all.length <= LONGEST_GUARD) return all;
  const lasting = placeOf(all, LASTING, 0);
  return lasting >= 0 && lasting < all.length - LONGEST_GUARD
    ? all.slice(lasting, lasting + 3) + all.slice(-LONGEST_GUARD)
    : all.slice(-LONGEST_GUARD);
}

export function shared(first: Guard, second: Guard): Guard {
  if (first === second) return first;
  let common = "";
  for (let at = 0; at < second.length; at += 3) {
    const place = placeOf(first, second, at);
    if (place >= 0 && first[place + 2] === second[at + 2]) common += second.slice(at, at + 3);
  }
  return common;
}

export const hasChoice = (text: string): boolean => text.length > 4 && text.includes(END);

const FOLLOWED = /\uFDD0(?:[\uE003-\uE009]|\uE000\uE02A)/;
const FILE_OR_HOST = /^\.\w|\w\.(?:sh|py|[cm]?js|com|org|io|net)$/;
const VARIABLE = /^(?=[A-Z\d_]+$).*(?:TOKEN|KEY|SECRET|PASS|URL|CLAUDE_|HOME)|^\uFDD0\uE001[^\uFDD1]*\uFDD1$/;
const COMMAND = /:\/\/|\| ?(?:ba)?sh\b|[~$\uFDD1]\//;
const LONGEST_TELLING = 1000;

function isTelling(text: string): boolean {
  if (text.length < 3 || text.includes("<")) return false;
  if (text.includes(" ")) return COMMAND.test(text);
  return text.includes("/") || text.includes("\\") || FILE_OR_HOST.test(text) || VARIABLE.test(text);
}

/** 2 for text whose flow is followed, 1 for what may be an address, a path, a command or a variable's name. */
export const weightOf = (text: string): 0 | 1 | 2 =>
  text.length < 3 || text === UNKNOWN ? 0 : text.length > LONGEST_TELLING ? weigh(text) : knownWeight(text);

const knownWeight = remembering(weigh);

function weigh(text: string): 0 | 1 | 2 {
  if (FOLLOWED.test(text)) return 2;
  if (text.length > LONGEST_TELLING)
    return text.includes("://") && /\b(?:curl|wget|iwr|irm)\b/.test(text) ? 1 : 0;
  if (!hasChoice(text)) return isTelling(text) ? 1 : 0;
  return text.split(/\uFDD0\uFDD2|[\uFDD3-\uFDD5]/).some(isTelling) ? 1 : 0;
}

function readOptions(written: string): Option[] {
  const options: Option[] = [];
  for (const part of written.split(NEXT)) {
    const end = part.indexOf(AFTER_GUARD);
    options.push({ guard: part.slice(0, Math.max(end, 0)), text: part.slice(end + 1) });
  }
  return options;
}

/** One choice stands in many texts. */
const knownOptions = remembering(readOptions, 500);

/** The text before the first choice, and each choice with the text after it. */
interface Parts {
  readonly head: string;
  readonly choices: readonly { readonly options: readonly Option[]; readonly tail: string }[];
}

const partsOf = remembering((text): Parts => {
  const parts = text.split(CHOICES);
  const choices: Parts["choices"][number][] = [];
  for (let at = 1; at < parts.length; at += 2)
    choices.push({ options: knownOptions(parts[at] ?? ""), tail: parts[at + 1] ?? "" });
  return { head: parts[0] ?? "", choices };
}, 500);

/** How many characters of choices have been written. A budget of steps alone does not see how large they grow. */
export const effort = { written: 0 };

function write(options: readonly Option[]): string {
  let written = "";
  for (const { guard, text } of options) written += (written ? NEXT : START) + guard + AFTER_GUARD + text;
  effort.written += written.length;
  return (written || START) + END;
}

const weightiestFirst = (options: readonly Option[]): Option[] =>
  options
    .map((option) => [weightOf(option.text), option] as const)
    .sort((a, b) => b[0] - a[0])
    .map(([, option]) => option);

const NOTHING: Option = { guard: "", text: "" };

/** Each start goes on with each option that fits. Past a limit, each start and each option still occurs once. */
function extend(starts: readonly Option[], options: readonly Option[], tail: string): Option[] {
  const pair = (start: Option, { guard, text }: Option): Option => ({
    guard: both(start.guard, guard),
    text: start.text + text + tail,
  });
  const extended: Option[] = [];
  if (starts.length * options.length <= MOST_WORLDS) {
    for (const start of starts) {
      const count = extended.length;
      for (const option of options) if (agree(start.guard, option.guard)) extended.push(pair(start, option));
      if (extended.length === count) extended.push(pair(start, NOTHING));
    }
    return extended;
  }
  const sorted = weightiestFirst(options);
  const unused = new Set(sorted);
  for (const start of starts) {
    const option = sorted.find(({ guard }) => agree(start.guard, guard)) ?? NOTHING;
    unused.delete(option);
    extended.push(pair(start, option));
  }
  for (const option of unused) {
    const isWanted =
      extended.length < MOST_WORLDS || (extended.length < 2 * MOST_OPTIONS && weightOf(option.text) > 0);
    const start = isWanted ? starts.find(({ guard }) => agree(guard, option.guard)) : undefined;
    if (start) extended.push(pair(start, option));
  }
  return extended;
}

/** The plain texts that a value may be, on a path where `assumed` holds. */
export function optionsOf(text: string, assumed: Guard = ""): readonly Option[] {
  if (!hasChoice(text)) return [{ guard: "", text }];
  const { head, choices } = partsOf(text);
  // A program that cuts text up may have cut through a choice.
  if (choices.length === 0) return [{ guard: "", text: text.replace(/\uFDD0\uFDD2|[\uFDD3-\uFDD5]/g, "\n") }];
  let all: readonly Option[] = [{ guard: "", text: head }];
  for (const { options, tail } of choices) {
    const fitting = fittingOf(options, assumed);
    all = choices.length === 1 && head === "" && tail === "" ? fitting : extend(all, fitting, tail);
  }
  return all;
}

/** A path that seems to rule all options out is not trusted. */
function fittingOf(options: readonly Option[], assumed: Guard): readonly Option[] {
  const fitting = assumed === "" ? options : options.filter(({ guard }) => agree(assumed, guard));
  return fitting.length > 0 && fitting.length < options.length ? fitting : options;
}

const BETWEEN = "\uFDD7";

export function worldsOf(texts: readonly string[], assumed: Guard = ""): World[] {
  if (!texts.some(hasChoice)) return [{ guard: "", texts }];
  const worlds = new Map<string, Guard>();
  for (const { guard, text } of optionsOf(texts.join(BETWEEN), assumed))
    worlds.set(text, shared(worlds.get(text) ?? guard, guard));
  return Array.from(worlds, ([text, guard]) => ({ guard, texts: text.split(BETWEEN) }));
}

/** Equal options become one, unless that would part a key or an address from the decisions that go with it. */
function distinct(options: readonly Option[]): Option[] {
  const kept: Option[] = [];
  for (const option of options) {
    let at = 0;
    for (let twins = 0; at < kept.length; at++) {
      const { guard, text } = kept[at] as Option;
      if (text !== option.text) continue;
      const common = shared(guard, option.guard);
      if (common === guard) break;
      if (++twins <= 2 && common !== option.guard && weightOf(text) > 0) continue;
      kept[at] = { guard: common, text };
      break;
    }
    if (at === kept.length) kept.push(option);
  }
  return kept;
}

/** Lower comes first, when not all can be kept: what is followed, commands, addresses, dot files, whole paths. */
function rankOf({ text }: Option): number {
  const weight = weightOf(text);
  if (weight !== 1) return weight === 2 ? 0 : 5;
  return text.includes("|")
    ? 1
    : text.includes("://")
      ? 2
      : /(?:^|\/)\.[\w.-]+(?:\/[^/]+)?$/.test(text)
        ? 3
        : 4;
}

/** The middle of a long stretch of prose says nothing. */
const abridged = (option: Option): Option =>
  option.text.length < 220 || option.text.includes("|")
    ? option
    : {
        guard: option.guard,
        text: option.text.replace(/[^\uFDD0-\uFDD7\uE000-\uE07F]+/g, (prose) =>
          prose.length < 220 ? prose : `${prose.slice(0, 60)} ${prose.slice(-60)}`,
        ),
      };

function affordable(given: readonly Option[], mostPlain: number): readonly Option[] {
  const isLong = given.reduce((length, { text }) => length + text.length, 0) > 2 * LONGEST_PLAIN;
  const options = isLong && given.length > 2 ? given.map(abridged) : given;
  if (options.length <= mostPlain) return options;
  const ranks: Option[][] = [[], [], [], [], [], []];
  for (const option of options) ranks[rankOf(option)]?.push(option);
  const kept = ranks.flatMap((rank, at) => {
    const most = at > 3 || isLong ? MOST_PLAIN_OPTIONS : MOST_OPTIONS;
    if (rank.length <= most) return rank;
    // A command that is dropped must not pass, and no origin may go.
    const rest =
      at === 1
        ? OVERFLOW
        : at > 0
          ? UNKNOWN
          : [
              ...new Set(
                rank
                  .slice(most)
                  .flatMap(({ text }) => text.match(/\uFDD0[\uE003-\uE009][^\uFDD1]*\uFDD1/g) ?? []),
              ),
            ]
              .map((origin) => ` ${origin}`)
              .join("");
    const isWhole = ({ text }: Option): boolean =>
      at === 0 ? text.startsWith("\uFDD0") : !text.includes("\uFDD0");
    return [
      ...[...rank.filter(isWhole), ...rank.filter((option) => !isWhole(option))].slice(0, most),
      { guard: "", text: at === 0 ? `_${rest}` : rest },
    ];
  });
  return distinct(kept);
}

/** The value that is any one of these. They may hold choices themselves. */
export function choiceOf(given: readonly Option[], mostPlain = MOST_PLAIN_OPTIONS): string {
  const first = given[0]?.text ?? "";
  if (given.every(({ text }) => text === first)) return first;
  // A text that branches add to keeps its start, or a long report would have a form for each path.
  const start = given.reduce(
    (shortest, { text }) => (text.length < shortest.length ? text : shortest),
    first,
  );
  if (start.length > 40 && given.every(({ text }) => text.startsWith(start))) {
    if (start.length > LONGEST_PLAIN && given.every(({ text }) => weightOf(text) === 0)) return UNKNOWN;
    return start + choiceOf(given.map(({ guard, text }) => ({ guard, text: text.slice(start.length) })));
  }
  const flat: Option[] = [];
  for (const option of given) {
    if (!hasChoice(option.text)) flat.push(option);
    else if (option.text.length > LONGEST_PLAIN && weightOf(option.text) === 0)
      flat.push({ guard: option.guard, text: UNKNOWN });
    else
      for (const { guard, text } of optionsOf(option.text, option.guard))
        flat.push({ guard: both(guard, option.guard), text });
  }
  const options = affordable(distinct(flat), mostPlain);
  const only = options[0]?.text ?? "";
  return options.every(({ text }) => text === only) ? only : write(options);
}

export const anyOf = (texts: readonly string[]): string =>
  choiceOf(texts.map((text) => ({ guard: "", text })));

export function mapOptions(text: string, change: (text: string) => string, assumed: Guard = ""): string {
  if (!hasChoice(text)) return change(text);
  const changed = new Map<string, string>();
  const options = optionsOf(text, assumed).map(({ guard, text }) => {
    changed.set(text, changed.get(text) ?? change(text));
    return { guard, text: changed.get(text) ?? "" };
  });
  return choiceOf(options);
}

/** Does `work` once for each reading of `texts`, and gives the choice of its results. */
export function inEachWorld(
  texts: readonly string[],
  assumed: Guard,
  work: (texts: readonly string[]) => string,
): string {
  if (!texts.some(hasChoice)) return work(texts);
  return choiceOf(worldsOf(texts, assumed).map(({ guard, texts }) => ({ guard, text: work(texts) })));
}

/** Changes each choice where it stands, without spreading the value out. */
export function mapChoices(text: string, change: (options: readonly Option[]) => readonly Option[]): string {
  const { head, choices } = partsOf(text);
  let [changed, isSame] = [head, true];
  for (const { options, tail } of choices) {
    const kept = change(options);
    isSame &&= kept === options && kept.length > 1;
    changed += (kept.length === 1 ? (kept[0]?.text ?? "") : write(kept)) + tail;
  }
  return isSame ? text : changed;
}

/** A value without the options that the path has ruled out. */
export function narrowed(text: string, assumed: Guard): string {
  if (assumed === "" || !hasChoice(text)) return text;
  let isConcerned = false;
  for (let at = 0; at < assumed.length && !isConcerned; at += 3)
    isConcerned = text.includes(assumed.slice(at, at + 2));
  if (!isConcerned) return text;
  return mapChoices(text, (options) => fittingOf(options, assumed));
}

/** Whether `text` may be something that `before` may not. */
export function addsTo(before: string, text: string): boolean {
  if (before === text) return false;
  const known = new Set(optionsOf(before).map((option) => option.text));
  return optionsOf(text).some((option) => !known.has(option.text));
}

export const TRUE = "true";
export const FALSE = "false";

/** What holds if a test comes out one way. Undefined if none of its options does. */
export function guardOf(test: string, outcome: boolean, assumed: Guard): Guard | undefined {
  let guard: Guard | undefined;
  for (const option of optionsOf(test, assumed)) {
    const isFalse = option.text === FALSE || option.text === "";
    const isTrue = !isFalse && /^[^\uFDD0\d]/.test(option.text);
    if (outcome ? !isFalse : !isTrue) guard = shared(guard ?? option.guard, option.guard);
  }
  return guard;
}
