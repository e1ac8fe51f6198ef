#!/usr/bin/env node
// An old Node must get as far as the message, so this file is built for one and loads the rest after the check.
import { engines } from "../../package.json";

const rank = (version: string): number => {
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  return major * 1000 + minor;
};

if (rank(process.version) < rank(engines.node)) {
  process.stderr.write(
    `agent-checkup: This needs Node ${engines.node.replace(">=", "")} or later, and was started with ${process.version}. Install a newer Node.\n`,
  );
  process.exitCode = 3;
} else {
  const words = process.argv.slice(2);
  const { useCompileCache }: typeof import("../host/compile-cache.ts") = require("../host/compile-cache.ts");
  if (!words.includes("--no-history") && words[0] !== "vet" && words[0] !== "clone") useCompileCache();
  const { main }: typeof import("./cli.ts") = require("./cli.ts");
  main(words).then((code) => {
    process.exitCode = code;
  });
}
