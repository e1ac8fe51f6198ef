// What the client refuses or skips in a settings file, a plugin's manifest or a server's entry.
import type { Fault } from "../../model/item.ts";
import { asRecord, isRecord } from "../../model/values.ts";
import { child, type Entry, elements, members, stringAt } from "../shared/entry.ts";
import {
  all,
  either,
  list,
  type Misfit,
  map,
  misfits,
  nameOf,
  object,
  oneOf,
  type Shape,
  TEXT,
  text,
} from "../shared/shape.ts";
import { hookFaults } from "./hook-faults.ts";
import { settingsShape } from "./settings-shape.ts";

const EFFECTS = ["deny", "ask", "allow"];

function* skippedRules(settings: Entry): Generator<Fault> {
  for (const effect of EFFECTS) {
    const minor = effect !== "deny";
    const outside = child(settings, effect);
    if (Array.isArray(outside.value) && outside.value.length > 0) {
      const message = `The ${effect} list is not read: it belongs under "permissions"`;
      yield { kind: "ignored-entry", at: outside.at, message, minor };
    }
    const rules = child(settings, "permissions", effect);
    for (const { at, value } of Array.isArray(rules.value) ? elements(rules) : []) {
      if (typeof value !== "string")
        yield { kind: "ignored-entry", at, message: `${nameOf(at)} is skipped: a rule is a string`, minor };
    }
  }
}

/** In a policy file a bad value costs only its own key. */
export function settingsFaults(settings: Entry, isPolicy: boolean): Fault[] {
  const hooks = hookFaults(settings);
  const refused = [...misfits(settings, settingsShape()), ...hooks.voiding].map<Fault>(({ at, problem }) =>
    isPolicy
      ? { kind: "ignored-entry", at, message: `A policy setting does not apply as written: ${problem}` }
      : { kind: "rejected-file", at, message: `The file is ignored because ${problem}` },
  );
  return [...refused, ...hooks.skipped, ...skippedRules(settings)];
}

/** Probed with 2.1.358, which forgives bad descriptive keys such as `author`. */
function manifestShape(): Shape {
  const path = (ending: string): Shape =>
    text(
      `a path that starts with "./"${ending && ` and ends in "${ending}"`}`,
      (value) => (value.startsWith("./") || (ending === "" && value === ".")) && value.endsWith(ending),
    );
  const some = (one: Shape): Shape => ({ ...either(one, list()), element: one });
  const bundle = text("a bundle", (value) => /\.(?:mcpb|dxt)$|^https?:/.test(value));
  const inlineOrFile = either(path(".json"), object());
  return object(
    {
      name: text("a name without spaces", (name) => name !== "" && !name.includes(" ")),
      version: TEXT,
      ...all(some(path("")), "skills outputStyles"),
      commands: either(some(path("")), object()),
      agents: some(path(".md")),
      ...all(some(inlineOrFile), "hooks lspServers"),
      mcpServers: some(either(inlineOrFile, bundle)),
      dependencies: list(),
      userConfig: object(),
    },
    "name",
  );
}

const MANIFEST = manifestShape();

export const manifestFaults = (manifest: Entry): Fault[] =>
  [...misfits(manifest, MANIFEST)].map(({ at, problem }) => ({
    kind: "rejected-file",
    at,
    message: `The plugin does not load because ${problem}`,
  }));

const REMOTE_TYPES = "http streamable-http sse ws";
const REMOTE_TYPE = oneOf(REMOTE_TYPES);
const REMOTE_SERVER = object({ url: TEXT, headers: map(TEXT), headersHelper: TEXT }, "url");
const OTHER_SERVER = object({
  type: oneOf(`stdio ${REMOTE_TYPES}`),
  command: text("a string", (value) => value !== ""),
  args: list(TEXT),
  env: map(TEXT),
});
const LOCAL_SERVER = object(OTHER_SERVER.keys, "command");

function serverMisfit(server: Entry): Misfit | undefined {
  const { type, url, command } = asRecord(server.value);
  if (type === undefined && command === undefined && url !== undefined)
    return { at: child(server, "url").at, problem: 'it has a "url" but no "type", such as "http"' };
  // These are written by the client and the programs that embed it.
  if (/^(?:sdk|claudeai-proxy|\w+-ide)$/.test(stringAt(server, "type") ?? "")) return undefined;
  const isLocal = type === undefined || type === "stdio";
  const expected = isLocal ? LOCAL_SERVER : REMOTE_TYPE.fits(type) ? REMOTE_SERVER : OTHER_SERVER;
  const [first] = misfits(server, expected);
  return first;
}

export function serverFaults(name: string, server: Entry): Fault[] {
  const misfit = isRecord(server.value) ? serverMisfit(server) : undefined;
  if (!misfit) return [];
  return [
    {
      kind: "ignored-entry",
      at: misfit.at,
      message: `Claude Code skips the server ${name}: ${misfit.problem}`,
      stops: server.at,
    },
  ];
}

export const faultsOfServers = (servers: Entry): Fault[] =>
  members(servers).flatMap(([name, server]) => serverFaults(name, server));
