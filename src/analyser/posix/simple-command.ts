// One simple command: its assignments, its words, and the function, builtin or program that it starts.
import { notePrinted } from "../answers.ts";
import { arePlaced } from "../arguments.ts";
import { afford, nested } from "../budget.ts";
import { hasChoice } from "../choice.ts";
import { exportVariable } from "../execute.ts";
import { invoke, recordProgram } from "../invoke.ts";
import { assigned, functionNamed, knownVariable, variable } from "../lookup.ts";
import { among } from "../options.ts";
import { echo } from "../programs/text.ts";
import { readFile } from "../reading.ts";
import { childScope, distinctUnknown, type Scope } from "../scope.ts";
import type { Source } from "../source.ts";
import { bounded, holesOf, isKnown, knownPart, UNKNOWN } from "../value.ts";
import { FIELD, forEachArgv } from "../variables.ts";
import { builtinNamed } from "./builtins.ts";
import { withRedirects } from "./redirects.ts";
import type { Assignment, SimpleCommand } from "./syntax.ts";
import { FIRST_ARGUMENT } from "./tests.ts";
import { expandText, expandWord } from "./words.ts";

export interface Walk extends Source {
  /** A variable may hold something else in a later round. */
  readonly inLoop?: boolean;
  /** The words of the `for` loops that are running, by their variables. */
  readonly round?: ReadonlyMap<string, string>;
  /** What `local` has hidden in the function that is running. */
  readonly hidden?: Map<string, string | readonly string[] | undefined>;
  /** Its variables that `local -n` has made stand for the caller's, with the names of those. */
  readonly references?: Map<string, string>;
}

function assign(scope: Scope, { name, value, append, index }: Assignment): string {
  const old = assigned(scope, name);
  if (value.type === "ArrayValue" || index) {
    const kept = (append || index) && typeof old === "object" && old.length < 1000 ? old : [];
    const key = index ? expandText(scope, index) : "";
    const added =
      value.type === "ArrayValue"
        ? value.elements.flatMap((word) => expandWord(scope, word))
        : [(/^\d*$/.test(key) ? "" : `[${key}]=`) + expandText(scope, value)];
    scope.variables.set(name, kept.concat(added));
    return UNKNOWN;
  }
  const text = expandText(scope, value);
  const whole =
    text === UNKNOWN && !append
      ? distinctUnknown(scope)
      : bounded(append ? (knownVariable(scope, name) ?? "") + text : text);
  if (FIRST_ARGUMENT.test(value.text) && arePlaced(scope.args)) scope.run.argumentCopies.set(name, whole);
  scope.variables.set(name, whole);
  return whole;
}

function dispatch(scope: Scope, argv: readonly string[]): string {
  const [name = "", ...args] = argv;
  if (hasChoice(name) || name.includes(FIELD))
    return forEachArgv([name], scope.assumed, (words) => dispatch(scope, [...words, ...args]));
  // `$SUDO` is that program, or nothing.
  if (knownPart(name) === "" && /sudo/i.test(holesOf(name, "variable")[0]?.label ?? ""))
    return dispatch(scope, args);
  const own = functionNamed(scope, name);
  if (own) return own(scope, args);
  if (among("builtin command", name) && builtinNamed(args[0] ?? ""))
    return nested(scope, () => dispatch(scope, args));
  const builtin = name === "echo" ? echo : builtinNamed(name);
  if (builtin && !scope.run.context.openEnded) recordProgram(scope, argv, true);
  if (builtin)
    return builtin(
      scope,
      // What `set` is given stays a list of words.
      name === "set" ? args : args.map((arg) => arg.replaceAll(FIELD, " ")),
      name,
    );
  const prefix = knownPart(name);
  if (!isKnown(name) && /^\w+$/.test(prefix) && afford(scope, scope.functions.size * 20)) {
    // `"run_$1"` may be any of the functions whose names start so.
    for (const [candidate, call] of [...scope.functions]) if (candidate.startsWith(prefix)) call(scope, args);
  }
  return invoke(scope, argv);
}

export function runCommand(scope: Scope, command: SimpleCommand, walk: Walk): string {
  const assignments = command.prefix.filter((entry) => entry.type === "Assignment");
  if (!command.name) {
    for (const assignment of assignments) assign(scope, assignment);
    // `$(<file)` prints the file.
    const [only] = command.redirects;
    if (assignments.length === 0 && only?.operator === "<" && only.target)
      return readFile(scope, expandText(scope, only.target));
    return withRedirects(scope, command.redirects, () => "");
  }
  const argv = expandWord(scope, command.name);
  for (const arg of command.args) {
    const declared = arg.type === "Assignment" ? arg.name : arg.text;
    if (argv[0] === "local" && walk.hidden && !walk.hidden.has(declared))
      walk.hidden.set(declared, scope.variables.get(declared));
    if (arg.type === "Word") for (const field of expandWord(scope, arg)) argv.push(field);
    else {
      const value = assign(scope, arg);
      if (argv[1] === "-n" && walk.references && /^\w+$/.test(value)) {
        walk.references.set(arg.name, value);
        scope.variables.set(arg.name, assigned(scope, value) ?? variable(scope, value));
        argv.push(arg.name);
      } else argv.push(arg.value.type === "ArrayValue" ? arg.name : `${arg.name}=${value}`);
    }
  }
  const isOwn = builtinNamed(argv[0] ?? "") ?? functionNamed(scope, argv[0] ?? "");
  const process = assignments.length === 0 || isOwn ? scope : childScope(scope);
  for (const assignment of assignments) {
    if (assignment.name !== "IFS") exportVariable(process, assignment.name, assign(process, assignment));
  }
  return withRedirects(
    process,
    command.redirects,
    () => {
      const output = dispatch(process, argv);
      // What `jq` builds is not followed, so its filter stands for it.
      if (among("echo printf cat jq", argv[0] ?? ""))
        notePrinted(process, argv[0] === "jq" ? argv.join(" ") : output);
      return output;
    },
    argv.length === 1 && argv[0] === "exec",
  );
}
