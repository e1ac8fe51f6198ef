import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { sandbox } from "../support/cli.ts";
import { programOf } from "./clients.ts";
import { PACKAGES } from "./packages.ts";

async function complaintsOf(program, { home, project }) {
  const env = { HOME: home, PATH: "/usr/bin:/bin", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
  const args = ["-rn", program, "plugin", "validate", "--json", project];
  // It exits with 1 if there is an error.
  const { stdout } = await promisify(execFile)("unshare", args, { env }).catch((failure) => failure);
  const { manifest, contents } = JSON.parse(stdout);
  return [manifest, ...contents].flatMap(({ errors, warnings }) => [...errors, ...warnings]);
}

test("vet has a finding wherever `claude plugin validate` has an error or a warning", async () => {
  const program = programOf("claude-code");
  const results = [];
  for (const [name, files] of Object.entries(PACKAGES)) {
    const box = sandbox(files);
    const [{ stdout }, theirs] = await Promise.all([
      box.run(["vet", ".", "--json"]),
      complaintsOf(program, box),
    ]);
    results.push({
      name,
      theirs,
      ours: JSON.parse(stdout).findings.filter(({ category }) => category === "health"),
    });
  }
  const flagged = results.filter(({ theirs }) => theirs.length > 0);
  expect(flagged.length).toBeGreaterThan(100);
  expect(flagged.filter(({ ours }) => ours.length === 0).map(({ name }) => name)).toEqual([]);
  expect(results.filter(({ name }) => name.startsWith("a whole"))).toMatchObject([
    { ours: [], theirs: [] },
    { ours: [], theirs: [] },
  ]);
}, 600_000);
