// The commands that need no approval: the documented ones, and more that a session of 2.1.358 lets through.
import { among, hasOption } from "../analyser/options.ts";
import type { Simple } from "./commands.ts";
import { optionsOf, READERS } from "./operands.ts";
import { isSafeOption } from "./safe-options.ts";

const OTHERS =
  "cd grep rg find jq du df tree echo printf pwd which type test ps true false id whoami uname basename dirname realpath readlink seq sleep tr";

/** Programs of which only some forms read. */
const READING_FORM =
  /^(?:git (?:status|log|diff|show|blame|grep|rev-parse|rev-list|merge-base|cat-file|for-each-ref|ls-files|describe|shortlog|stash list|stash show|worktree list|config --get)(?: |$)|git branch --contains(?: [^-\s]\S*)?$|git (?:branch|tag|remote|reflog)(?: (?:-[alrv]+|--list|--show-current))*$|docker (?:ps|images|logs|inspect)(?: |$)|(?:node (?:-v|--version)|python3? --version|hostname|date(?: -u)?(?: \+\S*)?)$)/;

/** Arguments with which a reading command writes, runs or reveals more. */
const RISKY_ARGUMENT = new Map([
  ["docker", /^(?:-H|--(?:host|context|url|connection))/],
  ["git", /^-[a-zA-Z]\d/],
  ["ps", /^[a-zA-Z]{0,9}e[a-zA-Z]{0,9}$/],
  ["jq", /\benv\b|\$ENV\b/],
  ["printf", /%n/],
  ["uniq", /^(?:[^-]|--$)/],
]);

export const SUBSTITUTION = /^s\/[^/;\n]*\/[^/;\n]*\/[gpiI\d]*$/;

/** Printing lines by their numbers, or one substitution in a pipe. */
function isReadingSed(command: Simple): boolean {
  const parsed = optionsOf(command);
  const [script = "", ...files] = parsed.operands;
  if (parsed.options.some(([name]) => !among("-n -E -r", name))) return false;
  return hasOption(parsed, "-n")
    ? /^(?:\d+(?:,\d+)?)?p$/.test(script)
    : files.length === 0 && SUBSTITUTION.test(script);
}

export function isReadOnly(command: Simple): boolean {
  const { words, wrapping, hasGlob } = command;
  const [name = "", ...args] = words;
  const [wrapper = "command"] = wrapping;
  if (
    wrapper === "xargs" ? !among("echo printf grep wc head tail", name) : !among("timeout command", wrapper)
  )
    return false;
  if (command.startsRedirected) return false;
  if (hasGlob && among("find sort sed git", name)) return false;
  if (name === "sed") return isReadingSed(command);
  if (name === "ps" && args.includes("-e") && args.some((arg) => /^[a-z]+$/.test(arg))) return false;
  const form = words.map((word) => word.replaceAll(" ", "_")).join(" ");
  const isKnown = among(READERS, name) || among(OTHERS, name) || READING_FORM.test(form);
  return (
    isKnown &&
    optionsOf(command).options.every((option) => isSafeOption(words, option)) &&
    !args.some((arg) => RISKY_ARGUMENT.get(name)?.test(arg))
  );
}
