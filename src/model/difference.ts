import type { Report, ReportAct, ReportFinding } from "./report.ts";
import type { Action } from "./score.ts";
import type { Sheet } from "./vetting.ts";

/** `of` names the plugin, installer or template that it belongs to. */
export type Owned<T> = T & { readonly of: string };

export interface Moves<T> {
  readonly added: readonly T[];
  readonly removed: readonly T[];
}

export interface Edits<T> extends Moves<T> {
  readonly changed: readonly T[];
}

export interface Side {
  readonly target: string;
  /** Of its plugin, if it has just one. */
  readonly version?: string;
  /** What it adds to every session. */
  readonly tokens: number;
}

/** What `diff` gives. `added` and `removed` are the acts, worst first. */
export interface Difference extends Moves<Owned<ReportAct>>, Pick<Report, "rules" | "notRead"> {
  readonly schema: "agent-checkup/diff/v1";
  readonly old: Side;
  readonly new: Side;
  /** For what was gained. */
  readonly action: Action;
  readonly parts: Edits<Owned<Pick<Sheet["parts"][number], "kind" | "name">>>;
  readonly grants: Moves<Owned<{ readonly tool: string }>>;
  readonly findings: Record<"added" | "removed", ReportFinding[]>;
  readonly files: Edits<string>;
}
