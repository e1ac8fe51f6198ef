// A link is never followed: it could lead anywhere. One that hides text from the scan is named.
import { createReader } from "../../host/reader.ts";
import { holdsText } from "./content.ts";
import type { Tally } from "./model.ts";

/** `isCovered` takes the target's real path: it is scanned under its own name, or would be skipped there too. */
export function linkChecker(
  { skipped, notRead }: Tally,
  isCovered: (target: string) => boolean,
): (link: string, shown: string) => void {
  const reader = createReader({ roots: [] });
  return (link, shown) => {
    skipped.links++;
    const target = reader.stat(link);
    if (target.state !== "found" || target.type === "other" || isCovered(target.path)) return;
    if (target.type === "folder" || holdsText(target.path))
      notRead.push({
        path: shown,
        reason: `it links to ${target.path}, which this scan leaves out; scan that too`,
      });
  };
}
