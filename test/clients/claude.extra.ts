import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { claudeIn } from "../support/claude.ts";
import { sandbox } from "../support/cli.ts";

// The client drops a plugin's server whose command line another server has, so each gets its own.
const inert = (name) => ({ [name]: { command: "/bin/true", args: [name] } });

function marketplace(folder, name, plugins) {
  const files = {
    [`${folder}/.claude-plugin/marketplace.json`]: {
      name,
      owner: { name: "Acme" },
      plugins: Object.keys(plugins).map((plugin) => ({ name: plugin, source: `./${plugin}` })),
    },
  };
  for (const [plugin, { manifest, ...own }] of Object.entries(plugins)) {
    files[`${folder}/${plugin}/.claude-plugin/plugin.json`] = { name: plugin, version: "1.0.0", ...manifest };
    for (const [path, content] of Object.entries(own)) files[`${folder}/${plugin}/${path}`] = content;
  }
  return files;
}

test("a home built by the real client lists the same plugins, states and servers", async () => {
  const box = sandbox({
    ...marketplace("/git", "mk", {
      bare: { ".mcp.json": inert("unwrapped") },
      inline: {
        manifest: { mcpServers: inert("declared") },
        ".mcp.json": { mcpServers: inert("standard") },
      },
      moved: {
        manifest: { mcpServers: "./config/servers.json" },
        "config/servers.json": { mcpServers: inert("relocated") },
      },
      stopped: { ".mcp.json": inert("idle") },
      removed: { ".mcp.json": inert("gone") },
      never: { ".mcp.json": inert("absent") },
    }),
    ...marketplace("/folder", "desk", { live: { ".mcp.json": inert("before") } }),
    "~/.claude/skills/loose/.claude-plugin/plugin.json": { name: "handmade" },
    "~/.claude/skills/loose/.mcp.json": inert("own"),
    "~/.gitconfig": "",
  });
  const git = (cwd, ...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.invalid", ...args], { cwd });
  for (const step of [
    ["init", "-q"],
    ["add", "-A"],
    ["commit", "-qm", "plugins"],
  ])
    git(box.path("/git"), ...step);
  git(box.project, "init", "-q");
  git(
    box.home,
    "config",
    "-f",
    ".gitconfig",
    `url.file://${box.path("/git")}.insteadOf`,
    "https://github.com/acme/mk.git",
  );

  const claude = claudeIn(box);
  claude("plugin", "marketplace", "add", "acme/mk");
  claude("plugin", "marketplace", "add", box.path("/folder"));
  claude("plugin", "install", "bare@mk");
  claude("plugin", "install", "inline@mk", "-s", "project");
  claude("plugin", "install", "moved@mk", "-s", "local");
  for (const id of ["stopped@mk", "removed@mk", "live@desk"]) claude("plugin", "install", id);
  claude("plugin", "disable", "stopped@mk");
  claude("plugin", "uninstall", "removed@mk");
  for (const scope of ["user", "project", "local"])
    claude("mcp", "add", "-s", scope, `in-${scope}`, "--", "/bin/true");
  const state = JSON.parse(readFileSync(box.path("~/.claude.json"), "utf8"));
  state.projects[box.project].hasTrustDialogAccepted = true;
  box.write({ "~/.claude.json": state, "/folder/live/.mcp.json": inert("edited") });

  const theirPlugins = JSON.parse(claude("plugin", "list", "--json")).filter(
    ({ id }) => !id.endsWith("@builtin"),
  );
  const theirServers = claude("mcp", "list").match(/^\S+(?=: \/bin\/true)/gm);
  const { items, findings } = await box.scan(["--no-history", "--agent", "claude-code"]);
  const plugins = items.filter(({ kind }) => kind === "plugin");
  const prefix = ({ parent }) =>
    parent ? `plugin:${plugins.find(({ id }) => id === parent).name.split("@")[0]}:` : "";
  const servers = items.filter(({ kind, active }) => kind === "mcp-server" && active);

  expect(theirPlugins).toHaveLength(6);
  expect(plugins.map(({ name, active, scope }) => `${name} ${scope} ${active}`).sort()).toEqual(
    theirPlugins.map(({ id, enabled, scope }) => `${id} ${scope} ${enabled}`).sort(),
  );
  expect(servers.map((server) => prefix(server) + server.name).sort()).toEqual(theirServers.sort());
  // These servers exit at once, which `mcp list` has logged.
  const warnings = findings.filter(({ severity }) => severity !== "low" && severity !== "info");
  expect(new Set(warnings.map(({ rule }) => rule))).toEqual(new Set(["failing-server"]));
});
