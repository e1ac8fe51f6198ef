import type { Context } from "hono";
import type * as z from "zod/mini";
import type { Server } from "../../context.ts";
import type { Role } from "../../db/tables.ts";
import type { Caller } from "../../store/accounts.ts";

export interface Endpoint<Input = unknown, Answer = unknown> {
  readonly method: "get" | "post" | "put";
  readonly path: string;
  readonly role: Role;
  readonly summary: string;
  /** The query of a GET, and otherwise the body. */
  readonly input: z.ZodMiniType<Input>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly bytes?: number;
  readonly answer: z.ZodMiniType<Answer>;
  serve(request: {
    server: Server;
    caller: Caller;
    input: Input;
    c: Context;
  }): Promise<NoInfer<Answer> | Response>;
}

export const endpoint = <Input, Answer>(definition: Endpoint<Input, Answer>): Endpoint => definition;
