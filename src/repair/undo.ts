// Takes back one run that changed users' files.
import { removeIfEmpty, sweep } from "../host/atomic.ts";
import { type Backup, digestOf, discardBackup, savedBytes } from "./backups.ts";
import { type FileChange, readFromDisk } from "./draft.ts";
import { inSafeOrder } from "./order.ts";
import { writeChanges } from "./writer.ts";

export interface Reversal {
  readonly backup: Backup;
  readonly changes: readonly FileChange[];
  /** Files that have been edited since, and those that only make sense together with one of them. */
  readonly held: readonly { readonly path: string; readonly copy: string; readonly edited: boolean }[];
}

export function planUndo(backup: Backup): Reversal {
  // A file that is as it was has nothing to take back: the run, or an earlier undo, stopped half way.
  const differing = backup.files
    .map((file) => {
      const { before: now, mode } = readFromDisk(file.path);
      return { file, now, hasNewMode: mode !== undefined && mode === file.newMode };
    })
    .filter(({ file, now, hasNewMode }) => digestOf(now) !== file.before || hasNewMode);
  const edited = differing
    .filter(({ file, now }) => digestOf(now) !== file.after)
    .map(({ file }) => file.path);

  // Taking a moved server out of its new file would lose it, if its old file cannot have it back.
  const held = new Set(edited);
  for (const path of held) {
    for (const { paths } of backup.repairs.filter((repair) => repair.paths.includes(path))) {
      for (const partner of paths) held.add(partner);
    }
  }
  const movedTo = (digest: string | null): string | undefined =>
    backup.files.find(({ before, after }) => before === null && after === digest)?.path;
  const changes = differing
    .filter(({ file }) => !held.has(file.path))
    .map(({ file, now, hasNewMode }) => ({
      path: file.path,
      before: now,
      after: savedBytes(backup, file),
      mode: hasNewMode ? file.newMode : file.mode,
      newMode: hasNewMode ? file.mode : undefined,
      like: now ? undefined : movedTo(file.before),
    }))
    .reverse();
  const chains = backup.repairs.map(({ paths }) => paths.toReversed());
  return {
    backup,
    changes: inSafeOrder(changes, chains) ?? changes,
    held: differing
      .filter(({ file }) => held.has(file.path))
      .map(({ file: { path, copy } }) => ({ path, copy, edited: edited.includes(path) })),
  };
}

/** The backup goes once everything is back, as it may hold keys. */
export function applyUndo({ backup, changes, held }: Reversal): void {
  writeChanges(changes);
  for (const { path, folders } of backup.files) {
    sweep(path);
    for (const folder of folders) removeIfEmpty(folder);
  }
  if (held.length === 0) discardBackup(backup.folder);
}
