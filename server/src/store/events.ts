// Reading what changed: on one machine, and across the fleet.
import type { Kind } from "../../../src/model/item.ts";
import type { Database, Tables } from "../db/tables.ts";
import { ago, DAY } from "../time.ts";
import { PAGE, SHOWN_NAME } from "./machines.ts";

export const KEPT_DAYS = 90;
const MOST_SHOWN = 500;

/** Newest first. */
export const eventsOf = (db: Database, machine: string) =>
  db
    .selectFrom("events")
    .select(["happened_at as at", "cause", "change", "kind", "name", "what", "was", "became"])
    .where("machine_id", "=", machine)
    .orderBy("happened_at", "desc")
    .orderBy("cause")
    .orderBy("position")
    .limit(MOST_SHOWN)
    .execute();

export type MachineEvent = Awaited<ReturnType<typeof eventsOf>>[number];

export async function sweepEvents(db: Database): Promise<void> {
  await db
    .deleteFrom("events")
    .where("happened_at", "<", ago(KEPT_DAYS * DAY))
    .execute();
}

export interface Topic {
  readonly change: Tables["events"]["change"];
  readonly kinds?: readonly Kind[];
}

const within = (db: Database, days: number, { change, kinds }: Topic) =>
  db
    .selectFrom("events")
    .innerJoin("machines", "machines.id", "machine_id")
    .where("moved_at", "is", null)
    .where("change", "=", change)
    .where("happened_at", ">=", ago(days * DAY))
    .$if(kinds !== undefined, (rows) => rows.where("kind", "in", kinds ?? []));

/** What happened on several machines is one row, with two of them. What only first reports brought comes last. */
export function newsOf(db: Database, days: number, topic: Topic, page: number, size: number) {
  return within(db, days, topic)
    .select(({ fn }) => {
      const by = (cause: Tables["events"]["cause"]) =>
        fn.count("machine_id").distinct().filterWhere("cause", "=", cause);
      return [
        "what",
        "became",
        fn.count("machine_id").distinct().as("machines"),
        by("first").as("first"),
        by("policy").as("policy"),
        by("look-up").as("lookUp"),
        fn.min("machine_id").as("one"),
        fn.max("machine_id").as("other"),
        fn.max("happened_at").as("at"),
      ];
    })
    .groupBy(["what", "became"])
    .orderBy(
      ({ fn }) => fn.max("happened_at").filterWhere("cause", "<>", "first"),
      (order) => order.desc().nullsLast(),
    )
    .orderBy("at", "desc")
    .orderBy("what")
    .orderBy("became")
    .limit(size + 1)
    .offset((page - 1) * size)
    .execute();
}

/** The machines behind one row of the news. */
export const newsDetails = (
  db: Database,
  days: number,
  topic: Topic,
  what: string,
  became: string,
  page: number,
) =>
  within(db, days, topic)
    .innerJoin("accounts", "accounts.id", "account_id")
    .select(["machine_id as id", SHOWN_NAME.as("label"), "accounts.name as account", "happened_at as at"])
    .select(["cause", "change", "kind", "events.name", "what", "was", "became"])
    .where("what", "=", what)
    .where("became", "=", became)
    .orderBy("happened_at", "desc")
    .orderBy("machine_id")
    .orderBy("position")
    .limit(PAGE + 1)
    .offset((page - 1) * PAGE)
    .execute();
