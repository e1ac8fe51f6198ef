// The only file that names the shell parser.
import { type ParsedScript, parse as parseBash } from "unbash";

export type {
  Assignment,
  Case,
  Command as SimpleCommand,
  If,
  ParameterExpansionPart,
  ParsedScript,
  Redirection,
  SyntaxNode,
  Word,
  WordPart,
} from "unbash";
export { forEachChild } from "unbash";

function tryParse(text: string): ParsedScript | undefined {
  try {
    return parseBash(text);
  } catch (error) {
    // A few chains, such as of `function`, escape the parser's own limit on nesting.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

export function parse(text: string): ParsedScript {
  const script = tryParse(text);
  if (script) return script;
  const shortLines = text.replace(/^.{2000,}/gm, (line) => " ".repeat(line.length));
  const { commands } = tryParse(shortLines) ?? parseBash("");
  const errors = [{ message: "maximum nesting depth exceeded", pos: 0 }];
  return { type: "Script", pos: 0, end: text.length, shebang: undefined, commands, errors };
}
