import * as z from "zod/mini";
import { usageSchema } from "../../src/model/usage.ts";

const schema = { title: "agent-checkup/usage/v1", ...z.toJSONSchema(usageSchema, { io: "input" }) };

export const generated = { "schema/usage.v1.json": `${JSON.stringify(schema, null, 2)}\n` };
