// The cues of all wordings as plain data, which the build works out ahead of time.
import { type Cue, cuesOf, type Keys } from "./cues.ts";
import { frequencyOf } from "./frequency.ts";
import type { Phrase } from "./phrase.ts";
import { isSign, MARKS, slotOfKey } from "./words.ts";

/** What else has to be there for a wording to count. */
export interface Company {
  /** In its sentence. The rarest comes first. */
  readonly with?: readonly Phrase[];
  /** In its sentence, or within `NEAR` characters of it. */
  readonly near?: readonly Phrase[];
}

export interface Sought {
  readonly says: Phrase;
  /** One of these is enough. */
  readonly company?: readonly Company[];
}

/** A sentence is a candidate for a wording if it has the phrase that this search starts from, and these. */
export interface Search {
  readonly wording: number;
  readonly beside: readonly number[];
  readonly near: readonly number[];
}

/** Words, sets, cues and phrases are all numbers here. */
export interface CueTable {
  /** For each word, where `words.ts` looks it up. */
  readonly slots: readonly (readonly number[])[];
  /** The keys that are one character, and a word by themselves. */
  readonly signs: string;
  readonly sets: readonly (readonly number[])[];
  /** A phrase, and then the set and the reach of each check. */
  readonly cues: readonly (readonly number[])[];
  /** For each word, the cues that it is an anchor of. */
  readonly anchors: readonly (readonly number[])[];
  /** The same, but only of the phrases that a search starts from. */
  readonly leads: readonly (readonly number[])[];
  /** For each phrase, the set of its anchors, and the searches that start from it. */
  readonly anchorSets: readonly number[];
  readonly searches: readonly (readonly Search[])[];
}

/** Each phrase that is looked for. Its place in the list is its number. */
export function phrasesOf(wordings: readonly Sought[]): Phrase[] {
  const all = wordings.flatMap(({ says, company = [] }) => [
    says,
    ...company.flatMap(({ with: beside = [], near = [] }) => [...beside, ...near]),
  ]);
  return [...new Set(all)];
}

/** Further than any sentence reaches. */
const FAR = 500;

function numbering<Key>(): (key: Key) => number {
  const numbers = new Map<Key, number>();
  return (key) => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
}

/** Roughly how often a phrase is taken for seen. Each check rules out most of its anchor's places. */
const sightingsOf = (cues: readonly Cue[]): number =>
  cues.reduce(
    (sum, { anchor, checks }) =>
      sum + frequencyOf(anchor) / 20 ** checks.filter(({ reach }) => Math.abs(reach) < FAR).length,
    0,
  );

/** A wording that is seen more often than this is no more than a bare verb. */
const COMMON = 100;

/** A search starts from the wording's own words, unless the first of its company is rarer, as it is than a bare verb. */
function searchesOf(
  wordings: readonly Sought[],
  phrases: readonly Phrase[],
  cues: readonly (readonly Cue[])[],
): Search[][] {
  const searches = phrases.map((): Search[] => []);
  const numbersOf = (some: readonly Phrase[] = []): number[] => some.map((one) => phrases.indexOf(one));
  const sightingsAt = (one: Phrase): number => sightingsOf(cues[phrases.indexOf(one)] ?? []);
  for (const [wording, { says, company = [{}] }] of wordings.entries()) {
    for (const { with: others = [], near } of company) {
      const isCommon = others[0] && sightingsAt(says) > Math.max(COMMON, sightingsAt(others[0]));
      const [lead = 0, ...beside] = numbersOf(isCommon ? [...others, says] : [says, ...others]);
      searches[lead]?.push({ wording, beside, near: numbersOf(near) });
    }
  }
  return searches;
}

export function cueTableOf(wordings: readonly Sought[]): CueTable {
  const phrases = phrasesOf(wordings);
  const ofPhrases = phrases.map((phrase) => cuesOf(phrase.syntax()));
  const found = ofPhrases.flatMap((cues, number) => cues.map((cue) => ({ ...cue, number })));
  const keys = new Set(
    found.flatMap(({ anchor, checks }) => [...anchor, ...checks.flatMap((check) => [...check.keys])]),
  );
  // A word after a mark is the plain word too, and has a number of its own only if it is a key in that form.
  const formsOf = (key: string): string[] =>
    /^[a-z\dа-я]+$/.test(key) ? [key, ...MARKS.map((mark) => mark + key)] : [key];
  const slots: number[][] = [[]];
  const numberOfSlot = new Map<number, number>();
  for (const key of keys) {
    const own = formsOf(key)
      .filter((form) => form === key || !keys.has(form))
      .map(slotOfKey)
      .filter((slot) => !numberOfSlot.has(slot));
    for (const slot of own) numberOfSlot.set(slot, slots.length);
    slots.push(own);
  }
  const numbersOf = (set: Keys): number[] =>
    [...new Set([...set].flatMap(formsOf).map((form) => numberOfSlot.get(slotOfKey(form)) ?? 0))].sort(
      (a, b) => a - b,
    );

  const sets: number[][] = [];
  const cues: number[][] = [];
  const anchors = Array.from({ length: slots.length }, (): number[] => []);
  const [numberOfSet, numberOfCue] = [numbering<string>(), numbering<string>()];
  function setOf(keys: Keys): number {
    const members = numbersOf(keys);
    const set = numberOfSet(members.join());
    sets[set] = members;
    return set;
  }
  for (const { anchor, checks, number } of found) {
    const cue = [
      number,
      ...checks.flatMap(({ keys, reach }) => [setOf(keys), Math.max(-FAR, Math.min(reach, FAR))]),
    ];
    const id = numberOfCue(cue.join());
    cues[id] = cue;
    for (const word of numbersOf(anchor)) if (!anchors[word]?.includes(id)) anchors[word]?.push(id);
  }
  const anchorSets = ofPhrases.map((own) => setOf(new Set(own.flatMap(({ anchor }) => [...anchor]))));
  const searches = searchesOf(wordings, phrases, ofPhrases);
  const leads = anchors.map((ids) => ids.filter((id) => searches[cues[id]?.[0] ?? 0]?.length));
  return {
    slots,
    signs: [...keys].filter(isSign).join(""),
    sets,
    cues,
    anchors,
    leads,
    anchorSets,
    searches,
  };
}
