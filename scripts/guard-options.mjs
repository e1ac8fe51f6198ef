import { readFileSync } from "node:fs";

const hooks = new URL("../plugins/agent-checkup-guard/hooks/hooks.json", import.meta.url);

/** The options with which the guard's hook starts Node. docs/guard.md gives the reason for each. */
export const GUARD_OPTIONS = JSON.parse(readFileSync(hooks, "utf8"))
  .hooks.PreToolUse[0].hooks[0].command.split(" ")
  .filter((word) => word.startsWith("--"));
