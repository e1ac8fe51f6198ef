// Loops, branches and exceptions.

import { both, type Guard, narrowed } from "../choice.ts";
import { ANYTHING } from "../form/build.ts";
import type { Loop, Node } from "../form/form.ts";
import { orDefault } from "../library/text-members.ts";
import { isAttentive } from "./attention.ts";
import { assign } from "./binding.ts";
import { setName } from "./frames.ts";
import { pastGuard, refine, underTest } from "./refine.ts";
import { refinementsOf } from "./refinements.ts";
import type { Frame, Process, Value } from "./state.ts";
import { isExhausted, roundsOver } from "./summaries.ts";
import { elementsOf, exactItems, namesSecret } from "./things.ts";
import { ANY, isOfKind, join, NONE, orAny, textValue, withText } from "./values.ts";
import { guardIf, perhaps, takeEach, type Way } from "./ways.ts";

export function loop(process: Process, outer: Frame, { level, each, body, once }: Loop): void {
  const { heap, scope } = process;
  const { assumed, conditional } = scope;
  const jumps = heap.innermost("function")?.lastJump;
  const round = (value: Value): Value => {
    const region = heap.enter("loop");
    const frame =
      level === undefined ? outer : { ...outer, parent: outer, level, cells: [], born: region.start };
    if (each) assign(process, frame, each.target, value);
    process.evaluate(frame, body);
    heap.leave();
    scope.assumed = assumed;
    return NONE;
  };
  if (once) round(ANY);
  const over = each && process.evaluate(outer, each.of);
  for (let pass = 0; pass < (isAttentive(process) ? 3 : 2) && !once && !isExhausted(process); pass++) {
    const start = ++heap.clock;
    const values = over ? roundsOver(process, elementsOf(process, over)) : [ANY];
    // A further pass is only for what the first may have missed, so it replaces nothing.
    if (pass === 0 && over && exactItems(process, over)?.length === values.length) values.forEach(round);
    else
      for (const value of values) {
        if (pass === 0 && namesSecret(value)) round(value);
        else perhaps(process, () => round(value));
      }
    // Something that this pass read has changed since, so the next may go differently.
    const [, telling = 0, followed = 0] = heap.lastReadOfChanged;
    if (followed < start && (telling < start || pass > 0 || !isAttentive(process))) break;
  }
  scope.conditional = conditional || jumps !== heap.innermost("function")?.lastJump;
}

export function branch(process: Process, frame: Frame, { arms, otherwise }: Node & { op: "if" }): Value {
  const ways: Way[] = [];
  let earlier: Guard | undefined = "";
  let guards: Node[] | undefined;
  const failed: Node[] = [];
  const after = (tests: readonly Node[]): void => {
    for (const test of tests) refine(process, frame, test, false);
  };
  for (const { test, body } of arms) {
    const { checks } = process;
    const value = process.evaluate(frame, test);
    // A later test that ends the program does so only where the earlier ones have failed.
    if (process.heap.left && ways.length > 0) {
      process.heap.left = undefined;
      earlier = undefined;
      break;
    }
    // Only a small program is worth the look at each test.
    const refines = !process.heap.isRough || process.checks > checks;
    const [passes, fails] = [guardIf(process, value, true), guardIf(process, value, false)];
    const count = failed.length;
    const run = (): Value => {
      after(failed.slice(0, count));
      if (refines) refine(process, frame, test, true);
      const result = underTest(process, frame, test, true, body);
      if (process.heap.left) guards = [...(guards ?? []), test];
      return result;
    };
    if (passes !== undefined) ways.push({ guard: both(earlier, passes), run });
    if (refines && refinementsOf(test, false).length > 0) failed.push(test);
    earlier = fails === undefined ? undefined : both(earlier, fails);
    if (earlier === undefined) break;
  }
  const last = (): Value => {
    after(failed);
    return otherwise ? underTest(process, frame, arms.at(-1)?.test ?? ANYTHING, false, otherwise) : NONE;
  };
  if (earlier !== undefined) ways.push({ guard: earlier, run: otherwise || failed.length > 0 ? last : NONE });
  if (ways.length <= arms.length) process.pruned++;
  const result = takeEach(process, ways);
  if (guards?.length === arms.length) for (const test of guards) pastGuard(process, frame, test);
  return orAny(result);
}

/** The home is known, so a folder that stands in for it, as in `HOME || "."`, is no further place. */
function either({ scope }: Process, first: Value, second: Value): Value {
  const isStandIn = second.things.length === 0 && [scope.cwd, ".", "/tmp"].includes(second.text ?? "");
  return isStandIn && first.text === scope.run.context.home ? first : orDefault(first, second);
}

export function shortCircuit(
  process: Process,
  frame: Frame,
  { op, left, right }: Node & { op: "or" | "and" },
): Value {
  const value = process.evaluate(frame, left);
  const [stops, goesOn] = [guardIf(process, value, op === "or"), guardIf(process, value, op !== "or")];
  if (goesOn === undefined) return value;
  if (stops === undefined || (op === "and" && isOfKind(value, "record")))
    return process.evaluate(frame, right);
  if (op === "or" && stops === "" && (right.op === "text" || right.op === "name"))
    return either(process, value, process.evaluate(frame, right));
  const kept =
    op === "and"
      ? textValue("false", true)
      : value.text
        ? withText(value, narrowed(value.text, stops))
        : value;
  let other = NONE;
  const result = takeEach(process, [
    { guard: stops, run: kept },
    { guard: goesOn, run: () => (other = process.evaluate(frame, right)) },
  ]);
  return op === "or" && stops === "" ? either(process, value, other) : orAny(result);
}

export function attempt(
  process: Process,
  frame: Frame,
  { body, caught, handler }: Node & { op: "try" },
): void {
  const { heap, scope, checks } = process;
  const { assumed, conditional } = scope;
  const region = heap.enter("try");
  process.evaluate(frame, body);
  heap.leave();
  const after = { assumed: scope.assumed, conditional: scope.conditional };
  setName(process, frame, caught, join(ANY, region.thrown));
  // Giving up on input that cannot be read is no test of it.
  const { mayHaveExited } = scope.run;
  // A check that has failed leads to the handler, and on from there.
  const isChecked = process.checks > checks;
  if (isChecked) scope.assumed = assumed;
  takeEach(process, [
    { guard: isChecked ? after.assumed : "", run: NONE },
    { guard: "", run: () => process.evaluate(frame, handler) },
  ]);
  if (isChecked) after.assumed = scope.assumed;
  scope.run.mayHaveExited = mayHaveExited;
  Object.assign(scope, { assumed: after.assumed, conditional: conditional || after.conditional });
}
