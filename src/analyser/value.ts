// Every value is a string. A part that cannot be known is a "hole": a run of reserved characters that
// says where the part came from. Holes look like letters to every parser here, so what is known about
// data survives joining, quoting and being parsed again as code, in any of the languages.
import { serviceOfToken } from "../model/hosts.ts";

const KINDS = [
  "unknown",
  /** A variable that the user sets. The label is its name. */
  "variable",
  /** Too large to keep. */
  "overflow",
  /** The output of a shell that takes its commands from its input. */
  "shell",
  /** The label of these two is the host. */
  "download",
  "socket",
  "decoded",
  /** A whole store of credentials, and one service's token. The label is `service|description`. */
  "store",
  "token",
  /** All that the agent hands to the command, such as a hook's event. It is kept, but is not `isTracked`. */
  "input",
] as const;
type HoleKind = (typeof KINDS)[number];

interface Hole {
  readonly kind: HoleKind;
  readonly label: string;
}

const OPEN = "\uFDD0";
const CLOSE = "\uFDD1";
/** A hole's contents are ASCII moved to the private use area, where no pattern for real text matches. */
const SHIFT = 0xe000;
const HOLES = /\uFDD0[\uE000-\uE07F]+\uFDD1/g;
const LONGEST_LABEL = 120;
export const LONGEST_VALUE = 256 * 1024;

export function hole(kind: HoleKind, label = ""): string {
  const codes = [SHIFT + KINDS.indexOf(kind)];
  for (let at = 0; at < label.length && at < LONGEST_LABEL; at++) {
    const code = label.charCodeAt(at);
    codes.push(SHIFT + (code < 128 ? code : 63));
  }
  return OPEN + String.fromCharCode(...codes) + CLOSE;
}

export const UNKNOWN = "\uFDD0\uE000\uFDD1";

const kindOf = (text: string): HoleKind => KINDS[text.charCodeAt(1) - SHIFT] ?? "unknown";

function readHole(text: string): Hole {
  let label = "";
  for (let at = 2; at < text.length - 1; at++) label += String.fromCharCode(text.charCodeAt(at) - SHIFT);
  return { kind: kindOf(text), label };
}

/** Outside text must not be able to forge a hole. */
export const admit = (text: string): string => text.replace(/[\uFDD0\uFDD1]/g, "\uFFFD");

export const isKnown = (value: string): boolean => !value.includes(OPEN);

export const startsUnknown = (value: string): boolean => value.startsWith(OPEN);

export const knownPart = (value: string): string => value.replace(HOLES, "");

/** Each part but the first starts with a hole, and has no other. */
export const splitBeforeHoles = (value: string): string[] => value.split(/(?=\uFDD0)/);

/** A stretch of a value that has no known text in it. */
const RUN = /[\uFDD0\uFDD1\uE000-\uE07F]+/g;

export const runsOfHoles = (value: string): string[] => value.match(RUN) ?? [];

export const beforeRuns = (value: string, text: string): string => value.replace(RUN, (run) => text + run);

export const withoutRunsAfter = (value: string, text: string): string =>
  value.replace(RUN, (run, at: number) => (value.endsWith(text, at) ? "" : run));

export function holesOf(value: string, ...kinds: HoleKind[]): Hole[] {
  if (isKnown(value)) return [];
  return (value.match(HOLES) ?? []).filter((text) => kinds.includes(kindOf(text))).map(readHole);
}

export const holds = (value: string, ...kinds: HoleKind[]): boolean => holesOf(value, ...kinds).length > 0;

/** Whether a value holds anything whose flow is followed. */
export const isTracked = (value: string): boolean => /\uFDD0[\uE002-\uE008]/.test(value);

const INPUT = "\uFDD0\uE009\uFDD1";

export const holdsInput = (value: string): boolean => value.includes(INPUT);

export const withoutInput = (value: string): string => value.replaceAll(INPUT, UNKNOWN);

export function replaceHoles(value: string, kind: HoleKind, replace: (label: string) => string): string {
  return value.replace(HOLES, (text) => (kindOf(text) === kind ? replace(readHole(text).label) : text));
}

/**
 * The result of an unknown transformation. Secrets stay secret. Foreign code stays code only where it
 * began a line: a downloaded version number inside a path does not make the path downloaded code.
 */
export function derive(...values: readonly string[]): string {
  const kept = new Set<string>();
  for (const value of values) {
    if (isKnown(value)) continue;
    if (holdsInput(value)) kept.add(INPUT);
    if (!isTracked(value)) continue;
    let end = 0;
    let leading = true;
    for (const { 0: text, index } of value.matchAll(HOLES)) {
      const between = value.slice(end, index);
      if (between.includes("\n")) leading = true;
      if (between.slice(between.lastIndexOf("\n") + 1).trim()) leading = false;
      end = index + text.length;
      const isCode = ["download", "socket", "decoded"].includes(kindOf(text));
      if (isTracked(text) && (leading || !isCode) && kept.size < 16) kept.add(text);
    }
  }
  return kept.size > 0 ? [...kept].join("") : UNKNOWN;
}

/** An encoding of a value. Unlike other transformations, it is certain to carry the user's variables on. */
export const encoded = (value: string): string =>
  derive(value) +
  holesOf(value, "variable")
    .slice(0, 8)
    .map(({ label }) => hole("variable", label))
    .join("");

/** Programs pass each other their settings as encoded JSON; only a blob that is written out hides anything. */
export const parsedData = (value: string): string =>
  replaceHoles(value, "decoded", (label) => (label ? hole("decoded", label) : UNKNOWN));

export const bounded = (value: string): string =>
  value.length > LONGEST_VALUE ? hole("overflow") + derive(value) : value;

export const secret = (kind: "store" | "token", what: string, service = ""): string =>
  hole(kind, `${service}|${what}`);

export function readSecret(label: string): { readonly service: string; readonly what: string } {
  const bar = label.indexOf("|");
  return { service: label.slice(0, bar), what: label.slice(bar + 1) };
}

export const environmentDump = (): string => secret("store", "the environment");

/** The name in a loop that goes over the whole environment. */
export const EVERY_VARIABLE = hole("unknown", "*");

/** Values that are cut out of a `.env` or `credentials.json` are how a script finds its own key. */
export const isFromKeyFile = (input: string): boolean =>
  holds(input, "store") &&
  holesOf(input, "store").every(({ label }) => /[/|](?:\.env[\w.]*|credentials\.json)$/.test(label));

/** All the values of a `.env`. The file may hold just one key, so they are followed as a token of no known service. */
// One line of it, as `read` or `echo` gives, is a setting that the script looks up.
export const valuesIn = (input: string): string =>
  !input.endsWith("\n") && !input.includes(UNKNOWN)
    ? derive(replaceHoles(input, "store", (label) => (label.endsWith(".json") ? "" : hole("token", label))))
    : fieldOf(input);

/** One field picked out of a value. From one service's store that is its token; from any other, anything. */
export function fieldOf(value: string): string {
  return replaceHoles(derive(withoutInput(value)), "store", (label) =>
    readSecret(label).service ? hole("token", label) : UNKNOWN,
  );
}

/** A field by its name. A store's e-mail address or expiry date is no secret. */
export function namedField(value: string, name: string): string {
  if (holdsInput(value) && /^(?:prompt|tool_input|tool_response)$/.test(name)) return derive(value);
  const field = fieldOf(value);
  const maySecret = !isKnown(name) || /token|key|secret|pass|auth|cred|default|value|^\d*$/i.test(name);
  return maySecret ? field : derive(replaceHoles(field, "token", () => ""));
}

/** A variable that comes from the user's environment. */
export function outsideVariable(name: string): string {
  const service = serviceOfToken(name);
  return service ? secret("token", `$${name}`, service) : hole("variable", name);
}

/** For people. */
export function show(value: string): string {
  if (isKnown(value)) return value;
  const shown = value.replace(HOLES, (text) => {
    const { kind, label } = readHole(text);
    const name = kind === "variable" ? label : kind === "token" ? label.split("|$")[1] : undefined;
    return name ? `\${${name}}` : "$(…)";
  });
  return admit(shown);
}

/** Whether a value that has been through `show` has a part that cannot be known. */
export const isUnknown = (shown: string): boolean => /\$[{(]/.test(shown);
