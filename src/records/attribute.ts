// From the names in the records to the items of the inventory.
import { realLocation } from "../host/output-file.ts";
import type { AgentId } from "../model/agent.ts";
import { byPrecedence, isListed, qualified } from "../model/context.ts";
import type { Inventory } from "../model/inventory.ts";
import type { Item } from "../model/item.ts";
import { skillNames } from "./claude/counters.ts";
import { type HookRuns, hookRuns } from "./claude/hook-runs.ts";
import { serverKey, serverNameOf } from "./claude/names.ts";
import { codexServerKey } from "./codex.ts";
import type { Records } from "./read.ts";
import { keyOf, type Place } from "./recorder.ts";
import { loadsIn } from "./scope.ts";
import { emptyTally, entryIn, merge, type Tally } from "./tally.ts";

/** What one agent's records say of one item. */
export interface Observation extends Partial<HookRuns> {
  readonly agent: AgentId;
  readonly tally: Tally;
  /** The sessions in which a server did not connect. */
  readonly unconnected?: Tally;
}

/** The keys that an agent's records have for an item, its own first. None if they tell nothing of its kind. */
function keysOf(agent: AgentId, item: Item): string[] {
  const { kind, name, at } = item;
  if (agent === "claude-code") {
    if (kind === "mcp-server")
      return [serverKey(serverNameOf(item)), keyOf("connection", serverNameOf(item))];
    if (kind === "subagent") return [keyOf("subagent", qualified(item, name))];
    if (kind === "instructions") return at.keyPath?.length ? [] : [keyOf("file", at.path)];
    if (!isListed(item)) return [];
    const names = skillNames(item);
    // Typed without its plugin's name, `/help` is the client's own command.
    const typed = names.filter((one) => one.startsWith(qualified(item, "")));
    return [...names.map((one) => keyOf("skill", one)), ...typed.map((one) => keyOf("typed", one))];
  }
  if (kind === "mcp-server") return [agent === "codex" ? codexServerKey(name) : serverKey(name)];
  if (agent === "codex") return kind === "skill" ? [keyOf("skill", at.path)] : [];
  return kind === "skill" || kind === "subagent" ? [keyOf(kind, name)] : [];
}

/** Gives the item that a key stands for in one place. */
export function createLookup(
  agent: AgentId,
  items: readonly Item[],
): (place: Place, key: string) => Item | undefined {
  const index = new Map<string, { item: Item; isAlias: boolean }[]>();
  const own = items.filter(
    ({ agents, details }) => agents.includes(agent) && details.type !== "file" && !details.published,
  );
  for (const item of byPrecedence(own))
    for (const [rank, key] of keysOf(agent, item).entries())
      entryIn(index, key, () => []).push({ item, isAlias: rank > 0 && key.startsWith("skill") });
  const real = new Map<string, string>();
  const withRealPath = (key: string): string =>
    entryIn(real, key, () =>
      key.replace(/(?<=^(?:skill|file) )(?:\/|[A-Z]:\\).*/s, (path) => realLocation(path)),
    );

  return ({ folder, tallies }, key) => {
    const fitting = (index.get(key) ?? index.get(withRealPath(key)))?.filter(({ item }) =>
      loadsIn(item, folder),
    );
    const named = fitting?.filter(({ isAlias }) => !isAlias) ?? [];
    // A name that was listed is some skill's own, if only a built-in one's.
    const chosen = named.length > 0 || tallies.get(key)?.offers ? named : (fitting ?? []);
    return (chosen.find(({ item }) => !item.off) ?? chosen[0])?.item;
  };
}

/** An item has an observation for each agent that had a session where it loads, and records its kind. */
export function attribute(inventory: Inventory, records: Records): Map<Item, Observation[]> {
  const observed = new Map<Item, Observation[]>();
  for (const agent of records.agents) {
    const places = records.places.filter((place) => place.agent === agent);
    const items = inventory.items.filter(
      (item) =>
        item.agents.includes(agent) &&
        item.details.type !== "file" &&
        !item.details.published &&
        places.some(({ folder }) => loadsIn(item, folder)),
    );
    const found = new Map(
      items
        .filter((item) => keysOf(agent, item).length > 0)
        .map((item) => [item, { tally: emptyTally(), unconnected: emptyTally() }]),
    );
    const lookUp = createLookup(agent, items);
    for (const place of places)
      for (const [key, tally] of place.tallies) {
        const item = lookUp(place, key);
        const sums = item && found.get(item);
        if (sums) merge(key.startsWith("connection") ? sums.unconnected : sums.tally, tally);
      }
    const hooks = agent === "claude-code" ? items.filter(({ kind }) => kind === "hook") : [];
    for (const [item, seen] of [...found, ...hookRuns(inventory, hooks, places)])
      entryIn(observed, item, () => []).push({ agent, ...seen });
  }
  return observed;
}
