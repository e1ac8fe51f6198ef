// Bundles the product into dist/. docs/architecture.md explains the layout.
import { hash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import * as esbuild from "esbuild";
import * as rolldown from "rolldown";
import { asAscii } from "./ascii.mjs";
import { builtAhead, lazyRequires, nameOf, rawText } from "./build-plugins.mjs";

const minify = !process.argv.includes("--readable");

/** The runs whose start matters most, each with the modules that it loads. */
const USUAL_RUNS = {
  start: ["entries/cli.ts"],
  scan: ["cli/commands/scan.ts", "report/text/scan.ts"],
  checkup: ["cli/scan-run.ts", "audit/checkup.ts"],
  secrets: ["cli/commands/secrets.ts"],
};

/** Modules that the same usual runs need share a file. So each of those reads a few files, and nothing for others. */
function byUsualRuns(usualRuns) {
  let runs;
  function importedBy(roots, graph) {
    const modules = new Set(roots.map((root) => resolve("src", root)));
    for (const id of modules)
      for (const imported of graph.getModuleInfo(id)?.importedIds ?? []) modules.add(imported);
    return modules;
  }
  return {
    debugName: "usual runs",
    includeDependenciesRecursively: false,
    name(id, graph) {
      runs ??= Object.entries(usualRuns).map(([name, roots]) => ({
        name,
        modules: importedBy(roots, graph),
      }));
      const users = runs.filter(({ modules }) => modules.has(id)).map(({ name }) => name);
      return users.length > 0 ? `for-${users.join("-")}` : null;
    },
  };
}

const isForUsualRuns = ({ name }) => name.startsWith("for-");

function chunkName(chunk) {
  const id = chunk.facadeModuleId ?? chunk.moduleIds.findLast((one) => !one.startsWith("\0"));
  return isForUsualRuns(chunk) || !id ? chunk.name : nameOf(id);
}

/** `prefix` starts the name of each file but the entries'. */
async function bundle(entries, usualRuns, prefix) {
  const { output } = await rolldown.build({
    input: entries.map((name) => `src/entries/${name}.ts`),
    platform: "node",
    resolve: { mainFields: ["module", "main"] },
    transform: { target: "node20.20" },
    makeAbsoluteExternalsRelative: false,
    preserveEntrySignatures: "allow-extension",
    plugins: [lazyRequires(`${prefix}lazy-`), builtAhead, rawText],
    write: false,
    output: {
      // Node loads scripts sooner than modules.
      format: "cjs",
      strict: true,
      dynamicImportInCjs: false,
      minify,
      minifyInternalExports: false,
      chunkFileNames: (chunk) => `${prefix}${chunkName(chunk)}.js`,
      codeSplitting: { groups: [byUsualRuns(usualRuns)] },
      // Other files would reach each export through a getter. No module changes an export once it has loaded.
      footer: (chunk) => (isForUsualRuns(chunk) ? "module.exports = { ...exports };" : ""),
    },
  });
  return output;
}

function noticesFor(modules) {
  const libraries = new Set(
    modules.flatMap((id) => id.replaceAll("\\", "/").match(/^[^\0]*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
  );
  const notices = [...libraries].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  });
  return notices.join(`\n${"-".repeat(72)}\n`);
}

rmSync("dist", { recursive: true, force: true });

// The launchers decide on the compile cache before Node reads anything else, and an old Node must get to their message.
await esbuild.build({
  entryPoints: ["src/entries/agent-checkup.ts", "src/entries/guard.ts"],
  bundle: true,
  platform: "node",
  target: "node10",
  minify,
  logLevel: "warning",
  outdir: "dist",
  plugins: [
    {
      name: "left-to-node",
      setup: ({ onResolve }) =>
        onResolve({ filter: /^\.\/(?:cli|guard-line)\.ts$/ }, ({ path }) => ({
          path: path.replace(/ts$/, "js"),
          external: true,
        })),
    },
  ],
});
chmodSync("dist/agent-checkup.js", 0o755);

const chunks = [
  ...(await bundle(["cli", "library"], USUAL_RUNS, "")),
  // It runs before each shell command, so it gets a copy of the analyser that is cut down to its needs.
  ...(await bundle(["guard-line"], {}, "guard-")),
];
for (const { fileName, code } of chunks) writeFileSync(`dist/${fileName}`, asAscii(code));
writeFileSync("dist/build-hash.txt", hash("sha256", chunks.map(({ code }) => code).join("\0")));
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor(chunks.flatMap(({ moduleIds }) => moduleIds)));
