// Remote subagents, whose credentials may be a command's output or a variable (agents/auth-provider in the source).
import type { Endpoint } from "../../model/item.ts";
import type { DeclaredCommand } from "../../model/workspace.ts";
import type { PromptSurface } from "../define/declaration.ts";
import { select, selectStrings } from "../define/keys.ts";
import { child, commandOf, type Entry, variablesOf } from "../shared/entry.ts";

/** A doubled `!` or `$` stands for itself. */
function commandsOf(agent: Entry): DeclaredCommand[] {
  return selectStrings(agent, "auth.*").flatMap(({ value, at }) => {
    const command = /^!(?!!)/.test(value) && commandOf(value.slice(1));
    return command ? [{ at, command }] : [];
  });
}

function endpointsOf(agent: Entry): Endpoint[] {
  const headers = variablesOf(child(agent, "auth"))
    .filter(({ value }) => /^\$\w+$/.test(value))
    .map((header) => ({ ...header, value: `\${${header.value.slice(1)}}` }));
  return selectStrings(agent, "agent_card_url").map(({ value: url, at }) => ({
    purpose: "remote-agent",
    url,
    setting: "agent_card_url",
    headers,
    at,
  }));
}

export const SUBAGENTS: PromptSurface = {
  kind: "subagent",
  paths: ["agents/*.md"],
  dialect(_file, front) {
    // The frontmatter is one agent, or a list of them.
    const agents = select(front, "", "*");
    return { commands: agents.flatMap(commandsOf), endpoints: agents.flatMap(endpointsOf) };
  },
};
