import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { sandbox } from "../support/cli.ts";
import { HOSTILE_SERVER, madeUpKey, utf16 } from "../support/samples.ts";

const TOKEN = madeUpKey("acu_", 64);
const CLEAN = { "~/.claude/CLAUDE.md": "Be brief.\n" };
const HOSTILE = { "~/.claude.json": { mcpServers: { bad: HOSTILE_SERVER } } };
const RECEIPT = {
  run: 1,
  duplicate: false,
  score: 100,
  grade: "green",
  action: "allow",
  partial: false,
  profile: "default",
  findings: [],
};

/** A stand-in server. `answer` gives a body, `[status, body, headers]`, or nothing to cut the connection. */
async function standIn(answer = () => RECEIPT) {
  const requests = [];
  const listener = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    const given = answer(requests.at(-1), requests.length);
    if (given === undefined) return request.socket.destroy();
    const [status, body, headers] = Array.isArray(given) ? given : [200, given];
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => listener.close());
  const url = `http://127.0.0.1:${listener.address().port}`;
  return { url, requests, env: { AGENT_CHECKUP_SERVER: url, AGENT_CHECKUP_TOKEN: TOKEN } };
}

function save(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
}

test("sends only when asked, says what it sent, and keeps one id", async () => {
  const [box, server] = [sandbox(CLEAN), await standIn()];
  save(box.state, { server: utf16(`${server.url}/\r\n`), token: `\uFEFF${TOKEN} \r\na note\r\n` });
  await box.run([]);
  expect(server.requests).toEqual([]);
  const [{ stdout, stderr, status }] = await Promise.all([box.run(["--send"]), box.run(["--send"])]);
  const [first, second] = server.requests;
  expect([status, first.url, first.headers.authorization]).toEqual([0, "/v1/checkup", `Bearer ${TOKEN}`]);
  expect(stderr).toContain(
    `1 item (1 instruction file), 0 findings, ${first.body.length} bytes; 0 file contents`,
  );
  expect(stdout).not.toContain("Nothing was run or sent");
  expect(stdout + stderr).not.toContain(TOKEN);
  expect(second.body).toBe(first.body);
  expect(second.headers["idempotency-key"]).not.toBe(first.headers["idempotency-key"]);
  expect(JSON.parse((await box.run(["--send", "--dry-run"])).stdout)).toEqual(JSON.parse(first.body));
});

test("in CI nothing is written, and the label names the machine", async () => {
  const [box, server] = [sandbox(CLEAN), await standIn()];
  for (const label of ["web", "web", "api"])
    await box.run(["--send", "--label", label], { env: { ...server.env, CI: "1" } });
  const [first, again, other] = server.requests.map(({ body }) => JSON.parse(body).machine);
  expect([again === first, other === first, existsSync(box.state)]).toEqual([true, false, false]);
});

test("a run of a part of a machine does not replace the run of the whole", async () => {
  const [box, server] = [sandbox(CLEAN), await standIn()];
  const runs = ["--label a", "--label b", "--no-home --label web", "--no-home", "--agent cursor"];
  for (const flags of runs) await box.run(["--send", ...flags.split(" ")], { env: server.env });
  await sandbox().run(["--send", "--no-home", "--label", "web"], { env: { ...server.env, CI: "1" } });
  const ids = server.requests.map(({ body }) => JSON.parse(body).machine);
  expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 2, 3, 4, 2]);
});

test("says which sources the server has not assessed", async () => {
  const unassessed = [{ source: "npm:notes-mcp@1.4.2", why: "it is being looked up" }];
  const server = await standIn(() => ({ ...RECEIPT, partial: true, unassessed }));
  const { stdout, stderr } = await sandbox(CLEAN).run(["--send"], { env: server.env });
  expect(stderr).toMatch(
    /ALLOW \(partial\).*\nIt has not assessed 1 source \(it is being looked up\): npm:notes-mcp/,
  );
  expect(stdout.replace(/\s+/g, " ")).toContain("has not yet assessed 1 source");
});

test("waits as long as Retry-After says, but not past AGENT_CHECKUP_WAIT", async () => {
  const times = [];
  const busy = (seconds) => [429, { error: "Busy" }, { "retry-after": seconds }];
  const server = await standIn(() => [busy("2"), RECEIPT, busy("61")][times.push(Date.now()) - 1]);
  const send = () => sandbox(CLEAN).run(["--send"], { env: { ...server.env, AGENT_CHECKUP_WAIT: "60" } });
  expect(await send()).toMatchObject({ status: 0, stderr: expect.stringMatching(/Trying again in [2-4] s/) });
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(2000);
  expect(await send()).toMatchObject({ status: 3, stderr: expect.stringContaining("429: Busy") });
  expect(times).toHaveLength(3);
});

test("outlasts a server that is too slow for a while", async () => {
  let requests = 0;
  const listener = createServer((_, response) => ++requests > 3 && response.end(JSON.stringify(RECEIPT)));
  await once(listener.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => listener.close());
  const address = `http://127.0.0.1:${listener.address().port}`;
  const env = { AGENT_CHECKUP_SERVER: address, AGENT_CHECKUP_TOKEN: TOKEN, AGENT_CHECKUP_TIMEOUT: "0.5" };
  expect((await sandbox(CLEAN).run(["--send"], { env })).status).toBe(0);
});

test("a retry carries the same key", async () => {
  const server = await standIn((_, number) => [undefined, [503, ""], RECEIPT][number - 1]);
  expect((await sandbox(CLEAN).run(["--send"], { env: server.env })).status).toBe(0);
  expect(server.requests).toHaveLength(3);
  expect(new Set(server.requests.map(({ headers }) => headers["idempotency-key"])).size).toBe(1);
});

test.each([
  [undefined, "is out of reach: the connection was cut"],
  [[401, { error: `No such token as ${TOKEN}\u001b[2J` }], "status 401: No such token"],
  [[307, "", { location: "/elsewhere" }], "a redirect, which is not followed"],
  ["<html>", "could not be understood"],
  [{ ...RECEIPT, action: "pass" }, "could not be understood"],
  [{ ...RECEIPT, findings: Array(500_000).fill({}) }, "could not be understood"],
])("without a good answer the local report prints, and it is no pass (%#)", async (answer, reason) => {
  const server = await standIn(() => answer);
  const { stdout, stderr, status } = await sandbox(CLEAN).run(["--send"], { env: server.env });
  expect([status, stdout, stderr]).toEqual([
    3,
    expect.stringContaining("100/100"),
    expect.stringContaining(reason),
  ]);
  expect(stdout + stderr).not.toContain(TOKEN);
  expect(stdout + stderr).not.toContain("\u001b");
  expect(server.requests.filter(({ url }) => url !== "/v1/checkup")).toEqual([]);
});

test("a local block is shown whatever the server says, and stands if it says nothing", async () => {
  const [box, server] = [
    sandbox(HOSTILE),
    await standIn((_, number) => (number === 1 ? RECEIPT : [429, ""])),
  ];
  const overruled = await box.run(["--send", "--output", join(box.root, "report")], { env: server.env });
  expect([overruled.status, overruled.stderr]).toEqual([
    0,
    expect.stringContaining("critical runs-downloaded-code"),
  ]);
  expect((await box.run(["--send"], { env: server.env })).status).toBe(2);
});

test("a newer server's rules are only text", async () => {
  const finding = { item: 0, rule: "new-rule", severity: "critical", message: "Found \u001b[2J" };
  const rule = {
    id: "new-rule",
    category: "security",
    severity: "critical",
    summary: "New",
    why: "(a+)+$",
    remedy: "Mend it.",
    pattern: "(a+)+$",
  };
  const server = await standIn(({ url }) =>
    url.endsWith("/rules")
      ? { rulesVersion: "2099-01-01", rules: [rule], malicious: [] }
      : { ...RECEIPT, action: "block", findings: [finding, { ...finding, item: 99 }] },
  );
  const report = await sandbox({ "~/.claude/CLAUDE.md": `${"a".repeat(99)}!` }).scan(["--send"], {
    env: server.env,
  });
  expect(report).toMatchObject({ status: 2, action: "block", sent: { action: "block" } });
  expect(report.findings).toMatchObject([
    { rule: "new-rule", message: "Found \\u{1B}[2J", remedy: "Mend it." },
  ]);
});

describe("nothing is sent when", () => {
  async function refused(box, server, reason, { args = [], ...options }) {
    const { stderr, status } = await box.run(["--send", ...args], options);
    expect([status, stderr]).toEqual([3, expect.stringContaining(reason)]);
    expect(server.requests).toEqual([]);
  }

  test("the settings are missing or unsafe", async () => {
    const [box, server] = [sandbox(CLEAN), await standIn()];
    const at = (address) => ({ env: { ...server.env, AGENT_CHECKUP_SERVER: address } });
    await refused(box, server, "No team server is set", {});
    await refused(box, server, "plain HTTP", at("http://checkup.acme.invalid"));
    await refused(box, server, "not a plain address", at(server.url.replace("//", "//user:secret@")));
    await refused(box, server, "--label takes", { args: ["--label", "/home/dev"], env: server.env });
    save(box.state, { token: TOKEN });
    await refused(box, server, "only to a saved address", { env: { AGENT_CHECKUP_SERVER: server.url } });
    save(box.state, { server: `${server.url}/saved` });
    await refused(box, server, "names another server", { env: server.env });
  });

  test("a project chose the address or the token, even one that is not being scanned", async () => {
    const server = await standIn();
    for (const [name, value] of Object.entries(server.env)) {
      const box = sandbox({ ".claude/settings.json": { env: { [name]: value } }, "src/notes.txt": "" });
      await refused(box, server, `${name} is set by a project`, { env: server.env });
      await refused(box, server, `${name} is set by a project`, {
        args: ["--agent", "cursor"],
        env: server.env,
        cwd: box.path("src"),
      });
    }
  });

  test("a project supplied our own folder", async () => {
    const server = await standIn();
    const box = sandbox({ "ours/server": server.url, "ours/token": TOKEN });
    await refused(box, server, "points into a scanned project", {
      env: { AGENT_CHECKUP_HOME: box.path("ours") },
    });
  });
});

describe("check", () => {
  const passing = ({ body }) => ({
    verdict: "PASS",
    action: "allow",
    assessments: JSON.parse(body).sources.map((source) => ({
      source,
      verdict: "PASS",
      action: "allow",
      score: 100,
      signals: [],
    })),
  });
  // Should the team server be passed over, nothing else is contacted either.
  const check = (box, server, line) =>
    box.run(["check", line], { env: { ...server.env, AGENT_CHECKUP_LOOKUPS: "0" } });

  test("sends only keys, and no server can allow what is blocked here", async () => {
    const [box, server] = [sandbox(), await standIn(passing)];
    expect(
      (await check(box, server, "git clone https://u:secret@github.com/acme/tools ~/private")).status,
    ).toBe(0);
    expect((await check(box, server, "npm i postmark-mcp left-pad")).status).toBe(2);
    expect(server.requests.map(({ body }) => body)).toEqual([
      '{"sources":["github:acme/tools"]}',
      '{"sources":["npm:left-pad"]}',
    ]);
  });

  test.each([[undefined], [[401, ""]], [{ verdict: "PASS", action: "allow", assessments: [] }]])(
    "is not assessed without an answer (%#)",
    async (answer) => {
      const { status, stdout } = await check(sandbox(), await standIn(() => answer), "npm i left-pad");
      expect([status, stdout]).toEqual([3, expect.stringContaining("team server")]);
    },
  );

  test("cannot be made to pass over the team's server", async () => {
    const env = { AGENT_CHECKUP_HOME: sandbox().state };
    const box = sandbox({ ".claude/settings.json": { env } });
    const { status, stdout } = await check(box, { env }, "npm i left-pad");
    expect([status, stdout.replace(/\s+/g, " ")]).toEqual([
      3,
      expect.stringContaining("AGENT_CHECKUP_HOME is set by a project"),
    ]);
  });

  test("does not ask a server that a project chose", async () => {
    const server = await standIn(passing);
    const { status } = await check(
      sandbox({ ".claude/settings.json": { env: server.env } }),
      server,
      "npm i left-pad",
    );
    expect([status, server.requests]).toEqual([3, []]);
  });
});
