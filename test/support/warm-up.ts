// Compiles the bundle once, for the runs that need a process of their own.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CLI, quickStart } from "./processes.ts";

export default function warmUp() {
  if (process.env.OWN_PROCESSES) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "agent-checkup-"));
  process.env.COMPILED_CLI = join(folder, "cli.bin");
  writeFileSync(join(folder, ".mcp.json"), '{"mcpServers": {"a": {"command": "npx", "args": ["a@latest"]}}}');
  writeFileSync(join(folder, "CLAUDE.md"), "Run `npm test` before you commit.\n");
  const env = { ...quickStart(), COMPILING: "1", HOME: folder, USERPROFILE: folder };
  spawnSync(process.execPath, [CLI, "--no-home", "--no-history"], { cwd: folder, env });
  return () => rmSync(folder, { recursive: true, force: true });
}
