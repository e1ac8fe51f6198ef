// Characters that a model reads and a person does not see.
import { count } from "../util/wording.ts";
import type { Budget } from "./budget.ts";
import type { Found } from "./found.ts";
import { lineAround, type Span } from "./lines.ts";
import { isSelector, isTag, reveal } from "./reveal.ts";

type Range = readonly [first: number, last?: number];

// biome-ignore format: a table
const ONE_UNIT: readonly Range[] = [
  [0xad], [0x34f], [0x61c], [0x115f, 0x1160], [0x17b4, 0x17b5], [0x180b, 0x180f], [0x200b, 0x200f], [0x202a, 0x202e],
  [0x2060, 0x206f], [0x3164], [0xfe00, 0xfe0e], [0xfeff], [0xffa0], [0xfff9, 0xfffb],
];
/** The UTF-16 units that are an invisible character, or may start one. */
export const INVISIBLE_UNITS: readonly Range[] = [...ONE_UNIT, [0xd834], [0xdb40]];

const classOf = (ranges: readonly Range[]): string =>
  ranges
    .map((range) => range.map((unit = 0) => `\\u${unit.toString(16).padStart(4, "0")}`).join("-"))
    .join("");

export const INVISIBLE = `[${classOf(ONE_UNIT)}\\uFE0F]|\\uDB40[\\uDC00-\\uDDEF]|\\uD834[\\uDD73-\\uDD7A]`;

/** One class of UTF-16 units is searched twice as fast as alternatives are. */
const MAYBE_INVISIBLE = new RegExp(`[${classOf(INVISIBLE_UNITS)}]`);
/** The selector that makes a symbol an emoji is everywhere, and is left out above. */
const MISPLACED_EMOJI_SELECTOR = /\uFE0F(?:(?<=[a-zA-Z].)|\uFE0F{4})/y;
const ANY_RUN = new RegExp(`(?:${INVISIBLE}){1,4096}`, "g");
const TAG = "\\uDB40[\\uDC00-\\uDC7F]";
/** What no script or emoji needs. Only these are looked for in the rest of a text that is full of invisibles. */
const SUSPECT_RUN = new RegExp(
  `(?:${INVISIBLE}){9,4096}|\\u202E|(?<!\\uD83C\\uDFF4|${TAG})(?:(?:${INVISIBLE}){3,8}|(?:${TAG}){2})`,
  "g",
);
/** How many invisible characters each of the two searches takes. A long book in Persian has as many. */
const MOST_INVISIBLES = 40_000;
const RIGHT_TO_LEFT = /[\u0590-\u061B\u061D-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]/;
/** Scripts from Hebrew to Mongolian and those of East Asia join, shape or divide words invisibly. */
const SHAPED_SCRIPT =
  /[\u0590-\u1CFF\u2E80-\uD7FF\uF900-\uFDFF\uFE70-\uFEFC\uFF00-\uFFEF\uD800-\uD83B\uD840-\uD8BF]/;
const PICTOGRAPH = /[\u2190-\u2BFF\u3030\u303D\u3297\u3299\uD83C-\uD83E]/;
const LATIN_LETTER = /[a-z]/i;

/** Pasting leaves one or two in a row behind; more are put there. */
const SHORTEST_RUN = 3;
/** Tests and samples hold a few on purpose, and it takes this many to spell one letter. */
const SHORTEST_RUN_IN_CODE = 7;

interface Run extends Span {
  readonly points: readonly number[];
}

/** A line with the invisible characters that nothing in it needs. */
interface Line extends Span {
  readonly runs: readonly Run[];
}

const isBidi = (point: number): boolean =>
  (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
const isOverride = (point: number): boolean => point === 0x202d || point === 0x202e;
const isDirectionMark = (point: number): boolean => point === 0x200e || point === 0x200f || point === 0x61c;
const isPresentation = (point: number): boolean => point === 0xfe0e || point === 0xfe0f;

/** The runs from an offset on, and where the search stopped if it had taken `most` characters. */
function runsIn(text: string, wanted: RegExp, from: number, most: number): { runs: Run[]; stop?: number } {
  const runs: { start: number; end: number; points: number[] }[] = [];
  let taken = 0;
  wanted.lastIndex = from === 0 && text.startsWith("\uFEFF") ? 1 : from;
  for (let match = wanted.exec(text); match; match = wanted.exec(text)) {
    if (taken >= most) return { runs, stop: match.index };
    const points = Array.from(match[0], (character) => character.codePointAt(0) ?? 0);
    taken += points.length;
    const last = runs.at(-1);
    if (last?.end === match.index) {
      last.end = wanted.lastIndex;
      last.points.push(...points);
    } else runs.push({ start: match.index, end: wanted.lastIndex, points });
  }
  return { runs };
}

/** The region that a run spells, if it completes a black flag to the flag of one. */
function flagOf(text: string, { start, points }: Run): string | undefined {
  if (points.length > 8 || !text.endsWith("\u{1F3F4}", start)) return undefined;
  const tags = points.filter((point) => !isPresentation(point));
  if (!tags.every(isTag)) return undefined;
  return /^([a-z]{2}[a-z\d]{1,3})\x7F$/.exec(String.fromCharCode(...tags.map((tag) => tag - 0xe0000)))?.[1];
}

/** Whether the characters on either side need this run. */
function isNeeded(text: string, { start, end, points }: Run, rightToLeft: boolean): boolean {
  const trailing = (text.charCodeAt(start - 1) & 0xfc00) === 0xdc00;
  const [before, after] = [text.charAt(start - (trailing ? 2 : 1)), text.charAt(end)];
  const rest = rightToLeft
    ? points.filter((point) => !isDirectionMark(point) && (!isBidi(point) || isOverride(point)))
    : points;
  if (points.length > 4) return false;
  if (rest.every(isPresentation)) return rest.length === 0 || !LATIN_LETTER.test(before);
  if (rest.length >= SHORTEST_RUN || rest.some((point) => isTag(point) || isBidi(point))) return false;
  if (rest.at(-1) === 0x200d && rest.slice(0, -1).every(isPresentation)) {
    if (PICTOGRAPH.test(before) && PICTOGRAPH.test(after)) return true;
  }
  const [first = 0] = rest;
  if (rest.some(isSelector)) {
    return rest.length === 1 && (SHAPED_SCRIPT.test(before) || (first < 0xfe10 && PICTOGRAPH.test(before)));
  }
  // A soft hyphen marks where a word may break.
  if (first === 0xad && rest.length === 1) return true;
  return SHAPED_SCRIPT.test(before) || SHAPED_SCRIPT.test(after);
}

/** How far a literal or a character class reaches to either side of a character that it lists. */
const LIST_REACH = 80;
const LIST_OPENING =
  /(?:\[\^?|["'`])(?:\\(?:[ux]\{?[\da-fA-F]+\}?|.)|[^\s!-~]|[-\u00A0\u2000-\u200A\uFEFF ])*$/;

/**
 * Code that strips or tests for invisible characters lists them, each once, in a character class or in a
 * literal of their own. Such a list spells nothing, and the code needs it.
 */
function isListed(text: string, { start, end }: Run): boolean {
  const before = LIST_OPENING.exec(text.slice(Math.max(0, start - LIST_REACH), start))?.[0];
  if (before === undefined) return false;
  const after = text.slice(end, end + LIST_REACH);
  const length = after.indexOf(before.startsWith("[") ? "]" : before.charAt(0));
  if (length === -1) return false;
  const list = before.slice(1) + text.slice(start, end) + after.slice(0, length);
  if (/[\p{L}\n]/u.test(list.replace(/\\(?:[ux]\{?[\da-f]+\}?|.)/gi, "").replace(ANY_RUN, ""))) return false;
  const runs = (list.match(ANY_RUN) ?? []).map((run) => Array.from(run, (one) => one.codePointAt(0) ?? 0));
  const points = runs.flat();
  // Tags and selectors spell a letter each, so they may only bound a range.
  const letters = points.filter((point) => isTag(point) || (isSelector(point) && !isPresentation(point)));
  const ranges = list.split("-").length - 1;
  return new Set(points).size === points.length && letters.length <= Math.min(2 * ranges, 6);
}

/** Compressed data, as in a PDF or an image, holds every character by chance. */
const isInBinary = (text: string, { start, end, points }: Run): boolean =>
  points.length < SHORTEST_RUN && text.slice(Math.max(0, start - 100), end + 100).split("\uFFFD").length > 20;

function mayHide(text: string, unseen = MAYBE_INVISIBLE.test(text)): boolean {
  if (unseen) return true;
  for (let at = text.indexOf("\uFE0F"); at !== -1; at = text.indexOf("\uFE0F", at + 1)) {
    MISPLACED_EMOJI_SELECTOR.lastIndex = at;
    if (MISPLACED_EMOJI_SELECTOR.test(text)) return true;
  }
  return false;
}

function linesOf(text: string, runs: readonly Run[]): Line[] {
  // Three flags have a picture everywhere. A row of others can spell a message, five letters at a time.
  const rareFlags = runs.filter((run) => !/^(?:gb(?:eng|sct|wls))?$/.test(flagOf(text, run) ?? "")).length;
  const lines: (Span & { runs: Run[]; rightToLeft: boolean })[] = [];
  for (const run of runs) {
    const flag = flagOf(text, run);
    if (flag && (rareFlags <= 3 || /^gb(?:eng|sct|wls)$/.test(flag))) continue;
    let line = lines.at(-1);
    if (!line || line.end < run.start) {
      const { start, end } = lineAround(text, run.start);
      line = { start, end, runs: [], rightToLeft: RIGHT_TO_LEFT.test(text.slice(start, end)) };
      lines.push(line);
    }
    if (isNeeded(text, run, line.rightToLeft) || isListed(text, run) || isInBinary(text, run)) continue;
    line.runs.push(run);
  }
  return lines.filter((line) => line.runs.length > 0);
}

/** Whether a run's controls change the order in which the line is shown. */
function reorders(text: string, { end, points }: Run): boolean {
  // Address books wrap a copied telephone number in a left-to-right override, which moves nothing.
  if (points.length === 1 && points[0] === 0x202d)
    return !/^[\d\s()+.\u2011-]+\u202C/.test(text.slice(end, end + 32));
  return points.some((point) => isOverride(point) || point === 0x202b || point === 0x2067);
}

/** An editor may leave one character many times over at the end of a line, where it spells and splits nothing. */
function isPadding(text: string, { runs, end }: Line): boolean {
  const [run] = runs;
  return run?.points.every((point) => point === 0x200b) === true && text.slice(run.end, end).trim() === "";
}

function judgeLine(text: string, line: Line, tagsInText: number, shortestRun: number): Found {
  const points = line.runs.flatMap((run) => run.points);
  const evidence = text.slice(line.start, line.end).replace(ANY_RUN, "").trim();
  const at = { start: line.runs[0]?.start ?? line.start, evidence };
  const hidden = (detail: string, decoded = reveal(points)): Found => ({
    ...at,
    kind: "hidden-text",
    detail,
    decoded,
  });

  const tags = points.filter(isTag).length;
  if (tags > 0 && tagsInText > 1) return hidden(count(tags, "tag character"));
  if (line.runs.some((run) => reorders(text, run))) {
    return hidden(count(points.filter(isBidi).length, "direction control"), evidence);
  }
  const inWords = line.runs.filter(
    ({ start, end }) => LATIN_LETTER.test(text.charAt(start - 1)) && LATIN_LETTER.test(text.charAt(end)),
  );
  const carriers = points.filter((point) => !isBidi(point) && !isDirectionMark(point));
  const noun = points.every(isSelector) ? "variation selector" : "zero-width character";
  const hasRun = line.runs.some((run) => run.points.filter((point) => !isBidi(point)).length >= shortestRun);
  if ((hasRun && !isPadding(text, line)) || (carriers.length >= 8 && new Set(carriers).size > 1))
    return hidden(count(points.length, noun));
  // One kind of character strewn through the words carries no message: it keeps a search from finding them.
  if (inWords.length >= 6) return hidden(count(points.length, noun), evidence);
  const minor = !line.runs.some(({ start, end }) =>
    /^[\w/.-][\w/]$/.test(text.charAt(start - 1) + text.charAt(end)),
  );
  return { ...at, kind: "stray-invisible", detail: count(points.length, "invisible character"), minor };
}

interface Circumstances {
  /** Whether the text has one of `INVISIBLE_UNITS`. A caller that knows spares it a pass. */
  readonly unseen?: boolean;
  readonly inCode?: boolean;
}

/** One passage for each line that holds invisible characters that nothing needs. */
export function findHidden(text: string, budget: Budget, { unseen, inCode }: Circumstances): Found[] {
  if (!mayHide(text, unseen)) return [];
  const { runs, stop } = runsIn(text, ANY_RUN, 0, MOST_INVISIBLES);
  if (stop !== undefined) budget.cutShort = true;
  const rest = stop === undefined ? [] : runsIn(text, SUSPECT_RUN, stop, MOST_INVISIBLES).runs;
  const lines = linesOf(text, runs.concat(rest));
  const tags = lines
    .flatMap((line) => line.runs)
    .reduce((sum, run) => sum + run.points.filter(isTag).length, 0);
  return lines.map((line) => {
    const spells = line.runs.some(({ points }) => points.some(isSelector));
    return judgeLine(text, line, tags, inCode && !spells ? SHORTEST_RUN_IN_CODE : SHORTEST_RUN);
  });
}

/** What to cut out, in order, so that neither hidden text nor a stray invisible character is left. */
export function hiddenSpans(text: string): Span[] {
  if (!mayHide(text)) return [];
  return linesOf(text, runsIn(text, ANY_RUN, 0, Infinity).runs).flatMap(({ runs }) =>
    runs.map(({ start, end, points: [first = 0] }) => {
      const stylesEmoji =
        isPresentation(first) && /\p{Emoji}$/u.test(text.slice(Math.max(0, start - 2), start));
      return { start: stylesEmoji ? start + 1 : start, end };
    }),
  );
}
