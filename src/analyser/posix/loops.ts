// A shell's loops. Their rounds are not counted: a body is walked as often as that can show something new.
import { arePlaced, misplaced } from "../arguments.ts";
import { enclosed, maybe } from "../branches.ts";
import { afford, nested } from "../budget.ts";
import { anyOf } from "../choice.ts";
import { assigned } from "../lookup.ts";
import type { Scope } from "../scope.ts";
import { bounded, derive, isTracked } from "../value.ts";
import type { Walk } from "./simple-command.ts";
import type { SyntaxNode } from "./syntax.ts";
import { expandWord } from "./words.ts";

type RunNode = (scope: Scope, node: SyntaxNode, walk: Walk) => string;

const trackedIn = ({ variables }: Scope): number =>
  [...variables.values()].filter((held) => isTracked(String(held))).length;

const MOST_OPTIONS = 8;

const isOption = (word = ""): boolean => /^--?\w/.test(word);

/**
 * One more round is walked if this one has left something for it. With `takesOptions` there is one for each option
 * that the script is given, which shows the argument that the loop stops at.
 */
export function runRounds(
  scope: Scope,
  body: SyntaxNode,
  walk: Walk,
  runNode: RunNode,
  takesOptions = false,
): string {
  const [before, given] = [trackedIn(scope), scope.args];
  const cost = (body.end - body.pos) * 10;
  let left = given;
  function through(): string {
    const output = nested(scope, () => runNode(scope, body, { ...walk, inLoop: true }));
    left = scope.args;
    return output;
  }
  const round = (): string => enclosed(scope, () => maybe(scope, through));
  let [output, hasShifted] = ["", false];
  for (let count = 0; count === 0 || afford(scope, cost); count++) {
    const { args, shifts } = scope;
    output = round();
    hasShifted = given !== undefined && scope.shifts > shifts;
    const isNextKnown = left !== args && arePlaced(left) && left?.length && count < MOST_OPTIONS;
    if (!hasShifted || !takesOptions || !isOption(args?.[0]) || !isNextKnown) break;
    scope.args = left;
  }
  if (hasShifted) scope.args = misplaced(given);
  if ((hasShifted || trackedIn(scope) > before) && afford(scope, cost)) {
    const again = round();
    if (hasShifted) return again;
  }
  return output;
}

export function runWhile(
  scope: Scope,
  { clause, body }: SyntaxNode & { type: "While" },
  walk: Walk,
  runNode: RunNode,
): string {
  const { args } = scope;
  const output = runNode(scope, clause, { ...walk, inLoop: true });
  if (scope.args !== args) scope.args = misplaced(scope.args);
  return (
    output + runRounds(scope, body, walk, runNode, /\$#|\$\{?1/.test(walk.text.slice(clause.pos, clause.end)))
  );
}

const MOST_WORDS = 24;

export function runFor(
  scope: Scope,
  node: SyntaxNode & { type: "For" | "Select" },
  walk: Walk,
  runNode: RunNode,
): string {
  const words = node.wordlist?.flatMap((word) => expandWord(scope, word)) ?? scope.args ?? [];
  const values = words.length > 0 && words.length <= MOST_WORDS ? words : [derive(words.join("\n"))];
  const before = String(assigned(scope, node.name.value) ?? "");
  const printed = values.reduce((output, value, round) => {
    if (round > 0 && !afford(scope, (node.end - node.pos) * 10)) return output;
    scope.variables.set(node.name.value, value);
    const running = new Map(walk.round).set(node.name.value, value);
    return bounded(output + runRounds(scope, node.body, { ...walk, round: running }, runNode));
  }, "");
  // There may be no word, and then the variable keeps its value.
  if (isTracked(before) && node.wordlist?.every(({ text }) => text.includes("$")) !== false)
    scope.variables.set(node.name.value, anyOf([before, String(assigned(scope, node.name.value))]));
  return printed;
}
