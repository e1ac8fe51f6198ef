// The policy as the text of a form, and one admin's edit joined with another's.
import type { PolicyDocument } from "./index.ts";
import { LISTS, type List } from "./review.ts";

export type PolicyForm = Readonly<Record<List | "profile", string>>;

const linesIn = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

const formOf = (profile: string, lines: (list: List) => readonly string[]): PolicyForm =>
  ({ profile, ...Object.fromEntries(LISTS.map((list) => [list, lines(list).join("\n")])) }) as PolicyForm;

/** From a request's fields, whose names start with `prefix`. */
export const formIn = (fields: Readonly<Record<string, string | undefined>>, prefix = ""): PolicyForm =>
  formOf(fields[`${prefix}profile`] ?? "", (list) => linesIn(fields[prefix + list] ?? ""));

export const formFor = (document: PolicyDocument): PolicyForm =>
  formOf(document.profile, (list) =>
    list === "malicious"
      ? document.malicious.map(({ source, reason }) => `${source} ${reason.replace(/\s+/g, " ")}`.trim())
      : document[list],
  );

/** A source, the further words of a range such as `>=1.0.0 <1.4.3` or of `name@marketplace 1.2.0`, then the reason. */
const SOURCE_WORDS = /^\S+(?:\s+(?:(?<=[<>=|-]\s+)\S+|[<>=^~|]\S*|-(?=\s+v?\d+\.)|v?\d+\.\d\S*))*/;

export function documentIn(form: PolicyForm): Record<keyof PolicyDocument, unknown> {
  const malicious = linesIn(form.malicious).map((line) => {
    const source = SOURCE_WORDS.exec(line.slice(0, 1000))?.[0] ?? "";
    return { source, reason: line.slice(source.length).trim() };
  });
  const [allow, block, watch] = [form.allow, form.block, form.watch].map(linesIn);
  return { profile: form.profile, allow, block, malicious, watch };
}

/** `mine` was edited from `base`, which someone else has since made `theirs`. Each one's additions and removals hold. */
export function merged(base: PolicyForm, mine: PolicyForm, theirs: PolicyForm): PolicyForm {
  return formOf(mine.profile === base.profile ? theirs.profile : mine.profile, (list) => {
    const [before, after] = [new Set(linesIn(base[list])), new Set(linesIn(theirs[list]))];
    const kept = linesIn(mine[list]).filter((line) => after.has(line) || !before.has(line));
    return [...new Set([...kept, ...[...after].filter((line) => !before.has(line))])];
  });
}
