import { BASE_STYLES } from "../../../src/report/html/base-styles.ts";

export const STYLES = `${BASE_STYLES}
.warn { --tone: light-dark(#825a00, #ebc04f); }
.allow { --tone: light-dark(#146c3a, #5fd38d); }
main { padding-bottom: 3rem; }
.top nav { align-items: baseline; }
.top a[aria-current] { color: var(--text); font-weight: 600; }
.lead { margin: .35rem 0 1.25rem; color: var(--muted); }
.notice { margin-bottom: 1rem; }
.narrow { max-width: 28rem; margin: 10vh auto 0; }
.rows { padding-block: .5rem; }
.card .card { padding: 0; border: 0; }
.list td { min-width: 6.5rem; }
.list th, .list td { padding-block: .45rem; vertical-align: baseline; }
.list tbody tr { border-top: 1px solid var(--line); }
.list a { text-decoration-color: var(--line); text-underline-offset: .2em; }
.list time, .list thead th, .tight { white-space: nowrap; }
.list .score { display: inline-block; min-width: 2.1rem; }
#sources td:first-child, #findings td:first-child, #plugins td:first-child, #servers td:first-child, #versions td:first-child { width: 35%; }
.actions { gap: .5rem 1.25rem; margin-bottom: .75rem; }
.actions:empty { display: none; }
.card > h2 { margin: 0; }
article h3 a { font-weight: normal; }
article ul, #steps ol { padding-left: 1.2rem; }
#steps pre { margin-top: .4rem; }
details > ul { margin-top: .6rem; }
.fault { color: var(--tone); }
textarea[aria-invalid] { outline: 2px solid #e5484d; }
.score { font-weight: 600; font-variant-numeric: tabular-nums; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr)); gap: .75rem; margin-bottom: 1rem; }
.tiles b { display: block; color: var(--tone); font-size: 1.7rem; line-height: 1.2; }
.tiles a { color: inherit; text-decoration: none; }
.pager { margin-top: .75rem; gap: 1.25rem; }
.fields { display: flex; flex-wrap: wrap; gap: .6rem; align-items: end; margin-bottom: 1rem; }
.card.fields, .card > .fields, .fields .fields { margin-bottom: 0; }
.fields.short label { flex-grow: 0; }
.spread { justify-content: space-between; }
.spread h2 { margin: 1rem 0 .25rem; }
.fields label { flex: 1 1 9rem; }
.fields label:has([name=q]) { flex-grow: 4; }
select { height: 2.4rem; }
label { display: grid; gap: .2rem; align-content: start; font-size: .9rem; }
input, textarea { width: 100%; padding: .45rem .7rem; border: 1px solid var(--line); border-radius: 8px;
  background: var(--card); color: inherit; font: inherit; }
textarea { font: .86rem/1.5 var(--mono); resize: vertical; }
button { padding: .45rem 1rem; border: 0; border-radius: 8px; background: var(--accent); color: var(--card);
  font: inherit; font-weight: 600; cursor: pointer; justify-self: start; }
button.block { background: var(--tone); }
button.plain { padding: .45rem 1rem; background: var(--line); color: var(--text); }
button.link { padding: 0; background: none; color: var(--accent); font-weight: normal; text-align: left; }
button.quiet { padding: 0; background: none; color: var(--muted); font-weight: normal; }
button.quiet:hover { color: var(--accent); }
details.card + details.card, .card + .card { margin-top: .6rem; }
.tiles .card + .card { margin-top: 0; }
.trend { height: 9rem; }
@media (max-width: 52rem) {
  .list, .list tbody, .list tr { display: block; }
  .list thead { display: none; }
  .list tbody tr { padding-block: .55rem; }
  .list tbody tr:first-child { border-top: 0; }
  .list td { display: grid; grid-template-columns: 5.5rem minmax(0, 1fr); gap: .6rem; width: auto !important; padding: .1rem 0; }
  .list td::before { content: attr(data-label); color: var(--muted); font-size: .85rem; line-height: 1.75; }
  .list td:first-child { display: block; font-weight: 600; }
  .list td:first-child::before, .list td:empty { display: none; }
  .fields label:has([name=q], [name=account]), .card.fields label { flex-basis: 100%; }
  .tight, .list time { white-space: normal; }
  .tiles { grid-template-columns: repeat(3, 1fr); gap: .5rem; font-size: .85rem; }
}
`;
