// Skills, commands and subagents whose frontmatter an agent cannot use.
import { basename, dirname, join } from "node:path";
import type { FrontmatterFlaw } from "../../model/frontmatter.ts";
import type { Fault } from "../../model/item.ts";
import { type Mend, renameFile, setValue } from "../../model/mend.ts";
import type { TextFile } from "../../model/workspace.ts";
import { child, type Entry, rootOf } from "../shared/entry.ts";
import { misfits, type Shape } from "../shared/shape.ts";
import type { Scene } from "./checks.ts";
import { misspeltKeys } from "./keys.ts";

/** How an agent reads one kind of Markdown file. */
export interface Reading {
  readonly noun: "skill" | "command" | "subagent";
  /** What it needs in order to load the file. */
  readonly needs: Shape;
  /** All the keys that it knows, by which misspelt ones are told. */
  readonly knows: Shape;
  forgives(flaw: FrontmatterFlaw, file: TextFile): boolean;
  /** What becomes of a file that lacks what it needs, if that is not "does not load". */
  readonly otherwise?: { readonly outcome: string; readonly minor?: boolean };
}

const CAUSES: Readonly<Record<FrontmatterFlaw["kind"], string>> = {
  absent: "it has no frontmatter",
  late: "its frontmatter does not start on the first line",
  unopened: "its frontmatter lacks the opening ---",
  unclosed: "its frontmatter lacks the closing ---",
  "not-a-mapping": "its frontmatter is not a list of keys and values",
  "repeated-key": "its frontmatter has a key twice",
  unquoted: "a value in its frontmatter needs quotes",
  tabs: "its frontmatter is indented with tabs",
  invalid: "its frontmatter is not valid YAML",
};

const REMEDIES: Readonly<Partial<Record<FrontmatterFlaw["kind"], string>>> = {
  absent: "Start the file with a name and a description between two --- lines.",
  invalid: "Write `key: value` on each line. Put a value in quotes, or indent a long one below `key: |`.",
};

function mendOf(flaw: FrontmatterFlaw, { path, text }: TextFile): Mend | undefined {
  const replace = (title: string, old: string, now: string): Mend => ({
    op: "replace",
    title,
    path,
    old,
    text: now,
  });
  if (flaw.kind === "late" && flaw.before.trim() === "")
    return replace("Remove the blank lines before the frontmatter", `${flaw.before}---`, "---");
  if (flaw.kind === "unopened" && /^(?:[\w-]+:.*\r?\n){1,20}---/.test(text))
    return replace("Put --- on the first line", "", text.includes("\r\n") ? "---\r\n" : "---\n");
  const [value] = flaw.kind === "unquoted" ? flaw.values : [];
  return value && replace(`Put the ${value.key} in quotes`, value.text, JSON.stringify(value.text));
}

export const frontmatterOf = (file: TextFile): Entry =>
  rootOf({ path: file.path, value: file.frontmatter() });

/** The name that the file's place gives it. */
export const stemOf = (path: string): string =>
  /^skill\.md$/i.test(basename(path)) ? basename(dirname(path)) : basename(path).replace(/\..*/, "");

/** People keep notes on their subagents beside them. */
export const isNote = (file: TextFile): boolean =>
  file.frontmatterFlaw()?.kind === "absent" &&
  /^(?:[A-Z][A-Z\d_-]+|readme|index|_.*)\.md$/.test(basename(file.path));

export const undescribed = (noun: Reading["noun"], { path }: TextFile): Fault => ({
  kind: "not-loaded",
  at: { path },
  message: `The ${noun} ${stemOf(path)} has no description, by which {agent} would know when to use it`,
  remedy: "Give it frontmatter with a description of what it does, and when.",
  minor: true,
});

export function* promptFaults(file: TextFile, reading: Reading, { owner }: Scene): Generator<Fault> {
  const { path } = file;
  const { noun, otherwise } = reading;
  const outcome = `The ${noun} ${stemOf(path)} ${otherwise?.outcome ?? "does not load"} in {agent}`;
  // Another agent's file may never have been meant for this one.
  const isBorrowed = owner.agent !== "claude-code" && /[\\/]\.claude[\\/]/.test(path);
  const common = {
    kind: "not-loaded",
    stops: otherwise ? undefined : { path },
    minor: otherwise?.minor || isBorrowed,
  } as const;
  const flaw = file.frontmatterFlaw();
  if (flaw && !reading.forgives(flaw, file)) {
    const at = { path, line: flaw.line, column: 1 };
    yield {
      ...common,
      at,
      message: `${outcome}: ${CAUSES[flaw.kind]}`,
      remedy: REMEDIES[flaw.kind],
      mend: mendOf(flaw, file),
    };
    return;
  }
  const front = frontmatterOf(file);
  for (const { at, problem, mend } of misfits(front, reading.needs)) {
    const naming = problem.endsWith('no "name"')
      ? setValue(child(front, "name").at, stemOf(path), `Add name: ${stemOf(path)}`)
      : undefined;
    const message = `${outcome}: ${problem.replace(/^its content/, "its frontmatter")}`;
    yield { ...common, at, message, mend: mend ?? naming };
  }
  if (!isBorrowed) yield* misspeltKeys(front, { ...reading.knows, required: reading.needs.required });
}

/** `skill.md` is `SKILL.md` only where letter case does not count. */
export function* miscasedSkill({ path }: TextFile, { workspace }: Scene): Generator<Fault> {
  if (basename(path) === "SKILL.md" || basename(path).toLowerCase() !== "skill.md") return;
  // Inside another skill it is one of that one's files.
  if (workspace.stat(join(dirname(dirname(path)), "SKILL.md"))) return;
  const isLinux = workspace.machine.platform === "linux";
  yield {
    kind: "misplaced-file",
    at: { path },
    message: `A skill's file is named ${basename(path)}, which is not found where letter case counts`,
    remedy: "Rename it to SKILL.md.",
    minor: !isLinux,
    stops: isLinux ? { path } : undefined,
    mend: isLinux ? renameFile(path, join(dirname(path), "SKILL.md")) : undefined,
  };
}

/** Frontmatter is seldom strict YAML, so its keys are added and renamed as text. */
export function mendingText(fault: Fault, file: TextFile): Fault {
  const { mend } = fault;
  if (mend?.op !== "move" && mend?.op !== "set") return fault;
  const [key, ...deeper] = mend.at.keyPath ?? [];
  const fields = file.frontmatter();
  if (mend.op === "set" && (key === undefined || key in fields)) return fault;
  const { path, text } = file;
  const { title } = mend;
  const opening = text.slice(0, text.indexOf("\n") + 1);
  const lineEnd = opening.endsWith("\r\n") ? "\r\n" : "\n";
  const [old, now] =
    mend.op === "move"
      ? [`\n${key}:`, `\n${mend.to}:`]
      : [opening, `${opening}${key}: ${mend.value}${lineEnd}`];
  const isClear =
    deeper.length === 0 &&
    (mend.op === "move" ? !(String(mend.to) in fields) : /^[a-z][\w-]*$/i.test(String(mend.value)));
  return {
    ...fault,
    remedy: fault.remedy ?? `${title}.`,
    mend: isClear ? { op: "replace", title, path, old, text: now } : undefined,
  };
}
