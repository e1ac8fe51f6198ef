// A security lead's way through an advisory, on a made-up fleet, in each browser.
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { BROWSERS } from "../../test/support/browser.ts";
import { RULE_INFO } from "../src/rules.ts";
import { startCluster } from "./cluster.ts";
import { documentOf, fleetMachine, found, plugin, server, skill } from "./documents.ts";
import { startRegistry } from "./registry.ts";
import { visit } from "./visitor.ts";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const MARKUP = '"><i>x<script>alert(1)';

describe.each(BROWSERS)("in %s", (browser) => {
  let registry: Awaited<ReturnType<typeof startRegistry>>;
  let team: Awaited<ReturnType<typeof startCluster>>;
  const tokens = {};
  const lead = (path = "/", screen = "light") => visit(browser, team.url() + path, team.admin, screen);

  beforeAll(async () => {
    registry = await startRegistry();
    team = await startCluster({ services: registry.url });
    for (const [week, days] of [20, 12, 3].entries()) {
      for (let number = 1; number <= 64; number++) {
        const { team: account, document } = fleetMachine(number, week);
        tokens[account] ??= await team.token(account, "member", "laptops");
        await team.upload(tokens[account], document);
      }
      await team.sql(`update runs set received_at = '${daysAgo(days)}' where number = ${week + 1}`);
      await team.sql(
        `update events set happened_at = '${daysAgo(days)}' where happened_at > '${daysAgo(1)}'`,
      );
    }
    await team.sql(`update machines set seen_at = '${daysAgo(19)}' where label like 'build-_3'`);
    const agents = ["claude-code", "cursor"].map((id) => ({ id, inventoried: true, scopes: ["user"] }));
    const instructions = (name, more) =>
      skill(name, { kind: "instructions", scope: "project", project: "project:1", ...more });
    const items = [
      {
        kind: "permissions",
        disabled: ["bypass-mode"],
        directories: 0,
        plugins: 0,
        scope: "managed",
        agents: ["claude-code"],
      },
      instructions("CLAUDE.md"),
      instructions(".claude/CLAUDE.md", found("not-read", "medium")),
      skill(MARKUP, { agents: ["cursor"], ...found("hidden-text", "critical", { provider: MARKUP }) }),
    ];
    const later = [...items, server("notes", "acme-notes-mcp-extra", "0.9.0"), plugin("newcomer", "0.1.0")];
    for (const [run, sent] of [items, later, later].entries())
      await team.upload(
        team.admin,
        documentOf("odd", sent, { agents, version: "0.2.0" }),
        `retry-key-${run}`,
      );
    const waiting = () => team.sql("select term from holdings where term like 'npm:%' and list = 'waiting'");
    await vi.waitFor(async () => expect(await waiting()).toEqual([]), { timeout: 30_000 });
  }, 120_000);
  beforeEach(() => team.setPolicy({}));
  afterAll(() => Promise.all([team.stop(), registry.stop()]));

  test("the fleet is listed worst first, can be narrowed, and ends where it ends", async () => {
    const { follow, fill, go, column, text } = await lead();
    const scores = (await column("Score")).map((cell) => Number.parseInt(cell, 10));
    expect(scores.slice(0, 20)).toEqual(scores.slice(0, 20).toSorted((a, b) => a - b));
    await follow("Next");
    expect(await column("Machine")).toHaveLength(15);
    await follow("block", ".tiles a");
    expect((await column("Machine")).sort()).toEqual(["laptop-21", "laptop-42", "laptop-63", "odd"]);
    await fill("[name=name]", "TOP-4");
    await follow("Filter");
    expect(await column("Machine")).toEqual(["laptop-42"]);
    await follow("stale");
    expect((await column("Machine")).sort()).toEqual(["build-23", "build-53"]);
    await go("/fleet?page=9");
    expect(await text()).toContain("The list ends before page 9");
    expect(await text()).not.toContain("No machine");
  });

  test("a range is searched, exported and blocked, and the machine says that the policy did it", async () => {
    const { page, look, follow, fill, go, column, text, texts, find } = await lead();
    await fill("[name=q]", "npm:acme-notes-mcp@<1.0.0");
    await follow("Search");
    await look("search");
    expect(await text(".lead")).toContain("43 machines, and 21 unpinned that may be");
    expect(new Set(await column("Source"))).toEqual(
      new Set(["npm:acme-notes-mcp@0.9.0", "npm:acme-notes-mcp"]),
    );
    expect((await column("Version")).at(-1)).toMatch(/unpinned, may be.*now gives 1\.0\.0/);

    const cookie = (await page.browserContext().cookies())
      .map(({ name, value }) => `${name}=${value}`)
      .join("; ");
    const file = await fetch(await (await find("a", "CSV")).evaluate((link) => link.href), {
      headers: { cookie },
    });
    expect(file.headers.get("content-disposition")).toMatch(
      /^attachment; filename="fleet-inventory-.*\.csv"$/,
    );
    expect(parse(await file.text(), { columns: true, bom: true })).toHaveLength(64);

    await follow("Block it");
    await follow("Review changes");
    await look("review");
    expect(await column("Hits")).toEqual(["43 machines, and 21 unpinned that may be"]);
    expect(await team.sql("select id from machines where action = 'block'")).toHaveLength(4);
    await follow("Save policy");
    await follow("Findings");
    await follow("source-blocked");
    await look("rule");
    expect(await text()).toContain(RULE_INFO.get("source-blocked").remedy);
    expect(await column("Machine")).toHaveLength(43);
    await follow("laptop-01");
    expect((await texts("#changes details"))[0]).toMatch(
      /by a change of policy.*source-blocked on MCP server notes/s,
    );
    await go("/fleet/new");
    expect((await texts("#findings tbody tr"))[0]).toMatch(/source-blocked.*all 43.*by a change of policy/s);
  });

  test("a line that could never match is marked, and nothing that was typed is lost", async () => {
    const { look, follow, fill, column, texts, value } = await lead("/policy");
    const link = "https://github.com/acme/plugins/tree/main/plugins/api-docs";
    const typed = `api-docs@acme 1.1.0\nnpm:acme-notes-mcp@1,4.2\n${link}\nnpm:mistyped`;
    await fill("[name=block]", typed);
    await follow("Review changes");
    await look("refused");
    expect(await texts(".fault")).toEqual(["Line 2 is refused: npm:acme-notes-mcp@1,4.2"]);
    expect([await value("block"), await texts("button", "Save")]).toEqual([typed, []]);
    expect(await column("Hits")).toEqual([
      expect.stringContaining("no version"),
      "12 machines",
      "40 machines",
      "0 machines",
    ]);

    await fill("[name=block]", link);
    await follow("Review changes");
    await fill("[name=block]", "*");
    await follow("Save policy");
    expect([await texts("h1"), await column("Hits")]).toEqual([["Review the policy"], ["65 machines"]]);
  });

  test("a stale form keeps another admin's block, whenever that was saved", async () => {
    await team.setPolicy({ block: ["npm:retired", "npm:mistaken"] });
    const { follow, fill, text, value } = await lead("/policy");
    await team.setPolicy({ profile: "strict", block: ["npm:retired", "npm:mistaken", "npm:theirs"] });
    await fill("[name=block]", "npm:retired\nnpm:mine");
    await follow("Review changes");
    expect(await text()).toContain("Another admin has changed the policy");
    await team.setPolicy({ profile: "strict", block: ["npm:mistaken", "npm:theirs", "npm:late"] });
    await follow("Save policy");
    await follow("Save policy");
    expect(await text()).toContain("Saved");
    expect([await value("profile"), await value("block")]).toEqual([
      "strict",
      "npm:mine\nnpm:theirs\nnpm:late",
    ]);
  });

  test("a machine shows each agent, what is disabled, advice, and a change after its next run", async () => {
    const { page, look, follow, click, fill, column, text, texts } = await lead();
    await follow("odd");
    await look("odd");
    expect(await texts("#agents tbody tr")).toEqual([
      expect.stringMatching(/claude-code\s+95 warn.*disabled \(managed settings\)\s+not disabled/s),
      expect.stringMatching(/cursor\s+45 block/),
    ]);
    const [hidden, unread] = await texts("#findings article");
    expect(hidden).toMatch(/^Why .+\n+Fix .+/m);
    expect([hidden, unread]).toEqual([
      expect.stringContaining(MARKUP),
      expect.stringContaining(".claude/CLAUDE.md (project:1)"),
    ]);
    expect(await page.$$("i, script")).toHaveLength(0);
    expect(await text("#changes")).toContain("added plugin newcomer@acme 0.1.0");
    expect(await text(".notice")).toContain("1 source not yet assessed");
    expect(await column("Verdict", "#items")).toEqual(["not assessed", "pass"]);

    await click("summary", "3 runs");
    await follow("Run 1");
    expect(await text()).toContain("This is an earlier run");
    await fill("[name=name]", "<odd>");
    await follow("Rename");
    expect(await text("[role=alert]")).toContain("A name has");
    await fill("[name=name]", "odd one");
    await follow("Rename");
    await team.upload(
      team.admin,
      documentOf("odd", [skill(MARKUP, found("hidden-text", "critical")), server("n", "n")]),
    );
    await follow("Fleet");
    expect(await column("Machine")).toContain("odd one");
  });

  test("what is new follows the span, and leads to who has it", async () => {
    const { page, follow, column, texts } = await lead("/fleet/new");
    expect(await column("Plugin")).toEqual(["newcomer@acme"]);
    expect(await column("Machines", "#plugins")).toEqual([expect.stringMatching(/^odd/)]);
    expect(await column("Server")).toContain("npm:acme-notes-mcp-extra");
    expect(await column("Updated to")).toHaveLength(12);
    expect(await column("Rule")).not.toContain("plain-key");
    await page.select("[name=days]", "30");
    await follow("Show");
    expect(await column("Rule")).toContain("plain-key");
    expect(await texts("#plugins tbody tr", "api-docs")).toContainEqual(
      expect.stringContaining("in a first report"),
    );
    await follow("all 3", "#findings a");
    expect((await column("Machine")).sort()).toEqual(["laptop-21", "laptop-42", "laptop-63"]);
  });

  test("the inventory is ordered by machines, and each row and version leads to them", async () => {
    const { follow, column, text } = await lead("/fleet/inventory");
    const counts = (await column("On")).map((cell) => Number.parseInt(cell, 10));
    expect([counts[0], counts]).toEqual([64, counts.toSorted((a, b) => b - a)]);
    await follow("Plugins");
    expect(new Set(await column("Kind"))).toEqual(new Set(["plugin"]));
    await follow("api-docs@acme");
    expect(await text(".lead")).toContain("40 machines");
    await follow("Inventory");
    await follow("0.9.0");
    expect(await text(".lead")).toContain("43 machines");
  });

  test("the watchlist accounts for every entry, and tells what a service newly says", async () => {
    const watch = [
      "npm:@acme/logs-mcp@2.1.1",
      "host:mcp.example.com",
      "image:redis",
      "api-docs@acme",
      "npm:banned",
    ];
    await team.setPolicy({ watch, block: ["npm:banned"] });
    registry.malware.add("@acme/logs-mcp");
    await team.sql(`update sources set checked_at = '${daysAgo(2)}', entry = null`);
    const { look, column } = await lead("/fleet/watchlist");
    await look("watchlist");
    expect(await column("State")).toEqual(
      ["MAL-2027-1", "never contacted", "container images", "its repository", "blocks"].map((words) =>
        expect.stringContaining(words),
      ),
    );
    expect((await column("On"))[3]).toBe("40 machines");
  });

  test("a member sees only their own machines, and may forget one", async () => {
    const { follow, click, column, texts } = await visit(browser, team.url(), tokens["team-data"]);
    expect(await texts("nav a", "Fleet")).toEqual([]);
    await follow("runs-downloaded-code");
    expect(await column("Machine")).toEqual(["laptop-21"]);
    await follow("laptop-21");
    await click("summary", "Forget this machine");
    await follow("Delete its runs");
    expect(new Set(await column("Account"))).toEqual(new Set(["team-data"]));
    expect(await column("Machine")).not.toContain("laptop-21");
  });

  test.each(["light", "phone"])(
    "on a %s screen, nothing is cut off or bars the way",
    { timeout: 180_000 },
    async (screen) => {
      await team.setPolicy({ block: ["npm:@acme/figma-mcp@<2.1.0"], watch: ["npm:acme-notes-mcp"] });
      const [{ id }] = await team.sql("select id from machines where label = 'laptop-42'");
      const { go, look, barriers } = await lead("/", screen);
      const pages = {
        fleet: "/fleet?action=block",
        machine: `/machines/${id}`,
        new: "/fleet/new?days=14",
        inventory: "/fleet/inventory",
        findings: "/fleet/findings",
        holders: "/fleet/search?q=figma-mcp@2.0.1",
        policy: "/policy",
        tokens: "/tokens",
        accounts: "/accounts",
      };
      for (const [name, path] of Object.entries(pages)) {
        await go(path);
        await look(name);
        if (screen === "phone") expect(await barriers(), name).toEqual([]);
      }
    },
  );
});
