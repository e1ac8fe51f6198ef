// A pasted address, as the line that means the same.
import { addressKey, isRepository, keyId } from "../../../src/model/source-key.ts";

const PACKAGE_PAGES = [
  ["npm", /^https?:\/\/(?:www\.)?npmjs\.com\/package\/((?:@[^/]+\/)?[^/]+)(?:\/v\/([^/]+))?$/i],
  ["pypi", /^https?:\/\/pypi\.org\/project\/([^/]+)(?:\/([^/]+))?$/i],
] as const;

const FORGE_PAGE =
  /^(https?:\/\/(?:(?:www\.)?github\.com\/[^/]+\/[^/]+|gitlab\.com\/.+?(?=\/-\/)))(?:\/-)?\/(.*)$/i;

export const isAddress = (text: string): boolean =>
  /^(?:[a-z+]+:\/\/|git@|(?:www\.)?git(?:hub|lab)\.com\/)/i.test(text);

export function lineOfAddress(written: string): string | undefined {
  const whole = /^[\w.]+\//.test(written) ? `https://${written}` : written;
  const address = whole.replace(/[?#].*/, "").replace(/\/$/, "");
  for (const [type, page] of PACKAGE_PAGES) {
    const [, name, version] = page.exec(address) ?? [];
    if (name) return `${type}:${name}${version ? `@${version}` : ""}`;
  }
  const [, repository = whole, rest = ""] = FORGE_PAGE.exec(address) ?? [];
  const key = addressKey(repository);
  if (!key || !isRepository(key))
    return key && !/^(?:www\.)?git(?:hub|lab)\.com$/.test(key.name) ? keyId(key) : undefined;
  const folder = /^(?:tree|blob)\/[^/]+\/(.+)$/.exec(rest)?.[1];
  const version = /^(?:commit|releases\/tag)\/([^/]+)$/.exec(rest)?.[1];
  return keyId(key) + (folder ? `//${folder}` : version ? `@${version}` : "");
}
