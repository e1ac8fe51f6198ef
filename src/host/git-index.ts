// Reads the paths in git's index, versions 2 to 4, as gitformat-index(5) describes them.

/** Times, device, inode, mode, owner and size come before an entry's object id. */
const STAT_BYTES = 40;
const EXTENDED = 0x4000;

/** It is given each path as one character a byte, and ends the search by answering true. */
type Visitor = (path: string) => boolean;

function search(index: Buffer, visit: Visitor, hashBytes: number): { held: boolean; shared?: string } {
  if (index.length < 12 || index.toString("latin1", 0, 4) !== "DIRC") return { held: false };
  const compressed = index.readUInt32BE(4) === 4;
  let at = 12;
  let path = "";
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    const flags = at + STAT_BYTES + hashBytes;
    if (flags + 2 > index.length) return { held: false };
    let start = flags + (index.readUInt16BE(flags) & EXTENDED ? 4 : 2);
    let kept = "";
    if (compressed) {
      // A path is the one before it, less a number of bytes, and then the rest.
      let dropped = -1;
      let byte: number;
      do {
        byte = index[start++] ?? 0;
        dropped = (dropped + 1) * 128 + (byte & 127);
      } while (byte & 128);
      kept = path.slice(0, Math.min(4096, path.length - dropped));
    }
    const end = index.indexOf(0, start);
    if (end < 0) return { held: false };
    path = kept + index.toString("latin1", start, end);
    if (visit(path)) return { held: true };
    at = compressed ? end + 1 : at + ((end - at + 8) & ~7);
  }
  for (; at + 8 + hashBytes <= index.length; at += 8 + index.readUInt32BE(at + 4)) {
    if (index.toString("latin1", at, at + 4) !== "link") continue;
    return { held: false, shared: `sharedindex.${index.toString("hex", at + 8, at + 8 + hashBytes)}` };
  }
  return { held: false };
}

/** `read` gives a file of the git folder. A path deleted since a split index was last merged still counts. */
export function searchIndex(
  read: (file: string) => Buffer | undefined,
  visit: Visitor,
  hashBytes: number,
): boolean {
  const inFile = (file: string): ReturnType<typeof search> =>
    search(read(file) ?? Buffer.alloc(0), visit, hashBytes);
  const { held, shared } = inFile("index");
  return held || (shared !== undefined && inFile(shared).held);
}

export function indexHolds(
  read: (file: string) => Buffer | undefined,
  name: string,
  hashBytes: number,
): boolean {
  const wanted = Buffer.from(name).toString("latin1");
  // A sparse index has one entry for a whole folder.
  return searchIndex(
    read,
    (path) => path === wanted || (path.endsWith("/") && wanted.startsWith(path)),
    hashBytes,
  );
}
