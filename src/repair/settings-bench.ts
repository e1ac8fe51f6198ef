import { EditRefused } from "../formats/edit.ts";
import type { Inventory } from "../model/inventory.ts";
import { createWorkbench } from "./workbench.ts";

function naming<T>(path: string | undefined, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof EditRefused) || path === undefined || cause.message.includes(path)) throw cause;
    throw new EditRefused(`Cannot edit ${path}: ${cause.message}. Mend it, and run the command again.`, {
      cause,
    });
  }
}

/** A workbench for edits that answer no finding, whose refusals therefore have to name the file themselves. */
export function createSettingsBench(inventory: Inventory): ReturnType<typeof createWorkbench> {
  const bench = createWorkbench(inventory);
  return {
    ...bench,
    root: (path) => naming(path, () => bench.root(path)),
    entry: (at) => naming(at.path, () => bench.entry(at)),
    attempt: (steps) => naming(steps[0]?.path, () => bench.attempt(steps)),
  };
}
