// Functions, classes and the patterns that bind names.
import { LIMITS } from "../../model/limits.ts";
import { isTracked } from "../value.ts";
import { block } from "./evaluate.ts";
import { evaluate } from "./expressions.ts";
import { memberOf, outside } from "./members.ts";
import {
  type Arguments,
  type Frame,
  find,
  innerFrame,
  isBundle,
  likeliest,
  listOf,
  type Module,
  positional,
  splitRanges,
  type Thing,
  thing,
} from "./things.ts";
import { isName } from "./tokens.ts";

type Range = readonly [from: number, to: number];

export interface Definition {
  readonly name: string;
  readonly parameters: Range;
  readonly body: Range;
  /** The body is one expression, whose value is the result. */
  readonly isExpression?: boolean;
  readonly next: number;
}

/** Longer than any return type or list of type parameters. */
const LOOK_AHEAD = 60;

/** Binds the name or pattern at `at`. */
export function bind(frame: Frame, at: number, value: Thing, depth = 0): void {
  const { module } = frame;
  const word = module.texts[at] ?? "";
  if (isName(word)) frame.names.set(word, value);
  if (!/^[([{]$/.test(word) || depth > 8) return;
  splitRanges(module, at + 1, module.ends[at] ?? at).forEach(([start], index) => {
    const key = module.texts[start] ?? "";
    if (key === "...") bind(frame, start + 1, { ...value, items: value.items?.slice(index) }, depth + 1);
    else if (word === "{")
      bind(
        frame,
        module.texts[start + 1] === ":" ? start + 2 : start,
        memberOf(module, value, key),
        depth + 1,
      );
    else bind(frame, start, memberOf(module, value, String(index)), depth + 1);
  });
}

/** `name(parameters) { body }`, with `at` on the name or on the keyword before it. */
export function functionAt(module: Module, at: number, to: number): Definition | undefined {
  const { texts, ends, language } = module;
  const open = find(module, at, Math.min(to, at + LOOK_AHEAD), "(", ";", "{", "=");
  if (texts[open] !== "(") return undefined;
  const close = ends[open] ?? to;
  const name =
    texts.slice(at, open).find((text) => isName(text) && text !== "function" && text !== "def") ?? "";
  const parameters: Range = [open + 1, close];
  if (language === "python") {
    const colon = find(module, close + 1, to, ":", ";");
    const next = find(module, colon, to, ";");
    return { name, parameters, body: [colon + 1, next], next };
  }
  let brace =
    texts[close + 1] === ":" || texts[close + 1] === "use"
      ? find(module, close + 1, Math.min(to, close + LOOK_AHEAD), "{", ";")
      : close + 1;
  // A return type may have braces of its own.
  while (texts[brace] === "{" && /^[:<|&]$/.test(texts[brace - 1] ?? ""))
    brace = find(module, (ends[brace] ?? to) + 1, to, "{", ";");
  if (texts[brace] !== "{" || brace >= to) return undefined;
  return { name, parameters, body: [brace + 1, ends[brace] ?? to], next: (ends[brace] ?? to) + 1 };
}

/** `x => …`, `(x, y): Type => …` or `lambda x: …`. */
export function arrowAt(module: Module, at: number, to: number): Definition | undefined {
  const { texts, ends, language } = module;
  const isLambda = language === "python" && texts[at] === "lambda";
  if (!isLambda && language !== "javascript") return undefined;
  const after = (ends[at] ?? at) + 1;
  const isTyped = texts[at] === "(" && texts[after] === ":" && /\.[cm]?tsx?$/.test(module.file);
  const arrow = isLambda
    ? find(module, at, to, ":", ";")
    : isTyped
      ? find(module, after, Math.min(to, after + LOOK_AHEAD), "=>", ";", ",", "(")
      : after;
  if (arrow >= to || (!isLambda && texts[arrow] !== "=>")) return undefined;
  const parameters: Range = isLambda
    ? [at + 1, arrow]
    : texts[at] === "("
      ? [at + 1, after - 1]
      : [at, after];
  if (!isLambda && texts[arrow + 1] === "{") {
    return {
      name: "",
      parameters,
      body: [arrow + 2, ends[arrow + 1] ?? to],
      next: (ends[arrow + 1] ?? to) + 1,
    };
  }
  const next = find(module, arrow + 1, to, ",", ";");
  return { name: "", parameters, body: [arrow + 1, next], isExpression: true, next };
}

function bindParameters(frame: Frame, [from, to]: Range, { list, named }: Arguments): void {
  const { module } = frame;
  const ranges = splitRanges(module, from, to).filter(
    ([start]) => !/^(?:self|cls)$/.test(module.texts[start] ?? "") || module.language !== "python",
  );
  ranges.forEach(([start, end], index) => {
    const word = module.texts[start] ?? "";
    const sign = find(module, start, end, "=");
    if (word === "..." || word === "*") bind(frame, start + 1, listOf(list.slice(index)));
    // A mod's handlers are given the agent's own interface, by convention under this name.
    else if (word === "$" && index === 0 && !isBundle(module) && !list[0]?.fields)
      bind(frame, start, outside(module, word));
    else
      bind(
        frame,
        start,
        named.get(word) ?? list[index] ?? (sign < end ? evaluate(frame, sign + 1, end) : thing()),
      );
  });
}

/** Arguments that are worth another walk through a function that has been walked before. */
function isNotable({ text, items }: Thing): boolean {
  return (
    isTracked(text) ||
    /:\/\/\w|\| *\w*sh\b|\/\.\w/.test(text.slice(0, 500)) ||
    (items?.some(({ text }) => text.includes("://")) ?? false)
  );
}

const NOTABLE_WALKS = 24;

export function defineFunction(
  outer: Frame,
  { parameters, body, isExpression }: Definition,
  owner?: Thing,
): Thing {
  const { module } = outer;
  const walks = module.walks.get(body[0]) ?? { ordinary: 0, notable: 0, result: thing(), running: false };
  module.walks.set(body[0], walks);
  // In a bundle each function is walked once for ordinary arguments, so the cost stays near one pass.
  const isSmall = !isBundle(module);
  function call(args: Arguments, self = owner): Thing {
    const notable = args.list.some(isNotable) || [...args.named.values()].some(isNotable);
    const spent = notable
      ? walks.notable >= (isSmall ? NOTABLE_WALKS : 3)
      : walks.ordinary >= (isSmall ? 6 : 1);
    if (walks.running || module.scope.run.depth > LIMITS.nesting / 2) return thing();
    if (spent) return parameters[0] === parameters[1] ? walks.result : thing();
    walks[notable ? "notable" : "ordinary"]++;
    module.waiting.delete(body[0]);
    const returned: Thing[] = [];
    const frame: Frame = { module, parent: outer, names: new Map(), returned };
    if (self) frame.names.set(module.language === "python" ? "self" : "this", self);
    walks.running = true;
    bindParameters(frame, parameters, args);
    if (isExpression) returned.push(evaluate(frame, ...body));
    else block(frame, ...body);
    walks.running = false;
    walks.result = returned.reduce<Thing | undefined>(likeliest, undefined) ?? thing();
    return walks.result;
  }
  if (walks.ordinary + walks.notable === 0) module.waiting.set(body[0], () => call(positional()));
  return { ...thing(), call };
}

/** All instances of a class are one object, which holds its methods and whatever is assigned to it. */
export function defineClass(
  outer: Frame,
  at: number,
  to: number,
): { readonly value: Thing; readonly next: number } {
  const { module } = outer;
  const { texts, ends, language } = module;
  const open = find(module, at, to, "{", "{:", ";");
  const close = ends[open] ?? to;
  const frame = innerFrame(outer);
  const instance: Thing = { ...thing(), fields: frame.names };
  function construct(args: Arguments): Thing {
    const initialiser = frame.names.get("__init__") ?? frame.names.get("constructor");
    initialiser?.call?.(args, instance);
    // A data class takes its fields by name.
    if (!initialiser) for (const [name, field] of args.named) frame.names.set(name, field);
    return instance;
  }
  const value: Thing = { ...instance, call: construct };
  if (isName(texts[at + 1] ?? "") && texts[at + 1] !== "extends") outer.names.set(texts[at + 1] ?? "", value);
  for (let member = open + 1; member < close; member = (ends[member] ?? member) + 1) {
    const word = texts[member] ?? "";
    const startsMethod =
      language === "python" ? word === "def" : isName(word) && /^[(<]$/.test(texts[member + 1] ?? "");
    const method = startsMethod ? functionAt(module, member, close) : undefined;
    if (method) {
      frame.names.set(method.name, defineFunction(outer, method, instance));
      member = method.next - 1;
    } else if (word === "=") {
      const end = find(module, member, close, ";");
      frame.names.set(texts[member - 1] ?? "", evaluate(outer, member + 1, end));
      member = end;
    } else if (word === "{" && texts[member - 1] === "static")
      block(outer, member + 1, ends[member] ?? close);
  }
  return { value, next: close + 1 };
}
