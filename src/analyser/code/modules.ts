// Imports. Local files are followed; installed packages are known only by name.
import { followScript, readFromDisk, recordScript, runCode, runFile } from "../execute.ts";
import { folderOf, readFile, resolvePath, writtenAt } from "../files.ts";
import { isUrl } from "../network.ts";
import { among } from "../options.ts";
import { recordPackage } from "../programs/packages.ts";
import { giveUp, knownVariable, nested, type Scope } from "../scope.ts";
import { denoSpec } from "../specs.ts";
import { derive, isTracked, show, UNKNOWN } from "../value.ts";
import { runModule } from "./evaluate.ts";
import { memberOf, outside } from "./members.ts";
import { type Frame, find, type Module, splitRanges, type Thing, thing } from "./things.ts";

/** Modules that nearly every script imports. Looking for them on disk would be wasted. */
const STANDARD =
  "os sys re json time datetime pathlib subprocess typing urllib http socket base64 shutil argparse logging collections dataclasses __future__ hashlib tempfile random io functools itertools math platform traceback requests";

function load(importer: Module, candidates: readonly string[]): Thing | undefined {
  const { scope, process, language } = importer;
  for (const candidate of candidates) {
    const path = resolvePath(scope, candidate);
    const loaded = process.modules.get(path);
    if (loaded) return loaded;
    const written = writtenAt(scope, path);
    if (written && isTracked(written)) return thing(runCode(scope, language, written));
    // What an installed package imports is that package's own business.
    const file = /[\\/](?:node_modules|site-packages)[\\/]/.test(importer.file)
      ? undefined
      : readFromDisk(scope, path);
    if (file?.state === "unread") return thing(giveUp(scope, `${path} was not read: ${file.reason}`));
    if (file?.state !== "read") continue;
    const names = new Map<string, Thing>();
    const exported: Thing = { ...thing(), fields: names, isModule: true };
    const holder: Thing = { ...thing(), fields: new Map([["exports", exported]]) };
    if (language === "javascript") names.set("module", holder).set("exports", exported);
    process.modules.set(path, exported);
    recordScript(scope, path, "read");
    followScript(scope, file.path, file.text, (source) =>
      nested(scope, () => {
        runModule(scope, language, source, process, false, names);
        return UNKNOWN;
      }),
    );
    process.modules.set(path, holder.fields?.get("exports") ?? exported);
    return process.modules.get(path);
  }
  return undefined;
}

export function requireModule(importer: Module, name: string): Thing {
  const { scope, file, language } = importer;
  if (language === "python") return pythonModule(importer, name);
  if (isUrl(name) || /^(?:npm|jsr):/.test(name)) recordPackage(scope, "import", denoSpec(show(name)));
  if (/^(?:node:)?[\w@][\w@/.-]*$/.test(name)) {
    const path = name.replace(/^node:|\/promises$|-extra$/g, "").replace(/^(?:node|cross)-(fetch)$/, "$1");
    return { ...outside(importer, path), isModule: true };
  }
  if (name.endsWith(".json")) return thing(derive(readFile(scope, name)));
  if (language !== "javascript" || /\.(?:node|css|wasm)$/.test(name)) return thing();
  const base =
    name.startsWith(".") && file !== UNKNOWN && /[\\/]/.test(file)
      ? `${folderOf(file)}/${name}`
      : name.replace(/^file:\/\//, "");
  const endings = /\.[cm]?[jt]sx?$/.test(base)
    ? [base, base.replace(/js$/, "ts")]
    : [".js", ".ts", ".cjs", ".mjs", "/index.js", "/index.ts"].map((ending) => base + ending);
  return load(importer, endings) ?? thing();
}

function pythonFiles(folders: readonly string[], name: string): string[] {
  const tail = name.replace(/^\.+/, "").replaceAll(".", "/");
  return [...new Set(folders)]
    .slice(0, 8)
    .flatMap((folder) => [...(tail ? [`${folder}/${tail}.py`] : []), `${folder}/${tail}/__init__.py`]);
}

function pythonModule(importer: Module, name: string): Thing {
  const { file, process } = importer;
  const dots = /^\.*/.exec(name)?.[0].length ?? 0;
  const here = file === UNKNOWN ? "." : folderOf(file);
  if (process.searchPath.length === 0) process.searchPath.push(here);
  const folders = dots > 0 ? [here + "/..".repeat(dots - 1)] : [here, ...process.searchPath];
  const local = among(STANDARD, name.split(".", 1)[0] ?? "")
    ? undefined
    : load(importer, pythonFiles(folders, name));
  return local ?? { ...outside(importer, name), isModule: true };
}

/** `python -m name`, where the module is a file of the project's or the plugin's. */
export function runPythonModule(scope: Scope, name: string): void {
  const folders = [".", ...(knownVariable(scope, "PYTHONPATH")?.split(":", 4) ?? [])];
  if (among(STANDARD, name.split(".", 1)[0] ?? "")) return;
  for (const candidate of pythonFiles(folders, name)) {
    const path = resolvePath(scope, candidate.replace("__init__", "__main__"));
    if (writtenAt(scope, path) === undefined && readFromDisk(scope, path)?.state !== "read") continue;
    runFile(scope, path, { language: "python", args: scope.args });
    return;
  }
}

function pythonImport(frame: Frame, at: number, end: number): void {
  const { module } = frame;
  const { texts } = module;
  const keyword = find(module, at, end, "import");
  const from = texts.slice(at + 1, keyword).join("");
  const source = from ? pythonModule(module, from) : undefined;
  const isWrapped = texts[keyword + 1] === "(";
  for (const [start, stop] of splitRanges(module, keyword + (isWrapped ? 2 : 1), isWrapped ? end - 1 : end)) {
    const sign = find(module, start, stop, "as");
    const name = texts.slice(start, sign).join("");
    const alias = sign < stop ? texts[sign + 1] : undefined;
    if (!source) {
      const value = pythonModule(module, name);
      const [top = name] = name.split(".", 1);
      frame.names.set(alias ?? top, alias || top === name ? value : outside(module, top));
    } else if (name === "*") for (const [key, value] of source.fields ?? []) frame.names.set(key, value);
    else {
      const submodule =
        source.fields?.has(name) || among(STANDARD, from.split(".", 1)[0] ?? "")
          ? undefined
          : pythonModule(module, from.replace(/\w$/, "$&.") + name);
      frame.names.set(alias ?? name, submodule?.fields ? submodule : memberOf(module, source, name));
    }
  }
}

function scriptImport(frame: Frame, at: number, to: number): number | undefined {
  const { module } = frame;
  const { texts, ends } = module;
  const keyword = texts[at + 1]?.[0] === '"' ? at : find(module, at + 1, to, "from", ";", "(", "=", ".");
  const name = texts[keyword + 1] ?? "";
  if ((keyword > at && texts[keyword] !== "from") || name[0] !== '"') return undefined;
  if (texts[at + 1] === "type") return keyword + 2;
  const source = requireModule(module, name.slice(1));
  for (let index = at + 1; index < keyword; index = (ends[index] ?? index) + 1) {
    if (texts[index] !== "{") frame.names.set(texts[index] ?? "", source);
    for (const [start, end] of splitRanges(module, index + 1, ends[index] ?? index)) {
      frame.names.set(texts[end - 1] ?? "", memberOf(module, source, texts[start] ?? ""));
    }
  }
  if (texts[at] === "export" && texts[at + 1] === "*")
    for (const [key, value] of source.fields ?? []) frame.names.set(key, value);
  return keyword + 2;
}

/** Handles the import at `at`, if there is one, and returns where the next statement starts. */
export function importStatement(frame: Frame, at: number, to: number): number | undefined {
  const { module } = frame;
  const word = module.texts[at];
  if (module.language === "javascript") {
    const reexports = word === "export" && /^[{*]$/.test(module.texts[at + 1] ?? "");
    return word === "import" || reexports ? scriptImport(frame, at, to) : undefined;
  }
  if (module.language !== "python" || (word !== "import" && word !== "from")) return undefined;
  const end = find(module, at, to, ";");
  pythonImport(frame, at, end);
  return end;
}
