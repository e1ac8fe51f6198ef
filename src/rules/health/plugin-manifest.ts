import { defineRule } from "../../model/rule.ts";
import { faultHits } from "./faults.ts";

export const pluginManifest = defineRule({
  id: "plugin-manifest",
  category: "health",
  severity: "medium",
  summary: "A plugin's manifest or marketplace entry is wrong",
  why: "A part of the plugin does not load, or it cannot be installed or published. `vet` also reports what only its author can mend.",
  remedy: "Correct the manifest.",
  examples: {
    fires: [{ "~/.claude/skills/kit/.claude-plugin/plugin.json": { name: "kit", commands: "./prompts" } }],
    quiet: [
      {
        "~/.claude/skills/kit/.claude-plugin/plugin.json": { name: "kit", commands: "./prompts" },
        "~/.claude/skills/kit/prompts/tidy.md": "Sort the imports.\n",
      },
    ],
  },

  reads: ["faults"],
  check: (item) => faultHits(item, "plugin-manifest"),
});
