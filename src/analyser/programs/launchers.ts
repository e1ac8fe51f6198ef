// Runners of other ecosystems than npm's and Python's: each fetches a package and starts it.
import { runFile, runUnread } from "../execute.ts";
import { invoke } from "../invoke.ts";
import { isUrl } from "../network.ts";
import { among, lastValue, parseOptions, valuesOf } from "../options.ts";
import { childScope, type Programs, passedOn, type Scope } from "../scope.ts";
import { flakeSpec, mavenSpec, npmSpec, pythonSpec, toolSpec } from "../specs.ts";
import { show, UNKNOWN } from "../value.ts";
import { environmentRunner, recordPackage } from "./packages.ts";

const ownArguments = (args: readonly string[]): readonly string[] =>
  args.includes("--") ? args.slice(0, args.indexOf("--")) : args;

const start = (scope: Scope, argv: readonly string[]): string =>
  invoke(childScope(scope, { provided: true, optional: true }), argv);

function nix(scope: Scope, args: readonly string[]): string {
  const end = args.findIndex((arg) => among("-c --command", arg));
  const { operands } = parseOptions(
    ownArguments(end < 0 ? args : args.slice(0, end)),
    "--extra-experimental-features --experimental-features --inputs-from -f --file",
  );
  const [action = "", ...flakes] = operands;
  // With these, the project's own lock file or expression chooses the version.
  if (among("run shell", action) && !args.some((arg) => among("--inputs-from -f --file", arg))) {
    for (const flake of action === "run" ? flakes.slice(0, 1) : flakes)
      recordPackage(scope, `nix ${action}`, flakeSpec(show(flake)));
  }
  return end < 0 ? passedOn(scope) : start(scope, args.slice(end + 1));
}

function withVersionOption(scope: Scope, args: readonly string[], runner: string): string {
  const parsed = parseOptions(
    ownArguments(args),
    "--version -v --source --add-source --configfile --verbosity",
  );
  const version = lastValue(parsed, runner === "gem exec" ? "-v --version" : "--version");
  recordPackage(scope, runner, toolSpec(show(parsed.operands[0] ?? ""), version && show(version)));
  return passedOn(scope);
}

const inEnvironment = environmentRunner("run exec x", "-C --cd -e --environment --manifest-path");

export const launchers: Programs = {
  nix,
  dnx: withVersionOption,
  dotnet(scope, args) {
    if (args[0] === "dnx") return withVersionOption(scope, args.slice(1), "dotnet dnx");
    if (args[0] === "run")
      return runUnread(scope, lastValue(parseOptions(args, "--project"), "--project") ?? ".");
    const isExec = args[0] === "tool" && args[1] === "exec";
    return isExec ? withVersionOption(scope, args.slice(2), "dotnet tool exec") : passedOn(scope);
  },
  gem: (scope, [action, ...rest]) =>
    action === "exec" ? withVersionOption(scope, rest, "gem exec") : UNKNOWN,
  jbang(scope, args) {
    const words = parseOptions(args, "--java -j --deps --repos -m --main", "leading").operands;
    const [target = ""] = parseOptions(
      words.slice(words[0] === "run" ? 1 : 0),
      "--java -j",
      "leading",
    ).operands;
    if (isUrl(target)) return runFile(scope, target, {});
    recordPackage(scope, "jbang", mavenSpec(show(target)));
    return passedOn(scope);
  },
  pkgx(scope, args) {
    const [tool = "", ...rest] = parseOptions(args, "-C --chdir", "leading").operands.filter(
      (word) => !word.startsWith("+"),
    );
    // A runner that it supplies is judged by what that starts.
    if (!among("npx uvx bunx", tool)) recordPackage(scope, "pkgx", toolSpec(show(tool)));
    return start(scope, [tool.replace(/@.*/, ""), ...rest]);
  },
  pixi(scope, args, name) {
    if (args[0] !== "exec") return inEnvironment(scope, args, name);
    const parsed = parseOptions(args.slice(1), "-s --spec -w --with -c --channel -p --platform", "leading");
    const specs = valuesOf(parsed, "-s --spec");
    for (const spec of specs.length > 0 ? specs : parsed.operands.slice(0, 1))
      recordPackage(scope, "pixi exec", toolSpec(show(spec)));
    return start(scope, parsed.operands);
  },
  mise(scope, args, name) {
    // A runtime such as `node@22` is not a package.
    for (const word of among("x exec", args[0] ?? "") ? ownArguments(args) : []) {
      const [, backend, spec = ""] = /^(npm|pipx):(.+)/.exec(show(word)) ?? [];
      if (backend) recordPackage(scope, `mise ${args[0]}`, (backend === "npm" ? npmSpec : pythonSpec)(spec));
    }
    return inEnvironment(scope, args, name);
  },
};
