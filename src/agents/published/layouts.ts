// A folder does not say which agent will install it, so a plugin is read in every agent's layout.

import type { Agent, AgentId } from "../../model/agent.ts";
import type { Owner, Workspace } from "../../model/workspace.ts";
import type { PluginSurface } from "../define/declaration.ts";
import { type DeclaredAgent, defineAgent } from "../define/index.ts";
import { AGENTS } from "../index.ts";

const isDeclared = (agent: Agent): agent is DeclaredAgent => "surfaces" in agent;

const layoutsOf = ({ surfaces }: DeclaredAgent): PluginSurface[] =>
  surfaces.filter((surface) => surface.kind === "plugin");

/** The files that hold servers and hooks. Text is read wherever it lies. */
const configsOf = (agent: DeclaredAgent) =>
  layoutsOf(agent).flatMap(({ parts = [] }) => parts.filter(({ kind }) => kind === "config"));

/** Claude Code's comes first. The others here are of agents that find their plugins by code. */
const OWN_MANIFESTS: Readonly<Record<string, AgentId>> = {
  ".claude-plugin/plugin.json": "claude-code",
  ".codex-plugin/plugin.json": "codex",
  "gemini-extension.json": "gemini-cli",
  "qwen-extension.json": "qwen-code",
  "openclaw.plugin.json": "openclaw",
};

/** The agents that a manifest is written for. A plugin without one is Claude Code's. */
export function agentsReading(manifest: string | undefined): AgentId[] {
  const own = manifest === undefined ? "claude-code" : OWN_MANIFESTS[manifest];
  if (own) return [own];
  return AGENTS.filter(isDeclared)
    .filter((agent) => layoutsOf(agent).some(({ manifests }) => manifests.some((name) => name === manifest)))
    .map(({ id }) => id);
}

export const manifestNames = (): string[] => [
  ...new Set([
    ...Object.keys(OWN_MANIFESTS),
    ...AGENTS.filter(isDeclared).flatMap((agent) => layoutsOf(agent).flatMap(({ manifests }) => manifests)),
  ]),
];

export const configNames = (): string[] =>
  AGENTS.filter(isDeclared).flatMap((agent) => configsOf(agent).flatMap(({ paths }) => paths));

/** Lets each agent read its own files in these plugins. `owner` is that of a plugin's parts. */
export function addOtherLayouts(
  workspace: Workspace,
  plugins: readonly { root: string; owner: Owner }[],
): void {
  for (const agent of AGENTS.filter(isDeclared)) {
    const configs = configsOf(agent);
    if (configs.length === 0) continue;
    defineAgent({
      ...agent,
      surfaces: [],
      knownProjects: undefined,
      offBecause: undefined,
      more(visit) {
        for (const { root, owner } of plugins) visit.read(configs, root, { ...owner, inOtherLayout: true });
      },
    }).collect(workspace, false);
  }
}
