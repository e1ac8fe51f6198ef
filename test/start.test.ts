import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, sandbox } from "./support/cli.ts";

/** Runs `code` in the CLI's process before the CLI. */
function preloading(box, code) {
  const file = join(box.root, "preload.cjs");
  writeFileSync(file, code);
  return ["--require", file];
}

const accountHome = (answer) => `require("node:os").userInfo = () => { ${answer} };`;

test("the file that one can read is the file that runs", () => {
  const box = sandbox();
  const dist = join(box.root, "dist");
  cpSync(dirname(CLI), dist, { recursive: true });
  const files = readdirSync(dist, { recursive: true });
  expect(files.filter((name) => /\./.test(name) && !/\.(?:js|json|txt)$/.test(name))).toEqual([]);
  const bundle = join(dist, "cli.js");
  writeFileSync(bundle, readFileSync(bundle, "utf8").replace("Shows what your", "SHOWS WHAT YOUR"));
  const help = execFileSync(process.execPath, [join(dist, "agent-checkup.js"), "--help"], { env: box.env });
  expect(String(help)).toContain("SHOWS WHAT YOUR");
});

test.each(["v18.20.4", "v20.9.0"])("Node %s gets a version message", async (version) => {
  const box = sandbox();
  const node = preloading(box, `Object.defineProperty(process, "version", { value: "${version}" });`);
  expect(await box.run(["--version"], { node })).toMatchObject({
    status: 3,
    stdout: "",
    stderr: `agent-checkup: This needs Node 20.20 or later, and was started with ${version}. Install a newer Node.\n`,
  });
});

test("an account with no home can check a project, and is told why it cannot check more", async () => {
  const box = sandbox({ ".claude/settings.json": { permissions: { allow: ["Bash(*)"] } } });
  const options = {
    node: preloading(box, accountHome('throw new Error("no passwd entry");')),
    env: { HOME: undefined, USERPROFILE: undefined, AGENT_CHECKUP_HOME: undefined },
  };
  const report = await box.scan(["--no-home", "--no-history"], options);
  expect(report.findings.map(({ rule }) => rule)).toContain("allow-all-shell");
  const whole = await box.run([], options);
  expect(whole).toMatchObject({ status: 3, stderr: expect.stringContaining("This account has no home") });
});

test("with an empty HOME, backups go to the account's home and not into the project", async () => {
  const box = sandbox({ ".claude/settings.json": { model: "claude-3-opus-20240229" } });
  const fixed = await box.run(["fix", "retired-model", "--yes"], {
    node: preloading(box, accountHome(`return { homedir: ${JSON.stringify(box.home)} };`)),
    env: { HOME: "", USERPROFILE: "", AGENT_CHECKUP_HOME: undefined },
  });
  expect(fixed.status).toBe(0);
  expect(readdirSync(box.project)).toEqual([".claude"]);
  expect(readdirSync(box.home, { recursive: true }).join()).toMatch(/backups.*1-settings\.json/);
});

test("the compile cache is used only where a trusted check-up has made its folder", async () => {
  const box = sandbox();
  const node = preloading(
    box,
    'require("node:module").enableCompileCache = (folder) => console.error("cache in", folder);',
  );
  const uses = async (args, options) =>
    (await box.run(args, { node, ...options })).stderr.includes("cache in");
  const planted = { AGENT_CHECKUP_HOME: box.path("own") };
  box.write({ "own/compile-cache/guess/entry": "" });
  expect([await uses([], { env: planted }), await uses([], { env: planted })]).toEqual([false, false]);
  expect(readdirSync(box.path("own/compile-cache"))).toEqual(["guess"]);

  expect(await uses(["--no-history"])).toBe(false);
  expect(existsSync(box.state)).toBe(false);
  expect([await uses([]), await uses([]), await uses(["list"])]).toEqual([false, true, true]);
  expect([
    await uses(["--no-history"]),
    await uses([], { env: { CI: "true" } }),
    await uses(["vet", "."]),
    await uses(["list"], { cwd: box.state }),
  ]).toEqual([false, false, false, false]);
});

test.skipIf(process.platform === "win32")("a report over an existing file is its owner's alone", async () => {
  const box = sandbox({ "~/.claude/settings.json": {}, "report.txt": "old\n".repeat(9000), "files.csv": "" });
  for (const [name, args] of [
    ["report.txt", ["--output"]],
    ["files.csv", ["disk", "--csv"]],
  ]) {
    chmodSync(box.path(name), 0o644);
    await box.run([...args, name]);
    expect(statSync(box.path(name)).mode & 0o777).toBe(0o600);
    expect(readFileSync(box.path(name), "utf8")).not.toContain("old\n");
  }
});
