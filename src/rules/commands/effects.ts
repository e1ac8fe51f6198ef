import type { Effect } from "../../model/command.ts";
import type { Item } from "../../model/item.ts";
import { type Hit, locationOf } from "../../model/rule.ts";

/** A hit for each effect of one kind that an item's commands have. `does` finishes the sentence. */
export function* effectHits<Kind extends Effect["kind"]>(
  item: Item,
  kind: Kind,
  does: (effect: Extract<Effect, { kind: Kind }>) => string,
): Iterable<Hit> {
  const isWanted = (effect: Effect): effect is Extract<Effect, { kind: Kind }> => effect.kind === kind;
  for (const { facts, at } of item.facts.launches) {
    const said = new Set<string>();
    const gravestFirst = facts.effects
      .filter(isWanted)
      .sort((a, b) => Number("mild" in a) - Number("mild" in b));
    for (const effect of gravestFirst) {
      // Opening a file and writing to it are one deed.
      const deed = `${does(effect)} ${effect.origin.script}`;
      if (said.has(deed)) continue;
      said.add(deed);
      yield {
        at: locationOf(effect.origin, at),
        message: `${item.name} ${does(effect)}`,
        evidence: effect.origin.text,
        ...("mild" in effect && { severity: "medium" }),
      };
    }
  }
}
