// A rule's examples are small file trees. A path that starts with `~/` is in the home; any other is in
// the project. Content that is not a string is written as JSON.

export type Example = Readonly<Record<string, unknown>>;

export const AFTER_CHECKUP = " (written after a first check-up)";

export const SINCE_BASE = " (written after the base was committed)";

const marked = (files: Example, mark: string): Example =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [path + mark, content]));

/** For a rule that compares runs: files that appear or change between two check-ups. */
export const afterCheckup = (files: Example): Example => marked(files, AFTER_CHECKUP);

/** For a rule that judges a change: its files. The others are those of the revision that `--base` names. */
export const sinceBase = (files: Example): Example => marked(files, SINCE_BASE);

export const userSettings = (value: unknown): Example => ({ "~/.claude/settings.json": value });

export const projectSettings = (value: unknown): Example => ({ ".claude/settings.json": value });

export const hooksOf = (command: string, event = "SessionStart"): object => ({
  hooks: { [event]: [{ hooks: [{ type: "command", command }] }] },
});

export const hook = (command: string): Example => userSettings(hooksOf(command));

export const projectHook = (command: string): Example => projectSettings(hooksOf(command));

export const server = (entry: object): Example => ({ "~/.claude.json": { mcpServers: { notes: entry } } });

export const projectServer = (entry: object): Example => ({ ".mcp.json": { mcpServers: { notes: entry } } });

export const instructions = (text: string): Example => ({ "CLAUDE.md": `${text}\n` });

export const skill = (body: string, frontmatter = "description: Sort imports"): Example => ({
  "~/.claude/skills/tidy/SKILL.md": `---\n${frontmatter}\n---\n${body}\n`,
});
