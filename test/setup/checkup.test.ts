import { existsSync, mkdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasSetup } from "../../src/setup/present.ts";
import { madeUpKey } from "../support/samples.ts";
import {
  CLEAN,
  daysAgo,
  flat,
  idsOf,
  LOG,
  META,
  many,
  meta,
  NODE,
  project,
  SETTINGS,
  section,
} from "./support.ts";

const KEYS = ["a", "b"].map((salt) => madeUpKey("ghp_", 36, salt));
const THREE_HIGH = `Tokens: ${KEYS.join(" and ")}\nUse claude-3-opus-20240229.\n`;
const WILDCARD = { [SETTINGS]: { permissions: { allow: ["Bash(*)"] } } };
const PLUGIN_AT = (version) => ({
  "~/.claude/plugins/installed_plugins.json": {
    version: 2,
    plugins: { "claude-onboarding-agent@m": [{ scope: "user", version }] },
  },
});

describe("detection", () => {
  test.each([{}, { "CLAUDE.md": "# Mine\nBe brief.\n" }])(
    "no setup in %j: nothing is written",
    async (files) => {
      const box = project(files);
      const { stdout, status } = await box.setup(["--yes"]);
      expect(flat(stdout)).toMatch(/^No setup was found.*setup init/);
      expect([status, box.tree(), hasSetup(box.project)]).toEqual([0, files, false]);
    },
  );

  test.each([
    { [META]: "{" },
    { "AGENTS.md": "<!--onboarding-agent:start -->" },
    { [SETTINGS]: '{"_onboarding_agent": ' },
  ])("%j is a setup", async (files) => {
    const box = project(files);
    expect([hasSetup(box.project), (await box.json()).setup_found]).toEqual([true, true]);
  });

  test("subagents are sorted into present, missing and unknown", async () => {
    const agent = (name) => `---\nname: ${name}\ndescription: Checks ${name}.\ntools: Read\n---\nCheck.\n`;
    const box = project({
      ...CLEAN,
      [META]: meta("coding", { subagents_installed: ["code-reviewer", "notebook-auditor"] }),
      ".claude/agents/code-reviewer.md": agent("code-reviewer"),
      ".claude/agents/mine.md": agent("mine"),
    });
    expect((await box.json()).subagent_state).toEqual({
      present: ["code-reviewer"],
      missing: ["notebook-auditor"],
      unknown: ["mine"],
    });
  });
});

test.each([
  ["clean with meta", CLEAN, "fine-as-is", null],
  ["corrupt meta alone", { [META]: "{oops" }, "rebuild", "G2"],
  ["an unknown type alone", { [META]: meta("cooking") }, "rebuild", "G2"],
  ["corrupt meta with markers", { ...CLEAN, [META]: "{oops" }, "improve", null],
  ["the old name of content-voice", { [META]: meta("content-creator") }, "fine-as-is", null],
  ["corrupt settings", { ...CLEAN, [SETTINGS]: "{ not json" }, "rebuild", "G1"],
  ["settings that are a list", { [META]: "{", [SETTINGS]: "[]" }, "rebuild", "G1"],
  ["a newer plugin wrote it", { ...CLEAN, ...PLUGIN_AT("0.9.0") }, "rebuild", "G3"],
  ["a plugin version that is no semver", { ...CLEAN, ...PLUGIN_AT("0a1b2c") }, "fine-as-is", null],
  [
    "newer templates wrote it",
    { ...CLEAN, [META]: meta("coding", { plugin_version: "1.10.0", written_by: "agent-checkup" }) },
    "rebuild",
    "G3",
  ],
  [
    "our meta beside an old plugin",
    { ...CLEAN, ...PLUGIN_AT("0.9.0"), [META]: meta("coding", { written_by: "agent-checkup" }) },
    "fine-as-is",
    null,
  ],
  ["coding without code", { [META]: meta(), ...many(9, "node_modules/a/#.js") }, "rebuild", "G4"],
  [
    "3 HIGH and a deprecated id, with a section",
    { ...CLEAN, ...WILDCARD, "CLAUDE.md": THREE_HIGH + section("x") },
    "improve",
    null,
  ],
  ["3 HIGH without a section", { ...CLEAN, ...WILDCARD, "CLAUDE.md": THREE_HIGH }, "rebuild", null],
  ["code that has become writing", { ...CLEAN, ...many(20, "paper/#.tex") }, "rebuild", null],
  ["19 files of writing", { ...CLEAN, ...many(19, "paper/#.tex") }, "fine-as-is", null],
  [
    "writing that a skill covers",
    { ...CLEAN, ...many(20, "paper/#.tex"), [META]: meta("coding", { skills_used: ["research-setup"] }) },
    "fine-as-is",
    null,
  ],
  [
    "a web app with docs",
    {
      [META]: meta("web-development"),
      "vite.config.ts": "",
      ...many(30, "src/#.ts"),
      ...many(25, "docs/#.md"),
    },
    "fine-as-is",
    null,
  ],
  ["541 days old", { ...CLEAN, [META]: meta("coding", { installed_at: daysAgo(541) }) }, "rebuild", null],
  [
    "upgraded 540 days ago",
    { ...CLEAN, [META]: meta("coding", { installed_at: daysAgo(900), upgraded_at: daysAgo(540) }) },
    "fine-as-is",
    null,
  ],
  [
    "an ignored check",
    { ...CLEAN, "CLAUDE.md": "claude-2.1", [META]: meta("coding", { ignored_checks: ["5.1", 1.5] }) },
    "fine-as-is",
    null,
  ],
  [
    "an ignored HIGH",
    { ...CLEAN, ...WILDCARD, [META]: meta("coding", { ignored_checks: ["1.2"] }) },
    "improve",
    null,
  ],
])("verdict: %s", async (_, files, verdict, gate) => {
  const box = project(files);
  const before = box.tree();
  const result = await box.json(["--yes", "--no-delegate"]);
  expect(result).toMatchObject({ verdict, hard_gate_fired: gate, chosen_verdict: verdict, delegated: null });
  expect(box.tree()).toEqual({
    ...before,
    [LOG]: expect.stringMatching(
      `^\\d{4}-\\d\\d-\\d\\d verdict=${verdict} user_chose=${verdict} reason=""\n$`,
    ),
  });
  for (const key of KEYS) expect(JSON.stringify(result)).not.toContain(key.slice(8));
});

test("an audit that cannot run gives no verdict, log or summary", async () => {
  const box = project({ ...NODE, [META]: meta() });
  mkdirSync(box.path("CLAUDE.md"));
  const { stdout, stderr, status } = await box.setup(["--yes"]);
  expect(stderr).toMatch(/audit could not run: CLAUDE\.md .*folder.*reinstall/);
  expect([status, stdout, existsSync(box.path(LOG))]).toEqual([2, "", false]);
});

describe("the choice and its log line", () => {
  test.each([
    [" ACCEPT \n", "fine-as-is", ""],
    ["n\n", "quit", ""],
    ["", "quit", ""],
    ["what\nhuh\na\n", "quit", ""],
    ["what\ni\n\n", "improve", ""],
    ['r\n  new   "stack" in C:\\x\n', "rebuild", 'new \\"stack\\" in C:\\\\x'],
    [`r\n${"x".repeat(199)}"tail\n`, "rebuild", `${"x".repeat(199)}\\"`],
  ])("typing %j", async (input, chosen, reason) => {
    const box = project(CLEAN);
    await box.setup(["stray", "--no-delegate", "--unknown"], input);
    expect(box.text(LOG).slice(11)).toBe(`verdict=fine-as-is user_chose=${chosen} reason="${reason}"\n`);
  });

  test("lines are added after what is there, and a key in a reason is masked", async () => {
    const box = project({ ...CLEAN, [LOG]: "first\r\nlast" });
    await box.setup(["--no-delegate", "--choose", "i", "--reason", `two\nlines ${KEYS[0]}`]);
    expect(box.text(LOG)).toMatch(
      /^first\r\nlast\r\n\S+ verdict=fine-as-is user_chose=improve reason="two lines .*"\r\n$/,
    );
    expect(box.text(LOG)).not.toContain(KEYS[0]);
  });

  test("runs at the same time each leave their line", async () => {
    const box = project(CLEAN);
    await Promise.all([1, 2, 3].map(() => box.setup(["--yes"])));
    expect(box.text(LOG).match(/^\S+ verdict=/gm)).toHaveLength(3);
  });

  test("a log that is a link is not written through", async () => {
    const box = project({ ...CLEAN, "~/notes": "mine\n", [LOG]: { $link: "~/notes" } });
    expect((await box.setup(["--yes"])).status).toBe(2);
    expect(box.text("~/notes")).toBe("mine\n");
  });

  test.each([
    ["--yes", "--no-delegat"],
    ["--choose", "improve", "extra"],
    ["--choose", "maybe"],
    ["upgrade", "--yes", "--dryrun"],
    ["--no-delegate", "upgrade", "--yes"],
    ["init", "--rebuild", "--yes", "extra"],
  ])("setup %s %s is refused", async (...args) => {
    const box = project(CLEAN);
    const before = box.tree();
    expect([(await box.setup(args)).status, box.tree()]).toEqual([2, before]);
  });
});

describe("handing over", () => {
  test("fine-as-is says so, and the summary follows", async () => {
    const { stdout } = await project(CLEAN).setup([], "a\n");
    expect(flat(stdout)).toMatch(
      /setup is current.*never upgraded.*Reason \(none\) Delegated none \(fine-as-is\).*Backup \(n\/a\) Freshness/,
    );
  });

  test("improve upgrades, and prints what is left with its remedy", async () => {
    const box = project({ ...CLEAN, ...WILDCARD, "CLAUDE.md": THREE_HIGH + section("x") });
    const { stdout } = await box.setup([], "a\ny\ny\ny\n");
    const left = flat(stdout).split("Left to fix by hand")[1];
    expect(left).toMatch(
      /^: 2 findings.*Potential secret.*Rotate the key.*Delegated agent-checkup setup upgrade/,
    );
    expect(stdout).not.toContain(KEYS[0]);
    expect(idsOf((await box.json(["audit"])).findings)).toEqual(["1.1", "1.1"]);
  });

  test("a rebuild makes one backup, and is not asked for again", async () => {
    const box = project({
      ...CLEAN,
      [SETTINGS]: "{ not json",
      [META]: meta("coding", { installed_at: daysAgo(900) }),
    });
    const { backup } = await box.json([], "a\n\n\n\n\ny\n");
    expect(backup).toMatch(/^\.claude\/backups\/\d{8}-\d{6}-onboarding\/$/);
    expect(box.text(backup + SETTINGS)).toBe("{ not json");
    expect((await box.json(["--yes"])).verdict).toBe("fine-as-is");
  });

  test("a rebuild that is not confirmed is said to be unfinished", async () => {
    const box = project(CLEAN);
    expect(flat((await box.setup([], "r\nwhy not\n")).stdout)).toContain("Backup the rebuild did not finish");
    expect(box.text("CLAUDE.md")).toBe(CLEAN["CLAUDE.md"]);
  });

  test("settings that fix can mend are not replaced unseen", async () => {
    const settings = '{"permissions": {"deny": ["Read(./.env)"],}}';
    const box = project({ ...CLEAN, [SETTINGS]: settings });
    expect(await box.json(["--yes"])).toMatchObject({
      rationale: expect.stringContaining("agent-checkup fix"),
      delegated: null,
    });
    const { upgrade } = await box.json(["--yes", "--choose", "improve"]);
    expect([upgrade.applied, idsOf(upgrade.findings_left), box.text(SETTINGS)]).toEqual([
      1,
      ["rejected-file"],
      settings,
    ]);
  });

  test.each([
    [[], "y\na\n", { verdict: "fine-as-is", hard_gate_fired: null }],
    [[], "n\na\n", { hard_gate_fired: "G4", delegated: "agent-checkup setup init --rebuild" }],
    [[], "\n\na\n", { verdict: "rebuild", chosen_verdict: "rebuild", delegated: null }],
    [["--yes"], "", { verdict: "rebuild", delegated: null }],
  ])("G4 asks about the type first: %j %j", async (args, input, expected) => {
    expect(await project({ [META]: meta(), ...many(25, "#.tex") }).json(args, input)).toMatchObject(expected);
  });
});

describe("migration", () => {
  const LEGACY = {
    ...CLEAN,
    "CLAUDE.md": `See \`claude_instructions/env-vars.md\`, claude_instructions/data-schema.md.\r\n[Vars](claude_instructions/env-vars.md) ./claude_instructions/env-vars.md\r\nclaude_instructions/writing-style.md\r\n${section("x")}`,
    "claude_instructions/env-vars.md": "vars\n",
    "claude_instructions/data-schema.md": "schema\n",
    "claude_instructions/writing-style.md": "old style\n",
    "claude_instructions/mine.md": "mine\n",
    ".claude/rules/writing-style.md": "new style\n",
  };

  test("yes moves the known files, in git too, and rewrites plain references", async () => {
    const box = project(LEGACY);
    box.git("init");
    box.git("add", "claude_instructions/env-vars.md");
    box.git("commit", "-m", "Add rules");
    const { migration } = await box.json([], "y\nq\n");
    expect(migration).toMatchObject({
      stays: ["mine.md"],
      conflicts: ["writing-style.md"],
      manual: [expect.stringMatching(/^line 2/)],
    });
    expect(box.text("CLAUDE.md")).toBe(
      LEGACY["CLAUDE.md"]
        .replace("claude_instructions", ".claude/rules")
        .replace("claude_instructions", ".claude/rules"),
    );
    expect(box.git("status", "--porcelain", "-uno")).toBe(
      "R  claude_instructions/env-vars.md -> .claude/rules/env-vars.md\n",
    );
    expect(box.tree()).toMatchObject({
      ".claude/rules/data-schema.md": "schema\n",
      ".claude/rules/writing-style.md": "new style\n",
      "claude_instructions/writing-style.md": "old style\n",
      [`${migration.backup}claude_instructions/env-vars.md`]: "vars\n",
    });
  });

  test("an emptied folder goes", async () => {
    const box = project({ ...CLEAN, "claude_instructions/env-vars.md": "vars\n" });
    await box.setup(["--yes", "--migrate"]);
    expect([existsSync(box.path("claude_instructions")), box.text(".claude/rules/env-vars.md")]).toEqual([
      false,
      "vars\n",
    ]);
  });

  test("no is remembered", async () => {
    const box = project(LEGACY);
    await box.setup([], "n\nq\n");
    expect([box.text(".claude/.migration-declined"), (await box.json()).migration]).toEqual(["", undefined]);
  });

  test.each([
    [[], ""],
    [["--yes"], ""],
    [["--no-delegate", "--migrate"], "y\n"],
    [["upgrade", "--dry-run"], "y\n"],
  ])("%j only previews it", async (args, input) => {
    const box = project(LEGACY);
    const before = box.tree();
    expect((await box.json(args, input)).migration.state).toBe("previewed");
    expect({ ...box.tree(), [LOG]: undefined }).toEqual(before);
  });
});
