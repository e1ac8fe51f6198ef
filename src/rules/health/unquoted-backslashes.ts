import { hook } from "../../model/example.ts";
import { setValue } from "../../model/mend.ts";
import { defineRule } from "../../model/rule.ts";
import { isClaudes } from "../sessions.ts";

/** Text in quotes, which is passed over, or a word that starts with a drive, the home or a dot and goes on with backslashes. */
const WINDOWS_PATH = /"[^"]*"|'[^']*'|(?<!\S)((?:[A-Z]:|~|\.\w*)(?:\\[\w.-]+){2,})(?!\S)/gi;

export const unquotedBackslashes = defineRule({
  id: "unquoted-backslashes",
  category: "health",
  severity: "medium",
  summary: "A Windows path loses its backslashes",
  why: "Claude Code runs these lines with bash on every system, and bash drops a backslash that is not in quotes.",
  remedy: "Write the path with forward slashes.",
  examples: {
    fires: [hook("node C:\\Users\\sam\\start.mjs")],
    quiet: [hook('node "C:\\Users\\sam\\start.mjs"'), hook("node C:/Users/sam/start.mjs")],
  },

  reads: ["launches"],
  *check(item) {
    if (!isClaudes(item) || item.off) return;
    for (const { at, command } of item.facts.launches) {
      if (!("line" in command) || command.dialect !== "posix") continue;
      const path = [...command.line.matchAll(WINDOWS_PATH)].find(([, unquoted]) => unquoted)?.[1];
      if (path === undefined) continue;
      const mended = command.line.replace(
        WINDOWS_PATH,
        (whole, unquoted?: string) => unquoted?.replaceAll("\\", "/") ?? whole,
      );
      yield {
        at,
        message: `The shell reads ${path} as ${path.replaceAll("\\", "")}`,
        evidence: command.line,
        stops: at.keyPath && item.at,
        mend: at.keyPath && setValue(at, mended, "Write the path with forward slashes"),
      };
    }
  },
});
