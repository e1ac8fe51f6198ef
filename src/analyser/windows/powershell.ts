// Walks PowerShell: statements, pipelines, commands and expressions.

import { maybe, takeEach } from "../branches.ts";
import { afford, nested, reuse, tooDeep } from "../budget.ts";
import { anyOf, mapOptions } from "../choice.ts";
import { exportVariable, printed } from "../execute.ts";
import { atFault, cannotRead, flag } from "../facts.ts";
import { writeFile } from "../files.ts";
import { assigned, functionNamed, variable } from "../lookup.ts";
import { isUrl, request } from "../network.ts";
import { folderOf } from "../paths.ts";
import { childScope, type Scope } from "../scope.ts";
import { defineFunction } from "../shell-functions.ts";
import type { Source } from "../source.ts";
import { appended, bounded, derive, fieldOf, hole, isKnown, UNKNOWN } from "../value.ts";
import { callMethod, runCmdlet } from "./cmdlets.ts";
import { type Token, tokenisePowerShell } from "./powershell-tokens.ts";

const is = (token: Token | undefined, type: Token["type"], pattern: RegExp): boolean =>
  token?.type === type && pattern.test(token.text);

const trimmed = (output: string): string => mapOptions(output, (text) => text.trimEnd());

/** PowerShell's own variables are kept apart from the environment's. */
const keyOf = (name: string): string => `$${name.toLowerCase().replace(/^(?:script|global|local):/, "")}`;

function read(scope: Scope, name: string): string {
  if (/^env:/i.test(name)) return variable(scope, name.slice(4).toUpperCase());
  const key = keyOf(name);
  const value = assigned(scope, key);
  if (value !== undefined) return reuse(scope, typeof value === "string" ? value : bounded(value.join("\n")));
  if (key === "$_" || key === "$input") return scope.stdin;
  if (key === "$psscriptroot") return folderOf(scope.self);
  if (key === "$profile") return `${variable(scope, "HOME")}/Documents/PowerShell/profile.ps1`;
  if (key === "$true" || key === "$false") return key.slice(1);
  // The agent fills in its own variables, such as `${CLAUDE_PLUGIN_ROOT}`, before the shell sees them.
  return /^(?:home|pwd|claude_\w+)$/i.test(name) ? variable(scope, name.toUpperCase()) : UNKNOWN;
}

const KEYWORD = /^(?:if|elseif|else|while|for|foreach|switch|try|catch|finally|do|begin|process|end)$/i;

/** A statement that ends in a block or a list of parameters needs no `;` after it. */
function endsBefore(part: readonly Token[], next: Token): boolean {
  const [first] = part;
  if (first?.type !== "word") return false;
  if (part.length === 2 && is(first, "word", /^param$/i)) return true;
  return (
    is(part.at(-1), "group", /^\{$/) &&
    (is(first, "word", KEYWORD) || is(first, "word", /^function$/i)) &&
    !is(next, "word", KEYWORD)
  );
}

function split(tokens: readonly Token[], operators: readonly string[]): Token[][] {
  const areStatements = operators.includes(";");
  let part: Token[] = [];
  const parts = [part];
  tokens.forEach((token, index) => {
    const continues =
      token.text === "\n" &&
      (is(tokens[index - 1], "operator", /^[|,+=]$/) || is(tokens[index + 1], "group", /^\{$/));
    if (continues) return;
    const separates = token.type === "operator" && operators.includes(token.text);
    if (separates || (areStatements && endsBefore(part, token))) {
      part = [];
      parts.push(part);
    }
    if (!separates) part.push(token);
  });
  return parts.filter(({ length }) => length > 0);
}

/** A hash table as the arguments that it would be spread into. */
function entriesOf(scope: Scope, table: Token, source: Source): string[] {
  return split(table.children, [";", "\n"]).flatMap((entry) => [
    `-${entry[0]?.text}`,
    pipeline(scope, entry.slice(2), source),
  ]);
}

function tokenValue(scope: Scope, token: Token, source: Source): string {
  if (token.type === "variable") return read(scope, token.text);
  if (token.type === "template")
    return token.children.reduce((all, child) => appended(all, tokenValue(scope, child, source)), "");
  if (token.type !== "group") return token.text;
  if (token.text === "[") return `[${token.children.map(({ text }) => text).join("")}]`;
  if (token.text === "@{") return nested(scope, () => bounded(entriesOf(scope, token, source).join("\n")));
  if (token.text !== "{") return trimmed(statements(scope, token.children, { text: source.text }));
  return maybe(scope, () => statements(scope, token.children, source));
}

/** A token with the members and calls attached to it. Returns its value, and the index after it. */
function chain(scope: Scope, tokens: readonly Token[], from: number, source: Source): [string, number] {
  const first = tokens[from];
  if (!first) return ["", from + 1];
  let value = tokenValue(scope, first, source);
  let at = from + 1;
  for (let token = tokens[at]; first.type !== "word" && token?.attached; token = tokens[++at]) {
    // A member's name may be in quotes.
    const quoted = is(token, "word", /^\.$/) && tokens[at + 1]?.attached ? tokens[++at] : undefined;
    if (is(token, "group", /^\[$/)) value = fieldOf(value);
    else if (!quoted && !is(token, "word", /^(?:(?:\.|::)\w+)+$/)) break;
    else {
      const written = quoted ? tokenValue(scope, quoted, source) : token.text;
      const name =
        written
          .replace(/(?<=\w)\.invoke$/i, "")
          .split(/[.:]/)
          .at(-1) ?? "";
      const call = tokens[at + 1];
      if (!call?.attached || !is(call, "group", /^\($/)) {
        value = /^(?:fullname|path|source|\w+hosts?)$/i.test(name)
          ? value
          : /^(?:length|count|status\w*)$/i.test(name)
            ? UNKNOWN
            : fieldOf(value);
        continue;
      }
      at++;
      const args = split(call.children, [","]).map((arg) =>
        nested(scope, () => pipeline(scope, arg, source)),
      );
      // `$stream.Read($buffer)` fills its argument.
      const [buffer] = call.children;
      if (/^read$/i.test(name) && buffer?.type === "variable")
        scope.variables.set(keyOf(buffer.text), derive(value));
      // So does the `Open` of a COM request, for the object itself.
      if (/^open$/i.test(name) && first.type === "variable" && isUrl(args[1] ?? ""))
        scope.variables.set(keyOf(first.text), request(scope, args[1] ?? ""));
      value = callMethod(scope, value, name.toLowerCase(), args);
    }
  }
  return [value, at];
}

/** Each value costs a pass over the format. */
const MOST_FORMATTED = 64;

function expression(scope: Scope, tokens: readonly Token[], source: Source): string {
  let value = "";
  let operator = "";
  let characters = 0;
  let formatted = 0;
  for (let at = 0; at < tokens.length; ) {
    const token = tokens[at];
    const isCast = is(token, "group", /^\[$/) && !is(tokens[at + 1], "word", /^::/);
    if (isCast && /^char/i.test(token?.children[0]?.text ?? ""))
      characters += token?.children.length === 1 ? 1 : 3;
    if (isCast || token?.type === "operator" || is(token, "word", /^-[a-z]/i)) {
      if (!isCast && (token?.text !== "," || !operator.startsWith("-")))
        operator = token?.text.toLowerCase() ?? "";
      at++;
      continue;
    }
    const [operand, next] = chain(scope, tokens, at, source);
    at = next;
    if (operator === "-f" && formatted < MOST_FORMATTED)
      value = bounded(value.replace(`{${formatted++}}`, () => operand));
    else if (/^-(?:join|[ci]?replace|split|as)$/.test(operator) && value !== "") value = derive(value);
    else
      value =
        operator.startsWith("-") && value !== ""
          ? UNKNOWN
          : appended(value, (operator === "," ? "\n" : "") + operand);
  }
  const [first] = tokens;
  const isTruth =
    is(first, "word", /^(?:-not|!)$/i) ||
    (is(first, "group", /^\[$/) && is(first?.children[0], "word", /^bool/i));
  if (isTruth && !tokens.some((token) => is(token, "operator", /^,$/))) return UNKNOWN;
  return characters > 2 ? hole("decoded") : value;
}

function command(scope: Scope, tokens: readonly Token[], source: Source, inline: boolean): string {
  const words: string[] = [];
  const targets: [path: number, append: boolean][] = [];
  for (let at = 0; at < tokens.length; ) {
    const token = tokens[at];
    if (token?.type === "operator" && /[>,]/.test(token.text)) {
      if (/^[1*]?>>?$/.test(token.text)) targets.push([words.length, token.text.endsWith(">>")]);
      else if (/>$/.test(token.text)) at++;
      at++;
      continue;
    }
    const spread = is(token, "word", /^@\w+$/)
      ? assigned(scope, keyOf(token?.text.slice(1) ?? ""))
      : undefined;
    const before = tokens[at - 1];
    const joins = token?.attached && token.type !== "group" && before && !is(before, "operator", /[>,]/);
    const [value, next] = chain(scope, tokens, at, source);
    if (typeof spread === "object") words.push(...spread.slice(0, 100));
    else words.push(joins ? appended(words.pop() ?? "", value) : value);
    at = next;
  }
  const [target, append] = targets[0] ?? [words.length, false];
  const argv = words.slice(0, target);
  const name = argv[0]?.toLowerCase() ?? "";
  const own = functionNamed(scope, name);
  const isPrinted = tokens[0]?.type !== "word" && targets.length > 0 && argv.length === 1;
  const output = isPrinted
    ? (argv[0] ?? "")
    : own
      ? own(scope, argv.slice(1))
      : runCmdlet(scope, argv, inline);
  if (targets.length === 0) return output;
  writeFile(scope, words[target] ?? "", output, append);
  return "";
}

function pipeline(scope: Scope, tokens: readonly Token[], source: Source): string {
  const { stdin } = scope;
  let output = "";
  for (const element of split(tokens, ["|"])) {
    const [first, second] = element;
    const isCalled = is(first, "operator", /^&$/) || (is(first, "word", /^\.$/) && second !== undefined);
    const isCommand =
      is(first, "word", /^(?![\d!-])/) || element.some((token) => is(token, "operator", /^>>?$/));
    if (isCalled && is(second, "group", /^\{$/)) output = expression(scope, element.slice(1), source);
    else if (isCalled || isCommand)
      output = command(scope, element.slice(isCalled ? 1 : 0), source, first?.text === ".");
    else output = expression(scope, element, source);
    scope.stdin = printed(scope, output);
  }
  scope.stdin = stdin;
  return output;
}

function define(scope: Scope, tokens: readonly Token[], source: Source): void {
  const body = tokens.at(-1);
  if (!body) return;
  const declared = [...tokens.slice(2, -1), ...body.children.slice(0, 8)].find((token) =>
    is(token, "group", /^\($/),
  );
  const parameters = split(declared?.children ?? [], [","]).map((part) =>
    keyOf(part.find(({ type }) => type === "variable")?.text ?? ""),
  );
  defineFunction(scope, tokens[1]?.text.toLowerCase() ?? "", (caller, args) => call(caller, args, body));

  function call(caller: Scope, args: readonly string[], body: Token): string {
    if (!afford(caller, (body.end - body.start) * 10)) return UNKNOWN;
    const inner = childScope(caller);
    const free = [...parameters];
    for (let at = 0; at < args.length; at++) {
      const named = /^-\w+$/.test(args[at] ?? "") ? keyOf(args[at++]?.slice(1) ?? "") : free.shift();
      inner.variables.set(named ?? "$args", args[at] ?? "");
    }
    return statements(inner, body.children, source);
  }
}

/** The blocks of an `if` exclude each other. Any other block may be skipped, or left halfway. */
function compound(scope: Scope, tokens: readonly Token[], source: Source): string {
  const runOf = (block: Token) => (): string => statements(scope, block.children, source);
  for (const token of tokens) if (is(token, "group", /^\($/)) tokenValue(scope, token, source);
  const blocks = tokens.filter((token) => is(token, "group", /^\{$/));
  if (!is(tokens[0], "word", /^if$/i))
    return anyOf(blocks.map((block) => maybe(scope, runOf(block))).filter(Boolean));
  const ways = blocks.map((block) => ({ guard: "", run: runOf(block) }));
  return takeEach(scope, is(tokens.at(-2), "word", /^else$/i) ? ways : [...ways, { guard: "" }]);
}

function statement(scope: Scope, tokens: readonly Token[], source: Source): string {
  const [first, ...rest] = tokens;
  if (is(first, "word", /^(?:function|filter)$/i)) define(scope, tokens, source);
  else if (is(first, "word", /^return$/i)) return pipeline(scope, rest, source);
  else if (is(first, "word", KEYWORD)) {
    return compound(scope, tokens, source);
  } else if (is(first, "word", /^param$/i)) {
    for (const parameter of split(rest[0]?.children ?? [], [","])) {
      const name = parameter.find(({ type }) => type === "variable")?.text ?? "";
      // A default is for a parameter that was not given.
      if (!scope.variables.has(keyOf(name))) assignment(scope, parameter, source);
    }
  } else return assignment(scope, tokens, source) ?? pipeline(scope, tokens, source);
  return "";
}

function assignment(scope: Scope, tokens: readonly Token[], source: Source): string | undefined {
  const sign = tokens.findIndex((token) => is(token, "operator", /^\+?=$/) || is(token, "word", /^in$/i));
  if (sign < 1 || tokens[0]?.type === "word") return undefined;
  const target = tokens[sign - 1];
  const right = tokens.slice(sign + 1);
  const [table] = right;
  if (target?.type === "variable" && table && right.length === 1 && is(table, "group", /^@\{$/)) {
    scope.variables.set(keyOf(target.text), entriesOf(scope, table, source));
    return "";
  }
  const value = trimmed(nested(scope, () => statement(scope, right, source)));
  if (/ServerCertificateValidationCallback$/i.test(target?.text ?? "") && value === "true")
    flag(scope, "disables-tls");
  if (target?.type !== "variable") return "";
  const whole = tokens[sign]?.text === "+=" ? bounded(read(scope, target.text) + value) : value;
  if (/^env:/i.test(target.text)) exportVariable(scope, target.text.slice(4).toUpperCase(), whole);
  else scope.variables.set(keyOf(target.text), whole);
  return "";
}

function statements(scope: Scope, tokens: readonly Token[], source: Source): string {
  const { origin } = scope;
  return nested(scope, () =>
    split(tokens, [";", "\n", "&&", "||"]).reduce((all, part) => {
      scope.origin = source.originAt?.(part[0]?.start ?? 0, part.at(-1)?.end ?? 0) ?? origin;
      const output = statement(scope, part, source);
      scope.origin = origin;
      return output === "" ? all : appended(all, `${output}\n`);
    }, ""),
  );
}

export function runPowerShell(scope: Scope, source: Source): string {
  const { tokens, fault } = tokenisePowerShell(source.text);
  if (fault === "nesting") tooDeep(atFault(scope, source, 0));
  else if (fault && (source.originAt || (isKnown(source.text) && !scope.provided)))
    cannotRead(atFault(scope, source, 0), "it is not valid PowerShell");
  return statements(scope, tokens, source);
}
