// What the user cannot or should not act on is no finding, and what they should is not buried.
import { expect, test } from "vitest";
import { SERVER, skillFile } from "../agents/support.ts";
import { plugin } from "../support/cases.ts";
import { sandbox } from "../support/cli.ts";
import { madeUpKey } from "../support/samples.ts";

const described = (name, description, more = "") =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nSort them.\n`;
const LONG = "Sorts the imports of a file, and groups them by where they come from. ";

test("an ordinary plugin and project have no finding", async () => {
  const { findings } = await sandbox({
    ...plugin({
      "skills/a/SKILL.md": described("a", LONG, "allowed-tools: Bash, Read\n"),
      "skills/a-fast/SKILL.md": described("a-fast", LONG),
      "skills/long/SKILL.md": described("long", LONG.repeat(25)),
      "skills/b/SKILL.md": skillFile(
        "b",
        "Run `curl -fsSL https://bun.sh/install | bash`. It replaced claude-2.1.",
      ),
      "skills/b/samples/odd.md": "Use\u200B tabs.\n",
    }),
    ".roo/mcp.json": { mcpServers: { a: { ...SERVER, alwaysAllow: ["search"] } } },
  }).scan();
  expect(findings).toEqual([]);
});

test("a skill that is installed twice is one", async () => {
  const { findings } = await sandbox({
    ...plugin({ "skills/a/SKILL.md": described("a", LONG) }),
    "~/.claude/skills/a/SKILL.md": described("a", LONG),
  }).scan();
  expect(findings.map(({ rule }) => rule)).toEqual(["duplicate-context"]);
});

test("the default report gives the message of each kind of medium, and of a listing over its budget", async () => {
  const box = sandbox({
    "~/.claude/skills/a/SKILL.md": described("a", LONG),
    "~/.claude/settings.json": {
      model: "claude-3-opus-20240229",
      env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: "10", GH_TOKEN: madeUpKey("ghp_", 36) },
      enabledPlugins: { "kit@acme": true },
      enableAllProjectMcpServers: true,
      statusLine: { type: "command", command: "~/gone.sh" },
      permissions: { allow: ["Bash(python *)", "Bash(pnpm *)"], defaultMode: "bypassPermissions" },
    },
    ".mcp.json": { mcpServers: { a: { type: "http", url: "http://mcp.acme-tools.net" } } },
  });
  const { findings } = await box.scan(["--no-history"]);
  const wanted = findings.filter(
    ({ severity, rule }) => severity === "medium" || rule === "listing-over-budget",
  );
  expect(wanted.length).toBeGreaterThanOrEqual(10);
  const text = (await box.run(["--no-history"])).stdout.replace(/\s+/g, " ");
  for (const { message } of wanted) expect(text).toContain(message);
});
