// A policy line by line: whether each can match at all, and how many machines it hits.
import * as z from "zod/mini";
import { isCommit, isRepository } from "../../../src/model/source-key.ts";
import type { Database } from "../db/tables.ts";
import { type Pattern, type Problem, parsePattern } from "../match/pattern.ts";
import { queryFor } from "../match/query.ts";
import { isRange, isRelease } from "../match/versions.ts";
import { countHolders } from "../store/search.ts";
import type { PolicyDocument, TeamPolicy } from "./index.ts";

export const LISTS = ["block", "malicious", "allow", "watch"] as const;
export type List = (typeof LISTS)[number];

export const lineSchema = z.object({
  list: z.enum(LISTS),
  number: z.int().check(z.describe("Its place in the list, from 1")),
  line: z.string().check(z.describe("As it would be stored")),
  problem: z.optional(z.string()),
  refused: z.boolean().check(z.describe("A line with a problem is refused, unless it is stored already")),
  stored: z.boolean(),
  machines: z.int(),
  unpinned: z
    .int()
    .check(z.describe("Further machines, whose install is not pinned and may be that version")),
});

export type CountedLine = z.infer<typeof lineSchema>;

interface Line extends Omit<CountedLine, "machines" | "unpinned"> {
  readonly pattern: Pattern;
}

export const sourcesOf = (document: PolicyDocument, list: List): string[] =>
  list === "malicious" ? document.malicious.map(({ source }) => source) : document[list];

function parseFor(list: List, written: string): Pattern | Problem {
  const pattern = parsePattern(written);
  if (typeof pattern === "string") return pattern;
  const { type, name = "*", path } = pattern.wanted ?? {};
  if (list === "watch" && name.includes("*"))
    return "A watched source is looked up, so its name cannot hold a *.";
  if (list === "allow" && (type === "plugin" || path))
    return "A look-up is of a whole repository or package, and anyone can name a marketplace. Allow that repository or package.";
  return pattern;
}

/** The lines of `document`, as they would be read once it has replaced `current`. */
export function linesOf(document: PolicyDocument, current: TeamPolicy): Line[] {
  return LISTS.flatMap((list) => {
    const known = new Set(sourcesOf(current.document, list));
    return sourcesOf(document, list).map((written, index): Line => {
      const parsed = parseFor(list, written);
      const [pattern, problem] = typeof parsed === "string" ? [{ text: written.trim() }, parsed] : [parsed];
      const stored = known.has(pattern.text);
      return {
        list,
        number: index + 1,
        line: pattern.text,
        pattern,
        problem,
        stored,
        refused: Boolean(problem) && !stored,
      };
    });
  });
}

/** Whether a line says more than the text of an id does: a range, a short commit, or a plugin's own version. */
function needsReading({ text, wanted }: Pattern, stored: string): boolean {
  const { type, version } = wanted ?? {};
  if (text !== stored) return true;
  if (!wanted || !type || version === undefined || version.includes("*")) return false;
  if (type !== "plugin" && isRepository({ type, name: wanted.name }))
    return isCommit(version) ? version.length < 40 : isRange(version, "plugin") && !version.startsWith("v");
  return isRange(version, type) && !isRelease(version, type);
}

const UNREAD =
  "Release 0.1.0 saved it, and compares a version only as text. Review and save the policy to have it read as it is meant.";

/** The lines of the policy in force, as they are read now. */
export function storedLines(policy: TeamPolicy): Line[] {
  return linesOf(policy.document, policy).map((line) => {
    const written = sourcesOf(policy.document, line.list)[line.number - 1] ?? "";
    const pattern = policy.patternOf(written);
    const isUnread = line.list !== "watch" && !pattern.wanted && needsReading(line.pattern, written);
    return {
      ...line,
      line: written,
      pattern,
      stored: true,
      problem: line.problem ?? (isUnread ? UNREAD : undefined),
    };
  });
}

/** With `account`, only its machines are counted. */
export async function withHits(
  db: Database,
  lines: readonly Line[],
  account?: string,
): Promise<CountedLine[]> {
  const counted: CountedLine[] = [];
  for (const { pattern, ...line } of lines) {
    const hits = line.refused
      ? { machines: 0, unpinned: 0 }
      : await countHolders(db, queryFor(pattern, line.list === "allow"), account);
    counted.push({ ...line, ...hits });
  }
  return counted;
}

/** The document with each line as it is stored, and none twice. */
export function tidied(document: PolicyDocument, lines: readonly Line[]): PolicyDocument {
  const of = (wanted: List): string[] => lines.filter(({ list }) => list === wanted).map(({ line }) => line);
  return {
    profile: document.profile,
    allow: [...new Set(of("allow"))],
    block: [...new Set(of("block"))],
    malicious: of("malicious").map((source, index) => ({
      source,
      reason: document.malicious[index]?.reason.trim() ?? "",
    })),
    watch: [...new Set(of("watch"))],
  };
}
