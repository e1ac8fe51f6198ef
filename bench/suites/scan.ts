// The check-up beside AgentShield, on homes made from the public corpus.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { CLI, type Job, measure, row, SHARED, scratch, tool } from "../measure.ts";

const TYPICAL = ["code-review", "commit-commands", "feature-dev", "github", "playwright", "superpowers"];

const folder = scratch();
execFileSync("tar", ["xzf", join(SHARED, "corpus/plugins.tar.gz"), "-C", folder]);
const all = readdirSync(join(folder, "plugins"));
const project = join(folder, "project");
mkdirSync(project);
const peer = join(tool("ecc-agentshield@1.6.0"), ".bin/agentshield");

function homeWith(name: string, plugins: readonly string[]): string {
  const home = join(folder, name);
  const folders = plugins.map((plugin) => join(folder, "plugins", plugin));
  const options = ["--marketplace", join(folder, "marketplace.json")];
  execFileSync(process.execPath, [join(SHARED, "tools/make-home.mjs"), ...options, home, ...folders]);
  return home;
}

const job = (home: string, ...argv: string[]): Job => ({ argv, home, cwd: project, exits: [0, 1, 2] });
const seconds = (time: number): string => `${time.toFixed(3)} s`;

const typical = homeWith("typical", TYPICAL);
const whole = homeWith("whole", all);
// The client clones the whole marketplace, however few of its plugins are installed.
const CLONE = ".claude/plugins/marketplaces/claude-plugins-official";
cpSync(join(whole, CLONE), join(typical, CLONE), { recursive: true });

for (const [name, home, share, runs] of [
  ["typical home", typical, 1 / 4, 15],
  [`${all.length} plugins`, whole, 1 / 3, 21],
] as const) {
  const [ours, theirs] = measure([job(home, ...CLI), job(home, process.execPath, peer, "scan")], runs);
  row(
    `${name}, CPU against AgentShield`,
    ours.cpu / theirs.cpu,
    share,
    `${seconds(ours.cpu)} against ${seconds(theirs.cpu)}`,
  );
  row(`${name}, MB`, ours.megabytes, 200, `AgentShield ${Math.round(theirs.megabytes)}`);
}

const tenTimes = homeWith(
  "ten-times",
  all.filter((_, index) => index % 3 === 0).slice(0, TYPICAL.length * 10),
);
for (const args of [["scan"], ["scan", "--json"], ["list"]]) {
  const [usual, large] = measure([job(typical, ...CLI, ...args), job(tenTimes, ...CLI, ...args)], 3);
  row(
    `${args.join(" ")}, 60 plugins against 6`,
    large.wall / usual.wall,
    11,
    `${seconds(large.wall)} against ${seconds(usual.wall)}`,
  );
}
