// Preview, consent, backup and writing, for the commands that change settings outside `fix`.
import type { Command } from "commander";
import { confirm } from "../host/prompts.ts";
import { currentTerminal, emit, notify } from "../host/terminal.ts";
import type { Inventory } from "../model/inventory.ts";
import { checkBackupPlace } from "../repair/backups.ts";
import { writePlan } from "../repair/fix.ts";
import type { Planning } from "../repair/planner.ts";
import { asText, fileLines, type Page, pageFor } from "../repair/text.ts";
import type { Edit } from "../usage/switching.ts";
import type { InventoryFlags } from "./inventory-options.ts";

export interface EditFlags extends InventoryFlags {
  readonly dryRun?: boolean;
  readonly yes?: boolean;
}

export const withEditOptions = (command: Command): Command =>
  command.option("--dry-run", "only show the changes").option("-y, --yes", "do not ask");

export interface Editor {
  readonly page: Page;
  previewOf(edit: Edit): string[];
  /** Shows the lines, and says whether to go on. A dry run goes on, and writes nothing. */
  agree(lines: readonly string[], question: string): Promise<boolean>;
  /** Gives the backup's folder, if anything was written. */
  write(plan: Pick<Planning, "changes" | "agreed">): string | undefined;
  /** What is left to print: previews that no question needed, then `closing`, then how to take it back. */
  summary(closing: readonly string[], backup: string | undefined): string;
}

export function createEditor(inventory: Inventory, flags: EditFlags): Editor {
  if (!flags.dryRun) checkBackupPlace(inventory);
  const page = pageFor(currentTerminal(flags.output), inventory.machine);
  const unshown: string[] = [];
  let isUnanswered = false;
  return {
    page,
    previewOf: ({ title, note, files }) => [
      page.paint.bold(title),
      ...files.flatMap((file) => fileLines(page, file)),
      ...(note ? page.paragraph(note, "  ").map(page.paint.yellow) : []),
      "",
    ],
    async agree(lines, question) {
      if (flags.dryRun || flags.yes) {
        unshown.push(...lines);
        return true;
      }
      if (isUnanswered) return false;
      if (!flags.json && flags.output === undefined) await emit(asText(lines));
      else notify(lines.join("\n"));
      const answer = await confirm(question);
      isUnanswered = answer === undefined;
      return answer === true;
    },
    write: (plan) => (flags.dryRun || isUnanswered ? undefined : writePlan(plan, inventory)),
    summary(closing, backup) {
      const nothing = flags.dryRun
        ? "Dry run: nothing was changed."
        : `Nothing was changed.${isUnanswered ? " To go on without a question, add --yes." : ""}`;
      return asText([
        ...unshown,
        ...closing.flatMap((line) => page.paragraph(line)),
        ...(backup
          ? [`Backup: ${page.short(backup)}`, "`agent-checkup undo` takes this run back."]
          : [nothing]),
      ]);
    },
  };
}
