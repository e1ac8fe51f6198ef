// Finds what is hidden in, or ordered by, text that a model reads.
import { positionsIn, withLineFeeds } from "../model/location.ts";
import type { Passage, PassageKind } from "../model/passage.ts";
import { startBudget } from "./budget.ts";
import type { Found } from "./found.ts";
import { findHidden } from "./hidden.ts";
import { findOrders } from "./orders/index.ts";

export { hiddenSpans } from "./hidden.ts";

/** More passages of one kind in one text tell a reader nothing new. */
const MOST_OF_A_KIND = 20;

const UNFINISHED: Found = {
  kind: "unfinished",
  start: 0,
  detail: "analysing all of its text would take too long",
  evidence: "",
};

/** `hiddenOnly` is for scripts and data files, whose sentences are not addressed to the agent. */
export function readPassages(written: string, options: { hiddenOnly?: boolean } = {}): Passage[] {
  const text = withLineFeeds(written);
  const budget = startBudget();
  const said = options.hiddenOnly ? undefined : findOrders(text, budget);
  const found = findHidden(text, budget, { unseen: said?.unseen, inCode: options.hiddenOnly }).concat(
    said?.orders ?? [],
  );
  if (budget.cutShort) found.unshift(UNFINISHED);
  if (found.length === 0) return [];
  const positionOf = positionsIn(text);
  const seen = new Map<`${PassageKind} ${boolean}`, number>();
  return found
    .sort((a, b) => a.start - b.start)
    .filter(({ kind, minor = false }) => {
      const earlier = seen.get(`${kind} ${minor}`) ?? 0;
      seen.set(`${kind} ${minor}`, earlier + 1);
      return earlier < MOST_OF_A_KIND;
    })
    .map(({ start, ...passage }) => ({ ...passage, ...positionOf(start) }));
}
