// Copies of a key that are in a file but in none of its values: in a comment, or under a duplicated name.
import { EditRefused, holdsExactly, UNUSUAL } from "../formats/edit.ts";
import { literalsOf } from "../formats/json.ts";
import { parse } from "../formats/parse.ts";
import type { Format } from "../model/document.ts";
import type { Inventory } from "../model/inventory.ts";
import type { Location } from "../model/location.ts";
import { keysInValue } from "../secrets/in-value.ts";

const timesIn = (text: string, part: string): number => text.split(part).length - 1;
const valuesOf = (text: string, format: Format): string => JSON.stringify(parse(text, format).value ?? null);

interface Survey {
  readonly values: string;
  readonly literals: ReadonlyMap<string, readonly string[]>;
}

const surveys = new WeakMap<Inventory, Map<string, Survey>>();

/** Those keys of a string, and of the duplicates that it overrides, that have such copies. */
export function keysWithDeadCopies(
  inventory: Inventory,
  { path, keyPath }: Location,
  value: string,
  holder?: string,
): string[] {
  const [text, format] = [inventory.textOf(path), inventory.formatOf(path)];
  if (text === undefined || format === undefined) return [];
  const known = surveys.get(inventory) ?? new Map<string, Survey>();
  const survey: Survey = known.get(path) ?? {
    values: valuesOf(text, format),
    literals: format.startsWith("json") ? literalsOf(text) : new Map(),
  };
  surveys.set(inventory, known.set(path, survey));
  const keys = [value, ...(survey.literals.get(JSON.stringify(keyPath)) ?? [])].flatMap((written) =>
    keysInValue(written, holder).map(({ start, end }) => written.slice(start, end)),
  );
  return [...new Set(keys)].filter((key) => timesIn(text, key) > timesIn(survey.values, key));
}

/** A copy that is in a value stays: it belongs to another entry, which has its own repair. */
export function withoutDeadCopies(text: string, format: Format, key: string): string {
  const pieces = text.split(key);
  const joined = (between: (index: number) => string): string =>
    pieces.map((piece, index) => (index === 0 ? piece : between(index) + piece)).join("");
  const numbered = joined((index) => `${key}x${index}x`);
  const inValues = valuesOf(numbered, format).split(`${key}x`).slice(1);
  const live = new Set(inValues.map((rest) => Number.parseInt(rest, 10)));
  const result = joined((index) => (live.has(index) ? key : "REDACTED"));
  if (!holdsExactly(result, format, parse(text, format).value, true)) throw new EditRefused(UNUSUAL);
  return result;
}
