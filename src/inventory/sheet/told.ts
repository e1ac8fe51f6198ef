// The commands that an item's text tells the agent to run. They are described, and not judged.
import type { Analysed } from "../../model/item.ts";
import type { Draft } from "../../model/workspace.ts";
import { findToldCommands } from "../../prose/told-commands.ts";
import type { Analysis } from "../analysis.ts";
import { commandFacts } from "../launch.ts";

export function toldCommands(analysis: Analysis, { file, bundle }: Draft): Analysed[] {
  if (!file) return [];
  // Nothing that they lead to becomes part of the item, and no open project is taken for theirs.
  const aside: Analysis = {
    ...analysis,
    projects: [],
    judged: new Set(),
    digests: [],
    facts: { ...analysis.facts, unread: [], passages: [] },
    texts: { ...analysis.texts, add: () => undefined },
  };
  return findToldCommands(file.text).map(({ command, line }) => {
    const at = { path: file.path, line, column: 1 };
    // A skill names its scripts from its own folder.
    const cwd = /(?:^|\s)(?:\.\/)?scripts\//.test(command.line) ? bundle : undefined;
    return { at, facts: commandFacts(aside, { at, command, cwd }) };
  });
}
