// The values of a scripting language, and the frames that names live in.
import type { Scope, Source } from "../scope.ts";
import { bounded, derive, holdsInput, isKnown, isTracked, knownPart, UNKNOWN } from "../value.ts";
import type { CodeLanguage, Tokens } from "./tokens.ts";

export interface Thing {
  /** What it is when it is used as text. */
  text: string;
  /** The dotted name of something from outside the script, such as `os.path.join`. */
  readonly path?: string;
  readonly isModule?: boolean;
  /** It is the command line, or one word of it, so its value is certain. */
  readonly isArgument?: boolean;
  items?: Thing[];
  fields?: Map<string, Thing>;
  readonly call?: (args: Arguments, self?: Thing) => Thing;
  /** Where data goes that is written to it: it is an open file, a request or a connection. */
  sink?: (data: string) => void;
}

export interface Arguments {
  readonly list: readonly Thing[];
  readonly named: ReadonlyMap<string, Thing>;
}

export interface Module extends Tokens {
  readonly language: CodeLanguage;
  readonly source: Source;
  readonly scope: Scope;
  /** It was started, rather than imported. */
  readonly isMain: boolean;
  /** The file that it is in, which imports are relative to. */
  readonly file: string;
  /** Functions that have been defined and not yet walked, by the position of their body. */
  readonly waiting: Map<number, () => void>;
  /** How often each function has been walked, and what it last gave for ordinary arguments. */
  readonly walks: Map<number, { ordinary: number; notable: number; result: Thing; running: boolean }>;
  readonly process: Process;
}

/** What the modules of one running program share. */
export interface Process {
  readonly modules: Map<string, Thing>;
  /** Folders that Python looks in for modules. */
  readonly searchPath: string[];
  printed: string;
  /** It prints `NAME=value` lines, as scripts do for `eval`. */
  printsAssignments?: boolean;
  /** The address of a raw connection, whether it stands in for standard input, and whether a bare shell is started. */
  socket?: string;
  socketIsInput?: boolean;
  startsShell?: Scope["origin"];
}

export interface Frame {
  readonly module: Module;
  readonly parent?: Frame;
  readonly names: Map<string, Thing>;
  /** Present on a function's own frame. */
  readonly returned?: Thing[];
}

/** Far more tokens than a script that a person writes. */
export const isBundle = ({ texts }: Tokens): boolean => texts.length > 30_000;

export const thing = (text: string = UNKNOWN): Thing => ({ text });

export const positional = (...list: Thing[]): Arguments => ({ list, named: new Map() });

export type LibraryFunction = (module: Module, args: Arguments) => Thing;

export const textAt = ({ list }: Arguments, index: number): string => list[index]?.text ?? UNKNOWN;

export const withMethods = (names: string, call: NonNullable<Thing["call"]>): Thing => ({
  text: UNKNOWN,
  fields: new Map(names.split(" ").map((name) => [name, { ...thing(), call }])),
});

/** Containers keep the secrets in them, but are not themselves code. */
export const containerText = (parts: Iterable<Thing>): string =>
  `[${derive(Array.from(parts, ({ text }) => (isTracked(text) || holdsInput(text) ? derive(text) : "")).join(""))}`;

export const listOf = (items: Thing[]): Thing => ({ text: containerText(items), items });

export const recordOf = (fields: Map<string, Thing>): Thing => ({
  text: containerText(fields.values()),
  fields,
});

/** Text that is written out as a list of numbers. */
export const isCharacterCodes = ({ items = [] }: Thing): boolean =>
  items.length > 3 && items.every(({ text }) => /^\d/.test(text));

export const joined = (parts: readonly Thing[], separator: string): string =>
  parts.reduce((all, { text }, index) => bounded(index === 0 ? text : all + separator + text), "");

/** Of values that exclude each other, the one that says most. */
export function likeliest(first: Thing | undefined, second: Thing): Thing {
  if (!first) return second;
  const weight = ({ text, path, call, fields, items, sink }: Thing): number => {
    if (isTracked(text)) return 3;
    if (call || sink || fields?.size || items?.length || (text !== UNKNOWN && knownPart(text).length > 1))
      return 2;
    return path || (text !== UNKNOWN && !isKnown(text)) ? 1 : 0;
  };
  if (isTracked(first.text) && isTracked(second.text) && knownPart(first.text + second.text) === "") {
    return { ...first, text: derive(first.text, second.text) };
  }
  return weight(second) > weight(first) ? second : first;
}

export function frameWith(frame: Frame, name: string): Frame | undefined {
  let current: Frame | undefined = frame;
  while (current && !current.names.has(name)) current = current.parent;
  return current;
}

export function functionFrame(frame: Frame): Frame {
  let current = frame;
  while (!current.returned && current.parent) current = current.parent;
  return current;
}

export const innerFrame = (frame: Frame): Frame => ({
  module: frame.module,
  parent: frame,
  names: new Map(),
});

/** The index of the first of `stops` at this level of brackets, or `to`. */
export function find(tokens: Tokens, from: number, to: number, ...stops: string[]): number {
  const { texts, ends } = tokens;
  let at = from;
  while (at < to && tokens.steps-- > 0 && !stops.includes(texts[at] ?? "")) at = (ends[at] ?? at) + 1;
  tokens.tooDeep ||= tokens.steps <= 0;
  if (tokens.steps <= 0) return to;
  return Math.min(at, to);
}

/** The ranges between commas. */
export function splitRanges(tokens: Tokens, from: number, to: number): [from: number, to: number][] {
  const ranges: [number, number][] = [];
  for (let at = from; at < to; ) {
    const end = find(tokens, at, to, ",", ";");
    if (end > at) ranges.push([at, end]);
    at = end + 1;
  }
  return ranges;
}
