// The rows by which a judged run is found: by name, in the inventory, by rule, and by what waits for a look-up.

import type { Kind } from "../../src/model/item.ts";
import { parseKey } from "../../src/model/source-key.ts";
import type { Tables } from "./db/tables.ts";
import type { Judged, JudgedItem } from "./judge.ts";
import { fold, lineFor, type Subject, stemOf, subjectsOf, versionOf } from "./match/subject.ts";
import type { KeptItem } from "./record.ts";

export type Holding = Omit<Tables["holdings"], "machine_id" | "position">;

export const isFoundByName = (kind: Kind): boolean => !["hook", "permissions", "instructions"].includes(kind);

export const isListed = (kind: Kind): boolean => kind === "plugin" || kind === "mcp-server";

export const placeOf = ({ parent, project, scope }: KeptItem): string =>
  parent?.replace("plugin:", "") ?? project ?? scope;

/** With its place, where its name alone would not tell it from others. */
export function fullNameOf(item: KeptItem): string {
  if (item.parent) return `${item.name} of ${placeOf(item)}`;
  return isFoundByName(item.kind) ? item.name : `${item.name} (${placeOf(item)})`;
}

/** What the fleet knows it as. Everyone names a server as they like, so it goes by what it starts or reaches. */
export const listingOf = (item: KeptItem, subject: Subject = subjectsOf(item)[0]): string =>
  lineFor(subject) ?? item.name;

/** Its own name, and its source's with and without the owner. */
function termsOf({ kind, name }: KeptItem, { source }: Subject, isFirst: boolean): Set<string> {
  const named = source && parseKey(source)?.name;
  return new Set([
    ...(isFirst && isFoundByName(kind) ? [fold(name)] : []),
    ...(named ? [fold(named), stemOf(named)] : []),
  ]);
}

export function holdingsOfItem(item: JudgedItem): Holding[] {
  const common = { kind: item.kind, name: fullNameOf(item), off: item.off ? 1 : 0 };
  return subjectsOf(item).flatMap((subject, index) => {
    const own = { ...common, subject: JSON.stringify(subject), version: versionOf(subject) ?? null };
    const row = (list: Holding["list"], term: string, severity: Holding["severity"] = null): Holding => ({
      list,
      term,
      severity,
      ...own,
    });
    const open = index === 0 ? item.findings.filter(({ accepted }) => !accepted) : [];
    return [
      ...[...termsOf(item, subject, index === 0)].map((term) => row("name", term)),
      ...(isListed(item.kind) ? [row("inventory", listingOf(item, subject))] : []),
      ...open.map(({ rule, severity }) => row("rule", rule, severity)),
    ];
  });
}

/** Those that change without a new run come last, so that the others keep their positions. */
export function holdingsOf({ items, gaps }: Judged): Holding[] {
  const rows = items.flatMap(holdingsOfItem);
  const blank = { severity: null, kind: "program", name: "", off: 0, subject: "", version: null } as const;
  return [
    ...rows.filter(({ list }) => list !== "rule"),
    ...rows.filter(({ list }) => list === "rule"),
    ...gaps.flatMap(({ source, why }): Holding[] =>
      why ? [] : [{ list: "waiting", term: source, ...blank }],
    ),
  ];
}
