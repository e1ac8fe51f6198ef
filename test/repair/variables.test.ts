import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { sandbox } from "../support/cli.ts";
import { madeUpKey } from "../support/samples.ts";
import { fix, hookSettings, jsonOf, snapshot } from "./support.ts";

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

const hookOf = (box) => jsonOf(box, "~/.claude/settings.json").hooks.PreToolUse[0].hooks[0].command;

test
  .skipIf(process.platform === "win32")
  .each(
    [
      `echo "$(printf %s '${KEY}')"`,
      `echo "$(printf '%s' ${KEY})"`,
      `# it's mine\necho ${KEY}`,
      `echo $'it\\'s ${KEY}\\tnow'`,
      `(echo "a ) 'b" x#'y ${KEY}')`,
      `cat <<< '${KEY}'`,
      `echo "\${STOP_TOKEN:-${KEY}}"`,
    ].map((line, index) => [index, line]),
  )("shell line %i prints the same with the variable set", async (_, line) => {
  const box = sandbox({ "~/.claude/settings.json": hookSettings(line) });
  const { repairs } = await fix(box, "plain-key", "--yes");
  const name = repairs[0].title.split(" ").at(-1);
  const output = (text, env) =>
    execFileSync("bash", ["--norc", "-c", text], {
      env: { PATH: process.env.PATH, ...env },
      encoding: "utf8",
    });
  expect(hookOf(box)).not.toContain(KEY);
  expect(output(hookOf(box), { [name]: KEY })).toBe(output(line));
});

test.each([
  ["here-document", { "~/.claude/settings.json": hookSettings(`cat <<'EOF'\n${KEY}\nEOF`) }],
  [
    "already names a variable",
    {
      "~/.codex/config.toml": `[mcp_servers.a]\nurl = "https://mcp.example.com"\nbearer_token_env_var = "MINE"\nhttp_headers = { Authorization = "Bearer ${KEY}" }\n`,
    },
  ],
])("a key stays where a variable would not work: %s", async (reason, files) => {
  const box = sandbox(files);
  const before = snapshot(box);
  expect((await fix(box, "plain-key", "--yes")).notRepaired[0].reason).toContain(reason);
  expect(snapshot(box)).toEqual(before);
});

test("a key that is a reference's fallback goes, and the reference stays", async () => {
  const box = sandbox({
    ".mcp.json": { mcpServers: { a: { command: "cat", args: [`--t=\${MINE:-${KEY}}`] } } },
  });
  await fix(box, "plain-key", "--yes");
  expect(jsonOf(box, ".mcp.json").mcpServers.a.args).toEqual(["--t=${MINE}"]);
});

test("it says so when the variable has to hold more than the key", async () => {
  const server = (name, value) =>
    `[mcp_servers.${name}]\nurl = "https://mcp.example.com"\nhttp_headers = { Authorization = "${value}" }\n`;
  const box = sandbox({
    "~/.codex/config.toml": server("a", `token ${KEY}`) + server("b", `Bearer ${OTHER}`),
  });
  const { repairs } = await fix(box, "--dry-run");
  expect(repairs.map(({ note }) => note.includes("whole old value"))).toEqual([true, false]);
});

test("a server moves into the shared file only without its key", async () => {
  const box = sandbox({ ".claude/mcp.json": { mcpServers: { hub: local(KEY) } } });
  const before = snapshot(box);
  expect((await fix(box, "misplaced-servers", "--yes")).notRepaired[0].reason).toContain(
    "repair the key first",
  );
  expect(snapshot(box)).toEqual(before);
  await fix(box, "misplaced-servers", "plain-key", "--yes");
  expect(jsonOf(box, ".mcp.json").mcpServers.hub).toEqual(local("${GH_TOKEN}"));
});
