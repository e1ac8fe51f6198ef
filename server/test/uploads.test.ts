import { afterAll, describe, expect, test } from "vitest";
import { madeUpKey } from "../../test/support/samples.ts";
import { startCluster } from "./cluster.ts";
import { documentOf, fleetMachine, found, hook, machineId, plugin, server, skill } from "./documents.ts";

const team = await startCluster();
afterAll(team.stop);
const token = await team.token("team-web");
const numbersOf = async (label) =>
  (
    await team.sql(
      `select number from runs join machines on id = machine_id where label = '${label}' order by number`,
    )
  ).map(({ number }) => number);

test("scores a run, and a plugin answers for its parts", async () => {
  const part = hook("Stop", { plugin: "tools@acme", ...found("runs-downloaded-code", "critical") });
  const accepted = server("db", "db-mcp", undefined, found("unpinned-package", "medium", { accepted: true }));
  const items = [plugin("tools", "1.0.0"), part, accepted, skill("big", { unassessed: true })];
  const { json } = await team.upload(token, documentOf("scored", items));
  expect(json).toMatchObject({
    run: 1,
    score: 45,
    grade: "red",
    action: "block",
    partial: true,
    findings: [],
  });
  const last = await team.last(token, machineId("scored"));
  expect(last.items.map(({ verdict }) => verdict)).toEqual([
    "BLOCK",
    "BLOCK",
    "NOT_ASSESSED",
    "NOT_ASSESSED",
  ]);
  expect(last.changed_since).toBeNull();
});

test("each agent has its own score, and what is disabled is kept", async () => {
  const agents = ["claude-code", "cursor", "zed"].map((id) => ({
    id,
    inventoried: id !== "zed",
    scopes: [],
  }));
  const items = [
    hook("Stop", { agents: ["cursor"], ...found("runs-downloaded-code", "critical") }),
    {
      kind: "permissions",
      disabled: ["bypass-mode"],
      directories: 0,
      plugins: 0,
      scope: "managed",
      agents: ["claude-code"],
    },
  ];
  const { json } = await team.upload(token, documentOf("agents", items, { agents }));
  expect(json.agents).toMatchObject([
    { id: "claude-code", score: 100, action: "allow" },
    { id: "cursor", score: 45, action: "block" },
    { id: "zed", score: null },
  ]);
  expect(await team.last(token, machineId("agents"))).toMatchObject({
    agents: json.agents,
    disabled: [{ what: "bypass-mode", agent: "claude-code", place: "managed" }],
  });
});

test("a machine with nothing inventoried has no score", async () => {
  const { json } = await team.upload(token, documentOf("empty", [], { agents: [] }));
  expect(json).toMatchObject({ score: null, grade: "unknown", action: null });
});

test("compares a run only with the one before it on the same machine", async () => {
  await team.upload(token, documentOf("one", [plugin("tools", "1.0.0"), skill("old"), hook("Stop")]));
  await team.upload(token, documentOf("two", [skill("elsewhere")]));
  const added = server("db", "db-mcp", undefined, found("unpinned-package", "medium"));
  await team.upload(
    token,
    documentOf("one", [plugin("tools", "1.1.0"), added, hook("Stop", { program: "node" })]),
  );
  const { machine, changed_since } = await team.last(token);
  expect(machine.label).toBe("one");
  expect(changed_since).toMatchObject({
    before: { score: 100, action: "allow" },
    after: { score: 95, action: "warn" },
    added: [{ name: "db" }],
    removed: [{ name: "old" }],
    changed: [
      { name: "tools@acme", version: { before: "1.0.0", after: "1.1.0" } },
      { name: "Stop", content: true },
    ],
    findings: { added: [{ rule: "unpinned-package" }], removed: [] },
  });
  expect((await team.last(token, machineId("two"))).changed_since).toBeNull();
});

test("stores no argument, variable name, hook line or permission rule", async () => {
  const items = [
    server("db", "db-mcp", "1.0.0", {
      args: ["--unkept-flag"],
      variables: ["UNKEPT_NAME"],
      headers: ["X-Unkept"],
    }),
    hook("Stop", { program: "unkept.sh", matcher: "Unkept" }),
    { kind: "permissions", allow: ["Bash(unkept:*)"], directories: 0, plugins: 0, scope: "user", agents: [] },
  ];
  expect((await team.upload(token, documentOf("reduced", items))).status).toBe(200);
  expect(await team.dump()).toContain("npm:db-mcp@1.0.0");
  expect(await team.dump()).not.toMatch(/unkept/i);
});

test("keeps the newest 30 runs of a machine, numbered without gaps however they race", async () => {
  const sends = Array.from({ length: 35 }, (_, run) =>
    team.upload(token, documentOf("busy", [skill(`s${run}`)])),
  );
  expect(new Set((await Promise.all(sends)).map(({ json }) => json.run)).size).toBe(35);
  expect(await numbersOf("busy")).toEqual(Array.from({ length: 30 }, (_, index) => index + 6));
  const { items } = await team.last(token, machineId("busy"));
  const held = await team.sql(
    "select holdings.name from holdings join machines on id = machine_id where label = 'busy'",
  );
  expect(held).toEqual([{ name: items[0].name }]);
});

describe("retries", () => {
  test("with one key store one run, even at once or after a later run", async () => {
    const document = documentOf("retried", [skill("a")]);
    const answers = await Promise.all(
      Array.from({ length: 8 }, () => team.upload(token, document, "key-0001")),
    );
    expect(answers.filter(({ json }) => !json.duplicate)).toHaveLength(1);
    expect((await team.upload(token, document, "key-0002")).json).toMatchObject({ run: 2, duplicate: false });
    expect((await team.upload(token, document, "key-0001")).json).toMatchObject({ run: 1, duplicate: true });
    expect((await team.upload(token, documentOf("retried", [skill("b")]), "key-0001")).status).toBe(409);
    expect((await team.upload(token, document, "key-0003")).json.run).toBe(3);
    expect(await numbersOf("retried")).toEqual([1, 2, 3]);
  });

  test("without a key are known by their content", async () => {
    for (const name of ["a", "a", "b", "a"]) await team.upload(token, documentOf("keyless", [skill(name)]));
    expect(await numbersOf("keyless")).toEqual([1, 2, 3]);
  });
});

describe("refuses quickly, and stores nothing:", () => {
  const key = madeUpKey("ghp_", 36);
  const of = (...items) => documentOf("refused", items);
  const huge = "x".repeat(9 * 1024 * 1024);
  test.each([
    ["an unknown key", { ...of(), hostname: "x" }, 400, '"hostname"'],
    ["an unknown key of an item", of(skill("a", { body: "x" })), 400, '"body" in items[0]'],
    ["an unknown key that is a token", { ...of(), [key]: 1 }, 400, "<redacted>"],
    ["another schema", { ...of(), schema: "checkup/v2" }, 400, "schema"],
    ["a token", of(skill(key)), 400, "items[0].name looks like a token"],
    ["a token as an argument", of(server("a", "b", "1.0.0", { args: [key] })), 400, "items[0].args[0]"],
    ["a token of no known provider", of(skill(madeUpKey("", 40))), 400, "a token"],
    ["one of its own tokens", of(skill(token)), 400, "a token"],
    ["NAME=value", of(hook("Stop", { matcher: "REGION=north" })), 400, "NAME=value"],
    ["NAME=value as an argument", of(hook("Stop", { args: ["REGION=north"] })), 400, "args[0]"],
    ["a full path", of(skill("/home/dev/notes")), 400, "full path"],
    ["a path in the home", of(skill("Read(~/notes)")), 400, "full path"],
    ["a Windows path", of(skill("C:\\Users\\dev")), 400, "full path"],
    ["a NUL", of(skill("a\0b")), 400, "hidden text"],
    ["no JSON", "{", 400, "not JSON"],
    ["nothing", "", 400, "not JSON"],
    ["null", "null", 400, "expected object"],
    ["deep nesting", `${"[".repeat(200_000)}${"]".repeat(200_000)}`, 400, "expected object"],
    ["a million faults", of(skill("a", { findings: Array(1_000_000).fill({}) })), 400, "findings"],
    [
      "too many findings",
      documentOf("refused", Array(1001).fill(skill("a", found("a", "low", { count: 100 })))),
      413,
      "findings",
    ],
    ["too many bytes", huge, 413, "8 MB"],
    ["too many bytes of unstated length", new Blob([huge]).stream(), 413, "8 MB"],
  ])(
    "%s",
    async (_, body, status, reason) => {
      const before = await team.dump(["tokens"]);
      const answer = await team.upload(token, body);
      expect([answer.status, answer.json.error]).toEqual([status, expect.stringContaining(reason)]);
      expect(answer.text + team.output()).not.toContain(key);
      expect(await team.dump(["tokens"])).toBe(before);
    },
    10_000,
  );
});

test("takes a document that PowerShell saved as UTF-16", async () => {
  const body = Buffer.from(`\uFEFF${JSON.stringify(documentOf("büro-07"))}`, "utf16le");
  expect((await team.upload(token, body)).status).toBe(200);
  expect((await team.last(token)).machine.label).toBe("büro-07");
});

describe("the fleet search", () => {
  const labels = async (query) => (await team.search(query)).matches.map(({ label }) => label).sort();

  test("finds by name, package and version, in the newest run only", async () => {
    await team.upload(
      token,
      documentOf("has-1", [plugin("finder", "1.0.0"), server("web", "@corp/crawl", "3.1.0")]),
    );
    await team.upload(
      token,
      documentOf("has-2", [plugin("finder", "2.0.0"), server("www", "@corp/crawl", "3.2.0")]),
    );
    await team.upload(token, documentOf("had", [plugin("finder", "1.0.0")]));
    await team.upload(token, documentOf("had", []));
    for (const q of ["finder", " FINDER@acme ", "fin", "@corp/crawl", "crawl", "npm:@corp/crawl"]) {
      expect(await labels({ q }), q).toEqual(["has-1", "has-2"]);
    }
    expect(await labels({ q: "finder", version: "1.0.0" })).toEqual(["has-1"]);
    expect(await labels({ q: "@corp/crawl@3.2.0" })).toEqual(["has-2"]);
    expect(await labels({ q: "crawl@3" })).toEqual(["has-1", "has-2"]);
    for (const q of ["crawl@3.1", "npm:@corp/crawl@3.1"]) expect(await labels({ q }), q).toEqual(["has-1"]);
    for (const q of ["crawl@31", "%%", "f_nder", "' or 1=1 --"]) expect(await labels({ q })).toEqual([]);
    expect((await team.search({ q: "a\0b" })).error).toContain("one line");
  });

  test("pages through every holder once", async () => {
    await Promise.all(
      Array.from({ length: 70 }, (_, number) => team.upload(token, fleetMachine(number).document)),
    );
    const first = await team.search({ q: "acme-notes" });
    const second = await team.search({ q: "acme-notes", after: first.next });
    expect([first.machines, first.exact, first.matches.length, second.next]).toEqual([70, true, 50, null]);
    expect(new Set([...first.matches, ...second.matches].map(({ machine }) => machine)).size).toBe(70);
  });
});

test("racing runs of one machine leave the holdings of the last, whether it has more or fewer", async () => {
  const runOf = (size) =>
    documentOf(
      "racer",
      Array.from({ length: size }, (_, index) => skill(`raced-${size}-${index}`)),
    );
  const sizes = [9, 2, 14, 0, 5, 11, 3, 7];
  for (const round of [sizes, [12], [4]]) {
    const runs = await Promise.all(
      round.map(async (size) => [(await team.upload(token, runOf(size))).json.run, size]),
    );
    const [, size] = runs.sort(([a], [b]) => a - b).at(-1);
    const { matches } = await team.search({ q: "raced-" });
    expect(matches.map(({ name }) => name).sort()).toEqual(
      runOf(size)
        .items.map(({ name }) => name)
        .sort(),
    );
  }
  expect(await numbersOf("racer")).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
});
