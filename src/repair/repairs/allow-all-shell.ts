import type { Repair } from "../repair.ts";
import { about, lastKeyOf, parentOf, remove, set } from "../steps.ts";

const note = "The agent will ask before it runs the commands that only this rule allowed.";

/** Drops the allow rule that a finding is about: a string or an object in a list, or a key that is `true`. */
export const dropAllowRule: Repair = ({ hit, item }) => {
  const rules = item.facts.permissionRules;
  const rule = rules.find(({ at }) => at === hit.at);
  if (rule?.effect !== "allow" || !rule.at.keyPath) return undefined;
  return about(rule.at, (entry, files) => {
    const isField = typeof lastKeyOf(entry.at) === "string" && entry.value !== true;
    const whole = isField ? parentOf(files, entry) : entry;
    const isShared = rules.some((other) => other !== rule && `${other.at.keyPath}` === `${rule.at.keyPath}`);
    if (isShared || (isField && typeof lastKeyOf(whole.at) !== "number")) {
      return { obstacle: "its entry says more than this one rule" };
    }
    return { title: `Drop the allow rule ${rule.text}`, note, steps: [remove(whole.at)] };
  });
};

export const allowAllShell: Repair = (finding, context) => {
  const { item, hit } = finding;
  const allowsByDefault = item.agents.some((agent) => agent === "opencode" || agent === "kilo");
  if (!allowsByDefault || item.kind !== "permissions") return dropAllowRule(finding, context);
  // For these agents, dropping the rule would change nothing.
  if (!hit.at.keyPath?.length || hit.severity === "low") return undefined;
  return about(hit.at, ({ at, value }) =>
    value === "allow"
      ? { title: `Set ${at.keyPath?.join(".")} to ask`, note, steps: [set(at, "ask")] }
      : { obstacle: "its entry says more than this one rule" },
  );
};
