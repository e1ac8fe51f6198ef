import type { Machine } from "./machine.ts";
import type { Workspace } from "./workspace.ts";

export const AGENT_IDS = [
  "claude-code",
  "claude-desktop",
  "cursor",
  "windsurf",
  "codex",
  "gemini-cli",
  "cline",
  "vscode",
  "openclaw",
  "copilot-cli",
  "opencode",
  "zed",
  "kiro",
  "amp",
  "continue",
  "roo",
  "kilo",
  "antigravity",
  "goose",
  "qwen-code",
] as const;
export type AgentId = (typeof AGENT_IDS)[number];

/**
 * A path with forward slashes that may hold `*`, `**` and `{a,b}`. It starts with `~`, a common anchor
 * (`$APP`, `$CFG`, `$DATA`, `$STATE`, `$CACHE`, `$LOCAL`) or one of the agent's own, such as `$ROOT`;
 * any other is relative to a project. `resolvePattern` in agents/shared/patterns.ts gives its meaning.
 */
export type PathPattern = string;

export interface Storage {
  readonly path: PathPattern;
  /** Such as "chat sessions". */
  readonly holds: string;
  /** How the agent cleans it up; absent where no clean-up is known. */
  readonly pruning?: string;
  /** By the names directly in it, with `*` and `{a,b}`. A part without its own pruning has the folder's. */
  readonly parts?: Readonly<Record<string, Omit<Storage, "path" | "parts">>>;
}

export interface Agent {
  readonly id: AgentId;
  readonly name: string;
  /** Its own anchors for path patterns. An undefined one does not exist on this machine. */
  anchors?(machine: Machine): Readonly<Record<string, string | undefined>>;
  /** It is installed if any of these exists. */
  readonly present: readonly PathPattern[];
  /** Credential stores: no command opens them. */
  readonly never: readonly PathPattern[];
  /** Conversations, prompt history, shell snapshots and backups: only `secrets --agents` opens them. */
  readonly transcripts: readonly PathPattern[];
  /** Plans, task lists, memories and logs: `secrets --agents` reads them, and so may any other command. */
  readonly notes?: readonly PathPattern[];
  /** Conversations in a form that `secrets --agents` cannot read whole, and so names. */
  readonly databases?: readonly PathPattern[];
  /** A file for each running session, which is named after its process and holds its `sessionId`. */
  readonly running?: PathPattern;
  /** State and cache folders that grow. */
  readonly storage: readonly Storage[];
  /** What it loads that no file shows. */
  readonly blindSpots: readonly string[];
  /** The project folders that it remembers. */
  knownProjects?(workspace: Workspace): string[];
  /** Declares everything that it loads. */
  collect(workspace: Workspace, installed: boolean): void;
}
