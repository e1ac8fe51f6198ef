// What the public services say of sources: a machine's, and those on the watchlist.
import { keyId } from "../../../src/model/source-key.ts";
import { badge, html, type Markup } from "../../../src/report/html/markup.ts";
import type { Watch } from "../../../src/team/protocol.ts";
import type { Server } from "../context.ts";
import { recheck } from "../lookups.ts";
import { readPolicy, type TeamPolicy } from "../policy/index.ts";
import { storedLines, withHits } from "../policy/review.ts";
import { knownSources } from "../store/sources.ts";
import { heading, page, type Visit } from "./layout.ts";
import { hitsOf, since, sourceCode, table, verdictBadge } from "./parts.ts";

type State = readonly [verdict: Markup, words: Markup | string];

/** By source: those that changed first, and those that are not assessed last. */
export function statesOf(
  { changed, checked_recently, not_yet }: Watch,
  reasons: ReadonlyMap<string, string | undefined>,
): Map<string, State> {
  return new Map<string, State>([
    ...changed.map(({ source, before, verdict, changed_at, why }): [string, State] => [
      source,
      [
        html`<span class="tight">${verdictBadge(before)} → ${verdictBadge(verdict)}</span>`,
        html`Changed ${since(changed_at)}: ${why.join("; ")}`,
      ],
    ]),
    ...checked_recently.map(({ source, verdict, checked_at }): [string, State] => [
      source,
      [
        verdictBadge(verdict),
        html`<span class="muted">Checked ${since(checked_at)}${reasons.get(source) && `: ${reasons.get(source)}`}</span>`,
      ],
    ]),
    ...not_yet.map(({ source, why }): [string, State] => [
      source,
      [badge("not_assessed", "not checked"), why],
    ]),
  ]);
}

/** The state of an entry that no service is asked about. */
function decided(policy: TeamPolicy, source: string | undefined): State {
  if (source === undefined)
    return [badge("not_assessed", "not checked"), "watch its repository or package as well"];
  const [signal] = policy.prohibitions({ source });
  return signal
    ? [verdictBadge("BLOCK"), signal.message]
    : [verdictBadge("PASS"), "The policy allows it, so it is not looked up"];
}

export async function showWatchlist(c: Visit, server: Server): Promise<Response> {
  const { db } = server;
  const policy = await readPolicy(db);
  const lines = storedLines(policy).filter(({ list }) => list === "watch");
  const sources = lines.map(({ line, pattern: { wanted } }) =>
    wanted ? (wanted.type === "plugin" ? undefined : keyId({ ...wanted, type: wanted.type })) : line,
  );
  const asked = sources.filter((source) => source !== undefined);
  const watch = await recheck(server, c.var.caller.account, asked);
  const said = [...(await knownSources(db, asked))].map(([source, { assessment }]) => {
    const messages = [...assessment.signals.map(({ message }) => message), assessment.notAssessed];
    return [source, messages.filter(Boolean).join("; ")] as const;
  });
  const states = statesOf(watch, new Map(said));
  const rows = (await withHits(db, lines)).map((line, index) => [
    sourceCode(c, line.line),
    hitsOf(line),
    ...(states.get(sources[index] ?? "") ?? decided(policy, sources[index])),
  ]);
  const lead = html`What the <a href="/policy">policy</a> watches, whether or not a machine has it.`;
  return c.html(
    page(
      c,
      "Watchlist",
      html`${heading("Watchlist", lead)}${table(["Source", "On", "Verdict", "State"], rows, "Nothing is watched.")}`,
    ),
  );
}
