import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { snapshot } from "../repair/support.ts";
import { CLI, sandbox } from "../support/cli.ts";

test.each([
  [["--home", ""], "--home is empty", 3],
  [["list", "--project", ".", "--project", ""], "--project is empty", 3],
  [["scan", ""], "An argument is empty", 3],
  [["vet", ""], "An argument is empty", 3],
  [["secrets", ""], "An argument is empty", 2],
  [["disk", ""], "An argument is empty", 2],
  [["setup", "init", "--yes", "--project", ""], "--project is empty", 2],
  [["setup", "--dry-run", "init", "--yes"], "has no --dry-run", 2],
  [["fix", "--yes", "--output", "missing/out.txt"], "Cannot write missing/out.txt", 3],
  [["--output", "missing/out.txt"], "Cannot write missing/out.txt", 3],
  [["accept", "3fa", "--reason", "known"], "at least 4 characters", 3],
  [["explain", "3f9a1c07be"], "Name its rule", 3],
])("%j is refused before anything is written", async (args, advice, code) => {
  const box = sandbox({ "~/.claude/settings.json": { permissions: { deny: ["Write(.env)"] } } });
  const before = snapshot(box);
  const { status, stderr } = await box.run(args);
  expect([status, stderr]).toEqual([code, expect.stringContaining(advice)]);
  expect(snapshot(box)).toEqual(before);
  expect(existsSync(box.state)).toBe(false);
});

test.runIf(process.platform === "linux").each([
  ['"$@" > /dev/full', "Cannot write: the disk is full"],
  ['mkdir gone && cd gone && rmdir ../gone && "$@"', "The current folder no longer exists"],
])("%s is not called a bug", (line, message) => {
  const { project: cwd, env } = sandbox();
  const words = ["-c", line, "sh", process.execPath, CLI, "list"];
  const { status, stderr } = spawnSync("sh", words, { cwd, env, encoding: "utf8" });
  expect([status, stderr]).toEqual([3, expect.stringContaining(message)]);
});
