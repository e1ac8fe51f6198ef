import type { Usage } from "../../model/usage.ts";
import { code, plain } from "../markdown.ts";
import { type TextOptions, viewOf } from "../text/view.ts";
import { agentSummary, closingNotes, periodOf, type Row, sectionsOf } from "./sections.ts";

const MOST_ROWS = 20;

const rowLine = ({ subject, detail, quote, command }: Row): string =>
  `- ${code(subject)}: ${plain(detail)}${quote ? ` (${code(quote)})` : ""}${command ? `. Run ${code(command)}` : ""}`;

export function renderUsageMarkdown(usage: Usage, options: TextOptions): string {
  const view = viewOf(usage.home, options);
  const sections = sectionsOf(view, usage);
  const blocks = [
    `## 📊 agent-checkup: ${periodOf(usage)}`,
    usage.agents.map((agent) => `- **${agent.name}**: ${agentSummary(agent)}`).join("\n"),
    ...sections.flatMap(({ title, rows, all }) => {
      const shown = view.verbose ? rows : rows.slice(0, MOST_ROWS);
      const more =
        rows.length > shown.length ? [`- and ${rows.length - shown.length} more (\`--verbose\`)`] : [];
      return [
        `### ${title}`,
        [...shown.map(rowLine), ...more].join("\n"),
        all && `${all.text}: ${code(all.command)}`,
      ];
    }),
    ...closingNotes(view, usage, sections).map(plain),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
