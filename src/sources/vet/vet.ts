// Judges a folder, archive, repository or package before it is installed. Nothing in it is run.
import { basename, dirname, join, sep } from "node:path";
import { type Finding, type Judgement, judge } from "../../audit/judge.ts";
import { buildReport } from "../../audit/report.ts";
import { shown, shownWhole } from "../../audit/shown.ts";
import { claimFolder } from "../../host/atomic.ts";
import { currentMachine } from "../../host/machine.ts";
import { withScratch } from "../../host/scratch.ts";
import { interruptible } from "../../host/signal.ts";
import { gather } from "../../inventory/gather.ts";
import type { Inventory } from "../../model/inventory.ts";
import type { Analysed, Item, Source } from "../../model/item.ts";
import type { Report } from "../../model/report.ts";
import { type Profile, type Verdict, verdictOf } from "../../model/score.ts";
import { keyId, type SourceKey } from "../../model/source-key.ts";
import type { Vetting } from "../../model/vetting.ts";
import { UsageError } from "../../util/errors.ts";
import { isWithin } from "../../util/paths.ts";
import { withoutCredentials } from "../check.ts";
import { localAssessor } from "../local.ts";
import { launchedBy, withSources } from "../online.ts";
import { type Declaring, declareInstallables, visitedProject } from "./declare.ts";
import type { Offer } from "./offers.ts";
import { sheetsOf } from "./sheets.ts";
import { stage } from "./stage.ts";
import type { Target } from "./target.ts";

/** These say how something fares on one machine, which is not known before it is installed. */
const ONCE_INSTALLED = ["program-not-found", "listing-over-budget", "name-clash", "duplicate-context"];

function sourceFor(key: SourceKey | undefined): Source | undefined {
  if (key?.type === "npm" || key?.type === "pypi")
    return { type: key.type, location: key.name, version: key.version };
  return key?.type === "github" ? { type: "github", location: key.name, commit: key.version } : undefined;
}

export interface VetOptions extends Partial<Pick<Declaring, "name" | "plugin">> {
  readonly profile: Profile;
  /** Called while the files are there. With it, paths are given from the target's top even for a folder. */
  readonly inspect?: (root: string) => void;
}

interface Staged extends Omit<Declaring, "from"> {
  readonly label: string;
  readonly root: string;
  readonly home: string;
  /** Why the files could not be had. */
  readonly refusal?: string;
}

const hasFlows = ({ facts }: Analysed): boolean => facts.effects.length + facts.transfers.length > 0;

const idsOf = (offers: readonly Offer[], kind: Offer["kind"]): Set<string> =>
  new Set(offers.flatMap((offer) => (offer.kind === kind ? [...offer.ids] : [])));

function inventoryOf(target: Target, staged: Staged): Inventory {
  const { label, root, home, refusal, offers } = staged;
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
      const from = target.kind === "package" ? "registry" : "checkout";
      return declareInstallables(workspace, owner, { ...staged, from });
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
    Object.values({ ...item.facts, requested: item.facts.requested.filter(hasFlows) }).every(
      (list) => list.length === 0,
    );
  const spare = idsOf(offers, "spare");
  const items = inventory.items
    .map((item) => (spare.has(item.id) ? { ...item, details: { ...item.details, type: "file" } } : item))
    .filter((item) => isOwn(item) && !saysNothing(item));
  return { ...inventory, items };
}

function findingsIn({ inventory, findings: all }: Judgement, offers: readonly Offer[]): Finding[] {
  const templates = idsOf(offers, "template");
  const visited = basename(visitedProject(inventory.machine.home));
  const installers = idsOf(offers, "installer");
  const findings = all.filter(
    ({ rule, item, hit }) =>
      // What the user's home and project will hold is not known.
      !(rule.id === "missing-script" && (hit.message.includes(visited) || hit.message.startsWith("~/"))) &&
      // A template's paths are those of the project that it is copied to.
      !(rule.category === "health" && templates.has(item.id)) &&
      !ONCE_INSTALLED.includes(rule.id),
  );
  // An installer, or a skill below another, is read a second time as a file of the outer one.
  const isInner = ({ item, hit }: Finding): boolean =>
    item.at.path === hit.at.path && (item.kind === "skill" || installers.has(item.id));
  const placeOf = ({ shown }: Finding): string => [shown.rule, shown.path, shown.line, shown.evidence].join();
  const inner = new Set(findings.filter(isInner).map(placeOf));
  // A package's program may also be a hook's script, whose finding says more.
  const lineOf = ({ shown }: Finding): string => [shown.path, shown.line, shown.evidence].join();
  const isBundled = ({ rule }: Finding): boolean => rule.id === "bundled-script";
  const started = new Set(
    findings.filter((one) => one.shown.severity === "critical" && !isBundled(one)).map(lineOf),
  );
  return findings
    .filter((finding) => isInner(finding) || !inner.has(placeOf(finding)))
    .filter((finding) => !isBundled(finding) || !started.has(lineOf(finding)));
}

/** A file that cannot be read is a finding of its own, so a warning already speaks for it. */
function verdictFor({ action, partial, sources = [] }: Report, fetched: boolean): Verdict {
  const isOpen = action === "warn" ? sources.some(({ notAssessed }) => notAssessed !== undefined) : partial;
  return verdictOf(action ?? "allow", fetched && action !== null && !isOpen);
}

/** The temporary folder is gone by the time that anyone reads the report. */
function withInnerPaths(vetting: Vetting, { root, home }: Staged, isTemporary: boolean): Vetting {
  const quoted = (path: string): string => JSON.stringify(shownWhole(path)).slice(1, -1);
  // Scripts name a folder after the project's path, with dashes for its slashes.
  const dashed = quoted(home.replace(/[\\/]/g, "-").replace(/^-/, ""));
  const text = JSON.stringify(vetting).replaceAll(quoted(home), "~").replaceAll(dashed, "HOME");
  const inner = isTemporary ? text.replaceAll(quoted(root + sep), "").replaceAll(quoted(root), ".") : text;
  return { ...JSON.parse(inner.replaceAll(quoted(dirname(home)), "~/..")), target: vetting.target };
}

function runsOf({ items }: Inventory): Vetting["runs"] {
  return items.flatMap(({ id, kind, name, facts }) =>
    [
      ...facts.launches.map(({ command }) => ("line" in command ? command.line : command.argv.join(" "))),
      ...facts.endpoints.map(({ url }) => url),
    ].map((line) => ({ item: shownWhole(id), kind, name: shown(name), line: shown(line) })),
  );
}

/** `written` is what the user called the target. */
export function vet(target: Target, written: string, options: VetOptions): Promise<Vetting> {
  const { profile, inspect } = options;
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
    const offers: Offer[] = [];
    const place = {
      name: basename(label),
      ...options,
      label,
      root,
      home: join(scratch, "home"),
      refusal,
      offers,
    };
    const judgement = interruptible(() => judge(inventoryOf(target, place)));
    const { inventory } = judgement;
    const findings = findingsIn(judgement, offers);
    const isWhole = ({ at, kind }: Item): boolean => at.path === root && kind === "program";
    const subjects = inventory.items.flatMap((item) => [
      ...(isWhole(item) ? [{ item, at: item.at, key }] : []),
      ...launchedBy(item).filter((launched) => launched.key?.type === "npm" || launched.key?.type === "pypi"),
    ]);
    const { report } = await withSources(
      { inventory, findings, acceptances: [], report: buildReport(inventory, findings, profile) },
      { subjects: key ? subjects : [], assessor: localAssessor({ profile }) },
    );
    if (refusal === undefined) inspect?.(root);
    const vetting = {
      ...report,
      target: shown(label),
      verdict: verdictFor(report, refusal === undefined),
      sheets: sheetsOf(inventory, report, offers, isWhole),
      runs: runsOf(inventory),
    };
    return withInnerPaths(vetting, place, target.kind !== "folder" || inspect !== undefined);
  });
}
