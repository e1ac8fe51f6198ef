// Backups as the guide gives them, and a disk that fills.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { SERVER, startCluster } from "./cluster.ts";
import { fleetMachine } from "./documents.ts";

const guide = readFileSync(join(import.meta.dirname, "../../docs/team-server.md"), "utf8");
const isPostgres = process.env.TEST_BACKEND === "postgres";
const has = (...words) => spawnSync(words[0], words.slice(1)).status === 0;

async function cluster(options) {
  const team = await startCluster(options);
  onTestFinished(team.stop);
  return team;
}

test.runIf(isPostgres || has("sqlite3", "--version"))(
  "a backup of a running server restores it",
  async () => {
    const [team, empty] = [await cluster(), isPostgres && (await cluster())];
    const step = (name, env = team.env) => {
      const line = new RegExp(`^(.*) # ${name} ${isPostgres ? "PostgreSQL" : "SQLite"}`, "m").exec(guide)[1];
      execFileSync("sh", ["-ec", line], { cwd: dirname(team.file), env: { ...env, PATH: process.env.PATH } });
    };
    for (let number = 0; number < 5; number++) await team.upload(team.admin, fleetMachine(number).document);
    await team.setPolicy({ block: ["npm:acme-notes-mcp@<1.0.0"] });
    const stateOf = async (running) =>
      (await running.request("GET", "/v1/fleet/export", { token: team.admin })).json;
    const before = await stateOf(team);
    step("back up");
    await team.setPolicy({});
    await team.upload(team.admin, fleetMachine(9).document);

    const restored = empty || team;
    await restored.kill();
    if (empty) await empty.sql("drop schema public cascade; create schema public");
    step("restore", restored.env);
    await restored.restart();
    expect(before.length).toBeGreaterThan(250);
    expect(await stateOf(restored)).toEqual(before);
    expect((await restored.upload(team.admin, fleetMachine(1, 1).document)).json).toMatchObject({
      run: 2,
      action: "block",
    });
  },
);

/** A small disk of the server's own, which no other process has mounted. */
const ON_SMALL_DISK = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=16m tmpfs "$0" && exec "$@"'];

test.runIf(!isPostgres && has(...ON_SMALL_DISK, "/mnt", "true"))(
  "a full disk fails /health and is named, until there is room",
  async () => {
    const team = await cluster({ command: (folder) => [...ON_SMALL_DISK, folder, process.execPath, SERVER] });
    const health = async () => (await team.request("GET", "/health")).json.status;
    expect(await health()).toBe("ok");
    const filler = `/proc/${team.pid()}/root${team.env.HOME}/filler`;
    expect(() => writeFileSync(filler, Buffer.alloc(16 * 1024 * 1024))).toThrow("ENOSPC");
    expect(await team.upload(team.admin, fleetMachine(1).document)).toMatchObject({
      status: 507,
      json: { error: expect.stringContaining("disk is full") },
    });
    expect(team.output()).toContain("POST /v1/checkup failed: the database's disk is full");
    await expect.poll(health, { timeout: 10_000 }).toBe("the database's disk is full");
    expect((await team.request("GET", "/health")).status).toBe(503);
    rmSync(filler);
    await expect.poll(health, { timeout: 10_000 }).toBe("ok");
    expect((await team.upload(team.admin, fleetMachine(1).document)).json.run).toBe(1);
  },
);

test.runIf(isPostgres)("PostgreSQL's error for a full disk fails /health and is named", async () => {
  const team = await cluster({ replicas: 1 });
  await team.sql(`create function refuse() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
    create trigger refusing before insert on runs execute function refuse()`);
  expect((await team.upload(team.admin, fleetMachine(1).document)).status).toBe(507);
  expect((await team.request("GET", "/health")).status).toBe(503);
  expect(team.output()).toContain("the database's disk is full");
});
