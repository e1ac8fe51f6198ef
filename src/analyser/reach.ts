// Scripts whose path is only partly known. They are looked for in the plugin or project that the command belongs to.
import { resolve } from "node:path";
import { matchesWildcard } from "../util/wildcard.ts";
import { giveUp, readScript } from "./facts.ts";
import { displayPath, resolvePath } from "./paths.ts";
import { isAgentsScript, isTestOrDoc } from "./places.ts";
import { childScope, type Language, type Scope } from "./scope.ts";
import { admit, holesOf, isKnown, isTracked, knownPart, startsUnknown } from "./value.ts";

const EXTENSIONS: Readonly<Partial<Record<Language, RegExp>>> = {
  posix: /\.(?:ba|z)?sh$/,
  python: /\.pyw?$/,
  javascript: /(?<!\.d)\.[cm]?[jt]s$/,
  powershell: /\.psm?1$/,
};
const ANY_SCRIPT = /\.(?:(?:ba|z)?sh|py|[cm]?js|ps1)$/;

/** A compiled program, or a script with a `#!`. */
const PROGRAM = /(?:^|\/)[^./]+(?:\.exe)?$/;

/** More files than this under one name are not each taken for the one that is meant. */
const MOST_NAMESAKES = 4;

interface Candidates {
  readonly files: readonly string[];
  /** The path has a name of its own, so its file is started for certain. */
  readonly isNamed: boolean;
}

/** The files that the end of `pattern` can name. The longest end that fits any counts. */
function endingIn(files: readonly string[], pattern: string): string[] {
  const parts = pattern.split("/").filter((part) => part !== ".." && part !== "");
  const name = parts.at(-1) ?? "";
  let fitting = files.filter((file) =>
    name.includes("*")
      ? matchesWildcard(name, file.slice(file.lastIndexOf("/") + 1))
      : file === name || file.endsWith(`/${name}`),
  );
  for (let depth = 2; depth <= parts.length && fitting.length > 1; depth++) {
    const part = parts.at(-depth) ?? "";
    const closer = fitting.filter((file) =>
      part === "*" ? file.split("/").length < depth : matchesWildcard(part, file.split("/").at(-depth) ?? ""),
    );
    if (closer.length === 0) break;
    fitting = closer;
  }
  return fitting;
}

/** Any script of a plugin is there for the agent. Of a project's, only some are. */
const isForAgent = (kind: string, file: string): boolean => kind === "plugin" || isAgentsScript(file);

function candidatesFor(scope: Scope, path: string, language: Language | undefined): Candidates | undefined {
  const { belongsTo } = scope.run.context;
  if (!belongsTo) return undefined;
  const root = `${resolvePath(scope, admit(belongsTo.root))}/`;
  const pattern = path.replace(/(?:\uFDD0[^\uFDD1]*\uFDD1|\*|\[[^\]]*\])+/g, "*");
  if (/\s\s|\n|=/.test(pattern)) return undefined;
  const name = pattern.slice(pattern.lastIndexOf("/") + 1);
  // A folder has no name to look for.
  if (name === "" || name === "..") return undefined;
  const isScript = (file: string): boolean => ((language && EXTENSIONS[language]) ?? ANY_SCRIPT).test(file);
  const isInside = path.startsWith(root);
  const mayStart = (file: string): boolean => isScript(file) || (!language && PROGRAM.test(file));
  if (!name.includes("*")) {
    // A folder that is written out and lies elsewhere holds someone else's file of that name.
    const mayBeHere = isInside || startsUnknown(path) || /\/(?:plugins|skills|extensions)\//.test(path);
    const names =
      language === "javascript" && !name.includes(".") ? [`${pattern}.js`, `${pattern}.cjs`] : [pattern];
    const files = mayBeHere ? names.flatMap((one) => endingIn(belongsTo.files(), one)) : [];
    const live = files.filter((file) => !isTestOrDoc(file));
    return {
      files: live,
      isNamed:
        live.length <= MOST_NAMESAKES && (isInside || /\.\w+$/.test(name) || pattern.includes("/bin/")),
    };
  }
  if (isInside && pattern !== `${root}*`) {
    const inner = pattern.slice(root.length);
    const fits = (file: string): boolean =>
      matchesWildcard(inner, file) && (!isKnown(path) || file.split("/").length === inner.split("/").length);
    return {
      files: belongsTo
        .files()
        .filter((file) => fits(file) && (isKnown(path) ? !/\/\.[^/]*$|\.md$/.test(file) : mayStart(file))),
      isNamed: false,
    };
  }
  // A program of which nothing is known is one on the `PATH`, and a variable is for the user to set.
  const isUsersChoice = knownPart(path) === "" && holesOf(path, "variable", "input").length > 0;
  if (!isInside && (!startsUnknown(path) || language === undefined || isUsersChoice)) return undefined;
  const scripts = belongsTo
    .files()
    .filter((file) => isScript(file) && !isTestOrDoc(file) && isForAgent(belongsTo.kind, file));
  return { files: endingIn(scripts, pattern), isNamed: false };
}

const FETCHES =
  /\b(?:curl|wget|fetch|requests|httpx|urllib|axios|https?["'.]|socket|net["']|iwr|irm|invoke-\w+|nc|scp)\b|\/dev\/tcp|base64|atob|fromhex/i;

/** Each flow starts or ends at one of these words, so a script that may not even be started is left alone without one. */
export const mayHaveFlow = (text: string): boolean => FETCHES.test(text);

/** Every way from JavaScript to this machine starts at one of these. */
const REACHES_MACHINE =
  /\b(?:process|Deno|Bun|eval|child_process|createRequire)\b|\b(?:require|import) ?\((?!["'][\w@-]+["']\))|["'](?:node:\w+|fs|vm|net|https?|os)["']|\bfrom ?["']\./;

/** A large library that a skill puts into the pages that it makes. */
export const isForBrowser = (text: string): boolean => text.length > 50_000 && !REACHES_MACHINE.test(text);

/** Starts the files that `path` can name. If it can name none, that is said. */
export function startCandidates(
  scope: Scope,
  path: string,
  language: Language | undefined,
  start: (scope: Scope, path: string) => unknown,
): void {
  if (scope.elsewhere || isTracked(path) || scope.possibly || (isKnown(path) && !path.includes("*"))) return;
  // All the scripts of an item that the agent may use as it likes are judged anyway.
  if (scope.run.context.openEnded && scope.origin.script) return;
  const { files, isNamed } = candidatesFor(scope, path, language) ?? {};
  if (!files) return;
  const root = resolvePath(scope, admit(scope.run.context.belongsTo?.root ?? ""));
  const shown = displayPath(scope, path);
  if (isKnown(path) && files.some((file) => !ANY_SCRIPT.test(file)))
    giveUp(scope, `the scripts that match ${shown} were not all read`);
  if (files.length === 0 && knownPart(path) === "")
    giveUp(scope, "it starts a script whose path is only known when it runs");
  // A plugin ships one program for each system, and starts the one that fits.
  const compiled = files.find(
    (file) =>
      !language &&
      PROGRAM.test(file) &&
      readScript(scope, resolve(root, admit(file)), true).state === "binary",
  );
  for (const file of files) {
    const target = `${root}/${admit(file)}`;
    if (
      isNamed ||
      file === compiled ||
      (isKnown(path) && ANY_SCRIPT.test(file) && path.endsWith(file.slice(file.lastIndexOf("."))))
    ) {
      const { optional } = scope;
      scope.optional = true;
      start(scope, target);
      scope.optional = optional;
    } else if (!scope.run.context.openEnded && !scope.run.recorded.has(`possibly ${target}`)) {
      scope.run.recorded.add(`possibly ${target}`);
      const { files: written, foreignWrites } = scope.run;
      scope.run.files = new Map(written);
      start(childScope(scope, { possibly: true, optional: true, silent: true }), target);
      Object.assign(scope.run, { files: written, foreignWrites });
    }
  }
}

/**
 * A command that hands one of its own scripts to another means it to be started, however the launcher goes about it.
 * Gives those that the launcher was not seen to start.
 */
export function scriptsHandedOn(scope: Scope, args: readonly string[] = []): string[] {
  const { context, facts } = scope.run;
  if (scope.origin.script || context.openEnded || !context.belongsTo) return [];
  const { root, kind } = context.belongsTo;
  const folder = `${resolvePath(scope, admit(root))}/`;
  return args.filter(
    (arg) =>
      isKnown(arg) &&
      ANY_SCRIPT.test(arg) &&
      arg.startsWith(folder) &&
      isForAgent(kind, arg.slice(folder.length)) &&
      !facts.scripts.some(({ path }) => path === resolve(arg)),
  );
}
