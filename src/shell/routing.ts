// Every branch of a script is taken, so one that picks a token to suit an address seems to send it everywhere.
import { hostOf, serviceOwns } from "../model/hosts.ts";
import { afford, type Scope } from "./scope.ts";

const LONGEST_LINE = 300;
const HOST = /(?<![\w.-])[\w-]+(?:\.[\w-]+)+/g;
const CONDITION = /^\W*(?:(?:else )?if|elif|case)\b|\*\)|\.(?:starts[wW]ith|includes)\(/;
const NEGATION = /!|\bnot\b/;
const ADDRESS_ASSIGNMENT = /\b(\w+) ?= ?f?["'`]?https?:\/\/[^\s"'`;]*/g;

/** Whether the text tests for the service's own host, or keeps it and another address in one variable by turns. */
function choosesHost(text: string, service: string): boolean {
  const lines = text.split("\n").filter((line) => line.length < LONGEST_LINE);
  const isOwn = (host: string): boolean => serviceOwns(service, host);
  const assignments = lines
    .flatMap((line) => [...line.matchAll(ADDRESS_ASSIGNMENT)])
    .map(([whole, name = ""]) => ({ name, own: isOwn(hostOf(whole.slice(whole.indexOf("//")))) }));
  const ownNames = new Set(assignments.filter(({ own }) => own).map(({ name }) => name));
  const testsForIt = (line: string): boolean =>
    (line.match(HOST) ?? []).some(isOwn) ||
    (line.match(/\b[A-Z_]+\b/g) ?? []).some((name) => ownNames.has(name));
  return (
    assignments.some(({ name, own }) => !own && ownNames.has(name)) ||
    lines.some(
      (line) =>
        CONDITION.test(line) && !NEGATION.test(line) && !/curl|fetch|request/.test(line) && testsForIt(line),
    )
  );
}

/** The request takes its address from a variable, in a script that chooses by address whether a token goes with it. */
export function isRouted(scope: Scope, service: string, host: string): boolean {
  const { script, text } = scope.origin;
  if (script === undefined || text.includes(host)) return false;
  const file = scope.run.context.readScript(script);
  return file.state === "read" && afford(scope, file.text.length) && choosesHost(file.text, service);
}
