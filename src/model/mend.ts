// The one right repair of a fault, as data. `fix` turns it into steps.
import type { KeyPath, Location } from "./location.ts";

export type Mend = { readonly title: string } & (
  | { readonly op: "set"; readonly at: Location; readonly value: unknown }
  /** Gives a value another key path in its file. */
  | { readonly op: "move"; readonly at: Location; readonly to: KeyPath }
  | { readonly op: "rename-file"; readonly path: string; readonly to: string }
  /** Replaces a match that the file's text starts with. */
  | { readonly op: "replace-start"; readonly path: string; readonly old: string; readonly text: string }
  | { readonly op: "line-feeds" | "executable"; readonly path: string }
);
