import { expect, test } from "vitest";
import { sandbox } from "../support/cli.ts";

const servers = {
  mcpServers: {
    notes: { command: "npx", args: ["-y", "acme-notes"] },
    clock: { command: "uvx", args: ["acme-clock"] },
  },
};

test("a folder can be named without --project", async () => {
  const box = sandbox({ "sub/.mcp.json": servers });
  for (const words of [["scan", "sub"], ["./sub"], ["--no-home", "sub"]]) {
    const { stdout } = await box.run([...words, "--json"]);
    expect(JSON.parse(stdout).items.map(({ name }) => name)).toContain("notes");
  }
  expect((await box.scan()).items).toEqual([]);
});

test.each([
  [["lst"], /Did you mean list\?.*lists the commands/s],
  [["--json", "list"], /Put the command before its options/],
  [["check", "npm", "i", "-D", "a"], /after --/],
  [["list", "plugins"], /--kind plugin/],
  [["--system-root", "nowhere"], /Name an existing one with --system-root/],
  [["scan", "nowhere"], /nowhere.*does not exist/],
])("%j says what to do next", async (words, advice) => {
  const { status, stderr } = await sandbox().run(words);
  expect(status).toBe(3);
  expect(stderr).toMatch(advice);
});

test("remedies that are nearly alike are said once", async () => {
  const { stdout } = await sandbox({ ".mcp.json": servers }).run([]);
  expect(stdout.match(/Fix:/g)).toHaveLength(1);
  expect(stdout).toMatch(/NAME@X\.Y\.Z\s+or\s+acme-clock==X\.Y\.Z\./);
});

test("a home's files for absent agents are not called project files", async () => {
  const box = sandbox({
    "~/.agents/skills/notes/SKILL.md": "---\nname: notes\ndescription: Notes\n---\nHi\n",
  });
  const { stdout } = await box.run([]);
  expect(stdout).toMatch(/Other agents +1 skill/);
});

test("a gate that writes its report to a file says why it failed", async () => {
  const box = sandbox({ ".mcp.json": servers });
  const gate = (level) =>
    box.run(["--no-home", "--fail-on", level, "--format", "sarif", "--output", "a.sarif"]);
  expect((await gate("medium")).stderr).toMatch(/failed \(2 medium.*a\.sarif/);
  expect(await gate("high")).toMatchObject({ status: 0, stderr: "" });
});

test("list says once what a section shares, and tells settings files apart", async () => {
  const settings = { permissions: { deny: ["Read(.env)"] } };
  const box = sandbox({
    "~/.claude.json": servers,
    "~/.claude/settings.json": settings,
    ".claude/settings.json": settings,
  });
  const { stdout } = await box.run(["list", "--agent", "claude-code"]);
  expect(stdout).toContain("MCP servers (user, claude-code)");
  expect(stdout).toMatch(/notes +npx acme-notes\n/);
  expect(stdout).toMatch(/~\/\.claude\/settings\.json +user\n/);
});

test("permissions names a mode that a project may not choose", async () => {
  const box = sandbox({ ".claude/settings.json": { permissions: { defaultMode: "bypassPermissions" } } });
  const { stdout } = await box.run(["permissions"]);
  expect(stdout).toMatch(/Mode: default\. \.claude\/settings\.json asks for bypassPermissions/);
});

test("--help groups the commands by the user's question", async () => {
  const { stdout } = await sandbox().run(["--help"]);
  expect(stdout).toMatch(/^What does it cost\?\n {2}context /m);
  expect(stdout).toMatch(/^Is this safe to install or update\?\n {2}vet /m);
  expect(stdout).not.toContain("Commands:");
});
