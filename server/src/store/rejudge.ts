// Judging the newest runs again, after the policy changed or what is known of a source.
import { setImmediate } from "node:timers/promises";
import { inBatches } from "../db/batches.ts";
import { isAmong, run } from "../db/statement.ts";
import type { Database } from "../db/tables.ts";
import { changesBetween, type State } from "../events.ts";
import { type Judge, judgeFor, machineColumns } from "../judge.ts";
import { fold } from "../match/subject.ts";
import { readPolicy } from "../policy/index.ts";
import type { RunRecord } from "../record.ts";
import { now } from "../time.ts";
import { ADD_EVENTS, eventRows, heldDigest, indexOf, storedFindings, UPDATE_HOLDINGS } from "./indexing.ts";
import { inFleet, newestRuns } from "./machines.ts";

/** If the row is not as it was read, an upload or another judgement came between. */
const UPDATE = `update machines set score = :score, grade = :grade, action = :action, partial = :partial,
  concerns = :concerns, rank = :rank, held = :held, policy = :policy
  where id = :id and runs = :number and held = :heldBefore and policy = :policyBefore returning id`;

/** The events of the runs that were stored before there were events. */
async function replayed(db: Database, machine: string, judge: Judge) {
  const runs = await db
    .selectFrom("runs")
    .selectAll()
    .where("machine_id", "=", machine)
    .orderBy("number")
    .execute();
  let before: State | undefined;
  return runs.flatMap(({ number, digest, record, score, action, received_at }, index) => {
    if (digest === runs[index - 1]?.digest) return [];
    const after = { ...indexOf(judge(JSON.parse(record))).state, score, action };
    const changes = before || number === 1 ? changesBetween(before, after) : [];
    before = after;
    return eventRows(changes, received_at, number === 1 ? "first" : "machine");
  });
}

/** Gives the machines that changed meanwhile. */
async function rejudgeBatch(db: Database, ids: readonly string[]): Promise<string[]> {
  const rows = await newestRuns(db)
    .select(["held", "policy", "number", "machines.digest"])
    .where(isAmong(db, "id", ids))
    .execute();
  const machines = rows.map((row) => ({ ...row, record: JSON.parse(row.record) as RunRecord }));
  const policy = await readPolicy(db);
  const judge = await judgeFor(
    db,
    machines.map(({ record }) => record),
    policy,
  );
  const missed: string[] = [];
  await db.transaction().execute(async (tx) => {
    for (const {
      id,
      number,
      digest,
      record,
      score,
      action,
      held: heldBefore,
      policy: policyBefore,
    } of machines) {
      const judged = judge(record);
      const held = heldDigest(digest, judged);
      const isHeld = held === heldBefore;
      if (isHeld && policyBefore === policy.revision) continue;
      const { values, state } = indexOf(judged, isHeld);
      const all = {
        held,
        id,
        number,
        heldBefore,
        policyBefore,
        policy: policy.revision,
        ...machineColumns(judged),
        ...values,
      };
      if ((await run(tx, UPDATE, all)).length === 0) {
        missed.push(id);
        continue;
      }
      const before = { ...state, score, action, found: isHeld ? [] : await storedFindings(tx, id) };
      const events =
        heldBefore === ""
          ? await replayed(tx, id, judge)
          : eventRows(
              changesBetween(before, state),
              now(),
              policyBefore === policy.revision ? "look-up" : "policy",
            );
      for (const statement of isHeld ? [] : UPDATE_HOLDINGS) await run(tx, statement, all);
      if (events.length > 0) await run(tx, ADD_EVENTS, { id, events: JSON.stringify(events) });
    }
  });
  return missed;
}

async function rejudge(db: Database, machines: readonly { id: string }[]): Promise<void> {
  for (const batch of inBatches(
    machines.map(({ id }) => id),
    100,
  )) {
    const missed = await rejudgeBatch(db, batch);
    if (missed.length > 0) await rejudgeBatch(db, missed);
    // The embedded database answers without yielding, which would hold up every other request.
    await setImmediate();
  }
}

/** The machines that the policy in force has not judged. An interrupted pass is finished by the next. */
export async function rejudgeByPolicy(db: Database): Promise<void> {
  const { revision } = await readPolicy(db);
  await rejudge(db, await inFleet(db).select("id").where("policy", "<>", revision).execute());
}

export async function rejudgeHolders(db: Database, sourceNames: readonly string[]): Promise<void> {
  if (sourceNames.length === 0) return;
  const holders = db
    .selectFrom("holdings")
    .where("list", "=", "name")
    .where(isAmong(db, "term", sourceNames.map(fold)));
  await rejudge(db, await holders.select("machine_id as id").distinct().execute());
}
