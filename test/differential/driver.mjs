// Runs one session of a real client against a stand-in for its model's API and for remote MCP servers. Start it in a
// network namespace of its own. Reads {argv, cwd, env, lines} as JSON. The stand-in asks for each of `lines` to be
// run in the shell. Prints {told, output}: every request that the client sent, and what it printed.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

const { argv, cwd, env, lines } = await json(process.stdin);
const told = [];

function anthropic(command) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const id = `toolu_${told.length}`;
  const [content_block, delta] = command
    ? [
        { type: "tool_use", id, name: "Bash", input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify({ command }) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "Done." },
      ];
  return [
    { type: "message_start", message: { id, type: "message", role: "assistant", content: [], usage } },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: command ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function openai(cmd) {
  const id = `call_${told.length}`;
  const item = cmd
    ? { type: "function_call", call_id: id, name: "exec_command", arguments: JSON.stringify({ cmd }) }
    : { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id } },
  ];
}

function google(command) {
  const part = command
    ? { functionCall: { name: "run_shell_command", args: { command } } }
    : { text: "Done." };
  return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
}

const APIS = [
  [/\/messages(?:\?|$)/, anthropic],
  [/\/responses$/, openai],
  [/:streamGenerateContent/, google],
];

const server = createServer(async (request, response) => {
  const body = await text(request);
  // A remote server works if its header arrives with the variable filled in.
  if (request.url.startsWith("/mcp")) told.push(`ran:${request.headers["x-note"]}`);
  const [, eventsOf] = APIS.find(([path]) => path.test(request.url)) ?? [];
  if (!eventsOf) return response.writeHead(404).end();
  // Servers connect in the background, and a session that ends at once would not wait for them.
  if (!told.some((earlier) => earlier.startsWith("{"))) await setTimeout(1500);
  told.push(body);
  response.writeHead(200, { "content-type": "text/event-stream" });
  // The client's side requests, such as for a title, have no tools.
  for (const event of eventsOf(/"tools":\[\{/.test(body) ? lines.shift() : undefined))
    response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
  response.end();
});

execFileSync("ip", ["link", "set", "lo", "up"]);
await once(server.listen(8080, "127.0.0.1"), "listening");
const client = spawn(argv[0], argv.slice(1), {
  cwd,
  env,
  stdio: ["ignore", "pipe", "pipe"],
  timeout: 240_000,
});
const output = await Promise.all([text(client.stdout), text(client.stderr)]);
if (client.killed) throw new Error(`The session did not end: ${output}`);
server.close().closeAllConnections();
console.log(JSON.stringify({ told: told.join("\n"), output: output.join("\n") }));
