// Times are ISO 8601 text in UTC and documents are JSON text, which both databases order and return alike.
import type { Generated, Kysely } from "kysely";
import type { Kind } from "../../../src/model/item.ts";
import type { Severity } from "../../../src/model/rule.ts";
import type { Action, Grade } from "../../../src/model/score.ts";

/** Weakest first. */
export const ROLES = ["report-only", "member", "admin"] as const;
export type Role = (typeof ROLES)[number];

export interface StandingColumns {
  score: number | null;
  grade: Grade;
  action: Action | null;
}

export interface Tables {
  settings: { name: string; value: string };
  accounts: { id: string; name: string; created_at: string };
  tokens: {
    id: string;
    account_id: string;
    hash: string;
    name: string;
    role: Role;
    created_at: string;
    revoked_at: string | null;
    /** The minute of its last use, and the requests in that minute. */
    used_at: string | null;
    uses: number;
    /** 1 for a member token that 0.1.0 put into an admin's account. */
    misplaced: Generated<number>;
  };
  sessions: { hash: string; token_id: string; expires_at: string };
  counters: { name: string; period: string; amount: number };
  machines: StandingColumns & {
    id: string;
    account_id: string;
    /** As it was sent, and as it was renamed here. */
    label: string | null;
    name: string | null;
    /** A hash of the id that it sends, the same under any account. Empty for a job that goes by its label. */
    identity: string | null;
    /** When it first reported under another account. It is then no part of the fleet. */
    moved_at: string | null;
    /** The revision of the policy that judged it. */
    policy: string;
    platform: string;
    seen_at: string;
    partial: number;
    /** The rules behind its worst open findings. */
    concerns: string;
    /** Lowest is worst. */
    rank: number;
    /** The number of its newest run, that run's digest, and the digest of its holdings. */
    runs: number;
    digest: string;
    held: string;
  };
  runs: StandingColumns & {
    machine_id: string;
    number: number;
    retry_key: string;
    digest: string;
    received_at: string;
    record: string;
  };
  /** What each machine has now: a row for every term by which one of its items can be found. */
  holdings: {
    machine_id: string;
    position: number;
    list: "name" | "inventory" | "rule" | "waiting";
    term: string;
    /** A `Subject`. */
    subject: string;
    kind: Kind;
    name: string;
    version: string | null;
    off: number;
    /** In the list of rules. */
    severity: Severity | null;
  };
  events: {
    machine_id: string;
    position: number;
    happened_at: string;
    /** Its first run, a later one, a change of policy, or what a public service said. */
    cause: "first" | "machine" | "policy" | "look-up";
    change: "added" | "removed" | "version" | "edited" | "on" | "off" | "found" | "cleared" | "score";
    kind: Kind | null;
    name: string;
    /** A finding's rule, or what the inventory lists the item as. */
    what: string;
    /** A version or a score. For a finding, `became` is its severity. */
    was: string;
    became: string;
  };
  attempts: { key: string; tries: number; next_at: string; why: string | null };
  sources: {
    key: string;
    checked_at: string;
    /** What the services said, as the shared cache keeps it; and what follows from it under no policy. */
    entry: string | null;
    assessment: string;
    /** The assessment before the last one that differed, and when that was noticed. */
    earlier: string | null;
    changed_at: string | null;
  };
}

export type Database = Kysely<Tables>;
