// PowerShell text to a tree of tokens.
import { LIMITS } from "../../model/limits.ts";

export interface Token {
  /** A `string` is literal. A `template` joins its children. A `group`'s text is its opening bracket. */
  readonly type: "word" | "string" | "template" | "variable" | "group" | "operator";
  readonly text: string;
  readonly children: readonly Token[];
  /** Nothing separates it from the token before. */
  readonly attached: boolean;
  readonly start: number;
  readonly end: number;
}

interface Cursor {
  readonly source: string;
  at: number;
  fault?: "unclosed" | "nesting";
}

const SPACE = /(?:[ \t\r]|`\n){1,1000}|<#[\s\S]*?(?:#>|$)|(?<!\w=)#.*/y;
const VARIABLE = /\$(?:\{([^}]{1,200})\}|((?:\w+:(?=\w))?\w+))/y;
const OPERATOR = /\|\||&&|[\d*]?>>?(?:&\d)?|\+=|[\n;|&,=+]/y;
const WORD = /(?:`[\s\S]|[^\s(){}[\];|,&'"$=+>`]){1,5000}|[\s\S]/y;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "{": "}", "[": "]" };

function take(cursor: Cursor, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = cursor.at;
  const match = pattern.exec(cursor.source);
  if (match) cursor.at = pattern.lastIndex;
  return match;
}

type Shape = Pick<Token, "type" | "text"> & { readonly children?: readonly Token[] };

const NO_CHILDREN: readonly Token[] = [];

const tokenOf = (
  { type, text, children = NO_CHILDREN }: Shape,
  start: number,
  end: number,
  attached = true,
): Token => ({
  type,
  text,
  children,
  attached,
  start,
  end,
});

function expansion(cursor: Cursor, depth: number): Shape | undefined {
  if (cursor.source[cursor.at] !== "$") return undefined;
  if (take(cursor, /\$\(/y))
    return { type: "group", text: "(", children: tokensUntil(cursor, ")", depth + 1) };
  const name = take(cursor, VARIABLE);
  return name ? { type: "variable", text: name[1] ?? name[2] ?? "" } : undefined;
}

function template(cursor: Cursor, closer: string, depth: number): Shape {
  const children: Token[] = [];
  while (cursor.at < cursor.source.length) {
    const start = cursor.at;
    const isDoubled = closer === '"' && cursor.source.startsWith('""', start);
    if (!isDoubled && cursor.source.startsWith(closer, start)) {
      cursor.at += closer.length;
      return { type: "template", text: "", children };
    }
    const shape = expansion(cursor, depth);
    const text = shape ? "" : (take(cursor, isDoubled ? /""/y : /`[\s\S]|[^$`"\n]+|[\s\S]/y)?.[0] ?? "");
    const plain = text === "`n" ? "\n" : text.startsWith("`") || isDoubled ? text.slice(1) : text;
    children.push(tokenOf(shape ?? { type: "string", text: plain }, start, cursor.at));
  }
  cursor.fault ??= "unclosed";
  return { type: "template", text: "", children };
}

function nextShape(cursor: Cursor, depth: number): Shape {
  const first = cursor.source[cursor.at];
  const here = first === "@" && take(cursor, /@'[ \t]*\n([\s\S]*?)(?:\n'@|$)/y);
  if (here) return { type: "string", text: here[1] ?? "" };
  if (first === "@" && take(cursor, /@"[ \t]*\n/y)) return template(cursor, '\n"@', depth);
  if (first === '"' && take(cursor, /"/y)) return template(cursor, '"', depth);
  if (first === "'") {
    // Two quotes in a row stand for one.
    const pieces: string[] = [];
    while (cursor.source[cursor.at] === "'") pieces.push(take(cursor, /'([^']*)'?/y)?.[1] ?? "");
    return { type: "string", text: pieces.join("'") };
  }
  const bracket = take(cursor, /@?[({]|\[/y)?.[0];
  if (bracket)
    return {
      type: "group",
      text: bracket,
      children: tokensUntil(cursor, CLOSERS[bracket.slice(-1)], depth + 1),
    };
  const expanded = expansion(cursor, depth);
  if (expanded) return expanded;
  const operator = take(cursor, OPERATOR)?.[0];
  return operator
    ? { type: "operator", text: operator }
    : { type: "word", text: (take(cursor, WORD)?.[0] ?? "").replaceAll("`", "") };
}

function tokensUntil(cursor: Cursor, closer: string | undefined, depth: number): Token[] {
  const tokens: Token[] = [];
  if (depth > LIMITS.nesting) cursor.at = cursor.source.length;
  let previousEnd = -1;
  while (cursor.at < cursor.source.length) {
    if (take(cursor, SPACE)) continue;
    const start = cursor.at;
    if (cursor.source[start] === closer) {
      cursor.at++;
      return tokens;
    }
    const shape = nextShape(cursor, depth);
    tokens.push(tokenOf(shape, start, cursor.at, start === previousEnd));
    previousEnd = cursor.at;
  }
  if (closer !== undefined) cursor.fault ??= depth > LIMITS.nesting ? "nesting" : "unclosed";
  return tokens;
}

export function tokenisePowerShell(source: string): {
  readonly tokens: readonly Token[];
  readonly fault: Cursor["fault"];
} {
  // PowerShell takes typographic dashes and quotes for plain ones.
  const plain = source
    .replace(/[\u2013-\u2015]/g, "-")
    .replace(/[\u2018-\u201B]/g, "'")
    .replace(/[\u201C-\u201E]/g, '"');
  const cursor: Cursor = { source: plain, at: 0 };
  const tokens = tokensUntil(cursor, undefined, 0);
  return { tokens, fault: cursor.fault };
}

export const is = (token: Token | undefined, type: Token["type"], pattern: RegExp): boolean =>
  token?.type === type && pattern.test(token.text);

export const KEYWORD =
  /^(?:if|elseif|else|while|for|foreach|switch|try|catch|finally|do|begin|process|end)$/i;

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

export function split(tokens: readonly Token[], operators: readonly string[]): Token[][] {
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
