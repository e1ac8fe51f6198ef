import { server } from "../../model/example.ts";
import { bridgedServers } from "../../model/remote-servers.ts";
import { defineRule } from "../../model/rule.ts";
import { destinationOf } from "./destination.ts";

export const plainHttp = defineRule({
  id: "plain-http",
  category: "security",
  severity: "medium",
  summary: "A remote server is reached without encryption",
  why: "Anyone on the network path can read its tokens and change the tool results that the agent acts on.",
  remedy: "Use the server's https address.",
  examples: {
    fires: [
      server({ type: "http", url: "http://mcp.example.net/mcp" }),
      server({ command: "npx", args: ["mcp-remote@0.1.30", "http://mcp.example.net/sse"] }),
    ],
    quiet: [
      server({ type: "http", url: "http://localhost:3845/mcp" }),
      server({ type: "http", url: "https://mcp.example.net/mcp" }),
    ],
  },

  reads: ["launches", "endpoints"],
  *check({ name, facts }) {
    for (const { url, at } of [...facts.endpoints, ...bridgedServers(facts)]) {
      const destination = destinationOf(url);
      if (!destination || destination.local || !["http", "ws"].includes(destination.scheme)) continue;
      yield {
        at,
        message: `${name} connects to ${destination.host} in plain text`,
        evidence: `${destination.scheme}://${destination.host}`,
      };
    }
  },
});
