import { defineRule } from "../../model/rule.ts";
import { faultHits } from "./faults.ts";

export const instructionsCut = defineRule({
  id: "instructions-cut",
  category: "health",
  severity: "medium",
  summary: "An agent reads only the start of a project's instructions",
  why: "Whatever comes after the limit is never seen, and the agent does not say so.",
  remedy:
    "Move parts into skills or into subfolders' own files, or raise project_doc_max_bytes in Codex's config.toml.",
  examples: {
    fires: [
      { ".codex/config.toml": "project_doc_max_bytes = 10\n", "AGENTS.md": "Keep each module small.\n" },
    ],
    quiet: [{ ".codex/config.toml": "", "AGENTS.md": "Keep each module small.\n" }],
  },

  reads: ["faults"],
  check: (item) => faultHits(item, "instructions-cut"),
});
