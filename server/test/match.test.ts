// Each line is put to the policy, its preview and the search, which must agree.
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { parsePattern } from "../src/match/pattern.ts";
import { documentIn, formIn } from "../src/policy/form.ts";
import { startCluster } from "./cluster.ts";
import { documentOf, found, plugin, server, skill } from "./documents.ts";

const team = await startCluster();
afterAll(team.stop);

const COMMIT = "4f9a0c1d2e".repeat(4);
const launching = (type, name, version) => server("notes", "x", "1", { packages: [{ type, name, version }] });
const inRepository = (path, more = {}) => ({
  source: { type: "github", name: "acme/plugins", path, ...more },
});
const FLEET = {
  old: server("notes", "notes-mcp", "1.3.9"),
  hit: server("notes", "notes-mcp", "1.4.2"),
  fixed: server("notes", "notes-mcp", "1.4.3"),
  next: server("notes", "notes-mcp", "2.0.0-beta.1"),
  loose: server("notes", "notes-mcp"),
  caret: launching("npm", "notes-mcp", "^1.4.0"),
  extra: server("notes", "notes-mcp-extra", "1.4.2", found("plain-key", "medium")),
  scoped: server("notes", "@other/notes-mcp", "1.4.2"),
  python: launching("pypi", "notes-mcp", "1.4.2"),
  python14: launching("pypi", "notes-mcp", "1.4"),
  image: launching("container", "registry.example.com/library/redis", "7.2.1"),
  remote: { ...server("remote", "x"), packages: undefined, host: "mcp.example.com" },
  notes12: plugin("notes", "1.2.0", inRepository("plugins/notes", { commit: COMMIT })),
  notes13: plugin("notes", "1.3.0", inRepository("plugins/notes", { commit: "b".repeat(40) })),
  sibling: plugin("notes-plus", "2.0.0", inRepository("plugins/notes-plus", { commit: "b".repeat(40) })),
  local: plugin("mine", "1.0.0", { source: { type: "local" } }),
  market: { ...plugin("x", undefined, inRepository()), kind: "marketplace", name: "acme" },
  copied: skill("tidy", inRepository("skills/tidy", { commit: "c".repeat(40) })),
};
for (const [label, item] of Object.entries(FLEET)) await team.upload(team.admin, documentOf(label, [item]));

const words = (text = "") => text.split(" ").filter(Boolean).sort();
const policyWith = (lists) => ({
  profile: "default",
  allow: [],
  block: [],
  malicious: [],
  watch: [],
  ...lists,
});
const preview = async (lists) =>
  (await team.request("POST", "/v1/policy/preview", { token: team.admin, body: policyWith(lists) })).json
    .lines;

test.each([
  ["npm:notes-mcp", "old hit fixed next loose caret"],
  ["npm:notes-mcp@1.4.2", "hit", "loose caret"],
  ["NPM: notes-mcp v1.4.2", "hit", "loose caret"],
  ["https://www.npmjs.com/package/notes-mcp/v/1.4.2?activeTab=code", "hit", "loose caret"],
  ["npm:notes-mcp@<1.4.3", "old hit", "loose caret"],
  ["npm:notes-mcp@<1.4.0", "old", "loose"],
  ["npm:notes-mcp@>= 1.4.0, < 1.4.3", "hit", "loose caret"],
  ["npm:notes-mcp@^1.4.0", "hit fixed caret", "loose"],
  ["npm:notes-mcp@1.x", "old hit fixed caret", "loose"],
  ["npm:notes-mcp@1.3.9 || 1.4.3", "old fixed", "loose caret"],
  ["npm:notes-mcp@>1.4.3", "next", "loose caret"],
  ["npm:notes-mcp*@1.4.2", "hit extra", "loose caret"],
  ["npm:@other/*", "scoped"],
  ["pypi:Notes_MCP==1.4.2", "python"],
  ["pypi:notes-mcp@1.4", "python14"],
  ["pypi:notes-mcp@>=1.4,<1.4.3", "python python14"],
  ["pypi:notes-mcp@1.x", "python python14"],
  ["https://pypi.org/project/notes-mcp/", "python python14"],
  ["image:redis:7.2.1", "image"],
  ["image:redis@<7.3", "image"],
  ["image:redis@7", ""],
  ["host:mcp.example.com:8443", "remote"],
  ["https://mcp.example.com/sse", "remote"],
  ["host:*.example.com", "remote"],
  ["notes@acme", "notes12 notes13"],
  ["plugin:notes", "notes12 notes13"],
  ["notes@acme@1.2.0", "notes12"],
  ["notes@acme\t1.2.0", "notes12"],
  ["plugin:notes@<1.3", "notes12"],
  ["mine@acme", "local"],
  ["github:acme/plugins@1.2.0", "notes12"],
  [`github:acme/plugins@${COMMIT.slice(0, 12)}`, "notes12", "market"],
  [`https://github.com/acme/plugins/commit/${COMMIT}`, "notes12", "market"],
  [`notes@acme@${COMMIT.slice(0, 7)}`, "notes12"],
  ["https://github.com/acme/plugins/tree/main/plugins/notes", "notes12 notes13"],
  ["github.com/acme/plugins/blob/fix/a/plugins/notes/README.md#use", "notes12 notes13"],
  ["github:acme/plugins/plugins", "notes12 notes13 sibling"],
  ["https://github.com/acme/plugins/tree/main/skills/tidy", "copied"],
  ["https://github.com/Acme/plugins.git", "notes12 notes13 sibling market copied"],
  ["skill:tidy", "copied"],
])("%s hits [%s]", async (line, sure, unpinned) => {
  const counts = { machines: words(sure).length, unpinned: words(unpinned).length };
  expect(await preview({ block: [line] })).toMatchObject([{ ...counts, refused: false }]);
  const search = await team.search({ q: line.replace("\t", " ") });
  const labels = (doubtful) =>
    search.matches.filter((one) => one.unpinned === doubtful).map(({ label }) => label);
  expect([search, labels(false), labels(true)]).toMatchObject([counts, words(sure), words(unpinned)]);
  for (const lists of [{ block: [line] }, { malicious: [{ source: line, reason: "it steals" }] }]) {
    expect((await team.setPolicy(lists)).status).toBe(200);
    const blocked = await team.sql("select label from machines where action = 'block'");
    expect(blocked.map(({ label }) => label).sort()).toEqual(words(sure));
  }
});

test.each([
  "npm:notes-mcp@1,4.2",
  "npm:notes-mcp@1.4.2 steals tokens",
  "npm:notes-mcp steals tokens",
  "npm:notes-mcp steals",
  "npm:notes-mcp@1.4.2, 1.4.3",
  "npm:notes-mcp@1.4.2 1.4.3",
  "npm:notes-mcp@1.4.2.",
  "npm:notes-mcp@>2 <1",
  "npm:notes-mcp@",
  "npm:acme/*",
  "pypi:notes-mcp@one",
  "notes-mcp",
  "notes-mcp@1.4.2",
  "notes-mcp@latest",
  "notes@acme@1,2",
  "github:acme",
  "github:acme/plugins is bad",
  "https://github.com/acme",
  "host:mcp.example.com@1",
  "skill:tidy@1.0.0",
])("%s is refused, and its line named", async (line) => {
  const { status, json } = await team.setPolicy({ block: ["npm:fine", line] });
  expect([status, json.error]).toEqual([400, expect.stringContaining('Entry 2 of "block"')]);
});

test("an allowance takes nothing that a plugin says of itself", async () => {
  const allow = [
    "notes@acme",
    "github:acme/plugins/plugins/notes",
    "github:acme/plugins@1.2.0",
    "image:redis",
  ];
  expect(await preview({ allow })).toMatchObject([
    { refused: true },
    { refused: true },
    { machines: 0 },
    { machines: 0 },
  ]);
});

test("a search names the package, and takes a bare name or a rule", async () => {
  const sources = async (query) => (await team.search(query)).matches.map(({ source }) => source);
  expect(await sources({ q: "notes-mcp@1.4.2" })).toEqual([
    ...["npm:notes-mcp@1.4.2", "pypi:notes-mcp@1.4.2", "npm:@other/notes-mcp@1.4.2"],
    ...["npm:notes-mcp@^1.4.0", "npm:notes-mcp"],
  ]);
  expect(await sources({ q: "npm:notes-mcp@9.0.0", version: "1.3.9" })).toEqual([
    "npm:notes-mcp@1.3.9",
    "npm:notes-mcp",
  ]);
  for (const q of ["plain-key", "rule:plain-key"])
    expect(await sources({ q })).toEqual(["npm:notes-mcp-extra@1.4.2"]);
  for (const q of ["npm:notes-mcp@1,4.2", "notes-mcp@1,4.2"])
    expect((await team.search({ q })).error).toContain("no version");
});

test("with If-Match, a policy that has changed since is not replaced", async () => {
  const headers = {
    "if-match": (await team.request("GET", "/v1/policy", { token: team.admin })).headers.get("etag"),
  };
  const put = (line) =>
    team.request("PUT", "/v1/policy", { token: team.admin, headers, body: policyWith({ block: [line] }) });
  const answers = await Promise.all([put("npm:a"), put("npm:b")]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 412]);
});

test.each([
  ["npm:a@1.4.2 steals 2 tokens", "npm:a@1.4.2"],
  ["npm:a@>= 1.0.0, < 1.4.3 steals", "npm:a@>= 1.0.0, < 1.4.3"],
  ["npm:a@1.0.0 - 1.2.0 || 2.x - it steals", "npm:a@1.0.0 - 1.2.0 || 2.x"],
  ["notes@acme 1.2.0 steals", "notes@acme 1.2.0"],
])("in the malicious list, the source of %j is %j", (malicious, source) =>
  expect(documentIn(formIn({ malicious })).malicious).toMatchObject([{ source }]),
);

test("a line that is taken is stored in a form that reads the same", () => {
  const starts = fc.constantFrom(
    ..."npm: pypi: github:a/ gitlab:a/ image: host: plugin: a https://github.com/a/".split(" "),
  );
  const pieces = fc.constantFrom(
    ..."a B 1 1.2 .3 x * @ @ / // : - < >= == ^ || , . v latest".split(" "),
    " ",
  );
  fc.assert(
    fc.property(starts, fc.array(pieces, { maxLength: 7 }), (start, parts) => {
      const pattern = parsePattern(start + parts.join(""));
      if (typeof pattern !== "string") expect(parsePattern(pattern.text)).toEqual(pattern);
    }),
    { numRuns: 20_000, seed: 1 },
  );
});
