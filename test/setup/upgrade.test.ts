import { chmodSync, cpSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { markdownSection, sectionsOf, withBlock } from "../../src/setup/sections.ts";
import { utf16 } from "../support/samples.ts";
import { CLEAN, flat, idsOf, META, meta, NODE, project, SETTINGS, section } from "./support.ts";

const BARE = "<!-- onboarding-agent:start -->\nOld.\n<!-- onboarding-agent:end -->\n";
const block = (...lines) =>
  `# onboarding-agent: coding — start\n${lines.join("\n")}\n# onboarding-agent: coding — end\n`;

const STALE = {
  ...CLEAN,
  "CLAUDE.md": `Before\n${BARE}After\n${section("A list.", "coding", "anchor-claude-tools")}`,
  ".gitignore": `mine\n${block("gone/")}`,
  [SETTINGS]: {
    z: 1,
    permissions: { allow: ["Bash(ls *)", "Bash(npm *)"] },
    _onboarding_agent: { "coding-setup": { allow_owned: ["Bash(npm *)", "Bash(git show *)"] } },
    a: 2,
  },
};

test("a dry run shows every diff and writes nothing", async () => {
  const box = project(STALE);
  const before = box.tree();
  const { stdout } = await box.setup(["upgrade", "--dry-run", "--yes"]);
  expect(flat(stdout)).toMatch(/-Old\..*-gone\/.*- "Bash\(npm \*\)".*1 anchor section.*3 changes shown/);
  expect(box.tree()).toEqual(before);
});

test("owned parts change, the rest stays, a second run has nothing to do, and the backup restores", async () => {
  const box = project(STALE);
  const before = box.tree();
  const { backup, applied } = await box.json(["upgrade", "--yes"]);
  expect(applied).toBe(3);
  expect(box.text("CLAUDE.md")).toMatch(
    /^Before\n<!-- onboarding-agent:start setup=coding skill=coding-setup section=claude-md -->\n[^<]*`npm test`[^<]*<[^<]*\nAfter\n<[^<]*A list/,
  );
  expect(box.text(".gitignore")).toMatch(/^mine\n# onboarding-agent: coding — start\n\.env\n/);
  expect(Object.keys(box.value(SETTINGS))).toEqual(["z", "permissions", "_onboarding_agent", "a"]);
  // The user had taken `git show` out.
  expect(box.value(SETTINGS).permissions.allow).toEqual(
    ["ls", "git status", "git diff", "git log", "npm run build", "npm test"].map((line) => `Bash(${line} *)`),
  );
  expect(box.value(META)).toMatchObject({
    plugin_version: "1.4.0",
    upgraded_at: expect.stringMatching(/T\d\d:\d\d:\d\dZ$/),
  });
  expect(await box.json(["upgrade"])).toMatchObject({ changes: [], backup: null });
  cpSync(box.path(backup), box.project, { recursive: true });
  expect(box.tree()).toMatchObject(before);
});

test.each([
  ["y\nn\nYES\n", "applied skipped applied"],
  ["n\nall\n", "skipped applied applied"],
  ["y\nskip-rest\ny\n", "applied skipped skipped"],
  ["eh\nwhat\neh\ny\n", "skipped applied skipped"],
])("answering %j", async (input, states) => {
  expect((await project(STALE).json(["upgrade"], input)).changes.map(({ state }) => state).join(" ")).toBe(
    states,
  );
});

test("with nothing accepted, nothing is written", async () => {
  const box = project(STALE);
  const before = box.tree();
  await box.json(["upgrade"], "n\nn\nn\n");
  expect(box.tree()).toEqual(before);
});

test("a fix outside the markers takes a yes of its own", async () => {
  const anchor = section("claude-3-opus-20240229", "coding", "anchor-claude-models");
  const settings = (rules) => `{\n\t"permissions": {"allow": [${rules}"Read"]}\n}`;
  const box = project({
    ...CLEAN,
    "CLAUDE.md": `Use claude-3-opus-20240229.\n${anchor}${BARE}`,
    [SETTINGS]: settings('"Bash", '),
    "CLAUDE.local.md": "x",
  });
  box.git("init");
  expect(await box.json(["upgrade"], "all\n")).toMatchObject({ applied: 1, skipped: 3 });
  expect(idsOf((await box.json(["upgrade", "--yes"])).findings_left)).toEqual(["1.2", "2.1", "5.1"]);
  expect(await box.json(["upgrade"], "y\ny\ny\n")).toMatchObject({ applied: 3, findings_left: [] });
  expect(box.text("CLAUDE.md").startsWith(`Use claude-opus-4-8.\n${anchor}`)).toBe(true);
  expect([box.text(SETTINGS), (await box.json(["audit"])).findings]).toEqual([settings(""), []]);
});

test("values come from the meta, then from labels, and a section that lacks one is skipped", async () => {
  const old = "**Research domain:** Soil science. Citation format: IEEE.\n- Writing tool: Word";
  const box = project({
    [META]: meta("research", { answers: { tool: "Typst" } }),
    "CLAUDE.md": section(old, "research"),
  });
  await box.json(["upgrade", "--yes"]);
  expect(box.text("CLAUDE.md")).toContain(
    "- Research domain: Soil science\n- Citation format: IEEE\n- Writing tool: Typst\n",
  );
  box.write({ "CLAUDE.md": BARE });
  expect((await box.json(["upgrade", "--yes"])).notes).toEqual([
    expect.stringContaining("domain cannot be recovered"),
  ]);
  expect(box.text("CLAUDE.md")).toBe(BARE);
});

test.each([
  ["Mine.\n", "no markers"],
  [`${BARE}<!-- onboarding-agent:end -->`, "line 4 has no start"],
  [`<!-- onboarding-agent:start -->\n${BARE}`, "line 2 is nested"],
  [`\`\`\`md\n${BARE}\`\`\`\n`, "no markers"],
  [section("x", "coding", "superpowers"), "no template"],
])("%j is reported and never edited", async (text, note) => {
  const box = project({ ...CLEAN, "CLAUDE.md": text });
  expect((await box.json(["upgrade", "--yes"])).notes.join()).toContain(note);
  expect(box.text("CLAUDE.md")).toBe(text);
});

test("an ignore line stays while it hides something", async () => {
  const box = project({
    ...CLEAN,
    ".gitignore": block("*.sqlite", "gone/", ".config/token"),
    "db/app.sqlite": "",
    ".config/token": "",
  });
  await box.json(["upgrade", "--yes"]);
  expect(box.text(".gitignore")).toMatch(/coverage\/\n\*\.sqlite\n\.config\/token\n#/);
  expect((await box.json(["upgrade"])).changes).toEqual([]);
});

test("only a hook with our tags changes", async () => {
  const hooks = [{ type: "command", command: "sh .claude/hooks/web-type-check.sh" }];
  const tags = { _plugin: "claude-onboarding-agent", _skill: "web-development-setup" };
  const box = project({
    [META]: meta("web-development"),
    [SETTINGS]: { hooks: { PostToolUse: [{ hooks }, { matcher: "Edit", hooks, ...tags }] } },
  });
  await box.json(["upgrade", "--yes"]);
  expect(box.value(SETTINGS).hooks.PostToolUse).toEqual([
    { hooks },
    expect.objectContaining({ matcher: "Edit|Write", ...tags }),
  ]);
});

test("a missing subagent is offered, and one that exists is left", async () => {
  const box = project({
    [META]: meta("coding", { subagents_installed: ["code-reviewer", "notebook-auditor"] }),
    ".claude/agents/code-reviewer.md": "Mine.",
  });
  expect((await box.json(["upgrade"], "y\n")).changes).toMatchObject([
    { file: ".claude/agents/notebook-auditor.md", state: "applied" },
  ]);
  expect(box.text(".claude/agents/code-reviewer.md")).toBe("Mine.");
});

test("a corrupt meta is backed up and made again from the markers", async () => {
  const box = project({ [META]: "{oops", "CLAUDE.md": section("x", "design", "other") });
  const { backup } = await box.json(["upgrade"]);
  expect([box.text(backup + META), box.value(META).setup_type]).toEqual(["{oops", "design"]);
});

test("without a type, it points to init", async () => {
  const box = project({ ...NODE, "CLAUDE.md": BARE });
  const before = box.tree();
  expect([flat((await box.setup(["upgrade", "--yes"])).stdout), box.tree()]).toEqual([
    expect.stringContaining("setup init"),
    before,
  ]);
});

test("what a formatter has done to a section is no change", async () => {
  const box = project(NODE);
  await box.json(["init", "--yes"]);
  box.write({
    "CLAUDE.md": box.text("CLAUDE.md").replace(/^(?:###|<!--).*/gm, "$&\n"),
    ".gitignore": box.text(".gitignore").replaceAll("/\n", "/ \r\n"),
  });
  expect((await box.json(["upgrade"])).changes).toEqual([]);
});

test("UTF-16 and CRLF are kept", async () => {
  const box = project({ ...CLEAN, "CLAUDE.md": utf16(`Größe\n${BARE}`.replaceAll("\n", "\r\n")) });
  await box.json(["upgrade", "--yes"]);
  const text = readFileSync(box.path("CLAUDE.md"), "utf16le");
  expect(text).toMatch(/^\uFEFFGröße\r\n.*section=claude-md/);
  expect(text).not.toMatch(/[^\r]\n/);
});

test.each([
  ["a read-only file", (box) => chmodSync(box.path(".gitignore"), 0o444), /\.gitignore: it is read-only/],
  [
    "a backup that fails",
    (box) => box.write({ ".claude/backups": "a file" }),
    /make the backup: \.claude\/backups/,
  ],
])("%s stops it before the first change", async (_, spoil, message) => {
  const box = project(STALE);
  spoil(box);
  const before = box.tree();
  const { status, stderr } = await box.setup(["upgrade", "--yes"]);
  expect([status, stderr, box.tree()]).toEqual([2, expect.stringMatching(message), before]);
});

test("a section that is added to any text is found again, and replacing it leaves that text", () => {
  const piece = fc.constantFrom(
    "a",
    "é",
    " ",
    "\n",
    "\r\n",
    "\t",
    "`",
    "```",
    "~~~",
    "<!--",
    "-->",
    "onboarding-agent",
    "$&",
  );
  const texts = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(texts, (text) => {
      const [first, second] = ["`one`", "two\n$&"].map((body) =>
        markdownSection("coding", "coding-setup", "claude-md", body),
      );
      const added = withBlock(text, first);
      const { sections, problem } = sectionsOf("CLAUDE.md", added);
      expect([added.startsWith(text), sections.length, problem]).toEqual([true, 1, undefined]);
      expect(withBlock(added, second, sections[0])).toBe(withBlock(text, second));
    }),
    { seed: 7, numRuns: 500 },
  );
});
