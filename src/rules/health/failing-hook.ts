import { type Example, hooksOf, userSettings } from "../../model/example.ts";
import { defineRule } from "../../model/rule.ts";
import { faultHits } from "./faults.ts";

const FAILURE = {
  type: "attachment",
  attachment: { type: "hook_non_blocking_error", hookName: "Stop", command: "false", exitCode: 1 },
};

const withFailures = (times: number): Example => ({
  ...userSettings(hooksOf("false", "Stop")),
  "~/.claude/projects/-work/session.jsonl": `${JSON.stringify(FAILURE)}\n`.repeat(times),
});

export const failingHook = defineRule({
  id: "failing-hook",
  category: "health",
  severity: "medium",
  summary: "A hook fails on most of its events",
  why: "The session goes on without it, so what it should check or do is silently left out. Only a check-up with --sessions sees this.",
  remedy:
    "Mend the cause, or the entry. The finding goes with the next event on which the hook does not fail.",
  examples: { fires: [withFailures(3)], quiet: [withFailures(2)] },

  reads: ["faults"],
  check: (item) => faultHits(item, "failing-hook"),
});
