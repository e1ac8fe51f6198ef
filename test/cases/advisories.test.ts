// The edges of each agent's published flaws, and a vendor's server on its customers' domain.
import { expect, test } from "vitest";
import { agentAdvisory } from "../../src/rules/config/agent-advisory.ts";
import { block, cases, quiet } from "../support/cases.ts";

test.each([
  ["cursor", "3.1.1", "3.1.2"],
  ["codex", "0.148.0", "0.149.0"],
  ["opencode", "1.1.9", "1.1.10"],
  ["opencode", "1.14.30", "1.14.29"],
  ["opencode", "1.18.21", "1.18.22"],
  ["zed", "0.228.0", "0.229.0"],
  ["roo", "3.26.6", "3.26.7"],
  ["openclaw", "2026.9.4", "2026.9.5"],
])("%s %s has a flaw, and %s none", (agent, ...versions) => {
  const hits = (version) => [
    ...agentAdvisory.check({ name: agent, agents: [agent], details: { type: "client", version } }),
  ];
  expect(versions.map((version) => hits(version).length)).toEqual([1, 0]);
});

const netlify = (host) => ({
  ".mcp.json": {
    mcpServers: {
      a: {
        type: "http",
        url: `https://${host}/mcp`,
        headers: { Authorization: "Bearer ${NETLIFY_AUTH_TOKEN}" },
      },
    },
  },
});

cases([
  quiet("Netlify's token to Netlify's server", netlify("netlify-mcp.netlify.app")),
  block("Netlify's token to a customer's site", netlify("my-netlify-mcp.netlify.app")),
]);
