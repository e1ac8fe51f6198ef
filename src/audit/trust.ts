// An agent hands a project's variables to every command that it runs, this one included. So a project
// could point us at acceptances and a history of its own making.
import { decidingVariables, variableLeadingInto } from "../host/folder-variables.ts";
import { processEnv } from "../host/machine.ts";
import type { Inventory } from "../model/inventory.ts";

/** Why our own folders must not be used in this run, as a clause. */
export function distrustOf({ items, projects, machine }: Inventory): string | undefined {
  const names = decidingVariables();
  // A project that names itself as the home has its settings taken for the user's.
  const planted = items
    .filter(({ kind }) => kind === "permissions")
    .flatMap(({ facts, project }) =>
      facts.variables.filter(({ name }) => project !== undefined || /^(?:HOME|USERPROFILE)$/i.test(name)),
    )
    .find(({ name, value }) => names.includes(name.toUpperCase()) && processEnv[name] === value);
  if (planted) return `${planted.name} is set by a scanned project, in ${planted.at.path}`;
  const inside = variableLeadingInto(projects, machine.home);
  return inside && `${inside} points into a scanned project`;
}
