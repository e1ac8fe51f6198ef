// What in a change asks for review.
import { basename } from "node:path";
import { createReader, type Reader } from "../host/reader.ts";
import type { RevisionView } from "../host/revision-reader.ts";
import { digestOf } from "../inventory/files.ts";
import { neverReadTest } from "../inventory/never-read.ts";
import { pairItems } from "../model/changes.ts";
import type { Inventory } from "../model/inventory.ts";
import type { Facts, Item } from "../model/item.ts";
import { LIMITS } from "../model/limits.ts";
import { needsReview } from "../rules/acts/needs-review.ts";
import { type Finding, findingsOf } from "./judge.ts";

/** A settings file that is gone has lost its rules, and something must stand for it. */
function emptied(item: Item): Item {
  const facts = Object.fromEntries(Object.keys(item.facts).map((key) => [key, []])) as Record<
    keyof Facts,
    never[]
  >;
  return { ...item, facts, acts: [], details: { type: "file" } };
}

/** A hook that runs a package's script has all of `package.json` in its hash, though a new version changes no step. */
function hasSameSteps(
  old: Item,
  item: Item,
  inventories: readonly Inventory[],
  readers: readonly Reader[],
): boolean {
  const [first, second] = [old, item].map(({ at, facts }, side) => {
    const scripts = facts.launches.flatMap((launch) => launch.facts.scripts.map(({ path }) => path));
    const texts = scripts
      .filter((path) => basename(path) !== "package.json")
      .map((path) => {
        const file = readers[side]?.read(path, { limit: LIMITS.textBytes });
        return [path, file?.state === "read" && digestOf(file.bytes)];
      });
    const programs = facts.launches.flatMap((launch) =>
      launch.facts.programs.map(({ name, args, origin }) => [name, args, origin.text]),
    );
    return JSON.stringify([inventories[side]?.valueAt(at), programs, texts]);
  });
  return first === second;
}

const runsPackageScript = ({ at, facts }: Item): boolean =>
  Boolean(at.keyPath?.length) &&
  facts.launches.some((launch) =>
    launch.facts.programs.some(({ origin }) => origin.script?.endsWith("package.json")),
  );

/** The findings that ask for review, and the inventory with a stand-in for each file that is gone and has one. */
export function reviewOf(
  before: Inventory,
  now: Inventory,
  view: RevisionView,
): { inventory: Inventory; review: Finding[] } {
  const hashed = ({ items }: Inventory) => items.map((item) => ({ id: item.id, hash: item.sha256, item }));
  const { pairs, gone } = pairItems(hashed(before), hashed(now));
  const ghosts = gone
    .filter(({ item }) => item.kind === "permissions")
    .map(({ item }) => [emptied(item), item] as const);
  const neverRead = neverReadTest(now.machine);
  const disk = createReader({ neverRead, roots: now.projects });
  const readers = [view.over(disk, neverRead), disk];
  const kept = pairs.map(([{ item: old }, { item }]) => {
    const isSame =
      old.sha256 !== item.sha256 &&
      runsPackageScript(item) &&
      hasSameSteps(old, item, [before, now], readers);
    return [item, isSame ? { ...old, sha256: item.sha256 } : old] as const;
  });
  const base = new Map([...kept, ...ghosts]);
  const context = { machine: now.machine, items: now.items, base };
  const review = [...now.items, ...ghosts.map(([ghost]) => ghost)].flatMap((item) =>
    findingsOf(now, needsReview, item, [...needsReview.check(item, context)]),
  );
  return {
    inventory: { ...now, items: [...new Set([...now.items, ...review.map(({ item }) => item)])] },
    review,
  };
}
