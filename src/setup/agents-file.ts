// Whether CLAUDE.md should import AGENTS.md. The client stops reading that once there is a CLAUDE.md.
import { AGENTS_MD, CLAUDE_MD } from "./names.ts";
import type { Project } from "./project.ts";
import { linesOf, sectionsOf } from "./sections.ts";

/** The lines that people wrote, outside the markers. */
function ownLines(project: Project, file: string): string[] {
  const text = project.text(file) ?? "";
  const rest = sectionsOf(file, text).sections.reduceRight(
    (left, { start, end }) => left.slice(0, start) + left.slice(end),
    text,
  );
  return linesOf(rest).map((line) => line.trim());
}

const POINTER_CHARACTERS = 300;

/** AGENTS.md only points to CLAUDE.md, or half of it is there already: every session would pay twice for an import. */
export function repeatsClaudeFile(project: Project): boolean {
  const claude = new Set(ownLines(project, CLAUDE_MD));
  const lines = ownLines(project, AGENTS_MD);
  const whole = lines.join("");
  if (whole === "" || claude.size === 0) return false;
  const repeated = lines.filter((line) => claude.has(line)).join("");
  return (
    2 * repeated.length >= whole.length || (whole.length < POINTER_CHARACTERS && whole.includes(CLAUDE_MD))
  );
}

/** `willExist`: the run writes an AGENTS.md. */
export const wantsAgentsImport = (project: Project, willExist = false): boolean =>
  (willExist || project.has(AGENTS_MD)) &&
  !project.isSameFile(CLAUDE_MD, AGENTS_MD) &&
  !repeatsClaudeFile(project);
