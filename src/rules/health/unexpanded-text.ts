import { server } from "../../model/example.ts";
import { defineRule } from "../../model/rule.ts";
import { faultHits } from "./faults.ts";

export const unexpandedText = defineRule({
  id: "unexpanded-text",
  category: "health",
  severity: "medium",
  summary: "A variable or ~ stands where nothing expands it",
  why: "Each agent has its own way to write a variable, and starts servers with no shell. The program gets the text itself, in place of a path or a token.",
  remedy: "Write it as this agent does.",
  examples: {
    fires: [
      server({ command: "node", args: ["~/tools/notes.js"] }),
      server({ command: "cat", env: { TOKEN: "${env:NOTES_TOKEN}" } }),
    ],
    quiet: [
      server({ command: "cat", env: { TOKEN: "${NOTES_TOKEN}" } }),
      server({ command: "sh", args: ["-c", "cat ~/notes $MORE"] }),
    ],
  },

  reads: ["faults"],
  check: (item) => faultHits(item, "unexpanded-text"),
});
