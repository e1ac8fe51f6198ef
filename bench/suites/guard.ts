// The guard's hook on lines that fetch nothing, against Node doing nothing.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join, resolve } from "node:path";
import { mayFetch } from "../../plugins/agent-checkup-guard/hooks/may-fetch.cjs";
import { CLI, type Job, meanOfMiddleHalf, measure, row, scratch } from "../measure.ts";
import { shellBlocks } from "../shell-blocks.ts";

const HOOK = resolve(import.meta.dirname, "../../plugins/agent-checkup-guard/hooks/guard.cjs");
const home = scratch();
const bin = join(home, "node_modules/.bin");
mkdirSync(bin, { recursive: true });
writeFileSync(join(bin, "vitest"), "");
symlinkSync(CLI[1] ?? "", join(bin, "agent-checkup"));

const EVERYDAY = [
  "git status && npm test",
  "npm run build 2>&1 | tail -20",
  'git add -A && git commit -m "add install docs"',
  `git commit -m "$(cat <<'EOF'\nFix the npx example\n\nIt ran npm install twice.\nEOF\n)"`,
  'grep -r "npm install" . | head',
  "pip list | grep -i flask",
  "docker ps -a && docker compose logs web",
  "uv run pytest -x tests",
  "npx vitest run src",
  "source .venv/bin/activate && pip install -e . && python -m pytest > log.txt",
  'for file in src/*.ts; do wc -l "$file"; done',
  "curl -s localhost:3000/health | python3 -c 'import json, sys; print(json.load(sys.stdin))'",
  `cat > notes.md <<'EOF'\n${"Run `npm install a`, then read notes.\n".repeat(108)}EOF`,
  `python3 - <<'EOF'\nimport json\n${"print(len(json.load(open('a.json'))))\n".repeat(40)}EOF`,
];

/** The words of these do not settle them, so the hook loads the shell analyser. */
const ANALYSED = [
  'eval "$(ssh-agent -s)"',
  "case $1 in a) echo `date` ;; esac",
  "python3 -c 'import subprocess; subprocess.run([\"ls\"])'",
];

const env = { PATH: [bin, process.env.PATH].join(delimiter) };
const hook = (command: string): Job => ({
  argv: [process.execPath, HOOK],
  home,
  env,
  input: JSON.stringify({ tool_name: "Bash", tool_input: { command }, cwd: home }),
});
const ms = (seconds: number): string => `${(seconds * 1000).toFixed(1)} ms`;

const lines = [...EVERYDAY, ...ANALYSED];
const idle: Job = { argv: [process.execPath, "-e", "0"], home };
const [bare, ...timings] = measure([idle, ...lines.map(hook)], 21);

for (const kind of ["cpu", "wall"] as const) {
  const times = timings.map((timing) => timing[kind]);
  const figures = {
    [`all ${lines.length} lines, mean`]: times.reduce((sum, time) => sum + time) / times.length,
    [`the slowest of ${EVERYDAY.length} everyday lines`]: Math.max(...times.slice(0, EVERYDAY.length)),
    [`the slowest of ${ANALYSED.length} that need the analyser`]: Math.max(...times.slice(EVERYDAY.length)),
  };
  for (const [name, time] of Object.entries(figures))
    row(`${name}, ${kind} over node -e 0`, time / bare[kind], 1.3, `${ms(time)} against ${ms(bare[kind])}`);
}

const { fetchesNothing } = createRequire(import.meta.url)("../../dist/guard.js");
const quiet = shellBlocks(scratch()).filter((block) => fetchesNothing(block, "Bash", home));
const analysed = quiet.filter((block) => mayFetch(block, "Bash", home));

function ratiosOf(blocks: readonly string[], runs: number): number[] {
  return blocks
    .map((block) => measure([idle, hook(block)], runs, { warmUp: false }))
    .map(([theirs, ours]) => ours.cpu / theirs.cpu);
}

const single = analysed.filter((block) => !block.includes("\n"));
row(
  `the slowest of ${single.length} public lines that need the analyser, cpu over node -e 0`,
  Math.max(...ratiosOf(single, 21)),
  1.3,
  `${analysed.length} of ${quiet.length} blocks that fetch nothing need it`,
);

// The analyser's time grows with the length of a script, so these have no target.
const scripts = ratiosOf(
  analysed.filter((block) => block.includes("\n")),
  5,
);
const [usual, highest] = [meanOfMiddleHalf(scripts), Math.max(...scripts)].map((ratio) => ratio.toFixed(2));
const over = scripts.filter((ratio) => ratio > 1.3).length;
console.log(
  `       ${scripts.length} scripts of several lines: usually ${usual}, at most ${highest}, ${over} over 1.3`,
);
