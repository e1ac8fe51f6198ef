import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { madeUpKey } from "../support/samples.ts";
import { parseCsv, tree, UUID } from "./support.ts";

test("a key in the name of a file or folder is masked in every output", async () => {
  const key = madeUpKey("ghp_", 36);
  const plain = [
    `projects/-home-me-api-key-rotation/${UUID}.jsonl`,
    "projects/a/toolu_01Ab3dEf6hIj9kLm2nOp5qRs.txt",
  ];
  const names = [
    key,
    `${key}.d/a`,
    `debug/log-${key}.txt`,
    `plugins/cache/acme/kit/${key}/a`,
    `${key}.d/RESTORE.md`,
  ];
  const box = tree({
    ...Object.fromEntries([...names, ...plain, "debug/password=hunter22"].map((name) => [name, "text"])),
    "plugins/installed_plugins.json": { version: 2, plugins: {} },
  });
  const [csv, versions] = ["files.csv", "versions.json"].map((name) => join(box.root, name));
  for (const format of ["text", "json", "html"]) {
    const { stdout } = await box.disk([
      "--format",
      format,
      "--verbose",
      "--csv",
      csv,
      "--versions-out",
      versions,
    ]);
    for (const text of [stdout, readFileSync(csv, "utf8"), readFileSync(versions, "utf8")]) {
      expect(text).toContain("ghp_…(40)");
      for (const secret of [key.slice(4, 14), "hunter22"]) expect(text).not.toContain(secret);
    }
  }
  expect(parseCsv(readFileSync(csv, "utf8")).map(({ relpath }) => relpath)).toEqual(
    expect.arrayContaining([...plain, "debug/log-ghp_…(40).txt"]),
  );
});
