// The one pass over every character of a text: which words of a lexicon it holds, and where.
import {
  DOTTED,
  FIRST_LETTER,
  IDEOGRAPH,
  type Lexicon,
  NUMBER_SHIFT,
  PLAIN,
  START,
  UNSEEN,
} from "./lexicon.ts";

export interface WordRow {
  readonly count: number;
  /** Of each word's last letter. */
  readonly offsets: Int32Array;
  readonly numbers: Int32Array;
  /** The text has a unit of `INVISIBLE_UNITS` or `DISGUISE_UNITS`. */
  readonly unseen: boolean;
}

function doubled(values: Int32Array): Int32Array {
  const larger = new Int32Array(2 * values.length);
  larger.set(values);
  return larger;
}

/**
 * Gives a reader that fills the same arrays anew on each call. V8 compiles a function's own constants into
 * its code, and drops the bounds check of an index that is masked to an array's length.
 */
export function wordReader({ columns, moves, signs, forms }: Lexicon): (text: string) => WordRow {
  /** Text is copied piece by piece: a loop reads an array faster than strings of mixed layouts. */
  const PIECE = 0x4000;
  const LANES = 4;
  const LAST = LANES * PIECE - 1;
  const LAST_MOVE = moves.length - 1;
  const NUMBER = 0x7fffffff & ~LAST_MOVE;

  /** The piece, whose start is the first lane, and after it a copy of each other lane. */
  const units = new Uint16Array(LAST + 1);
  const bytes = Buffer.from(units.buffer);
  /** Where each lane starts in the piece, and where the last one ends. */
  const starts = new Int32Array(LANES + 1);
  /** `PIECE` places for each lane, which hold a word's number and how far into the lane it was met. */
  const stops = new Int32Array(LAST + 1);
  const filled = new Int32Array(LANES);
  let offsets: Int32Array = new Int32Array(4 * PIECE);
  let numbers: Int32Array = new Int32Array(4 * PIECE);
  let count = 0;
  let signsSeen = 0;

  /** Each move has to wait for the one before, so four stretches of the piece are read side by side. */
  function runLanes(length: number): void {
    let a = START | 0;
    let b = a;
    let c = a;
    let d = a;
    let inA = 0;
    let inB = PIECE;
    let inC = 2 * PIECE;
    let inD = 3 * PIECE;
    for (let step = 0; step < length; step++) {
      const at = step & (PIECE - 1);
      a = moves[(a + (columns[units[at] as number] as number)) & LAST_MOVE] as number;
      b = moves[(b + (columns[units[at + PIECE] as number] as number)) & LAST_MOVE] as number;
      c = moves[(c + (columns[units[at + 2 * PIECE] as number] as number)) & LAST_MOVE] as number;
      d = moves[(d + (columns[units[at + 3 * PIECE] as number] as number)) & LAST_MOVE] as number;
      if ((a | b | c | d) >= 0) continue;
      // All four are written, and only a stop is kept: a branch for each would be mispredicted.
      stops[inA & LAST] = (a & NUMBER) | at;
      stops[inB & LAST] = (b & NUMBER) | at;
      stops[inC & LAST] = (c & NUMBER) | at;
      stops[inD & LAST] = (d & NUMBER) | at;
      inA += a >>> 31;
      inB += b >>> 31;
      inC += c >>> 31;
      inD += d >>> 31;
    }
    filled[0] = inA;
    filled[1] = inB;
    filled[2] = inC;
    filled[3] = inD;
  }

  /** The nearest place at or before this one that is not inside a word. */
  function wordStart(place: number): number {
    let at = place;
    while (at > 0 && (columns[units[at - 1] as number] as number) > IDEOGRAPH) at--;
    return at;
  }

  /** Each possible word is written, and counted only if it is one. */
  function addWords(lane: number, base: number): void {
    const start = starts[lane] as number;
    const end = starts[lane + 1] as number;
    const last = filled[lane] as number;
    let next = count;
    let seen = signsSeen;
    for (let index = lane * PIECE; index < last; index++) {
      const stop = stops[index] as number;
      const place = start + (stop & (PIECE - 1));
      if (place >= end) break;
      const unit = units[place] as number;
      const number = stop >> NUMBER_SHIFT;
      const form = forms[number] as number;
      const offset = base + place - Number((columns[unit] as number) < FIRST_LETTER);
      offsets[next] = offset;
      numbers[next] = number;
      next += form & PLAIN;
      if (form & DOTTED && units[(wordStart(place) - 1) & LAST] === 0x2e) {
        offsets[next] = offset;
        numbers[next++] = number + 1;
      }
      const sign = signs[unit] as number;
      seen |= sign;
      offsets[next] = base + place;
      numbers[next] = sign;
      next += Number(sign > UNSEEN);
    }
    count = next;
    signsSeen = seen;
  }

  /** Gives how far it read, which is to the end of a word unless one fills the piece. */
  function readPiece(text: string, base: number): number {
    const length = bytes.write(text.slice(base, base + PIECE), "utf16le") >> 1;
    // The last piece is short, and a zero after it ends its last word.
    units[length] = 0;
    const end = length < PIECE ? length + 1 : wordStart(length) || length;
    let longest = 0;
    for (let lane = 0; lane < LANES; lane++) {
      const start = starts[lane] as number;
      const next = lane === LANES - 1 ? end : wordStart(((lane + 1) * end) >> 2);
      if (lane > 0) units.copyWithin(lane * PIECE, start, next);
      starts[lane + 1] = next;
      longest = Math.max(longest, next - start);
    }
    runLanes(longest);
    if (count + 3 * PIECE >= offsets.length) [offsets, numbers] = [doubled(offsets), doubled(numbers)];
    // What precedes the piece is found by counting back from its start.
    units[LAST] = base === 0 ? 0 : text.charCodeAt(base - 1);
    for (let lane = 0; lane < LANES; lane++) addWords(lane, base);
    return end;
  }

  return (text) => {
    count = 0;
    signsSeen = 0;
    for (let base = 0; base <= text.length; ) base += readPiece(text, base);
    return { count, offsets, numbers, unseen: (signsSeen & UNSEEN) !== 0 };
  };
}
