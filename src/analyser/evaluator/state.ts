// The types that the evaluator works with.
import type { Guard } from "../choice.ts";
import type { Definition, Node, Span, Unit } from "../form/form.ts";
import type { CodeLanguage, Scope } from "../scope.ts";
import type { Source } from "../source.ts";
import type { Heap } from "./heap.ts";

/** The set of what an expression may give: some texts, as one choice, and some objects. */
export interface Value {
  text: string | undefined;
  readonly things: readonly Thing[];
  /** It can be nothing but these, so a test of it can rule a branch out. */
  readonly sure: boolean;
  /** It is sure, and made of the program's own arguments or a secret's key. Unlike other words, it stays sure when it is stored. */
  readonly given: boolean;
  /** What it is the JSON of. */
  readonly encodes: Value | undefined;
  /** The weight of its text, once that has been asked for. */
  weight: number;
}

/** Something that can change, and that a function's summary may depend on. */
export interface Cell {
  value: Value;
  /** The call that made it, and times on the heap's clock. */
  readonly owner: number;
  readonly born: number;
  written: number;
  read: number;
  readers: Summary[] | undefined;
}

export type Kind =
  "record" | "list" | "map" | "instance" | "class" | "function" | "module" | "library" | "handle";

export interface Thing {
  readonly id: number;
  readonly kind: Kind;
  /** Where in the text it was made. */
  readonly site: number;
  fields: Map<string, Cell> | undefined;
  /** A list's items. Those from `placed` on may be missing, or in another order. */
  items: Value[] | undefined;
  placed: number;
  /** What it holds under keys that are not known; for a handle, what can be read from it. */
  readonly rest: Cell;
  /** Where the members that it lacks come from. */
  parents: readonly Thing[];
  /** The greatest weight of what has been put in it. */
  weight: number;
  /** For something from outside the script, its name in the library's tables. */
  path: string | undefined;
  closure: Closure | undefined;
  /** For a class, the object that was last made of it. */
  instance: Thing | undefined;
  native: ((args: Arguments) => Value) | undefined;
  /** Where data goes that is written to it: it is an open file, a request, a connection or a process. */
  sink: ((data: string) => void) | undefined;
}

export interface Closure {
  readonly definition: Definition;
  readonly frame: Frame;
  summaries: Map<string, Summary> | undefined;
  /** How many calls of it are running. */
  active: number;
  /** Its last call threw or ended the program, whichever way it went. */
  neverReturns?: boolean;
}

/** What a function gave for some arguments. It holds until something that it read or wrote changes. */
export interface Summary {
  result: Value;
  /** The weight of the greatest such change. */
  stale: number;
  runs: number;
  running: boolean;
  /** The call was too deep, and waits among the callbacks. */
  isPutOff: boolean;
  /** Its result is an object of its own, or what it recorded depends on the path to it. */
  personal: boolean;
  /** It compares a host's answer with known words, which has to be done for each caller. */
  checks: boolean;
  callers: Summary[];
}

export interface Arguments {
  readonly list: readonly Value[];
  readonly named?: ReadonlyMap<string, Value> | undefined;
  /** What any further argument may be, if their number is not known. */
  readonly more?: Value | undefined;
}

export interface Module {
  readonly unit: Unit;
  readonly source: Source;
  /** The file that it is in, which imports are relative to. */
  readonly file: string;
  readonly isMain: boolean;
  readonly exports: Thing;
  /** Names that are set without being declared, or that the host gives each file. */
  readonly globals: Map<string, Value>;
}

export interface Frame {
  readonly module: Module;
  readonly parent: Frame | undefined;
  readonly level: number;
  readonly cells: (Cell | undefined)[];
  readonly owner: number;
  readonly born: number;
  /** Shared by the frames of one call. */
  readonly results: { readonly guard: Guard; readonly value: Value }[];
}

/** A function that was handed to code that is not read. It is called again if what it uses changes. */
export interface Callback {
  readonly run: () => void;
  readonly summary: Summary;
}

/** One running program. */
export interface Process {
  scope: Scope;
  readonly language: CodeLanguage;
  readonly heap: Heap;
  /** The root of all that comes from outside the script. */
  readonly outside: Thing;
  /** The program that a script starts when it starts its own interpreter. */
  readonly runtime: "node" | "bun";
  /** It is a piece of code in a command, and not a file. */
  readonly isInline: boolean;
  readonly modules: Map<string, Value>;
  readonly searchPath: string[];
  /** The call or assignment that is being carried out, and its file. */
  span: Span;
  module: Module;
  steps: number;
  /** Further work, in the same unit: one step may call many functions. */
  fanOut: number;
  /** The step up to which all is told apart, and the places that have put that off. */
  attentiveUntil: number;
  readonly attended: Set<Node>;
  /** How many branches have been ruled out. */
  pruned: number;
  /** How often a host's answer has been compared with known words. */
  checks: number;
  /** In characters of source. */
  loaded: number;
  depth: number;
  /** How many characters of each function have been evaluated. */
  readonly spent: Map<Definition, number>;
  /** How often it has touched a file, a program or a host, and the functions in which it did. */
  acts: number;
  readonly acting: Set<Definition>;
  readonly shared: Map<string, Map<string, Summary>>;
  readonly results: Map<Definition, Value>;
  /** The subclasses in which each method has been called, by their sites. */
  readonly inheritors: Map<Definition, Set<number>>;
  /** The functions that were called as one of many, by the origins that they were given. */
  readonly calledWith: Map<string, Set<Definition | Thing>>;
  readonly promised: Map<Definition, Value>;
  readonly callbacks: Callback[];
  /** Their summaries, by the functions and arguments. */
  readonly handedOn: Map<string, Summary>;
  /** The functions of the file that was started, each with the object that it is a method of. */
  readonly defined: Map<Definition, { readonly thing: Thing; self: Thing | undefined }>;
  /** Classes by the names of their methods, for calls on objects that are not known. */
  readonly classesWith: Map<string, Thing[]>;
  printed: string;
  /** It has come to the word that approves a call on one path of several. */
  decides: boolean;
  /** It prints `NAME=value` lines, as scripts do for `eval`. */
  printsAssignments: boolean;
  /** The address of a raw connection, and whether that stands in for standard input. */
  socket: string | undefined;
  socketIsInput: boolean;
  readonly evaluate: (frame: Frame, node: Node) => Value;
  /** Libraries call back into the script, and load more of it. */
  readonly apply: (callee: Value, args: Arguments, self?: Value) => Value;
  readonly runModule: (source: Source, file: string, exports: Thing, isMain: boolean) => Value;
}

/** A call of something that is modelled rather than read. */
export interface Call {
  readonly process: Process;
  /** The function's name in the tables, or the method's. */
  readonly name: string;
  readonly receiver: Value;
  readonly args: Arguments;
}

/** Undefined if the call is not one that it knows after all. */
export type Model = (call: Call) => Value | undefined;
export type Models = Readonly<Record<string, Model>>;
