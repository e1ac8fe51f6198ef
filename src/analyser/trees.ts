// A plugin's hooks share their scripts, and a file is parsed once for all of them.
import type { Source } from "./scope.ts";

/** In characters of source. A tree takes some twenty times that. */
const KEPT = 6 * 1024 * 1024;

/** Gives a function that remembers what `parse` made of the files that were asked for last. */
export function recentFiles<Tree>(): (source: Source, parse: () => Tree) => Tree {
  const trees = new Map<string, { text: string; tree: Tree }>();
  let size = 0;
  return ({ script, text }, parse) => {
    if (script === undefined) return parse();
    const known = trees.get(script);
    const entry = known?.text === text ? known : { text, tree: parse() };
    trees.delete(script);
    size += text.length - (known?.text.length ?? 0);
    for (const [path, old] of trees) {
      if (size <= KEPT) break;
      trees.delete(path);
      size -= old.text.length;
    }
    trees.set(script, entry);
    return entry.tree;
  };
}
