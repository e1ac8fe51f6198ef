import { LIMITS } from "../model/limits.ts";
import { forEachChild, parse, type SyntaxNode } from "./posix/syntax.ts";

export interface SplitLine {
  /** Each simple command as it was written, in order, with those in substitutions after their host. */
  readonly commands: readonly string[];
  /** The line has a syntax error or is past a limit, so `commands` may be incomplete. */
  readonly unparsable: boolean;
}

export function splitCommands(line: string): SplitLine {
  if (line.length > LIMITS.commandLength) return { commands: [], unparsable: true };
  const commands: string[] = [];
  let unparsable = false;
  function visit(node: SyntaxNode, text: string, depth: number): void {
    // The parser reads nested text again at each level, so depth and length are limited together.
    const tooDeep = depth > LIMITS.nesting * 4 || depth * (node.end - node.pos) > 16 * LIMITS.commandLength;
    if (tooDeep || ("errors" in node && node.errors?.length)) unparsable = true;
    if (tooDeep) return;
    const source = node.type === "Script" ? (node.source ?? text) : text;
    if (node.type === "Command") commands.push(source.slice(node.pos, node.end));
    forEachChild(node, (child) => visit(child, source, depth + 1));
  }
  visit(parse(line), line, 0);
  return { commands, unparsable };
}
