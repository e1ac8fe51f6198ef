// The only file that names the Python parser.
import type { TreeCursor } from "@lezer/common";

export interface Tree {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly children: readonly Tree[];
}

export interface Parsed {
  readonly tree: Tree;
  /** The offset of the first syntax error. */
  readonly error: number | undefined;
}

const NO_CHILDREN: readonly Tree[] = [];

function read(text: string): Parsed {
  const { parser } = require("@lezer/python") as typeof import("@lezer/python");
  let error: number | undefined;
  function copy(cursor: TreeCursor, depth: number): Tree {
    const { type, from, to } = cursor;
    // In a very long file the parser closes the list of statements by force, and marks that with an error on white space.
    if (type.isError && (depth > 1 || text.slice(from, to).trim() !== "")) error ??= from;
    if (!cursor.firstChild()) return { type: type.name, start: from, end: to, children: NO_CHILDREN };
    const children: Tree[] = [];
    do if (cursor.name !== "Comment") children.push(copy(cursor, depth + 1));
    while (cursor.nextSibling());
    cursor.parent();
    return { type: type.name, start: from, end: to, children };
  }
  const tree = copy(parser.parse(text).cursor(), 0);
  return { tree, error };
}

/** Valid Python that the parser's grammar lacks, and text of the same length that it takes. */
const GAPS: readonly (readonly [RegExp, (written: string) => string])[] = [
  [/\byield(?=[ \t]*(?:#|\)|$))/gm, () => "None "],
  // The lowering reads words from the real text, and so still sees `with` and `as`.
  [/^[ \t]*(?:async +)?with\b.*\bas +[([]/gm, (head) => head.replace(/\bas\b/g, "or")],
  [
    /^[ \t]*(?:async +)?with ?\([\s\S]{0,4000}?:(?=[ \t]*(?:#|$))/gm,
    (head) => head.replace(/(?:async +)?with/, (words) => "if".padEnd(words.length)).replace(/\bas\b/g, "or"),
  ],
  [/\\(?=\{\{|\}\})|\*(?=\w+(?:, ?\w+)+ in )|(?<=, ?)\*(?=\w+ in )/g, () => " "],
  [/\.(?<=[^\w.]\d{1,20}\.)(?=[ \t]*[-+*/,)\]:\n])/g, () => "0"],
  [/^[ \t]*case .*/gm, (line) => line.replace(/(?<=\w)\(\)/g, "  ")],
];

/** The tree's offsets are those of `text`. */
export const parsePython = (text: string): Parsed =>
  read(`${GAPS.reduce((all, [gap, bridge]) => all.replace(gap, bridge), text)}\n`);

/** An operand of `and` or `or`, with the number of `not`s before it. */
export interface Term {
  readonly negations: number;
  readonly tree: Tree;
}

export const isLogic = ({ type, children: [first, second] }: Tree): boolean =>
  type === "UnaryExpression"
    ? first?.type === "not"
    : type === "BinaryExpression" && (second?.type === "and" || second?.type === "or");

export const isComparison = ({ type, children: [, sign] }: Tree): boolean =>
  type === "BinaryExpression" && /^(?:CompareOp|in|not|is)$/.test(sign?.type ?? "");

/**
 * The alternatives of a chain of `or`, `and` and `not`, each a list of terms that must all hold. The parser lets `not`
 * take in all that follows it, where Python gives it one term.
 */
export function alternativesOf(chain: Tree): Term[][] {
  const alternatives: Term[][] = [[]];
  let negations = 0;
  function visit(tree: Tree): void {
    if (tree.type === "or") alternatives.push([]);
    else if (tree.type === "not") negations++;
    else if (isLogic(tree)) tree.children.forEach(visit);
    else if (tree.type !== "and") {
      alternatives.at(-1)?.push({ negations, tree });
      negations = 0;
    }
  }
  visit(chain);
  return alternatives;
}

const ESCAPES: Readonly<Record<string, string>> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
};

export function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(
    /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|([0-7]{1,3})|([\s\S]))/g,
    (whole, hex?: string, wide?: string, octal?: string, letter?: string) =>
      letter === undefined
        ? String.fromCharCode(Number.parseInt(octal ?? hex ?? wide ?? "", octal ? 8 : 16))
        : (ESCAPES[letter] ?? whole),
  );
}
