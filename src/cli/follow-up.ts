// The commands that a report suggests. They carry the options of its run, without which they would find other things.
import type { Checkup } from "../audit/checkup.ts";
import { shownWhole } from "../audit/shown.ts";
import { distrustOf } from "../audit/trust.ts";
import type { Report } from "../model/report.ts";
import { PLAIN_COMMANDS } from "../report/summary.ts";
import type { BaseFlags } from "./base-options.ts";
import type { InventoryFlags } from "./inventory-options.ts";
import type { SessionFlags } from "./session-options.ts";

function quoted(word: string): string {
  if (process.platform === "win32") return /^[\w./:\\-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

const option = (name: string, ...values: readonly (string | false | undefined)[]): string[] =>
  values.flatMap((value) => (value ? [name, quoted(value)] : []));

export function followUps(
  flags: InventoryFlags & BaseFlags & SessionFlags & { readonly online?: boolean },
  { inventory }: Checkup,
): Report["commands"] {
  const { home, project = [], agent = [], config, base } = flags;
  const scope = [
    ...option("--project", ...project),
    ...(flags.allProjects ? ["--all-projects"] : []),
    ...(home === false ? ["--no-home"] : option("--home", home)),
    ...option("--system-root", flags.systemRoot),
    ...option("--platform", flags.platform),
    ...option("--agent", ...agent),
  ];
  // A run without the home is a gate, which only a committed file reaches. So does one that cannot trust the user's own.
  const file = home === false || distrustOf(inventory) ? option("--config", config ?? "FILE") : [];
  const accept = [
    ...scope,
    ...(flags.online ? ["--online"] : []),
    ...(flags.sessions ? ["--sessions"] : []),
    ...option("--days", flags.days?.toString()),
    ...option("--base", base),
    ...file,
  ];
  const fix = [...scope, ...option("--config", config)];
  if (fix.length + accept.length === 0) return undefined;
  return {
    fix: shownWhole([PLAIN_COMMANDS.fix, ...fix].join(" ")),
    accept: shownWhole([PLAIN_COMMANDS.accept, ...accept].join(" ")),
  };
}
