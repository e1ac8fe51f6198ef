// What several rules ask about a declared command.
import type { Item, Launch } from "../../model/item.ts";
import type { RuleContext } from "../../model/rule.ts";

/** The command as it was written. */
export const lineOf = ({ command }: Launch): string =>
  "line" in command ? command.line : command.argv.join(" ");

/** The command, and the scripts that it names. */
export const codeOf = (launch: Launch): { readonly text: string; readonly script?: string }[] => [
  { text: lineOf(launch) },
  ...(launch.started ?? []).map(({ path, text }) => ({ text, script: path })),
];

/** `vet` reads all of a plugin in Claude Code's name, the files for other agents too. */
const isForOthers = ({ at, parent, details }: Item, items: readonly Item[]): boolean =>
  !/(?:[\\/](?:hooks[\\/]hooks|\.claude-plugin[\\/]\w+)\.json|\.md)$/.test(at.path) ||
  /^(?:[a-z]|Before|After)/.test(details.event ?? "") ||
  items.some(
    ({ id, at }) => id === parent && /(?<!\.claude-plugin[\\/])plugin\.json$|extension\.json$/.test(at.path),
  );

/** A hook of an agent that was tried: it takes its input as JSON, and blocks on exit code 2. */
export function isTriedHook(item: Item, { items }: RuleContext): boolean {
  const { kind, agents, off, parent } = item;
  if (kind !== "hook" || off) return false;
  return agents[0] === "claude-code"
    ? !parent || !isForOthers(item, items)
    : agents[0] === "codex" || agents[0] === "gemini-cli";
}

/** An event by which a hook can refuse a tool call. */
export const isGuard = ({ details }: Item): boolean =>
  /^(?:PreToolUse|BeforeTool)$/.test(details.event ?? "");
