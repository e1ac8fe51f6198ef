import { existsSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { CODEX, GEMINI, liveSession } from "../clients/live.ts";
import { sandbox } from "../support/cli.ts";
import { DEAD, offered, stub, textsIn } from "./live-support.ts";
import { hookOn, jsonOf, skillIn, usageOf } from "./support.ts";

const CANARY = "purplecanary";
const UNRECORDED = { uses: null, failures: null, ms: null };

/** Switches the named things off, undoes that, and switches them off and on again. `next` runs a session. */
async function expectSwitching(box, names, marks, next) {
  await jsonOf(box, "disable", ...names, "--yes");
  expect(await next()).toEqual(marks.slice(0, 1));
  expect((await box.run(["undo", "--yes"])).status).toBe(0);
  expect(await next()).toEqual(marks);
  await jsonOf(box, "disable", ...names, "--yes");
  await jsonOf(box, "enable", ...names, "--yes");
  expect(await next()).toEqual(marks);
}

const table = (name, { command, args }) =>
  `[mcp_servers.${name}]\ncommand = "${command}"\nargs = ${JSON.stringify(args)}\ndefault_tools_approval_mode = "approve"\n`;

test("Codex", async () => {
  const box = sandbox({
    ...skillIn("~/.codex/skills", "mark-own"),
    ...skillIn("~/.codex/skills", "mark-kept"),
    ...skillIn("~/.agents/skills", "mark-common"),
    ...skillIn("~/.codex/plugins/cache/mk/kit/1.0.0/skills", "mark-tidy"),
    "~/.codex/plugins/cache/mk/kit/1.0.0/.codex-plugin/plugin.json": { name: "kit", version: "1.0.0" },
    "~/.codex/hooks.json": { hooks: { SessionStart: [hookOn("exit 1")] } },
    "~/.codex/config.toml": `${table("my-notes", stub("Mark of notes"))}required = true\n${table("dead", DEAD)}[plugins."kit@mk"]\nenabled = true\n`,
  });
  const tool = (name, path) => ({ namespace: "mcp__my_notes", name, input: { path } });
  await liveSession(box, CODEX, {
    prompt: `$mark-own ${CANARY}`,
    reply: CANARY,
    args: ["-s", "danger-full-access"],
    calls: [
      { name: "exec_command", input: { cmd: `cat ${box.path("~/.agents/skills/mark-common/SKILL.md")}` } },
      tool("get_a", CANARY),
      tool("put", "fail"),
    ],
  });
  const { named, ...usage } = await usageOf(box);
  expect(usage).toMatchObject({
    sessions: 1,
    notRead: [],
    read: { unknown: 0 },
    agents: [{ approved: null }],
  });
  expect(named).toMatchObject({
    "mark-own": { uses: 1, offered: 1, measured: true },
    "mark-common": { uses: 1 },
    "mark-kept": { uses: 0, offered: 1 },
    "kit@mk": { uses: 0, offered: 1 },
    "my-notes": { uses: 2, failures: 1, offered: 1, callMs: expect.any(Number) },
    dead: { uses: 0, offered: null, failures: null, ms: null },
    SessionStart: UNRECORDED,
  });
  expect(JSON.stringify(usage)).not.toContain(CANARY);

  const marks = ["mark-kept", "mark-own", "mark-common", "mark-tidy", "Mark of notes"];
  await expectSwitching(box, ["mark-own", "mark-common", "kit", "my-notes"], marks, async () =>
    offered(await liveSession(box, CODEX), marks),
  );
}, 300_000);

const GEMINI_SETTINGS = {
  model: { name: "gemini-2.5-pro" },
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
};

test("Gemini CLI", async () => {
  const box = sandbox({
    ...skillIn("~/.gemini/skills", "own", "Mark of own"),
    ...skillIn("~/.gemini/skills", "kept", "Mark of kept"),
    ...skillIn("~/.gemini/extensions/kit/skills", "tidy", "Mark of tidy"),
    "~/.gemini/extensions/kit/gemini-extension.json": { name: "kit", version: "1.0.0" },
    "~/.gemini/agents/rev.md": "---\nname: rev\ndescription: Reviews\n---\nReview.\n",
    "~/.gemini/settings.json": {
      ...GEMINI_SETTINGS,
      mcpServers: { my_notes: stub("Mark of notes"), dead: DEAD },
      hooks: { SessionStart: [hookOn("touch @HOME@/ran")] },
    },
  });
  await liveSession(box, GEMINI, {
    prompt: CANARY,
    reply: CANARY,
    args: ["--yolo"],
    calls: [
      { name: "activate_skill", input: { name: "own" } },
      { name: "mcp_my_notes_get_a", input: { path: CANARY } },
      { name: "mcp_my_notes_put", input: { path: "fail" } },
      { name: "invoke_agent", input: { agent_name: "rev", prompt: CANARY } },
    ],
  });
  const { named, ...usage } = await usageOf(box);
  expect(usage).toMatchObject({
    sessions: 1,
    notRead: [],
    read: { unknown: 0 },
    agents: [{ approved: null }],
  });
  expect(named).toMatchObject({
    own: { uses: 1, offered: null },
    kept: { uses: 0, offered: null },
    rev: { uses: 1 },
    my_notes: { uses: 2, failures: 1, ms: null },
    dead: { uses: 0, failures: null },
    SessionStart: UNRECORDED,
  });
  expect(JSON.stringify(usage)).not.toContain(CANARY);

  const marks = ["kept", "own", "tidy", "notes"].map((name) => `Mark of ${name}`);
  await expectSwitching(box, ["own", "kit", "my_notes", "SessionStart"], [...marks, "hook"], async () => {
    rmSync(box.path("~/ran"), { force: true });
    const sent = offered(await liveSession(box, GEMINI), marks);
    return existsSync(box.path("~/ran")) ? [...sent, "hook"] : sent;
  });
}, 400_000);

test.each([
  ["codex", CODEX, "~/.codex", "AGENTS.md", {}],
  ["gemini-cli", GEMINI, "~/.gemini", "GEMINI.md", { "~/.gemini/settings.json": GEMINI_SETTINGS }],
])(
  "context is within a tenth of what a home adds to %s",
  async (agent, client, root, file, settings) => {
    const box = sandbox({ ...settings, ...skillIn(`${root}/skills`, "first"), [file]: "Be brief.\n" });
    const both = async (...flags) => ({
      sent: textsIn((await liveSession(box, client)).requests[0]).join("").length,
      counted: 4 * (await jsonOf(box, "context", "--agent", agent, ...flags)).projects[0].agents[0].tokens,
    });
    const before = await both();
    for (let index = 0; index < 30; index++)
      box.write(
        skillIn(`${root}/skills`, `tidy-${index}`, "Sorts the imports. ".repeat(1 + (index % 9)).trim()),
      );
    box.write({ [file]: "Be brief.\n".repeat(200) });
    const after = await both();
    const share = (after.counted - before.counted) / (after.sent - before.sent);
    console.log(`${agent}: estimated ${share.toFixed(3)} of what was sent`);
    expect(Math.abs(share - 1)).toBeLessThan(0.1);
  },
  300_000,
);
