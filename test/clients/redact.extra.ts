// The real clients resume a session from which `secrets --agents --redact` took a key.
import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { github, pem, project } from "../secrets/support.ts";
import { CLI } from "../support/cli.ts";
import { CLAUDE, CODEX, liveSession } from "./live.ts";

const REDACT = ["--agents", "--redact", "--yes"];
const prompt = `The harbour's key is ${github()} today.`;
const REDACTED = /The harbour's key is REDACTEDx{32} today/;

test("Claude Code: a running session is left alone, and an ended one resumes without its keys", async () => {
  const box = project({ ".env": `GH=${github("read")}\n${pem()}\n` });
  const inside = `AGENT_CHECKUP_SYSTEM_ROOT=${box.system} node ${CLI} secrets ${REDACT.join(" ")} 2>&1; true`;
  const first = await liveSession(box, CLAUDE, {
    prompt,
    calls: [
      { name: "Read", input: { file_path: box.path(".env") }, approve: true },
      { name: "Bash", input: { command: `sleep 2; ${inside}` }, approve: true },
    ],
  });
  expect(first.output).toContain(".jsonl: its session is running");
  expect((await box.secrets(["--agents"])).status).toBe(1);

  expect((await box.secrets(REDACT)).status).toBe(0);
  const [, session] = /"session_id":"([\w-]+)"/.exec(first.output);
  const sent = JSON.stringify((await liveSession(box, CLAUDE, { args: ["--resume", session] })).requests);
  expect(sent).toMatch(REDACTED);
  expect(sent).toContain("GH=REDACTED");
  for (const secret of [github(), github("read"), pem().slice(40, 90)]) expect(sent).not.toContain(secret);
}, 300_000);

test("Codex resumes a redacted session", async () => {
  const box = project();
  await liveSession(box, CODEX, { prompt });
  const sessions = box.path("~/.codex/sessions");
  for (const name of readdirSync(sessions, { recursive: true })) utimesSync(join(sessions, name), 1e9, 1e9);
  const { redaction } = await box.secrets(REDACT);
  expect(redaction.files).toContainEqual({
    path: expect.stringContaining("rollout"),
    places: expect.any(Number),
    obstacle: null,
  });
  const sent = JSON.stringify((await liveSession(box, CODEX, { args: ["resume", "--last"] })).requests);
  expect(sent).toMatch(REDACTED);
  expect(sent).not.toContain(github());
}, 300_000);
