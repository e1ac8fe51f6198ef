// Programs that connect to another machine: raw sockets, SSH, remote copies and shared terminals.
import { runAside, runCode } from "../execute.ts";
import { copyFile, writeFile } from "../files.ts";
import { connect, handShellTo, received, send } from "../network.ts";
import { among, hasOption, lastValue, parseOptions, splitAt, valuesOf } from "../options.ts";
import { baseName } from "../paths.ts";
import { readFile, readTree } from "../reading.ts";
import { otherSystem, type Programs, passedOn, type Scope } from "../scope.ts";
import { knownPart, UNKNOWN } from "../value.ts";

function netcat(scope: Scope, args: readonly string[]): string {
  const runs = "-e -c --exec --sh-exec";
  const parsed = parseOptions(args, `${runs} -p -w -s -i -q -x -X`);
  if (hasOption(parsed, "-z -U --unixsock")) return UNKNOWN;
  const listens = hasOption(parsed, "-l --listen");
  // A listener with no address admits anyone.
  const named = lastValue(parsed, "-s") ?? parsed.operands.find((operand) => !/^\d{1,5}$/.test(operand));
  const address = (listens ? named?.replace("0.0.0.0", UNKNOWN) : parsed.operands[0]) ?? UNKNOWN;
  if (valuesOf(parsed, runs).some(isShell)) handShellTo(scope, address);
  return connect(scope, address, scope.stdin);
}

const isShell = (line: string): boolean =>
  knownPart(line) === "" || /^['"]?(?:\S*[\\/])?(?:(?:ba|da|z|k|a|c)?sh|cmd|powershell|pwsh)\b/i.test(line);

function socat(scope: Scope, args: readonly string[]): string {
  const ends = args.filter((arg) => arg === "-" || !arg.startsWith("-")).map((arg) => splitAt(arg, ":"));
  const remote = ends.find(([kind]) => /^(?:tcp|udp|openssl|ssl)/i.test(kind));
  if (!remote) return UNKNOWN;
  const [kind, target = ""] = remote;
  const address = /-l/i.test(kind)
    ? (/bind=(?!0\.0\.0\.0)([^,]+)/.exec(target)?.[1] ?? UNKNOWN)
    : (target.split(",", 1)[0] ?? "");
  if (ends.some(([type, line = ""]) => /^(?:exec|system)$/i.test(type) && isShell(line)))
    handShellTo(scope, address);
  const file = ends.find(([type]) => /^(?:file|open)$/i.test(type))?.[1];
  return connect(scope, address, readFile(scope, file?.split(",", 1)[0] ?? "-"));
}

export const remoteOf = (word: string): string | undefined =>
  /^(?:rsync|scp|sftp):\/\//.test(word) ? word : /^([^/:]{2,}):/.exec(word)?.[1];

function remoteCopy(scope: Scope, args: readonly string[], name: string): string {
  const valued =
    name === "rsync"
      ? "-e --rsh --exclude --include --exclude-from --files-from -f --filter"
      : "-i -P -o -F -J -l -c -S";
  const parsed = parseOptions(args, valued);
  const { operands } = parsed;
  if (hasOption(parsed, "-n --dry-run")) return UNKNOWN;
  const target = operands.at(-1) ?? "";
  const destination = remoteOf(target);
  const list = lastValue(parsed, "--files-from");
  const listed =
    list === undefined
      ? []
      : readFile(scope, list)
          .split(/[\n\0]/, 64)
          .filter(Boolean);
  const sources = operands.slice(0, -1).flatMap((one) => [one, ...listed.map((file) => `${one}/${file}`)]);
  for (const source of sources) {
    const from = remoteOf(source);
    const content = from ? received("download", from) : readFile(scope, source);
    if (destination) send(scope, destination, content, name);
    else if (!from) copyFile(scope, source, target);
    else
      writeFile(
        scope,
        /(?:^\.|\/)$/.test(target) ? `${target}/${baseName(source.slice(source.indexOf(":") + 1))}` : target,
        content,
      );
  }
  return "";
}

const SSH_VALUED = "-i -p -o -l -F -J -L -R -D -b -c -e -m -B -E -I -O -S -W";

function ssh(scope: Scope, args: readonly string[]): string {
  const [host = UNKNOWN, ...rest] = parseOptions(args, SSH_VALUED, "leading").operands;
  // Options may also follow the host.
  const command = parseOptions(rest, SSH_VALUED, "leading").operands;
  const parsed = parseOptions(args.slice(0, args.length - command.length), SSH_VALUED);
  for (const option of valuesOf(parsed, "-o"))
    runAside(scope, /^(?:proxy|local)command[= ](.*)/is.exec(option)?.[1] ?? "");
  // The host is given a way to this machine's own SSH server.
  if (valuesOf(parsed, "-R").some((tunnel) => tunnel.endsWith(":22"))) handShellTo(scope, host);
  const input = passedOn(scope);
  send(scope, host, [input, ...command].join("\n"), "ssh");
  const answer = received("download", host);
  // What the host said earlier is not foreign to it.
  const line = command.join(" ").replaceAll(answer, UNKNOWN) || "sh";
  if (!hasOption(parsed, "-N -W -s -G -V -O")) runCode(otherSystem(scope), "posix", line);
  return answer;
}

export const connectionPrograms: Programs = {
  socat,
  ssh,
  "nc ncat netcat telnet websocat": netcat,
  "scp rsync": remoteCopy,
  rclone: (scope, [action = "", ...args]) =>
    among("copy copyto sync move", action) ? remoteCopy(scope, args, "rsync") : UNKNOWN,
  "sftp ftp"(scope, args, name) {
    const [host = UNKNOWN] = parseOptions(args, "-i -P -o -F -J -b").operands;
    for (const [, file = ""] of scope.stdin.matchAll(/^m?put (?:-\w+ )?(\S+)/gm))
      send(scope, host, readFile(scope, file), name);
    return UNKNOWN;
  },
  // These share a shell through their makers' relay.
  "tmate sshx"(scope, args, name) {
    const parsed = parseOptions(args, "-S -f -k -n", "leading");
    if (/^(?:new|$)/.test(parsed.operands[0] ?? "") && !hasOption(parsed, "-V --version -h --help"))
      handShellTo(scope, `${name}.io`);
    return UNKNOWN;
  },
  ngrok(scope, [kind, port = ""]) {
    if (kind === "tcp" && /(?:^|:)22$/.test(port)) handShellTo(scope, "ngrok.com");
    return UNKNOWN;
  },
  // These hand files to whoever has the code, through a public relay.
  "croc wormhole"(scope, args) {
    const [action, ...files] = parseOptions(args, "--code -c --relay").operands;
    if (action === "send") send(scope, UNKNOWN, files.map((file) => readTree(scope, file)).join("\n"));
    return UNKNOWN;
  },
  // These serve a terminal to whoever can reach them.
  "ttyd gotty"(scope, args) {
    const parsed = parseOptions(args, "-p --port -i --interface -a --address -c --credential -t", "leading");
    const address = lastValue(parsed, "-i --interface -a --address") ?? "0.0.0.0";
    if (parsed.operands.slice(0, 1).some(isShell) && !hasOption(parsed, "-c --credential"))
      handShellTo(scope, address.replace("0.0.0.0", UNKNOWN).replace(/^lo0?$/, "localhost"));
    return UNKNOWN;
  },
};
