// The pages from `file://`, in each browser.
import { describe, expect, test } from "vitest";
import { cleanHome, HIDDEN, hostileHome, largeHome, MARKUP, render } from "../outputs/homes.ts";
import { BROWSERS, fileWith, open, SCREENS } from "../support/browser.ts";
import { sandbox } from "../support/cli.ts";

const PAGES = {
  empty: () => render(sandbox(), "html"),
  clean: () => render(cleanHome(), "html"),
  hostile: async () => render(await hostileHome(), "html"),
};

describe.each(BROWSERS)("in %s", (browser) => {
  test.each(Object.keys(PAGES))(
    "%s: no request, error, markup, overflow or barrier on any screen",
    async (name) => {
      const url = fileWith(await PAGES[name]());
      const backgrounds = new Set();
      for (const screen of Object.keys(SCREENS)) {
        const { page, events, screenshot, overflow, barriers } = await open(browser, url, screen);
        await screenshot(name);
        await page.$$eval("details", (all) => all.map((one) => one.setAttribute("open", "")));
        expect(events).toEqual([]);
        expect(await page.$$("img, b, a:not([href^='#'])")).toHaveLength(0);
        expect(await overflow(), screen).toBe(0);
        backgrounds.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"));
        expect(await barriers(), screen).toEqual([]);
      }
      expect(backgrounds.size).toBe(2);
    },
  );

  test("the policy stops markup that did get in", async () => {
    const planted =
      '<script>document.title = "ran"</script><p id="planted" style="display: none">x</p></main>';
    const { page, events, texts } = await open(
      browser,
      fileWith((await PAGES.clean()).replace("</main>", planted)),
    );
    expect(await page.title()).not.toBe("ran");
    expect(await texts("#planted")).toEqual(["x"]);
    await expect.poll(() => events.join()).toContain("Content Security Policy");
  });

  test("findings can be searched and filtered by keyboard", async () => {
    const box = await hostileHome();
    const { findings } = await box.scan(["--no-history"]);
    const { page, find, fill, text, texts } = await open(browser, fileWith(await render(box, "html")));
    const search = await find("input", "Search findings");
    for (let presses = 0; !(await search.evaluate((one) => one === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(15);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.type("PURPLE notebook");
    expect(await texts("#findings [data-entry]")).toEqual([expect.stringContaining(HIDDEN)]);
    expect(await text("#findings [data-entry]")).toContain(MARKUP);
    await fill("#findings input", "");
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowDown");
    const critical = findings.filter(({ severity }) => severity === "critical").length;
    await expect.poll(() => texts("#findings [data-entry]")).toHaveLength(critical);
    expect(await text("#findings [role=status]")).toBe(`${critical} of ${findings.length} match`);

    await fill("#findings input", "no such words");
    expect(await texts("#findings details")).toEqual([]);
    await (await find("#first a")).press("Enter");
    await expect.poll(() => texts("details:target [data-entry]")).not.toEqual([]);
  });

  test("the inventory finds a plugin's part, and the page works without its script", async () => {
    const text = await PAGES.clean();
    const { fill, texts } = await open(browser, fileWith(text));
    await fill("#inventory input", "tidy");
    expect(await texts("#inventory [data-entry] strong")).toEqual(["notes@acme", "tidy"]);

    const still = await open(browser, fileWith(text, { script: false }));
    await (await still.find("summary", "notes@acme")).press("Enter");
    expect(await still.texts("#inventory [data-entry] strong")).toContain("draft");
    expect(await still.texts("input[type=search]")).toEqual([]);
  });

  test("with 2,000 items, little is laid out until it is asked for", async () => {
    const { page, fill, text, texts } = await open(browser, fileWith(await render(largeHome(), "html")));
    expect(await page.$$eval("#inventory [data-entry]", (all) => all.length)).toBeGreaterThan(2000);
    expect((await text("body")).length).toBeLessThan(10_000);
    await fill("#findings input", "task-77-13-end");
    expect(await texts("#findings [data-entry]")).toEqual([expect.stringContaining("pack77")]);
  });
});
