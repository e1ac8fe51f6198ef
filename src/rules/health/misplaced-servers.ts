import { projectServer, userSettings } from "../../model/example.ts";
import { defineRule } from "../../model/rule.ts";
import { faultHits } from "./faults.ts";

export const misplacedServers = defineRule({
  id: "misplaced-servers",
  category: "health",
  severity: "medium",
  summary: "MCP servers are declared where the agent does not look for them",
  why: "They never start, and the agent does not say why.",
  remedy:
    'Move them under "mcpServers" in the project\'s .mcp.json, or add them with "claude mcp add --scope user".',
  examples: {
    fires: [
      userSettings({ mcpServers: { notes: { command: "cat" } } }),
      { ".mcp.json": { notes: { command: "cat" } } },
    ],
    quiet: [projectServer({ command: "cat" })],
  },

  reads: ["faults"],
  check(item, { items }) {
    // A plugin's folder may be read as a project too, where its short form of `.mcp.json` would be a mistake.
    const isPlugins = (path: string): boolean =>
      items.some(({ kind, parent, at }) => kind === "mcp-server" && parent !== undefined && at.path === path);
    return faultHits(item, "misplaced-servers").filter(({ at }) => !isPlugins(at.path));
  },
});
