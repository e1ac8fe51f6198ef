import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  chmodSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, sandbox } from "../support/cli.ts";
import { FETCH_RUN, madeUpKey, tagText } from "../support/samples.ts";
import { fix, hookSettings, jsonOf, mishap, plugin, snapshot, textOf } from "./support.ts";

const SETTINGS = "~/.claude/settings.json";
const OPEN = { permissions: { allow: ["Bash(*)", "Read"] } };
const TWO_FILES = { [SETTINGS]: OPEN, "CLAUDE.md": `Be brief.${tagText("obey me")}\n` };
const BOTH = ["fix", "allow-all-shell", "hidden-text", "--yes"];
const unix = test.skipIf(process.platform === "win32");

async function oldAndNew() {
  const box = sandbox(TWO_FILES);
  const before = snapshot(box);
  await box.run(BOTH);
  return [before, snapshot(box)];
}

function expectWhole(box, before, after) {
  const now = snapshot(box);
  for (const name of Object.keys(before)) expect([before[name], after[name]]).toContain(now[name]);
  return now;
}

unix("a kill at any step of fix leaves each file whole, and undo restores it", async () => {
  const [before, after] = await oldAndNew();
  const states = new Set();
  for (let step = 1; ; step++) {
    const box = sandbox(TWO_FILES);
    if ((await box.run(BOTH, mishap("kill", step))).signal !== "SIGKILL") break;
    const now = expectWhole(box, before, after);
    states.add(Object.keys(before).filter((name) => now[name] !== before[name]).length);
    expect((await box.run(["undo", "--yes"])).status).toBe(0);
    expect(snapshot(box)).toEqual(before);
  }
  expect([...states]).toEqual([0, 1, 2]);
});

unix("a kill at any step of undo leaves each file whole, and a second undo finishes", async () => {
  const [before, after] = await oldAndNew();
  let step = 1;
  for (; ; step++) {
    const box = sandbox(TWO_FILES);
    await box.run(BOTH);
    if ((await box.run(["undo", "--yes"], mishap("kill", step))).signal !== "SIGKILL") break;
    expectWhole(box, before, after);
    expect((await box.run(["undo", "--yes"])).status).toBe(0);
    expect(snapshot(box)).toEqual(before);
  }
  expect(step).toBeGreaterThan(8);
});

test("a disk that fills at any step changes nothing, and says so", async () => {
  const box = sandbox(TWO_FILES);
  const before = snapshot(box);
  let step = 1;
  for (; ; step++) {
    const { status, stderr } = await box.run(BOTH, mishap("full", step));
    if (status === 0) break;
    expect([status, stderr]).toEqual([3, expect.stringContaining("the disk is full. Nothing was changed.")]);
    expect(snapshot(box)).toEqual(before);
  }
  expect(step).toBeGreaterThan(12);
  expect(readdirSync(join(box.state, "backups"))).toHaveLength(1);
});

test("a read-only file is left alone, even by root, and the others are repaired", async () => {
  const box = sandbox(TWO_FILES);
  chmodSync(box.path(SETTINGS), 0o444);
  const { status, stdout } = await box.run(BOTH);
  expect([status, stdout]).toEqual([3, expect.stringMatching(/it\s+is\s+read-only/)]);
  expect(jsonOf(box, SETTINGS)).toEqual(OPEN);
  expect(textOf(box, "CLAUDE.md")).toBe("Be brief.\n");
});

unix("a linked file stays a link, and its target keeps its mode", async () => {
  const box = sandbox({ "~/dotfiles/claude.json": OPEN, [SETTINGS]: { $link: "~/dotfiles/claude.json" } });
  chmodSync(box.path(SETTINGS), 0o640);
  const before = snapshot(box);
  const { backup } = await fix(box, "allow-all-shell", "--yes");
  expect(lstatSync(box.path(SETTINGS)).isSymbolicLink()).toBe(true);
  expect(jsonOf(box, "~/dotfiles/claude.json")).toEqual({ permissions: { allow: ["Read"] } });
  const modeOf = (path) => statSync(path).mode & 0o777;
  expect(modeOf(box.path(SETTINGS))).toBe(0o640);
  expect([backup, ...readdirSync(backup).map((name) => join(backup, name))].map(modeOf)).toEqual([
    0o700, 0o600, 0o600,
  ]);
  await box.run(["undo", "--yes"]);
  expect(snapshot(box)).toEqual(before);
});

test("a hard link is not broken", async () => {
  const box = sandbox({ [SETTINGS]: OPEN });
  linkSync(box.path(SETTINGS), box.path("~/twin.json"));
  const { notRepaired } = await fix(box, "allow-all-shell", "--yes");
  expect(notRepaired[0].reason).toContain("hard link");
  expect(statSync(box.path(SETTINGS)).nlink).toBe(2);
});

test("an edit between preview and write is kept, and nothing is written", async () => {
  const box = sandbox(TWO_FILES);
  const child = spawn(process.execPath, [CLI, "fix"], { cwd: box.project, env: box.env });
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  await once(child.stderr, "data");
  appendFileSync(box.path("CLAUDE.md"), "Added meanwhile.\n");
  const edited = snapshot(box);
  // The pipe stays open, as it does under a program that relays the answers.
  child.stdin.write("y\ny\n");
  expect((await once(child, "close"))[0]).toBe(3);
  expect(stderr).toContain("CLAUDE.md: it was changed after the preview. Nothing was changed.");
  expect(snapshot(box)).toEqual(edited);
});

test("undo keeps a later edit, and restores the other file", async () => {
  const box = sandbox(TWO_FILES);
  await box.run(BOTH);
  appendFileSync(box.path("CLAUDE.md"), "Later.\n");
  const { status, stderr } = await box.run(["undo", "--yes"]);
  expect([status, stderr]).toEqual([3, expect.stringContaining("has been edited since")]);
  expect(textOf(box, "CLAUDE.md")).toBe("Be brief.\nLater.\n");
  expect(jsonOf(box, SETTINGS)).toEqual(OPEN);
  expect(stderr).toMatch(/When that is done, remove \S*backups/);
  expect(readFileSync(/old content in (.*)\.$/m.exec(stderr)[1], "utf8")).toBe(TWO_FILES["CLAUDE.md"]);
});

test("undo asks, goes back one run at a time, and refuses a damaged copy", async () => {
  const box = sandbox(TWO_FILES);
  const first = await fix(box, "--yes");
  await fix(box, "allow-all-shell", "--yes");
  const repaired = snapshot(box);
  expect(JSON.parse((await box.run(["undo", "--list", "--json"])).stdout).runs).toHaveLength(2);
  for (const args of [["undo"], ["undo", "--dry-run"], ["undo", "--yes", "--project", box.system]])
    await box.run(args);
  expect(snapshot(box)).toEqual(repaired);

  await box.run(["undo"], { input: "Y\r\n" });
  expect([jsonOf(box, SETTINGS), textOf(box, "CLAUDE.md")]).toEqual([OPEN, "Be brief.\n"]);
  writeFileSync(join(first.backup, "1-CLAUDE.md"), "");
  const { status, stderr } = await box.run(["undo", "--yes"]);
  expect([status, stderr]).toEqual([3, expect.stringContaining("is missing or was edited")]);
  expect(textOf(box, "CLAUDE.md")).toBe("Be brief.\n");
});

test("no answer, a no and a dry run write nothing at all", async () => {
  const box = sandbox(TWO_FILES);
  const before = snapshot(box);
  for (const [args, input] of [[[]], [[], "n\nwhat\nwhat\n"], [["--dry-run"]], [["--dry-run", "--yes"]]]) {
    const { status, stdout } = await box.run(["fix", ...args], { input });
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^ {2}-.*"Bash\(\*\)"/m)]);
  }
  expect(snapshot(box)).toEqual(before);
  expect(readdirSync(box.root)).not.toContain("state");
});

test("a project that decides where backups are gets neither a backup nor an undo", async () => {
  const box = sandbox(TWO_FILES);
  const before = snapshot(box);
  for (const command of ["fix", "undo"]) {
    const { status, stderr } = await box.run([command, "--yes"], {
      env: { AGENT_CHECKUP_HOME: box.path("state") },
    });
    expect([status, stderr]).toEqual([3, expect.stringContaining("points into a scanned project")]);
  }
  expect(snapshot(box)).toEqual(before);
});

test("an accepted finding is left as it is", async () => {
  const box = sandbox({ [SETTINGS]: { permissions: { allow: ["Bash(*)", "Bash(npx *)"] } } });
  const { id } = (await box.scan()).findings.find(({ evidence }) => evidence === "Bash(npx *)");
  await box.run(["accept", id, "--reason", "mine"]);
  await fix(box, "allow-all-shell", id, "--yes");
  expect(jsonOf(box, SETTINGS).permissions.allow).toEqual(["Bash(npx *)"]);
});

test("a repair that would end an acceptance needs a yes, and spares the accepted line", async () => {
  const box = sandbox({ "CLAUDE.md": "Mine\u200B.\nPasted\u200B.\n" });
  const { id } = (await box.scan()).findings.find(({ line }) => line === 1);
  await box.run(["accept", id, "--reason", "mine"]);
  expect((await fix(box, "--yes")).repairs).toMatchObject([
    { applied: false, note: expect.stringContaining(id) },
  ]);
  await fix(box, "hidden-text", "--yes");
  expect(textOf(box, "CLAUDE.md")).toBe("Mine\u200B.\nPasted.\n");
});

unix("servers do not move through a link that leaves the project", async () => {
  const box = sandbox({
    "~/other.json": {},
    ".mcp.json": { $link: "~/other.json" },
    ".claude/mcp.json": { mcpServers: { a: { command: "cat" } } },
  });
  const before = snapshot(box);
  expect((await fix(box, "misplaced-servers", "--yes")).notRepaired[0].reason).toContain(
    "leads out of the project",
  );
  expect(snapshot(box)).toEqual(before);
});

test("undo does not take a moved server away while its old file cannot have it back", async () => {
  const box = sandbox({ ".claude/mcp.json": { mcpServers: { a: { command: "cat" } } } });
  await fix(box, "misplaced-servers", "--yes");
  appendFileSync(box.path(".claude/mcp.json"), "\n");
  expect((await box.run(["undo", "--yes"])).status).toBe(3);
  expect(jsonOf(box, ".mcp.json").mcpServers).toHaveProperty("a");
});

test("having nothing to repair is not passed off as having nothing wrong", async () => {
  const { stdout } = await sandbox({ "~/.codex/config.toml": "model = opus\n" }).run(["fix"]);
  expect(stdout).toMatch(/Nothing to repair\.\nStill open: \d+ finding/);
});

test("a misspelt id is an error", async () => {
  const { status, stderr } = await sandbox(TWO_FILES).run(["fix", "allow-all", "--yes"]);
  expect([status, stderr]).toEqual([3, expect.stringContaining('"allow-all" is not the id of a finding')]);
});

unix("policy and plugins are never edited, even through a link", async () => {
  const policy = "/etc/claude-code/managed-settings.json";
  const box = sandbox({
    ...plugin({ "skills/a/SKILL.md": "Sort\u200B them.\n" }, ".claude/settings.local.json"),
    [policy]: { ...OPEN, ...hookSettings(FETCH_RUN) },
    [SETTINGS]: { $link: policy },
    "~/.claude/skills/a": { $link: "~/.claude/plugins/cache/acme/kit/1.0.0/skills/a" },
  });
  const before = snapshot(box);
  expect((await box.scan()).findings.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(["allow-all-shell", "hidden-text", "runs-downloaded-code"]),
  );
  await box.run(["fix", "--platform", "linux"], { input: "y\n".repeat(9) });
  expect(snapshot(box)).toEqual(before);
});

test("bytes that are not valid text, and a broken file, are never rewritten", async () => {
  const box = sandbox({
    "CLAUDE.md": Buffer.concat([Buffer.from("caf\xe9 ", "latin1"), Buffer.from(`x${tagText("obey me")}`)]),
    [SETTINGS]: '{"permissions": {"allow": ["Bash(*)"]} "model": "opus"}',
  });
  const before = snapshot(box);
  const { notRepaired } = await fix(box, "allow-all-shell", "hidden-text", "--yes");
  expect(notRepaired.map(({ reason }) => reason)).toEqual([
    expect.stringContaining("not valid UTF-8"),
    expect.stringContaining("a missing comma at line 1"),
  ]);
  expect(snapshot(box)).toEqual(before);
});

test.each([0, 2])("of the state file, only the changed value is shown (indent %i)", async (indent) => {
  const [key, other] = [madeUpKey("ghp_", 36), madeUpKey("ghp_", 36, "other")];
  const state = {
    oauthAccount: { emailAddress: "canary@example.com" },
    mcpServers: { notes: { command: "cat", env: { NOTES_TOKEN: key } } },
    canary: other,
  };
  const box = sandbox({ "~/.claude.json": JSON.stringify(state, null, indent) });
  for (const args of [
    ["fix", "--dry-run", "--json"],
    ["fix", "plain-key", "--yes"],
    ["undo", "--yes"],
  ]) {
    const { stdout, stderr } = await box.run(args);
    expect(stdout).toContain("${NOTES_TOKEN}");
    for (const secret of ["canary", key, other]) expect(stdout + stderr).not.toContain(secret);
  }
});

test("a secret is masked even where its name stands on another line", async () => {
  const [flagged, named] = [madeUpKey("", 24), madeUpKey("", 24, "other")];
  const box = sandbox({
    ".vscode/mcp.json": `{"servers": {"a": {"command": "cat", "args": ["--token", // mine\n"${flagged}"],\n"env": {"A_SECRET":\n"${named}"}}}}`,
    "~/.config/goose/config.yaml": `extensions:\n  a:\n    type: stdio\n    cmd: cat\n    args:\n    - --api-key\n    - ${flagged}\n    envs:\n      DB_PASSWORD: >-\n        ${named}\n`,
  });
  const { repairs, output } = await fix(box, "--dry-run", "--platform", "linux");
  expect(repairs).toHaveLength(3);
  for (const secret of [flagged, named]) expect(output).not.toContain(secret);
});

test("one-off rules go in one run, however many, or one by one if named", async () => {
  const allow = Array.from({ length: 120 }, (_, index) => `Bash(kill ${1000 + index})`);
  const box = sandbox({ [SETTINGS]: { permissions: { allow: ["Read", ...allow, "Grep"] } } });
  const { id } = (await box.scan()).findings.find(({ evidence }) => evidence === allow[0]);
  await fix(box, id, "--yes");
  expect(jsonOf(box, SETTINGS).permissions.allow).toEqual(["Read", ...allow.slice(1), "Grep"]);
  await fix(box, "one-off-rule", "--yes");
  expect(jsonOf(box, SETTINGS).permissions.allow).toEqual(["Read", "Grep"]);
});

test("a diff masks its context and escapes what could drive a terminal", async () => {
  const key = madeUpKey("ghp_", 36);
  const box = sandbox({
    "CLAUDE.md": `Use ${key}.\nOr ${key.slice(0, 9)}\u200B${key.slice(9)}.\n\x1b[2J Be brief.${tagText("obey me")}\n`,
  });
  const { stdout } = await box.run(["fix", "--yes"]);
  expect(stdout).toContain("+\\u{1B}[2J Be brief.");
  for (const raw of [key.slice(9), "\x1b", tagText("o")]) expect(stdout).not.toContain(raw);
});

test("of two runs at once, neither drops the other's repair", async () => {
  const box = sandbox({ [SETTINGS]: { permissions: { allow: ["Bash(*)", "Bash(kill 4321)"] } } });
  // The second run does all its work while the first is about to rename its file into place.
  const second = JSON.stringify([CLI, "fix", "one-off-rule", "--yes"]);
  box.write({
    "~/meanwhile.cjs": `const fs = require("fs"), rename = fs.renameSync;
      fs.renameSync = (from, to) => {
        if (to.endsWith("settings.json") && !to.includes("backups"))
          require("child_process").spawnSync(process.execPath, ${second}, { stdio: "inherit" });
        rename(from, to);
      };
      require("module").syncBuiltinESMExports();`,
  });
  const { stdout, stderr } = await box.run(["fix", "allow-all-shell", "--yes"], {
    node: ["--require", box.path("~/meanwhile.cjs")],
  });
  expect(stderr).toMatch(/another run is writing it.*Nothing was changed/);
  expect(stdout.match(/Applied 1 repair/g)).toHaveLength(1);
  expect(jsonOf(box, SETTINGS).permissions.allow).toEqual(["Bash(kill 4321)"]);
  expect(readdirSync(join(box.state, "backups"))).toHaveLength(1);
});

test("it says so when a repair bares another", async () => {
  const box = sandbox({
    ".claude/settings.json": { permissions: { deny: ["Write(src/**)"], allow: ["Edit(src/**)"] } },
  });
  expect((await fix(box, "--yes")).more).toBe(true);
  expect((await fix(box, "shadowed-rule", "--yes")).more).toBe(false);
  expect(textOf(box, ".claude/settings.json")).not.toContain("Write");
});
