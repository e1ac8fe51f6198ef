// Uploads and fleet searches with 1,000 and with 10,000 machines of 50 items, on loopback.
import Sqlite from "libsql";
import pg from "pg";
import { meanOfMiddleHalf, row } from "../../bench/measure.ts";
import { SQLITE_SETTINGS } from "../src/db/open.ts";
import { bodyOf, fleetOf, SENDERS, together } from "./load.ts";

const ROUNDS = 5;
const ROUND = 300;

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const [small, large] = [await fleetOf(1000, "postgres"), await fleetOf(10_000, "postgres")];

const WORK = {
  "an upload that changes a machine": ({ upload }, turn) => upload(turn, bodyOf(turn, 1)),
  "search, a server on every machine": ({ search }) => search("q=acme-notes-mcp"),
  "search, one version of a plugin": ({ search }) => search("q=code-review&version=1.2.0"),
  "search, a version on no machine": ({ search }) => search("q=acme-notes-mcp&version=7.0.0"),
  "search, a skill on few machines": ({ search }) => search("q=scratch-777"),
};
for (const [name, work] of Object.entries(WORK)) {
  const times = [[], []];
  for (let turn = 0; turn < ROUND; turn++) {
    for (const [index, fleet] of [small, large].entries())
      times[index].push(await timed(() => work(fleet, turn)));
  }
  const [few, many] = times.map(meanOfMiddleHalf);
  // A search counts every machine that it finds, so it grows with them.
  const most = /every machine|one version/.test(name) ? 11 : 2;
  row(
    `${name}, 10,000 machines over 1,000`,
    many / few,
    most,
    `${many.toFixed(2)} ms and ${few.toFixed(2)} ms`,
  );
}

await small.stop();

/** The yardstick: the rows that uploads have just stored, deleted and inserted again by the driver alone. */
async function compareWithInserts(name, fleet, { query, insert, mark, tidy }) {
  async function insertsOf(machine) {
    const statements = [];
    for (const [table, column] of [
      ["machines", "id"],
      ["runs", "machine_id"],
      ["holdings", "machine_id"],
      ["events", "machine_id"],
    ]) {
      const rows = await query(`select * from ${table} where ${column} = ${mark(1)}`, [machine]);
      let place = 0;
      const tuples = rows.map((one) => `(${Object.keys(one).map(() => mark(++place))})`);
      statements.push({ text: `insert into ${table} values ${tuples}`, values: rows.flatMap(Object.values) });
    }
    return statements;
  }

  const rates = { served: [], bare: [] };
  for (let round = 0; round < ROUNDS; round++) {
    const bodies = Array.from({ length: ROUND }, (_, index) => [
      index,
      bodyOf(10_000 + round * ROUND + index),
    ]);
    const start = new Date().toISOString();
    rates.served.push((1000 * ROUND) / (await timed(() => together(bodies, (job) => fleet.upload(...job)))));
    const rows = await query(`select id from machines where seen_at >= ${mark(1)}`, [start]);
    const inserts = await Promise.all(rows.map(({ id }) => insertsOf(id)));
    await query(`delete from machines where seen_at >= ${mark(1)}`, [start]);
    await query(tidy, []);
    rates.bare.push((1000 * inserts.length) / (await timed(() => together(inserts, insert))));
  }
  const [served, bare] = [meanOfMiddleHalf(rates.served), meanOfMiddleHalf(rates.bare)];
  row(
    `bare inserts a second over uploads a second, ${name}`,
    bare / served,
    2,
    `${bare.toFixed(0)} and ${served.toFixed(0)}, ${SENDERS} senders`,
  );
  await fleet.stop();
}

const pool = new pg.Pool({ connectionString: large.team.databaseUrl, max: SENDERS });
await compareWithInserts("PostgreSQL", large, {
  mark: (place) => `$${place}`,
  tidy: "vacuum",
  query: async (text, values) => (await pool.query(text, values)).rows,
  async insert(statements) {
    const client = await pool.connect();
    for (const statement of ["begin", ...statements, "commit"]) await client.query(statement);
    client.release();
  },
});
await pool.end();

const embedded = await fleetOf(3000, "sqlite");
const database = new Sqlite(embedded.team.file);
database.exec(SQLITE_SETTINGS);
const prepared = new Map();
await compareWithInserts("SQLite", embedded, {
  mark: () => "?",
  tidy: "pragma wal_checkpoint",
  query: async (text, values) => database.prepare(text).all(values),
  insert(statements) {
    database.exec("begin");
    for (const { text, values } of statements) {
      if (!prepared.has(text)) prepared.set(text, database.prepare(text));
      prepared.get(text).run(values);
    }
    database.exec("commit");
  },
});
database.close();
