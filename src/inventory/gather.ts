// Gathers, once, everything that the agents on a machine load.

import { AGENTS } from "../agents/index.ts";
import { createReader, type Reader } from "../host/reader.ts";
import type { AgentId } from "../model/agent.ts";
import { messageOf, UsageError } from "../model/errors.ts";
import type { AgentPresence, Inventory } from "../model/inventory.ts";
import type { Machine } from "../model/machine.ts";
import type { Workspace } from "../model/workspace.ts";
import type { Tools } from "./analysis.ts";
import { createFiles } from "./files.ts";
import { neverReadTest } from "./guard.ts";
import { createLedger } from "./ledger.ts";
import { presenceOf } from "./presence.ts";
import { createScriptReader } from "./scripts.ts";
import { createTextQueue } from "./texts.ts";
import { createWorkspace } from "./workspace.ts";

export interface GatherOptions {
  readonly machine: Machine;
  readonly projects: readonly string[];
  /** Also every existing project that an agent remembers. */
  readonly allProjects?: boolean;
  readonly includeHome: boolean;
  /** Also describe the commands that text tells the agent to run. Only a run that shows sheets needs them. */
  readonly toldCommands?: boolean;
  /** Gives another view of the disk, such as a git revision. */
  readonly through?: (disk: Reader, neverRead: (path: string) => boolean) => Reader;
  /** By default all. */
  readonly agents?: readonly AgentId[];
  /**
   * Declares what no agent would find by itself, such as a plugin that is not installed yet. It goes before
   * the agents; the function that it returns goes after them, for what they have left.
   */
  readonly also?: (workspace: Workspace) => () => void;
}

function realFolder(reader: Reader, path: string, role: string): string {
  const found = reader.stat(path);
  if (found.state === "found" && found.type === "folder") return found.path;
  const cause =
    found.state === "unread"
      ? found.reason
      : found.state === "missing"
        ? "it does not exist"
        : "it is not a folder";
  throw new UsageError(
    `Cannot use ${path} as the ${role}: ${cause}. Name an existing folder with --${role}.`,
  );
}

export function gather(options: GatherOptions): Inventory {
  const { includeHome } = options;
  const roots = [options.machine.home, ...options.projects];
  const neverRead = neverReadTest(options.machine);
  const disk = createReader({ neverRead, roots, showsProgress: true });
  const reader = options.through?.(disk, neverRead) ?? disk;
  const home =
    includeHome || reader.stat(options.machine.home).state === "found"
      ? realFolder(reader, options.machine.home, "home")
      : options.machine.home;
  const machine = { ...options.machine, home };
  const projects = [...new Set(options.projects.map((path) => realFolder(reader, path, "project")))];

  const files = createFiles(reader);
  const tools: Tools = {
    machine,
    projects,
    files,
    readScript: createScriptReader(reader, home),
    judged: new Set(),
    texts: createTextQueue(),
  };
  const ledger = createLedger(tools, options.toldCommands);
  const workspace = createWorkspace(tools, ledger, includeHome);
  const chosen = AGENTS.filter(({ id }) => options.agents?.includes(id) ?? true);

  for (const known of options.allProjects
    ? chosen.flatMap((agent) => agent.knownProjects?.(workspace) ?? [])
    : []) {
    const folder = workspace.stat(known);
    if (folder?.type === "folder" && !projects.includes(folder.path)) projects.push(folder.path);
  }

  const probed = chosen.map((agent) => ({
    agent,
    presence: presenceOf(reader, machine, agent, includeHome),
  }));
  const declareRest = options.also?.(workspace);
  // The first to declare a shared file decides how it is read: Claude Code, then whoever is installed.
  const turn = ({ id, installed }: AgentPresence): number => (id === "claude-code" ? 0 : installed ? 1 : 2);
  for (const { agent, presence } of probed.toSorted((a, b) => turn(a.presence) - turn(b.presence))) {
    try {
      agent.collect(workspace, presence.installed);
    } catch (error) {
      // A fault of ours leaves this agent not assessed, and the others as they are.
      const unread = {
        at: { path: presence.lookedAt[0] ?? home },
        reason: `reading ${agent.name} failed (${messageOf(error)})`,
      };
      ledger.note({ owner: { agent: agent.id, scope: "user" }, kind: "permissions", unread });
    }
  }
  declareRest?.();
  return {
    machine,
    includeHome,
    projects,
    agents: probed.map(({ presence }) => presence),
    items: ledger.finish(),
    locate: files.locate,
    formatOf: files.formatOf,
    textOf: files.textOf,
    otherPathsTo: files.otherPathsTo,
  };
}
