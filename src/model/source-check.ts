// A check on a source, and what comes of running a roster of them.
import type { Rule, Severity } from "./rule.ts";
import type { Action, Profile, Verdict } from "./score.ts";
import type { SourceKey } from "./source-key.ts";

/** All that `explain` and a report need to know of a rule or check. */
export type RuleInfo = Omit<Rule, "check">;

/** A message, or one with a severity milder than the check's worst. Anything falsy is no finding. */
export type Outcome = string | { readonly message: string; readonly severity: Severity } | false | undefined;

export interface SourceCheck<Facts> extends RuleInfo {
  judge(facts: Facts, now: Date): Outcome;
}

/** The day on which the dates in the checks' examples are judged. */
export const EXAMPLE_DAY = "2027-01-02";

/** The heading of an example: what differs from an ordinary, well-kept source. */
export const EXAMPLE_FACTS = `facts on ${EXAMPLE_DAY}`;

interface Definition<Facts> extends Omit<SourceCheck<Facts>, "category" | "examples"> {
  readonly fires: Partial<Facts>;
  readonly quiet: Partial<Facts>;
}

export function defineCheck<Facts>({ fires, quiet, ...check }: Definition<Facts>): SourceCheck<Facts> {
  const examples = { fires: [{ [EXAMPLE_FACTS]: fires }], quiet: [{ [EXAMPLE_FACTS]: quiet }] };
  return { ...check, category: "security", examples };
}

/** A finding about a source rather than a file. Its message is masked and printable. */
export interface Signal {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
}

export function runChecks<Facts>(checks: readonly SourceCheck<Facts>[], facts: Facts, now: Date): Signal[] {
  return checks.flatMap(({ id, severity, judge }) => {
    const outcome = judge(facts, now);
    if (!outcome) return [];
    return [{ rule: id, severity, ...(typeof outcome === "string" ? { message: outcome } : outcome) }];
  });
}

/** Plain JSON. */
export interface Assessment {
  /** The key's id. */
  readonly source: string;
  readonly verdict: Verdict;
  readonly action: Action;
  readonly score: number | null;
  /** Worst first. */
  readonly signals: readonly Signal[];
  /** Why the assessment is not whole, as a clause. */
  readonly notAssessed?: string;
  /** When the services were asked. */
  readonly checkedAt?: string;
  /** The release that a package's key stands for. */
  readonly version?: string;
}

/** A team's say. */
export interface Policy {
  readonly profile?: Profile;
  /** What blocks a source. By default, the bundled list of malicious ones. */
  prohibitions?(key: SourceKey): readonly Signal[];
  /** Whether it passes without a look-up, unless it is prohibited. */
  allows?(key: SourceKey): boolean;
}
