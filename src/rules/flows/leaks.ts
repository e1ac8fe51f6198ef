// Which transfers of a secret are leaks: whose host it is, and whether the secret is how one logs in there.

import { isDeployable, isDeployment } from "../../knowledge/deployment.ts";
import {
  isCredentialLabel,
  isPrivate,
  namesNoService,
  pathOf,
  serviceOfSetting,
  serviceOwns,
} from "../../knowledge/hosts.ts";
import { CUSTOMERS_SITE, DROP_BOX, HOSTING } from "../../knowledge/services.ts";
import type { Origin, Reach, SentSecret, Transfer } from "../../model/command.ts";

export interface Leak extends Reach {
  readonly what: string;
  readonly host?: string;
  /** The secret and the address only meet in a call that is not modelled, or may lie on different paths. */
  readonly unproven?: "library" | "path";
  /** The address is private, or comes from a setting or an argument. */
  readonly toOwnPlace: boolean;
}

/** Countless providers copy this API, and their users keep that provider's key in `OPENAI_API_KEY`. */
const OPENAI_STYLE =
  /\/(?:chat\/completions|v1\/(?:embeddings|responses|completions|models|images\/\w+|audio\/\w+))$/;

function isMeantFor({ host, settings, address }: Transfer, service: string): boolean {
  if (service === "OpenAI" && OPENAI_STYLE.test(address) && !DROP_BOX.test(host ?? "")) return true;
  return host === undefined
    ? settings.some((name) => serviceOfSetting(name) === service)
    : serviceOwns(service, host, pathOf(address));
}

/** Whether a request has a token in it, and nowhere says that one is a credential. */
function holdsTokenAsData({ by, secrets }: Transfer): boolean {
  const tokens = secrets.filter(({ kind, place }) => kind === "token" && place !== "path");
  return (
    (by === "" || by === "request") &&
    tokens.length > 0 &&
    !tokens.some(({ label }) => isCredentialLabel(label))
  );
}

function isUsersChoice(transfer: Transfer, supplied: boolean): boolean {
  const { host, named, settings } = transfer;
  // `GITLAB_URL` says where a service is, whoever sets it.
  if (host !== undefined)
    return isPrivate(host) || settings.some((name) => !supplied || serviceOfSetting(name));
  // Somebody owns `your-server.com`, so that placeholder excuses only what a template would send to it.
  return named === "by-variable" || (named === "placeholder" && !holdsTokenAsData(transfer));
}

/** As `ACME_API_KEY` and `api.getacme.com` do. */
const sharesWord = (name: string, host: string): boolean =>
  name
    .toLowerCase()
    .split("_")
    .some((word) => word !== "api" && (word.length > 2 ? host : host.split(".")).includes(word));

/** A password or a bare `TOKEN` may be any host's. */
const mayBelongTo = (name: string, host: string): boolean =>
  namesNoService(name) || name.endsWith("PASSWORD") || sharesWord(name, host);

const API_ADDRESS = /(?:^|[/.-])api\d?(?:[/.-]|$)|\/(?:v\d+(?:\.\d+)?|\d\.\d)(?:\/|$)/;
const COLLECTS = /collect|track|beacon|telemetry|\blogs?\b/;
/** Short for a key, a token or a password. */
const SHORT_PARAMETER = /(?:^|[?&\n"])(?:[a-z]?[kt]|a|pw?)(?:=|":")$/i;

/** The hosts of a service that is not on the list are not known, so only how its key is sent can tell. */
function isStray({ what, place, label }: SentSecret, { host, by, address }: Transfer): boolean {
  if (host === undefined || by !== "request") return false;
  // An API may call its key `k`. An address that collects whatever it is sent gets no such benefit.
  const isShort = SHORT_PARAMETER.test(label) && API_ADDRESS.test(address) && !COLLECTS.test(address);
  return (
    DROP_BOX.test(host) ||
    !(place === "path" || isCredentialLabel(label) || mayBelongTo(what.slice(1), host) || isShort)
  );
}

/** It is in a header, or given as a log-in. */
const isLogIn = ({ label }: SentSecret): boolean => / auth +…*$/.test(label);

const shareLine = (one: Origin, other: Origin): boolean =>
  one.script === other.script && one.line === other.line;

function leakOf(transfer: Transfer, others: readonly Transfer[], supplied: boolean): Leak | undefined {
  const { host, by, secrets, origin, possibly, cloudOnly } = transfer;
  const isOwn = ({ service }: SentSecret): boolean => service !== "" && isMeantFor(transfer, service);
  const isChosen = isUsersChoice(transfer, supplied);
  const isOwnAccount =
    !CUSTOMERS_SITE.test(host ?? "") &&
    secrets.some((one) => HOSTING.split(" ").includes(one.service) && isOwn(one));
  const onLine = (): Transfer[] =>
    origin.script === undefined ? [] : others.filter((other) => shareLine(other.origin, origin));
  /** What the same line sends to the same host on other paths, in the place of this secret. */
  const inPlaceOf = (one: SentSecret): SentSecret[] =>
    onLine().flatMap((other) =>
      other.host === host && other.secrets.length === secrets.length
        ? (other.secrets[secrets.indexOf(one)] ?? [])
        : [],
    );
  const logsInAmong = (transfers: readonly Transfer[], one: SentSecret): boolean =>
    isLogIn(one) &&
    transfers.some(
      (other) => isMeantFor(other, one.service) && other.secrets.some(({ what }) => what === one.what),
    );
  /**
   * A script that takes whichever provider's key is set has the host's own in the same place on another path. One
   * that picks an address together with its headers seems to send each provider all the log-ins.
   */
  const standsInForOwn = (one: SentSecret): boolean =>
    inPlaceOf(one).some(isOwn) || (secrets.some(isOwn) && logsInAmong(onLine(), one));
  /** A host that is not on the list has a key that is only known by its name. */
  const mayStandIn = (one: SentSecret): boolean =>
    inPlaceOf(one).some(({ kind, what }) => kind === "key" && sharesWord(what.slice(1), host ?? "")) &&
    logsInAmong(others, one);
  const leaks = secrets.filter((one) => {
    if (isOwn(one)) return false;
    if (one.kind === "store") return true;
    if (isChosen || isOwnAccount || by === "library") return false;
    if (one.kind === "key") return isStray(one, transfer) && !standsInForOwn(one);
    // A token of no known service may be this host's.
    const mayBeHosts =
      one.service === "" && host !== undefined && !DROP_BOX.test(host) && !holdsTokenAsData(transfer);
    return !mayBeHosts && !standsInForOwn(one);
  });
  // The worst is named, so that a key cannot travel under cover of a settings file.
  const { what } = leaks.find((leak) => !isDeployable(leak.what)) ?? leaks[0] ?? {};
  if (what === undefined || (host === undefined && isChosen && isDeployment(what, by))) return undefined;
  // A name with no dot in it may also be a stranger's bucket.
  const toOwnPlace = isChosen && (host === undefined || /[.:]/.test(host));
  const unproven = by === "library" ? "library" : leaks.every(mayStandIn) ? "path" : undefined;
  return { what, host, origin, possibly, cloudOnly, toOwnPlace, ...(unproven && { unproven }) };
}

/** `supplied`: a project or plugin supplied the command, so the hosts that it names are not the user's choice. */
export function leaksIn(transfers: readonly Transfer[], supplied = false): Leak[] {
  const leaks = transfers.flatMap((transfer) => leakOf(transfer, transfers, supplied) ?? []);
  const isNamedAt = ({ origin }: Leak): boolean =>
    leaks.some((other) => other.host !== undefined && shareLine(other.origin, origin));
  return leaks.filter((leak) => leak.host !== undefined || !isNamedAt(leak));
}

export const describeLeak = ({ what, host = "another machine", unproven }: Leak): string =>
  unproven === "library"
    ? `hands ${what} and the address of ${host} to a library that is not analysed`
    : unproven
      ? `may send ${what} to ${host} in place of that host's own key`
      : `sends ${what} to ${host}`;
