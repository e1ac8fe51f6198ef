// One tolerant tokeniser for the scripting languages. It takes out comments, turns interpolation into
// concatenation and Python's indentation into brackets, and pairs the brackets. Data flow needs no more.
import { LIMITS } from "../../model/limits.ts";

export type CodeLanguage = "python" | "javascript" | "perl" | "ruby" | "php";

/** Parallel lists, since a bundle has a million tokens. */
export interface Tokens {
  /** A string's text is `"` and then its value. An indented block opens with `{:`. */
  readonly texts: string[];
  positions: Int32Array;
  /** For an opening bracket, the index of its partner; for any other token, its own index. */
  ends: Int32Array;
  tooDeep: boolean;
  /** How many more tokens may be searched through. It keeps the whole walk linear. */
  steps: number;
}

interface Lexer extends Tokens {
  readonly source: string;
  readonly language: CodeLanguage;
  readonly open: number[];
  readonly indents: number[];
  /** After one `/` on a line has failed to start a pattern, the others are not tried. */
  noPatternBefore: number;
}

const NAME = /[$@]?[\w$\u0080-\uFFFF]+/y;
const OPERATOR =
  /\.\.\.|[=!]==?|=>|->|::|\?\?=?|\?\.(?!\d)|\|\|=?|&&|\*\*|<<|[<>]=|[-+.:]=|\+\+|--|=~|[\s\S]/y;
const SPACE = /\s*/y;
const CONTINUATION = /[.?:+|&,={]|\/[/*]/y;
const PATTERN = /\/(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,2000}\]){1,20000}\/[a-z]*/y;
const HERE_DOCUMENT = /<<[<~-]?(["']?)([A-Z_]{2,40})\1/y;
const BEFORE_OPERAND =
  /^(?:return|typeof|case|in|of|else|yield|await|void|throw|if|unless|when|and|or|not|split)$/;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", "\n": "" };

/** A letter, a digit, `_` or `$`. */
const isNameCode = (code: number): boolean =>
  (code >= 97 && code <= 122) ||
  (code >= 65 && code <= 90) ||
  (code >= 48 && code <= 57) ||
  code === 95 ||
  code === 36 ||
  code >= 128;

export const isName = (text: string): boolean =>
  text !== "" && (isNameCode(text.charCodeAt(0)) || text[0] === "@");

function doubled(numbers: Int32Array): Int32Array {
  const larger = new Int32Array(numbers.length * 2);
  larger.set(numbers);
  return larger;
}

function push(lexer: Lexer, text: string, position: number): void {
  const index = lexer.texts.length;
  if (index === lexer.ends.length) {
    lexer.ends = doubled(lexer.ends);
    lexer.positions = doubled(lexer.positions);
  }
  lexer.ends[index] = index;
  lexer.positions[index] = position;
  lexer.texts.push(text);
}

function open(lexer: Lexer, bracket: string, position: number): void {
  lexer.open.push(lexer.texts.length);
  push(lexer, bracket, position);
}

function close(lexer: Lexer, position: number): void {
  const start = lexer.open.pop();
  if (start === undefined) return;
  lexer.ends[start] = lexer.texts.length;
  push(lexer, ")", position);
}

function matchAt(pattern: RegExp, source: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(source);
}

/** Where a match of a sticky pattern ends, without the cost of making the match. */
function endOfMatch(pattern: RegExp, source: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(source) ? pattern.lastIndex : at;
}

function endsOperand({ texts }: Lexer): boolean {
  const last = texts.at(-1) ?? "";
  return (
    last === ")" ||
    last[0] === '"' ||
    last === "++" ||
    last === "--" ||
    (isName(last) && !BEFORE_OPERAND.test(last))
  );
}

function cook(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(
    /\\(?:x([\da-f]{2})|u(00[\da-f]{2})|([\s\S]))/gi,
    (whole, byte?: string, unit?: string, other?: string) => {
      if (other === undefined) return String.fromCharCode(Number.parseInt(byte ?? unit ?? "", 16));
      return ESCAPES[other] ?? (/\w/.test(other) ? whole : other);
    },
  );
}

/** Where a string ends if nothing nests in it. A quote that is never closed stops at the end of its line. */
function closingQuote({ source, language }: Lexer, start: number, limit: number, quote: string): number {
  const oneLine = quote.length === 1 && (language === "python" || language === "javascript");
  let at = start;
  while (at < limit) {
    const character = source[at];
    if ((character === quote[0] && source.startsWith(quote, at)) || (oneLine && character === "\n")) break;
    at += character === "\\" ? 2 : 1;
  }
  return Math.min(at, limit);
}

function interpolationOpener(language: CodeLanguage, quote: string, prefix: string): string | undefined {
  if (language === "python") return prefix.includes("f") ? "{" : undefined;
  if (language === "javascript") return quote === "`" ? "${" : undefined;
  if (quote === "'") return undefined;
  return language === "ruby" ? "#{" : "$";
}

function lexString(lexer: Lexer, from: number, limit: number, prefix: string): number {
  const { source, language } = lexer;
  const mark = source[from] ?? "";
  const quote = language === "python" && source.startsWith(mark.repeat(3), from) ? mark.repeat(3) : mark;
  const opener = interpolationOpener(language, mark, prefix);
  const chunk = (start: number, end: number): void =>
    push(
      lexer,
      `"${prefix.includes("r") ? source.slice(start, end) : cook(source.slice(start, end))}`,
      start,
    );
  let start = from + quote.length;
  const nests = opener === "${" || opener === "#{";
  const end = nests ? limit : closingQuote(lexer, start, limit, quote);
  if (opener === undefined) {
    chunk(start, end);
    return source[end] === "\n" ? end : end + quote.length;
  }
  if (mark === "`" && language !== "javascript") push(lexer, "system", from);
  open(lexer, "(", from);
  let at = start;
  while (at < end && !(nests && source[at] === mark)) {
    const variable = opener === "$" && source[at] === "$" ? matchAt(NAME, source, at)?.[0] : undefined;
    if (source[at] === "\\" || (opener === "{" && source.startsWith("{{", at))) at += 2;
    else if (
      source[at] !== opener[0] ||
      !source.startsWith(opener, at) ||
      (opener === "$" && (variable ?? "").length < 2)
    )
      at++;
    else {
      chunk(start, at);
      push(lexer, "+", at);
      open(lexer, "(", at);
      if (variable) push(lexer, variable, at);
      at = variable ? at + variable.length : lex(lexer, at + opener.length, end, true);
      close(lexer, at);
      push(lexer, "+", at);
      start = at;
    }
  }
  chunk(start, Math.min(at, end));
  close(lexer, at);
  return Math.min(at, end) + quote.length;
}

function lineEnd(source: string, at: number): number {
  const end = source.indexOf("\n", at);
  return end < 0 ? source.length : end;
}

/** Handles a line break, and returns where the next token may start. */
function lineBreak(lexer: Lexer, from: number): number {
  const { source, language, indents, texts } = lexer;
  const next = endOfMatch(SPACE, source, from);
  const inside = texts[lexer.open.at(-1) ?? -1] ?? "{:";
  if (language !== "python") {
    const mayEnd = language !== "perl" && language !== "php" && inside[0] === "{" && endsOperand(lexer);
    if (mayEnd && endOfMatch(CONTINUATION, source, next) === next) push(lexer, ";", from);
  } else if (inside === "{:" && source[next] !== "#") {
    const indent = next - source.lastIndexOf("\n", next - 1) - 1;
    if (texts.at(-1) === ":" && indent > (indents.at(-1) ?? 0)) {
      indents.push(indent);
      open(lexer, "{:", from);
    }
    while (indent < (indents.at(-1) ?? 0)) {
      indents.pop();
      close(lexer, from);
    }
    push(lexer, ";", from);
  }
  return next;
}

const TYPE_ARGUMENTS =
  /(?<=\w)<(?:[A-Z]\w{2}|T\b|string|number|boolean|unknown|any|void)[\w ,.|[\]<>]{0,120}>(?=\s*[(),;={}]|\[\])/y;

/** TypeScript's `<string, Item>` would be taken for comparisons and a comma. */
function afterTypeArguments(source: string, at: number): number | undefined {
  const found = matchAt(TYPE_ARGUMENTS, source, at)?.[0];
  return found === undefined ? undefined : at + found.length;
}

/** Skips a comment, a pattern or a here-document, if one starts at `at`. */
function skipText(lexer: Lexer, at: number, interpolated: boolean): number | undefined {
  const { source, language } = lexer;
  const character = source[at];
  if (character === "#")
    return interpolated || (language === "javascript" && at > 0) ? undefined : lineEnd(source, at);
  if (language === "python") return undefined;
  if (character === "=") {
    const isManual =
      language !== "javascript" && source[at - 1] === "\n" && /[a-z]/.test(source[at + 1] ?? "");
    return isManual
      ? lineEnd(source, matchAt(/^=(?:cut|end)\b/gm, source, at)?.index ?? source.length)
      : undefined;
  }
  if (character === "<") {
    if (language === "javascript") return afterTypeArguments(source, at);
    const here = matchAt(HERE_DOCUMENT, source, at);
    if (!here) return undefined;
    const start = lineEnd(source, at);
    const ending = new RegExp(`^[ \\t]*${here[2]}\\b`, "gm");
    const end = matchAt(ending, source, start)?.index ?? source.length;
    push(lexer, `"${source.slice(start + 1, end)}`, at);
    return lineEnd(source, end);
  }
  if (language === "javascript" || language === "php") {
    if (source[at + 1] === "/") return lineEnd(source, at);
    if (source[at + 1] === "*") return (source.indexOf("*/", at + 2) + 1 || source.length) + 1;
  }
  if (endsOperand(lexer) || at < lexer.noPatternBefore) return undefined;
  const pattern = matchAt(PATTERN, source, at)?.[0];
  if (pattern) push(lexer, "0", at);
  else lexer.noPatternBefore = lineEnd(source, at);
  return pattern ? at + pattern.length : undefined;
}

/** A name, an operator, or a Python string with its prefix. */
function lexWord(lexer: Lexer, from: number, limit: number): number {
  const { source, language } = lexer;
  let end = source[from] === "@" ? from + 1 : from;
  while (end < source.length && isNameCode(source.charCodeAt(end))) end++;
  if (end === from) end = endOfMatch(OPERATOR, source, from);
  // Perl needs no space in `print$line`.
  if (language === "perl")
    end = from + (/^[a-z]+(?=\$)/.exec(source.slice(from, end))?.[0].length ?? end - from);
  const text = source.slice(from, end);
  if (language === "python" && /["']/.test(source[end] ?? "") && /^[rbfu]{1,2}$/i.test(text))
    return lexString(lexer, end, limit, text.toLowerCase());
  push(lexer, text, from);
  return end;
}

/** With `interpolated`, it stops after the `}` that ends the expression in a string. */
function lex(lexer: Lexer, from: number, limit: number, interpolated: boolean): number {
  const { source } = lexer;
  const depth = lexer.open.length;
  let at = from;
  lexer.tooDeep ||= depth > LIMITS.nesting * 2;
  while (at < limit && depth <= LIMITS.nesting * 2) {
    const character = source[at] ?? "";
    switch (character) {
      case " ":
        at++;
        break;
      case "\n":
        at = lineBreak(lexer, at);
        break;
      case "\\":
        at += source[at + 1] === "\n" ? 2 : 1;
        break;
      case '"':
      case "'":
      case "`":
        at = lexString(lexer, at, limit, "");
        break;
      case "(":
      case "[":
      case "{":
        open(lexer, character, at++);
        break;
      case ")":
      case "]":
      case "}":
        if (lexer.open.length > depth) close(lexer, at);
        else if (interpolated) return at + 1;
        at++;
        break;
      case ",":
      case ";":
        push(lexer, character, at++);
        break;
      case "#":
      case "/":
      case "<":
      case "=":
        at = skipText(lexer, at, interpolated) ?? lexWord(lexer, at, limit);
        break;
      default:
        at = character < " " ? at + 1 : lexWord(lexer, at, limit);
    }
  }
  while (lexer.open.length > depth) close(lexer, limit);
  return limit;
}

/** A plugin's hooks start and import the same files over and over. */
const recent = new Map<string, Lexer>();
let recentTokens = 0;
const MOST_RECENT_TOKENS = 500_000;

export function tokenise(source: string, language: CodeLanguage): Readonly<Tokens> {
  const known = recent.get(source);
  if (known?.language === language) return known;
  if (recentTokens > MOST_RECENT_TOKENS) {
    recent.clear();
    recentTokens = 0;
  }
  const capacity = 16 + (source.length >> 2);
  const lexer: Lexer = {
    source,
    language,
    texts: [],
    positions: new Int32Array(capacity),
    ends: new Int32Array(capacity),
    open: [],
    indents: [],
    noPatternBefore: 0,
    tooDeep: false,
    steps: 100_000 + source.length * 40,
  };
  lex(lexer, 0, source.length, false);
  const { length } = lexer.texts;
  lexer.ends = lexer.ends.subarray(0, length);
  lexer.positions = lexer.positions.subarray(0, length);
  recent.set(source, lexer);
  recentTokens += length;
  return lexer;
}
