// What is known of the members and parts of a text, which may be a path, an address, an answer or a store of secrets.

import { hasChoice, inEachWorld, mapChoices } from "../choice.ts";
import type { Process, Value } from "../evaluator/state.ts";
import { isLine, nameIn, valueInLine } from "../evaluator/stores.ts";
import { isCredentialName } from "../evaluator/tested-names.ts";
import { elementsOf, listOf, textOf } from "../evaluator/things.ts";
import { ANY, isNone, join, make, mapText, NONE, textValue, withText } from "../evaluator/values.ts";
import { among } from "../options.ts";
import { baseName, folderOf } from "../paths.ts";
import {
  bounded,
  derive,
  fieldOf,
  foreignPart,
  holds,
  hole,
  isFromKeyFile,
  isKnown,
  isTracked,
  knownPart,
  namedField,
  startsUnknown,
  transformed,
  UNKNOWN,
} from "../value.ts";
import { namesProgram } from "./globals.ts";

/** Facts about a response or a text that do not carry it. */
const MEASURES = "length size status statusCode status_code ok returncode exitCode pid index";
/** These hold no secret of what they describe, but a host may fill them with anything. */
const REMARKS = "statusText statusMessage code reason signal error headers url message stack";
const THE_SAME = "pathname href searchParams stdout buffer read to_s to_json __dict__ raw";

function member(text: string, key: string): string {
  if (among(THE_SAME, key)) return text;
  if (among(REMARKS, key)) return foreignPart(text);
  if (key === "parent") return folderOf(text);
  if (among("name stem", key) && text.includes("/") && !isTracked(text))
    return key === "name" ? baseName(text) : baseName(text).replace(/\.\w+$/, "");
  if (key === "name" && isCredentialName(text)) return text;
  if (among("hostname host origin netloc", key) && text.includes("://"))
    return text.split(/[/?]/, 3).join("/");
  if (key === "path" && text.includes("://")) return /(?<![:/])\/.*/.exec(text)?.[0] ?? "/";
  if (key === "path" && text.includes("/") && !isTracked(text)) return text;
  if (key === "search" && text.includes("://")) return /\?.*/.exec(text)?.[0] ?? "";
  if (key === "reverse" && isKnown(text) && text.length > 8) return hole("decoded");
  return isKnown(text) ? UNKNOWN : namedField(text, key);
}

export function textMember(process: Process, owner: Value, key: string): Value {
  const { text = UNKNOWN } = owner;
  if (text === UNKNOWN || among(MEASURES, key)) return ANY;
  if (key === "parents")
    return listOf(
      process,
      [1, 2, 3, 4, 5].map((levels) => mapText(owner, (path) => path + "/..".repeat(levels))),
    );
  return mapText(owner, (one) => member(one, key));
}

/** With `restarts`, an absolute part drops what came before it. */
export function joinPath(process: Process, parts: readonly Value[], restarts: boolean): Value {
  const texts = parts.map((part) => textOf(process, part));
  const isAbsolute = (part: string): boolean => /^(?:[/~]|[a-z]:[\\/])/i.test(part);
  const joined = (all: readonly string[]): string =>
    bounded(
      all
        .slice(restarts ? Math.max(0, all.findLastIndex(isAbsolute)) : 0)
        .filter(Boolean)
        .join("/"),
    );
  return textValue(
    restarts && texts.slice(1).some(hasChoice)
      ? inEachWorld(texts, process.scope.assumed, joined)
      : joined(texts),
  );
}

const numberIn = (value: Value | undefined): number | undefined =>
  value === undefined || value.text === ""
    ? undefined
    : /^-?\d+$/.test(value.text ?? "")
      ? Number(value.text)
      : Number.NaN;

function sliceOfText(
  text: string,
  from: number | undefined,
  to: number | undefined,
  step: number | undefined,
): string {
  if (isKnown(text))
    return step === -1
      ? text.length > 8
        ? hole("decoded")
        : UNKNOWN
      : Number.isNaN(from) || Number.isNaN(to)
        ? UNKNOWN
        : text.slice(from, to);
  // A few characters from either end are how a key is shown without giving it away.
  const isGlimpse = from
    ? from < 0 && from > -13
    : from !== undefined && Number.isNaN(from)
      ? false
      : to !== undefined && to <= 12 && to > 0;
  if (isGlimpse && holds(text, "token") && knownPart(text) === "") return UNKNOWN;
  const isLater = from !== undefined && from !== 0;
  if (isLine(text)) return isLater ? valueInLine(text) : Number.isNaN(to) ? nameIn(text) : text;
  if (isFromKeyFile(text) && isLater) return fieldOf(text);
  return isLater || startsUnknown(text) ? derive(text) : text;
}

export function sliceOf(process: Process, whole: Value, bounds: readonly Value[]): Value {
  const [from, to, step] = [0, 1, 2].map((at) => numberIn(bounds[at]));
  const lists = whole.things.map((thing) => {
    const one = make(undefined, [thing], false);
    if (!thing.items) return textValue(transformed(textOf(process, one)));
    const isPlaced =
      !Number.isNaN(from) &&
      !Number.isNaN(to) &&
      step === undefined &&
      (from ?? 0) >= 0 &&
      (from ?? 0) <= thing.placed;
    const rest = process.heap.read(thing.rest);
    const part = listOf(
      process,
      isPlaced
        ? thing.items.slice(from, thing.placed < thing.items.length ? undefined : to)
        : elementsOf(process, one).filter((item) => from === undefined || !namesProgram(item)),
      isPlaced,
    );
    const [list] = part.things;
    if (list && isPlaced) {
      Object.assign(list, {
        placed: Math.min(list.placed, thing.placed - (from ?? 0)),
        path: thing.path,
        weight: thing.weight,
      });
      if (!isNone(rest)) list.rest.value = rest;
    }
    return part;
  });
  const text = whole.text === undefined ? [] : [mapText(whole, (one) => sliceOfText(one, from, to, step))];
  return [...lists, ...text].reduce(join, NONE);
}

const isSetting = (text: string): boolean => /^\uFDD0\uE001[^\uFDD1]*\uFDD1$/.test(text);

/** `first || second`. A folder or an address that the user may set is taken to have its default. */
export function orDefault(first: Value, second: Value): Value {
  const { text } = first;
  if (text === undefined || isNone(second)) return join(first, second);
  const hasDefault = second.text?.includes("/") === true;
  const isDropped = (one: string): boolean => one === "" || one === "false" || (hasDefault && isSetting(one));
  if (isDropped(text))
    return first.things.length > 0 || !first.sure
      ? join(make(first.sure || hasDefault ? undefined : UNKNOWN, first.things, false), second)
      : second;
  if (second.text === "" && second.things.length === 0 && !first.sure) return first;
  const left = !hasChoice(text)
    ? text
    : mapChoices(text, (options) =>
        options.every((one) => isDropped(one.text)) || !text.startsWith("\uFDD0\uFDD2")
          ? options
          : options.filter((one) => !isDropped(one.text)),
      );
  return join(withText(first, left), second);
}
