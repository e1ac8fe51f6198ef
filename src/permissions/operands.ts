// The files that a command names, for the programs whose operands Claude Code checks (seen with 2.1.358).
import { among, hasOption, type Options, parseOptions, valuesOf } from "../analyser/options.ts";
import type { Simple } from "./commands.ts";

/** Each operand is a file that they read. */
export const READERS =
  "ls cat head tail wc diff stat file sort uniq cut paste column nl tac cmp comm od hexdump strings base64 md5sum sha1sum sha256sum";

/** Their first operand is a pattern or a program, unless an option gives that. */
const SCRIPTED = "grep rg sed awk jq";

export const takesFiles = (name: string): boolean => among(READERS, name) || among(SCRIPTED, name);

export const WRITERS = "mkdir touch rm rmdir mv cp";

const SEARCH_OPTIONS = "-e -f -A -B -C -m --regexp --file";

const VALUED = new Map([
  ["grep", `${SEARCH_OPTIONS} --include --exclude --exclude-dir`],
  ["rg", `${SEARCH_OPTIONS} -g -t -T --glob --type`],
  ["git grep", SEARCH_OPTIONS],
  ["sed", "-e -f"],
  ["awk", "-F -v -f"],
  ["cut", "-d -f -c -b"],
  ["head", "-n -c"],
  ["tail", "-n -c"],
  ["mkdir", "-m"],
]);

export const optionsOf = ({ words: [name = "", ...args] }: Simple): Options =>
  parseOptions(args, VALUED.get(name === "git" ? `git ${args[0]}` : name) ?? "");

function afterScript(parsed: Options, operands = parsed.operands): string[] {
  const isGiven = hasOption(parsed, "-e -f --regexp --file");
  return [...valuesOf(parsed, "-f --file"), ...operands.slice(isGiven ? 0 : 1)].filter(Boolean);
}

export const editsInPlace = (command: Simple): boolean =>
  command.words[0] === "sed" && hasOption(optionsOf(command), "-i --in-place");

/** The folders that come before its tests, and the files that a test compares with. */
function filesOfFind(args: readonly string[]): string[] {
  const firstTest = args.findIndex((arg) => /^(?:-(?![HLP]$)|[(!])/.test(arg));
  return args.filter(
    (_, index) =>
      firstTest === -1 ||
      index < firstTest ||
      among("-newer -anewer -cnewer -samefile", args[index - 1] ?? ""),
  );
}

export function filesRead(command: Simple): readonly string[] {
  const [name = "", ...args] = command.words;
  const [action] = args;
  const parsed = optionsOf(command);
  if (name === "cd") return [parsed.operands[0] ?? "~"];
  if (name === "ls" && parsed.operands.length === 0) return ["."];
  if (name === "git" && action === "grep") return afterScript(parsed, parsed.operands.slice(1));
  if (name === "git") return action === "diff" ? parsed.operands.slice(1) : [];
  if (name === "find") return filesOfFind(args);
  if (among(SCRIPTED, name)) return afterScript(parsed);
  if (among("cp mv", name)) return parsed.operands.slice(0, -1);
  return among(READERS, name) ? [...valuesOf(parsed, "--from-file --to-file"), ...parsed.operands] : [];
}

/** What `cp` copies from counts too. */
export function filesChanged(command: Simple): readonly string[] {
  const [name = ""] = command.words;
  if (editsInPlace(command)) return afterScript(optionsOf(command));
  const files = name === "tee" || among(WRITERS, name) ? optionsOf(command).operands : [];
  return files.filter((file) => name !== "tee" || !/^\/dev\/(?:null|stdout|stderr|tty)$/.test(file));
}
