// The remote MCP servers that an item reaches.
import type { Facts } from "./item.ts";
import type { Location } from "./location.ts";

/** Programs that relay a remote server to standard input and output. */
const BRIDGE = /^(?:mcp-remote|mcp-proxy|supergateway)(?:@|$)/;

interface Address {
  readonly url: string;
  readonly at: Location;
}

export const bridgedServers = ({ launches }: Facts): Address[] =>
  launches.flatMap(({ at, facts: { programs } }) => {
    const urls = programs
      .filter(({ name, args }) => [name, ...args].some((word) => BRIDGE.test(word)))
      .flatMap(({ args }) => args.filter((word) => /^https?:\/\//.test(word)));
    return [...new Set(urls)].map((url) => ({ url, at }));
  });

/** A variable in the place of the port leaves the host known, but no URL parser takes it. */
export const withoutVariablePort = (url: string): string =>
  url.replace(/^(\w+:\/\/[\w.-]+):\$?\{[^}@]*\}(?=(?:[/?][^@]*)?$)/, "$1");
