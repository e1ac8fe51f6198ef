// Which rules a scan runs and what it lets pass: the built-in catalogue, or a user's configuration.
import { KEY_STORE } from "../catalogue/index.ts";
import { type Claim, findHits } from "../engine.ts";
import type { RuleIdentity } from "../rule.ts";
import type { Origin } from "../scan/model.ts";
import type { Window } from "../scan/windows.ts";
import type { Hit } from "../search.ts";

export interface Policy {
  /** What the report should say about it. */
  readonly note?: string;
  /** Whether a whole file, folder or commit is allowlisted. */
  skips(origin: Origin): boolean;
  /** The rules that flag a file by its name alone. */
  rulesOnName(origin: Origin): readonly RuleIdentity[];
  hitsIn(window: Window, origin: Origin): Hit[];
  allowed(claims: readonly Claim[], window: Window, origin: Origin): ReadonlySet<Claim>;
}

export const BUILT_IN: Policy = {
  skips: () => false,
  rulesOnName: ({ path }) => (KEY_STORE.files.test(path) ? [KEY_STORE] : []),
  hitsIn: ({ bytes }, { path }) => findHits(bytes, path),
  allowed: () => new Set(),
};
