export const SCAN_STYLES = `
.hero { display: flex; gap: 2rem; align-items: center; padding: 1.75rem;
  background: linear-gradient(110deg, color-mix(in srgb, var(--vivid) 9%, var(--card)), var(--card) 55%); }
.hero > div { flex: 1; }
.gauge { flex: none; width: 9.5rem; text-anchor: middle; }
.gauge circle { fill: none; stroke: color-mix(in srgb, var(--vivid) 22%, var(--card)); stroke-width: 9; }
.gauge .arc { stroke: var(--vivid); stroke-linecap: round; }
.gauge .score { fill: var(--text); font-size: 36px; font-weight: 700; letter-spacing: -1px; }
.gauge .action { fill: var(--tone); font-size: 11px; font-weight: 700; letter-spacing: 1px; }
.agent-score { color: var(--tone); font-size: 1.3rem; font-weight: 700; margin-left: auto; line-height: 1; }
.agents { gap: .6rem; }
.steps > li { border-left: 4px solid var(--vivid); }
.steps a { color: inherit; font-weight: 600; }

search.row { margin-bottom: .6rem; align-items: center; }
search input[type=search] { flex: 1 1 14rem; }
search select { max-width: 14rem; }
search button { padding: .45rem .9rem; border: 1px solid var(--line); border-radius: 8px; background: var(--card);
  color: var(--accent); font: inherit; cursor: pointer; }
[data-count]:empty { display: none; }
.more > summary { padding-block: .3rem; color: var(--accent); }
search [role=status] { flex-basis: 100%; font-size: .85rem; }
details.card[open] > summary { margin-bottom: .6rem; }
summary > * + * { margin-left: .35rem; }

.entries > li { padding-block: .45rem; border-top: 1px solid var(--line); }
.findings > li { gap: .3rem; padding-block: .7rem; }
.findings > li:last-child { padding-bottom: 0; }
.entries .entries { margin: .45rem 0 0 1.1rem; }
.entries .muted { font-size: .88rem; }
.remedy { margin: .3rem 0 .7rem; }
.item { display: grid; grid-template-columns: 6.6rem 7rem minmax(0, 1fr) 1rem; align-items: baseline; justify-items: start; }
.linked { display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: baseline; }
.linked:target { background: color-mix(in srgb, var(--accent) 7%, var(--card)); }
.jump { margin-left: .6rem; font-size: .88rem; white-space: nowrap; }
.item > * { margin: 0; }
.item strong { margin-right: .35rem; }
summary.item::-webkit-details-marker { display: none; }
summary.item::after { content: "+" / ""; color: var(--accent); font-weight: 700; }
[open] > summary.item::after { content: "−" / ""; }
.decoded { border-left: 3px solid var(--vivid); }

@media (max-width: 40rem) {
  main { padding-top: .75rem; }
  .hero { gap: .9rem; padding: .8rem; }
  .hero > div { gap: .3rem; }
  .hero h1 { font-size: 1.1rem; }
  .gauge { width: 5rem; }
  .holdings { display: none; }
  .linked { position: relative; }
  .jump { position: absolute; top: .5rem; right: 1.5rem; }
  #first h2 { margin: 1rem 0 .5rem; }
  .top nav { gap: .25rem .7rem; font-size: .9rem; }
  .item { grid-template-columns: auto 1fr 1rem; column-gap: .5rem; }
  .item > :last-child { grid-area: 2 / 1 / auto / -1; }
  search select { flex: 1 1 8rem; max-width: none; }
}
`;
