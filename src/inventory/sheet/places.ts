// Paths as a sheet names them: the same on every machine and in every version.
import { basename, relative } from "node:path";
import { isWithin, withHome, withSlashes } from "../../model/paths.ts";
import type { Analysis } from "../analysis.ts";

export interface Places {
  /** A script, by its path in its plugin, skill or project. */
  named(path: string): string;
  /** The name of a secret, or the place of a file that holds one. */
  secret(what: string): string;
  /** Nothing for its own folder, its data folder, temporary files and a place that cannot be known. */
  written(path: string): string | undefined;
}

const TEMPORARY =
  /^(?:\/private)?\/(?:tmp|var\/(?:tmp|folders)|dev|proc|run\/user)(?:\/|$)|\/AppData\/Local\/Temp(?:\/|$)/i;

/** Tests hold hostile samples on purpose, and nothing loads them. */
export const isTestFile = (name: string): boolean =>
  /(?:^|\/)(?:(?:tests?|__tests__|fixtures|evals)\/|test_\w+\.py$)|[._](?:test|spec)\.\w+$/i.test(name);

export function placesOf({ owner, machine, projects }: Analysis): Places {
  const {
    CLAUDE_PLUGIN_ROOT: plugin,
    CLAUDE_SKILL_DIR: skill,
    CLAUDE_PLUGIN_DATA: data,
  } = owner.variables ?? {};
  const project = [owner.project, ...projects].find((folder) => folder && !isWithin(folder, machine.home));
  const inside = (folder: string | undefined, path: string, start: string): string | undefined =>
    folder !== undefined && isWithin(folder, path) ? start + withSlashes(relative(folder, path)) : undefined;
  const own = [plugin, skill, data, owner.parent ? undefined : owner.project && project];
  return {
    named: (path) =>
      inside(plugin, path, "") ??
      inside(project, path, "") ??
      inside(machine.home, path, "~/") ??
      (inside(owner.boundary, path, "") || basename(path)),
    secret(what) {
      const path = withHome(what, machine.home);
      return inside(plugin, path, "its own ") ?? inside(project, path, "./") ?? what;
    },
    written(path) {
      if (own.some((folder) => inside(folder, path, "") !== undefined)) return undefined;
      const known = inside(project, path, "./") ?? inside(machine.home, path, "~/");
      if (known !== undefined) return TEMPORARY.test(known) || known === "~/" ? undefined : known;
      const named = withSlashes(path);
      // Under a folder that cannot be known, only a hidden name such as `.claude` says where it is.
      const isVague = /^\/*\*/.test(named) && !/\/\.\w/.test(named);
      // A variable that may be empty leaves a path at the top of the disk.
      if (/^\/(?:\.|[^/]*$)/.test(named)) return undefined;
      return isVague || TEMPORARY.test(named) ? undefined : named;
    },
  };
}
