// The methods of texts, which also stand for paths, answers and files that are read.
import { withHome } from "../../util/paths.ts";
import { inEachWorld, mapOptions, optionsOf } from "../choice.ts";
import { callBackAmong } from "../evaluator/callbacks.ts";
import { getMember } from "../evaluator/members.ts";
import { anyTrue, compared, tested } from "../evaluator/operators.ts";
import type { Call, Model, Models, Value } from "../evaluator/state.ts";
import {
  isEntry,
  isLine,
  linesOf,
  masksValues,
  nameIn,
  partBesidePassword,
  pickedFrom,
  valueInLine,
  withoutMasked,
} from "../evaluator/stores.ts";
import { addRest, elementsOf, listOf, setField, textOf } from "../evaluator/things.ts";
import { ANY, joinAll, make, mapText, textValue } from "../evaluator/values.ts";
import { copyFile, unpackInto, writeFile } from "../files.ts";
import { EVERY_MATCH } from "../form/build.ts";
import { variable } from "../lookup.ts";
import { folderOf } from "../paths.ts";
import { decoded, packed } from "../programs/coders.ts";
import { readFile } from "../reading.ts";
import { removeFile } from "../startup.ts";
import {
  bounded,
  derive,
  fieldOf,
  holds,
  hole,
  isFromKeyFile,
  isKnown,
  isTracked,
  knownPart,
  LONGEST_VALUE,
  parsedData,
  transformed,
  UNKNOWN,
} from "../value.ts";
import { pathOf, pick, textAt } from "./arguments.ts";
import { openFile } from "./files.ts";
import { matched, substituted } from "./patterns.ts";
import { joinPath } from "./text-members.ts";

const own = ({ receiver }: Call): string => receiver.text ?? UNKNOWN;

const changes =
  (change: (text: string, call: Call) => string): Model =>
  (call) =>
    own(call) === UNKNOWN
      ? call.receiver
      : mapText(call.receiver, (text) => change(text, call), call.args.list.length === 0);

const tests =
  (test: (text: string, pattern: string) => boolean): Model =>
  (call) => {
    const given = pick(call, "0") ?? ANY;
    const patterns = given.things[0]?.items ? elementsOf(call.process, given) : [given];
    return anyTrue(
      call.process,
      patterns.map((pattern) =>
        compared(call.process, call.receiver, pattern, call.name, (one, other) => tested(one, other, test)),
      ),
    );
  };

function split(call: Call): Value {
  const { process, receiver, name } = call;
  const separator = name.endsWith("lines") ? "\n" : textAt(call, "0 sep", " ");
  const text = own(call);
  const isByLine = /\n|\\n/.test(separator);
  const options = optionsOf(text, process.scope.assumed).map((option) => option.text);
  if (options.some(isLine) && !isByLine) {
    const [key, value] = [nameIn, valueInLine].map((part) =>
      mapText(receiver, (one) => (isLine(one) ? part(one) : UNKNOWN)),
    ) as [Value, Value];
    return listOf(process, name.endsWith("partition") ? [key, ANY, value] : [key, value]);
  }
  if (
    options.every((one) => knownPart(one) !== "") &&
    isKnown(separator) &&
    !separator.startsWith("</") &&
    options.length <= 4
  ) {
    const lists = options.map((one) => {
      const parts = separator === " " ? one.trim().split(/\s+/) : one.split(separator, 200);
      const list = listOf(
        process,
        separator === "" ? [ANY] : parts.map((part) => textValue(part)),
        name === "split" && separator !== "",
      );
      if (separator === "" && one.length > 8 && list.things[0])
        setField(
          process,
          list.things[0],
          "%letters",
          textValue(isKnown(one) ? hole("decoded") : derive(one)),
        );
      return list;
    });
    return joinAll(lists);
  }
  if (text === UNKNOWN) return ANY;
  const outer = partBesidePassword(text, separator);
  if (outer)
    return listOf(
      process,
      outer === "first" ? [ANY, ...Array(3).fill(textValue(derive(text)))] : [textValue(derive(text)), ANY],
    );
  const list = listOf(process, []);
  const part = isByLine
    ? linesOf(process.scope, text)
    : mapOptions(text, (one) => (isFromKeyFile(one) ? fieldOf(one) : derive(one)));
  if (list.things[0]) addRest(process, list.things[0], textValue(part));
  return list;
}

const PLACEHOLDER = /\$?\{\{? ?(\w{1,40}) ?\}\}?/g;

/** A template whose placeholders are looked up by a function. */
function filledIn(call: Call): Value | undefined {
  const { process, receiver } = call;
  if (!/\{.*\(/.test(textAt(call, "0").slice(0, 80)) || own(call).search(PLACEHOLDER) < 0) return undefined;
  const fill = (...found: string[]): string =>
    textOf(
      process,
      process.apply(pick(call, "1") ?? ANY, { list: found.slice(0, 2).map((part) => textValue(part)) }),
    );
  return mapText(receiver, (text) =>
    bounded(text.slice(0, 4000).replace(PLACEHOLDER, fill) + text.slice(4000)),
  );
}

/** A pattern for the ending of a file's name. Its group holds as much of that as is written out. */
const ENDING = /^<\/(?:\(\?[gi]\))*\\\.(\w*)[^|/]{0,30}\$\/>$/;

const withEnding = (name: string, ending: string, by: string): string =>
  name.includes(`.${ending}`, name.lastIndexOf(".")) || !isKnown(name.slice(-1))
    ? name.replace(/\.\w+$|$/, () => by)
    : name;

function replace(call: Call): Value | undefined {
  const { process, args } = call;
  if (args.list.length === 1 && call.name === "replace") return moves(call);
  if (pick(call, "1")?.things.length) return filledIn(call);
  const [pattern, replacement] = [textAt(call, "0"), textAt(call, "1")];
  return textValue(
    inEachWorld([own(call), replacement], process.scope.assumed, ([text = "", by = ""]) => {
      if (pattern.startsWith(isLine(text) ? "</" : `</${EVERY_MATCH}`) && masksValues(text, pattern, by))
        return UNKNOWN;
      if (isLine(text) || isFromKeyFile(text)) return pattern.endsWith("=") ? UNKNOWN : text;
      if (
        pattern.startsWith("</") &&
        withoutMasked(text, pattern, by) !== text &&
        (pattern.includes(EVERY_MATCH) || /[+*}]\/>$/.test(pattern))
      )
        return withoutMasked(text, pattern, by);
      const [, ending] = ENDING.exec(pattern) ?? [];
      if (ending !== undefined && !isTracked(text)) return withEnding(text, ending, by);
      const plain =
        /^<\/(?:\(\?[gi]\))*\^?([\w~]+|\\\{\\\{\w+\\\}\\\})\/>$/.exec(pattern)?.[1]?.replaceAll("\\", "") ??
        pattern;
      if (
        (isKnown(plain) || isTracked(plain)) &&
        plain !== "" &&
        text.includes(plain) &&
        text.length * by.length < LONGEST_VALUE * 4
      )
        return bounded(text.replaceAll(plain, () => by));
      return knownPart(text) === "" && by !== "" ? derive(text, by) : text;
    }),
  );
}

function moves(call: Call): Value {
  copyFile(call.process.scope, own(call), pathOf(call, pick(call, "0")));
  return ANY;
}

/** A field of `str.format`: an argument, the members to take from it, and how to show it. */
const FIELD = /\{(\w{0,40})((?:\.\w{1,40}|\[\w{1,40}\]){0,4})(?:[:!][^{}]{0,20})?\}/g;

const format: Model = ({ process, receiver, args }) =>
  mapText(receiver, (text) => {
    const values = [...args.list];
    const spread = (key: string): Value =>
      mapText(args.more ?? ANY, (one) => pickedFrom(one, key, (name) => variable(process.scope, name)));
    const fill = (key: string): Value =>
      args.named?.get(key) ?? (key === "" ? values.shift() : args.list[Number(key)]) ?? spread(key);
    return bounded(
      text.replace(FIELD, (_, key: string, members: string) =>
        textOf(
          process,
          (members.match(/\w+/g) ?? []).reduce(
            (owner, name) => getMember(process, owner, textValue(name)),
            fill(key),
          ),
        ),
      ),
    );
  });

const isPattern = ({ text = "" }: Value): boolean => /^<\/.*\/>$/s.test(text);

export const textMethods: Models = {
  "strip trim rstrip lstrip trimEnd trimStart chomp": changes((text) => text.trim()),
  "lower toLowerCase casefold": changes((text) => text.toLowerCase()),
  "upper toUpperCase": changes((text) => text.toUpperCase()),
  "encode decode resolve absolute as_posix valueOf normalize result getvalue get_frozen_credentials read text arrayBuffer blob bytes getReader getresponse recv recvfrom readline readFile createReadStream setEncoding resume unref fileno makefile to_i to_s wait as_string as_bytes getBuffer toBuffer iter_content iter_bytes output removesuffix raise_for_status":
    ({ receiver }) => receiver,
  // A database of secrets gives them as rows.
  "cursor execute fetchall fetchone fetchmany prepare all": (call) =>
    holds(own(call), "store") ? call.receiver : undefined,
  json: (call) => textValue(transformed(parsedData(own(call)))),
  "toString hex": (call) =>
    call.name === "hex" || /^(?:base64|hex)/.test(textAt(call, "0", ""))
      ? mapText(call.receiver, packed)
      : call.receiver,
  "unpack unpack1": (call) => (/^m0?$/.test(textAt(call, "0")) ? mapText(call.receiver, decoded) : undefined),
  "split rsplit partition rpartition splitlines readlines iter_lines": split,
  "replace replaceAll": replace,
  sub: (call) =>
    isPattern(call.receiver) && !pick(call, "2 count") && pick(call, "0")?.things.length === 0
      ? substituted(textAt(call, "1 string"), own(call), textAt(call, "0"))
      : undefined,
  removeprefix: changes((text) => (isLine(text) ? valueInLine(text) : text)),
  format,
  "format_map substitute safe_substitute": (call) =>
    mapText(call.receiver, (text) =>
      bounded(
        text.replace(
          call.name === "format_map" ? /\{(\w{1,40})\}/g : /\$\{?(\w{1,40})\}?/g,
          (_, key: string) =>
            textOf(
              call.process,
              call.args.named?.get(key) ?? getMember(call.process, pick(call, "0") ?? ANY, textValue(key)),
            ),
        ),
      ),
    ),
  "startswith startsWith": tests((text, pattern) => text.startsWith(pattern)),
  "endswith endsWith": tests((text, pattern) => text.endsWith(pattern)),
  "test exec search fullmatch match matchAll"(call) {
    const given = pick(call, "0") ?? ANY;
    const isReversed =
      call.name === "test" || call.name === "exec" || (isPattern(call.receiver) && !isPattern(given));
    const [subject, pattern] = isReversed ? [given, call.receiver] : [call.receiver, given];
    if (given.things.some(({ closure }) => closure)) return undefined;
    if (call.name !== "test" || subject.given) return matched(call, subject, pattern);
    return optionsOf(subject.text ?? "").some(({ text }) => isEntry(text))
      ? compared(call.process, subject, pattern, "matches", () => undefined)
      : ANY;
  },
  "sections options has_section has_option indexOf lastIndexOf index rfind count exists is_file is_dir stat mkdir chmod isdigit localeCompare close"({
    process,
    args,
  }) {
    callBackAmong(process, args.list);
    return ANY;
  },

  expanduser: changes((text, { process }) => withHome(text, () => variable(process.scope, "HOME"))),
  joinpath: (call) => joinPath(call.process, [call.receiver, ...call.args.list], true),
  with_name: (call) => textValue(`${folderOf(own(call))}/${textAt(call, "0")}`),
  with_suffix: changes((text, call) => text.replace(/(?<=\w)\.\w+$|$/, () => textAt(call, "0"))),
  "glob rglob iterdir": (call) =>
    listOf(call.process, [textValue(`${own(call)}/${textAt(call, "0", "*")}`)], false),
  "read_text read_bytes": (call) => textValue(readFile(call.process.scope, own(call))),
  open: (call) =>
    call.process.language === "python" && !holds(own(call), "download")
      ? openFile(call, pathOf(call, call.receiver), textAt(call, "0 mode", "r"))
      : undefined,
  "write_text write_bytes"(call) {
    writeFile(call.process.scope, pathOf(call, call.receiver), textAt(call, "0 data"));
    return ANY;
  },
  // Bun's files are both read and written.
  "write writer"(call) {
    const path = call.process.scope.run.unreadFiles.get(own(call));
    if (path === undefined || call.process.language !== "javascript") return undefined;
    const file = openFile(call, path, "w");
    file.things[0]?.sink?.(call.name === "write" ? textAt(call, "0") : "");
    return file;
  },
  rename: moves,
  symlink_to(call) {
    copyFile(call.process.scope, textAt(call, "0"), own(call));
    return ANY;
  },
  unlink(call) {
    removeFile(call.process.scope, own(call), true);
    return ANY;
  },
  "extractall extractAllTo extract"(call) {
    unpackInto(
      call.process.scope,
      textAt(call, call.name === "extract" ? "path 1" : "path 0", "."),
      own(call),
    );
    return ANY;
  },
  fdopen(call) {
    call.process.socketIsInput ||= holds(textAt(call, "0"), "socket");
    return ANY;
  },
  communicate: ({ process, receiver }) => listOf(process, [make(receiver.text ?? UNKNOWN, [], false), ANY]),
};
