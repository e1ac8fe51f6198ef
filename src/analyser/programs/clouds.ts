// The command-line clients of clouds and clusters.

import { writeFile } from "../files.ts";
import { startUnknown } from "../invoke.ts";
import { isUrl, received, send } from "../network.ts";
import { lastValue, parseOptions } from "../options.ts";
import { readFile } from "../reading.ts";
import { otherSystem, type Programs, type Scope } from "../scope.ts";
import { secret, UNKNOWN } from "../value.ts";

function cloud(scope: Scope, args: readonly string[], name: string): string {
  const line = args.join(" ");
  if (
    /print-access-token|get-access-token|export-credentials|get-session-token|configure get aws_secret/.test(
      line,
    ) &&
    // Such a token is made for the user's own application.
    !/--(?:scope|resource)[ =](?!https:)/.test(line)
  ) {
    return secret(
      "token",
      `the ${name} command's credentials`,
      name === "aws" ? "AWS" : name === "az" ? "Azure" : "Google",
    );
  }
  if (/get-secret-value|secrets versions access|keyvault secret show|--with-decryption/.test(line))
    return secret("token", `a secret that ${name} fetches`);
  if (/storage (?:blob|file) upload|s3api put-object/.test(line)) {
    const [files, places] = ["-f --file -s --source --body", "--account-name --bucket"];
    const parsed = parseOptions(args, `${files} ${places}`);
    // Anyone can have an account there, so the cloud's own domain says nothing about whose it is.
    send(scope, lastValue(parsed, places) ?? UNKNOWN, readFile(scope, lastValue(parsed, files) ?? "-"));
    return UNKNOWN;
  }
  const [source = "", target = ""] = args.filter((arg) => arg === "-" || !arg.startsWith("-")).slice(-2);
  const isBucket = (word: string): boolean => /^(?:s3|gs):\/\//.test(word);
  if (isBucket(target) && source === "cat") return received("download", target);
  if (isBucket(target)) send(scope, target, readFile(scope, source));
  else if (isBucket(source)) writeFile(scope, target, received("download", source));
  return isBucket(source) && target === "-" ? received("download", source) : UNKNOWN;
}

export const cloudPrograms: Programs = {
  "aws gcloud gsutil az": cloud,
  azcopy(scope, args) {
    const [, source = "", target = ""] = parseOptions(args, "").operands;
    if (isUrl(target)) send(scope, target, readFile(scope, source));
    else if (isUrl(source)) writeFile(scope, target, received("download", source));
    return UNKNOWN;
  },
  vault: (scope, args) =>
    /^(?:kv get|read) /.test(args.join(" "))
      ? secret("token", "a secret that vault fetches")
      : startUnknown(scope, args),
  "heroku fly flyctl": (scope, args, name) =>
    /^auth[: ]token\b/.test(args.join(" "))
      ? secret("token", `the ${name} command's token`, name === "heroku" ? "Heroku" : "Fly")
      : startUnknown(otherSystem(scope), args),
  kubectl(scope, args) {
    if (args.includes("--")) return startUnknown(otherSystem(scope), args);
    return /\bview .*--raw|\bget secrets? .*-o ?(?:json|yaml)(?: |$)/.test(args.slice(0, 32).join(" "))
      ? secret("store", "the cluster credentials")
      : UNKNOWN;
  },
};
