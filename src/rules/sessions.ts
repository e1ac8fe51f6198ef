// Views of the whole inventory, for rules that compare one item with others.
import type { Item } from "../model/item.ts";
import type { RuleContext } from "../model/rule.ts";

export const isClaudes = ({ agents }: Item): boolean => agents.includes("claude-code");

/** Derives something from the inventory once a run, however many items ask for it. */
export function oncePerRun<T>(derive: (items: readonly Item[]) => T): (context: RuleContext) => T {
  const results = new WeakMap<readonly Item[], T>();
  return ({ items }) => {
    const result = results.get(items) ?? derive(items);
    results.set(items, result);
    return result;
  };
}

/** For each project, the active items that Claude Code loads when it starts there. */
export function claudeSessions(items: readonly Item[]): Item[][] {
  const active = items.filter((item) => !item.off && !item.details.published && isClaudes(item));
  const projects = [...new Set(active.flatMap(({ project }) => project ?? []))];
  if (projects.length === 0) return [active];
  return projects.map((folder) =>
    active.filter(({ project }) => project === undefined || project === folder),
  );
}
