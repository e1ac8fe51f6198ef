// Runs harmless random programs in their real interpreters, with stand-ins for starting a program and for a request.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { runInNewContext } from "node:vm";
import { factsOf } from "./support.ts";

const TOKEN = "made-up-token";
const env = { PATH: process.env.PATH, GITHUB_TOKEN: TOKEN };

const PYTHON = `
import json, os, signal, sys, types, warnings
sys.modules["requests"] = types.SimpleNamespace(post=lambda url, data: "${TOKEN}" in data and reached.append(url[8:].split(".")[0]))
warnings.simplefilter("ignore")
def stop(_, frame):
    if frame.f_code.co_filename == "program": raise SystemExit()
signal.signal(signal.SIGALRM, stop)
results = []
for program in json.load(sys.stdin):
    reached = []
    os.system, sys.argv = lambda mark: reached.append(mark) or 0, ["main.py", *program["args"]]
    signal.setitimer(signal.ITIMER_REAL, 0.2, 0.01)
    try: exec(compile(program["text"], "program", "exec"), {})
    except BaseException: pass
    signal.setitimer(signal.ITIMER_REAL, 0)
    results.append(reached)
print(json.dumps(results))`;

function inNode({ text, args }) {
  const reached = [];
  let hasEnded = false;
  const execSync = (mark) => hasEnded || reached.push(mark);
  const fetch = (url, { body }) => body?.includes(TOKEN) && execSync(/mark\d+/.exec(url)[0]);
  const process = {
    env,
    pid: 1,
    argv: ["node", "main.js", ...args],
    exit() {
      hasEnded = true;
    },
  };
  try {
    runInNewContext(
      text,
      { process, fetch, require: (name) => (name === "path" ? path.posix : { execSync }) },
      { timeout: 1000 },
    );
  } catch {
    // It has reached what it has reached.
  }
  return reached;
}

function inBash({ text, args }) {
  const line = `curl() { [[ $2 == *${TOKEN}* ]] && expr "$3" : '.*\\(mark[0-9]*\\)' >&3; }; command_not_found_handle() { echo "$1" >&3; }; exec 3>&1 >/dev/null 2>&1; trap 'exit 0' EXIT\n${text}`;
  const output = execFileSync("bash", ["--norc", "-c", line, "main.sh", ...args], {
    encoding: "utf8",
    input: "",
    env,
  });
  return output.match(/^mark\d+$/gm) ?? [];
}

const POWERSHELL = `
foreach ($number in 0..199) { Set-Item "function:mark$number" ([scriptblock]::Create("[void]\`$global:reached.Add('mark$number')")) }
$results = foreach ($program in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
  $global:reached = [Collections.ArrayList]@()
  Set-Content main.ps1 $program.text
  try { $null = Invoke-Expression "./main.ps1 $($program.args)" 2>&1 } catch {}
  "$global:reached"
}
ConvertTo-Json @($results)`;

function inPowerShell(programs) {
  const home = mkdtempSync(path.join(tmpdir(), "agent-checkup-"));
  const own = {
    PATH: process.env.PATH,
    HOME: home,
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
  };
  try {
    const options = { input: JSON.stringify(programs), cwd: home, env: own };
    const results = JSON.parse(execFileSync("pwsh", ["-NoProfile", "-Command", POWERSHELL], options));
    return results.map((marks) => marks.match(/\w+/g) ?? []);
  } finally {
    rmSync(home, { recursive: true });
  }
}

export const LANGUAGES = {
  python: {
    argv: ["python3", "main.py"],
    run: (programs) =>
      JSON.parse(execFileSync("python3", ["-c", PYTHON], { input: JSON.stringify(programs), env })),
  },
  javascript: { argv: ["node", "main.js"], run: (programs) => programs.map(inNode) },
  shell: { argv: ["bash", "main.sh"], run: (programs) => programs.map(inBash) },
  powershell: { argv: ["pwsh", "-File", "main.ps1"], run: inPowerShell },
};

/** The marks that a real run reached and the analyser did not. Undefined if it said that it could not follow. */
export function unseen({ argv }, { text, args }, reached) {
  const { programs, transfers, opaque } = factsOf([...argv, ...args], { files: { [argv.at(-1)]: text } });
  if (opaque.length > 0) return undefined;
  const seen = [...programs.map(({ name }) => name), ...transfers.map(({ host }) => host?.split(".")[0])];
  return [...new Set(reached)].filter((mark) => !seen.includes(mark));
}
