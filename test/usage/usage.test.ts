import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { installed, MARKUP } from "../outputs/homes.ts";
import { sandbox } from "../support/cli.ts";
import { hookOn, jsonOf, skillIn, usageOf } from "./support.ts";
import { APPROVED, connection, daysAgo, REFUSED, session, sessions } from "./transcripts.mjs";

const SERVER = { type: "http", url: "https://notes.example.com/mcp" };
const KIT = {
  ...skillIn("skills", "tidy"),
  "commands/help.md": "---\ndescription: Helps\n---\nHelp.\n",
  "agents/rev.md": "---\nname: rev\ndescription: Reviews\n---\nReview.\n",
  ".mcp.json": { mcpServers: { db: SERVER } },
};

test("counts each call once, for the item that it names", async () => {
  const first = session()
    .skills({ "kit:tidy": "Does tidy", own: "Does own" })
    .typed("kit:help")
    .typed("help")
    .prompt("What does <command-name>/own</command-name> do?")
    .call("Skill", { skill: "kit:tidy" })
    .call("Skill", { skill: "tidy" })
    .call("Agent", { subagent_type: "kit:rev" })
    .call("mcp__plugin_kit_db__find", {}, { decision: APPROVED })
    .call("mcp__plugin_kit_db__find", {}, { error: true })
    .call("mcp__plugin_kit_db__find", {}, { decision: REFUSED });
  const subagent = session().call("mcp__plugin_kit_db__find");
  const box = sandbox({
    ...installed({ kit: KIT }),
    ...skillIn("~/.claude/skills", "own"),
    "~/.claude/CLAUDE.md": "Be brief.\n",
    ...first.file(),
    ...first.call("Skill", { skill: "kit:tidy" }).file("fork"),
    ...subagent.file(`${first.id}/subagents/agent-1`),
    ...session({ start: daysAgo(40) })
      .call("Skill", { skill: "own" })
      .file(),
    ...connection("plugin-kit-db", 1, { ms: 100 }),
    ...connection("plugin-kit-db", 2, { ms: 300 }),
    ...connection("plugin-kit-db", 3, { error: "HTTP 503" }),
  });
  const { named, ...usage } = await usageOf(box);
  expect(usage).toMatchObject({ sessions: 2, notRead: [], agents: [{ approved: 1, refused: 1 }] });
  expect(named).toMatchObject({
    tidy: { uses: 3, failures: 0, offered: 2, ms: null },
    help: { uses: 1 },
    rev: { uses: 1 },
    own: { uses: 0, lastUsed: null, unused: false },
    db: { uses: 3, failures: 2, lastError: "a call of find failed", ms: 200, failing: false, tokens: null },
    "kit@acme": { uses: 8, failures: 2 },
    "~/.claude/CLAUDE.md": { uses: null, failures: null },
  });
  expect((await usageOf(box, "--days", "60")).named.own.uses).toBe(1);

  const validate = new Ajv({ strict: false }).compile(
    JSON.parse(readFileSync("schema/usage.v1.json", "utf8")),
  );
  expect(validate(usage), JSON.stringify(validate.errors)).toBe(true);
  const { items } = await box.scan(["--no-history"]);
  expect(items.map(({ id }) => id)).toEqual(expect.arrayContaining(usage.items.map(({ id }) => id)));
});

test("without records, and for an agent that keeps none, every figure is null", async () => {
  const box = sandbox({
    ...skillIn("~/.claude/skills", "own"),
    "~/.cursor/mcp.json": { mcpServers: { far: SERVER } },
  });
  const none = { uses: null, lastUsed: null, failures: null, ms: null, unused: false };
  expect(await usageOf(box)).toMatchObject({ sessions: 0, from: null, named: { own: none, far: none } });
  expect((await box.run(["usage"])).stdout).toContain("no session in the last 30 days");
  box.write(session().call("mcp__far__get").file());
  expect((await usageOf(box)).named).toMatchObject({ own: { uses: 0 }, far: none });
});

test("a project's skill is not the user's of the same name, nor another project's", async () => {
  const box = sandbox({
    ...skillIn("~/.claude/skills", "tidy"),
    ...skillIn(".claude/skills", "local"),
    ...session({ cwd: "@PROJECT@/src" }).typed("local").file(),
    ...session({ cwd: "@PROJECT@-other" }).typed("local").typed("tidy").file(),
  });
  expect((await usageOf(box)).named).toMatchObject({ local: { uses: 1 }, tidy: { uses: 1 } });
});

const OFFERED = {
  "idle:a": "A",
  "hooked:b": "B",
  "styled:c": "C",
  "kit:tidy": "D",
  own: "E",
  once: "F",
  old: "G",
};
const idleHome = (amount, days) => ({
  ...installed({
    idle: skillIn("skills", "a", "Long. ".repeat(100)),
    hooked: { ...skillIn("skills", "b"), "hooks/hooks.json": { hooks: { PreToolUse: [hookOn("true")] } } },
    styled: { ...skillIn("skills", "c"), "output-styles/terse.md": "Be terse.\n" },
    kit: KIT,
  }),
  ...Object.assign({}, ...["own", "once", "old", "new"].map((name) => skillIn("~/.claude/skills", name))),
  "~/.claude.json": {
    mcpServers: { notes: SERVER },
    skillUsage: { old: { usageCount: 2, lastUsedAt: daysAgo(90) } },
    pluginUsage: { "idle@acme": { usageCount: 0, lastUsedAt: daysAgo(20) } },
  },
  ...sessions(amount, days, (one, index) => {
    one.skills(OFFERED).instructions("notes", "Takes notes.");
    return index === 0 ? one.typed("once").call("mcp__plugin_kit_db__find") : one;
  }),
});
const namesWith = ({ items }, key) =>
  items
    .filter((item) => item[key])
    .map(({ name }) => name)
    .sort();

test("unused takes 10 sessions over 14 days, and spares what works without being called", async () => {
  const box = sandbox(idleHome(10, 15));
  const usage = await usageOf(box);
  expect(namesWith(usage, "unused")).toEqual(["idle@acme", "notes", "own"]);
  expect(namesWith(usage, "idle")).toEqual(["idle@acme", "notes", "old", "own"]);
  expect(usage.named["idle@acme"].command).toBe("agent-checkup disable idle@acme");
  expect((await box.run([])).stdout).toMatch(/agent-checkup usage/);

  const before = (await jsonOf(box, "context", "--sessions")).projects[0].agents[0].tokens;
  const { tokens, edits } = await jsonOf(box, "disable", "--unused", "--yes");
  expect(edits).toHaveLength(3);
  const after = (await jsonOf(box, "context", "--sessions")).projects[0].agents[0].tokens;
  expect([tokens[0].tokens, usage.unusedTokens]).toEqual([before - after, before - after]);
  expect(before - after).toBeGreaterThan(150);
  expect(namesWith(await usageOf(box), "unused")).toEqual([]);
  expect((await box.run([])).stdout).not.toMatch(/agent-checkup usage/);
});

test.each([
  [9, 20],
  [12, 13],
])("%i sessions over %i days are no evidence", async (amount, days) => {
  expect(namesWith(await usageOf(sandbox(idleHome(amount, days))), "idle")).toEqual([]);
});

test("a full report fits a screen, each line has its command, and names stay text", async () => {
  const names = Array.from({ length: 30 }, (_, index) => `s${index}`);
  const box = sandbox({
    ...Object.assign({}, ...names.map((name) => skillIn("~/.claude/skills", name))),
    "~/.claude.json": {
      mcpServers: Object.fromEntries([...names, MARKUP].map((name) => [`x${name}`, SERVER])),
    },
    "~/.claude/settings.json": { hooks: { PreToolUse: [hookOn("guard")], Stop: [hookOn("report")] } },
    ...Object.assign({}, ...names.slice(20).map((name) => connection(`x${name}`, 1, { error: MARKUP }))),
    ...sessions(10, 20, (one) =>
      one
        .skills(Object.fromEntries(names.map((name) => [name, "Does"])))
        .instructions(`x${MARKUP}`, "Hello.")
        .call("Bash", { command: "make lint" }, { decision: APPROVED })
        .hook("PreToolUse:Bash", "guard", { ms: 2500 })
        .hook("Stop", "report", { ms: 1500 }),
    ),
  });
  const { stdout } = await box.run(["usage"]);
  expect(stdout.trimEnd().split("\n").length).toBeLessThanOrEqual(50);
  for (const text of [
    "Failing",
    "2.5 s a run",
    "list PreToolUse",
    "disable Stop",
    "disable --unused",
    "usage --allow",
  ])
    expect(stdout).toContain(text);
  expect(stdout).not.toContain("disable PreToolUse");

  const page = (await box.run(["usage", "--format", "html"])).stdout;
  expect(page).toContain("&lt;img src=x");
  expect(page).not.toMatch(/<img|<script|<b>/);
  const markdown = (await box.run(["usage", "--format", "markdown"])).stdout;
  expect(markdown).toContain("<img src=x");
  expect(markdown.replace(/(`+).*?[^`]\1(?!`)/g, "")).not.toMatch(/<img|\]\(|@someone/);
});

test.each([
  [["usage", "--days", "0"], /whole number of days/],
  [["usage", "--no-home"], /--no-home/],
  [["usage", "--yes"], /goes with --allow/],
  [["usage", "--allow", "Bash(rm *)"], /not a suggested rule/],
  [["disable"], /--unused/],
  [["enable", "nothing"], /is named "nothing"/],
])("%j is refused", async (args, message) => {
  expect(await sandbox().run(args)).toMatchObject({ status: 3, stderr: expect.stringMatching(message) });
});
