import { type Example, server } from "../../model/example.ts";
import { defineRule } from "../../model/rule.ts";
import { faultHits } from "./faults.ts";

const FAILED = { error: "Connection failed: HTTP 503", event: "dial_failed" };
const CONNECTED = { debug: "Successfully connected (transport: http) in 80ms" };

const withLogs = (...rows: object[]): Example => ({
  ...server({ type: "http", url: "https://notes.example.com/mcp" }),
  ...Object.fromEntries(
    rows.map((row, index) => [
      `~/.cache/claude-cli-nodejs/-work/mcp-logs-notes/2027-01-0${index + 1}.jsonl`,
      `${JSON.stringify(row)}\n`,
    ]),
  ),
});

export const failingServer = defineRule({
  id: "failing-server",
  category: "health",
  severity: "medium",
  summary: "An MCP server does not connect",
  why: "Claude Code's own log shows that its latest connections failed, so sessions wait for it and then lack its tools.",
  remedy:
    'Mend the cause and run "claude mcp list" to connect again, or switch it off with "agent-checkup disable NAME".',
  examples: {
    fires: [withLogs(CONNECTED, FAILED, FAILED)],
    quiet: [withLogs(FAILED, FAILED, CONNECTED), withLogs(CONNECTED, FAILED)],
  },

  reads: ["faults"],
  check: (item) => faultHits(item, "failing-server"),
});
