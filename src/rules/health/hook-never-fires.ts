import { defineRule } from "../../model/rule.ts";
import { faultHits } from "./faults.ts";
import { matching } from "./hook-examples.ts";

export const hookNeverFires = defineRule({
  id: "hook-never-fires",
  category: "health",
  severity: "medium",
  summary: "A hook's matcher fits nothing",
  why: "The hook loads and never runs. If it is a guard, nothing is guarded.",
  remedy: "Name tools as the agent does, with | between them.",
  examples: {
    fires: [matching("Bash(git commit*)"), matching("bash"), matching("mcp__notes")],
    quiet: [matching("Bash,Edit"), matching("mcp__notes__.*"), matching("SomeFutureTool")],
  },

  reads: ["faults"],
  check: (item) => faultHits(item, "hook-never-fires"),
});
