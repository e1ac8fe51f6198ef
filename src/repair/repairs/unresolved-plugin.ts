import type { Repair } from "../repair.ts";
import { about, remove } from "../steps.ts";

/** The entry that enables it: a key of Claude Code's `enabledPlugins`, or a table of Codex's `plugins`. */
export const unresolvedPlugin: Repair = ({ item }) =>
  about(item.at, (entry) => ({
    title: `Stop enabling the plugin ${item.name}`,
    note: "If you still want it, install it again instead.",
    steps: [remove(entry.at)],
  }));
