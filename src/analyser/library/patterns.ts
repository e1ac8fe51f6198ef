// Regular expressions: what they find in a text, and what they leave of it.
import { FALSE, mapOptions, optionsOf } from "../choice.ts";
import { compared, operate } from "../evaluator/operators.ts";
import type { Call, Models, Value } from "../evaluator/state.ts";
import {
  isEntry,
  isLine,
  masksValues,
  nameIn,
  settingTaken,
  valueInLine,
  withoutMasked,
} from "../evaluator/stores.ts";
import { listOf, setField, textOf } from "../evaluator/things.ts";
import { NONE, textValue } from "../evaluator/values.ts";
import { ACROSS_LINES, ANY_CASE } from "../form/build.ts";
import { fieldOf, isKnown, transformed, UNKNOWN } from "../value.ts";
import { at, pick, type Selector, textAt } from "./arguments.ts";

/** Whether a word matches a pattern that is only a list of words. Letter case is not known, so only a miss or an exact match is sure. */
function matchesWords(word: string, pattern: string): boolean | undefined {
  const source = pattern.replace(/^<\/(?:\(\?g\))?(.*)\/>$/s, "$1");
  const isBlind = source.startsWith(ANY_CASE);
  const listed = /^(\^?)(?:\((?:\?:)?)?([\w|-]+)\)?(\$?)$/.exec(source.replace(ANY_CASE, ""));
  if (!listed || !isKnown(word)) return undefined;
  const [, start, words = "", end] = listed;
  const has = (text: string, part: string): boolean =>
    (start ? text.startsWith(part) : text.includes(part)) && (!end || text.endsWith(part));
  const parts = words.split("|");
  if (!parts.some((part) => word.toLowerCase().includes(part.toLowerCase()))) return false;
  return (
    parts.some((part) => (isBlind ? has(word.toLowerCase(), part.toLowerCase()) : has(word, part))) ||
    undefined
  );
}

/** A call's first argument, marked if its flags let it run over the end of a line. */
function patternIn(call: Call, flags: Selector): Value {
  const { text = "", things } = pick(call, flags) ?? NONE;
  const names = things.flatMap((thing) => [thing, ...thing.parents]).map(({ path }) => path);
  return /[^gimuy]/.test(text) || names.includes("re.S") || names.includes("re.DOTALL")
    ? operate(call.process, "concat", [textValue(ACROSS_LINES), at(call, 0)])
    : at(call, 0);
}

/** What a regular expression finds in a text. Where it is a test of an entry of a store, it keeps the entry's cases. */
export function matched({ process, name }: Call, subject: Value, pattern: Value): Value {
  if (subject.given && /^(?:test|(?:re\.)?search)$/.test(name)) {
    const { text = UNKNOWN } = compared(process, subject, pattern, name, matchesWords);
    // Only what Python finds is asked for more than its truth.
    if (name === "test" || process.language === "python") return textValue(text, true);
  }
  const text = textOf(process, subject);
  const options = optionsOf(text, process.scope.assumed);
  if (!options.some((option) => isEntry(option.text)))
    return textValue(
      mapOptions(text, (one) =>
        isKnown(one) ? UNKNOWN : (settingTaken(one, pattern.text ?? "") ?? fieldOf(one)),
      ),
    );
  const test = compared(process, subject, pattern, "matches", () => undefined);
  if (!options.some((option) => isLine(option.text)) || test.text?.includes(FALSE)) return test;
  const parts = [(one: string) => one, nameIn, valueInLine].map((part) =>
    textValue(mapOptions(text, (one) => (isLine(one) ? part(one) : UNKNOWN))),
  );
  const found = listOf(process, parts);
  // Of two groups with names, the first is the setting's name. One alone is its value.
  const names = [...(pattern.text ?? "").matchAll(/\(\?P?<(\w+)>/g)].slice(0, 2);
  for (const thing of names.length > 0 ? found.things : []) {
    for (const [at, [, name = ""]] of names.entries())
      setField(process, thing, name, parts[at + 3 - names.length] ?? NONE);
    if (process.language === "javascript") setField(process, thing, "groups", found);
  }
  return found;
}

/** What is left of a text when each match of a pattern has been replaced. */
export const substituted = (text: string, pattern: string, replacement: string): Value =>
  textValue(
    transformed(
      mapOptions(text, (one) =>
        masksValues(one, pattern, replacement) ? UNKNOWN : withoutMasked(one, pattern, replacement),
      ),
    ),
  );

export const patternFunctions: Models = {
  "re.compile RegExp": (call) =>
    operate(call.process, "concat", [textValue("</"), patternIn(call, "1 flags"), textValue("/>")]),
  "re.search re.match re.fullmatch": (call) => matched(call, at(call, 1), patternIn(call, "2 flags")),
  "re.findall re.finditer": (call) =>
    textValue(
      settingTaken(textAt(call, "1"), patternIn(call, "2 flags").text ?? "") ??
        (/sk-|gh[pos]_|AKIA|=\(\.|=\.[*+]/.test(textAt(call, "0")) && !/[A-Z]{3}_/.test(textAt(call, "0"))
          ? transformed(textAt(call, "1"))
          : mapOptions(textAt(call, "1"), fieldOf)),
    ),
  "re.sub": (call) =>
    substituted(
      textAt(call, "2 string"),
      pick(call, "3 count") ? UNKNOWN : textAt(call, "0"),
      textAt(call, "1 repl"),
    ),
};
