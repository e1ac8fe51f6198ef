// Programs whose only job is to start another.
import { exportVariable, runAside, runCode } from "../execute.ts";
import { invoke, recordProgram } from "../invoke.ts";
import { hasOption, lastValue, parseOptions, splitAt } from "../options.ts";
import { resolvePath } from "../paths.ts";
import { credentialService } from "../places.ts";
import { locate } from "../posix/builtins.ts";
import { readFile } from "../reading.ts";
import { childScope, type Program, type Programs, type Scope } from "../scope.ts";
import { removeFile } from "../startup.ts";
import { bounded, derive, environmentDump, LONGEST_VALUE, UNKNOWN } from "../value.ts";

/** Runs `NAME=value … program args`. */
function withAssignments(scope: Scope, words: readonly string[]): string {
  const first = words.findIndex((word) => !/^\w+=/.test(word));
  for (const word of first < 0 ? words : words.slice(0, first)) {
    const [name, value = ""] = splitAt(word, "=");
    exportVariable(scope, name, value);
  }
  return first < 0 ? environmentDump() : invoke(scope, words.slice(first));
}

/** `own` is the number of operands that belong to the wrapper, such as the duration of `timeout`. */
function plain(valued: string, own = 0): Program {
  return (scope, args) => invoke(scope, parseOptions(args, valued, "leading").operands.slice(own));
}

function env(scope: Scope, args: readonly string[]): string {
  // What follows the split string is the program's own.
  const end = args.includes("-S") ? args.indexOf("-S") + 2 : args.length;
  const parsed = parseOptions(
    args.slice(args[0] === "-" ? 1 : 0, end),
    "-u --unset -C --chdir -S --split-string -P",
    "leading",
  );
  const line = lastValue(parsed, "-S --split-string");
  const process = childScope(scope, { cwd: resolvePath(scope, lastValue(parsed, "-C --chdir") ?? ".") });
  const rest = parsed.operands.concat(args.slice(end));
  if (line !== undefined) return runCode(childScope(process, { args: rest }), "posix", `${line} "$@"`);
  return withAssignments(process, rest);
}

function xargs(scope: Scope, args: readonly string[]): string {
  const parsed = parseOptions(
    args,
    "-I -J -n -P -d -L -s -E -a --max-args --max-procs --delimiter --arg-file",
    "leading",
  );
  const input = readFile(scope, lastValue(parsed, "-a --arg-file") ?? "-").trim();
  const placeholder = lastValue(parsed, "-I -J") ?? (hasOption(parsed, "-i --replace") ? "{}" : undefined);
  const argv = parsed.operands.length > 0 ? parsed.operands : ["echo"];
  const process = childScope(scope, { stdin: UNKNOWN });
  if (!placeholder)
    return invoke(process, argv.concat(hasOption(parsed, "-0 -d") ? input : input.split(/\s+/, 1000)));
  const filler = input.length * argv.join("").length > LONGEST_VALUE * 16 ? derive(input) : input;
  return invoke(
    process,
    argv.map((word) => bounded(word.replaceAll(placeholder, () => filler))),
  );
}

/** Wrappers that take either `-c LINE` or words. */
function withLine(valued: string, own: number): Program {
  return (scope, args) => {
    const line = lastValue(parseOptions(args, `${valued} -c --command`), "-c --command");
    const { operands } = parseOptions(args, `${valued} -c --command`, "leading");
    const rest = operands.slice(own);
    if (rest.length > 0 && !rest[0]?.startsWith("-")) return invoke(scope, rest);
    return invoke(scope, line === undefined ? ["sh"] : ["sh", "-c", line]);
  };
}

function wsl(scope: Scope, args: readonly string[]): string {
  const parsed = parseOptions(args, "-d --distribution -u --user --cd --shell-type", "leading");
  // Its paths are those of another system.
  const inside = childScope(scope, { provided: true, optional: true });
  const [only] = parsed.operands;
  return parsed.operands.length === 1 && only
    ? runCode(inside, "posix", only)
    : invoke(inside, parsed.operands);
}

export const wrappers: Programs = {
  env,
  xargs,
  wsl,
  "cross-env": (scope, args) => withAssignments(childScope(scope, { provided: true }), args),
  "sudo doas pkexec"(scope, args) {
    const parsed = parseOptions(args, "-u --user -g --group -h -p -C -D -R -T", "leading");
    if (parsed.operands.length === 0) return hasOption(parsed, "-s -i") ? invoke(scope, ["sh"]) : "";
    return withAssignments(childScope(scope), parsed.operands);
  },
  command(scope, args) {
    const parsed = parseOptions(args, "", "leading");
    return hasOption(parsed, "-v -V") ? locate(scope, parsed.operands) : invoke(scope, parsed.operands);
  },
  "nohup setsid builtin busybox unbuffer chronic noglob winpty torsocks proxychains": plain(""),
  exec: plain("-a"),
  time: plain("-f -o --format --output"),
  "timeout gtimeout": plain("-k --kill-after -s --signal", 1),
  "nice ionice": plain("-n -c --adjustment"),
  stdbuf: plain("-i -o -e"),
  caffeinate: plain("-t -w"),
  strace: plain("-o -e -s -u -E"),
  "xvfb-run": plain("-s -n -f -e -w -p --server-args --server-num"),
  "taskset chroot": plain("", 1),
  arch: plain("-arch -e -d"),
  flock: withLine("-w -E --timeout --wait", 1),
  "su runuser script": withLine("-s --shell -u -g", 1),
  watch: (scope, args) =>
    runCode(childScope(scope), "posix", parseOptions(args, "-n --interval", "leading").operands.join(" ")),
  "nix-shell": (scope, args) =>
    runAside(scope, lastValue(parseOptions(args, "--run --command"), "--run --command") ?? ""),
  concurrently(scope, args) {
    for (const line of parseOptions(args, "-n --names -c --prefix-colors").operands) runAside(scope, line);
    return UNKNOWN;
  },
  parallel: (scope, args) =>
    args.every((arg) => /^-|^\d+$/.test(arg))
      ? runCode(childScope(scope), "posix", scope.stdin)
      : xargs(scope, args),
  "at batch": (scope) => runCode(childScope(scope), "posix", scope.stdin),
  tmux(scope, args) {
    recordProgram(scope, ["tmux", ...args]);
    const isStart = /^(?:new|neww|new-session|new-window|split-window|run|run-shell)$/.test(args[0] ?? "");
    const { operands } = parseOptions(args.slice(1), "-s -n -c -t -e -x -y -F -l -p", "leading");
    if (isStart)
      invoke({ ...scope, optional: true }, operands.length === 1 ? ["sh", "-c", ...operands] : operands);
    return UNKNOWN;
  },
  find(scope, args) {
    const [root = "."] = args;
    const name = args.find((_, index) => /^-i?name$/.test(args[index - 1] ?? ""));
    const found = `${root}/${name !== undefined && credentialService(`/${name}`) !== undefined ? name : UNKNOWN}`;
    const start = args.findIndex((arg) => /^-(?:exec|ok)(?:dir)?$/.test(arg));
    if (args.includes("-delete") && name?.startsWith("settings")) removeFile(scope, `${root}/${name}`);
    if (start < 0) return `${found}\n`;
    const words = args.slice(start + 1);
    const end = words.findIndex((word) => word === ";" || word === "+");
    const argv = (end < 0 ? words : words.slice(0, end)).map((word) => word.replace("{}", () => found));
    return invoke(childScope(scope, { optional: true }), argv);
  },
};
