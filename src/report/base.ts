// A comparison with a git revision, in the same words for every rendering.
import type { Report } from "../model/report.ts";
import { changeLines } from "./changes.ts";

export function baseHeadline(base: NonNullable<Report["base"]>): string {
  const { ref, commit } = base;
  const named = commit.startsWith(ref) ? commit.slice(0, 9) : `${ref} (${commit.slice(0, 9)})`;
  return `Against ${named}${changeLines(base).length > 0 ? ", this change brings:" : ", nothing that an agent loads has changed."}`;
}

export const IN_BASE = "Also in the base (not counted)";
