// Accounts, their tokens and their sessions. Secrets are 256 random bits, so a plain hash protects them.
import { hash, randomBytes } from "node:crypto";
import { type Statement, write } from "../db/statement.ts";
import { type Database, ROLES, type Role } from "../db/tables.ts";
import { Refusal } from "../refusal.ts";
import { ago, DAY, HOUR, now, thisMinute } from "../time.ts";
import { countOne } from "./counters.ts";

export const SESSION_LIFE = 12 * HOUR;

export interface Caller {
  readonly token: string;
  readonly account: string;
  readonly role: Role;
  /** Its requests in this minute, this one included. */
  readonly uses: number;
  /** 1 if it shares an admin's account, whose machines and tokens are not its own. */
  readonly misplaced: number;
}

export interface NewToken {
  /** The account's name. It is created if it is new. */
  readonly account: string;
  readonly name: string;
  readonly role: Role;
}

export const hasRole = ({ role }: Pick<Caller, "role">, least: Role): boolean =>
  ROLES.indexOf(role) >= ROLES.indexOf(least);

const newId = (): string => randomBytes(12).toString("hex");
const newSecret = (): string => randomBytes(32).toString("hex");
const digest = (secret: string): string => hash("sha256", secret);

const FOUNDER = "admin";

/** Creates an account that nothing belongs to yet, with a number after its name if that is taken. */
export async function freshAccount(db: Database, wished: string): Promise<{ id: string; name: string }> {
  for (let number = 1; ; number++) {
    const name = (number === 1 ? wished : `${wished.slice(0, 56)} ${number}`).toLowerCase();
    const made = await db
      .insertInto("accounts")
      .values({ id: newId(), name, created_at: now() })
      .onConflict((conflict) => conflict.doNothing())
      .returning(["id", "name"])
      .executeTakeFirst();
    if (made) return made;
  }
}

/** Gives the secret, which cannot be recovered later. */
export async function issueToken(db: Database, { account, name, role }: NewToken): Promise<string> {
  if (role === "member" && account.toLowerCase() === FOUNDER) {
    throw new Refusal(
      400,
      `A member of the account ${FOUNDER} would see and control its machines and tokens. Name the person's own account.`,
    );
  }
  const secret = `acu_${newSecret()}`;
  const { id } = await db
    .insertInto("accounts")
    .values({ id: newId(), name: account.toLowerCase(), created_at: now() })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ name: account.toLowerCase() }))
    .returning("id")
    .executeTakeFirstOrThrow();
  await db
    .insertInto("tokens")
    .values({ id: newId(), account_id: id, hash: digest(secret), name, role, created_at: now(), uses: 0 })
    .execute();
  return secret;
}

/** Of all the processes that ever start on a database, one gets a token. */
export function firstAdminToken(db: Database): Promise<string | undefined> {
  return db.transaction().execute(async (tx) => {
    const claimed = await tx
      .insertInto("settings")
      .values({ name: "founded", value: now() })
      .onConflict((conflict) => conflict.doNothing())
      .returning("name")
      .executeTakeFirst();
    return claimed && issueToken(tx, { account: FOUNDER, name: "first token", role: "admin" });
  });
}

/** Whether a server has ever started on this database. */
export async function isFounded(db: Database): Promise<boolean> {
  const row = await db.selectFrom("settings").select("name").where("name", "=", "founded").executeTakeFirst();
  return row !== undefined;
}

function countUse(which: string): Statement {
  const update = (more: string): string =>
    `update tokens set ${countOne("tokens", "used_at", "uses")} where revoked_at is null and ${which} ${more}
     returning id as token, account_id as account, role, uses, misplaced`;
  // A count is not worth a wait for the disk, least of all when a whole fleet shares the token.
  return {
    postgres: update("and set_config('synchronous_commit', 'off', true) = 'off'"),
    sqlite: update(""),
  };
}

const COUNT_USE = {
  token: countUse("hash = :hash"),
  session: countUse("id = (select token_id from sessions where hash = :hash and expires_at > :now)"),
};

/** Identifies a caller and counts the request, in one statement. */
export async function useCredential(
  db: Database,
  kind: keyof typeof COUNT_USE,
  secret: string,
): Promise<Caller | undefined> {
  return (
    await write<Caller>(db, [COUNT_USE[kind]], { hash: digest(secret), period: thisMinute(), now: now() })
  )[0];
}

export async function openSession(db: Database, { token }: Caller): Promise<string> {
  const secret = newSecret();
  await db
    .insertInto("sessions")
    .values({ hash: digest(secret), token_id: token, expires_at: ago(-SESSION_LIFE) })
    .execute();
  return secret;
}

export async function closeSession(db: Database, secret: string): Promise<void> {
  await db.deleteFrom("sessions").where("hash", "=", digest(secret)).execute();
}

export async function sweepExpired(db: Database): Promise<void> {
  await db.deleteFrom("sessions").where("expires_at", "<", now()).execute();
  await db
    .deleteFrom("counters")
    .where("period", "<", ago(2 * DAY))
    .execute();
}

/** The one account that a caller may see; absent for an admin, who sees all. */
export const confinedTo = (caller: Caller): string | undefined =>
  caller.role === "admin" ? undefined : caller.account;

export function listAccounts(db: Database, only?: string) {
  return db
    .selectFrom("accounts")
    .select(["id", "name"])
    .select((row) =>
      row
        .selectFrom("machines")
        .select(row.fn.countAll().as("all"))
        .whereRef("account_id", "=", "accounts.id")
        .where("moved_at", "is", null)
        .as("machines"),
    )
    .$if(only !== undefined, (query) => query.where("id", "=", only ?? ""))
    .orderBy("name")
    .execute();
}

export function listTokens(db: Database, only?: string) {
  return db
    .selectFrom("tokens")
    .innerJoin("accounts", "accounts.id", "account_id")
    .select(["tokens.id", "tokens.name", "accounts.name as account", "role", "tokens.created_at"])
    .select(["used_at", "revoked_at", "misplaced"])
    .$if(only !== undefined, (query) => query.where("account_id", "=", only ?? ""))
    .orderBy("accounts.name")
    .orderBy("tokens.created_at")
    .execute();
}

export const misplacedTokens = (db: Database) =>
  db
    .selectFrom("tokens")
    .select(["id", "name"])
    .where("misplaced", "=", 1)
    .where("revoked_at", "is", null)
    .orderBy("name");

/** Its machines follow as each of them reports. */
export function giveOwnAccount(db: Database, id: string): Promise<void> {
  return db.transaction().execute(async (tx) => {
    const token = await misplacedTokens(tx).where("id", "=", id).executeTakeFirst();
    if (!token) throw new Refusal(404, "There is no such token in an admin's account.");
    const account = await freshAccount(tx, token.name);
    await tx
      .updateTable("tokens")
      .set({ account_id: account.id, misplaced: 0 })
      .where("id", "=", id)
      .execute();
  });
}

const liveAdminTokens = (db: Database) =>
  db.selectFrom("tokens").select("id").where("role", "=", "admin").where("revoked_at", "is", null).limit(1);

/** Undoes a removal that would lock every admin out. Such removals take turns, on the lock of one row. */
function keepingAnAdmin(db: Database, remove: (tx: Database) => Promise<unknown>): Promise<void> {
  return db.transaction().execute(async (tx) => {
    await tx.updateTable("settings").set({ name: "founded" }).where("name", "=", "founded").execute();
    if (!(await remove(tx))) throw new Refusal(404, "There is no such token or account.");
    if (!(await liveAdminTokens(tx).executeTakeFirst())) {
      throw new Refusal(409, "That would remove the last admin token. Create another one first.");
    }
  });
}

export function revokeToken(db: Database, caller: Caller, id: string): Promise<void> {
  return keepingAnAdmin(db, (tx) =>
    tx
      .updateTable("tokens")
      .set((row) => ({ revoked_at: row.fn.coalesce("revoked_at", row.val(now())) }))
      .where("id", "=", id)
      .$if(caller.role !== "admin", (query) =>
        query.where("account_id", "=", caller.account).where("role", "!=", "admin"),
      )
      .returning("id")
      .executeTakeFirst(),
  );
}

/** Its tokens, sessions, machines, runs and holdings go with it. */
export function deleteAccount(db: Database, caller: Caller, id: string): Promise<void> {
  return keepingAnAdmin(db, async (tx) => {
    if (
      caller.role !== "admin" &&
      (await liveAdminTokens(tx).where("account_id", "=", id).executeTakeFirst())
    ) {
      throw new Refusal(403, "This account has an admin token. Sign in with that to delete it.");
    }
    await tx.deleteFrom("counters").where("name", "like", `%:${id}`).execute();
    return tx.deleteFrom("accounts").where("id", "=", id).returning("id").executeTakeFirst();
  });
}
