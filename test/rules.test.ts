import { describe, expect, test } from "vitest";
import { AFTER_CHECKUP, SINCE_BASE } from "../src/model/example.ts";
import { atLeast } from "../src/model/rule.ts";
import { RULES } from "../src/rules/index.ts";
import { sandbox } from "./support/cli.ts";
import { commitAll } from "./support/git.ts";

async function severities(rule, example) {
  const files = Object.entries(example);
  const later = files.filter(([path]) => path.endsWith(AFTER_CHECKUP));
  const changed = files.filter(([path]) => path.endsWith(SINCE_BASE));
  const box = sandbox(Object.fromEntries(files.filter((file) => ![...later, ...changed].includes(file))));
  if (changed.length > 0) commitAll(box);
  for (const [path, content] of changed) box.write({ [path.replace(SINCE_BASE, "")]: content });
  if (later.length > 0) {
    await box.scan();
    for (const [path, content] of later) box.write({ [path.replace(AFTER_CHECKUP, "")]: content });
  }
  const hasTranscript = files.some(
    ([path]) => path.startsWith("~/.claude/projects/") && path.endsWith(".jsonl"),
  );
  const { findings } = await box.scan([
    "--no-history",
    ...(hasTranscript ? ["--sessions"] : []),
    ...(changed.length > 0 ? ["--base=HEAD"] : []),
  ]);
  return findings.filter((finding) => finding.rule === rule.id).map((finding) => finding.severity);
}

test("rule ids are unique", () => {
  expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
});

describe.each(RULES)("$id", (rule) => {
  test("has examples of both kinds", () => {
    expect(rule.examples.fires).not.toHaveLength(0);
    expect(rule.examples.quiet).not.toHaveLength(0);
  });

  test.each(rule.examples.fires)("fires on example %#, no worse than it says", async (example) => {
    const [worst] = await severities(rule, example);
    expect(worst).toBeDefined();
    expect(atLeast(rule.severity, worst)).toBe(true);
  });

  test.each(rule.examples.quiet)("stays quiet on example %#", async (example) => {
    // A rule that can warn may leave a note; one that only leaves notes must say nothing.
    const floor = atLeast(rule.severity, "medium") ? "medium" : "info";
    expect((await severities(rule, example)).filter((severity) => atLeast(severity, floor))).toEqual([]);
  });
});
