import { userSettings } from "../../model/example.ts";
import type { Unread } from "../../model/item.ts";
import { defineRule, type Severity } from "../../model/rule.ts";

function severityOf({ cause }: Unread, supplied: boolean): Severity {
  if (cause === "incidental") return "low";
  // Padding a file past a limit is a way to hide what it holds.
  return cause === undefined && supplied ? "high" : "medium";
}

export const notRead = defineRule({
  id: "not-read",
  category: "health",
  severity: "high",
  summary: "Something an agent loads could not be checked",
  why: "What was not read may hold anything, so it cannot pass. Where a project or plugin supplied it, this may be a way to hide.",
  remedy: "Mend the cause and run the check-up again, or read the file yourself.",
  examples: {
    fires: [userSettings('{"permissions": {"deny": [')],
    quiet: [userSettings('\uFEFF{"permissions": {}}')],
  },

  *check({ facts, supplied }) {
    // `unresolved-plugin` says the same, with the remedy.
    const isGone = facts.faults.some(({ kind }) => kind === "unresolved-plugin");
    for (const unread of facts.unread) {
      if (isGone && unread.cause === "incidental") continue;
      if (supplied && (unread.cause === "outside" || unread.cause === "credentials")) continue;
      yield {
        at: unread.at,
        severity: severityOf(unread, supplied),
        message: `Not checked: ${unread.reason}`,
        remedy: unread.remedy,
      };
    }
  },
});
