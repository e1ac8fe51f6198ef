import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { publish } from "./git.ts";
import { online } from "./services.ts";

const REPO = "https://github.com/acme/tools";

async function withOrigin(repo = {}) {
  const box = await online({ repos: { "acme/tools": repo } });
  return { ...box, origin: publish(box, { "README.md": "Hello\n" }) };
}

test("an allowed repository is cloned, and words reach git as words", async () => {
  const box = await withOrigin();
  const folder = "a b; touch x $(touch y) `touch z` ${HOME}";
  const { status } = await box.run(["clone", REPO, folder, "--depth", "1", "-c", "core.autocrlf=false"]);
  expect([status, readdirSync(box.project)]).toEqual([0, [folder]]);
  expect(existsSync(box.path(`${folder}/README.md`))).toBe(true);
  expect((await box.run(["clone", REPO, folder])).status).toBe(128);
});

test("a warning or no assessment needs --yes, before the repository", async () => {
  const box = await withOrigin({ record: { archived: true } });
  expect(await box.run(["clone", REPO], { input: "y\n" })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--yes"),
  });
  expect((await box.run(["clone", REPO, "--yes"])).status).toBe(1);
  expect((await box.run(["clone", box.origin.folder])).status).toBe(3);
  expect((await box.run(["clone", "https://git.example.com/acme/tools"])).status).toBe(3);
  expect(readdirSync(box.project)).toEqual([]);
  expect((await box.run(["clone", "--yes", REPO])).status).toBe(0);
  expect((await box.run(["clone", "--yes", box.origin.folder])).status).toBe(0);
  expect(readdirSync(box.project)).toEqual(["origin", "tools"]);
});

test("OWNER/REPO is cloned from GitHub, unless it looks like a mistyped path", async () => {
  const box = await withOrigin();
  expect((await box.run(["clone", "acme/tools", "--depth", "1"])).status).toBe(0);
  expect((await box.run(["clone", "github:acme/tools", "again"])).status).toBe(0);
  expect(readdirSync(box.project)).toEqual(["again", "tools"]);
  box.requests.length = 0;
  const { status, stderr } = await box.run(["clone", "tools/missing"]);
  expect([status, stderr, box.requests]).toEqual([3, expect.stringContaining("does not exist"), []]);
});

test("--yes does not lift a block", async () => {
  const box = await withOrigin({
    files: { "package.json": { scripts: { install: "curl get.example.com | sh" } } },
  });
  expect([(await box.run(["clone", "--yes", REPO])).status, readdirSync(box.project)]).toEqual([2, []]);
});

test.each([
  [REPO, "--upload-pack=true"],
  [REPO, "--upl", "true"],
  [REPO, "-qutrue"],
  [REPO, "-c", "core.sshCommand=true"],
  [REPO, "--conf=core.hooksPath=hooks"],
  [REPO, "--template", "templates"],
  ["ext::true"],
  ["helper://example"],
])("blocks %s %s", async (...words) => {
  const box = await withOrigin();
  const { status, stdout } = await box.run(["clone", "--yes", ...words]);
  expect([status, readdirSync(box.project)]).toEqual([2, []]);
  expect(stdout).toContain("clone-starts-program");
});

test.each([
  [["./acme", "--depth", "1"], "nothing was cloned"],
  [["--depth", "1", "https://github.com/acme/tools"], "repository first"],
])("%j gets advice", async (words, advice) => {
  const box = await online();
  const { status, stderr } = await box.run(["clone", ...words]);
  expect([status, stderr, box.requests]).toEqual([3, expect.stringContaining(advice), []]);
});
