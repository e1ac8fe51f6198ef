// A shell's loops. Their rounds are not counted: a body is walked as often as that can show something new.
import { enclosed, maybe } from "../branches.ts";
import { afford, nested } from "../budget.ts";
import type { Scope } from "../scope.ts";
import { bounded, derive, isTracked } from "../value.ts";
import type { Walk } from "./simple-command.ts";
import type { SyntaxNode } from "./syntax.ts";
import type { InLoop } from "./tests.ts";
import { expandWord } from "./words.ts";

type RunNode = (scope: Scope, node: SyntaxNode, walk: Walk) => string;

const trackedIn = ({ variables }: Scope): number =>
  [...variables.values()].filter((held) => isTracked(String(held))).length;

/** One more round is walked if this one has left something for it. */
export function runRounds(
  scope: Scope,
  body: SyntaxNode,
  walk: Walk,
  runNode: RunNode,
  inLoop: InLoop = true,
): string {
  const round = (): string =>
    enclosed(scope, () => maybe(scope, () => nested(scope, () => runNode(scope, body, { ...walk, inLoop }))));
  const before = trackedIn(scope);
  const output = round();
  if (trackedIn(scope) > before && afford(scope, (body.end - body.pos) * 10)) round();
  return output;
}

const MOST_OPTIONS = 8;

/** A loop over the script's own options is walked for each of them, which shows the argument that it stops at. */
export function runWhile(
  scope: Scope,
  { clause, body }: SyntaxNode & { type: "While" },
  walk: Walk,
  runNode: RunNode,
): string {
  const { args, run } = scope;
  const { shifts } = run;
  const output = runNode(scope, clause, { ...walk, inLoop: true });
  const rounds = (inLoop?: InLoop): string => runRounds(scope, body, walk, runNode, inLoop);
  if (!args || walk.inLoop || !/\$#|\$\{?1/.test(walk.text.slice(clause.pos, clause.end)))
    return output + rounds();
  const first = rounds("arguments unmoved");
  if (run.shifts === shifts) return output + first;
  const isOption = (word = ""): boolean => /^--?\w/.test(word);
  for (let round = 1, before = args; round < MOST_OPTIONS && scope.args && scope.args !== before; round++) {
    if (!isOption(before[0]) || !isOption(scope.args[0]) || !afford(scope, (body.end - body.pos) * 10)) break;
    before = scope.args;
    rounds("arguments unmoved");
  }
  const rest = scope.args;
  scope.args = args;
  const all = rounds();
  if (isOption(args[0]) && rest?.length) scope.args = rest;
  return output + all;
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
  return values.reduce((output, value, round) => {
    if (round > 0 && !afford(scope, (node.end - node.pos) * 10)) return output;
    scope.variables.set(node.name.value, value);
    const running = new Map(walk.round).set(node.name.value, value);
    return bounded(output + runRounds(scope, node.body, { ...walk, round: running }, runNode));
  }, "");
}
