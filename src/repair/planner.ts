// From findings to a draft: each repair is planned on top of those agreed to before it, and shown.
import { causeHashOf } from "../audit/acceptance/binding.ts";
import type { Checkup } from "../audit/checkup.ts";
import type { Finding } from "../audit/judge.ts";
import { shown } from "../audit/shown.ts";
import type { PackageUse } from "../model/command.ts";
import { atLeast } from "../model/rule.ts";
import { cachedVersions } from "./cached-versions.ts";
import type { FileDiff } from "./diff.ts";
import type { FileChange } from "./draft.ts";
import { plannedOn, repairsOf, tryOut } from "./rehearsal.ts";
import type { Plan, RepairContext } from "./repair.ts";
import { isOffer, offerFor, whyNoRepair } from "./repairable.ts";
import { packageOf } from "./repairs/unpinned-package.ts";
import { createWorkbench } from "./workbench.ts";

/** A finding as the output of `fix` names it. */
export type Named = Pick<Finding["shown"], "id" | "rule" | "severity" | "path" | "line" | "message">;

/** One repair, masked and ready to show. */
export interface Proposal {
  readonly title: string;
  readonly note?: string;
  readonly safe: boolean;
  readonly findings: readonly [Named, ...Named[]];
  readonly files: readonly FileDiff[];
}

export interface Planning {
  readonly proposals: readonly (Proposal & { readonly agreed: boolean })[];
  /** Findings whose repair cannot be made, with the reason. `failed`: a file stood in the way. */
  readonly left: readonly (Named & { readonly reason: string; readonly failed: boolean })[];
  /** Findings of a kind that has no repair, with the reason and what to do instead. */
  readonly byHand: readonly (Named & { readonly reason: string; readonly remedy: string })[];
  readonly changes: readonly FileChange[];
  /** For each repair that was agreed to, its title and the files that only make sense together. */
  readonly agreed: readonly { readonly title: string; readonly paths: readonly string[] }[];
}

interface PlanOptions {
  /** By default every finding. */
  readonly wanted?: (finding: Finding) => boolean;
  /** Asked for a package that no local cache holds. For an image it gives the digest. */
  readonly resolveVersion?: (use: PackageUse) => Promise<string | undefined>;
  agree(proposal: Proposal): Promise<boolean>;
}

const named = ({ shown: { id, rule, severity, path, line, message } }: Finding): Named => ({
  id,
  rule,
  severity,
  path,
  line,
  message,
});

async function versionsFor(
  { inventory }: Checkup,
  findings: readonly Finding[],
  { resolveVersion }: PlanOptions,
): Promise<RepairContext["versionOf"]> {
  const cached = cachedVersions(inventory.machine);
  const resolved = new Map<PackageUse, string | undefined>();
  for (const use of findings.flatMap((finding) => packageOf(finding) ?? [])) {
    const version = cached(use) ?? (await resolveVersion?.(use));
    // It goes into a command line, and a registry's answer is outside data.
    resolved.set(use, version && /^\w[\w.+:-]*$/.test(version) ? version : undefined);
  }
  return (use) => resolved.get(use);
}

/** A repair ends an acceptance that is bound to its item's whole content. Mending keeps the content. */
function mindingAcceptances(plan: Plan, findings: readonly Finding[], accepted: readonly Finding[]): Plan {
  const ending = accepted.filter(({ item }) => findings.some((finding) => finding.item === item));
  if (ending.length === 0 || plan.steps.every(({ op }) => op === "mend")) return plan;
  const ids = ending.map((finding) => finding.shown.id).join(", ");
  const warning = `You accepted ${ids} for this item as it is now; after the change, accept that again.`;
  return { ...plan, safe: false, note: plan.note ? `${plan.note} ${warning}` : warning };
}

export async function planRepairs(checkup: Checkup, options: PlanOptions): Promise<Planning> {
  const { inventory } = checkup;
  const unaccepted = checkup.findings.filter((finding) => !finding.shown.accepted);
  const accepted = checkup.findings.filter((finding) => finding.shown.accepted);
  const boundToItems = accepted.filter((finding) => causeHashOf(finding, inventory) === undefined);
  const wanted = unaccepted.filter(options.wanted ?? (() => true));
  const context = { inventory, versionOf: await versionsFor(checkup, wanted, options) };
  const bench = createWorkbench(inventory);
  const repaired = new Set<Finding>();
  const isOpen = (finding: Finding): boolean =>
    !repaired.has(finding) && !bench.isRemoved(finding.item.at) && !bench.isRemoved(finding.hit.at);

  const proposals: Planning["proposals"][number][] = [];
  const agreed: Planning["agreed"][number][] = [];
  const obstacles = new Map<Finding, { reason: string; failed: boolean }>();
  const leave = (findings: readonly Finding[], reason: string, failed = false): void => {
    for (const finding of findings)
      obstacles.set(finding, { reason: shown(reason.replace(/\.$/, "")), failed });
  };

  const unoffered = options.wanted ? accepted.filter(options.wanted) : [];
  const offers = wanted.flatMap((finding) => {
    const answer = offerFor(finding, context);
    if (isOffer(answer)) return [{ finding, offer: answer }];
    if (answer) leave([finding], answer.obstacle);
    else unoffered.push(finding);
    return [];
  });

  const files = plannedOn(bench, checkup.findings, isOpen);
  for (const [first, ...others] of repairsOf(offers)) {
    const findings = [first, ...others].map(({ finding }) => finding);
    const prepared = findings.some(isOpen) ? tryOut(bench, files, first.offer, findings) : undefined;
    if (!prepared) continue;
    if ("obstacle" in prepared) {
      leave(findings, prepared.obstacle, prepared.failed);
      continue;
    }
    const { attempt } = prepared;
    const plan = mindingAcceptances(prepared.plan, findings, boundToItems);
    const proposal: Proposal = {
      title: shown(plan.title),
      note: plan.note && shown(plan.note, 800),
      safe: plan.safe ?? false,
      findings: [named(first.finding), ...others.map(({ finding }) => named(finding))],
      files: attempt.diffs,
    };
    const isAgreed = await options.agree(proposal);
    proposals.push({ ...proposal, agreed: isAgreed });
    if (!isAgreed) continue;
    attempt.keep();
    for (const finding of findings) repaired.add(finding);
    agreed.push({ title: proposal.title, paths: attempt.paths });
  }

  const left = [...obstacles]
    .filter(([finding]) => isOpen(finding))
    .map(([finding, why]) => ({ ...named(finding), ...why }));
  // Unless they were asked for, minor findings would bury the rest.
  const byHand = unoffered
    .filter((finding) => isOpen(finding) && (options.wanted || atLeast(finding.shown.severity, "medium")))
    .map((finding) => ({ ...named(finding), reason: whyNoRepair(finding), remedy: finding.shown.remedy }));
  return { proposals, left, byHand, agreed, changes: bench.changes() };
}
