// Changing bytes inside a file. Unlike replacing it, this makes no second copy, and loses nothing that another
// program appends meanwhile.
import {
  closeSync,
  constants,
  fstatSync,
  fsyncSync,
  futimesSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  writeSync,
} from "node:fs";

export interface Patch {
  readonly offset: number;
  readonly before: Buffer;
  /** As long as `before`. */
  readonly after: Buffer;
}

/** All patches or none. The file keeps its times, by which agents sort and sweep. Throws a clause. */
export function overwrite(address: string | Buffer, patches: readonly Patch[]): void {
  const descriptor = openSync(address, constants.O_RDWR | (constants.O_NOFOLLOW ?? 0));
  try {
    const { atime, mtime, mode, nlink } = fstatSync(descriptor);
    // Root would get past the mode.
    if ((mode & 0o222) === 0) throw new Error("it is read-only");
    if (nlink > 1) throw new Error("it is a hard link, so another file would change too");
    for (const { offset, before } of patches) {
      const now = Buffer.alloc(before.length);
      readSync(descriptor, now, 0, now.length, offset);
      if (!now.equals(before)) throw new Error("it has changed since it was read");
    }
    for (const { offset, after } of patches) {
      if (writeSync(descriptor, after, 0, after.length, offset) < after.length)
        throw new Error("a write was cut short");
    }
    fsyncSync(descriptor);
    futimesSync(descriptor, atime, mtime);
  } finally {
    closeSync(descriptor);
  }
}

function orNothing<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    // The process has ended or is another user's, or this system has no /proc.
    return [];
  }
}

/** The real paths that processes hold open, as far as Linux tells. Elsewhere it is empty. */
export const openFiles = (): Set<string> =>
  new Set(
    orNothing(() => readdirSync("/proc"))
      .filter((name) => /^\d+$/.test(name))
      .flatMap((pid) => orNothing(() => readdirSync(`/proc/${pid}/fd`)).map((fd) => `/proc/${pid}/fd/${fd}`))
      .flatMap((link) => orNothing(() => [readlinkSync(link)])),
  );
