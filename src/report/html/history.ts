import type { Report, ScorePoint } from "../../model/report.ts";
import { baseHeadline } from "../base.ts";
import { changeLines, changesHeadline } from "../changes.ts";
import { timeOf } from "../phrases.ts";
import { badge, html, type Markup, percent, section } from "./markup.ts";

const SIGNS = { "+": "added", "-": "gone", "~": "changed" };

/** Runs are spaced evenly. Positions are percentages, so that the labels keep their size on any screen. */
export function trend(history: readonly ScorePoint[]): Markup {
  const scored = history.flatMap(({ score, ...point }) => (score === null ? [] : [{ ...point, score }]));
  const [first, last] = [scored[0], scored.at(-1)];
  if (!first || !last || first === last) return html``;
  const day = ({ generatedAt }: ScorePoint): string => generatedAt.slice(0, 10);
  const label = (point: ScorePoint): string =>
    day(first) === day(last) ? timeOf(point.generatedAt).slice(11) : day(point);
  const y = (score: number): string => percent(108 - score, 128);
  const points = scored.map((point, index) => ({
    ...point,
    x: percent(10 + (88 * index) / (scored.length - 1), 100),
    y: y(point.score),
  }));
  const grid = [0, 50, 100].map(
    (level) =>
      html`<line class="grid" x1="30" x2="100%" y1="${y(level)}" y2="${y(level)}"/><text y="${y(level)}" dy="4">${level}</text>`,
  );
  const steps = points
    .slice(1)
    .map(
      ({ x, y }, index) =>
        html`<line class="step" x1="${points[index]?.x}" y1="${points[index]?.y}" x2="${x}" y2="${y}"/>`,
    );
  const dots = points.map(
    ({ x, y, grade, score, generatedAt }) =>
      html`<circle class="${grade}" cx="${x}" cy="${y}" r="6"><title>${score} on ${timeOf(generatedAt)}</title></circle>`,
  );
  return html`<svg class="trend" role="img" aria-label="Scores, oldest first: ${scored.map(({ score }) => score).join(", ")}">${grid}${steps}${dots}
<text x="30" y="98%">${label(first)}</text><text x="100%" y="98%" text-anchor="end">${label(last)}</text></svg>`;
}

export function historySection(report: Report): Markup {
  const account = report.base ?? report.changes;
  const lines = account ? changeLines(account, Number.POSITIVE_INFINITY) : [];
  const entries = lines.map(({ sign, text }) => html`<li>${badge("info", SIGNS[sign])} ${text}</li>`);
  return section(
    "history",
    "Score over time and what changed",
    html`<div class="card stack">${trend(report.history)}<p>${report.base ? baseHeadline(report.base) : changesHeadline(report)}</p>${
      entries.length > 0 && html`<ul class="entries plain">${entries}</ul>`
    }</div>`,
  );
}
