// One exchange with the team server. Its answer is outside data like any other.
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod/mini";
import { shown } from "../audit/shown.ts";
import { decode } from "../formats/decode.ts";
import { parse } from "../formats/parse.ts";
import { send } from "../host/http.ts";
import { processEnv } from "../host/machine.ts";
import { numberSetting } from "../model/settings.ts";
import { problemSchema } from "./protocol.ts";
import type { TeamServer } from "./settings.ts";

/** A later try may work: soon, once a server that was too slow has caught up, or after the seconds that it asked for. */
type Again = "soon" | "later" | number;

export type Answer<Value> =
  | { readonly state: "answered"; readonly value: Value }
  /** `reason` is a printable clause that starts with "the team server". */
  | { readonly state: "failed"; readonly reason: string; readonly again?: Again };

interface Question<Value> {
  readonly path: string;
  readonly answer: z.ZodMiniType<Value>;
  /** Sent by POST. */
  readonly body?: string;
  /** With one, a request that may not have arrived is sent again. */
  readonly retryKey?: string;
  onWait?(seconds: number): void;
}

/** In seconds. */
const LONGEST_JITTER = 30;
const PATIENCE = 900;

const timeout = (): number => numberSetting(processEnv, "AGENT_CHECKUP_TIMEOUT") ?? 40;

/** `Retry-After` is a number of seconds or a date. */
function secondsIn(header = ""): number | undefined {
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(seconds, 1);
}

async function askOnce<Value>(
  { address, token }: TeamServer,
  question: Question<Value>,
): Promise<Answer<Value>> {
  const { path, body, retryKey } = question;
  const failed = (clause: string, again?: Again): Answer<Value> => ({
    state: "failed",
    reason: `the team server at ${address} ${shown(clause).replace(/\.$/, "")}`,
    again,
  });
  const reply = await send({
    url: address + path,
    method: body === undefined ? "GET" : "POST",
    headers: {
      authorization: `Bearer ${token}`,
      ...(body !== undefined && { "content-type": "application/json" }),
      ...(retryKey && { "idempotency-key": retryKey }),
    },
    body,
    // The server may itself wait 30 s for OSV.
    timeoutMs: timeout() * 1000,
  });
  if (reply.state === "failed")
    return failed(`is out of reach: ${reply.reason}`, reply.timedOut ? "later" : "soon");

  const { status } = reply;
  if (status >= 300 && status < 400) return failed("answered with a redirect, which is not followed");
  const parsed = parse(decode(reply.body).replaceAll(token, "<token>"), "json");
  const value = parsed.rejected ? undefined : parsed.value;
  if (status !== 200) {
    const problem = problemSchema.safeParse(value).data?.error;
    const again =
      status === 429 || status >= 500 ? (secondsIn(reply.headers["retry-after"]) ?? "soon") : undefined;
    return failed(`answered with status ${status}${problem ? `: ${problem}` : ""}`, again);
  }
  // Unlike parsing, this stops at the first fault, so a huge and wrong answer costs no time.
  return z.validate(question.answer, value)
    ? { state: "answered", value: question.answer.parse(value) }
    : failed("gave an answer that could not be understood");
}

/** Each pause is lengthened at random, or machines that were turned away together would return together. */
export async function ask<Value>(server: TeamServer, question: Question<Value>): Promise<Answer<Value>> {
  const deadline = Date.now() + (numberSetting(processEnv, "AGENT_CHECKUP_WAIT") ?? PATIENCE) * 1000;
  const pauses = {
    soon: [0.25, 1].values(),
    later: [0.25, 0.5, 1, 2, 4, 8].map((times) => times * timeout()).values(),
  };
  for (;;) {
    const answer = await askOnce(server, question);
    if (answer.state === "answered" || answer.again === undefined || !question.retryKey) return answer;
    const least = typeof answer.again === "number" ? answer.again : pauses[answer.again].next().value;
    if (least === undefined || Date.now() + least * 1000 > deadline) return answer;
    const seconds = least + Math.random() * Math.min(least, LONGEST_JITTER);
    if (answer.again !== "soon") question.onWait?.(Math.round(seconds));
    await sleep(seconds * 1000);
  }
}
