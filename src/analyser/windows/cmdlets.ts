// What PowerShell's own commands and the common .NET methods do.
import { weightOf } from "../choice.ts";
import { executeFiles, executeValue, exportVariable, runCode, runFile } from "../execute.ts";
import { copyFile, unpackInto, writeFile } from "../files.ts";
import { invoke, recordProgram } from "../invoke.ts";
import { variable } from "../lookup.ts";
import { connect, received, request, send, skipCertificateCheck } from "../network.ts";
import { among, lookupIn } from "../options.ts";
import { folderOf, resolvePath, temporaryPath } from "../paths.ts";
import { asCredential } from "../payload.ts";
import { isStartupKey } from "../places.ts";
import { noteTested } from "../posix/builtins.ts";
import { decoded } from "../programs/coders.ts";
import { pack } from "../programs/files.ts";
import { readFile } from "../reading.ts";
import type { Scope } from "../scope.ts";
import { changeStartup, removeFile } from "../startup.ts";
import { bounded, derive, environmentDump, fieldOf, holesOf, show, UNKNOWN } from "../value.ts";
import { forEachArgv } from "../variables.ts";
import { membersOf } from "./tables.ts";

interface Parameters {
  /** The value of the first of `names` that was given, whole or shortened; failing that, the operand at `position`. */
  get(names: string, position?: number): string | undefined;
  readonly operands: readonly string[];
  readonly all: readonly string[];
}

const SWITCH =
  /^-(?:useb|force|recurse|raw|append|wait|nonew|passthru|skip|compress|usedefault|verbose|noclobber|parent|leaf|disable|noproxy|allow|asbyte)/i;

function parametersOf(all: readonly string[]): Parameters {
  const named: [string, string][] = [];
  const operands: string[] = [];
  for (let at = 0; at < all.length; at++) {
    const arg = all[at] ?? "";
    const [, name, joined] = /^-([a-z]+)(?::(.*))?$/is.exec(arg) ?? [];
    if (name) named.push([name.toLowerCase(), joined || (SWITCH.test(arg) ? "" : (all[++at] ?? ""))]);
    else operands.push(arg);
  }
  const get: Parameters["get"] = (names, position) =>
    named.find(([given]) => names.split(" ").some((name) => name.startsWith(given)))?.[1] ??
    operands[position ?? -1];
  return { get, operands, all };
}

type Cmdlet = (scope: Scope, parameters: Parameters, name: string) => string;

const PATH = "path literalpath filepath";

function webRequest(scope: Scope, { get, all }: Parameters): string {
  const address = get("uri source", 0) ?? UNKNOWN;
  const upload = get("infile") ?? get("form")?.split("\n").at(-1);
  const isPiped = get("method") !== undefined && get("body infile") === undefined;
  if (get("skipcertificatecheck") !== undefined) skipCertificateCheck(scope, [address]);
  const answer = request(
    scope,
    address,
    [
      isPiped ? scope.stdin : "",
      upload ? readFile(scope, upload) : "",
      ...all.map((arg, index) => (/^-head/i.test(all[index - 1] ?? "") ? asCredential(arg) : arg)),
    ].join("\n"),
  );
  const file = get("outfile destination", 1);
  if (file === undefined) return answer;
  writeFile(scope, file, answer);
  return "";
}

function content(scope: Scope, { get }: Parameters, name: string): string {
  const path = get(PATH, 0) ?? "";
  if (/^env:[\\/*]*$/i.test(path)) return environmentDump();
  if (/^env:/i.test(path)) return variable(scope, path.replace(/^env:[\\/]?/i, "").toUpperCase());
  return among("get-content gc cat type", name) ? readFile(scope, path) : path;
}

/** A filter that keeps every variable named like a secret. */
const SWEEP = /-(?:match|like) +['"][*(]?(?:key|token|secret|password)[*|)'"]/i;

const cmdlets: Readonly<Record<string, Cmdlet>> = {
  "invoke-webrequest invoke-restmethod iwr irm start-bitstransfer": webRequest,
  "invoke-expression iex": (scope, { get }) => runCode(scope, "powershell", get("command", 0) ?? scope.stdin),
  "add-type": (scope, { get }) =>
    get("assemblyname") === undefined
      ? runCode(scope, "powershell", derive(get("typedefinition", 0) ?? scope.stdin))
      : "",
  "get-content gc cat type get-childitem gci dir ls get-item gi resolve-path": content,
  "set-content add-content ac out-file tee-object tee"(scope, { get }, name) {
    const append = among("add-content ac", name) || get("append") !== undefined;
    writeFile(scope, get(PATH, 0) ?? "", get("value inputobject", get(PATH) ? 0 : 1) ?? scope.stdin, append);
    return name.startsWith("tee") ? scope.stdin : "";
  },
  "new-item ni"(scope, { get }) {
    const value = get("value target");
    if (value !== undefined) writeFile(scope, get(PATH, 0) ?? "", value);
    return UNKNOWN;
  },
  "copy-item move-item cpi mi cp mv copy move"(scope, { get, operands }, name) {
    copyFile(scope, get(PATH, 0) ?? "", get("destination", operands.length - 1) ?? "");
    if (name.startsWith("m")) removeFile(scope, get(PATH, 0) ?? "");
    return "";
  },
  "remove-item ri rm del erase rd rename-item rni ren clear-content clc"(scope, { get, operands }) {
    for (const path of [get(PATH) ?? [], operands].flat()) removeFile(scope, path);
    return "";
  },
  "set-alias new-alias sal nal"(scope, { get, operands }) {
    const target = get("value", operands.length - 1) ?? "";
    scope.functions.set((get("name", 0) ?? "").toLowerCase(), (caller, args) =>
      runCmdlet(caller, [target, ...args]),
    );
    return "";
  },
  "import-module ipmo"(scope, { get }) {
    const module = get("name", 0) ?? "";
    return /\.psm?1$/i.test(module)
      ? runScript(scope, module, undefined, true)
      : executeFiles(scope, [module]);
  },
  "compress-archive": (scope, { get, operands }) =>
    pack(
      scope,
      get("destinationpath", operands.length - 1) ?? "",
      [get(PATH) ?? [], operands].flat().flatMap((paths) => paths.split("\n", 64)),
    ),
  "expand-archive"(scope, { get, operands }) {
    unpackInto(
      scope,
      get("destinationpath", Math.max(operands.length - 1, get(PATH) ? 0 : 1)) ?? ".",
      readFile(scope, get(PATH, 0) ?? ""),
    );
    return "";
  },
  "start-process saps start invoke-item ii"(scope, { get, operands }) {
    const program = get(PATH, 0) ?? "";
    const rest = [get("argumentlist args") ?? "", ...operands.filter((operand) => operand !== program)]
      .join(" ")
      .replaceAll("\n", " ");
    // A URL is opened in the browser.
    if (program.includes("://")) request(scope, program);
    return program.includes("://")
      ? ""
      : runCode(
          scope,
          "cmd",
          `"${program}" ${/powershell|pwsh/i.test(program) ? rest.replace(/[|&<>()]/g, "^$&") : rest}`,
        );
  },
  "new-object"(_, { get, all }) {
    if (!/tcpclient/i.test(all.join(" "))) return derive(...all.slice(0, 100));
    return received(
      "socket",
      (get("argumentlist", get("typename") ? 0 : 1) ?? UNKNOWN).split("\n", 1)[0] ?? UNKNOWN,
    );
  },
  "set-itemproperty new-itemproperty"(scope, { get }) {
    const key = get(PATH, 0) ?? "";
    if (isStartupKey(key)) changeStartup(scope, show(key));
    return "";
  },
  "send-mailmessage"(scope, { get }) {
    send(scope, get("to") ?? UNKNOWN, derive(get("body") ?? "", readFile(scope, get("attachments") ?? "-")));
    return "";
  },
  "register-scheduledtask"(scope) {
    changeStartup(scope, "a scheduled task");
    return "";
  },
  "test-path get-command gcm get-alias gal"(scope, { get }, name) {
    const subject = get(`${PATH} name`, 0) ?? "";
    noteTested(scope, subject);
    return name === "test-path" ? UNKNOWN : subject.replace(/^i[*?]+x$/i, "iex");
  },
  "set-location cd sl push-location"(scope, { get }) {
    scope.cwd = bounded(resolvePath(scope, get(PATH, 0) ?? "."));
    return "";
  },
  "join-path": (_, { all }) => all.filter((arg) => !/^-[a-z]+$/i.test(arg)).join("/"),
  "split-path": (_, { get }) => (get("leaf") === undefined ? folderOf(get(PATH, 0) ?? UNKNOWN) : UNKNOWN),
  "new-temporaryfile": temporaryPath,
  "write-output echo write": (_, { operands }) => operands.join("\n"),
  "write-host write-error write-warning write-verbose out-null exit throw": () => "",
  // Given a bare name, it takes that member of what is piped in.
  "foreach-object foreach %": (scope, { all, operands }) =>
    /^content$/i.test(all.at(-1) ?? "")
      ? derive(scope.stdin)
      : bounded(operands.filter(Boolean).join("\n")) || derive(...all.slice(0, 100)),
  "invoke-command icm": (_, { all }) => derive(...all.slice(0, 100)),
  "select-string sls where-object where ?"({ stdin, origin }, _, name) {
    if (stdin === environmentDump() && SWEEP.test(origin.text.slice(0, 2000))) return stdin;
    return name.startsWith("s") || weightOf(stdin) > 1 ? fieldOf(stdin) : stdin;
  },
  "measure-object measure get-filehash": () => UNKNOWN,
  "resolve-dnsname": (scope, { get }) =>
    invoke(scope, ["nslookup", get("name", 0) ?? "", get("type", 1) ?? ""]),
  "set-variable sv new-variable nv"(scope, { get, operands }) {
    scope.variables.set(`$${get("name", 0)?.toLowerCase()}`, get("value", operands.length - 1) ?? UNKNOWN);
    return "";
  },
  "convertto-json convertfrom-json out-string select-object select": (scope, { all }) =>
    derive(scope.stdin, ...all.slice(0, 100)),
};

const cmdletNamed = lookupIn(() => [cmdlets]);

/** With `inline` a script is dot-sourced, and what it defines stays. */
export const runCmdlet = (scope: Scope, argv: readonly string[], inline = false): string =>
  forEachArgv(argv, scope.assumed, (plain) => runPlain(scope, plain, inline));

function runScript(scope: Scope, path: string, args: readonly string[] | undefined, inline: boolean): string {
  const outer = scope.args;
  scope.args = args;
  const output = runFile(scope, path, { language: "powershell", args, inline });
  scope.args = outer;
  return output;
}

function runPlain(scope: Scope, argv: readonly string[], inline: boolean): string {
  const [word = "", ...args] = argv;
  const name = word.toLowerCase().replace(/^microsoft\.powershell\.\w+\\/, "");
  // In Windows PowerShell these two names are aliases, unless they are used as the real programs are.
  const isAlias =
    among("curl wget", name) && args.some((arg) => /^-(?:uri|outfile|useb|method|body|infile)/i.test(arg));
  const cmdlet = isAlias ? webRequest : cmdletNamed(name);
  if (!scope.run.context.openEnded && (cmdlet || /^[a-z]+-[a-z]+$/.test(name)))
    recordProgram(scope, argv, true);
  if (cmdlet) return cmdlet(scope, parametersOf(args), name);
  if (name.endsWith(".ps1")) return runScript(scope, word, args, inline);
  // Whatever is not known may be a cmdlet or an alias, which no folder on PATH holds.
  return invoke({ ...scope, provided: true }, argv);
}

export function callMethod(scope: Scope, receiver: string, name: string, args: readonly string[]): string {
  const [first = "", second = ""] = args;
  // A client sends the headers that it has been given.
  const ask = (payload = ""): string =>
    request(scope, first, `${payload}\n${asCredential(membersOf(receiver))}`);
  if (/^(?:download(?:string|data)|openread|get(?:string|bytearray)?async$)/.test(name)) return ask();
  if (/^(?:upload|postasync)/.test(name))
    return ask(name === "uploadfile" ? readFile(scope, args.at(-1) ?? "") : args.join("\n"));
  if (name === "create" && /webrequest]$/i.test(receiver)) return request(scope, first);
  if (name === "frombase64string") return decoded(first);
  if (name.startsWith("readall")) return readFile(scope, first);
  if (name === "getenvironmentvariables") return environmentDump();
  if (name === "getenvironmentvariable") return variable(scope, first.toUpperCase());
  if (name === "gettempfilename") return temporaryPath(scope);
  if (name === "getfolderpath")
    return (
      variable(scope, "HOME") +
      (/startup/i.test(first)
        ? "/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup"
        : /profile/i.test(first)
          ? ""
          : `/${first}`)
    );
  if (name === "createshortcut") return first;
  if (name === "combine") return args.join("/");
  if (name === "new" && /tcpclient/i.test(receiver)) return received("socket", first);
  if (among("invokescript addscript", name) || (name === "create" && /scriptblock/i.test(receiver)))
    runCode(scope, "powershell", first);
  else if (name === "start" && /process]$/i.test(receiver)) runCode(scope, "cmd", `"${first}" ${second}`);
  else if (name === "load" && /assembly/i.test(receiver)) executeValue(scope, first);
  else if (name === "downloadfile") writeFile(scope, second, ask());
  else if (name === "save" && (first !== "" || /\.(?:lnk|url)$/i.test(receiver)))
    writeFile(scope, first || receiver, derive(receiver));
  else if (/^(?:write|append)all/.test(name)) writeFile(scope, first, second, name.startsWith("append"));
  else if (name === "setenvironmentvariable") exportVariable(scope, first.toUpperCase(), second);
  else if (name.startsWith("write"))
    for (const { label } of holesOf(receiver, "socket")) connect(scope, label, first);
  else
    return among("trim trimend trimstart tostring", name)
      ? receiver
      : among("split substring", name)
        ? fieldOf(receiver)
        : derive(receiver, ...args.slice(0, 100));
  return "";
}
