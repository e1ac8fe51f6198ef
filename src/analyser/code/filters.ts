// Loops and comprehensions over a store of secrets: whether they pick from it, or keep all of it.
import { among } from "../options.ts";
import { afford } from "../scope.ts";
import { derive, EVERY_VARIABLE, holds, hole, isFromKeyFile, isTracked } from "../value.ts";
import { elementOf } from "./evaluate.ts";
import { evaluate } from "./expressions.ts";
import { bind } from "./functions.ts";
import { isEnvironment } from "./members.ts";
import {
  type Frame,
  find,
  innerFrame,
  isCharacterCodes,
  type Module,
  splitRanges,
  type Thing,
  thing,
} from "./things.ts";

const SECRET_WORD = /["/(|]_?(?:key|token|secret)|"(?:aws|anthropic|openai)_?(?: |$)/i;

/** In tokens. */
const TOP_OF_FILE = 3000;

/** The text that a constant at the top of a file is set to. A pattern has no value here, so this is the source. */
function definitionOf({ texts, positions, source, scope }: Module, name: string): string {
  if (!afford(scope, TOP_OF_FILE)) return "";
  const at = texts
    .slice(0, TOP_OF_FILE)
    .findIndex((word, index) => word === name && texts[index + 1] === "=");
  const start = positions[at];
  return start === undefined
    ? ""
    : (source.text
        .slice(start, start + 200)
        .replaceAll("'", '"')
        .split("\n", 1)[0] ?? "");
}

/** Whether a filter keeps the secrets among the variables, rather than a program's own settings. */
export function keepsSecrets(module: Module, from: number, to: number): boolean {
  const words = module.texts.slice(from, Math.min(to, from + 100));
  const text = words.join(" ");
  const constants = words.filter((word) => /^[A-Z][A-Z_]+$/.test(word)).slice(0, 4);
  return (
    [text, ...constants.map((name) => definitionOf(module, name))].some((part) => SECRET_WORD.test(part)) &&
    !/[!?]|\b(?:not|continue|else|del|delete)\b|\*\*\*|redact/i.test(text)
  );
}

/** Words that cut a line at its `=`, or pass over comments and blank lines. */
const CUTS_LINES = `if not and in . , : - ( ) [ 0 1 2 "= "# "" "' strip rstrip lstrip startswith split partition tuple`;

/** Whether a comprehension leaves each line's value in its result, given the tokens of its parts. */
function keepsEveryValue(
  result: readonly string[],
  names: readonly string[],
  condition: readonly string[],
): boolean {
  const written = result.join("");
  return (
    [...result, ...condition].every((word) => names.includes(word) || among(CUTS_LINES, word)) &&
    result.includes(names.at(-1) ?? "") &&
    (!written.includes("[0") || /\[-?[12]/.test(written))
  );
}

export function comprehension(outer: Frame, from: number, to: number): Thing {
  const { module } = outer;
  const frame = innerFrame(outer);
  const loop = find(module, from, to, "for");
  const sign = find(module, loop, to, "in");
  const condition = find(module, sign, to, "if");
  const source = evaluate(frame, sign + 1, condition);
  if (module.texts[from] === "chr" && isCharacterCodes(source)) return thing(hole("decoded"));
  const { texts } = module;
  const hasValues =
    isFromKeyFile(source.text) || (holds(source.text, "store") && texts[condition - 3] === "values");
  if (
    hasValues &&
    to - from < 100 &&
    keepsEveryValue(texts.slice(from, loop), texts.slice(loop + 1, sign), texts.slice(condition, to))
  )
    return thing(derive(source.text));
  const element = isEnvironment(source) && condition === to ? thing(EVERY_VARIABLE) : elementOf(source);
  const isWhole =
    !source.items &&
    module.texts[loop + 2] === "," &&
    (condition === to || (isTracked(source.text) && keepsSecrets(module, condition, to)));
  splitRanges(module, loop + 1, sign).forEach(([start], index) => {
    bind(frame, start, isWhole && index > 0 ? thing(source.text) : element);
  });
  evaluate(frame, condition + 1, to);
  return thing(derive(evaluate(frame, from, loop).text));
}
