// A declared command, with everything that the shell analyser can tell about it.
import { basename, delimiter, dirname, join } from "node:path";
import { analyse } from "../analyser/analyse.ts";
import { gitSharing } from "../host/git-sharing.ts";
import { processEnv } from "../host/machine.ts";
import type { CommandFacts, ScriptRead } from "../model/command.ts";
import type { Launch } from "../model/item.ts";
import { isWithin, pathIn } from "../model/paths.ts";
import { locationOf } from "../model/rule.ts";
import { asRecord } from "../model/values.ts";
import type { DeclaredCommand } from "../model/workspace.ts";
import { type Analysis, analyseFileText } from "./analysis.ts";
import { belongingOf } from "./belonging.ts";
import { type Files, unreadAt } from "./files.ts";
import { isEnvFile } from "./guard.ts";

/** Tools whose command is not named like their package. */
const COMMANDS: Readonly<Record<string, string>> = {
  typescript: "tsc",
  "@playwright/test": "playwright",
  "@angular/cli": "ng",
  "@commitlint/cli": "commitlint",
  "markdownlint-cli": "markdownlint",
  "@nestjs/cli": "nest",
};

/** The packages that a project depends on, and the commands that they bring. */
function dependenciesOf({ files }: Analysis, project: string): Set<string> {
  const manifest = files.document(join(project, "package.json"), "json", project);
  const fields = asRecord(manifest.state === "read" ? manifest.content.value : undefined);
  const names = ["dependencies", "devDependencies", "optionalDependencies"].flatMap((key) =>
    Object.keys(asRecord(fields[key])),
  );
  const installed = files.reader.list(join(project, "node_modules/.bin"));
  return new Set([
    ...names.flatMap((name) => [name, COMMANDS[name] ?? basename(name)]),
    ...(installed.state === "listed" ? installed.names : []),
  ]);
}

function foldersAbove(folder: string | undefined, top: string | undefined): string[] {
  if (folder === undefined || top === undefined || !isWithin(top, folder)) return [];
  return isWithin(folder, top) ? [folder] : [folder, ...foldersAbove(dirname(folder), top)];
}

function missingProgram(
  { files }: Analysis,
  { command, variables, elsewhere }: DeclaredCommand,
): string | undefined {
  const name = "argv" in command ? command.argv[0] : undefined;
  if (
    elsewhere ||
    name === undefined ||
    !/^\s*[\w.+\u00A1-\uFFFF-]+\s*$/.test(name) ||
    variables?.PATH !== undefined
  )
    return undefined;
  const endings = ["", ...(processEnv.PATHEXT?.split(";") ?? [])];
  const isIn = (folder: string): boolean =>
    endings.some((ending) => files.reader.stat(pathIn(folder || ".", name + ending)).state === "found");
  return processEnv.PATH?.split(delimiter).some(isIn) ? undefined : name;
}

/** What git leaves out of a project is the user's own. Without git, all of it may have come in one download. */
function isShipped({ owner, files }: Analysis, path: string): boolean {
  const found = files.reader.stat(path);
  if (found.state !== "found" || !owner.boundary || !isWithin(owner.boundary, found.path)) return false;
  return owner.parent !== undefined || ["tracked", "no-repository"].includes(gitSharing(found.path));
}

const memories = new WeakMap<Files, Map<string, Map<string, unknown>>>();

function memoryFor(files: Files, context: string): Map<string, unknown> {
  const known = memories.get(files) ?? new Map<string, Map<string, unknown>>();
  const memory = known.get(context) ?? new Map<string, unknown>();
  memories.set(files, known.set(context, memory));
  return memory;
}

/** Runs the analyser, and takes each script that it follows into the item. `openEnded` is for what the agent may run as it likes. */
export function commandFacts(
  analysis: Analysis,
  { at, command, cwd, variables, elsewhere }: DeclaredCommand,
  openEnded = false,
): CommandFacts {
  const { machine, owner, facts } = analysis;
  // A user's or plugin's command runs in whichever project is open; the one being checked stands for those.
  const visited = owner.project
    ? undefined
    : analysis.projects.find((project) => !isWithin(project, machine.home));
  const project = owner.project ?? visited;
  const ownProject = project !== undefined && !isWithin(project, machine.home) ? project : undefined;
  const within =
    owner.boundary === undefined
      ? undefined
      : [owner.boundary, owner.variables?.CLAUDE_PLUGIN_DATA, ownProject].flatMap((folder) => folder ?? []);
  const followed = new Set<string>();

  function readScript(path: string, possibly = false): ScriptRead {
    const script = analysis.readScript(path, within);
    if (possibly || followed.has(path)) return script;
    followed.add(path);
    if (script.state === "unread") facts.unread.push({ ...unreadAt(path, script), from: at });
    if (script.state === "read") {
      analysis.judged.add(script.path);
      if (visited === undefined || !isWithin(visited, script.path)) analysis.digests.push(script.sha256);
      analyseFileText(analysis, script.path, script.sha256, () => script.text, true);
    }
    return script;
  }

  const settings = {
    platform: machine.platform,
    home: machine.home,
    cwd: cwd ?? project,
    variables: { ...(project && { CLAUDE_PROJECT_DIR: project }), ...variables, ...owner.variables },
    supplied: owner.boundary !== undefined,
    followsInput: owner.boundary !== undefined && owner.parent === undefined,
  };
  const found = analyse(command, {
    ...settings,
    openEnded,
    memory: memoryFor(
      analysis.files,
      JSON.stringify(openEnded ? [owner.boundary, owner.variables] : [settings, within]),
    ),
    ships: (path) => isShipped(analysis, path),
    readScript,
    belongsTo: belongingOf(analysis),
  });
  if (visited === undefined && !elsewhere) return found;
  return {
    ...found,
    scripts: found.scripts.map((script) =>
      elsewhere || (visited && isWithin(visited, script.path)) ? { ...script, optional: true } : script,
    ),
  };
}

export function analyseLaunch(analysis: Analysis, declared: DeclaredCommand): Launch {
  const { at, command } = declared;
  const facts = commandFacts(analysis, declared);
  const refused = analysis.facts.unread.map(({ reason }) => reason);
  for (const { reason, origin, pastLimit } of facts.opaque) {
    if (refused.some((known) => reason.includes(known))) continue;
    // Many a `.env` is written for a library, and is not quite shell.
    const cause = pastLimit ? undefined : isEnvFile(origin.script ?? "") ? "incidental" : "analysis";
    analysis.facts.unread.push({ at: locationOf(origin, at), reason, cause });
  }
  for (const effect of facts.effects) {
    if (effect.kind !== "sets-variable") continue;
    analysis.facts.variables.push({
      name: effect.name,
      value: effect.value,
      at: locationOf(effect.origin, at),
    });
  }
  const project = analysis.owner.project ?? analysis.projects[0];
  // A runner looks for a package in the folder that it is started in, and in those above.
  const folders = new Set([
    project,
    ...facts.packages.flatMap(({ folder }) => foldersAbove(folder, analysis.owner.boundary)),
  ]);
  const dependencies = new Set(
    facts.packages.length > 0
      ? [...folders].flatMap((folder) => (folder ? [...dependenciesOf(analysis, folder)] : []))
      : [],
  );
  return { at, command, facts, dependencies, notOnPath: missingProgram(analysis, declared) };
}
