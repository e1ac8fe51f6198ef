import { basename, join } from "node:path";
import { resolvePattern } from "../agents/shared/patterns.ts";
import type { Reader } from "../host/reader.ts";
import type { Agent } from "../model/agent.ts";
import type { AgentPresence } from "../model/inventory.ts";
import { type Machine, PLATFORMS } from "../model/machine.ts";
import { findPaths } from "./glob.ts";

export function presenceOf(
  reader: Reader,
  machine: Machine,
  agent: Agent,
  includeHome = true,
  except: readonly string[] = [],
): AgentPresence {
  const { id, name, blindSpots } = agent;
  const places = includeHome
    ? agent.present.flatMap((pattern) => resolvePattern(pattern, agent, machine) ?? [])
    : [];
  /** The `skills` installer makes `<folder>/skills` for agents that are not there. */
  const isEvidence = (path: string): boolean => {
    const listing = reader.list(path);
    return listing.state !== "listed" || listing.names.join() !== "skills";
  };
  const isDangling = (path: string): boolean => {
    const found = reader.stat(path);
    return found.state === "missing" && basename(found.link?.path ?? "") === basename(path);
  };
  const installed = places
    .filter(({ base, glob }) => !except.includes(join(base, glob)))
    .some(
      ({ base, glob }) =>
        findPaths({ reader, onUnread: () => undefined }, base, glob).some(isEvidence) ||
        isDangling(join(base, glob)),
    );
  return { id, name, blindSpots, installed, lookedAt: places.map(({ base, glob }) => join(base, glob)) };
}

/** A home that was named, such as a mounted disk, may be laid out for one of these. Policy stays that of this system. */
export const otherSystems = (machine: Machine): Machine[] =>
  PLATFORMS.filter((platform) => platform !== machine.platform).map((platform) => ({
    ...machine,
    platform,
    systemRoot: undefined,
  }));
