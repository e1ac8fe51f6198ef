import { skill } from "../../model/example.ts";
import { defineRule } from "../../model/rule.ts";
import { faultHits } from "./faults.ts";

export const misplacedFile = defineRule({
  id: "misplaced-file",
  category: "health",
  severity: "medium",
  summary: "A file is not where its agent looks, or not named as it expects",
  why: "It has no effect, and the agent does not say so.",
  remedy: "Move or rename it.",
  examples: {
    fires: [
      { ".claude/skills/team/tidy/SKILL.md": "---\ndescription: Sort imports\n---\n" },
      { ".cursor/rules/style.md": "---\nalwaysApply: true\n---\nUse tabs.\n" },
      { ".claudeignore": ".env\n" },
    ],
    quiet: [
      skill("Sort them."),
      { ".claude/skills/_archive/tidy/SKILL.md": "---\ndescription: Sort imports\n---\n" },
    ],
  },

  reads: ["faults"],
  check: (item) => faultHits(item, "misplaced-file"),
});
