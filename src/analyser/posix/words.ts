// Word expansion.

import { withHome } from "../../util/paths.ts";
import { afford, nested, reuse } from "../budget.ts";
import { anyOf, hasChoice, mapChoices, mapOptions, narrowed } from "../choice.ts";
import { partBesidePassword, settingTaken } from "../evaluator/stores.ts";
import { printed } from "../execute.ts";
import { assigned, knownVariable, usersVariable, variable } from "../lookup.ts";
import { resolvePath, temporaryPath } from "../paths.ts";
import { childScope, type Scope } from "../scope.ts";
import {
  admit,
  appended,
  bounded,
  derive,
  EVERY_VARIABLE,
  environmentDump,
  fieldOf,
  foreignPart,
  holds,
  isKnown,
  isSecretName,
  isTracked,
  knownPart,
  LONGEST_VALUE,
  namedField,
  UNKNOWN,
} from "../value.ts";
import { FIELD, forEachArgv } from "../variables.ts";
import { noteTested } from "./builtins.ts";
import {
  forEachChild,
  type ParameterExpansionPart,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from "./syntax.ts";

/** What the groups of a pattern take. Of a store, that is a secret where a word such as `token` leads up to one. */
function captured(subject: string, pattern: string): string {
  const takesSecret = isSecretName(pattern.slice(0, pattern.lastIndexOf("(") + 1));
  return mapOptions(
    subject,
    (one) =>
      settingTaken(one, pattern) ?? derive(foreignPart(one), takesSecret ? namedField(one, "token") : ""),
  );
}

/** For nodes that matter only for the substitutions inside them. */
export function visitChildren(scope: Scope, node: SyntaxNode): string {
  return nested(scope, () => {
    let subject = "";
    forEachChild(node, (child) => {
      if (child.type === "Script") scope.run.engine.runTree(childScope(scope, { silent: true }), child);
      else if (child.type !== "Word") visitChildren(scope, child);
      else {
        const value = expandText(scope, child);
        if (node.type === "TestBinary" && node.operator === "=~") {
          if (child === node.left) subject = value;
          else scope.variables.set("BASH_REMATCH", [captured(subject, value)]);
        }
        if (node.type === "TestUnary" && /^-[defrsxL]$/.test(node.operator)) noteTested(scope, value);
      }
    });
    return "";
  });
}

function substitute(scope: Scope, script: ParsedScript | undefined, stdin = scope.stdin): string {
  return script
    ? printed(scope, scope.run.engine.runTree(childScope(scope, { stdin, silent: true }), script))
    : UNKNOWN;
}

/** Starts an entry of an associative array. */
const KEY = /^\[[^\]]*\]=/;

/** `$*` is one word, where `$@` is many. */
const joinedIf = (isOne: boolean, words: readonly string[]): readonly string[] =>
  isOne ? [bounded(words.join(" ").replaceAll(FIELD, " "))] : words;

/** The values of a parameter: several for `$@` and arrays, undefined if it is not known to be set. */
function parameter(scope: Scope, name: string, index?: string): readonly string[] | undefined {
  if (name === "0" || name === "BASH_SOURCE") return [scope.self];
  if (name === "@" || name === "*")
    return joinedIf(name === "*", scope.args?.map((arg) => reuse(scope, arg)) ?? [UNKNOWN]);
  if (/^\d+$/.test(name)) return [scope.args ? reuse(scope, scope.args[Number(name) - 1] ?? "") : UNKNOWN];
  const list = assigned(scope, name);
  if (typeof list === "object" && index !== undefined) {
    if (
      !afford(
        scope,
        list.reduce((size, entry) => size + entry.length + 20, 0),
      )
    )
      return [UNKNOWN];
    const values = list.map((word) => narrowed(word.replace(KEY, ""), scope.assumed));
    if (index === "@" || index === "*") return joinedIf(index === "*", values);
    const at =
      /^\d+$/.test(index) && !KEY.test(list[0] ?? "")
        ? Number(index)
        : list.findLastIndex((word) => word.startsWith(`[${index}]=`));
    // Branches have left lists of different lengths.
    if (at >= 0 && values.some((word) => word.includes(FIELD)))
      return [forEachArgv(values, scope.assumed, (words) => words[at] ?? "")];
    return [values[at] ?? (isKnown(index) || values.length > 8 ? derive(...values) : anyOf(values))];
  }
  const value = knownVariable(scope, name);
  return value === undefined ? undefined : [value];
}

/** `${x%/*}` and its kin, for patterns with at most one `*`, at the end that is cut off. */
function removeAffix(value: string, operator: string, pattern: string): string {
  const fromStart = operator.startsWith("#");
  const starred = fromStart ? pattern.startsWith("*") : pattern.endsWith("*");
  const fixed = starred ? (fromStart ? pattern.slice(1) : pattern.slice(0, -1)) : pattern;
  if (/[*?[]/.test(fixed) || !isKnown(fixed)) return fieldOf(value);
  if (!starred) {
    if (fromStart) return value.startsWith(fixed) ? value.slice(fixed.length) : value;
    return fixed && value.endsWith(fixed) ? value.slice(0, -fixed.length) : value;
  }
  const at = (operator.length === 2) === fromStart ? value.lastIndexOf(fixed) : value.indexOf(fixed);
  if (at < 0 && partBesidePassword(value, fixed) === (fromStart ? "last" : operator === "%%" && "first"))
    return UNKNOWN;
  if (at < 0) return isKnown(value) ? value : fieldOf(value);
  return fromStart ? value.slice(at + fixed.length) : value.slice(0, at);
}

function expandParameter(scope: Scope, part: ParameterExpansionPart): readonly string[] {
  const { operation, prefix } = part;
  const name = operation?.type === "Unknown" ? part.text.slice(2, -1) : part.parameter;
  const known = parameter(scope, name, part.index && expandText(scope, part.index));
  const values = known ?? [usersVariable(scope, name)];
  const value = values.join(" ");
  if (prefix === "!" && value === EVERY_VARIABLE) return [environmentDump()];
  const array = prefix === "!" && part.index ? assigned(scope, name) : undefined;
  if (typeof array === "object")
    return array.map((entry, at) => KEY.exec(entry)?.[0].slice(1, -2) ?? String(at));
  const indirect = (key: string): string =>
    /^\w+$/.test(key) ? (parameter(scope, key)?.[0] ?? usersVariable(scope, key)) : UNKNOWN;
  if (prefix) return [prefix === "!" ? mapOptions(value, indirect) : UNKNOWN];
  if (!operation) return values;
  if (!hasChoice(value)) return operate(scope, part, name, values, known !== undefined);
  return [mapOptions(value, (one) => operate(scope, part, name, [one], true).join(" "), scope.assumed)];
}

function operate(
  scope: Scope,
  part: ParameterExpansionPart,
  name: string,
  values: readonly string[],
  known: boolean,
): readonly string[] {
  const { operation } = part;
  const value = values.join(" ");
  if (!operation) return values;
  switch (operation.type) {
    case "Unknown":
      return values;
    case "Default": {
      const operand = expandText(scope, operation.operand);
      if (operation.operator.endsWith("?")) return values;
      if (operation.operator.endsWith("+")) return [value === "" ? "" : operand];
      if (known && value !== "")
        return isTracked(operand) && knownPart(value) === "" ? [anyOf([value, operand])] : values;
      scope.run.unsure ||= !known;
      const chosen = known ? operand : either(value, operand);
      if (operation.operator.endsWith("=")) scope.variables.set(name, chosen);
      return [chosen];
    }
    case "Remove":
      return [removeAffix(value, operation.operator, expandText(scope, operation.operand))];
    case "Replace": {
      const [pattern, replacement] = [
        expandText(scope, operation.pattern),
        expandText(scope, operation.replacement),
      ];
      if (!/^[^*?[]+$/.test(pattern) || value.length * replacement.length > LONGEST_VALUE)
        return [derive(value)];
      return [value[operation.operator === "//" ? "replaceAll" : "replace"](pattern, () => replacement)];
    }
    case "CaseModification":
      return [operation.operator.startsWith(",") ? value.toLowerCase() : value.toUpperCase()];
    default:
      visitChildren(scope, operation);
      // A few characters from either end are how a key is shown without giving it away.
      if (holds(value, "token") && /:(?:0?:\d|\s+-\d)\}$/.test(part.text)) return [UNKNOWN];
      if (operation.type !== "Slice" || !/^\d+$/.test(operation.offset.text)) return [derive(value)];
      if (name === "@") return values.slice(Math.max(Number(operation.offset.text) - 1, 0));
      if (!isKnown(value) || !/^\d*$/.test(operation.length?.text ?? "")) return [derive(value)];
      return [
        value.slice(Number(operation.offset.text)).slice(0, Number(operation.length?.text ?? value.length)),
      ];
  }
}

function processSubstitution(scope: Scope, operator: string, script: ParsedScript | undefined): string {
  const path = temporaryPath(scope);
  if (operator === "<") scope.run.files.set(path, substitute(scope, script));
  else {
    substitute(scope, script, UNKNOWN);
    scope.run.pipes.set(path, (text) => {
      scope.run.pipes.delete(path);
      if (script && afford(scope, (script.end - script.pos) * 20)) substitute(scope, script, text);
    });
  }
  return path;
}

/** The parser reads a part again for each level that it is nested in. */
const affordsPart = (scope: Scope, length: number): boolean =>
  length < 1000 || afford(scope, length * scope.run.depth);

const withoutLastLineEnd = (output: string): string =>
  output.endsWith("\uFDD5") ? mapOptions(output, (text) => text.trimEnd()) : output.trimEnd();

function expandPart(scope: Scope, part: WordPart): readonly string[] {
  if (/Expansion$|Substitution$/.test(part.type) && !affordsPart(scope, part.text.length)) return [UNKNOWN];
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "Glob":
      return [part.value];
    case "AnsiCQuoted":
      return [isKnown(part.text) ? admit(part.value) : part.value];
    case "SimpleExpansion": {
      const name = part.text.slice(1);
      return /^[\w@*]+$/.test(name) ? (parameter(scope, name) ?? [usersVariable(scope, name)]) : [UNKNOWN];
    }
    case "ParameterExpansion": {
      let values: readonly string[] = [UNKNOWN];
      nested(scope, () => {
        values = expandParameter(scope, part);
        return "";
      });
      return values;
    }
    case "CommandExpansion":
      return [withoutLastLineEnd(substitute(scope, part.script))];
    case "ProcessSubstitution":
      return [processSubstitution(scope, part.operator, part.script)];
    default:
      visitChildren(scope, part);
      return [part.type === "ArithmeticExpansion" ? UNKNOWN : part.text];
  }
}

/** A path that the agent supplies is kept whole, so that its script is still read, and noted as one that splits. */
function splitFields(scope: Scope, value: string): string[] {
  if (hasChoice(value)) {
    const split = mapChoices(value, (options) =>
      options.map(({ guard, text }) => ({ guard, text: text.replace(/\s+|^$/g, FIELD) })),
    );
    return split.split(/\s+/);
  }
  if (!/\s/.test(value)) return [value];
  const { home, cwd, variables } = scope.run.context;
  const isGivenPath =
    /^(?:\/|[a-z]:[\\/])/i.test(value) && [home, cwd, ...Object.values(variables)].includes(value);
  if (!isGivenPath) return value.split(/\s+/);
  scope.run.unquoted.add(resolvePath(scope, value));
  return [value];
}

function expandParts(scope: Scope, parts: readonly WordPart[], split: boolean): string[] {
  const fields: string[] = [];
  let current = "";
  let quoted = false;
  function add(values: readonly string[], keepEmpty: boolean): void {
    values.forEach((value, index) => {
      if (index > 0) {
        if (current !== "" || keepEmpty) fields.push(current);
        current = "";
      }
      current = appended(current, value);
    });
  }
  for (const part of parts) {
    if (part.type === "DoubleQuoted" || part.type === "LocaleString") {
      const lists = part.parts.map((inner) => expandPart(scope, inner));
      for (const list of lists) add(list, true);
      quoted ||= lists.length !== 1 || lists[0]?.length !== 0;
    } else if (split && /^(?:Simple|Parameter|Command)Expansion$/.test(part.type)) {
      add(
        expandPart(scope, part).flatMap((value) => splitFields(scope, value)),
        false,
      );
    } else {
      add(expandPart(scope, part), true);
      quoted = true;
    }
  }
  if (current !== "" || quoted) fields.push(current);
  return fields;
}

function expand(scope: Scope, word: Word, split: boolean): string[] {
  const fields = word.parts ? expandParts(scope, word.parts, split) : [word.value];
  // A quoted `~` stays as it is.
  if (/^~(?:\/|$)/.test(word.text)) fields[0] = withHome(fields[0] ?? "", () => variable(scope, "HOME"));
  return fields;
}

/** The arguments that a word becomes. */
export function expandWord(scope: Scope, word: Word): string[] {
  const fields = expand(scope, word, true);
  const braces = word.parts?.find((part) => part.type === "BraceExpansion")?.text;
  if (!braces || !/^\{[^{}$"']{1,1000}\}$/.test(braces) || !braces.includes(",") || word.text.length > 2000)
    return fields;
  return braces
    .slice(1, -1)
    .split(",", 32)
    .flatMap((choice) => fields.map((field) => field.replace(braces, () => choice)));
}

/** A word where the shell does not split: in an assignment, a redirection or a test. */
export const expandText = (scope: Scope, word: Word): string =>
  expand(scope, word, false).join(" ").replaceAll(FIELD, " ");

export const expandHereDocument = (scope: Scope, parts: readonly WordPart[]): string =>
  expandParts(scope, parts, false).join(" ");

/** The value of `first || second`, when it is not known whether the first is set. */
function either(first: string, second: string): string {
  if (isTracked(first)) return isTracked(second) ? anyOf([first, second]) : first;
  return second === "" ? first : second;
}
