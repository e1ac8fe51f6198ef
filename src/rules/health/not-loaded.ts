import { skill } from "../../model/example.ts";
import { defineRule } from "../../model/rule.ts";
import { faultHits } from "./faults.ts";

export const notLoaded = defineRule({
  id: "not-loaded",
  category: "health",
  severity: "medium",
  summary: "An agent cannot use a skill, command or subagent as it is written",
  why: "The file is there, and the agent passes over it or its frontmatter without a word.",
  remedy: "Give it frontmatter with what the message names.",
  examples: {
    fires: [
      { "~/.claude/agents/fixer.md": "---\nname: fixer\n---\nFix the tests.\n" },
      { "~/.codex/skills/tidy/SKILL.md": "Sort the imports.\n" },
    ],
    quiet: [skill("Sort them.", "description: Use when: imports are untidy")],
  },

  reads: ["faults"],
  check: (item) => faultHits(item, "not-loaded"),
});
