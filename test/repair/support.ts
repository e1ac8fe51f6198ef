import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { parse } from "../../src/formats/parse.ts";

/** Everything in the sandbox but our own state: each file's mode and bytes, each link's target, each folder. */
export function snapshot(box) {
  const entries = [box.home, box.project, box.system].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  return Object.fromEntries(
    entries
      .filter((path) => !/[\\/]\.git\b/.test(path))
      .map((path) => {
        const stats = lstatSync(path);
        const content = stats.isFile()
          ? readFileSync(path, "latin1")
          : stats.isSymbolicLink() && readlinkSync(path);
        return [relative(box.root, path), `${stats.mode.toString(8)} ${content}`];
      }),
  );
}

export const textOf = (box, name) => readFileSync(box.path(name), "utf8");

export const jsonOf = (box, name) => JSON.parse(JSON.stringify(parse(textOf(box, name), "jsonc").value));

/** The result of `fix --json`, with its `status` and raw `output`. */
export async function fix(box, ...args) {
  const { stdout, stderr, status } = await box.run(["fix", "--json", ...args]);
  if (stdout === "") throw new Error(`exit ${status}: ${stderr}`);
  return { ...JSON.parse(stdout), status, output: stdout + stderr };
}

/** Options for `box.run` that make one of the run's writes go wrong: see `support/mishap.cjs`. */
export const mishap = (kind, step) => ({ env: { MISHAP: kind, MISHAP_STEP: String(step) } });

export const hookSettings = (...commands) => ({
  hooks: {
    PreToolUse: [{ matcher: "Bash", hooks: commands.map((command) => ({ type: "command", command })) }],
  },
});

/** A package as `npx` leaves it in its cache. */
export const npxCache = (name, version, key = version) => ({
  [`~/.npm/_npx/${key}/package.json`]: { dependencies: { [name]: `^${version}` } },
  [`~/.npm/_npx/${key}/node_modules/${name}/package.json`]: { name, version },
});

/** An installed and enabled Claude Code plugin, `kit@acme`. */
export function plugin(parts, settings = "~/.claude/settings.json") {
  const root = ".claude/plugins/cache/acme/kit/1.0.0";
  return {
    [settings]: { enabledPlugins: { "kit@acme": true } },
    "~/.claude/plugins/installed_plugins.json": {
      version: 2,
      plugins: { "kit@acme": [{ scope: "user", installPath: `@HOME@/${root}`, version: "1.0.0" }] },
    },
    [`~/${root}/.claude-plugin/plugin.json`]: { name: "kit" },
    ...Object.fromEntries(Object.entries(parts).map(([name, content]) => [`~/${root}/${name}`, content])),
  };
}
