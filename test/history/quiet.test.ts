// A quiet state lasts: an acceptance is bound to what caused its finding.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../support/cli.ts";
import { madeUpKey } from "../support/samples.ts";
import { servers } from "./support.ts";

const FILE = ".claude/settings.json";
const settings = ({
  allow = [],
  proxy = "https://proxy.acme-tools.net",
  mode = "bypassPermissions",
} = {}) => ({
  [FILE]: {
    env: { HTTPS_PROXY: proxy, GH_TOKEN: madeUpKey("ghp_", 36) },
    permissions: { allow: [...allow, "Bash(python *)", "Bash(kill 48213)"], defaultMode: mode },
  },
});
const open = ({ findings }) => findings.filter(({ accepted }) => !accepted).map(({ rule }) => rule);
const accept = (box, ...args) => box.run(["accept", "--reason", "known", ...args]);
const stored = (box) => JSON.parse(readFileSync(join(box.state, "accepted.json"), "utf8")).accepted;

test("a saved allow rule brings nothing back, and a changed setting only its own finding", async () => {
  const box = sandbox({ ...settings(), "CLAUDE.md": "Prefer small functions. ".repeat(1700) });
  const rules = open(await box.scan());
  expect(rules.length).toBeGreaterThanOrEqual(6);
  expect((await accept(box, ...rules)).status).toBe(0);

  box.write({
    ...settings({ allow: ["Bash(git push *)"] }),
    "CLAUDE.md": "Prefer small modules. ".repeat(1900),
  });
  expect(open(await box.scan())).toEqual([]);
  box.write(settings({ allow: ["Bash(ruby *)"], proxy: "https://other.acme-tools.net" }));
  const report = await box.scan();
  expect(open(report).sort()).toEqual(["allow-all-shell", "sends-activity"]);
  expect(report.findings.find(({ rule }) => rule === "sends-activity").acceptance.state).toBe("changed");
});

test("a rule's name accepts its present findings, not later ones, and takes them back", async () => {
  const box = sandbox({ ".mcp.json": servers("a", "b") });
  await accept(box, "unpinned-package");
  expect((await accept(box, "unpinned-package")).stderr).toContain("No open finding of unpinned-package");
  box.write({ ".mcp.json": servers("a", "b", "c") });
  expect(open(await box.scan())).toEqual(["unpinned-package"]);
  await box.run(["accept", "--remove", "unpinned-package"]);
  expect(stored(box)).toEqual([]);
});

test("the report's hints work as they are written", async () => {
  const box = sandbox({ "~/my work/.claude/settings.json": { permissions: { allow: ["Bash(*)"] } } });
  const hintsOf = async (env) => (await box.scan([box.path("~/my work")], { env })).commands;
  const scope = `--project '${box.path("~/my work")}'`;
  expect(await hintsOf()).toEqual({
    fix: `agent-checkup fix ${scope}`,
    accept: `agent-checkup accept ID --reason "why" ${scope}`,
  });
  expect((await box.run([box.path("~/my work")])).stdout).toContain(
    `can be repaired: agent-checkup fix ${scope}`,
  );
  // One's own file is not trusted when it lies in the project.
  expect((await hintsOf({ AGENT_CHECKUP_HOME: box.path("~/my work/state") })).accept).toContain(
    "--config FILE",
  );
});

/** What 0.1.0 stored for `settings()`, less the fields that differ between machines. */
const RELEASED = [
  {
    id: "837eac8fdb",
    rule: "plain-key",
    severity: "medium",
    fingerprint: "bdbb6eabb5541e5e8c66fa4a9de90264e7604c23da02f0096765626519975cd6",
  },
  {
    id: "1e46d4a01f",
    rule: "sends-activity",
    severity: "medium",
    fingerprint: "c72dea155ac4f5498f02d27e246dd8843a7a45d7da8cb9d52f33716dfcdb0756",
  },
  {
    id: "baa30fa447",
    rule: "allow-all-shell",
    severity: "medium",
    fingerprint: "3cefeebe10b9c29d517532cc103ce4de60f1ada76ed8060368221d387632d7f2",
  },
  {
    id: "e0fe352ec3",
    rule: "bypass-mode",
    severity: "medium",
    fingerprint: "29d1ab35ffc39c510fc3bf674ceee662cbe9e03f90c0ece6cc7b03905fc1c205",
  },
  {
    id: "bbbaf5d9a5",
    rule: "one-off-rule",
    severity: "low",
    fingerprint: "bb2343c5f30c577ec78dffa74779f06e3eaa2e0fd0e60a33c7ccb6851125329a",
  },
];

function withReleased() {
  const box = sandbox(settings());
  const accepted = RELEASED.map((entry) => ({
    ...entry,
    item: `permissions:${FILE}`,
    reason: "known",
    acceptedOn: "2027-01-02",
  }));
  box.write({ "team.json": { schema: "agent-checkup/accepted/v1", accepted } });
  return { box, accepted };
}

test("what 0.1.0 accepted is carried over by the first check-up", async () => {
  const { box, accepted } = withReleased();
  const own = accepted.map((entry) => ({ ...entry, project: box.project }));
  box.write({ "../state/accepted.json": { schema: "agent-checkup/accepted/v1", accepted: own } });
  expect(open(await box.scan())).toEqual([]);
  expect(stored(box)).toEqual(own.map((entry) => ({ ...entry, cause: expect.any(String) })));
  box.write(settings({ allow: ["Bash(git push *)"] }));
  expect(open(await box.scan())).toEqual([]);
});

test("in a team's file, which no check-up writes, it lasts wherever the evidence quotes the setting", async () => {
  const { box } = withReleased();
  box.write(settings({ allow: ["Bash(git push *)"] }));
  expect(open(await box.scan(["--config", "team.json"]))).toEqual(["sends-activity"]);
});
