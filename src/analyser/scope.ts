// The state of one analysis, and of each process that it imagines.
import type { CommandContext, CommandFacts, Effect, Origin } from "../model/command.ts";
import { serviceOfToken } from "../model/hosts.ts";
import { LIMITS } from "../model/limits.ts";
import { partitionPoint } from "../model/search.ts";
import { admit, derive, hole, outsideVariable, UNKNOWN, withoutInput } from "./value.ts";

type Collected = { readonly [Key in keyof CommandFacts]: CommandFacts[Key][number][] };

interface Run {
  readonly context: CommandContext;
  readonly facts: Collected;
  readonly recorded: Set<string>;
  /** What the command has written, by path. A key that ends in `/` stands for all that is in a folder. */
  readonly files: Map<string, string>;
  /** The values that stand for files on the disk, with their paths. Such a file is only opened if it is run. */
  readonly unreadFiles: Map<string, string>;
  /** Files that the command has put in a `bin` folder, by name. */
  readonly installed: Map<string, string>;
  /** What happens to text written to a path that is really a pipe. */
  readonly pipes: Map<string, (text: string) => void>;
  /** Paths and program names whose existence the command has tested. */
  readonly tested: Set<string>;
  /** Known paths with a space in them that were expanded without quotes. */
  readonly unquoted: Set<string>;
  /** Variables that were set to the first argument, with its value. */
  readonly argumentCopies: Map<string, string>;
  /** The scripts that are being followed now. */
  readonly following: Set<string>;
  /** A value has depended on a branch or a default, or a build has run: a missing file proves nothing. */
  unsure: boolean;
  /** The first words of the program that was started last. */
  lastStarted: readonly string[];
  depth: number;
  budget: number;
  serial: number;
}

type ShellFunction = (caller: Scope, args: readonly string[]) => string;

export interface Scope {
  readonly run: Run;
  readonly parent?: Scope;
  readonly variables: Map<string, string | readonly string[]>;
  readonly functions: Map<string, ShellFunction>;
  /** Where open file descriptors lead. */
  descriptors: ReadonlyMap<string, string>;
  /** `$0`, and the arguments after it if they are known. */
  self: string;
  args: readonly string[] | undefined;
  cwd: string;
  stdin: string;
  origin: Origin;
  /** What runs here may fail or be skipped. */
  optional: boolean;
  /** Programs started here come from a runner or another system, not from `PATH`. */
  provided: boolean;
  /** In a project's build or test task, which sets variables for its own tools. */
  readonly inTask?: boolean;
  /** On another machine or in a container, whose files are not those on this disk. */
  readonly elsewhere?: boolean;
  /** It is elsewhere, but folders of this machine are mounted there. */
  readonly hasMounts?: boolean;
}

/** In characters handled, beyond one pass over the command itself. It bounds loops, calls and re-parsing. */
const BUDGET = 4 * LIMITS.textBytes;
const STEP_COST = 200;

export function startScope(context: CommandContext, text: string): Scope {
  return {
    run: {
      context,
      facts: { programs: [], scripts: [], packages: [], effects: [], acts: [], opaque: [] },
      recorded: new Set(),
      files: new Map(),
      unreadFiles: new Map(),
      installed: new Map(),
      pipes: new Map(),
      tested: new Set(),
      unquoted: new Set(),
      argumentCopies: new Map(),
      following: new Set(),
      unsure: false,
      lastStarted: [],
      depth: 0,
      budget: BUDGET,
      serial: 0,
    },
    variables: new Map(),
    functions: new Map(),
    descriptors: new Map(),
    self: UNKNOWN,
    args: undefined,
    cwd: context.cwd === undefined ? hole("variable", "PWD") : admit(context.cwd),
    stdin: context.followsInput ? hole("input") : UNKNOWN,
    origin: { text },
    optional: false,
    provided: false,
  };
}

/** A subshell or child process: it sees its parent's variables and cannot change them. */
export function childScope(parent: Scope, changes: Partial<Scope> = {}): Scope {
  return { ...parent, parent, variables: new Map(), functions: new Map(), ...changes };
}

/** A process on another machine or in a container. */
export const otherSystem = (scope: Scope, hasMounts = false): Scope =>
  childScope(scope, {
    elsewhere: true,
    hasMounts,
    provided: true,
    optional: true,
    cwd: hole("unknown", "elsewhere"),
  });

/** The output of a program that is not understood. It may be a filter, but seldom one of the agent's input. */
export const passedOn = ({ stdin }: Scope): string => derive(withoutInput(stdin));

/** An unknown value that can be told from all others, so that it can name one file. */
export const distinctUnknown = (scope: Scope): string => hole("unknown", String(scope.run.serial++));

/** Keeps a fact once, however often a loop or a function repeats it. */
export function record<Key extends keyof Collected>(
  { run, origin }: Scope,
  list: Key,
  fact: Collected[Key][number] extends infer Fact
    ? Fact extends unknown
      ? Omit<Fact, "origin">
      : never
    : never,
): void {
  const key = JSON.stringify([list, fact, origin.script, origin.line]);
  if (run.recorded.has(key)) return;
  run.recorded.add(key);
  (run.facts[list] as object[]).push({ ...(fact as object), origin });
}

export const flag = (scope: Scope, kind: Extract<Effect["kind"], "runs-decoded" | "disables-tls">): void =>
  record(scope, "effects", { kind });

/** A reason is given once for each file. */
export function giveUp(scope: Scope, reason: string, pastLimit = false): string {
  const key = `${reason}\n${scope.origin.script}`;
  if (!scope.run.recorded.has(key)) record(scope, "opaque", { reason, pastLimit });
  scope.run.recorded.add(key);
  return UNKNOWN;
}

export const tooDeep = (scope: Scope): string =>
  giveUp(scope, `it is nested more than ${LIMITS.nesting} deep`, true);

/** Whether work on `size` more characters is still affordable. */
export function afford(scope: Scope, size: number): boolean {
  scope.run.budget -= size + STEP_COST;
  if (scope.run.budget < 0) giveUp(scope, "it repeats or expands too much to follow", true);
  return scope.run.budget >= 0;
}

export function nested(scope: Scope, work: () => string): string {
  const { run } = scope;
  if (run.depth >= LIMITS.nesting) return tooDeep(scope);
  run.depth++;
  const output = work();
  run.depth--;
  return output;
}

/** A value about to be used again. Long ones are charged for, since a short line can copy them endlessly. */
export const reuse = (scope: Scope, value: string): string =>
  value.length < STEP_COST * 5 || afford(scope, value.length * 8) ? value : hole("overflow");

export function assigned(scope: Scope, name: string): string | readonly string[] | undefined {
  for (let current: Scope | undefined = scope; current; current = current.parent) {
    const value = current.variables.get(name);
    if (value !== undefined) return value;
  }
  return undefined;
}

export function functionNamed(scope: Scope, name: string): ShellFunction | undefined {
  let current: Scope | undefined = scope;
  while (current && !current.functions.has(name)) current = current.parent;
  return current?.functions.get(name);
}

const UNDER_HOME: Readonly<Record<string, string>> = {
  HOME: "",
  USERPROFILE: "",

  APPDATA: "/AppData/Roaming",
  LOCALAPPDATA: "/AppData/Local",
};

/** A variable's value, if the command or its configuration sets it. */
export function knownVariable(scope: Scope, name: string): string | undefined {
  const own = assigned(scope, name);
  if (own !== undefined) return reuse(scope, typeof own === "string" ? own : (own[0] ?? ""));
  const { variables, home } = scope.run.context;
  const given = Object.hasOwn(variables, name) ? variables[name] : undefined;
  if (given !== undefined && !serviceOfToken(name)) {
    return reuse(
      scope,
      admit(given).replace(/\$\{([\w.:]{1,100})\}/g, (_, inner: string) => outsideVariable(inner)),
    );
  }
  if (Object.hasOwn(UNDER_HOME, name)) return admit(home) + UNDER_HOME[name];
  return name === "PWD" ? scope.cwd : name === "IFS" ? " " : undefined;
}

export const variable = (scope: Scope, name: string): string =>
  knownVariable(scope, name) ?? outsideVariable(name);

/** A file or command line being read. Without `script`, facts keep the origin of whatever passed it on. */
export interface Source {
  readonly text: string;
  readonly originAt?: (start: number, end: number) => Origin;
}

export function sourceOf(text: string, script?: string): Source {
  if (script === undefined) return { text, originAt: (start, end) => ({ text: text.slice(start, end) }) };
  const starts = [0];
  let next = text.indexOf("\n");
  return {
    text,
    originAt(start, end) {
      // Lines are counted only as far as they are asked for.
      for (; next >= 0 && next < start; next = text.indexOf("\n", next + 1)) starts.push(next + 1);
      return {
        script,
        line: partitionPoint(starts, (offset) => offset <= start),
        text: text.slice(start, end),
      };
    },
  };
}
