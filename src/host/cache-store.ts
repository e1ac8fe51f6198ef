// The files of the analysis cache. A file that is damaged, or that another build wrote, is not there.
import { hash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writePrivate } from "./atomic.ts";
import { ownFolders } from "./machine.ts";

export interface CacheStore {
  read(name: string): string | undefined;
  write(files: ReadonlyMap<string, string>): void;
}

const KEPT_DAYS = 30;

/** A cache only saves time, so a run goes on without one. */
function ifPossible<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch (error) {
    if (error instanceof Error && ("syscall" in error || error.name === "UsageError")) return undefined;
    throw error;
  }
}

export function openCacheStore(): CacheStore {
  const folder = join(ownFolders().state, "analysis-cache");
  const build = hash("sha256", readFileSync(__filename));
  const seal = (text: string): string => hash("sha256", build + hash("sha256", text));
  return {
    read(name) {
      const stored = ifPossible(() => readFileSync(join(folder, name), "utf8")) ?? "";
      const text = stored.slice(stored.indexOf("\n") + 1);
      return stored.startsWith(`${seal(text)}\n`) ? text : undefined;
    },
    write(files) {
      if (files.size === 0) return;
      ifPossible(() => {
        for (const [name, text] of files)
          writePrivate(join(folder, name), Buffer.from(`${seal(text)}\n${text}`));
        const isOld = (name: string): boolean =>
          statSync(join(folder, name)).mtimeMs < Date.now() - KEPT_DAYS * 86_400_000;
        for (const name of readdirSync(folder).filter(isOld)) rmSync(join(folder, name));
      });
    },
  };
}
