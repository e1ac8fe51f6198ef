import type { Inventory } from "../model/inventory.ts";
import type { Item } from "../model/item.ts";
import type { ReportAct } from "../model/report.ts";
import { actsOf, onceEach, type SeenAct } from "../model/sheet.ts";
import { shown, shownWhole } from "./shown.ts";

/** What some items do together, masked as evidence is. */
export const maskedActs = (items: readonly Item[], wanted = (_: SeenAct) => true): SeenAct[] =>
  onceEach(
    items
      .flatMap(actsOf)
      .filter(wanted)
      .map((seen) => ({ ...seen, what: shown(seen.what, 240) })),
  );

export const sheetOf = ({ locate }: Inventory, items: readonly Item[]): ReportAct[] =>
  maskedActs(items).map(({ act, what, when, at }) => ({
    act,
    what,
    when,
    path: shownWhole(at.path),
    line: locate(at).line,
  }));
