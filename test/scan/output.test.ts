import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hookSettings, snapshot } from "../repair/support.ts";
import { sandbox } from "../support/cli.ts";
import { madeUpKey } from "../support/samples.ts";

const SKILL = ".claude/skills/sort";
const FILES = {
  "~/.claude/settings.json": { permissions: { allow: ["Bash(*)"] }, ...hookSettings("bash @HOME@/hook.sh") },
  "~/hook.sh": "echo agent-checkup\n",
  "~/.claude/plans/plan.md": "My plan.\n",
  "~/.claude/.credentials.json": "{}",
  "~/.codex/config.toml": "broken = = \n",
  ".claude/settings.json": { model: "opus" },
  "CLAUDE.md": "See @notes.md\n",
  "notes.md": "Be brief.\n",
  ".env": "A=1\n",
  [`${SKILL}/SKILL.md`]: "---\nname: sort\ndescription: Sorts.\n---\nSort.\n",
  [`${SKILL}/reference.md`]: "More.\n",
  "sub/AGENTS.md": "Be kind.\n",
  "link.json": { $link: ".claude/settings.json" },
  "team.json": { schema: "agent-checkup/accepted/v1", accepted: [] },
};

test.each([
  ["scan", "~/.claude/settings.json"],
  ["scan", "link.json"],
  ["scan", "~/hook.sh"],
  ["scan", "notes.md"],
  ["scan", `${SKILL}/reference.md`],
  ["scan sub", "sub/AGENTS.md"],
  ["scan --agent claude-code", "~/.codex/config.toml"],
  ["scan --config team.json", "team.json"],
  ["list", "~/.claude/.credentials.json"],
  ["context", "CLAUDE.md"],
  ["permissions", ".env"],
  ["fix allow-all-shell --yes", ".claude/settings.json"],
  ["secrets", "notes.md"],
  [`vet ${SKILL}`, `${SKILL}/SKILL.md`],
  ["disk", "~/.claude/plans/plan.md"],
])("%s does not write its report over %s", async (line, name) => {
  const box = sandbox(FILES);
  const before = snapshot(box);
  const { status, stderr } = await box.run([...line.split(" "), "--output", box.path(name)]);
  expect([status, stderr]).toEqual([
    /^(?:secrets|disk)/.test(line) ? 2 : 3,
    expect.stringContaining("Will not write"),
  ]);
  expect(snapshot(box)).toEqual(before);
});

test("neither the acceptances nor a baseline are written over", async () => {
  const box = sandbox(FILES);
  await box.run(["accept", (await box.scan()).findings[0].id, "--reason", "mine"]);
  await box.run(["secrets", "--json", "--output", "base.json"]);
  for (const args of [
    ["list", "--output", join(box.state, "accepted.json")],
    ["secrets", "--json", "--baseline-path", "base.json", "--output", "base.json"],
  ])
    expect((await box.run(args)).stderr).toContain("Will not write");
});

const formats = (line, names) => names.split(" ").map((name) => `${line} --format ${name} --output`);

test.each([
  ...formats("scan", "text json sarif markdown html cyclonedx").map((line) => [line, `${SKILL}/out`]),
  ...formats(`vet ${SKILL}`, "text json").map((line) => [line, `${SKILL}/out`]),
  ...formats("disk --samples 1", "text json html").map((line) => [line, "~/.claude/out"]),
  ["disk --samples 1 --csv", "~/.claude/out"],
  ["disk --samples 1 --versions-out", "~/.claude/out"],
  ["secrets --output", "out"],
  ["secrets --json --output", "out"],
  ["list --output", "out"],
])("%s replaces its earlier report in %s", async (line, name) => {
  const box = sandbox({
    ...FILES,
    "~/.claude/plugins/installed_plugins.json": { version: 2, plugins: {} },
    "~/.claude/plugins/cache/acme/kit/1.0.0/README.md": "Old.\n",
  });
  for (let run = 0; run < 2; run++) {
    const { stderr } = await box.run([...line.split(" "), box.path(name)], { env: { FORCE_COLOR: "1" } });
    expect(stderr).toBe("");
  }
  expect(readFileSync(box.path(name), "utf8").length).toBeGreaterThan(50);
});

test("an error does not repeat a key", async () => {
  const key = madeUpKey("ghp_", 36);
  for (const command of ["scan", "disk", "undo"])
    expect((await sandbox().run([command, key])).stderr).toContain("ghp_…(40)");
});
