// Derives from a phrase the words that every match of it has, and how far apart they can stand.
import { frequencyOf } from "./frequency.ts";
import { ANY_WORD, type Element, type Syntax } from "./phrase.ts";

/** Keys are words as `words.ts` reads them. One of a set is enough. */
export type Keys = ReadonlySet<string>;

/** One of the keys stands at most so many spaces after the anchor, or before it if `reach` is negative. */
interface Check {
  readonly keys: Keys;
  readonly reach: number;
}

export interface Cue {
  readonly anchor: Keys;
  readonly checks: readonly Check[];
}

/** With the most spaces between the anchor and each end of what it was derived from. */
interface PlacedCue extends Cue {
  readonly head: number;
  readonly tail: number;
}

/** What every match of a part has. Whatever cannot be told is absent. */
interface Outline {
  readonly spaces: number;
  /** Its first word, its last, and its rarest. */
  readonly first?: Keys;
  readonly last?: Keys;
  readonly rarest?: Keys;
  /** Each match meets one of these. */
  readonly cues?: readonly PlacedCue[];
}

const least = <T>(choices: readonly (T | undefined)[], cost: (choice: T) => number): T | undefined =>
  choices.filter((choice) => choice !== undefined).sort((a, b) => cost(a) - cost(b))[0];

function union(sets: readonly (Keys | undefined)[]): Keys | undefined {
  return sets.includes(undefined) ? undefined : new Set(sets.flatMap((keys) => [...(keys ?? [])]));
}

function oneWord(list: readonly string[]): Outline {
  const keys = new Set(list);
  return {
    spaces: 0,
    first: keys,
    last: keys,
    rarest: keys,
    cues: [{ anchor: keys, checks: [], head: 0, tail: 0 }],
  };
}

function either(outlines: readonly Outline[]): Outline {
  return {
    spaces: Math.max(...outlines.map(({ spaces }) => spaces)),
    first: union(outlines.map(({ first }) => first)),
    last: union(outlines.map(({ last }) => last)),
    rarest: union(outlines.map(({ rarest }) => rarest)),
    cues: outlines.every(({ cues }) => cues) ? outlines.flatMap(({ cues = [] }) => cues) : undefined,
  };
}

interface Part extends Outline {
  readonly most?: number;
}

/** With the space that divides each part from the next. */
const spacesOver = (parts: readonly Part[]): number =>
  parts.reduce((sum, { spaces, most = 1 }) => sum + (spaces + 1) * most, 0);

/** The word at one end of some parts, which are given from that end on. */
function edgeOf(parts: readonly Part[], end: "first" | "last"): Keys | undefined {
  const required = parts.findIndex(({ most }) => !most);
  return required === -1 ? undefined : union(parts.slice(0, required + 1).map((part) => part[end]));
}

/** What the parts on one side of an anchor add, nearest first. `from` spaces lie between them and the anchor. */
function checksOf(parts: readonly Part[], from: number, sign: 1 | -1): Check[] {
  const checks = [
    { keys: edgeOf(parts, sign === 1 ? "first" : "last"), reach: from + 1 },
    ...parts.flatMap(({ most, first, last, rarest }, index) =>
      most
        ? []
        : [...new Set([rarest, first, last])].map((keys) => ({
            keys,
            reach: from + spacesOver(parts.slice(0, index + 1)),
          })),
    ),
  ];
  return checks.flatMap(({ keys, reach }) => (keys ? [{ keys, reach: sign * reach }] : []));
}

function sequence(parts: readonly Part[]): Outline {
  const required = parts.filter(({ most }) => !most);
  const anchored = least(
    required.filter(({ cues }) => cues),
    ({ cues = [] }) => cues.reduce((sum, { anchor }) => sum + frequencyOf(anchor), 0),
  );
  const place = anchored ? parts.indexOf(anchored) : 0;
  const [before, after] = [parts.slice(0, place).reverse(), parts.slice(place + 1)];
  return {
    spaces: spacesOver(parts) - 1,
    first: edgeOf(parts, "first"),
    last: edgeOf(parts.toReversed(), "last"),
    rarest: least(
      required.map(({ rarest }) => rarest),
      frequencyOf,
    ),
    cues: anchored?.cues?.map(({ anchor, checks, head, tail }) => ({
      anchor,
      checks: [...checks, ...checksOf(before, head, -1), ...checksOf(after, tail, 1)],
      head: head + spacesOver(before),
      tail: tail + spacesOver(after),
    })),
  };
}

const KEY = /(?:\.|(?<=\w)_)?[a-z\dа-я]+|[\u2E80-\uD7FF]/g;

function ofWords(entries: readonly string[]): Outline {
  const runs = entries.map((entry) => entry.match(KEY) ?? []);
  const single = runs.filter(({ length }) => length === 1).flat();
  const longer = runs
    .filter(({ length }) => length > 1)
    .map((run) => sequence(run.map((key) => oneWord([key]))));
  return either(single.length > 0 ? [oneWord(single), ...longer] : longer);
}

/** A character, an escape or a class of a pattern, and how often it may stand. */
const ATOM = /(\\.|\[(?:\\.|[^\]])*\]|.)([*+]|\{[\d,]+\})?/g;

/** No match of a pattern has more spaces than this. Alternatives and looks are counted as if all were matched. */
function spacesIn(source: string): number {
  let spaces = 0;
  for (const [, atom = "", times = "1"] of source.matchAll(ATOM)) {
    const most = Number(/(\d+)\}?$/.exec(times)?.[1] ?? Number.POSITIVE_INFINITY);
    if (atom === ")" && spaces > 0) spaces *= most;
    else if (/^[ .[\\]/.test(atom) && new RegExp(`^${atom}$`).test(" ")) spaces += most;
  }
  return spaces;
}

function ofPattern(source: string, keys?: readonly string[]): Outline {
  const spaces = spacesIn(source);
  if (!keys) return { spaces };
  const anchor = new Set(keys);
  return { spaces, rarest: anchor, cues: [{ anchor, checks: [], head: spaces, tail: spaces }] };
}

/** A look ahead or behind takes up no room. */
const isLook = ({ syntax }: Element): boolean =>
  syntax.kind === "raw" && !syntax.keys && /^(?:\^$|\(\?<?[=!].*\)$)/.test(syntax.source);

/** A pattern that is joined to the part before it, such as `'s`, does without the space between two parts. */
function partOf({ syntax, most, joined }: Element, follows: boolean): Part {
  const outline = outlineOf(syntax);
  const isEnding = follows && joined && !most && syntax.kind === "raw" && !syntax.keys;
  return { ...outline, most, spaces: outline.spaces - Number(isEnding) };
}

const outlines = new WeakMap<Syntax, Outline>();

function outlineOf(syntax: Syntax): Outline {
  let outline = outlines.get(syntax);
  if (outline) return outline;
  if (syntax === ANY_WORD) outline = { spaces: 0 };
  else if (syntax.kind === "words") outline = ofWords(syntax.entries);
  else if (syntax.kind === "raw") outline = ofPattern(syntax.source, syntax.keys);
  else {
    const partsOf = (elements: readonly Element[]): Part[] =>
      elements.filter((one) => !isLook(one)).map((one, index) => partOf(one, index > 0));
    outline = either(syntax.sequences.map((elements) => sequence(partsOf(elements))));
  }
  outlines.set(syntax, outline);
  return outline;
}

/** More checks than this rule out little more. */
const MOST_CHECKS = 6;

/** Whatever passes the one check passes the other. */
const implies = (one: Check, other: Check): boolean =>
  one.reach * other.reach > 0 &&
  Math.abs(one.reach) <= Math.abs(other.reach) &&
  [...one.keys].every((key) => other.keys.has(key));

/** Every match of the phrase meets one of these cues. */
export function cuesOf(syntax: Syntax): Cue[] {
  const { cues } = outlineOf(syntax);
  if (!cues) throw new Error("a phrase has an alternative without a word of its own");
  const chance = ({ keys, reach }: Check): number => frequencyOf(keys) * Math.min(Math.abs(reach), 80);
  return cues.map(({ anchor, checks }) => {
    const best = checks.toSorted((a, b) => chance(a) - chance(b));
    const distinct = best.filter(
      (check, index) => !best.slice(0, index).some((other) => implies(other, check)),
    );
    // The nearest are the quickest to try.
    return {
      anchor,
      checks: distinct.slice(0, MOST_CHECKS).sort((a, b) => Math.abs(a.reach) - Math.abs(b.reach)),
    };
  });
}
