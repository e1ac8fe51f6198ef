// Word lists as an automaton that reads a text one UTF-16 unit at a time.
import { DISGUISE_UNITS, foldLetters, letterFolds } from "./fold.ts";
import { INVISIBLE_UNITS } from "./hidden.ts";

/**
 * Words divided by white space. One that ends in `*` is a stem, one that starts with a dot is met only
 * after a dot, and a CJK character is a word by itself.
 */
export type Words = string;

export interface Lexicon {
  /** For each unit, its column in `moves`. */
  readonly columns: Uint8Array;
  /** A row for each state. A move holds the next state, and above it `STOP` and the number of a word. */
  readonly moves: Int32Array;
  /** For each unit that is a word by itself its number, and `UNSEEN` for one that may hide or disguise text. */
  readonly signs: Uint16Array;
  /** For each word's number, where it is listed: `PLAIN`, `DOTTED` or both. After a dot it has the next number. */
  readonly forms: Uint8Array;
  readonly size: number;
  /** The numbers of the words in each list. */
  readonly members: ReadonlyMap<Words, readonly number[]>;
}

/** The columns. Those up to `IDEOGRAPH` end a word. */
const BETWEEN = 0;
export const IDEOGRAPH = 1;
const SKIPPED = 2;
const INVISIBLE = 3;
export const FIRST_LETTER = 4;
const COLUMNS = 32;

/** A state is where its row starts. The first two: in a word that no list has, and before a word. */
const ASTRAY = 0;
export const START = COLUMNS;
const MOST_STATES = 1 << 12;
export const NUMBER_SHIFT = 17;

/** Set in a move that meets a word, or a unit that is in `signs`. */
const STOP = 1 << 31;
/** The one odd value in `signs`. */
export const UNSEEN = 1;
export const PLAIN = 1;
export const DOTTED = 2;

/** Other alphabets share the Latin columns: a word that is met in error only costs a closer look. */
const columnOf = (letter: string): number => FIRST_LETTER + (letter.charCodeAt(0) % 26);

export function buildLexicon(lists: readonly Words[]): Lexicon {
  const columns = new Uint8Array(0x10000);
  const signs = new Uint16Array(0x10000);
  letterFolds().forEach((plain, letter) => {
    columns[letter.charCodeAt(0)] = columnOf(plain);
  });
  // Emphasis, accents, emoji selectors and invisible characters do not end a word.
  columns.fill(SKIPPED, 0x300, 0x370);
  columns[0x2a] = columns[0xfe0f] = SKIPPED;
  for (const [first, last = first] of INVISIBLE_UNITS) {
    columns.fill(INVISIBLE, first, last + 1);
    signs.fill(UNSEEN, first, last + 1);
  }
  for (const unit of DISGUISE_UNITS) [columns[unit], signs[unit]] = [IDEOGRAPH, UNSEEN];

  const moves = new Int32Array(MOST_STATES * COLUMNS);
  let free = 0;
  const addState = (): number => {
    if (free === moves.length) throw new Error("the lexicon is full");
    const state = free;
    free += COLUMNS;
    moves[state + BETWEEN] = START;
    moves[state + IDEOGRAPH] = START | STOP;
    moves[state + SKIPPED] = state;
    moves[state + INVISIBLE] = state | STOP;
    return state;
  };
  while (free <= START) addState();

  const forms = new Uint8Array(2 * MOST_STATES);
  let size = 2;
  const addNumber = (): number => {
    size += 2;
    return size - 2;
  };

  function numberOf(word: string): number {
    const unit = word.charCodeAt(0);
    if (unit > 0x2e80) {
      columns[unit] = IDEOGRAPH;
      signs[unit] ||= addNumber();
      return signs[unit];
    }
    let state = START;
    let move = 0;
    for (let at = 0; at < word.length; at++) {
      const column = columns[word.charCodeAt(at)] as number;
      if (column < FIRST_LETTER) continue;
      move = state + column;
      if (moves[move] === ASTRAY) moves[move] = addState();
      state = (moves[move] as number) & (moves.length - 1);
    }
    // A stem is met at its last letter, and a word at what follows it.
    const ends = word.endsWith("*") ? [move] : [state + BETWEEN, state + IDEOGRAPH];
    const number = ((moves[ends[0] as number] as number) & ~STOP) >> NUMBER_SHIFT || addNumber();
    for (const end of ends) moves[end] = (moves[end] as number) | STOP | (number << NUMBER_SHIFT);
    return number;
  }

  const members = new Map<Words, number[]>();
  for (const list of new Set(lists)) {
    const numbers = foldLetters(list)
      .trim()
      .split(/\s+/)
      .map((word) => {
        const number = numberOf(word);
        const dotted = word.startsWith(".");
        forms[number] = (forms[number] as number) | (dotted ? DOTTED : PLAIN);
        return dotted ? number + 1 : number;
      });
    members.set(list, numbers);
  }
  return { columns, moves, signs, forms, size, members };
}
