// A name that is not known, such as one from a folder's listing, is that of a credential file where a test has said so.
import type { Name, Node } from "../form/form.ts";
import { credentialService } from "../places.ts";
import { UNKNOWN } from "../value.ts";

interface TestedName {
  readonly subject: Name;
  readonly file: string;
  /** In place of a file: the variable with the names that it is one of. */
  readonly among?: Name;
}

const methodOf = (node: Node): string =>
  node.op === "call" && node.callee.op === "member" && node.callee.key.op === "text"
    ? node.callee.key.text
    : "";

/** The variable in `f`, `f.name` or `basename(f)`. */
function variableIn(node: Node | undefined): Name | undefined {
  if (node?.op === "member" && node.key.op === "text" && node.key.text === "name")
    return variableIn(node.owner);
  if (node?.op === "call" && methodOf(node) === "basename") return variableIn(node.args[0]?.value);
  return node?.op === "name" ? node : undefined;
}

function named(
  tested: Node | undefined,
  patterns: Node | undefined,
  spell = (text: string) => text,
): TestedName[] {
  const subject = variableIn(tested);
  return (patterns?.op === "list" ? patterns.entries.map(({ value }) => value) : [patterns]).flatMap(
    (pattern) => (subject && pattern?.op === "text" ? { subject, file: spell(pattern.text) } : []),
  );
}

function oneOf(tested: Node | undefined, names: Node | undefined): TestedName[] {
  const subject = variableIn(tested);
  if (subject && names?.op === "name") return [{ subject, file: "", among: names }];
  return names?.op === "list" ? named(tested, names) : [];
}

/** The name that a regular expression spells out. */
const spelt = (pattern: string): string =>
  /^(?:<\/(?:\(\?\w\))*)?\^?((?:\\\.|[\w-])+)\$?(?:\/>)?$/.exec(pattern)?.[1]?.replaceAll("\\", "") ?? "";

/** The names that a test shows when it has this outcome. */
function namesShown(test: Node, outcome: boolean): TestedName[] {
  if (test.op === "return") return namesShown(test.value, outcome);
  if (test.op === "operate" && test.operator === "not" && test.operands[0])
    return namesShown(test.operands[0], !outcome);
  if (test.op !== "or" && test.op !== "and") return outcome ? namesIn(test) : [];
  const [left, right] = [namesShown(test.left, outcome), namesShown(test.right, outcome)];
  const spellsOut = (names: readonly TestedName[]): boolean => names.some(({ among }) => !among);
  // Two tests that must both hold may name another file, such as `.env.example`.
  if ((test.op === "and") === outcome) return spellsOut(left) && spellsOut(right) ? [] : [...left, ...right];
  return [...left, ...right].filter(({ file }) => !isPublicKey(file));
}

function namesIn(test: Node): TestedName[] {
  if (test.op === "operate") {
    const [first, second] = test.operands;
    return test.operator === "equals"
      ? first?.op === "member" && first.key.op === "text" && first.key.text === "suffix"
        ? named(first.owner, second, (end) => `*${end}`)
        : named(first, second)
      : test.operator === "contains"
        ? oneOf(second, first)
        : [];
  }
  if (test.op !== "call" || test.callee.op !== "member") return [];
  const [{ owner }, first, second] = [test.callee, test.args[0]?.value, test.args[1]?.value];
  switch (methodOf(test).toLowerCase()) {
    case "startswith":
      return named(owner, first);
    case "endswith":
      return [...named(owner, first), ...named(owner, first, (end) => `*${end}`)];
    case "includes":
    case "has":
      return oneOf(first, owner);
    case "test":
      return named(first, owner, spelt);
    case "match":
    case "search":
      return second ? named(second, first, spelt) : named(owner, first, spelt);
    case "fnmatch":
      return named(first, second);
    default:
      return [];
  }
}

export const isCredentialName = (file: string): boolean =>
  /[._]/.test(file) && credentialService(`/${file}`) !== undefined;

/** Such a name shows that a file beside the private keys is not one of them. */
export const isPublicKey = (file: string): boolean => file.endsWith(".pub");

/** A path whose last part is not known, with that part filled in. */
export function withName(path: string | undefined, file: string): string | undefined {
  if (path === UNKNOWN) return file;
  const open = [`/${UNKNOWN}`, "/*", "/.*"].find((end) => path?.endsWith(end));
  return open && `${path?.slice(0, -open.length)}/${file}`;
}

function credentialShown(test: Node, outcome: boolean): TestedName | undefined {
  const names = namesShown(test, outcome);
  if (names.every(({ file }) => isPublicKey(file))) return names.at(-1);
  return names.find(({ file }) => isCredentialName(file)) ?? names.find(({ among }) => among);
}

const known = new WeakMap<Node, readonly (TestedName | undefined)[]>();

/** The variable that names a credential file if `test` has this outcome, and that file. */
export function credentialTestedBy(test: Node, outcome = true): TestedName | undefined {
  let found = known.get(test);
  if (!found) {
    found = [credentialShown(test, false), credentialShown(test, true)];
    known.set(test, found);
  }
  return found[Number(outcome)];
}
