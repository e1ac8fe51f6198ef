// The words of a command that may stand inside other text: a permission rule, a JSON string, a message.
// The shell's parser cannot be used, since such text is seldom a whole command.
import type { Span } from "../rule.ts";

export interface Word extends Span {
  readonly text: string;
}

/** In JSON, doubled as Claude Code once saved them, and plain. */
const QUOTED = String.raw`\\"(?:[^"\\\n]|\\[^"\n])*\\"|''[^'\s][^'\n]*''|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
const BARE = String.raw`(?:\$\{[^}\n]*\}|\\+[^"\\\n]|[^\s"'\`|;&<>)\\])+`;
/** A quote goes on a word only after `-p` or `name=`. Any other closes the text that the command is in. */
const WORD = new RegExp(
  String.raw`(?:[ \t]|\\\r?\n)+((?:-[A-Za-z]{1,2}|[\w./-]+[=:%,])?(?:${QUOTED})|${BARE})`,
  "y",
);

const LONGEST_COMMAND = 1000;

/** The words from `at` to the end of the command. */
export function wordsFrom(text: string, at: number): Word[] {
  const rest = text.slice(at, at + LONGEST_COMMAND);
  const words: Word[] = [];
  WORD.lastIndex = 0;
  for (let match = WORD.exec(rest); match; match = WORD.exec(rest)) {
    const [, word = ""] = match;
    words.push({ text: word, start: at + WORD.lastIndex - word.length, end: at + WORD.lastIndex });
  }
  return words;
}

/** What is left of a word after its first `skipped` characters, without quotes or a rule's `:*`. */
export function valueIn({ text, start }: Word, skipped = 0): Word {
  const rest = text.slice(skipped);
  const opening = /^(?:\\?["'])*/.exec(rest)?.[0].length ?? 0;
  const value = rest.slice(opening).replace(/(?:\\?["']){1,2}$|:\*$/, "");
  const from = start + skipped + opening;
  return { text: value, start: from, end: from + value.length };
}

interface Found {
  readonly name: string;
  readonly start: number;
  readonly words: Word[];
}

/** The commands that start where a global pattern matches. Its first group is the name. */
export function* commandsAt(names: RegExp, text: string): Iterable<Found> {
  const covered = new Map<string, number>();
  for (const { 0: whole, 1: name = "", index: start } of text.matchAll(names)) {
    // As an argument of itself, a name starts nothing. Text made of names would be read many times over.
    if (start < (covered.get(name) ?? 0)) continue;
    const words = wordsFrom(text, start + whole.length);
    const quoted = words.find((word) => /["']/.test(word.text));
    covered.set(name, Math.min(start + LONGEST_COMMAND / 2, quoted?.start ?? words.at(-1)?.end ?? 0));
    yield { name, start, words };
  }
}
