// PowerShell's variables, and the parameters of its scripts and functions.
import { reuse } from "../budget.ts";
import { narrowed } from "../choice.ts";
import { exportVariable } from "../execute.ts";
import { assigned, variable } from "../lookup.ts";
import { folderOf } from "../paths.ts";
import type { Scope } from "../scope.ts";
import { bounded, isKnown, UNKNOWN } from "../value.ts";
import { is, split, type Token } from "./powershell-tokens.ts";

const SCOPED = /^(?:script|global|local):/i;

/** PowerShell's own variables are kept apart from the environment's. */
export const keyOf = (name: string): string => `$${name.toLowerCase().replace(SCOPED, "")}`;

export function read(scope: Scope, name: string): string {
  if (/^env:/i.test(name)) return variable(scope, name.slice(4).toUpperCase());
  const key = keyOf(name);
  const value = assigned(scope, key);
  if (value !== undefined) return narrowed(reuse(scope, String(value)), scope.assumed);
  if (key === "$_" || key === "$input") return scope.stdin;
  if (key === "$psscriptroot") return folderOf(scope.self);
  if (key === "$profile") return `${variable(scope, "HOME")}/Documents/PowerShell/profile.ps1`;
  if (key === "$true" || key === "$false") return key.slice(1);
  // The agent fills in its own variables, such as `${CLAUDE_PLUGIN_ROOT}`, before the shell sees them.
  return /^(?:home|pwd|claude_\w+)$/i.test(name) ? variable(scope, name.toUpperCase()) : UNKNOWN;
}

/** Before a variable's key, this marks it as one that a function has set for its callers too. */
const OUTLASTS = "^";

export function write(scope: Scope, name: string, value: string): void {
  if (/^env:/i.test(name)) exportVariable(scope, name.slice(4).toUpperCase(), value);
  else scope.variables.set(keyOf(name), value);
  if (/^(?:script|global):/i.test(name)) scope.variables.set(OUTLASTS + keyOf(name), "");
}

/** Changes the object that a variable holds, which may be a caller's. */
export function change(scope: Scope, name: string, changed: (value: string) => string): void {
  const isOwn = scope.variables.has(keyOf(name));
  write(scope, isOwn || name.includes(":") ? name : `script:${name}`, changed(read(scope, name)));
}

/** Hands the caller what a function has set beyond its own variables. */
export function leaveFunction({ variables }: Scope, caller: Scope): void {
  for (const [key, value] of variables)
    if (variables.has(OUTLASTS + key)) caller.variables.set(key, value).set(OUTLASTS + key, "");
}

export interface Parameter {
  readonly name: string;
  readonly isSwitch: boolean;
  readonly isPiped: boolean;
  /** The tokens of its default. */
  readonly fallback: readonly Token[];
}

const takesPipeline = ({ text, children }: Token): boolean =>
  /^valuefrompipeline$/i.test(text) || children.some(takesPipeline);

export const parametersIn = (list: Token | undefined): Parameter[] =>
  split(list?.children ?? [], [","]).map((part) => {
    const sign = part.findIndex((token) => is(token, "operator", /^=$/));
    return {
      name: part.find(({ type }) => type === "variable")?.text ?? "",
      isSwitch: part.some(
        (token) => is(token, "group", /^\[$/) && is(token.children[0], "word", /^switch$/i),
      ),
      isPiped: part.some(takesPipeline),
      fallback: sign < 0 ? [] : part.slice(sign + 1),
    };
  });

/** The value that each parameter is given, by its key, and the arguments that are left over. */
function matched(
  parameters: readonly Parameter[],
  args: readonly string[],
): { given: Map<string, string>; rest: string[] } {
  const given = new Map<string, string>();
  const rest: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const [, written, joined] = /^--?([a-z]\w*)(?::(.*))?$/is.exec(args[at] ?? "") ?? [];
    const key = keyOf(written ?? "");
    // A name may be shortened.
    const named =
      written &&
      (parameters.find(({ name }) => keyOf(name) === key) ??
        parameters.find(({ name }) => keyOf(name).startsWith(key)));
    if (!named) rest.push(args[at] ?? "");
    else
      given.set(
        keyOf(named.name),
        joined || (named.isSwitch && joined === undefined ? "true" : (args[++at] ?? "")),
      );
  }
  for (const { name, isSwitch } of parameters)
    if (!isSwitch && !given.has(keyOf(name)) && rest.length > 0) given.set(keyOf(name), rest.shift() ?? "");
  return { given, rest };
}

/**
 * Sets each parameter to its argument or its default, and `$args` to the rest. `args` is absent if they are not known.
 * Gives whether each is certain to be what it seems, which a name that is only known at run time would spoil.
 */
export function bind(
  scope: Scope,
  parameters: readonly Parameter[],
  args: readonly string[] | undefined,
  evaluate: (tokens: readonly Token[]) => string,
): boolean {
  const { given, rest } = matched(parameters, args ?? []);
  const isCertain = args?.every(isKnown) === true && rest.length === 0;
  for (const { name, isPiped, fallback } of parameters) {
    const usual = (): string =>
      isPiped ? scope.stdin : fallback.length > 0 ? evaluate(fallback) : isCertain ? "" : UNKNOWN;
    scope.variables.set(keyOf(name), given.get(keyOf(name)) ?? usual());
  }
  scope.variables.set("$args", args ? bounded(rest.join("\n")) : UNKNOWN);
  return isCertain;
}
