/** Text to bytes, in the encoding and with the byte order mark of the file that it was decoded from. */
export function encodeLike(text: string, original?: Buffer): Buffer {
  const mark = original?.toString("hex", 0, 3) ?? "";
  if (mark.startsWith("fffe")) return Buffer.from(`\uFEFF${text}`, "utf16le");
  if (mark.startsWith("feff")) return Buffer.from(`\uFEFF${text}`, "utf16le").swap16();
  return Buffer.from(mark === "efbbbf" ? `\uFEFF${text}` : text);
}

/** The line end for lines that are added to `text`. */
export const lineEndOf = (text: string): string => (text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n");

/** JSON with the line ends of the text that it replaces. */
export const jsonLike = (value: unknown, old = "", indent: string | number = 2): string =>
  `${JSON.stringify(value, null, indent)}\n`.replaceAll("\n", lineEndOf(old));
