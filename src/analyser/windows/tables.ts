// PowerShell's hash tables and objects, written as text so that they pass through variables and functions like any value.
import { anyOf, mapOptions, weightOf } from "../choice.ts";
import { isLine, linesOf, nameIn } from "../evaluator/stores.ts";
import type { Scope } from "../scope.ts";
import {
  appended,
  bounded,
  derive,
  environmentDump,
  fieldOf,
  holds,
  isKnown,
  isTracked,
  UNKNOWN,
} from "../value.ts";
import { FIELD } from "../variables.ts";

type Entry = readonly [name: string, value: string];

/** An entry starts with one of these. Those of a table inside it have one more. */
const MARK = "\v";

export const tableOf = (entries: readonly Entry[]): string =>
  bounded(entries.map(([name, value]) => `${MARK}${name}\n${value.replace(/\v+/g, "\v$&")}`).join("\n"));

/** For a value with no choice in it. What stands before the first entry is the object itself. */
function partsOf(text: string): { own: string; entries: Entry[] } {
  const [own = "", ...written] = text.split(/(?:^|\n)\v(?!\v)/);
  const entries = written.map((entry): Entry => {
    const [name = "", ...lines] = entry.split("\n");
    return [name, lines.join("\n").replace(/\v(\v+)/g, "$1")];
  });
  return { own, entries };
}

const isNamed = ([own]: Entry, name: string): boolean => own.toLowerCase() === name.toLowerCase();

function plainMember(text: string, name: string): string {
  if (isLine(text))
    return /^(?:name|key)$/i.test(name) ? nameIn(text) : /^value$/i.test(name) ? text : UNKNOWN;
  if (/^(?:fullname|path|source|\w+hosts?)$/i.test(name)) return text;
  return /^(?:length|count|status\w*)$/i.test(name) ? UNKNOWN : fieldOf(text);
}

export function memberOf(value: string, name: string): string {
  if (!value.includes(MARK) && !holds(value, "store")) return plainMember(value, name);
  return mapOptions(value, (text) => {
    const { own, entries } = partsOf(text);
    if (entries.length === 0) return plainMember(text, name);
    if (!isKnown(name) || /^values$/i.test(name)) return anyOf(entries.map(([, held]) => held));
    const fitting = entries.filter((entry) => isNamed(entry, name) || !isKnown(entry[0]));
    return fitting.length > 0 ? anyOf(fitting.map(([, held]) => held)) : plainMember(own || UNKNOWN, name);
  });
}

/** Only a table keeps plain words: another object's text may be used as it is, such as a shortcut's path. */
export function withMember(value: string, name: string, held: string): string {
  const matters = weightOf(held) > 1 || holds(held, "variable");
  return mapOptions(value, (text) => {
    const { own, entries } = partsOf(text);
    if (!matters && (own !== "" || !isKnown(name))) return text;
    const kept = entries.filter((entry) => !isKnown(name) || !isNamed(entry, name));
    return bounded((own && `${own}\n`) + tableOf([...kept, [isKnown(name) ? name : derive(name), held]]));
  });
}

const MOST_SPREAD = 50;

/** The arguments that `@table` stands for, as one word. */
export const spread = (value: string): string =>
  mapOptions(value, (text) => {
    const { own, entries } = partsOf(text);
    const words = entries.slice(0, MOST_SPREAD).flatMap(([name, held]) => [`-${name}`, held || UNKNOWN]);
    return FIELD + (entries.length > 0 ? words : own.split("\n", MOST_SPREAD)).join(FIELD);
  });

/** `$list[0]` or `$table[$name]`. A list's items stand on lines of their own. */
export function itemOf(value: string, index: string): string {
  if (value.includes(MARK)) return memberOf(value, index);
  const isPlaced = /^\d+$/.test(index) && isKnown(value) && value.includes("\n");
  return (isPlaced && value.split("\n")[Number(index)]) || fieldOf(value);
}

const MOST_ITEMS = 24;

/** What a `foreach` over a value is given. */
export function anyItem(scope: Scope, value: string): string {
  if (value === environmentDump()) return linesOf(scope, value);
  if (value.includes(MARK) || isTracked(value)) return value;
  return mapOptions(value, (text) => {
    const items = text.split("\n");
    return items.length > MOST_ITEMS ? text : anyOf(items);
  });
}

export const sumOf = (first: string, second: string, areLists: boolean): string =>
  appended(first, first && (areLists || second.startsWith(MARK)) ? `\n${second}` : second);

/** What has been put into an object. */
export const membersOf = (value: string): string =>
  value.includes(MARK) ? mapOptions(value, (text) => tableOf(partsOf(text).entries)) : "";
