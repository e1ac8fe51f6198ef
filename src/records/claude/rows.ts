// A transcript of Claude Code (seen in 2.1.168 and 2.1.358).
import { asArray, asRecord, asString, type Fields } from "../../model/values.ts";
import { keyOf, type Recorder, type RowReader } from "../recorder.ts";
import { textOf, trackCalls } from "./calls.ts";
import { trackHooks } from "./hooks.ts";
import { mcpTool, serverKey } from "./names.ts";
import { describeTools, trackOffers } from "./offers.ts";

/** Kinds of row that say nothing of use. Some repeat a call. */
const OTHER_ROWS = new Set(
  `api-request api-request-blob api-request-route call-started tools-used atis-latch last-prompt queue-operation
   cost-state mode permission-mode progress summary custom-title ai-title tag agent-name agent-color pr-link
   worktree-state file-history-snapshot attribution-snapshot content-replacement`.split(/\s+/),
);

const HOOK_ROWS =
  /^hook_(?:success|non_blocking_error|blocking_error|cancelled|error_during_execution|additional_context)$/;

const HEAD_BYTES = 420;
const TAIL_BYTES = 900;

/**
 * What a row is, as the client writes its start: a few plain fields, and then its type, its attachment or its
 * message. A line that starts in any other way is parsed.
 */
const HEAD =
  /^\{(?:"(?!type")\w+":(?:"[^"\\]*"|\w+),)*(?:"attachment":\{"type":"(\w+)"|"message":\{(?:"\w+":"[^"\\]*",)*?"role":"(assistant)"|"type":"([\w-]+)"(?:,"message":\{"role":"user","content":\[\{(?:"type":"tool_result",)?"tool_use_id":"([\w-]+)")?)/;

const TOOL_USE = Buffer.from('"tool_use"');
const IS_ERROR = Buffer.from('_error":true');
const MCP_TOOL = Buffer.from('"mcp__');
const DECISION = Buffer.from('"permissionDecision":{');
const UNASKED = /^[^}]*"(?:source":"config|reasonType":"rule)"/;

/** In a typed command's row it comes first, or after its message. */
const COMMAND_NAME = /^\s*(?:<command-message>[^<]*<\/command-message>\s*)?<command-name>(\/?)([^<\s]+)</;

export function claudeRows(recorder: Recorder): RowReader {
  const calls = trackCalls(recorder);
  const hooks = trackHooks(recorder);
  const offers = trackOffers(recorder);
  let prompts = 0;
  /** The subagent that the whole session runs as. */
  let agent: string | undefined;

  function prompt(row: Fields, text: string): void {
    const [, slash, command] = COMMAND_NAME.exec(text) ?? [];
    const isFirst = !row.isMeta && prompts++ === 0;
    // Without the slash it is a skill that a subagent starts with, or the echo of a call of the Skill tool.
    const isUse = command !== undefined && (slash || (!recorder.isMain && row.sourceToolUseID === undefined));
    // The client writes rows of its own in the user's name, and those start with a tag or a bracket.
    const isTyped = recorder.isMain && !row.isMeta && !row.isCompactSummary && /^[^<[]/.test(text);
    if (!(isUse || isTyped || isFirst) || !recorder.isNew(row.uuid)) return;
    if (isUse) recorder.use(mcpTool(command)?.key ?? keyOf("typed", command));
    if (isTyped || (slash && text.startsWith("<command-message>"))) recorder.event("UserPromptSubmit");
    if (isFirst && recorder.isMain) recorder.event("SessionStart:startup", recorder.span.first);
  }

  function user(row: Fields): void {
    const { content } = asRecord(row.message);
    const results = asArray(content).filter((block) => asRecord(block).type === "tool_result");
    if (row.permissionDecision !== undefined) recorder.place.hasDecisions = true;
    for (const block of results.map(asRecord)) calls.finish(block.tool_use_id, block, row);
    if (results.length === 0) prompt(row, textOf(content));
  }

  function attachment({ attachment: value, uuid }: Fields): void {
    const attached = asRecord(value);
    if (HOOK_ROWS.test(asString(attached.type) ?? "")) hooks.attachment(attached, uuid);
    else if (attached.type !== "mcp_resource") offers.get(attached.type)?.(attached);
    else if (recorder.isNew(uuid)) recorder.use(serverKey(asString(attached.server) ?? ""));
  }

  function assistant({ message }: Fields): void {
    for (const block of asArray(asRecord(message).content).map(asRecord))
      if (block.type === "tool_use") calls.start(block);
  }

  const conversation = new Map<unknown, (row: Fields) => void>([
    ["user", user],
    ["assistant", assistant],
    ["attachment", attachment],
    ["system", (row) => row.subtype === "stop_hook_summary" && hooks.stopSummary(row)],
  ]);

  /** Results are most of a transcript's bytes, and of nearly all it is enough to know that they came. */
  function skimResult(line: Buffer, id: string): boolean {
    if (calls.needsResult(id) || line.includes(IS_ERROR)) return false;
    const decision = line.indexOf(DECISION, Math.max(0, line.length - TAIL_BYTES));
    if (decision !== -1 && !(recorder.place.hasDecisions && UNASKED.test(line.toString("latin1", decision))))
      return false;
    calls.finish(id);
    return true;
  }

  return {
    skim(line) {
      const [, attached, role, type = role, result] = HEAD.exec(line.toString("latin1", 0, HEAD_BYTES)) ?? [];
      if (attached) return !offers.has(attached) && !HOOK_ROWS.test(attached) && attached !== "mcp_resource";
      if (type === "assistant") return recorder.isUnderstood && !line.includes(TOOL_USE);
      if (type === "api-request-shape") return !line.includes(MCP_TOOL);
      return result === undefined ? OTHER_ROWS.has(type ?? "") : skimResult(line, result);
    },

    row(row) {
      const { type } = row;
      recorder.startsIn(row.cwd);
      recorder.version = asString(row.version) ?? recorder.version;
      const read = conversation.get(type);
      const hasBody = row.message !== undefined || row.attachment !== undefined || type === "system";
      if (read && hasBody) {
        // Older clients keep a subagent's transcript beside the session's.
        if (!recorder.isUnderstood && row.isSidechain === true) recorder.isMain = false;
        if (recorder.at(row.timestamp)) read(row);
      } else if (type === "api-request-shape") {
        if (recorder.at(undefined)) describeTools(recorder, asRecord(row.shape).tools);
      } else if (type === "agent-setting") agent = asString(row.agentSetting);
      else return OTHER_ROWS.has(asString(type) ?? "");
      return true;
    },

    end() {
      calls.end();
      if (agent !== undefined && recorder.span.last > 0) recorder.use(keyOf("subagent", agent));
    },
  };
}
