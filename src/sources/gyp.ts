// npm builds a package that has a `binding.gyp`, whether or not it declares a script, and node-gyp runs the
// commands in that file.
import type { AutoRun } from "../model/source-facts.ts";
import { autoRun } from "./auto-run.ts";

export const GYP_FILE = "binding.gyp";
export const GYP_BUILD = "node-gyp rebuild";

/** The file is a Python literal. */
const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const TOKEN = new RegExp(`#.*|${STRING}|[[\\]]`, "g");

const unquoted = (token: string): string =>
  token
    .slice(1, -1)
    .replace(/\\(?:x([\da-f]{2})|([0-7]{1,3})|(.))/gi, (_, hex, octal, other) =>
      other ? other.replace("n", "\n") : String.fromCharCode(Number.parseInt(hex ?? octal, hex ? 16 : 8)),
    );

type GypCommand = string | { readonly argv: string[] };

/** Its `<!(…)` expansions, which go to a shell, and its actions. */
export function gypCommands(text: string): GypCommand[] {
  const commands: GypCommand[] = [];
  let previous = "";
  let action: string[] | undefined;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === "[" && previous === "action") {
      action = [];
      commands.push({ argv: action });
    } else if (token === "]") action = undefined;
    if (!/^["']/.test(token)) continue;
    previous = unquoted(token);
    action?.push(previous);
    const expansion = /[<>^]!@?\((.*)\)/s.exec(previous)?.[1];
    if (expansion) commands.push(expansion);
  }
  return commands;
}

/** The worst first. */
export const gypRuns = (text: string): AutoRun[] =>
  [...gypCommands(text), GYP_BUILD]
    .map((command) => autoRun(GYP_FILE, command))
    .sort((a, b) => Number(b.hostile) - Number(a.hostile))
    .slice(0, 20);
