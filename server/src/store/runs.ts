import type { Database } from "../db/tables.ts";
import type { RunRecord } from "../record.ts";
import { Refusal } from "../refusal.ts";

export const KEPT_RUNS = 30;

const runsOf = (db: Database, machine: string) => db.selectFrom("runs").where("machine_id", "=", machine);

/** Newest first. */
export const historyOf = (db: Database, machine: string) =>
  runsOf(db, machine)
    .select(["number", "received_at", "score", "grade", "action"])
    .orderBy("number", "desc")
    .execute();

/** A run (by default the newest) and the one before it. */
export async function runAndBefore(db: Database, machine: string, number?: number) {
  const rows = await runsOf(db, machine)
    .select(["number", "received_at", "score", "grade", "action", "record"])
    .$if(number !== undefined, (query) => query.where("number", "<=", number ?? 0))
    .orderBy("number", "desc")
    .limit(2)
    .execute();
  const [run, before] = rows.map((row) => ({ ...row, record: JSON.parse(row.record) as RunRecord }));
  if (!run || (number !== undefined && run.number !== number)) {
    throw new Refusal(404, `That run is not stored. The newest ${KEPT_RUNS} of a machine are kept.`);
  }
  return { run, before };
}
