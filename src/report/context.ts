// What each agent's sessions pay before the first prompt, estimated from a report.
import type { AgentId } from "../model/agent.ts";
import { isListed, listedChars, listingLimits, tokensOf } from "../model/context.ts";
import type { Report, ReportItem } from "../model/report.ts";
import { groupBy } from "../model/values.ts";

interface ContextEntry extends Pick<ReportItem, "id" | "kind" | "name" | "scope" | "path"> {
  readonly plugin?: string;
  readonly tokens: number;
}

export interface AgentContext {
  readonly agent: AgentId;
  readonly name: string;
  /** In all, with the skill listing held to its budget. */
  readonly tokens: number;
  readonly instructions: number;
  readonly subagents: number;
  /** Skills and commands: what their entries come to, and what is paid. The budget is known for Claude Code. */
  readonly listing: { readonly wanted: number; readonly paid: number; readonly budget: number | null };
  /** Largest first, before the budget is applied. */
  readonly entries: readonly ContextEntry[];
  readonly plugins: readonly { readonly name: string; readonly entries: number; readonly tokens: number }[];
  /** Their tool schemas are not counted: only a running server tells those. */
  readonly mcpServers: number;
}

interface ProjectContext {
  readonly project: string | null;
  /** Those that pay anything or start a server, dearest first. */
  readonly agents: readonly AgentContext[];
  /** Files that could not be read, and so are not counted. */
  readonly notRead: Report["notRead"];
}

const sum = (entries: readonly { readonly tokens: number }[]): number =>
  entries.reduce((total, { tokens }) => total + tokens, 0);

const dearestFirst = <T extends { readonly tokens: number }>(entries: T[]): T[] =>
  entries.sort((a, b) => b.tokens - a.tokens);

function agentContext(
  { id: agent, name }: Report["agents"][number],
  items: readonly ReportItem[],
): AgentContext {
  const limits = agent === "claude-code" ? listingLimits(items) : undefined;
  const names = new Map(items.map((item) => [item.id, item.name]));
  const entries = dearestFirst(
    items.flatMap((item) => {
      const { id, kind, scope, path, parent, details } = item;
      const chars = limits && isListed(item) ? listedChars(item, path, limits) : (details.contextChars ?? 0);
      const plugin = parent && (names.get(parent) ?? parent);
      return chars > 0 ? [{ id, kind, name: item.name, scope, path, plugin, tokens: tokensOf(chars) }] : [];
    }),
  );
  const ofKind = (...kinds: ReportItem["kind"][]): ContextEntry[] =>
    entries.filter(({ kind }) => kinds.includes(kind));
  const listed = ofKind("skill", "command");
  const [instructions, subagents, wanted] = [
    sum(ofKind("instructions")),
    sum(ofKind("subagent")),
    sum(listed),
  ];
  const budget = limits ? tokensOf(limits.budgetChars) : null;
  // Over the budget, descriptions are dropped but every name stays.
  const namesOnly = tokensOf(listed.reduce((total, entry) => total + entry.name.length, 0));
  const paid = Math.min(wanted, Math.max(budget ?? wanted, namesOnly));
  return {
    agent,
    name,
    tokens: instructions + subagents + paid,
    instructions,
    subagents,
    listing: { wanted, paid, budget },
    entries,
    plugins: dearestFirst(
      [...groupBy(entries, ({ plugin }) => plugin)].flatMap(([plugin, own]) =>
        plugin ? [{ name: plugin, entries: own.length, tokens: sum(own) }] : [],
      ),
    ),
    mcpServers: items.filter(({ kind, details }) => kind === "mcp-server" && details.type !== "file").length,
  };
}

/** For sessions that start in `project`, by default the report's first. */
export function contextOf(report: Report, project = report.projects[0]): ProjectContext {
  const active = report.items.filter(
    (item) => item.active && (item.project === undefined || item.project === project),
  );
  const agents = report.agents
    .map((agent) =>
      agentContext(
        agent,
        active.filter((item) => item.agents.includes(agent.id)),
      ),
    )
    .filter(({ tokens, mcpServers }) => tokens + mcpServers > 0);
  return { project: project ?? null, agents: dearestFirst(agents), notRead: report.notRead };
}
