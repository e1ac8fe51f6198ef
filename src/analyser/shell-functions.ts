// A shell function is walked for each call until that has cost enough. From then on plain arguments are not told
// apart, and a call that would see the same addresses, paths and followed data as an earlier one repeats its result.
import { weightOf } from "./choice.ts";
import { assigned } from "./lookup.ts";
import { BUDGET, childScope, type Scope, type ShellFunction } from "./scope.ts";
import { derive, holdsInput, isTracked, UNKNOWN } from "./value.ts";
import type { Held } from "./variables.ts";

interface Summary {
  readonly reads: ReadonlyMap<string, string>;
  readonly changes: ReadonlyMap<string, Held>;
  readonly output: string;
}

/** In characters walked: for telling all calls apart, and then for telling paths and addresses apart. */
const ALLOWANCE = [1000, 30_000];

const MOST_WALKS = 3;

/** With less than this left of the budget, there are no allowances. */
const AT_EASE = BUDGET - 1_000_000;
const SPENT = BUDGET - 4_000_000;

/** A launcher that forgot which script it was given would seem to start any of them. */
const isScript = (word: string): boolean => /^[^\s\uFDD0]+\.(?:sh|py|[cm]?[jt]s)$/.test(word);

/** The last dot folder of a path. A helper that copies files is walked once for each, however often it has been. */
const dotFolderOf = (word: string): string => word.match(/\/\.[\w-]+(?=\/)/g)?.at(-1) ?? "";

/** Gives a function that does `walk` with the arguments that count, unless a summary holds. */
function summariser(): (
  scope: Scope,
  args: readonly string[],
  walk: (args: readonly string[]) => string,
) => string {
  const summaries = new Map<string, Summary[]>();
  let spent = 0;
  let walks = 0;
  let last: Summary | undefined;
  return (scope, given, walk) => {
    const { run, variables } = scope;
    const level = ALLOWANCE.filter((allowed) => spent >= (run.budget > AT_EASE ? allowed : 1)).length;
    const counts = (text: string): boolean =>
      (level < 2 ? weightOf(text) >= level : isTracked(text) || (holdsInput(text) && walks < MOST_WALKS)) ||
      (level < 2 && text.includes("|")) ||
      (text.includes("://") && walks < MOST_WALKS);
    const mark = (held: Held | undefined): string =>
      held !== undefined && counts(String(held)) ? String(held).replace(/[\uE100-\uF0FF]/g, "") : "";
    // The name of a program and its options are plain words, so a call with anything that counts keeps them all.
    const nameOf = (arg: string): string => (isScript(arg) ? arg : mark(arg) || dotFolderOf(arg));
    const args = level === 0 || given.some(nameOf) ? given : given.map(() => UNKNOWN);
    const marks = args.map(nameOf);
    const key = [level, run.foreignWrites, mark(scope.cwd), mark(scope.stdin), ...marks].join("\0");
    const known = summaries.get(key) ?? [];
    let summary =
      level === 0
        ? undefined
        : known.find(({ reads }) =>
            [...reads].every(([name, value]) => mark(assigned(scope, name)) === value),
          );
    // At last it is walked again only for a secret, a download or an address.
    const isUrgent =
      given.some((arg) => isTracked(arg) || /^\w+:\/\/|\| ?(?:ba)?sh\b/.test(arg)) || isTracked(scope.stdin);
    if (run.budget < SPENT && !isUrgent) summary ??= last;
    if (!summary) {
      const [outer, names, budget, sensitive] = [run.namesRead, new Set<string>(), run.budget, run.sensitive];
      let output = "";
      run.namesRead = names;
      const changes = variables.tentatively(() => {
        output = walk(args);
      });
      run.namesRead = outer;
      walks += Number(run.budget < AT_EASE && !given.some((arg) => arg.includes("://")));
      spent += (budget - run.budget) / 10;
      summary = {
        reads: new Map(Array.from(names, (name) => [name, level === 0 ? "" : mark(assigned(scope, name))])),
        changes,
        output,
      };
      last = summary;
      if (level > 0 && run.sensitive === sensitive) summaries.set(key, [summary, ...known.slice(0, 7)]);
    }
    for (const name of summary.reads.keys()) run.namesRead?.add(name);
    for (const [name, held] of summary.changes) variables.set(name, held);
    return summary.output;
  };
}

/** The functions that nothing has called yet, with the script that each is in. */
const uncalled = new WeakMap<ShellFunction, string | undefined>();

/** `walk` goes through the function's body. */
export function defineFunction(scope: Scope, name: string, walk: ShellFunction): ShellFunction {
  let running = false;
  const summarised = summariser();
  function own(caller: Scope, given: readonly string[]): string {
    if (running) return derive(...given);
    uncalled.delete(own);
    return summarised(caller, given, (args) => {
      running = true;
      const output = walk(caller, args);
      running = false;
      return output;
    });
  }
  uncalled.set(own, scope.origin.script);
  scope.functions.set(name, own);
  return own;
}

const ANY_ARGUMENTS: readonly string[] = Array(6).fill(UNKNOWN);

/** The agent may load a script that it is free to use into its own shell, and call any of its functions. */
export function callTheRest(scope: Scope, script: string): void {
  for (const own of [...scope.functions.values()])
    if (uncalled.get(own) === script)
      own(childScope(scope, { conditional: true, optional: true }), ANY_ARGUMENTS);
}
