// A folder that a setting can move gives each file in it twice: in its usual place, and in one that nobody chose.
import type { Act } from "../../model/sheet.ts";

/** A start that says nothing: a variable, the temporary folder, or the top of the home, the project or the disk. */
const BARE_START = /^(?:(?:~\/)?(?:\$\{\w+\}|\$\(…\))+|\/tmp|[~.]?)(?=\/)/;

/** Each end of a path that begins at a slash, apart from the whole. */
const endsOf = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(index));

/** Drops `~/state/log` and `${DIR}/state/log` where `~/.notes/state/log` is there too. */
export function withoutShadows<T extends Act>(acts: readonly T[]): T[] {
  const isPlace = ({ act }: Act): boolean => act === "writes" || act === "reads-secret";
  const usual = acts.filter((one) => isPlace(one) && /^(?:~\/(?:\.|Library\/)|\.\/\.)/.test(one.what));
  const ends = new Set(
    usual.flatMap(({ act, when, what }) => endsOf(what).map((end) => `${when} ${act} ${end}`)),
  );
  const kept = new Set(usual);
  return acts.filter((one) => {
    const start = isPlace(one) && !kept.has(one) ? BARE_START.exec(one.what)?.[0] : undefined;
    return start === undefined || !ends.has(`${one.when} ${one.act} ${one.what.slice(start.length)}`);
  });
}
