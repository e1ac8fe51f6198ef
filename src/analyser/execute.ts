// Running text as code, and following a command into its scripts.

import { isAbsolute, resolve } from "node:path";
import type { ScriptRead } from "../model/command.ts";
import { afford, nested } from "./budget.ts";
import { hasChoice, inEachWorld, mapOptions, optionsOf } from "./choice.ts";
import { flag, giveUp, readScript, record } from "./facts.ts";
import { functionNamed } from "./lookup.ts";
import { isUrl, received } from "./network.ts";
import { among, splitAt } from "./options.ts";
import { forEachPath, resolvePath, shipsWithCommand } from "./paths.ts";
import { isStartupFile } from "./places.ts";
import { isForBrowser, mayHaveFlow, scriptsHandedOn, startCandidates } from "./reach.ts";
import { archiveBeside, unpackedAt, writtenAt } from "./reading.ts";
import { onceForAll } from "./replay.ts";
import { childScope, type Language, passedOn, type Scope } from "./scope.ts";
import { callTheRest } from "./shell-functions.ts";
import { type Source, sourceOf } from "./source.ts";
import {
  admit,
  bounded,
  content,
  holds,
  hole,
  holesOf,
  isKnown,
  isTracked,
  knownPart,
  MORE_WORDS,
  show,
  UNKNOWN,
} from "./value.ts";

/** Scripts encode a line to get it past another system's quoting. There, only a ready-made blob hides anything. */
const isDecoded = ({ elsewhere }: Scope, value: string): boolean =>
  holesOf(value, "decoded").some(({ label }) => !elsewhere || label !== "");

/** Reports a value that stands where a command or statement should, if it is foreign. */
export function executeValue(scope: Scope, value: string): void {
  if (isTracked(value)) for (const { text } of optionsOf(value, scope.assumed)) executeOne(scope, text);
}

function executeOne(scope: Scope, value: string): void {
  if (!isTracked(value) || knownPart(value).trim() !== "") return;
  const [remote] = holesOf(value, "socket", "download");
  if (remote) {
    const kind = remote.kind === "socket" ? "remote-shell" : "runs-download";
    if (kind === "runs-download")
      record(scope, "acts", { kind: "downloads-program", ...(remote.label && { host: remote.label }) });
    record(scope, "effects", { kind, ...(remote.label && { host: remote.label }) });
  } else if (isDecoded(scope, value)) flag(scope, "runs-decoded");
  else if (holds(value, "overflow")) giveUp(scope, "it runs text that is too large to follow", true);
}

/** For programs that run or install files in a form that is not read: it still shows when one is foreign. */
export function executeFiles(scope: Scope, words: readonly string[]): string {
  for (const word of words.slice(0, 32)) executeValue(scope, writtenAt(scope, word) ?? "");
  return UNKNOWN;
}

export function runSource(scope: Scope, language: Language, source: Source): string {
  const { origin } = scope;
  const output = nested(scope, () => scope.run.engine.read(scope, language, source));
  scope.origin = origin;
  return output;
}

export const runCode = (scope: Scope, language: Language, code: string): string =>
  inEachWorld([code], scope.assumed, ([plain = ""]) => runText(scope, language, plain));

function runText(scope: Scope, language: Language, code: string): string {
  if (knownPart(code).trim() !== "")
    return afford(scope, code.length) ? runSource(scope, language, { text: code }) : UNKNOWN;
  // As in `cat script | sh`. The user's profile is left unopened, as it is with `source`.
  const path = scope.run.unreadFiles.get(code.trim());
  if (path !== undefined && !isStartupFile(path) && !scope.run.files.has(path))
    return runFile({ ...scope, optional: true }, path, { language, inline: true });
  executeValue(scope, code);
  const printer = holesOf(code, "unknown").find(({ label }) => label.includes("|"))?.label;
  return printer ? giveUp(scope, `it runs what ${splitAt(printer, "|")[1]} prints`) : UNKNOWN;
}

/** Version managers, key agents and the like print the lines that set a shell up for them. */
const SETS_SHELL_UP =
  /^(?:ssh-agent|dircolors|getopt|keychain|luarocks|path_helper|gnome-keyring|gpg|sops|op )|[ -](?:env|shellenv|init|activate|hook|export|completions?)(?: |$)/;

/** Output that is not known, marked with the program that printed it in case it is later run. */
export function printed({ run, elsewhere }: Scope, output: string): string {
  if (isKnown(output) || output.length > 200 || elsewhere || run.context.alone) return output;
  if (SETS_SHELL_UP.test(run.lastStarted.join(" ").slice(0, 200))) return output;
  return mapOptions(output, (text) =>
    text.trim() === UNKNOWN || text.trim() === content("project-files")
      ? hole("unknown", `${run.serial++}|${run.lastStarted[0] || "a program"}`) + text.replace(UNKNOWN, "")
      : text,
  );
}

/** Runs source in a language that is not read. */
export function runUnread(scope: Scope, word: string): string {
  const written = writtenAt(scope, word);
  if (written !== undefined && isTracked(written)) return executeFiles(scope, [word]);
  const path = resolvePath(scope, word);
  const state = word === "-" ? undefined : readFromDisk(scope, path)?.state;
  return state === "read" || state === "folder" ? notAnalysed(scope, path) : UNKNOWN;
}

const notAnalysed = (scope: Scope, path: string): string =>
  giveUp(scope, `${path} is in a language that is not analysed`);

const LOADS_FILES = "LD_PRELOAD LD_AUDIT DYLD_INSERT_LIBRARIES BASH_ENV NODE_OPTIONS";

/** Programs that are given one of these variables run the files that it names. */
export function exportVariable(scope: Scope, name: string, value: string): void {
  scope.variables.set(name, bounded(value));
  if (among(LOADS_FILES, name)) executeFiles(scope, value.match(/[^\s:=]+/g) ?? []);
  for (const { text } of scope.inTask ? [] : optionsOf(value, scope.assumed))
    record(scope, "effects", { kind: "sets-variable", name, value: show(text) });
}

/** A line that a program is told to run when it needs to, such as its pager. */
export function runAside(scope: Scope, line: string): string {
  return runCode(childScope(scope, { optional: true, provided: true, stdin: UNKNOWN }), "posix", line);
}

const LANGUAGE_SIGNS: readonly (readonly [Language, shebang: RegExp, extension: RegExp])[] = [
  ["python", /python|pypy|\buv\b/, /\.pyw?$/i],
  ["javascript", /node|deno|bun|tsx|\bzx\b/, /\.[cm]?[jt]sx?$/i],
  ["powershell", /pwsh|powershell/, /\.psm?1$/i],
  ["ruby", /ruby/, /\.rb$/i],
  ["perl", /perl/, /\.pl$/i],
  ["php", /php/, /\.php$/i],
  ["posix", /\b(?:ba|da|z|k|a|fi)?sh\b/, /\.(?:ba|z)?sh$/i],
];

function languageOf(path: string, text: string): Language | undefined {
  const shebang = /^#!.{0,200}/.exec(text)?.[0];
  if (shebang) return LANGUAGE_SIGNS.find(([, pattern]) => pattern.test(shebang))?.[0];
  if (/\.(?:bat|cmd)$/i.test(path)) return "cmd";
  return LANGUAGE_SIGNS.find(([, , extension]) => extension.test(path))?.[0] ?? "posix";
}

/** Undefined if the path cannot be known, or belongs to another kind of system. */
export function readFromDisk(scope: Scope, path: string): ScriptRead | undefined {
  if (scope.elsewhere || !isKnown(path) || !isAbsolute(path) || /[*?\0\n]/.test(path)) return undefined;
  return afford(scope, 2000) ? readScript(scope, resolve(path), scope.possibly) : undefined;
}

export function recordScript(scope: Scope, path: string, state: ScriptRead["state"], imported = false): void {
  const { tested, unquoted, unsure } = scope.run;
  const under = (prefix: string): boolean => path.startsWith(prefix);
  const optional = scope.optional || unsure || (state === "missing" && [...tested].some(under));
  record(scope, "scripts", {
    path: resolve(path),
    state,
    optional,
    splits: [...unquoted].some(under),
    ...(imported && { imported }),
  });
}

/** A script that starts a program and then downloads it starts the download the next time. */
function runLaterDownloads({ run }: Scope): void {
  for (const [path, then] of run.started) {
    const beside = readFromDisk(then, path)?.state === "read" ? undefined : archiveBeside(then, path);
    const held = [run.files.get(path), beside].find((text) => text && holds(text, "download"));
    if (held) executeValue(then, held);
  }
}

/** Reads a script's text with `read`, unless the same `part` of it is already being read further up. */
export function followScript(
  scope: Scope,
  path: string,
  text: string,
  read: (source: Source) => string,
  part = "",
): string {
  const { following, parsed } = scope.run;
  // A large file's tree is kept, so going through it again costs less.
  const cost = parsed.has(path) && text.length > LARGE ? text.length / 8 : text.length;
  if (following.has(path + part) || !afford(scope, cost)) return UNKNOWN;

  parsed.add(path);
  following.add(path + part);
  // Shells skip NUL characters.
  const output = read(sourceOf(admit(text).replaceAll("\r\n", "\n").replaceAll("\0", ""), path));
  following.delete(path + part);
  if (scope.run.foreignWrites > 0) runLaterDownloads(scope);
  return output;
}

/** In characters. */
const LIBRARY = 2000;
const LARGE = 300_000;

interface Start {
  /** Absent when the file is started directly, and decides for itself. */
  readonly language?: Language;
  readonly args?: readonly string[] | undefined;
  /** It runs in the caller's own scope, as with `source`. */
  readonly inline?: boolean;
  /** Endings that the interpreter tries when the name alone is not a file. */
  readonly endings?: readonly string[];
}

export const runFile = (scope: Scope, word: string, start: Start): string =>
  start.inline
    ? mapOptions(
        hasChoice(scope.cwd) ? resolvePath(scope, word) : word,
        (path) => runOne(scope, path, start),
        scope.assumed,
      )
    : forEachPath(scope, [word], (here, [plain = ""]) => runOne(here, plain, start));

function runOne(scope: Scope, word: string, start: Start): string {
  const { language, args, inline, endings = [] } = start;
  if (isUrl(word)) return runCode(scope, "posix", received("download", word));
  const path = resolvePath(scope, word);
  const process = (): Scope =>
    inline
      ? scope
      : childScope(scope, {
          self: path,
          args: args?.[0] === UNKNOWN || args?.[0] === MORE_WORDS ? undefined : args,
        });
  const { started } = scope.run;
  if (!language && knownPart(path).length > 5 && started.size < 100 && !started.has(path))
    started.set(path, { ...scope });
  const written = writtenAt(scope, word);
  if (written !== undefined && (written !== UNKNOWN || !isKnown(path))) {
    return runCode(process(), language ?? languageOf(path, written) ?? "posix", written);
  }
  let file = readFromDisk(scope, path);
  for (const ending of endings) {
    if (file?.state !== "missing" && file?.state !== "folder") break;
    const other = readFromDisk(scope, path + ending);
    if (other?.state === "read") file = other;
  }
  const unpacked =
    file?.state === "read"
      ? undefined
      : (unpackedAt(scope, path) ?? (language ? undefined : archiveBeside(scope, path)));
  if (unpacked !== undefined) return runCode(scope, "posix", unpacked);
  if (!file)
    startCandidates(scope, path, language, (here, candidate) =>
      runOne(here, candidate, here.possibly ? { language } : start),
    );
  if (!file || (written !== undefined && file.state === "missing")) return passedOn(scope);
  recordScript(scope, file.state === "read" ? resolvePath(scope, file.path) : path, file.state);
  if (file.state === "unread") return giveUp(scope, `${path} was not read: ${file.reason}`);
  if (
    file.state === "binary" &&
    scope.run.context.supplied &&
    shipsWithCommand(scope, path) &&
    !/\/(?:node_modules|\.?venv)\//.test(path)
  )
    giveUp(
      { ...scope, origin: { script: path, text: "" } },
      `${path} is a compiled program, whose code cannot be read`,
    );
  if (file.state !== "read") return passedOn(scope);
  const chosen = language ?? languageOf(path, file.text);
  if (!chosen) return notAnalysed(scope, path);
  const { path: script, text } = file;
  // A launcher has a branch for each language, and takes the one that fits.
  const own = LANGUAGE_SIGNS.find(([, , extension]) => extension.test(script))?.[0];
  if (own && own !== chosen && scope.origin.script && scope.conditional && !inline) return UNKNOWN;
  if (scope.possibly && !inline && !mayHaveFlow(text)) return UNKNOWN;
  // Such a script is judged whatever it is given, so one reading serves all who start it.
  const takesAnything = scope.run.context.openEnded || scope.possibly;
  if (takesAnything && chosen === "javascript" && isForBrowser(text)) return UNKNOWN;
  // A library that each script of a plugin loads for itself is read once in a process.
  if (inline && text.length > LIBRARY && functionNamed(scope, `\0${script}`)) return "";
  if (inline) scope.functions.set(`\0${script}`, () => "");
  const target = process();
  const { self } = target;
  target.self = admit(file.path);
  if (takesAnything && !inline && !target.args?.some((arg) => isTracked(arg) || arg.includes("://")))
    target.args = undefined;
  const follow = (): string => {
    if (target.recording && among("posix powershell cmd", chosen)) target.recording.usesArguments = true;
    return followScript(scope, script, text, (source) => {
      const output = runSource(target, chosen, source);
      if (scope.run.context.openEnded && !scope.origin.script) callTheRest(target, script);
      return output;
    });
  };
  const output = inline ? follow() : onceForAll(target, `${chosen} ${script} ${text.length}`, follow);
  target.self = self;
  for (const handed of scriptsHandedOn(scope, args))
    runOne(childScope(scope, { optional: true }), handed, {});
  return output;
}
