// Walks PowerShell: statements, pipelines, commands and expressions.

import { maybe, takeEach, type Way } from "../branches.ts";
import { afford, nested, tooDeep } from "../budget.ts";
import { anyOf, both, type Guard, mapOptions } from "../choice.ts";
import { printed } from "../execute.ts";
import { atFault, cannotRead, flag } from "../facts.ts";
import { writeFile } from "../files.ts";
import { functionNamed } from "../lookup.ts";
import { isUrl, request } from "../network.ts";
import type { Verdict } from "../posix/tests.ts";
import { childScope, type Scope } from "../scope.ts";
import { defineFunction } from "../shell-functions.ts";
import type { Source } from "../source.ts";
import { appended, bounded, derive, hole, isKnown, UNKNOWN } from "../value.ts";
import { FIELD, forEachArgv } from "../variables.ts";
import { callMethod, runCmdlet } from "./cmdlets.ts";
import { blocksTaken, trustParameters, verdictOf } from "./conditions.ts";
import { is, KEYWORD, split, type Token, tokenisePowerShell } from "./powershell-tokens.ts";
import { anyItem, itemOf, memberOf, spread, sumOf, tableOf, withMember } from "./tables.ts";
import { bind, change, keyOf, leaveFunction, parametersIn, read, write } from "./variables.ts";

const isBlock = (token: Token | undefined): boolean => is(token, "group", /^\{$/);

const isList = (token: Token | undefined): boolean => is(token, "group", /^@\($/);

/** A block is walked where it stands. A variable that holds one has this, and then what the block gave. */
const BLOCK = "\f";

const trimmed = (output: string): string => mapOptions(output, (text) => text.trimEnd());

function table(scope: Scope, { children }: Token, source: Source): string {
  return tableOf(
    split(children, [";", "\n"]).map(([name, , ...value]) => [
      name ? tokenValue(scope, name, source) : "",
      trimmed(statement(scope, value, source)),
    ]),
  );
}

function tokenValue(scope: Scope, token: Token, source: Source): string {
  if (token.type === "variable") return read(scope, token.text);
  if (token.type === "template")
    return token.children.reduce((all, child) => appended(all, tokenValue(scope, child, source)), "");
  if (token.type !== "group") return token.text;
  if (token.text === "[") return `[${token.children.map(({ text }) => text).join("")}]`;
  if (token.text === "@{") return nested(scope, () => table(scope, token, source));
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
    if (is(token, "group", /^\[$/))
      value = itemOf(
        value,
        nested(scope, () => pipeline(scope, token.children, source)),
      );
    else if (!quoted && !is(token, "word", /^(?:(?:\.|::)\w+)+$/)) break;
    else {
      const written = quoted ? tokenValue(scope, quoted, source) : token.text;
      const names = written
        .replace(/(?<=\w)\.invoke$/i, "")
        .split(/[.:]/)
        .filter(Boolean);
      const call = tokens[at + 1];
      if (!call?.attached || !is(call, "group", /^\($/)) {
        value = names.reduce(memberOf, value);
        continue;
      }
      const name = names.at(-1) ?? "";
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
      if (/^add$/i.test(name) && first.type === "variable")
        change(scope, first.text, (held) =>
          withMember(held, args.length > 1 ? (args[0] ?? "") : UNKNOWN, args.at(-1) ?? ""),
        );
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
  const areLists = tokens.some(isList);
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
          : operator === "+"
            ? sumOf(value, operand, areLists)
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
    const before = tokens[at - 1];
    const joins = token?.attached && token.type !== "group" && before && !is(before, "operator", /[>,]/);
    const [value, next] = chain(scope, tokens, at, source);
    if (is(token, "word", /^@\w+$/)) words.push(spread(read(scope, value.slice(1))));
    else if (isBlock(token) && functionNamed(scope, words[0]?.toLowerCase() ?? "")) words.push(BLOCK + value);
    else words.push(joins ? appended(words.pop() ?? "", value) : value);
    at = next;
  }
  const [target, append] = targets[0] ?? [words.length, false];
  const argv = words.slice(0, target);
  const name = argv[0]?.toLowerCase() ?? "";
  if (name.startsWith(BLOCK)) return argv[0]?.slice(1) ?? "";
  const own = functionNamed(scope, name);
  const isPrinted = tokens[0]?.type !== "word" && targets.length > 0 && argv.length === 1;
  const output = isPrinted
    ? (argv[0] ?? "")
    : own
      ? argv.some((word) => word.includes(FIELD))
        ? forEachArgv(argv.slice(1), scope.assumed, (args) => own(scope, args))
        : own(scope, argv.slice(1))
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
    if (is(first, "word", /^(?:foreach(?:-object)?|%)$/i)) scope.stdin = anyItem(scope, scope.stdin);
    if (isCalled && is(second, "group", /^\{$/)) output = expression(scope, element.slice(1), source);
    else if (isCalled || isCommand)
      output = command(scope, element.slice(isCalled ? 1 : 0), source, first?.text === ".");
    else output = expression(scope, element, source);
    scope.stdin = printed(scope, output);
  }
  scope.stdin = stdin;
  return output;
}

const isParam = (token: Token | undefined): boolean => is(token, "word", /^param$/i);

/** The list after `param`, which only attributes and comments may stand before. */
function listIn(tokens: readonly Token[]): Token | undefined {
  const [word, list] = tokens.slice(0, 40).filter(({ type, text }) => type !== "operator" && text !== "[");
  return isParam(word) ? list : undefined;
}

function define(scope: Scope, tokens: readonly Token[], source: Source): void {
  const body = tokens.at(-1);
  if (!body) return;
  const parameters = parametersIn(tokens.length > 3 ? tokens[2] : listIn(body.children));
  defineFunction(scope, tokens[1]?.text.toLowerCase() ?? "", (caller, args) => {
    if (!afford(caller, (body.end - body.start) * 10)) return UNKNOWN;
    const inner = childScope(caller);
    bind(inner, parameters, args, (value) => pipeline(inner, value, source));
    const output = statements(inner, body.children, source);
    leaveFunction(inner, caller);
    return output;
  });
}

const groupsIn = (token: Token): Token[] =>
  token.type === "group" ? [token] : token.children.flatMap(groupsIn);

/** The blocks of an `if` exclude each other. */
function runIf(scope: Scope, tokens: readonly Token[], source: Source): string {
  const ways: Way[] = [];
  let earlier: Guard | undefined = "";
  for (const [at, block] of tokens.entries()) {
    if (!isBlock(block) || earlier === undefined) continue;
    const test = tokens[at - 1];
    const { passes, fails }: Verdict =
      test?.type === "group"
        ? verdictOf(scope, test.children, (part) => statements(scope, part, { text: source.text }).trimEnd())
        : { passes: "", fails: undefined };
    const run = (): string => statements(scope, block.children, source);
    if (passes !== undefined) ways.push({ guard: both(earlier, passes), run });
    earlier = fails === undefined ? undefined : both(earlier, fails);
  }
  return takeEach(scope, earlier === undefined ? ways : [...ways, { guard: earlier }]);
}

/** Any other block may be skipped, or left halfway. */
function compound(scope: Scope, tokens: readonly Token[], source: Source): string {
  if (is(tokens[0], "word", /^if$/i)) return runIf(scope, tokens, source);
  for (const token of tokens) if (is(token, "group", /^\($/)) tokenValue(scope, token, source);
  const arms = is(tokens[0], "word", /^switch$/i) ? tokens.at(-1) : undefined;
  const taken = tokens.length === 3 ? blocksTaken(scope, tokens[1], arms) : undefined;
  // The label of an arm may be code as well.
  const blocks = arms ? (taken ?? arms.children.flatMap(groupsIn)) : tokens.filter(isBlock);
  return anyOf(
    blocks.map((block) => maybe(scope, () => statements(scope, block.children, source))).filter(Boolean),
  );
}

function statement(scope: Scope, tokens: readonly Token[], source: Source): string {
  const [first, ...rest] = tokens;
  if (is(first, "word", /^(?:function|filter)$/i)) define(scope, tokens, source);
  else if (is(first, "word", /^return$/i)) return pipeline(scope, rest, source);
  else if (is(first, "word", KEYWORD)) return compound(scope, tokens, source);
  else if (listIn(tokens)) {
    // Those of a script or a function are set by now. A block's get their defaults.
    for (const { name, fallback } of parametersIn(listIn(tokens)))
      if (!scope.variables.has(keyOf(name)) && fallback.length > 0)
        write(scope, name, pipeline(scope, fallback, source));
  } else return assignment(scope, tokens, source) ?? pipeline(scope, tokens, source);
  return "";
}

function assignment(scope: Scope, tokens: readonly Token[], source: Source): string | undefined {
  const sign = tokens.findIndex((token) => is(token, "operator", /^\+?=$/) || is(token, "word", /^in$/i));
  if (sign < 1 || tokens[0]?.type === "word") return undefined;
  const [first, target] = [tokens[0], tokens[sign - 1]];
  const given = trimmed(nested(scope, () => statement(scope, tokens.slice(sign + 1), source)));
  const value =
    tokens[sign]?.type === "word" ? anyItem(scope, given) : isBlock(tokens[sign + 1]) ? BLOCK + given : given;
  if (/ServerCertificateValidationCallback$/i.test(target?.text ?? "") && value === "true")
    flag(scope, "disables-tls");
  if (
    first?.type === "variable" &&
    target &&
    tokens[1]?.attached &&
    sign > 1 &&
    tokens[1].type !== "operator"
  ) {
    const name =
      target.type === "word"
        ? (target.text.split(".").at(-1) ?? "")
        : nested(scope, () => pipeline(scope, target.type === "group" ? target.children : [target], source));
    change(scope, first.text, (held) => withMember(held, name, value));
  } else if (target?.type === "variable") {
    const before = tokens[sign]?.text === "+=" ? read(scope, target.text) : "";
    write(scope, target.text, sumOf(before, value, isList(tokens[sign + 1])));
  }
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
  if (source.script !== undefined) {
    const list = listIn(tokens);
    const parameters = parametersIn(list);
    if (bind(scope, parameters, scope.args, (value) => pipeline(scope, value, source)) && list)
      trustParameters(scope, parameters, source.text.slice(list.end));
  }
  return statements(scope, tokens, source);
}
