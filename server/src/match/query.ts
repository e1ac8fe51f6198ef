// What to look for in the fleet: a stretch of the index, and a test for each subject that is found there.
import { parseKey } from "../../../src/model/source-key.ts";
import { Refusal } from "../refusal.ts";
import { RULE_INFO } from "../rules.ts";
import { fitOf, fitOfVersion } from "./fit.ts";
import { isAddress } from "./links.ts";
import { type Pattern, parsePattern, versionProblem } from "./pattern.ts";
import { fold, type Subject, stemOf } from "./subject.ts";
import { type Fit, tidyVersion } from "./versions.ts";

export interface Query {
  readonly index: "name" | "rule";
  readonly term: string;
  /** Otherwise the term is how a name begins. */
  readonly isWhole: boolean;
  /** The policy line that hits the same. */
  readonly line?: string;
  /** Absent if every subject fits. */
  fit?(subject: Subject, resolved?: string): Fit | undefined;
}

export function queryFor(pattern: Pattern, strict = false): Query {
  const { type, name = "*" } = pattern.wanted ?? parseKey(pattern.text) ?? {};
  const isWhole = !name.includes("*");
  const term = type === "image" ? (isWhole ? stemOf(name) : "") : fold(name).replace(/\*.*/, "");
  const fit = (subject: Subject, resolved?: string) =>
    fitOf(pattern, subject, strict ? { strict } : { resolved });
  return { index: "name", term, isWhole, line: pattern.text, fit };
}

export const queryForRule = (rule: string): Query => ({ index: "rule", term: rule, isWhole: true });

/** `q` is a policy line, a rule, or how a name begins. With `@version` after it, a name is taken as whole. */
export function queryOf({ q, version: given }: { readonly q: string; readonly version?: string }): Query {
  if (/^rule:/i.test(q) || RULE_INFO.has(q.toLowerCase()))
    return queryForRule(q.toLowerCase().replace(/^rule: */, ""));
  const version = tidyVersion(given ?? "") || undefined;
  const first = parsePattern(q);
  if (typeof first !== "string") {
    const { text, wanted } = first;
    const unversioned = wanted?.version === undefined ? text : text.slice(0, -wanted.version.length - 1);
    const pattern = version ? parsePattern(`${unversioned}@${version}`) : first;
    if (typeof pattern === "string") throw new Refusal(400, pattern);
    return queryFor(pattern);
  }
  if (/^(?:github|gitlab|npm|pypi|skill|extension|image|host|plugin):/i.test(q) || isAddress(q))
    throw new Refusal(400, first);
  const [, name = q, inline] = /^(@?[^@]+)@(.+)$/.exec(q) ?? [];
  const wanted = version ?? (inline && tidyVersion(inline));
  const problem =
    wanted &&
    versionProblem({ type: "plugin", version: wanted }) &&
    versionProblem({ type: "pypi", version: wanted });
  if (problem) throw new Refusal(400, problem);
  return {
    index: "name",
    term: fold(name),
    isWhole: inline !== undefined,
    fit: wanted ? (subject, resolved) => fitOfVersion(wanted, subject, resolved) : undefined,
  };
}
