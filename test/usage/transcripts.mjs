// Made-up records in the shapes that Claude Code 2.1.358 writes, with its order of keys.
import { randomUUID } from "node:crypto";

export const daysAgo = (days) => Date.now() - days * 86_400_000;

export const APPROVED = { decision: "accept", source: "user_temporary", grantScope: "once" };
export const REFUSED = { decision: "reject", source: "user_reject" };
const UNASKED = { decision: "accept", source: "config" };

const USAGE = {
  input_tokens: 4,
  cache_creation_input_tokens: 310,
  cache_read_input_tokens: 48_000,
  output_tokens: 120,
  output_tokens_details: { thinking_tokens: 0 },
  server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
  service_tier: "standard",
  cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: 310 },
  inference_geo: "",
  iterations: [],
  speed: "standard",
};

/** Each method adds rows, a second later than the last, and gives the session again. */
export function session({ start = daysAgo(1), cwd = "@PROJECT@", version = "2.1.358" } = {}) {
  const sessionId = randomUUID();
  const rows = [];
  let time = start;
  let callId = "";

  function add(fields, after = {}) {
    time += 1000;
    const timestamp = new Date(time).toISOString();
    const head = { parentUuid: rows.at(-1)?.uuid ?? null, isSidechain: false };
    const tail = { userType: "external", entrypoint: "cli", cwd, sessionId, version, gitBranch: "main" };
    rows.push({ ...head, ...fields, uuid: randomUUID(), timestamp, ...after, ...tail });
    return self;
  }

  function assistant(block) {
    const id = `msg_${randomUUID()}`;
    const message = { id, type: "message", role: "assistant", model: "claude-opus-4-8", content: [block] };
    return add({ message: { ...message, usage: USAGE }, requestId: `req_${id}`, type: "assistant" });
  }

  const attach = (attachment) => add({ attachment, type: "attachment" });

  const self = {
    id: sessionId,
    rows,
    attach,
    other(row) {
      rows.push(row);
      return self;
    },
    prompt: (content) => add({ type: "user", message: { role: "user", content } }),
    typed: (name) =>
      self.prompt(`<command-message>${name}</command-message>\n<command-name>/${name}</command-name>`),
    reply: (text) => assistant({ type: "text", text }),
    /** `during` adds what comes between the call and its result. With a `decision` of null, none is recorded. */
    call(
      name,
      input = {},
      { result = "Done.", error = false, decision = UNASKED, during = () => self } = {},
    ) {
      callId = `toolu_${randomUUID()}`;
      self.other({ type: "call-started", toolUseId: callId, name, input });
      assistant({ type: "tool_use", id: callId, name, input });
      during();
      const isError = error || decision?.decision === "reject";
      const block = { tool_use_id: callId, type: "tool_result", content: result, is_error: isError };
      return add(
        { type: "user", message: { role: "user", content: [block] } },
        { toolUseResult: { stdout: result }, permissionDecision: decision ?? undefined },
      );
    },
    bash: (command, decision) => self.call("Bash", { command }, { decision }),
    hook: (hookName, command, { error = "", ms = 20, content = "" } = {}) =>
      attach({
        type: error ? "hook_non_blocking_error" : "hook_success",
        hookName,
        toolUseID: callId,
        hookEvent: hookName.split(":")[0],
        content,
        stderr: error && `Failed with non-blocking status code: ${error}`,
        exitCode: error ? 1 : 0,
        command,
        durationMs: ms,
      }),
    /** Names to descriptions. */
    skills: (skills) =>
      attach({
        type: "skill_listing",
        content: Object.entries(skills)
          .map(([name, description]) => `- ${name}${description && `: ${description}`}`)
          .join("\n"),
        isInitial: true,
        names: Object.keys(skills),
      }),
    instructions: (server, text) =>
      attach({
        type: "mcp_instructions_delta",
        addedNames: [server],
        addedBlocks: [`## ${server}\n${text}`],
      }),
    tool: (name, description) => attach({ type: "deferred_tools_record", entries: [{ name, description }] }),
    text: () => rows.map((row) => `${JSON.stringify(row)}\n`).join(""),
    file: (name = sessionId) => ({ [`~/.claude/projects/-project/${name}.jsonl`]: self.text() }),
  };
  return self;
}

/** `amount` sessions, spread evenly over the last `days`. */
export const sessions = (amount, days, fill, options = {}) =>
  Object.assign(
    {},
    ...Array.from({ length: amount }, (_, index) =>
      fill(
        session({ start: daysAgo(1 + (days * index) / Math.max(1, amount - 1)), ...options }),
        index,
      ).file(),
    ),
  );

/** The log of one connection. Without an `error` it succeeds. */
export function connection(
  server,
  days,
  { error = "", stderr = "", ms = 300, cwd = "@PROJECT@", folder = "-any" } = {},
) {
  const timestamp = new Date(daysAgo(days)).toISOString();
  const rows = [
    { debug: "Starting connection with timeout of 30000ms", event: "dial_start" },
    ...(stderr ? [{ error: `Server stderr: ${stderr}`, event: "server_stderr" }] : []),
    error
      ? { error: `Connection failed (CONNECTION_CLOSED): ${error}`, event: "dial_failed" }
      : { debug: `Successfully connected (transport: stdio) in ${ms}ms` },
  ];
  const path = `~/.cache/claude-cli-nodejs/${folder}/mcp-logs-${server}/${timestamp.replace(/[:.]/g, "-")}.jsonl`;
  return { [path]: rows.map((row) => `${JSON.stringify({ ...row, timestamp, cwd })}\n`).join("") };
}
