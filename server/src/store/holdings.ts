// Who has what. A search reads one page of one index, however large the fleet is.
import { sql } from "kysely";
import type { Kind } from "../../../src/model/item.ts";
import { parseKey } from "../../../src/model/source-key.ts";
import type { Database, Tables } from "../db/tables.ts";
import type { KeptItem } from "../record.ts";
import { machinesWithOwners, PAGE } from "./machines.ts";

/** Matches are counted up to here. */
const MOST_COUNTED = 500;

const fold = (text: string): string => text.toLowerCase().replace(/^@/, "");

export const isFoundByName = (kind: Kind): boolean => !["hook", "permissions", "instructions"].includes(kind);

/** Its name, each source's name, and that without its owner. A search is for how a term begins. */
function termsOf({ kind, name, version, sources = [] }: KeptItem): [string, string | undefined][] {
  const terms = new Map(isFoundByName(kind) ? [[fold(name), version]] : []);
  for (const [index, key] of sources.flatMap((source) => parseKey(source) ?? []).entries()) {
    const own = index === 0 ? version : key.version;
    terms.set(fold(key.name), own);
    if (kind !== "plugin") terms.set(fold(key.name.slice(key.name.lastIndexOf("/") + 1)), own);
  }
  // In order, a term that begins another is followed by one that it begins; that one finds the item too.
  const sorted = [...terms].sort(([a], [b]) => (a < b ? -1 : 1));
  return sorted.filter(([term, own], index) => {
    const [next, nextVersion] = sorted[index + 1] ?? [];
    return !(next?.startsWith(term) && nextVersion === own);
  });
}

export function holdingsOf(items: readonly KeptItem[]): Omit<Tables["holdings"], "machine_id">[] {
  let position = 0;
  return items.flatMap((item) =>
    termsOf(item).map(([term, version]) => ({
      position: position++,
      term,
      kind: item.kind,
      name: item.parent ? `${item.name} of ${item.parent.replace("plugin:", "")}` : item.name,
      version: version ?? null,
      off: item.off ? 1 : 0,
    })),
  );
}

export function holdersOf(db: Database, name: string, version?: string) {
  const term = fold(name);
  const named = db.selectFrom("holdings").where("term", ">=", term).where("term", "<", `${term}\u{10FFFF}`);
  if (!version) return named;
  // `1` and `1.2` stand for all of their releases.
  return /^\d+(?:\.\d+)?$/.test(version)
    ? named.where((is) => is("version", "=", version).or("version", "like", `${version}.%`))
    : named.where("version", "=", version);
}

export interface Search {
  /** A name or how it begins, `name@1.2.3`, or a source key. */
  readonly q: string;
  readonly version?: string;
  /** The `next` of the page before. */
  readonly after?: string;
}

function wanted({ q, version }: Search): [name: string, version?: string] {
  const text = q.trim();
  const key = parseKey(text);
  const [, name = text, pinned] = /^(.+)@v?(\d+(?:\.[^@]*)?)$/.exec(text) ?? [];
  const asked = version?.trim() || (key ? key.version : pinned);
  return [key?.name ?? name, asked?.replace(/^([\da-f]{12})[\da-f]{28,}$/, "$1")];
}

export async function searchFleet(db: Database, search: Search) {
  const matching = holdersOf(db, ...wanted(search))
    .orderBy("term")
    .orderBy("machine_id")
    .orderBy("position");
  const [, machine, position, term] = /^([\da-f]+)\.(\d{1,9})\.(.*)$/s.exec(search.after ?? "") ?? [];
  const rows = await matching
    .select(["term", "position", "machine_id as machine", "kind", "name", "version", "off"])
    .$if(term !== undefined, (query) =>
      query.where(sql<boolean>`(term, machine_id, position) > (${term}, ${machine}, ${Number(position)})`),
    )
    .limit(PAGE + 1)
    .execute();
  const last = rows.length > PAGE ? rows[PAGE - 1] : undefined;
  const ids = [...new Set(rows.map((row) => row.machine))];
  const machines =
    ids.length === 0 ? [] : await machinesWithOwners(db).where("machines.id", "in", ids).execute();
  const byId = new Map(machines.map((one) => [one.id, one]));
  const counted = await db
    .selectFrom(
      matching
        .select("machine_id")
        .limit(MOST_COUNTED + 1)
        .as("found"),
    )
    .select(({ fn }) => [fn.countAll().as("rows"), fn.count("machine_id").distinct().as("machines")])
    .executeTakeFirstOrThrow();
  return {
    machines: Math.min(Number(counted.machines), MOST_COUNTED),
    exact: Number(counted.rows) <= MOST_COUNTED,
    matches: rows.slice(0, PAGE).flatMap(({ machine: id, kind, name, version, off }) => {
      const holder = byId.get(id);
      if (!holder) return [];
      const { label, account, seen_at } = holder;
      return [{ machine: id, label, account, seen_at, kind, name, version, off: off === 1 }];
    }),
    next: last ? `${last.machine}.${last.position}.${last.term}` : null,
  };
}
