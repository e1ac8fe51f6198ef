// The characters that each item really added to a session.
import { factsOf } from "../host/lines.ts";
import type { AgentId } from "../model/agent.ts";
import { isListed, type Measures } from "../model/context.ts";
import type { Inventory } from "../model/inventory.ts";
import type { Item } from "../model/item.ts";
import { createLookup, type Observation } from "./attribute.ts";
import type { Records } from "./read.ts";
import { keyOf, type Place } from "./recorder.ts";

/** A text that was edited since is better known from its file. */
function isCurrent({ kind, at, details }: Item, sent: number): boolean {
  if (kind === "mcp-server" || kind === "hook") return true;
  const facts = factsOf(at.path);
  return Boolean(details.contextChars) && typeof facts === "object" && facts.modified <= sent;
}

/** Another project's listing has skills that are not in the inventory, and would pass for built-in ones. */
function listingOf({ items, projects }: Inventory, places: readonly Place[]): Measures["listing"] {
  const place = places.find(({ folder }) => folder === projects[0]);
  if (!place?.listing) return undefined;
  const lookUp = createLookup(place.agent, items.filter(isListed));
  let [builtIn, whole] = [0, 0];
  for (const [name, chars] of place.listing.entries) {
    whole += chars;
    // A name with a colon is a plugin's, which has been removed since.
    if (!name.includes(":") && !lookUp(place, keyOf("skill", name))) builtIn += chars;
  }
  const namesOnly = items.some(({ details }) => details.nameOnlySkills?.length);
  return { builtIn, cutAt: place.listing.isCut && !namesOnly ? whole : undefined };
}

/** `idOf` gives the id that the report has for an item. */
export function measuresOf(
  inventory: Inventory,
  records: Records,
  observed: ReadonlyMap<Item, readonly Observation[]>,
  idOf: (id: string) => string,
): Map<AgentId, Measures> {
  return new Map(
    records.agents.map((agent) => {
      const chars = new Map<string, number>();
      for (const [item, observations] of observed) {
        const { tally, shared } = observations.find((one) => one.agent === agent) ?? {};
        if (tally?.offers && isCurrent(item, tally.offered.last)) chars.set(idOf(item.id), tally.chars);
        else if (shared?.offers) chars.set(idOf(item.id), shared.chars);
      }
      const places = records.places.filter((place) => place.agent === agent);
      return [agent, { chars, listing: listingOf(inventory, places) }];
    }),
  );
}
