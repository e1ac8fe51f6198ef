// Many hooks start the same script. It is analysed once, and what it did is replayed for each start that looks the same to it.
import { weightOf } from "./choice.ts";
import { keep, readScript } from "./facts.ts";
import { assigned } from "./lookup.ts";
import { isInCloud, type Recording, type Scope } from "./scope.ts";
import { derive, isKnown, isTracked, MORE_WORDS, UNKNOWN } from "./value.ts";

interface Replay extends Recording {
  /** Absent if it never looked at its arguments. */
  readonly args: readonly string[] | undefined;
  readonly files: readonly (readonly [string, string])[];
  readonly manner: string;
  readonly cost: number;
  readonly output: string;
  readonly unsure: boolean;
  /** How often it was analysed again only because files had been written. */
  repeats: number;
}

/** Unknown values are numbered, which makes no difference to another process. */
const plain = (value: unknown): string =>
  String(value)
    .replace(/\uFDD0\uE000[^\uFDD1]*\uFDD1/g, UNKNOWN)
    .replace(/[\uE100-\uF0FF]/g, "");

/** A launcher is told by a word which script to start, and a program which of its commands to carry out. */
const isScript = (word = ""): boolean => /^[\w:.-]+$|\.(?:sh|py|[cm]?[jt]s)$|^[\w-]+\/[\w/-]+$/.test(word);

/** In the budget's units. */
const CHEAP = 100_000;
/** How many of its first arguments are told apart even if they are plain words. */
export const MOST_NAMING = 4;
const MOST_REPEATS = 16;
const MOST_KEPT = 256;

/** In the evaluator's steps. */
const COSTLY = 200_000;

/** A subcommand has one or two words, as in `hook claude-code`. Secrets and addresses after it are kept. */
function subcommandOf(args: readonly string[]): readonly string[] {
  const length = /^[a-z][\w-]*$/.test(args[1] ?? "") ? 2 : 1;
  const rest = args.slice(length);
  return rest.length === 0 || rest.some((arg) => isTracked(arg) || arg.includes("://"))
    ? args
    : [...args.slice(0, length), UNKNOWN, MORE_WORDS];
}

/** `scope` is the new process's own. */
export function onceForAll(scope: Scope, script: string, start: () => string): string {
  const { run } = scope;
  const memory = run.context.memory as Map<string, Replay[]> | undefined;
  if (!memory) return start();
  const { cwd, stdin, conditional, silent, optional, provided, possibly, inTask } = scope;
  const key = plain([
    script,
    !run.context.openEnded && isKnown(cwd) && cwd,
    isTracked(stdin) && derive(stdin),
    possibly,
    isInCloud(scope.assumed),
  ]);
  const replays = memory.get(key) ?? [];
  const isCheap = replays.every(({ cost }) => cost < CHEAP);
  // A small script may pick up what its parent has left in a file.
  const [first] = replays;
  if (run.foreignWrites > 0 && isCheap && first && (!run.context.openEnded || first.repeats++ < MOST_REPEATS))
    return start();
  // The more it has cost, the fewer of its inputs are told apart.
  const least = run.context.openEnded || possibly || !isCheap ? 2 : Math.min(2, replays.length >> 1);
  const manner = String([silent, conditional, optional, provided, inTask]);
  const counts = (text: string): boolean =>
    least < 2 ? weightOf(text) >= least : isTracked(text) || /^\w+:\/\//.test(text);
  const counted = (value: unknown): string =>
    counts(String(value))
      ? least < 2
        ? plain(value)
        : derive(String(value)) + (/^\w+:\/\/[^/]*/.exec(String(value)) ?? "")
      : "";
  const isSame = (first: unknown, second: unknown): boolean => counted(first) === counted(second);
  // A program that takes long even so is analysed for each of its subcommands, and not for each of their arguments.
  if (scope.args && replays.some(({ steps }) => steps > COSTLY)) scope.args = subcommandOf(scope.args);
  const args = scope.args ?? [UNKNOWN];
  const isSameArgument = (given: readonly string[], at: number): boolean =>
    at < MOST_NAMING && (isScript(args[at]) || isScript(given[at]))
      ? given[at] === args[at]
      : isSame(given[at], args[at]);
  // An analysis for any arguments covers these.
  const takes = (given = args): boolean =>
    (least > 1 && given.length === 1 && given[0] === UNKNOWN && !args.some(counts)) ||
    [...given.keys(), ...args.keys()].every((at) => isSameArgument(given, at));
  const known = replays.find(
    (replay) =>
      (least > 1 || replay.manner === manner) &&
      takes(replay.args) &&
      [...replay.variables].every(([name, value]) => isSame(assigned(scope, name), value)),
  );
  if (known) {
    for (const [path, possibly] of known.reads) readScript(scope, path, possibly);
    for (const [mark, [list, fact]] of known.facts) keep(run, list, fact, mark);
    for (const [path, content] of known.files) run.files.set(path, content);
    run.foreignWrites += Number(known.files.some(([, content]) => isTracked(content)));
    run.unsure ||= known.unsure;
    return known.output;
  }
  const recording: Recording = {
    facts: new Map(),
    reads: new Map(),
    variables: new Map(),
    usesArguments: false,
    steps: 0,
  };
  const before = new Map(run.files);
  scope.recording = recording;
  run.recordings.push(recording);
  const { budget } = run;
  const output = start();
  run.recordings.length = run.recordings.indexOf(recording);
  const files = [...run.files].filter(([path, content]) => before.get(path) !== content);
  if (replays.length < MOST_KEPT)
    memory.set(key, [
      ...replays,
      {
        ...recording,
        args: recording.usesArguments ? args : undefined,
        files,
        output,
        manner,
        cost: budget - run.budget,
        unsure: run.unsure,
        repeats: 0,
      },
    ]);
  return output;
}
