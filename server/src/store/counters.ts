// Limits are counted in the database, so that they hold across replicas and restarts.
import { run } from "../db/statement.ts";
import type { Database } from "../db/tables.ts";

/** Assignments that count one use in `:period`. A replica whose clock lags adds to the later period. */
export function countOne(table: string, period: string, amount: string): string {
  const isCurrent = `${table}.${period} >= :period`;
  return `${amount} = case when ${isCurrent} then ${table}.${amount} else 0 end + 1,
    ${period} = case when ${isCurrent} then ${table}.${period} else :period end`;
}

const SPEND = `insert into counters (name, period, amount) values (:name, :period, 1)
  on conflict (name) do update set ${countOne("counters", "period", "amount")} returning amount`;

/** Counts one use, and says whether it is within `limit` for this period. */
export async function spend(db: Database, name: string, period: string, limit: number): Promise<boolean> {
  const [row] = await run<{ amount: number }>(db, SPEND, { name, period });
  return row !== undefined && row.amount <= limit;
}

export async function spent(db: Database, name: string, period: string): Promise<number> {
  const row = await db
    .selectFrom("counters")
    .select("amount")
    .where("name", "=", name)
    .where("period", ">=", period)
    .executeTakeFirst();
  return row?.amount ?? 0;
}
