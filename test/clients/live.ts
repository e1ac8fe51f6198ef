// Live sessions of the real clients in a sandbox, with no network and no model.
import { execFile, execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";

const TOOL = resolve(import.meta.dirname, "../../scripts/tool.mjs");
const DRIVER = resolve(import.meta.dirname, "session-driver.mjs");
const CLAUDE_PACKAGE = "@anthropic-ai/claude-code-linux-x64";

const claudeAt = (version) => ({
  client: "claude",
  spec: `${CLAUDE_PACKAGE}@${version}`,
  program: `${CLAUDE_PACKAGE}/claude`,
  env: {
    DISABLE_AUTOUPDATER: "1",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: "1",
  },
});

export const CLAUDE = claudeAt("2.1.358");
/** Of June 2026. */
export const OLDER_CLAUDE = claudeAt("2.1.168");
export const CODEX = { client: "codex", spec: "@openai/codex@0.177.4", program: ".bin/codex" };
/** Its settings must select the sign-in `gemini-api-key`. */
export const GEMINI = {
  client: "gemini",
  spec: "@google/gemini-cli@0.72.0",
  program: ".bin/gemini",
  env: { GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_CLI_NO_RELAUNCH: "true" },
};

/**
 * Options: `calls`, each a `{name, input, approve}`; `args`, `cwd`, `env`, `prompt` and the model's `reply`.
 * Gives `requests`, the bodies that the client sent, its `output`, and for Claude Code the `answers`.
 */
export async function liveSession(box, { client, spec, program, env }, options = {}) {
  const scratch = join(box.root, "scratch");
  mkdirSync(scratch, { recursive: true });
  const modules = execFileSync(process.execPath, [TOOL, spec], { encoding: "utf8" }).trim();
  const running = promisify(execFile)("unshare", ["-rn", process.execPath, DRIVER], { maxBuffer: 2 ** 30 });
  running.child.stdin.end(
    JSON.stringify({
      client,
      binary: join(modules, program),
      cwd: box.project,
      ...options,
      env: {
        HOME: box.home,
        PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
        SHELL: "/bin/bash",
        TMPDIR: scratch,
        CLAUDE_CODE_TMPDIR: scratch,
        XDG_RUNTIME_DIR: scratch,
        ...env,
        ...options.env,
      },
    }),
  );
  return JSON.parse((await running).stdout);
}
