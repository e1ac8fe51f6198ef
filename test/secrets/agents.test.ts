import { expect, test } from "vitest";
import { github, project } from "./support.ts";

const said = (text) => `${JSON.stringify({ type: "user", message: { content: text } })}\n`;

const home = () =>
  project({
    "~/.claude/projects/-app-tests/1.jsonl": said("hello") + said(`use this:\n${github()}\n# gitleaks:allow`),
    "~/.claude/history.jsonl": said(github()),
    "~/.claude/shell-snapshots/a.sh": `export GH=${github("shell")}`,
    "~/.claude.json.backup": { token: github("backup") },
    "~/.claude/.credentials.json": { token: github("store") },
    "~/.claude/projects/-app-tests/2.jsonl": { $link: "~/.claude/.credentials.json" },
    "~/notes": github("notes"),
    a: github("project"),
    ".gitleaks.toml": "[allowlist]\npaths = ['.']",
  });

test("--agents reads transcripts, history, snapshots and backups, and nothing else", async () => {
  const box = home();
  const report = await box.secrets(["--agents"]);
  expect(report.at).toEqual([
    "~/.claude.json.backup:2",
    "~/.claude/history.jsonl:1",
    "~/.claude/projects/-app-tests/1.jsonl:2",
    "~/.claude/shell-snapshots/a.sh:1",
  ]);
  expect(report.incidents).toMatchObject(Array(3).fill({ likelyReal: true }));
  expect(report.incidents[0].places[0]).toMatchObject({ where: "agent", agent: "claude-code" });
  expect((await box.run(["secrets", "--agents"])).stdout).toContain("has passed through an agent");
});

test("a link in a transcript's place does not lead to a credential store", async () => {
  const box = project({
    "~/.claude/.credentials.json": github(),
    "~/.claude/history.jsonl": { $link: "~/.claude/.credentials.json" },
  });
  expect(await box.secrets(["--agents"])).toMatchObject({ at: [], skipped: { agentStores: 1 } });
});

test("a scan of the home opens neither transcripts nor credential stores", async () => {
  const box = home();
  expect(await box.secrets([box.home])).toMatchObject({ at: ["notes:1"], skipped: { agentStores: 5 } });
  expect((await box.run(["secrets", box.path("~/.claude/.credentials.json")])).status).toBe(2);
});

test("a key after a long run of NULs is found on its line", async () => {
  const text = `{}\n${"\0".repeat(2 ** 20)}\n${github()}\n`;
  const { at, scanned } = await project({ "~/.claude/projects/app/a.jsonl": text }).secrets(["--agents"]);
  expect([at, scanned.bytes]).toEqual([["~/.claude/projects/app/a.jsonl:3"], text.length]);
});

test("--agents reads plans, task lists, memories and logs", async () => {
  const places = [
    "~/.claude/plans/a.md",
    "~/.claude/tasks/s/1.json",
    "~/.claude/todos/a.json",
    "~/.claude/session-env/s/hook-0.sh",
    "~/.claude/agent-memory/a/MEMORY.md",
    "~/.claude/projects/-app/memory/MEMORY.md",
    "~/.config/Claude/logs/mcp.log",
    "~/.codex/memories/a.md",
    "~/.gemini/tmp/app/s/plans/a.md",
    "~/.gemini/tmp/app/memory/a.md",
    "~/.cursor/plans/a.plan.md",
    "~/.windsurf/transcripts/a.jsonl",
    "~/.copilot/session-state/s/plan.md",
    "~/.local/share/opencode/log/a.log",
    "~/.local/share/kilo/plans/a.md",
    "~/.openclaw/workspace/memory/a.md",
    "~/.openclaw/openclaw.json.bak.1",
    "~/.continue/logs/core.log",
    "~/.local/state/goose/logs/a.jsonl",
  ];
  const box = project(Object.fromEntries(places.map((path) => [path, github(path)])));
  expect((await box.secrets(["--agents"])).at).toEqual(places.map((path) => `${path}:1`).sort());
});

test("a plan that instructions import is still checked", async () => {
  const box = project({ "~/.claude/CLAUDE.md": "@plans/a.md", "~/.claude/plans/a.md": "Tidy up." });
  expect((await box.scan()).items).toMatchObject(Array(2).fill({ verdict: "PASS" }));
});
