// Functions that are handed to code which is not read. Each may be called at once, later, or never.
import type { Arguments, Process, Thing, Value } from "./state.ts";
import { isOutdated, isSpent, keyOfCall, newSummary, summarising } from "./summaries.ts";
import { ANY, isCallable, make, NONE } from "./values.ts";
import { perhaps } from "./ways.ts";

/** Calls `callee` now, and again whenever something that it used has changed by the time of `settle`. */
export function callBack(process: Process, callee: Value, args: Arguments, self?: Value): Value {
  const things = callee.things.filter((thing) => isCallable(thing) || thing.kind === "library");
  if (things.length === 0) return NONE;
  const { span, module, scope } = process;
  const { conditional } = scope;
  const given = { ...args, more: args.more ?? ANY };
  // A large program hands the same listeners on from many places. They wait for a change only once.
  const key = isSpent(process) && `${things.map(({ id }) => id)} ${keyOfCall(given, self, 2)}`;
  const earlier = key ? process.handedOn.get(key) : undefined;
  const summary = earlier ?? newSummary();
  if (process.heap.summary) summary.callers.push(process.heap.summary);
  if (earlier) return earlier.result;
  if (key && things.every(({ closure }) => closure)) process.handedOn.set(key, summary);
  const run = (): Value => {
    Object.assign(process, { span, module });
    process.scope.conditional = conditional;
    summary.result = summarising(process, summary, () =>
      perhaps(process, () => process.apply(make(undefined, things, false), given, self)),
    );
    return summary.result;
  };
  if (things.some(isCallable)) process.callbacks.push({ summary, run });
  return run();
}

/** Calls back those of some arguments that are the script's own functions. */
export function callBackAmong(process: Process, values: readonly Value[], list: readonly Value[] = []): void {
  for (const { things } of values) {
    const own = things.filter(({ closure, native }) => closure || native);
    if (own.length > 0) callBack(process, make(undefined, own, false), { list });
  }
}

const MOST_ROUNDS = 4;

/** Calls the callbacks from the `first` on again, until none has anything new to see. */
export function settle(process: Process, first = 0): void {
  const { span, module, scope } = process;
  const { conditional } = scope;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const outdated = process.callbacks
      .slice(first)
      .filter(({ summary }) => !summary.running && isOutdated(summary));
    for (const { summary, run } of outdated) {
      // An earlier one may have settled it on its way.
      if (summary.stale === 0) continue;
      summary.stale = 0;
      run();
    }
    if (outdated.length === 0) break;
  }
  Object.assign(process, { span, module });
  scope.conditional = conditional;
}

/** The functions in some values, and in the records and lists among them. */
export function functionsIn(values: readonly Value[]): Thing[] {
  const found = new Set<Thing>();
  // Lists may share their items, which are looked through once for each depth.
  const searched = [new Set<Thing>(), new Set<Thing>()];
  function search({ things }: Value, depth: number): void {
    for (const thing of things) {
      const isContainer = thing.weight > 0 && (thing.kind === "record" || thing.kind === "list");
      if (thing.closure || thing.native) found.add(thing);
      else if (isContainer && searched[depth]?.has(thing) === false) {
        searched[depth].add(thing);
        for (const item of thing.items ?? []) search(item, depth + 1);
        for (const { value } of thing.fields?.values() ?? []) search(value, depth + 1);
      }
    }
  }
  for (const value of values) search(value, 0);
  return [...found];
}
