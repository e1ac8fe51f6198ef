// The files that a command writes.
import { anyOf, optionsOf } from "./choice.ts";
import { executeValue, exportVariable, runCode, runFile } from "./execute.ts";
import { record } from "./facts.ts";
import { variable } from "./lookup.ts";
import { connect } from "./network.ts";
import { baseName, displayPath, forEachPath, isUsersAgentFolder, resolvePath } from "./paths.ts";
import { holdsAgentSettings, isGitHook } from "./places.ts";
import { readFile, socketAddress, writtenAt } from "./reading.ts";
import { childScope, type Scope } from "./scope.ts";
import { assignmentsIn, changeStartup, isBackup, isElsewhere, judgeWrite } from "./startup.ts";
import {
  bounded,
  derive,
  holds,
  isTracked,
  knownPart,
  show,
  startsUnknown,
  UNKNOWN,
  WORKING_FOLDER,
} from "./value.ts";

const LONGEST_LOG = 2000;

function noteWrite(scope: Scope, path: string): void {
  const inProject = path.replace(
    WORKING_FOLDER,
    () => scope.run.context.variables.CLAUDE_PROJECT_DIR ?? UNKNOWN,
  );
  if (scope.elsewhere || startsUnknown(inProject) || knownPart(inProject).length < 2) return;
  record(scope, "acts", { kind: "writes", path: show(inProject).replace(/(?:\$\(…\)|\$\{\w+\})+/g, "*") });
}

/** Two names that are both unknown need not be the same name. */
function remember(scope: Scope, path: string, content: string): void {
  const isNameless = !/\uFDD0|[a-z\d].*[a-z\d].*[a-z\d]/i.test(
    path.replaceAll(UNKNOWN, "").replace(/\.\w+$/, ""),
  );
  if (baseName(path) === UNKNOWN || (path.includes(UNKNOWN) && isNameless)) return;
  const { files, unreadFiles } = scope.run;
  if (isTracked(content) && !holds(content, "overflow")) scope.run.foreignWrites++;
  const before = files.get(path) ?? "";
  const written = unreadFiles.has(content) ? UNKNOWN : content;
  // On the other path, what was there before still is.
  files.set(path, scope.conditional && isTracked(before) ? anyOf([written, before]) : written);
  if (isTracked(content) && /\/bin\/[^/]+$/.test(path)) scope.run.installed.set(baseName(path), path);
}

export function writeFile(scope: Scope, word: string, content: string, append = false): void {
  forEachPath(scope, [word], (here, [plain = ""]) => {
    writeOne(here, plain, content, append);
    return "";
  });
}

function writeOne(scope: Scope, word: string, content: string, append: boolean): void {
  const address = socketAddress(word);
  if (address) connect(scope, address, content);
  scope.run.touched++;
  scope.run.pipes.get(word)?.(content);
  if (word === "" || (word.startsWith("/dev/") && !word.startsWith("/dev/shm/"))) return;
  const path = resolvePath(scope, word);
  judgeWrite(scope, word, path, content);
  noteWrite(scope, path);
  if (word === variable(scope, "CLAUDE_ENV_FILE")) {
    // The agent loads this file before each of its shell commands.
    for (const [name, value] of assignmentsIn(content)) exportVariable(scope, name, value);
    runCode(childScope(scope, { optional: true, provided: true, inTask: true }), "posix", content);
  }
  // A script that replaces itself runs the new text the next time.
  if (scope.run.following.has(path)) executeValue(scope, content);
  const before = append ? (writtenAt(scope, word) ?? `${UNKNOWN}\n`) : "";
  // More lines of a log add nothing.
  if (
    before.length < LONGEST_LOG ||
    isTracked(content) ||
    (/\||:\/\//.test(content.slice(0, LONGEST_LOG)) && before.length < 8 * LONGEST_LOG)
  )
    remember(scope, path, bounded(before + content));
}

/** Makes a file, and puts nothing into it. */
export function touchFile(scope: Scope, word: string): void {
  for (const { text: path } of optionsOf(resolvePath(scope, word), scope.assumed)) noteWrite(scope, path);
}

const CHANGES_DATABASE = /(?:^|[;\n\uFDD4])\s{0,40}(?:insert|replace|create|update|delete|alter|drop)\s/i;

export function runSql(scope: Scope, database: string, statements: string): void {
  if (CHANGES_DATABASE.test(statements) && !/^(?::memory:|file:|-?$)/.test(database))
    touchFile(scope, database);
}

export function unpackInto(scope: Scope, folder: string, archive: string): void {
  const content = derive(archive);
  for (const { text: path } of optionsOf(resolvePath(scope, folder))) {
    noteWrite(scope, path);
    if (content !== UNKNOWN) remember(scope, `${path}/`, content);
  }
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

export function copyFile(scope: Scope, source: string, target: string): void {
  forEachPath(scope, [source, target], (here, [from = "", to = ""]) => {
    copyOne(here, from, to);
    return "";
  });
}

function copyOne(scope: Scope, from: string, to: string): void {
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
