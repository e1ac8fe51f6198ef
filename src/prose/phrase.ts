// The notation in which orders are written. A phrase gives a pattern, and `cues.ts` derives the prefilter from it.
import { foldLetters } from "./fold.ts";
import { compiled, once } from "./grammar.ts";
import { type Ending, inflected } from "./inflect.ts";

export type Syntax =
  | { readonly kind: "words"; readonly entries: readonly string[] }
  | { readonly kind: "either"; readonly sequences: readonly (readonly Element[])[] }
  /** A regular expression. Each of its matches holds one of the keys, if it has any. */
  | { readonly kind: "raw"; readonly source: string; readonly keys?: readonly string[] };

export interface Element {
  readonly syntax: Syntax;
  /** How often it may stand, if it may be left out. */
  readonly most?: number;
  /** It stands as seldom as it can. */
  readonly lazy?: true;
  /** No space divides it from the element before. */
  readonly joined: boolean;
}

/** Nothing is parsed or compiled until it is used, and most runs use few phrases. */
export interface Phrase {
  syntax(): Syntax;
  /** With a word boundary at each end. */
  regex(): RegExp;
  /** The pattern without those boundaries, so that a phrase can stand in a `pattern`. */
  toString(): string;
}

export interface WordClass extends Phrase {
  entries(): readonly string[];
}

/** A comma or the marks of inline code may stand between any two words. */
const SPACE = "[ ,`]+";

function sequenceSource(elements: readonly Element[]): string {
  const first = elements.findIndex(({ most }) => !most);
  return elements
    .map(({ syntax, most, lazy, joined }, index) => {
      const space = joined || index === first ? "" : SPACE;
      if (!most) return space + sourceOf(syntax);
      const repeated = index < first ? sourceOf(syntax) + SPACE : space + sourceOf(syntax);
      return `(?:${repeated}){0,${most}}${lazy ? "?" : ""}`;
    })
    .join("");
}

const sources = new WeakMap<Syntax, string>();

function sourceOf(syntax: Syntax): string {
  if (syntax.kind === "raw") return syntax.source;
  const known = sources.get(syntax);
  if (known) return known;
  const alternatives =
    syntax.kind === "either"
      ? syntax.sequences.map(sequenceSource).join("|")
      : syntax.entries
          .toSorted((a, b) => b.length - a.length)
          .join("|")
          .replace(/[.$()?+]/g, "\\$&")
          .replaceAll("/", "[/\\\\]");
  sources.set(syntax, `(?:${alternatives})`);
  return `(?:${alternatives})`;
}

function bounded(source: string): string {
  if (!/[а-я]/.test(source)) return `(?<!\\w\\B)${source}(?!\\B\\w)`;
  const inWord = "(?<=[\\wа-я])[\\wа-я]";
  return `(?!${inWord})${source}(?!${inWord})`;
}

function phraseOf(make: () => Syntax): Phrase {
  const syntax = once(make);
  const source = (): string => sourceOf(syntax());
  return { syntax, toString: source, regex: compiled(() => bounded(source())) };
}

/** `rule{s}` stands for both forms, and `polic{y,ies}` for one of each. */
function expanded(entry: string): string[] {
  const open = entry.indexOf("{");
  if (open === -1) return [entry];
  const close = entry.indexOf("}", open);
  const choices = entry.slice(open + 1, close).split(",");
  return (choices.length === 1 ? ["", ...choices] : choices).flatMap((choice) =>
    expanded(entry.slice(0, open) + choice + entry.slice(close + 1)),
  );
}

function classOf(list: () => readonly string[]): WordClass {
  const entries = once(list);
  return { ...phraseOf(() => ({ kind: "words", entries: entries() })), entries };
}

/** A class of words, or of fixed runs of words, divided by commas and line breaks. It may take in other classes. */
export const words = (parts: TemplateStringsArray, ...inner: readonly WordClass[]): WordClass =>
  classOf(() =>
    foldLetters(parts.join(""))
      .trim()
      .split(/(?:, (?![^{]*\})|\n)\s*/)
      .filter(Boolean)
      .flatMap(expanded)
      .concat(...inner.map(({ entries }) => entries())),
  );

/** The verbs of a class in other forms: `sends`, `sending`, `sent`. */
export const forms = ({ entries }: WordClass, ...endings: readonly Ending[]): WordClass =>
  classOf(() =>
    endings.flatMap((ending) =>
      entries().map((entry) => entry.replace(/^[\w-]+/, (verb) => inflected(verb, ending))),
    ),
  );

/** For what is no list of words, such as an address: a pattern whose every match holds one of the keys. */
export const spelled = (source: string, keys: readonly string[]): Phrase =>
  phraseOf(() => ({ kind: "raw", source, keys }));

const TOKEN = /( *)([\n|()[\0]|\]\*?|…\d+|[^\s|()[\]\0]+)/y;
export const ANY_WORD: Syntax = { kind: "raw", source: "[^ ,`]+" };

function parse(text: string, inner: readonly (Phrase | RegExp)[]): Syntax {
  let at = 0;
  let used = 0;

  function element(token: string): Omit<Element, "joined"> {
    if (token.startsWith("…")) return { syntax: ANY_WORD, most: Number(token.slice(1)), lazy: true };
    if (token === "[") return { syntax: alternatives(), most: text[at - 1] === "*" ? 5 : 1 };
    if (token === "(") return { syntax: alternatives() };
    const part = token === "\0" ? inner[used++] : undefined;
    if (part instanceof RegExp) return { syntax: { kind: "raw", source: foldLetters(part.source) } };
    return { syntax: part?.syntax() ?? { kind: "words", entries: expanded(foldLetters(token)) } };
  }

  /** Reads as far as the closing bracket. */
  function alternatives(): Syntax {
    const sequences: Element[][] = [[]];
    while (at < text.length) {
      TOKEN.lastIndex = at;
      const [whole = "", space, token = ""] = TOKEN.exec(text) ?? [];
      at += whole.length;
      if (/^[)\]]/.test(token)) break;
      const sequence = sequences.at(-1) ?? [];
      if (token === "|" || token === "\n") sequences.push([]);
      else sequence.push({ ...element(token), joined: sequence.length > 0 && !space });
    }
    return { kind: "either", sequences };
  }

  return alternatives();
}

/**
 * A sequence of words and other phrases.
 *
 * - A line break or `|` divides alternatives, and `( )` groups them.
 * - `[ ]` may be left out, and `[ ]*` may stand up to five times.
 * - `…3` is up to three words of any kind.
 * - A regular expression is for what words cannot say, such as a look at what follows. With no space before
 *   it, it joins the word before, to which it must add no letter.
 */
export const phrase = (parts: TemplateStringsArray, ...inner: readonly (Phrase | RegExp)[]): Phrase =>
  phraseOf(() => parse(parts.join("\0").trim(), inner));
