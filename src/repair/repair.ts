// What a repair is. It only describes steps: the planner carries them out on a draft.
import type { Entry } from "../agents/shared/entry.ts";
import type { Finding } from "../audit/judge.ts";
import type { ValueEdit } from "../formats/series.ts";
import type { PackageUse } from "../model/command.ts";
import type { Format } from "../model/document.ts";
import type { Inventory } from "../model/inventory.ts";
import type { Location } from "../model/location.ts";

export type Step = { readonly path: string } & ValueEdit;

export type FileStep = { readonly path: string } & (
  | { readonly op: "mend"; readonly format: Format }
  | { readonly op: "rewrite"; readonly text: string }
  /** Blanks the copies of a key that are in no value. */
  | { readonly op: "scrub"; readonly key: string }
  | { readonly op: "delete" }
  | { readonly op: "executable" }
  | { readonly op: "rename"; readonly to: string }
);

/** The files as they will be after the repairs that have been agreed to so far. */
export interface Planned {
  /** What a location from the check-up holds, and where that now is. Undefined if it has been removed. */
  entry(at: Location): Entry | undefined;
  /** A whole document, which need not exist. */
  root(path: string): Entry;
  text(path: string): string | undefined;
  /** The findings that are neither accepted nor repaired; with a path, those of the items in that file. */
  open(path?: string): Finding[];
  readonly accepted: readonly Finding[];
}

export interface Plan {
  /** An order, such as "Pin notes to 1.4.2". */
  readonly title: string;
  /** What it changes in practice, and what is left for the user to do. */
  readonly note?: string;
  /** It cannot alter what the user meant to happen, so `--yes` applies it. */
  readonly safe?: boolean;
  readonly steps: readonly (Step | FileStep)[];
}

/** Why a finding of a kind that has a repair has none this time, as a clause. */
export interface Obstacle {
  readonly obstacle: string;
}

export interface Offer {
  /** Offers with the same key are one repair. */
  readonly key?: string;
  /** It brings things to life, so it waits until they have had their own repairs. */
  readonly last?: boolean;
  /** `chosen` are the findings that share the key. Undefined if an earlier repair left nothing to do. */
  plan(files: Planned, chosen: readonly Finding[]): Plan | Obstacle | undefined;
}

export interface RepairContext {
  readonly inventory: Inventory;
  /** The exact version to pin a package to. */
  versionOf(use: PackageUse): string | undefined;
}

/** Quick, since every scan asks: the work belongs in the offer's `plan`. */
export type Repair = (finding: Finding, context: RepairContext) => Offer | Obstacle | undefined;
