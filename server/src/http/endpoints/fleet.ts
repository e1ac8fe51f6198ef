import * as z from "zod/mini";
import { KINDS } from "../../../../src/model/item.ts";
import { SEVERITIES } from "../../../../src/model/rule.ts";
import { exportFleet, exportSchema, rowSchema } from "../../export.ts";
import { queryOf } from "../../match/query.ts";
import { PAGE } from "../../store/machines.ts";
import { searchFleet } from "../../store/search.ts";
import { issueAs } from "../access.ts";
import { newTokenSchema, searchSchema } from "../input.ts";
import { endpoint } from "./endpoint.ts";

const text = z.nullable(z.string());

export const search = endpoint({
  method: "get",
  path: "/v1/fleet/search",
  role: "admin",
  summary: "Who has this plugin, server, version or finding",
  input: searchSchema,
  answer: z.object({
    machines: z.int(),
    unpinned: z
      .int()
      .check(z.describe("Further machines, whose install is not pinned and may be that version")),
    exact: z.boolean().check(z.describe("Whether every machine was counted")),
    matches: z.array(
      z.object({
        machine: z.string(),
        label: text,
        account: text,
        seen_at: z.string(),
        kind: z.enum(KINDS),
        name: z.string(),
        source: text,
        plugin: text,
        version: text,
        off: z.boolean(),
        unpinned: z.boolean().check(z.describe("It only may be that version")),
        resolved: text.check(z.describe("The release that the registry last gave for it")),
        severity: z.nullable(z.enum(SEVERITIES)).check(z.describe("In a search for a rule")),
      }),
    ),
    next: text,
  }),
  async serve({ server, input }) {
    const page = Number(input.after ?? 0) + 1;
    const { matches, ...counts } = await searchFleet(server.db, queryOf(input), page);
    return {
      ...counts,
      exact: true,
      matches: matches.slice(0, PAGE),
      next: matches.length > PAGE ? `${page}` : null,
    };
  },
});

export const exportRows = endpoint({
  method: "get",
  path: "/v1/fleet/export",
  role: "admin",
  summary: "A row for each item and finding of each machine's newest run, streamed as JSON or CSV",
  input: exportSchema,
  answer: z.array(rowSchema),
  serve: async ({ server, input, c }) => exportFleet(c, server.db, input),
});

export const createToken = endpoint({
  method: "post",
  path: "/v1/tokens",
  role: "member",
  summary: "Create a token. It is shown this once",
  input: newTokenSchema,
  answer: z.object({ token: z.string(), account: z.string() }),
  serve: ({ server, caller, input }) => issueAs(server, caller, input),
});
