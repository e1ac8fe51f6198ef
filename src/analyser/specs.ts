// What a package specifier names, and how tightly.
import type { PackageUse } from "../model/command.ts";
import { splitAt } from "./options.ts";

export type PackageSpec = Pick<PackageUse, "ecosystem" | "name" | "spec" | "version" | "pin">;

/** A version that a variable supplies is the user's to choose, and cannot be called loose. */
const isVariable = (version: string): boolean => /^v?\$[{(]/.test(version);

function specOf(
  ecosystem: PackageSpec["ecosystem"],
  spec: string,
  name: string,
  version: string | undefined,
  exact: RegExp,
): PackageSpec {
  if (!version) return { ecosystem, name, spec, pin: "none" };
  return {
    ecosystem,
    name,
    spec,
    version,
    pin: exact.test(version) || isVariable(version) ? "exact" : "loose",
  };
}

const SEMVER = /^[=v]?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/;
/** A commit, or a tag that names one release. */
const GIT_PIN = /^[\da-f]{7,64}$|^v?\d+\.\d+\.\d+[\w.+-]*$/i;

const isPath = (spec: string): boolean =>
  /^(?:[./\\]|~(?!=)|[a-z]:[\\/]|file:|link:|workspace:|\$[{(])/i.test(spec);

/** A git repository or an archive on the web. */
function remoteSpec(spec: string, address: string): PackageSpec | undefined {
  if (
    /^(?:git\+|git:|git@|ssh:|github:|gitlab:|bitbucket:|gist:)|^https?:\/\/(?:[^#]*\.git(?:[#@]|$)|github\.com\/[^/]+\/[^/]+\/?$)/.test(
      address,
    )
  ) {
    const [location, fragment] = splitAt(address.replace(/^git\+/, ""), "#");
    const at = location.indexOf("@", location.indexOf("/", location.indexOf("//") + 2));
    if (at > 0 && location.lastIndexOf("/", at) > 0)
      return specOf("git", spec, location.slice(0, at), location.slice(at + 1), GIT_PIN);
    return specOf("git", spec, location, fragment?.includes("=") ? undefined : fragment, GIT_PIN);
  }
  if (!/^https?:\/\//.test(address)) return undefined;
  return specOf(
    "url",
    spec,
    address,
    /\d{1,9}\.\d{1,9}\.\d{1,9}|\b[\da-f]{40}\b/.exec(address.replace(/^https?:\/\/[^/]*/, ""))?.[0],
    /./,
  );
}

/** Undefined for a local path, and for a word that names no package. */
export function npmSpec(spec: string): PackageSpec | undefined {
  if (isPath(spec)) return undefined;
  const remote = remoteSpec(spec, spec);
  if (remote) return remote;
  const [, name, version] = /^((?:@[\w.~-]+\/)?\w[\w.~-]*)(?:@(.*))?$/.exec(spec) ?? [];
  if (name === undefined) {
    const [, repository, ref] = /^([\w-]+\/[\w.-]+)(?:#(.*))?$/.exec(spec) ?? [];
    return repository && !/\.[cm]?[jt]s$/.test(repository)
      ? specOf("git", spec, `github:${repository}`, ref, GIT_PIN)
      : undefined;
  }
  if (/\.t(?:ar\.)?gz$/.test(name)) return undefined;
  if (version?.startsWith("npm:") && !version.includes("@npm:")) {
    const target = npmSpec(version.slice(4));
    return target && { ...target, spec };
  }
  return remoteSpec(spec, version ?? "") ?? specOf("npm", spec, name, version, SEMVER);
}

export function pythonSpec(spec: string): PackageSpec | undefined {
  if (isPath(spec)) return undefined;
  const remote = remoteSpec(spec, spec);
  if (remote) return remote;
  const [, name, rest = ""] = /^([a-z\d][\w.-]*)(?:\[[^\]]*\])?\s*((?:[@=<>~!;].*)?)$/is.exec(spec) ?? [];
  if (name === undefined || /\.(?:whl|py|tar\.gz|zip)$/.test(name)) return undefined;
  const version = splitAt(rest, ";")[0]
    .replace(/^(?:@|===?)/, "")
    .trim();
  if (version && isPath(version) && !isVariable(version)) return undefined;
  return remoteSpec(spec, version) ?? specOf("pypi", spec, name, version, /^v?\d[\w.!+-]*$/);
}

/** A digest, or a tag that names one release. `3` and `3.12` move on with each release under them. */
const IMAGE_PIN = /^sha256:[\da-f]{64}$|\d\.\d{1,9}\.\d|^(?:sha-)?[\da-f]{7,40}$|^\d{4}-\d\d-\d\d/;

export function imageSpec(spec: string): PackageSpec | undefined {
  if (!/^[a-z\d]/i.test(spec) || /\s/.test(spec)) return undefined;
  const [reference, digest] = splitAt(spec, "@");
  const colon = reference.indexOf(":", reference.lastIndexOf("/") + 1);
  const name = colon < 0 ? reference : reference.slice(0, colon);
  return specOf(
    "container",
    spec,
    name,
    digest ?? (colon < 0 ? undefined : reference.slice(colon + 1)),
    IMAGE_PIN,
  );
}

/** `npm:name@1`, `jsr:@scope/name` or a URL, as Deno takes them. */
export function denoSpec(spec: string): PackageSpec | undefined {
  const [, registry, rest] = /^(npm|jsr):\/?((?:@[^/]+\/)?[^/]+)/.exec(spec) ?? [];
  const found = rest === undefined ? remoteSpec(spec, spec) : npmSpec(rest);
  return found && { ...found, spec, ecosystem: registry === "jsr" ? "other" : found.ecosystem };
}

/** Without `@version`, Go takes a module from the project's own `go.mod`. */
export function goSpec(spec: string): PackageSpec | undefined {
  const [name, version] = splitAt(spec, "@");
  return version === undefined || isPath(spec) ? undefined : specOf("other", spec, name, version, GIT_PIN);
}

/** `name`, `name@1.4.2` or `name==1.4.2`, unless an option gives the version. */
export function toolSpec(spec: string, given?: string): PackageSpec | undefined {
  const [, name, version] = /^(\w[\w.-]*)(?:(?:@|==?|(?=[<>~^]))(.+))?$/.exec(spec) ?? [];
  return name ? specOf("other", spec, name, given ?? version, /^\d+(?:\.\d+){2,3}(?:-[\w.]+)?$/) : undefined;
}

/** A Nix flake, such as `nixpkgs#tool` or `github:owner/repository/REVISION#tool`. */
export function flakeSpec(spec: string): PackageSpec | undefined {
  if (!/^\w/.test(spec) || /^(?:path|git\+file):/.test(spec)) return undefined;
  const [address, query = ""] = splitAt(splitAt(spec, "#")[0], "?");
  const version =
    (/\brev=(\w+)/.exec(query) ?? /\bref=(?:refs\/tags\/)?([^&]+)/.exec(query))?.[1] ??
    /^(?:\w+:[^/]+\/[^/]+|[\w-]+)\/([^/]+)$/.exec(address)?.[1];
  return specOf("other", spec, spec, version, GIT_PIN);
}

/** `group:artifact:version`, or an alias in someone's catalogue: `tool@owner/repository/REVISION`. */
export function mavenSpec(spec: string): PackageSpec | undefined {
  const [, name, version] =
    /^([\w.-]{2,}:[\w.-]+):([^:@]+)/.exec(spec) ??
    /^([\w.-]+@[\w.-]+(?:\/[\w.-]+)?)(?:\/([^~]+))?/.exec(spec) ??
    [];
  return name
    ? specOf("other", spec, name, version, /^v?\d(?!.*(?:SNAPSHOT|\+))|^[\da-f]{7,40}$/)
    : undefined;
}
