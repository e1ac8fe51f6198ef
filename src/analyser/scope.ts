// The state of one analysis, and of each process that it imagines.
import type { CommandContext, CommandFacts, Dialect, Origin } from "../model/command.ts";
import { LIMITS } from "../model/limits.ts";
import { agree, type Guard, guardFor } from "./choice.ts";
import type { ParsedScript } from "./posix/syntax.ts";
import type { Source } from "./source.ts";
import { admit, content, derive, hole, IN_CLOUD, replaceHoles, UNKNOWN, WORKING_FOLDER } from "./value.ts";
import { Variables } from "./variables.ts";

export type CodeLanguage = "python" | "javascript" | "perl" | "ruby" | "php";
export type Language = Dialect | CodeLanguage;

/** What a program does. It reads `scope.stdin` and returns its output. */
export type Program = (scope: Scope, args: readonly string[], name: string) => string;
export type Programs = Readonly<Record<string, Program>>;

/** Languages start programs, and programs run code. Both are reached through this, so that no import leads back. */
export interface Engine {
  readonly read: (scope: Scope, language: Language, source: Source) => string;
  /** Runs a substitution inside a word. */
  readonly runTree: (scope: Scope, script: ParsedScript) => string;
  readonly programNamed: (name: string) => Program | undefined;
  readonly wrapperNamed: (name: string) => Program | undefined;
}

export type Collected = { readonly [Key in keyof CommandFacts]: CommandFacts[Key][number][] };

/** What a script has done and looked at, for a replay. */
export interface Recording {
  readonly facts: Map<string, readonly [list: keyof Collected, fact: object]>;
  readonly reads: Map<string, boolean>;
  readonly variables: Map<string, string | readonly string[] | undefined>;
  usesArguments: boolean;
  /** The evaluator's, without those of the programs that it started. */
  steps: number;
}

export interface Run {
  readonly recordings: Recording[];
  readonly context: CommandContext;
  readonly engine: Engine;
  /** The numbers of decisions that are met more than once, such as the same test. */
  readonly decisions: Map<string, number>;
  readonly facts: Collected;
  readonly recorded: Set<string>;
  /** What the command has written, by path. A key that ends in `/` stands for all that is in a folder. */
  files: Map<string, string>;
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
  /** The files that have been followed before. */
  readonly parsed: Set<string>;
  /** A value has depended on a branch or a default, or a build has run: a missing file proves nothing. */
  unsure: boolean;
  /** What was printed on paths that have left their function or script. */
  readonly lastWords: string[];
  /** The variables that the running shell function has read. */
  namesRead: Set<string> | undefined;
  /** How often followed data has been written to a file. */
  foreignWrites: number;
  readonly timesStarted: Map<string, number>;
  /** How often a file was written or a fact recorded. */
  touched: number;
  /** Programs that were started by their path, and where that was. */
  readonly started: Map<string, Scope>;
  /** Some path has ended the program, so whatever comes later is conditional. */
  mayHaveExited: boolean;
  /** The first words of the program that was started last. */
  lastStarted: readonly string[];
  /** How often something was recorded that would be graver on another path. */
  sensitive: number;
  depth: number;
  budget: number;
  /** Where the budget ran out. */
  spentAt: Origin | undefined;
  serial: number;
}

export type ShellFunction = (caller: Scope, args: readonly string[]) => string;

export interface Scope {
  readonly run: Run;
  readonly parent: Scope | undefined;
  /** Present where a recorded script starts, which notes the variables that it takes from its parent. */
  recording: Recording | undefined;
  readonly variables: Variables;
  readonly functions: Map<string, ShellFunction>;
  /** Where open file descriptors lead. */
  descriptors: ReadonlyMap<string, string>;
  /** `$0`, and the arguments after it if they are known. */
  self: string;
  args: readonly string[] | undefined;
  /** How often they have been moved or replaced, on any path. */
  shifts: number;
  cwd: string;
  stdin: string;
  origin: Origin;
  /** The decisions that hold on the path to here. */
  assumed: Guard;
  /** Whether it gets here depends on a test. */
  conditional: boolean;
  /** What is printed here goes to a pipe, a variable or a file, and not to the agent. */
  silent: boolean;
  /** It is not known to be started at all. */
  readonly possibly: boolean;
  /** What runs here may fail or be skipped. */
  optional: boolean;
  /** Programs started here come from a runner or another system, not from `PATH`. */
  provided: boolean;
  /** In a project's build or test task, which sets variables for its own tools. */
  readonly inTask: boolean;
  /** On another machine or in a container, whose files are not those on this disk. */
  readonly elsewhere: boolean;
  /** It is elsewhere, but folders of this machine are mounted there. */
  readonly hasMounts: boolean;
}

/** In characters handled, beyond one pass over the command itself. It bounds loops, calls and re-parsing. */
export const BUDGET = 8 * LIMITS.textBytes;

export function startScope(context: CommandContext, engine: Engine, text: string): Scope {
  return {
    run: {
      context,
      engine,
      recordings: [],
      started: new Map(),
      touched: 0,
      timesStarted: new Map(),
      namesRead: undefined,
      foreignWrites: 0,
      lastWords: [],
      decisions: new Map(),
      facts: { programs: [], scripts: [], packages: [], effects: [], transfers: [], acts: [], opaque: [] },
      recorded: new Set(),
      files: new Map(),
      unreadFiles: new Map(),
      installed: new Map(),
      pipes: new Map(),
      tested: new Set(),
      unquoted: new Set(),
      argumentCopies: new Map(),
      following: new Set(),
      parsed: new Set(),
      unsure: false,
      mayHaveExited: false,
      lastStarted: [],
      sensitive: 0,
      depth: 0,
      budget: BUDGET,
      spentAt: undefined,
      serial: 1,
    },
    parent: undefined,
    recording: undefined,
    variables: new Variables(),
    functions: new Map(),
    descriptors: new Map(),
    self: UNKNOWN,
    args: undefined,
    shifts: 0,
    cwd: context.cwd === undefined ? WORKING_FOLDER : admit(context.cwd),
    stdin: content("event"),
    origin: { text },
    assumed: "",
    conditional: false,
    silent: false,
    possibly: false,
    optional: false,
    provided: false,
    inTask: false,
    elsewhere: false,
    hasMounts: false,
  };
}

/** A subshell or child process: it sees its parent's variables and cannot change them. */
export function childScope(parent: Scope, changes: Partial<Scope> = {}): Scope {
  return {
    ...parent,
    parent,
    recording: undefined,
    variables: new Variables(),
    functions: new Map(),
    ...changes,
  };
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
export const passedOn = ({ stdin }: Scope): string => derive(replaceHoles(stdin, "input", () => ""));

/** An unknown value that can be told from all others, so that it can name one file. */
export const distinctUnknown = (scope: Scope): string => hole("unknown", String(scope.run.serial++));

/** The guards for the ways that a decision can go. The same `name` gives the same decision. */
export function decision({ run }: Scope, name?: string): (way: number) => Guard {
  const number = (name === undefined ? undefined : run.decisions.get(name)) ?? run.serial++;
  if (name !== undefined) run.decisions.set(name, number);
  return (way) => guardFor(number, way);
}

export const isInCloud = (assumed: Guard): boolean => assumed !== "" && !agree(assumed, guardFor(0, 0));

/** What stays known of the path inside a function, which is analysed for all its callers. */
export const assumedInCalls = (assumed: Guard): Guard => (isInCloud(assumed) ? IN_CLOUD : "");
