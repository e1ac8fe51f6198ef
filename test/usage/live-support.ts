import { resolve } from "node:path";
import { installed } from "../outputs/homes.ts";

/** A server that works. Claude Code starts only one of several with the same command, so give each its own words. */
export const stub = (instructions, description = "Does nothing.") => ({
  command: process.execPath,
  args: [resolve(import.meta.dirname, "../clients/stub-server.mjs"), instructions, description],
});

export const DEAD = { command: "sh", args: ["-c", "echo Error: no database >&2; exit 1"] };

/** Installed plugins with the marketplace that the client wants for them, and more `settings`. */
export function withPlugins(plugins, settings = {}) {
  const files = installed(plugins);
  const folder = "@HOME@/.claude/plugins/marketplaces/acme";
  return {
    ...files,
    "~/.claude/settings.json": { ...files["~/.claude/settings.json"], ...settings },
    "~/.claude/plugins/known_marketplaces.json": {
      acme: {
        source: { source: "github", repo: "acme/plugins" },
        installLocation: folder,
        lastUpdated: new Date().toISOString(),
      },
    },
    "~/.claude/plugins/marketplaces/acme/.claude-plugin/marketplace.json": {
      name: "acme",
      owner: { name: "acme" },
      plugins: Object.keys(plugins).map((name) => ({ name, source: `./${name}` })),
    },
  };
}

/** Every string in what a client sent. */
export const textsIn = (value) =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(textsIn);

/** Those of the marks that a session's last request holds. */
export function offered({ requests }, marks) {
  const sent = textsIn(requests.at(-1)).join("\n");
  return marks.filter((mark) => sent.includes(mark));
}
