import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../../src/analyser");

const importsOf = (file) =>
  Array.from(
    readFileSync(file, "utf8").matchAll(/^import (?!type )[^;]*? from "(\.[^"]+)"|require\("(\.[^"]+)"/gm),
    (found) => join(dirname(file), found[1] ?? found[2]),
  ).filter((path) => path.startsWith(ROOT));

test("no import of the analyser leads back to where it started", () => {
  const done = new Set();
  const circles = [];
  function visit(file, path) {
    if (path.includes(file))
      circles.push(
        [...path.slice(path.indexOf(file)), file].map((one) => one.slice(ROOT.length)).join(" > "),
      );
    else if (!done.has(file)) for (const next of importsOf(file)) visit(next, [...path, file]);
    done.add(file);
  }
  const files = readdirSync(ROOT, { recursive: true }).filter((name) => name.endsWith(".ts"));
  for (const name of files) visit(join(ROOT, name), []);
  expect(done.size).toBe(files.length);
  expect(circles).toEqual([]);
});
