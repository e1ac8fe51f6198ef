import { execFileSync } from "node:child_process";
import { appendFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { forEachLine } from "../../src/host/lines.ts";
import { currentMachine } from "../../src/host/machine.ts";
import { readRecords } from "../../src/records/read.ts";
import { createSeen } from "../../src/records/seen.ts";
import { sandbox, tempDir } from "../support/cli.ts";
import { skillIn, usageOf } from "./support.ts";
import { APPROVED, REFUSED, session } from "./transcripts.mjs";

const PATH = "~/.claude/projects/-project/odd.jsonl";
const use = () => session().call("Skill", { skill: "own" }).text();
const homeWith = (text) => sandbox({ ...skillIn("~/.claude/skills", "own"), [PATH]: text });
const noteOf = (reason) => [
  { path: expect.stringMatching(/\.jsonl$/), reason: expect.stringMatching(reason) },
];

test("cut lines and unknown rows are counted, and spoil nothing", async () => {
  const cut = use().split("\n")[1].slice(0, 300);
  const usage = await usageOf(homeWith(`${use()}${cut}\n\n\0\0\n[1]\n{"type":"novel"}\n${use()}${cut}`));
  expect(usage).toMatchObject({
    read: { broken: 4, unknown: 1 },
    notRead: noteOf("4 lines are cut or broken"),
    named: { own: { uses: 2 } },
  });
});

test("a line of 100 MB is passed over without being held", async () => {
  const box = homeWith(use());
  appendFileSync(
    box.path(PATH),
    Buffer.concat([Buffer.from('{"a":"'), Buffer.alloc(100e6, "x"), Buffer.from('"}\n')]),
  );
  appendFileSync(box.path(PATH), use().replaceAll("@PROJECT@", "/work"));
  const { stdout } = await box.run(["usage", "--json"], { node: ["--max-old-space-size=64"] });
  expect(JSON.parse(stdout)).toMatchObject({
    read: { tooLong: 1, broken: 0 },
    notRead: noteOf("1 line is over the limit of 8 MB"),
    items: [{ uses: 2 }],
  });
});

test.skipIf(process.platform === "win32")("a FIFO is named, and links are followed once", async () => {
  const box = homeWith(use());
  box.write({ "~/moved/one.jsonl": use(), "~/.cache/claude-cli-nodejs/p/mcp-logs-a/x": "" });
  box.write({ "~/.claude.json": { mcpServers: { a: { command: "true" } } } });
  for (const path of [
    "~/.claude/projects/-project/pipe.jsonl",
    "~/.cache/claude-cli-nodejs/p/mcp-logs-a/pipe.jsonl",
  ])
    execFileSync("mkfifo", [box.path(path)]);
  for (const [name, target] of [
    ["linked", "~/moved"],
    ["again", "~/.claude/projects/-project"],
    ["loop", "~/.claude/projects"],
  ])
    symlinkSync(box.path(target), box.path(`~/.claude/projects/${name}`));
  expect(await usageOf(box)).toMatchObject({
    sessions: 2,
    notRead: noteOf("pipe"),
    named: { own: { uses: 2 } },
  });
  expect(await box.scan(["--sessions"])).toMatchObject({ partial: true, notRead: noteOf("pipe") });
});

test("a file that keeps growing is read to where it stood", async () => {
  const box = homeWith(use() + use());
  const preload = join(box.root, "writer.cjs");
  writeFileSync(
    preload,
    `const fs = require("node:fs"), { readSync } = fs;
     fs.readSync = (...args) => {
       fs.appendFileSync(${JSON.stringify(box.path(PATH))}, ${JSON.stringify(use())}.slice(0, 100));
       return readSync(...args);
     };`.replace("fs.appendFileSync", "if (args[1].length > 2e5 && args[4] === null) fs.appendFileSync"),
  );
  const { stdout } = await box.run(["usage", "--json"], { node: ["--require", preload] });
  expect(JSON.parse(stdout)).toMatchObject({
    read: { broken: 0 },
    notRead: noteOf("grew"),
    items: [{ uses: 2 }],
  });
});

test("a version whose records yield nothing is named, and gives no zero", async () => {
  const usage = await usageOf(homeWith('{"kind":"turn","version":"9.0.0","cwd":"/work"}\n'));
  expect(usage).toMatchObject({
    sessions: 0,
    notRead: noteOf("Claude Code 9.0.0"),
    named: { own: { uses: null } },
  });
});

const AGENTS = ["claude-code", "codex", "gemini-cli"].map((id) => ({ id, name: id }));
const read = (box) =>
  readRecords({ machine: currentMachine({ home: box.home }), includeHome: true, agents: AGENTS });

const busy = session({ cwd: "/work" })
  .skills({ own: "Does own" })
  .instructions("notes", "Hello.")
  .tool("mcp__notes__find", "Finds.")
  .typed("own")
  .prompt("Go.")
  .reply("Yes.")
  .bash("make", APPROVED)
  .bash("make all", REFUSED)
  .call("mcp__notes__find", {}, { result: "x".repeat(5000) })
  .call("mcp__notes__find", {}, { result: "x".repeat(5000), error: true })
  .call("mcp__notes__find", {}, { result: "x".repeat(5000), decision: APPROVED })
  .hook("PostToolUse:Bash", "lint", { error: "no" });

const reversed = (value) =>
  Array.isArray(value)
    ? value.map(reversed)
    : typeof value === "object" && value
      ? Object.fromEntries(
          Object.entries(value)
            .reverse()
            .map(([key, member]) => [key, reversed(member)]),
        )
      : value;

test.each([
  ["a BOM and CRLF", `\uFEFF${busy.text().replaceAll("\n", "\r\n")}`],
  ["no last line end", busy.text().trimEnd()],
  ["spaces", busy.rows.map((row) => JSON.stringify(row, null, 1).replaceAll("\n", "")).join("\n")],
  ["its keys in reverse", busy.rows.map((row) => JSON.stringify(reversed(row))).join("\n")],
])("a transcript with %s gives the same figures", (_, text) => {
  const figures = (content) => {
    const { places, counts } = read(homeWith(content));
    for (const tally of places[0].tallies.values()) tally.failureWritten = 0;
    return { places, broken: counts.broken };
  };
  expect(figures(text)).toEqual(figures(busy.text()));
  expect(figures(text).places).toMatchObject([{ approved: 2, refused: 1 }]);
});

const timestamp = new Date().toISOString();
const SAMPLES = {
  [PATH]: [
    ...busy.rows,
    { type: "system", subtype: "stop_hook_summary", hookInfos: [{ command: "a", durationMs: 1 }], uuid: "u" },
    {
      type: "api-request-shape",
      shape: { tools: [{ name: "mcp__a__b", description: "c", input_schema: {} }] },
    },
    ...[
      {
        type: "deferred_tools_delta",
        addedNames: ["mcp__a__b"],
        failedMcpServers: [{ name: "a", error: "b" }],
      },
      { type: "hook_additional_context", content: ["a"], hookName: "Stop", hookEvent: "Stop" },
      { type: "agent_listing_delta", addedTypes: ["a"], addedLines: ["- a"] },
      { type: "instructions", files: [{ path: "/a", content: "b" }] },
    ].map((attachment) => ({ type: "attachment", attachment })),
  ],
  "~/.codex/sessions/a.jsonl": [
    { timestamp, type: "session_meta", payload: { cwd: "/work", cli_version: "1", source: "exec" } },
    ...[
      {
        type: "message",
        role: "developer",
        content: [{ text: "<skills_instructions>\n- a: (file: r0/a/SKILL.md)" }],
      },
      { type: "function_call", name: "exec_command", arguments: '{"cmd":"cat a/SKILL.md"}', call_id: "c" },
      {
        type: "item_completed",
        item: { type: "McpToolCall", id: "d", server: "a", duration: { secs: 1, nanos: 0 } },
      },
      { type: "item_completed", item: { type: "CommandExecution", id: "e", command: ["cat", "a/SKILL.md"] } },
    ].map((payload) => ({ timestamp, type: "event_msg", payload })),
  ],
  "~/.gemini/tmp/p/chats/a.jsonl": [
    { sessionId: "a", messages: [{ type: "user", content: [{ text: "<session_context>" }] }] },
    {
      timestamp,
      type: "gemini",
      toolCalls: [{ id: "f", name: "activate_skill", args: { name: "a" }, status: "success" }],
    },
  ],
};

const pathsIn = (value, path = []) => [
  path,
  ...(typeof value === "object" && value
    ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))
    : []),
];
const withValue = (value, [key, ...rest], odd) =>
  key === undefined
    ? odd
    : Object.assign(structuredClone(value), { [key]: withValue(value[key], rest, odd) });

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom({ toString: 1 }, [null], -1, 1e308, "__proto__", "\0"),
);
const damaged = (rows) =>
  fc.constantFrom(...rows).chain((row) => {
    const line = JSON.stringify(row);
    return fc.oneof(
      {
        weight: 4,
        arbitrary: fc
          .tuple(fc.constantFrom(...pathsIn(row)), oddValue)
          .map(([path, odd]) => JSON.stringify(withValue(row, path, odd))),
      },
      fc
        .tuple(fc.nat(line.length), fc.nat(line.length), fc.string())
        .map(([a, b, put]) => line.slice(0, a) + put + line.slice(b)),
    );
  });

test("no damage to a transcript stops the run, or changes what another gave", () => {
  const box = sandbox(session({ cwd: "/sound" }).call("Skill", { skill: "own" }).file());
  const files = Object.fromEntries(
    Object.entries(SAMPLES).map(([path, rows]) => [
      path,
      fc.array(damaged(rows), { minLength: 40, maxLength: 60 }).map((lines) => lines.join("\n")),
    ]),
  );
  const sound = () => read(box).places.find(({ folder }) => folder === "/sound");
  const expected = sound();
  fc.assert(
    fc.property(fc.record(files), (texts) => {
      box.write(texts);
      expect(sound()).toEqual(expected);
    }),
    { seed: 19, numRuns: 60 },
  );
});

test("lines come whole however the pieces fall", () => {
  const path = join(tempDir(), "lines");
  const lengths = fc.array(fc.oneof(fc.nat(3), fc.integer({ min: 262_140, max: 262_146 }), fc.nat(700_000)), {
    maxLength: 6,
  });
  fc.assert(
    fc.property(lengths, (sizes) => {
      const text = sizes.map((size, index) => `${String(index).repeat(size)}\n`).join("");
      writeFileSync(path, text);
      const got = [];
      const { tooLong } = forEachLine(path, { size: text.length, lineBytes: 500_000 }, (line) =>
        got.push(line.toString()),
      );
      const kept = text
        .split("\n")
        .slice(0, -1)
        .filter((line) => line.length <= 500_000);
      expect([got.join("\n") === kept.join("\n"), tooLong]).toEqual([true, sizes.length - kept.length]);
    }),
    { seed: 19, numRuns: 40 },
  );
});

test("ids are told apart, and the latest are remembered when the table turns over", () => {
  const isNew = createSeen(2 ** 14);
  const ids = Array.from({ length: 100_000 }, (_, index) => `toolu_${index}`);
  expect(ids.every(isNew)).toBe(true);
  expect(ids.slice(-8192).some(isNew)).toBe(false);
});
