import { type Checkup, runCheckup } from "../../audit/checkup.ts";
import type { Finding } from "../../audit/judge.ts";
import { choose, NO, YES } from "../../host/prompts.ts";
import { currentTerminal, emit, isInteractive, notify } from "../../host/terminal.ts";
import { checkBackupPlace } from "../../repair/backups.ts";
import { finishFix, summaryLines } from "../../repair/fix.ts";
import { type Proposal, planRepairs } from "../../repair/planner.ts";
import { asText, pageFor, proposalLines } from "../../repair/text.ts";
import { renderJson } from "../../report/formats.ts";
import { EXPLAINED } from "../../rules/find.ts";
import { type CommandDefinition, withExamples } from "../command.ts";
import { resolveIds } from "../ids.ts";
import { gatherOptionsOf, type InventoryFlags, withInventoryOptions } from "../inventory-options.ts";

interface Flags extends InventoryFlags {
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly online?: boolean;
}

function selection(
  names: readonly string[],
  { findings }: Checkup,
): ((finding: Finding) => boolean) | undefined {
  if (names.length === 0) return undefined;
  const rules = names.filter((name) => EXPLAINED.some(({ id }) => id === name));
  const ids = resolveIds(
    names.filter((name) => !rules.includes(name)),
    findings.map(({ shown }) => shown.id),
    "a finding or a rule. `agent-checkup fix --dry-run` shows what can be repaired.",
  );
  return ({ shown }) => ids.includes(shown.id) || rules.includes(shown.rule);
}

const ANSWERS = [YES, NO, { value: "done", replies: ["d", "q", "quit"] }] as const;

async function fix(typed: readonly string[], flags: Flags): Promise<number> {
  const names = typed.map((name) => name.toLowerCase());
  const check = (): Checkup => runCheckup(gatherOptionsOf(flags));
  const checkup = check();
  if (!flags.dryRun) checkBackupPlace(checkup.inventory);
  const page = pageFor(currentTerminal(flags.output), checkup.inventory.machine);
  const toScreen = !flags.json && flags.output === undefined;
  const previews: string[] = [];
  let state = "asking" as "asking" | "done" | "cancelled";

  async function agree(proposal: Proposal): Promise<boolean> {
    const lines = proposalLines(page, proposal);
    if (flags.dryRun || flags.yes) {
      const agreed = flags.dryRun || proposal.safe || names.length > 0;
      if (agreed) previews.push(...lines);
      return agreed;
    }
    if (state === "cancelled" || (state === "done" && isInteractive())) return false;
    if (toScreen) await emit(asText(lines));
    else notify(lines.join("\n"));
    if (state === "done") return false;
    const answer = await choose("Apply it? [y]es, [N]o, [d]one: skip the rest", ANSWERS, { otherwise: "no" });
    // Ctrl-C takes back every yes so far. A pipe that has run dry only says no to the rest.
    if (answer === undefined || answer === "done") state = !answer && isInteractive() ? "cancelled" : "done";
    return answer === "yes";
  }

  const resolveVersion = flags.online
    ? (await import("../../sources/pin.ts")).versionResolver(checkup.inventory)
    : undefined;
  const planning = await planRepairs(checkup, { wanted: selection(names, checkup), resolveVersion, agree });
  const kept = state === "cancelled" ? { ...planning, changes: [] } : planning;
  const result = finishFix(checkup, kept, flags.dryRun ? undefined : check);
  const withSkipped = !flags.dryRun && (flags.yes === true || (state === "done" && !isInteractive()));
  const text = asText([...previews, ...summaryLines(page, result, withSkipped)]);
  await emit(flags.json ? renderJson(result) : text, flags.output);
  return !flags.dryRun && result.notRepaired.some(({ failed }) => failed) ? 3 : 0;
}

export const definition: CommandDefinition = {
  errorExit: 3,
  configure(command, exit) {
    withInventoryOptions(command)
      .summary("repair findings, with a preview and a backup")
      .description(
        "Shows a masked diff for each repair and asks. Files are backed up first, and `undo` takes a run back. Exits 0, or 3 if a file could not be changed.",
      )
      .argument("[ids...]", "only these findings, or the findings of these rules")
      .option("--dry-run", "only show the repairs")
      .option("--online", "ask the registry for a version to pin, where no local cache has one")
      .option("-y, --yes", "do not ask: apply the safe repairs, or the named ones")
      .action(async (ids: string[], flags: Flags) => exit(await fix(ids, flags)));
    withExamples(
      command,
      "agent-checkup fix",
      "agent-checkup fix --dry-run",
      "agent-checkup fix --yes",
      "agent-checkup fix unpinned-package --online",
      "agent-checkup fix 3f9a1c07be one-off-rule --yes",
    );
  },
};
