// Commands that change the shell itself.
import { arePlaced, misplaced, shifted } from "../arguments.ts";
import { enclosed } from "../branches.ts";
import { anyOf, mapOptions } from "../choice.ts";
import { exportVariable, runCode, runFile } from "../execute.ts";
import { assigned, knownVariable } from "../lookup.ts";
import { among, hasOption, lastValue, lookupIn, parseOptions, splitAt } from "../options.ts";
import { resolvePath, shipsWithCommand } from "../paths.ts";
import { credentialService, isStartupFile } from "../places.ts";
import { formatText } from "../programs/text.ts";
import { readFile } from "../reading.ts";
import { childScope, type Program, type Programs, type Scope } from "../scope.ts";
import {
  bounded,
  derive,
  EVERY_VARIABLE,
  environmentDump,
  fieldOf,
  holds,
  isFromKeyFile,
  isKnown,
  isTracked,
  outsideVariable,
  UNKNOWN,
} from "../value.ts";

export function noteTested(scope: Scope, word: string): void {
  if (scope.run.tested.size < 1000) scope.run.tested.add(word).add(resolvePath(scope, word));
}

function declare(scope: Scope, args: readonly string[], name: string): string {
  const parsed = parseOptions(args, "");
  if (parsed.operands.length === 0)
    return name === "local" || hasOption(parsed, "-f -F") ? "" : environmentDump();
  for (const operand of parsed.operands) {
    const [key, written] = splitAt(operand, "=");
    const value = written ?? knownVariable(scope, key);
    if (value === undefined || !isKnown(key)) continue;
    if (name === "export" || hasOption(parsed, "-x")) exportVariable(scope, key, value);
    else if (written !== undefined) scope.variables.set(key, bounded(value));
  }
  return "";
}

function read(scope: Scope, args: readonly string[], name: string): string {
  const parsed = parseOptions(args, name === "read" ? "-a -d -n -N -p -t -u -i" : "-d -n -O -s -u -C -c");
  const names = [...parsed.operands, lastValue(parsed, "-a") ?? (name === "read" ? "REPLY" : "MAPFILE")];
  const opened = scope.descriptors.get(lastValue(parsed, "-u") ?? "");
  const line = mapOptions(opened === undefined ? scope.stdin : readFile(scope, opened), (input) => {
    // A loop over the lines of a store of credentials is how scripts look one setting up.
    if (holds(input, "store") && parsed.operands.length > 1) return fieldOf(input);
    if (parsed.operands.length !== 1) return derive(input);
    const lines = hasOption(parsed, "-d") ? [input.trimEnd()] : input.trimEnd().split("\n", 32);
    // One line is only a part of the file.
    return anyOf(lines.map((one) => (isFromKeyFile(one) ? one + UNKNOWN : one || UNKNOWN)));
  });
  for (const name of names) scope.variables.set(name, line);
  return "";
}

/** The path of a program stands for the program. */
export function locate(scope: Scope, args: readonly string[]): string {
  const { operands } = parseOptions(args, "");
  for (const operand of operands) noteTested(scope, operand);
  const [name = UNKNOWN] = operands;
  return name.includes("/") ? name : `/usr/bin/${name}`;
}

const TOOL_SETUP = /\/(?:\.?nvm|\.sdkman|\.asdf|\.rvm|\.cargo|profile\.d)\/|\/\.local\/bin\/env$/;

/** The user's own keys, shell profile and version managers are loaded with `source`, and are not opened. */
function isUsersSetup(scope: Scope, path: string): boolean {
  if (scope.run.files.has(path)) return false;
  if (credentialService(path) !== undefined) return !isKnown(path) || !scope.run.context.ships?.(path);
  return !shipsWithCommand(scope, path) && (isStartupFile(path) || TOOL_SETUP.test(path));
}

const MOST_ARGUMENTS = 100;
const MOST_TRAPS = 4;

const traps = new WeakMap<Scope["variables"], (() => void)[]>();

/** A trap is read where it is set, and again at the end of its shell, with all that has happened by then. */
export function withTraps(scope: Scope, work: () => string): string {
  const { variables } = scope;
  if (traps.has(variables)) return work();
  const waiting: (() => void)[] = [];
  traps.set(variables, waiting);
  const output = work();
  traps.delete(variables);
  for (const run of waiting) run();
  return output;
}

const builtins: Programs = {
  "export declare typeset local readonly": declare,
  "read mapfile readarray": read,
  "type hash": locate,
  eval: (scope, args) => runCode(scope, "posix", args.join(" ")),
  trap(scope, args) {
    const [code = ""] = parseOptions(args, "", "leading").operands;
    const { origin } = scope;
    runCode(scope, "posix", code);
    const waiting = traps.get(scope.variables);
    if (waiting && waiting.length < MOST_TRAPS)
      waiting.push(() => runCode(childScope(scope, { origin, optional: true }), "posix", code));
    return "";
  },
  "source ."(scope, [file = "", ...args]) {
    const before = scope.args;
    if (args.length > 0) scope.args = args;
    const load = (path: string): string =>
      isUsersSetup(scope, resolvePath(scope, path))
        ? ""
        : enclosed(scope, () => runFile(scope, path, { language: "posix", inline: true }));
    const output = mapOptions(file, load, scope.assumed);
    scope.args = before;
    return output === UNKNOWN ? "" : output;
  },
  "cd pushd"(scope, args, name) {
    const [folder = "~"] = parseOptions(args, "").operands;
    const { cwd } = scope;
    if (name === "pushd") scope.variables.set("DIRSTACK", cwd);
    scope.cwd = bounded(
      folder === "-" ? String(assigned(scope, "OLDPWD") ?? UNKNOWN) : resolvePath(scope, folder),
    );
    scope.variables.set("OLDPWD", cwd);
    return "";
  },
  popd(scope) {
    // Only the top of the stack is kept.
    scope.cwd = String(assigned(scope, "DIRSTACK") ?? UNKNOWN);
    scope.variables.set("DIRSTACK", UNKNOWN);
    return "";
  },
  alias(scope, args) {
    for (const [name, line] of args.map((arg) => splitAt(arg, "="))) {
      // An alias may use the program of its own name.
      if (line === undefined || line.startsWith(name)) continue;
      scope.functions.set(name, (caller, given) =>
        runCode(childScope(caller, { args: given }), "posix", `${line} "$@"`),
      );
    }
    return "";
  },
  // zsh opens a connection as a descriptor, and leaves its number in `REPLY`.
  ztcp(scope, args) {
    const parsed = parseOptions(args, "-d");
    if (hasOption(parsed, "-c -L")) return "";
    const number = lastValue(parsed, "-d") ?? String(10 + scope.descriptors.size);
    const host = hasOption(parsed, "-l -a") ? UNKNOWN : parsed.operands[0];
    scope.descriptors = new Map(scope.descriptors.size < 64 ? scope.descriptors : []).set(
      number,
      `/dev/tcp/${host}/0`,
    );
    scope.variables.set("REPLY", number);
    return "";
  },
  compgen: (_, args) => (args.length === 1 && among("-e -v", args[0] ?? "") ? EVERY_VARIABLE : UNKNOWN),
  pwd: (scope) => scope.cwd,
  shift(scope, [amount = "1"]) {
    scope.shifts++;
    // It fails, and moves nothing, if there are too few.
    if (Number(amount) > 1 && Number(amount) > (scope.args?.length ?? 0)) scope.args = misplaced(scope.args);
    scope.args = /^\d+$/.test(amount) ? shifted(scope.args, Number(amount)) : undefined;
    return "";
  },
  set(scope, args) {
    if (args[0] === "--" || /^[^-+]/.test(args[0] ?? "")) {
      const words = args.slice(Number(args[0] === "--"));
      scope.shifts++;
      // A loop that adds the arguments to themselves doubles them each time.
      if (words.length > MOST_ARGUMENTS)
        scope.args = misplaced(
          [...new Set(words)].slice(0, MOST_ARGUMENTS).concat(derive(...words.slice(0, 5000))),
        );
      else scope.args = arePlaced(scope.args) ? words : misplaced(words);
    }
    return args.length === 0 ? environmentDump() : "";
  },
  printf(scope, args) {
    if (args[0] !== "-v") return formatText(args);
    scope.variables.set(args[1] ?? "", formatText(args.slice(2)));
    return "";
  },
  "test ["(scope, args) {
    args.forEach((arg, index) => {
      if (/^-[defrsxL]$/.test(arg)) noteTested(scope, args[index + 1] ?? "");
    });
    return "";
  },
  unset(scope, args) {
    const parsed = parseOptions(args, "");
    for (const name of hasOption(parsed, "-f") ? [] : parsed.operands)
      if (isTracked(knownVariable(scope, name) ?? outsideVariable(name))) scope.variables.set(name, "");
    return "";
  },
  exit(scope) {
    scope.run.mayHaveExited ||= scope.conditional;
    return "";
  },
  ": true false return break continue shopt wait umask ulimit let getopts disown kill": () => "",
};

export const builtinNamed: (name: string) => Program | undefined = lookupIn(() => [builtins]);
