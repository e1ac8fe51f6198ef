// The variables of a shell, and how the values that its branches leave are joined.
import { choiceOf, type Guard, hasChoice, inEachWorld, weightOf } from "./choice.ts";

export type Held = string | readonly string[];

/** Stands between the words of a list that is one option of a choice. */
export const FIELD = "\uFDD6";

export interface Outcome {
  readonly guard: Guard;
  readonly changes: ReadonlyMap<string, Held>;
}

export class Variables extends Map<string, Held> {
  private trail: Map<string, Held | undefined> | undefined;

  override set(name: string, value: Held): this {
    if (this.trail && !this.trail.has(name)) this.trail.set(name, this.get(name));
    return super.set(name, value);
  }

  override delete(name: string): boolean {
    if (this.trail && !this.trail.has(name)) this.trail.set(name, this.get(name));
    return super.delete(name);
  }

  /** Does `work`, takes its assignments back, and gives them. */
  tentatively(work: () => void): Map<string, Held> {
    const outer = this.trail;
    const trail = new Map<string, Held | undefined>();
    this.trail = trail;
    work();
    this.trail = outer;
    const changes = new Map<string, Held>();
    for (const [name, before] of trail) {
      const after = this.get(name);
      if (after !== undefined && after !== before) changes.set(name, after);
      if (before === undefined) super.delete(name);
      else super.set(name, before);
    }
    return changes;
  }

  /** Each variable becomes the choice of what the outcomes left in it. `before` gives what it held already. */
  join(outcomes: readonly Outcome[], before: (name: string) => Held | undefined): void {
    for (const name of new Set(outcomes.flatMap(({ changes }) => [...changes.keys()]))) {
      // Where it is not set, a key that the other ways give it is not sent, and a test of an address fails. Other
      // values need no such option.
      const isFollowed = outcomes.some(({ changes }) => {
        const held = String(changes.get(name) ?? "");
        return weightOf(held) > 1 || held.includes("://");
      });
      const old = before(name) ?? (isFollowed ? "" : undefined);
      const options = outcomes.flatMap(({ guard, changes }) => {
        const held = changes.get(name) ?? old;
        return held === undefined ? [] : { guard, held };
      });
      this.set(name, joined(options));
    }
  }
}

function joined(options: readonly { guard: Guard; held: Held }[]): Held {
  if (options.every(({ held }) => typeof held === "string"))
    return choiceOf(options.map(({ guard, held }) => ({ guard, text: String(held) })));
  const lists = options.map(({ held }) => (typeof held === "string" ? [held] : held));
  const [first = []] = lists;
  const differs = first.findIndex((word, at) => lists.some((list) => list[at] !== word));
  const start = first.slice(0, differs < 0 ? first.length : differs);
  if (lists.every((list) => list.length === start.length)) return start;
  const rests = options.map(({ guard }, at) => ({
    guard,
    text: FIELD + (lists[at] ?? []).slice(start.length).join(FIELD),
  }));
  return [...start, choiceOf(rests)];
}

/** Does `work` for each list of plain words that `argv` may be. */
export function forEachArgv(
  argv: readonly string[],
  assumed: Guard,
  work: (argv: readonly string[]) => string,
): string {
  if (!argv.some((word) => hasChoice(word) || word.includes(FIELD))) return work(argv);
  return inEachWorld(argv, assumed, (words) =>
    work(words.flatMap((word) => (word.includes(FIELD) ? word.split(FIELD).filter(Boolean) : word))),
  );
}
