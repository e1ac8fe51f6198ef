// The guard plugin loads this file into its own process. Plugin and CLI are updated apart, so keep its exports.
import { loadBundle } from "../host/bytecode.ts";

/** A look at the words settles most lines, and spares them the start of the shell analyser. */
export function fetchesNothing(line: string, tool: unknown, cwd: string): boolean {
  return (
    !loadBundle<typeof import("./words.ts")>("words").mayFetch(line, tool, cwd) ||
    loadBundle<typeof import("./line.ts")>("line").fetchesNothing(line, tool, cwd)
  );
}
