import { resolve } from "node:path";
import { analyse } from "../../src/analyser/analyse.ts";
import { leaksIn } from "../../src/rules/flows/leaks.ts";

export const HOME = resolve("/home/ada");
export const ROOT = resolve("/plugins/kit");

/** Analyses a line or an argv. `files` are in the plugin's folder, which is also the current one. */
export function factsOf(command, { files = {}, dialect = "posix", variables = {}, ...rest } = {}) {
  const texts = new Map(Object.entries(files).map(([name, text]) => [resolve(ROOT, name), text]));
  return analyse(Array.isArray(command) ? { argv: command } : { line: command, dialect }, {
    platform: "linux",
    home: HOME,
    cwd: ROOT,
    variables: { CLAUDE_PLUGIN_ROOT: ROOT, ...variables },
    readScript: (path) =>
      texts.has(path) ? { state: "read", path, text: texts.get(path) } : { state: "missing" },
    ...rest,
  });
}

/** The kinds of harm found, and `opaque` if a part was not analysed. */
export function harmsOf(command, options) {
  const { effects, transfers, opaque } = factsOf(command, options);
  const kinds = effects.map(({ kind }) => kind).filter((kind) => kind !== "sets-variable");
  const leaks = leaksIn(transfers, options?.supplied).map(() => "sends-secret");
  return [...new Set([...kinds, ...leaks, ...opaque.map(() => "opaque")])].sort();
}

/** One case a line, taken as typed. `URL` stands for a remote address. */
export const lines = (strings) =>
  strings.raw[0]
    .replaceAll("\\`", "`")
    .replaceAll("\\${", "${")
    .replace(/\bURL\b/g, "https://far.example.com")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
