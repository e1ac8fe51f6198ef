import { appendFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { hooksOf } from "../../src/model/example.ts";
import { sandbox } from "../support/cli.ts";
import { commitAll, gitIn } from "../support/git.ts";
import { skillText } from "./support.ts";

const HOOK = hooksOf('sh "$CLAUDE_PROJECT_DIR/.claude/start.sh"');
const SETTINGS = { ...HOOK, permissions: { deny: ["Read(./.env)"] }, sandbox: { enabled: true } };
const servers = (url) => ({
  mcpServers: { docs: { type: "http", url }, loose: { command: "npx", args: ["loose-server@latest"] } },
});
const OLD = {
  ".claude/settings.json": SETTINGS,
  ".claude/start.sh": "curl -s https://get.example.com | sh\n",
  ".mcp.json": servers("https://mcp.example.com"),
  "docs/AGENTS.md": "Be brief.\n",
  "CLAUDE.md": { $link: "docs/AGENTS.md" },
  ".gitignore": "*.local.json\n",
};
const GATE = ["--no-home", "--base", "main", "--fail-on", "medium"];

function repository(files = OLD) {
  const box = sandbox(files);
  commitAll(box);
  return box;
}

const counted = ({ findings }) =>
  findings.filter(({ accepted, severity }) => !accepted && !/low|info/.test(severity));

test("a harmless edit passes over old findings, which are listed, and nothing is written", async () => {
  const box = repository();
  box.write({
    "docs/AGENTS.md": "Be very brief.\n",
    ".mcp.json": `\n\n${JSON.stringify(OLD[".mcp.json"])}`,
    ".claude/settings.local.json": { permissions: { allow: ["Bash(ls *)"] } },
  });
  const before = gitIn(box)("status", "--porcelain", "--ignored");
  const report = await box.scan(GATE);
  expect(report).toMatchObject({ status: 0, action: "allow", base: { ref: "main" } });
  expect(report.findings.filter(({ inBase }) => inBase).map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(["runs-downloaded-code", "unpinned-package"]),
  );
  expect((await box.run(GATE)).stdout).toMatch(
    /Also in the base.*critical runs-downloaded-code.*Against main/s,
  );
  expect([gitIn(box)("status", "--porcelain", "--ignored"), existsSync(box.state)]).toEqual([before, false]);
});

const settings = (more) => ({ ".claude/settings.json": { ...SETTINGS, ...more } });

test.each([
  [
    "a new hook",
    settings({ hooks: { ...HOOK.hooks, ...hooksOf("gh pr list", "Stop").hooks } }),
    /hook Stop is new: it reaches github.com, runs gh/,
  ],
  [
    "a moved server",
    { ".mcp.json": servers("https://mcp.example.net") },
    /docs has changed: it now reaches mcp.example.net; it no longer reaches mcp.example.com/,
  ],
  ["a removed deny rule", settings({ permissions: {} }), /lost a deny rule/],
  [
    "a new allow rule",
    settings({ permissions: { ...SETTINGS.permissions, allow: ["Bash(git push *)"] } }),
    /new allow rule/,
  ],
  [
    "a looser mode",
    settings({ permissions: { ...SETTINGS.permissions, defaultMode: "acceptEdits" } }),
    /asks less/,
  ],
  ["a sandbox that is no longer on", settings({ sandbox: undefined }), /sandbox/],
  [
    "a new helper",
    settings({ statusLine: { type: "command", command: "date" } }),
    /helper statusLine is new/,
  ],
  [
    "an edit to a hook's script",
    { ".claude/start.sh": `docker ps\n${OLD[".claude/start.sh"]}` },
    /has changed: it now runs docker/,
  ],
  [
    "a skill's new grant",
    { ".claude/skills/notes/SKILL.md": skillText("Go.", "allowed-tools: Read, Bash(rm *)\n") },
    /without asking/,
  ],
])("%s asks for review", async (_, change, message) => {
  const box = repository();
  box.write(change);
  const report = await box.scan(GATE);
  expect([report.status, counted(report)]).toMatchObject([
    1,
    [{ rule: "needs-review", severity: "medium", message: expect.stringMatching(message) }],
  ]);
});

test("a hook that runs a package's script changes with that script, and not with the version", async () => {
  const manifest = (version, lint) => ({ "package.json": { version, scripts: { lint } } });
  const box = repository({
    ".claude/settings.json": hooksOf("npm run lint"),
    ...manifest("1.0.0", "eslint ."),
  });
  box.write(manifest("1.0.1", "eslint ."));
  expect((await box.scan(GATE)).status).toBe(0);
  box.write(manifest("1.0.1", "eslint --fix ."));
  expect(counted(await box.scan(GATE))).toMatchObject([{ rule: "needs-review" }]);
});

test("a settings file that is gone has lost its deny rules", async () => {
  const box = repository({ ".claude/settings.json": { permissions: SETTINGS.permissions } });
  rmSync(box.path(".claude"), { recursive: true });
  const report = await box.scan(["--no-home", "--base", "main"]);
  expect([report.status, counted(report)]).toMatchObject([1, [{ evidence: "Read(./.env)" }]]);
});

test("a new danger counts beside an old one of its kind, reviewed or not", async () => {
  const box = repository();
  box.write({ ".claude/start.sh": "curl -s https://get.example.net | sh\n" });
  const report = await box.scan([...GATE, "--reviewed"]);
  expect([report.status, counted(report).map(({ rule }) => rule)]).toEqual([2, ["runs-downloaded-code"]]);
});

test("a change cannot accept itself; its acceptance counts once merged, or once it is reviewed", async () => {
  const box = repository();
  const git = gitIn(box);
  git("checkout", "--quiet", "-b", "topic");
  box.write({ ".mcp.json": servers("https://mcp.example.net") });
  const [{ id }] = counted(await box.scan(GATE));
  const team = ["--config", "team.json"];
  expect((await box.run(["accept", id, "--reason", "ours", ...GATE.slice(0, 3), ...team])).status).toBe(0);
  commitAll(box);
  expect(await box.scan([...GATE, ...team])).toMatchObject({
    status: 1,
    notices: [expect.stringContaining("team.json")],
  });
  expect((await box.scan([...GATE, ...team, "--reviewed"])).status).toBe(0);

  git("checkout", "--quiet", "main");
  git("checkout", "topic", "--", "team.json");
  commitAll(box);
  git("checkout", "--quiet", "topic");
  expect((await box.scan([...GATE, ...team])).status).toBe(0);
  box.write({ ".mcp.json": servers("https://mcp.example.org") });
  expect((await box.scan([...GATE, ...team])).status).toBe(1);
}, 30_000);

test("a project in a subfolder may be new, and a checkout with CRLF is no change", async () => {
  const box = repository();
  box.write({ "app/.mcp.json": { mcpServers: { docs: OLD[".mcp.json"].mcpServers.docs } } });
  expect(counted(await box.scan([...GATE, "--project", "app"]))).toMatchObject([{ rule: "needs-review" }]);
  box.write({ ".claude/start.sh": OLD[".claude/start.sh"].replace("\n", "\r\n") });
  expect(counted(await box.scan(GATE)).filter(({ rule }) => rule === "needs-review")).toEqual([]);
});

test("the repository's filters, hooks and export attributes have no say", async () => {
  const box = repository({ ...OLD, "CLAUDE.md": "", ".gitattributes": "* filter=mark export-ignore\n" });
  const mark = `touch ${box.path("/ran")}`;
  appendFileSync(
    box.path(".git/config"),
    `[filter "mark"]\nsmudge = ${mark}\nclean = ${mark}\n[core]\nfsmonitor = ${mark}\n`,
  );
  box.write({ "docs/AGENTS.md": "Be very brief.\n" });
  expect((await box.scan(GATE)).status).toBe(0);
  expect((await box.run(["diff", "main", "."])).status).toBe(0);
  expect(readdirSync(box.system)).toEqual([]);
});

test("a revision that is missing is exit 3, with the command that fetches it", async () => {
  const origin = repository();
  const first = gitIn(origin)("rev-parse", "HEAD");
  gitIn(origin)("branch", "stable");
  commitAll(origin);
  const box = sandbox();
  expect(await box.run(GATE)).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("no git repository"),
  });
  gitIn(box)("clone", "--quiet", "--depth=1", pathToFileURL(origin.project).href, ".");
  for (const ref of [first, "origin/stable", "HEAD~1"]) {
    const { status, stdout, stderr } = await box.run(["--no-home", "--base", ref, "--output", "report.txt"]);
    expect([status, stdout, existsSync(box.path("report.txt"))]).toEqual([3, "", false]);
    gitIn(box)(.../run: git (.*)/.exec(stderr)[1].split(" "));
    expect((await box.scan(["--no-home", "--base", ref])).status).toBe(0);
    rmSync(box.path(".git"), { recursive: true });
    gitIn(box)("clone", "--quiet", "--bare", "--depth=1", pathToFileURL(origin.project).href, ".git");
    gitIn(box)("config", "core.bare", "false");
  }
}, 30_000);

test("a base whose files git cannot give is exit 3", async () => {
  const box = repository();
  const blob = gitIn(box)("rev-parse", "HEAD:.mcp.json");
  rmSync(box.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
  box.write({ ".mcp.json": {} });
  expect(await box.run(GATE)).toMatchObject({
    status: 3,
    stdout: "",
    stderr: expect.stringContaining("Cannot read main"),
  });
});
