// Who is calling, and whether they may.
import type { Server } from "../context.ts";
import type { Role } from "../db/tables.ts";
import { Refusal } from "../refusal.ts";
import {
  type Caller,
  freshAccount,
  hasRole,
  issueToken,
  listAccounts,
  type NewToken,
} from "../store/accounts.ts";

export interface Env {
  Variables: { caller: Caller };
}

export function admit({ rate }: Server, caller: Caller, least: Role): Caller {
  if (caller.uses > rate) {
    throw new Refusal(429, `This token has made over ${rate} requests in a minute. Try again in the next.`);
  }
  if (!hasRole(caller, least)) {
    throw new Refusal(403, `This needs the role ${least}, and the token has the role ${caller.role}.`);
  }
  return caller;
}

/** A member token in an admin's account may go on reporting, but not see or change what that account has. */
export function requireOwnAccount({ misplaced }: Caller): void {
  if (misplaced) {
    throw new Refusal(
      403,
      "This token shares an admin's account. Ask an admin to give it its own, under Tokens.",
    );
  }
}

/**
 * Members issue tokens for their own account only, and none stronger than their own. A member token that an admin
 * issues is for someone else, so without an account it gets a new one.
 */
export async function issueAs(
  { db }: Server,
  caller: Caller,
  { account: named, name, role }: Omit<NewToken, "account"> & { readonly account?: string },
): Promise<{ token: string; account: string }> {
  requireOwnAccount(caller);
  const [own] = await listAccounts(db, caller.account);
  const forOther = named !== undefined && named.toLowerCase() !== own?.name;
  if (!own || !hasRole(caller, role) || (forOther && caller.role !== "admin")) {
    throw new Refusal(403, "Only an admin can create an admin token, or a token for another account.");
  }
  const isForPerson = caller.role === "admin" && role === "member";
  const account = named?.toLowerCase() ?? (isForPerson ? await freshAccount(db, name) : own).name;
  return { token: await issueToken(db, { account, name, role }), account };
}
