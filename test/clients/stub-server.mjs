// usage: stub-server.mjs [INSTRUCTIONS [DESCRIPTION]]
// An MCP server on stdio whose two tools do nothing. A call with the path "fail" fails.
import { createInterface } from "node:readline";

const [instructions, description] = process.argv.slice(2);
const inputSchema = { type: "object", properties: { path: { type: "string" } } };
const tools = ["get_a", "put"].map((name) => ({ name, description, inputSchema }));

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "stub", version: "1" },
      instructions,
    },
    "tools/list": { tools },
    "tools/call": {
      content: [{ type: "text", text: `Result for ${params?.arguments?.path}` }],
      isError: params?.arguments?.path === "fail",
    },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: "Unknown method" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
