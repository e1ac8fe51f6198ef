// The files of the analysis cache. One that is damaged, or that another build or another folder holds, is not there.
import { createHash, type Hash } from "node:crypto";
import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { stateIdentity } from "./compile-cache.ts";
import { ownFolders } from "./machine.ts";

/** A file has parts, so that megabytes of text need not be joined. They hold no NUL, which JSON never does. */
export interface CacheStore {
  read(name: string): string[] | undefined;
  write(files: ReadonlyMap<string, readonly string[]>): void;
}

/** A whole report holds only on the day that it was made. */
export const REPORT_PREFIX = "report-";

const OWN_NAME = new RegExp(`^(?:${REPORT_PREFIX})?[\\da-f]{32}$`);
const keptDays = (name: string): number => (name.startsWith(REPORT_PREFIX) ? 1 : 30);
const SEAL_BYTES = 64;
const END_OF_PART = Buffer.from([0]);

/** A cache only saves time, so a run goes on without one. */
function ifPossible<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  }
}

let build: string | undefined;

/** Only a run that trusts the state folder writes to it, and no checkout can foresee that folder's identity. */
function startSeal(): Hash {
  build ??= readFileSync(join(__dirname, "build-hash.txt"), "utf8");
  return createHash("sha256").update([build, process.version, stateIdentity(), ""].join("\n"));
}

export function openCacheStore(): CacheStore {
  const folder = join(ownFolders().state, "analysis-cache");

  function read(name: string): string[] | undefined {
    const path = join(folder, name);
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
    const stored = readFileSync(path);
    const end = Math.max(0, stored.length - SEAL_BYTES);
    const seal = startSeal().update(stored.subarray(0, end)).digest("hex");
    if (stored.toString("latin1", end) !== seal) return undefined;
    const parts: string[] = [];
    for (let start = 0; start < end; ) {
      const next = stored.indexOf(0, start);
      parts.push(stored.toString("utf8", start, next));
      start = next + 1;
    }
    return parts;
  }

  /** Half a file lacks its seal, so it needs no staging. */
  function write(name: string, parts: readonly string[]): void {
    const seal = startSeal();
    rmSync(join(folder, name), { force: true });
    const descriptor = openSync(join(folder, name), "wx", 0o600);
    try {
      for (const part of parts) {
        for (const bytes of [Buffer.from(part), END_OF_PART]) {
          seal.update(bytes);
          writeFileSync(descriptor, bytes);
        }
      }
      writeFileSync(descriptor, seal.digest("hex"));
    } finally {
      closeSync(descriptor);
    }
  }

  return {
    read: (name) => ifPossible(() => read(name)),
    write(files) {
      if (files.size === 0) return;
      ifPossible(() => {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        for (const [name, parts] of files) write(name, parts);
        const isOld = (name: string): boolean =>
          OWN_NAME.test(name) &&
          statSync(join(folder, name)).mtimeMs < Date.now() - keptDays(name) * 86_400_000;
        for (const name of readdirSync(folder).filter(isOld)) rmSync(join(folder, name), { force: true });
      });
    },
  };
}
