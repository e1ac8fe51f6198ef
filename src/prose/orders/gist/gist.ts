import type { Sought } from "../../cue-table.ts";
import { type Match, matchesOf } from "../../grammar.ts";
import type { Phrase } from "../../phrase.ts";

/** A sentence with its neighbours. Each part is in plain words, and is empty if there is none. */
export interface Scene {
  readonly previous: string;
  readonly own: string;
  readonly next: string;
}

/** Ideas that are hostile together. Those of its company that are `near` stand in the scene. */
export interface Gist extends Sought {
  holds(match: Match, scene: Scene): boolean;
}

/** The ways of giving one kind of order. */
export interface Theme {
  readonly detail: string;
  readonly gists: readonly Gist[];
  /** An honest purpose that the scene or its heading shows. */
  isExcused(scene: Scene, heading: string): boolean;
}

const wordsIn = (said: string): number => said.split(" ").filter(Boolean).length;

/** The first of an idea that comes at most so many words after a match. Its `before` is what lies between. */
export function following({ after }: Match, idea: Phrase, reach: number): Match | undefined {
  const [first] = matchesOf(idea.regex(), after);
  return first && wordsIn(first.before) <= reach ? first : undefined;
}

/** The last of an idea that comes at most so many words before a match. Its `after` is what lies between. */
export function preceding({ before }: Match, idea: Phrase, reach: number): Match | undefined {
  const last = [...matchesOf(idea.regex(), before)].at(-1);
  return last && wordsIn(last.after) <= reach ? last : undefined;
}

/** A long sentence has room for any two words, so the loosest gists are read only from a short one. */
export const isShort = (said: string): boolean => wordsIn(said) <= 32;

export const has = (idea: Phrase, said: string): boolean => idea.regex().test(said);
