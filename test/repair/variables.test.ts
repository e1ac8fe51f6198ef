import { expect, test } from "vitest";
import { sandbox } from "../support/cli.ts";
import { madeUpKey } from "../support/samples.ts";
import { fix, jsonOf, snapshot } from "./support.ts";

const [KEY, OTHER] = [madeUpKey("ghp_", 36), madeUpKey("ghp_", 36, "other")];
const FILES = ["~/.claude.json", ".mcp.json"];

const servers = (server, ...keys) =>
  Object.fromEntries(FILES.map((name, index) => [name, { mcpServers: { hub: server(keys[index]) } }]));
const remote = (key) => ({
  type: "http",
  url: "https://mcp.example.com",
  headers: { Authorization: `Bearer ${key}` },
});
const local = (key) => ({ command: "cat", env: { GH_TOKEN: key } });
const namesIn = (box) => FILES.map((name) => /\$\{(\w+)\}/.exec(JSON.stringify(jsonOf(box, name)))[1]).sort();

test.each([
  ["a header", remote, "HUB_TOKEN"],
  ["a variable", local, "HUB_GH_TOKEN"],
])("servers of one name with different keys in %s get different variables", async (_, server, name) => {
  const together = sandbox(servers(server, KEY, OTHER));
  await fix(together, "plain-key", "--yes");
  expect(namesIn(together)).toEqual([name, `${name}_2`]);

  const oneByOne = sandbox(servers(server, KEY, OTHER));
  for (const { id } of (await oneByOne.scan()).findings.filter(({ rule }) => rule === "plain-key"))
    await fix(oneByOne, id.slice(0, 4), "--yes");
  expect(namesIn(oneByOne)).toEqual([name, `${name}_2`]);
});

test("servers with the same key share a variable", async () => {
  const box = sandbox(servers(remote, KEY, KEY));
  await fix(box, "plain-key", "--yes");
  expect(namesIn(box)).toEqual(["HUB_TOKEN", "HUB_TOKEN"]);
});

test("a variable that cannot be renamed is not made to serve two keys", async () => {
  const server = (name, key) => `[mcp_servers.${name}]\ncommand = "cat"\nenv = { GH_TOKEN = "${key}" }\n`;
  const box = sandbox({ "~/.codex/config.toml": server("work", KEY) + server("own", OTHER) });
  const before = snapshot(box);
  const { notRepaired } = await fix(box, "plain-key", "--yes");
  expect(notRepaired.map(({ reason }) => reason)).toEqual(
    Array(2).fill(expect.stringContaining("cannot serve both")),
  );
  expect(snapshot(box)).toEqual(before);
});
