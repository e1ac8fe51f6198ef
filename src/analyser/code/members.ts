// Names that a program is born with, and the members of values.
import { exportVariable } from "../execute.ts";
import { baseName, folderOf } from "../files.ts";
import { among } from "../options.ts";
import { flag, variable } from "../scope.ts";
import {
  derive,
  EVERY_VARIABLE,
  environmentDump,
  fieldOf,
  holds,
  hole,
  isFromKeyFile,
  isKnown,
  isTracked,
  knownPart,
  namedField,
  UNKNOWN,
} from "../value.ts";
import { containerText, listOf, type Module, recordOf, type Thing, thing } from "./things.ts";

export const isEnvironment = ({ path }: Thing): boolean =>
  path !== undefined && /^(?:(?:process|Bun|Deno|import\.meta)\.env|os\.environ|\$?ENV|\$_ENV)$/.test(path);

/** Something from outside the script, by its dotted name. */
export function outside(module: Module, path: string): Thing {
  const { scope, file } = module;
  const value: Thing = { text: UNKNOWN, path };
  if (isEnvironment(value)) return { path, text: environmentDump() };
  switch (path) {
    case "__file__":
    case "__filename":
    case "import.meta.url":
    case "import.meta.filename":
      return thing(file);
    case "__dirname":
    case "import.meta.dir":
    case "import.meta.dirname":
      return thing(folderOf(file));
    case "$.plugin.root":
      return thing(variable(scope, "CLAUDE_PLUGIN_ROOT"));
    case "sys.executable":
      return thing("python");
    case "process.execPath":
      return thing("node");
    case "sys.stdin":
    case "process.stdin":
    case "STDIN":
    case "$stdin":
      return thing(derive(scope.stdin));
    case "sys.argv":
    case "process.argv": {
      const start = path === "sys.argv" || file === UNKNOWN ? [file] : [UNKNOWN, file];
      const words = [...start, ...(scope.args ?? [])].map((text) => ({ text, isArgument: isKnown(text) }));
      return scope.args ? { ...listOf(words), isArgument: true } : value;
    }
    default:
      return value;
  }
}

export function globalNamed(module: Module, name: string): Thing {
  if (/^(?:true|false)$/i.test(name)) return thing(name.toLowerCase());
  return /^(?:None|null|undefined|nil)$/.test(name) ? thing("") : outside(module, name);
}

export const environmentValue = ({ scope }: Module, name: string): Thing =>
  thing(isKnown(name) ? variable(scope, name) : name === EVERY_VARIABLE ? environmentDump() : UNKNOWN);

/** A few characters from either end are how a key is shown without giving it away. */
const GLIMPSE = /^(?:\[-\d:|\(-\d|(?:\[0?:|\(0,)(?:\d|1[0-2]))$/;
const FROM_THE_START = /^(?:\[0?:|\(0,)/;

/** A part of a value, given the brackets that hold its bounds. */
export function sliceOf({ texts }: Module, { text }: Thing, open: number, close: number): Thing {
  const bounds = texts.slice(open, Math.min(close, open + 6)).join("");
  if (holds(text, "token") && knownPart(text) === "" && GLIMPSE.test(bounds)) return thing();
  return thing(isFromKeyFile(text) && !FROM_THE_START.test(bounds) ? fieldOf(text) : derive(text));
}

/** Facts about a response or a text that do not carry it. */
const MEASURES =
  "length size status statusCode status_code statusText ok code reason returncode headers url message";

export function memberOf(module: Module, owner: Thing, key: string): Thing {
  if (isEnvironment(owner)) {
    if (among("to_h to_hash to_a to_json inspect", key)) return thing(owner.text);
    if (!/^[a-z]+(?:Object)?$/.test(key)) return environmentValue(module, key);
  }
  const own = owner.fields?.get(key) ?? (/^\d+$/.test(key) ? owner.items?.[Number(key)] : undefined);
  if (own) return own;
  if (owner.isArgument && owner.items && /^\d+$/.test(key)) return { text: "", isArgument: true };
  if (owner.path !== undefined && owner.path.length < 100) {
    if (among("default promises posix", key)) return owner;
    return outside(
      module,
      among("globalThis global window builtins __builtins__ Kernel", owner.path)
        ? key
        : `${owner.path}.${key}`,
    );
  }
  if (key === "default" && owner.isModule) return owner;
  if (key === "constructor" && owner.call && !owner.fields) return outside(module, "Function");
  if (key === "__dict__" && owner.fields) return recordOf(owner.fields);
  if (key === "stdin") return { text: UNKNOWN, sink: owner.sink };
  if (key === "reverse" && isKnown(owner.text) && owner.text.length > 8) return thing(hole("decoded"));
  if (owner.text === UNKNOWN || among(MEASURES, key)) return thing();
  if (key === "parent") return thing(folderOf(owner.text));
  if (key === "parents")
    return listOf([1, 2, 3, 4].map((levels) => thing(owner.text + "/..".repeat(levels))));
  if (among("pathname href searchParams", key)) return owner;
  if (key === "name") return thing(isKnown(owner.text) ? baseName(owner.text) : UNKNOWN);
  if (among("hostname host origin", key) && owner.text.includes("://"))
    return thing(owner.text.split("/", 3).join("/"));
  if (owner.fields) return thing();
  return thing(
    among("stdout buffer read to_s to_json", key) ? derive(owner.text) : namedField(owner.text, key),
  );
}

export function setMember(module: Module, owner: Thing, key: string, value: Thing): void {
  if (isEnvironment(owner)) {
    if (isKnown(key)) exportVariable(module.scope, key, value.text);
    return;
  }
  if (key === "_create_default_https_context" && value.path === "ssl._create_unverified_context")
    flag(module.scope, "disables-tls");
  // The context then stands for the option `verify=False`.
  if (key === "verify_mode" && value.path === "ssl.CERT_NONE") owner.text = "false";
  if (key === "data") owner.sink?.(value.text);
  if (key.startsWith("on") && isTracked(owner.text))
    value.call?.({ list: [thing(owner.text)], named: new Map() });
  const isRecord = owner.text.startsWith("[");
  owner.fields ??= new Map();
  owner.fields.set(key, value);
  if (isRecord && isTracked(value.text)) owner.text = containerText([thing(owner.text), value]);
}
