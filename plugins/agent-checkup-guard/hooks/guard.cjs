// Runs before every shell call, so it does as little as it can: a look at the words, then the CLI's shell analyser in
// this process. Only a line that holds something to judge starts `agent-checkup check --hook`, which decides.
const fs = require("node:fs");
const path = require("node:path");

function ask(reason) {
  const permissionDecisionReason = `agent-checkup-guard: this command may fetch something and was not checked, because ${reason}.`;
  const hookSpecificOutput = {
    hookEventName: "PreToolUse",
    permissionDecision: "ask",
    permissionDecisionReason,
  };
  return `${JSON.stringify({ hookSpecificOutput })}\n`;
}

/** The script behind a command: the target of its link, or what the launcher of pnpm or of npm on Windows names. */
function scriptOf(command) {
  const target = fs.realpathSync.native(command);
  if (target.endsWith("agent-checkup.js")) return target;
  const stats = fs.statSync(target);
  const launcher = stats.isFile() && stats.size < 16_384 ? fs.readFileSync(target, "utf8") : "";
  const [, base, script] = /"(\$basedir\/)?([^"$\n]*agent-checkup\.js)"/.exec(launcher) ?? [];
  return base ? path.join(path.dirname(command), script) : script;
}

/** The analyser's file in the installed CLI. A version manager hides that behind a shim, but keeps it beside Node. */
function findAnalyser() {
  for (const folder of [...(process.env.PATH ?? "").split(path.delimiter), path.dirname(process.execPath)]) {
    const command = `${folder}/agent-checkup`;
    // A relative path would lead into the project.
    const script = path.isAbsolute(folder) && fs.existsSync(command) && scriptOf(command);
    const analyser = script && path.isAbsolute(script) && path.join(script, "../guard.js");
    if (analyser && fs.existsSync(analyser)) return analyser;
  }
  return undefined;
}

/** The CLI has the look at the words too, compiled and of its analyser's release. */
function fetchesNothing({ tool_name, tool_input: { command }, cwd = "." }) {
  const analyser = findAnalyser();
  const call = [command, tool_name, path.resolve(cwd)];
  return analyser ? require(analyser).fetchesNothing(...call) : !require("./may-fetch.cjs").mayFetch(...call);
}

function decide(input) {
  if (fetchesNothing(JSON.parse(input))) return "";
  // Windows would otherwise prefer a program of this name in the project.
  process.env.NoDefaultCurrentDirectoryInExePath = "1";
  // The hook's own time-out lets a call through, so this one must come first.
  const options = { input, encoding: "utf8", timeout: 50_000, killSignal: "SIGKILL" };
  const { spawnSync } = require("node:child_process");
  const { status, stdout, stderr, error } =
    process.platform === "win32"
      ? spawnSync("agent-checkup check --hook", { ...options, shell: true })
      : spawnSync("agent-checkup", ["check", "--hook"], options);
  if (error?.code === "ENOENT")
    return ask("the agent-checkup command is not on PATH. Install it, or disable this plugin");
  if (status === 0) return stdout;
  return ask(
    `agent-checkup failed (${stderr?.trim().split("\n")[0].slice(0, 200) || error?.code || status})`,
  );
}

let answer;
try {
  answer = decide(fs.readFileSync(0, "utf8"));
} catch (error) {
  answer = ask(`the call could not be read (${error.name})`);
}
if (answer) process.stdout.write(answer);
// Skipping the tidy-up saves a millisecond.
else process.exit();
