// Runs one session of a real client against the stand-in. Start it in a network namespace of its own.
// Reads {client, binary, cwd, env, args, calls, prompt, reply} as JSON, and prints {answers, requests, output}.
// Claude Code's prompts are refused, but for a call that has `approve`; `answers` has a {decision, detail} for each.
import { spawn } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { json, text } from "node:stream/consumers";
import { startStandIn } from "./stand-in.mjs";

const {
  client = "claude",
  binary,
  cwd,
  env,
  args = [],
  calls = [],
  prompt,
  reply,
} = await json(process.stdin);
const idPrefix = `${randomBytes(6).toString("hex")}_`;
const marker = `Make the calls ${idPrefix}.`;
const opening = prompt ? `${prompt} ${marker}` : marker;
const standIn = await startStandIn({
  calls: calls.map(({ approve, ...call }) => call),
  marker,
  reply,
  idPrefix,
});

const start = (words, variables) =>
  spawn(binary, words, {
    cwd,
    env: { ...env, ...variables },
    stdio: ["pipe", "pipe", "inherit"],
    timeout: 200_000,
  });

async function outputOf(child) {
  child.stdin.end();
  return { output: await text(child.stdout) };
}

function codex() {
  const provider = `{name="stand-in",base_url="${standIn.url}/v1",wire_api="responses"}`;
  const settings = ["-c", `model_providers.stand-in=${provider}`, "-c", 'model_provider="stand-in"'];
  return outputOf(start(["exec", "--skip-git-repo-check", ...settings, ...args, opening]));
}

const gemini = () =>
  outputOf(
    start([...args, "-p", opening], { GOOGLE_GEMINI_BASE_URL: standIn.url, GEMINI_API_KEY: "stand-in" }),
  );

const STREAMS =
  "-p --verbose --input-format stream-json --output-format stream-json --permission-prompt-tool stdio";

async function claude() {
  const child = start([...STREAMS.split(" "), ...args], {
    ANTHROPIC_BASE_URL: standIn.url,
    ANTHROPIC_API_KEY: "stand-in",
  });
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  // Servers connect in the background, so the prompt waits until none is pending.
  const askForServers = () =>
    send({ type: "control_request", request_id: randomUUID(), request: { subtype: "mcp_status" } });
  askForServers();

  const ids = calls.map((_, index) => `toolu_${idPrefix}${index}`);
  const prompts = new Map();
  const results = new Map();
  const denials = [];
  let output = "";
  for await (const line of createInterface({ input: child.stdout })) {
    output += `${line}\n`;
    const { type, request, request_id, message, permission_denials, response: status } = JSON.parse(line);
    if (type === "control_response") {
      if (status.response?.mcpServers?.some((server) => server.status === "pending"))
        setTimeout(askForServers, 100);
      else send({ type: "user", message: { role: "user", content: opening } });
    }
    if (request?.subtype === "can_use_tool") {
      prompts.set(request.tool_use_id, request.decision_reason ?? "");
      const response = calls[ids.indexOf(request.tool_use_id)]?.approve
        ? { behavior: "allow", updatedInput: request.input }
        : { behavior: "deny", message: "No." };
      send({ type: "control_response", response: { subtype: "success", request_id, response } });
    }
    if (type === "user") for (const block of message.content) results.set(block.tool_use_id, block);
    if (type === "result") {
      denials.push(...permission_denials.map((denial) => denial.tool_use_id));
      child.stdin.end();
    }
  }
  if (ids.some((id) => !results.has(id))) throw new Error(`The session ended after ${results.size} calls.`);

  function answerTo(id) {
    if (prompts.has(id)) return { decision: "ask", detail: prompts.get(id) };
    const detail = JSON.stringify(results.get(id).content);
    // A tool that is taken away, or that refuses its input, is not listed among the denials.
    const isRefused = denials.includes(id) || /<tool_use_error>|denied by permission rule/.test(detail);
    return { decision: isRefused ? "deny" : "allow", detail };
  }
  return { answers: ids.map(answerTo), output };
}

try {
  const result = await { claude, codex, gemini }[client]();
  console.log(JSON.stringify({ ...result, requests: standIn.requests }));
} finally {
  standIn.close();
}
