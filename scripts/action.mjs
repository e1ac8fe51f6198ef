// The GitHub Action's check. action.yml passes the inputs in the environment.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { findBase } from "./action-base.mjs";

const CLI = resolve(import.meta.dirname, "../dist/agent-checkup.js");
const { PROJECT, FAIL_ON, PROFILE, CONFIG, SARIF_FILE, RUNNER_TEMP, GITHUB_OUTPUT, GITHUB_STEP_SUMMARY } =
  process.env;

const { BASE = "", REVIEWED = "", GITHUB_EVENT_PATH } = process.env;

const base = findBase(PROJECT || ".", BASE.trim(), GITHUB_EVENT_PATH);
const isReviewed = REVIEWED.trim().toLowerCase() === "true";
const failOn = FAIL_ON.trim().toLowerCase() || "high";
const flags = [
  "--no-home",
  "--no-history",
  `--project=${PROJECT || "."}`,
  `--profile=${PROFILE.trim().toLowerCase() || "default"}`,
  ...(CONFIG ? [`--config=${CONFIG}`] : []),
  ...(base.commit ? [`--base=${base.commit}`, ...(isReviewed ? ["--reviewed"] : [])] : []),
  ...(failOn === "never" ? [] : [`--fail-on=${failOn}`]),
];

/** The runner would obey a line of a scanned file that looks like a workflow command. */
function log(text) {
  const token = randomUUID();
  process.stdout.write(`::stop-commands::${token}\n${text}\n::${token}::\n`);
}

function scan(...more) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, "scan", ...flags, ...more], {
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if ([0, 1, 2].includes(status) && stdout) return { status, stdout };
  log(stderr);
  console.log("::error::agent-checkup could not run; the log above says why.");
  process.exit(3);
}

const sarif = scan("--format=sarif");
const sarifFile = resolve(SARIF_FILE || join(RUNNER_TEMP, `agent-checkup-${randomUUID()}.sarif`));
mkdirSync(dirname(sarifFile), { recursive: true });
writeFileSync(sarifFile, sarif.stdout);

const { score, action, partial } = JSON.parse(sarif.stdout).runs[0].properties;
for (const [name, value] of Object.entries({ score, action, partial, "sarif-file": sarifFile })) {
  const end = randomUUID();
  appendFileSync(GITHUB_OUTPUT, `${name}<<${end}\n${value ?? ""}\n${end}\n`);
}
if (base.why) {
  const notice = `${base.why}, so the whole project was checked, and old findings count too.`;
  appendFileSync(GITHUB_STEP_SUMMARY, `> ${notice}\n\n`);
  console.log(base.failed ? `::warning::${notice}` : notice);
}
appendFileSync(GITHUB_STEP_SUMMARY, scan("--format=markdown", "--verbose").stdout);
log(scan().stdout);

if (failOn !== "never" && sarif.status !== 0) {
  console.log(`::error::agent-checkup found something of severity ${failOn} or worse; see the job summary.`);
  process.exitCode = sarif.status;
}
