// What `usage` prints, and the source of its published JSON Schema. Import only types from here at run time.
import * as z from "zod/mini";
import { AGENT_IDS } from "./agent.ts";
import { KINDS } from "./item.ts";

const text = z.string();
/** Null is what the records cannot tell. */
const amount = z.nullable(z.int());
const time = z.nullable(text);

/** Which transcripts were read. */
export const sessionsSchema = z.object({
  days: z.int(),
  sessions: z.int(),
  from: time,
  to: time,
  /** The last three count lines that were skipped: cut, past the limit, or of an unknown kind. */
  read: z.object({ files: z.int(), bytes: z.int(), broken: z.int(), tooLong: z.int(), unknown: z.int() }),
  notRead: z.array(z.object({ path: text, reason: text })),
  /** A server's instructions or a tool's description that differed between sessions. */
  changes: z.array(z.object({ id: text, name: text, what: text, at: text })),
});

const item = z.object({
  id: text,
  kind: z.enum(KINDS),
  name: text,
  agents: z.array(z.enum(AGENT_IDS)),
  parent: z.optional(text),
  /** The program or host that a hook or server starts. */
  runs: z.optional(text),
  active: z.boolean(),
  /** For a hook, the runs that left a row. */
  uses: amount,
  lastUsed: time,
  /** The sessions that were told of it. */
  offered: amount,
  /** The events that a hook matched. */
  events: amount,
  /** What it adds to a session. */
  tokens: amount,
  measured: z.boolean(),
  failures: amount,
  lastError: z.nullable(text),
  /** Medians: of a hook's or subagent's runs or a server's connections, and of a server's calls. */
  ms: amount,
  callMs: amount,
  failing: z.boolean(),
  slow: z.boolean(),
  /** Offered often enough to tell, and not used in the period. */
  idle: z.boolean(),
  /** Idle, and no use is on record at all. */
  unused: z.boolean(),
  /** What to run about it. */
  command: z.optional(text),
});

export const suggestionSchema = z.object({ rule: text, approved: z.int(), file: text });

export const usageSchema = z.object({
  schema: z.literal("agent-checkup/usage/v1"),
  version: text,
  generatedAt: text,
  home: text,
  ...sessionsSchema.shape,
  agents: z.array(
    z.object({
      id: z.enum(AGENT_IDS),
      name: text,
      sessions: z.int(),
      /** What a session in the first project pays before its first prompt. */
      tokens: amount,
      /** The answers to permission prompts. */
      approved: amount,
      refused: amount,
    }),
  ),
  items: z.array(item),
  suggestions: z.array(suggestionSchema),
  /** What `disable --unused` would take off each session. */
  unusedTokens: z.int(),
  /** Prompts approved in folders that were not checked, for which nothing is suggested. */
  approvedElsewhere: z.int(),
});

export type Usage = z.infer<typeof usageSchema>;
export type UsageItem = z.infer<typeof item>;
export type Sessions = z.infer<typeof sessionsSchema>;
export type Suggestion = z.infer<typeof suggestionSchema>;
