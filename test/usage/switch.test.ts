import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installed } from "../outputs/homes.ts";
import { sandbox } from "../support/cli.ts";
import { hookOn, jsonOf, skillIn } from "./support.ts";

const SERVER = { command: "true" };
const plugins = installed({
  kit: { ...skillIn("skills", "tidy"), ".mcp.json": { mcpServers: { db: SERVER } } },
});

const CLAUDE = {
  ...plugins,
  "~/.claude/settings.json": {
    ...plugins["~/.claude/settings.json"],
    hooks: { Stop: [{ hooks: ["true", "false"].map((command) => ({ type: "command", command })) }] },
  },
  "~/.claude.json": {
    mcpServers: { notes: SERVER },
    projects: { "@PROJECT@": { mcpServers: { near: SERVER } } },
  },
  "~/.claude/skills/folder/SKILL.md": "---\nname: own\ndescription: Does own\n---\nBody\n",
  "~/.claude/commands/git/sync.md": "Sync.\n",
  "~/.claude/agents/file.md": "---\nname: rev\ndescription: Reviews\n---\nReview.\n",
  ...skillIn(".claude/skills", "teams"),
  ".mcp.json": { mcpServers: { team: SERVER } },
  ".claude/settings.json": { hooks: { SessionStart: [hookOn("true", "startup")] } },
};
const CODEX = {
  "~/.codex/config.toml": `# Mine\n[mcp_servers.notes]\ncommand = "true"\n\n[plugins."kit@mk"]\nenabled = true\n`,
  "~/.codex/hooks.json": { hooks: { Stop: [hookOn("true")] } },
  "~/.codex/plugins/cache/mk/kit/1.0.0/.codex-plugin/plugin.json": { name: "kit" },
  "~/.codex/plugins/cache/mk/kit/1.0.0/.mcp.json": { mcpServers: { db: SERVER } },
  ...skillIn("~/.codex/skills", "own"),
  ...skillIn("~/.agents/skills", "common"),
};
const GEMINI = {
  "~/.gemini/settings.json": { mcpServers: { Notes: SERVER }, hooks: { AfterAgent: [hookOn("true")] } },
  "~/.gemini/extensions/kit/gemini-extension.json": { name: "kit", version: "1.0.0" },
  ...skillIn("~/.gemini/skills", "own"),
};

const snapshot = (box) =>
  Object.fromEntries(
    [box.home, box.project]
      .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [path, readFileSync(path, "utf8")]),
  );
const offIn = ({ items }) =>
  items
    .filter(({ active }) => !active)
    .map(({ name }) => name)
    .sort();

test.each([
  [
    "Claude Code",
    CLAUDE,
    [
      "own",
      "/git:sync",
      "rev",
      "teams",
      "notes",
      "near",
      "team",
      "kit:db",
      "SessionStart",
      "hook:~/.claude/settings.json#Stop",
    ],
    ["SessionStart (startup)", "Stop", "db", "git:sync", "near", "notes", "own", "rev", "team", "teams"],
  ],
  ["Claude Code, a plugin", CLAUDE, ["KIT"], ["db", "kit@acme", "tidy"]],
  ["Codex", CODEX, ["notes", "own", "common", "db", "Stop"], ["Stop", "common", "db", "notes", "own"]],
  ["Codex, a plugin", CODEX, ["kit"], ["db", "kit@mk"]],
  ["Gemini CLI", GEMINI, ["notes", "own", "kit", "AfterAgent"], ["AfterAgent", "Notes", "kit", "own"]],
  ["Kiro", { "~/.kiro/settings/mcp.json": { mcpServers: { notes: SERVER } } }, ["notes"], ["notes"]],
])("%s: off, undone, off, and on again", async (_, files, names, off) => {
  const box = sandbox(files);
  const [before, first] = [snapshot(box), await box.scan(["--no-history"])];
  await jsonOf(box, "disable", ...names, "--yes");
  const report = await box.scan(["--no-history"]);
  expect(offIn(report)).toEqual(off);
  expect(report.score).toBeGreaterThanOrEqual(first.score);
  expect((await box.run(["undo", "--yes"])).status).toBe(0);
  expect(snapshot(box)).toEqual(before);

  await jsonOf(box, "disable", ...names, "--yes");
  const again = await jsonOf(box, "disable", ...names.filter((name) => !name.includes("#")), "--yes");
  expect(again).toMatchObject({ applied: false, edits: [] });
  await jsonOf(box, "enable", ...names, "--yes");
  const last = await box.scan(["--no-history"]);
  expect(offIn(last)).toEqual([]);
  const things = ({ items }) =>
    items
      .filter(({ kind }) => kind !== "permissions")
      .map(({ kind, sha256 }) => kind + sha256)
      .sort();
  expect(things(last)).toEqual(things(first));
});

test("it previews, asks, and says what is saved", async () => {
  const box = sandbox(skillIn("~/.claude/skills", "own", "word ".repeat(80)));
  const before = snapshot(box);
  const { stdout } = await box.run(["disable", "own"], { input: "n\n" });
  expect(stdout).toMatch(/\+.*"own": "off"/);
  expect(stdout).toContain("about 102 tokens saved");
  expect((await box.run(["disable", "own"])).stdout).toContain("add --yes");
  await box.run(["disable", "own", "--dry-run", "--yes"]);
  expect(snapshot(box)).toEqual(before);
  expect((await box.run(["disable", "own"], { input: "y\n" })).stdout).toContain("Switched off 1 item");
});

test("a project's shared settings are outranked from the local file, and the client's own list is cleared", async () => {
  const shared = { enabledPlugins: { "kit@acme": true } };
  const box = sandbox({
    ...plugins,
    ".claude/settings.json": shared,
    "~/.claude.json": {
      mcpServers: { notes: SERVER },
      projects: { "@PROJECT@": { disabledMcpServers: ["notes"] } },
    },
  });
  await jsonOf(box, "disable", "kit", "--yes");
  await jsonOf(box, "enable", "notes", "--yes");
  const read = (name) => JSON.parse(readFileSync(box.path(`.claude/${name}.json`), "utf8"));
  expect([read("settings"), read("settings.local")]).toEqual([
    shared,
    { enabledPlugins: { "kit@acme": false } },
  ]);
  expect(offIn(await box.scan())).toEqual(["db", "kit@acme", "tidy"]);
});

test.each([
  ["tidy", CLAUDE, /only with its whole plugin, kit/],
  ["Stop", CLAUDE, /names 2 things/],
  ["notse", CLAUDE, /Did you mean notes/],
  ["far", { "~/.cursor/mcp.json": { mcpServers: { far: SERVER } } }, /Cursor it has no switch/],
  [
    "kit",
    { ...plugins, "/etc/claude-code/managed-settings.json": { enabledPlugins: { "kit@acme": true } } },
    /policy/,
  ],
  [
    "own",
    { ...skillIn("~/.claude/skills", "own"), "~/.claude/settings.json": '{"model": "op' },
    /settings\.json/,
  ],
])("%s is not switched off, and nothing changes", async (name, files, message) => {
  const box = sandbox(files);
  const before = snapshot(box);
  const { status, stdout, stderr } = await box.run(["disable", name, "--yes"]);
  expect([status, (stdout + stderr).replaceAll("\n", " ")]).toEqual([3, expect.stringMatching(message)]);
  expect(snapshot(box)).toEqual(before);
});
