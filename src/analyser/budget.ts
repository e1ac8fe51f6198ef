// The bounds on the work and depth of one analysis.
import { LIMITS } from "../model/limits.ts";
import { cannotRead, giveUp } from "./facts.ts";
import type { Scope } from "./scope.ts";
import { hole } from "./value.ts";

const STEP_COST = 200;

export const tooDeep = (scope: Scope): string =>
  giveUp(scope, `it is nested more than ${LIMITS.nesting} deep`, true);

/** A program of more files that uses the budget up is large, and not padded. */
const MANY_FILES = 30;

export function outOfBudget(scope: Scope, reason: string, isLarge = false): void {
  const { run } = scope;
  run.spentAt ??= scope.origin;
  const there = { ...scope, origin: run.spentAt };
  if (isLarge || run.parsed.size > MANY_FILES)
    cannotRead(there, "it runs too much code to follow to the end");
  else giveUp(there, reason, true);
}

/** Whether work on `size` more characters is still affordable. */
export function afford(scope: Scope, size: number): boolean {
  const { run } = scope;
  run.budget -= size + STEP_COST;
  if (run.budget >= 0) return true;
  outOfBudget(scope, "it repeats or expands too much to follow");
  return false;
}

export function nested(scope: Scope, work: () => string): string {
  const { run } = scope;
  if (run.depth >= LIMITS.nesting) return tooDeep(scope);
  run.depth++;
  const output = work();
  run.depth--;
  return output;
}

/** A value about to be used again. Long ones are charged for, since a short line can copy them endlessly. */
export const reuse = (scope: Scope, value: string): string =>
  value.length < STEP_COST * 25 || afford(scope, value.length * 4) ? value : hole("overflow");
