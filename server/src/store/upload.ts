// Storing a run: a read, then one write that is whole or fails. The caller is answered after its commit.
import type { CheckupDocument } from "../../../src/model/checkup.ts";
import { labelId } from "../../../src/team/machine-id.ts";
import { isAmong, run, type Statement, write } from "../db/statement.ts";
import type { Database, StandingColumns } from "../db/tables.ts";
import { changesBetween } from "../events.ts";
import { type Judged, judgeWith, machineColumns } from "../judge.ts";
import { policyFrom } from "../policy/index.ts";
import { type RunRecord, recordOf, sourcesIn } from "../record.ts";
import { Refusal } from "../refusal.ts";
import { ago, MINUTE, now } from "../time.ts";
import {
  ADD_EVENTS,
  ADD_HOLDINGS,
  digestOf,
  eventRows,
  heldDigest,
  indexOf,
  storedFindings,
  UPDATE_HOLDINGS,
} from "./indexing.ts";
import { inFleet, machineIdOf } from "./machines.ts";
import { KEPT_RUNS } from "./runs.ts";

/** Without a retry key, the same document again within this time is taken for a retry. */
const RETRY_WINDOW = 10 * MINUTE;

/** What the database holds before the write. The machine's columns are null if it is new. */
interface Before extends Pick<StandingColumns, "score" | "action"> {
  readonly policy: string | null;
  /** JSON: the text of each known source's assessment, by its key. */
  readonly assessments: string | null;
  readonly runs: number | null;
  readonly digest: string | null;
  readonly held: string | null;
  readonly seen_at: string | null;
  readonly label: string | null;
  /** Its newest run, if that is not the same as this one. */
  readonly record: string | null;
  /** The same machine under another account. */
  readonly twin: string | null;
  /** The run that has this retry key. */
  readonly retried: number | null;
  readonly retried_digest: string | null;
}

const readWith = (assessments: string): string =>
  `select (select value from settings where name = 'policy') as policy, (${assessments}) as assessments,
     machines.runs, machines.digest, held, seen_at, runs.number as retried, runs.digest as retried_digest,
     label, machines.score, machines.action,
     (select record from runs as newest
       where newest.machine_id = :id and newest.number = machines.runs and newest.digest <> :digest) as record,
     (select min(other.id) from machines as other
       where other.identity = :identity and other.identity <> '' and other.id <> :id and other.moved_at is null) as twin
   from (select 1) as one
   left join machines on id = :id
   left join runs on machine_id = :id and retry_key = :retryKey`;

const READ: Statement = {
  postgres: readWith(`select json_object_agg(key, assessment)::text from sources
    where key = any(array(select json_array_elements_text(:sources)))`),
  sqlite: readWith(`select json_group_object(key, assessment) from sources
    where key in (select value from json_each(:sources))`),
};

/** A machine that comes from another account keeps its names. */
const ADD_MACHINE = `insert into machines
  (id, account_id, label, name, identity, platform, seen_at, score, grade, action, partial, concerns, rank, runs,
    digest, held, policy)
  values (:id, :account, coalesce(:label, (select label from machines where id = :twin)),
    (select name from machines where id = :twin), :identity, :platform, :seen_at, :score, :grade, :action, :partial,
    :concerns, :rank, :number, :digest, :held, :policy)`;

/** If the row is not as it was read, `runs` would be null, and so the whole write fails. */
const UPDATE_MACHINE = `update machines set
  runs = case when runs + 1 = :number and held = :heldBefore then runs + 1 end,
  label = coalesce(:label, label), platform = :platform, seen_at = :seen_at, score = :score, grade = :grade,
  action = :action, partial = :partial, concerns = :concerns, rank = :rank, digest = :digest, held = :held,
  identity = :identity, policy = :policy, moved_at = null
  where id = :id`;

const ADD_RUN = `insert into runs (machine_id, number, retry_key, digest, received_at, score, grade, action, record)
  values (:id, :number, :retry_key, :digest, :seen_at, :score, :grade, :action, :record)`;

const DROP_OLD_RUNS = `delete from runs where machine_id = :id and number <= :number - ${KEPT_RUNS}`;

/** Its runs stay with the account that sent them. */
const RETIRE_TWIN = [
  "update machines set moved_at = :seen_at, held = 'moved' where id = :twin",
  "delete from holdings where machine_id = :twin",
];

/** A machine that has not reported since 0.1.0 has no identity yet, but its id can be worked out for each account. */
async function twinOfOld(db: Database, sentId: string): Promise<string | undefined> {
  const old = inFleet(db).where("identity", "is", null);
  const ids = (await old.select("account_id").distinct().execute()).map(({ account_id }) =>
    machineIdOf(account_id, sentId),
  );
  return ids.length === 0
    ? undefined
    : (
        await old
          .select("id")
          .where(isAmong(db, "id", ids))
          .executeTakeFirst()
      )?.id;
}

const hasHome = ({ items }: RunRecord): boolean => items.some(({ scope }) => scope === "user");

interface Stored {
  readonly run: number;
  readonly duplicate: boolean;
  readonly judged: Judged;
}

/** The number of the run that this upload repeats. */
function repeatedRun(before: Before, digest: string, retryKey?: string): number | null {
  if (retryKey === undefined)
    return before.digest === digest && (before.seen_at ?? "") > ago(RETRY_WINDOW) ? before.runs : null;
  if (before.retried === null || before.retried_digest === digest) return before.retried;
  throw new Refusal(409, "That Idempotency-Key was used for another document. Use a new one for each run.");
}

export async function storeRun(
  db: Database,
  account: string,
  document: CheckupDocument,
  retryKey?: string,
): Promise<Stored> {
  const { label, platform, machine } = document;
  const id = machineIdOf(account, machine);
  // Anyone can work out the id of a label, and two teams may use the same one.
  const identity = label !== undefined && machine === labelId(label) ? "" : digestOf(machine);
  const kept = recordOf(document);
  const record = JSON.stringify(kept);
  const digest = digestOf(record + (label ?? ""));
  const asked = { id, identity, digest, retryKey, sources: JSON.stringify(sourcesIn(kept)) };
  const read = async () => (await run<Before>(db, READ, asked))[0] as Before;

  for (let before = await read(); ; ) {
    const earlier: RunRecord = before.record ? JSON.parse(before.record) : kept;
    // A client of 0.1.0 sends a job's run under the id of the laptop that it runs on.
    if (identity && label !== undefined && label !== before.label && hasHome(earlier) && !hasHome(kept))
      return storeRun(db, account, { ...document, machine: labelId(label) }, retryKey);

    const known: Record<string, string> = JSON.parse(before.assessments ?? "{}");
    const policy = policyFrom(before.policy);
    const judged = judgeWith(policy, (source) => (known[source] ? JSON.parse(known[source]) : undefined))(
      kept,
    );
    const repeated = repeatedRun(before, digest, retryKey);
    if (repeated !== null) return { run: repeated, duplicate: true, judged };

    const number = (before.runs ?? 0) + 1;
    const [isFirst, seen_at] = [number === 1, now()];
    const held = heldDigest(digest, judged);
    const isHeld = before.held === held;
    const { values: index, state } = indexOf(judged, isHeld);
    const found = isFirst || isHeld ? [] : await storedFindings(db, id);
    const changes = changesBetween(isFirst ? undefined : { ...before, items: earlier.items, found }, state);
    const twin = before.twin ?? (isFirst && identity ? await twinOfOld(db, machine) : undefined);
    const values = {
      ...{ id, account, label, identity, twin, platform, number, digest, held, record, seen_at },
      ...machineColumns(judged),
      ...index,
      policy: policy.revision,
      retry_key: retryKey ?? `#${number}`,
      heldBefore: before.held,
      events: JSON.stringify(eventRows(changes, seen_at, isFirst ? "first" : "machine")),
    };
    const further = [
      ...(isFirst ? [ADD_HOLDINGS] : [DROP_OLD_RUNS, ...(isHeld ? [] : UPDATE_HOLDINGS)]),
      ...(changes.length > 0 ? [ADD_EVENTS] : []),
      ...(twin ? RETIRE_TWIN : []),
    ];
    try {
      await write(db, [isFirst ? ADD_MACHINE : UPDATE_MACHINE, ADD_RUN, ...further], values);
      return { run: number, duplicate: false, judged };
    } catch (error) {
      // Only another upload or judgement of this machine, or its removal, is a reason to try again.
      const last = before;
      before = await read();
      if (before.runs === last.runs && before.seen_at === last.seen_at && before.held === last.held)
        throw error;
    }
  }
}
