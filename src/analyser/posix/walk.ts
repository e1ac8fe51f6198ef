// Walks a shell script in order, taking every branch that may be taken, and returns what it prints.
import { arePlaced, misplaced } from "../arguments.ts";
import { enclosed, maybe, printedBy, takeEach, type Way } from "../branches.ts";
import { afford, nested, tooDeep } from "../budget.ts";
import { anyOf, FALSE, mapOptions, TRUE } from "../choice.ts";
import { printed } from "../execute.ts";
import { atFault, cannotRead, giveUp } from "../facts.ts";
import { assigned } from "../lookup.ts";
import { childScope, type Scope } from "../scope.ts";
import { defineFunction } from "../shell-functions.ts";
import type { Source } from "../source.ts";
import { recentFiles } from "../trees.ts";
import { appended, bounded, derive, isKnown, UNKNOWN } from "../value.ts";
import { withTraps } from "./builtins.ts";
import { runFor, runRounds, runWhile } from "./loops.ts";
import { fileHolding, withRedirects } from "./redirects.ts";
import { runCommand, type Walk } from "./simple-command.ts";
import { type Case, type If, type ParsedScript, parse, type SyntaxNode, type Word } from "./syntax.ts";
import {
  type Check,
  cannotFail,
  checkOf,
  exiting,
  hasBareStars,
  isSure,
  lastCommand,
  leaves,
  matches,
  skipCheck,
  type Verdict,
  verdictFor,
  verdictOf,
} from "./tests.ts";
import { expandText, visitChildren } from "./words.ts";

const MOST_STATEMENTS = 100_000;

/** The start of a text whose tree would take gigabytes; otherwise all of it. */
function affordablePart(text: string): string {
  if (text.length < MOST_STATEMENTS) return text;
  let statements = 0;
  for (const { index } of text.matchAll(/[;|&(`]|\n[^#\r\n]/g)) {
    if (++statements > MOST_STATEMENTS) return text.slice(0, index);
  }
  return text;
}

const treeOf = recentFiles<ParsedScript>();

export function runPosix(scope: Scope, source: Source): string {
  const text = affordablePart(source.text);
  if (text.length < source.text.length) giveUp(scope, "it has too many statements to follow", true);
  return withTraps(scope, () =>
    runTree(
      scope,
      treeOf(scope, source, () => parse(text)),
      source,
    ),
  );
}

export function runTree(scope: Scope, script: ParsedScript, walk: Walk): string {
  const [error] = script.errors ?? [];
  const isTooDeep = script.errors?.some(({ message }) => message.includes("nesting depth"));
  if (error) {
    const there = atFault(scope, walk, error.pos);
    if (isTooDeep) tooDeep(there);
    // A line that a program assembles is only known roughly, so an error in it may be ours.
    else if (walk.originAt || (isKnown(walk.text) && !scope.origin.script && !scope.provided))
      cannotRead(there, "it is not valid shell syntax");
  }
  return printedBy(scope, () => nested(scope, () => runAll(scope, script.commands, walk)));
}

function runAll(scope: Scope, nodes: readonly SyntaxNode[], walk: Walk): string {
  return nodes.reduce((output, node) => appended(output, runNode(scope, node, walk)), "");
}

function optionally(scope: Scope, work: () => string): string {
  const { optional } = scope;
  scope.optional = true;
  const output = work();
  scope.optional = optional;
  return output;
}

function define(scope: Scope, name: string, body: SyntaxNode, source: Source): void {
  const own = defineFunction(scope, name, call);
  if (lastCommand(body) === "exit" && !source.text.slice(body.pos, body.end).includes("return"))
    exiting.add(own);

  function call(caller: Scope, args: readonly string[]): string {
    if (!afford(caller, (body.end - body.pos) * 10)) return derive(...args);
    const before = { args: caller.args, shifts: caller.shifts, origin: caller.origin };
    const hidden: Walk["hidden"] = new Map();
    // `"$@"` may have handed on arguments that are not in their places.
    caller.args = caller.args && !arePlaced(caller.args) ? misplaced(args) : args;
    const walk = {
      text: source.text,
      originAt: source.originAt,
      hidden,
      references: new Map<string, string>(),
    };
    const output = printedBy(caller, () =>
      enclosed(caller, () => nested(caller, () => runNode(caller, body, walk))),
    );
    Object.assign(caller, before);
    for (const [local, name] of walk.references)
      caller.variables.set(name, assigned(caller, local) ?? UNKNOWN);
    for (const [local, value] of hidden) {
      if (value === undefined) caller.variables.delete(local);
      else caller.variables.set(local, value);
    }
    return output;
  }
}

const way = (scope: Scope, guard: string | undefined, body: SyntaxNode, walk: Walk): Way[] =>
  guard === undefined
    ? []
    : [{ guard, leaves: leaves(scope, body), run: () => nested(scope, () => runNode(scope, body, walk)) }];

const otherwise = (guard: string | undefined, run?: () => string): Way[] =>
  guard === undefined ? [] : [{ guard, run }];

/** Gives `ways` what a check shows with this outcome. If all `others` leave, that holds for what follows too. */
const knowing = (
  scope: Scope,
  check: Check | undefined,
  outcome: boolean,
  ways: Way[],
  others: Way[],
): Way[] =>
  check?.outcome === outcome
    ? ways.map((one) => ({
        ...one,
        run() {
          const [before, known] = [assigned(scope, check.variable), anyOf(check.words)];
          scope.variables.set(check.variable, known);
          const output = one.run?.() ?? "";
          const isOver = check.isLocal && others.some(({ leaves }) => !leaves);
          if (isOver && before && assigned(scope, check.variable) === known)
            scope.variables.set(check.variable, before);
          return output;
        },
      }))
    : ways;

const either = (scope: Scope, { check, name }: Verdict, passing: Way[], failing: Way[]): string =>
  takeEach(
    scope,
    [...knowing(scope, check, true, passing, failing), ...knowing(scope, check, false, failing, passing)],
    name,
  );

const verdictAt = (scope: Scope, test: SyntaxNode | undefined, { inLoop = false, round }: Walk): Verdict =>
  verdictOf({ scope, inLoop, round, expand: (word) => expandText(scope, word) }, test);

function runIf(scope: Scope, node: If, walk: Walk, arm = 0): string {
  const { clause, then } = node.elif[arm - 1] ?? node;
  const verdict = verdictAt(scope, clause, walk);
  const { passes, fails } = verdict;
  optionally(scope, () => runNode(scope, clause, walk));
  const rest =
    arm < node.elif.length
      ? otherwise(fails, () => nested(scope, () => runIf(scope, node, walk, arm + 1)))
      : node.else
        ? way(scope, fails, node.else, walk)
        : otherwise(fails);
  return either(scope, verdict, way(scope, passes, then, walk), rest);
}

/** A script that is started as `tool check` does not run what it keeps for `tool install`. */
function runCase(scope: Scope, node: Case, walk: Walk): string {
  const subject = expandText(scope, node.word);
  const fallsThrough = node.items.some(({ terminator }) => terminator === ";&" || terminator === ";;&");
  const sure = !fallsThrough && isSure(scope, node.word, subject, walk.inLoop ?? false);
  const arms: { ways: Way[]; check: Check | undefined }[] = [];
  // A round's word that an earlier pattern has taken reaches no later arm.
  let skipped: Check | undefined;
  let isComplete = false;
  for (const { pattern, body } of node.items) {
    const patterns = pattern.map((word) => expandText(scope, word));
    const answer = mapOptions(subject, (text) => {
      const answers = patterns.map((one, at) => matches(text, one, hasBareStars(pattern[at] as Word, one)));
      return answers.includes(TRUE) ? TRUE : answers.includes(UNKNOWN) ? UNKNOWN : FALSE;
    });
    const { passes, fails } = verdictFor(scope, answer, sure);
    const check = fallsThrough ? undefined : (skipped ?? checkOf(scope, node.word, subject, patterns));
    arms.push({ ways: way(scope, passes, body, walk), check });
    skipped ??= skipCheck({ scope, round: walk.round }, node.word, answer, pattern);
    isComplete = fails === undefined || pattern.some(({ text }) => text === "*");
    if (isComplete) break;
  }
  if (fallsThrough && !isComplete)
    return anyOf(arms.flatMap(({ ways }) => ways).map(({ run }) => maybe(scope, () => run?.() ?? "")));
  if (!isComplete) arms.push({ ways: [{ guard: "" }], check: skipped });
  // The arms that go on, each under a check of the same variable, leave no path on which it is unchecked.
  const unchecked = arms.flatMap(({ ways, check }) => (check ? [] : ways));
  return takeEach(
    scope,
    arms.flatMap(({ ways, check }) => knowing(scope, check, check?.outcome === true, ways, unchecked)),
  );
}

function runAndOr(scope: Scope, { commands, operators }: SyntaxNode & { type: "AndOr" }, walk: Walk): string {
  const lastOr = operators.lastIndexOf("||");
  const run = (at: number): string => {
    const work = (): string => runNode(scope, commands[at] as SyntaxNode, walk);
    return lastOr >= 0 && at <= lastOr + 1 ? optionally(scope, work) : work();
  };
  // A run of commands with the same operator between them is one branch, since each needs the one before.
  const from = (at: number): string => {
    const verdict = verdictAt(scope, commands[at], walk);
    const { passes, fails } = verdict;
    const output = run(at);
    const operator = operators[at];
    if (operator === undefined) return output;
    const { optional } = scope;
    const end = operators.findIndex((other, index) => index > at && other !== operator);
    const next = (): string =>
      nested(scope, () =>
        end < 0
          ? from(at + 1)
          : commands
              .slice(at + 1, end + 1)
              .map((_, step) => run(at + 1 + step))
              .join(""),
      );
    const onward = (guard: string | undefined): Way[] =>
      guard === undefined
        ? []
        : [
            {
              guard,
              leaves: leaves(scope, commands.at(end)),
              run: () => Object.assign(scope, { optional }) && next(),
            },
          ];
    const other = end < 0 ? undefined : () => nested(scope, () => from(end + 1));
    if (operator === "&&") {
      const taken = either(scope, verdict, onward(passes), otherwise(fails, other));
      // After a test that is sure to pass, what follows `||` still runs if a command between them fails.
      const isPlain = end === at + 1 && end + 1 === operators.length && cannotFail(commands[end]);
      const goesOn = fails === undefined && other && !isPlain;
      return bounded(output + taken + (goesOn ? maybe(scope, other) : ""));
    }
    const fallback = either(scope, verdict, otherwise(passes), onward(fails));
    // `tool || echo none` prints what the tool prints, or the other.
    return bounded(
      anyOf([output, fallback].filter((text) => text !== "")) + (other ? maybe(scope, other) : ""),
    );
  };
  return from(0);
}

function runNode(scope: Scope, node: SyntaxNode, walk: Walk): string {
  switch (node.type) {
    case "Statement": {
      const { origin } = scope;
      scope.origin = walk.originAt?.(node.pos, node.end) ?? origin;
      const output = runNode(scope, node.command, walk);
      scope.origin = origin;
      return output;
    }
    case "Command":
      return runCommand(scope, node, walk);
    case "Pipeline": {
      const { stdin, silent } = scope;
      let output = "";
      for (const command of node.commands) {
        scope.silent = silent || command !== node.commands.at(-1);
        output = runNode(scope, command, walk);
        scope.stdin = printed(scope, output);
      }
      scope.stdin = stdin;
      return output;
    }
    case "AndOr":
      return runAndOr(scope, node, walk);
    case "CompoundList":
      return nested(scope, () => runAll(scope, node.commands, walk));
    case "BraceGroup":
      return runNode(scope, node.body, walk);
    case "Coproc": {
      const output = runNode(childScope(scope, { silent: true }), node.body, walk);
      scope.variables.set(node.name?.value ?? "COPROC", [fileHolding(scope, output), "/dev/null"]);
      return "";
    }
    case "Subshell":
      return runNode(childScope(scope), node.body, walk);
    case "Redirected":
      return withRedirects(scope, node.redirects, () => runNode(scope, node.command, walk));
    case "If":
      return runIf(scope, node, walk);
    case "Case":
      return runCase(scope, node, walk);
    case "While":
      return runWhile(scope, node, walk, runNode);
    case "For":
    case "Select":
      return runFor(scope, node, walk, runNode);
    case "ArithmeticFor":
      for (const part of [node.initialize, node.test, node.update]) if (part) visitChildren(scope, part);
      return runRounds(scope, node.body, walk, runNode);
    case "Function":
      define(scope, node.name.value, node.body, walk);
      return "";
    default:
      return visitChildren(scope, node);
  }
}
