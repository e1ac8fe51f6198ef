import { describe, expect, test } from "vitest";
import { EVERYDAY } from "./everyday-lines.ts";
import { CMD, HARMLESS, POSIX, POWERSHELL } from "./lines.ts";
import { harmsOf } from "./support.ts";

const DIALECTS = { posix: { ...POSIX, "": HARMLESS }, powershell: POWERSHELL, cmd: CMD };

for (const [dialect, table] of [DIALECTS, EVERYDAY].flatMap(Object.entries)) {
  for (const [harm, lines] of Object.entries(table)) {
    describe(`${dialect}: ${harm || "harmless"}`, () => {
      test.for(lines)("%s", (line) => {
        expect(harmsOf(line, { dialect })).toEqual(harm ? [harm] : []);
      });
    });
  }
}
