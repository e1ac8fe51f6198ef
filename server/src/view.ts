// One run as people and tools see it. Everything is computed when it is asked for.
import { compareSummaries } from "../../src/model/changes.ts";
import type { Changes } from "../../src/model/report.ts";
import type { Watch } from "../../src/team/protocol.ts";
import type { Server } from "./context.ts";
import { type Judged, judgeFor, summaryOf } from "./judge.ts";
import { recheck } from "./lookups.ts";
import { type RunRecord, sourcesIn } from "./record.ts";
import type { Caller } from "./store/accounts.ts";
import { runAndBefore } from "./store/runs.ts";

interface RunView {
  readonly number: number;
  readonly receivedAt: string;
  readonly record: RunRecord;
  readonly judged: Judged;
  readonly changes: Changes | null;
  /** Empty for an earlier run, whose sources may be long gone. */
  readonly watch: Watch;
}

export async function viewRun(
  server: Server,
  caller: Caller,
  machine: string,
  number?: number,
): Promise<RunView> {
  const { run, before } = await runAndBefore(server.db, machine, number);
  const watch = await recheck(
    server,
    caller.account,
    number === undefined ? sourcesIn(run.record).filter((source) => !source.startsWith("skill:")) : [],
  );
  // Items and findings are compared under today's policy, so that the changes are the machine's own.
  const judge = await judgeFor(server.db, before ? [run.record, before.record] : [run.record]);
  const judged = judge(run.record);
  const earlier = before && {
    ...summaryOf(before.record, judge(before.record), before.received_at),
    score: before.score,
    grade: before.grade,
    action: before.action,
  };
  const changes = earlier ? compareSummaries(earlier, summaryOf(run.record, judged, run.received_at)) : null;
  return { number: run.number, receivedAt: run.received_at, record: run.record, judged, changes, watch };
}
