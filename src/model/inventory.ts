import type { AgentId } from "./agent.ts";
import type { Format } from "./document.ts";
import type { Item } from "./item.ts";
import type { Location, Position } from "./location.ts";
import type { Machine } from "./machine.ts";

export interface AgentPresence {
  readonly id: AgentId;
  readonly name: string;
  readonly installed: boolean;
  readonly lookedAt: readonly string[];
  readonly blindSpots: readonly string[];
}

/** Everything that one run gathered. It is not masked: only a report is shown or stored. */
export interface Inventory {
  readonly machine: Machine;
  readonly includeHome: boolean;
  readonly projects: readonly string[];
  /** How many other existing projects the agents remember. */
  readonly uncheckedProjects?: number;
  readonly agents: readonly AgentPresence[];
  readonly items: readonly Item[];
  locate(at: Location): Position;
  /** What a parsed file holds there. */
  valueAt(at: Location): unknown;
  /** The format in which a file was parsed. */
  formatOf(path: string): Format | undefined;
  /** The text that was parsed, so that an edit can be refused if the file has changed since. */
  textOf(path: string): string | undefined;
  /** The paths by which a file was reached through a link. */
  otherPathsTo(path: string): string[];
}
