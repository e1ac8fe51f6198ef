import type { Repair } from "../repair.ts";
import { about, lastKeyOf, parentOf, remove, removeHook } from "../steps.ts";

const DISPLAYS = /^(?:statusLine|subagentStatusLine|fileSuggestion|ui\.statusLine\.command)$/;

const note = "If you meant it to run, put its script back instead.";

export const missingScript: Repair = ({ item, hit }) => {
  const isDisplay = item.kind === "program" && DISPLAYS.test(item.name);
  if (!(item.kind === "hook" || isDisplay) || !item.at.keyPath || hit.at.path !== item.at.path)
    return undefined;
  // Low is for a script that may yet be made, by an install or a build.
  if (hit.severity === "low") return undefined;
  const scripts = item.facts.launches.flatMap(({ facts }) => facts.scripts);
  if (scripts.some(({ state, splits }) => state !== "missing" || splits)) {
    return { obstacle: "it also names a script that exists" };
  }
  if (isDisplay) {
    // The setting goes whole: one without its command would void the file.
    return about(item.at, (entry, files) => ({
      title: `Remove the setting ${item.name.replace(/\.command$/, "")}`,
      note,
      steps: [remove(lastKeyOf(entry.at) === "command" ? parentOf(files, entry).at : entry.at)],
    }));
  }
  return about(item.at, (handler, files) => ({
    title: `Remove the ${item.name} hook`,
    note,
    steps: [removeHook(files, handler)],
  }));
};
