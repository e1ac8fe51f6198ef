export const STYLES = `
.trail { gap: .2rem .5rem; scroll-margin-top: 4rem; }
.trail a { padding-block: .4rem; }
.tiles { position: relative; height: 480px; font-size: 12px; line-height: 16px; }
.tile { position: absolute; --step: 0%; }
.tile.inner { --step: 9%; }
.face { position: absolute; inset: 1px; border-radius: 4px; color: var(--text); text-decoration: none;
  background: light-dark(hsl(var(--hue) 65% calc(90% - var(--step))), hsl(var(--hue) 40% calc(18% + var(--step)))); }
a.face:hover { outline: 2px solid var(--text); outline-offset: -2px; }
.label { position: absolute; inset: 3px 4px 1px 5px; overflow: hidden; }
.label > * { display: inline-block; overflow-wrap: normal; }
.label > span { white-space: nowrap; }
.divided > .face > .label { bottom: auto; height: 16px; }
.inside { position: absolute; inset: 22px 4px 4px; }
.parts { columns: 19rem; column-gap: 2rem; }
.parts li { break-inside: avoid; padding-block: 2px; }
.part { display: grid; grid-template-columns: minmax(0, 1fr) auto; column-gap: 1rem; padding: .2rem .5rem;
  border-left: 4px solid hsl(var(--hue) 55% 60%); border-radius: 4px; color: inherit; text-decoration: none; }
.part .muted { grid-column: 1 / -1; font-size: .85rem; }
a.part .name { color: var(--accent); text-decoration: underline; }
a.part:hover { background: var(--sunken); }

.bars { overflow-wrap: break-word; }
.bars th, .bars td { vertical-align: top; }
.bars tbody > tr { border-top: 1px solid var(--line); }
.bars tbody th { width: 34%; overflow-wrap: anywhere; }
.bars td:has(.bar) { width: 16%; padding-top: .8rem; }
.bars small { display: block; color: var(--muted); }
.indent-2 { padding-left: 1rem; }
.indent-3 { padding-left: 2rem; color: var(--muted); }
@media (max-width: 40rem) {
  .tiles { height: 380px; }
  .bars .optional { display: none; }
  .bars tbody th { width: 42%; }
}
`;
