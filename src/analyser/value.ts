// Every value is a string. A part that cannot be known is a "hole": a run of reserved characters that
// says where the part came from. Holes look like letters to every parser here, so what is known about
// data survives joining, quoting and being parsed again as code, in any of the languages.
import { serviceOfToken } from "../knowledge/hosts.ts";
import { remembering } from "../util/remember.ts";
import { choiceOf, guardFor, hasChoice, mapChoices, mapOptions, optionsOf, weightOf } from "./choice.ts";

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
  /** What the user works on, labelled as a `Content`. It is kept, but is not `isTracked`. */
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

const STARTS = Object.fromEntries(KINDS.map((kind) => [kind, hole(kind).slice(0, -1)])) as Record<
  HoleKind,
  string
>;

export const UNKNOWN = "\uFDD0\uE000\uFDD1";

/** The folder that the agent works in, where that is not known. */
export const WORKING_FOLDER = hole("variable", "PWD");

/** Ends a list of words of which some may be missing, so that their places are not known. */
export const MORE_WORDS = hole("unknown", "more");

const kindOf = (text: string): HoleKind => KINDS[text.charCodeAt(1) - SHIFT] ?? "unknown";

function readHole(text: string): Hole {
  let label = "";
  for (let at = 2; at < text.length - 1; at++) label += String.fromCharCode(text.charCodeAt(at) - SHIFT);
  return { kind: kindOf(text), label };
}

/** Outside text must not be able to forge a hole. */
export const admit = (text: string): string => text.replace(/[\uFDD0-\uFDD7]/g, "\uFFFD");

export const isKnown = (value: string): boolean => !value.includes(OPEN);

export const startsUnknown = (value: string): boolean => value.startsWith(OPEN);

export const knownPart = (value: string): string =>
  (hasChoice(value) ? (optionsOf(value)[0]?.text ?? "") : value).replace(HOLES, "");

/** Each part but the first starts with a hole, and has no other. */
export const splitBeforeHoles = (value: string): string[] => value.split(/(?=\uFDD0)/);

/** Puts text in front of each stretch of holes. */
export const beforeRuns = (value: string, text: string): string =>
  value.replace(/(?:\uFDD0[\uE000-\uE07F]+\uFDD1)+/g, (run) => text + run);

export function holesOf(value: string, ...kinds: HoleKind[]): Hole[] {
  if (isKnown(value) || !kinds.some((kind) => value.includes(STARTS[kind]))) return [];
  return (value.match(HOLES) ?? []).filter((text) => kinds.includes(kindOf(text))).map(readHole);
}

export const holds = (value: string, ...kinds: HoleKind[]): boolean => holesOf(value, ...kinds).length > 0;

/** Whether a value holds anything whose flow is followed. */
export const isTracked = (value: string): boolean => /\uFDD0[\uE002-\uE008]/.test(value);

/** All that the agent hands to a hook; the prompt or tool call in that; files; and paths that lead to those. */
type Content =
  "event" | "input" | "transcripts" | "project-files" | "path of transcripts" | "path of project-files";

export const content = (kind: Content): string => hole("input", kind);

const [EVENT, INPUT] = [content("event"), content("input")];

export const holdsInput = (value: string): boolean => value.includes("\uFDD0\uE009");

export const withoutInput = (value: string): string =>
  holdsInput(value) ? value.replaceAll(EVENT, UNKNOWN).replaceAll(INPUT, UNKNOWN) : value;

export function replaceHoles(value: string, kind: HoleKind, replace: (label: string) => string): string {
  if (!value.includes(STARTS[kind])) return value;
  return value.replace(HOLES, (text) => (kindOf(text) === kind ? replace(readHole(text).label) : text));
}

/**
 * The result of an unknown transformation. Secrets stay secret. Foreign code stays code only where it
 * began a line: a downloaded version number inside a path does not make the path downloaded code.
 */
export function derive(...values: readonly string[]): string {
  let kept: readonly string[] = [];
  for (const value of values) {
    if (value === UNKNOWN || !/\uFDD0[\uE002-\uE009]/.test(value)) continue;
    kept = kept.length === 0 ? originsIn(value) : [...new Set([...kept, ...originsIn(value)])];
  }
  return kept.slice(0, MOST_ORIGINS).join("") || UNKNOWN;
}

const MOST_ORIGINS = 16;

const originsIn = remembering((value): readonly string[] => {
  const kept = new Set<string>();
  for (const option of optionsOf(value)) keepOrigins(option.text, kept);
  return [...kept];
}, 500);

const isForeign = (text: string): boolean => ["download", "socket", "decoded"].includes(kindOf(text));

function keepOrigins(value: string, kept: Set<string>): void {
  let end = 0;
  let leading = true;
  for (const { 0: text, index } of value.matchAll(HOLES)) {
    const between = value.slice(end, index);
    if (between.includes("\n")) leading = true;
    if (between.slice(between.lastIndexOf("\n") + 1).trim()) leading = false;
    end = index + text.length;
    if ((holdsInput(text) || (isTracked(text) && (leading || !isForeign(text)))) && kept.size < MOST_ORIGINS)
      kept.add(text);
  }
}

/** As `derive`, for one value whose options are to keep their decisions. */
export const transformed = (value: string): string =>
  isTracked(value) || holdsInput(value) ? mapOptions(value, derive) : UNKNOWN;

/** Only what a host or a decoder has put into a value. */
export const foreignPart = (value: string): string =>
  derive(value).replace(HOLES, (text) => (isForeign(text) ? text : "")) || UNKNOWN;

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

/** In characters. */
const LONGEST_WITH_CHOICES = 6000;

/** A text that has been built up over many branches keeps, of each, the option that says most. */
function settled(value: string): string {
  return mapChoices(value, (options) => {
    const text = options.reduce((best, one) => (weightOf(one.text) > weightOf(best.text) ? one : best)).text;
    return [
      {
        guard: "",
        text:
          weightOf(text) > 1
            ? derive(...options.map((one) => one.text))
            : text.length > 500 && !text.includes("|")
              ? UNKNOWN
              : text,
      },
    ];
  });
}

export function bounded(value: string): string {
  if (value.length <= LONGEST_WITH_CHOICES) return value;
  const plain = hasChoice(value) ? settled(value) : value;
  return plain.length > LONGEST_VALUE ? hole("overflow") + derive(plain) : plain;
}

/** Adds to a value that is `bounded`. A long one is not gone through again for each piece. */
export const appended = (start: string, piece: string): string =>
  start.length > LONGEST_WITH_CHOICES && start.length + piece.length <= LONGEST_VALUE
    ? start + (hasChoice(piece) ? settled(piece) : piece)
    : bounded(start + piece);

/** It leaves room in a label for the service, and for marks such as `part of`. */
const LONGEST_WHAT = 80;

/** The end of a path says what kind of file it is, so a long one loses its middle. */
export const secret = (kind: "store" | "token", what: string, service = ""): string =>
  hole(kind, `${service}|${what.length > LONGEST_WHAT ? `${what.slice(0, 22)}...${what.slice(-55)}` : what}`);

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

/** What a field of a hook's event holds. */
function eventField(value: string, name: string): string {
  if (/^(?:agent_)?transcript_?path$/i.test(name)) return content("path of transcripts");
  if (name === "cwd" && value.includes(EVENT)) return WORKING_FOLDER;
  if (/^file_?path$/i.test(name)) return content("path of project-files");
  const names = value.includes(EVENT)
    ? /^(?:(?:user_)?prompt|tool_?(?:input|response|output|result)|last_assistant_message)$/i
    : /^(?:command|content|(?:new|old)_string|stdout|output|prompt|query|text)$/;
  return names.test(name) ? INPUT : UNKNOWN;
}

const SECRET_FIELD = /token|key(?!s$)|secret|pass|auth|cred/i;

export const isSecretName = (name: string): boolean => SECRET_FIELD.test(name);

/** The parts in which a store of several services keeps all their keys: tables by name, and lists. */
const SECRET_TABLE = /^(?:mcp_?servers|servers|context_servers|registries)$/i;
const SECRET_LIST = /^(?:users|accounts|hosts)$/;
const TABLE_OF = "|a table in ";

/** Marks a field of a store, which is no secret itself. */
const PART = "part of ";
const PART_OF = hole("input", PART).slice(0, -1);

/** A loop over such a table is given only the names in it. */
export const withoutTables = (value: string): string =>
  isTracked(value)
    ? replaceHoles(value, "store", (label) => (label.includes(TABLE_OF) ? UNKNOWN : hole("store", label)))
    : value;

/** A field by its name. A store's e-mail address or expiry date is no secret. */
export function namedField(value: string, name: string): string {
  if (!isTracked(value) && (value.includes(EVENT) || value.includes(INPUT))) return eventField(value, name);
  if (name.endsWith("value") && holesOf(value, "store").some(({ label }) => /cookies/i.test(label)))
    return derive(value);
  const isLogIn = name === "user" && holesOf(value, "store").some(({ label }) => label.includes("/.kube/"));
  if (
    (isLogIn || (isKnown(name) && SECRET_FIELD.test(name))) &&
    holds(value, "store") &&
    !isFromKeyFile(value)
  )
    return replaceHoles(derive(value), "store", (label) => hole("token", label));
  if ((SECRET_TABLE.test(name) || SECRET_LIST.test(name)) && holds(value, "store") && !isFromKeyFile(value))
    return replaceHoles(derive(withoutInput(value)), "store", (label) =>
      hole("store", label.replace(/\|(?:a table in )?/, SECRET_TABLE.test(name) ? TABLE_OF : "|")),
    );
  // A store's keys may lie deeper, under a host or a profile, where their names give them away.
  if (holdsInput(value) && isKnown(name) && SECRET_FIELD.test(name) && value.includes(PART_OF))
    return replaceHoles(derive(value), "input", (label) =>
      label.startsWith(PART) ? hole("token", label.slice(PART.length)) : UNKNOWN,
    );
  const [whole] = isFromKeyFile(value) ? [] : holesOf(value, "store");
  const field = derive(
    fieldOf(value),
    whole && !whole.label.includes(TABLE_OF) ? hole("input", PART + whole.label) : "",
  );
  // A name with a dot in it is that of a host, under which its log-in is kept.
  const maySecret = !isKnown(name) || SECRET_FIELD.test(name) || /default|value|^\d*$|\./i.test(name);
  return maySecret ? field : derive(replaceHoles(field, "token", () => ""));
}

/** Claude Code sets this variable in its cloud sessions, and a set-up script asks for it. */
export const CLOUD_VARIABLE = "CLAUDE_CODE_REMOTE";
export const IN_CLOUD = guardFor(0, 1);

/** A variable that comes from the user's environment. */
export function outsideVariable(name: string): string {
  if (name === CLOUD_VARIABLE)
    return choiceOf([
      { guard: guardFor(0, 0), text: "" },
      { guard: IN_CLOUD, text: "true" },
    ]);
  const service = serviceOfToken(name);
  return service ? secret("token", `$${name}`, service) : hole("variable", name);
}

/** For people. */
export function show(value: string): string {
  if (isKnown(value)) return value;
  const shown = value.replace(/\uFDD0\uFDD2[^\uFDD5]*\uFDD5/g, UNKNOWN).replace(HOLES, (text) => {
    const { kind, label } = readHole(text);
    const name = kind === "variable" ? label : kind === "token" ? label.split("|$")[1] : undefined;
    return name ? `\${${name}}` : "$(…)";
  });
  return admit(shown);
}

/** Whether a value that has been through `show` has a part that cannot be known. */
export const isUnknown = (shown: string): boolean => /\$[{(]/.test(shown);
