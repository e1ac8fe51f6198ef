import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "./support/cli.ts";

const ERASE = "\r\x1b[K";
const FILES = {
  "~/.claude/settings.json": {},
  "~/.claude/projects/p/session.jsonl": "{}\n",
  ".claude/skills/notes/SKILL.md": "---\nname: notes\ndescription: Takes notes\n---\nTake notes.\n",
};

/** The CLI's standard error, where that is or is not a terminal, at a time `ms` into the run. */
async function stderrOf(args, { isTerminal, ms }) {
  const box = sandbox(FILES);
  const preload = join(box.root, "preload.cjs");
  writeFileSync(
    preload,
    `require("node:tty").isatty = (fd) => fd === 2 && ${isTerminal}; performance.now = () => ${ms};`,
  );
  return (await box.run(args, { node: ["--require", preload] })).stderr;
}

test.each([["scan"], ["list"], ["usage"], ["vet", "."], ["secrets"], ["disk", "--samples", "1"]])(
  "%s shows progress after a second, and clears it",
  async (...args) => {
    const lines = (await stderrOf(args, { isTerminal: true, ms: 1001 })).split(ERASE);
    expect(lines).toEqual(["", expect.stringMatching(/^[A-Z][^\n]+$/), ""]);
  },
);

test("a short run shows none, nor does a long one into a pipe", async () => {
  expect(await stderrOf(["scan"], { isTerminal: true, ms: 999 })).toBe("");
  expect(await stderrOf(["scan"], { isTerminal: false, ms: 5000 })).toBe("");
});
