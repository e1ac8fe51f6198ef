// What a shell's tests show about the path that follows them.
import { matchesWildcard } from "../../util/wildcard.ts";
import { arePlaced } from "../arguments.ts";
import { both, FALSE, type Guard, guardOf, inEachWorld, TRUE } from "../choice.ts";
import { isCredentialName, isPublicKey, withName } from "../evaluator/tested-names.ts";
import { knownVariable } from "../lookup.ts";
import { among } from "../options.ts";
import { baseName, folderOf } from "../paths.ts";
import type { Scope } from "../scope.ts";
import { holds, isKnown, isTracked, knownPart, UNKNOWN, WORKING_FOLDER } from "../value.ts";
import { FIELD } from "../variables.ts";
import type { SyntaxNode, Word } from "./syntax.ts";

export const FIRST_ARGUMENT = /^"?\$\{?1\b/;

/** What holds if a test passes, and if it fails. Undefined for what cannot happen. */
export interface Verdict {
  readonly passes: Guard | undefined;
  readonly fails: Guard | undefined;
  /** The same for the same question about the user's variables, which has one answer. */
  readonly name?: string;
  /** With that outcome, a variable that held followed data is one of these words. */
  readonly check?: Check | undefined;
}

export interface Check {
  readonly outcome: boolean;
  readonly variable: string;
  readonly words: readonly string[];
  /** It held a file's name, and is one of the words only on the paths that the test guards. */
  readonly isLocal?: true;
}

/** A variable, or the last part of the path in it. */
const FILE_VARIABLE = /^"?(?:\$\(basename (?:-- )?"?)?\$\{?(\w+)(?:##\*\/)?\}?(?:"?\))?"?$/;

/** A name from a folder's listing that matches a credential file's is that file. */
function credentialCheck(scope: Scope, word: Word, patterns: readonly string[]): Check | undefined {
  const variable = FILE_VARIABLE.exec(word.text)?.[1];
  const listed = variable && knownVariable(scope, variable);
  if (!listed || listed === UNKNOWN || withName(listed, "") === undefined) return undefined;
  const words = patterns.flatMap((pattern) => {
    const name = baseName(pattern);
    const file = patterns.every(isPublicKey)
      ? name
      : [name, name.replace(/^\*|\*$/g, "")].find(isCredentialName);
    return (file && withName(listed, file)) || [];
  });
  return words.length > 0 ? { outcome: true, variable, words, isLocal: true } : undefined;
}

/** A round of a `for` loop whose word fits a pattern does not go on where the test has failed. */
export function skipCheck(
  { scope, round }: Pick<Tester, "scope" | "round">,
  word: Word,
  answer: string,
  patterns: readonly Word[],
): Check | undefined {
  const variable = FILE_VARIABLE.exec(word.text)?.[1] ?? "";
  const isRounds = round?.has(variable) && round.get(variable) === knownVariable(scope, variable);
  const isLiteral = patterns.every(({ text }) => /^(?:[\w./*-]+|(["'])[\w./-]+\1)$/.test(text));
  return answer === TRUE && isRounds && isLiteral
    ? { outcome: false, variable, words: [UNKNOWN], isLocal: true }
    : undefined;
}

/** The check that a word passes by matching one of `patterns`, if those are plain words. */
export function checkOf(
  scope: Scope,
  word: Word,
  value: string,
  patterns: readonly string[],
): Check | undefined {
  if (!isTracked(value)) return credentialCheck(scope, word, patterns);
  const variable = /^"?\$\{?(\w+)\}?"?$/.exec(word.text)?.[1];
  return variable && patterns.every((one) => /^[\w .-]+$/.test(one))
    ? { outcome: true, variable, words: patterns }
    : undefined;
}

const OPEN: Verdict = { passes: "", fails: "" };

export const negated = ({ passes, fails, check }: Verdict): Verdict => ({
  passes: fails,
  fails: passes,
  check: check && { ...check, outcome: !check.outcome },
});

/** Whether each star in a word's value is a wildcard: it is written there, and not in quotes. */
export const hasBareStars = ({ text }: Word, value: string): boolean =>
  text.replace(/\\.|"[^"]*"|'[^']*'/g, "").split("*").length === value.split("*").length;

export function matches(subject: string, pattern: string, isWildcard = true): string {
  if (!isKnown(pattern) || /[?[(|]/.test(pattern) || (!isWildcard && pattern.includes("*"))) return UNKNOWN;
  if (isKnown(subject)) return matchesWildcard(pattern, subject) ? TRUE : FALSE;
  // An address that is written out up to its path is known well enough.
  const start = /^\w+:\/\/[\w.-]+\//.exec(subject)?.[0];
  return start && /^[^*]*:\/\/[^*]*\*$|^\*[\w.]+\*$/.test(pattern)
    ? matches(start, pattern.replace(/(?<=\w\/).*/, "*"))
    : UNKNOWN;
}

/** A variable may change in a later round of a loop, so only the script's argument or an address rules a way out. */
export function isSure(scope: Scope, word: Word, value: string, inLoop: boolean): boolean {
  if (value.includes(FIELD)) return false;
  if (FIRST_ARGUMENT.test(word.text)) return arePlaced(scope.args);
  if (value.includes("://")) return !/^"?\$\{?[\d@*]/.test(word.text) || arePlaced(scope.args);
  return !inLoop && scope.run.argumentCopies.get(word.text.replace(/\W/g, "")) === value;
}

export function verdictFor(scope: Scope, answer: string, sure: boolean): Verdict {
  const [passes, fails] = [true, false].map(
    (outcome) => guardOf(answer, outcome, scope.assumed) ?? (sure ? undefined : ""),
  );
  return { passes, fails };
}

export interface Tester {
  readonly scope: Scope;
  readonly inLoop: boolean;
  /** The words of the `for` loops that are running, by their variables. */
  readonly round?: ReadonlyMap<string, string> | undefined;
  readonly expand: (word: Word) => string;
}

/** `${BASH_SOURCE%/*}` is the whole name only for a script that was started from its own folder. */
function asksForBareName({ cwd, self }: Scope, folder: string, name: Word | undefined): boolean {
  const isElsewhere = cwd === WORKING_FOLDER || (isKnown(cwd) && cwd !== folder);
  return (
    /^"\$\{?BASH_SOURCE(?:\[0\])?\}?"$/.test(name?.text ?? "") && folder === folderOf(self) && isElsewhere
  );
}

/** Expanding it again would run a command or assign a variable. */
const hasEffect = ({ text }: Word): boolean => /\$\(|`|<\(|:?=\S*\}/.test(text) && !FILE_VARIABLE.test(text);

/** Only between double brackets is the right side a pattern. */
function compare(tester: Tester, operator: string, left: Word, right?: Word, isPattern = false): Verdict {
  const { scope, inLoop, expand } = tester;
  const words = right ? [left, right] : [left];
  if (!/^(?:[=!]?=|=~|-[nz])$/.test(operator) || words.some(hasEffect)) return OPEN;
  const values = words.map(expand);
  const [subject = "", other = ""] = values;
  if (operator === "=~")
    return {
      ...OPEN,
      check: checkOf(scope, left, subject, (/^\^\((.*)\)\$$/.exec(other)?.[1] ?? "").split("|")),
    };
  const answer = inEachWorld(values, scope.assumed, ([subject = "", pattern]) =>
    pattern !== undefined
      ? matches(subject, pattern, isPattern && right !== undefined && hasBareStars(right, pattern))
      : subject === ""
        ? TRUE
        : knownPart(subject)
          ? FALSE
          : UNKNOWN,
  );
  const sure = isSure(scope, left, subject, inLoop) || (!inLoop && asksForBareName(scope, subject, right));
  const verdict = {
    ...verdictFor(scope, answer, sure),
    check: checkOf(scope, left, subject, [other]) ?? (right && skipCheck(tester, left, answer, [right])),
  };
  const isSetting =
    answer === UNKNOWN && holds(subject, "variable", "token") && !values.join().includes(UNKNOWN);
  return {
    ...(operator === "!=" || operator === "-n" ? negated(verdict) : verdict),
    ...(isSetting && { name: operator + values.join(" ") }),
  };
}

function all(verdicts: readonly Verdict[]): Verdict {
  const passes = verdicts.reduce<Guard | undefined>(
    (guard, one) => (guard === undefined || one.passes === undefined ? undefined : both(guard, one.passes)),
    "",
  );
  const checks = verdicts.map(({ check }) => check);
  // Whichever of them fails, the same variable has been checked.
  const [first] = checks;
  const isOneList = first && checks.every((one) => one?.outcome === false && one.variable === first.variable);
  return {
    passes,
    fails: verdicts.every(({ fails }) => fails === undefined) ? undefined : "",
    check: isOneList
      ? { ...first, words: checks.flatMap((one) => one?.words ?? []) }
      : checks.find((one) => one?.outcome),
  };
}

const any = (verdicts: readonly Verdict[]): Verdict => negated(all(verdicts.map(negated)));

/** It runs nothing: the walk does that. */
export function verdictOf(tester: Tester, node: SyntaxNode | undefined): Verdict {
  const of = (inner: SyntaxNode | undefined): Verdict => verdictOf(tester, inner);
  switch (node?.type) {
    case "CompoundList":
      return node.commands.length === 1 ? of(node.commands[0]) : OPEN;
    case "Statement":
      return of(node.command);
    case "TestCommand":
    case "TestGroup":
      return of(node.expression);
    case "TestUnary":
      return compare(tester, node.operator, node.operand);
    case "TestBinary":
      return compare(tester, node.operator, node.left, node.right, true);
    case "TestNot":
      return node.negations.length % 2 ? negated(of(node.operand)) : of(node.operand);
    case "TestLogical":
      return (node.operator === "&&" ? all : any)(node.operands.map(of));
    case "AndOr":
      return new Set(node.operators).size > 1
        ? OPEN
        : (node.operators[0] === "&&" ? all : any)(node.commands.map(of));
    case "Command": {
      const words = node.args.filter((arg): arg is Word => arg.type === "Word" && arg.text !== "]");
      const [first, second, third] = words;
      if (!/^(?:\[|test)$/.test(node.name?.text ?? "") || !first || !second || words.length > 3) return OPEN;
      return third ? compare(tester, second.text, first, third) : compare(tester, first.text, second);
    }
    default:
      return OPEN;
  }
}

/** The name of the command that a node ends with. */
export function lastCommand(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "CompoundList") return lastCommand(node.commands.at(-1));
  if (node?.type === "Statement") return node.background ? undefined : lastCommand(node.command);
  if (node?.type === "BraceGroup") return lastCommand(node.body);
  return node?.type === "Command" ? node.name?.text : undefined;
}

/** An assignment, or a command that only prints or leaves. */
export const cannotFail = (node: SyntaxNode | undefined): boolean =>
  (node?.type === "Command" && !node.name) ||
  among("echo printf true : exit return", lastCommand(node) ?? "");

/** The script's functions that end it, such as `die`. */
export const exiting = new WeakSet<object>();

/** Whether the last thing that a node does is to leave its script, function or round of a loop. */
export function leaves(scope: Scope, node: SyntaxNode | undefined): "loop" | "function" | undefined {
  const name = lastCommand(node) ?? "";
  const own = scope.functions.get(name);
  if (name === "exit" || name === "return" || (own && exiting.has(own))) return "function";
  return name === "break" || name === "continue" ? "loop" : undefined;
}
