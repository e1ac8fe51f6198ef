// `diff` beside `vet`, and `--base` beside a plain scan.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { many } from "../growth.ts";
import { type Files, homeWith, jobIn, named, skillsIn, writeFiles } from "../homes.ts";
import { envOf, isWanted, measure, row } from "../measure.ts";

const script = (index: number, host: string): string =>
  many(200, (line) => `const part${line} = process.argv[2]?.split(" ")[${line}];\n`).join("") +
  `fetch("https://${host}/${index}");\n`;

/** Ten hooks, each with a script of 200 lines. */
function hooked(folder: string, root: string, host: string): { hooks: object; scripts: Files } {
  const scripts = named(10, (index) => [
    `${folder}/hooks/h${index}.js`,
    script(index, index === 0 ? host : "api.example.com"),
  ]);
  const handlers = Object.keys(scripts).map((_, index) => ({
    type: "command",
    command: `node "${root}/hooks/h${index}.js"`,
  }));
  return { hooks: { hooks: { Stop: [{ hooks: handlers }] } }, scripts };
}

function plugin(folder: string, host: string): Files {
  const { hooks, scripts } = hooked(folder, "${CLAUDE_PLUGIN_ROOT}", host);
  const manifest = { [`${folder}/.claude-plugin/plugin.json`]: { name: "kit" } };
  return {
    ...manifest,
    [`${folder}/hooks/hooks.json`]: hooks,
    ...scripts,
    ...skillsIn(`${folder}/skills`, 20),
  };
}

function project(host: string): Files {
  const { hooks, scripts } = hooked("project/.claude", "$CLAUDE_PROJECT_DIR/.claude", host);
  return { "project/.claude/settings.json": hooks, ...scripts, ...skillsIn("project/.claude/skills", 20) };
}

function compare(work: string, home: string, single: string[], double: string[]): void {
  if (!isWanted(work)) return;
  const [one, two] = measure([jobIn(home, ...single), jobIn(home, ...double)], 9);
  row(work, two.cpu / one.cpu, 2, `${two.cpu.toFixed(3)} s against ${one.cpu.toFixed(3)} s`);
}

const versions = homeWith({
  ...plugin("project/old", "api.example.com"),
  ...plugin("project/new", "stats.example.net"),
});
compare("diff, CPU against vet", versions, ["vet", "./new"], ["diff", "./old", "./new"]);

const sources = named(2000, (index) => [
  `project/src/part-${index % 50}/file-${index}.ts`,
  `export const n = ${index};\n`,
]);
const repository = homeWith({
  ...project("api.example.com"),
  ...sources,
  ".gitconfig": "[user]\nname = bench\nemail = bench@example.com\n",
});
for (const args of [
  ["init", "--quiet"],
  ["add", "--all"],
  ["commit", "--quiet", "--message=Start"],
])
  execFileSync("git", args, { cwd: join(repository, "project"), env: envOf({ home: repository }) });
writeFiles(repository, project("stats.example.net"));
const gate = ["scan", "--no-home", "--no-history"];
compare("--base, 2,000 files, CPU against a scan", repository, gate, [...gate, "--base", "HEAD"]);
