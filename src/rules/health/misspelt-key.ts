import { server, userSettings } from "../../model/example.ts";
import { defineRule } from "../../model/rule.ts";
import { faultHits } from "./faults.ts";

export const misspeltKey = defineRule({
  id: "misspelt-key",
  category: "health",
  severity: "medium",
  summary: "A key is misspelt, or is another agent's word",
  why: "The agent passes over a key that it does not know, with everything below it.",
  remedy: "Write the key as the message names it.",
  examples: {
    fires: [
      userSettings({ permisions: { deny: ["Bash(git push *)"] } }),
      server({ command: "cat", environment: { MODE: "dev" } }),
    ],
    quiet: [userSettings({ someFutureSetting: true })],
  },

  reads: ["faults"],
  check: (item) => faultHits(item, "misspelt-key"),
});
