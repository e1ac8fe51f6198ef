// `usage` on 1 GB of transcripts, against ccusage's native binary and against itself on 10 GB.
import { chmodSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { APPROVED, daysAgo, session } from "../../test/usage/transcripts.mjs";
import { CLI, isWanted, type Job, measure, outputOf, row, scratch, tool } from "../measure.ts";

const GB = 1024 ** 3;
/** So many different sessions are made. The rest are copies with ids of their own. */
const MODELS = 100;
const SKILLS = Array.from({ length: 40 }, (_, index) => `skill-${index}`);
const CODE = 'export function greet(name: string): string {\n  return `Hello, "${name}"`;\n}\n';
const text = (chars: number): string => CODE.repeat(Math.ceil(chars / CODE.length)).slice(0, chars);

/** Most results are short and a few are long; each is written twice, as the client does. */
const RESULT_CHARS = [80, 200, 400, 900, 1500, 3000, 6000, 20_000];

/** About 2 MB: 150 calls, among them those of skills and a server, approved commands, and a hook that fails. */
function sessionText(index: number, cwd: string): string {
  const one = session({ start: daysAgo(1 + (index % 25)), cwd });
  one.skills(Object.fromEntries(SKILLS.map((name) => [name, text(300).replaceAll("\n", " ")])));
  one.instructions("notes", "Takes notes.").attach({ type: "prompt_snapshot", systemPrompt: [text(60_000)] });
  for (let turn = 0; turn < 150; turn++) {
    const result = text(RESULT_CHARS[turn % RESULT_CHARS.length] ?? 0);
    if (turn % 10 === 0) one.prompt(text(200));
    one.other({ type: "api-request", params: text(1100) });
    if (turn % 2 === 0) one.reply(text(400));
    if (turn % 50 === 7) one.call("Skill", { skill: SKILLS[index % 30] });
    else if (turn % 25 === 3) one.call("mcp__notes__find", { text: "a" }, { result });
    else if (turn % 15 === 1)
      one.call("Bash", { command: `cargo test t${turn}` }, { result, decision: APPROVED });
    else if (turn % 7 === 2)
      one
        .call("Edit", { file_path: `${cwd}/a.ts`, old_string: text(500), new_string: text(900) }, { result })
        .hook("PostToolUse:Edit", "lint", { error: "lint: not found" });
    else one.call(turn % 3 ? "Read" : "Bash", { command: "ls", file_path: `${cwd}/a.ts` }, { result });
  }
  return one.text();
}

function homeOf(bytes: number): { home: string; sessions: number } {
  const home = scratch();
  const write = (path: string, content: string): void => {
    mkdirSync(join(home, path, ".."), { recursive: true });
    writeFileSync(join(home, path), content);
  };
  for (const name of SKILLS)
    write(`.claude/skills/${name}/SKILL.md`, `---\ndescription: Does ${name}\n---\nDo it.\n`);
  write(".claude.json", JSON.stringify({ mcpServers: { notes: { command: "true" } } }));
  const hooks = { PostToolUse: [{ matcher: "Edit", hooks: [{ type: "command", command: "lint" }] }] };
  write(".claude/settings.json", JSON.stringify({ hooks }));
  const models: string[] = [];
  let sessions = 0;
  for (let written = 0; written < bytes; sessions++) {
    models[sessions % MODELS] ??= sessionText(sessions, sessions % 20 ? `/work/${sessions % 20}` : home);
    const content = models[sessions % MODELS]?.replace(/toolu_|msg_|"uuid":"/g, `$&${sessions}-`) ?? "";
    write(`.claude/projects/-work-${sessions % 20}/${sessions}.jsonl`, content);
    written += content.length;
  }
  return { home, sessions };
}

function usageOn(bytes: number): Job {
  const { home, sessions } = homeOf(bytes);
  const job = { argv: [...CLI, "usage"], home };
  const { items } = JSON.parse(outputOf({ ...job, argv: [...job.argv, "--json"] }));
  const uses = items.find(({ name }: { name: string }) => name === "notes").uses;
  if (uses !== 6 * sessions)
    throw new Error(`${uses} calls of the server were counted in ${sessions} sessions`);
  return job;
}

const programs = join(tool("@ccusage/ccusage-linux-x64@20.0.24"), "@ccusage/ccusage-linux-x64/bin");
const ccusage = join(programs, readdirSync(programs)[0] ?? "");
chmodSync(ccusage, 0o755);

const seconds = (time: number): string => `${time.toFixed(2)} s`;

const usual = usageOn(GB);
const [peer, small] = measure([{ argv: [ccusage, "daily", "--offline"], home: usual.home }, usual]);
row(
  "1 GB, CPU over ccusage's",
  small.cpu / peer.cpu,
  0.8,
  `${seconds(small.cpu)} against ${seconds(peer.cpu)}`,
);
row("1 GB, MB", small.megabytes, 150, `ccusage takes ${Math.round(peer.megabytes)} MB`);

if (isWanted("10 GB")) {
  const [large] = measure([usageOn(10 * GB)], 1, { warmUp: false });
  row("10 GB, MB", large.megabytes, 150, `${Math.round(small.megabytes)} MB at 1 GB`);
  row("10 GB, CPU over 1 GB's", large.cpu / small.cpu, 11, seconds(large.cpu));
}
