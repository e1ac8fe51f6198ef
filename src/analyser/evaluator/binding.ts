import type { Binding, Node, Target } from "../form/form.ts";
import { orDefault } from "../library/text-members.ts";
import { knownPart, UNKNOWN } from "../value.ts";
import { setName } from "./frames.ts";
import { getMember, setMember, withoutFields } from "./members.ts";
import { operate } from "./operators.ts";
import type { Arguments, Frame, Process, Value } from "./state.ts";
import { addRest, inherited, listOf, newThing, recordOf } from "./things.ts";
import { doubted, isAnswer, make, NULL, textValue, textWeight, thingValue, weightOfValue } from "./values.ts";

/** A value that is missing gives way to its default. */
function withDefault(
  process: Process,
  frame: Frame,
  value: Value | undefined,
  fallback: Node | undefined,
): Value {
  if (!fallback) return value ?? NULL;
  const isGiven = value && value.text !== UNKNOWN && value.text !== "" && !value.text?.startsWith("\uFDD0");
  return isGiven
    ? value
    : value
      ? orDefault(value, process.evaluate(frame, fallback))
      : process.evaluate(frame, fallback);
}

function unpack(process: Process, frame: Frame, parts: readonly Binding[], value: Value): void {
  parts.forEach(({ key, target, fallback, gathers }, at) => {
    let part: Value;
    if (gathers === "items") part = operate(process, "slice", [value, textValue(String(at)), NULL]);
    else if (gathers)
      part = withoutFields(
        process,
        value,
        parts.slice(0, at).flatMap((one) => (one.key?.op === "text" ? one.key.text : [])),
      );
    else {
      const isAfterRest = parts.slice(0, at).some((earlier) => earlier.gathers);
      part = getMember(
        process,
        value,
        key ? process.evaluate(frame, key) : textValue(String(isAfterRest ? at - parts.length : at)),
      );
    }
    assign(process, frame, target, withDefault(process, frame, part, fallback));
  });
}

export function assign(process: Process, frame: Frame, target: Target, value: Value): void {
  if (target.op === "name") setName(process, frame, target, value);
  else if (target.op === "pattern") unpack(process, frame, target.parts, value);
  else {
    const { span } = process;
    const [owner, key] = [process.evaluate(frame, target.owner), process.evaluate(frame, target.key)];
    process.span = span;
    for (const thing of target.setter ? owner.things : []) {
      const setter = inherited(thing, target.setter ?? "");
      if (setter) process.apply(setter.value, { list: [key, value] }, thingValue(thing));
    }
    const isChanged = weightOfValue(value) > 1 || isAnswer(owner);
    changing(process, frame, target.owner, owner, isChanged && "record", (known) =>
      setMember(process, known, key, value),
    );
  }
}

/** Does `change` to `owner`. One that is not known becomes an object of `kind`, so that what is put in it stays. */
export function changing<Result>(
  process: Process,
  frame: Frame,
  place: Node,
  owner: Value,
  kind: "record" | "list" | false,
  change: (owner: Value) => Result,
): Result {
  const isPlace = place.op === "member" || (place.op === "name" && place.variable && !place.variable.alias);
  if (!kind || !isPlace || owner.things.length > 0 || knownPart(owner.text ?? "") !== "")
    return change(owner);
  const made = kind === "list" ? listOf(process, []) : thingValue(newThing(process, kind));
  const isHeld = isAnswer(owner) || (kind === "list" && textWeight(owner) < 2);
  for (const thing of isHeld ? made.things : []) addRest(process, thing, owner);
  const known = isHeld ? made : make(owner.text, made.things, false);
  const result = change(known);
  assign(process, frame, place, known);
  return result;
}

export function bindParameters(
  process: Process,
  frame: Frame,
  parameters: readonly Binding[],
  { list, named, more }: Arguments,
): void {
  parameters.forEach(({ key, target, fallback, gathers }, at) => {
    const name = key?.op === "text" ? key.text : undefined;
    let value: Value;
    if (gathers === "items")
      value = listOf(process, more ? [...list.slice(at), more] : list.slice(at), !more);
    else if (gathers) {
      const isTaken = (given: string): boolean =>
        parameters.some((one) => one.key?.op === "text" && one.key.text === given && !one.gathers);
      const record = recordOf(
        process,
        [...(named ?? [])].filter(([given]) => !isTaken(given)),
      );
      if (more) addRest(process, record, more);
      value = thingValue(record);
    } else {
      const isPositional = !parameters.slice(0, at).some((earlier) => earlier.gathers);
      const given =
        (name === undefined ? undefined : named?.get(name)) ?? (isPositional ? list[at] : undefined);
      // JavaScript's parameters have no names, and its `undefined` is an empty text.
      if (given && (given.text !== "" || name !== undefined || !fallback)) value = given;
      else if (given) value = doubted(withDefault(process, frame, undefined, fallback));
      else value = withDefault(process, frame, more, fallback);
    }
    assign(process, frame, target, value);
  });
}
