// The one pass over every character of a text: which keys it holds, and where.
import { DISGUISE_UNITS, INLINE_TAG, letterFolds } from "./fold.ts";
import { INVISIBLE_UNITS } from "./hidden.ts";

/** The known words of a text. */
export interface WordRow {
  readonly count: number;
  readonly numbers: Uint16Array;
  /** Of each word's last letter. */
  readonly offsets: Int32Array;
  /** How many spaces come before it. A run of them counts as one. */
  readonly places: Int32Array;
  /** The text has a unit of `INVISIBLE_UNITS` or `DISGUISE_UNITS`, or a tag inside a word. */
  readonly unseen: boolean;
}

export interface WordReader {
  readonly row: WordRow;
  /** Fills the row, and tells whether all of the text found room in it. */
  read(text: string): boolean;
}

/** A key is a word, a word after a dot or an underscore, a sign, or this: digits on both sides of a dot. */
export const DOTTED_NUMBER = "0.0";
export const MARKS = [".", "_"];
export const isSign = (key: string): boolean => /^[@!\u2E80-\uD7FF]$/.test(key);

/** What a unit is to the reader. A letter or digit is negative, and has the code of the letter that it is read as. */
const BETWEEN = 0;
const SPACE = 1;
const MARK = 2;
const SIGN = 3;
const DISGUISE = 4;
const SKIPPED = 5;
const INVISIBLE = 6;

const letterKind = (letter: string): number => letter.charCodeAt(0) - 0x8000;

function unitKinds(signs: string): Int16Array {
  const kinds = new Int16Array(0x10000).fill(BETWEEN);
  letterFolds().forEach((plain, written) => {
    kinds[written.charCodeAt(0)] = letterKind(plain);
  });
  for (const digit of "0123456789") kinds[digit.charCodeAt(0)] = letterKind(digit);
  // The mark of a quotation block is no word, so the spaces round it are one.
  for (const sign of `${signs}<>`) kinds[sign.charCodeAt(0)] = SIGN;
  for (const mark of MARKS) kinds[mark.charCodeAt(0)] = MARK;
  // Emphasis, accents, emoji selectors and invisible characters do not end a word.
  kinds.fill(SKIPPED, 0x300, 0x370);
  kinds[0x2a] = kinds[0xfe0f] = SKIPPED;
  for (const [first, last = first] of INVISIBLE_UNITS) kinds.fill(INVISIBLE, first, last + 1);
  for (const unit of DISGUISE_UNITS) kinds[unit] = DISGUISE;
  kinds[0x20] = kinds[0x0a] = SPACE;
  return kinds;
}

/** Words are told apart by a hash alone: one that is met in error only costs a closer look. */
const LAST_SLOT = (1 << 20) - 1;
const FACTOR = 0x9e3779b1 | 0;
const mixed = (hash: number, kind: number): number => (Math.imul(hash, FACTOR) + kind) | 0;

export function slotOfKey(key: string): number {
  if (isSign(key)) return key.charCodeAt(0);
  const isMarked = MARKS.includes(key.charAt(0));
  return (
    Array.from(key.slice(Number(isMarked)), letterKind).reduce(mixed, isMarked ? key.charCodeAt(0) : 0) &
    LAST_SLOT
  );
}

const TAG_IN_WORD = new RegExp(`(?:${INLINE_TAG})+[a-z]`, "iy");

function splitsWord(text: string, at: number): boolean {
  TAG_IN_WORD.lastIndex = at;
  return TAG_IN_WORD.test(text);
}

const isDigit = (unit: number): boolean => unit >= 0x30 && unit <= 0x39;

/** Word `n` is at each of `slots[n]`. */
export function wordReader(slots: readonly (readonly number[])[], signs: string): WordReader {
  /** Text is copied piece by piece: a loop reads an array faster than strings of mixed layouts. */
  const PIECE = 0x2000;
  const kinds = unitKinds(signs);
  const known = new Uint16Array(LAST_SLOT + 1);
  for (let number = 1; number < slots.length; number++) {
    const own = slots[number] as readonly number[];
    for (let next = 0; next < own.length; next++) known[own[next] as number] = number;
  }
  const dottedNumber = known[slotOfKey(DOTTED_NUMBER)] as number;
  const units = new Uint16Array(PIECE + 1);
  const bytes = Buffer.from(units.buffer, 0, 2 * PIECE);
  /** More than honest text of the greatest size has. Memory is taken only as it is filled. */
  const LAST = (1 << 20) - 1;
  const numbers = new Uint16Array(LAST + 1);
  const offsets = new Int32Array(LAST + 1);
  const places = new Int32Array(LAST + 1);
  const row = { count: 0, numbers, offsets, places, unseen: false };
  /** What one piece leaves to the next: the hash of a word that is cut in two, and `spaces`. */
  const carried = new Int32Array(2);

  /** Every word is written down, and counted only if it is known. */
  function readPiece(text: string, base: number, length: number): void {
    let count = row.count | 0;
    let hash = carried[0] as number;
    // Twice the place. A word makes it odd, and the first space after that even again.
    let spaces = carried[1] as number;
    for (let at = 0; at < length; at++) {
      const kind = kinds[units[at & (PIECE - 1)] as number] as number;
      if (kind < 0) {
        hash = mixed(hash, kind);
        continue;
      }
      const number = known[hash & LAST_SLOT] as number;
      numbers[count & LAST] = number;
      offsets[count & LAST] = (base + at - 1) | 0;
      places[count & LAST] = spaces >> 1;
      if (kind <= SPACE) {
        count = (count + ((0 - number) >>> 31)) | 0;
        spaces |= (hash | (0 - hash)) >>> 31;
        spaces = (spaces + (spaces & kind)) | 0;
        hash = 0;
        continue;
      }
      if (kind === INVISIBLE || kind === DISGUISE) row.unseen = true;
      if (kind >= SKIPPED) continue;
      if (number !== 0) count++;
      if (hash > 0xff || hash < 0) spaces |= 1;
      const unit = units[at] as number;
      if (unit === 0x3c && hash !== 0 && splitsWord(text, base + at)) row.unseen = true;
      const inNumber =
        unit === 0x2e && at > 0 && isDigit(units[at - 1] as number) && isDigit(units[at + 1] as number);
      numbers[count] = inNumber ? dottedNumber : (known[unit] as number);
      offsets[count] = base + at;
      places[count] = spaces >> 1;
      if (numbers[count] !== 0) count++;
      hash = kind === MARK ? unit : 0;
    }
    row.count = count;
    carried[0] = hash;
    carried[1] = spaces;
  }

  function read(text: string): boolean {
    row.count = 0;
    row.unseen = false;
    carried.fill(0);
    for (let base = 0; base <= text.length; base += PIECE) {
      if (row.count + 2 * PIECE > LAST) {
        row.unseen = true;
        return false;
      }
      const length = bytes.write(text.slice(base, base + PIECE), "utf16le") >> 1;
      // The last piece is short, and a zero after it ends its last word.
      units[length] = 0;
      readPiece(text, base, Math.min(length + 1, PIECE));
    }
    return true;
  }

  return { row, read };
}
