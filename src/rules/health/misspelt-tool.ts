import { defineRule } from "../../model/rule.ts";
import { faultHits } from "./faults.ts";
import { matching } from "./hook-examples.ts";

export const misspeltTool = defineRule({
  id: "misspelt-tool",
  category: "health",
  severity: "low",
  summary: "A tool's name is one slip from a real one",
  why: "The hook does not fire for that tool, or the subagent does not get it.",
  remedy: "Write the name as the agent does.",
  examples: {
    fires: [matching("Edit|Wirte")],
    quiet: [matching("Edit|Write"), matching("SomeFutureTool")],
  },

  reads: ["faults"],
  check: (item) => faultHits(item, "misspelt-tool"),
});
