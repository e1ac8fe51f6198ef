import type { CodeLanguage } from "../scope.ts";
import type { Unit } from "./form.ts";
import { lowerJavaScript } from "./javascript.ts";
import { lowerOneLiner } from "./one-liner.ts";
import { lowerPython } from "./python.ts";

const NAMES = { perl: "Perl", ruby: "Ruby", php: "PHP" };

/** A parser is given a name in place of each of the `holes`, and the lowering reads the real text. */
export function lower(language: CodeLanguage, text: string, path: string, holes?: RegExp): Unit {
  const parsable = holes ? text.replace(holes, (written) => "_".repeat(written.length)) : text;
  if (language === "python") return lowerPython(text, parsable);
  return language === "javascript"
    ? lowerJavaScript(text, parsable, path)
    : lowerOneLiner(text, NAMES[language]);
}
