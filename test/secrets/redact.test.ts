import { chmodSync, closeSync, openSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { blanked } from "../../src/secrets/redact/blank.ts";
import { github, key, pem, project } from "./support.ts";

const ID = "0a1b2c3d-7c41-4e8f-a3b9-5d2e6f70c918";
const SESSION = `~/.claude/projects/-app/${ID}.jsonl`;
const REDACT = ["--agents", "--redact", "--yes"];
const lines = (...rows) => rows.map((content) => `${JSON.stringify({ sessionId: ID, content })}\n`).join("");
const read = (box, path) => readFileSync(box.path(path), "utf8");
const age = (box, path) => utimesSync(box.path(path), 1e9, 1e9);

test("keys go in every form, and each line stays valid and otherwise the same", async () => {
  const plain = key("", 28);
  const keys = [
    github(),
    plain,
    btoa(`export T=${github("b")}`),
    pem("a").slice(40, 90),
    pem("b").slice(40, 90),
  ];
  const text = lines(
    `é😀 use\n${github()}, "please"`,
    "a".repeat(700_000),
    `API_KEY=${plain}`,
    `and again: ${plain}`,
    keys[2],
    pem("a"),
    pem("b").split("\n"),
    JSON.stringify({ cmd: `echo "${github()}"\n${pem("a")}` }),
    `SESSION_TOKEN=${key("", 8)}, and ghp_${"x".repeat(36)}`,
  );
  const box = project({ [SESSION]: text, "~/.claude/plans/a.md": `Use ${plain}.\r\n${pem("c")}\r\n` });
  chmodSync(box.path(SESSION), 0o640);
  age(box, SESSION);
  const { status, redaction, output } = await box.secrets(REDACT);
  expect([status, redaction.applied]).toEqual([0, true]);

  const after = read(box, SESSION);
  for (const secret of keys)
    expect(after + output + read(box, "~/.claude/plans/a.md")).not.toContain(secret.slice(-14));
  const [old, rows] = [text, after].map((all) =>
    all
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
  expect(rows[0]).toEqual({ sessionId: ID, content: `é😀 use\n${"REDACTED".padEnd(40, "x")}, "please"` });
  expect(JSON.parse(rows[7].content).cmd).toMatch(/^echo "REDACTEDx+"\n/);
  expect([rows[1], rows[8], after.length]).toEqual([old[1], old[8], text.length]);
  expect(statSync(box.path(SESSION))).toMatchObject({ mtimeMs: 1e12, mode: 0o100640 });
  expect(readdirSync(box.root)).not.toContain("state");
  expect((await box.secrets(["--agents"])).status).toBe(0);
});

test("nothing changes without a yes, and the preview says that it cannot be undone", async () => {
  const box = project({ [SESSION]: lines(github()) });
  for (const [args, input] of [[["--dry-run", "--yes"]], [[]], [[], "n\n"]]) {
    const { status, stderr } = await box.run(["secrets", "--agents", "--redact", ...args], { input });
    expect([status, stderr]).toEqual([1, expect.stringContaining("cannot be undone")]);
    expect(read(box, SESSION)).toContain(github());
  }
  expect((await box.run(["secrets", "--agents", "--redact"], { input: "y\n" })).status).toBe(0);
  expect(read(box, SESSION)).not.toContain(github());
  for (const args of [["--redact"], [".", ...REDACT], ["--yes"]])
    expect((await box.run(["secrets", ...args])).status).toBe(2);
});

test("a file that is in use, or that a change could damage, is left and named", async () => {
  const text = lines(github());
  const left = {
    [SESSION]: text,
    [`~/.claude/projects/-app/${ID}/subagents/a.jsonl`]: text,
    "~/.claude/shell-snapshots/a.sh": text,
    "~/.claude/plans/read-only.md": text,
    "~/.claude/plans/wide.md": Buffer.from(`\ufeff${text}`, "utf16le"),
    "~/.codex/sessions/fresh.jsonl": text,
    ...(process.platform === "linux" && { "~/.claude/plans/open.md": text }),
  };
  const free = { "~/.claude/projects/-app/ended.jsonl": text, "~/.codex/sessions/old.jsonl": text };
  const box = project({
    ...left,
    ...free,
    [`~/.claude/sessions/${process.pid}.json`]: { sessionId: ID },
    "~/.claude/sessions/4200001.json": { sessionId: "ended" },
  });
  age(box, "~/.codex/sessions/old.jsonl");
  chmodSync(box.path("~/.claude/plans/read-only.md"), 0o400);
  const descriptor = openSync(box.path("~/.claude/plans/open.md"), "a");
  const { status, redaction } = await box.secrets(REDACT).finally(() => closeSync(descriptor));
  const named = redaction.files.filter(({ obstacle }) => obstacle).map(({ path }) => path);
  expect([status, named.sort()]).toEqual([1, Object.keys(left).sort()]);
  for (const [path, content] of Object.entries(left))
    expect(readFileSync(box.path(path))).toEqual(Buffer.from(content));
  for (const path of Object.keys(free)) expect(read(box, path)).not.toContain(github());
});

test("a span that starts and ends anywhere in a JSON line's strings leaves it valid", () => {
  const pieces = fc.constantFrom('"', "\\", "\n", "\u0001", "=", "u", "0", "n", key("", 40));
  const texts = fc.array(pieces, { minLength: 1, maxLength: 12 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(texts, texts, fc.nat(), fc.nat(), (first, second, a, b) => {
      const line = JSON.stringify([first, 12, { second }]);
      const start = 2 + (a % (JSON.stringify(first).length - 2));
      const end = start + 1 + (b % (line.length - 3 - start));
      const after = line.slice(0, start) + blanked(line, { start, end }, true) + line.slice(end);
      expect([after.length, JSON.parse(after)]).toEqual([
        line.length,
        [expect.any(String), 12, { second: expect.any(String) }],
      ]);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
