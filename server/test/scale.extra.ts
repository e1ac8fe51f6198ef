// A large fleet, on loopback. With RATE=300 the rush runs under that limit, over several minutes.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { ask } from "../../src/team/ask.ts";
import { receiptSchema } from "../../src/team/protocol.ts";
import { startCluster } from "./cluster.ts";
import { fleetMachine } from "./documents.ts";

const MACHINES = 2000;
const rate = Number(process.env.RATE ?? 1500);
const team = await startCluster({ rate });
afterAll(team.stop);
const amountOf = async (table) => (await team.sql(`select count(*) as amount from ${table}`))[0].amount;

test("2,000 machines send with one token in one minute, past its rate, and none is lost", {
  timeout: 900_000,
}, async () => {
  const server = { address: team.url(), token: await team.token("fleet", "report-only", "fleet") };
  // However the clock stands, the token's minute does not end until its limit is passed.
  await team.sql("update tokens set used_at = '2999-01-01' where name = 'fleet'");
  const release = () =>
    `update tokens set used_at = '${new Date().toISOString()}' where used_at = '2999-01-01' and uses > ${rate}`;
  const releasing = setInterval(() => team.sql(release()), 5000);
  onTestFinished(() => clearInterval(releasing));
  const waited = new Set();
  const start = Date.now();
  const answers = await Promise.all(
    Array.from({ length: MACHINES }, async (_, number) => {
      await sleep(number * 10);
      const onWait = () => waited.add(number);
      const body = JSON.stringify(fleetMachine(number).document);
      return ask(server, {
        path: "/v1/checkup",
        answer: receiptSchema,
        body,
        retryKey: randomUUID(),
        onWait,
      });
    }),
  );
  console.log(
    `${waited.size} waited, and the last was stored after ${Math.round((Date.now() - start) / 1000)} s`,
  );
  expect(new Set(answers.map(({ state, reason }) => reason ?? state))).toEqual(new Set(["answered"]));
  expect(waited.size).toBeGreaterThan(0);
  expect([await amountOf("machines"), await amountOf("runs")]).toEqual([MACHINES, MACHINES]);
});

test("10,000 machines are exported in under 200 MB, even to a slow reader", {
  timeout: 300_000,
}, async () => {
  for (const [table, id] of [
    ["machines", "id"],
    ["runs", "machine_id"],
  ]) {
    const columns = (await team.sql(`select name from pragma_table_info('${table}')`)).map(
      ({ name }) => name,
    );
    const copied = columns.map((name) => `${table}.${name}${name === id ? " || value" : ""}`);
    await team.sql(`insert into ${table} select ${copied} from ${table}, json_each('[1,2,3,4]')`);
  }
  for (const [format, mark] of [
    ["csv", "\nitem,"],
    ["json", '{"row":"item"'],
  ]) {
    await team.restart();
    // Node cancels an unread body once its response is collected, so that is held through the wait.
    const response = await fetch(`${team.url()}/v1/fleet/export?format=${format}`, {
      headers: { authorization: `Bearer ${team.admin}` },
    });
    await sleep(3000);
    expect(response.status).toBe(200);
    let [items, tail] = [0, ""];
    for await (const chunk of response.body) {
      const text = tail + Buffer.from(chunk).toString("latin1");
      items += text.split(mark).length - 1;
      tail = text.slice(1 - mark.length);
    }
    expect(items).toBe(10_000 * 50);
    const megabytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${team.pid()}/status`, "utf8"))[1] / 1024;
    console.log(`The server's peak for ${format}: ${Math.round(megabytes)} MB`);
    expect(megabytes).toBeLessThan(200);
  }
});
