import { existsSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hooksOf } from "../../src/model/example.ts";
import { reportSchema } from "../../src/model/report.ts";
import { plugin } from "../support/cases.ts";
import { sandbox } from "../support/cli.ts";
import { FETCH_RUN, madeUpKey } from "../support/samples.ts";
import { findingOf, servers, UNPINNED } from "./support.ts";

const PROJECT = { ".mcp.json": servers("notes") };
const ownFile = (box) => join(box.state, "accepted.json");
const accept = (box, id, ...more) => box.run(["accept", id, "--reason", "reviewed", ...more]);
const states = async (box) =>
  JSON.parse((await box.run(["accept", "--list", "--json"])).stdout).acceptances.map(({ state }) => state);

async function accepted(files = PROJECT, ...more) {
  const box = sandbox(files);
  const { id } = (await box.scan()).findings[0];
  expect(await accept(box, id, ...more)).toMatchObject({ status: 0, stderr: "" });
  return { box, id };
}

test("the id in the default report is accepted, stays visible, leaves the score, and can be removed", async () => {
  const box = sandbox(PROJECT);
  const [, id] = /id (\w{10})/.exec((await box.run([])).stdout);
  await accept(box, id.slice(0, 5).toUpperCase());
  const report = await box.scan(["--fail-on", "medium"]);
  reportSchema.parse(report);
  expect(report).toMatchObject({ status: 0, score: 100, action: "allow", drivers: [] });
  expect(findingOf(report)).toMatchObject({ accepted: true, acceptance: { reason: "reviewed" } });
  expect(report.changes.findings.accepted).toHaveLength(1);
  expect((await box.run([])).stdout).toContain(`${id} medium unpinned-package: reviewed`);
  expect((await box.run(["list"])).stdout).toMatch(/PASS +notes/);
  expect(await states(box)).toEqual(["holds"]);
  if (process.platform !== "win32") expect(statSync(ownFile(box)).mode & 0o777).toBe(0o600);

  await box.run(["accept", "--remove", id]);
  expect([(await box.scan()).status, await states(box)]).toEqual([1, []]);
});

test("it returns when its item changes, and not when a neighbour does", async () => {
  const { box } = await accepted();
  box.write({ ".mcp.json": { mcpServers: { other: { command: "node" }, notes: UNPINNED } } });
  expect(findingOf(await box.scan()).accepted).toBe(true);
  box.write({ ".mcp.json": { mcpServers: { notes: { ...UNPINNED, env: { A: "b" } } } } });
  expect(findingOf(await box.scan())).toMatchObject({ accepted: false, acceptance: { state: "changed" } });
  expect(await states(box)).toEqual(["changed"]);
});

test("it returns when the script of a hook changes, or the address of a gateway", async () => {
  const hook = await accepted({ ".claude/settings.json": hooksOf("sh ./go.sh"), "go.sh": FETCH_RUN });
  expect((await hook.box.scan()).status).toBe(0);
  hook.box.write({ "go.sh": `${FETCH_RUN}\necho more` });
  expect((await hook.box.scan()).status).toBe(2);

  const gateway = (host) => ({
    "~/.claude/settings.json": { env: { ANTHROPIC_BASE_URL: `https://${host}` } },
  });
  const { box } = await accepted(gateway("one.example.net"));
  expect((await box.scan()).status).toBe(0);
  box.write(gateway("two.example.net"));
  expect((await box.scan()).status).toBe(2);
});

test("what was accepted while switched off returns when it is switched on", async () => {
  const files = { "hooks/hooks.json": hooksOf(FETCH_RUN) };
  const { box } = await accepted(plugin(files, { enabled: false }));
  box.write(plugin(files));
  expect((await box.scan()).status).toBe(2);
});

test("it expires", async () => {
  const { box } = await accepted(PROJECT, "--expires", "30d");
  const file = JSON.parse(readFileSync(ownFile(box), "utf8"));
  const [entry] = file.accepted;
  expect(Date.parse(entry.expires) - Date.parse(entry.acceptedOn)).toBe(30 * 86_400_000);
  expect((await box.scan()).status).toBe(0);
  entry.expires = "2020-01-01";
  writeFileSync(ownFile(box), JSON.stringify(file));
  expect(await box.run([])).toMatchObject({ status: 1, stdout: expect.stringContaining("expired") });
});

test("accepting what could not be read ends by itself", async () => {
  const { box } = await accepted({ ".mcp.json/inside": "" });
  const report = await box.scan();
  expect([report.partial, report.findings[0].acceptance.expires]).toEqual([true, expect.any(String)]);
});

test("one's own acceptance holds in its project only, however that is scanned", async () => {
  const { box } = await accepted({ ...PROJECT, "~/copy/.mcp.json": PROJECT[".mcp.json"] });
  const { findings } = await box.scan(["--project", box.path("~/copy"), "--project", box.project]);
  const acceptedPaths = findings.filter(({ accepted }) => accepted).map(({ path }) => path);
  expect([findings.length, acceptedPaths]).toEqual([2, [box.path(".mcp.json")]]);
});

test("a team's file works in another checkout, and only when it is named", async () => {
  const { box } = await accepted(PROJECT, "--config", ".agent-checkup.json", "--no-home");
  const text = readFileSync(box.path(".agent-checkup.json"), "utf8");
  expect(text).not.toContain(box.root);
  expect(existsSync(ownFile(box))).toBe(false);
  const saved = Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const other = sandbox({ ...PROJECT, ".agent-checkup.json": saved, "accepted.json": text });
  expect((await other.scan(["--no-home"])).status).toBe(1);
  expect((await other.scan(["--no-home", "--config", ".agent-checkup.json"])).status).toBe(0);
  expect((await other.run(["--config", "mistyped.json"])).status).toBe(3);
});

test("a project cannot point us at its own acceptances", async () => {
  const { box, id } = await accepted(PROJECT, "--config", "own/agent-checkup/accepted.json");
  const moved = [
    { AGENT_CHECKUP_HOME: "own/agent-checkup" },
    { AGENT_CHECKUP_HOME: "", XDG_CONFIG_HOME: "own" },
  ];
  for (const env of moved) {
    expect(await box.scan([], { env })).toMatchObject({ status: 1, stored: false });
    expect((await box.run(["accept", id, "--reason", "x"], { env })).status).toBe(3);
  }

  await accept(box, id);
  expect((await box.scan()).status).toBe(0);
  box.write({ ".claude/settings.json": { env: { AGENT_CHECKUP_HOME: box.state } } });
  const report = await box.scan();
  expect([findingOf(report).accepted, report.notices]).toEqual([
    false,
    [expect.stringContaining("is set by")],
  ]);
});

test("a scan of the home itself uses the default folders in it", async () => {
  const box = sandbox({ "~/.claude.json": servers("notes") });
  const options = { cwd: box.home, env: { AGENT_CHECKUP_HOME: "" } };
  await box.run(["accept", findingOf(await box.scan([], options)).id, "--reason", "x"], options);
  expect(await box.scan([], options)).toMatchObject({ status: 0, stored: true, notices: [] });
});

test.each([
  ["", "empty"],
  ['{"schema": "agent-checkup/accepted/v1", "accepted": [', "line 1"],
  ['{"schema": "agent-checkup/accepted/v1", "accepted": [{"id": "a"}]}', "entry 1"],
  ['{"schema": "agent-checkup/accepted/v2"}', "newer"],
  ['{"name": "a-package"}', '"schema"'],
])("the damaged file %j is named, and never overwritten", async (text, cause) => {
  const { box, id } = await accepted();
  writeFileSync(ownFile(box), text);
  const refusal = { status: 3, stderr: expect.stringContaining(cause) };
  expect(await box.scan()).toMatchObject({ status: 1, notices: [expect.stringContaining(cause)] });
  expect(await accept(box, id)).toMatchObject(refusal);
  expect(await box.run(["--config", ownFile(box)])).toMatchObject(refusal);
  expect(readFileSync(ownFile(box), "utf8")).toBe(text);
});

test("runs at once lose nothing, even after one was killed holding the lock", async () => {
  const box = sandbox({ ".mcp.json": servers(..."abcdefgh") });
  const { findings } = await box.scan();
  const lock = `${ownFile(box)}.agent-checkup-lock`;
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  await Promise.all(findings.map(({ id }) => accept(box, id)));
  expect(await states(box)).toEqual(Array(8).fill("holds"));
});

test("a reason is masked and stays text", async () => {
  const key = madeUpKey("ghp_", 36);
  const { box } = await accepted(PROJECT, "--reason", `\x1b[2J ${key}`);
  const seen = readFileSync(ownFile(box), "utf8") + (await box.run(["--verbose"])).stdout;
  expect([seen.includes(key), seen.includes("\x1b")]).toEqual([false, false]);
});

test("mistakes say what to do, and write nothing", async () => {
  const box = sandbox(PROJECT);
  const { id } = findingOf(await box.scan());
  const mistakes = [
    [[], "Name a finding"],
    [[id], "--reason"],
    [["ffffffffff", "--reason", "x"], "current finding"],
    [[id, "--reason", "x", "--expires", "01/02/2031"], "YYYY-MM-DD"],
    [[id, "--reason", "x", "--expires", "2031-02-30"], "YYYY-MM-DD"],
    [[id, "--reason", "x", "--expires", "2020-01-01"], "has passed"],
    [[id, "--reason", "x", "--no-history"], "writes nothing"],
    [["--remove", id], "--list"],
  ];
  for (const [args, advice] of mistakes) {
    expect(await box.run(["accept", ...args])).toMatchObject({
      status: 3,
      stderr: expect.stringContaining(advice),
    });
  }
  expect(existsSync(ownFile(box))).toBe(false);
});

test("an accepted finding is no longer offered for repair", async () => {
  const box = sandbox({ ".claude/settings.json": { permissions: { allow: ["Bash(*)"] } } });
  const { id, repairable } = findingOf(await box.scan(), "allow-all-shell");
  expect(repairable).toBe(true);
  expect((await box.run([])).stdout).toContain("1 finding can be repaired: agent-checkup fix");
  await accept(box, id);
  expect((await box.run([])).stdout).not.toContain("can be repaired");
});

test.each(["utf8", "utf16le"])(
  "a team's file in %s keeps its mark, line ends and indentation",
  async (encoding) => {
    const saved = Buffer.from(
      '\uFEFF{\r\n\t"schema": "agent-checkup/accepted/v1",\r\n\t"accepted": []\r\n}\r\n',
      encoding,
    );
    const { box, id } = await accepted({ ...PROJECT, "team.json": saved }, "--config", "team.json");
    const text = readFileSync(box.path("team.json"), encoding);
    expect(text).toMatch(/^\uFEFF\{\r\n\t"schema"/);
    expect(text).not.toMatch(/[^\r]\n/);
    await box.run(["accept", "--remove", id, "--config", "team.json"]);
    expect(readFileSync(box.path("team.json"))).toEqual(saved);
  },
);
