// A function is evaluated once for each kind of arguments that it is given. The more of it has been evaluated
// already, the fewer kinds are told apart: at first all, then only addresses, paths, commands, functions and
// followed data, then only followed data.

import { outOfBudget } from "../budget.ts";
import { both, effort, hasChoice, mapOptions, weightOf } from "../choice.ts";
import type { Definition } from "../form/form.ts";
import { isKnownProgram } from "../invoke.ts";
import { assumedInCalls } from "../scope.ts";
import { derive, isTracked, UNKNOWN } from "../value.ts";
import { isAttentive, SMALL } from "./attention.ts";
import type { Arguments, Closure, Process, Summary, Value } from "./state.ts";
import { originsOf } from "./things.ts";
import { ANY, doubted, isNone, join, joinAll, make, textValue, textWeight, weightOfValue } from "./values.ts";

/** In characters: far more than a script that a person writes. */
export const BUNDLE = 100_000;
/** A shorter function may be a getter, or one that joins paths. */
const SHORT = 250;
const TINY = 120;
const DEEPEST_CALL = 40;

/**
 * The characters of a function that may be evaluated at each level of detail. One that has never been seen to
 * touch a file, a program or a host can only shape a value, and gets less.
 */
const ALLOWANCE = {
  small: [20_000, 100_000, 400_000],
  acting: [600, 12_000, 40_000],
  pure: [400, 2000, 4000],
  strained: [1, 400, 400],
} as const;

/** How often a summary is made again for a change of each weight. */
const MOST_RUNS = [0, 2, 4];

/** Its calls of programs and hosts, and the files and facts that it has touched. */
const actsOf = ({ acts, scope: { run } }: Process): number => acts + run.touched;

/** A helper that starts programs is handed lines such as `npm install notes`. */
function isCommandLine({ scope }: Process, text: string): boolean {
  const [, program] = /^([a-z][a-z\d]{1,9}) \S/.exec(text) ?? [];
  return program !== undefined && isKnownProgram(scope, program);
}

function widened(process: Process, value: Value, level: number): Value {
  if (value.text === undefined || value.text === UNKNOWN || (value.given && level < 3)) return value;
  if (level === 1 && isCommandLine(process, value.text)) return value;
  const keep = (text: string): string => (weightOf(text) >= level ? text : UNKNOWN);
  if (level === 2 && value.text.includes("://") && textWeight(value) === 1) return value;
  const text =
    level > 2 ? derive(value.text) : textWeight(value) < level ? UNKNOWN : mapOptions(value.text, keep);
  if (text === value.text) return value;
  return value.things.length > 0 ? make(text, value.things, false) : textValue(text);
}

function keyOf({ text, things, sure }: Value, level: number): string {
  // The decisions in a choice are new each time.
  let key =
    text === undefined ? "" : level > 0 && hasChoice(text) ? text.replace(/[\uE100-\uF0FF]+/g, "") : text;
  for (const { id, site, weight, kind, closure } of things)
    key +=
      weight >= level || kind === "library"
        ? `#${id}`
        : level < 2 || closure || kind === "class" || kind === "instance"
          ? `@${site}`
          : `@${kind}${weight >> 1}`;
  return sure ? `${key}!` : key;
}

export function keyOfCall({ list, named, more }: Arguments, self: Value | undefined, level: number): string {
  let key = self ? keyOf(self, level) : "";
  for (const value of list) key += `,${keyOf(value, level)}`;
  for (const [name, value] of named ?? []) key += `,${name}=${keyOf(value, level)}`;
  return more ? `${key}*${keyOf(more, level)}` : key;
}

/** At last, the closures of one function count as one if they hold on to objects from the same places. */
function sharedSummaries({ shared }: Process, { definition, frame }: Closure): Map<string, Summary> {
  const held = frame.cells
    .slice(0, 8)
    .map((cell) => (cell ? `${textWeight(cell.value) >> 1}${cell.value.things[0]?.site}` : ""));
  const key = `${frame.module.file} ${definition.site} ${held}`;
  const summaries = shared.get(key) ?? new Map();
  shared.set(key, summaries);
  return summaries;
}

/** It has taken about as many steps as one pass over what it uses of all that it has loaded would. */
export const isStrained = ({ steps, loaded }: Process): boolean => steps > SMALL + loaded / 25;

/** It has taken several such passes. From here on a function is read again only for a secret, a download, an address or a new function. */
export const isSpent = ({ steps, loaded }: Process): boolean => steps > 10 * SMALL + loaded / 12;

const isUrgent = ({ text = "", things }: Value): boolean =>
  isTracked(text) ||
  /^\w+:\/\/|\uFDD4\w+:\/\//.test(text) ||
  things.some(({ closure }) => closure && !closure.summaries);

/** An inherited method calls other methods in each subclass. Whether this is its first call in that of `self`. */
function meetsSubclass({ inheritors }: Process, { definition }: Closure, self: Value | undefined): boolean {
  const type = self?.things[0]?.parents[0];
  if (!type || type.parents.length === 0) return false;
  const met = inheritors.get(definition) ?? new Set();
  inheritors.set(definition, met);
  return met.size < met.add(type.site).size;
}

function levelOf(process: Process, { definition }: Closure): number {
  const spent = process.spent.get(definition) ?? 0;
  const kind = isAttentive(process)
    ? "small"
    : process.acting.has(definition)
      ? "acting"
      : isStrained(process)
        ? "strained"
        : "pure";
  const level = ALLOWANCE[kind].findIndex((allowed) => spent < allowed);
  return level < 0 ? 3 : level;
}

/** Of choices written. Only a large program that is sure to start by itself is worth more: there are few of those. */
const MOST_CHARACTERS = { usual: 48_000_000, started: 250_000_000 };

/** The costliest real programs take over half of this. */
export function isExhausted({ steps, fanOut, loaded, scope }: Process): boolean {
  const isStarted = !scope.possibly && !scope.run.context.openEnded;
  const most = MOST_CHARACTERS[loaded > BUNDLE && isStarted ? "started" : "usual"];
  if (steps + fanOut <= 500 * SMALL + 2 * loaded && effort.written <= most) return false;
  outOfBudget(scope, "its code repeats or branches too much to follow", loaded > BUNDLE);
  return true;
}

export const newSummary = (): Summary => ({
  result: ANY,
  stale: 0,
  runs: 0,
  running: false,
  isPutOff: false,
  personal: false,
  checks: false,
  callers: [],
});

/** Does `work`, and notes in `summary` what that depends on. */
export function summarising(process: Process, summary: Summary, work: () => Value): Value {
  const { heap } = process;
  const outer = heap.summary;
  Object.assign(summary, { running: true, stale: 0, runs: summary.runs + 1 });
  heap.summary = summary;
  const result = work();
  heap.summary = outer;
  summary.running = false;
  return result;
}

export const isOutdated = ({ stale, runs }: Summary): boolean => runs < (MOST_RUNS[stale] ?? 0);

/**
 * The functions that were seen to give nothing of weight and to change nothing that matters, each with whether it
 * touched a file, a program or a host. It lasts as long as their file's tree, which other programs load too.
 */
const idle = new WeakMap<Definition, { readonly acts: boolean; readonly memory: unknown }>();

/** In a large program such a function is not read again until it is given something. */
function isIdle(
  { scope }: Process,
  { definition, frame }: Closure,
  { list, named }: Arguments,
  self: Value | undefined,
): boolean {
  const known = idle.get(definition);
  const { memory, openEnded } = scope.run.context;
  if (!known || known.memory !== (memory ?? scope.run) || (known.acts && (!openEnded || frame.module.isMain)))
    return false;
  const least = known.acts ? 1 : 2;
  const matters = (value: Value): boolean =>
    weightOfValue(value) >= least || value.things.some(({ closure, native }) => closure || native);
  return (
    !(self && weightOfValue(self) > 1) && !list.some(matters) && !(named && [...named.values()].some(matters))
  );
}

/** What a call gives. `run` evaluates the function. `self` is no part of the key if the call makes it. */
export function summarised(
  process: Process,
  closure: Closure,
  given: Arguments,
  self: Value | undefined,
  run: (args: Arguments) => Value,
): Value {
  const { heap, scope } = process;
  heap.isRough = !isAttentive(process);
  process.fanOut++;
  if (heap.isRough && isIdle(process, closure, given, self)) return ANY;
  const earlier = heap.isRough && isSpent(process) ? process.results.get(closure.definition) : undefined;
  const isNewSubclass = meetsSubclass(process, closure, self);
  if (earlier && closure.definition.size > TINY && !isNewSubclass && !given.list.some(isUrgent))
    return earlier;
  const level = levelOf(process, closure);
  const widen = (value: Value): Value => widened(process, value, level);
  const args =
    level === 0
      ? given
      : {
          list: given.list.map(widen),
          named: given.named && new Map(Array.from(given.named, ([name, value]) => [name, widen(value)])),
          more: given.more && widen(given.more),
        };
  const key = keyOfCall(args, self, level);
  if (level > 2 && !closure.summaries) closure.summaries = sharedSummaries(process, closure);
  closure.summaries ??= new Map();
  const summary = closure.summaries.get(key) ?? newSummary();
  closure.summaries.set(key, summary);
  if (heap.summary && summary.callers.at(-1) !== heap.summary) summary.callers.push(heap.summary);
  const passedOn = (): Value => textValue(derive(...args.list.map((value) => originsOf(value))));
  if (summary.running || closure.active > 1) return join(summary.result, passedOn());
  if (process.acting.has(closure.definition)) process.acts++;
  const isCurrent = !isOutdated(summary) || (level > 2 && summary.stale < 2);
  const isPersonal = (summary.personal && level === 0) || (summary.checks && level < 3 && summary.runs < 4);
  if (summary.runs > 0 && isCurrent && !isPersonal) return summary.result;
  if (isExhausted(process) && process.spent.has(closure.definition)) return passedOn();
  if (process.depth >= DEEPEST_CALL) {
    if (!summary.isPutOff)
      process.callbacks.push({
        summary: { ...newSummary(), stale: 2 },
        run() {
          summary.isPutOff = false;
          summarised(process, closure, args, self, run);
        },
      });
    summary.isPutOff = true;
    return passedOn();
  }
  process.spent.set(
    closure.definition,
    (process.spent.get(closure.definition) ?? 0) + closure.definition.size,
  );
  const { assumed, conditional } = scope;
  const [firstThing, facts, acts] = [heap.nextThing, scope.run.sensitive, actsOf(process)];
  const [changes, pruned, checks] = [heap.changes, process.pruned, process.checks];
  scope.assumed = assumedInCalls(assumed);
  process.depth++;
  closure.active++;
  summary.result = summarising(process, summary, () => run(args));
  const isPlain =
    weightOfValue(summary.result) === 0 &&
    summary.result.things.every(({ kind }) => kind === "record" || kind === "list");
  if (
    heap.isRough &&
    isPlain &&
    heap.changes === changes &&
    pruned === process.pruned &&
    closure.definition.size > SHORT
  )
    idle.set(closure.definition, {
      acts: actsOf(process) > acts,
      memory: scope.run.context.memory ?? scope.run,
    });
  else idle.delete(closure.definition);
  if (actsOf(process) > acts) process.acting.add(closure.definition);
  process.results.set(closure.definition, summary.result);
  closure.active--;
  process.depth--;
  scope.assumed = process.checks > checks ? both(assumed, scope.assumed) : assumed;
  scope.conditional = conditional;
  summary.checks = process.checks > checks;
  summary.personal =
    scope.run.sensitive > facts ||
    summary.result.things.some(({ id, kind }) => id >= firstThing && kind !== "library" && kind !== "module");
  return summary.result;
}

const MOST_ROUNDS = { small: 24, large: 2, weighty: 48 };

/** The values to walk a loop's body with: each one that matters, and the rest together. */
export function roundsOver(process: Process, values: readonly Value[]): readonly Value[] {
  const most = isAttentive(process) ? MOST_ROUNDS.small : isStrained(process) ? 1 : MOST_ROUNDS.large;
  if (values.length <= most) return values.length > 0 ? values : [ANY];
  const matters = (value: Value): boolean =>
    textWeight(value) > 0 ||
    value.things.some(
      ({ closure, kind, weight }) => closure || kind === "library" || (weight > 0 && !isStrained(process)),
    );
  const own = values.filter(matters).slice(0, MOST_ROUNDS.weighty);
  const rest = joinAll(values.filter((value) => !own.includes(value)).slice(0, 200));
  return isNone(rest) ? own : [...own, doubted(rest)];
}
