// What is remembered of a check-up: names, hashes and results, and never the text of a file.
import type { Kind } from "./item.ts";
import type { Changes, Grant, Report, ReportAgent, ReportFinding } from "./report.ts";
import type { Gain, Release } from "./rule.ts";
import type { Verdict } from "./score.ts";
import type { Act } from "./sheet.ts";

export interface SummaryItem {
  readonly id: string;
  readonly kind: Kind;
  readonly name: string;
  readonly parent?: string;
  /** The start of its SHA-256. */
  readonly hash: string;
  readonly verdict: Verdict;
  readonly off?: true;
  /** A run from another folder would not see it. */
  readonly ofProject?: true;
  /** Its version, or else its commit. */
  readonly version?: string;
  readonly grants?: readonly Grant[];
  /** Not for a plugin's parts. The commands that text tells the agent to run are left out. */
  readonly does?: readonly Act[];
  /** What it adds to every session, with its parts. */
  readonly tokens?: number;
}

export type SummaryFinding = Pick<
  ReportFinding,
  "id" | "rule" | "severity" | "item" | "path" | "line" | "accepted"
>;

export interface Summary
  extends Pick<
    Report,
    | "generatedAt"
    | "version"
    | "rulesVersion"
    | "home"
    | "projects"
    | "score"
    | "grade"
    | "action"
    | "partial"
  > {
  readonly agents: readonly Pick<ReportAgent, "id" | "status" | "score" | "grade" | "action">[];
  /** The same for all runs that looked at one home in one way, whatever their projects. */
  readonly homeKey?: string;
  /** Kept where they are more than the difference from the summary before it. */
  readonly changes?: Changes;
  readonly items: readonly SummaryItem[];
  readonly findings: readonly SummaryFinding[];
  /** Handed on from each summary to the next, so they outlast the summaries that are dropped. */
  readonly releases: readonly Release[];
  readonly gains?: readonly Omit<Gain, "at">[];
  /** Its items have their sheets. Those stored by 0.1.0 have none. */
  readonly sheets?: true;
}
