import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sandbox } from "../support/cli.ts";
import { github, key, pem, project, shapedKeys } from "./support.ts";

test("reports one incident for each value, and the fix in order", async () => {
  const box = project({
    ".env": `A=1\nGH=${github()}\n`,
    "src/a.js": `\n\nuse("${github()}", "${github("b")}")`,
  });
  const report = await box.secrets();
  expect(report.status).toBe(1);
  expect(report.at).toEqual([".env:2", "src/a.js:3", "src/a.js:3"]);
  expect(report.incidents).toHaveLength(2);
  expect(report.incidents[0]).toMatchObject({
    rule: "github-pat",
    provider: "GitHub",
    preview: "ghp_…(40)",
    likelyReal: true,
  });
  const { stdout } = await box.run(["secrets", "."]);
  expect(stdout).toMatch(
    /^2 likely real secrets.*\.env:2.*1\. Rotate.*2\. Remove.*3\. If it was.*does not prove/s,
  );
});

test("what is likely not real passes, until the same value is used for real", async () => {
  const box = project({ "test/a.js": github(), "a.md": `ghp_${"x".repeat(36)}` });
  const report = await box.secrets();
  expect([report.status, report.incidents.map(({ doubt }) => doubt)]).toEqual([
    0,
    ["placeholder", "test-path"],
  ]);
  box.write({ "latest/a.js": github() });
  expect((await box.secrets()).status).toBe(1);
});

test("finds a key however the file was saved", async () => {
  const text = (salt) => `\ufeff# é\r\nGH=${github(salt)}\r\n`;
  const box = project({
    bom: text("a"),
    le: Buffer.from(text("b"), "utf16le"),
    be: Buffer.from(text("c"), "utf16le").swap16(),
    "a.p12": Buffer.alloc(9),
  });
  expect((await box.secrets()).at).toEqual(["a.p12:1", "be:2", "bom:2", "le:2"]);
});

test("finds each key of a large file once, on its line, wherever the cuts fall", async () => {
  const lines = Array.from({ length: 900 }, (_, index) => `${"some text ".repeat(330)}${github(`${index}`)}`);
  const blob = btoa(`${"some text ".repeat(300_001)}${github("deep")} end`);
  const box = project({ lines: lines.join("\n"), long: lines.join(" "), blob: `data=${blob}` });
  const report = await box.secrets();
  expect(report.incidents).toHaveLength(901);
  expect(report.at).toEqual(
    ["blob:1", ...lines.flatMap((_, index) => [`lines:${index + 1}`, "long:1"])].sort(),
  );
});

test("counts what it skips", async () => {
  const box = project({
    "~/outside": github(),
    link: { $link: "~/outside" },
    "node_modules/a/index.js": github(),
    ".venv/lib/a.py": github(),
    ".git/config": github(),
    "image.bin": Buffer.from(`\0${github()}`),
    "big.txt": `${github()}${" ".repeat(2000)}`,
  });
  execFileSync("mkfifo", [box.path("pipe")]);
  const report = await box.secrets(["--max-file-size", "1KB"]);
  expect(report).toMatchObject({
    status: 2,
    skipped: { links: 1, dependencyFolders: 2, binary: 1, tooLarge: 1, special: 1 },
  });
  expect(report.notRead.map(({ path }) => path)).toContain("big.txt");
  expect((await box.secrets(["big.txt"])).at).toEqual(["big.txt:1"]);
});

test.runIf(process.platform === "linux")("reads a file whose name is not UTF-8", async () => {
  const box = project();
  writeFileSync(Buffer.from(`${box.project}/caf\xe9`, "latin1"), github());
  expect((await box.secrets()).at).toEqual(["caf\ufffd:1"]);
});

test("a file's name cannot drive the terminal", async () => {
  const { stdout } = await project({ "a\u001b[2J": github() }).run(["secrets"]);
  expect(stdout).toContain("a\\u{1B}[2J:1");
});

test.each([
  [["missing"], "it does not exist"],
  [["--history"], "not in a git repository"],
  [["--max-commits", "5"], "Add --history"],
  [["--history", "--max-commits", "0"], "whole number"],
  [["--max-file-size", "big"], "such as 500KB"],
])("%j is an error", async (args, message) => {
  const { status, stderr } = await project().run(["secrets", ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("no output holds a planted value", async () => {
  const forms = fc.constantFrom(
    (value) => `A=${value}`,
    JSON.stringify,
    (value) => `x ${btoa(value)}`,
  );
  const property = fc.asyncProperty(fc.nat(), forms, async (salt, form) => {
    const values = [...shapedKeys(`${salt}`).map(({ value }) => value), pem(`${salt}`)];
    const named = key("gsk_", 52, `${salt}`);
    const text = values.map((value) => form(value)).join("\n");
    const box = project({ "~/.claude/history.jsonl": text });
    box.commit({ [`${named}.txt`]: text });
    box.write({ staged: text });
    box.git("add", "-A");
    for (const format of [[], ["--verbose"], ["--json"]]) {
      const { stdout, stderr, status } = await box.run([
        "secrets",
        "--history",
        "--staged",
        "--agents",
        ...format,
      ]);
      expect(status).toBe(1);
      expect([...values, named].filter((value) => (stdout + stderr).includes(value.slice(-14)))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 4 });
});

test("a password that was shortened with an ellipsis is not likely real", async () => {
  const { status } = await sandbox({ "notes.md": "postgres://app:k9Zq…(20)@db.internal/app\n" }).run([
    "secrets",
  ]);
  expect(status).toBe(0);
});
