// The report's codes in plain words, and what cleans each thing.
import type { Entry } from "./entries.ts";
import type { AgentFolder, AgentUsage } from "./storage.ts";
import { type Surface, surfaceOf } from "./surfaces.ts";

const WORDS: Readonly<Record<string, string>> = {
  "documented-default": "documented default",
  "observed-undocumented": "observed",
  "no-upstream-row": "not documented",
  "product-managed-swept": "swept by age",
  "product-managed-kept": "kept",
  "product-managed-session-scoped": "lasts for a session",
  authored: "yours",
  unclassified: "unknown",
  "rolled-up": "summed up",
  unanimous_small_n_on_volatile_path: "Few samples",
  not_applicable: "not a process",
  tcp_port: "a port",
  msys_shell_pid: "a Git Bash id",
  epoch_ms: "a time",
  content_hash: "a hash",
  session_uuid: "a session id",
  pid: "a process id",
  none: "no number",
};

export const plainWords = (code: string): string => (Object.hasOwn(WORDS, code) && WORDS[code]) || code;

const CLEANERS: Readonly<Record<Surface, string>> = {
  "product-managed-swept": "the sweep, by age",
  "product-managed-kept": "nothing; it is kept",
  "product-managed-session-scoped": "each session's exit",
  authored: "nothing; it is yours",
  secret: "nothing; credentials",
  unclassified: "unknown; not documented",
};

export function cleanerOfEntry({ entry, own_surface: surface }: Entry, sweepPaused: boolean): string {
  if (sweepPaused && surface === "product-managed-swept") return "suspect: sweep paused";
  return (surface !== "unclassified" && surfaceOf(entry).cleaner) || CLEANERS[surface];
}

export const cleanerOfPart = ({ pruning }: Pick<AgentFolder, "pruning">): string =>
  pruning === null ? "nothing known" : `the agent, ${pruning}`;

const IN_PART = "the agent, in part";

export const cleanerOfFolder = (folder: AgentFolder): string =>
  folder.pruning === null && folder.entries.some(({ pruning }) => pruning !== null)
    ? IN_PART
    : cleanerOfPart(folder);

/** No agent prunes all that it keeps. */
export const cleanerOfAgent = ({ folders }: AgentUsage): string =>
  folders.some((folder) => [folder, ...folder.entries].some(({ pruning }) => pruning !== null))
    ? IN_PART
    : "nothing known";
