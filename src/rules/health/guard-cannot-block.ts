import { type Example, hooksOf, userSettings } from "../../model/example.ts";
import { positionAt } from "../../model/location.ts";
import { defineRule } from "../../model/rule.ts";
import { codeOf, isGuard, isTriedHook } from "./launches.ts";

const guard = (command: string): Example => userSettings(hooksOf(command, "PreToolUse"));

const EXITS_WITH_ONE = /\bexit[ (]1\b/g;

/** Any way by which a hook does refuse, or an exit code that is worked out. */
const CAN_BLOCK =
  /\bexit[ (] *[2"$]|\bexit\([a-z_]|\breturn 2\b|exitCode|permissionDecision|decision["']? *[:=]|\bdeny["']/i;

/** The exit follows words that announce a refusal, where others follow a report of the hook's own trouble. */
const REFUSAL = /\b(?:block(?:ed|ing)?|denied|forbidden|not allowed|refus(?:ed|ing)|prohibited)\b/i;
const LOOK_BACK = 200;

export const guardCannotBlock = defineRule({
  id: "guard-cannot-block",
  category: "health",
  severity: "low",
  summary: "A guard exits with 1, which blocks nothing",
  why: "Only exit code 2 refuses the tool call. Any other is reported as the hook's own error, and the call goes ahead.",
  remedy: "Exit with 2, and print the reason to standard error.",
  examples: {
    fires: [guard('grep -q "git push" && { echo "Blocked: ask first" >&2; exit 1; }')],
    quiet: [
      guard('grep -q "git push" && { echo "Blocked: ask first" >&2; exit 2; }'),
      guard("command -v jq || exit 1"),
    ],
  },

  reads: ["launches"],
  *check(item, context) {
    if (!isTriedHook(item, context) || !isGuard(item)) return;
    for (const launch of item.facts.launches) {
      const code = codeOf(launch);
      if (code.some(({ text }) => CAN_BLOCK.test(text))) continue;
      for (const { text, script } of code) {
        const exit = [...text.matchAll(EXITS_WITH_ONE)].find(({ index }) =>
          REFUSAL.test(text.slice(Math.max(0, index - LOOK_BACK), index)),
        );
        if (!exit) continue;
        const at = script ? { path: script, ...positionAt(text, exit.index) } : launch.at;
        yield {
          at,
          message: "The guard says that it blocks a call, but exits with 1, so the call goes ahead",
        };
      }
    }
  },
});
