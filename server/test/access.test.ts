import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { createApp } from "../src/http/app.ts";
import { startCluster } from "./cluster.ts";
import { documentOf, found, machineId, skill } from "./documents.ts";

const team = await startCluster();
afterAll(team.stop);

const ID = "0".repeat(24);
const OPEN = ["GET /health", "GET /openapi.json", "GET /sign-in", "POST /sign-in"];
const API = {
  "POST /v1/checkup": "report-only",
  "GET /v1/checkup/rules": "report-only",
  "POST /v1/preflight": "report-only",
  "GET /v1/checkup/last": "member",
  "GET /v1/policy": "member",
  "POST /v1/tokens": "member",
  "PUT /v1/policy": "admin",
  "POST /v1/policy/preview": "admin",
  "GET /v1/fleet/search": "admin",
  "GET /v1/fleet/export": "admin",
};
const PAGES = {
  "GET /": "member",
  "GET /machines": "member",
  "GET /machines/:id": "member",
  "POST /machines/:id/delete": "member",
  "POST /machines/:id/rename": "member",
  "GET /rules/:rule": "member",
  "GET /tokens/:id/revoke": "member",
  "POST /tokens/:id/move": "admin",
  "GET /tokens": "member",
  "POST /tokens": "member",
  "POST /tokens/:id/revoke": "member",
  "GET /accounts": "member",
  "POST /accounts/delete": "member",
  "GET /policy": "member",
  "POST /policy": "admin",
  "GET /fleet": "admin",
  "GET /fleet/new": "admin",
  "GET /fleet/inventory": "admin",
  "GET /fleet/findings": "admin",
  "GET /fleet/export": "admin",
  "GET /fleet/stale": "admin",
  "GET /fleet/search": "admin",
  "GET /fleet/watchlist": "admin",
  "POST /sign-out": "member",
};

const idOfToken = async (name) => (await team.sql(`select id from tokens where name = '${name}'`))[0].id;
const admin = await team.signIn(team.admin);
const reporter = await team.token("team-ci", "report-only");
const member = await team.token("team-web");
const visitor = await team.signIn(member);
const revoked = await team.token("team-gone", "admin", "to revoke");
const revokedVisitor = await team.signIn(revoked);
await admin.post(`/tokens/${await idOfToken("to revoke")}/revoke`);

function call(route, options = {}) {
  const [method, path] = route.replace(":id", ID).split(" ");
  return team.request(method, path, {
    body: method === "GET" ? undefined : new URLSearchParams(),
    ...options,
  });
}

test("these tests know every route", () => {
  const served = createApp({}).routes.map(({ method, path }) => `${method} ${path}`);
  expect(new Set(served)).toEqual(new Set(["ALL /*", ...OPEN, ...Object.keys(API), ...Object.keys(PAGES)]));
});

test.each(Object.entries(API))("%s needs the role %s", async (route, role) => {
  for (const token of [undefined, revoked, "acu_unknown"])
    expect((await call(route, { token })).status).toBe(401);
  expect((await call(route, { headers: { cookie: admin.cookie } })).status).toBe(401);
  const refused = [];
  for (const token of [reporter, member, team.admin])
    refused.push([401, 403].includes((await call(route, { token })).status));
  expect(refused).toEqual([role !== "report-only", role === "admin", false]);
});

test.each(Object.entries(PAGES))("the page %s needs the role %s", async (route, role) => {
  const strangers = [{}, { token: reporter }, { headers: { cookie: revokedVisitor.cookie } }];
  for (const options of strangers)
    expect((await call(route, options)).headers.get("location")).toMatch(/^\/sign-in(?:\?|$)/);
  const { cookie, csrf } = await team.signIn(member);
  const body = route.startsWith("POST") ? new URLSearchParams({ csrf }) : undefined;
  const { status } = await call(route, { headers: { cookie }, body });
  expect(status === 403).toBe(role === "admin");
  expect(status).toBeLessThan(500);
});

test.each(Object.keys(PAGES).filter((route) => route.startsWith("POST")))(
  "%s refuses a forged request",
  async (route) => {
    const path = route.slice(5).replace(":id", ID);
    for (const csrf of ["", visitor.csrf, "é".repeat(64)])
      expect((await admin.post(path, { csrf })).status).toBe(403);
    expect((await admin.post(path, {}, { origin: "https://other.invalid" })).status).toBe(403);
    expect((await admin.post(path, { name: "x".repeat(1_100_000) })).status).toBe(413);
  },
);

describe("signing in", () => {
  const signIn = (token, headers) =>
    team.request("POST", "/sign-in", { body: new URLSearchParams({ token }), headers });

  test("takes a live member or admin token, from this site", async () => {
    const answers = [
      await signIn(""),
      await signIn(revoked),
      await signIn(reporter),
      await signIn(member, { origin: "https://other.invalid", "sec-fetch-site": "cross-site" }),
      await signIn(member, { origin: "http://checkup.invalid", "sec-fetch-site": "same-origin" }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 403, 403, 400]);
    expect(answers.filter(({ headers }) => headers.has("set-cookie"))).toEqual([]);
  });

  test("behind a TLS proxy sets a secure cookie", async () => {
    const { headers } = await signIn(` ${member}\n`, {
      origin: "https://checkup.invalid",
      "sec-fetch-site": "same-origin",
    });
    const cookie = headers.get("set-cookie");
    expect(cookie).toMatch(/^__Host-.*; Path=\/; HttpOnly; Secure; SameSite=Lax$/);
    expect((await team.request("GET", "/tokens", { headers: { cookie: cookie.split(";")[0] } })).status).toBe(
      200,
    );
  });

  test("lasts until signing out, or until the session expires", async () => {
    const [leaving, lapsing] = [
      await team.signIn(member),
      await team.signIn(await team.token("team-web", "member", "lapsing")),
    ];
    await leaving.post("/sign-out");
    await team.sql(
      `update sessions set expires_at = '2020-01-01' where token_id = '${await idOfToken("lapsing")}'`,
    );
    for (const { get } of [leaving, lapsing]) expect((await get("/machines")).status).toBe(303);
  });
});

test("the database holds no token or session", async () => {
  const stored = await team.dump();
  for (const secret of [member.slice(4), team.admin.slice(4), admin.cookie.split("=")[1]])
    expect(stored).not.toContain(secret);
});

test("a member can neither see nor touch another's things", async () => {
  const other = await team.token("team-data", "member", "of another");
  await team.upload(other, documentOf("theirs", [skill("their-skill", found("hidden-text", "critical"))]));
  const { id } = (await team.last(other)).machine;
  const before = await team.dump(["tokens", "sessions"]);
  const attempts = [
    await team.request("GET", `/v1/checkup/last?machine=${machineId("theirs")}`, { token: member }),
    await visitor.get(`/machines/${id}`),
    await visitor.get(`/machines/${id}?run=1`),
    await visitor.post(`/machines/${id}/delete`),
    await visitor.post(`/machines/${id}/rename`, { name: "mine" }),
    await visitor.get(`/tokens/${await idOfToken("of another")}/revoke`),
    await visitor.post(`/tokens/${await idOfToken("of another")}/revoke`),
    await visitor.post("/accounts/delete", { name: "team-data" }),
    await visitor.post("/tokens", { account: "team-data", name: "x", role: "member" }),
    await visitor.post("/tokens", { name: "x", role: "admin" }),
    await team.request("POST", "/v1/tokens", {
      token: member,
      body: { account: "team-data", name: "x", role: "member" },
    }),
  ];
  expect(attempts.map(({ status }) => status)).toEqual([...Array(8).fill(404), 403, 403, 403]);
  expect(await team.dump(["tokens", "sessions"])).toBe(before);
  for (const path of ["/machines", "/tokens", "/accounts", "/rules/hidden-text"])
    expect((await visitor.get(path)).text).not.toMatch(/theirs|team-data/);

  // The same machine id under another account gives no way to its runs.
  expect((await team.upload(member, documentOf("theirs", [skill("planted")]))).json.run).toBe(1);
  expect((await team.last(other)).items).toMatchObject([{ name: "their-skill" }]);
  expect((await admin.get(`/machines/${id}`)).text).toContain("their-skill");
});

test("a member token that an admin creates gets an account of its own", async () => {
  const create = async (body, token = team.admin) =>
    (await team.request("POST", "/v1/tokens", { token, body })).json;
  const fleet = await create({ name: "fleet", role: "report-only" });
  await team.upload(fleet.token, documentOf("of-the-fleet"));
  const made = [];
  for (const name of ["Laptop", "laptop", "admin", "team-web"])
    made.push(await create({ name, role: "member" }));
  expect(made.map(({ account }) => account)).toEqual(["laptop", "laptop 2", "admin 2", "team-web 2"]);
  for (const { token } of made) {
    const person = await team.signIn(token);
    expect((await person.get("/machines")).text).toContain("None yet");
    expect((await person.post(`/tokens/${await idOfToken("fleet")}/revoke`)).status).toBe(404);
  }
  expect(await create({ name: "second", role: "member" }, made[0].token)).toMatchObject({
    account: "laptop",
  });
  expect((await create({ account: "Admin", name: "x", role: "member" })).error).toContain("own account");
});

test("signing in leads back to a page of this server only", async () => {
  const body = new URLSearchParams({ token: member });
  const places = [];
  for (const next of [
    "/policy?a=1",
    "//other.invalid",
    "/\\other.invalid",
    "https://other.invalid",
    "/a\nb",
  ]) {
    const { headers } = await team.request("POST", `/sign-in?${new URLSearchParams({ next })}`, { body });
    places.push(headers.get("location"));
  }
  expect(places).toEqual(["/policy?a=1", "/", "/", "/", "/"]);
});

test("deleting an account removes every run of it, and no other", async () => {
  const token = await team.token("team-leaving");
  for (const name of ["leaving-a", "leaving-b"])
    await team.upload(token, documentOf("leaving-laptop", [skill(name)]));
  await team.upload(member, documentOf("staying", [skill("staying-skill")]));
  expect((await (await team.signIn(token)).post("/accounts/delete", { name: "Team-Leaving " })).status).toBe(
    303,
  );
  expect(await team.dump()).not.toContain("leaving");
  expect(await team.dump()).toContain("staying-skill");
  expect((await team.upload(token, documentOf("x"))).status).toBe(401);
});

test("the last admin token cannot be removed", async () => {
  expect((await admin.post(`/tokens/${await idOfToken("first token")}/revoke`)).status).toBe(409);
  expect((await admin.post("/accounts/delete", { name: "admin" })).status).toBe(409);
  expect((await admin.get("/fleet")).status).toBe(200);
});

test("every answer carries the content policy", async () => {
  for (const path of ["/fleet", "/sign-in", "/nothing", "/v1/policy", "/machines?page=x", "/machines/%00"]) {
    const { headers, status } = await admin.get(path);
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'none';.*frame-ancestors 'none'$/);
    expect(status).toBeLessThan(500);
  }
});

test("the rate limit is for each token, across replicas", async () => {
  const limited = await startCluster({ rate: 6 });
  onTestFinished(limited.stop);
  const token = await limited.token("team-web");
  // A later minute keeps the count from starting again during the test.
  await limited.sql("update tokens set used_at = '2999-01-01T00:00:00.000Z' where name = 'test'");
  const answers = await Promise.all(
    Array.from({ length: 12 }, (_, number) => limited.upload(token, documentOf(`m${number}`))),
  );
  const refused = answers.filter(({ status }) => status === 429);
  expect(refused).toHaveLength(6);
  expect(Number(refused[0].headers.get("retry-after"))).toBeGreaterThan(0);
  expect(await limited.sql("select number from runs")).toHaveLength(6);
  expect((await limited.upload(limited.admin, documentOf("other"))).status).toBe(200);
  await limited.sql("update tokens set used_at = '2020-01-01T00:00:00.000Z'");
  expect((await limited.upload(token, documentOf("later"))).status).toBe(200);
});
