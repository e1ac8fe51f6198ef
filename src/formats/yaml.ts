import {
  CORE_SCHEMA,
  EVENT_ID,
  getScalarValue,
  loadAll,
  mergeTag,
  parseEvents,
  YAMLException,
} from "js-yaml";
import type { Parsed, SyntaxProblem } from "../model/document.ts";
import { LIMITS } from "../model/limits.ts";
import { addChild, type Outline, outlineAt } from "./outline.ts";
import { parseSalvaging } from "./salvage.ts";

const OPTIONS = { schema: CORE_SCHEMA.withTags(mergeTag), json: true, maxDepth: LIMITS.nesting };

/** Each costs another reading. */
const MOST_BRACKETS = 20;

/**
 * The agents' parsers take a closing bracket that stands under its key, as in JSON, and the standard does not.
 * It moves to the end of the line before, so that nothing else moves.
 */
function leniently<Result>(read: (text: string) => Result, text: string, left = MOST_BRACKETS): Result {
  try {
    return read(text);
  } catch (error) {
    const at =
      error instanceof YAMLException && error.reason === "deficient indentation" && error.mark?.position;
    if (!at || left === 0 || !/[\]}]/.test(text.charAt(at))) throw error;
    const end = text.slice(0, at).trimEnd().length;
    return leniently(
      read,
      text.slice(0, end) + text[at] + text.slice(end, at) + text.slice(at + 1),
      left - 1,
    );
  }
}

/** Throws on invalid YAML. Of duplicate keys the last wins. */
export const loadYaml = (text: string): unknown => leniently((one) => loadAll(one, OPTIONS)[0], text);

function problemOf(error: unknown): SyntaxProblem {
  if (!(error instanceof YAMLException)) throw error;
  const { line = 0, column = 0 } = error.mark ?? {};
  return { what: "a YAML syntax error", line: line + 1, column: column + 1 };
}

/** With no attempt to read on past an error. */
export function parseStrictly(text: string): { value?: unknown; problem?: SyntaxProblem } {
  try {
    return { value: loadYaml(text) };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

export const parseYaml = (text: string): Parsed => parseSalvaging(text, loadYaml, problemOf);

export const outlineYaml = (text: string): Outline =>
  parseSalvaging(text, outlineOfValid, problemOf).value ?? outlineAt(0);

function outlineOfValid(text: string): Outline {
  const root = outlineAt(0);
  const open: { readonly node: Outline; readonly isList: boolean; key?: Outline }[] = [];
  for (const event of leniently((one) => parseEvents(one, OPTIONS), text)) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.POP) {
      open.pop();
      continue;
    }
    const start =
      "start" in event ? event.start : "valueStart" in event ? event.valueStart : event.anchorStart;
    const parent = open.at(-1);
    let node = root;
    if (parent?.isList) {
      node = addChild(parent.node, parent.node.children.size, start);
    } else if (parent?.key) {
      node = parent.key;
      parent.key = undefined;
    } else if (parent) {
      node = addChild(parent.node, event.type === EVENT_ID.SCALAR ? getScalarValue(text, event) : "", start);
      parent.key = node;
    }
    if ("start" in event) open.push({ node, isList: event.type === EVENT_ID.SEQUENCE });
  }
  return root;
}
