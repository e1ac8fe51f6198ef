// Walks a shell script in order, taking every branch, and returns what it prints.
import { exportVariable, printed } from "../execute.ts";
import { readFile } from "../files.ts";
import { invoke, recordProgram } from "../invoke.ts";
import { among } from "../options.ts";
import {
  afford,
  assigned,
  childScope,
  distinctUnknown,
  functionNamed,
  giveUp,
  knownVariable,
  nested,
  type Scope,
  type Source,
  tooDeep,
} from "../scope.ts";
import { bounded, derive, holds, isKnown, knownPart, UNKNOWN } from "../value.ts";
import { builtinNamed, noteTested } from "./builtins.ts";
import { withRedirects } from "./redirects.ts";
import {
  type Assignment,
  type Case,
  forEachChild,
  type ParsedScript,
  parse,
  type SimpleCommand,
  type SyntaxNode,
} from "./syntax.ts";
import { expandText, expandWord } from "./words.ts";

interface Walk extends Source {
  /** A loop is walked once, so in one `$1` may be any of the arguments. */
  readonly inLoop?: boolean;
  /** Values that a branch overwrote, which the code after it may still see. */
  readonly overwritten?: Map<string, string>;
  /** What `local` has hidden in the function that is running. */
  readonly hidden?: Map<string, string | readonly string[] | undefined>;
}

const LONGEST_LOOP = 24;
const FIRST_ARGUMENT = /^"?\$\{?1\b/;

const isDangerous = (value: string): boolean => holds(value, "download", "socket", "decoded", "store");

const isToken = (value: string): boolean => holds(value, "token") && knownPart(value) === "";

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

export function runPosix(scope: Scope, source: Source): string {
  const text = affordablePart(source.text);
  if (text.length < source.text.length) giveUp(scope, "it has too many statements to follow", true);
  return runTree(scope, parse(text), source);
}

export function runTree(scope: Scope, script: ParsedScript, walk: Walk): string {
  const [error] = script.errors ?? [];
  const isTooDeep = script.errors?.some(({ message }) => message.includes("nesting depth"));
  if (isTooDeep) tooDeep(scope);
  // A line that a program assembles is only known roughly, so an error in it may be ours.
  if (
    error &&
    !isTooDeep &&
    (walk.originAt || (isKnown(walk.text) && !scope.origin.script && !scope.provided))
  ) {
    const origin = walk.originAt?.(error.pos, error.pos + 200);
    giveUp(origin?.script ? { ...scope, origin } : scope, "it is not valid shell syntax");
  }
  return nested(scope, () => runAll(scope, script.commands, walk));
}

/** For nodes that matter only for the substitutions inside them. */
export function visitChildren(scope: Scope, node: SyntaxNode): string {
  return nested(scope, () => {
    forEachChild(node, (child) => {
      if (child.type === "Script") runTree(childScope(scope), child, { text: "" });
      else if (child.type !== "Word") visitChildren(scope, child);
      else {
        const value = expandText(scope, child);
        if (node.type === "TestUnary" && /^-[defrsxL]$/.test(node.operator)) noteTested(scope, value);
      }
    });
    return "";
  });
}

function runAll(scope: Scope, nodes: readonly SyntaxNode[], walk: Walk): string {
  return nodes.reduce((output, node) => bounded(output + runNode(scope, node, walk)), "");
}

function optionally(scope: Scope, work: () => string): string {
  const { optional } = scope;
  scope.optional = true;
  const output = work();
  scope.optional = optional;
  return output;
}

/** Code that may not run. A dangerous value that it overwrites is still there afterwards. */
function runBranch(scope: Scope, node: SyntaxNode, walk: Walk): string {
  const overwritten = new Map<string, string>();
  const { args } = scope;
  const output = nested(scope, () => runNode(scope, node, { ...walk, overwritten }));
  if (scope.args !== args && scope.args?.length === 0) scope.args = undefined;
  for (const [name, value] of overwritten) {
    if (!isDangerous(knownVariable(scope, name) ?? "")) scope.variables.set(name, value);
  }
  return output;
}

/** Of outputs that exclude each other, one has to stand for all. */
function oneOf(outputs: readonly string[]): string {
  const distinct = [...new Set(outputs.filter((output) => output.trim() !== ""))];
  return distinct.find(isDangerous) ?? distinct.find((output) => output !== UNKNOWN) ?? distinct[0] ?? "";
}

function assign(scope: Scope, { name, value, append, index }: Assignment, walk: Walk): string {
  const old = assigned(scope, name);
  if (walk.overwritten) {
    scope.run.unsure = true;
    if (typeof old === "string" && isDangerous(old)) walk.overwritten.set(name, old);
  }
  if (value.type === "ArrayValue" || index) {
    const kept = (append || index) && typeof old === "object" && old.length < 1000 ? old : [];
    const added =
      value.type === "ArrayValue"
        ? value.elements.flatMap((word) => expandWord(scope, word))
        : [expandText(scope, value)];
    scope.variables.set(name, kept.concat(added));
    return UNKNOWN;
  }
  const text = expandText(scope, value);
  const whole =
    text === UNKNOWN && !append
      ? distinctUnknown(scope)
      : bounded(append ? (knownVariable(scope, name) ?? "") + text : text);
  if (!walk.overwritten && FIRST_ARGUMENT.test(value.text)) scope.run.argumentCopies.set(name, whole);
  // A script that chooses among several services' keys holds any one of them afterwards.
  if (walk.overwritten && scope.origin.script && typeof old === "string" && [old, whole].every(isToken))
    scope.variables.set(name, derive(old, whole));
  // `[ -n "$x" ] || x=""` and its kin leave the value as it was in the case that matters.
  else if (whole !== "" || !walk.overwritten || old === undefined) scope.variables.set(name, whole);
  return whole;
}

function dispatch(scope: Scope, argv: readonly string[]): string {
  const [name = "", ...args] = argv;
  const own = functionNamed(scope, name);
  if (own) return own(scope, args);
  if (among("builtin command", name) && builtinNamed(args[0] ?? ""))
    return nested(scope, () => dispatch(scope, args));
  const builtin = builtinNamed(name);
  if (builtin || name === "echo") recordProgram(scope, argv, true);
  if (builtin) return builtin(scope, args, name);
  const prefix = knownPart(name);
  if (!isKnown(name) && /^\w+$/.test(prefix) && afford(scope, scope.functions.size * 20)) {
    // `"run_$1"` may be any of the functions whose names start so.
    for (const [candidate, call] of [...scope.functions]) if (candidate.startsWith(prefix)) call(scope, args);
  }
  return invoke(name === "echo" ? { ...scope, provided: true } : scope, argv);
}

function runCommand(scope: Scope, command: SimpleCommand, walk: Walk): string {
  const assignments = command.prefix.filter((entry) => entry.type === "Assignment");
  if (!command.name) {
    for (const assignment of assignments) assign(scope, assignment, walk);
    // `$(<file)` prints the file.
    const [only] = command.redirects;
    if (assignments.length === 0 && only?.operator === "<" && only.target)
      return readFile(scope, expandText(scope, only.target));
    return withRedirects(scope, command.redirects, () => "");
  }
  const argv = expandWord(scope, command.name);
  for (const arg of command.args) {
    const declared = arg.type === "Assignment" ? arg.name : arg.text;
    if (argv[0] === "local" && walk.hidden && !walk.hidden.has(declared))
      walk.hidden.set(declared, scope.variables.get(declared));
    if (arg.type === "Word") for (const field of expandWord(scope, arg)) argv.push(field);
    else {
      const value = assign(scope, arg, walk);
      argv.push(arg.value.type === "ArrayValue" ? arg.name : `${arg.name}=${value}`);
    }
  }
  const isOwn = builtinNamed(argv[0] ?? "") ?? functionNamed(scope, argv[0] ?? "");
  const process = assignments.length === 0 || isOwn ? scope : childScope(scope);
  for (const assignment of assignments) {
    if (assignment.name !== "IFS")
      exportVariable(process, assignment.name, assign(process, assignment, { text: "" }));
  }
  return withRedirects(
    process,
    command.redirects,
    () => dispatch(process, argv),
    argv.length === 1 && argv[0] === "exec",
  );
}

function define(scope: Scope, name: string, body: SyntaxNode, source: Source): void {
  let running = false;
  scope.functions.set(name, (caller, args) => {
    if (running || !afford(caller, (body.end - body.pos) * 10)) return derive(...args);
    const before = { args: caller.args, origin: caller.origin };
    const hidden: Walk["hidden"] = new Map();
    running = true;
    caller.args = args;
    const output = nested(caller, () =>
      runNode(caller, body, { text: source.text, originAt: source.originAt, hidden }),
    );
    running = false;
    Object.assign(caller, before);
    for (const [local, value] of hidden) {
      if (value === undefined) caller.variables.delete(local);
      else caller.variables.set(local, value);
    }
    return output;
  });
}

/** A script that is started as `tool check` does not run what it keeps for `tool install`. */
function runCase(scope: Scope, node: Case, walk: Walk): string {
  const subject = expandText(scope, node.word);
  const isCopy = scope.run.argumentCopies.get(node.word.text.replace(/\W/g, "")) === subject;
  const decided = !walk.inLoop && isKnown(subject) && (isCopy || FIRST_ARGUMENT.test(node.word.text));
  const fallsThrough = node.items.some(({ terminator }) => terminator === ";&" || terminator === ";;&");
  let matched = false;
  const items = node.items.filter(({ pattern }) => {
    const patterns = pattern.map((word) => expandText(scope, word));
    if (!decided || fallsThrough) return true;
    if (matched) return false;
    matched = patterns.includes(subject);
    return matched || patterns.some((text) => !/^[\w:.-]*$/.test(text));
  });
  return oneOf(items.map(({ body }) => optionally(scope, () => runBranch(scope, body, walk))));
}

function runNode(scope: Scope, node: SyntaxNode, walk: Walk): string {
  const maybe = (branch: SyntaxNode): string => optionally(scope, () => runBranch(scope, branch, walk));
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
      const { stdin } = scope;
      let output = "";
      for (const command of node.commands) {
        output = runNode(scope, command, walk);
        scope.stdin = printed(scope, output);
      }
      scope.stdin = stdin;
      return output;
    }
    case "AndOr": {
      const lastOr = node.operators.lastIndexOf("||");
      const outputs = node.commands.map((command, index) => {
        const work = (): string =>
          index === 0 ? runNode(scope, command, walk) : runBranch(scope, command, walk);
        return lastOr >= 0 && index <= lastOr + 1 ? optionally(scope, work) : work();
      });
      if (lastOr < 0) return outputs.reduce((all, output) => bounded(all + output));
      // `tool || echo none` prints what the tool prints.
      return outputs.find(isDangerous) ?? outputs.find((output) => output !== "") ?? "";
    }
    case "CompoundList":
      return nested(scope, () => runAll(scope, node.commands, walk));
    case "BraceGroup":
    case "Coproc":
      return runNode(scope, node.body, walk);
    case "Subshell":
      return runNode(childScope(scope), node.body, walk);
    case "Redirected":
      return withRedirects(scope, node.redirects, () => runNode(scope, node.command, walk));
    case "If": {
      const outputs = [node, ...node.elif].map(({ clause, then }) => {
        optionally(scope, () => runNode(scope, clause, walk));
        return maybe(then);
      });
      return oneOf(node.else ? [...outputs, maybe(node.else)] : outputs);
    }
    case "Case":
      return runCase(scope, node, walk);
    case "While":
      return (
        runAll(scope, [node.clause], { ...walk, inLoop: true }) +
        runBranch(scope, node.body, { ...walk, inLoop: true })
      );
    case "For":
    case "Select": {
      const words = node.wordlist?.flatMap((word) => expandWord(scope, word)) ?? scope.args ?? [];
      const values = words.length > 0 && words.length <= LONGEST_LOOP ? words : [derive(words.join("\n"))];
      return values.reduce((output, value, round) => {
        if (round > 0 && !afford(scope, (node.end - node.pos) * 10)) return output;
        scope.variables.set(node.name.value, value);
        return bounded(output + runBranch(scope, node.body, { ...walk, inLoop: true }));
      }, "");
    }
    case "ArithmeticFor":
      for (const part of [node.initialize, node.test, node.update]) if (part) visitChildren(scope, part);
      return runBranch(scope, node.body, { ...walk, inLoop: true });
    case "Function":
      define(scope, node.name.value, node.body, walk);
      return "";
    default:
      return visitChildren(scope, node);
  }
}
