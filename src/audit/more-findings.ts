import type { ReportSource } from "../model/report.ts";
import type { Checkup } from "./checkup.ts";
import { type Finding, worstFirst } from "./judge.ts";
import { buildReport } from "./report.ts";

/** Scores a check-up again with findings from the network or from transcripts. Its history stays the local one. */
export function withFindings(checkup: Checkup, added: readonly Finding[], sources?: ReportSource[]): Checkup {
  const { profile, changes, history, stored, notices, sessions } = checkup.report;
  const findings = worstFirst([...checkup.findings, ...added]);
  const scored = buildReport(checkup.inventory, findings, profile, sources);
  const notRead = [...scored.notRead, ...(sessions?.notRead ?? [])];
  const partial = scored.partial || notRead.length > 0;
  return {
    ...checkup,
    findings,
    report: { ...scored, changes, history, stored, notices, sessions, notRead, partial },
  };
}
