import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NEVER_READ } from "../../src/disk/allowlist.ts";
import { installed } from "../outputs/homes.ts";
import { sandbox } from "../support/cli.ts";
import { ROOT } from "./runner.ts";

const PLUGIN = join(ROOT, "plugins/agent-checkup");
const skills = Object.fromEntries(
  readdirSync(join(PLUGIN, "skills"))
    .map((name) => `skills/${name}/SKILL.md`)
    .map((path) => [path, readFileSync(join(PLUGIN, path), "utf8")]),
);
const texts = Object.values(skills);

test("the check-up finds nothing in the skills", async () => {
  const { items, findings } = await sandbox(installed({ own: skills })).scan();
  expect(items.filter(({ kind }) => kind === "skill")).toHaveLength(5);
  expect(findings).toEqual([]);
});

test("each skill loads alone, so each has the same ground rules, with the whole never-read list", () => {
  const rules = new Set(texts.map((text) => text.match(/## Ground rules[^#]+/)[0]));
  expect(rules.size).toBe(1);
  for (const pattern of NEVER_READ) expect([...rules][0]).toContain(`\`${pattern}\``);
});

test("every command and option that a skill names exists", async () => {
  const box = sandbox();
  const lines = new Set(texts.flatMap((text) => text.match(/(?<=`agent-checkup )(?!--version)[^`]+/g)));
  expect(lines.size).toBeGreaterThan(10);
  for (const line of lines) {
    const command = line.match(/^[a-z]+(?: [a-z]+)?/)?.[0] ?? "scan";
    const { stdout } = await box.run([...command.split(" "), "--help"]);
    expect(stdout, line).toContain(`agent-checkup ${command}`);
    for (const option of line.match(/--[a-z-]+/g) ?? []) expect(stdout, line).toContain(option);
  }
});

test("the plugin has the package's version", () => {
  const versionIn = (path) => JSON.parse(readFileSync(path, "utf8")).version;
  expect(versionIn(join(PLUGIN, ".claude-plugin/plugin.json"))).toBe(versionIn(join(ROOT, "package.json")));
});
