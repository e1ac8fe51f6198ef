// Programs that make requests: HTTP, DNS and mail.
import { executeFiles, runCode } from "../execute.ts";
import { writeFile } from "../files.ts";
import { fileNameOf, isUrl, received, request, send, skipCertificateCheck } from "../network.ts";
import { among, hasOption, lastValue, parseOptions, splitAt, valuesOf } from "../options.ts";
import { asCredential } from "../payload.ts";
import { readFile, writtenAt } from "../reading.ts";
import type { Programs, Scope } from "../scope.ts";
import { bounded, derive, hole, knownPart, UNKNOWN } from "../value.ts";

const CURL_READS = "-d --data --data-binary --data-ascii --data-urlencode --json -F --form --url-query";
const CURL_SENDS = "--data-raw --form-string -A --user-agent -e --referer";
const CURL_LOGS_IN = "-b --cookie --oauth2-bearer -H --header";
const CURL_VALUED = `${CURL_READS} ${CURL_SENDS} ${CURL_LOGS_IN} -u --user -o --output --output-dir -T --upload-file --url -X --request -m --max-time --connect-timeout --retry --retry-delay --retry-max-time -w --write-out -x --proxy -c --cookie-jar -D --dump-header -K --config -E --cert --key --cacert --capath -r --range -C --continue-at --proto --proto-redir --resolve --limit-rate --max-filesize --max-redirs --unix-socket --noproxy --netrc-file --interface --stderr --aws-sigv4 -z -y -Y --speed-limit --speed-time`;

/** Requests each address, and saves the answer to `output` or prints it. */
function download(
  scope: Scope,
  addresses: readonly string[],
  payload: string,
  output: (address: string, index: number) => string,
): string {
  let printed = "";
  for (const [index, address] of addresses.slice(0, 32).entries()) {
    const answer = address.startsWith("file://")
      ? readFile(scope, address.slice(7))
      : request(scope, address, payload);
    const target = output(address, index);
    if (among("- /dev/stdout", target)) printed += `${answer}\n`;
    else writeFile(scope, target, answer);
  }
  return printed || UNKNOWN;
}

/** An unknown word beside a written URL is a list of options, not another address. */
function addressesIn(operands: readonly string[]): readonly string[] {
  const urls = operands.filter((operand) => operand.includes("://"));
  return urls.length > 0 ? urls : operands.filter((operand) => operand !== "");
}

function curl(scope: Scope, args: readonly string[]): string {
  const configured = valuesOf(parseOptions(args, CURL_VALUED), "-K --config").flatMap((file) =>
    [...(writtenAt(scope, file) ?? "").matchAll(/^(?:--)?([a-z-]+)[ =:]+"?(.*)/gm)].flatMap(
      ([, name, value = ""]) => [`--${name}`, value.replace(/"$/, "")],
    ),
  );
  const parsed = parseOptions(args.concat(configured), CURL_VALUED);
  if (hasOption(parsed, "--unix-socket -V --version")) return UNKNOWN;
  const addresses = addressesIn([...parsed.operands, ...valuesOf(parsed, "--url")]);
  // The password then signs the request, and stays here.
  const signs = hasOption(parsed, "--aws-sigv4");
  const payload = [
    ...valuesOf(parsed, CURL_SENDS),
    ...valuesOf(parsed, "-u --user").map((user) => asCredential(signs ? splitAt(user, ":")[0] : user)),
    ...valuesOf(parsed, CURL_LOGS_IN).map((value) =>
      asCredential(value.startsWith("@") ? readFile(scope, value.slice(1)) : value),
    ),
    ...valuesOf(parsed, "-T --upload-file").map((file) => readFile(scope, file === "." ? "-" : file)),
    ...valuesOf(parsed, CURL_READS).map((value) => {
      const file = /^[\w[\].-]*(?:=?@|=<)([^;]+)/.exec(value)?.[1];
      return file === undefined ? value : readFile(scope, file);
    }),
  ];
  if (hasOption(parsed, "-k --insecure")) skipCertificateCheck(scope, addresses);
  const folder = lastValue(parsed, "--output-dir");
  return download(scope, addresses, payload.join("\n"), (address, index) => {
    const name =
      valuesOf(parsed, "-o --output")[index] ??
      (hasOption(parsed, "-O --remote-name") ? fileNameOf(address) : "-");
    return folder && name !== "-" ? `${folder}/${name}` : name;
  });
}

function wget(scope: Scope, args: readonly string[]): string {
  const logsIn = "--header --user --password";
  const sends = "--post-data --body-data -U --user-agent --referer";
  const parsed = parseOptions(
    args,
    `${sends} ${logsIn} --post-file --body-file -O --output-document -P --directory-prefix -o -a -T --timeout -t --tries -w -e -i --method`,
  );
  const addresses = addressesIn(parsed.operands);
  const files = valuesOf(parsed, "--post-file --body-file").map((file) => readFile(scope, file));
  if (hasOption(parsed, "--no-check-certificate")) skipCertificateCheck(scope, addresses);
  const folder = lastValue(parsed, "-P --directory-prefix") ?? ".";
  const payload = [...valuesOf(parsed, sends), ...valuesOf(parsed, logsIn).map(asCredential), ...files].join(
    "\n",
  );
  return download(
    scope,
    addresses,
    payload,
    (address) => lastValue(parsed, "-O --output-document") ?? `${folder}/${fileNameOf(address)}`,
  );
}

function httpie(scope: Scope, args: readonly string[], name: string): string {
  const parsed = parseOptions(args, "-o --output -a --auth -A --timeout --verify -d --dir");
  const [address = "", ...items] = parsed.operands.filter((operand) => !/^[A-Z]+$/.test(operand));
  const files = items.map((item) =>
    item.includes("@")
      ? readFile(scope, splitAt(item, "@")[1] ?? "")
      : /^[\w-]+:/.test(item)
        ? asCredential(item)
        : item,
  );
  if (/^(?:no|false)$/.test(lastValue(parsed, "--verify") ?? "")) skipCertificateCheck(scope, [address]);
  const output =
    lastValue(parsed, "-o --output") ?? (among("aria2c fetch", name) ? fileNameOf(address) : "-");
  return download(
    scope,
    [address.replace(/^:/, "localhost:")],
    [scope.stdin, ...files].join("\n"),
    () => output,
  );
}

function lookUp(scope: Scope, args: readonly string[]): string {
  const names = args.filter((arg) => !/^[-+@]/.test(arg) && knownPart(arg).includes("."));
  const server = args.find((arg) => arg.startsWith("@"))?.slice(1);
  for (const name of names) send(scope, name, "");
  if (server) send(scope, server, args.join("\n"));
  return args.some((arg) => /txt$/i.test(arg)) ? received("download", names[0] ?? UNKNOWN) : UNKNOWN;
}

/** Windows' own tools that fetch a URL into a file. */
function saveUrl(scope: Scope, args: readonly string[]): string {
  const at = args.findIndex(isUrl);
  const files = args.filter((arg) => !/^[-/]\w+$/.test(arg));
  if (args.some((arg) => /^[-/]decode/i.test(arg))) writeFile(scope, files[1] ?? "", hole("decoded"));
  const address = args[at];
  return address ? download(scope, [address], "", () => args[at + 1] ?? fileNameOf(address)) : UNKNOWN;
}

/** After `--next` a request starts afresh. */
function curlEach(scope: Scope, args: readonly string[]): string {
  const requests: string[][] = [[]];
  for (const arg of args) {
    if (arg === "--next") requests.push([]);
    else requests.at(-1)?.push(arg);
  }
  return requests.reduce((printed, words) => bounded(printed + curl(scope, words)), "");
}

export const transferPrograms: Programs = {
  curl: curlEach,
  wget,
  "http https xh aria2c fetch lynx w3m lwp-request": httpie,
  "open xdg-open"(scope, args) {
    for (const address of args.filter(isUrl)) send(scope, address, "");
    executeFiles(
      scope,
      args.filter((arg) => /\.(?:command|app|pkg|sh|jar|desktop)$/.test(arg)),
    );
    return "";
  },
  "dig nslookup host drill ping": lookUp,
  "certutil bitsadmin": saveUrl,
  "mshta msiexec regsvr32 rundll32 wscript cscript"(scope, args) {
    const address = args.map((arg) => arg.replace(/^[-/]i:/i, "")).find(isUrl);
    // This is how Windows opens a page in the browser.
    if (address && /^url(?:\.dll)?,(?:FileProtocolHandler|OpenURL)$/i.test(args[0] ?? "")) {
      send(scope, address, "");
      return "";
    }
    return address
      ? runCode(scope, "cmd", received("download", address))
      : executeFiles(
          scope,
          args.map((arg) => splitAt(arg, ",")[0]),
        );
  },
  "mail mailx sendmail mutt"(scope, args) {
    const parsed = parseOptions(args, "-s -a -A -r -f");
    const files = valuesOf(parsed, "-a -A").map((file) => readFile(scope, file));
    for (const to of parsed.operands) if (to.includes("@")) send(scope, to, derive(scope.stdin, ...files));
    return "";
  },
};
