// Parsing data. A small JSON file that ships with a script is a part of it, and may hold its addresses and commands.

import { serviceAt } from "../../knowledge/hosts.ts";
import { afford } from "../budget.ts";
import type { Call, Process, Value } from "../evaluator/state.ts";
import { addRest, listOf, nativeOf, recordOf } from "../evaluator/things.ts";
import { ANY, make, textValue, thingValue } from "../evaluator/values.ts";
import { readFromDisk } from "../execute.ts";
import { folderOf, resolvePath } from "../paths.ts";
import { readFile } from "../reading.ts";
import { parsedOrNothing } from "../strict-json.ts";
import {
  admit,
  derive,
  hole,
  isSecretName,
  isTracked,
  parsedData,
  replaceHoles,
  secret,
  transformed,
} from "../value.ts";
import { textAt } from "./arguments.ts";

/** In characters, and in levels. */
const LARGEST = 16_000;
const DEEPEST = 8;

/** Its user may edit the file, so nothing in it rules a branch out. A key that they have filled in is not taken. */
function valueFrom(process: Process, data: unknown, name: string, depth: number): Value {
  if (typeof data === "string")
    return data === "" || (isSecretName(name) && !/\s|:\/\//.test(data)) ? ANY : textValue(admit(data));
  if (typeof data !== "object" || data === null || depth > DEEPEST) return ANY;
  if (!Array.isArray(data)) {
    const fields = Object.entries(data).map(
      ([key, inner]) => [admit(key), valueFrom(process, inner, key, depth + 1)] as const,
    );
    return thingValue(recordOf(process, fields));
  }
  const list = listOf(
    process,
    data.map((inner) => valueFrom(process, inner, name, depth + 1)),
  );
  if (data.length === 0 && list.things[0]) addRest(process, list.things[0], ANY);
  return list;
}

/** The rest of a project is what the script works on, and changes all the time. */
function isScriptsOwn({ scope, module }: Process, path: string): boolean {
  const { belongsTo, variables } = scope.run.context;
  const plugin = belongsTo?.kind === "plugin" ? belongsTo.root : variables.CLAUDE_PLUGIN_ROOT;
  return [plugin, folderOf(module.file)].some(
    (folder) => folder && path.startsWith(`${resolvePath(scope, folder)}/`),
  );
}

function shippedData(process: Process, text: string): Value | undefined {
  const { scope } = process;
  const path = scope.run.unreadFiles.get(text);
  if (!path?.endsWith(".json") || !isScriptsOwn(process, path)) return undefined;
  if (scope.run.context.ships?.(path) !== true) return undefined;
  // It is read as data: it is not one of the scripts that the command starts.
  const file = readFromDisk({ ...scope, possibly: true }, path);
  if (file?.state !== "read" || file.text.length > LARGEST || !afford(scope, file.text.length))
    return undefined;
  return valueFrom(process, parsedOrNothing(file.text), "", 0);
}

/** A field that a script wrote itself, and filled with a host's answer. */
const FOREIGN_FIELD = /"([\w-]{1,40})": ?"((?:\uFDD0[\uE004-\uE006][^\uFDD1]*\uFDD1)+)"/g;

export function parsed(process: Process, text: string): Value {
  const shipped = shippedData(process, text);
  if (shipped) return shipped;
  const data = parsedData(text);
  const fields = isTracked(data) ? [...data.slice(0, LARGEST).matchAll(FOREIGN_FIELD)] : [];
  if (fields.length === 0) return textValue(transformed(data));
  const record = recordOf(
    process,
    fields.map(([, key = "", held = ""]) => [key, textValue(held)]),
  );
  return make(transformed(data), [record], false);
}

/** The names and values of a `.env`. */
export function settingsIn(process: Process, text: string): Value {
  const record = recordOf(process, []);
  addRest(process, record, textValue(transformed(text)));
  return thingValue(record);
}

/** Each host's entry ends in its password. That of a listed service is the service's token. */
export function netrc(call: Call): Value {
  const { process } = call;
  const file = readFile(process.scope, textAt(call, "0 file", "~/.netrc"));
  const entryOf = (host: string): Value => {
    const service = serviceAt(host);
    const password = service
      ? secret("token", `the log-in for ${host}`, service)
      : replaceHoles(derive(file), "store", (label) => hole("token", label));
    return listOf(process, [ANY, ANY, textValue(password)]);
  };
  const hosts = recordOf(process, []);
  addRest(process, hosts, entryOf(""));
  const authenticators = nativeOf(process, ({ list }) => entryOf(list[0]?.text ?? ""));
  const whole = recordOf(process, Object.entries({ hosts: thingValue(hosts), authenticators }), "instance");
  addRest(process, whole, textValue(file));
  return thingValue(whole);
}
