// The few statements of the busiest route are fixed texts: built once, planned once, and sent together.
import { setImmediate } from "node:timers/promises";
import { CompiledQuery, sql as fragment, PostgresAdapter, type RawBuilder, type SqlBool } from "kysely";
import type { Database } from "./tables.ts";

/** Starts each text that a connection keeps prepared. Other queries are planned for their own values. */
export const PREPARED = "/* prepared */ ";

/** SQL with `:name` for each value; two texts where the databases differ. */
export type Statement = string | { readonly postgres: string; readonly sqlite: string };

type Values = Readonly<Record<string, string | number | null | undefined>>;

const isPostgres = (db: Database): boolean => db.getExecutor().adapter instanceof PostgresAdapter;

const textOf = (db: Database, statement: Statement): string =>
  typeof statement === "string" ? statement : statement[isPostgres(db) ? "postgres" : "sqlite"];

/** For a list of any length, as one parameter. */
export const isAmong = (db: Database, column: string, values: readonly string[]): RawBuilder<SqlBool> =>
  isPostgres(db)
    ? fragment`${fragment.ref(column)} = any(${values})`
    : fragment`${fragment.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`;

const numbered = new Map<string, { readonly sql: string; readonly names: readonly string[] }>();

function numberedFor(db: Database, text: string) {
  const known = numbered.get(text);
  if (known) return known;
  const names: string[] = [];
  const sql = text.replace(/(?<!:):(\w+)/g, (_, name: string) =>
    isPostgres(db) ? `$${names.indexOf(name) + 1 || names.push(name)}` : `?${names.push(name)}`,
  );
  numbered.set(text, { sql: PREPARED + sql, names });
  return { sql: PREPARED + sql, names };
}

export async function run<Row>(db: Database, statement: Statement, values: Values): Promise<Row[]> {
  const { sql, names } = numberedFor(db, textOf(db, statement));
  const parameters = names.map((name) => values[name] ?? null);
  return (await db.executeQuery<Row>(CompiledQuery.raw(sql, parameters))).rows;
}

type Work = (tx: Database) => Promise<unknown>;

const gathering = new WeakMap<Database, { readonly works: Work[]; readonly results: Promise<unknown[]> }>();

/** SQLite waits for the disk at each commit, so writes that arrive together share one. If it fails, each goes alone. */
async function inSharedCommit<Result>(
  db: Database,
  work: (tx: Database) => Promise<Result>,
): Promise<Result> {
  async function commit(works: readonly Work[]): Promise<unknown[]> {
    await setImmediate();
    gathering.delete(db);
    return db.transaction().execute(async (tx) => {
      const results: unknown[] = [];
      for (const one of works) results.push(await one(tx));
      return results;
    });
  }
  const fresh: Work[] = [];
  const group = gathering.get(db) ?? { works: fresh, results: commit(fresh) };
  gathering.set(db, group);
  const index = group.works.push(work) - 1;
  try {
    return (await group.results)[index] as Result;
  } catch (error) {
    if (group.works.length === 1) throw error;
    return db.transaction().execute(work);
  }
}

/** All or none, and on PostgreSQL in one round trip. The first runs first and gives the rows; no two may touch one row. */
export function write<Row>(
  db: Database,
  statements: readonly [Statement, ...Statement[]],
  values: Values,
): Promise<Row[]> {
  const [first, ...rest] = statements;
  if (isPostgres(db)) {
    const steps = rest.map((statement, index) => `step${index} as (${textOf(db, statement)})`);
    return run(db, rest.length > 0 ? `with ${steps} ${textOf(db, first)}` : first, values);
  }
  return inSharedCommit(db, async (tx) => {
    const rows = await run<Row>(tx, first, values);
    for (const statement of rest) await run(tx, statement, values);
    return rows;
  });
}
