// Judges a folder, archive, repository or package before it is installed. Nothing in it is run.
import { basename, join, sep } from "node:path";
import { type Finding, judge } from "../../audit/judge.ts";
import { buildReport } from "../../audit/report.ts";
import { shown, shownWhole } from "../../audit/shown.ts";
import { claimFolder } from "../../host/atomic.ts";
import { currentMachine } from "../../host/machine.ts";
import { withScratch } from "../../host/scratch.ts";
import { gather } from "../../inventory/gather.ts";
import { UsageError } from "../../model/errors.ts";
import type { Inventory } from "../../model/inventory.ts";
import type { Item, Source } from "../../model/item.ts";
import { isWithin } from "../../model/paths.ts";
import type { Report } from "../../model/report.ts";
import { type Profile, type Verdict, verdictOf } from "../../model/score.ts";
import { keyId, type SourceKey } from "../../model/source-key.ts";
import type { Vetting } from "../../model/vetting.ts";
import { withoutCredentials } from "../check.ts";
import { localAssessor } from "../local.ts";
import { launchedBy, withSources } from "../online.ts";
import { declareInstallables } from "./declare.ts";
import { stage } from "./stage.ts";
import { type Target, targetOf } from "./target.ts";

/** These say how something fares on one machine, which is not known before it is installed. */
const ONCE_INSTALLED = ["program-not-found", "listing-over-budget", "name-clash", "duplicate-context"];

function sourceFor(key: SourceKey | undefined): Source | undefined {
  if (key?.type === "npm" || key?.type === "pypi")
    return { type: key.type, location: key.name, version: key.version };
  return key?.type === "github" ? { type: "github", location: key.name, commit: key.version } : undefined;
}

/** `refusal` says why the files could not be had. */
function inventoryOf(target: Target, label: string, root: string, home: string, refusal?: string): Inventory {
  const key = "key" in target ? target.key : undefined;
  const owner = {
    agent: "claude-code",
    scope: "project",
    project: root,
    boundary: root,
    source: sourceFor(key),
  } as const;
  const inventory = gather({
    machine: { ...currentMachine({ home }), systemRoot: undefined, cwd: root },
    projects: [root],
    includeHome: false,
    toldCommands: true,
    also(workspace) {
      if (key) {
        // The repository or package itself, which carries what the services say.
        const unread = refusal ? [{ at: { path: root }, reason: refusal, cause: "incidental" as const }] : [];
        workspace.add(owner, {
          kind: "program",
          name: label,
          at: { path: root },
          details: { type: key.type },
          unread,
        });
      }
      return declareInstallables(
        workspace,
        owner,
        basename(label),
        target.kind === "package" ? "registry" : "checkout",
      );
    },
  });
  // An agent also reads from the folders above a project, and those are no part of the target.
  const isOwn = ({ at, project }: Item): boolean =>
    isWithin(root, at.path) || (project === root && !isWithin(join(at.path, "..", ".."), root));
  const parents = new Set(inventory.items.map(({ parent }) => parent));
  // A plugin has a manifest for each agent that it supports, and its parts go to the first.
  const isSpare = ({ kind, id, at }: Item): boolean =>
    kind === "plugin" &&
    !parents.has(id) &&
    parents.size > 1 &&
    /(?<!\.claude-plugin[\\/])plugin\.json$|gemini-extension\.json$/.test(at.path);
  const saysNothing = (item: Item): boolean =>
    (item.details.type === "file" || isSpare(item)) &&
    Object.values({ ...item.facts, requested: [] }).every((list) => list.length === 0);
  return { ...inventory, items: inventory.items.filter((item) => isOwn(item) && !saysNothing(item)) };
}

/** The folder is also read as a project, where a plugin's short form of `.mcp.json` would be a mistake. */
function findingsIn(inventory: Inventory): Finding[] {
  const servers = inventory.items.filter(({ kind, parent }) => kind === "mcp-server" && parent !== undefined);
  return judge(inventory).filter(
    ({ rule, hit }) =>
      !ONCE_INSTALLED.includes(rule.id) &&
      !(rule.id === "misplaced-servers" && servers.some(({ at }) => at.path === hit.at.path)),
  );
}

/** A file that cannot be read is a finding of its own, so a warning already speaks for it. */
function verdictFor({ action, partial, sources = [] }: Report, fetched: boolean): Verdict {
  const isOpen = action === "warn" ? sources.some(({ notAssessed }) => notAssessed !== undefined) : partial;
  return verdictOf(action ?? "allow", fetched && action !== null && !isOpen);
}

/** The temporary folder is gone by the time that anyone reads the report. */
function withInnerPaths(report: Report, root: string): Report {
  const quoted = (path: string): string => JSON.stringify(shownWhole(path)).slice(1, -1);
  return JSON.parse(
    JSON.stringify(report)
      .replaceAll(quoted(root + sep), "")
      .replaceAll(quoted(root), "."),
  );
}

function runsOf({ items }: Inventory): Vetting["runs"] {
  return items.flatMap(({ id, kind, name, facts }) =>
    [
      ...facts.launches.map(({ command }) => ("line" in command ? command.line : command.argv.join(" "))),
      ...facts.endpoints.map(({ url }) => url),
    ].map((line) => ({ item: shownWhole(id), kind, name: shown(name), line: shown(line) })),
  );
}

export function vet(written: string, profile: Profile): Promise<Vetting> {
  const target = targetOf(written);
  const key = "key" in target ? target.key : undefined;
  const label = key && key.type !== "host" ? keyId(key) : withoutCredentials(written);
  return withScratch(async (scratch) => {
    const staged = await stage(target, scratch);
    const refusal = "refusal" in staged ? staged.refusal : undefined;
    if (refusal !== undefined && !key) {
      throw new UsageError(
        shown(`Cannot vet ${label}: ${refusal}. Nothing was assessed, so do not install it unread.`),
      );
    }
    // Whatever was unpacked before a refusal is left unread.
    const empty = join(scratch, "empty");
    claimFolder(empty);
    const root = "root" in staged ? staged.root : empty;
    const inventory = inventoryOf(target, label, root, join(scratch, "home"), refusal);
    const findings = findingsIn(inventory);
    const subjects = inventory.items.flatMap((item) => [
      ...(item.at.path === root && item.kind === "program" ? [{ item, at: item.at, key }] : []),
      ...launchedBy(item).filter((launched) => launched.key?.type === "npm" || launched.key?.type === "pypi"),
    ]);
    const { report } = await withSources(
      { inventory, findings, acceptances: [], report: buildReport(inventory, findings, profile) },
      { subjects: key ? subjects : [], assessor: localAssessor({ profile }) },
    );
    return {
      ...(target.kind === "folder" ? report : withInnerPaths(report, root)),
      target: shown(label),
      verdict: verdictFor(report, refusal === undefined),
      runs: runsOf(inventory),
    };
  });
}
