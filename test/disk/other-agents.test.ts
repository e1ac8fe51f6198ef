import { basename } from "node:path";
import { expect, test } from "vitest";
import { commonAnchors } from "../../src/agents/shared/patterns.ts";
import { tree } from "./support.ts";

const bytes = (amount) => "x".repeat(amount);
const { APP } = commonAnchors({ platform: process.platform, home: "~", env: {} });
const editor = `${APP.replaceAll("\\", "/")}/Code/User/globalStorage`;
const sizes = (report) => report.other_agents.map(({ id, bytes, files }) => [id, bytes, files]);

const HOME = {
  "CLAUDE.md": bytes(1),
  "~/.codex/sessions/2026/a.jsonl": bytes(900),
  "~/.codex/history.jsonl": bytes(100),
  "~/.gemini/settings.json": "{}",
  "~/.gemini/tmp/app/chats/a.json": bytes(300),
  "~/.gemini/history/app/a": bytes(20),
};

test("gives each present agent's size, and whether it prunes", async () => {
  const box = tree(HOME);
  const report = await box.report();
  expect(sizes(report)).toEqual([
    ["codex", 1000, 2],
    ["gemini-cli", 320, 2],
  ]);
  expect(report.other_agents[1].folders.map((folder) => [basename(folder.path), folder.pruning])).toEqual([
    ["tmp", expect.stringContaining("30 days")],
    ["history", null],
  ]);
  expect(report.totals).toMatchObject({ files: 1, bytes: 1 });
  expect(await box.text()).toMatch(
    /Codex.* 1000 B 2 files nothing known sessions.* 900 B .*Gemini.* 320 B 2 files the agent, in part tmp.* 300 B 1 file the agent, by age/,
  );
});

test("without Claude Code's folder, the other agents are the report", async () => {
  const box = tree({ "~/.codex/history.jsonl": bytes(100) });
  const report = await box.report();
  expect(report).toMatchObject({ root_exists: false, walk_errors: [], entries: [], rows: [] });
  expect(sizes(report)).toEqual([["codex", 100, 1]]);
  for (const args of [[], ["--verbose"], ["--format", "html"]]) {
    const text = await box.text(args);
    expect(text).toMatch(/There is no ~.\.claude\. Your other agents keep 100 B in 1 file.*Codex/);
    expect(text).not.toContain("sweep");
  }
  expect((await box.disk([box.claude])).status).toBe(2);
  expect((await box.disk([], { env: { CLAUDE_CONFIG_DIR: box.claude } })).status).toBe(2);
  expect(await tree().disk()).toMatchObject({ status: 2, stderr: expect.stringContaining("no other agent") });
});

test("a named root leaves the other agents out", async () => {
  const box = tree(HOME);
  expect((await box.report([box.claude])).other_agents).toBeNull();
  expect(await box.text([box.claude, "--verbose"])).not.toContain("Other agents");
});

test("no file counts twice", async () => {
  const box = tree({
    "CLAUDE.md": bytes(4000),
    [`${editor}/state.vscdb`]: bytes(10),
    [`${editor}/saoudrizwan.claude-dev/tasks/a`]: bytes(200),
    "~/moved/sessions/a": bytes(30),
    "~/.kiro": { $link: "~/.claude" },
  });
  const report = JSON.parse(
    await box.raw(["--json", "--csv", "~/moved/files.csv"], { env: { CODEX_HOME: box.path("~/moved") } }),
  );
  expect(sizes(report)).toEqual([
    ["cline", 200, 1],
    ["codex", 30, 1],
    ["vscode", 10, 1],
    ["kiro", 0, 0],
  ]);
});

test("each part of an agent's folder has that agent's own rule", async () => {
  const box = tree({ ...HOME, "~/.codex/shell_snapshots/a.sh": bytes(50), "~/.codex/odd": bytes(5) });
  const [{ entries }] = (await box.report()).other_agents[0].folders;
  expect(entries.map(({ entry, bytes, holds, pruning }) => [entry, bytes, holds, pruning])).toEqual([
    ["sessions", 900, "transcripts", null],
    ["history.jsonl", 100, "prompt history", null],
    ["shell_snapshots", 50, "shell state", "after 3 days"],
    ["odd", 5, null, null],
  ]);
});

test("Claude Code's cache is counted, in the headline too", async () => {
  const box = tree({
    ...HOME,
    "~/.cache/claude-cli-nodejs/-app/mcp-logs-db/1.jsonl": bytes(5000),
    "~/.local/share/claude/versions/2.1.0": bytes(2000),
  });
  const report = await box.report();
  expect(report.outside_root).toMatchObject({ bytes: 7000, files: 2 });
  expect(report.totals.bytes).toBe(1);
  const text = await box.text();
  expect(text).toContain("holds 1 B in 1 file. With its caches and 2 other agents, 8.1 KB.");
  expect(text).toMatch(/claude-cli-node.* 4.9 KB 1 file the agent, by age/);
});

test.each([
  ["~/.codex", "codex", 1000, /sessions.* 900 B 1 file nothing known/],
  ["~/.codex/sessions", "codex", 900, /2026.* 900 B 1 file nothing known/],
  ["~/backup/.codex", "codex", 70, /sessions.* 70 B 1 file nothing known/],
  ["~/.gemini", "gemini-cli", 322, /tmp.* 300 B 1 file the agent, by age/],
])("%s, named as the root, is not given Claude Code's rules", async (root, agent, size, row) => {
  const box = tree({ ...HOME, "~/backup/.codex/sessions/a.jsonl": bytes(70) });
  const report = await box.report([root]);
  expect(report).toMatchObject({ root_agent: agent, totals: { bytes: size } });
  expect(new Set(report.rows.map(({ surface }) => surface))).toEqual(new Set(["unclassified"]));
  expect(await box.text([root])).toMatch(row);
  for (const args of [[], ["--verbose"], ["--json"], ["--format", "html"]])
    expect(await box.text([root, ...args])).not.toMatch(/sweep|cleanupPeriodDays|Claude/);
});

test("a folder of no agent is not said to be swept without a warning", async () => {
  expect(await tree({ "~/photos/a.png": "" }).text(["~/photos"])).toContain("sweep may not apply");
});

test("the summary and the page use no codes", async () => {
  const box = tree({
    ...HOME,
    "odd/a": "",
    "projects/a/1.jsonl": "{}",
    "ide/4711.lock": "",
    "sessions/1.json": "",
  });
  const page = (await box.raw(["--format", "html", "--authored-threshold", "0"])).match(
    /<main>.*<\/main>/s,
  )[0];
  for (const text of [await box.text(), page.replace(/<[^>]*>/g, " ")]) {
    expect(text).toContain("unknown; not documented");
    expect(text.replace(/node_modules|last_inuse_sweep|installed_plugins/g, "")).not.toMatch(
      /no-upstream|product-managed|documented-default|-undocumented|report-only|rolled-up|[a-z]_[a-z]/,
    );
  }
});

test("a report with other agents in its headline can be written again", async () => {
  const box = tree(HOME);
  for (const _ of [1, 2]) expect((await box.disk(["--output", "~/.claude/report.txt"])).status).toBe(0);
});
