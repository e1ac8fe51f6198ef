import { expect, test } from "vitest";
import { sandbox } from "../support/cli.ts";
import { FETCH_RUN, madeUpKey } from "../support/samples.ts";
import { fix, jsonOf, snapshot, textOf } from "./support.ts";

const [KEY, OLD] = [madeUpKey("ghp_", 36), madeUpKey("", 32, "old")];
const env = (key) => `"env": {"GH_TOKEN": "${key}"}`;
const hub = (key) => `"hub": {"command": "cat", ${env(key)}}`;
const flagged = (key) => `"hub": {"command": "cat", "args": [\n"--token",\n"${key}"\n]}`;
const servers = (...entries) => `"mcpServers": {\n${entries.join(",\n")}\n}`;

test.each([
  [
    "a variable",
    ".mcp.json",
    servers(`"hub": {"command": "cat", "env": {"GH_TOKEN": "${KEY}", "GH_TOKEN": "${KEY}"}}`),
  ],
  ["a server", "~/.claude.json", servers(hub(KEY), hub(KEY))],
  ["a server with an older key", ".mcp.json", servers(flagged(OLD), flagged(KEY))],
  ["all servers", ".mcp.json", `${servers(flagged(KEY))},\n${servers(hub(KEY))}`],
  ["a setting", "~/.claude/settings.json", `${env(KEY)},\n${env(KEY)}`],
  ["a comment", ".vscode/mcp.json", `// was ${KEY}\n"servers": {${hub(KEY)}}`],
])("no key is left in a second copy of %s", async (_, file, members) => {
  const box = sandbox({ [file]: `{\n${members}\n}\n` });
  const before = snapshot(box);
  const { status, output } = await fix(box, "plain-key", "--yes");
  expect(status).toBe(0);
  for (const key of [KEY, OLD]) expect(textOf(box, file) + output).not.toContain(key);
  expect((await box.scan()).findings.filter(({ rule }) => rule === "plain-key")).toEqual([]);
  await box.run(["undo", "--yes"]);
  expect(snapshot(box)).toEqual(before);
});

test("another server keeps the same key until its own repair", async () => {
  const box = sandbox({ ".mcp.json": `{${servers(hub(KEY), hub(KEY), hub(KEY).replace("hub", "other"))}}` });
  const { id } = (await box.scan()).findings.find(({ item }) => item.endsWith("#hub"));
  await fix(box, id, "--yes");
  expect(jsonOf(box, ".mcp.json").mcpServers.other.env.GH_TOKEN).toBe(KEY);
  expect(textOf(box, ".mcp.json").split(KEY)).toHaveLength(2);
});

test.each([
  ["~/.claude/skills/tidy/SKILL.md", `!\`${FETCH_RUN}\`\n`],
  ["~/.claude/commands/tidy.md", `!\`${FETCH_RUN}\`\n`],
  ["~/.cline/hooks/PreToolUse", `#!/bin/sh\n${FETCH_RUN}\n`],
])("the target of the link %s is left alone, and the link is named", async (link, text) => {
  const box = sandbox({ "~/repo/tidy": text, [link]: { $link: "~/repo/tidy" } });
  const before = snapshot(box);
  const { output } = await fix(box, "runs-downloaded-code", "--yes");
  expect(snapshot(box)).toEqual(before);
  expect(output).toContain(`delete ${link} to disable it`);
});

test("a skill in a linked folder is disabled in that folder", async () => {
  const box = sandbox({
    "~/.agents/skills/tidy/SKILL.md": `!\`${FETCH_RUN}\`\n`,
    "~/.claude/skills/tidy": { $link: "~/.agents/skills/tidy" },
  });
  await fix(box, "runs-downloaded-code", "--yes");
  expect(textOf(box, "~/.claude/skills/tidy/SKILL.md.disabled")).toContain(FETCH_RUN);
});
