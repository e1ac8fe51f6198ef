// Never edit a released migration: add the next one.
import { type CreateTableBuilder, type Kysely, type Migration, type RawBuilder, sql } from "kysely";

function buildersFor(db: Kysely<unknown>, bytewise: RawBuilder<unknown>) {
  type Table = CreateTableBuilder<string, string>;
  const table = (name: string, texts: string[], integers: string[] = []): Table => {
    let built: Table = db.schema.createTable(name);
    for (const column of [...texts, ...integers]) {
      const type = texts.includes(column) ? bytewise : "integer";
      built = built.addColumn(column.replace("?", ""), type, (c) => (column.endsWith("?") ? c : c.notNull()));
    }
    return built;
  };
  const owned = (built: Table, column: string, owner: string): Table =>
    built.addForeignKeyConstraint(`${column}_exists`, [column], owner, ["id"], (key) =>
      key.onDelete("cascade"),
    );
  const index = (on: string, ...columns: string[]) =>
    db.schema.createIndex(`${on}_by_${columns[0]}`).on(on).columns(columns);

  return { table, owned, index };
}

/** `bytewise` is a text type that sorts by bytes, so that a range of an index is a prefix search. */
export const migrationsFor = (bytewise: RawBuilder<unknown>): Record<string, Migration> => ({
  "0001-fleet": {
    async up(db: Kysely<unknown>) {
      const { table, owned, index } = buildersFor(db, bytewise);
      const tokens = table(
        "tokens",
        ["id", "account_id", "hash", "name", "role", "created_at", "revoked_at?", "used_at?"],
        ["uses"],
      );
      const machines = table(
        "machines",
        [
          "id",
          "account_id",
          "label?",
          "platform",
          "seen_at",
          "grade",
          "action?",
          "concerns",
          "digest",
          "held",
        ],
        ["score?", "partial", "rank", "runs"],
      );
      const runs = table(
        "runs",
        ["machine_id", "retry_key", "digest", "received_at", "grade", "action?", "record"],
        ["number", "score?"],
      );
      const steps = [
        table("settings", ["name", "value"]).addPrimaryKeyConstraint("settings_key", ["name"]),
        table("accounts", ["id", "name", "created_at"]).addPrimaryKeyConstraint("accounts_key", ["id"]),
        index("accounts", "name").unique(),
        owned(tokens, "account_id", "accounts").addPrimaryKeyConstraint("tokens_key", ["id"]),
        index("tokens", "hash").unique(),
        index("tokens", "account_id"),
        owned(
          table("sessions", ["hash", "token_id", "expires_at"]),
          "token_id",
          "tokens",
        ).addPrimaryKeyConstraint("sessions_key", ["hash"]),
        table("counters", ["name", "period"], ["amount"]).addPrimaryKeyConstraint("counters_key", ["name"]),
        owned(machines, "account_id", "accounts").addPrimaryKeyConstraint("machines_key", ["id"]),
        index("machines", "account_id", "seen_at"),
        index("machines", "rank", "id"),
        index("machines", "seen_at", "id"),
        owned(runs, "machine_id", "machines").addPrimaryKeyConstraint("runs_key", ["machine_id", "number"]),
        index("runs", "machine_id", "retry_key").unique(),
        owned(
          table("holdings", ["machine_id", "term", "kind", "name", "version?"], ["position", "off"]),
          "machine_id",
          "machines",
        ).addPrimaryKeyConstraint("holdings_key", ["machine_id", "position"]),
        index("holdings", "term", "machine_id", "position"),
        index("holdings", "version", "term", "machine_id", "position").where("version", "is not", null),
        table("sources", [
          "key",
          "checked_at",
          "entry?",
          "assessment",
          "earlier?",
          "changed_at?",
        ]).addPrimaryKeyConstraint("sources_key", ["key"]),
      ];
      for (const step of steps) await step.execute();
    },
  },
  "0002-changes": {
    async up(db: Kysely<unknown>) {
      const { table, owned, index } = buildersFor(db, bytewise);
      const holdings = table(
        "holdings",
        ["machine_id", "list", "term", "subject", "kind", "name", "version?", "severity?"],
        ["position", "off"],
      );
      const events = table(
        "events",
        ["machine_id", "happened_at", "cause", "change", "kind?", "name", "what", "was", "became"],
        ["position"],
      );
      const steps = [
        ...["name", "identity", "moved_at"].map((column) =>
          db.schema.alterTable("machines").addColumn(column, bytewise),
        ),
        db.schema.alterTable("machines").addColumn("policy", bytewise, (c) => c.notNull().defaultTo("")),
        index("machines", "identity"),
        db.schema.alterTable("tokens").addColumn("misplaced", "integer", (c) => c.notNull().defaultTo(0)),
        // Holdings follow from the runs. The server writes them anew, with the runs' events, before it listens.
        db.schema.dropTable("holdings"),
        owned(holdings, "machine_id", "machines").addPrimaryKeyConstraint("holdings_key", [
          "machine_id",
          "position",
        ]),
        index("holdings", "list", "term", "subject", "machine_id"),
        owned(events, "machine_id", "machines"),
        index("events", "machine_id", "happened_at"),
        index("events", "change", "happened_at"),
        table("attempts", ["key", "next_at", "why?"], ["tries"]).addPrimaryKeyConstraint("attempts_key", [
          "key",
        ]),
      ];
      for (const step of steps) await step.execute();
      await sql`update machines set held = ''`.execute(db);
      await sql`update tokens set misplaced = 1
        where role = 'member' and account_id in (select account_id from tokens where role = 'admin')`.execute(
        db,
      );
    },
  },
});

export const BYTEWISE = { sqlite: sql`text`, postgres: sql`text collate "C"` };
