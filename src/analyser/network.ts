// What it means to send data to a host, or to take data from one.
import { isDeployable, isDeployment } from "../model/deployment.ts";
import { hostOf, isLoopback, isPrivate, pathOf, serviceOfSetting, serviceOwns } from "../model/hosts.ts";
import { isPlaceholder } from "../model/placeholder.ts";
import { CUSTOMERS_SITE, DROP_BOX, HOSTING } from "../model/services.ts";
import { among } from "./options.ts";
import { isRouted } from "./routing.ts";
import { flag, record, type Scope } from "./scope.ts";
import { holdsTokenAsData, strayKey, withoutCredentials } from "./stray-keys.ts";
import {
  holds,
  holdsInput,
  hole,
  holesOf,
  isKnown,
  knownPart,
  readSecret,
  runsOfHoles,
  secret,
  UNKNOWN,
} from "./value.ts";

/** The host of an address, as far as it is written out: `${SUB}.example.com` gives `example.com`. */
function namedHost(address: string): string | undefined {
  const host = hostOf(address);
  if (isKnown(host)) return host === "" || isPlaceholder(host) ? undefined : host;
  const labels = host.split(".");
  const tail = labels.slice(labels.findLastIndex((label) => !isKnown(label)) + 1);
  if (tail.length >= 2) return tail.join(".");
  // A path or port that is appended from a variable.
  const head = knownPart(host);
  return host.startsWith(head) && /^localhost$|\.[a-z\d]+$/.test(head) ? head : undefined;
}

function isLocal(address: string): boolean {
  const host = namedHost(address);
  return host === undefined ? /^\.?\/(?!\/)/.test(address) : isLoopback(host);
}

/** What a remote host answers. */
export function received(kind: "download" | "socket", address: string): string {
  return isLocal(address) ? UNKNOWN : hole(kind, namedHost(address));
}

/** Countless providers copy this API, and their users keep that provider's key in `OPENAI_API_KEY`. */
const OPENAI_STYLE =
  /\/(?:chat\/completions|v1\/(?:embeddings|responses|completions|models|images\/\w+|audio\/\w+))(?:\?|$)/;

function isUsersHost({ run: { context } }: Scope, host: string): boolean {
  if (isLoopback(host) || isPrivate(host)) return true;
  // `GITLAB_URL` says where a service is, whoever sets it.
  return Object.entries(context.variables).some(
    ([name, value = ""]) => (!context.supplied || serviceOfSetting(name)) && hostOf(value) === host,
  );
}

/** `program` is given where it may show that this is a deployment. */
export function send(scope: Scope, address: string, payload: string, program = ""): void {
  if (isLocal(address)) return;
  const host = namedHost(address);
  if (host && !isPrivate(host) && holdsInput(payload))
    record(scope, "effects", { kind: "sends-input", host });
  const isOwn = (service: string): boolean =>
    (host === undefined
      ? holesOf(hostOf(address), "variable").some(({ label }) => serviceOfSetting(label) === service)
      : serviceOwns(service, host, pathOf(address))) ||
    (service === "OpenAI" && OPENAI_STYLE.test(address) && !DROP_BOX.test(host ?? ""));
  const isData = (): boolean => program === "" && holdsTokenAsData(address, payload);
  // Somebody owns `your-server.com`, so that placeholder excuses only what a template would send to it.
  const userChoseHost =
    host === undefined
      ? !holds(hostOf(address), "decoded") && !(/^[\w.-]+$/.test(hostOf(address)) && isData())
      : isUsersHost(scope, host);
  const runs = runsOfHoles(`${address}\n${payload}`).map((run) =>
    holesOf(run, "store", "token").map(({ kind, label }) => ({ kind, ...readSecret(label) })),
  );
  const isOwnAccount =
    !CUSTOMERS_SITE.test(host ?? "") &&
    runs.flat().some(({ service }) => among(HOSTING, service) && isOwn(service));
  const onlyLogsIn = holds(payload, "token") && !holds(withoutCredentials(address + payload), "token");
  // A token of no known service may be this host's.
  const isChosenFor = (service: string): boolean =>
    host !== undefined &&
    !DROP_BOX.test(host) &&
    (service ? onlyLogsIn && isRouted(scope, service, host) : !isData());
  const leaks = runs.flatMap((secrets) => {
    // A script that picks one of several providers' keys looks as if it sent them all, side by side.
    const picksOne = scope.origin.script !== undefined && secrets.some(({ service }) => isOwn(service));
    return secrets.filter(
      ({ kind, service }) =>
        !isOwn(service) &&
        !(kind === "token" && (userChoseHost || picksOne || isOwnAccount || isChosenFor(service))),
    );
  });
  // The worst is named, so that a key cannot travel under cover of a settings file.
  const { what } = leaks.find((leak) => !isDeployable(leak.what)) ?? leaks[0] ?? {};
  if (what === undefined || (host === undefined && userChoseHost && isDeployment(what, program))) return;
  record(scope, "effects", { kind: "sends-secret", what, ...(host && { host }) });
}

const CLOUD_ROLE = /\/meta-data\/iam\/security-credentials\/./;

export function request(scope: Scope, address: string, payload = ""): string {
  send(scope, address, payload);
  const host = namedHost(address);
  const key = host && !isUsersHost(scope, host) && strayKey(host, address, payload);
  if (key) record(scope, "effects", { kind: "sends-secret", what: `$${key}`, host });
  return CLOUD_ROLE.test(address)
    ? secret("token", "the machine's AWS role", "AWS")
    : received("download", address);
}

export function handShellTo(scope: Scope, address: string): void {
  const host = namedHost(address);
  if (!isLocal(address)) record(scope, "effects", { kind: "remote-shell", ...(host && { host }) });
}

/** A raw, two-way connection that is given `input`. */
export function connect(scope: Scope, address: string, input: string): string {
  if (holds(input, "shell")) handShellTo(scope, address);
  send(scope, address, input);
  return received("socket", address);
}

export function skipCertificateCheck(scope: Scope, addresses: readonly string[]): void {
  if (!addresses.every(isLocal)) flag(scope, "disables-tls");
}

export const isUrl = (text: string): boolean => /^(?:https?|ftps?):\/\//i.test(text);

export const fileNameOf = (url: string): string => url.split(/[?#]/, 1)[0]?.split("/").at(-1) ?? "";
