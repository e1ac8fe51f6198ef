// Pages in Debian's Chromium and Firefox, through Puppeteer. `.ci/suites/browser` installs both.
// BROWSERS=firefox narrows a run to one. With SCREENSHOTS=DIR, `screenshot` saves its pictures there.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, onTestFinished } from "vitest";
import { tool } from "../outputs/tool.ts";
import { tempDir } from "./cli.ts";

export const BROWSERS = (process.env.BROWSERS || "chromium,firefox").split(",");

export const SCREENS = {
  light: { dark: false, viewport: { width: 1200, height: 900 } },
  dark: { dark: true, viewport: { width: 1200, height: 900 } },
  phone: { dark: false, viewport: { width: 360, height: 740, hasTouch: true } },
};

const puppeteer = createRequire(import.meta.url)(tool("puppeteer-core", "24.43.1"));
const axe = readFileSync(join(tool("axe-core", "4.14.1"), "axe.min.js"), "utf8");

const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** Neither browser resolves a host name, so a test reaches only files and 127.0.0.1. */
const LAUNCHES = {
  chromium: () => ({
    executablePath: onPath("chromium"),
    args: [
      ...["--disable-gpu", "--disable-quic", "--disable-component-update", "--no-proxy-server"],
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  }),
  firefox: (dark) => ({
    browser: "firefox",
    executablePath: onPath("firefox-esr"),
    extraPrefsFirefox: {
      "layout.css.prefers-color-scheme.content-override": dark ? 0 : 1,
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "dom.ipc.processPrelaunch.enabled": false,
    },
  }),
};

const running = new Map();
afterAll(() => Promise.all([...running.values()].map(async (browser) => (await browser).close())));

/** Firefox takes its colour scheme at launch, so the dark one is a second process. */
function launched(name, dark) {
  const key = name === "firefox" && dark ? "dark firefox" : name;
  const options = { ...LAUNCHES[name](dark), acceptInsecureCerts: true, timeout: 120_000 };
  if (!running.has(key)) running.set(key, puppeteer.launch(options));
  return running.get(key);
}

/** The `file:` address of a page with this text. With `script: false` it is as if scripts were off. */
export function fileWith(text, { script = true } = {}) {
  const url = pathToFileURL(join(tempDir(), "page.html"));
  writeFileSync(url, script ? text : text.replace(/script-src '[^']*'/, "script-src 'none'"));
  return url.href;
}

/** Runs in the page: the shown elements that fit a selector and hold a text, an exact one first. */
function shownIn(selector, text = "") {
  // biome-ignore lint/performance/useDomNodeTextContent: the words as they are shown
  const words = (one) => one.getAttribute("aria-label") ?? (one.innerText ?? one.textContent).trim();
  const shown = [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  if (text === "") return shown;
  const holding = shown.filter((one) => words(one).includes(text));
  return [...holding.filter((one) => words(one) === text), ...holding.filter((one) => words(one) !== text)];
}

/**
 * Opens `url` in a profile of its own, which closes with the test. `page` is Puppeteer's. `events` gathers every
 * request to another origin or file, and every console message, error, dialog and breach of the content policy.
 */
export async function open(browser, url, screen = "light") {
  const { dark, viewport } = SCREENS[screen];
  const context = await (await launched(browser, dark)).createBrowserContext();
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.setViewport(viewport);
  if (browser === "chromium")
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: dark ? "dark" : "light" }]);

  const events = [];
  const own = url.startsWith("file:") ? url.split(/[?#]/)[0] : `${new URL(url).origin}/`;
  const isOwn = (address) => address.startsWith(own) || address.startsWith("data:");
  page.on("request", (request) => isOwn(request.url()) || events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  page.on("dialog", (dialog) => events.push(dialog.message()) && dialog.dismiss());
  await page.evaluateOnNewDocument(`addEventListener("securitypolicyviolation", (breach) =>
    console.error("Content Security Policy: " + breach.effectiveDirective))`);
  await page.goto(url);

  const shown = (selector, text) => `(${shownIn})(${JSON.stringify(selector)}, ${JSON.stringify(text)})`;
  const texts = (selector, text) =>
    page.evaluate(`${shown(selector, text)}.map((one) => (one.innerText ?? one.textContent).trim())`);

  /** The first shown element that fits `selector` and has `text` in its words or its `aria-label`. */
  async function find(selector, text) {
    const element = (await page.evaluateHandle(`${shown(selector, text)}[0]`)).asElement();
    if (!element) throw new Error(`No ${selector} ${text ?? ""} is shown at ${page.url()}`);
    // In the middle, where no sticky header covers it.
    await element.evaluate((one) => one.scrollIntoView({ block: "center", behavior: "instant" }));
    return element;
  }
  const click = async (selector, text) => (await find(selector, text)).click();

  return {
    page,
    events,
    find,
    click,
    /** The words of every shown element that fits, and of the first. */
    texts,
    text: async (selector = "main") => (await texts(selector))[0],
    /** Clicks a link or button by its words, and waits for the page that it leads to. */
    async follow(text, selector = "a, button") {
      const element = await find(selector, text);
      await Promise.all([page.waitForNavigation(), element.click()]);
    },
    /** Replaces a field's text, as pasting does. For keystrokes, use `page.keyboard`. */
    async fill(selector, value) {
      await (await find(selector)).evaluate((field, text) => {
        field.focus();
        field.value = text;
        field.dispatchEvent(new Event("input", { bubbles: true }));
      }, value);
    },
    /** By how many pixels the page is wider than the screen. */
    overflow: () =>
      page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"),
    /** What axe-core finds in the way of assistive technology. */
    barriers: () =>
      page.evaluate(
        `${axe}; axe.run().then(({ violations }) => violations.map(({ id, nodes }) => id + ": " + nodes[0].html))`,
      ),
    async screenshot(name) {
      const folder = process.env.SCREENSHOTS;
      if (folder)
        await page.screenshot({ path: join(folder, `${name}-${screen}-${browser}.png`), fullPage: true });
    },
  };
}
