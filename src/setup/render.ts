// A template's parts, rendered into the files that hold them.
import { gitSharing } from "../host/git-sharing.ts";
import { ignoreRules } from "../host/ignore-rules.ts";
import { AGENTS_MD, CLAUDE_MD, LOCAL_FILES, RULES, type SetupType, SUBAGENTS, skillOf } from "./names.ts";
import {
  ignoreSection,
  importsAgents,
  linesOf,
  markdownSection,
  type Section,
  withBlock,
} from "./sections.ts";
import type { Context, Subagent, Template } from "./templates/template.ts";

/** One owned section of a Markdown file. */
export interface Part {
  readonly file: string;
  readonly name: string;
  /** Whether a new setup gets it. */
  wanted(context: Context): boolean;
  body(context: Context): string;
}

const blocks = (...texts: readonly (string | false)[]): string => texts.filter(Boolean).join("\n\n");

const list = (lines: readonly (string | false)[]): string =>
  lines.flatMap((line) => (line ? [`- ${line}`] : [])).join("\n");

function mainBody({ title, questions, commands, guidance }: Template, context: Context): string {
  const facts = questions.map(({ key, label }) => {
    // In an instruction file, `@name` would import a file.
    const value =
      label &&
      context
        .answer(key)
        .replaceAll("`", "")
        .replace(/(?<!\S)@\S+/g, "`$&`");
    return value ? `${label}: ${value}` : false;
  });
  const runs = (commands?.(context) ?? []).map(
    ({ job, line, folder }) => `${job}: \`${line}\`${folder && ` in \`${folder}\``}`,
  );
  return blocks(
    `## ${title}`,
    list(facts),
    runs.length > 0 && `### Commands\n${list(runs)}`,
    `### How to work\n${list(guidance(context))}`,
  );
}

export function partsOf(template: Template): Part[] {
  const { type, roles, rules = [] } = template;
  const always = (): boolean => true;
  const described = Object.entries(roles ?? {}).map(([role, duty]) => `**${role}**: ${duty}`);
  const rolesBody = blocks("## Roles", "Take the role that fits the task, one at a time.", list(described));
  return [
    ...(roles ? [{ file: AGENTS_MD, name: "agents-md", wanted: always, body: () => rolesBody }] : []),
    {
      file: CLAUDE_MD,
      name: type === "graphify" ? "graphify" : "claude-md",
      wanted: always,
      body: (context) => mainBody(template, context),
    },
    ...rules.map(({ name, title, lines, when = always }) => ({
      file: `${RULES}/${name}.md`,
      name,
      wanted: when,
      body: () => blocks(`# ${title}`, list(lines)),
    })),
  ];
}

interface Placing {
  readonly text: string;
  readonly old?: Section;
  /** The type of the whole setup, which a graphify section is added to. */
  readonly setup: SetupType;
  /** Whether there is an AGENTS.md. The client stops reading it once there is a CLAUDE.md, unless that imports it. */
  readonly hasAgents: boolean;
}

export function withPart(template: Template, part: Part, context: Context, placing: Placing): string {
  const { text, old, setup, hasAgents } = placing;
  const rest = old ? text.slice(0, old.start) + text.slice(old.end) : text;
  const imports = part.file === CLAUDE_MD && hasAgents && !importsAgents(rest);
  const body = blocks(part.body(context), imports && `@${AGENTS_MD}`);
  return withBlock(text, markdownSection(setup, skillOf(template.type), part.name, body), old);
}

const ALWAYS_IGNORED = [".env", ".env.local", ".env.*.local", ".DS_Store", "Thumbs.db", ".idea/", ".vscode/"];

/** An old line stays for as long as it hides something that exists: dropping it could publish that. */
export function withIgnores(template: Template, context: Context, text: string, old?: Section): string {
  const { files, folders, skipped, project } = context.scan;
  const present = linesOf(old?.body ?? "");
  const theirs = ignoreRules(old ? text.slice(0, old.start) + text.slice(old.end) : text);
  /** The project ignores this already, or keeps files there in git on purpose. */
  function isSettled(line: string): boolean {
    const path = line.replace(/^\//, "");
    if (line.startsWith("!") || LOCAL_FILES.includes(line)) return false;
    const inside = line.endsWith("/") && !line.includes("*") ? project.list(path).slice(0, 20) : [];
    return (
      theirs.ignores(path.replace(/\*+/g, "x")) ||
      inside.some((name) => gitSharing(project.path(path + name)) === "tracked")
    );
  }
  const lines = [
    ...new Set([...ALWAYS_IGNORED, ...LOCAL_FILES, ...(template.ignore?.(context) ?? [])]),
  ].filter((line) => present.includes(line) || !isSettled(line));
  const wanted = ignoreRules(lines.join("\n"));
  function stillMatters(line: string): boolean {
    const rule = ignoreRules(line.replace(/^!/, ""));
    const matters = (path: string): boolean =>
      rule.ignores(path) && wanted.ignores(path) === line.startsWith("!");
    const literal = line.replace(/^!?\/?/, "");
    // The walk does not enter hidden folders, so a path in one is looked up by its name.
    return [skipped, folders, files, project.has(literal) ? [literal] : []].some((paths) =>
      paths.some(matters),
    );
  }
  const dropped = present.filter((line) => /^[^#\s]/.test(line) && !lines.includes(line));
  return withBlock(text, ignoreSection(template.type, [...lines, ...dropped.filter(stillMatters)]), old);
}

export const subagentFile = ({ slug }: Subagent): string => `${SUBAGENTS}/${slug}.md`;

export function subagentText({ slug, description, runsCommands, task, checks }: Subagent): string {
  const tools = `Read, Grep, Glob${runsCommands ? ", Bash" : ""}`;
  const report =
    "Change no file. Report each problem with its file and line and the fix you propose, worst first.";
  return `${blocks(`---\nname: ${slug}\ndescription: ${description}\ntools: ${tools}\n---`, task, list(checks), report)}\n`;
}
