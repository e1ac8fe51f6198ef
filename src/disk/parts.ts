// What lies outside Claude Code's own tree, as the summary and the page both show it.
import { basename } from "node:path";
import type { AnyReport, DiskReport } from "./audit.ts";
import type { AgentUsage } from "./storage.ts";
import { cleanerOfFolder, cleanerOfPart } from "./words.ts";

/** Otherwise the agents are the whole report. */
export const hasClaudeTree = (report: AnyReport): report is DiskReport =>
  report.root_exists && report.root_agent === null;

/** Claude Code's own caches come first. */
export const agentsIn = ({ outside_root, other_agents }: AnyReport): AgentUsage[] =>
  [
    ...(outside_root ? [{ ...outside_root, name: "Claude Code caches" }] : []),
    ...(other_agents ?? []),
  ].filter((agent) => agent.files + agent.unread_paths > 0);

export interface Part {
  readonly name: string;
  readonly holds: string | null;
  readonly bytes: number;
  readonly files: number;
  readonly cleaner: string;
}

/** Largest first. A folder stays whole if its names mean nothing, such as one for each project. */
export function partsOf({ folders }: AgentUsage): Part[] {
  return folders
    .flatMap((folder): Part[] =>
      folder.holds === null || folder.entries.some(({ holds }) => holds !== null)
        ? folder.entries.map((part) => ({ ...part, name: part.entry, cleaner: cleanerOfPart(part) }))
        : [{ ...folder, name: basename(folder.path), cleaner: cleanerOfFolder(folder) }],
    )
    .filter(({ bytes }) => bytes > 0)
    .sort((a, b) => b.bytes - a.bytes);
}
