// Running a program: its main file, what that loads, and what is left to call at the end.

import { tooDeep } from "../budget.ts";
import { effort } from "../choice.ts";
import { executeValue } from "../execute.ts";
import { cannotRead } from "../facts.ts";
import type { Unit } from "../form/form.ts";
import { lower } from "../form/lower.ts";
import { moduleGlobals } from "../library/globals.ts";
import type { CodeLanguage, Scope } from "../scope.ts";
import type { Source } from "../source.ts";
import { recentFiles } from "../trees.ts";
import { isKnown, UNKNOWN } from "../value.ts";
import { SMALL } from "./attention.ts";
import { callBack, functionsIn, settle } from "./callbacks.ts";
import { calls, evaluate } from "./evaluate.ts";
import { cellOf, newFrame } from "./frames.ts";
import { Heap } from "./heap.ts";
import type { Module, Process, Thing, Value } from "./state.ts";
import { BUNDLE } from "./summaries.ts";
import { entriesOf, newThing } from "./things.ts";
import { ANY, thingValue } from "./values.ts";

const unitOf = recentFiles<Unit>();

/** Code that a program puts together has holes in it. One that starts a statement is that statement. */
const FOREIGN_STATEMENT = /(?<=^|[\n;])[ \t]*((?:\uFDD0[^\uFDD1]*\uFDD1)+)(?=[ \t]*(?:$|[\n;]))/g;
const HOLES = /\uFDD0[^\uFDD1]*\uFDD1/g;

function runModule(process: Process, source: Source, file: string, exports: Thing, isMain: boolean): Value {
  const { scope, heap, language, span, module: importer } = process;
  const isAssembled = !isKnown(source.text);
  if (isAssembled)
    for (const [, holes = ""] of source.text.matchAll(FOREIGN_STATEMENT)) executeValue(scope, holes);
  const unit = unitOf(scope, source, () =>
    lower(language, source.text, file, isAssembled ? HOLES : undefined),
  );
  const { fault } = unit;
  process.loaded += source.text.length;
  // Code that a program assembles is only known roughly, so an error in it may be ours.
  if (fault && (source.script !== undefined || (!isAssembled && !scope.origin.script && !scope.provided)))
    cannotRead(
      { ...scope, origin: source.originAt?.(fault.at, fault.at + 200) ?? scope.origin },
      fault.reason,
    );
  const module: Module = {
    unit,
    source,
    file,
    isMain,
    exports,
    globals: moduleGlobals(process, file, exports, isMain),
  };
  const { owner, summary } = heap;
  const { assumed, conditional } = scope;
  // A module is loaded once, so what it defines outlasts the branch that first asks for it.
  const region = heap.enter("function");
  Object.assign(heap, { owner: region.start, summary: undefined });
  const frame = newFrame(process, module);
  exports.fields ??= new Map();
  for (const [name, variable] of unit.exports)
    if (!variable.alias) exports.fields.set(name, cellOf(process, frame, variable));
  process.module = module;
  evaluate(process, frame, unit.body);
  for (const [name, { alias }] of unit.exports)
    if (alias) exports.fields.set(name, heap.cell(evaluate(process, frame, alias)));
  heap.leave();
  Object.assign(heap, { owner, summary });
  Object.assign(process, { span, module: importer ?? module });
  if (!isMain) Object.assign(scope, { assumed, conditional });
  return module.globals.get("module")?.things[0]?.fields?.get("exports")?.value ?? thingValue(exports);
}

/**
 * Calls the main file's functions that nothing was seen to call. Every one counts in a script that the agent may
 * use as it likes, and so does one that a file exports for the agent that loads it. Any other is only possibly
 * called, unless the script's own arguments have ruled its callers out.
 */
function callTheRest(process: Process, main: Value): void {
  const { scope } = process;
  const isOpen = scope.args === undefined && scope.run.context.openEnded === true;
  const exported =
    process.module.unit.builtins === ""
      ? functionsIn([main, ...entriesOf(process, main).map(([, value]) => value)])
      : [];
  for (const [definition, { thing, self }] of process.defined) {
    const { source, unit } = thing.closure?.frame.module ?? process.module;
    if (process.spent.has(definition)) continue;
    if (!isOpen && (source.text.length > BUNDLE || unit.called.has(definition.name))) continue;
    process.scope = {
      ...scope,
      possibly: scope.possibly || !(isOpen || exported.includes(thing)),
      assumed: "",
      conditional: true,
    };
    const instance =
      self && (self.instance ?? Object.assign(newThing(process, "instance"), { parents: [self] }));
    const result = callBack(
      process,
      thingValue(thing),
      { list: [], more: ANY },
      instance && thingValue(instance),
    );
    // A plugin's function returns its hooks.
    if (exported.includes(thing)) exported.push(...functionsIn([result]));
  }
  process.scope = scope;
}

/** Gives what the program prints. */
export function runProgram(parent: Scope, language: CodeLanguage, source: Source): string {
  const heap = new Heap();
  const scope = { ...parent, optional: true };
  const process: Process = {
    scope,
    language,
    heap,
    outside: Object.assign(heap.thing("library", 0), { path: "" }),
    runtime: scope.run.lastStarted[0] === "bun" ? "bun" : "node",
    isInline: source.script === undefined,
    modules: new Map(),
    searchPath: [],
    span: { start: 0, end: 0 },
    module: undefined as unknown as Module,
    steps: 0,
    fanOut: 0,
    attentiveUntil: SMALL,
    attended: new Set(),
    pruned: 0,
    checks: 0,
    loaded: 0,
    depth: 0,
    spent: new Map(),
    acts: 0,
    acting: new Set(),
    shared: new Map(),
    results: new Map(),
    inheritors: new Map(),
    calledWith: new Map(),
    promised: new Map(),
    callbacks: [],
    handedOn: new Map(),
    defined: new Map(),
    classesWith: new Map(),
    printed: UNKNOWN,
    decides: false,
    printsAssignments: false,
    socket: undefined,
    socketIsInput: false,
    evaluate: (frame, node) => evaluate(process, frame, node),
    apply: (callee, args, self) => calls.apply(process, callee, args, self),
    runModule: (...given) => runModule(process, ...given),
  };
  const { depth } = scope.run;
  const { written } = effort;
  effort.written = 0;
  try {
    const main = runModule(
      process,
      source,
      source.script === undefined ? UNKNOWN : scope.self,
      heap.thing("module", 0),
      true,
    );
    settle(process);
    callTheRest(process, main);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    scope.run.depth = depth;
    tooDeep(scope);
  }
  effort.written = written;
  if (scope.recording) scope.recording.steps = process.steps;
  // The answer of a host is then a value, not a command.
  return process.printsAssignments ? `_=${process.printed}` : process.printed;
}
