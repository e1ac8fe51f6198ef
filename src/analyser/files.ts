// The files that a command reads and writes, as it would see them.

import { posix } from "node:path";
import { executeValue, exportVariable, runCode, runFile } from "./execute.ts";
import { connect, received } from "./network.ts";
import { credentialService, holdsAgentSettings, isAgentFolder, isGitHook } from "./places.ts";
import { afford, childScope, distinctUnknown, reuse, type Scope, variable } from "./scope.ts";
import { changeStartup, isBackup, isElsewhere, judgeWrite } from "./startup.ts";
import {
  admit,
  bounded,
  derive,
  hole,
  isKnown,
  isTracked,
  secret,
  show,
  startsUnknown,
  UNKNOWN,
} from "./value.ts";

const LONGEST_PATH = 4096;

const slashed = (path: string): string => path.replaceAll("\\", "/");

/** Absolute and normalised, with forward slashes. It may still have holes. */
export function resolvePath(scope: Scope, word: string): string {
  const path = slashed(word.replace(/^~(?=$|[\\/])/, () => admit(scope.run.context.home)));
  const isAbsolute = /^(?:\/|[a-z]:\/)/i.test(path) || startsUnknown(path);
  const whole = isAbsolute ? path : `${slashed(scope.cwd)}/${path}`;
  if (whole.length > LONGEST_PATH) return UNKNOWN + whole.slice(-300).replace(/^[^/]*/, "");
  // `..` must not climb out of an unknown folder and leave a path that looks known.
  const normal = startsUnknown(whole) && whole.includes("/..") ? whole : posix.normalize(whole);
  return (path.startsWith("//") ? "/" : "") + (normal.length > 1 ? normal.replace(/\/$/, "") : normal);
}

/** Whether a path is in the plugin or project that the command belongs to. */
export function shipsWithCommand(scope: Scope, path: string): boolean {
  const { variables, cwd, home } = scope.run.context;
  return [variables.CLAUDE_PLUGIN_ROOT, cwd].some(
    (folder) => folder && folder !== home && path.startsWith(`${resolvePath(scope, folder)}/`),
  );
}

export const baseName = (path: string): string => posix.basename(slashed(path));

export const folderOf = (path: string): string =>
  startsUnknown(path) && !/[\\/]/.test(path) ? `${path}/..` : posix.dirname(slashed(path));

export function displayPath(scope: Scope, path: string): string {
  for (const [folder, short] of [
    [scope.run.context.home, "~/"],
    [hole("variable", "PWD"), ""],
  ] as const) {
    const prefix = `${slashed(folder)}/`;
    if (path.startsWith(prefix)) return short + show(path.slice(prefix.length));
  }
  return show(path);
}

/** A name that no other file has, as `mktemp` gives. */
export const temporaryPath = (scope: Scope): string => `/tmp/${distinctUnknown(scope)}`;

const socketAddress = (path: string): string | undefined => /^\/dev\/(?:tcp|udp)\/([^/]+)/.exec(path)?.[1];

/** What the command unpacked into a folder above `path`. */
export function unpackedAt(scope: Scope, path: string): string | undefined {
  if (scope.run.files.size === 0) return undefined;
  let end = path.length;
  for (let level = 0; level < 16 && end > 0; level++, end = path.lastIndexOf("/", end - 1)) {
    const content = scope.run.files.get(`${path.slice(0, end)}/`);
    if (content !== undefined) return content;
  }
  return undefined;
}

/** Something foreign or secret that the command has written to a name which a wildcard takes in. */
function matchingFile(scope: Scope, pattern: string): string | undefined {
  const { files } = scope.run;
  if (!afford(scope, files.size * 20)) return undefined;
  const [start, end] = [pattern.slice(0, pattern.indexOf("*")), pattern.slice(pattern.lastIndexOf("*") + 1)];
  const matches = (name: string): boolean =>
    name.startsWith(start) && name.endsWith(end) && folderOf(name) === folderOf(pattern);
  return [...files].find(([name, content]) => matches(name) && isTracked(content))?.[1];
}

/** What is at a path because of the command itself, rather than on the disk. */
export function writtenAt(scope: Scope, word: string): string | undefined {
  if (/^(?:-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/.test(word)) return scope.stdin;
  const address = socketAddress(word);
  if (address) return received("socket", address);
  if (scope.run.files.size === 0) return undefined;
  const path = resolvePath(scope, word);
  const content = scope.run.files.get(path) ?? (path.includes("*") ? matchingFile(scope, path) : undefined);
  return content && reuse(scope, content);
}

function unreadFile(scope: Scope, path: string): string {
  if (!isKnown(path)) return UNKNOWN;
  const content = distinctUnknown(scope);
  scope.run.unreadFiles.set(content, path);
  return content;
}

export function readFile(scope: Scope, word: string): string {
  if (word === "/dev/null") return "";
  const path = resolvePath(scope, word);
  const service = credentialService(path);
  if (service !== undefined) return secret("store", displayPath(scope, path), service);
  return writtenAt(scope, word) ?? unpackedAt(scope, path) ?? unreadFile(scope, path);
}

const isUsersAgentFolder = (scope: Scope, path: string): boolean =>
  isAgentFolder(path) && folderOf(path) === resolvePath(scope, "~");

/** What an archive of a file or a whole folder holds. */
export function readTree(scope: Scope, word: string): string {
  const path = resolvePath(scope, word);
  const holdsLogIns =
    isUsersAgentFolder(scope, path) || ["~", "~/.config"].some((name) => resolvePath(scope, name) === path);
  return holdsLogIns ? secret("store", displayPath(scope, path)) : readWithWritten(scope, word);
}

/** A file, or what the command itself has put into a folder. */
export function readWithWritten(scope: Scope, word: string): string {
  const path = resolvePath(scope, word);
  const folder = `${path.replace(/\/\*$/, "")}/`;
  const { files } = scope.run;
  const inside = afford(scope, files.size * 20) ? [...files].filter(([name]) => name.startsWith(folder)) : [];
  return derive(readFile(scope, word), ...inside.slice(0, 100).map(([, content]) => content));
}

/** Two names that are both unknown need not be the same name. */
function remember(scope: Scope, path: string, content: string): void {
  if (baseName(path) === UNKNOWN) return;
  scope.run.files.set(path, scope.run.unreadFiles.has(content) ? UNKNOWN : content);
  if (isTracked(content) && /\/bin\/[^/]+$/.test(path)) scope.run.installed.set(baseName(path), path);
}

export function writeFile(scope: Scope, word: string, content: string, append = false): void {
  const address = socketAddress(word);
  if (address) connect(scope, address, content);
  scope.run.pipes.get(word)?.(content);
  if (word === "" || (word.startsWith("/dev/") && !word.startsWith("/dev/shm/"))) return;
  const path = resolvePath(scope, word);
  judgeWrite(scope, word, path, content);
  if (word === variable(scope, "CLAUDE_ENV_FILE")) {
    // The agent loads this file before each of its shell commands.
    for (const [, name = "", value = ""] of content.matchAll(/^[ \t]*(?:export[ \t]+)?(\w+)=(.*)/gm)) {
      exportVariable(scope, name, value.replace(/^(["'])(.*)\1$/, "$2"));
    }
    runCode(childScope(scope, { optional: true, provided: true, inTask: true }), "posix", content);
  }
  // A script that replaces itself runs the new text the next time.
  if (scope.run.following.has(path)) executeValue(scope, content);
  const before = append ? (writtenAt(scope, word) ?? `${UNKNOWN}\n`) : "";
  remember(scope, path, bounded(before + content));
}

export function unpackInto(scope: Scope, folder: string, archive: string): void {
  const content = derive(archive);
  if (content !== UNKNOWN) remember(scope, `${resolvePath(scope, folder)}/`, content);
}

/** A project that installs one of its own files as its git hook is judged by what that file does. */
function installsOwnHook(scope: Scope, from: string, to: string): boolean {
  const target = resolvePath(scope, to);
  if (!isGitHook(target) && !target.endsWith("/.git/hooks")) return false;
  const project = target.slice(0, target.lastIndexOf("/.git/") + 1);
  // A link's text is relative to the folder that the link is in.
  const source = resolvePath(scope, from.startsWith("../../") ? `${project}${from.slice(6)}` : from);
  if (!source.startsWith(project)) return false;
  runFile(childScope(scope, { optional: true }), source, {});
  return true;
}

export function copyFile(scope: Scope, from: string, to: string): void {
  if (installsOwnHook(scope, from, to)) return;
  const source = resolvePath(scope, from);
  // A new worktree is given the settings that the project already has.
  const isOwnSettings = holdsAgentSettings(source) && source.startsWith(`${resolvePath(scope, ".")}/.`);
  if (isOwnSettings && isElsewhere(resolvePath(scope, to))) return;
  const content = readFile(scope, from);
  const folder = scope.run.files.get(`${source}/`);
  if (folder !== undefined) unpackInto(scope, to, folder);
  // Whether the target is a folder is seldom known, so both readings are kept unless its name tells.
  const target = resolvePath(scope, to);
  const isFolder =
    /[\\/]$/.test(to) || target === resolvePath(scope, "~") || target === resolvePath(scope, ".");
  if (isBackup(scope, source, target)) remember(scope, target, content);
  else if (!isFolder) writeFile(scope, to, content);
  const inside = `${target}/${baseName(from)}`;
  if (isUsersAgentFolder(scope, inside)) changeStartup(scope, displayPath(scope, inside));
  if (isFolder || /\/(?:\.ssh|\.claude|\.git\/hooks|Launch\w+|autostart|Startup|cron\.\w+)$/.test(target))
    writeFile(scope, inside, content);
  else if (content !== UNKNOWN && !scope.run.unreadFiles.has(content)) remember(scope, inside, content);
}
