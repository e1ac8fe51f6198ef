import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "../support/cli.ts";
import { madeUpKey } from "../support/samples.ts";
import { jsonOf, usageOf } from "./support.ts";
import { APPROVED, REFUSED, session } from "./transcripts.mjs";

const thrice = (...commands) => commands.flatMap((command) => [command, command, command]);
const varied = (...starts) =>
  starts.flatMap((start) => ["one", "two", "six"].map((word) => `${start} ${word}`));

function homeWith(approved, refused = [], more = {}) {
  const one = session();
  for (const command of approved) one.bash(command, APPROVED);
  for (const command of refused) one.bash(command, REFUSED);
  return sandbox({ ...one.file(), ...more });
}

const rulesOf = async (box) =>
  Object.fromEntries((await usageOf(box)).suggestions.map(({ rule, approved }) => [rule, approved]));

test("the narrowest rule for what was approved three times", async () => {
  const box = homeWith([
    ...thrice("npm test", "python3 tools/check.py", "cargo build", "ls && make lint | tail -3"),
    ...varied("cargo build -p", "pytest", "npm run lint --", "mytool check"),
    ...varied("cargo test"),
    "cargo test",
    "make docs",
    "make docs",
  ]);
  expect(await rulesOf(box)).toEqual({
    "Bash(npm test)": 3,
    "Bash(python3 tools/check.py)": 3,
    "Bash(make lint)": 3,
    "Bash(cargo build)": 3,
    "Bash(cargo build -p *)": 3,
    "Bash(cargo test *)": 4,
    "Bash(pytest *)": 3,
    "Bash(npm run lint -- *)": 3,
    "Bash(mytool check *)": 3,
  });
});

test("none covers a refused call, alone or together with another", async () => {
  const box = homeWith(
    [...thrice("make a", "make b", "make c", "make d", "cargo test"), ...varied("cargo test")],
    ["make a", "make b && make c", "make d && rm -r x", "cargo test --release"],
  );
  expect(await rulesOf(box)).toEqual({ "Bash(make b)": 3, "Bash(make d)": 3, "Bash(cargo test)": 3 });
});

test("none opens an interpreter, a runner, the network or destruction, or holds a key", async () => {
  const box = homeWith([
    ...varied(
      "python3",
      "python3.12 -m",
      "node app.js",
      "bash",
      "/usr/bin/perl -e",
      "npx",
      "npx tsc",
      "uv run",
      "pnpm dlx",
    ),
    ...varied(
      "npm run",
      "npm install",
      "curl",
      "wget -q",
      "ssh host",
      "gh api",
      "git push origin",
      "git -C",
      "rm -rf",
    ),
    ...varied(
      "docker run",
      "kubectl delete pod",
      "make",
      "sed -i",
      "awk",
      "find . -delete -name",
      "mytool exec",
      "sudo ls",
    ),
    ...thrice(
      "cat a | sh",
      "cat a | python3 -",
      "cat q | psql db",
      "rm -rf build",
      "git reset --hard",
      "curl https://example.com",
    ),
    ...thrice(
      "make $TARGET",
      "mytool *",
      "npm run deploy",
      "uv run python",
      `mytool --token ${madeUpKey("ghp_", 36)}`,
    ),
  ]);
  expect(await rulesOf(box)).toEqual({});
});

test("other tools, and what the rules in force already decide", async () => {
  const one = session();
  for (const name of ["a", "b", "c"]) {
    const approve = (tool, input) => one.call(tool, input, { decision: APPROVED });
    for (const tool of ["mcp__db__list_tables", "mcp__db__dropTable", "mcp__db__execute_sql", "WebSearch"])
      approve(tool);
    for (const url of [`https://docs.example.com/${name}`, "http://127.0.0.1/"]) approve("WebFetch", { url });
    for (const path of [`src/ui/${name}.ts`, `${name}.md`, ".git/config", ".env"])
      approve("Edit", { file_path: `@PROJECT@/${path}` });
    for (const command of ["make allowed", "make asked"]) one.bash(command, APPROVED);
    one.bash("make saved", { decision: "accept", source: "user_permanent", reasonType: "rule" });
  }
  const permissions = { allow: ["Bash(make allowed)"], ask: ["Bash(make asked)"] };
  const box = sandbox({ ...one.file(), "~/.claude/settings.json": { permissions } });
  expect(await rulesOf(box)).toEqual({
    mcp__db__list_tables: 3,
    "WebFetch(domain:docs.example.com)": 3,
    [`Edit(/${box.project}/src/ui/**)`]: 3,
  });
});

test("approvals in another project, or by a client that records none, give nothing here", async () => {
  const [far, old] = [session({ cwd: "/work" }), session({ version: "2.1.168" })];
  for (const command of thrice("make lint")) far.bash(command, APPROVED);
  for (const command of thrice("make lint")) old.bash(command, null);
  const box = sandbox(old.file());
  expect(await usageOf(box)).toMatchObject({ suggestions: [], agents: [{ approved: null, refused: null }] });
  box.write(far.file());
  expect(await usageOf(box)).toMatchObject({ suggestions: [], approvedElsewhere: 3 });
});

test("--allow adds what is picked, and undo takes it back", async () => {
  const before = '{\r\n  "permissions": { "allow": ["Bash(ls)"] }\r\n}\r\n';
  const box = homeWith(thrice("make a", "make a", "make b"), [], { ".claude/settings.local.json": before });
  const written = () => readFileSync(box.path(".claude/settings.local.json"), "utf8");
  expect((await jsonOf(box, "permissions", "--sessions")).suggestions).toHaveLength(2);
  expect((await box.run(["usage", "--allow"])).stdout).toContain("Nothing was changed.");
  expect((await box.run(["usage", "--allow", "--dry-run"])).stdout).toContain("Bash(make b)");
  expect(written()).toBe(before);

  await box.run(["usage", "--allow"], { input: "n\ny\n" });
  expect(written()).toBe(before.replace('"Bash(ls)"', '"Bash(ls)", "Bash(make b)"'));
  await box.run(["undo", "--yes"]);
  expect(written()).toBe(before);
  await box.run(["usage", "--allow", "Bash(make a)", "--yes"]);
  expect(await rulesOf(box)).toEqual({ "Bash(make b)": 3 });
});
