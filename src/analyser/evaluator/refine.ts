// Applies what a test has shown to the values on the path that follows it.

import type { Name, Node } from "../form/form.ts";
import { assign } from "./binding.ts";
import { cellOf, setName } from "./frames.ts";
import { removeMember } from "./members.ts";
import { refinementsOf } from "./refinements.ts";
import type { Cell, Frame, Process, Value } from "./state.ts";
import { credentialTestedBy, isCredentialName, withName } from "./tested-names.ts";
import { elementsOf, exactItems } from "./things.ts";
import { doubted, isAnswer, joinAll, NULL, orAny, textValue, textWeight, weightOfValue } from "./values.ts";

/** The credential file among the names that a variable holds. */
function credentialAmong(process: Process, frame: Frame, names: Name): string | undefined {
  return exactItems(process, process.evaluate(frame, names))?.find(({ text = "" }) => isCredentialName(text))
    ?.text;
}

/** The variable that this outcome of `test` shows to name a credential file, and its path. */
function fileShown(process: Process, frame: Frame, test: Node, outcome: boolean): [Cell, Value] | undefined {
  const { subject, file, among } = credentialTestedBy(test, outcome) ?? {};
  const name = among ? credentialAmong(process, frame, among) : file;
  const cell = name !== undefined && subject?.variable && cellOf(process, frame, subject.variable);
  const path = cell && withName(cell.value.text, name);
  return cell && path ? [cell, textValue(path)] : undefined;
}

/** Evaluates what is done only when `test` has this outcome. */
export function underTest(process: Process, frame: Frame, test: Node, outcome: boolean, body: Node): Value {
  const shown = fileShown(process, frame, test, outcome);
  if (!shown) return process.evaluate(frame, body);
  const [cell, named] = shown;
  const before = cell.value;
  cell.value = named;
  const result = process.evaluate(frame, body);
  if (cell.value === named) cell.value = before;
  return result;
}

/** Goes on past a test such as `if name != ".netrc": continue`, which nothing else gets by. */
export function pastGuard(process: Process, frame: Frame, test: Node): void {
  const shown = fileShown(process, frame, test, false);
  if (!shown) return;
  // In a large program a plain name would only be added to those that the variable may hold.
  process.heap.isRough = false;
  process.heap.write(...shown);
}

/** Takes followed data out of the places where the outcome of `test` shows that there is none. */
export function refine(process: Process, frame: Frame, test: Node, outcome: boolean): void {
  for (const { place, among } of refinementsOf(test, outcome)) {
    const held = process.evaluate(frame, place);
    if (held.things.length > 0 || textWeight(held) < 2) continue;
    const whole = among && process.evaluate(frame, among);
    if (whole?.text) continue;
    const value = whole ? joinAll(elementsOf(process, whole)) : NULL;
    if (weightOfValue(value) > 1) continue;
    if (place.op === "name") {
      if (place.variable && !place.variable.alias) setName(process, frame, place, doubted(orAny(value)));
      continue;
    }
    const owner = process.evaluate(frame, place.owner);
    const key = process.evaluate(frame, place.key);
    if (whole && isAnswer(owner)) assign(process, frame, place, doubted(orAny(value)));
    else if (owner.things.every(({ path }) => path === undefined)) removeMember(process, owner, key);
  }
}
