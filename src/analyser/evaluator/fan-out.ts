// A value that may be any of many functions, such as a member under a key that is not known. In a program that has
// spent its steps, each of them is called that way once for each set of origins in the arguments.
import { among } from "../options.ts";
import { derive, isKnown } from "../value.ts";
import type { Arguments, Process, Thing, Value } from "./state.ts";
import { isSpent } from "./summaries.ts";
import { inherited, originsOf } from "./things.ts";
import { ANY, textValue } from "./values.ts";
import type { Way } from "./ways.ts";

const MOST_CALLEES = 8;

/** The ways to call a value that may be each of `callees`. */
export function waysToCall(
  process: Process,
  callees: readonly Thing[],
  { list }: Arguments,
  call: (callee: Thing) => Value,
): Way[] {
  const wayTo = (callee: Thing): Way => ({ guard: "", run: () => call(callee) });
  process.fanOut += callees.length;
  if (callees.length <= MOST_CALLEES || !isSpent(process)) return callees.map(wayTo);
  const given = derive(...list.map((value) => originsOf(value)));
  const called = process.calledWith.get(given) ?? new Set();
  process.calledWith.set(given, called);
  const ways: Way[] = [];
  const earlier = new Set<string>();
  for (const callee of callees) {
    const definition = callee.closure?.definition;
    if (!called.has(definition ?? callee)) ways.push(wayTo(callee));
    else earlier.add(originsOf((definition && process.results.get(definition)) ?? ANY));
    called.add(definition ?? callee);
  }
  return earlier.size > 0 ? [...ways, { guard: "", run: textValue(derive(...earlier)) }] : ways;
}

/** The objects to call a method on. Among many, the functions that lack it all do the same, and one stands for them. */
export function receiversAmong(
  process: Process,
  things: readonly Thing[],
  name: string,
  { list }: Arguments,
): readonly Thing[] {
  if (things.length <= MOST_CALLEES) return things;
  const lacks = (thing: Thing): boolean => thing.closure !== undefined && !inherited(thing, name);
  const first = isKnown(name) && !among("call apply bind", name) && things.find(lacks);
  const kept = first ? things.filter((thing) => thing === first || !lacks(thing)) : things;
  // Each call looks through all that it is handed.
  process.fanOut += kept.length * list.reduce((count, value) => count + value.things.length, 1);
  return kept;
}
