import { Option } from "commander";
import { fingerprintOf, holdOf } from "../../audit/acceptance/apply.ts";
import {
  acceptanceOf,
  adding,
  editAcceptances,
  expiryOf,
  isUnbound,
  type Target,
} from "../../audit/acceptance/edit.ts";
import { type Acceptance, personalFile, readAcceptances } from "../../audit/acceptance/file.ts";
import type { Checkup } from "../../audit/checkup.ts";
import { shownFields } from "../../audit/shown.ts";
import { distrustOf } from "../../audit/trust.ts";
import { userPath } from "../../host/machine.ts";
import { emit } from "../../host/terminal.ts";
import { UsageError } from "../../model/errors.ts";
import { PROFILES, type Profile } from "../../model/score.ts";
import { groupBy } from "../../model/values.ts";
import { renderJson } from "../../report/formats.ts";
import { type Listed, renderAcceptances } from "../../report/text/acceptances.ts";
import { type BaseFlags, checkupFor, withBaseOptions } from "../base-options.ts";
import { type CommandDefinition, withExamples } from "../command.ts";
import { resolveIds } from "../ids.ts";
import {
  gatherOptionsOf,
  type InventoryFlags,
  textOptionsOf,
  withInventoryOptions,
} from "../inventory-options.ts";

interface Flags extends InventoryFlags, BaseFlags {
  readonly reason?: string;
  readonly expires?: string;
  readonly list?: boolean;
  readonly remove?: boolean;
  readonly online?: boolean;
  readonly profile: Profile;
}

interface Outcome {
  readonly title: string;
  readonly acceptances: readonly Listed[];
}

const LONGEST_REASON = 500;

function checkUsage(ids: readonly string[], { list, remove, reason = "", history }: Flags): void {
  const problems: [boolean | undefined, string][] = [
    [list && ids.length > 0, "--list takes no id. Leave it out."],
    [!list && ids.length === 0, `Name a finding by the id that "agent-checkup" shows, or add --list.`],
    [!list && !history, "--no-history writes nothing, so nothing can be accepted or removed. Leave it out."],
    [!list && !remove && reason.trim() === "", `Say why the finding is acceptable, with --reason "TEXT".`],
    [reason.length > LONGEST_REASON, `Shorten the reason to ${LONGEST_REASON} characters.`],
  ];
  const problem = problems.find(([applies]) => applies)?.[1];
  if (problem) throw new UsageError(problem);
}

function targetOf({ inventory }: Checkup, config: string | undefined): Target {
  if (config !== undefined) return { path: userPath(config), shared: true };
  const distrust = distrustOf(inventory);
  if (distrust) {
    throw new UsageError(
      `Your acceptances cannot be used: ${distrust}. Unset it, or name a file with --config.`,
    );
  }
  return { path: personalFile(), shared: false };
}

async function add(
  checkup: Checkup,
  target: Target,
  typed: readonly string[],
  flags: Flags,
): Promise<Outcome> {
  const { inventory, findings } = checkup;
  const ids = resolveIds(
    typed,
    findings.map(({ shown }) => shown.id),
    `a current finding. "agent-checkup --verbose" shows the ids; run accept in the same folder, with the same options, --online among them.`,
  );
  const expires = flags.expires === undefined ? undefined : expiryOf(flags.expires, inventory.machine.now);
  const wanted = new Set(ids);
  const chosen = findings.filter(({ shown }) => wanted.has(shown.id));
  const reason = (flags.reason ?? "").trim();
  const added = chosen.map((finding) => acceptanceOf(finding, inventory, target, { reason, expires }));
  await editAcceptances(target, adding(added));
  const limit = chosen.some(isUnbound)
    ? "Some of this content could not be read, so only an expiry brings it back."
    : "A finding returns when its item's content changes.";
  return { title: `Accepted, in ${target.path}. ${limit}`, acceptances: added };
}

async function remove({ inventory }: Checkup, target: Target, typed: readonly string[]): Promise<Outcome> {
  const isHere = ({ project }: Acceptance): boolean =>
    project === undefined || inventory.projects.includes(project);
  let removed: readonly Acceptance[] = [];
  await editAcceptances(target, (accepted) => {
    const ids = resolveIds(
      typed,
      accepted.map(({ id }) => id),
      `an acceptance in ${target.path}. "agent-checkup accept --list" shows them; a team's need --config.`,
    );
    // Projects can share an id. This project's acceptance is the one meant, if it has one.
    const byId = groupBy(accepted, ({ id }) => id);
    removed = [...new Set(ids)].flatMap((id) => {
      const all = byId.get(id) ?? [];
      return all.some(isHere) ? all.filter(isHere) : all;
    });
    const gone = new Set(removed);
    return accepted.filter((acceptance) => !gone.has(acceptance));
  });
  return { title: `Removed from ${target.path}.`, acceptances: removed };
}

function list({ inventory, findings }: Checkup, { path }: Target): Outcome {
  const byId = groupBy(findings, ({ shown }) => shown.id);
  const byFingerprint = groupBy(findings, (finding) => fingerprintOf(finding, inventory));
  const acceptances = (readAcceptances(path)?.accepted ?? []).map<Listed>((acceptance) => {
    const related = [
      ...(byFingerprint.get(acceptance.fingerprint) ?? []),
      ...(byId.get(acceptance.id) ?? []),
    ];
    const holds = related.flatMap((finding) => holdOf(acceptance, finding, inventory) ?? []);
    return { ...acceptance, state: holds.includes("holds") ? "holds" : (holds[0] ?? "unused") };
  });
  return { title: acceptances.length > 0 ? `In ${path}:` : `Nothing is accepted in ${path}.`, acceptances };
}

export const definition: CommandDefinition = {
  errorExit: 3,
  configure(command) {
    command
      .summary("record a finding as known")
      .description(
        "An accepted finding stays visible, but leaves the score and the exit code until its item's content changes.",
      )
      .argument("[id...]", "a finding's id, or its first four or more characters")
      .option("--reason <text>", "why it is acceptable")
      .option("--expires <when>", "the last day (YYYY-MM-DD), or a span such as 30d or 6w")
      .option("--online", "also look among the findings of scan --online")
      .addOption(new Option("--list", "show what is accepted").conflicts(["reason", "expires", "remove"]))
      .addOption(new Option("--remove", "take back the named acceptances").conflicts(["reason", "expires"]))
      .addOption(
        new Option("--profile <name>", "the profile of the scan").choices(PROFILES).default("default"),
      );
    withBaseOptions(withInventoryOptions(command)).action(async (ids: string[], flags: Flags) => {
      checkUsage(ids, flags);
      const options = { ...gatherOptionsOf(flags), profile: flags.profile };
      // Only adding may create the team's file.
      const local = await checkupFor(
        flags,
        flags.list || flags.remove ? options : { ...options, config: undefined },
      );
      const checkup = flags.online
        ? await (await import("../../sources/online.ts")).assessCheckup(local, flags.history)
        : local;
      const target = targetOf(checkup, flags.config);
      const outcome = flags.list
        ? list(checkup, target)
        : await (flags.remove ? remove(checkup, target, ids) : add(checkup, target, ids, flags));
      const acceptances = outcome.acceptances.map((acceptance) => shownFields(acceptance));
      const text = flags.json
        ? renderJson({ schema: "agent-checkup/accept/v1", file: target.path, acceptances })
        : renderAcceptances(outcome.title, acceptances, textOptionsOf(flags));
      await emit(text, flags.output);
    });
    withExamples(
      command,
      `agent-checkup accept 3fa9c1d07e --reason "our own gateway"`,
      `agent-checkup accept 3fa9 --reason "until the next release" --expires 30d`,
      `agent-checkup accept 3fa9 --reason "reviewed" --no-home --config .agent-checkup.json`,
      `agent-checkup accept 3fa9 --reason "archived, but finished" --online`,
      "agent-checkup accept --list",
      "agent-checkup accept --remove 3fa9c1d07e",
    );
  },
};
