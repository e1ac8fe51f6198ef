import { expect, test } from "vitest";
import { fetchesNothing } from "../../src/sources/line/quiet.ts";
import { sandbox } from "../support/cli.ts";
import { fetches } from "./fetches.ts";
import { shellBlocks } from "./shell-blocks.ts";

test("the guard hands on every shell block of the corpus that fetches, and starts the command for no other", async () => {
  const [fetching, quiet] = [[], []];
  for (const block of shellBlocks(sandbox().root)) {
    const found = await fetches(block);
    if (found !== undefined) (found ? fetching : quiet).push(block);
  }
  const handedOn = (some) => some.filter((block) => !fetchesNothing(block, "Bash", "/nowhere"));
  expect(fetching.length).toBeGreaterThan(500);
  expect(handedOn(fetching)).toEqual(fetching);
  expect(handedOn(quiet)).toEqual([]);
}, 180_000);
