// What PowerShell's tests show about the path that follows them.
import { mapOptions } from "../choice.ts";
import { isEntry, secretMatches } from "../evaluator/stores.ts";
import { answer } from "../evaluator/values.ts";
import { assigned } from "../lookup.ts";
import { negated, type Verdict, verdictFor } from "../posix/tests.ts";
import { MOST_NAMING } from "../replay.ts";
import type { Scope } from "../scope.ts";
import { isKnown, UNKNOWN } from "../value.ts";
import { is, type Token } from "./powershell-tokens.ts";
import { keyOf, type Parameter } from "./variables.ts";

/** Notes the parameters that keep what the script was started with. `code` is its text after their list. */
export function trustParameters(scope: Scope, parameters: readonly Parameter[], code: string): void {
  if (
    (scope.args?.length ?? 0) > MOST_NAMING ||
    /\[ref\]|variable/i.test(code.replace(/environmentvariable/gi, ""))
  )
    return;
  const set = new Set(
    Array.from(code.matchAll(/\$([\w:]+)\s*(?:[-+*]?=|\bin\b)/gi), ([, name = ""]) => keyOf(name)),
  );
  for (const { name } of parameters) {
    const value = String(assigned(scope, keyOf(name)));
    if (isKnown(value) && !set.has(keyOf(name))) scope.run.argumentCopies.set(keyOf(name), value);
  }
}

/** The value of a variable that can rule a branch out, in lower case. */
function trusted(scope: Scope, tokens: readonly Token[]): string | undefined {
  const key = tokens.length === 1 && tokens[0]?.type === "variable" ? keyOf(tokens[0].text) : "";
  const value = scope.run.argumentCopies.get(key);
  return value === assigned(scope, key) ? value?.toLowerCase() : undefined;
}

function literalOf(token: Token | undefined): string | undefined {
  if (token?.type === "string") return token.text;
  const isPlain = token?.type === "template" && token.children.every(({ type }) => type === "string");
  return isPlain ? token.children.map(({ text }) => text).join("") : undefined;
}

/** `evaluate` evaluates a part of the test. Each part goes through it once. */
export function verdictOf(
  scope: Scope,
  test: readonly Token[],
  evaluate: (tokens: readonly Token[]) => string,
): Verdict {
  const isChain = test.some((token) => is(token, "word", /^-(?:and|x?or)$/i));
  if (test.length === 2 && is(test[0], "word", /^(?:-not|!)$/i))
    return negated(verdictOf(scope, test.slice(1), evaluate));
  const pattern = isChain ? undefined : literalOf(test.at(-1));
  const [, not, operator] = /^-(not(?=[lm])|n(?=e$))?(eq?|like|match)$/i.exec(test.at(-2)?.text ?? "") ?? [];
  const subject = operator && pattern !== undefined ? test.slice(0, -2) : test;
  const [value, known] = [evaluate(subject), trusted(scope, subject)];
  // Whether `false` or `0` is true depends on the parameter's type.
  if (subject === test)
    return verdictFor(
      scope,
      known === undefined || /^\$?(?:false|0)$/.test(known) ? UNKNOWN : answer(known !== ""),
      true,
    );
  const isSure = known !== undefined && /^eq?$/i.test(operator ?? "") && /^[a-z]/i.test(pattern ?? "");
  const outcome = isSure
    ? answer(known === pattern?.toLowerCase())
    : mapOptions(value, (text) => (isEntry(text) ? answer(secretMatches(text, pattern ?? "")) : UNKNOWN));
  const verdict = verdictFor(scope, outcome, isSure);
  return not ? negated(verdict) : verdict;
}

/** The blocks of a `switch` that the script's own argument leaves open. Undefined if it decides nothing. */
export function blocksTaken(
  scope: Scope,
  subject: Token | undefined,
  body: Token | undefined,
): Token[] | undefined {
  const known = trusted(scope, subject?.children ?? []);
  const parts = body?.children.filter(({ type }) => type !== "operator") ?? [];
  const arms = parts.flatMap((block, at) => {
    const label = parts[at - 1];
    return at % 2
      ? { block, label: (label?.type === "word" ? label.text : literalOf(label))?.toLowerCase() }
      : [];
  });
  const isPlain = arms.every(({ block, label }) => is(block, "group", /^\{$/) && /^[a-z]/.test(label ?? ""));
  if (known === undefined || !isPlain || parts.length % 2) return undefined;
  const wanted = arms.some(({ label }) => label === known) ? known : "default";
  return arms.flatMap(({ block, label }) => (label === wanted ? block : []));
}
