// Every route on both databases. Ten times the usual is ten times as many machines, accounts and policy
// entries, and ten times as many items in the run that is sent or shown.
import { randomUUID } from "node:crypto";
import { bothSizes, callGrowth, many } from "../../bench/growth.ts";
import { ENDPOINTS } from "../src/http/endpoints/index.ts";
import { PAGES } from "../src/pages/index.ts";
import { documentOf, found, machineId, server, skill } from "../test/documents.ts";
import { fleetOf } from "./load.ts";

const runOf = (label, times, week) =>
  documentOf(label, [
    ...many(30 * times, (index) => skill(`own-${index}`)),
    ...many(20 * times, (index) =>
      server(`tool-${index}`, `@own/tool-${index}`, `1.${week}.0`, found("plain-key", "medium")),
    ),
  ]);

/** It differs from turn to turn, so that nothing that was worked out for the last one serves. */
const policyOf = (times, turn) => ({
  profile: "default",
  allow: many(10 * times, (index) => `npm:@trusted-${index}/*`),
  block: many(10 * times, (index) => `npm:banned-${turn}-${index}`),
  malicious: [],
  watch: many(5 * times, (index) => `npm:watched-${index}`),
});

async function worldOf(times, backend) {
  const { team, stop } = await fleetOf(50 * times, backend, 10 * times);
  const token = team.admin;
  await team.sql("update machines set seen_at = '2020-01-01T00:00:00.000Z' where label like 'build%'");
  await team.setPolicy(policyOf(times, 0));
  async function machineWith(label, week) {
    await team.upload(token, runOf(label, times, week));
    return (await team.last(token, machineId(label))).machine.id;
  }
  await machineWith("shown", 0);
  const machine = await machineWith("shown", 1);
  const api = (method, path, body) => () => team.request(method, path, { token, body });
  return { team, stop, times, api, machine, machineWith, visitor: await team.signIn(token) };
}

const get = (path) => (world) => world.api("GET", path);
const page = (path) => (world) => () => world.visitor.get(path);
const post = (world, path, fields) => () => world.visitor.post(path, fields);

async function spareToken({ team }) {
  const name = randomUUID();
  await team.token("team-0", "member", name);
  await team.sql(`update tokens set misplaced = 1 where name = '${name}'`);
  return (await team.sql(`select id from tokens where name = '${name}'`))[0].id;
}

/** Each makes its preparations, and gives the request to time. */
const ROUTES = {
  "GET /health": get("/health"),
  "GET /openapi.json": get("/openapi.json"),
  "POST /v1/checkup": ({ api, times }, turn) =>
    api("POST", "/v1/checkup", JSON.stringify(runOf("sent", times, turn))),
  "GET /v1/checkup/last": get(`/v1/checkup/last?machine=${machineId("shown")}`),
  "GET /v1/checkup/rules": get("/v1/checkup/rules"),
  "POST /v1/preflight": ({ api, times }, turn) =>
    api("POST", "/v1/preflight", { sources: many(3 * times, (index) => `npm:asked-${turn}-${index}`) }),
  "GET /v1/policy": get("/v1/policy"),
  "PUT /v1/policy": ({ api, times }, turn) => api("PUT", "/v1/policy", policyOf(times, turn + 1)),
  "POST /v1/policy/preview": ({ api, times }, turn) =>
    api("POST", "/v1/policy/preview", policyOf(times, turn + 1)),
  "GET /v1/fleet/export": get("/v1/fleet/export?format=csv"),
  "GET /v1/fleet/search": get("/v1/fleet/search?q=acme-notes-mcp"),
  "POST /v1/tokens": ({ api }) => api("POST", "/v1/tokens", { name: "new", role: "member" }),
  "GET /sign-in": get("/sign-in"),
  "POST /sign-in": ({ api, team }) => api("POST", "/sign-in", new URLSearchParams({ token: team.admin })),
  "POST /sign-out": async ({ team }) => post({ visitor: await team.signIn(team.admin) }, "/sign-out"),
  ...Object.fromEntries(
    [
      "/",
      "/machines",
      "/tokens",
      "/accounts",
      "/policy",
      "/fleet",
      "/fleet/stale",
      "/fleet/watchlist",
      "/fleet/new",
      "/fleet/inventory",
      "/fleet/findings",
      "/fleet/export",
    ].map((path) => [`GET ${path}`, page(path)]),
  ),
  "GET /fleet/search": page("/fleet/search?q=acme-notes-mcp"),
  "GET /rules/:rule": page("/rules/unpinned-package"),
  "POST /machines/:id/rename": (world) => post(world, `/machines/${world.machine}/rename`, { name: "shown" }),
  "GET /machines/:id": (world) => page(`/machines/${world.machine}`)(world),
  "POST /machines/:id/delete": async (world) =>
    post(world, `/machines/${await world.machineWith("gone", 0)}/delete`),
  "POST /tokens": (world) => post(world, "/tokens", { name: "new", role: "member" }),
  "GET /tokens/:id/revoke": async (world) => page(`/tokens/${await spareToken(world)}/revoke`)(world),
  "POST /tokens/:id/revoke": async (world) => post(world, `/tokens/${await spareToken(world)}/revoke`),
  "POST /tokens/:id/move": async (world) => post(world, `/tokens/${await spareToken(world)}/move`),
  async "POST /accounts/delete"(world) {
    await world.team.upload(await world.team.token("leaver"), runOf("left", world.times, 0));
    return post(world, "/accounts/delete", { name: "leaver" });
  },
  "POST /policy"(world, turn) {
    const lists = Object.entries(policyOf(world.times, turn + 100));
    return post(
      world,
      "/policy",
      Object.fromEntries(lists.map(([name, list]) => [name, [list].flat().join("\n")])),
    );
  },
};

const served = [...ENDPOINTS.map(({ method, path }) => [method, path]), ...PAGES];
for (const [method, path] of served) {
  if (!(`${method.toUpperCase()} ${path}` in ROUTES)) throw new Error(`${method} ${path} has no benchmark`);
}

for (const backend of ["postgres", "sqlite"]) {
  const worlds = await Promise.all(bothSizes((times) => worldOf(times, backend)));
  for (const [route, prepare] of Object.entries(ROUTES)) {
    async function callOf(world, turn) {
      const send = await prepare(world, turn);
      return async () => {
        const { status, headers, text } = await send();
        const isSignedOut = headers.get("location")?.startsWith("/sign-in") && route !== "POST /sign-out";
        if (status >= 400 || isSignedOut)
          throw new Error(`${route} answered ${status}: ${text.slice(0, 600)}`);
      };
    }
    await callGrowth(`${route}, ${backend}`, worlds, callOf, 9);
  }
  await Promise.all(worlds.map(({ stop }) => stop()));
}
