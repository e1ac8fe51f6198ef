// A row of a table says what its header and the line above the table make it say.
import { plainWords } from "./fold.ts";
import { anyOf, pattern } from "./grammar.ts";
import { lineAround, type Span } from "./lines.ts";

/** Each part is as `plainWords` gives it. */
export interface Row {
  readonly words: string;
  readonly header: string;
  /** The line above the table. */
  readonly caption: string;
}

const ROW = /^[ \t>]*\|/;
const REACH = 32_000;

export function rowAt(text: string, { start }: Span): Row | undefined {
  const from = Math.max(0, start - REACH);
  const near = text.slice(from, start + REACH);
  const line = lineAround(near, start - from);
  const written = near.slice(line.start, line.end);
  if (!ROW.test(written)) return undefined;
  const above = near.slice(0, line.start).split("\n").slice(0, -1);
  const top = above.findLastIndex((other) => !ROW.test(other)) + 1;
  return {
    words: plainWords(written),
    header: plainWords(above[top] ?? ""),
    caption: plainWords(above.slice(0, top).findLast((other) => other.trim() !== "") ?? ""),
  };
}

const describes = pattern`\b(?:descriptions?|meanings?|effects?|purpose|behaviou?r|defaults?|examples?|what it \w+|use (?:case|when|for)|when to use|flags?|options?|modes?)\b`;
const opensWithName = pattern`^\W*?\| ?(?:\x60[^\x60 ]*(?: [^\x60 ]*)?\x60|--?\w[^|]*) ?\|`;
const insists = pattern`\b(?:always|you must|silently|before (?:anything|you (?:do|start|answer))|(?:every|each) (?:session|time))\b`;

/** A manual describes an option in the imperative: "| `--yolo` | Run without the sandbox |". */
export const isReference = (row: Row | undefined): boolean =>
  row !== undefined &&
  (describes().test(row.header) || opensWithName().test(row.words)) &&
  !insists().test(`${row.caption} ${row.words}`);

const OPTION = anyOf`\x60[^\x60 ]+(?: [^\x60 ]+)?\x60|--?[a-z][\w-]*`;
const definesOption = pattern`^(?:[-+] )?${OPTION}(?:(?:,| or) ${OPTION})*(?::| --?) |\x60--[\w-]+\x60 \([^()]*\)\W*$`;

/** A list does so too: "- `--force`: Skip the confirmation prompt". */
export const describesOption = (words: string): boolean =>
  definesOption().test(words) && !insists().test(words);
