// A package's facts, from either registry.
import type { Advisory, AutoRun, PackageFacts, SourceFacts } from "../../model/source-facts.ts";
import type { SourceKey } from "../../model/source-key.ts";
import { type Client, NoAnswer } from "./client.ts";
import { askOsv } from "./osv.ts";

export interface Release {
  readonly facts: Omit<PackageFacts, "kind" | "name" | "advisories" | "unread">;
  /** The archive, checked against the registry's hash. */
  download(maxBytes: number): Promise<Buffer>;
  /** What the archive runs on install by its files alone. */
  build?(): Promise<AutoRun[]>;
}

/** The release that a key stands for, which of the two does not exist, or that the registry holds it back or removed it. */
export type Registry = (
  key: SourceKey,
) => Promise<Release | "package" | "version" | "quarantined" | "taken-down">;

/** The record of a package with thousands of releases runs to tens of megabytes. */
export const RECORD_BYTES = 128 * 1024 * 1024;

const QUARANTINE: Advisory = {
  id: "PyPI's quarantine",
  summary: "",
  severity: "malicious",
};

async function installFacts({ facts, build }: Release) {
  try {
    const built = (await build?.()) ?? [];
    const added = built.filter(({ line }) => !facts.installScripts.some((script) => script.line === line));
    const undeclared = built.length > 0 && facts.installScripts.length === 0;
    return {
      installScripts: [...facts.installScripts, ...added],
      scriptsAreUndeclared: undeclared,
      unread: [],
    };
  } catch (error) {
    if (error instanceof NoAnswer) return { unread: [error.message] };
    throw error;
  }
}

export async function packageFacts(registry: Registry, osv: Client, key: SourceKey): Promise<SourceFacts> {
  const { name } = key;
  const release = await registry(key);
  if (release === "quarantined") {
    return { kind: "missing", of: "version", name, advisories: [QUARANTINE], unread: [] };
  }
  const subject = { name, ecosystem: key.type === "npm" ? "npm" : "PyPI" };
  if (typeof release !== "string") {
    const [known, install] = await Promise.all([
      askOsv(osv, { package: subject, version: release.facts.version }),
      installFacts(release),
    ]);
    const unread = [...known.unread, ...install.unread];
    return { kind: "package", name, ...release.facts, ...known, ...install, unread };
  }
  if (release === "taken-down") {
    const takenDown = { by: "npm", reason: "security" };
    return { kind: "missing", of: "package", name, takenDown, ...(await askOsv(osv, { package: subject })) };
  }
  const version = /^\d+(?:\.\d+)+[\w.+-]*$/.test(key.version ?? "") ? key.version : undefined;
  // Without a version OSV answers for all of them, which fits only a package that is gone altogether.
  const known =
    version !== undefined || release === "package"
      ? await askOsv(osv, { package: subject, version })
      : { advisories: [], unread: [] };
  return { kind: "missing", of: release, name, ...known };
}
