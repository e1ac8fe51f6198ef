// How each agent writes a variable reference, and how it switches a server off (checked 2027-01).
import type { AgentId } from "../model/agent.ts";

interface Dialect {
  /** A reference, with `NAME` for the variable. */
  readonly reference?: string;
  /** References are filled in throughout its configuration, and not only in servers. */
  readonly everywhere?: boolean;
  /** The key and value in a server's entry that keep it from starting. */
  readonly off?: readonly [string, boolean];
}

const BRACES = "${NAME}";
const ENV = "${env:NAME}";
const DISABLED = ["disabled", true] as const;
const NOT_ENABLED = ["enabled", false] as const;

export const DIALECTS: Readonly<Record<AgentId, Dialect>> = {
  // Claude Code accepts `disabled: true`, and starts the server all the same.
  "claude-code": { reference: BRACES },
  "claude-desktop": {},
  cursor: { reference: ENV },
  windsurf: { reference: ENV, off: DISABLED },
  codex: { off: NOT_ENABLED },
  "gemini-cli": { reference: BRACES, everywhere: true },
  cline: { reference: ENV, off: DISABLED },
  vscode: { reference: ENV },
  openclaw: { reference: BRACES, everywhere: true, off: NOT_ENABLED },
  "copilot-cli": { reference: BRACES },
  opencode: { reference: "{env:NAME}", everywhere: true, off: NOT_ENABLED },
  zed: { off: NOT_ENABLED },
  kiro: { reference: BRACES, off: DISABLED },
  amp: { reference: BRACES },
  continue: { reference: "${{ secrets.NAME }}", everywhere: true },
  roo: { reference: ENV, off: DISABLED },
  kilo: { reference: "{env:NAME}", everywhere: true, off: NOT_ENABLED },
  antigravity: {},
  goose: { off: NOT_ENABLED },
  "qwen-code": { reference: BRACES, everywhere: true },
};
