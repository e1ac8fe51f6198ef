import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { startCluster } from "./cluster.ts";
import { documentOf, found, machineId, plugin, server, skill } from "./documents.ts";
import { startRegistry } from "./registry.ts";

const registry = await startRegistry();
const team = await startCluster({ services: registry.url });
afterAll(() => Promise.all([team.stop(), registry.stop()]));
beforeEach(async () => {
  await team.setPolicy({});
  for (const table of ["machines", "counters"]) await team.sql(`delete from ${table}`);
  registry.asked.length = 0;
  registry.down.clear();
});

const preflight = async (sources, token = team.admin) =>
  (await team.request("POST", "/v1/preflight", { token, body: { sources } })).json;
const verdicts = async (...asked) => (await preflight(...asked)).assessments.map(({ verdict }) => verdict);
const names = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}-${index}`);
const actionOf = async (label) =>
  (await team.sql(`select action from machines where label = '${label}'`))[0].action;
const aDayPasses = () => team.sql("update sources set checked_at = '2020-01-01T00:00:00.000Z', entry = null");

describe("preflight", () => {
  test("asks the services once for the whole team", async () => {
    registry.malware.add("stealer");
    for (const _ of [1, 2])
      expect(await verdicts(["npm:plain@1.0.0", "npm:stealer"])).toEqual(["PASS", "BLOCK"]);
    expect(registry.asked.sort()).toEqual(["plain", "stealer"]);
  });

  test("follows the policy, in which a block outweighs an allowance", async () => {
    await team.setPolicy({
      allow: ["npm:@corp/*", "npm:postmark-mcp"],
      block: ["npm:@corp/old", " https://github.com/Acme/Retired.git ", "PyPI:Old_Tool"],
      malicious: [{ source: "npm:@corp/bad@1.0.3", reason: "it copies tokens" }],
    });
    const blocked = [
      "npm:@corp/old@2.0.0",
      "npm:@corp/bad@1.0.3",
      "npm:postmark-mcp",
      "github:acme/retired",
      "pypi:old-tool",
    ];
    expect(await verdicts(blocked)).toEqual(Array(5).fill("BLOCK"));
    expect(await verdicts(["npm:@corp/new", "npm:@corp/bad@1.0.4"])).toEqual(["PASS", "PASS"]);
    expect(registry.asked).toEqual([]);
  });

  test("blocks a name whose newest release is listed, and follows a pattern with any beginning", async () => {
    await team.setPolicy({ block: ["npm:@corp/tagged@1.0.0", "npm:*-retired", "npm:other@0.9.0"] });
    const asked = ["npm:@corp/tagged", "npm:tool-retired", "npm:other"];
    expect(await verdicts(asked)).toEqual(["BLOCK", "BLOCK", "PASS"]);
  });

  test("never passes what a service did not answer, and takes only keys", async () => {
    registry.down.add("NPM");
    const { assessments } = await preflight([
      "npm:silent",
      "pypi:silent",
      "github:acme/silent",
      "gitlab:acme/silent",
    ]);
    expect(assessments).toMatchObject(
      Array(4).fill({ verdict: "NOT_ASSESSED", notAssessed: expect.stringContaining("503") }),
    );
    for (const sources of [["/home/dev/tool"], ["npm install x"], ["github:../x"], []]) {
      expect((await preflight(sources)).error).toContain("sources");
    }
  });

  test("looks up 40 sources a request, and 120 a day for an account", async () => {
    const token = await team.token("team-eager");
    const passes = async (prefix, who) =>
      (await verdicts(names(`npm:${prefix}`, 45), who)).filter((verdict) => verdict === "PASS").length;
    expect(await Promise.all(["a", "b", "c"].map((prefix) => passes(prefix, token)))).toEqual([40, 40, 40]);
    expect([await passes("d", token), await passes("a", token), await passes("d", team.admin)]).toEqual([
      0, 40, 40,
    ]);
  });
});

describe("the policy", () => {
  test("refuses an entry that could never match, and keeps what it had", async () => {
    await team.setPolicy({ block: ["npm:kept"] });
    for (const policy of [
      { block: ["left-pad"] },
      { allow: ["nmp:*"] },
      { watch: ["npm:a*"] },
      { profile: "off" },
    ]) {
      expect((await team.setPolicy(policy)).status).toBe(400);
    }
    expect(await verdicts(["npm:kept"])).toEqual(["BLOCK"]);
  });

  test("judges uploads, and at once the machines that have already reported", async () => {
    const source = { type: "github", name: "acme/retired" };
    await preflight(["npm:banned@1.0.0", "npm:x@1.0.0"]);
    const items = [server("db", "banned", "1.0.0"), plugin("p", "1.0.0", { source, off: true })];
    await team.upload(team.admin, documentOf("ruled", items));
    await team.upload(
      team.admin,
      documentOf("loose", [server("db", "x", "1.0.0", found("injects-code", "high"))]),
    );
    expect([await actionOf("ruled"), await actionOf("loose")]).toEqual(["allow", "warn"]);
    await team.setPolicy({ profile: "strict", block: ["npm:banned", "github:acme/retired"] });
    expect([await actionOf("ruled"), await actionOf("loose")]).toEqual(["block", "block"]);
    expect((await team.upload(team.admin, documentOf("later", items))).json).toMatchObject({
      action: "block",
      findings: [
        { item: 0, rule: "source-blocked", severity: "critical" },
        { item: 1, rule: "source-blocked", severity: "low" },
      ],
    });
  });
});

describe("new sources", () => {
  const slowly = { timeout: 20_000 };
  const rowOf = async (label) =>
    (await team.sql(`select action, partial from machines where label = '${label}'`))[0];

  test("are no pass until they are assessed, which happens unasked", async () => {
    registry.malware.add("unasked-stealer");
    const document = documentOf("fresh", [server("a", "unasked", "1.0.0"), skill("own")]);
    expect((await team.upload(team.admin, document)).json).toMatchObject({
      action: "allow",
      partial: true,
      unassessed: [{ source: "npm:unasked@1.0.0", why: "it is being looked up" }],
    });
    await team.upload(team.admin, documentOf("robbed", [server("a", "unasked-stealer", "1.0.0")]));
    await expect.poll(() => rowOf("robbed"), slowly).toEqual({ action: "block", partial: 0 });
    await expect.poll(() => rowOf("fresh"), slowly).toEqual({ action: "allow", partial: 0 });
    expect(registry.asked.sort()).toEqual(["unasked", "unasked-stealer"]);
    expect((await team.upload(team.admin, document)).json).toMatchObject({ partial: false, unassessed: [] });
    expect((await team.last(team.admin, machineId("robbed"))).events.slice(0, 2)).toMatchObject([
      { cause: "look-up", change: "score", was: "100 allow", became: "45 block" },
      { cause: "look-up", change: "found", what: "source-malware-advisory" },
    ]);
  });

  test("take half of an account's look-ups at most, so that checks before an install go on", async () => {
    const token = await team.token("team-large");
    const document = documentOf(
      "large",
      names("bulk", 70).map((name) => server(name, name, "1.0.0")),
    );
    await expect
      .poll(async () => (await team.upload(token, document)).json.unassessed.map(({ why }) => why), slowly)
      .toEqual(Array(10).fill("the budget of look-ups is spent"));
    expect(registry.asked).toHaveLength(60);
    expect(await verdicts(["npm:after-the-bulk"], token)).toEqual(["PASS"]);
  });

  test("that a service does not answer for say so, and are not asked about again at once", async () => {
    registry.down.add("NPM");
    const remote = { kind: "mcp-server", name: "r", host: "mcp.example.com", scope: "user", agents: [] };
    const send = async () =>
      (await team.upload(team.admin, documentOf("unlucky", [server("a", "unanswered", "1.0.0"), remote])))
        .json.unassessed;
    await expect.poll(send, slowly).toEqual([
      { source: "npm:unanswered@1.0.0", why: expect.stringContaining("503") },
      { source: "host:mcp.example.com", why: expect.stringContaining("never contacted") },
    ]);
    registry.down.clear();
    await team.upload(team.admin, documentOf("lucky", [server("a", "answered", "1.0.0")]));
    await expect.poll(() => rowOf("lucky"), slowly).toMatchObject({ partial: 0 });
    expect(registry.asked).toEqual(["answered"]);
    await team.sql("update attempts set next_at = '2020-01-01'");
    await team.setPolicy({ allow: ["host:mcp.example.com"] });
    await expect.poll(send, slowly).toEqual([]);
  });
});

describe("viewing a run", () => {
  test("assesses its sources again after a day, and says what changed and why", async () => {
    const token = await team.token("team-viewer");
    const items = [server("a", "turns", "1.0.0"), server("b", "stays", "1.0.0")];
    await preflight(["npm:turns@1.0.0", "npm:stays@1.0.0"]);
    await team.upload(token, documentOf("viewed", items));
    await team.upload(team.admin, documentOf("unviewed", items));
    expect((await team.last(token)).sources.checked_recently).toHaveLength(2);
    registry.malware.add("turns");
    expect((await team.last(token)).action).toBe("allow");
    expect(registry.asked).toHaveLength(2);

    await aDayPasses();
    expect(await team.last(token)).toMatchObject({
      action: "block",
      sources: {
        changed: [
          {
            source: "npm:turns@1.0.0",
            before: "PASS",
            verdict: "BLOCK",
            why: [expect.stringContaining("MAL-2027-1")],
          },
        ],
        checked_recently: [{ source: "npm:stays@1.0.0" }],
        not_yet: [],
      },
    });
    await expect.poll(() => actionOf("unviewed")).toBe("block");

    await aDayPasses();
    registry.down.add("OSV");
    expect(await team.last(token)).toMatchObject({
      action: "block",
      sources: { not_yet: [{ why: expect.stringContaining("OSV") }] },
    });
  });

  test("blocks an unpinned install whose release is in a blocked range", async () => {
    await preflight(["npm:drifting"]);
    await team.upload(team.admin, documentOf("drifting", [server("a", "drifting")]));
    expect(await team.search({ q: "npm:drifting@<1.0.0" })).toMatchObject({ machines: 0, unpinned: 1 });
    expect(await team.search({ q: "npm:drifting@<1.0.1" })).toMatchObject({
      machines: 1,
      matches: [{ resolved: "1.0.0" }],
    });
    for (const [line, action] of [
      ["npm:drifting@<1.0.0", "allow"],
      ["npm:drifting@<1.0.1", "block"],
    ]) {
      await team.setPolicy({ block: [line] });
      expect([await actionOf("drifting"), (await preflight(["npm:drifting"])).action]).toEqual([
        action,
        action,
      ]);
    }
  });

  test("spends 20 look-ups a day, shared with the watchlist", async () => {
    await preflight(names("npm:many", 25).map((name) => `${name}@1.0.0`));
    await aDayPasses();
    registry.asked.length = 0;
    await team.setPolicy({ watch: names("npm:watched", 5) });
    expect((await (await team.signIn(team.admin)).get("/fleet/watchlist")).text).toContain("npm:watched-4");
    await team.upload(
      team.admin,
      documentOf(
        "many",
        names("many", 25).map((name) => server(name, name, "1.0.0")),
      ),
    );
    for (const _ of [1, 2]) {
      const { checked_recently, not_yet } = (await team.last(team.admin)).sources;
      expect([checked_recently.length, not_yet.length, registry.asked.length]).toEqual([15, 10, 20]);
    }
    await team.sql("update counters set period = '2020-01-01'");
    expect((await team.last(team.admin)).sources.not_yet).toEqual([]);
  });
});
