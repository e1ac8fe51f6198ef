// What a policy line or a search is matched against: one source of one item.
import { isRepository, keyId, parseKey } from "../../../src/model/source-key.ts";
import type { KeptItem } from "../record.ts";

/** Plain JSON, whose text also serves as its key. */
export interface Subject {
  /** A source key's id. */
  readonly source?: string;
  /** Its folder in that repository. Empty if it is the whole. */
  readonly path?: string;
  /** `name@marketplace`. */
  readonly plugin?: string;
  /** The version that a plugin or a program says it has. */
  readonly version?: string;
}

/** At least one. */
export function subjectsOf({ kind, name, version, path, sources = [] }: KeptItem): [Subject, ...Subject[]] {
  const [source, ...others] = sources;
  if (kind === "plugin") return [{ source, path, plugin: name, version }];
  return [source ? { source, path } : { version }, ...others.map((other) => ({ source: other }))];
}

export const fold = (name: string): string => name.toLowerCase().replace(/^@/, "");

/** A name without its owner or marketplace. */
export const stemOf = (name: string): string => fold(name).replace(/@.*/, "").split("/").at(-1) ?? "";

/** A commit is recognisable by its start. */
export const shortened = (text: string): string => text.replace(/(@[\da-f]{12})[\da-f]{28,}$/, "$1");

/** The policy line that names it in any version. */
export function lineFor({ plugin, source = "" }: Subject): string | undefined {
  const key = parseKey(source);
  return plugin ? `plugin:${plugin}` : key && keyId({ type: key.type, name: key.name });
}

export function versionOf({ source = "", version }: Subject): string | undefined {
  const key = parseKey(source);
  return version ?? (key?.version && isRepository(key) ? parseKey(shortened(source)) : key)?.version;
}
