// Tool calls and their results: who was used, what failed, and what the user was asked.
import { asArray, asRecord, asString, type Fields } from "../../model/values.ts";
import { keyOf, type Recorder } from "../recorder.ts";
import { mcpTool, serverKey } from "./names.ts";

/** More calls than this are never under way together: the oldest has lost its result. */
const MOST_OPEN = 200;

interface Call {
  readonly name: string;
  readonly input: Fields;
  readonly time: number;
}

/** How clients without `permissionDecision` word a refusal by the user, and one by a rule or a hook. */
const REFUSED = /^The user doesn't want to (?:proceed|take this action)/;
const BLOCKED = /^Permission to use .* has been denied|^PreToolUse:\S+ hook error/s;

function subjectOf({ name, input }: Call): string | undefined {
  const named = (sort: "skill" | "subagent", value: unknown): string | undefined =>
    typeof value === "string"
      ? keyOf(sort, value.trim().replace(/^\//, "").split(" ", 1)[0] ?? "")
      : undefined;
  if (name === "Skill" || name === "SlashCommand") return named("skill", input.skill ?? input.command);
  if (name === "Agent" || name === "Task")
    return typeof input.subagent_type === "string" ? keyOf("subagent", input.subagent_type) : undefined;
  if (name === "ReadMcpResourceTool") return serverKey(asString(input.server) ?? "");
  return mcpTool(name)?.key;
}

/** The input that permission rules are matched against. */
const ARGUMENTS = new Map([
  ["Bash", "command"],
  ["Read", "file_path"],
  ["Edit", "file_path"],
  ["Write", "file_path"],
  ["WebFetch", "url"],
  ["Skill", "skill"],
]);

/** As `permissions` takes it. */
function written({ name, input }: Call): string | undefined {
  const argument = asString(input[ARGUMENTS.get(name) ?? ""])?.trim();
  if (argument) return `${name}(${argument})`;
  return mcpTool(name) ? name : undefined;
}

function answerIn(decided: Fields, error: string | undefined): "approved" | "refused" | undefined {
  const { source, reasonType } = decided;
  if (source === undefined) return error !== undefined && REFUSED.test(error) ? "refused" : undefined;
  // A saved rule is recorded as the user's decision too, with the kind of reason that spared the prompt.
  if (reasonType === "rule" || reasonType === "subcommandResults") return undefined;
  if (source === "user_temporary" || source === "user_permanent") return "approved";
  return source === "user_reject" || source === "user_abort" ? "refused" : undefined;
}

export const textOf = (content: unknown): string =>
  asString(content) ?? asString(asRecord(asArray(content)[0]).text) ?? "";

export interface Calls {
  start(block: Fields): void;
  /** Whether more than its success is wanted of a call's result. */
  needsResult(id: string): boolean;
  /** `block` is the result, in `row`. Without them, the call went well. */
  finish(id: unknown, block?: Fields, row?: Fields): void;
  end(): void;
}

export function trackCalls(recorder: Recorder): Calls {
  const open = new Map<unknown, Call>();

  function giveUp(id: unknown, call: Call): void {
    open.delete(id);
    const subject = subjectOf(call);
    if (subject) recorder.use(subject, {}, call.time);
  }

  return {
    start({ id, name, input }) {
      if (typeof name !== "string" || !recorder.isNew(id)) return;
      const call = { name, input: asRecord(input), time: recorder.time };
      if (id === undefined) return giveUp(id, call);
      open.set(id, call);
      if (open.size <= MOST_OPEN) return;
      const [oldest] = open;
      if (oldest) giveUp(...oldest);
    },

    needsResult: (id) => /^(?:Agent|Task)$/.test(open.get(id)?.name ?? ""),

    finish(id, block, row) {
      const call = open.get(id);
      if (!call) return;
      open.delete(id);
      const { name, time } = call;
      const decided = asRecord(row?.permissionDecision);
      const error = block?.is_error === true ? textOf(block.content) : undefined;
      const answer = answerIn(decided, error);
      if (answer) recorder.answer(answer, written(call));
      // Hooks do not see a call that the client found no sense in.
      const isValid = !error?.startsWith("<tool_use_error>");
      if (isValid) recorder.event(`PreToolUse:${name}`, time);
      if (answer === "refused" || decided.decision === "reject" || (error && BLOCKED.test(error))) return;
      if (isValid) recorder.event(`PostToolUse${error === undefined ? "" : "Failure"}:${name}`, time);

      const subject = subjectOf(call);
      if (subject === undefined) return;
      // The error's own text is a tool's result, which is never kept.
      const failure = error === undefined ? undefined : `a call of ${mcpTool(name)?.tool ?? name} failed`;
      const ms = subject.startsWith("subagent") ? asRecord(row?.toolUseResult).totalDurationMs : undefined;
      recorder.use(subject, { error: failure, ms }, time);
    },

    end() {
      for (const [id, call] of open) giveUp(id, call);
    },
  };
}
