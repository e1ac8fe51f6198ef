// Bundles the server, with the parts of the CLI that it shares, into one file.
import { execSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asAscii } from "../scripts/ascii.mjs";

const here = import.meta.dirname;
for (const folder of [join(here, ".."), here]) {
  if (!existsSync(join(folder, "node_modules/.package-lock.json"))) {
    execSync("npm ci --include=dev --ignore-scripts", { cwd: folder, stdio: ["ignore", 2, 2] });
  }
}

const { build } = await import("esbuild");
const { bin, dependencies } = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));
const outfile = join(here, bin["agent-checkup-server"]);
await build({
  entryPoints: [join(here, "src/main.ts")],
  outfile,
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20.20",
  mainFields: ["module", "main"],
  supported: { "dynamic-import": false },
  external: Object.keys(dependencies),
  // Node keeps the whole text in memory.
  minifyWhitespace: true,
  logLevel: "warning",
});
writeFileSync(outfile, asAscii(readFileSync(outfile, "utf8")));
chmodSync(outfile, 0o755);
