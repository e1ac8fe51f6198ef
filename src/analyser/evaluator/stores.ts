// Code that goes through a store of secrets entry by entry. An entry is a choice: one of the secret ones, or any
// other. A test of its name then rules one out like any other test, so picking a setting from `.env` is told from
// sweeping up all that is named like a key.
import { serviceOfSetting, serviceOfToken } from "../../knowledge/hosts.ts";
import { choiceOf, hasChoice, mapOptions } from "../choice.ts";
import { decision, type Scope } from "../scope.ts";
import {
  derive,
  EVERY_VARIABLE,
  environmentDump,
  foreignPart,
  holds,
  hole,
  holesOf,
  isFromKeyFile,
  isKnown,
  isSecretName,
  knownPart,
  outsideVariable,
  readSecret,
  replaceHoles,
  transformed,
  UNKNOWN,
  valuesIn,
} from "../value.ts";
import type { Value } from "./state.ts";
import { ANY, textValue } from "./values.ts";

/** The name of a secret entry of a file. */
const EVERY_ENTRY = hole("unknown", "*file");

const secretOrOther = (guardOf: (way: number) => string, text: string): string =>
  choiceOf([
    { guard: guardOf(0), text },
    { guard: guardOf(1), text: UNKNOWN },
  ]);

/** One line is only a part of its file. */
const asLine = (store: string): string => derive(store) + UNKNOWN;

export const isLine = (text: string): boolean => text.endsWith(UNKNOWN) && holds(text, "store");

export const nameIn = (store: string): string =>
  store.includes(environmentDump()) ? EVERY_VARIABLE : EVERY_ENTRY;

export function linesOf(scope: Scope, text: string): string {
  return holds(text, "store") && !text.includes(UNKNOWN)
    ? secretOrOther(decision(scope), asLine(text))
    : transformed(text);
}

export function entriesOfStore(scope: Scope, text: string): readonly [key: Value, value: Value] {
  if (!holds(text, "store") && !isKeyFileValue(text)) return [ANY, textValue(text)];
  const guardOf = decision(scope);
  return [textValue(secretOrOther(guardOf, nameIn(text))), textValue(secretOrOther(guardOf, asLine(text)))];
}

/** What follows the `=` of a line. */
export const valueInLine = (line: string): string => (isFromKeyFile(line) ? valuesIn(derive(line)) : line);

const KEY_FILE_VALUE = /^\|(?!\$).*(?:\.env[\w.]*|credentials\.json)$/;

const asStore = (label: string): string => hole(KEY_FILE_VALUE.test(label) ? "store" : "token", label);

/** The values of a key file, gathered in a list or a record, are that file again. */
export const asStoreAgain = (text: string): string =>
  isKnown(text) ? text : replaceHoles(text, "token", asStore);

const isKeyFileValue = (text: string): boolean => asStoreAgain(text) !== text;

export const isEveryName = (text: string): boolean => text === EVERY_VARIABLE || text === EVERY_ENTRY;

/** What is under one key of a record that was filled from a store: one setting, as the variable of that name. */
export function pickedFrom(text: string, key: string, variable: (name: string) => string): string {
  const isSettings = (one: string): boolean =>
    isFromKeyFile(one) || one.includes(environmentDump()) || isKeyFileValue(one);
  if (isKnown(text) || isEveryName(key) || !isSettings(text)) return text;
  return mapOptions(text, (one) =>
    !isSettings(one) ? one : /^[A-Z][A-Z\d]*_\w+$/.test(key) ? variable(key) : UNKNOWN,
  );
}

/** A pattern that takes all that follows the `=` of a line, in a group of its own or in none. */
const WHOLE_VALUE = /^(.*)=\)?(?:\\s\*)?\)?(\()?(?:\.|\\S|\[\^(?:\\[rn])+\])[*+]\)?\$?$/;

/** Whether replacing each match of a pattern leaves only the names of a file of settings. */
export function masksValues(text: string, pattern: string, replacement: string): boolean {
  if (pattern.length > 200 || !isKnown(pattern + replacement) || !(isFromKeyFile(text) || isLine(text)))
    return false;
  const [, before, group] = WHOLE_VALUE.exec(pattern.replace(/^<\/(.*)\/>$/, "$1")) ?? [];
  // A pattern that spells a name out leaves the other settings as they are.
  if (before === undefined || /\w/.test(before.replace(/\\\w|\[[^\]]*\]|\(\?\w+\)|export/g, "")))
    return false;
  const groupsBefore = before.match(/\((?!\?)/g)?.length ?? 0;
  return [...replacement.matchAll(/(?:\\g<|\\|\$)([\d&'`<]|(?<=<)\w)/g)].every(
    ([, used]) => Number(used) >= 1 && (!group || Number(used) <= groupsBefore),
  );
}

const START = /^(?:<\/)?(?:\(\?[gim]\))*\^?/.source;
const SPACE = /(?:(?:\\s| )[*+]?)?/.source;
const WITHIN_LINE = /\((?:\.|\\[Swd]|\[\^(?:\\[rns])+\]|\[(?:\\[wd]|[\w.-])+\])[*+]\??\)/.source;
const END = /\$?(?:\/>)?$/.source;
/** `name = (value)`, or the `[heading]` of a section. */
const ONE_SETTING = new RegExp(
  `${START}${SPACE}(?:(\\w+)${SPACE}[=:]${SPACE}${WITHIN_LINE}|\\\\\\[${WITHIN_LINE}\\\\\\])${END}`,
);

/** What a pattern takes out of a store, if that is one setting by its name, or the names of its sections. */
export function settingTaken(text: string, pattern: string): string | undefined {
  const found = pattern.length < 200 && holds(text, "store") && ONE_SETTING.exec(pattern);
  if (!found) return undefined;
  const [, name = ""] = found;
  if (isFromKeyFile(text) && /^[A-Z][A-Z\d]*_\w+$/.test(name) && !SWEEPS.test(name))
    return outsideVariable(name);
  return isSecretName(name) ? undefined : foreignPart(text);
}

/** How the keys of some services begin. */
const KEY_STARTS: Readonly<Record<string, RegExp>> = {
  Anthropic: /sk-/,
  OpenAI: /sk-/,
  GitHub: /gh(?:p|\[|\()/,
  AWS: /AKIA/,
  Slack: /xox/,
  npm: /npm_/,
};

/** A text without the tokens that go when each match of a pattern is replaced. */
export function withoutMasked(text: string, pattern: string, replacement: string): string {
  if (!isKnown(pattern + replacement) || /[\\$]/.test(replacement)) return text;
  const takesAll = /^(?:<\/(?:\(\?\w\))*)?(?:\.|\\S)[*+]?(?:\/>)?$/.test(pattern);
  return replaceHoles(text, "token", (label) => {
    const takesKey =
      KEY_STARTS[readSecret(label).service]?.test(pattern) && /[\]wS](?:[+*]|\{\d)/.test(pattern);
    return takesAll || takesKey ? UNKNOWN : hole("token", label);
  });
}

const SWEEPS =
  /^(?:API_?|ACCESS_|SECRET_|PRIVATE_)?(?:KEY|TOKEN|SECRET|PASS(?:W(?:OR)?D)?|AUTH|CRED\w*|PRIVATE)S?$/;

export const isEntry = (text: string): boolean => !hasChoice(text) && (isEveryName(text) || isLine(text));

/** Whether a secret entry's name or line has `pattern` in it. Undefined if some have and some have not. */
export function secretMatches(entry: string, pattern: string): boolean | undefined {
  const words =
    knownPart(pattern)
      .replace(/\\\w|\[[^\]]*\]|\?P?<\w+>|export/g, " ")
      .toUpperCase()
      .match(/[A-Z][A-Z\d_]+/g) ?? [];
  if (words.some((word) => SWEEPS.test(word.replace(/_$/, "")))) return true;
  if (words.length === 0) return isKnown(pattern) ? undefined : false;
  const isService = (word: string): boolean =>
    word.endsWith("_") || !word.includes("_")
      ? serviceOfSetting(`${word}_`) !== undefined
      : entry === EVERY_VARIABLE && serviceOfToken(word) !== undefined;
  return words.some(isService) || /sk-|gh[pos]_|AKIA/.test(pattern) ? undefined : false;
}

/** The part that has no password in it, when a secret address such as a database's is cut at `separator`. */
export function partBesidePassword(text: string, separator: string): "first" | "last" | undefined {
  const secrets = holesOf(text, "token", "store");
  if (secrets.length === 0 || !secrets.every(({ label }) => /_(?:UR[LI]|DSN)$/.test(label))) return undefined;
  return separator === "@" ? "last" : /^:(?:\/\/)?$/.test(separator) ? "first" : undefined;
}
