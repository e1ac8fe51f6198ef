// The stored result of the last check-up. Nothing but our own state folder is read.

import { variableLeadingInto } from "../../host/folder-variables.ts";
import { compareSummaries } from "../../model/changes.ts";
import type { Changes } from "../../model/report.ts";
import type { Summary } from "../../model/summary.ts";
import { shownWhole } from "../shown.ts";
import { type Entry, newestSeries, readNewest } from "./store.ts";

export interface LastCheckup {
  readonly summary: Summary;
  /** Against the check-up before it; null if there was none. */
  readonly changes: Changes | null;
}

export function lastIn(entries: readonly Entry[]): LastCheckup | undefined {
  const [summary, before] = readNewest(entries, 2).summaries;
  return (
    summary && { summary, changes: summary.changes ?? (before ? compareSummaries(before, summary) : null) }
  );
}

/** The newest check-up that covered `project` (a real path), or else the newest of all. */
export function lastCheckup(project?: string): LastCheckup | undefined {
  if (project !== undefined && variableLeadingInto([project])) return undefined;
  let newest: LastCheckup | undefined;
  for (const entries of newestSeries()) {
    const last = lastIn(entries);
    if (last && (project === undefined || last.summary.projects.includes(shownWhole(project)))) return last;
    newest ??= last;
  }
  return newest;
}
