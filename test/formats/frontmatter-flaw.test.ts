import fc from "fast-check";
import { expect, test } from "vitest";
import { frontmatterFlaw } from "../../src/formats/frontmatter-flaw.ts";
import { parseStrictly } from "../../src/formats/yaml.ts";

const file = (keys) => `---\n${keys}\n---\nDo it.\n`;

test.each([
  [undefined, file("description: Sort\nversion: 1.0\nmetadata:\n  a: b")],
  [undefined, file('tools: [\n  "Read"\n]')],
  ["absent", "# Tidy\n"],
  ["absent", `# Tidy\n\nOne.\nTwo.\nAn example:\n\n${file("name: a")}`],
  ["late", `\n${file("name: a")}`],
  ["unopened", "name: a\n---\n"],
  ["unclosed", "---\nname: a\n"],
  ["not-a-mapping", file("- a")],
  ["repeated-key", file("name: a\nname: b")],
  ["unquoted", file("description: Use when: asked")],
  ["tabs", file("metadata:\n\ta: b")],
  ["invalid", file("description: Sort\nthem all")],
])("%s: %j, with either line end", (kind, text) => {
  expect([text, text.replaceAll("\n", "\r\n")].map((one) => frontmatterFlaw(one)?.kind)).toEqual([
    kind,
    kind,
  ]);
});

test("what is passed without the parser is valid for it", () => {
  const value = fc.string({
    unit: fc.constantFrom(..."a1 :#\"'<[]-.\t", "\n  k: ", "\n k: ", "\n"),
    maxLength: 8,
  });
  fc.assert(
    fc.property(value, fc.constantFrom(" ", "\n  k: "), (text, start) => {
      const keys = `key:${start}${text}`;
      if (!frontmatterFlaw(file(keys)) && !/^(?:\]|---)/m.test(keys))
        expect(parseStrictly(keys).problem).toBeUndefined();
    }),
    { seed: 1, numRuns: 3000 },
  );
});
