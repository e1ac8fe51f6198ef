import { hash } from "node:crypto";
import { sql } from "kysely";
import type { Action } from "../../../src/model/score.ts";
import type { Database } from "../db/tables.ts";
import { Refusal } from "../refusal.ts";
import { ago, DAY } from "../time.ts";
import { type Caller, confinedTo } from "./accounts.ts";

export const PAGE = 50;
export const STALE_DAYS = 7;

/** The account is part of it, so that knowing another's machine id gives no way to read or add to its runs. */
export const machineIdOf = (account: string, sentId: string): string =>
  hash("sha256", `${account} ${sentId}`).slice(0, 24);

export const SHOWN_NAME = sql<string | null>`coalesce(machines.name, machines.label)`;

export const inFleet = (db: Database) => db.selectFrom("machines").where("moved_at", "is", null);

export const machinesWithOwners = (db: Database) =>
  db
    .selectFrom("machines")
    .select(["machines.id", SHOWN_NAME.as("label"), "platform", "seen_at", "moved_at", "partial", "concerns"])
    .select(["machines.score", "machines.grade", "machines.action"])
    .select((row) =>
      row
        .selectFrom("accounts")
        .select("accounts.name")
        .whereRef("accounts.id", "=", "account_id")
        .$asScalar()
        .as("account"),
    );

/** Each machine of the fleet with its newest run, in the order of their ids. */
export const newestRuns = (db: Database) =>
  machinesWithOwners(db)
    .innerJoin("runs", (join) => join.onRef("machine_id", "=", "id").onRef("number", "=", "machines.runs"))
    .select("record")
    .where("moved_at", "is", null)
    .orderBy("id");

export type MachineRow = Awaited<ReturnType<ReturnType<typeof machinesWithOwners>["execute"]>>[number];

/** Another member's machine is as unknown as one that does not exist. */
export async function visibleMachine(db: Database, caller: Caller, id: string): Promise<MachineRow> {
  const only = confinedTo(caller);
  const machine = await machinesWithOwners(db)
    .where("machines.id", "=", id)
    .$if(only !== undefined, (query) => query.where("account_id", "=", caller.account))
    .executeTakeFirst();
  if (!machine) throw new Refusal(404, "No run of that machine is stored. Send one: agent-checkup --send");
  return machine;
}

export async function forgetMachine(db: Database, id: string): Promise<void> {
  await db.deleteFrom("machines").where("id", "=", id).execute();
}

/** With null, it goes by the label that it sends again. */
export async function renameMachine(db: Database, id: string, name: string | null): Promise<void> {
  await db.updateTable("machines").set({ name }).where("id", "=", id).execute();
}

/** Each list gives one row more than a page holds, if there is a next page. */
const paged = (db: Database, page: number) =>
  machinesWithOwners(db)
    .limit(PAGE + 1)
    .offset((page - 1) * PAGE);

export const ownMachines = (db: Database, account: string, page: number): Promise<MachineRow[]> =>
  paged(db, page).where("account_id", "=", account).orderBy("seen_at", "desc").orderBy("id").execute();

export interface FleetFilter {
  readonly action?: Action;
  /** A part of a machine's name, or its account. */
  readonly name?: string;
}

export const worstMachines = (
  db: Database,
  page: number,
  { action, name = "" }: FleetFilter,
): Promise<MachineRow[]> =>
  paged(db, page)
    .where("moved_at", "is", null)
    .$if(action !== undefined, (rows) => rows.where("action", "=", action ?? null))
    .$if(name !== "", (rows) =>
      rows.where((is) =>
        is.or([
          sql<boolean>`lower(${SHOWN_NAME}) like lower(${`%${name.replace(/[!%_]/g, "!$&")}%`}) escape '!'`,
          is(
            "account_id",
            "in",
            db.selectFrom("accounts").select("id").where("name", "=", name.toLowerCase()),
          ),
        ]),
      ),
    )
    .orderBy("rank")
    .orderBy("id")
    .execute();

export const staleMachines = (db: Database, page: number): Promise<MachineRow[]> =>
  paged(db, page)
    .where("moved_at", "is", null)
    .where("seen_at", "<", ago(STALE_DAYS * DAY))
    .orderBy("seen_at")
    .orderBy("id")
    .execute();

export async function fleetCounts(db: Database) {
  const counts = await inFleet(db)
    .select(({ fn }) => [
      fn.countAll().as("all"),
      fn.countAll().filterWhere("action", "=", "block").as("block"),
      fn.countAll().filterWhere("action", "=", "warn").as("warn"),
      fn.countAll().filterWhere("action", "=", "allow").as("allow"),
      fn.countAll().filterWhere("partial", "=", 1).as("partial"),
      fn
        .countAll()
        .filterWhere("seen_at", "<", ago(STALE_DAYS * DAY))
        .as("stale"),
    ])
    .executeTakeFirstOrThrow();
  // PostgreSQL's driver gives counts as text.
  const { all, block, warn, allow, partial, stale } = counts;
  return {
    all: Number(all),
    block: Number(block),
    warn: Number(warn),
    allow: Number(allow),
    partial: Number(partial),
    stale: Number(stale),
  };
}
