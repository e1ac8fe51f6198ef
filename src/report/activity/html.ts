import type { Usage } from "../../model/usage.ts";
import { bar, html, type Markup, renderPage, section } from "../html/markup.ts";
import { type TextOptions, viewOf } from "../text/view.ts";
import { agentSummary, closingNotes, periodOf, type Row, type Section, sectionsOf } from "./sections.ts";

const STYLES = `
.usage li { display: grid; grid-template-columns: minmax(0, 1fr) 8rem; gap: .2rem 1rem; align-items: center; padding-block: .55rem; }
.usage li + li { border-top: 1px solid var(--line); }
.usage li > p + p, .usage li > .bar ~ * { grid-column: 1 / -1; }
.usage .bar { fill: var(--vivid); }
.command { padding: .1rem .4rem; border-radius: 6px; background: var(--sunken); user-select: all; }
@media (max-width: 40rem) { .usage li { grid-template-columns: minmax(0, 1fr) 3rem; } }
`;

const LOOKS: Readonly<Record<Section["id"], readonly [label: string, tone: string]>> = {
  failing: ["Failing", "red"],
  slow: ["Slow", "amber"],
  unused: ["Unused", "amber"],
  prompts: ["Prompts", "low"],
  changed: ["Changed", "amber"],
  used: ["Used", "green"],
};

const rowItem = ({ subject, detail, quote, command, amount }: Row, largest: number): Markup =>
  html`<li><p><strong>${subject}</strong> <span class="muted">${detail}</span></p>${amount !== undefined && bar(amount, largest)}${
    quote && html`<p><code>${quote}</code></p>`
  }${command && html`<p><code class="command">${command}</code></p>`}</li>`;

function sectionOf({ id, title, rows, all }: Section): Markup {
  const largest = rows.reduce((most, { amount = 0 }) => Math.max(most, amount), 0);
  return section(
    id,
    title,
    html`<div class="stack">${all && html`<p class="notice ${LOOKS[id][1]}">${all.text}: <code class="command">${all.command}</code></p>`}
<div class="card"><ul class="plain usage ${LOOKS[id][1]}">${rows.map((row) => rowItem(row, largest))}</ul></div></div>`,
  );
}

export function renderUsageHtml(usage: Usage, options: TextOptions): string {
  const view = viewOf(usage.home, { ...options, verbose: true });
  const sections = sectionsOf(view, usage);
  return renderPage({
    title: "agent-checkup: usage",
    sections: Object.fromEntries(sections.map(({ id }) => [id, LOOKS[id][0]])),
    styles: STYLES,
    body: html`<div class="stack"><h1>Usage: ${periodOf(usage)}</h1>
<div class="columns">${usage.agents.map((agent) => html`<p class="card"><strong>${agent.name}</strong><br><span class="muted">${agentSummary(agent)}</span></p>`)}</div></div>
${sections.map(sectionOf)}`,
    footer: html`${closingNotes(view, usage, sections).map((note) => html`<p>${note}</p>`)}<p>agent-checkup ${usage.version}, ${usage.generatedAt}</p>`,
  });
}
