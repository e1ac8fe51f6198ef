// Scans what the agents keep of their conversations.
import { join } from "node:path";
import { walkFiles } from "../../host/file-stream.ts";
import type { Machine } from "../../model/machine.ts";
import { shortPath, withSlashes } from "../../model/paths.ts";
import { declaredStores, folded, inAny, storesAt } from "../stores.ts";
import { fileScanner } from "./files.ts";
import type { Scan } from "./scanner.ts";

/** Whether a real path is in one of the agents' stores of these kinds. */
export function agentStores(
  machine: Machine,
  ...kinds: ("never" | "transcripts")[]
): (path: string) => boolean {
  return inAny(storesAt(declaredStores(...kinds), machine));
}

export function scanAgents(scan: Scan, machine: Machine, limit: number): void {
  const scanFile = fileScanner(scan, limit);
  const { skipped, notRead } = scan.tally;
  const isCredentials = agentStores(machine, "never");
  const seen = new Set<string>();
  for (const { agent, declared, real, type, glob, holds } of storesAt(
    declaredStores("transcripts", "notes"),
    machine,
    machine.cwd,
  )) {
    const shown = (path: string): string =>
      withSlashes(shortPath(join(declared, path), { ...machine, cwd: machine.home }));
    const depth = glob === "" || glob.includes("**") ? Number.POSITIVE_INFINITY : glob.split("/").length;
    const entries =
      type === "file"
        ? [{ type: "file", path: "", address: real } as const]
        : walkFiles(real, (folder) => folder.split("/").length < depth);
    for (const entry of entries) {
      const path = entry.path === "" ? real : `${real}/${entry.path}`;
      if (seen.has(path) || (entry.type !== "unread" && !holds(folded(path)))) continue;
      seen.add(path);
      if (entry.type === "unread") notRead.push({ path: shown(entry.path), reason: entry.reason });
      else if (entry.type !== "file") skipped[entry.type === "link" ? "links" : "special"]++;
      else if (isCredentials(path)) skipped.agentStores++;
      else scanFile(entry.address, { where: "agent", agent, path: shown(entry.path) });
    }
  }
}
