// Finds many short texts at once, whatever their letter case.
//
// The scan looks at four bytes at every second offset, in a table of the texts' last characters. No step
// depends on the one before, which makes it several times faster than an automaton, and the table is
// quick to fill.

/** Clears the bits for letter case and for bytes over 127, in each of four bytes. */
const FOLD = 0x5f5f5f5f;
const MIXER = 0x9e3779b1 | 0;
const SLOT_SHIFT = 14;

const hashOf = (gram: number): number => Math.imul(gram & FOLD, MIXER);
/** One of an entry's five spare bits, by other bits of the hash. It turns away most grams that only share a slot. */
const tagOf = (hash: number): number => 8 << ((((hash >>> 6) & 255) * 5) >> 8);
const lower = (byte: number): number => (byte >= 65 && byte <= 90 ? byte + 32 : byte);

interface Entry<T> {
  readonly text: string;
  readonly value: T;
}

export interface AnchorTable<T> {
  /** For four bytes at `i`: bit `n`, up to 2, says that a text may end at `i + 3 + n`. */
  readonly filter: Uint8Array;
  /** By the last three characters, folded. */
  readonly entries: ReadonlyMap<number, readonly Entry<T>[]>;
}

/** Each text is lower-case ASCII, three characters or more. */
export function anchorTable<T>(texts: ReadonlyMap<string, T>): AnchorTable<T> {
  const filter = new Uint8Array(1 << (32 - SLOT_SHIFT));
  const entries = new Map<number, Entry<T>[]>();
  const mark = (gram: number, bit: number): void => {
    const hash = hashOf(gram);
    filter[hash >>> SLOT_SHIFT] = (filter[hash >>> SLOT_SHIFT] as number) | bit | tagOf(hash);
  };
  const markAny = (gram: number, shift: number, bit: number): void => {
    for (let any = 0; any < 64; any++) mark(gram | (((any & 31) | ((any & 32) << 1)) << shift), bit);
  };
  texts.forEach((value, text) => {
    const { length } = text;
    const three = (end: number): number =>
      text.charCodeAt(end - 3) | (text.charCodeAt(end - 2) << 8) | (text.charCodeAt(end - 1) << 16);
    const tail = three(length);
    if (length === 3) {
      markAny(tail, 24, 1);
      markAny(tail << 8, 0, 2);
    } else {
      mark((tail << 8) | text.charCodeAt(length - 4), 2);
      if (length === 4) markAny(three(3) << 8, 0, 4);
      else mark((three(length - 1) << 8) | text.charCodeAt(length - 5), 4);
    }
    entries.set(tail & FOLD, [...(entries.get(tail & FOLD) ?? []), { text, value }]);
  });
  return { filter, entries };
}

type Visit<T> = (value: T, start: number, end: number) => void;

function confirm<T>(table: AnchorTable<T>, bytes: Uint8Array, end: number, visit: Visit<T>): void {
  if (end < 3 || end > bytes.length) return;
  const tail =
    (bytes[end - 3] as number) | ((bytes[end - 2] as number) << 8) | ((bytes[end - 1] as number) << 16);
  const entries = table.entries.get(tail & FOLD);
  if (entries === undefined) return;
  for (let index = 0; index < entries.length; index++) {
    const { text, value } = entries[index] as Entry<T>;
    const start = end - text.length;
    if (start < 0) continue;
    let same = 0;
    while (same < text.length && lower(bytes[start + same] as number) === text.charCodeAt(same)) same++;
    if (same === text.length) visit(value, start, end);
  }
}

/** The next even offset whose four bytes are in the filter. This loop is most of a scan's time. */
function nextCandidate(filter: Uint8Array, view: DataView, from: number, last: number): number {
  for (let at = from; at <= last; at += 2) {
    const hash = hashOf(view.getInt32(at, true));
    const entry = filter[hash >>> SLOT_SHIFT] as number;
    if (entry !== 0 && entry & tagOf(hash)) return at;
  }
  return last + 1;
}

/** Calls `visit` for each occurrence. */
export function findAnchors<T>(table: AnchorTable<T>, bytes: Uint8Array, visit: Visit<T>): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const { filter } = table;
  const last = bytes.length - 4;
  // At the edges there are no four bytes to look at.
  const settled = Math.max(5, bytes.length - 1);
  let confirmed = 4;
  for (let end = 3; end <= confirmed; end++) confirm(table, bytes, end, visit);
  for (
    let at = nextCandidate(filter, view, 0, last);
    at <= last;
    at = nextCandidate(filter, view, at + 2, last)
  ) {
    const bits = filter[hashOf(view.getInt32(at, true)) >>> SLOT_SHIFT] as number;
    for (let bit = 0; bit < 3; bit++) {
      const end = at + 3 + bit;
      if (!(bits & (1 << bit)) || end <= confirmed || end >= settled) continue;
      confirm(table, bytes, end, visit);
      confirmed = end;
    }
  }
  for (let end = settled; end <= bytes.length; end++) confirm(table, bytes, end, visit);
}
