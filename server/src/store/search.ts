// Who has what. A query reads one stretch of one index, and tests each distinct subject there once.
import { type SqlBool, sql } from "kysely";
import { isAmong } from "../db/statement.ts";
import type { Database } from "../db/tables.ts";
import type { Holding } from "../holdings.ts";
import type { Query } from "../match/query.ts";
import type { Subject } from "../match/subject.ts";
import { machinesWithOwners, PAGE, SHOWN_NAME } from "./machines.ts";
import { knownSources } from "./sources.ts";

const LAST_CHARACTER = "\u{10FFFF}";

/** A whole name also finds `name@marketplace`. */
export const isInStretch = ({ index, term, isWhole }: Query, row: Holding): boolean =>
  row.list === index && (row.term === term || row.term.startsWith(isWhole ? `${term}@` : term));

export function stretchOf(db: Database, { index, term, isWhole }: Query, account?: string) {
  return db
    .selectFrom("holdings")
    .where("list", "=", index)
    .where("term", ">=", term)
    .where("term", "<", term + (isWhole ? "@" : "") + LAST_CHARACTER)
    .$if(isWhole, (rows) => rows.where((is) => is("term", "=", term).or("term", ">=", `${term}@`)))
    .$if(account !== undefined, (rows) =>
      rows.where(
        "machine_id",
        "in",
        db
          .selectFrom("machines")
          .select("id")
          .where("account_id", "=", account ?? ""),
      ),
    );
}

/** The rows that fit, and the test for those of them that surely do. */
async function holdersOf(db: Database, query: Query, account?: string) {
  const stretch = stretchOf(db, query, account);
  const { fit } = query;
  if (!fit)
    return { rows: stretch, isSure: sql<SqlBool>`1 = 1`, resolved: new Map<string, string | undefined>() };
  const subjects = (await stretch.select("subject").distinct().execute())
    .map(({ subject: text }) => ({ text, subject: JSON.parse(text) as Subject }))
    .map((one) => ({ ...one, source: one.subject.source ?? "", fit: fit(one.subject) }));
  // Only for what is not pinned does it matter which release the registry last gave.
  const open = subjects.filter((one) => one.fit === "maybe" || (one.fit === undefined && query.isWhole));
  const known = await knownSources(
    db,
    open.map(({ source }) => source),
  );
  const resolved = new Map(open.map(({ text, source }) => [text, known.get(source)?.assessment.version]));
  const fitting = subjects
    .map(({ text, subject, fit: plain }) => ({
      text,
      fit: resolved.get(text) ? fit(subject, resolved.get(text)) : plain,
    }))
    .filter((one) => one.fit);
  const among = (some: typeof fitting) =>
    isAmong(
      db,
      "subject",
      some.map(({ text }) => text),
    );
  return {
    rows: stretch.where(among(fitting)),
    isSure: among(fitting.filter((one) => one.fit === "yes")),
    resolved,
  };
}

async function counted({ rows, isSure }: Awaited<ReturnType<typeof holdersOf>>) {
  const { all, sure } = await rows
    .select(({ fn }) => [
      fn.count("machine_id").distinct().as("all"),
      fn.count("machine_id").distinct().filterWhere(isSure).as("sure"),
    ])
    .executeTakeFirstOrThrow();
  return { machines: Number(sure), unpinned: Number(all) - Number(sure) };
}

/** `unpinned` counts the further machines that may have it. With `account`, only its machines are looked at. */
export const countHolders = async (db: Database, query: Query, account?: string) =>
  counted(await holdersOf(db, query, account));

/** One page of the holders, by machine, with those that only may have it last. */
export async function searchFleet(db: Database, query: Query, page = 1, account?: string) {
  const holders = await holdersOf(db, query, account);
  const rows = await holders.rows
    .innerJoin("machines", "machines.id", "machine_id")
    .select([
      "machine_id",
      "kind",
      "holdings.name",
      "subject",
      "version",
      "off",
      "severity",
      SHOWN_NAME.as("shown"),
    ])
    .select(sql<number>`case when ${holders.isSure} then 0 else 1 end`.as("doubt"))
    .distinct()
    .orderBy("doubt")
    .orderBy("shown")
    .orderBy("machine_id")
    .orderBy("holdings.name")
    .orderBy("subject")
    .orderBy("kind")
    .limit(PAGE + 1)
    .offset((page - 1) * PAGE)
    .execute();
  const ids = rows.map(({ machine_id }) => machine_id);
  const machines = await machinesWithOwners(db)
    .where(isAmong(db, "id", ids))
    .execute();
  const byId = new Map(machines.map((one) => [one.id, one]));
  const matches = rows.flatMap(
    ({ machine_id: machine, kind, name, subject, version, off, severity, doubt }) => {
      const holder = byId.get(machine);
      if (!holder) return [];
      const { label, account: owner, seen_at } = holder;
      const { source = null, plugin = null } = JSON.parse(subject) as Subject;
      const resolved = holders.resolved.get(subject) ?? null;
      const item = { kind, name, source, plugin, version, off: off === 1, severity };
      return [{ machine, label, account: owner, seen_at, ...item, unpinned: doubt === 1, resolved }];
    },
  );
  return { ...(await counted(holders)), matches };
}
