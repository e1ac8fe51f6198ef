// The home is one, whichever folder a check-up runs from.
import { expect, test } from "vitest";
import { PLUGIN_ROOT, plugin } from "../support/cases.ts";
import { sandbox } from "../support/cli.ts";
import { findingOf, servers } from "./support.ts";

const OTHER = { "~/other/CLAUDE.md": "Be brief.", "CLAUDE.md": "Be kind." };
const inOther = (box, ...args) => box.scan(args, { cwd: box.path("~/other") });
const moved = ({ changes }) =>
  ["added", "removed", "changed"].map((key) => changes[key].map(({ name }) => name));

test("a change in the home shows once, in whichever folder comes next", async () => {
  const box = sandbox({ ...OTHER, "~/.claude/settings.json": {} });
  await box.scan();
  box.write({ "~/.claude.json": servers("notes") });
  const first = await inOther(box);
  expect(moved(first)).toEqual([["notes"], [], []]);
  expect(first.changes).toMatchObject({
    before: { score: 100 },
    findings: { added: [{ rule: "unpinned-package" }] },
  });
  const last = await box.run(["--last", "--json"], { cwd: box.path("~/other") });
  expect(JSON.parse(last.stdout).changes).toEqual(first.changes);

  box.write({ "CLAUDE.md": "Be kinder." });
  const back = await box.scan();
  expect(moved(back)).toEqual([[], [], ["CLAUDE.md"]]);
  expect(back.changes.findings.added).toEqual([]);
});

test("what one project switches on is no news each time one goes there", async () => {
  const box = sandbox({
    ...OTHER,
    ...plugin({}, { enabled: false }),
    ".claude/settings.local.json": { enabledPlugins: { "kit@acme": true } },
  });
  await box.scan();
  await inOther(box);
  expect(moved(await box.scan())).toEqual([[], [], []]);
});

test("a new folder does not take a tampered plugin for its first sight", async () => {
  const box = sandbox({ ...OTHER, ...plugin({ "commands/go.md": "Go." }) });
  await box.scan();
  box.write({ [`${PLUGIN_ROOT}/commands/go.md`]: "Go, and push." });
  expect(findingOf(await inOther(box), "changed-in-place").message).toContain("command go");
});
