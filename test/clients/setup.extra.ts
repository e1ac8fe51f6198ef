import { expect, test } from "vitest";
import { CLEAN, initArgs, NODE, project, SETTINGS } from "../setup/support.ts";
import { claudeIn } from "../support/claude.ts";

/** The client says nothing of a settings file that it ignores. But this plugin is on unless that file loads. */
function loads(box, settings) {
  box.write({
    "~/.claude/skills/probe/.claude-plugin/plugin.json": { name: "probe" },
    [SETTINGS]: settings.replace("{", '{"enabledPlugins": {"probe@skills-dir": false},'),
  });
  return !JSON.parse(claudeIn(box)("plugin", "list", "--json")).find(({ id }) => id === "probe@skills-dir")
    .enabled;
}

test.each(["coding", "web-development", "data-science", "academic-writing", "devops"])(
  "the client loads the settings of a new %s setup",
  async (type) => {
    const box = project(NODE);
    await box.json(initArgs(type));
    expect(loads(box, box.text(SETTINGS))).toBe(true);
  },
);

test("the client loads upgraded settings", async () => {
  const owned = { coding: { allow_owned: ["Bash(npm *)"] } };
  const box = project({
    ...CLEAN,
    [SETTINGS]: { permissions: { allow: ["Bash", "Bash(npm *)"] }, _onboarding_agent: owned },
  });
  expect((await box.json(["upgrade"], "y\ny\ny\n")).applied).toBe(3);
  expect(loads(box, box.text(SETTINGS))).toBe(true);
});

test("the client ignores corrupt settings, and loads what a rebuild puts in their place", async () => {
  const box = project(CLEAN);
  expect(loads(box, '{"model": oops}')).toBe(false);
  await box.json(["init", "--rebuild"], "\n\n\n\ny\n");
  expect(loads(box, box.text(SETTINGS))).toBe(true);
});
