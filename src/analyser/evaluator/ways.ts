// Branches: each way runs on what held before it.
import { both, choiceOf, type Guard, guardOf, shared } from "../choice.ts";
import { decision } from "../scope.ts";
import { UNKNOWN } from "../value.ts";
import type { Outcome, Region } from "./heap.ts";
import type { Process, Value } from "./state.ts";
import { type Guarded, joinGuarded, NONE } from "./values.ts";

export interface Way {
  readonly guard: Guard;
  /** What it gives, for a way that does nothing. */
  readonly run: Value | (() => Value);
}

/** What holds if a value tests as `outcome`. Undefined if it cannot. */
export function guardIf(
  { scope }: Process,
  { text, things, sure }: Value,
  outcome: boolean,
): Guard | undefined {
  if (text === undefined || text === UNKNOWN) return "";
  const test = things.length > 0 ? choiceOf([text, UNKNOWN].map((one) => ({ guard: "", text: one }))) : text;
  return guardOf(test, outcome, scope.assumed) ?? (sure ? undefined : "");
}

export function takeEach(process: Process, ways: readonly Way[]): Value {
  const { scope, heap } = process;
  const { assumed, conditional } = scope;
  const [only] = ways;
  if (ways.length === 1 && only) return typeof only.run === "function" ? only.run() : only.run;
  const guardOfWay = decision(scope);
  const outcomes: (Outcome & Guarded)[] = [];
  let left: Region | undefined;
  let staysConditional = conditional;
  for (const [at, way] of ways.entries()) {
    const guard = both(way.guard, guardOfWay(at));
    if (typeof way.run !== "function") {
      outcomes.push({ guard, changes: undefined, value: way.run });
      continue;
    }
    scope.assumed = both(assumed, guard);
    scope.conditional = true;
    const jumps = heap.innermost("function")?.lastJump;
    const fork = heap.fork();
    const value = way.run();
    const changes = heap.undo(fork);
    staysConditional ||= heap.left !== undefined || jumps !== heap.innermost("function")?.lastJump;
    if (heap.left) left = heap.left;
    else outcomes.push({ guard, changes, value });
    heap.left = undefined;
  }
  scope.conditional = staysConditional;
  scope.assumed =
    left && outcomes.length > 0 ? both(assumed, outcomes.map(({ guard }) => guard).reduce(shared)) : assumed;
  if (outcomes.length === 0) heap.left = left;
  if (outcomes.some(({ changes }) => changes)) heap.merge(outcomes);
  return joinGuarded(outcomes, heap.isRough);
}

/** Code that may not run, though no test decides that: a callback, or the body of a loop. */
export function perhaps(process: Process, run: () => Value): Value {
  const { heap } = process;
  const fork = heap.fork();
  const value = run();
  const changes = heap.undo(fork);
  if (changes)
    heap.merge([
      { guard: "", changes },
      { guard: "", changes: undefined },
    ]);
  return value ?? NONE;
}
