// Paths as a command would resolve them.

import { posix } from "node:path";
import { withHome } from "../util/paths.ts";
import { hasChoice, inEachWorld, mapOptions } from "./choice.ts";
import { isAgentFolder } from "./places.ts";
import { distinctUnknown, type Scope } from "./scope.ts";
import { admit, show, startsUnknown, UNKNOWN, WORKING_FOLDER } from "./value.ts";

const LONGEST_PATH = 4096;

const slashed = (path: string): string => path.replaceAll("\\", "/");

/** Absolute and normalised, with forward slashes. It may still have holes. */
export function resolvePath(scope: Scope, word: string): string {
  if (hasChoice(word) || hasChoice(scope.cwd))
    return inEachWorld([word, scope.cwd], scope.assumed, ([path = "", cwd = ""]) =>
      resolveIn(scope, cwd, path),
    );
  return resolveIn(scope, scope.cwd, word);
}

function resolveIn(scope: Scope, cwd: string, word: string): string {
  const path = slashed(withHome(word, () => admit(scope.run.context.home)));
  const isAbsolute = /^(?:\/|[a-z]:\/)/i.test(path) || startsUnknown(path);
  const whole = isAbsolute ? path : `${slashed(cwd)}/${path}`;
  if (whole.length > LONGEST_PATH) return UNKNOWN + whole.slice(-300).replace(/^[^/]*/, "");
  // `..` must not climb out of an unknown folder and leave a path that looks known.
  const isKept = !/\/\/|\/\.\.?(?:\/|$)/.test(whole) || (startsUnknown(whole) && whole.includes("/.."));
  const normal = isKept ? whole : posix.normalize(whole);
  return (path.startsWith("//") ? "/" : "") + (normal.length > 1 ? normal.replace(/\/$/, "") : normal);
}

/** Whether a path is in the plugin or project that the command belongs to. */
export function shipsWithCommand(scope: Scope, path: string): boolean {
  const { variables, cwd, home } = scope.run.context;
  return [variables.CLAUDE_PLUGIN_ROOT, cwd].some(
    (folder) => folder && folder !== home && path.startsWith(`${resolvePath(scope, folder)}/`),
  );
}

/**
 * Whether a comparison of two texts turns on where the home, the project or the plugin is. A script runs in other
 * homes and projects than this one, and `vet` reads it before it is installed.
 */
export function dependsOnPlace({ run: { context } }: Scope, subject: string, other: string): boolean {
  if (!subject.includes("/") && !other.includes("/")) return false;
  const { home, cwd, belongsTo, variables } = context;
  const folders = [home, cwd, variables.CLAUDE_PLUGIN_ROOT, belongsTo?.root].flatMap((one) =>
    one ? slashed(one) : [],
  );
  const isInside = (text: string): boolean => folders.some((folder) => text.includes(folder));
  const isAbove = subject !== "" && folders.some((folder) => folder.startsWith(`${subject}/`));
  return (isAbove || isInside(subject)) !== isInside(other);
}

export const baseName = (path: string): string => posix.basename(slashed(path));

export const folderOf = (paths: string): string =>
  mapOptions(paths, (path) =>
    startsUnknown(path) && !/[\\/]/.test(path) ? `${path}/..` : posix.dirname(slashed(path)),
  );

export function displayPath(scope: Scope, path: string): string {
  for (const [folder, short] of [
    [scope.run.context.home, "~/"],
    [WORKING_FOLDER, ""],
  ] as const) {
    const prefix = `${slashed(folder)}/`;
    if (path.startsWith(prefix)) return short + show(path.slice(prefix.length));
  }
  return show(path);
}

/** A name that no other file has, as `mktemp` gives. */
export const temporaryPath = (scope: Scope): string => `/tmp/${distinctUnknown(scope)}`;

export const isUsersAgentFolder = (scope: Scope, path: string): boolean =>
  isAgentFolder(path) && folderOf(path) === resolvePath(scope, "~");

/** Does `work` for each reading of some words that name files, in each folder that may be the current one. */
export function forEachPath(
  scope: Scope,
  words: readonly string[],
  work: (scope: Scope, words: readonly string[]) => string,
): string {
  if (!hasChoice(scope.cwd)) return inEachWorld(words, scope.assumed, (plain) => work(scope, plain));
  return inEachWorld([scope.cwd, ...words], scope.assumed, ([cwd = "", ...plain]) =>
    work({ ...scope, cwd }, plain),
  );
}
