// The order of writing, such that what moves between files is at no moment in neither.
import type { FileChange } from "./draft.ts";

/**
 * Each chain lists paths that have to be written in that order. Otherwise the order stays, with removed files
 * last. Undefined if the chains contradict each other.
 */
export function inSafeOrder(
  changes: readonly FileChange[],
  chains: readonly (readonly string[])[],
): FileChange[] | undefined {
  const linked = chains.filter((chain) => chain.length > 1);
  const waiting = new Map(
    changes.toSorted((a, b) => Number(!a.after) - Number(!b.after)).map((change) => [change.path, change]),
  );
  const isReady = ({ path }: FileChange): boolean =>
    linked.every(
      (chain) => !chain.slice(0, Math.max(0, chain.indexOf(path))).some((one) => waiting.has(one)),
    );
  const ordered: FileChange[] = [];
  while (waiting.size > 0) {
    const next = [...waiting.values()].find(isReady);
    if (!next) return undefined;
    ordered.push(next);
    waiting.delete(next.path);
  }
  return ordered;
}
