// usage: bash with-postgres.sh ../node_modules/.bin/tsx test/released/make.ts CLI SERVER
// Given the built programs of 0.1.0, writes the files beside this one: what its client sends, and its databases as
// sqlite3 and pg_dump print them.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startCluster } from "../cluster.ts";
import { documentOf, found, machineId, plugin, server } from "../documents.ts";
import { startRegistry } from "../registry.ts";

const [cli, program] = process.argv.slice(2);
const save = (name, text) => writeFileSync(join(import.meta.dirname, name), text);

const home = mkdtempSync(join(tmpdir(), "agent-checkup-"));
mkdirSync(join(home, ".claude"));
const notes = { command: "npx", args: ["-y", "notes-mcp@1.0.0"] };
writeFileSync(join(home, ".claude.json"), JSON.stringify({ mcpServers: { notes } }));
writeFileSync(join(home, ".claude/settings.json"), '{"permissions": {"allow": ["Bash(git status)"]}}');
writeFileSync(join(home, ".claude/CLAUDE.md"), "Be brief.\n");
const sent = spawnSync(process.execPath, [cli, "--send", "--dry-run", "--label", "real", "--no-history"], {
  cwd: home,
  env: { HOME: home, AGENT_CHECKUP_SYSTEM_ROOT: home },
}).stdout;
rmSync(home, { recursive: true });
save("sent.json", sent);

const registry = await startRegistry();
registry.malware.add("stealer");
for (const backend of ["sqlite", "postgres"]) {
  const command = () => [process.execPath, program];
  const team = await startCluster({ backend, replicas: 1, services: registry.url, command });
  const byDefault = async (name, role) =>
    (await team.request("POST", "/v1/tokens", { token: team.admin, body: { name, role } })).json.token;
  const [fleet, web] = [
    await byDefault("fleet", "report-only"),
    await team.token("team-web", "member", "web"),
  ];
  await byDefault("laptop of a member", "member");
  await team.setPolicy({
    allow: ["npm:@corp/*", "npm:stealer@^1.0.0"],
    block: [
      "npm:banned",
      "npm:wild@2.*",
      "npm:notes-mcp@1,4.2",
      "npm:notes-mcp@<1.4.3",
      "github:acme/plugins@1.1.0",
    ],
    malicious: [{ source: "npm:bad@1.0.0", reason: "it copies tokens" }],
    watch: ["npm:watched", "host:mcp.example.com"],
  });
  const runs = [
    [fleet, "updated", [plugin("notes", "1.0.0")]],
    [
      fleet,
      "updated",
      [plugin("notes", "1.1.0"), server("db", "db-mcp", undefined, found("unpinned-package", "medium"))],
    ],
    [
      fleet,
      "updated",
      [plugin("notes", "1.1.0"), server("db", "db-mcp", undefined, found("unpinned-package", "medium"))],
    ],
    [fleet, "banned", [server("a", "banned", "1.0.0")]],
    [fleet, "wild", [server("a", "wild", "2.0.1")]],
    [web, "listed", [server("a", "bad", "1.0.0")]],
    [web, "robbed", [server("a", "stealer", "1.0.0")]],
  ];
  for (const [index, [token, label, items]] of runs.entries())
    await team.upload(token, documentOf(label, items), `retry-key-${index}`);
  await team.upload(web, sent);
  await team.last(web, machineId("robbed"));
  await team.setPolicy((await team.request("GET", "/v1/policy", { token: team.admin })).json);

  if (backend === "sqlite") save("sqlite.sql", execFileSync("sqlite3", [team.file, ".dump"]));
  else {
    const dump = execFileSync("pg_dump", ["--inserts", "--no-owner", team.databaseUrl], { encoding: "utf8" });
    // Comments, and commands that only psql knows.
    save("postgres.sql", dump.replace(/^(?:--|\\).*\n|^\n/gm, ""));
  }
  await team.stop();
}
registry.stop();
