// Runs harmless random programs in their real interpreters, with a stand-in for starting a program.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { runInNewContext } from "node:vm";
import { factsOf } from "./support.ts";

const PYTHON = `
import json, os, sys, warnings
warnings.simplefilter("ignore")
results = []
for program in json.load(sys.stdin):
    reached = []
    os.system, sys.argv = lambda mark: reached.append(mark) or 0, ["main.py", *program["args"]]
    try: exec(program["text"], {})
    except BaseException: pass
    results.append(reached)
print(json.dumps(results))`;

function inNode({ text, args }) {
  const reached = [];
  let hasEnded = false;
  const execSync = (mark) => hasEnded || reached.push(mark);
  const process = {
    argv: ["node", "main.js", ...args],
    exit() {
      hasEnded = true;
    },
  };
  try {
    runInNewContext(
      text,
      { process, require: (name) => (name === "path" ? path.posix : { execSync }) },
      { timeout: 1000 },
    );
  } catch {
    // It has reached what it has reached.
  }
  return reached;
}

function inBash({ text, args }) {
  const line = `command_not_found_handle() { echo "$1" >&3; }; exec 3>&1 >/dev/null 2>&1; trap 'exit 0' EXIT\n${text}`;
  const output = execFileSync("bash", ["-c", line, "main.sh", ...args], { encoding: "utf8", input: "" });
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
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
  };
  try {
    const options = { input: JSON.stringify(programs), cwd: home, env };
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
      JSON.parse(execFileSync("python3", ["-c", PYTHON], { input: JSON.stringify(programs) })),
  },
  javascript: { argv: ["node", "main.js"], run: (programs) => programs.map(inNode) },
  shell: { argv: ["bash", "main.sh"], run: (programs) => programs.map(inBash) },
  powershell: { argv: ["pwsh", "-File", "main.ps1"], run: inPowerShell },
};

/** The marks that a real run reached and the analyser did not. Undefined if it said that it could not follow. */
export function unseen({ argv }, { text, args }, reached) {
  const { programs, opaque } = factsOf([...argv, ...args], { files: { [argv.at(-1)]: text } });
  if (opaque.length > 0) return undefined;
  return [...new Set(reached)].filter((mark) => !programs.some(({ name }) => name === mark));
}
