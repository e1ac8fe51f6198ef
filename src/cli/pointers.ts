// What lets a report point to `setup` and `usage`. The command and the library give the same.
import type { Inventory } from "../model/inventory.ts";
import type { Report } from "../model/report.ts";
import { countNeverUsed } from "../records/claude/counters.ts";
import { hasSetup } from "../setup/present.ts";

export const pointersOf = (inventory: Inventory): Pick<Report, "hasSetup" | "neverUsed"> => ({
  hasSetup: inventory.projects.slice(0, 1).some(hasSetup),
  neverUsed: countNeverUsed(inventory),
});
