import { writeFile } from "../files.ts";
import { connect } from "../network.ts";
import { among, hasOption, lastValue, parseOptions, splitAt } from "../options.ts";
import { encodedRequest } from "../payload.ts";
import { readFile } from "../reading.ts";
import type { Program, Programs, Scope } from "../scope.ts";
import { bounded, derive, encoded, hole, holesOf, isKnown, secret, UNKNOWN } from "../value.ts";

export function inputOf(scope: Scope, files: readonly string[]): string {
  return (files.length > 0 ? files : ["-"]).reduce(
    (all, file, index) => bounded(all + (index > 0 ? "\n" : "") + readFile(scope, file)),
    "",
  );
}

const PACKED = hole("unknown", "packed");

/** A program that encodes its own JSON, to hand it on whole, hides nothing when it decodes that again. */
export const packed = (input: string): string =>
  encodedRequest(input) + (input.startsWith('{"') ? PACKED : "");

/** The label tells a blob that is written in the command from data that arrives while it runs. */
export const decoded = (input: string): string =>
  (input.endsWith(PACKED) ? "" : hole("decoded", isKnown(input) && input !== "" ? "blob" : "")) +
  derive(input);

/** What a `data:` URL holds. */
export function dataIn(url: string): string {
  const [type, data = ""] = splitAt(url, ",");
  return type.endsWith("base64") ? decoded(data) : data;
}

const ENDINGS: Readonly<Record<string, string>> = {
  gzip: ".gz",
  bzip2: ".bz2",
  xz: ".xz",
  zstd: ".zst",
  gpg: ".gpg",
};

function coder(decodes: string, valued: string): Program {
  return (scope, args, name) => {
    const parsed = parseOptions(args, `${valued} -o --output`);
    const input = hasOption(parsed, "--export-secret-keys --export-secret-key")
      ? secret("store", "GPG's private keys")
      : inputOf(scope, parsed.operands);
    // Only the user's own key opens a file, unless the command holds the passphrase or the message itself.
    const isWrittenOut = hasOption(parsed, "--passphrase") || (isKnown(input) && input !== "");
    const isOwn = among("gpg age", name) && !isWrittenOut;
    const output = hasOption(parsed, decodes) && !isOwn ? decoded(input) : encodedRequest(input);
    // Given a file, these leave their result beside it.
    const [source] = parsed.operands;
    const ending = ENDINGS[name];
    if (source && ending && !hasOption(parsed, decodes)) writeFile(scope, source + ending, derive(input));
    else if (ending && source?.endsWith(ending) && name !== "gpg" && !hasOption(parsed, "-c --stdout"))
      writeFile(scope, source.slice(0, -ending.length), derive(input));
    const file = lastValue(parsed, "-o --output");
    if (file === undefined || file === "-") return output;
    writeFile(scope, file, output);
    return "";
  };
}

function openssl(scope: Scope, args: readonly string[]): string {
  const after = (option: string): string | undefined =>
    args.includes(option) ? args[args.indexOf(option) + 1] : undefined;
  if (args[0] === "s_client") return connect(scope, after("-connect") ?? UNKNOWN, scope.stdin);
  if (!/^(?:enc|base64|aes|des|chacha|rsautl|pkeyutl|smime)/.test(args[0] ?? "") || args.includes("-sign"))
    return UNKNOWN;
  const input = readFile(scope, after("-in") ?? "-");
  const output = args.includes("-d") ? decoded(input) : derive(input);
  writeFile(scope, after("-out") ?? "", output);
  return output;
}

export const coders: Programs = {
  uuencode: (scope, args) => encoded(inputOf(scope, parseOptions(args, "").operands.slice(0, -1))),
  "base64 base32 base58 basenc": coder("-d -D --decode", "-w -b"),
  xxd: coder("-r", "-c -l -s -g"),
  "gzip pigz bzip2 xz lzma zstd lz4 brotli gpg age": coder(
    "-d --decompress --decrypt",
    "-r --recipient --passphrase",
  ),
  "gunzip zcat gzcat bunzip2 bzcat unxz xzcat uudecode"(scope, args) {
    const { operands } = parseOptions(args, "");
    const input = inputOf(scope, operands);
    const [file] = operands;
    if (file && /\.\w+$/.test(file)) writeFile(scope, file.replace(/\.\w+$/, ""), derive(input));
    return file ? derive(input) : decoded(input);
  },
  openssl,
  rev(scope) {
    // `rev | cut | rev` takes the last field.
    if (holesOf(scope.stdin, "decoded").some(({ label }) => label === "rev")) return UNKNOWN;
    return isKnown(scope.stdin) ? hole("decoded", "rev") : derive(scope.stdin);
  },
  tr(scope, args) {
    const rotates = args.some((arg) => /[b-y]-z\]?\[?a-[a-y]/i.test(arg));
    return rotates ? decoded(scope.stdin) : derive(scope.stdin);
  },
};
