// What is known about hosts, and about the services that tokens belong to.
import { BRANDS, DROP_BOX, MODEL_GATEWAYS, NAMED_SECRETS, SERVICES } from "./services.ts";

/** A URL's host, in lower case and without user or port. The scheme may be left out, as curl allows. */
export function hostOf(address: string): string {
  const authority =
    address
      .trim()
      .replace(/^(?:[a-z][a-z0-9+.-]{0,30}:)?\/\//i, "")
      .split(/[/?#\\]/, 1)[0] ?? "";
  const host = authority.slice(authority.lastIndexOf("@") + 1).toLowerCase();
  if (host.startsWith("[")) return host.slice(1).split("]", 1)[0] ?? "";
  const isBareIpv6 = host.indexOf(":") !== host.lastIndexOf(":");
  return isBareIpv6 ? host : (host.split(":", 1)[0] ?? "").replace(/\.$/, "");
}

/** What follows a URL's host. */
export const pathOf = (address: string): string => /(?<![:/])\/.*/.exec(address)?.[0] ?? "";

export const inDomain = (host: string, domain: string): boolean =>
  host === domain || host.endsWith(`.${domain}`);

/** This machine, by any of its usual names. */
export function isLoopback(host: string): boolean {
  return (
    inDomain(host, "localhost") ||
    /^(?:(?:::ffff:)?127(?:\.\d{1,3}){1,3}|0\.0\.0\.0|::1?|host\.(?:docker|containers)\.internal)$/.test(host)
  );
}

/** An address or name that the public internet does not route to. Loopback is not included. */
export function isPrivate(host: string): boolean {
  if (host.includes(":")) return /^(?:f[cd][0-9a-f]{2}|fe80):/.test(host);
  const [, first, second] = /^(\d{1,3})\.(\d{1,3})\.\d{1,3}\.\d{1,3}$/.exec(host)?.map(Number) ?? [];
  if (first === undefined || second === undefined) {
    return (
      /^(?!0x)[a-z][a-z0-9_-]*$|\.(?:local|localdomain|internal|intranet|corp|svc|lan|home|home\.arpa)$/.test(
        host,
      ) && !isLoopback(host)
    );
  }
  return (
    first === 10 ||
    (first === 172 && second >= 16 && second <= 31) ||
    (first === 192 && second === 168) ||
    (first === 169 && second === 254) ||
    (first === 100 && second >= 64 && second <= 127)
  );
}

const SECRET_NAME =
  /_(?:TOKEN|PAT|(?:API|ACCESS|SECRET|PRIVATE|ADMIN|ROLE)_?KEY|SECRET|PASSWORD)$|^[A-Z]+_KEY$/;

/** Words that say which of a service's keys it is. Any other may name a third party, as in `GOOGLE_SERP_API_KEY`. */
const KIND_OF_KEY =
  /^(?:(?:API|ACCESS|SECRET|PRIVATE|ADMIN|SERVICE|ROLE|ROOT|MASTER|PERSONAL|USER|BOT|APP|APPLICATION|INTEGRATION|O?AUTH|BEARER|REFRESH|SESSION|CLIENT|SIGNING|ENTERPRISE|LIVE|TEST|PROD|READ|WRITE|DEPLOY|PUBLISH|RELEASE|MCP|CLI|HUB|CLOUD|MAPS|GENERATIVE|AI|OPENAI|STORAGE|DEVOPS|BEDROCK|COPILOT|TOKEN|PAT|APIKEY|KEY|PASSWORD)(?:_|$))+$/;

let prefixes: Map<string, string> | undefined;

/** The service whose prefix a variable's name has, and the rest of the name. */
function splitName(name: string): { service: string; rest: string } | undefined {
  prefixes ??= new Map([
    ...BRANDS.split(" ").map((brand) => [brand.toUpperCase(), brand] as const),
    ...Object.entries(SERVICES).flatMap(([service, known]) =>
      known.prefixes.split(" ").map((prefix) => [prefix, service] as const),
    ),
  ]);
  for (let end = name.indexOf("_"); end > 0 && end < 20; end = name.indexOf("_", end + 1)) {
    const service = prefixes.get(name.slice(0, end));
    if (service) return { service, rest: name.slice(end + 1) };
  }
  return undefined;
}

/** The service that a variable such as `GITLAB_URL` configures. */
export const serviceOfSetting = (variable: string): string | undefined =>
  splitName(variable.toUpperCase())?.service;

/** The service whose secret a variable of this name holds, if it is one that we know. */
export function serviceOfToken(variable: string): string | undefined {
  const name = variable.toUpperCase();
  const named = NAMED_SECRETS.find(([, pattern]) => pattern.test(name))?.[0];
  if (named || !SECRET_NAME.test(name)) return named;
  const { service, rest = "" } = splitName(name) ?? {};
  // Cloudflare Access stands in front of its customers' own hosts.
  return rest.length < 60 && KIND_OF_KEY.test(rest) && !rest.startsWith("ACCESS_CLIENT")
    ? service
    : undefined;
}

const KEY_NAME = /(?:^|_)(?:(?:API|ACCESS|SECRET|PRIVATE)_?KEY|SECRET|PASSWORD|(?:AUTH)?TOKEN)$/;
/** These tokens name a page, a recipient, a document or a currency, or are a count. */
const NO_SECRET =
  /PAGE|NEXT|CURSOR|CONTINUATION|SYNC|DEVICE|PUSH|FCM|APNS|CSRF|CAPTCHA_TOKEN|PUBLIC|(?:^|_)(?:FOLDER|FILE|DOC|FROM|TO|BUY|SELL|INPUT|OUTPUT|TOTAL|MAX)_TOKEN$/;

/** Whether a variable holds a key, of whichever service. */
export const isKeyName = (name: string): boolean => KEY_NAME.test(name) && !NO_SECRET.test(name);

/** Whether a key's name leaves open whose it is, as `ACCESS_TOKEN` does. */
export const namesNoService = (name: string): boolean => name.length < 60 && KIND_OF_KEY.test(name);

/** The labels in front of the name that a host's owner has registered, and that name. */
function labelsOf(host: string): { subdomains: string[]; site: string } {
  const labels = host.replace(/\.(?:(?:com?|org|net|ac|gov)\.[a-z]{2}|[^.]*)$/, "").split(".");
  return { site: labels.pop() ?? "", subdomains: labels };
}

/** Whether a token of `service` is meant for `host`, where it is sent to `path`. */
export function serviceOwns(service: string, host: string, path = ""): boolean {
  const { site, subdomains } = labelsOf(host);
  const known = SERVICES[service];
  if (!known) return site.replace(/^get|(?:api|ai|app)$/g, "") === service || site === service;
  if (site === known.site && /\.(?:com|org|io)$/.test(host)) return true;
  // `github.com.example.net` only poses as the service.
  const poses = subdomains.some((label) => /^(?:com|org|io)$/.test(label));
  const signs = [...subdomains.map((label) => `${label}.`), path];
  if (!poses && signs.some((sign) => known.selfHosted?.test(sign))) return !DROP_BOX.test(host);
  const family = known.models ? Object.values(SERVICES).filter(({ models }) => models) : [known];
  return [
    ...family.flatMap(({ domains }) => domains.split(" ")),
    ...(known.models ? MODEL_GATEWAYS : []),
  ].some((domain) => inDomain(host, domain));
}

/** The listed service that runs `host`. */
export const serviceAt = (host: string): string | undefined =>
  Object.entries(SERVICES).find(
    ([, { domains }]) => host !== "" && domains.split(" ").some((domain) => inDomain(host, domain)),
  )?.[0];

const CREDENTIAL_LABEL =
  /key|token|auth|secret|pass|pwd|sig|cred|bearer|basic|user|code|cookie|session|refresh|jwt|assertion|licen[cs]e|^ap[pi]$|id$|^[at]k$/i;

/** Whether the text in front of a value says that it proves who is asking. */
export const isCredentialLabel = (before: string): boolean =>
  (before.slice(-300).match(/[a-z]+/gi) ?? []).slice(-2).some((word) => CREDENTIAL_LABEL.test(word));
