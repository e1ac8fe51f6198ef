// Whether a shell's arguments are in their places for certain. Only then can a test of `$1` rule a branch out.
type Arguments = readonly string[] | undefined;

const unplaced = new WeakSet<readonly string[]>();

/** The same words, for a path on which more or fewer of them may have been shifted away. */
export function misplaced(args: Arguments): Arguments {
  const copy = args && [...args];
  if (copy) unplaced.add(copy);
  return copy;
}

export const arePlaced = (args: Arguments): boolean => args !== undefined && !unplaced.has(args);

export const shifted = (args: Arguments, count: number): Arguments =>
  arePlaced(args) ? args?.slice(count) : misplaced(args?.slice(count));
