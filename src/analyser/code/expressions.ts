// Expressions. Operators are read from left to right: only joining, choosing and comparing change a flow.

import { nested, reuse } from "../scope.ts";
import { bounded, isKnown, isTracked, UNKNOWN } from "../value.ts";
import { callThing } from "./calls.ts";
import { comprehension } from "./filters.ts";
import { arrowAt, defineClass, defineFunction, functionAt } from "./functions.ts";
import { globalNamed, memberOf, setMember, sliceOf } from "./members.ts";
import {
  type Arguments,
  type Frame,
  find,
  frameWith,
  functionFrame,
  innerFrame,
  likeliest,
  listOf,
  recordOf,
  splitRanges,
  type Thing,
  thing,
} from "./things.ts";
import { isName } from "./tokens.ts";

interface Step {
  readonly value: Thing;
  readonly next: number;
  /** Present if the operand can be assigned to. */
  readonly assign?: (value: Thing) => void;
}

/** The value of the last expression in a range. */
export function evaluate(frame: Frame, from: number, to: number): Thing {
  let value = thing();
  for (let at = from; at < to; ) {
    const step = expression(frame, at, to);
    value = step.value;
    at =
      Math.max(step.next, at) +
      (/^[,;]$/.test(frame.module.texts[step.next] ?? "") || step.next <= at ? 1 : 0);
  }
  return value;
}

function argumentsIn(frame: Frame, from: number, to: number): Arguments {
  const { texts, language } = frame.module;
  const list: Thing[] = [];
  const named = new Map<string, Thing>();
  if (language === "python" && find(frame.module, from, to, "for") < to)
    return { list: [comprehension(frame, from, to)], named };
  for (const [start, end] of splitRanges(frame.module, from, to)) {
    const isNamed = texts[start + 1] === (language === "python" ? "=" : ":") && language !== "javascript";
    const spreads = texts[start] === "..." || texts[start] === "*";
    const value = evaluate(frame, isNamed ? start + 2 : spreads ? start + 1 : start, end);
    if (isNamed) named.set(texts[start] ?? "", value);
    else list.push(...(spreads && value.items ? value.items.slice(0, 100) : [value]));
  }
  return { list, named };
}

function objectIn(frame: Frame, from: number, to: number): Thing {
  const { module } = frame;
  const fields = new Map<string, Thing>();
  for (const [start, end] of splitRanges(module, from, to)) {
    const first = module.texts[start] ?? "";
    const key = first.replace(/^"/, "");
    const afterKey = (module.ends[start] ?? start) + 1;
    if (/^(?::|=>)$/.test(module.texts[afterKey] ?? ""))
      fields.set(first === "[" ? `[${start}` : key, evaluate(frame, afterKey + 1, end));
    else if (first === "..." || first === "**") {
      const spread = evaluate(frame, start + 1, end);
      if (spread.fields && spread.fields.size < 100)
        for (const [name, value] of spread.fields) fields.set(name, value);
      else fields.set(`...${start}`, spread);
    } else {
      const method =
        module.language === "javascript"
          ? functionAt(module, first === "async" ? start + 1 : start, end)
          : undefined;
      fields.set(method?.name ?? key, method ? defineFunction(frame, method) : evaluate(frame, start, end));
    }
  }
  return recordOf(fields);
}

function bracketed(frame: Frame, at: number, close: number): Thing {
  const { module } = frame;
  const bracket = module.texts[at];
  const isPython = module.language === "python";
  if (isPython && find(module, at + 1, close, "for") < close) return comprehension(frame, at + 1, close);
  if (bracket === "{") return objectIn(frame, at + 1, close);
  const isList = bracket === "[" || (isPython && find(module, at + 1, close, ",") < close);
  return isList ? listOf([...argumentsIn(frame, at + 1, close).list]) : evaluate(frame, at + 1, close);
}

function assignName(frame: Frame, name: string, value: Thing): void {
  const holder =
    frame.module.language === "python"
      ? functionFrame(frame)
      : (frameWith(frame, name) ?? functionFrame(frame));
  const old = holder.names.get(name);
  // `except: data = None` does not undo what `try` did.
  if (!old || !isTracked(old.text) || value.text.length > 1 || value.fields) holder.names.set(name, value);
}

function primary(frame: Frame, at: number, to: number): Step {
  const { module } = frame;
  const word = module.texts[at] ?? "";
  const close = module.ends[at] ?? at;
  if (word[0] === '"') return { value: thing(word.slice(1)), next: at + 1 };
  const definition = word === "function" ? functionAt(module, at, to) : arrowAt(module, at, to);
  if (definition) return { value: defineFunction(frame, definition), next: definition.next };
  if (word === "class" && module.language === "javascript") return defineClass(innerFrame(frame), at, to);
  if (close > at) return { value: bracketed(frame, at, close), next: close + 1 };
  if (/^\d/.test(word) || !isKnown(word)) return { value: thing(word), next: at + 1 };
  const found = frameWith(frame, word)?.names.get(word) ?? globalNamed(module, word);
  const text = reuse(module.scope, found.text);
  const value = text === found.text ? found : thing(text);
  return { value, next: at + 1, assign: (assigned) => assignName(frame, word, assigned) };
}

/** Perl, Ruby and PHP call these without brackets. */
const BARE_CALL =
  /^(?:exec|system|eval|print|puts|echo|get|open|spawn|sprintf|decode_base64|require|include)$/;

function operand(frame: Frame, from: number, to: number): Step {
  const { module } = frame;
  const { texts, ends, language } = module;
  let step = primary(frame, from, to);
  let receiver: Thing | undefined;
  let name = texts[from] ?? "";
  while (step.next < to) {
    const { value, next: at } = step;
    const word = texts[at] ?? "";
    const close = ends[at] ?? at;
    const isDot =
      word === "?." || word === "::" || word === (language === "perl" || language === "php" ? "->" : ".");
    const isBare =
      language !== "javascript" &&
      language !== "python" &&
      BARE_CALL.test(value.path ?? "") &&
      (word[0] === '"' || isName(word));
    if (isDot && !isName(texts[at + 1] ?? "")) step = { value, next: at + 1 };
    else if (isDot || word === "[" || (word === "{" && (name === "$ENV" || texts[at - 1] === "->"))) {
      const key =
        isDot || (word === "{" && isName(texts[at + 1] ?? ""))
          ? (texts[at + 1] ?? "")
          : evaluate(frame, at + 1, close).text;
      const reverses = word === "[" && texts.slice(at + 1, Math.min(close, at + 5)).join("") === "::-1";
      [receiver, name] = [value, reverses ? "reverse" : key];
      const isSlice =
        word === "[" && !reverses && language === "python" && find(module, at + 1, close, ":") < close;
      const member =
        isSlice && isTracked(value.text) ? sliceOf(module, value, at, close) : memberOf(module, value, name);
      step = {
        value: member,
        next: isDot ? at + 2 : close + 1,
        assign: (assigned) => setMember(module, value, key, assigned),
      };
    } else if (word === "(" || isBare) {
      const end = isBare ? find(module, at, to, ";") : close;
      const args = argumentsIn(frame, isBare ? at : at + 1, end);
      const result = callThing(module, { callee: value, receiver, name, args, from, open: at, to: end });
      step = { value: result, next: isBare ? end : end + 1 };
      [receiver, name] = [undefined, ""];
    } else break;
  }
  return step;
}

function combine(left: Thing, operator: string, right: Thing): Thing {
  if (operator === "+" || operator === "." || operator === "+=" || operator === ".=") {
    return left.items && left.items.length < 1000
      ? listOf(left.items.concat(right.items ?? right))
      : thing(bounded(left.text + right.text));
  }
  if (operator === "/") return thing(bounded(`${left.text}/${right.text}`));
  if (operator !== "%") return thing();
  const values = [...(right.items ?? [right])];
  return thing(bounded(left.text.replace(/%[sdr]/g, () => values.shift()?.text ?? UNKNOWN)));
}

const PREFIX = /^(?:await|new|yield|async|throw|raise|void|\.\.\.)$/;
const TEST = /^(?:[=!]==?|[<>]=?|=~|!|not|in|is|typeof|instanceof)$/;
const CHOICE = /^(?:\|\||\?\?|or|:|else)$/;
const ASSIGNMENT = /^(?:[+.:]|\|\||\?\?)?=$/;

function operators(frame: Frame, from: number, to: number): Step {
  const { module } = frame;
  let chosen: Thing | undefined;
  let current: Thing | undefined;
  let last: Step | undefined;
  let operator = "";
  let isTest = false;
  let at = from;
  while (at < to) {
    const word = module.texts[at] ?? "";
    if (word === "," || word === ";" || word === "{:") break;
    if (ASSIGNMENT.test(word)) {
      const right = expression(frame, at + 1, to);
      const old = last?.value ?? thing();
      current = /^[+.]/.test(word)
        ? combine(old, word, right.value)
        : /^[|?]/.test(word)
          ? likeliest(old, right.value)
          : right.value;
      last?.assign?.(current);
      at = right.next;
      continue;
    }
    const isChoice = CHOICE.test(word) || (word === "if" && current !== undefined);
    if (isChoice || word === "?" || word === "&&" || word === "and") {
      if (isChoice && current && !isTest) chosen = likeliest(chosen, current);
      // What follows Python's `if` is the condition.
      [current, isTest] = [
        undefined,
        word === "if" || (isTest && (word === "and" || word === "or") && chosen !== undefined),
      ];
    } else if (TEST.test(word)) {
      isTest = true;
      operator = word;
    } else if (word === "as" || word === "satisfies") at++;
    else if (!isName(word) && !/^["([{]/.test(word)) operator = word;
    else if (!PREFIX.test(word) || module.texts[at + 1] === ".") {
      // Two operands in a row are two statements, except for Python's strings.
      if (current && operator === "" && module.language !== "python") break;
      last = operand(frame, at, to);
      current = current ? combine(current, operator || "+", last.value) : last.value;
      [at, operator] = [last.next, ""];
      continue;
    }
    at++;
  }
  const value = current && !isTest ? likeliest(chosen, current) : (chosen ?? thing());
  return { value, next: at };
}

/** Reads up to the next `,` or `;`. */
export function expression(frame: Frame, from: number, to: number): Step {
  let step: Step = { value: thing(), next: to };
  nested(frame.module.scope, () => {
    step = operators(frame, from, to);
    return UNKNOWN;
  });
  return step;
}
