import type { Report } from "../model/report.ts";
import { atLeast, type Severity } from "../model/rule.ts";
import { ACTIONS } from "../model/score.ts";

/** 0 allow, 1 warn, 2 block. With `failOn`, the run fails exactly when a finding is at least that severe. */
export function exitCodeOf(
  { action, partial, findings }: Pick<Report, "action" | "partial" | "findings">,
  failOn?: Severity,
): number {
  const open = findings.filter(({ accepted }) => !accepted);
  const reaches = (floor: Severity): boolean => open.some(({ severity }) => atLeast(severity, floor));
  const code = action === null ? Number(partial) : ACTIONS.indexOf(action);
  if (failOn === undefined) return code;
  return reaches(failOn) ? Math.max(code, 1) : 0;
}
