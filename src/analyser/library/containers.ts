// The methods of lists, records and maps.

import { narrowed } from "../choice.ts";
import { callBack } from "../evaluator/callbacks.ts";
import { copyFields, empty, getMember, memberOf, removeMember, setMember } from "../evaluator/members.ts";
import { anyTrue, concatenated, contains, operate } from "../evaluator/operators.ts";
import type { Call, Models, Thing, Value } from "../evaluator/state.ts";
import { asStoreAgain } from "../evaluator/stores.ts";
import { roundsOver } from "../evaluator/summaries.ts";
import { credentialTestedBy, withName } from "../evaluator/tested-names.ts";
import {
  elementsOf,
  entriesOf,
  exactItems,
  extend,
  isMap,
  listOf,
  newThing,
  noteHeld,
  push,
  recordOf,
  unplace,
} from "../evaluator/things.ts";
import {
  ANY,
  doubted,
  join,
  joinAll,
  make,
  NONE,
  NULL,
  orAny,
  textValue,
  thingValue,
  weightOfValue,
  withText,
} from "../evaluator/values.ts";
import { guardIf } from "../evaluator/ways.ts";
import { foreignPart, hole, UNKNOWN } from "../value.ts";
import { isCharacterCodes } from "./codecs.ts";
import { orDefault, sliceOf } from "./text-members.ts";

const at = ({ args }: Call, index: number): Value => args.list[index] ?? ANY;

const sampleOf = ({ process }: Call, source: Value): readonly Value[] =>
  roundsOver(process, elementsOf(process, source));

/** Whether each of the receiver's items is visited in its place. */
const isInOrder = ({ process, receiver }: Call, elements: readonly Value[]): boolean =>
  !process.heap.isRough && exactItems(process, receiver)?.length === elements.length;

function resultsOf(call: Call, elements: readonly Value[], callee: Value): Value[] {
  const takesIndex =
    callee.things[0]?.closure?.definition.parameters.length === 2 && isInOrder(call, elements);
  return elements.map((element, index) =>
    orAny(
      callBack(call.process, callee, { list: takesIndex ? [element, textValue(String(index))] : [element] }),
    ),
  );
}

function makesCharacters({ things: [callee] }: Value): boolean {
  if (!callee?.closure) return false;
  const {
    frame,
    definition: { site, size },
  } = callee.closure;
  return /fromC(?:harCode|odePoint)|\bchr\(/.test(frame.module.source.text.slice(site, site + size));
}

export function mappedOver(call: Call, source: Value, callee: Value): Value {
  if (isCharacterCodes(source.things[0]?.items ?? []) && makesCharacters(callee))
    return listOf(call.process, [textValue(hole("decoded", "blob"))]);
  const elements = sampleOf(call, source);
  return listOf(
    call.process,
    resultsOf(call, elements, callee),
    exactItems(call.process, source)?.length === elements.length,
  );
}

export function filtered(call: Call, source: Value, test: Value): Value {
  const elements = sampleOf(call, source);
  const answers = resultsOf(call, elements, test);
  const { body, parameters } = test.things[0]?.closure?.definition ?? {};
  const { subject, file } = (body && credentialTestedBy(body)) ?? {};
  const own = parameters?.[0]?.target;
  const name = own?.op === "name" && own.variable === subject?.variable ? file : undefined;
  const kept = elements.flatMap((element, index) => {
    const path = name && withName(element.text, name);
    if (path) return textValue(path);
    const guard = guardIf(call.process, answers[index] ?? ANY, true);
    if (guard === undefined) return [];
    const kept = (value: Value): Value =>
      value.text ? doubted(withText(value, narrowed(value.text, guard))) : value;
    // A pair of a key and its value.
    const pair = guard === "" ? undefined : exactItems(call.process, element);
    return pair ? listOf(call.process, pair.map(kept)) : kept(element);
  });
  return listOf(call.process, kept, false);
}

function changing(change: (call: Call, list: Thing, items: Value[]) => Value | undefined) {
  return (call: Call): Value | undefined => {
    const [list] = call.receiver.things;
    if (!list?.items) return undefined;
    for (const value of call.args.list) noteHeld(call.process, list, value, true);
    const { heap } = call.process;
    // An exception may come first, and leave followed data in the list.
    const mayBeSkipped = list.weight > 1 && list.rest.born < (heap.innermost("try")?.start ?? 0);
    const isExact = list.placed === list.items.length && !heap.isUncertain(list.rest) && !mayBeSkipped;
    if (!isExact) unplace(list);
    const result = change(call, list, isExact ? list.items : [...list.items]);
    if (isExact) list.placed = list.items.length;
    else {
      for (const value of call.args.list.slice(call.name === "splice" ? 2 : Number(call.name === "insert")))
        push(call.process, list, value);
    }
    if (isExact) return orAny(result);
    const elements = elementsOf(call.process, call.receiver);
    if (call.name === "splice") return listOf(call.process, elements, false);
    const any = orAny(joinAll(elements));
    // The list may be empty by now.
    return any.given ? join(any, NULL) : any;
  };
}

const indexAt = (call: Call, index: number): number => Number(at(call, index).text) || 0;

/** These also work on a text, which stands for its lines or its parts. */
export const listMethods: Models = {
  "push append add put put_nowait appendleft"(call) {
    if (!call.receiver.things[0]?.items) return undefined;
    for (const value of call.args.list) push(call.process, call.receiver.things[0], value);
    return call.receiver;
  },
  "extend update"(call) {
    const [list] = call.receiver.things;
    if (!list?.items) return undefined;
    extend(call.process, list, at(call, 0));
    return ANY;
  },
  unshift: changing((call, _, items) => void items.unshift(...call.args.list)),
  insert: changing((call, _, items) => void items.splice(indexAt(call, 0), 0, at(call, 1))),
  splice: changing((call, _, items) =>
    listOf(
      call.process,
      items.splice(
        indexAt(call, 0),
        call.args.list.length > 1 ? indexAt(call, 1) : items.length,
        ...call.args.list.slice(2),
      ),
    ),
  ),
  "shift popleft": changing((_, __, items) => items.shift()),
  pop: changing((call, _, items) => items.splice(call.args.list.length > 0 ? indexAt(call, 0) : -1, 1)[0]),
  remove({ receiver }) {
    receiver.things.forEach(unplace);
    return receiver.things[0]?.items && ANY;
  },
  "get get_nowait": (call) =>
    call.receiver.things[0]?.items ? orAny(joinAll(elementsOf(call.process, call.receiver))) : undefined,
  "at group": (call) => getMember(call.process, call.receiver, at(call, 0)),
  groups: (call) => sliceOf(call.process, call.receiver, [textValue("1")]),
  "slice subarray substring substr": (call) => sliceOf(call.process, call.receiver, call.args.list),
  concat: (call) => operate(call.process, "add", [call.receiver, ...call.args.list]),
  "toSpliced with": ({ process, name, receiver, args }) =>
    receiver.things[0]?.items &&
    listOf(process, [...elementsOf(process, receiver), ...args.list.slice(name === "with" ? 1 : 2)], false),
  "sort reverse toSorted toReversed flat"(call) {
    const elements = elementsOf(call.process, call.receiver);
    const isText = call.name === "reverse" && call.receiver.things[0]?.fields?.has("%letters");
    if (isText) return textValue(call.receiver.things[0]?.fields?.get("%letters")?.value.text ?? UNKNOWN);
    callBack(call.process, at(call, 0), { list: [] });
    if (call.name === "sort" || call.name === "reverse") call.receiver.things.forEach(unplace);
    return listOf(
      call.process,
      call.name === "flat"
        ? elements.flatMap((one) =>
            one.things[0]?.items
              ? [
                  ...elementsOf(call.process, make(undefined, one.things, false)),
                  ...(one.text ? [textValue(one.text)] : []),
                ]
              : one,
          )
        : elements,
      false,
    );
  },
  next: ({ process, receiver }) =>
    receiver.things[0]?.items
      ? thingValue(recordOf(process, [["value", joinAll(elementsOf(process, receiver))]]))
      : undefined,
  "map flatMap"(call) {
    if (call.args.list.length > 1 && call.receiver.things.length === 0) return undefined;
    const results = mappedOver(call, call.receiver, at(call, 0));
    return call.name === "map"
      ? results
      : listMethods["sort reverse toSorted toReversed flat"]?.({
          ...call,
          name: "flat",
          receiver: results,
          args: { list: [] },
        });
  },
  "forEach each"(call) {
    if (!call.receiver.things.slice(0, 1).some(isMap))
      resultsOf(call, sampleOf(call, call.receiver), at(call, 0));
    else
      for (const [key, value] of entriesOf(call.process, call.receiver).slice(0, 24))
        callBack(call.process, at(call, 0), { list: [value, key] });
    return ANY;
  },
  filter: (call) => filtered(call, call.receiver, at(call, 0)),
  "find findLast": (call) =>
    at(call, 0).things.length === 0
      ? textValue(foreignPart(call.receiver.text ?? UNKNOWN))
      : doubted(join(ANY, joinAll(elementsOf(call.process, filtered(call, call.receiver, at(call, 0)))))),
  "some every findIndex": (call) => {
    const answers = resultsOf(call, sampleOf(call, call.receiver), at(call, 0));
    if (call.name !== "some") return ANY;
    const found = anyTrue(call.process, answers);
    return isInOrder(call, answers) && answers.every(({ given }) => given) ? found : doubted(found);
  },
  intersection: (call) =>
    weightOfValue(call.receiver) > weightOfValue(at(call, 0)) ? at(call, 0) : call.receiver,
  "reduce reduceRight"(call) {
    const elements = sampleOf(call, call.receiver);
    const isExact = call.name === "reduce" && call.args.list.length > 1 && isInOrder(call, elements);
    return elements.reduce(
      (total, element, index) =>
        join(
          isExact ? NONE : total,
          callBack(call.process, at(call, 0), {
            list: [total, element, isExact ? textValue(String(index)) : ANY],
          }),
        ),
      at(call, 1),
    );
  },
  "includes has": (call) => contains(call.process, call.receiver, at(call, 0)),
  join(call) {
    const { process, receiver } = call;
    const isList =
      receiver.things.some(({ items }) => items) ||
      (at(call, 0).things.length === 0 && call.process.language !== "python");
    const [list, separator] = isList
      ? [receiver, call.args.list[0] ?? textValue(",")]
      : [at(call, 0), receiver];
    if (list.things.length === 0) return list.text === UNKNOWN ? ANY : textValue(list.text ?? UNKNOWN);
    const joined = list.things
      .slice(0, 8)
      .map((thing) =>
        concatenated(process, elementsOf(process, thingValue(thing)), separator.text ?? UNKNOWN),
      );
    return textValue(asStoreAgain(joinAll(joined).text ?? UNKNOWN));
  },
};

function lookUp(call: Call): Value {
  const { process, receiver } = call;
  // An INI file's `get` takes a section and a name.
  if (receiver.things[0]?.kind === "handle" && call.args.list.length > 1)
    return getMember(process, receiver, at(call, 1));
  return orDefault(getMember(process, receiver, at(call, 0)), call.args.list[1] ?? NONE);
}

export const recordMethods: Models = {
  "get getAll": lookUp,
  pop(call) {
    const found = lookUp(call);
    removeMember(call.process, call.receiver, at(call, 0));
    return found;
  },
  clear({ process, receiver }) {
    const [only] = receiver.things;
    if (!only || receiver.things.length > 1 || only.kind === "instance") return undefined;
    empty(process, only);
    return ANY;
  },
  delete(call) {
    if (!call.receiver.things.slice(0, 1).some(isMap)) return undefined;
    removeMember(call.process, call.receiver, at(call, 0));
    return ANY;
  },
  "set append setdefault add_field attach"(call) {
    const { process, receiver, args } = call;
    if (args.list.length < 2 || receiver.things.length === 0) return undefined;
    const before =
      call.name === "set"
        ? NONE
        : joinAll(
            receiver.things.map((thing) =>
              at(call, 0).text ? memberOf(process, thingValue(thing), at(call, 0).text ?? "") : NONE,
            ),
          );
    setMember(process, receiver, at(call, 0), join(before, at(call, 1)));
    return call.name === "setdefault" ? getMember(process, receiver, at(call, 0)) : receiver;
  },
  update({ process, receiver, args }) {
    const sources = [...args.list, thingValue(recordOf(process, args.named ?? []))];
    for (const thing of receiver.things)
      for (const source of sources) copyFields(process, thing, source, false);
    return receiver.things.length > 0 ? ANY : undefined;
  },
  "copy clone model_dump model_dump_json dict _asdict toJSON"({ process, receiver, args }) {
    if (receiver.things.length === 0) return receiver;
    if (receiver.things[0]?.items) return sliceOf(process, receiver, []);
    const copy = newThing(process, "record");
    if (!args.named?.has("exclude") && !args.named?.has("include")) copyFields(process, copy, receiver);
    return thingValue(copy);
  },
};
