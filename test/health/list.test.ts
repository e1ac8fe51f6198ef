import { expect, test } from "vitest";
import { sandbox } from "../support/cli.ts";

const HOME = {
  "~/.claude/settings.json": {
    cleanupPeriodDays: "30",
    hooks: { Stop: [{ hooks: [{ type: "command", command: "true" }] }] },
  },
  "~/.claude.json": {
    mcpServers: {
      docs: { url: "https://mcp.example.com/" },
      notes: { command: "npx", args: ["notes@1.0.0"] },
    },
  },
  "~/.codex/config.toml": '[mcp_servers.notes]\ncommand = "npx"\nargs = ["notes@2.0.0"]\n',
  "~/.claude/skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Sort imports\n---\nSort them.\n",
};

test("the list marks what does not work, with the reason", async () => {
  const { stdout } = await sandbox(HOME).run(["list"]);
  expect(stdout).toMatch(/FAILS +docs.*\n(?:.*\n)? +Claude Code skips the server docs/);
  expect(stdout).toMatch(/FAILS +Stop.*\n +The file is ignored because cleanupPeriodDays/);
  expect(stdout).toMatch(/PASS +tidy/);
});

test("a name gives one item's state, cause and remedy, even where the cause is its file's", async () => {
  const box = sandbox(HOME);
  const { stdout } = await box.run(["list", "stop"]);
  expect(stdout).toContain("Does not work in Claude Code.");
  expect(stdout).toMatch(/cleanupPeriodDays[\s\S]*\[rejected-file\][\s\S]*Fix: /);
  for (const name of ["/Tidy", "~/.claude/skills/tidy"])
    expect((await box.run(["list", name])).stdout).toMatch(
      /^tidy \(skill, user\)\n.*\n {2}Loads in Claude Code/,
    );

  const { items, findings } = JSON.parse((await box.run(["list", "docs", "--json"])).stdout);
  expect(items).toMatchObject([{ failures: [{ finding: findings[0].id, agents: ["claude-code"] }] }]);
});

test("an unknown name is an error that offers the nearest", async () => {
  const { status, stderr } = await sandbox(HOME).run(["list", "tiddy"]);
  expect([status, stderr]).toEqual([3, expect.stringContaining("Did you mean tidy?")]);
});

test("the table sets servers against agents", async () => {
  expect((await sandbox(HOME).run(["list", "--table"])).stdout).toMatchInlineSnapshot(`
    "MCP server  claude-code  codex
    docs        fails        -
    notes       1.0.0        2.0.0
    "
  `);
});
