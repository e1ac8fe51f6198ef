// The team's policy: its shape, its storage, and what its lists say about one source.
import * as z from "zod/mini";
import { listedAsMalicious } from "../../src/model/malicious.ts";
import { PROFILES } from "../../src/model/score.ts";
import type { Policy, Signal } from "../../src/model/source-check.ts";
import { addressKey, keyId, parseKey, type SourceKey } from "../../src/model/source-key.ts";
import { groupBy } from "../../src/model/values.ts";
import { policyIdsOf } from "../../src/sources/assess.ts";
import { assessOffline } from "../../src/sources/offline.ts";
import type { Database } from "./db/tables.ts";
import { Refusal } from "./refusal.ts";

const entry = z.string().check(z.maxLength(330));
const list = <Schema extends z.ZodMiniType>(schema: Schema) => z.array(schema).check(z.maxLength(2000));

export const policySchema = z.strictObject({
  profile: z.enum(PROFILES),
  allow: list(entry),
  block: list(entry),
  malicious: list(z.strictObject({ source: entry, reason: entry })),
  watch: list(entry),
});

export type PolicyDocument = z.infer<typeof policySchema>;

export interface TeamPolicy {
  readonly document: PolicyDocument;
  /** What bears on these keys, in the form that `assess` takes. */
  rulesFor(keys: readonly SourceKey[]): Policy;
  /** The signals for a source that the lists decide: none if it is allowed. Absent if they leave it open. */
  ruling(source: string): Promise<readonly Signal[] | undefined>;
}

const EMPTY = JSON.stringify({ profile: "default", allow: [], block: [], malicious: [], watch: [] });
const MOST_REMEMBERED = 50_000;

/** What every id that an entry matches begins with, whichever release a range or tag turns out to be. */
const beginningOf = (pattern: string): string => pattern.toLowerCase().replace(/(?:\*|(?<!:)@).*/, "");

/** Narrows a list to the entries that may match one of some keys, in their order. */
function narrowing<Entry>(entries: readonly Entry[], patternOf: (entry: Entry) => string) {
  const groups = groupBy(entries.entries(), ([, entry]) => beginningOf(patternOf(entry)));
  const lengths = [...new Set([...groups.keys()].map(({ length }) => length))];
  return (keys: readonly SourceKey[]): Entry[] => {
    const ids = keys.flatMap(policyIdsOf);
    return [...new Set(ids.flatMap((id) => lengths.map((length) => id.slice(0, length))))]
      .flatMap((beginning) => groups.get(beginning) ?? [])
      .sort(([a], [b]) => a - b)
      .map(([, entry]) => entry);
  };
}

function compile(document: PolicyDocument): TeamPolicy {
  const { profile, allow, block } = document;
  const malicious = document.malicious.flatMap(({ source, reason }) => {
    const key = parseKey(source);
    if (!key) return [];
    const sources = [keyId({ ...key, version: undefined })];
    const versions = key.version === undefined ? undefined : [key.version];
    return [{ sources, versions, reason: reason || "no reason is given", reference: "your team's list" }];
  });
  const rulings = new Map<string, readonly Signal[] | undefined>();

  const [allowing, blocking] = [narrowing(allow, String), narrowing(block, String)];
  const listing = narrowing(malicious, ({ sources }) => String(sources[0]));

  const rulesFor = (keys: readonly SourceKey[]) => ({
    profile,
    allow: allowing(keys),
    block: blocking(keys),
    malicious: listing(keys),
  });

  async function rule(key: SourceKey): Promise<readonly Signal[] | undefined> {
    const near = rulesFor([key]);
    if (near.allow.length + near.block.length === 0 && !listedAsMalicious(key, near.malicious))
      return undefined;
    const [answer] = await assessOffline([key], near);
    return answer?.notAssessed === undefined ? answer?.signals : undefined;
  }

  async function ruling(source: string): Promise<readonly Signal[] | undefined> {
    if (rulings.has(source)) return rulings.get(source);
    const key = parseKey(source);
    const signals = key && (await rule(key));
    if (rulings.size >= MOST_REMEMBERED) rulings.clear();
    rulings.set(source, signals);
    return signals;
  }
  return { document, rulesFor, ruling };
}

let latest: { readonly text: string; readonly policy: TeamPolicy } | undefined;

/** From its stored text. */
export function policyFrom(stored?: string | null): TeamPolicy {
  const text = stored ?? EMPTY;
  if (latest?.text !== text) latest = { text, policy: compile(JSON.parse(text)) };
  return latest.policy;
}

/** It is read for each request, so that every replica sees a change at once. */
export async function readPolicy(db: Database): Promise<TeamPolicy> {
  const row = await db.selectFrom("settings").select("value").where("name", "=", "policy").executeTakeFirst();
  return policyFrom(row?.value);
}

const WILDCARD = /^(?:\*|(?:github|gitlab|npm|pypi|skill|extension|image|host):[\w@/.:~+*-]+)$/;

/** An entry that could never match would block nothing and say nothing, so it is refused. */
function normalise(field: string, written: readonly string[], wildcards: boolean): string[] {
  return written.map((untrimmed, index) => {
    const text = untrimmed.trim().replace(/^[A-Za-z]+:/, (type) => type.toLowerCase());
    if (wildcards && text.includes("*") && WILDCARD.test(text)) {
      return text.startsWith("pypi:") ? text.replace(/^[^@]+/, (name) => name.replace(/[-_.]+/g, "-")) : text;
    }
    const isAddress = text.includes("://") || text.startsWith("git@");
    const key = text.includes("*") ? undefined : isAddress ? addressKey(text) : parseKey(text);
    if (key) return keyId(key);
    const more = wildcards ? ", npm:@acme/* or host:mcp.example.com" : " or npm:name@1.2.3";
    throw new Refusal(
      400,
      `Entry ${index + 1} of "${field}" is no source. Write it like github:owner/repo${more}.`,
    );
  });
}

export async function writePolicy(db: Database, written: PolicyDocument): Promise<void> {
  const listed = written.malicious.map(({ source }) => source);
  const value = JSON.stringify({
    profile: written.profile,
    allow: [...new Set(normalise("allow", written.allow, true))],
    block: [...new Set(normalise("block", written.block, true))],
    malicious: normalise("malicious", listed, false).map((source, index) => ({
      source,
      reason: written.malicious[index]?.reason.trim() ?? "",
    })),
    watch: [...new Set(normalise("watch", written.watch, false))],
  } satisfies PolicyDocument);
  await db
    .insertInto("settings")
    .values({ name: "policy", value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}
