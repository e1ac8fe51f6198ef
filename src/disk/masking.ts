// A file or folder can have a key in its name.
import { isRecord } from "../model/values.ts";
import { mask } from "../secrets/mask.ts";

/** The masker needs a long word, or something that sets a value apart from its name. */
const MAY_HOLD_KEY = /[=: ]|[\w+.~%|-]{14}/;
/** Half of all files are named after a session, a tool call or a snapshot. The masker would double the cost of the run. */
const GENERATED =
  /^(?:[\da-f]{16}@v\d{1,6}|(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|agent-[\da-f]{1,17}|toolu_0[\dA-Za-z]{1,23})(?:\.(?:jsonl?|txt))?)$/;

const maskedName = (name: string): string =>
  MAY_HOLD_KEY.test(name) && !GENERATED.test(name) ? mask(name) : name;

/** For a path, or a sentence with paths in it. */
const maskedPath = (path: string): string => path.split("/").map(maskedName).join("/");

/** For paths that come in order, so that most have the folder of the one before. */
export function pathMasker(): (path: string) => string {
  let [folder, shownFolder] = ["", ""];
  return (path) => {
    const start = path.lastIndexOf("/") + 1;
    if (start !== folder.length || !path.startsWith(folder)) {
      folder = path.slice(0, start);
      shownFolder = maskedPath(folder);
    }
    const name = path.slice(start);
    const shown = maskedName(name);
    return shown === name && shownFolder === folder ? path : shownFolder + shown;
  };
}

function maskedValue(value: unknown): unknown {
  if (typeof value === "string") return maskedPath(value);
  if (Array.isArray(value)) return value.map(maskedValue);
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [maskedName(key), maskedValue(inner)]),
  );
}

/** The same data, with every string masked. */
export const masked = <Data>(data: Data): Data => maskedValue(data) as Data;
