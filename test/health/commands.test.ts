import { describe, expect, test } from "vitest";
import { projectSettings, skill, userSettings } from "../../src/model/example.ts";
import { plugin } from "../support/cases.ts";
import { sandbox } from "../support/cli.ts";

async function json(box, ...args) {
  const { stdout, stderr, status } = await box.run([...args, "--json"]);
  expect([status, stderr]).toEqual([0, ""]);
  return JSON.parse(stdout).projects;
}

describe("permissions", () => {
  const files = {
    ...userSettings({
      permissions: {
        deny: ["Bash(rm -rf *)", "Write(.env)"],
        allow: ["Bash(git *)", "Bash(git push)", "Bash(python *)"],
      },
    }),
    ...projectSettings({ permissions: { allow: ["Bash(make *)"] } }),
    ".claude/settings.local.json": { model: 3, permissions: { deny: ["Bash(make *)"] } },
  };

  test("lists each rule with its state", async () => {
    const [{ rules, problems }] = await json(sandbox(files), "permissions");
    expect(rules.map(({ scope, state }) => `${scope} ${state}`)).toEqual([
      "local file-ignored",
      "project awaits-trust",
      "user in-force",
      "user ineffective",
      "user in-force",
      "user shadowed",
      "user allows-all",
    ]);
    expect(problems).toMatchObject([{ line: 2, message: expect.stringContaining("model") }]);
  });

  test("names the deciding rule, its file and line", async () => {
    const box = sandbox(files);
    const [{ call }] = await json(box, "permissions", "Bash(git push && rm -rf x)");
    expect(call).toMatchObject({
      decision: "deny",
      rule: { text: "Bash(rm -rf *)", path: box.path("~/.claude/settings.json"), line: 4 },
    });
    expect(call.parts.map(({ decision }) => decision)).toEqual(["allow", "deny"]);
    expect((await box.run(["permissions", "Bash(git push && rm -rf x)"])).stdout).toMatch(
      /^DENY.*settings\.json:4/s,
    );
  });

  test("a project's allow rule counts once the folder is trusted, and a dropped deny rule never", async () => {
    const box = sandbox(files);
    expect((await json(box, "permissions", "Bash(make)"))[0].call).toMatchObject({
      decision: "ask",
      parts: [{ idle: [{ state: "file-ignored" }, { state: "awaits-trust" }] }],
    });
    box.write({ "~/.claude.json": { projects: { [box.project]: { hasTrustDialogAccepted: true } } } });
    expect((await json(box, "permissions", "Bash(make)"))[0].call.decision).toBe("allow");
  });

  test("each project has its own answer, and links are followed", async () => {
    const box = sandbox({
      ...projectSettings({ permissions: { deny: ["Edit(vault/**)"] } }),
      "vault/a": "",
      door: { $link: "vault" },
      "/other/a": "",
    });
    const projects = await json(
      box,
      "permissions",
      "Edit(door/new)",
      "--project",
      box.project,
      "--project",
      box.path("/other"),
    );
    expect(projects.map(({ call }) => call.decision)).toEqual(["deny", "ask"]);
  });

  test("keys are masked and control characters escaped", async () => {
    const key = ["ghp", "Zk3Qw8Lm2Xv7Rt5Yb9Nc4Hd6Jf1Gs0PaUe7T"].join("_");
    const box = sandbox(
      userSettings({
        permissions: { allow: [`Bash(gh auth ${key} *)`, `Bash(gh auth ${key} a)`, "Write(\u001b[2J)"] },
      }),
    );
    for (const args of [[], ["--json"], [`Bash(gh auth ${key})`]]) {
      const { stdout } = await box.run(["permissions", ...args]);
      expect(stdout).toContain("gh auth");
      for (const hidden of [key, "\u001b"]) expect(stdout).not.toContain(hidden);
    }
  });

  test("a rule from a flag is cited by the flag's name", async () => {
    const args = ["permissions", "Bash(make)", "--allowedTools", "Bash(make *)"];
    expect((await json(sandbox(), ...args))[0].call.rule).toMatchObject({
      scope: "flag",
      path: "--allowedTools",
    });
    expect((await sandbox().run(args)).stdout).toContain("Bash(make *) in --allowedTools\n");
  });

  test("a bad value drops the file that --settings names", async () => {
    const box = sandbox({ "ci.json": { model: 3, permissions: { allow: ["Bash(make)"] } } });
    expect((await json(box, "permissions", "Bash(make)", "--settings", "ci.json"))[0]).toMatchObject({
      call: { decision: "ask" },
      problems: [{ path: box.path("ci.json"), line: 2 }],
    });
  });

  test("a wildcard before git's subcommand is pointed out", async () => {
    const box = sandbox(userSettings({ permissions: { allow: ["Bash(git * main)"] } }));
    expect((await box.run(["permissions"])).stdout).toContain("options such as -c");
  });

  test.each([
    ["--settings=none.json"],
    ["--settings={,}"],
    ["--add-dir=none"],
    ["--permission-mode=fast"],
    ["--setting-sources=team"],
    ["git push"],
    ["Bash(git push"],
    ["WebFetch(not a host)"],
    ["--agent=cursor"],
  ])("%s is a usage mistake", async (argument) => {
    expect(await sandbox().run(["permissions", argument])).toMatchObject({ status: 3, stdout: "" });
  });
});

describe("context", () => {
  const claude = async (files) =>
    (await json(sandbox(files), "context", "--agent", "claude-code"))[0].agents[0];
  const described = (chars) =>
    `---\ndescription: ${"x".repeat(chars)}\n---\n${"The body is not listed. ".repeat(50)}`;

  test("counts instructions, imports and listings, by item and plugin", async () => {
    const found = await claude({
      ...plugin({ "skills/four/SKILL.md": described(396), "agents/help.md": described(196) }),
      "CLAUDE.md": "@more.md".padEnd(4000),
      "more.md": "y".repeat(2000),
      "sub/CLAUDE.md": "on demand",
      "sub/.claude/skills/later/SKILL.md": described(400),
    });
    expect(found).toMatchObject({
      tokens: found.instructions + 57 + 1703,
      subagents: 57,
      listing: { wanted: 1703, paid: 1703, budget: 7500, builtIn: 1600 },
      plugins: [{ name: "kit@acme", entries: 2, tokens: 160 }],
    });
    // Each file is introduced with its path.
    const paths = found.entries.slice(0, 2).map(({ path }) => path);
    expect(found.instructions).toBe(Math.ceil((6000 + paths.join("").length + 2 * 72) / 4));
    expect(found.entries.map(({ name }) => name)).toEqual(["CLAUDE.md", "more.md", "four", "help"]);
  });

  test.each([
    [{}, { wanted: 1987, paid: 1987, budget: 7500 }],
    [{ skillListingBudgetFraction: 0.001 }, { wanted: 1987, paid: 1602, budget: 750 }],
    [{ model: "claude-sonnet-4-6" }, { wanted: 1987, paid: 1987, budget: 2000 }],
    [
      { model: "claude-opus-4-6[1m]", skillListingMaxDescChars: 96 },
      { wanted: 1627, paid: 1627, budget: 10_000 },
    ],
    [{ skillOverrides: { tidy: "name-only" } }, { wanted: 1602, paid: 1602, budget: 7500 }],
  ])("with %j the listing is %j", async (settings, listing) => {
    expect(
      (await claude({ ...skill("", `description: ${"x".repeat(3000)}`), ...userSettings(settings) })).listing,
    ).toEqual({ ...listing, builtIn: 1600 });
  });

  test("what is switched off costs nothing", async () => {
    expect(
      await claude(plugin({ "skills/four/SKILL.md": described(396) }, { enabled: false })),
    ).toMatchObject({ tokens: 1600, listing: { builtIn: 1600 }, entries: [] });
  });

  test("the text has bars, fits 80 columns and says what it leaves out", async () => {
    const { stdout } = await sandbox(skill("", `name: ${"n".repeat(90)}\ndescription: Sorts`)).run([
      "context",
    ]);
    expect(stdout.replaceAll("\n", " ")).toMatch(/█.*an estimate.*MCP tool schemas/);
    expect(stdout.split("\n").filter((line) => line.includes(" ") && line.length > 80)).toEqual([]);
  });
});
