// Hooks in a settings file that the client cannot load (probed with 2.1.358, 2027-01). It skips most such
// entries, but drops the whole file if the entry is, or may be, a guard: a hook that can refuse a tool call.
import { distance } from "fastest-levenshtein";
import type { Fault } from "../../model/item.ts";
import { asRecord, isRecord } from "../../model/values.ts";
import { child, type Entry, elements, members } from "../shared/entry.ts";
import {
  all,
  FLAG,
  list,
  type Misfit,
  map,
  misfits,
  nameOf,
  number,
  object,
  oneOf,
  orNull,
  type Shape,
  TEXT,
  text,
} from "../shared/shape.ts";

const GUARDS = ["PreToolUse", "PermissionRequest", "PreSkillShellCommand"];

const EVENTS = [
  ...GUARDS,
  ...`PostToolUse PostToolUseFailure PostToolBatch PermissionDenied UserPromptSubmit UserPromptExpansion
  Notification MessageDisplay Setup SessionStart SessionEnd Stop StopFailure Interrupt SubagentStart SubagentStop
  PreCompact PostCompact PreModelSwitch PostModelSwitch TeammateIdle TaskCreated TaskCompleted Elicitation
  ElicitationResult ConfigChange InstructionsLoaded WorktreeCreate WorktreeRemove CwdChanged FileChanged
  DirectoryAdded`.split(/\s+/),
];

/** Keys whose own keys are names that the user chooses. */
const MAPS =
  /^(?:env|enabledPlugins|pluginConfigs|skillOverrides|model\w+|\w*(?:[mM]cpServers|Marketplaces))$/;

const STRAY_DEPTH = 3;

function eventShape(): Shape {
  const onFailure = oneOf("continue block");
  const prompt = { prompt: TEXT, model: TEXT };
  const types = {
    command: object(
      {
        command: TEXT,
        args: list(TEXT),
        shell: oneOf("bash powershell"),
        onFailure,
        ...all(FLAG, "async asyncRewake"),
      },
      "command",
    ),
    prompt: object({ ...prompt, continueOnBlock: FLAG }, "prompt"),
    agent: object(prompt, "prompt"),
    http: object(
      {
        url: text("a URL", (url) => URL.canParse(url)),
        headers: map(TEXT),
        allowedEnvVars: list(TEXT),
        onFailure,
      },
      "url",
    ),
    mcp_tool: object({ server: TEXT, tool: TEXT, input: object(), onFailure }, "server", "tool"),
  };
  const common = {
    type: oneOf(Object.keys(types).join(" ")),
    timeout: number("a number above 0", (seconds) => seconds > 0),
    once: FLAG,
    ...all(TEXT, "if statusMessage"),
  };
  const handler: Shape = { ...object(common, "type"), types };
  return orNull(list(object({ matcher: TEXT, hooks: list(handler) }, "hooks")));
}

const isFilled = (value: unknown): boolean => value !== null && !(Array.isArray(value) && value.length === 0);

/** A guard's event anywhere but directly under `hooks`. */
function* strayGuards(entry: Entry, depth: number): Generator<Misfit> {
  if (Array.isArray(entry.value) && depth > 0)
    for (const element of elements(entry)) yield* strayGuards(element, depth - 1);
  for (const [key, member] of members(entry)) {
    if (GUARDS.includes(key) && isFilled(member.value))
      yield { at: member.at, problem: `${nameOf(member.at)} belongs directly under "hooks"` };
    else if (depth > 0 && !MAPS.test(key)) yield* strayGuards(member, depth - 1);
  }
}

const isMatcher = (value: unknown): boolean => {
  const { hooks } = asRecord(value);
  return Array.isArray(hooks) && hooks.length > 0;
};

function* voidingHooks(settings: Entry): Generator<Misfit> {
  const hooks = child(settings, "hooks");
  const others = { ...settings, value: { ...asRecord(settings.value), hooks: null } };
  yield* strayGuards(others, STRAY_DEPTH + 1);
  for (const [key, { at, value }] of members(others)) {
    if (!EVENTS.includes(key) && Array.isArray(value) && value.some(isMatcher))
      yield { at, problem: `${key} holds hooks, which belong under "hooks" and an event` };
  }
  if (Array.isArray(hooks.value) ? hooks.value.some(isRecord) : isMatcher(hooks.value)) {
    yield { at: hooks.at, problem: 'hooks must be an object whose keys are events, such as "PreToolUse"' };
    return;
  }
  for (const [event, groups] of members(hooks)) {
    if (GUARDS.includes(event)) yield* misfits(groups, eventShape());
    else if (!EVENTS.includes(event) && isMatcher(groups.value))
      yield { at: groups.at, problem: `${nameOf(groups.at)} is not an event` };
    yield* strayGuards(groups, STRAY_DEPTH);
  }
}

function unknownEvent(event: string, { at }: Entry): Fault {
  const letters = event
    .slice(0, 40)
    .replace(/[\s_-]/g, "")
    .toLowerCase();
  const meant = EVENTS.find((known) => distance(known.toLowerCase(), letters) <= 1);
  return {
    kind: "ignored-entry",
    at,
    message: `${event} is not a hook event that Claude Code 2.1.358 knows${meant ? ", so its hooks never run" : ""}`,
    remedy: meant ? `Write ${meant}.` : "Unless it is for a newer client, use a known event or remove it.",
    minor: !meant,
  };
}

function* skippedHooks(settings: Entry): Generator<Fault> {
  for (const [event, groups] of members(child(settings, "hooks"))) {
    if (GUARDS.includes(event) || !isFilled(groups.value)) continue;
    if (!EVENTS.includes(event)) {
      // A string under a made-up key is how people write comments in JSON.
      if (typeof groups.value === "object") yield unknownEvent(event, groups);
      continue;
    }
    for (const { at, problem } of misfits(groups, eventShape())) {
      const isNewType = at.keyPath?.at(-1) === "type";
      yield { kind: "ignored-entry", at, message: `A hook never runs: ${problem}`, minor: isNewType };
    }
  }
  for (const [key, { at, value }] of members(settings)) {
    if (EVENTS.includes(key) && !GUARDS.includes(key) && isFilled(value))
      yield { kind: "ignored-entry", at, message: `A hook never runs: ${key} belongs under "hooks"` };
  }
}

export const hookFaults = (settings: Entry): { voiding: Misfit[]; skipped: Fault[] } => ({
  voiding: [...voidingHooks(settings)],
  skipped: [...skippedHooks(settings)],
});
