// Which calls have been counted. A resumed or forked session repeats the lines of its original.

const SLOTS = 2 ** 20;

/** Two independent 32-bit hashes, joined into the 53 bits that a number holds. Never 0, which marks a free slot. */
function hashOf(id: string): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < id.length; index++) {
    const code = id.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(((high << 5) | (high >>> 27)) ^ code, 0x5bd1e995);
  }
  return (high >>> 11) * 2 ** 32 + ((low ^ (low >>> 15)) >>> 0) || 1;
}

/** The slot that holds the hash, or the free one where it belongs. */
function slotIn(table: Float64Array, hash: number): number {
  let slot = hash % table.length;
  while (table[slot] !== 0 && table[slot] !== hash) slot = (slot + 1) % table.length;
  return slot;
}

/** Gives a test for whether an id is new. In 16 MB it remembers at least the last 500,000. */
export function createSeen(slots = SLOTS): (id: string) => boolean {
  let [recent, older] = [new Float64Array(slots), new Float64Array(slots)];
  let filled = 0;
  return (id) => {
    const hash = hashOf(id);
    const slot = slotIn(recent, hash);
    if (recent[slot] === hash || older[slotIn(older, hash)] === hash) return false;
    recent[slot] = hash;
    if (++filled * 2 >= slots) [recent, older, filled] = [older.fill(0), recent, 0];
    return true;
  };
}
