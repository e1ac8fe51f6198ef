import { expect, test } from "vitest";
import {
  CLEAN,
  flat,
  idsOf,
  initArgs,
  LOG,
  META,
  many,
  NODE,
  project,
  SETTINGS,
  section,
} from "./support.ts";

const commandsIn = (text) =>
  [...text.matchAll(/^- (?:Build|Test|Lint|Type check): `(.*)`$/gm)].map(([, line]) => line);
const ignoredIn = (text) => text.split("— start\n")[1].split("\n#")[0].split("\n");

test.each([[{ vue: "3" }], [{}]])(
  "a Laravel app with %j is full-stack, with its PHP commands",
  async (dependencies) => {
    const box = project({
      "composer.json": {
        require: { "laravel/framework": "^12" },
        "require-dev": { "laravel/pint": "1", "larastan/larastan": "3" },
      },
      artisan: "",
      "vite.config.js": "",
      "package.json": { dependencies, scripts: { build: "vite build" } },
    });
    expect((await box.json(["init", "--yes"])).answers).toMatchObject({
      kind: "full-stack",
      backend: "Laravel",
    });
    expect(commandsIn(box.text("CLAUDE.md"))).toEqual([
      "npm run build",
      "php artisan test",
      "vendor/bin/pint --test",
      "vendor/bin/phpstan analyse",
    ]);
    expect((await box.scan()).findings).toEqual([]);
  },
);

test.each([
  [{ "Package.swift": "", "CMakeLists.txt": "" }, ["swift build", "swift test"]],
  [{ "mix.exs": "" }, ["mix compile", "mix test"]],
  [{ "pubspec.yaml": "  sdk: flutter" }, ["flutter test", "flutter analyze"]],
  [{ "CMakeLists.txt": "", ...many(5, "src/#.cc") }, ["cmake -B build && cmake --build build"]],
  [{ "Cargo.toml": "[workspace]" }, ["build", "test", "clippy"].map((verb) => `cargo ${verb} --workspace`)],
  [
    { "pyproject.toml": '[tool.mypy]\nfiles = ["src"]', ".pre-commit-config.yaml": "" },
    ["pre-commit run --all-files", "mypy"],
  ],
])("%j is code, however many pages it has", async (files, commands) => {
  const box = project({ ...files, ...many(9, "docs/#.md") });
  expect((await box.json(["init", "--yes"])).setup_type).toBe("coding");
  expect(commandsIn(box.text("CLAUDE.md"))).toEqual(commands);
  expect((await box.scan()).findings).toEqual([]);
});

const RULES = "Run the migrations before the tests.\nNever edit generated files.\n";

test.each([
  [`# AGENTS.md\n${RULES}`, false],
  ["Read CLAUDE.md.\n", false],
  ["Release notes go into NEWS, newest first.\n", true],
])("AGENTS.md of %j is imported: %s", async (agents, imported) => {
  const box = project({ ...NODE, "CLAUDE.md": `# CLAUDE.md\n${RULES}`, "AGENTS.md": agents });
  await box.json(initArgs("coding", []));
  expect([box.text("CLAUDE.md").includes("@AGENTS.md"), box.text("AGENTS.md") !== agents]).toEqual([
    imported,
    imported,
  ]);
  expect(await box.json(["upgrade", "--dry-run"])).toMatchObject({ changes: [], findings_left: [] });
});

test("the .gitignore block neither repeats the project's lines nor hides what git tracks", async () => {
  const box = project({
    ...NODE,
    ".gitignore": "node_modules\n.env*\n",
    ".vscode/settings.json": {},
    ".idea/a.xml": "",
  });
  box.git("init");
  box.git("add", ".vscode");
  await box.json(initArgs("coding", []));
  expect(ignoredIn(box.text(".gitignore"))).toEqual([
    ...[
      ".DS_Store",
      "Thumbs.db",
      ".idea/",
      "CLAUDE.local.md",
      ".claude/settings.local.json",
      "dist/",
      "coverage/",
    ],
  ]);
  expect((await box.json(["upgrade", "--dry-run"])).changes).toEqual([]);
});

test("a pre-commit configuration is a hook and a linter", async () => {
  const box = project({ ...CLEAN, ".git/HEAD": "ref: refs/heads/main\n" });
  expect(idsOf((await box.json(["audit"])).suggestions)).toEqual(["3.2", "2.2"]);
  box.write({ ".pre-commit-config.yaml": "repos: []\n" });
  expect((await box.json(["audit"])).suggestions).toEqual([]);
});

test("a setup that people wrote is audited, and nothing is written", async () => {
  const box = project({ ...NODE, "CLAUDE.md": RULES, [SETTINGS]: { permissions: { allow: ["Bash"] } } });
  const before = box.tree();
  expect(flat((await box.setup(["--yes"])).stdout)).toMatch(
    /^This project has a setup of its own.*HIGH 1\.2/,
  );
  expect(await box.json()).toMatchObject({
    setup_found: false,
    verdict: null,
    findings: [{ id: "1.2", line: 4 }],
  });
  expect(box.tree()).toEqual(before);
});

test("a finding that no upgrade can mend is not met with nothing to do", async () => {
  const box = project(NODE);
  await box.json(initArgs("coding", []));
  box.write({ "CLAUDE.md": "A line.\n".repeat(200) + box.text("CLAUDE.md") });
  const said = flat((await box.setup(["--yes"])).stdout);
  expect(said).toMatch(/Verdict: improve.*Left to fix by hand.*An upgrade cannot mend that finding/);
  expect(said).not.toContain("Nothing to do");
});

test("a dry run gives the verdict, and logs no choice", async () => {
  const box = project(CLEAN);
  expect((await box.json(["--dry-run", "--yes"])).verdict).toBe("fine-as-is");
  expect(box.tree()).not.toHaveProperty([LOG]);
  expect((await box.setup(["init", "--rebuild", "--yes", "--dry-run"])).status).toBe(2);
});

test("a corrupt meta beside markers is mended", async () => {
  const box = project({ ...NODE, "CLAUDE.md": section("Old."), [META]: "{oops" });
  expect(await box.json(["--yes"])).toMatchObject({
    verdict: "improve",
    findings: [{ id: "1.6" }],
    upgrade: { findings_left: [] },
  });
  expect(box.value(META).setup_type).toBe("coding");
  expect((await box.json(["--yes"])).verdict).toBe("fine-as-is");
});

test("a wildcard that was accepted in the main check-up does not count", async () => {
  const box = project({ ...CLEAN, [SETTINGS]: { permissions: { allow: ["Bash(*)"] } } });
  await box.run(["accept", (await box.scan()).findings[0].id, "--reason", "sandboxed"]);
  expect(await box.json(["audit"])).toMatchObject({ findings: [], ignored: [{ id: "1.2" }] });
});
