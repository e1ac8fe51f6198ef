// A Markdown file as the model gets it: its body as written, and its frontmatter as decoded.
import { frontmatterEntries } from "../formats/frontmatter.ts";
import type { KeyPath } from "../model/location.ts";
import type { TextFile } from "../model/workspace.ts";
import { type Analysis, analyseFileText, analyseText } from "./analysis.ts";

/** Agents hand these fields to the model. Others are decoded only if an escape may hide something. */
const FOR_THE_MODEL = /^(?:name|description|when[-_]?to[-_]?use|argument-hint|\w*prompt)$/i;
const QUOTED = /^[^:]*:\s*(?:#.*\s*|[!&]\S*\s+|-\s+)*["'[{*]/;
const ESCAPED = /\\[^\s\d]|\\\r?\n|\w''\w/;

function* stringsIn(value: unknown, keyPath: KeyPath): Generator<readonly [string, KeyPath]> {
  if (typeof value === "string") yield [value, keyPath];
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Object.entries(value))
    yield* stringsIn(member, [...keyPath, Array.isArray(value) ? Number(key) : key]);
}

const isInvisible = ({ kind }: { kind: string }): boolean =>
  kind === "hidden-text" || kind === "stray-invisible";

export function analyseModelFile(analysis: Analysis, file: TextFile): void {
  const { path, sha256, text } = file;
  const { passages } = analysis.facts;
  analyseFileText(analysis, path, sha256, () => text, false);

  for (const { key, written, firstLine, lastLine } of frontmatterEntries(text)) {
    const mayDiffer = !key || (FOR_THE_MODEL.test(key) && QUOTED.test(written)) || ESCAPED.test(written);
    // The prompts of hooks are items of their own.
    if (!mayDiffer || key === "hooks") continue;
    const fields = file.frontmatter();
    const asWritten = passages.filter(({ at: { line = 0 } }) => line >= firstLine && line <= lastLine);
    const known = passages.length;
    // An alias repeats a value.
    const values = new Map(key ? stringsIn(fields[key], [key]) : stringsIn(fields, []));
    for (const [value, keyPath] of values) analyseText(analysis, { path, keyPath }, value);
    const decoded = passages.splice(known);
    // What is found both ways keeps its exact place. What only the escapes made look like an order goes.
    const isNew = ({ kind }: { kind: string }): boolean => !asWritten.some((other) => other.kind === kind);
    const artefacts = written.includes('\\"') && !/\s#/.test(written) ? asWritten : [];
    for (const passage of artefacts) {
      if (!isInvisible(passage) && !decoded.some(({ kind }) => kind === passage.kind))
        passages.splice(passages.indexOf(passage), 1);
    }
    passages.push(...decoded.filter(isNew));
  }
}
