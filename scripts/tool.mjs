// usage: tool.mjs NAME@VERSION
// Installs a large test tool (a real client, a peer) under .cache/tools and prints its node_modules.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";

const spec = process.argv[2];
const folder = resolve(import.meta.dirname, "../.cache/tools", spec.replace(/[^\w.-]/g, "_"));
if (!existsSync(folder)) {
  mkdirSync(dirname(folder), { recursive: true });
  // Tests that run side by side may ask at once: each installs apart, and the first to finish is kept.
  const own = mkdtempSync(`${folder}.`);
  try {
    execFileSync("npm", ["install", "--prefix", own, "--ignore-scripts", spec], { stdio: ["ignore", 2, 2] });
    renameSync(own, folder);
  } catch (error) {
    rmSync(own, { recursive: true, force: true });
    if (!existsSync(folder)) throw error;
  }
}
console.log(`${folder}/node_modules`);
