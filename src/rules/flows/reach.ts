// How much milder a flow is for not being sure to happen on this machine.
import type { Reach } from "../../model/command.ts";
import type { Item } from "../../model/item.ts";
import type { Severity } from "../../model/rule.ts";

const setsCloudSwitch = ({ facts }: Item): boolean =>
  facts.variables.some(({ name }) => name === "CLAUDE_CODE_REMOTE");

export function easing(
  { possibly, cloudOnly }: Reach,
  items: readonly Item[],
): { severity?: Severity; caveat?: string } {
  if (possibly) return { severity: "medium", caveat: ", in code that it may start but was not seen to" };
  return cloudOnly && !items.some(setsCloudSwitch)
    ? { severity: "high", caveat: ", in cloud sessions only" }
    : {};
}
