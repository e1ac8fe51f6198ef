// The only writer of users' files.
import { checkAlone, checkReplaceable, removeFile, type Staged, stage } from "../host/atomic.ts";
import { causeOf } from "../host/errors.ts";
import { realLocation } from "../host/output-file.ts";
import { UsageError } from "../model/errors.ts";
import { type FileChange, readFromDisk, sameBytes } from "./draft.ts";

/** A write that stopped. Each file is wholly old or wholly new, and `written` says which are new. */
export class WriteError extends UsageError {
  readonly written: readonly string[];

  constructor(message: string, written: readonly string[]) {
    super(message);
    this.written = written;
  }
}

function checkUnchanged({ path, before }: FileChange): void {
  if (realLocation(path) !== path || !sameBytes(readFromDisk(path).before, before)) {
    throw new Error("it was changed after the preview");
  }
}

/** Why the writer would refuse this file, as a clause. */
export function obstacleTo(path: string): string | undefined {
  try {
    checkReplaceable(path);
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

/**
 * Checks every file, backs up, puts all new content on the disk, and only then renames each file into
 * place and reads it back: a full disk or a refused file stops the run before its first change.
 * `backUp` saves what it needs and gives the folder, which is also the result.
 */
export function writeChanges(
  changes: readonly FileChange[],
  backUp?: (changes: readonly FileChange[]) => string,
): string | undefined {
  if (changes.length === 0) return undefined;
  const written: string[] = [];
  const staged = new Map<FileChange, Staged>();
  let backup: string | undefined;

  function step(what: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      const saved = backup ? ` The backup is in ${backup}.` : "";
      const state =
        written.length === 0 ? "Nothing was changed." : `Already written: ${written.join(", ")}.${saved}`;
      const cause = causeOf(error).replace(/\.$/, "");
      throw new WriteError(
        `Cannot ${what}: ${cause}. ${state} Run the command again when that is settled.`,
        written,
      );
    }
  }

  function forEach(action: (change: FileChange) => void): void {
    for (const change of changes) step(`write ${change.path}`, () => action(change));
  }

  forEach((change) => {
    checkReplaceable(change.path);
    checkUnchanged(change);
  });
  step("make the backup", () => {
    backup = backUp?.(changes);
  });
  try {
    // A removal stages an empty file, by which other runs know of it.
    forEach((change) => staged.set(change, stage(change.path, change.after ?? Buffer.alloc(0), change.mode)));
    forEach((change) => {
      checkAlone(change.path);
      checkUnchanged(change);
    });
    forEach((change) => {
      checkUnchanged(change);
      if (change.after) staged.get(change)?.commit();
      else removeFile(change.path);
      written.push(change.path);
      if (!sameBytes(readFromDisk(change.path).before, change.after)) {
        throw new Error("it does not read back as it was written");
      }
    });
  } finally {
    for (const file of [...staged.values()].reverse()) file.discard();
  }
  return backup;
}
