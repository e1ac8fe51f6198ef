// One run of `secrets`, from its options to its report.

import { dirname, relative } from "node:path";
import { processEnv, userPath } from "../../host/machine.ts";
import { showProgress } from "../../host/progress.ts";
import { createReader, type Found } from "../../host/reader.ts";
import type { Machine } from "../../model/machine.ts";
import { UsageError } from "../../util/errors.ts";
import { shortPath, withSlashes } from "../../util/paths.ts";
import { count, formatBytes } from "../../util/wording.ts";
import { findPolicy } from "../gitleaks/find-policy.ts";
import { readKnown } from "../gitleaks/known.ts";
import { mask } from "../mask.ts";
import type { Findings } from "../redact/plan.ts";
import { declaredStores, storesAt } from "../stores.ts";
import { scanTree } from "./files.ts";
import { createIncidents, type Incidents } from "./incidents.ts";
import {
  emptyTally,
  type Incident,
  type Liveness,
  type SecretsReport,
  type Tally,
  type Where,
} from "./model.ts";
import type { Scan } from "./scanner.ts";

interface SecretsOptions {
  readonly path: string;
  readonly modes: readonly Where[];
  readonly maxCommits?: number;
  /** In bytes. An agent's file has no limit unless one is named. */
  readonly maxFileSize?: number;
  /** False sets aside every file that would steer the scan. */
  readonly config?: string | false;
  readonly baseline?: string;
  readonly allowComments: boolean;
  readonly checkLive: boolean;
  /** Takes what `--redact` needs, and no report may hold. */
  readonly onFindings?: (findings: Findings) => void;
}

const DEFAULT_FILE_SIZE = 100 * 1024 * 1024;
const CHECKS_AT_ONCE = 4;
const NOT_SENT: Liveness = { status: "unknown", detail: "not sent, since it is not certain whose key it is" };

function rootOf(path: string): Found {
  const absolute = userPath(path);
  const root = createReader({ roots: [absolute] }).stat(absolute);
  if (root.state === "found" && root.type !== "other") return root;
  const cause =
    root.state === "found"
      ? "it is a pipe, socket or device"
      : root.state === "unread"
        ? root.reason
        : "it does not exist";
  throw new UsageError(mask(`Cannot scan ${path}: ${cause}. Name a folder or a file.`));
}

function progressOf({ scanned }: Tally): () => void {
  const message = (): string => {
    const commits = scanned.commits > 0 ? `, ${count(scanned.commits, "commit")}` : "";
    return `Scanning: ${count(scanned.files, "file")}${commits}, ${formatBytes(scanned.bytes)}`;
  };
  return () => showProgress(message);
}

async function scanFiles(scan: Scan, root: Found, machine: Machine, options: SecretsOptions): Promise<void> {
  const { agentStores } = await import("./agents.ts");
  if (root.type === "file" && agentStores(machine, "never")(root.path)) {
    throw new UsageError(
      `${options.path} is an agent's credential store, which is never opened. Name another path.`,
    );
  }
  await scanTree(scan, root, {
    limit: options.maxFileSize ?? DEFAULT_FILE_SIZE,
    stores: storesAt(declaredStores("never", "transcripts"), machine),
    besideGit: options.modes.includes("history"),
  });
}

async function withLiveness(
  found: ReturnType<Incidents["list"]>,
  standIn: string | undefined,
): Promise<Incident[]> {
  const { checkLive } = await import("../live.ts");
  const incidents = found.map(({ incident }) => incident);
  const waiting = found.entries();
  const work = async (): Promise<void> => {
    for (const [index, { incident, value, rule, issuer }] of waiting) {
      if (!incident.likelyReal) continue;
      showProgress(`Checking key ${index + 1}`);
      incidents[index] = {
        ...incident,
        live:
          issuer.state === "named"
            ? await checkLive(rule.id, "shapes" in rule ? value : undefined, standIn)
            : NOT_SENT,
      };
    }
  };
  await Promise.all(Array.from({ length: CHECKS_AT_ONCE }, work));
  return incidents;
}

function realKeysOf(incidents: Incidents): Pick<Findings, "keys" | "holders"> {
  const real = incidents.list().filter(({ incident }) => incident.likelyReal);
  return {
    keys: real.flatMap(({ value }) => value ?? []),
    holders: new Set(real.flatMap(({ incident }) => incident.places.map(({ path }) => path))),
  };
}

function fixOrderOf(incidents: readonly Incident[]): string[] {
  const places = incidents.filter(({ likelyReal }) => likelyReal).flatMap((incident) => incident.places);
  const has = (...wheres: Where[]): boolean => places.some(({ where }) => wheres.includes(where));
  const steps: [boolean, string][] = [
    [
      places.length > 0,
      "Rotate each key at its provider. Deleting a key does not stop anyone who has a copy.",
    ],
    [
      has("tree", "staged"),
      "Remove it from the files, and read it from a variable or a secret store instead.",
    ],
    [
      has("agent"),
      "Take it out of the agents' files with --agents --redact. What was in a conversation has reached the model's provider.",
    ],
    [
      has("history"),
      "Purge it from git's history (git filter-repo --replace-text), force-push, and have every clone replaced.",
    ],
    [
      has("tree", "staged") && !has("history"),
      "If it was ever committed, purge it from git's history; --history shows where.",
    ],
  ];
  return steps.filter(([applies]) => applies).map(([, step]) => step);
}

export async function runSecrets(options: SecretsOptions, machine: Machine): Promise<SecretsReport> {
  const { modes } = options;
  const standIn = options.checkLive ? (await import("../live.ts")).standInOf(processEnv) : undefined;
  const root = modes.some((mode) => mode !== "agent") ? rootOf(options.path) : undefined;
  const folder = root && (root.type === "folder" ? root.path : dirname(root.path));
  const git = modes.includes("staged") || modes.includes("history") ? await import("./git.ts") : undefined;
  const repository = root && (await git?.openRepository(root));

  const tally = emptyTally();
  if (repository?.prefix && root?.type === "folder")
    tally.notes.push("Only this folder of the repository was read; run it at the top for all of it.");
  const setAside = (file: string, reason: string): void => {
    tally.notRead.push({
      path: withSlashes(shortPath(file, { ...machine, cwd: folder ?? machine.cwd })),
      reason,
    });
  };
  const policy = await findPolicy(options.config, machine, setAside, folder);
  const prefixes =
    folder === undefined ? [] : [relative(machine.cwd, folder), folder, repository?.prefix ?? ""];
  const known = readKnown({
    folders: options.config === false ? [] : [machine.cwd, folder ?? machine.cwd],
    baseline: options.baseline && userPath(options.baseline),
    prefixes: prefixes.map(withSlashes),
    setAside,
  });
  const incidents = createIncidents(options.checkLive || options.onFindings !== undefined);
  const progress = progressOf(tally);
  const scan: Scan = { policy, known, allowComments: options.allowComments, incidents, tally, progress };

  // These come first, so that `git log`, which takes longest, starts before the scan of the tree can hold it up.
  const stashes = repository && modes.includes("history") && (await git?.stashesIn(repository, scan));
  await Promise.all([
    stashes && git?.scanHistory(scan, repository, stashes, options.maxCommits),
    repository && modes.includes("staged") && git?.scanStaged(scan, repository),
    root && modes.includes("tree") && scanFiles(scan, root, machine, options),
  ]);
  if (modes.includes("agent")) {
    // A project's allowlists say nothing of what passed through a conversation.
    const forAgents = {
      ...scan,
      policy: root ? await findPolicy(options.config, machine, setAside) : policy,
    };
    const files = (await import("./agents.ts")).scanAgents(
      forAgents,
      machine,
      options.maxFileSize ?? Number.POSITIVE_INFINITY,
    );
    options.onFindings?.({ files, policy: forAgents.policy, ...realKeysOf(incidents) });
  }

  const found = incidents.list();
  const listed = options.checkLive
    ? await withLiveness(found, standIn)
    : found.map(({ incident }) => incident);
  return {
    schema: "agent-checkup/secrets/v1",
    root: mask(root ? shortPath(root.path, machine) : "~"),
    modes,
    partial: tally.notRead.length > 0,
    incidents: listed,
    omitted: incidents.omitted(),
    ...tally,
    notRead: tally.notRead.map(({ path, reason }) => ({ path: mask(path), reason: mask(reason) })),
    notes: [...(policy.note ? [policy.note] : []), ...tally.notes].map(mask),
    fixOrder: fixOrderOf(listed),
    caveat: "A match does not prove that a key works, and no match does not prove that there is none.",
  };
}
