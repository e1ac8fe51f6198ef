// The Windows command interpreter, and batch files.

import { nested } from "../budget.ts";
import { exportVariable, printed, runCode, runFile, runSource } from "../execute.ts";
import { writeFile } from "../files.ts";
import { invoke, recordProgram } from "../invoke.ts";
import { knownVariable } from "../lookup.ts";
import { isUrl } from "../network.ts";
import { among, splitAt } from "../options.ts";
import { folderOf, resolvePath } from "../paths.ts";
import { noteTested } from "../posix/builtins.ts";
import { readFile, writtenAt } from "../reading.ts";
import { childScope, type Scope } from "../scope.ts";
import type { Source } from "../source.ts";
import { appended, bounded, derive, environmentDump, outsideVariable, UNKNOWN } from "../value.ts";

function expand(scope: Scope, line: string): string {
  const pattern =
    /%%[a-z]\b|%~([a-z]{0,4})(\d)|%([\d*])|%([a-z_][\w()]{0,99})(:[^%]{0,99})?%|!(\w{1,99})!|\$\{(\w{1,99})\}/gi;
  let size = line.length;
  return line.replace(pattern, (whole, modifiers?: string, ...groups: (string | undefined)[]) => {
    const [modified, plain, percent, edit, delayed, braced] = groups;
    const position = modified ?? plain;
    const name = (percent ?? delayed ?? braced ?? whole).toUpperCase();
    let value: string;
    if (position === "0") value = modifiers?.includes("dp") ? `${folderOf(scope.self)}/` : scope.self;
    else if (position === "*") value = scope.args?.join(" ") ?? UNKNOWN;
    else if (position) value = scope.args ? (scope.args[Number(position) - 1] ?? "") : UNKNOWN;
    else
      value =
        knownVariable(scope, name === "CD" ? "PWD" : name) ??
        (name.startsWith("%") ? whole : outsideVariable(name));
    size += value.length;
    return edit || size > 100_000 ? derive(value) : value;
  });
}

const TOKEN = /&&?|\|\|?|\d?>>?(?:&\d)?|<|[()]|(?:"[^"]*"?|\^.?|[^\s&|<>()"^])+/g;

const unquote = (token: string): string => token.replace(/"([^"]*)"?|\^(.?)/g, "$1$2");

/** The words after the condition of an `if`. */
function afterCondition(scope: Scope, words: readonly string[]): readonly string[] {
  const start = words.findIndex((word) => !/^(?:not|\/i)$/i.test(word));
  const [first = "", second = ""] = words.slice(start);
  if (/^exist$/i.test(first)) noteTested(scope, second);
  const length = /^(?:exist|defined|errorlevel)$/i.test(first) ? 2 : first.includes("==") ? 1 : 3;
  return words.slice(start + length);
}

function runWords(scope: Scope, words: readonly string[]): string {
  const [first = "", ...args] = words;
  const word = first.replace(/^@/, "");
  const name = word.toLowerCase();
  const again = (rest: readonly string[], target = scope): string =>
    nested(scope, () => runWords(target, rest));
  if (name === "if") return again(afterCondition(scope, args), { ...scope, optional: true });
  if (among("else do call", name) || name === "")
    return args.length === 0 || args[0]?.startsWith(":") ? "" : again(args);
  // The window's title and the options come before the program.
  const isOwn = (arg: string, index: number): boolean =>
    (index < 3 && /^(?:\/\w+)?$/.test(arg)) || (index === 0 && /^[\w ]+ \w+$/.test(arg));
  if (name === "start") {
    const started = args.filter((arg, index) => !isOwn(arg, index));
    // A URL is opened in the browser.
    return isUrl(started[0] ?? "") ? invoke(scope, ["open", ...started]) : again(started);
  }
  if (name === "set") {
    if (args.length === 0) return environmentDump();
    const [key, value] = splitAt(args.filter((arg) => !/^\/[ap]$/i.test(arg)).join(" "), "=");
    if (value !== undefined)
      exportVariable(scope, key.toUpperCase(), /^\/p$/i.test(args[0] ?? "") ? derive(scope.stdin) : value);
    return "";
  }
  if (among("cd chdir pushd", name)) scope.cwd = bounded(resolvePath(scope, args.at(-1) ?? "."));
  if (
    /^echo\b/.test(name) ||
    among("cd chdir pushd popd exit goto setlocal endlocal shift pause title md for", name)
  ) {
    recordProgram(scope, [word, ...args], true);
    return name === "echo" ? `${args.join(" ")}\n` : "";
  }
  // cmd looks in the current folder before it looks on PATH.
  const saved = ["bat", "cmd", "exe"].find((ending) => writtenAt(scope, `${word}.${ending}`) !== undefined);
  if (saved) return runFile(scope, `${word}.${saved}`, { args });
  if (/^[^\\/]+\.(?:bat|cmd)$/.test(name)) runFile({ ...scope, optional: true }, word, { args });
  return invoke(among("type copy move dir del erase", name) ? { ...scope, provided: true } : scope, [
    word,
    ...args,
  ]);
}

/** Commands whose arguments have brackets of their own. */
const TAKES_BRACKETS = /^@?(?:echo|set|powershell|pwsh)(?:\.exe)?$/i;

function runLine(scope: Scope, line: string): string {
  const loop = /^\s*@?for\s[^(]{0,200}?(%%?[a-z])\s+in\s*\(['`](.{0,4000}?)['`]\)\s*do\s(.*)/i.exec(line);
  if (loop) {
    const [, name = "", command = "", body = ""] = loop;
    const value = derive(runCode(childScope(scope), "cmd", command.replace(/\^(.)/g, "$1")));
    return runCode(scope, "cmd", body.replaceAll(name, value));
  }
  const { stdin } = scope;
  const tokens = [...(line.match(TOKEN) ?? []), "&"];
  let all = "";
  let words: string[] = [];
  let target: { path: string; append: boolean } | undefined;
  let blocks = 0;
  // In a block, the first closing bracket ends the command whatever it is.
  const isArgument = (bracket: string): boolean =>
    TAKES_BRACKETS.test(words[0] ?? "") && (bracket === "(" || blocks <= 0);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? "";
    if (token === "<") scope.stdin = readFile(scope, unquote(tokens[++at] ?? ""));
    else if (/^\d?>/.test(token)) {
      const path = token.includes("&") ? "" : unquote(tokens[++at] ?? "");
      if (path && !token.startsWith("2")) target = { path, append: token.endsWith(">>") };
    } else if (/^[&|]/.test(token) || (/^[()]$/.test(token) && !isArgument(token))) {
      blocks += Number(token === "(") - Number(token === ")");
      const output = runWords(token === "||" ? { ...scope, optional: true } : scope, words);
      if (target && !/^nul$/i.test(target.path)) writeFile(scope, target.path, output, target.append);
      if (!target && token !== "|") all = appended(all, output);
      scope.stdin = token === "|" ? printed(scope, output) : stdin;
      words = [];
      target = undefined;
    } else words.push(unquote(token));
  }
  return all;
}

export function runCmd(scope: Scope, source: Source): string {
  let output = "";
  let start = 0;
  // A file that starts so is written for both shells: `sh` skips the batch part as a here-document.
  const hereEnd = /^:\s*<<\s*['"]?(\w+)/.exec(source.text)?.[1];
  if (hereEnd) runSource(childScope(scope), "posix", source);
  // Jumps are not followed, so any line of a batch file may be skipped.
  scope.optional ||= source.originAt?.(0, 0).script !== undefined;
  for (const line of source.text.split(/(?<!\^)\n/)) {
    if (line === hereEnd) break;
    scope.origin = source.originAt?.(start, start + line.length) ?? scope.origin;
    start += line.length + 1;
    if (line.startsWith(":;")) runCode(scope, "posix", line);
    if (!/^\s*@?(?:rem\b|:)/i.test(line))
      output = appended(output, runLine(scope, expand(scope, line.replaceAll("^\n", ""))));
  }
  return output;
}
