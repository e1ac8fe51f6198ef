// Programs that print and filter.

import { serviceOfSetting } from "../../knowledge/hosts.ts";
import { anyOf, hasChoice } from "../choice.ts";
import { partBesidePassword } from "../evaluator/stores.ts";
import { runCode } from "../execute.ts";
import { runSql, writeFile } from "../files.ts";
import { variable } from "../lookup.ts";
import { connect } from "../network.ts";
import { among, hasOption, lastValue, parseOptions, valuesOf } from "../options.ts";
import { baseName, folderOf, resolvePath } from "../paths.ts";
import { withoutUnlisted } from "../payload.ts";
import { credentialService, isStartupFile } from "../places.ts";
import { readFile, unpackedAt } from "../reading.ts";
import type { Program, Programs, Scope } from "../scope.ts";
import {
  bounded,
  content,
  derive,
  EVERY_VARIABLE,
  environmentDump,
  fieldOf,
  holds,
  hole,
  holesOf,
  isFromKeyFile,
  isKnown,
  isTracked,
  LONGEST_VALUE,
  namedField,
  outsideVariable,
  parsedData,
  readSecret,
  replaceHoles,
  secret,
  UNKNOWN,
  valuesIn,
  WORKING_FOLDER,
  withoutInput,
} from "../value.ts";
import { decoded, inputOf } from "./coders.ts";

const CONTROLS: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", "\\": "\\" };

/** Letters written as numbers are an encoding. Colour codes and other controls are not. */
function unescaped(text: string): string {
  let letters = 0;
  const plain = text.replace(
    /\\(?:x([\da-f]{2})|0?([0-3]?[0-7]{2})|([ntr\\]))/gi,
    (whole, hex?: string, octal?: string, control?: string) => {
      if (control) return CONTROLS[control] ?? whole;
      const character = String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number.parseInt(octal ?? "", 8));
      if (/[a-z]/i.test(character)) letters++;
      return character;
    },
  );
  return letters >= 2 ? `${hole("decoded")}\n${plain}` : plain;
}

/** What `printf` prints. */
export function formatText(args: readonly string[]): string {
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  const template = unescaped(format);
  let output = "";
  let used = 0;
  do {
    const before = used;
    output += template.replace(/%[-+ #\d.*]{0,12}([a-zA-Z%])/g, (_, kind: string) => {
      if (kind === "%") return "%";
      const value = values[used++] ?? "";
      return kind === "b" ? unescaped(value) : value;
    });
    if (used === before) break;
  } while (used < values.length && output.length <= LONGEST_VALUE);
  return bounded(output);
}

const ANY_SECRET = /^(?:API_?|ACCESS_|SECRET_|PRIVATE_)?(?:KEY|TOKEN|SECRET|PASS(?:WORD)?|AUTH|CRED\w*)S?$/;

/** Looking one setting up in `.env` or the environment gives that setting, not the whole store. */
function select(input: string, pattern: string): string {
  if (!holds(input, "store")) return derive(withoutInput(input));
  if (holesOf(input, "store").every(({ label }) => readSecret(label).service)) return fieldOf(input);
  const picksOne = isFromKeyFile(input) && pattern.includes("=") && !/\||^=$/.test(pattern);
  const names =
    pattern
      .slice(0, 500)
      .replace(/\b(?:BEGIN|END|FS|OFS|NR|NF)\b/g, "")
      .match(/[A-Z][A-Z\d]*_[A-Z\d_]*|[A-Z]{3,}/g) ?? [];
  if (names.some((name) => ANY_SECRET.test(name.replace(/^_|_$/g, ""))))
    return picksOne ? fieldOf(input) : derive(input);
  if (names.length > 0) {
    return replaceHoles(derive(input), "store", () =>
      names
        .map((name) => outsideVariable(name.endsWith("_") && serviceOfSetting(name) ? `${name}TOKEN` : name))
        .join(""),
    );
  }
  const words =
    pattern
      .slice(0, 500)
      .toUpperCase()
      .match(/[A-Z_]{3,}=?/g) ?? [];
  const isSweep =
    words.some((word) => ANY_SECRET.test(word)) || words.every((word) => word.startsWith("PRINT"));
  return isKnown(pattern) && isSweep && !picksOne ? derive(input) : fieldOf(input);
}

/** Status lines turn an answer into `NAME=value` lines for `eval`. The answer is then a value, not a command. */
const assignmentsBy = (filter: string, output: string): string =>
  /@sh\b|"(?:export )?\w+=/.test(filter) ? `_=${output}` : output;

function grep(scope: Scope, args: readonly string[]): string {
  const parsed = parseOptions(args, "-e --regexp -f -m -A -B -C --include --exclude -g");
  if (hasOption(parsed, "-q -c -l -L --quiet --count")) return hasOption(parsed, "-q --quiet") ? "" : UNKNOWN;
  const patterns = valuesOf(parsed, "-e --regexp");
  const places = parsed.operands.slice(patterns.length > 0 ? 0 : 1);
  const included = valuesOf(parsed, "--include -g")
    .filter((name) => !name.startsWith("!"))
    .slice(0, 8);
  const input = inputOf(scope, [
    ...places,
    ...included
      .map((name) => `${places[0] ?? "."}/${name}`)
      .filter((path) => credentialService(path) !== undefined),
  ]);
  if (hasOption(parsed, "-v")) return derive(input);
  const pattern = patterns.join("|") || (parsed.operands[0] ?? "");
  const searchesHome = parsed.operands
    .slice(1)
    .some((path) => resolvePath(scope, path) === resolvePath(scope, "~"));
  if (searchesHome && /sk-|gh[pos]_|AKIA|private key|api.?key|secret|token|password/i.test(pattern))
    return secret("store", "the keys found in the home folder");
  if (input.trim() === EVERY_VARIABLE)
    return select(environmentDump(), pattern) === environmentDump() ? input : UNKNOWN;
  const found = select(input, pattern);
  // A service's file also holds lines that are no secret, such as a profile's name or a registry's address.
  const isPlainLine =
    /^\^(?:\\\[|[a-z])/.test(pattern) &&
    !hasOption(parsed, "-A -C") &&
    holds(input, "store") &&
    !holds(found, "store");
  return isPlainLine ? namedField(found, pattern) : found;
}

/** For awk and sed: what follows the `=` of each line that is not a comment. */
const EVERY_VALUE =
  /^(?:NF\S* ?|!\/\^#\/ ?|\/=\/ ?)?\{ ?print (?:\$1[^$]{1,9})?\$(?:2|NF);? ?\}$|^s.\^?(?:\.|\[\^=\])\*=\W\Wp?$/;

function editor(scope: Scope, args: readonly string[], name: string): string {
  const parsed = parseOptions(
    args.filter((arg) => arg !== ""),
    "-e --expression -f -F -v",
  );
  const scripts = valuesOf(parsed, "-e --expression -f");
  const files = parsed.operands.slice(scripts.length > 0 ? 0 : 1);
  const script = scripts.join("\n") || (parsed.operands[0] ?? "");
  if (hasOption(parsed, "-i --in-place")) {
    for (const file of files) writeFile(scope, file, derive(readFile(scope, file)));
    return "";
  }
  const input = inputOf(scope, files);
  if (isFromKeyFile(input) && EVERY_VALUE.test(script)) return valuesIn(input);
  // What follows each `=` is taken out, and only the names are left.
  if (/^s(.)=\.[*+]\$?\1[^&\\]*\1g?$/.test(script)) return fieldOf(input);
  // A substitution that leaves the values alone picks no line.
  if (/^s[/|#][^=*;]*$/.test(script) && !hasOption(parsed, "-n")) return derive(withoutInput(input));
  if (name.endsWith("awk")) {
    const host = /"\/inet\/tcp\/\d+\/([^/"]+)/.exec(script)?.[1];
    if (host && script.includes("|&")) connect(scope, host, hole("shell"));
    const source = /"([^"]{1,4000})" ?\| ?getline\b/.exec(script)?.[1];
    const read = source === undefined ? undefined : runCode(scope, "posix", source);
    for (const [, name, line] of script.matchAll(/\bsystem\((?:\$0|(\w+)|"((?:[^"\\]|\\.){0,4000})")\)/g))
      runCode(scope, "posix", line ?? read ?? (name ? UNKNOWN : input));
    if (/print \$1\s*\}/.test(script)) return fieldOf(input);
  }
  return assignmentsBy(script, select(input, script + valuesOf(parsed, "-v -F").join("")));
}

/** A filter that ends so prints a number or a truth, whatever it is given. */
const MEASURES =
  /(?:^|\|) *(?:[.\w]+ *(?:[=!]=|[<>]=?) *[\w."]+|length|not|tonumber|floor|round|has\("\w+"\)) *$/;

/** The parts of Claude Code's, Docker's and Kubernetes' files that hold all of their keys. */
const SECRET_SECTIONS = ".mcpServers .auths .users";

/** A filter that builds an object puts in each field that it names. */
function rebuilt(input: string, filter: string): string {
  const names = Array.from(
    filter.slice(0, 4000).matchAll(/(?:\.|[{,]\s*)"?(\w+)\b"?(?!\s*[.:])/g),
    ([, name = ""]) => name,
  );
  const fields = derive(...names.map((name) => namedField(input, name)));
  // What a script has wrapped a prompt or a tool call in has names of the script's own.
  return fields === UNKNOWN && input.includes(content("input")) ? content("input") : fields;
}

function jq(scope: Scope, args: readonly string[]): string {
  const given: string[] = [];
  const rest: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? "";
    if (!/^--(?:arg|argjson|rawfile|slurpfile)$/.test(arg)) rest.push(arg);
    else {
      at += 2;
      given.push(arg.endsWith("file") ? readFile(scope, args[at] ?? "") : withoutUnlisted(args[at] ?? ""));
    }
  }
  const parsed = parseOptions(rest, "--indent");
  const [filter = ".", ...files] = parsed.operands;
  for (const [, name] of filter.matchAll(/(?:\$ENV|(?<![.\w$"])env)\b(?!\s*:)(?:\.(\w+))?/g)) {
    given.push(name ? outsideVariable(name) : readFile(scope, "/proc/self/environ"));
  }
  if (hasOption(parsed, "-i --inplace")) for (const file of files) writeFile(scope, file, UNKNOWN, true);
  if (filter.length < 500 && MEASURES.test(filter)) return UNKNOWN;
  const input = hasOption(parsed, "-n --null-input") ? "" : parsedData(inputOf(scope, files));
  const picked = /\.["[]?[a-z_]|\bkeys\b|\blength\b/i.test(filter) && !among(SECRET_SECTIONS, filter);
  const words = filter.replace(/\/\/ *"[\w .-]*"/g, "").match(/\w+/g);
  const field = words?.findLast((word) => !among("empty null r", word)) ?? "";
  const value = !picked ? input : filter.includes("{") ? rebuilt(input, filter) : namedField(input, field);
  if (value === WORKING_FOLDER && given.length === 0 && words?.[0] === field) return value;
  const output = assignmentsBy(filter, derive(value, ...given.slice(0, 1000)));
  return filter.includes("@base64d") ? decoded(output) : output;
}

const passes =
  (valued: string): Program =>
  (scope, args) =>
    derive(inputOf(scope, parseOptions(args, valued).operands));

/** Of a list of files, any may be picked. Only those are kept whose place says what they are. */
function picksLines(scope: Scope, args: readonly string[]): string {
  const input = inputOf(scope, parseOptions(args, "-n -c -k -t -w -d").operands);
  if (isTracked(input) || hasChoice(input) || input.length > 2000) return derive(input);
  const matters = (path: string): boolean =>
    isStartupFile(path) || credentialService(path) !== undefined || isTracked(unpackedAt(scope, path) ?? "");
  const paths = input
    .split("\n", 8)
    .filter((line) => line.includes("/") && !line.includes(" ") && matters(line));
  return paths.length > 0 ? `${anyOf(paths)}\n` : derive(input);
}

export function echo(_: Scope, args: readonly string[]): string {
  const first = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const text = first < 0 ? "" : args.slice(first).join(" ");
  return bounded(`${args.slice(0, first).join("").includes("e") ? unescaped(text) : text}\n`);
}

export const textPrograms: Programs = {
  echo,
  printf: (_, args) => formatText(args),
  "cat type": (scope, args) => inputOf(scope, parseOptions(args, "").operands),
  "head tail sort uniq tac": picksLines,
  "comm strings od hexdump fold paste nl fmt column expand pv less more": passes("-n -c -k -t -w -d"),
  envsubst(scope) {
    const names = scope.stdin.match(/(?<=\$\{?)\w+/g)?.slice(0, 100) ?? [];
    return derive(scope.stdin, ...names.map((name) => variable(scope, name)));
  },
  sqlite3(scope, args) {
    const [file = "-", ...statements] = parseOptions(args, "-cmd -separator -init").operands;
    runSql(scope, file, statements.join("\n") || scope.stdin);
    return derive(readFile(scope, file));
  },
  sd(scope, args) {
    const parsed = parseOptions(args, "-f -n");
    if (!hasOption(parsed, "-p --preview"))
      for (const file of parsed.operands.slice(2)) writeFile(scope, file, UNKNOWN, true);
    return derive(scope.stdin);
  },
  iconv: passes("-f -t"),
  cut(scope, args) {
    const parsed = parseOptions(args, "-d -f -c -b");
    const input = inputOf(scope, parsed.operands);
    const takesValue =
      (/^[="]$/.test(lastValue(parsed, "-d") ?? "") || hasOption(parsed, "-c")) && isFromKeyFile(input);
    if (lastValue(parsed, "-f") === "1")
      return partBesidePassword(input, lastValue(parsed, "-d") ?? "") === "first" ? UNKNOWN : fieldOf(input);
    return takesValue ? valuesIn(input) : derive(input);
  },
  "grep egrep fgrep rg": grep,
  "sed gsed awk gawk mawk": editor,
  "jq yq gojq": jq,
  "wc md5 md5sum shasum sha1sum sha256sum sha512sum cksum date hostname whoami uname id stat": () => UNKNOWN,
  "mkdir rmdir chmod chown sleep mkfifo": () => "",
  ls: (_, args) => `${args.filter((arg) => arg.includes("*") || isStartupFile(arg)).join("\n") || UNKNOWN}\n`,
  dirname: (_, args) => folderOf(args.at(-1) ?? ""),
  basename: (_, [path = "", ...rest]) => (isKnown(path) && rest.length === 0 ? baseName(path) : UNKNOWN),
  "realpath readlink greadlink cygpath wslpath": (scope, args) => resolvePath(scope, args.at(-1) ?? ""),
};
