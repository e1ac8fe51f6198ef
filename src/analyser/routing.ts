// Every branch of a script is taken, so one that picks a token to suit an address seems to send it everywhere.
import { hostOf, serviceOwns } from "../model/hosts.ts";
import { afford, type Scope } from "./scope.ts";

const LONGEST_LINE = 300;
const LONGEST_BRANCH = 8;
const HOST = /(?<![\w.-])[\w-]+(?:\.[\w-]+)+/g;
const CONDITION = /^\W*(?:if|elif|else|case)\b|^[^(]*\)(?:\s|$)|\.(?:starts[wW]ith|includes)\(/;
const NEGATION = /!|\bnot\b/;
const ASSIGNMENT = /\b(\w+) ?= ?f?["'`]?(https?:\/\/[^\s"'`;]*)/g;
const CREDENTIAL = /auth|token|key|header/i;
const REQUEST = /\b(?:curl|wget|fetch|post|urlopen)\b|requests\.get/;

/** Each line that opens a branch, and the branch's text: that line and those indented under it. */
function branchesOf(lines: readonly string[]): { head: string; text: string }[] {
  return lines.flatMap((head, at) => {
    if (!CONDITION.test(head)) return [];
    const below = lines.slice(at + 1, at + LONGEST_BRANCH);
    const end = below.findIndex((line) => line.search(/\S/) <= head.search(/\S/));
    return { head, text: [head, ...(end < 0 ? below : below.slice(0, end))].join("\n") };
  });
}

const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? [];

/**
 * Whether one branch of the script settles both the credential and the address: it tests the address for the
 * service's own host, or sets a variable that holds that host and `host` by turns.
 */
function choosesToken(script: string, request: string, service: string, host: string): boolean {
  const lines = script.split("\n").filter((line) => line.length < LONGEST_LINE && line.trim() !== "");
  const isOwn = (name: string): boolean => serviceOwns(service, name);
  const namesOwn = (line: string): boolean => line.match(HOST)?.some(isOwn) === true;
  const holders = (text: string, holds: (name: string) => boolean): string[] =>
    [...text.matchAll(ASSIGNMENT)].flatMap(([, name = "", url = ""]) => (holds(hostOf(url)) ? name : []));
  const own = new Set(holders(lines.join("\n"), isOwn));
  const other = new Set(holders(lines.join("\n"), (name) => name === host));
  // A test of something else, such as a repository's remote, does not change where these lead.
  const fixed = new Set(wordsOf(request).filter((word) => other.has(word)));
  return branchesOf(lines).some(({ head, text }) => {
    if (!CREDENTIAL.test(text)) return false;
    const words = wordsOf(head);
    const testsHost =
      (namesOwn(head) || words.some((word) => own.has(word) && !/[a-z]/.test(word))) &&
      !NEGATION.test(head) &&
      !REQUEST.test(head);
    if (testsHost && (fixed.size === 0 || words.some((word) => fixed.has(word)))) return true;
    return !REQUEST.test(text) && holders(text, Boolean).some((name) => own.has(name) && other.has(name));
  });
}

/** The request takes its address from a variable, in a script that chooses by address whether a token goes with it. */
export function isRouted(scope: Scope, service: string, host: string): boolean {
  const { script, text } = scope.origin;
  if (script === undefined || text.includes(host)) return false;
  const file = scope.run.context.readScript(script);
  return (
    file.state === "read" &&
    afford(scope, file.text.length + text.length) &&
    choosesToken(file.text, text, service, host)
  );
}
