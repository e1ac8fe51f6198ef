// Writing a machine's holdings and events, for an upload and for a new judgement alike.
import { hash } from "node:crypto";
import type { Statement } from "../db/statement.ts";
import type { Database, Tables } from "../db/tables.ts";
import type { Change, State } from "../events.ts";
import { holdingsOf } from "../holdings.ts";
import type { Judged } from "../judge.ts";

export const digestOf = (text: string): string => hash("sha256", text).slice(0, 32);

/** Adds the rows in the JSON value that is named after the table: a list of lists. */
function insertAll(table: string, columns: readonly string[], ending = ""): Statement {
  const cells = columns.map((column, index) =>
    column === "off" ? `cast(value ->> ${index} as integer)` : `value ->> ${index}`,
  );
  const insert = `insert into ${table} (machine_id, position, ${columns})`;
  return {
    postgres: `${insert} select :id, place - 1, ${cells}
      from jsonb_array_elements(:${table}) with ordinality as given(value, place) ${ending}`,
    sqlite: `${insert} select :id, key, ${cells} from json_each(:${table}) where true ${ending}`,
  };
}

const HELD = ["list", "term", "subject", "kind", "name", "version", "off", "severity"] as const;
const TOLD = ["happened_at", "cause", "change", "kind", "name", "what", "was", "became"] as const;

const heldIn = (table: string): string => `(${HELD.map((column) => `${table}.${column}`)})`;

export const ADD_HOLDINGS = insertAll("holdings", HELD);
export const ADD_EVENTS = insertAll("events", TOLD);

/** Most of what a machine has stays from one run to the next, and those rows are not written. */
export const UPDATE_HOLDINGS = [
  insertAll(
    "holdings",
    HELD,
    `on conflict (machine_id, position) do update set (${HELD}) = ${heldIn("excluded")}
     where ${heldIn("holdings")} is distinct from ${heldIn("excluded")}`,
  ),
  "delete from holdings where machine_id = :id and position >= :holdingCount",
];

/** Holdings follow from a run, given by its digest, and from what the server's judgement adds to it. */
export function heldDigest(run: string, { items, gaps }: Judged): string {
  const added = items.flatMap(({ findings }, index) =>
    findings.flatMap(({ rule, severity, message }) => (message ? `${index} ${rule} ${severity}` : [])),
  );
  return digestOf([run, ...added, ...gaps.flatMap(({ source, why }) => (why ? [] : source))].join());
}

/** The values for the statements about holdings, and the state to compare. Holdings that are stored already are left out. */
export function indexOf(judged: Judged, isHeld = false) {
  const rows = isHeld ? [] : holdingsOf(judged);
  const holdings = JSON.stringify(rows.map((row) => HELD.map((column) => row[column])));
  const { score, action, items } = judged;
  const state: State = { score, action, items, found: rows.filter(({ list }) => list === "rule") };
  return { values: { holdings, holdingCount: rows.length }, state };
}

export const eventRows = (changes: readonly Change[], at: string, cause: Tables["events"]["cause"]) =>
  changes.map((change) => TOLD.map((column) => ({ ...change, happened_at: at, cause })[column]));

export const storedFindings = (db: Database, machine: string): Promise<State["found"]> =>
  db
    .selectFrom("holdings")
    .select(["term", "kind", "name", "severity"])
    .where("machine_id", "=", machine)
    // Written so, it leaves the planner only the machine's own index.
    .where("severity", "is not", null)
    .execute();
