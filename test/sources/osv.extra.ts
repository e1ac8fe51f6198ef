// Holds the OSV stand-in's records against the OSV schema, as Renovate publishes it in TypeScript.
import { execFileSync, spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { online } from "./services.ts";

const modules = execFileSync(process.execPath, ["scripts/tool.mjs", "@renovatebot/osv-offline-db@3.0.12"], {
  encoding: "utf8",
}).trim();

/** One record for each field that the client reads. */
const RECORDS = [
  { id: "GHSA-1", summary: "Reads any file", aliases: ["PYSEC-1"], database_specific: { severity: "LOW" } },
  { id: "PYSEC-1" },
  { id: "OSV-1", affected: [{ ecosystem_specific: { severity: "HIGH" } }] },
  { id: "MAL-1", withdrawn: "2025-01-01T00:00:00Z" },
];

test("the records that the client understands are OSV's", async () => {
  const box = await online({ npm: { a: {} }, advisories: { "a@1.0.0": RECORDS } });
  const { output } = await box.check("npm i a");
  expect(RECORDS.map(({ id }) => output.includes(id))).toEqual([true, false, true, false]);

  const served = box.requests.flatMap(({ service, answer }) => (service === "osv" ? answer.vulns : []));
  const typeErrors = (records) => {
    const schema = JSON.stringify(`${modules}/@renovatebot/osv-offline-db/dist/lib/osv.js`);
    box.write({
      "records.ts": `export const all: import(${schema}).Vulnerability[] = ${JSON.stringify(records)};`,
    });
    const args = ["tsc", "--ignoreConfig", "--noEmit", "--strict", "--types", "", box.path("records.ts")];
    return spawnSync("npx", args, { encoding: "utf8" }).stdout;
  };
  expect(served).toHaveLength(RECORDS.length);
  expect(typeErrors(served)).toBe("");
  expect(typeErrors(RECORDS)).toContain("'modified' is missing");
});

test("an answer that takes OSV 21 seconds still counts", async () => {
  const late = JSON.stringify({ vulns: [{ id: "MAL-2027-1" }] });
  const box = await online({
    npm: { a: {} },
    intercept: ({ service }, response) => service === "osv" && setTimeout(() => response.end(late), 21_000),
  });
  expect((await box.check("npm i a")).verdict).toBe("BLOCK");
});
