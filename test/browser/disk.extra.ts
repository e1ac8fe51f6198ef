// The page of `disk`, from `file://`, in each browser.
import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BROWSERS, fileWith, open, SCREENS } from "../support/browser.ts";
import { sandbox } from "../support/cli.ts";

const LONG = "-home-sam-work-clients-acme-a-very-long-name-of-a-project";
const MEGABYTES = {
  "~/.claude/projects/shop/s1/subagents/a.jsonl": 500,
  "~/.claude/projects/shop/s2/b.jsonl": 400,
  [`~/.claude/projects/${LONG}/b.jsonl`]: 300,
  "~/.claude/plugins/cache/acme/kit/1.0.0/a": 150,
  "~/.claude/debug/log": 200,
  '~/.claude/<b>bold&"/f': 400,
  "~/.claude/history.jsonl": 2,
  "~/.cache/claude-cli-nodejs/-app/mcp-logs-db/1.jsonl": 350,
  "~/.codex/sessions/2026/a.jsonl": 600,
  "~/.codex/shell_snapshots/a.sh": 50,
  "~/.gemini/tmp/app/chats/a.json": 40,
};

async function diskPage(more = {}) {
  const box = sandbox({ "~/.gemini/settings.json": {}, ...more });
  for (const [path, size] of Object.entries(MEGABYTES)) {
    box.write({ [path]: "" });
    truncateSync(box.path(path), size * 2 ** 20);
  }
  return (await box.run(["disk", "--format", "html", "--samples", "1"])).stdout;
}

/** Runs in the page: the words of the map that reach past their label or their tile. */
function cutLabels() {
  return [...document.querySelectorAll(".label > *")]
    .filter((words) =>
      [".label", ".tile"].some((around) => {
        const [inner, outer] = [words, words.closest(around)].map((one) => one.getBoundingClientRect());
        return inner.right > outer.right + 1 || inner.bottom > outer.bottom + 1;
      }),
    )
    .map((words) => words.innerHTML);
}

describe.each(BROWSERS)("in %s", (browser) => {
  test("no request, error, markup, overflow, barrier or cut label, in any folder on any screen", async () => {
    const url = fileWith(await diskPage());
    for (const screen of Object.keys(SCREENS)) {
      const { page, events, click, text, screenshot, overflow, barriers } = await open(browser, url, screen);
      for (const name of ["All agents", "~/.claude", "projects"]) {
        if (name !== "All agents") await click("a.part", name);
        await expect.poll(() => text(".trail strong")).toContain(name);
        await screenshot(`disk-${name.replace(/\W/g, "")}`);
        expect((await page.$$(".label")).length).toBeGreaterThan(0);
        expect([await page.evaluate(cutLabels), await overflow()], `${screen} ${name}`).toEqual([[], 0]);
      }
      expect(await page.$$("img, b, a:not([href^='#'])")).toHaveLength(0);
      expect([events, await barriers()], screen).toEqual([[], []]);
    }
  });

  test("a folder opens and closes by mouse, touch and keyboard", async () => {
    const url = fileWith(await diskPage());
    const { page, click, find, text, texts } = await open(browser, url);
    const isOpen = (name) => expect.poll(() => text(".trail strong")).toContain(name);
    await click(".inner a.face", "projects");
    await isOpen("projects, 1.2 GB");
    expect(await texts(".part .name")).toEqual(["shop", LONG]);
    await click(".trail a", "~/.claude");
    await isOpen("~/.claude");
    await page.evaluate("history.back()");
    await isOpen("projects");

    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await isOpen("shop");
    for (const name of ["projects", "~/.claude", "All agents"]) {
      await page.keyboard.press("Escape");
      await isOpen(name);
    }
    await (await find("a.part", "Codex")).press("Enter");
    await isOpen("Codex");
    expect(await texts(".part")).toContainEqual(expect.stringContaining("the agent, after 3 days"));

    const phone = await open(browser, `${url}#folder-9-9`, "phone");
    await (await phone.find(".inner a.face", "sessions")).tap();
    await expect.poll(() => phone.text(".trail strong")).toContain("sessions");
    await (await phone.find(".trail a", "All agents")).tap();
    await expect.poll(() => phone.text(".trail strong")).toContain("All agents");
  });

  test("a tile's area follows its size", async () => {
    const { find } = await open(browser, `${fileWith(await diskPage())}#folder-0`);
    const area = async (name) => {
      const { width, height } = await (await find(".tiles > .tile", name)).boundingBox();
      return width * height;
    };
    expect((await area("projects")) / (await area('<b>bold&"'))).toBeCloseTo(3, 1);
  });

  test("on a phone and without its script, it gives the total and what cleans each entry", async () => {
    const url = fileWith(await diskPage({ "~/.claude/settings.json": "{" }), { script: false });
    const { text, texts, overflow } = await open(browser, url, "phone");
    expect(await text("h1")).toContain("With its caches and 2 other agents, 2.9 GB");
    expect(await text(".notice")).toContain("pauses its sweep");
    expect(await texts("tr", "history.jsonl")).toEqual([expect.stringContaining("nothing; it is kept")]);
    expect([await texts("#map"), await overflow()]).toEqual([[], 0]);
  });
});
