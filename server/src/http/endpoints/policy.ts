import * as z from "zod/mini";
import { parseKey } from "../../../../src/model/source-key.ts";
import { conclude } from "../../../../src/sources/assess.ts";
import { decide } from "../../../../src/sources/decide.ts";
import { leakIn } from "../../../../src/team/leaks.ts";
import { preflightRequestSchema, preflightSchema } from "../../../../src/team/protocol.ts";
import { assessFor } from "../../lookups.ts";
import { policySchema, readPolicy, writePolicy } from "../../policy/index.ts";
import { lineSchema, linesOf, tidied, withHits } from "../../policy/review.ts";
import { Refusal } from "../../refusal.ts";
import { rejudgeByPolicy } from "../../store/rejudge.ts";
import { endpoint } from "./endpoint.ts";

export const preflight = endpoint({
  method: "post",
  path: "/v1/preflight",
  role: "report-only",
  summary: "Decide on sources before they are fetched, under the team's policy",
  input: preflightRequestSchema,
  answer: preflightSchema,
  async serve({ server, caller, input }) {
    const keys = input.sources.map((source, index) => {
      const key = parseKey(source);
      if (key && leakIn(key.name) !== "a token") return key;
      throw new Refusal(
        400,
        `sources[${index}] is no source key. Write it like npm:name@1.2.3 or github:owner/repo.`,
      );
    });
    const policy = await readPolicy(server.db);
    const { assessments } = await assessFor(server, caller.account, keys);
    return decide(
      assessments.map((assessment, index) => {
        const { name, version, path = "" } = input.plugins?.[index] ?? {};
        if (name === undefined || assessment.verdict === "BLOCK") return assessment;
        const signals = policy.prohibitions({ source: input.sources[index], plugin: name, version, path });
        return signals.length > 0 ? conclude(`plugin:${name}`, signals, policy.document.profile) : assessment;
      }),
    );
  },
});

export const getPolicy = endpoint({
  method: "get",
  path: "/v1/policy",
  role: "member",
  summary: "The team's policy, with an ETag",
  input: z.object({}),
  answer: policySchema,
  async serve({ server, c }) {
    const { document, revision } = await readPolicy(server.db);
    c.header("etag", `"${revision}"`);
    return document;
  },
});

export const putPolicy = endpoint({
  method: "put",
  path: "/v1/policy",
  role: "admin",
  summary: "Replace the policy, and judge every machine again",
  input: policySchema,
  headers: {
    "If-Match": "The ETag of the policy that was edited. If it has changed since, the answer is 412",
  },
  answer: policySchema,
  async serve({ server: { db, wake }, input, c }) {
    const edited = c.req.header("if-match") ?? "*";
    for (;;) {
      const current = await readPolicy(db);
      if (edited !== "*" && !edited.includes(`"${current.revision}"`))
        throw new Refusal(
          412,
          "The policy has changed since it was read. Read it again, and repeat the edit.",
        );
      const lines = linesOf(input, current);
      const refused = lines.find((line) => line.refused);
      if (refused) throw new Refusal(400, `Entry ${refused.number} of "${refused.list}": ${refused.problem}`);
      const document = tidied(input, lines);
      if (!(await writePolicy(db, document, current))) continue;
      await rejudgeByPolicy(db);
      wake();
      return document;
    }
  },
});

export const previewPolicy = endpoint({
  method: "post",
  path: "/v1/policy/preview",
  role: "admin",
  summary: "How each line of a policy would be read, and how many machines it would hit. Nothing is saved",
  input: policySchema,
  answer: z.object({ lines: z.array(lineSchema) }),
  serve: async ({ server: { db }, input }) => ({
    lines: await withHits(db, linesOf(input, await readPolicy(db))),
  }),
});
