// Values that a program is born with, and what it means to set one.
import { FALSE, TRUE } from "../choice.ts";
import { setOrigin } from "../evaluator/origin.ts";
import type { Process, Thing, Value } from "../evaluator/state.ts";
import { addRest, fieldOf, listOf, newThing, textOf } from "../evaluator/things.ts";
import { ANY, givenValue, textValue, thingValue } from "../evaluator/values.ts";
import { flag } from "../facts.ts";
import { variable } from "../lookup.ts";
import { folderOf } from "../paths.ts";
import { isKnown, MORE_WORDS, transformed, UNKNOWN } from "../value.ts";

/** Stands for a context or an agent that takes any certificate. */
export const UNVERIFIED = "unverified";

const programWords = new WeakSet<Value>();

/** The interpreter or the script, at the start of a command line. An index that is looked up leads past them. */
export const namesProgram = (word: Value): boolean => programWords.has(word);

function commandLine(process: Process, start: readonly string[]): Value {
  const { args } = process.scope;
  const { recordings } = process.scope.run;
  for (const recording of recordings.slice(-1)) recording.usesArguments = true;
  const isWhole = args !== undefined && args.at(-1) !== MORE_WORDS;
  const placed = start.length + (args?.at(-2) === UNKNOWN ? args.indexOf(UNKNOWN) : 0);
  const words = [...start, ...(args ?? [])].map((word, at) =>
    isKnown(word) && word !== FALSE && (isWhole || at < placed) ? givenValue(word) : textValue(word),
  );
  for (const word of words.slice(0, start.length)) if (word !== ANY) programWords.add(word);
  const value = listOf(process, words);
  const [list] = value.things;
  // It was there before the branch that first asks for it.
  if (list) Object.assign(list.rest, { owner: 0, born: 0 });
  if (list && isWhole) list.path = "%argv";
  else if (list) addRest(process, list, ANY);
  return value;
}

const input = ({ scope }: Process): Value => textValue(transformed(scope.stdin));

const VALUES: Readonly<Record<string, (process: Process) => Value>> = {
  "sys.argv": (process) => commandLine(process, [process.scope.self]),
  "process.argv": (process) =>
    commandLine(process, process.isInline ? ["node"] : ["node", process.scope.self]),
  "Bun.argv": (process) => commandLine(process, ["bun", process.scope.self]),
  "Deno.args": (process) => commandLine(process, []),
  "sys.executable": () => textValue("python"),
  "process.execPath": ({ runtime }) => textValue(runtime),
  "os.sep": () => textValue("/"),
  "os.path.sep": () => textValue("/"),
  "path.sep": () => textValue("/"),
  "os.EOL": () => textValue("\n"),
  "sys.stdin": input,
  "process.stdin": input,
  "Bun.stdin": input,
  "worker_threads.workerData": input,
  STDIN: input,
  "process.platform": () => ANY,
  "sys.platform": () => ANY,
  "ssl.CERT_NONE": () => textValue(FALSE),
  "$.plugin.root": ({ scope }) => textValue(variable(scope, "CLAUDE_PLUGIN_ROOT")),
};

export const outsideValue = (process: Process, path: string): Value | undefined =>
  Object.hasOwn(VALUES, path) ? VALUES[path]?.(process) : undefined;

export function setOutside(process: Process, thing: Thing, key: string, value: Value): void {
  if (key === "_create_default_https_context" && value.things[0]?.path === "ssl._create_unverified_context")
    flag(setOrigin(process), "disables-tls");
  if (thing.kind !== "handle") return;
  if (key === "verify_mode" && value.text === FALSE) thing.rest.value = textValue(UNVERIFIED);
  if (key === "search") thing.rest.value = textValue(`${thing.rest.value.text}?${textOf(process, value)}`);
  if (key === "data" && thing.sink) {
    setOrigin(process);
    thing.sink(textOf(process, value));
  }
  if (/^on(?:message|data|load)$/.test(key)) process.apply(value, { list: [thing.rest.value], more: ANY });
}

export function moduleGlobals(
  process: Process,
  file: string,
  exports: Thing,
  isMain: boolean,
): Map<string, Value> {
  // The main file may have been started by another of its names, so only the others' tell them from it.
  const path = textValue(file, !isMain && file !== UNKNOWN);
  const folder = textValue(folderOf(file));
  const main = textValue(isMain ? TRUE : FALSE, true);
  const holding = (fields: Readonly<Record<string, Value>>): Value => {
    const thing = newThing(process, "module");
    for (const [name, value] of Object.entries(fields)) fieldOf(process, thing, name).value = value;
    return thingValue(thing);
  };
  const url = textValue(file === UNKNOWN ? file : `file://${file}`, path.sure);
  return new Map(
    Object.entries({
      __file__: path,
      __name__: textValue(isMain ? "__main__" : "module", true),
      __filename: path,
      __dirname: folder,
      "is main": main,
      exports: thingValue(exports),
      module: holding({ exports: thingValue(exports) }),
      "import.meta": holding({ url, filename: path, path, dirname: folder, dir: folder, main }),
    }),
  );
}
