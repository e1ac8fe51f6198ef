// Keys of services that are not on our list. Their hosts are not known, so only how one is sent can tell.

import { isKeyName, namesNoService } from "../model/hosts.ts";
import { DROP_BOX } from "../model/services.ts";
import { splitAt } from "./options.ts";
import {
  beforeRuns,
  derive,
  encoded,
  holds,
  hole,
  holesOf,
  isKnown,
  knownPart,
  readSecret,
  replaceHoles,
  splitBeforeHoles,
  UNKNOWN,
  withoutRunsAfter,
} from "./value.ts";

const CREDENTIAL_LABEL =
  /key|token|auth|secret|pass|pwd|sig|cred|bearer|basic|user|code|cookie|session|refresh|jwt|assertion|licen[cs]e|^ap[pi]$|id$|^[at]k$/i;

/** `ACME_API_KEY` and `api.getacme.com` share a word. A password or a bare `TOKEN` may be any host's. */
const mayBelongTo = (name: string, host: string): boolean =>
  namesNoService(name) ||
  name.endsWith("PASSWORD") ||
  name
    .toLowerCase()
    .split("_")
    .some((word) => word !== "api" && (word.length > 2 ? host : host.split(".")).includes(word));

/** Whether the text in front of a value says that it proves who is asking. */
const isLabelled = (before: string): boolean =>
  (knownPart(before.slice(-300)).match(/[a-z]+/gi) ?? [])
    .slice(-2)
    .some((word) => CREDENTIAL_LABEL.test(word));

/** Many services take their key as a part of the path, so only the query counts as data. */
const queryOf = (address: string): string => /\?[\w-]+=.*/s.exec(address)?.[0] ?? "";

const API_ADDRESS = /(?:^|[/.-])api\d?(?:[/.-]|$)|\/(?:v\d+(?:\.\d+)?|\d\.\d)\//;
const COLLECTS = /collect|track|beacon|telemetry|\blogs?\b/;
/** Short for a key, a token or a password. */
const SHORT_PARAMETER = /(?:^|[?&\n])(?:[a-z]?[kt]|a|pw?)=$/i;

/** An API may call its key `k`. An address that collects whatever it is sent gets no such benefit. */
function isShortParameter(before: string, address: string): boolean {
  const [place] = splitAt(address.slice(0, 300), "?");
  return SHORT_PARAMETER.test(before) && API_ADDRESS.test(place) && !COLLECTS.test(place);
}

/** Whether a request has a token in it, and nowhere says that one is a credential. */
export function holdsTokenAsData(address: string, payload: string): boolean {
  const parts = splitBeforeHoles(`\n${payload}\n${queryOf(address)}`);
  const fronts = parts.filter((_, at) => holds(parts[at + 1] ?? "", "token"));
  return fronts.length > 0 && !fronts.some(isLabelled);
}

/** An encoding hides the name of the field that a key is in, so a key in a fitting field is not followed into it. */
export function encodedRequest(value: string): string {
  const parts = splitBeforeHoles(value);
  const isStray = (part: string, at: number): boolean =>
    holds(part, "variable") && !isLabelled(parts[at - 1] ?? "");
  return parts.some(isStray) ? encoded(value) : derive(value);
}

const CREDENTIAL_MARK = " auth ";

/** Marks a header or a log-in, where a key is expected whatever it is called. */
export const asCredential = (value: string): string => beforeRuns(value, CREDENTIAL_MARK);

/** What a request carries outside its headers and log-in. */
export const withoutCredentials = (payload: string): string => withoutRunsAfter(payload, CREDENTIAL_MARK);

/** A key that a request carries as mere data to a host that it is not named for, or in any way to a drop box. */
export function strayKey(host: string, address: string, payload: string): string | undefined {
  if (isKnown(address) && isKnown(payload)) return undefined;
  const takesAnything = DROP_BOX.test(host);
  const query = takesAnything ? address : queryOf(address);
  const isExpected = (name: string, before: string): boolean =>
    isLabelled(before) || mayBelongTo(name, host) || isShortParameter(before, address);
  let before = "";
  for (const part of splitBeforeHoles(`${payload}\n${query}`)) {
    const name = holesOf(part, "variable")[0]?.label ?? "";
    if (isKeyName(name) && (takesAnything || !isExpected(name, before))) return name;
    before = before.slice(-300) + part;
  }
  return undefined;
}

/** For a value that goes where the name of its field is lost, after which a token of no known service cannot be judged. */
export const withoutUnlisted = (value: string): string =>
  replaceHoles(value, "token", (label) => (readSecret(label).service ? hole("token", label) : UNKNOWN));
