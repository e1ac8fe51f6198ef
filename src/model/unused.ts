// What it takes to call something unused.
import type { Item } from "./item.ts";

export const DAY_MS = 86_400_000;

/** An item that was offered less than this may not have had its occasion yet. */
export const EVIDENCE = { sessions: 10, days: 14 } as const;

export const EVIDENCE_WORDS = `${EVIDENCE.sessions} sessions over ${EVIDENCE.days} days`;

/** Hooks, language servers, output styles and instructions do their work without being called. */
export const worksUnasked = ({ kind }: Item): boolean =>
  kind === "hook" || kind === "program" || kind === "instructions";
