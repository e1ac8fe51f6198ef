// A stand-in for the model APIs of Claude Code, Codex and Gemini CLI, on loopback. It asks for the given tool
// calls one after another, and then says `reply`.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

function* messagesEvents(call, id, reply) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = call
    ? [
        { type: "tool_use", id: `toolu_${id}`, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: reply },
      ];
  const message = { id: `msg_${id}${block.type}`, type: "message", role: "assistant", model: "stand-in" };
  yield { type: "message_start", message: { ...message, content: [], usage } };
  yield { type: "content_block_start", index: 0, content_block: block };
  yield { type: "content_block_delta", index: 0, delta };
  yield { type: "content_block_stop", index: 0 };
  yield { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage };
  yield { type: "message_stop" };
}

function* responsesEvents(call, id, reply) {
  const { input, ...named } = call ?? {};
  const item = call
    ? { type: "function_call", call_id: `call_${id}`, arguments: JSON.stringify(input), ...named }
    : { type: "message", role: "assistant", content: [{ type: "output_text", text: reply }] };
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
  yield { type: "response.created", response: { id: `resp_${id}` } };
  yield { type: "response.output_item.done", item };
  yield { type: "response.completed", response: { id: `resp_${id}`, usage } };
}

function* geminiEvents(call, _, reply) {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: reply };
  yield {
    candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
  };
}

const APIS = [
  [/^\/v1\/messages(?:\?|$)/, messagesEvents, ({ messages, tools }) => tools?.length > 0 && messages],
  [/\/responses$/, responsesEvents, ({ input }) => input],
  [/:streamGenerateContent/, geminiEvents, ({ contents }) => contents],
];

/**
 * Start it in a network namespace of its own. Only a conversation that holds `marker` gets the calls, so
 * subagents and the client's own side requests get none. `@PORT@` in a call stands for the stand-in's port.
 */
export async function startStandIn({ calls, marker, reply = "Done.", idPrefix = "" }) {
  const requests = [];
  let asked = 0;
  let others = 0;
  const server = createServer(async (request, response) => {
    const [, eventsOf, conversationOf] = APIS.find(([path]) => path.test(request.url)) ?? [];
    if (!eventsOf || request.method !== "POST") return response.writeHead(404).end();
    const body = await json(request);
    const isMain = JSON.stringify(conversationOf(body) || "").includes(marker);
    if (isMain) requests.push(body);
    const next = isMain ? calls[asked] : undefined;
    const call = next && JSON.parse(JSON.stringify(next).replaceAll("@PORT@", port));
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of eventsOf(call, idPrefix + (call ? asked++ : `end${others++}`), reply))
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  execFileSync("ip", ["link", "set", "lo", "up"], { env: { PATH: `${process.env.PATH}:/usr/sbin` } });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return {
    url: `http://127.0.0.1:${port}`,
    /** The bodies that the client sent in the main conversation. */
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
