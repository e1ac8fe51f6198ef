// Which findings an acceptance covers.
import { hash } from "node:crypto";
import { relative } from "node:path";
import type { Inventory } from "../../model/inventory.ts";
import type { Item } from "../../model/item.ts";
import { isWithin, withSlashes } from "../../model/paths.ts";
import { atLeast } from "../../model/rule.ts";
import { groupBy } from "../../model/values.ts";
import type { Finding } from "../judge.ts";
import { shown } from "../shown.ts";
import { type Acceptance, dayOf } from "./file.ts";

/** Where an item is, in words that hold on any machine and across updates. */
function placeOf({ kind, parent, project, at }: Item, home: string): string {
  if (parent !== undefined || kind === "plugin" || kind === "marketplace") return parent ?? "";
  if (project !== undefined) return withSlashes(relative(project, at.path));
  return withSlashes(isWithin(home, at.path) ? `~/${relative(home, at.path)}` : at.path);
}

/** Unlike a finding's id, it covers the item's content, and not the order of hooks or of projects. */
export function fingerprintOf({ rule, item, shown, repeat }: Finding, { machine }: Inventory): string {
  const identity = [
    rule.id,
    item.kind,
    item.name,
    placeOf(item, machine.home),
    rule.outlastsEdits ? "" : item.sha256,
    shown.evidence,
    repeat,
  ];
  return hash("sha256", JSON.stringify(identity));
}

export type Hold = "holds" | "expired" | "changed";

/** Undefined if the acceptance is about another finding. */
export function holdOf(acceptance: Acceptance, finding: Finding, inventory: Inventory): Hold | undefined {
  const { id, rule, project, fingerprint, severity, expires } = acceptance;
  if (rule !== finding.rule.id || (project !== undefined && project !== finding.item.project))
    return undefined;
  if (fingerprint !== fingerprintOf(finding, inventory))
    return id === finding.shown.id ? "changed" : undefined;
  if (!atLeast(severity, finding.shown.severity)) return "changed";
  return expires !== undefined && expires < dayOf(inventory.machine.now) ? "expired" : "holds";
}

export function applyAcceptances(
  inventory: Inventory,
  findings: readonly Finding[],
  acceptances: readonly Acceptance[],
): readonly Finding[] {
  if (acceptances.length === 0) return findings;
  const byFingerprint = groupBy(acceptances, ({ fingerprint }) => fingerprint);
  const byId = groupBy(acceptances, ({ id }) => id);
  return findings.map((finding) => {
    const matches = [
      ...(byFingerprint.get(fingerprintOf(finding, inventory)) ?? []),
      ...(byId.get(finding.shown.id) ?? []),
    ].flatMap((acceptance) => {
      const state = holdOf(acceptance, finding, inventory);
      return state ? [{ ...acceptance, state }] : [];
    });
    const best = matches.find(({ state }) => state === "holds") ?? matches[0];
    if (!best) return finding;
    const { state, reason, acceptedOn, expires } = best;
    const acceptance = { state, reason: shown(reason, 600), acceptedOn, expires };
    return { ...finding, shown: { ...finding.shown, accepted: state === "holds", acceptance } };
  });
}
