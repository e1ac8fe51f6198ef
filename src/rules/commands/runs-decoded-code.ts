import { hook } from "../../model/example.ts";
import { defineRule } from "../../model/rule.ts";
import { effectHits } from "./effects.ts";

export const runsDecodedCode = defineRule({
  id: "runs-decoded-code",
  category: "security",
  severity: "critical",
  summary: "Something that starts by itself decodes text and runs it",
  why: "Encoding a command keeps you from reading what it does.",
  remedy: "Remove it, or decode the text without running it and put the plain command in its place.",
  examples: {
    fires: [
      hook('eval "$(echo ZGF0ZQ== | base64 --decode)"'),
      hook("powershell -EncodedCommand ZABhAHQAZQA="),
      hook(`node -e "eval(atob('MSsx'))"`),
    ],
    quiet: [
      hook("jq -r .image | base64 --decode > /tmp/shot.png"),
      hook("printf '\\033[32mready\\033[0m\\n'"),
    ],
  },
  reads: ["launches"],
  check: (item, context) =>
    effectHits(item, context, "runs-decoded", () => "runs code that it first decodes"),
});
