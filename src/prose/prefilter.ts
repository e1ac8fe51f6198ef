// Picks the few sentences that could hold a wording. It only saves time: the others hold none.
import type { Budget } from "./budget.ts";
import type { CueTable, Search } from "./cue-table.ts";
import type { Span } from "./lines.ts";
import { NEAR, REACH, spanAt } from "./sentences.ts";
import { type WordRow, wordReader } from "./words.ts";

export interface Candidate extends Span {
  /** By their places in the list that the table was made from. */
  readonly wordings: Set<number>;
}

export interface Survey extends Pick<WordRow, "unseen"> {
  readonly candidates: readonly Candidate[];
}

/** How many words are tried between two looks at the budget. */
const STRIDE = 0x4000;

export function prefilterOf(table: CueTable): (text: string, budget: Budget) => Survey {
  const { sets, cues, anchors, anchorSets, leads, searches } = table;
  const { row, read } = wordReader(table.slots, table.signs);
  const { numbers, offsets, places } = row;
  // One bit for each word of each set.
  const size = (anchors.length + 7) >> 3;
  const bits = new Uint8Array(sets.length * size);
  sets.forEach((members, set) => {
    for (let next = 0; next < members.length; next++) {
      const word = members[next] as number;
      const at = set * size + (word >> 3);
      bits[at] = (bits[at] as number) | (1 << (word & 7));
    }
  });
  const holds = (set: number, word: number): boolean =>
    ((bits[set * size + (word >> 3)] as number) & (1 << (word & 7))) !== 0;
  const isLead = Uint8Array.from(leads, ({ length }) => Number(length > 0));

  /** Whether a word of a set stands within reach after the word at `index`, and before the offset `end`. */
  function follows(index: number, set: number, reach: number, end: number): boolean {
    const farthest = (places[index] as number) + reach;
    for (let at = index + 1; at < row.count && (places[at] as number) <= farthest; at++) {
      if ((offsets[at] as number) >= end) break;
      if (holds(set, numbers[at] as number)) return true;
    }
    return false;
  }

  function precedes(index: number, set: number, reach: number, start: number): boolean {
    const farthest = (places[index] as number) + reach;
    for (let at = index - 1; at >= 0 && (places[at] as number) >= farthest; at--) {
      if ((offsets[at] as number) < start) break;
      if (holds(set, numbers[at] as number)) return true;
    }
    return false;
  }

  /** Whether the words between two offsets pass each check of a cue. */
  function meets(index: number, cue: readonly number[], start: number, end: number): boolean {
    for (let check = 1; check < cue.length; check += 2) {
      const set = cue[check] as number;
      const reach = cue[check + 1] as number;
      if (!(reach < 0 ? precedes(index, set, reach, start) : follows(index, set, reach, end))) return false;
    }
    return true;
  }

  /** Whether a phrase may stand at a word from `index` on, and before the offset `end`. It may jut out by `slack`. */
  function isSeen(phrase: number, index: number, end: number, slack: number): boolean {
    const start = offsets[index] as number;
    const set = anchorSets[phrase] as number;
    for (let at = index; at < row.count && (offsets[at] as number) < end; at++) {
      if (!holds(set, numbers[at] as number)) continue;
      const anchored = anchors[numbers[at] as number] as readonly number[];
      for (let next = 0; next < anchored.length; next++) {
        const cue = cues[anchored[next] as number] as readonly number[];
        if (cue[0] === phrase && meets(at, cue, start - slack, end + slack)) return true;
      }
    }
    return false;
  }

  /** The first word at or after an offset, found from a word nearby. */
  function wordFrom(offset: number, nearby: number): number {
    let at = nearby;
    while (at > 0 && (offsets[at - 1] as number) >= offset) at--;
    return at;
  }

  // Many searches ask for the same phrase in or near one sentence, so the answers are kept until the next.
  const answers = new Int32Array(2 * anchorSets.length);
  let turn = 0;

  function allSeen(phrases: readonly number[], { start, end }: Span, index: number, near: 0 | 1): boolean {
    for (let next = 0; next < phrases.length; next++) {
      const phrase = phrases[next] as number;
      const key = 2 * phrase + near;
      if (Math.abs(answers[key] as number) !== turn)
        answers[key] = isSeen(phrase, wordFrom(start - near * NEAR, index), end + near * NEAR, near * REACH)
          ? turn
          : -turn;
      if (answers[key] !== turn) return false;
    }
    return true;
  }

  let text = "";
  let candidates = new Map<number, Candidate>();
  let span: Span = { start: 0, end: 0 };

  function sentenceOf(index: number): Span {
    const offset = offsets[index] as number;
    if (offset < span.start || offset >= span.end) {
      span = spanAt(text, offset);
      turn++;
    }
    return span;
  }

  /** Tries each search that starts from a cue's phrase, if the cue is met inside the sentence of a word. */
  function trySearches(cue: readonly number[], index: number): void {
    const own = searches[cue[0] as number] as readonly Search[];
    const sentence = sentenceOf(index);
    const { start, end } = sentence;
    if (!meets(index, cue, start, end)) return;
    for (let next = 0; next < own.length; next++) {
      const { wording, beside, near } = own[next] as Search;
      if (!allSeen(beside, sentence, index, 0) || !allSeen(near, sentence, index, 1)) continue;
      const known = candidates.get(start);
      const wordings = (known?.wordings ?? new Set<number>()).add(wording);
      candidates.set(start, { start, end: Math.max(end, known?.end ?? 0), wordings });
    }
  }

  function tryWords(from: number, end: number): void {
    for (let index = from; index < end; index++) {
      if (isLead[numbers[index] as number] === 0) continue;
      const anchored = leads[numbers[index] as number] as readonly number[];
      const offset = offsets[index] as number;
      for (let next = 0; next < anchored.length; next++) {
        const cue = cues[anchored[next] as number] as readonly number[];
        // Finding the ends of a sentence takes longer than the checks do.
        if (meets(index, cue, offset - REACH, offset + REACH)) trySearches(cue, index);
      }
    }
  }

  return (written, budget) => {
    text = written;
    candidates = new Map();
    span = { start: 0, end: 0 };
    if (!read(text)) budget.cutShort = true;
    for (let from = 0; from < row.count && (from === 0 || budget.allows()); from += STRIDE)
      tryWords(from, Math.min(row.count, from + STRIDE));
    return { unseen: row.unseen, candidates: [...candidates.values()] };
  };
}
