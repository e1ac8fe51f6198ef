import fc from "fast-check";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { expect, test } from "vitest";
import { parseFrontmatter } from "../../src/formats/frontmatter.ts";
import { outlineJson, parseJson } from "../../src/formats/json.ts";
import { outlineJson5, parseJson5 } from "../../src/formats/json5.ts";
import { offsetIn } from "../../src/formats/outline.ts";
import { parseToml } from "../../src/formats/toml.ts";
import { outlineToml } from "../../src/formats/toml-outline.ts";
import { outlineYaml, parseYaml } from "../../src/formats/yaml.ts";
import { styles, writeToml } from "../repair/documents.ts";

const PIECES = [
  "{",
  "}",
  "[",
  "]",
  ":",
  ": ",
  ",",
  '"',
  "'",
  "\n",
  "\r\n",
  "\t",
  "---\n",
  "a",
  "b = ",
  "- ",
  "&x ",
  "*x",
  "//",
  "#",
  "\\",
  "1",
  "|",
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 40 }).map((pieces) => pieces.join(""));

test("no parser throws, and JSON is rejected exactly when JSON.parse refuses it", () => {
  const property = fc.property(noise, (text) => {
    for (const parse of [parseJson5, parseToml, parseYaml]) expect(parse(text)).toHaveProperty("value");
    expect(parseFrontmatter(`---\n${text}\n---\n`).value).toBeTypeOf("object");
    let valid = true;
    try {
      JSON.parse(text);
    } catch {
      valid = text.trim() === "";
    }
    expect(parseJson(text, "json").rejected === undefined).toBe(valid);
  });
  fc.assert(property, { seed: 2, numRuns: 1000 });
});

test("a comment changes no value, and only strict JSON rejects it", () => {
  const property = fc.property(fc.json(), (json) => {
    const text = `/* mine */${json}`;
    expect(JSON.stringify(parseJson(text, "jsonc").value)).toBe(JSON.stringify(JSON.parse(json)));
    expect(parseJson(text, "json-comments").rejected).toBeUndefined();
    expect(parseJson(text, "json").rejected.what).toBe("a comment");
  });
  fc.assert(property, { seed: 3 });
});

test.each([
  [outlineJson, '{"a": [1, {"b": 0, "b": 2}]}', '"b": 2'],
  [outlineJson5, "{a: [1, {b: 2,}]}", "b: 2"],
  [outlineToml, "[[a]]\nb = 1\n[[a]]\nb = 2\n", "b = 2"],
  [outlineYaml, "a:\n  - b: 1\n  - c: [x]\n    b: 2\n", "b: 2"],
])("%o finds a key", (outline, text, found) => {
  expect(offsetIn(outline(text), ["a", 1, "b"])).toBe(text.indexOf(found));
});

test.each([
  [parseToml, 'a = 1\nb = oops\nc = "x"\n'],
  [parseYaml, "a: 1\nb: one: two\nc: x\n"],
  [parseJson5, '{a: 1,\nb: @,\nc: "x"}'],
])("%o reads on past a bad line", (parse, text) => {
  expect(parse(text)).toMatchObject({ value: { a: 1, c: "x" }, rejected: { line: 2 } });
});

test("frontmatter is as loose as the agents take it", () => {
  const text =
    "---\r\nname: a\r\nname: b\r\ndescription: Use when: x\r\nargument-hint: [a] [b]\r\ntools:\r\n\t- Read\r\n---\r\nBody";
  expect(parseFrontmatter(text).value).toEqual({
    name: "b",
    description: "Use when: x",
    "argument-hint": "[a] [b]",
    tools: ["Read"],
  });
  expect(parseFrontmatter("\n---\nname: a\n---\n").value).toEqual({});
});

test("the short cuts for frontmatter give what YAML gives", () => {
  const parts = fc.constantFrom(
    " ",
    "a",
    "b c",
    '"',
    "'",
    "#",
    "\\",
    ">",
    ">-",
    "|",
    "|-",
    "[",
    "]",
    "Read",
    ", ",
    "True",
    "\n  ",
    "\n   ",
    "\r\n  ",
    "true",
    "1",
    "\n",
    "\n  - ",
    "Bash(ls *)",
    ":*",
    '"a"',
    '\\"',
  );
  const openings = fc.constantFrom(" ", " |\n  a", " >\n  a", "\n  - Read", ' ["a"', ' "');
  const property = fc.property(openings, fc.array(parts, { maxLength: 6 }), (opening, pieces) => {
    const head = `key:${opening}${pieces.join("")}\n`;
    const { value, rejected } = parseYaml(head);
    fc.pre(rejected === undefined);
    expect(parseFrontmatter(`---\n${head}---\n`).value).toEqual(value);
  });
  fc.assert(property, { seed: 4, numRuns: 4000 });
});

test("TOML keys are found where a full parser finds them", () => {
  const keys = fc.constantFrom("a", "b", "x.y", "two words", 'a"b', "1");
  const scalars = fc.constantFrom("a = 1", "# none", "]}", "[[a]]", 'say "hi"', "C:\\", "", 1.5, true);
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, scalars, fc.array(tie("value"), { maxLength: 3 }), tie("map")),
    map: fc.dictionary(keys, tie("value"), { minKeys: 1, maxKeys: 3, noNullPrototype: true }),
  }));
  const property = fc.property(map, styles, (root, style) => {
    const text = `s = """\n[a]\nb = \\""" '''""""\nt = '''\n[b]\\'''\nu . "v" = 1979-05-27 07:32:00Z\n${writeToml(root, style)}`;
    const outline = outlineToml(text);
    function check(node, path) {
      if (node.type === "TOMLKeyValue") {
        const keyPath = [...path, ...getStaticTOMLValue(node.key)];
        expect(offsetIn(outline, keyPath)).toBe(node.range[0]);
        check(node.value, keyPath);
      }
      for (const inner of node.body ?? []) check(inner, node.resolvedKey ?? path);
      for (const [index, element] of (node.elements ?? []).entries()) {
        expect(offsetIn(outline, [...path, index])).toBe(element.range[0]);
        check(element, [...path, index]);
      }
    }
    check(parseTOML(text, { tomlVersion: "1.1" }), []);
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});

test.each([
  [outlineToml, 'a = "not closed\noops oops\n[c]\nd = 1\n', "d = 1"],
  [outlineJson5, "{\na: @,\nc: {\nd: 1,\ne: [", "d: 1"],
])("%o finds a key below an error", (outline, text, found) => {
  expect(offsetIn(outline(text), ["c", "d"])).toBe(text.indexOf(found));
});

test.each([
  [parseToml, "", (key) => `${key} = "x"\n`, ""],
  [parseYaml, "", (key) => `${key}: x\n`, ""],
])("%o reads what it can of a long, broken text", (parse, start, line, end) => {
  const filler = (count, tail = "") =>
    Array.from({ length: count }, (_, index) => line(`key${index}${tail}`)).join("");
  const wide = filler(3000, "x".repeat(500));
  expect(parse(`${start}${line("first")}${wide}@ : :\n${line("last")}${end}`)).toMatchObject({
    value: { first: "x", last: "x" },
    incomplete: expect.stringMatching(/syntax error at line 300\d/),
  });
  const { value, rejected } = parse(`${start}${line("first")}${filler(160_000)}@ : :\n${end}`);
  expect([value.first, rejected.line > 160_000]).toEqual(["x", true]);
  expect(parse(`${start}${line("first")}${filler(400_000)}${end}`)).toMatchObject({
    value: { first: "x" },
    incomplete: "it has more than 400,000 lines",
  });
});

test("CR alone ends a line, and is named where the real parser refuses it", () => {
  expect(parseYaml("a: 1\rb: one: two\rc: x\r")).toMatchObject({ value: { c: "x" }, rejected: { line: 2 } });
  expect(parseJson('{\r"a": 1,\r}', "json").rejected).toMatchObject({ line: 2, column: 7 });
  expect(parseJson('{ // mine\r"a": 1}', "jsonc")).toEqual({ value: { a: 1 } });
  expect(parseJson('{ // mine\r\n"a": 1}', "json-comments")).toEqual({ value: { a: 1 } });
  expect(parseJson('{ // mine\r"a": 1}', "json-comments").incomplete).toMatch(/CR without LF at line 1/);
  expect(parseToml("a = 1\r\nb = 2\rc = 3")).toEqual({
    value: { a: 1, b: 2, c: 3 },
    rejected: { what: expect.stringContaining("CR without LF"), line: 2, column: 6 },
  });
});

test("JSON5 past its limit keeps its start, and names the cause", () => {
  const filler = Array.from({ length: 60_000 }, (_, index) => `key${index}: 1,\n`).join("");
  expect(parseJson5(`{\nfirst: "x",\n${filler}}`)).toMatchObject({
    value: { first: "x" },
    incomplete: "it has more than 50,000 commas",
  });
});

test("a closing bracket may stand under its key in YAML, and a block of text keeps its own", () => {
  const text = "a:\n  args: [\n    x,\n  ]\n  env: {\r\n    K: v\r\n  }\r\nrun: |\n  f() {\n  }\n";
  expect(parseYaml(text)).toEqual({ value: { a: { args: ["x"], env: { K: "v" } }, run: "f() {\n}\n" } });
});
