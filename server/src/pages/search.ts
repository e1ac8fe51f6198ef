import { badge, html, type Markup } from "../../../src/report/html/markup.ts";
import type { Server } from "../context.ts";
import { checked, searchSchema } from "../http/input.ts";
import { queryOf } from "../match/query.ts";
import { Refusal } from "../refusal.ts";
import { searchFleet } from "../store/search.ts";
import { alert, heading, page, type Visit } from "./layout.ts";
import {
  type Cell,
  exportLinks,
  hitsOf,
  itemName,
  machineLink,
  pagedTable,
  pageIn,
  pathTo,
  since,
  sourceCode,
} from "./parts.ts";

export const searchForm = (q = "", version = ""): Markup =>
  html`<form action="/fleet/search" class="fields" role="search">
<label>Who has this plugin, server, package or finding? <input type="search" name="q" value="${q}" placeholder="playwright, npm:notes-mcp@<1.4.3, notes@acme or a rule" required></label>
<label>Version <input name="version" value="${version}" placeholder="any"></label><button>Search</button></form>`;

type Match = Awaited<ReturnType<typeof searchFleet>>["matches"][number];

function versionCell({ version, unpinned, resolved, severity }: Match): Cell {
  if (severity) return badge(severity);
  if (!unpinned && !resolved) return version;
  return html`${version} ${badge("medium", unpinned ? "unpinned, may be" : "unpinned")} ${resolved && html`<span class="muted tight">now gives ${resolved}</span>`}`;
}

export function holdersTable(
  c: Visit,
  matches: readonly Match[],
  detail: "Version" | "Severity",
  empty: Cell,
): Markup {
  const rows = matches.map((match) => [
    machineLink({ id: match.machine, label: match.label }),
    match.account,
    html`${itemName(match.kind, match.name)} ${match.off && badge("info", "off")}`,
    match.source && sourceCode(c, match.source),
    versionCell(match),
    since(match.seen_at),
  ]);
  return pagedTable(c, ["Machine", "Account", "Item", "Source", detail, "Last report"], rows, empty);
}

async function results(c: Visit, { db }: Server): Promise<Response> {
  const search = checked(searchSchema, c.req.query());
  const { q, version } = search;
  const query = queryOf(search);
  if (query.index === "rule") return c.redirect(`/rules/${encodeURIComponent(query.term)}`, 303);
  const { matches, ...counts } = await searchFleet(db, query, pageIn(c));
  const empty = query.line
    ? "No machine has it."
    : "No machine has it. Names are matched from their start, with or without their owner.";
  const title = `Who has ${query.line ?? q}`;
  const block = query.line && html`<a href="${pathTo("/policy", { block: query.line })}">Block it…</a>`;
  const body = html`${heading(title, `${hitsOf(counts)}, by the newest run of each.`)}${searchForm(q, version)}
<p class="row actions">${block}${matches.length > 0 && exportLinks({ of: "inventory", q, version })}</p>${holdersTable(c, matches, "Version", empty)}`;
  return c.html(page(c, title, body));
}

export async function showSearch(c: Visit, server: Server): Promise<Response> {
  try {
    return await results(c, server);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { q, version } = c.req.query();
    const body = html`${heading("Search", "Nothing was looked for.")}${alert(error.message)}${searchForm(q, version)}`;
    return c.html(page(c, "Search", body), error.status);
  }
}
