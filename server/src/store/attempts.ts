// Background look-ups that have begun or failed, so that replicas do not repeat each other and failures back off.
import { isAmong } from "../db/statement.ts";
import type { Database } from "../db/tables.ts";
import { ago, DAY, MINUTE, now } from "../time.ts";

/** 5 minutes, 30 minutes, 3 hours, 18 hours, and then a day. */
const pauseAfter = (tries: number): number => Math.min(5 * MINUTE * 6 ** (tries - 1), DAY);

export async function attemptsAt(db: Database, sources: readonly string[]) {
  const rows = await db
    .selectFrom("attempts")
    .selectAll()
    .where(isAmong(db, "key", sources))
    .execute();
  return new Map(rows.map((row) => [row.key, row]));
}

/** Whether it is this process that may make the next try. */
export async function claim(db: Database, key: string, earlierTries: number): Promise<boolean> {
  const values = { tries: earlierTries + 1, next_at: ago(-pauseAfter(earlierTries + 1)) };
  const claimed = await db
    .insertInto("attempts")
    .values({ key, ...values })
    .onConflict((conflict) =>
      conflict.column("key").doUpdateSet(values).where("attempts.next_at", "<=", now()),
    )
    .returning("key")
    .executeTakeFirst();
  return claimed !== undefined;
}

export async function noteFailure(db: Database, key: string, why: string): Promise<void> {
  await db.updateTable("attempts").set({ why }).where("key", "=", key).execute();
}

export async function sweepAttempts(db: Database): Promise<void> {
  await db
    .deleteFrom("attempts")
    .where("next_at", "<", ago(2 * DAY))
    .execute();
}
