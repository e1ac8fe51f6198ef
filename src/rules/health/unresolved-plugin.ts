import { userSettings } from "../../model/example.ts";
import { defineRule } from "../../model/rule.ts";
import { faultHits } from "./faults.ts";

export const unresolvedPlugin = defineRule({
  id: "unresolved-plugin",
  category: "health",
  severity: "medium",
  summary: "An enabled plugin is not on this machine",
  why: "Its skills, hooks and servers do not load, and what it would bring cannot be checked.",
  remedy: "Install it again, or remove it from enabledPlugins.",
  examples: {
    fires: [userSettings({ enabledPlugins: { "kit@acme": true } })],
    quiet: [userSettings({ enabledPlugins: { "kit@acme": false } })],
  },

  reads: ["faults"],
  check: (item) => faultHits(item, "unresolved-plugin").map((hit) => ({ ...hit, stops: item.at })),
});
