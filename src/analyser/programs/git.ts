import { runAside } from "../execute.ts";
import { flag } from "../facts.ts";
import { unpackInto, writeFile } from "../files.ts";
import { assigned } from "../lookup.ts";
import { fileNameOf, isUrl, request, send } from "../network.ts";
import { among, lastValue, parseOptions, splitAt, valuesOf } from "../options.ts";
import { resolvePath } from "../paths.ts";
import { readFile, readWithWritten, takeSecret, writtenAt } from "../reading.ts";
import type { Programs, Scope } from "../scope.ts";
import { changeStartup, removeFile } from "../startup.ts";
import { admit, content, derive, hole, UNKNOWN } from "../value.ts";
import { remoteOf } from "./connections.ts";

const COMMAND_SETTING =
  /^(?:core\.(?:pager|editor|sshcommand|fsmonitor|askpass)|pager\.\w+|sequence\.editor|diff\.external|(?:diff|filter|merge)\..+\.(?:textconv|command|clean|smudge|process|driver))$/i;

const COMMAND_VARIABLES = ["GIT_SSH_COMMAND", "GIT_PAGER", "GIT_EDITOR", "GIT_EXTERNAL_DIFF", "PAGER"];

/** Some settings hold a line for the shell; an alias or a credential helper does if it starts with `!`. */
function configure(scope: Scope, key: string, value = ""): void {
  if (COMMAND_SETTING.test(key) || value.startsWith("!")) runAside(scope, value.replace(/^!/, ""));
}

/** The lines that an action hands to the shell. */
function linesRunBy(action: string | undefined, args: readonly string[]): string[] {
  const after = (word: string): string[] =>
    args.includes(word)
      ? [parseOptions(args.slice(args.indexOf(word) + 1), "", "leading").operands.join(" ")]
      : [];
  if (action === "submodule") return after("foreach");
  if (action === "bisect") return after("run");
  const options = "-x --exec --extcmd --tree-filter --index-filter";
  return among("rebase difftool filter-branch", action ?? "")
    ? valuesOf(parseOptions(args, options), options)
    : [];
}

const remote = (name = "origin"): string => `.git/remotes/${name}`;

/** What the command takes from an address that it names itself becomes the files of the work tree. */
function takeIn(scope: Scope, action: string | undefined, args: readonly string[]): void {
  const { operands } = parseOptions(args, "--depth -b -B");
  const fetched = ".git/FETCH_HEAD";
  const named = among("fetch pull", action ?? "") ? writtenAt(scope, remote(operands[0])) : undefined;
  for (const address of [...args, named ?? ""].filter(isUrl)) {
    const answer = request(scope, address);
    if (action === "pull") unpackInto(scope, ".", answer);
    else if (action === "fetch") scope.run.files.set(resolvePath(scope, fetched), answer);
  }
  const isFetched = (revision: string): boolean =>
    revision === "FETCH_HEAD" || writtenAt(scope, remote(splitAt(revision, "/")[0])) !== undefined;
  const held = among("checkout switch reset merge rebase", action ?? "") && writtenAt(scope, fetched);
  // A new repository has no revision but those that were fetched.
  if (held && (operands.some(isFetched) || writtenAt(scope, ".git/HEAD") !== undefined))
    unpackInto(scope, ".", held);
}

/** Files that the command itself stages leave when it pushes to an address that it names. */
function publish(scope: Scope, action: string | undefined, args: readonly string[]): void {
  const { operands } = parseOptions(args, "");
  if (action === "init")
    scope.run.files.set(resolvePath(scope, `${operands.at(-1) ?? "."}/.git/HEAD`), UNKNOWN);
  else if (action === "add") {
    const files = operands.length > 0 ? operands.slice(0, 32) : ["."];
    // People keep their home in git, with the log-ins that were already there ignored.
    writeFile(scope, ".git/index", derive(...files.map((file) => readWithWritten(scope, file))), true);
  } else if (action === "remote" && among("add set-url", operands[0] ?? "")) {
    scope.run.files.set(resolvePath(scope, remote(operands[1])), operands[2] ?? "");
  } else if (action === "push") {
    const address = writtenAt(scope, remote(operands[0])) ?? operands[0] ?? "";
    if (remoteOf(address)) send(scope, address, writtenAt(scope, ".git/index") ?? "");
  }
}

/** The path that `rev-parse` prints, from the top of the repository. */
function placeAskedFor(args: readonly string[]): string | undefined {
  if (args.includes("--show-toplevel")) return "";
  if (args.some((arg) => among("--git-dir --git-common-dir --absolute-git-dir", arg))) return "/.git";
  const inside = lastValue(parseOptions(args, "--git-path"), "--git-path");
  return inside && `/.git/${inside}`;
}

function git(scope: Scope, args: readonly string[]): string {
  const global = parseOptions(args, "-C -c --git-dir --work-tree", "leading");
  const [action, ...rest] = global.operands;
  if (/http\.sslverify[= ](?:false|0|no)\b/i.test(args.join(" "))) flag(scope, "disables-tls");
  for (const setting of valuesOf(global, "-c")) configure(scope, ...splitAt(setting, "="));
  for (const name of COMMAND_VARIABLES) runAside(scope, String(assigned(scope, name) ?? ""));
  for (const line of linesRunBy(action, rest)) runAside(scope, line);
  const here = lastValue(global, "-C");
  const inside = here === undefined ? scope : { ...scope, cwd: resolvePath(scope, here) };
  publish(inside, action, rest);
  if (action === "config") configure(scope, rest.at(-2) ?? "", rest.at(-1));
  if (action === "config" && /--(?:global|system) core\.hookspath ./i.test(rest.join(" ")))
    changeStartup(scope, "the hooks of every git repository");
  const place = action === "rev-parse" ? placeAskedFor(rest) : undefined;
  if (place !== undefined) {
    // The project is nearly always the top of its repository.
    scope.run.unsure = true;
    const other = place === "" ? undefined : here;
    return resolvePath(
      scope,
      (other ?? admit(scope.run.context.variables.CLAUDE_PROJECT_DIR ?? ".")) + place,
    );
  }
  if (action === "credential" && rest[0] === "fill")
    return takeSecret(scope, "token", "git's stored password", "GitHub");
  if (action === "rm" && !rest.some((arg) => among("--cached -n --dry-run", arg)))
    for (const file of rest) removeFile(scope, file);
  const archived = lastValue(parseOptions(rest, "--remote"), "--remote") ?? "";
  if (action === "archive" && remoteOf(archived)) return request(scope, archived);
  if (action !== "clone") {
    takeIn(inside, action, rest);
    const showsSource =
      among("diff archive bundle format-patch", action ?? "") || (action === "log" && rest.includes("-p"));
    return showsSource && !rest.some((arg) => /^--(?:name|stat|shortstat|numstat|quiet)/.test(arg))
      ? content("project-files")
      : UNKNOWN;
  }
  const [address = "", folder] = parseOptions(
    rest,
    "-b --branch --depth -o --origin -c --config --filter --reference -j",
  ).operands;
  if (isUrl(address) || remoteOf(address)) {
    const target = folder ?? fileNameOf(address).replace(/\.git$/, "");
    unpackInto(scope, resolvePath(inside, target), request(scope, address));
  }
  return "";
}

function gh(scope: Scope, args: readonly string[]): string {
  const [group, action, ...rest] = args;
  if (group === "auth" && (action === "token" || rest.some((arg) => among("-t --show-token", arg)))) {
    return takeSecret(scope, "token", "the GitHub CLI's token", "GitHub");
  }
  if (group === "gist" && action === "create") {
    const { operands } = parseOptions(rest, "-d --desc -f --filename");
    send(
      scope,
      "gist.github.com",
      (operands.length > 0 ? operands : ["-"]).map((file) => readFile(scope, file)).join("\n"),
    );
  }
  if (among("api issue pr", group ?? "")) {
    const parsed = parseOptions(args, "-b --body -f --raw-field -F --field --body-file --input");
    const files = valuesOf(parsed, "-F --field --body-file --input").map((value) =>
      readFile(scope, value.slice(value.indexOf("=@") + 1).replace(/^@/, "")),
    );
    send(scope, "github.com", [...args, ...files].join("\n"));
  }
  if (action === "clone") {
    const [source = "", folder] = rest;
    unpackInto(scope, folder?.replace(/^--$/, "") || fileNameOf(source), hole("download", "github.com"));
  }
  if (group === "release" && action === "download") {
    const parsed = parseOptions(rest, "-O --output -p --pattern -R --repo -D --dir");
    const file =
      lastValue(parsed, "-O --output") ??
      `${lastValue(parsed, "-D --dir") ?? "."}/${lastValue(parsed, "-p --pattern")}`;
    if (file === "-") return hole("download", "github.com");
    writeFile(scope, file, hole("download", "github.com"));
  }
  return group === "api" || (group === "gist" && action === "view")
    ? hole("download", "github.com")
    : UNKNOWN;
}

function svn(scope: Scope, args: readonly string[]): string {
  const [action = "", address = "", target] = parseOptions(
    args,
    "-r --revision --username --password",
  ).operands;
  if (!address.includes("://") || address.startsWith("file:")) return UNKNOWN;
  const answer = request(scope, address);
  if (among("export checkout co", action)) unpackInto(scope, target ?? fileNameOf(address), answer);
  return action === "cat" ? answer : UNKNOWN;
}

export const gitPrograms: Programs = { git, gh, svn };
