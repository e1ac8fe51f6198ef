// Preloaded into a run's own process, so that it takes the bundle's files as V8 compiled them in warm-up.ts.
const fs = require("node:fs");
const Module = require("node:module");
const { dirname } = require("node:path");
const { deserialize, serialize } = require("node:v8");
const { Script } = require("node:vm");

const dist = dirname(require.resolve("../../dist/cli.js"));
const { COMPILED_CLI: store, COMPILING } = process.env;
// Read now, before a test starts to watch what the run opens.
const compiled = COMPILING ? {} : deserialize(fs.readFileSync(store));
const scripts = [];

const loadOther = Module._extensions[".js"];
Module._extensions[".js"] = (loaded, filename) => {
  if (dirname(filename) !== dist || loaded.id === ".") return loadOther(loaded, filename);
  const source = Module.wrap(`${fs.readFileSync(filename, "utf8")}\n`);
  const script = new Script(source, { filename, cachedData: compiled[filename] });
  scripts.push([filename, script]);
  script.runInThisContext()(loaded.exports, Module.createRequire(filename), loaded, filename, dist);
};

if (COMPILING) {
  process.on("exit", () => {
    for (const [filename, script] of scripts) compiled[filename] = script.createCachedData();
    fs.writeFileSync(store, serialize(compiled));
  });
}
