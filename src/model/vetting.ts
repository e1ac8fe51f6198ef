import type { Kind } from "./item.ts";
import type { Report, ReportAct, ReportItem } from "./report.ts";
import type { Verdict } from "./score.ts";

/**
 * Each is taken in its own way. `skills` belong to no plugin, `package` is what a package manager runs, and
 * `project` loads only when the folder itself is opened.
 */
export const OFFER_KINDS = ["plugin", "skills", "package", "installer", "template", "project"] as const;
export type OfferKind = (typeof OFFER_KINDS)[number];

/** One thing that a target offers, and what it does. */
export interface Sheet {
  readonly kind: OfferKind;
  readonly name: string;
  readonly version?: string;
  readonly verdict: Verdict;
  /** The names of the agents that would load it. */
  readonly agents: readonly string[];
  /** What one agent would load, each once. */
  readonly parts: readonly Pick<ReportItem, "id" | "kind" | "name" | "sha256">[];
  /** What it adds to every session. */
  readonly tokens: number;
  /** The tools that it may use without asking. */
  readonly grants: readonly string[];
  readonly does: readonly ReportAct[];
}

/** What `vet` gives: a report of the target alone, and an answer. */
export interface Vetting extends Report {
  readonly target: string;
  readonly verdict: Verdict;
  readonly sheets: readonly Sheet[];
  /** The commands that it would start and the addresses that it would call, without being asked. */
  readonly runs: readonly {
    readonly item: string;
    readonly kind: Kind;
    readonly name: string;
    readonly line: string;
  }[];
}
