// Branches of a shell, PowerShell's included. Each runs on what held before it, and what they leave is joined.
import { misplaced } from "./arguments.ts";
import { agree, anyOf, both, choiceOf, type Guard, shared } from "./choice.ts";
import { assigned } from "./lookup.ts";
import { decision, type Scope } from "./scope.ts";
import type { Outcome } from "./variables.ts";

export interface Way {
  /** What must hold for this way to be taken, as far as its test shows. */
  readonly guard: Guard;
  /** Absent for the way that does nothing, such as an `else` that is not written. */
  readonly run?: () => string;
  /** It ends in `exit`, `return` or the like, so what follows does not come after it. */
  readonly leaves?: "loop" | "function" | undefined;
}

/** Takes each way, and gives the choice of what they print. Ways under the same `name` go together. */
export function takeEach(scope: Scope, ways: readonly Way[], name?: string): string {
  const { assumed, conditional, optional, args, cwd } = scope;
  const guardOfWay = decision(scope, name);
  const marked = ways.map((way, at) => ({ ...way, guard: both(way.guard, guardOfWay(at)) }));
  const fitting = marked.filter(({ guard }) => agree(assumed, guard));
  const isOnly = fitting.length === 1;
  let laterArgs = args;
  const outcomes = fitting.map(
    ({ guard, run, leaves }): Outcome & { output: string; cwd: string; leaves: Way["leaves"] } => {
      let output = "";
      Object.assign(scope, {
        assumed: both(assumed, guard),
        conditional: conditional || !isOnly,
        optional: true,
        args,
        cwd,
      });
      const changes = scope.variables.tentatively(() => {
        output = run?.() ?? "";
      });
      if (scope.args !== args && !leaves)
        laterArgs = isOnly ? scope.args : scope.args?.length === 0 ? undefined : misplaced(scope.args);
      scope.run.unsure ||= changes.size > 0;
      return { guard, changes, output, cwd: scope.cwd, leaves };
    },
  );
  const going = outcomes.filter(({ leaves }) => !leaves);
  const hasLeft = going.length < outcomes.length && going.length > 0;
  // What a way that left has set stays an option: its caller or the next round of its loop may see it.
  scope.variables.join(outcomes, (variable) => assigned(scope, variable));
  Object.assign(scope, {
    assumed: hasLeft ? both(assumed, going.map(({ guard }) => guard).reduce(shared)) : assumed,
    conditional: conditional || hasLeft,
    optional,
    args: laterArgs,
    cwd: going.length > 0 ? choiceOf(going.map(({ guard, cwd }) => ({ guard, text: cwd }))) : cwd,
  });
  // What a way prints before it returns does not go in front of what is printed later.
  for (const { output, leaves } of outcomes)
    if (leaves === "function" && output.trim() !== "") scope.run.lastWords.push(output);
  const printing = outcomes.filter(({ output, leaves }) => leaves !== "function" && output.trim() !== "");
  return choiceOf(printing.map(({ guard, output }) => ({ guard, text: output })));
}

/** Code that may not run. */
export const maybe = (scope: Scope, run: () => string): string =>
  takeEach(scope, [{ guard: "", run }, { guard: "" }]);

/** A function or a round of a loop: what an early way out of it rules out is ruled out only inside it. */
export function enclosed(scope: Scope, run: () => string): string {
  const { assumed, conditional } = scope;
  const output = run();
  Object.assign(scope, { assumed, conditional });
  return output;
}

/** What a function or script prints: by going to its end, or before it leaves early. */
export function printedBy({ run }: Scope, work: () => string): string {
  const first = run.lastWords.length;
  const output = work();
  return run.lastWords.length === first
    ? output
    : anyOf([...run.lastWords.splice(first), ...(output === "" ? [] : [output])]);
}
