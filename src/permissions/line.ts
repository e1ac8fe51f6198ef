// What Claude Code makes of a command line's syntax (its permissions page, and sessions of 2.1.358).
import { parse, type SyntaxNode } from "../analyser/posix/syntax.ts";
import { splitCommands } from "../analyser/split.ts";
import { nodesOf, readSimple, type Simple } from "./commands.ts";

/** The client does not analyse a longer line. */
const MAX_ANALYSED = 10_000;

export interface Redirection {
  readonly access: "Read" | "Edit";
  readonly target: string;
}

export interface Line {
  readonly text: string;
  readonly commands: readonly Simple[];
  readonly redirections: readonly Redirection[];
  readonly unparsable: boolean;
  /** What keeps its words from being known. Only a rule for exactly this line allows it then. */
  readonly unknown?: string;
  /** What makes it need approval even with such a rule. */
  readonly hazard?: string;
  /** It has only words, pipes, lists and redirections. In any other line a reading command needs a rule too. */
  readonly isPlain: boolean;
}

const SPECIAL_VARIABLE = /^(?:PATH|IFS|CDPATH|ENV|BASH_ENV|SHELLOPTS|PS4|LD_\w+)$/;

const COMPOUND = /^(?:For|If|While|Negation|Time|Assignment|HereDoc|HereString)$/;

/** What shells read in different ways. The client looks for it before it parses, so quotes do not hide it. */
const ODD_TEXT = [
  [/\\[ \t]|\S\\\n/, "a backslash before a space or in a word at a line's end"],
  [/(?:^|[\s;&|])=/, "a word that starts with ="],
] as const;

/** The usual way to write a commit message, which counts as text. */
const isQuotedText = (node: SyntaxNode): boolean =>
  node.type === "CommandExpansion" && /^\$\(cat <<-? ?['"]/.test(node.text);

function unknownIn(nodes: readonly SyntaxNode[]): string | undefined {
  // A command's output is harmless in an assignment, or amid other quoted text.
  const contained = new Set<SyntaxNode>(
    nodes.flatMap((node) => {
      if (node.type === "Assignment") return node.value.type === "Word" ? (node.value.parts ?? []) : [];
      return node.type === "DoubleQuoted" && node.parts.some(({ type }) => type === "Literal")
        ? node.parts
        : [];
    }),
  );
  for (const node of nodes) {
    const { type } = node;
    if (type === "ParameterExpansion" || (type === "SimpleExpansion" && node.text !== "$HOME"))
      return "a variable";
    if (type === "CommandExpansion" && !contained.has(node) && !isQuotedText(node)) return "a nested command";
    if (type === "ProcessSubstitution") return "a nested command";
    if (type === "AnsiCQuoted" || type === "LocaleString") return "a string in $'…' or $\"…\"";
    if (type === "Redirect" && node.operator.endsWith("&") && node.target?.value === "-")
      return "a stream that it closes";
    if (type === "BraceExpansion") return "a brace expansion";
    if (type === "HereDoc" && !node.delimiter?.quoted) return "a here-document with an unquoted marker";
    if (type === "Function" || type === "Case") return "a function or a case statement";
  }
  return undefined;
}

function hazardOf(node: SyntaxNode): string | undefined {
  if (node.type === "Subshell" || node.type === "BraceGroup") return "it has a group of commands";
  if (node.type === "Statement" && node.background) return "it runs a command in the background";
  if (node.type === "TestCommand") return "it has a [[ ]] test";
  const variable = node.type === "For" ? node.name.value : node.type === "Assignment" ? node.name : "";
  return SPECIAL_VARIABLE.test(variable) ? "it sets a variable that decides what commands mean" : undefined;
}

function redirectionOf(node: SyntaxNode): Redirection[] {
  const target = node.type === "Redirect" ? node.target?.value : undefined;
  if (node.type !== "Redirect" || target === undefined || target === "/dev/null") return [];
  if (node.operator.endsWith("&") && /^(?:\d+|-)$/.test(target)) return [];
  return [{ access: node.operator === "<" ? "Read" : "Edit", target }];
}

export function readLine(text: string): Line {
  const split = splitCommands(text);
  const commands = split.commands.map(readSimple);
  if (split.unparsable || text.length > MAX_ANALYSED || commands.length === 0) {
    const hazard = "the line cannot be analysed";
    return { text, commands, redirections: [], unparsable: true, hazard, isPlain: false };
  }
  const nodes = nodesOf(parse(text));
  const hasQuotedText = nodes.some(isQuotedText);
  const unquoted = text.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, (quoted) =>
    quoted.startsWith('"') && /[$`]/.test(quoted) ? "$" : "_",
  );
  return {
    text,
    commands: commands.filter((one) => !(hasQuotedText && one.core === "cat" && one.text.includes("<<"))),
    redirections: nodes.flatMap(redirectionOf),
    unparsable: false,
    unknown: unknownIn(nodes) ?? ODD_TEXT.find(([pattern]) => pattern.test(text))?.[1],
    hazard: nodes.map(hazardOf).find(Boolean),
    isPlain:
      !/[$`\n{}!]|<&|&>|=~|(?:^|\s)[#~]/.test(unquoted) && !nodes.some(({ type }) => COMPOUND.test(type)),
  };
}
