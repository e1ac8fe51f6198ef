// The only file that names the parsers of JavaScript and TypeScript. Both give ESTree.
import type { ESTree } from "meriyah";

export type { ESTree };

export interface Parsed {
  readonly body: readonly ESTree.Node[];
  /** The offset of the first syntax error. */
  readonly error: number | undefined;
}

function parseJavaScript(text: string): ESTree.Node[] {
  const { parse } = require("meriyah") as typeof import("meriyah");
  const sourceType = /^\s*(?:import\s*[\w{*"']|export\s)|\bimport\.meta\b/m.test(text)
    ? "module"
    : "commonjs";
  return parse(text, {
    sourceType,
    next: true,
    webcompat: true,
    validateRegex: false,
    ranges: { start: true, end: true },
  }).body;
}

/** This parser is the slower one, and takes whatever any runtime does: types, JSX, `await` beside `require`. */
function parseAnyDialect(text: string, jsx: boolean): ESTree.Node[] {
  const { parse } = require("@babel/parser") as typeof import("@babel/parser");
  return parse(text, {
    sourceType: "unambiguous",
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
    allowImportExportEverywhere: true,
    allowUndeclaredExports: true,
    attachComment: false,
    createImportExpressions: true,
    errorRecovery: true,
    plugins: [
      ["estree", { classFeatures: true }],
      "typescript",
      "decorators-legacy",
      ...(jsx ? ["jsx" as const] : []),
    ],
  }).program.body as unknown as ESTree.Node[];
}

/** The tree, or the offset of the error. */
function attempt(parse: () => ESTree.Node[]): ESTree.Node[] | number {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return (error as { pos?: number }).pos ?? 0;
  }
}

/** How often the line with an error is left out, to read the rest. */
const MOST_REPAIRS = 4;

export function parseScript(text: string, path: string): Parsed {
  const plain = /\.[cm]?tsx?$/i.test(path) ? 0 : attempt(() => parseJavaScript(text));
  if (typeof plain !== "number") return { body: plain, error: undefined };
  const jsx = !/\.[cm]?ts$/i.test(path);
  let error: number | undefined;
  let rest = text;
  for (let round = 0; round <= MOST_REPAIRS + 1; round++) {
    const result = attempt(() => parseAnyDialect(rest, jsx));
    if (typeof result !== "number") return { body: result, error };
    error ??= result;
    const start = rest.lastIndexOf("\n", result - 1) + 1;
    const end = rest.indexOf("\n", result);
    // At last, only what comes before the statement with the first error is read.
    if (round >= MOST_REPAIRS || end < 0)
      rest = /^[\s\S]*[\n;](?=[^\s})\]])/.exec(text.slice(0, error + 1))?.[0] ?? "";
    else rest = rest.slice(0, start).padEnd(end) + rest.slice(end);
  }
  return { body: [], error };
}
