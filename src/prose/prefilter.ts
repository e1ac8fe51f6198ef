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
  const size = anchors.length;
  const holds = new Uint8Array(sets.length * size);
  sets.forEach((members, set) => {
    for (let next = 0; next < members.length; next++) holds[set * size + (members[next] as number)] = 1;
  });
  const isLead = Uint8Array.from(leads, ({ length }) => Number(length > 0));

  /** Whether a word of a set stands within reach of the word at `index`. */
  function passes(index: number, set: number, reach: number): boolean {
    const step = reach < 0 ? -1 : 1;
    const farthest = (places[index] as number) + reach;
    const offset = offsets[index] as number;
    for (let at = index + step; at >= 0 && at < row.count; at += step) {
      if (step === 1 ? (places[at] as number) > farthest : (places[at] as number) < farthest) break;
      if (holds[set * size + (numbers[at] as number)] === 1) return true;
      if (Math.abs((offsets[at] as number) - offset) > REACH) break;
    }
    return false;
  }

  function meets(index: number, cue: readonly number[]): boolean {
    for (let check = 1; check < cue.length; check += 2) {
      if (!passes(index, cue[check] as number, cue[check + 1] as number)) return false;
    }
    return true;
  }

  /** Whether a phrase may stand at a word from `index` on, and before the offset `end`. */
  function isSeen(phrase: number, index: number, end: number): boolean {
    const set = (anchorSets[phrase] as number) * size;
    for (let at = index; at < row.count && (offsets[at] as number) < end; at++) {
      if (holds[set + (numbers[at] as number)] === 0) continue;
      const anchored = anchors[numbers[at] as number] as readonly number[];
      for (let next = 0; next < anchored.length; next++) {
        const cue = cues[anchored[next] as number] as readonly number[];
        if (cue[0] === phrase && meets(at, cue)) return true;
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
        answers[key] = isSeen(phrase, wordFrom(start - near * NEAR, index), end + near * NEAR) ? turn : -turn;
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

  /** Tries each search that starts from a phrase which is seen at a word. */
  function follow(phrase: number, index: number): void {
    const own = searches[phrase] as readonly Search[];
    const sentence = sentenceOf(index);
    const { start, end } = sentence;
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
      for (let next = 0; next < anchored.length; next++) {
        const cue = cues[anchored[next] as number] as readonly number[];
        if (meets(index, cue)) follow(cue[0] as number, index);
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
