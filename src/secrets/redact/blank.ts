// What takes a key's place: text of the same length, that leaves JSON and base64 valid.
import type { Span } from "../rule.ts";

const filler = (length: number): string => "REDACTED".padEnd(length, "x").slice(0, length);

/** An escape at any depth of JSON inside JSON, a line break, or base64's padding. */
const KEPT = /\\+(?:u[\da-fA-F]{4}|.)?|[\r\n]+|=+(?![\w+/-])/g;
/** More than an escape is long, ten strings deep. */
const MARGIN = 1100;

/**
 * The new text of a span, one character a byte. In JSON, a span that leaves its string, as a private key in a
 * list of lines does, loses only its long runs of base64: the rest may be structure.
 */
export function blanked(text: string, span: Span, isJson: boolean): string {
  // A match can begin or end in the middle of an escape.
  const from = Math.max(0, span.start - MARGIN);
  const around = text.slice(from, span.end + 6);
  const inSpan = (whole: string): string => whole.slice(span.start - from, span.end - from);
  const leavesString = isJson && /["\n]/.test(inSpan(around.replace(/\\./g, "__")));
  const key = inSpan(around);
  const free = inSpan(around.replace(KEPT, (kept) => "\n".repeat(kept.length)));
  const pieces = [...key];
  for (const { 0: run, index } of free.matchAll(leavesString ? /[A-Za-z\d+/]{32,}/g : /[^\n]+/g))
    for (const [at, character] of [...filler(run.length)].entries()) pieces[index + at] = character;
  // A key can also be written as escapes.
  return pieces.join("").replace(/(?<=\\u)[\da-fA-F]{4}/g, "0078");
}
