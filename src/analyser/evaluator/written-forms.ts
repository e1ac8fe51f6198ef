// Objects that decide how they are written out, as text or as JSON.

import type { Process, Thing, Value } from "./state.ts";
import { entriesOf, fieldValue, inherited, listOf, newThing, setField } from "./things.ts";
import { givenValue, joinAll, make, NONE, textValue, thingValue, weightOfValue } from "./values.ts";

function ownForm(process: Process, thing: Thing, methods: readonly string[]): Value | undefined {
  if (thing.kind !== "instance" && thing.kind !== "record") return undefined;
  const method = methods
    .map((name) => inherited(thing, name)?.value)
    .find((found) => found?.things[0]?.closure);
  return method && process.apply(method, { list: [] }, thingValue(thing));
}

const eachThing = (value: Value, form: (thing: Thing) => Value): Value =>
  value.things.length === 0 ? value : joinAll([make(value.text, [], false), ...value.things.map(form)]);

export const asText = (process: Process, value: Value): Value =>
  value.things.some(({ kind }) => kind === "instance")
    ? eachThing(
        value,
        (thing) => ownForm(process, thing, ["__str__", "__repr__", "toString"]) ?? thingValue(thing),
      )
    : value;

const DEEPEST = 4;
const MOST_OBJECTS = 200;

/** With each `toJSON` called, and each field passed through `replacer`. */
export function asJson(
  process: Process,
  value: Value,
  replacer: Value = NONE,
  depth = 0,
  visits = { count: 0 },
): Value {
  if (process.heap.isRough || depth > DEEPEST) return value;
  const inner = (part: Value): Value => asJson(process, part, replacer, depth + 1, visits);
  return eachThing(value, (thing) => {
    // Objects may hold each other many times over.
    if (++visits.count > MOST_OBJECTS) return thingValue(thing);
    const own = ownForm(process, thing, ["toJSON"]);
    if (own) return inner(own);
    const whole = thingValue(thing);
    // Anything with unknown keys or a parent's fields is left as it is.
    const isPlain =
      thing.path === undefined &&
      thing.rest.value === NONE &&
      (thing.kind === "instance" || thing.parents.length === 0);
    if (!isPlain || weightOfValue(whole) < 2) return whole;
    if (thing.items)
      return listOf(
        process,
        entriesOf(process, whole).map(([, item]) => inner(item)),
        false,
      );
    const copy = newThing(process, "record");
    for (const [key, cell] of thing.fields ?? []) {
      const held = fieldValue(process, thing, cell);
      const name = weightOfValue(held) > 1 ? givenValue(key) : textValue(key);
      setField(
        process,
        copy,
        key,
        inner(replacer.things.length > 0 ? process.apply(replacer, { list: [name, held] }) : held),
      );
    }
    return thingValue(copy);
  });
}
