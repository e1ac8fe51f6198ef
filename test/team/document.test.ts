import { existsSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkupSchema } from "../../src/model/checkup.ts";
import { SHAPES } from "../../src/model/checkup-shapes.ts";
import { leakIn, sentName } from "../../src/team/leaks.ts";
import { hostIn, sentLaunch, sentSource, sentTool } from "../../src/team/reduce.ts";
import { sandbox } from "../support/cli.ts";
import { madeUpKey } from "../support/samples.ts";
import { CANARY, canaryHomes } from "./canaries.ts";

async function dryRun(box, ...args) {
  const { stdout, stderr, status } = await box.run(["--send", "--dry-run", ...args]);
  expect(status, stderr).toBe(0);
  return { document: checkupSchema.parse(JSON.parse(stdout)), stdout, stderr };
}

test("no canary in a value, path or file body reaches the document", () =>
  fc.assert(
    fc.asyncProperty(canaryHomes, async (files) => {
      const box = sandbox(files, { homeName: "canary" });
      const { document, stdout } = await dryRun(box);
      expect(new Set(document.items.map(({ kind }) => kind)).size).toBe(10);
      expect(stdout.split("\n").filter((line) => CANARY.test(line) || line.includes(box.root))).toEqual([]);
    }),
    { numRuns: 12, seed: 1, endOnFailure: true },
  ));

test("a dry run shows each field, needs no server and writes nothing", async () => {
  const key = madeUpKey("ghp_", 36);
  const args = [
    "-y",
    "@acme/db@1.2.0",
    "--port",
    "5432",
    "--token=abc",
    "MODE=ro",
    "postgres://u:p@db.acme.invalid/app",
  ];
  const box = sandbox({
    "~/.claude.json": { mcpServers: { db: { command: "npx", args, env: { GITHUB_TOKEN: key } } } },
    ".cursor/rules/first.mdc": "One\n",
    ".cursor/rules/second.mdc": "Two\n",
  });
  const { document, stderr } = await dryRun(box, "--label", "laptop-07");
  expect(document.label).toBe("laptop-07");
  expect(document.items[0]).toEqual({
    kind: "mcp-server",
    name: "db",
    scope: "user",
    agents: ["claude-code"],
    transport: "stdio",
    program: "npx",
    args: [
      "-y",
      "@acme/db@1.2.0",
      "--port",
      "<arg>",
      "--token=<redacted>",
      "MODE=<redacted>",
      "db.acme.invalid",
    ],
    packages: [{ type: "npm", name: "@acme/db", version: "1.2.0" }],
    variables: ["GITHUB_TOKEN"],
    findings: [{ rule: "plain-key", severity: "medium", count: 1, provider: "GitHub" }],
  });
  expect(document.items.slice(1)).toMatchObject([
    { name: ".cursor/rules/#1", project: "project:1" },
    { name: ".cursor/rules/#2", project: "project:1" },
  ]);
  expect(stderr).toContain(
    `1 finding, ${JSON.stringify(document).length} bytes`.replace(/(\d)(\d{3})/, "$1,$2"),
  );
  expect(existsSync(box.state)).toBe(false);
});

test("says what is disabled, and which of a project's instruction files is meant", async () => {
  const box = sandbox({
    "~/.claude/settings.json": {
      disableAllHooks: true,
      permissions: { disableBypassPermissionsMode: "disable" },
    },
    "/etc/claude-code/managed-settings.json": { allowManagedHooksOnly: true },
    "CLAUDE.md": "One\n",
    ".claude/CLAUDE.md": "Two\n",
    "customer/CLAUDE.md": "Three\n",
  });
  const { items } = (await dryRun(box, "--platform", "linux")).document;
  const of = (wanted) => items.filter(({ kind }) => kind === wanted);
  expect(Object.fromEntries(of("permissions").map(({ scope, disabled }) => [scope, disabled]))).toEqual({
    managed: ["unmanaged-hooks"],
    user: ["bypass-mode", "all-hooks"],
  });
  expect(of("instructions").map(({ name }) => name)).toEqual([
    "CLAUDE.md",
    ".claude/CLAUDE.md",
    "#1/CLAUDE.md",
  ]);
});

test.each([
  ["Bash(git push:*)", "Bash(git push:*)"],
  ["Bash(npm run deploy-acme *)", "Bash(npm run <arg> *)"],
  ["Bash(/opt/acme/bin/tool --dry-run /srv/data)", "Bash(tool --dry-run <path>)"],
  ["Bash(*)", "Bash(*)"],
  ["Read(~/.ssh/**)", "Read(<path>)"],
  ["WebFetch(domain:*.acme.invalid)", "WebFetch(domain:*.acme.invalid)"],
  ["mcp__db__query", "mcp__db__query"],
  ["Bash(unclosed /srv", "<arg>"],
])("the rule %s is sent as %s", (rule, sent) => expect(sentTool(rule)).toBe(sent));

test.each([
  [
    { type: "github", location: "acme/tools", path: "./plugins/a", ref: "v1" },
    { type: "github", name: "acme/tools", path: "plugins/a", ref: "v1" },
  ],
  [
    { type: "git", location: "git@gitlab.com:acme/group/tools.git" },
    { type: "gitlab", name: "acme/group/tools" },
  ],
  [
    { type: "git", location: "https://u:p@github.com/acme/tools.git?x=1" },
    { type: "github", name: "acme/tools" },
  ],
  [
    { type: "git", location: "https://git.acme.invalid/team/tools", ref: "x" },
    { type: "git", host: "git.acme.invalid" },
  ],
  [{ type: "git", location: "/srv/tools" }, { type: "git" }],
  [
    { type: "command", location: "/opt/acme/fetch" },
    { type: "command", name: "fetch" },
  ],
  [{ type: "local", location: "/srv/tools" }, { type: "local" }],
])("the source %j is sent as %j", (source, sent) => expect(sentSource(source)).toEqual(sent));

test("whatever is reduced, the server would take it", () => {
  const pieces = fc.constantFrom(
    ..."/ \\ ~ = : @ - -- ( ) * . a B 9 C: https:// Bash( PASSWORD token \n \0 é".split(" "),
    " ",
    madeUpKey("ghp_", 36),
  );
  const text = fc.array(pieces, { maxLength: 12 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, (written) => {
      const facts = { programs: [], packages: [], scripts: [] };
      const { program, args } = sentLaunch([{ command: { argv: [written, written] }, facts }]);
      expect(args[0]).toMatch(SHAPES.argument);
      const sent = [
        sentName(written),
        sentTool(written),
        sentTool(`Bash(${written})`),
        hostIn(written),
        program,
        ...args,
      ];
      expect(sent.filter((one) => one && leakIn(one))).toEqual([]);
    }),
    { numRuns: 3000, seed: 1 },
  );
});

test("an agent that would only read a shared file is not sent as the machine's", async () => {
  const box = sandbox({ "~/.codex/AGENTS.md": "Be brief.\n", "AGENTS.md": "Use tabs.\n" });
  const agents = async (...args) => (await dryRun(box, ...args)).document.agents.map(({ id }) => id);
  expect(await agents()).toEqual(["codex"]);
  expect(await agents("--no-home")).toContain("cursor");
});
