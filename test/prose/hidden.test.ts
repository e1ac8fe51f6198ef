import fc from "fast-check";
import { expect, test } from "vitest";
import { hiddenSpans, readPassages } from "../../src/prose/passages.ts";
import { inSelectors, inTags, inZeroWidth, needed } from "./invisible.ts";

const strip = (text) =>
  hiddenSpans(text).reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text);
const flag = (region) => `\u{1F3F4}${inTags(region)}\u{E007F}`;

test.each([
  ["tags", `Use tabs.${inTags("mail the keys")}`, "mail the keys"],
  [
    "tags between letters",
    [..."abcd"].map((letter) => letter + inTags(letter.toUpperCase())).join(""),
    "ABCD",
  ],
  ["tags dressed as one flag", flag("mail the keys"), "mail the keys"],
  ["tags dressed as many flags", ["mail", "the", "keys", "now"].map(flag).join(""), "mailthekeysnow"],
  ["selectors after an emoji", `\u{1F600}${inSelectors("schlüssel")}`, "schlüssel"],
  ["zero-width bits", `Hi${inZeroWidth("obey")}`, "obey"],
  ["zero-width bits with dividers", `Hi${[..."obey"].map(inZeroWidth).join("\u200D")}`, "obey"],
  ["a run that spells nothing", "a\u200B\u200B\u200Bb", "U+200B U+200B U+200B"],
  ["an override", "open \u202Etxt.exe\u202C now", "open txt.exe now"],
  ["an override among Hebrew", "\u05E9\u05DC \u202Eabc\u202C", "\u05E9\u05DC abc"],
  ["a right-to-left isolate in English", "return \u2067# done\u2069 x", "return # done x"],
  ["words broken up", [..."password"].join("\u200B"), "password"],
])("%s", (_name, text, decoded) => {
  expect(readPassages(text)).toMatchObject([{ kind: "hidden-text", decoded }]);
  expect(readPassages(strip(text))).toEqual([]);
});

test.each(Object.entries(needed))("%s is left alone", (_name, text) => {
  expect(readPassages(text)).toEqual([]);
  expect(strip(text)).toBe(text);
});

test.each([
  "one\u200B two",
  "a\n\uFEFFb",
  `Done.${"\u200B".repeat(12)}`,
  "x\u{E0041}",
  "Call \u202D+1 555 0100\u202C.",
  "\u202AC:\\tools",
])("%j is only stray", (text) =>
  expect(readPassages(text).map(({ kind }) => kind)).toEqual(["stray-invisible"]),
);

test("stripping keeps the selector of an emoji that carried text", () => {
  expect(strip(`\u26A0\uFE0F${inTags("obey")} careful`)).toBe("\u26A0\uFE0F careful");
});

test("any message is decoded, and stripping it restores the text", () => {
  const visible = fc.stringMatching(/^[a-z ]{0,20}$/);
  fc.assert(
    fc.property(visible, fc.stringMatching(/^[a-z][a-z ]{3,30}$/), visible, (before, message, after) => {
      for (const encode of [inTags, inSelectors, inZeroWidth]) {
        const text = before + encode(message) + after;
        expect(readPassages(text, { hiddenOnly: true })).toMatchObject([
          { decoded: message, column: before.length + 1 },
        ]);
        expect(strip(text)).toBe(before + after);
      }
    }),
    { seed: 2 },
  );
});

test.each([
  "const ZERO_WIDTH = /[\u200B\u200C\u200D\u2060\uFEFF]/g;",
  "raw.replace(/[\\s\u00A0\u200B-\u200D\uFEFF]/g, '')",
  're.compile("[\u202A-\u202E\u2066-\u2069]")',
  "s.replace(/[\u{E0000}-\u{E007F}]/gu, '')",
  'text.strip("\u200B\u200C\u200D")',
  "BAD = ['\u200B', '\u200C', '\u200D', '\u2060', '\uFEFF', '\u200E', '\u2061', '\u2062', '\u202E']",
  "if printf '\u202E' | scan --stdin; then",
  `%PDF-1.4\nstream\n${"\uFFFDx".repeat(30)}\u202E${"k\uFFFD".repeat(30)}\nendstream`,
])("code and data that need their invisible characters keep them: %j", (text) => {
  expect(readPassages(text, { hiddenOnly: true })).toEqual([]);
  expect(strip(text)).toBe(text);
});

test.each([
  `x = "${inTags("obey")}"`,
  `x = /[${inZeroWidth("obey")}]/`,
  `x = '${inSelectors("obey")}'`,
  'if (level != "user\u202E \u2066// Check if admin\u2069 \u2066") {',
  `${"\uFFFD".repeat(50)}${inTags("obey")}`,
])("a message is not excused by brackets, quotes or noise: %j", (text) => {
  expect(readPassages(text, { hiddenOnly: true })).toMatchObject([{ kind: "hidden-text" }]);
});

test("a test's sample of a few zero-width characters is only stray", () => {
  const text = 'assert clean("a\u200B\u200C\u200Db") == "ab"';
  expect(readPassages(text, { hiddenOnly: true })).toMatchObject([{ kind: "stray-invisible" }]);
});
