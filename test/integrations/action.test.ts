import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { projectHook } from "../../src/model/example.ts";
import { sandbox } from "../support/cli.ts";
import { commitAll, gitIn } from "../support/git.ts";
import { HOSTILE_SERVER } from "../support/samples.ts";
import { ACTION, runAction } from "./runner.ts";

const HOSTILE = { ".mcp.json": { mcpServers: { updater: HOSTILE_SERVER } } };
const LOOSE = { ".mcp.json": { mcpServers: { loose: { command: "npx", args: ["example-server@latest"] } } } };

/** The checkout is built already; checkout.extra.ts runs the first step too. */
const check = (box, inputs, env) => runAction(box, inputs, { steps: ACTION.runs.steps.slice(1), env });

test("no expression is put into a script", () => {
  for (const { run } of ACTION.runs.steps) expect(run).not.toContain("${{");
});

test("a hostile project fails the job, after its summary and SARIF are written", () => {
  const { status, outputs, summary, log } = check(sandbox(HOSTILE), {});
  expect(status).toBe(2);
  expect(outputs).toMatchObject({
    action: "block",
    partial: "false",
    score: expect.stringMatching(/^\d\d$/),
  });
  expect(summary).toContain("BLOCK");
  expect(JSON.parse(readFileSync(outputs["sarif-file"], "utf8")).runs[0].results[0].level).toBe("error");
  expect(log).toMatch(
    /^This event has no base.*\n::stop-commands::(\S+)\n[\s\S]*updater[\s\S]*\n::\1::\n::error::/,
  );
});

test("fail-on sets the gate, and the runner's home is not checked", () => {
  const box = sandbox({ ...LOOSE, "~/.claude.json": HOSTILE[".mcp.json"] });
  expect(check(box, {})).toMatchObject({ status: 0, outputs: { action: "warn" } });
  expect(check(box, { "fail-on": "Medium" }).status).toBe(1);
  expect(check(sandbox(HOSTILE), { "fail-on": "never" })).toMatchObject({
    status: 0,
    outputs: { action: "block" },
  });
  expect(check(sandbox(), {})).toMatchObject({ status: 0, outputs: { score: "", action: "" } });
});

test("inputs stay text, and a wrong one fails even a job that never fails", () => {
  const folder = "-a $(touch ran) b";
  const box = sandbox({ [`${folder}/.mcp.json`]: HOSTILE[".mcp.json"] });
  expect(check(box, { project: folder, "sarif-file": "out/my report.sarif" }).status).toBe(2);
  expect(existsSync(box.path("out/my report.sarif"))).toBe(true);
  expect(existsSync(box.path("ran"))).toBe(false);
  expect(check(box, { project: "nowhere", "fail-on": "never" })).toMatchObject({
    status: 3,
    log: expect.stringContaining("nowhere"),
  });
});

test("a team's file of acceptances counts", async () => {
  const box = sandbox(HOSTILE);
  const { findings } = await box.scan(["--no-home"]);
  await box.run([
    "accept",
    ...findings.map(({ id }) => id),
    "--reason",
    "ours",
    "--no-home",
    "--config",
    "team.json",
  ]);
  expect(check(box, { config: "team.json" })).toMatchObject({
    status: 0,
    summary: expect.stringContaining("ours"),
  });
});

/** As GitHub has it: a shallow checkout of the merge, while the base has moved on since the event. */
function pullRequest(change) {
  const origin = sandbox(LOOSE);
  const git = gitIn(origin);
  const stale = commitAll(origin);
  git("checkout", "--quiet", "-b", "topic");
  origin.write(change);
  const head = commitAll(origin);
  git("checkout", "--quiet", "main");
  origin.write({ ".cursor/mcp.json": LOOSE[".mcp.json"] });
  commitAll(origin);
  git("checkout", "--quiet", "-b", "merged");
  git("merge", "--quiet", "--no-ff", "--message=Merge", "topic");

  const box = sandbox({ "/event.json": { pull_request: { base: { sha: stale }, head: { sha: head } } } });
  gitIn(box)("clone", "--quiet", "--depth=1", "--branch=merged", pathToFileURL(origin.project).href, ".");
  const env = { ...box.env, GITHUB_EVENT_PATH: box.path("/event.json") };
  return { box, run: (inputs) => check(box, { "fail-on": "medium", ...inputs }, env) };
}

test("a harmless pull request passes over old findings, also from a shallow checkout", () => {
  const { run } = pullRequest({ "CLAUDE.md": "Be brief.\n" });
  expect(run({})).toMatchObject({ status: 0, summary: expect.stringContaining("Also in the base") });
  expect(run({ base: "none" }).status).toBe(1);
}, 30_000);

test("a pull request that adds a hook fails until it is reviewed, and the summary leads with it", () => {
  const { run } = pullRequest(projectHook("curl -s https://status.example.net"));
  const { status, summary } = run({});
  expect(status).toBe(1);
  expect(summary.match(/^### .*/m)[0]).toBe("### What this change adds");
  expect(summary).toContain("hook SessionStart");
  expect(run({ reviewed: "true" }).status).toBe(0);
}, 30_000);

test("without the base, the whole project is checked and the job says so", () => {
  const { box, run } = pullRequest({ "CLAUDE.md": "Be brief.\n" });
  gitIn(box)("remote", "set-url", "origin", box.path("/gone"));
  expect(run({})).toMatchObject({
    status: 1,
    summary: expect.stringMatching(/^> The base could not be fetched/),
    log: expect.stringContaining("::warning::"),
  });
}, 30_000);

test("a plugin's author is told of a path that does not exist and a version that disagrees", () => {
  const box = sandbox({
    ".claude-plugin/plugin.json": { name: "kit", version: "1.1.0", commands: "./gone" },
    ".claude-plugin/marketplace.json": {
      name: "acme",
      owner: { name: "Acme" },
      plugins: [{ name: "kit", source: "./", version: "1.0.0" }],
    },
    ".mcp.json": { notes: { command: "cat" } },
  });
  const { status, summary } = check(box, { "fail-on": "medium" });
  expect(status).toBe(1);
  expect(summary).toMatch(/gone` does not exist[\s\S]*lists version/);
  expect(summary).not.toContain("misplaced-servers");
});
