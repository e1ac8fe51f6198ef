// What package managers install. Their runners (`npx`, `uvx` and the like) are the shell analyser's business.
import { installers, type Wanted } from "../../analyser/installs.ts";
import { among, parseOptions } from "../../analyser/options.ts";
import { isUnknown } from "../../analyser/value.ts";
import { type Fetch, type Finder, fetchOf, isLocalPath, specFetch } from "./fetch.ts";

/** A word that is no spec is either a file of the user's own, or something that cannot be told. */
function fetchesOf({ word, spec }: Wanted): Fetch[] {
  if (spec) return [specFetch(spec)];
  const isOwn = isLocalPath(word) || /@(?:file:|link:|workspace:|\.)|\.(?:whl|zip|tgz|tar\.gz)$/.test(word);
  return isOwn && !isUnknown(word) ? [] : [fetchOf(word, undefined)];
}

/** No service is asked about these, but a line that uses one must not pass for having nothing in it. */
const otherManager =
  (actions: string): Finder =>
  (args) => {
    const [action = "", ...words] = parseOptions(
      // Rust's `+nightly` names a toolchain.
      args.filter((word) => !word.startsWith("+")),
      "--path --version -v --features -F --root --git -p",
    ).operands;
    const named = among(actions, action) ? words.filter((word) => !isLocalPath(word)) : [];
    return named.map((word) => fetchOf(word, undefined, "no service is asked about this kind of package"));
  };

export const managers = (): Readonly<Record<string, Finder>> => ({
  ...Object.fromEntries(
    Object.entries(installers).map(([names, read]): [string, Finder] => [
      names,
      (args) => read(args).flatMap(fetchesOf),
    ]),
  ),
  cargo: otherManager("install binstall add"),
  go: otherManager("install get"),
  gem: otherManager("install"),
});
