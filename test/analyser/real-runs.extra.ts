// A branch that is wrongly ruled out passes unread. Real interpreters show which branches are taken.
import { expect, test } from "vitest";
import { GRAMMARS, randomProgram } from "./random-programs.ts";
import { LANGUAGES, unseen } from "./real-runs.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 1000);
const FIRST = Number(process.env.FUZZ_SEED ?? 0) * RUNS;

test.for(Object.keys(GRAMMARS))("all that a real run of %s reaches is seen", (name) => {
  const language = LANGUAGES[name.split(" ")[0]];
  const programs = Array.from({ length: RUNS }, (_, at) => randomProgram(GRAMMARS[name], FIRST + at));
  const reached = language.run(programs);
  const results = programs.flatMap((program, at) =>
    reached[at].length > 0 ? { ...program, unseen: unseen(language, program, reached[at]) } : [],
  );
  expect(results.filter((one) => one.unseen?.length > 0)).toEqual([]);
  expect(results.filter((one) => one.unseen).length).toBeGreaterThan(RUNS / 10);
});
