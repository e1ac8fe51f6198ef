// Real server processes: one on SQLite, or two replicas on a new PostgreSQL database.
import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import Sqlite from "libsql";
import pg from "pg";

export const SERVER = resolve(import.meta.dirname, "../dist/agent-checkup-server.cjs");

async function onPostgres(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return client
    .query(text)
    .then(({ rows }) => rows)
    .finally(() => client.end());
}

async function newDatabase() {
  const cluster = process.env.TEST_POSTGRES_URL;
  if (!cluster) throw new Error("Run this through with-postgres.sh");
  const name = `test_${randomBytes(6).toString("hex")}`;
  // A locale that does not sort by bytes, as in production.
  await onPostgres(
    cluster,
    `create database ${name} template template0 locale_provider icu icu_locale 'en-US'`,
  );
  return new URL(name, cluster).href;
}

function launch(
  [program, ...args],
  env,
): Promise<{ child: ChildProcess; url: string; output: () => string }> {
  const child = spawn(program, args, { env });
  let output = "";
  return new Promise((done, fail) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        const url = /Listening on (\S+),/.exec(output)?.[1];
        if (url) done({ child, url, output: () => output });
      });
    }
    child.on("close", () => fail(new Error(output)));
  });
}

/**
 * Without `services`, the address of a stand-in for the public services, the server looks nothing up. `seed` is SQL
 * to run before the first start, and `command` gives the words that start a server, from its folder.
 */
export async function startCluster({
  backend = process.env.TEST_BACKEND,
  replicas: wanted = backend === "postgres" ? 2 : 1,
  rate = 1_000_000,
  services = undefined,
  seed = undefined,
  env: more = {},
  admin: knownAdmin = undefined,
  command = (_folder) => [process.execPath, SERVER],
} = {}) {
  const folder = mkdtempSync(join(tmpdir(), "agent-checkup-server-"));
  const file = join(folder, "server.sqlite");
  const databaseUrl = backend === "postgres" ? await newDatabase() : undefined;
  const env = {
    HOME: folder,
    AGENT_CHECKUP_SERVER_DATA: file,
    DATABASE_URL: databaseUrl,
    AGENT_CHECKUP_LOOKUPS: services ? undefined : "0",
    ...Object.fromEntries(
      ["GITHUB", "GITHUB_FILES", "GITLAB", "NPM", "PYPI", "OSV"].map((name) => [
        `AGENT_CHECKUP_${name}_URL`,
        services && `${services}/${name}`,
      ]),
    ),
    ...more,
  };
  const launchAll = () =>
    Promise.all(
      Array.from({ length: wanted }, () =>
        launch([...command(folder), "--port", "0", ...(rate ? ["--rate", `${rate}`] : [])], env),
      ),
    );
  if (seed) await sql(seed);
  let replicas = await launchAll();
  const output = () => replicas.map((replica) => replica.output()).join("");
  const admin = knownAdmin ?? /acu_\w+/.exec(output())?.[0];
  let turn = 0;

  /** Replicas take turns. */
  const url = () => replicas[turn++ % replicas.length].url;

  async function request(method, path, { token, body, headers = {} } = {}) {
    const origin = url();
    const response = await fetch(origin + path, {
      method,
      redirect: "manual",
      headers: { origin, ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: body?.constructor === Object ? JSON.stringify(body) : body,
      duplex: "half",
    });
    const text = await response.text();
    const json = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : undefined;
    return { status: response.status, headers: response.headers, text, json };
  }

  async function sql(text) {
    if (databaseUrl) return onPostgres(databaseUrl, text);
    const database = new Sqlite(file);
    try {
      database.exec("pragma busy_timeout = 10000");
      return text.startsWith("select") ? database.prepare(text).all() : database.exec(text);
    } finally {
      database.close();
    }
  }

  async function dump(except = []) {
    const tables = await sql(
      databaseUrl
        ? "select tablename as name from pg_tables where schemaname = 'public' order by 1"
        : "select name from sqlite_master where type = 'table' order by 1",
    );
    const rows = {};
    for (const { name } of tables)
      if (!except.includes(name)) rows[name] = await sql(`select * from ${name} order by 1, 2`);
    return JSON.stringify(rows);
  }

  async function kill(signal = "SIGKILL") {
    const running = replicas.filter(({ child }) => child.exitCode === null && child.signalCode === null);
    return Promise.all(running.map(({ child }) => child.kill(signal) && once(child, "close")));
  }

  async function token(account, role = "member", name = "test") {
    return (await request("POST", "/v1/tokens", { token: admin, body: { account, name, role } })).json.token;
  }

  /** A signed-in visitor, without a browser. */
  async function signIn(secret) {
    const answer = await request("POST", "/sign-in", { body: new URLSearchParams({ token: secret }) });
    const cookie = answer.headers.get("set-cookie").split(";")[0];
    const get = (path) => request("GET", path, { headers: { cookie } });
    const csrf = /name="csrf" value="(\w+)"/.exec((await get("/machines")).text)?.[1];
    const post = (path, fields = {}, headers = {}) =>
      request("POST", path, {
        headers: { cookie, ...headers },
        body: new URLSearchParams({ csrf, ...fields }),
      });
    return { cookie, csrf, get, post };
  }

  return {
    admin,
    env,
    databaseUrl,
    file,
    url,
    pid: () => replicas[0].child.pid,
    output,
    request,
    sql,
    dump,
    kill,
    token,
    signIn,
    upload: (secret, body, key) =>
      request("POST", "/v1/checkup", { token: secret, body, headers: key && { "idempotency-key": key } }),
    last: async (secret, machine) =>
      (await request("GET", `/v1/checkup/last${machine ? `?machine=${machine}` : ""}`, { token: secret }))
        .json,
    search: async (query) =>
      (await request("GET", `/v1/fleet/search?${new URLSearchParams(query)}`, { token: admin })).json,
    setPolicy: (policy) =>
      request("PUT", "/v1/policy", {
        token: admin,
        body: { profile: "default", allow: [], block: [], malicious: [], watch: [], ...policy },
      }),
    async restart() {
      await kill();
      replicas = await launchAll();
    },
    async stop() {
      await kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
