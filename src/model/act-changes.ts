// The acts that came and went between two summaries.
import type { Changes } from "./report.ts";
import { type Act, actsGained, worstActFirst } from "./sheet.ts";
import type { Summary, SummaryItem } from "./summary.ts";

/** Another version of this program may find other acts in the same code, and the first found none. */
export const haveComparableSheets = (before: Summary, after: Pick<Summary, "sheets" | "version">): boolean =>
  before.sheets === true && after.sheets === true && before.version === after.version;

/** An item that has gone is news enough by itself. */
export function actChanges(
  pairs: readonly (readonly [before: SummaryItem, after: SummaryItem])[],
  come: readonly SummaryItem[],
): Changes["acts"] {
  const listed = ({ id, kind, name }: SummaryItem, change: "added" | "removed", acts: readonly Act[]) =>
    acts.map((act) => ({ ...act, item: { id, kind, name }, change }));
  return [
    ...pairs
      .filter(([old, now]) => old.hash !== now.hash)
      .flatMap(([{ does: old = [] }, item]) => [
        ...listed(item, "added", actsGained(old, item.does ?? [])),
        ...listed(item, "removed", actsGained(item.does ?? [], old)),
      ]),
    ...come.flatMap((item) => listed(item, "added", item.does ?? [])),
  ].sort(worstActFirst);
}
