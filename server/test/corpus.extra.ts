import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sandbox } from "../../test/support/cli.ts";
import { startCluster } from "./cluster.ts";

const SHARED = resolve(import.meta.dirname, "../../../shared");

test("over the corpus, the server gives every item the verdict that it has offline", {
  timeout: 180_000,
}, async () => {
  const team = await startCluster();
  onTestFinished(team.stop);
  // Offline, no source is assessed either.
  await team.setPolicy({ allow: ["*"] });
  const box = sandbox();
  const unpack = (name) => {
    execFileSync("tar", ["xzf", join(SHARED, `corpus/${name}.tar.gz`), "-C", box.root]);
    return readdirSync(join(box.root, name)).map((entry) => join(box.root, name, entry));
  };
  const [plugins, projects] = [unpack("plugins"), unpack("projects")];
  const marketplace = ["--marketplace", join(box.root, "marketplace.json")];
  execFileSync(process.execPath, [join(SHARED, "tools/make-home.mjs"), ...marketplace, box.home, ...plugins]);

  const args = ["--no-history", ...projects.flatMap((project) => ["--project", project])];
  const env = { AGENT_CHECKUP_SERVER: team.url(), AGENT_CHECKUP_TOKEN: team.admin };
  const [offline, online] = await Promise.all([box.scan(args), box.scan([...args, "--send"], { env })]);
  const { score, grade, action, partial, status, items, findings } = offline;
  expect(items.length).toBeGreaterThan(1000);
  expect(online).toMatchObject({ status, sent: { score, action } });
  expect([online.items, online.findings]).toEqual([items, findings]);
  const last = await team.last(team.admin);
  expect(last).toMatchObject({ score, grade, action, partial });
  expect(last.items.map(({ verdict }) => verdict)).toEqual(items.map(({ verdict }) => verdict));
});
