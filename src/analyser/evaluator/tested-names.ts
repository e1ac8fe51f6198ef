// A name that is not known, such as one from a folder's listing, is that of a credential file where a test has said so.
import type { Name, Node } from "../form/form.ts";
import { credentialService } from "../places.ts";

interface TestedName {
  readonly subject: Name;
  readonly file: string;
}

function named(subject: Node | undefined, pattern: Node | undefined, start = ""): TestedName[] {
  return subject?.op === "name" && pattern?.op === "text" ? [{ subject, file: start + pattern.text }] : [];
}

function namesIn(test: Node): TestedName[] {
  if (test.op === "operate")
    return test.operator === "equals" ? named(test.operands[0], test.operands[1]) : [];
  if (test.op === "return") return namesIn(test.value);
  if (test.op === "or" || test.op === "and") {
    const [left, right] = [namesIn(test.left), namesIn(test.right)];
    // Two tests that must both hold may name another file, such as `.env.example`.
    return test.op === "and" && left.length > 0 && right.length > 0 ? [] : [...left, ...right];
  }
  if (test.op !== "call" || test.callee.op !== "member" || test.callee.key.op !== "text") return [];
  const method = test.callee.key.text.toLowerCase();
  if (method !== "startswith" && method !== "endswith") return [];
  const [{ owner }, given] = [test.callee, test.args[0]?.value];
  return (given?.op === "list" ? given.entries.map(({ value }) => value) : [given]).flatMap((pattern) => [
    ...named(owner, pattern),
    ...(method === "endswith" ? named(owner, pattern, "*") : []),
  ]);
}

const known = new WeakMap<Node, TestedName | null>();

/** The variable that names a credential file if `test` passes, and that file. */
export function credentialTestedBy(test: Node): TestedName | null {
  let found = known.get(test);
  if (found === undefined) {
    found =
      namesIn(test).find(({ file }) => /[._]/.test(file) && credentialService(`/${file}`) !== undefined) ??
      null;
    known.set(test, found);
  }
  return found;
}
