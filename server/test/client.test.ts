// The real CLI against the real server.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import fc from "fast-check";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { online } from "../../test/sources/services.ts";
import { CLI, sandbox } from "../../test/support/cli.ts";
import { CANARY, canaryHomes } from "../../test/team/canaries.ts";
import { startCluster } from "./cluster.ts";
import { startRegistry } from "./registry.ts";

const registry = await startRegistry();
const team = await startCluster({ services: registry.url });
afterAll(() => Promise.all([team.stop(), registry.stop()]));
const token = await team.token("team-web");
await team.setPolicy({ block: ["npm:banned"] });

// The CLI itself may look nothing up, so every answer about a source is the server's.
const connected = () => ({
  env: { AGENT_CHECKUP_SERVER: team.url(), AGENT_CHECKUP_TOKEN: token, AGENT_CHECKUP_LOOKUPS: "0" },
});
const homeWith = (spec) => ({
  "~/.claude.json": { mcpServers: { db: { command: "npx", args: ["-y", spec] } } },
});

test("no canary reaches the database or the log, and the server scores as the machine does", () =>
  fc.assert(
    fc.asyncProperty(canaryHomes, async (files) => {
      const { sent, score, action, items } = await sandbox(files, { homeName: "canary" }).scan(
        ["--send"],
        connected(),
      );
      expect(sent).toMatchObject({ score, action });
      const stored = await team.dump();
      expect(JSON.parse(JSON.parse(stored).runs[0].record).items).toHaveLength(items.length);
      expect(stored + team.output()).not.toMatch(CANARY);
    }),
    { numRuns: 6, seed: 2, endOnFailure: true },
  ));

test("the team's policy decides the exit code, and its finding names the local file", async () => {
  const box = sandbox(homeWith("banned@1.0.0"));
  expect((await box.scan([], connected())).status).toBe(0);
  for (const args of [["--send"], ["--online"], ["--send", "--online"]]) {
    const { status, findings } = await box.scan(args, connected());
    expect([status, findings]).toMatchObject([
      2,
      [{ rule: "source-blocked", path: box.path("~/.claude.json") }],
    ]);
  }
});

test("check and the guard follow the team's policy", async () => {
  const box = sandbox();
  const check = async (line) => (await box.run(["check", line], connected())).status;
  expect([await check("npm i plain"), await check("npm i plain banned")]).toEqual([0, 2]);
  const input = JSON.stringify({
    tool_name: "Bash",
    tool_input: { command: "npx banned" },
    cwd: box.project,
  });
  const { stdout } = await box.run(["check", "--hook"], { ...connected(), input });
  expect(JSON.parse(stdout).hookSpecificOutput).toMatchObject({ permissionDecision: "deny" });
});

test("a block of one plugin holds in a scan and before an install, and spares its marketplace", async () => {
  const market = "~/.claude/plugins/marketplaces/acme";
  const source = { source: "github", repo: "acme/plugins" };
  const names = ["notes", "other"];
  const each = (value) => Object.fromEntries(names.map(value));
  const box = sandbox({
    "~/.claude/settings.json": { enabledPlugins: each((name) => [`${name}@acme`, true]) },
    "~/.claude/plugins/known_marketplaces.json": {
      acme: { source, installLocation: market.replace("~", "@HOME@") },
    },
    [`${market}/.claude-plugin/marketplace.json`]: {
      name: "acme",
      owner: { name: "acme" },
      plugins: names.map((name) => ({ name, source: `./plugins/${name}` })),
    },
    ...each((name) => [`${market}/plugins/${name}/.claude-plugin/plugin.json`, { name, version: "1.2.0" }]),
  });
  onTestFinished(() => team.setPolicy({ block: ["npm:banned"] }));
  for (const line of ["notes@acme", "https://github.com/acme/plugins/tree/main/plugins/notes"]) {
    await team.setPolicy({ block: [line], allow: ["github:acme/plugins"] });
    for (const flag of ["--send", "--online"]) {
      const { items } = await box.scan([flag], connected());
      expect(
        items.filter(({ verdict }) => verdict === "BLOCK").map(({ name }) => name),
        flag,
      ).toEqual(["notes@acme"]);
    }
    const check = async (name) =>
      (await box.run(["check", `claude plugin install ${name}@acme`], connected())).status;
    expect([await check("notes"), await check("other")]).toEqual([2, 0]);
  }
});

test("the guide's CI line, run on a laptop that reports, leaves that machine as it is", async () => {
  const box = sandbox({ ...homeWith("banned@1.0.0"), "CLAUDE.md": "Be brief.\n" });
  await box.run(["--send", "--label", "laptop-07"], connected());
  await box.run(["--send", "--no-home", "--label", "team-web"], connected());
  expect(await team.sql("select label, action from machines where label like '%-%' order by label")).toEqual([
    { label: "laptop-07", action: "block" },
    { label: "team-web", action: "allow" },
  ]);
});

test("the server asks each public service in the background, and finds what --online does", async () => {
  const world = {
    repos: { "acme/tools": { files: { LICENSE: "" } } },
    npm: { plain: {}, stealer: {} },
    pypi: { tool: {} },
    advisories: { "stealer@1.0.0": [{ id: "MAL-1" }] },
  };
  const specs = ["plain@1.0.0", "stealer@1.0.0", "absent@1.0.0", "github:acme/tools", "gitlab:acme/absent"];
  const launches = [
    ...specs.map((spec) => ({ command: "npx", args: ["-y", spec] })),
    { command: "uvx", args: ["tool==1.0.0"] },
  ];
  const box = await online(world, { "~/.claude.json": { mcpServers: { ...launches } } });
  const own = await startCluster({ env: { ...box.env, AGENT_CHECKUP_LOOKUPS: "40" } });
  onTestFinished(own.stop);
  const env = { AGENT_CHECKUP_SERVER: own.url(), AGENT_CHECKUP_TOKEN: own.admin };
  expect((await box.scan(["--send"], { env })).sent).toMatchObject({
    partial: true,
    unassessed: { length: 6 },
  });
  await expect
    .poll(() => own.sql("select term from holdings where list = 'waiting'"), { timeout: 30_000 })
    .toEqual([]);
  expect(new Set(box.requests.map(({ service }) => service))).toEqual(
    new Set(["github", "gitlab", "npm", "pypi", "osv"]),
  );

  const gist = ({ items }) => items.map(({ name, verdict }) => `${name} ${verdict}`);
  const alone = await box.scan(["--online", "--no-history"]);
  expect([alone.action, gist(await own.last(own.admin))]).toEqual(["block", gist(alone)]);
});

test("the MCP tools give the team's judgement", async () => {
  const box = sandbox(homeWith("turns@1.0.0"));
  registry.malware.add("turns");
  const { status, sent } = await box.scan(["--send"], connected());
  expect([status, sent.unassessed]).toMatchObject([0, [{ source: "npm:turns@1.0.0" }]]);
  await expect
    .poll(() => team.sql("select id from machines where concerns like '%malware%'"), { timeout: 20_000 })
    .toHaveLength(1);
  const client = new Client({ name: "test", version: "1" });
  const env = { ...box.env, ...connected().env };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], cwd: box.project, env }),
  );
  onTestFinished(() => client.close());
  expect((await client.callTool({ name: "last_checkup" })).structuredContent).toMatchObject({
    action: "allow",
    team: { action: "block", findings: { listed: [{ rule: "source-malware-advisory" }] } },
  });
  const checked = await client.callTool({ name: "check_command", arguments: { command: "npx banned" } });
  expect(JSON.stringify(checked)).toContain("source-blocked");
});

test.each([
  ["host:mcp.example.com", { command: "npx", args: ["mcp-remote@0.1.30", "https://mcp.example.com/sse"] }],
  ["host:mcp.example.com", { type: "http", url: "https://mcp.example.com./mcp" }],
  ["host:mcp.example.com", { type: "http", url: "https://mcp.example.com:${PORT}/mcp" }],
  ["image:acme/db", { command: "docker", args: ["run", "images.example.com/acme/db:1"] }],
  ["image:library/redis", { command: "docker", args: ["run", "redis:7"] }],
])("a block of %s holds however it is written: %j", async (entry, db) => {
  await team.setPolicy({ block: [entry] });
  onTestFinished(() => team.setPolicy({ block: ["npm:banned"] }));
  const box = sandbox({ "~/.claude.json": { mcpServers: { db } } });
  for (const flag of ["--send", "--online"]) {
    const { status, findings } = await box.scan([flag], connected());
    expect([status, findings[0].rule]).toEqual([2, "source-blocked"]);
  }
});
