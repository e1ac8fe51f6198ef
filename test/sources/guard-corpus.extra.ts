import { expect, test } from "vitest";
import { shellBlocks } from "../../bench/shell-blocks.ts";
import { mayFetch } from "../../plugins/agent-checkup-guard/hooks/may-fetch.cjs";
import { fetchesNothing } from "../../src/sources/line/quiet.ts";
import { sandbox } from "../support/cli.ts";
import { fetches } from "./fetches.ts";

test("the guard hands on every shell block of the corpus that fetches, and starts the command for no other", async () => {
  const [fetching, quiet] = [[], []];
  for (const block of shellBlocks(sandbox().root)) {
    const found = await fetches(block);
    if (found !== undefined) (found ? fetching : quiet).push(block);
  }
  const analysed = (some) => some.filter((block) => mayFetch(block, "Bash", "/nowhere"));
  const handedOn = (some) => analysed(some).filter((block) => !fetchesNothing(block, "Bash", "/nowhere"));
  console.log(
    `${fetching.length} fetch. Of ${quiet.length} others, ${analysed(quiet).length} need the analyser.`,
  );
  expect(fetching.length).toBeGreaterThan(500);
  expect(handedOn(fetching)).toEqual(fetching);
  expect(handedOn(quiet)).toEqual([]);
  expect(analysed(quiet).length / quiet.length).toBeLessThan(0.05);
}, 180_000);
