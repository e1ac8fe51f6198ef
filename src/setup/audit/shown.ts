// A finding as `setup` shows it, in text and JSON.
import { shownFields } from "../../audit/shown.ts";
import type { Severity } from "../../model/rule.ts";
import type { Finding } from "./check.ts";

export const LEVELS = ["HIGH", "MEDIUM", "LOW"] as const;

export const levelOf = (severity: Severity): (typeof LEVELS)[number] =>
  severity === "medium" ? "MEDIUM" : severity === "low" || severity === "info" ? "LOW" : "HIGH";

export function showFinding({ rule, hit, file }: Finding) {
  return shownFields({
    id: rule.id,
    severity: levelOf(hit.severity),
    title: hit.message,
    file: file || undefined,
    line: hit.at.line,
    subject: hit.evidence,
    why: rule.why,
    how_to_apply: hit.remedy ?? rule.remedy,
  });
}

export type Shown = ReturnType<typeof showFinding>;

export const placeOf = ({ file, line }: Shown): string => (file ?? "") + (line ? `:${line}` : "");
