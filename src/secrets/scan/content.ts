// A file's bytes as the engine wants them: UTF-8, and nothing of a binary file.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { streamFile } from "../../host/file-stream.ts";

const SNIFFED = 8 * 1024;

export const isBinary = (start: Buffer): boolean => start.subarray(0, SNIFFED).includes(0);

/** Nothing but NULs, as in a sparse file, which a crash can leave gigabytes long. */
export const isHole = (piece: Buffer): boolean =>
  piece.length > SNIFFED && piece[0] === 0 && piece.subarray(1).equals(piece.subarray(0, -1));

/** Turns each piece of a UTF-16 file into UTF-8. Absent if the file's first bytes do not say UTF-16. */
export function utf16Reader(start: Buffer): ((piece: Buffer) => Buffer) | undefined {
  const encoding = getBOMEncoding(start);
  if (encoding === null || encoding === "utf-8") return undefined;
  const decoder = new TextDecoder(encoding);
  return (piece) => Buffer.from(decoder.decode(piece, { stream: true }));
}

/** By its first bytes. A file that cannot be opened may. */
export function holdsText(address: string | Buffer): boolean {
  let isText = false;
  const { state } = streamFile(address, Number.POSITIVE_INFINITY, (start) => {
    isText = utf16Reader(start) !== undefined || !isBinary(start);
    return false;
  });
  return isText || state === "unread";
}
