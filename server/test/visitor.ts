// A signed-in person in a real browser.
import { expect, onTestFinished } from "vitest";
import { open } from "../../test/support/browser.ts";

export async function visit(browser, url, token, screen = "light") {
  const tab = await open(browser, url, screen);
  // Chromium writes each refusal's status to the console.
  onTestFinished(() => expect(tab.events.filter((event) => !/status of 4/.test(event))).toEqual([]));
  await tab.fill("[name=token]", token);
  await tab.follow("Sign in");
  return {
    ...tab,
    go: (path) => tab.page.goto(new URL(path, url).href),
    column: (name, within = "") => tab.texts(`${within} td[data-label="${name}"]`),
    value: (name) => tab.page.$eval(`[name=${name}]`, (field) => field.value),
    /** Nothing reaches past the screen's edge, whether or not it could be scrolled to. */
    async look(name) {
      await tab.screenshot(name);
      const cut = await tab.page.$$eval("main *", (all) =>
        all
          .filter((one) => one.checkVisibility() && one.getBoundingClientRect().right > innerWidth + 1)
          .map((one) => one.outerHTML.slice(0, 100)),
      );
      expect([cut, await tab.overflow()], name).toEqual([[], 0]);
    },
  };
}
