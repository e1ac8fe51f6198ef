// What several rules ask about a declared command.
import type { Item, Launch } from "../../model/item.ts";
import type { RuleContext } from "../../model/rule.ts";
import { oncePerRun } from "../sessions.ts";

/** The command as it was written. */
export const lineOf = ({ command }: Launch): string =>
  "line" in command ? command.line : command.argv.join(" ");

/** The command, and the scripts that it names. */
export const codeOf = (launch: Launch): { readonly text: string; readonly script?: string }[] => [
  { text: lineOf(launch) },
  ...(launch.started ?? []).map(({ path, text }) => ({ text, script: path })),
];

const OTHER_MANIFEST = /(?<!\.claude-plugin[\\/])plugin\.json$|extension\.json$/;
const CLAUDES_HOOKS = /(?:[\\/](?:hooks[\\/]hooks|\.claude-plugin[\\/]\w+)\.json|\.md)$/;

const otherPlugins = oncePerRun(
  (items) =>
    new Set(
      items.flatMap(({ id, kind, at }) => (kind === "plugin" && OTHER_MANIFEST.test(at.path) ? id : [])),
    ),
);

/** `vet` reads all of a plugin in Claude Code's name, the files and events for other agents too. */
const isForOthers = ({ at, parent = "", details }: Item, context: RuleContext): boolean =>
  !CLAUDES_HOOKS.test(at.path) ||
  /^(?:[a-z]|Before|After)/.test(details.event ?? "") ||
  otherPlugins(context).has(parent);

/** A hook of an agent that was tried: it takes its input as JSON, and blocks on exit code 2. */
export function isTriedHook(item: Item, context: RuleContext): boolean {
  const { kind, agents, off, parent } = item;
  if (kind !== "hook" || off) return false;
  return agents[0] === "claude-code"
    ? !parent || !isForOthers(item, context)
    : agents[0] === "codex" || agents[0] === "gemini-cli";
}

/** An event by which a hook can refuse a tool call. */
export const isGuard = ({ details }: Item): boolean =>
  /^(?:PreToolUse|BeforeTool)$/.test(details.event ?? "");
