import { spawnSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { madeUpKey } from "../support/samples.ts";
import {
  CLEAN,
  daysAgo,
  EVERYTHING,
  initArgs,
  META,
  many,
  meta,
  NODE,
  project,
  SETTINGS,
  section,
} from "./support.ts";

describe.each(Object.keys(EVERYTHING))("a fresh %s setup", (type) => {
  test.each([
    ["by default", []],
    ["with everything", EVERYTHING[type]],
  ])("%s has no finding and nothing to upgrade", async (_, answers) => {
    const box = project(answers.length > 0 ? NODE : {});
    box.git("init");
    expect(await box.json(initArgs(type, answers))).toMatchObject({ written: true, backup: null });
    const [scan, audit, upgrade] = await Promise.all([
      box.scan(),
      box.json(["audit"]),
      box.json(["upgrade", "--dry-run"]),
    ]);
    expect([scan.findings, audit.findings, upgrade.changes]).toEqual([[], [], []]);
    expect(upgrade.notes.join()).not.toContain("recovered");
    expect(box.text("CLAUDE.md").trimEnd().split("\n").length).toBeLessThanOrEqual(30);
    expect(box.value(META)).toMatchObject({
      setup_type: type,
      skills_used: [`${type}-setup`],
      written_by: "agent-checkup",
      upgraded_at: null,
    });

    rmSync(box.path(META));
    expect((await box.json(["upgrade", "--dry-run"])).changes).toEqual([]);
  });
});

test.each([
  [
    { "package.json": { scripts: { build: "tsc", test: "vitest", lint: "x" } }, "pnpm-lock.yaml": "" },
    ["pnpm run build", "pnpm test", "pnpm run lint"],
  ],
  [{ "package.json": { packageManager: "bun@1.2.0", scripts: { test: "vitest" } } }, ["bun run test"]],
  [{ "package.json": { scripts: { test: 'echo "Error: no test specified" && exit 1' } } }, []],
  [
    { "pyproject.toml": "[build-system]\n[tool.pytest.ini_options]\n[tool.ruff]", "uv.lock": "" },
    ["uv build", "uv run pytest", "uv run ruff check"],
  ],
  [{ "requirements.txt": "django", "manage.py": "" }, ["python manage.py test"]],
  [
    { "go.mod": "", Makefile: "build := x\ntest: deps\n\tgo test" },
    ["go build ./...", "make test", "go vet ./..."],
  ],
  [{ "Cargo.toml": "" }, ["cargo build", "cargo test", "cargo clippy"]],
  [{ "build.gradle.kts": "", gradlew: "" }, ["./gradlew build", "./gradlew test"]],
  [
    { "api/go.mod": "", "web/package.json": { scripts: { test: "x" } } },
    ["go build ./...` in `api/", "go test ./...` in `api/", "npm test` in `web/", "go vet ./...` in `api/"],
  ],
])("a coding setup names the commands of %j", async (files, commands) => {
  const box = project(files);
  await box.json(initArgs("coding", []));
  expect(
    [...box.text("CLAUDE.md").matchAll(/^- (?:Build|Test|Lint): `(.*)`$/gm)].map(([, line]) => line),
  ).toEqual(commands);
  expect((await box.scan()).findings).toEqual([]);
});

test.each([
  [{ "package.json": { dependencies: { vue: "3" } }, "a.ipynb": "" }, "web-development"],
  [{ "pyproject.toml": 'dependencies = ["polars"]' }, "data-science"],
  [{ "main.tex": "", ...NODE }, "academic-writing"],
  [{ "src/sections/a.py": "", ...many(4, "src/#.py") }, "coding"],
  [{ "a.bib": "" }, "research"],
  [many(5, "topics/#.md"), "knowledge-base"],
  [{ "a.DOCX": "" }, "office"],
])("the type suggested for %j", async (files, type) => {
  expect((await project(files).json(["init", "--yes"])).setup_type).toBe(type);
});

test("answers can be typed, and nothing is written before the last yes", async () => {
  const box = project();
  const typed = "6\nEcology\n\nTypst\n";
  for (const input of ["", "6\n", typed, `${typed}n\n`]) {
    expect([(await box.json(["init"], input)).written, box.tree()]).toEqual([false, {}]);
  }
  await box.json(["init"], `${typed}y\n`);
  expect(box.value(META).answers).toEqual({ domain: "Ecology", citation_format: "APA", tool: "Typst" });
});

test("what the user has stays, byte for byte", async () => {
  const deny = ["Bash(git log *)"];
  const mine = {
    "CLAUDE.md": "\uFEFF# Mine\r\nBe brief.",
    "AGENTS.md": "Ours.\n",
    ".gitignore": "secret/\n",
    ".claude/rules/env-vars.md": "Mine.\n",
    ".env.example": "A=\n",
  };
  const box = project({
    ...mine,
    ...NODE,
    [SETTINGS]: { model: "opus", permissions: { deny, allow: ["Bash(npm test)", "Bash(git status:*)"] } },
  });
  const { backup } = await box.json(initArgs("web-development", []));
  for (const [name, text] of Object.entries(mine)) expect(box.text(name).startsWith(text)).toBe(true);
  expect(box.text("CLAUDE.md")).not.toMatch(/[^\r]\n/);
  expect(box.text("CLAUDE.md")).toContain("\n@AGENTS.md\r");
  expect([
    box.text(".claude/rules/env-vars.md"),
    box.text(`${backup}CLAUDE.md`),
    box.text(".claude/backups/.gitignore"),
  ]).toEqual(["Mine.\n", mine["CLAUDE.md"], "*\n"]);
  expect(box.value(SETTINGS)).toMatchObject({ model: "opus", permissions: { deny } });
  expect(box.value(SETTINGS)._onboarding_agent["web-development"].allow_owned).toEqual([
    "Bash(git diff *)",
    "Bash(git show *)",
    "Bash(npm run build *)",
  ]);
  expect((await box.scan()).findings).toEqual([]);
});

test("CLAUDE.md as a link to AGENTS.md does not import itself", async () => {
  const box = project({ ...NODE, "AGENTS.md": "Ours.\n", "CLAUDE.md": { $link: "AGENTS.md" } });
  await box.json(initArgs("coding"));
  expect(box.text("AGENTS.md")).toMatch(/^Ours\.\n[^@]*section=agents-md[^@]*section=claude-md[^@]*$/);
  expect(await box.json(["upgrade"])).toMatchObject({ changes: [], findings_left: [] });
});

test.each([
  ["an existing setup", CLEAN, initArgs("coding"), /already has a setup/],
  ["no sign of a type", {}, ["init", "--yes"], /--type/],
  ["an unknown key", {}, initArgs("office", ["colour=red"]), /focus, style, context/],
  ["a wrong choice", {}, initArgs("academic-writing", ["typesetting=Word"]), /LaTeX, Typst/],
  [
    "a marker in an answer",
    {},
    initArgs("office", ["focus=<!-- onboarding-agent:end -->"]),
    /comment marker/,
  ],
  ["a key in an answer", {}, initArgs("office", [`context=${madeUpKey("ghp_", 36)}`]), /secret/],
  ["a vault elsewhere", {}, initArgs("knowledge-base", ["folder=a/../../b"]), /folder in the project/],
  [
    "unpaired markers",
    { "CLAUDE.md": "<!-- onboarding-agent:start -->" },
    [...initArgs("office"), "--rebuild"],
    /line 1 has no end/,
  ],
  [
    "a file that links out",
    { "~/x.md": "x", "CLAUDE.md": { $link: "~/x.md" } },
    initArgs("office"),
    /outside the project/,
  ],
  [
    "a folder that links out",
    { "~/x/a": "", ".claude": { $link: "~/x" } },
    initArgs("office"),
    /link leads out/,
  ],
  [
    "backups that link out",
    { ...CLEAN, "~/x/a": "", ".claude/backups": { $link: "~/x" } },
    [...initArgs("office"), "--rebuild"],
    /backup.*link leads out/,
  ],
  ["the home folder", {}, [...initArgs("office"), "--project", "~"], /home folder/],
])("init stops at %s", async (_, files, args, message) => {
  const box = project(files);
  const before = box.tree();
  const { status, stderr } = await box.setup(args);
  expect(stderr).toMatch(message);
  expect([status, box.tree()]).toEqual([2, before]);
});

test("a rebuild takes the new type and date, and deletes nothing", async () => {
  const old = { installed_at: daysAgo(600), upgraded_at: daysAgo(590), mine: 1 };
  const box = project({
    "main.tex": "mine",
    [META]: meta("coding", old),
    "CLAUDE.md": `A\n${section("Old.")}B\n`,
    ".claude/agents/code-reviewer.md": "Edited.",
  });
  const { backup } = await box.json(["init", "--rebuild", "--yes"]);
  expect(box.value(META)).toMatchObject({
    setup_type: "academic-writing",
    skills_used: ["coding-setup", "academic-writing-setup"],
    upgraded_at: null,
    mine: 1,
  });
  expect(box.value(META).installed_at > daysAgo(1)).toBe(true);
  expect(box.text("CLAUDE.md")).toMatch(
    /^A\n<!-- onboarding-agent:start setup=academic-writing [^<]*<!-- onboarding-agent:end -->\nB\n$/,
  );
  const reviewer = ".claude/agents/code-reviewer.md";
  expect([box.text("main.tex"), box.text(reviewer)]).toEqual(["mine", "Edited."]);
  const confirmed = await box.json(["init", "--rebuild"], `${"\n".repeat(9)}y\n`);
  expect(confirmed.backup).not.toBe(backup);
  expect(box.text(confirmed.backup + reviewer)).toBe("Edited.");
  expect(box.text(reviewer)).toContain("tools: Read, Grep, Glob, Bash");
});

test("graphify joins a setup and leaves it its type", async () => {
  const box = project(CLEAN);
  await box.json(initArgs("graphify"));
  expect(box.text("CLAUDE.md")).toMatch(
    /Old guidance[\s\S]*setup=coding skill=graphify-setup section=graphify/,
  );
  expect(box.value(META)).toMatchObject({
    setup_type: "coding",
    skills_used: ["coding-setup", "graphify-setup"],
    installed_at: CLEAN[META].installed_at,
  });
});

test.skipIf(process.platform === "win32").each([
  ["web-development", "a.tsx", 2, "a.tsx: error TS1"],
  ["web-development", "a.css", 0, ""],
  ["data-science", "a.ipynb", 0, "stripped a.ipynb"],
  ["data-science", "a.py", 0, ""],
  ["academic-writing", "", 0, "# Style"],
])("the hook of %s, for %j", async (type, file, status, firstLine) => {
  const tools = {
    "~/bin/npx": "#!/bin/sh\necho 'a.tsx: error TS1'",
    "~/bin/nbstripout": '#!/bin/sh\necho "stripped $1"',
  };
  const box = project({ ...tools, "tsconfig.json": "{}", "a.ipynb": "{}", "a.py": "" });
  for (const tool of Object.keys(tools)) chmodSync(box.path(tool), 0o755);
  await box.json(initArgs(type));
  const [[{ hooks }]] = Object.values(box.value(SETTINGS).hooks);
  const run = spawnSync("sh", ["-c", hooks[0].command], {
    cwd: box.project,
    env: { PATH: `${box.path("~/bin")}:/usr/bin:/bin`, CLAUDE_PROJECT_DIR: box.project },
    input: JSON.stringify({ tool_input: { file_path: file } }),
    encoding: "utf8",
  });
  expect([run.status, (run.stdout + run.stderr).split("\n")[0]]).toEqual([status, firstLine]);
});
