import * as z from "zod/mini";
import { ACTIONS, PROFILES } from "./score.ts";

/** What came of `scan --send`. All but the address and the size is the server's answer. */
export const sentSchema = z.discriminatedUnion("state", [
  z.object({
    state: z.literal("sent"),
    server: z.string(),
    bytes: z.int(),
    score: z.nullable(z.int()),
    action: z.nullable(z.enum(ACTIONS)),
    profile: z.enum(PROFILES),
    partial: z.boolean(),
    unassessed: z.array(z.object({ source: z.string(), why: z.string() })),
  }),
  z.object({ state: z.literal("failed"), reason: z.string() }),
]);

export type Sent = z.infer<typeof sentSchema>;
