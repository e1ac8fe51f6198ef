// What the sources need of the bundler beyond plain imports.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { relative } from "node:path";
import { compileFunction } from "node:vm";
import { build } from "rolldown";

/** A file of `dist/` is named for the module or the library that it was made for. */
export function nameOf(id) {
  const library = /.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/.exec(id)?.[1];
  return (library ?? relative("src", id).replace(/\.ts$/, "")).match(/\w+/g).join("-");
}

/** Code that cannot wait for `import()` calls `require`. What it names becomes a file of its own too. */
export function lazyRequires(prefix) {
  const STUB = "\0lazy:";
  return {
    name: "lazy-requires",
    async resolveId(source, importer, { kind }) {
      if (kind !== "require-call" || source.startsWith("node:")) return undefined;
      if (importer.startsWith(STUB)) return { id: source, external: true };
      if (importer.includes("node_modules")) return undefined;
      return `${STUB}${(await this.resolve(source, importer)).id}.cjs`;
    },
    load: {
      filter: { id: new RegExp(`^${STUB}`) },
      handler(stub) {
        const id = stub.slice(STUB.length, -".cjs".length);
        const fileName = `${prefix}${nameOf(id)}.js`;
        this.emitFile({ type: "chunk", id, fileName });
        // What a library assigns to `module.exports` may have become the file's default export.
        return `const file = require("./${fileName}"); module.exports = file.default ?? file;`;
      },
    },
  };
}

/** A module named `*.built.ts` only computes plain data. It runs now, and the bundle holds its result. */
export const builtAhead = {
  name: "built-ahead",
  load: {
    filter: { id: /\.built\.ts$/ },
    async handler(path) {
      const options = { platform: "node", write: false, output: { format: "cjs", codeSplitting: false } };
      const { output } = await build({ ...options, input: path });
      const values = {};
      compileFunction(output[0].code, ["exports", "require"])(values, createRequire(path));
      return Object.entries(values)
        .map(
          ([name, value]) => `export const ${name} = JSON.parse(${JSON.stringify(JSON.stringify(value))});`,
        )
        .join("\n");
    },
  },
};

export const rawText = {
  name: "raw-text",
  load: {
    filter: { id: /\?raw$/ },
    handler: (id) => ({ code: readFileSync(id.replace(/\?raw$/, ""), "utf8"), moduleType: "text" }),
  },
};
