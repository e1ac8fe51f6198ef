// A database that release 0.1.0 wrote. released/make.ts says what is in it.
import { hash, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { startCluster } from "./cluster.ts";
import { documentOf, machineId, server } from "./documents.ts";

const released = (name) => readFileSync(join(import.meta.dirname, "released", name), "utf8");

// The tokens' secrets were not kept, so each gets a new one. The tables are also copied, to compare with.
const [admin, fleet, web, misplaced] = Array.from(
  { length: 4 },
  () => `acu_${randomBytes(32).toString("hex")}`,
);
const secrets = { "first token": admin, fleet, web, "laptop of a member": misplaced };
const KEPT = {
  accounts: "*",
  tokens: "id, account_id, hash, name, role, created_at, revoked_at",
  machines: "id, account_id, label, platform, seen_at, score, grade, action, concerns, runs, digest",
  runs: "*",
  sources: "*",
  settings: "*",
};
const seed = [
  released(`${process.env.TEST_BACKEND}.sql`),
  process.env.TEST_BACKEND === "postgres" ? "set search_path = public;" : "",
  ...Object.entries(secrets).map(
    ([name, secret]) => `update tokens set hash = '${hash("sha256", secret)}' where name = '${name}';`,
  ),
  ...Object.keys(KEPT).map((table) => `create table old_${table} as select * from ${table};`),
].join("\n");
const team = await startCluster({ seed, admin });
afterAll(team.stop);
const visitor = await team.signIn(admin);
const blocked = async () =>
  (await team.sql("select label from machines where action = 'block' order by label")).map(
    ({ label }) => label,
  );

test("every row is kept, and every machine is judged as it was", async () => {
  for (const [table, columns] of Object.entries(KEPT)) {
    const rows = (from) => team.sql(`select ${columns} from ${from} order by 1, 2`);
    expect((await rows(table)).length).toBeGreaterThan(0);
    expect(await rows(table), table).toEqual(await rows(`old_${table}`));
  }
  expect(await blocked()).toEqual(["banned", "listed", "robbed", "wild"]);
  expect(team.output()).not.toContain("acu_");
});

test("its machines can be found, and their earlier changes are told once", async () => {
  await team.restart();
  expect(
    (await team.search({ q: "https://github.com/acme/plugins/tree/main/plugins/notes" })).matches,
  ).toMatchObject([{ label: "updated", version: "1.1.0" }]);
  const { run, events } = await team.last(admin, machineId("updated"));
  expect([run, events.map(({ change }) => change)]).toEqual([
    3,
    ["score", "found", "added", "version", "added"],
  ]);
});

test("what a client of 0.1.0 sends is taken, as the next run of its machine", async () => {
  expect((await team.upload(web, released("sent.json"), "a-new-key")).json).toMatchObject({
    run: 2,
    action: "allow",
  });
  expect((await team.last(web)).changed_since).toMatchObject({ added: [], removed: [], changed: [] });
  const retry = documentOf("banned", [server("a", "banned", "1.0.0")]);
  expect((await team.upload(fleet, retry, "retry-key-3")).json).toMatchObject({ run: 1, duplicate: true });
});

test("admins are told of a member token in their account, which only reports until it is moved", async () => {
  expect(team.output()).toContain('"laptop of a member" shares an admin\'s account');
  expect((await visitor.get("/fleet")).text).toMatch(
    /1 member token in an admin's account.*: laptop of a member\./,
  );
  const signIn = async () =>
    (await team.request("POST", "/sign-in", { body: new URLSearchParams({ token: misplaced }) })).status;
  const minted = await team.request("POST", "/v1/tokens", {
    token: misplaced,
    body: { name: "x", role: "report-only" },
  });
  expect([await signIn(), minted.status, (await team.last(misplaced)).error]).toEqual([
    403,
    403,
    expect.stringContaining("its own"),
  ]);
  expect(
    (await team.upload(misplaced, documentOf("banned", [server("a", "banned", "2.0.0")]))).json.run,
  ).toBe(2);

  const [{ id }] = await team.sql("select id from tokens where misplaced = 1");
  await visitor.post(`/tokens/${id}/move`);
  expect((await visitor.get("/fleet")).text).not.toContain("in an admin's account");
  await team.upload(misplaced, documentOf("wild", [server("a", "wild", "2.0.1")]));
  const { text } = await (await team.signIn(misplaced)).get("/machines");
  expect(text.match(/wild|banned|updated/g)).toEqual(["wild"]);
  expect((await visitor.get("/fleet")).text).toContain("6 machines,");
});

test("the policy's dead lines are marked, and a range takes effect only once it is saved", async () => {
  const marked = async () =>
    [...(await visitor.get("/policy")).text.matchAll(/<tr>.*?<\/tr>/gs)]
      .filter(([row]) => row.includes("matches nothing"))
      .map(([row]) => /<code>(.*?)<\/code>/.exec(row)[1]);
  expect(await marked()).toEqual([
    "npm:notes-mcp@1,4.2",
    "npm:notes-mcp@&lt;1.4.3",
    "github:acme/plugins@1.1.0",
    "npm:stealer@^1.0.0",
  ]);
  const { json } = await team.request("GET", "/v1/policy", { token: admin });
  expect((await team.setPolicy(json)).json).toEqual(json);
  expect(await marked()).toEqual(["npm:notes-mcp@1,4.2"]);
  expect(await blocked()).toEqual(["banned", "listed", "real", "updated", "wild", "wild"]);
});
