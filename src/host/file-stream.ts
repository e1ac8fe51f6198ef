// Every file of a tree, and a file's bytes piece by piece, in constant memory.
import { closeSync, constants, type Dirent, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { sep } from "node:path";
import { causeOf, isMissing } from "./errors.ts";

/** `path` is relative to the root, with forward slashes. */
type TreeEntry =
  | { readonly type: "file"; readonly path: string; readonly address: string | Buffer }
  | { readonly type: "link" | "other"; readonly path: string }
  | { readonly type: "unread"; readonly path: string; readonly reason: string };

// Names are carried as their bytes, one a character, since a name need not be UTF-8.
const isAscii = (name: string): boolean => !/[\x80-\xff]/.test(name);
const addressOf = (name: string): string | Buffer => (isAscii(name) ? name : Buffer.from(name, "latin1"));

/** Links are not followed, and a folder for which `enter` is false is not opened. */
export function* walkFiles(root: string, enter: (path: string) => boolean): Iterable<TreeEntry> {
  const folders = [{ raw: Buffer.from(root).toString("latin1"), prefix: "" }];
  for (let folder = folders.pop(); folder; folder = folders.pop()) {
    let entries: Dirent[];
    try {
      entries = readdirSync(addressOf(folder.raw), { withFileTypes: true, encoding: "latin1" });
    } catch (error) {
      if (!isMissing(error)) yield { type: "unread", path: folder.prefix || ".", reason: causeOf(error) };
      continue;
    }
    const inAscii = isAscii(folder.raw);
    for (const entry of entries) {
      const raw = folder.raw + sep + entry.name;
      const name = addressOf(entry.name);
      const path = folder.prefix + name.toString();
      if (entry.isFile())
        yield { type: "file", path, address: inAscii && name === entry.name ? raw : addressOf(raw) };
      else if (!entry.isDirectory()) yield { type: entry.isSymbolicLink() ? "link" : "other", path };
      else if (enter(path)) folders.push({ raw, prefix: `${path}/` });
    }
  }
}

type Streamed =
  | { readonly state: "read" | "missing" | "too-large" }
  | { readonly state: "unread"; readonly reason: string };

const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0) | (constants.O_NOFOLLOW ?? 0);
const PIECE = 256 * 1024;
let piece: Buffer | undefined;

/** Passes a file to `take` in pieces, until it gives false. A piece is overwritten by the next. */
export function streamFile(
  address: string | Buffer,
  limit: number,
  take: (bytes: Buffer) => boolean,
): Streamed {
  piece ??= Buffer.allocUnsafeSlow(PIECE);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(address, OPEN_FLAGS);
    let got = readSync(descriptor, piece, 0, PIECE, null);
    // Most files fit in one piece, and then their size is known without asking.
    if ((got === PIECE ? fstatSync(descriptor).size : got) > limit) return { state: "too-large" };
    while (got > 0 && take(piece.subarray(0, got))) got = readSync(descriptor, piece, 0, PIECE, null);
    return { state: "read" };
  } catch (error) {
    // An error of `take` is not the file's.
    if (!(error instanceof Error && "syscall" in error)) throw error;
    return isMissing(error) ? { state: "missing" } : { state: "unread", reason: causeOf(error) };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
