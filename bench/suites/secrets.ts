import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { SecretsReport } from "../../src/secrets/scan/model.ts";
import { CLI, type Job, measure, row, scratch, type Timing } from "../measure.ts";
import { gitleaks, gitleaksVersion, PARITY_RULES, packageTree, smallFiles } from "../secrets/inputs.ts";
import { parityRules, plantKeys } from "../secrets/recall.ts";

const home = scratch();
const tree = packageTree();
const peer = gitleaks();
const build = `Debian's Gitleaks ${gitleaksVersion()}`;
const rules = parityRules(PARITY_RULES);

const secrets = (...args: string[]): Job => ({ argv: [...CLI, "secrets", ...args], home, exits: [0, 1] });
const seconds = ({ wall, cpu }: Timing): string => `${wall.toFixed(2)} s (CPU ${cpu.toFixed(2)})`;

function report(folder: string): SecretsReport {
  const [node = "", ...args] = secrets(folder, "--json").argv;
  return JSON.parse(
    spawnSync(node, args, { encoding: "utf8", maxBuffer: 2 ** 28, env: { HOME: home } }).stdout,
  );
}

const peerReport = join(home, "gitleaks.json");
const peerArgs = (folder: string): string[] => [
  "dir",
  folder,
  "-c",
  PARITY_RULES,
  "--redact",
  "-r",
  peerReport,
  "--exit-code",
  "0",
];
const peerFiles = (): string[] =>
  JSON.parse(readFileSync(peerReport, "utf8")).map(({ File }: { File: string }) => File);

function recall(): void {
  const folder = scratch();
  const planted = plantKeys(folder, rules, 20);
  const found = new Set(
    report(folder).incidents.flatMap(({ places }) => places.map(({ path }) => dirname(path))),
  );
  execFileSync(peer, peerArgs(folder), { stdio: "ignore" });
  const byPeer = new Set(peerFiles().map((file) => dirname(relative(folder, file))));
  const missed = planted.filter((key) => !found.has(key)).length;
  const detail = `found ${planted.length - missed} of ${planted.length}; ${build} found ${byPeer.size}`;
  row("planted keys missed, %", (100 * missed) / planted.length, 1, detail);
}

function packages(): void {
  const keywords = join(home, "keywords");
  writeFileSync(keywords, [...new Set(rules.flatMap((rule) => rule.keywords ?? []))].join("\n"));
  const search: Job = { argv: ["rg", "-uuu", "-iF", "--count-matches", "-f", keywords, tree], home };
  const [ours, ripgrep] = measure([secrets(tree), search]);
  const [theirs] = measure([{ argv: [peer, ...peerArgs(tree)], home }], 1);
  row(
    "87 MB tree, wall against ripgrep",
    ours.wall / ripgrep.wall,
    3,
    `${seconds(ours)} against ${seconds(ripgrep)}`,
  );
  row(
    `87 MB tree, wall against ${build}`,
    ours.wall / theirs.wall,
    1 / 20,
    `${(theirs.wall / ours.wall).toFixed(0)} times faster than ${seconds(theirs)}`,
  );
  const { incidents } = report(tree);
  const real = incidents.filter(({ likelyReal }) => likelyReal).length;
  row(
    "87 MB tree, likely real",
    real,
    5,
    `of ${incidents.length} incidents; ${build} reports ${peerFiles().length}`,
  );
}

function manyFiles(): void {
  const folder = smallFiles();
  const [ours, theirs] = measure([secrets(folder), { argv: [peer, ...peerArgs(folder)], home }], 3);
  row(
    `9,000 small files, wall against ${build}`,
    ours.wall / theirs.wall,
    1 / 20,
    `${(theirs.wall / ours.wall).toFixed(0)} times faster: ${seconds(ours)} against ${seconds(theirs)}`,
  );
}

/** 1,000 commits that each rewrite lines of ten source files from the packages. */
function repository(): string {
  const folder = scratch();
  const files = readdirSync(tree, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.[jt]s$/.test(path) && statSync(join(tree, path)).isFile())
    .sort()
    .map((path) => readFileSync(join(tree, path), "utf8").split("\n"))
    .filter((lines) => lines.length > 200 && lines.length < 1500)
    .slice(0, 300);
  const pool = files.flat();
  const stream = join(home, "commits");
  for (let commit = 0; commit < 1000; commit++) {
    const changes = Array.from({ length: 10 }, (_, step) => {
      const turn = commit * 10 + step;
      const number = (turn * 7) % files.length;
      const lines = files[number] ?? [];
      const from = (turn * 131) % (pool.length - 20);
      lines.splice((turn * 37) % lines.length, 8, ...pool.slice(from, from + 14));
      const text = lines.join("\n");
      return `M 644 inline src/${number}.js\ndata ${Buffer.byteLength(text)}\n${text}\n`;
    });
    appendFileSync(
      stream,
      `commit refs/heads/main\ncommitter Bench <bench@example.com> ${1.7e9 + commit} +0000\ndata 0\n${changes.join("")}`,
    );
  }
  const script =
    'git init -qb main && git fast-import --quiet < "$0" && git repack -adfq && git reset -q --hard';
  execFileSync("sh", ["-c", script, stream], { cwd: folder });
  return folder;
}

function history(): void {
  const folder = repository();
  const log: Job = {
    argv: ["git", "-C", folder, "log", "-p", "-U0", "--text", "-M", "--root", "--format=%x00%H"],
    home,
  };
  const [ours, git] = measure([secrets(folder, "--history"), log]);
  row(
    "1,000 commits, wall against git log -p",
    ours.wall / git.wall,
    1.25,
    `${seconds(ours)} against ${seconds(git)}`,
  );
}

/** A home whose one transcript is the packages' text as JSON lines, with a key in each line. */
function transcript(megabytes: number): Job {
  const folder = scratch();
  const file = join(folder, ".claude/projects/app/session.jsonl");
  mkdirSync(dirname(file), { recursive: true });
  const text = readFileSync(join(tree, "webpack@5.95.0/lib/Compilation.js"), "utf8");
  for (let line = 0; line * text.length < megabytes * 2 ** 20; line++) {
    const key = `ghp_${btoa(String(Math.sin(line + 1)).repeat(3)).slice(0, 36)}`;
    appendFileSync(file, `${JSON.stringify({ type: "user", text: `${key}\n${text}` })}\n`);
  }
  return { ...secrets("--agents", "--json"), home: folder };
}

function transcripts(): void {
  const [small, large] = measure([transcript(100), transcript(1000)], 1);
  row("1 GB transcript, MB of memory", large.megabytes, 150, seconds(large));
  row(
    "1 GB transcript, CPU against 100 MB",
    large.cpu / small.cpu,
    11,
    `${seconds(large)} against ${seconds(small)}`,
  );
}

recall();
packages();
manyFiles();
history();
transcripts();
