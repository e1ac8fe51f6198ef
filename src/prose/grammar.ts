// Patterns over a sentence's plain words, for looking at what stands round a wording.
import { foldLetters } from "./fold.ts";

/** The source of a pattern, or a phrase. */
export type Part = { toString(): string };

/** Gives a function that makes its value when it is first called. */
export function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** A group of alternatives. Each line break, with the indent after it, stands for `|`. */
export const anyOf = (parts: TemplateStringsArray, ...inner: readonly Part[]): Part => ({
  toString: once(() => {
    const lines = parts.raw.map((part, index) => {
      const opened = index === 0 ? part.replace(/^\n\s*/, "") : part;
      return (index === inner.length ? opened.replace(/\n\s*$/, "") : opened).replace(/\n\s*/g, "|");
    });
    return `(?:${String.raw({ raw: lines }, ...inner)})`;
  }),
});

/** The build writes each letter that is not ASCII as an escape. */
const unescaped = (source: string): string =>
  source.replace(/\\u([\da-f]{4})/g, (_, unit: string) => String.fromCharCode(Number.parseInt(unit, 16)));

/** A regular expression that is built when it is first used. */
export const compiled = (source: () => string): (() => RegExp) =>
  once(() => {
    const built = new RegExp(source());
    // V8 compiles straight to machine code for a first subject this long. Its usual first step, bytecode,
    // takes twenty times as long for patterns with many alternatives.
    built.test("\n".repeat(1024));
    return built;
  });

/** A pattern from alternatives written as for `anyOf`. */
export const pattern = (parts: TemplateStringsArray, ...inner: readonly Part[]): (() => RegExp) =>
  compiled(() => foldLetters(unescaped(String(anyOf(parts, ...inner)))));

/** Up to so many words of any kind, each with the space after it. */
export const gap = (most: number): string => `(?:[^ ]+ ){0,${most}}?`;

/** Each match of a pattern, with the words to either side of it. */
export function* matchesOf(wanted: RegExp, words: string): Generator<Match> {
  for (let from = 0; ; ) {
    const match = wanted.exec(words.slice(from));
    if (!match) return;
    const start = from + match.index;
    from = start + match[0].length;
    yield { before: words.slice(0, start), text: match[0], after: words.slice(from) };
  }
}

export interface Match {
  readonly before: string;
  readonly text: string;
  readonly after: string;
}

/** For a match that has its object inside it: only the verb, with the rest after it. */
export function atFirstWord({ before, text, after }: Match): Match {
  const [verb = ""] = text.split(" ", 1);
  return { before, text: verb, after: text.slice(verb.length) + after };
}
