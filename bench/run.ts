// usage: npm run bench [-- SUITE...]. docs/benchmarks.md has the variables that choose rows and rounds.
import { readdirSync } from "node:fs";

const all = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const named = process.argv.slice(2);
if (named.some((name) => !all.includes(name))) {
  console.error(`The suites are: ${all.join(", ")}`);
  process.exit(2);
}
console.log(`Node ${process.versions.node}, ${process.platform} ${process.arch}`);
for (const name of named.length > 0 ? named : all) {
  console.log(`\n${name}`);
  await import(`./suites/${name}.ts`);
}
