import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { mishap } from "../repair/support.ts";
import { CLEAN, daysAgo, flat, initArgs, LOG, META, meta, NODE, project, SETTINGS } from "./support.ts";

const REVIEWER = ".claude/agents/code-reviewer.md";
const ONE_COMMA_SHORT = '{"permissions": {"deny": ["Read(./.env)" "Bash(rm *)"]}}';
const OLD = { ...CLEAN, [META]: meta("coding", { installed_at: daysAgo(900) }) };

const files = (box) =>
  Object.fromEntries(
    Object.entries(box.tree())
      .filter(([name]) => name !== LOG && !name.startsWith(".claude/backups/"))
      .map(([name, text]) => [name, text.replace(/\d{4}-\d\d-\d\dT[\d:]+Z/g, "TIME")]),
  );

test.each([[["--yes"]], [["--yes", "--choose", "rebuild"]], [["init", "--rebuild", "--yes"]]])(
  "setup %j keeps what it did not write",
  async (args) => {
    for (const mine of [{ [REVIEWER]: "My own reviewer.\n" }, { [SETTINGS]: ONE_COMMA_SHORT }]) {
      const box = project({ ...OLD, ...mine });
      const { stdout, status } = await box.setup(args);
      expect([status, box.tree()]).toEqual([0, expect.objectContaining(mine)]);
      expect(flat(stdout)).toMatch(/is left alone|mended by hand/);
    }
  },
);

test.each([
  ["a first init", { ...NODE, "CLAUDE.md": "Mine.\n" }, initArgs("web-development")],
  ["a rebuild", OLD, ["--yes"]],
  ["an upgrade", CLEAN, ["upgrade", "--yes"]],
])("undo takes back %s", async (_, start, args) => {
  const box = project(start);
  const before = files(box);
  expect(flat((await box.setup(args)).stdout)).toContain("To restore agent-checkup undo");
  expect(files(box)).not.toEqual(before);
  expect((await box.run(["undo", "--yes"])).status).toBe(0);
  expect([files(box), existsSync(box.path(".claude/rules"))]).toEqual([before, false]);
});

test("a project that chooses the state folder gets only its own backup", async () => {
  const box = project(CLEAN);
  const { stdout } = await box.run(["setup", "upgrade", "--yes"], {
    env: { AGENT_CHECKUP_HOME: box.path("own") },
  });
  expect([flat(stdout), existsSync(box.path("own"))]).toEqual([
    expect.stringContaining("To restore cp -R"),
    false,
  ]);
});

test.skipIf(process.platform === "win32")(
  "a killed init can be run again, and leaves no temporary file",
  async () => {
    const args = ["setup", ...initArgs("data-science")];
    const start = { ...NODE, "CLAUDE.md": "Mine.\n" };
    const whole = project(start);
    await whole.run(args);
    let step = 1;
    for (; ; step += 5) {
      const box = project(start);
      if ((await box.run(args, mishap("kill", step))).signal !== "SIGKILL") break;
      if (!existsSync(box.path(META))) expect((await box.run(args)).stderr).toBe("");
      expect(files(box)).toEqual(files(whole));
      expect(Object.keys(box.tree()).join()).not.toContain(".tmp");
    }
    expect(step).toBeGreaterThan(40);
  },
);
