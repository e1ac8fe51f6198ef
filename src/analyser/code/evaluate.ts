// Walks a Python, JavaScript, Perl, Ruby or PHP program statement by statement. Only a value that really
// reaches a call counts, so patterns in strings and comments, or calls that merely share a file, do not.

import { serviceOfToken } from "../../model/hosts.ts";
import { executeValue } from "../execute.ts";
import { handShellTo } from "../network.ts";
import { among } from "../options.ts";
import { credentialService, isStartupFile } from "../places.ts";
import { childScope, nested, passedOn, type Scope, type Source, tooDeep } from "../scope.ts";
import {
  derive,
  EVERY_VARIABLE,
  environmentDump,
  fieldOf,
  isTracked,
  startsUnknown,
  UNKNOWN,
} from "../value.ts";
import { evaluate, expression } from "./expressions.ts";
import { keepsSecrets } from "./filters.ts";
import { bind, defineClass, defineFunction, functionAt } from "./functions.ts";
import { importStatement } from "./modules.ts";
import {
  type Frame,
  find,
  functionFrame,
  innerFrame,
  isBundle,
  type Module,
  type Process,
  splitRanges,
  type Thing,
  thing,
} from "./things.ts";
import { type CodeLanguage, isName, tokenise } from "./tokens.ts";

const newProcess = (): Process => ({ modules: new Map(), searchPath: [], printed: "" });

/** Walks one file, and fills `names` with what it defines. */
export function runModule(
  scope: Scope,
  language: CodeLanguage,
  source: Source,
  process: Process,
  isMain: boolean,
  names = new Map<string, Thing>(),
): void {
  // Which of a program's commands run is decided by logic that is not followed.
  const own = childScope(scope, { optional: true, provided: true });
  const file = source.originAt?.(0, 0).script ?? scope.self;
  const module: Module = {
    ...tokenise(source.text, language),
    language,
    source,
    scope: own,
    isMain,
    file,
    process,
    waiting: new Map(),
    walks: new Map(),
  };

  block({ module, names }, 0, module.texts.length);
  // A framework may call what a script does not. The spare functions of a library or a bundle do not run.
  if (isMain && !isBundle(module)) for (const walk of module.waiting.values()) walk();
  if (module.tooDeep) tooDeep(scope);
}

export function runProgramText(scope: Scope, language: CodeLanguage, source: Source): string {
  const process = newProcess();
  runModule(scope, language, source, process, true);
  const { socket, socketIsInput, startsShell, printed } = process;
  if (
    socket !== undefined &&
    startsShell &&
    (socketIsInput || (language !== "javascript" && !startsUnknown(socket)))
  ) {
    handShellTo({ ...scope, origin: startsShell }, socket);
  }
  // `perl -pe` and `ruby -pe` print their input without saying so.
  const output = derive(language === "perl" || language === "ruby" ? passedOn(scope) : "", printed);
  return process.printsAssignments && output === UNKNOWN ? `_=${output}` : output;
}

export const isCredentialPath = ({ text }: Thing): boolean => credentialService(`/${text}`) !== undefined;

const namesSomethingWatched = ({ text }: Thing): boolean =>
  text.length < 100 && (serviceOfToken(text) !== undefined || isStartupFile(`/${text}`));

/** One entry of a list stands for all: a credential file, a token's name or a start-up file, if there is one. */
export function elementOf(list: Thing): Thing {
  return (
    list.items?.find(isCredentialPath) ??
    list.items?.slice(0, 32).find(namesSomethingWatched) ??
    list.items?.[0] ??
    thing(fieldOf(list.text))
  );
}

/** What a loop's variable stands for. Over the environment that is all of it, unless the loop's body picks. */
export function loopElement(module: Module, list: Thing, from: number, to: number): Thing {
  if (list.text !== EVERY_VARIABLE && (!isTracked(list.text) || list.text !== environmentDump()))
    return elementOf(list);
  const body = module.texts.slice(from, Math.min(to, from + 500));
  const picks = body.some((word) => among("if ? &&", word)) && !keepsSecrets(module, from, to);
  return picks ? thing() : { text: EVERY_VARIABLE, items: [thing(EVERY_VARIABLE), thing(environmentDump())] };
}

/** The same for a loop whose header ends at `header`. */
function statementElement({ module }: Frame, list: Thing, header: number): Thing {
  const { texts, ends } = module;
  const end = texts[header + 1]?.[0] === "{" ? ends[header + 1] : find(module, header + 1, texts.length, ";");
  return loopElement(module, list, header + 1, end ?? 0);
}

function declarations(frame: Frame, from: number, to: number, target: Frame): void {
  for (const [start, end] of splitRanges(frame.module, from, to)) {
    const sign = find(frame.module, start, end, "=", "of", "in");
    const value = sign < end ? evaluate(frame, sign + 1, end) : thing();
    bind(target, start, frame.module.texts[sign] === "=" ? value : statementElement(frame, value, to));
  }
}

/** Whether a condition is `word === "literal"` for a word of the command line that is something else. */
function isRuledOut(frame: Frame, from: number, to: number): boolean {
  const { texts } = frame.module;
  const literal = texts[to - 1] ?? "";
  if (to - from > 9 || literal[0] !== '"' || !/^===?$/.test(texts[to - 2] ?? "")) return false;
  const { isArgument, text } = evaluate(frame, from, to - 2);
  return isArgument === true && find(frame.module, from, to, "||", "or") === to && text !== literal.slice(1);
}

/** The part of a `switch` on a word of the command line that can run. */
function chosenCases({ module }: Frame, word: string, from: number, to: number): [from: number, to: number] {
  const { texts } = module;
  let start = from;
  while (
    start < to &&
    !(texts[start] === "case" && (texts[start + 1] === `"${word}` || texts[start + 1]?.[0] !== '"'))
  ) {
    start = find(module, start + 1, to, "case");
  }
  if (start < to && texts[start + 1]?.[0] !== '"') return [from, to];
  if (start === to) start = find(module, from, to, "default");
  let end = find(module, start, to, "break", "return", "{");
  // An exit that is not the first thing in its statement may be conditional.
  while (end < to && !/^[;:]$/.test(texts[end - 1] ?? ""))
    end = find(module, (module.ends[end] ?? end) + 1, to, "break", "return", "{");
  return [start, find(module, end, to, "case", "default")];
}

function pythonStatement(frame: Frame, at: number, to: number): number | undefined {
  const { module } = frame;
  const word = module.texts[at];
  if (word === "for" || word === "with") {
    const colon = find(module, at, to, ":", ";");
    if (word === "for") {
      const sign = find(module, at, colon, "in");
      const element = statementElement(frame, evaluate(frame, sign + 1, colon), colon);
      splitRanges(module, at + 1, sign).forEach(([start], index, names) => {
        bind(frame, start, (names.length > 1 && element.items?.[index]) || element);
      });
    } else {
      for (const [start, end] of splitRanges(module, at + 1, colon)) {
        const sign = find(module, start, end, "as");
        const value = evaluate(frame, start, sign);
        if (sign < end) bind(frame, sign + 1, value);
      }
    }
    return colon + 1;
  }
  if (word === "if" && module.texts[at + 1] === "__name__" && !module.isMain)
    return find(module, at, to, ";");
  if (/^(?:if|elif|while|except|else|try|finally)$/.test(word ?? "")) {
    const colon = find(module, at, to, ":", ";");
    if (isRuledOut(frame, at + 1, colon)) return find(module, colon, to, ";");
    evaluate(frame, at + 1, colon);
    return colon + 1;
  }
  if (module.texts[at + 1] !== ":" || !isName(word ?? "")) return undefined;
  const end = find(module, at, to, ";");
  declarations(frame, at, end, frame);
  return end;
}

function scriptStatement(frame: Frame, at: number, to: number): number | undefined {
  const { module } = frame;
  const { texts, ends } = module;
  const word = texts[at] ?? "";
  if (/^(?:const|let|var|my|our)$/.test(word)) {
    const end = find(module, at, to, ";");
    declarations(frame, at + 1, end, word === "var" ? functionFrame(frame) : frame);
    return end;
  }
  if (/^(?:if|for|foreach|while|switch|catch|unless|elsif)$/.test(word) && texts[at + 1] === "(") {
    const inner = innerFrame(frame);
    const close = ends[at + 1] ?? to;
    const hasBlock = texts[close + 1] === "{";
    const blockEnd = ends[close + 1] ?? to;
    if (word === "if" && hasBlock && isRuledOut(frame, at + 2, close)) return blockEnd + 1;
    const subject =
      word === "switch" && hasBlock && close - at < 9 ? evaluate(frame, at + 2, close) : undefined;
    if (subject?.isArgument) {
      block(inner, ...chosenCases(frame, subject.text, close + 2, blockEnd));
      return blockEnd + 1;
    }
    if (word === "catch") bind(inner, at + 2, thing());
    else block(inner, at + 2, close);
    if (!hasBlock && inner.names.size === 0) return close + 1;
    const end = hasBlock ? blockEnd + 1 : find(module, close + 1, to, ";");
    block(inner, close + 1, end);
    return end;
  }
  if (word === "interface" && isName(texts[at + 1] ?? ""))
    return (ends[find(module, at, to, "{", ";")] ?? to) + 1;
  return word === "case" ? find(module, at, to, ":", ";") + 1 : undefined;
}

/** Walks the statement at `at`, and returns where the next one starts. */
function statement(frame: Frame, at: number, to: number): number {
  const { module } = frame;
  const { texts, ends, language } = module;
  const word = texts[at] ?? "";
  if (word === "{:" || (word === "{" && language !== "python")) {
    block(language === "javascript" ? innerFrame(frame) : frame, at + 1, ends[at] ?? to);
    return (ends[at] ?? to) + 1;
  }
  if (word === "return") {
    const end = find(module, at, to, ";");
    const value = evaluate(frame, at + 1, end);
    functionFrame(frame).returned?.push(value);
    return end;
  }
  if (word === "function" || (word === "def" && language === "python")) {
    const found = functionAt(module, at, to);
    if (found && word === "def") frame.names.set(found.name, defineFunction(frame, found));
    if (found) return found.next;
  }
  if (word === "class" && (language === "python" || language === "javascript"))
    return defineClass(frame, at, to).next;
  if (startsUnknown(word) && (at + 1 === to || texts[at + 1] === ";" || startsUnknown(texts[at + 1] ?? "")))
    executeValue(module.scope, word);
  const next =
    importStatement(frame, at, to) ??
    (language === "python" ? pythonStatement : scriptStatement)(frame, at, to);
  if (next !== undefined) return next;
  if (/^(?:[;,:]|else|try|finally|do|async|export|default)$/.test(word)) return at + 1;
  return Math.max(expression(frame, at, to).next, at + 1);
}

export function block(frame: Frame, from: number, to: number): void {
  const { module } = frame;
  nested(module.scope, () => {
    // A declared function can be called from above its declaration.
    for (let at = find(module, from, to, "function"); at < to; at = find(module, at + 1, to, "function")) {
      const found = functionAt(module, at, to);
      if (found?.name && module.texts[at - 1] !== "=")
        frame.names.set(found.name, defineFunction(frame, found));
    }
    for (let at = from; at < to; ) at = statement(frame, at, to);
    return UNKNOWN;
  });
}
