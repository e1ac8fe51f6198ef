import * as z from "zod/mini";
import { problemSchema } from "../../../src/team/protocol.ts";
import { version } from "../../package.json";
import type { Endpoint } from "./endpoints/endpoint.ts";
import { ENDPOINTS } from "./endpoints/index.ts";

function schemaOf(schema: z.ZodMiniType) {
  // The input form leaves the objects of an answer open, since later releases may add fields.
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io: "input" });
  return described;
}

const json = (schema: z.ZodMiniType) => ({ "application/json": { schema: schemaOf(schema) } });

function operationOf({ method, role, summary, input, headers = {}, answer }: Endpoint) {
  const { properties = {}, required = [] } = method === "get" ? schemaOf(input) : {};
  return {
    summary,
    description: `Needs the role ${role} or a stronger one.`,
    security: [{ token: [] }],
    parameters: [
      ...Object.entries(properties).map(([name, schema]) => ({
        name,
        in: "query",
        required: required.includes(name),
        schema,
      })),
      ...Object.entries(headers).map(([name, description]) => ({
        name,
        in: "header",
        description,
        schema: { type: "string" },
      })),
    ],
    requestBody: method === "get" ? undefined : { required: true, content: json(input) },
    responses: {
      200: { description: "Done", content: json(answer) },
      "4XX": { description: "Refused, with the reason", content: json(problemSchema) },
    },
  };
}

export function openApiDocument() {
  const paths: Record<string, Record<string, unknown>> = {
    "/health": {
      get: {
        summary: "Whether this replica can write to its database, with room on the disk",
        responses: { 200: { description: "It can" }, 503: { description: "It cannot" } },
      },
    },
  };
  for (const endpoint of ENDPOINTS) {
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method]: operationOf(endpoint) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "agent-checkup-server", version },
    paths,
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
