// The one thing that a plain check-up takes from the agents' records: servers that do not connect.
import type { Inventory } from "../model/inventory.ts";
import { connectionLogs } from "../records/claude/connections.ts";
import { type ChangedSince, serverFault } from "../records/failures.ts";
import type { Past } from "./history/past.ts";
import { readNewest } from "./history/store.ts";
import { shortHash } from "./history/summarise.ts";
import { shownWhole } from "./shown.ts";

/** By the item's hash in the check-ups just before and just after the time. */
export const changesIn =
  (past: Past | undefined): ChangedSince =>
  (item, time) => {
    const entries = past?.entries ?? [];
    const later = entries.findIndex(({ point }) => Date.parse(point.generatedAt) >= time);
    const hashIn = (start: number, end?: number): string | undefined =>
      readNewest(entries.slice(start, end), 1).summaries[0]?.items.find(
        ({ id }) => id === shownWhole(item.id),
      )?.hash;
    const now = shortHash(item.sha256);
    if (later !== -1 && (hashIn(later, later + 1) ?? now) !== now) return true;
    return hashIn(0, later === -1 ? undefined : later) === now ? false : undefined;
  };

/** Adds a fault to each such server. */
export function noteFailingServers(inventory: Inventory, past: Past | undefined): void {
  const servers = inventory.items.filter(
    ({ kind, agents, off, details }) =>
      kind === "mcp-server" && agents.includes("claude-code") && !off && details.type !== "file",
  );
  if (!inventory.includeHome || servers.length === 0) return;
  const connectionsOf = connectionLogs(inventory);
  for (const server of servers) {
    const fault = serverFault(server, connectionsOf(server), changesIn(past));
    if (fault) server.facts.faults.push(fault);
  }
}
