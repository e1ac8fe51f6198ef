// Functions of paths and files.
import { withHome } from "../../util/paths.ts";
import { mapOptions, weightOf } from "../choice.ts";
import type { Call, Model, Models, Value } from "../evaluator/state.ts";
import { withName } from "../evaluator/tested-names.ts";
import { addRest, elementsOf, handleOf, listOf, recordOf, setField, textOf } from "../evaluator/things.ts";
import { ANY, mapText, textValue, thingValue } from "../evaluator/values.ts";
import { copyFile, runSql, writeFile } from "../files.ts";
import { variable } from "../lookup.ts";
import { isUrl, request } from "../network.ts";
import { baseName, folderOf, resolvePath, temporaryPath } from "../paths.ts";
import { readFile } from "../reading.ts";
import { removeFile } from "../startup.ts";
import { derive, holds, knownPart, transformed, UNKNOWN } from "../value.ts";
import { answered, fieldIn, pathOf, pick, type Selector, textAt } from "./arguments.ts";
import { bytes } from "./codecs.ts";
import { netrc, settingsIn } from "./data-files.ts";
import { print } from "./processes.ts";
import { joinPath } from "./text-members.ts";

export function openFile(call: Call, path: string, mode: string): Value {
  const { process } = call;
  if (isUrl(path)) return textValue(request(process.scope, path));
  if (path === "0" || path === "php://stdin") return textValue(transformed(process.scope.stdin));
  if (!/(?:^|\uFDD4)(?:[wax>]|r.?\+)/.test(mode)) return textValue(readFile(process.scope, path));
  const isRead = mode.includes("+");
  const before = isRead && !mode.startsWith("w") ? derive(readFile(process.scope, path)) : UNKNOWN;
  writeFile(process.scope, path, "", /^(?:a|r|>>)/.test(mode));
  const file = handleOf(process, "%file", before, (data) => {
    writeFile(process.scope, path, data, true);
    if (isRead) addRest(process, file, textValue(derive(data)));
  });
  setField(process, file, "name", textValue(path));
  return thingValue(file);
}

export const opens =
  (path: Selector, mode: Selector, usual = "r"): Model =>
  (call) => {
    const given = pick(call, path) ?? ANY;
    // An answer or an open file may stand in for a path.
    if (
      given.things[0]?.sink ||
      (holds(textAt(call, path), "download") && knownPart(textAt(call, path)) === "")
    )
      return given;
    const how = pick(call, mode)?.text ?? usual;
    return answered(
      call,
      openFile(call, how.startsWith("r") ? textAt(call, path) : pathOf(call, given), how),
    );
  };

const saves =
  (append: boolean): Model =>
  (call) => {
    const [target, data] = [pick(call, "0"), textAt(call, "1")];
    if (target?.text === "1") print(call.process, data);
    else if (target?.things[0]?.sink) target.things[0].sink(data);
    else
      writeFile(call.process.scope, pathOf(call, target), data, append || pick(call, "flag")?.text === "a");
    return answered(call, ANY);
  };

const memoryFile: Model = (call) => {
  const { process } = call;
  const file = handleOf(process, "%memory", textAt(call, "0", ""), (data) =>
    addRest(process, file, textValue(derive(data))),
  );
  return thingValue(file);
};

const ofPath =
  (change: (path: string, call: Call) => string): Model =>
  (call) =>
    textValue(
      mapOptions(textAt(call, "0"), (path) => change(path, call)),
      // The languages differ on a name with no folder.
      pick(call, "0")?.sure && textAt(call, "0").includes("/"),
    );

const temporary: Model = (call) =>
  textValue(
    pick(call, "dir")
      ? `${textAt(call, "dir")}/${temporaryPath(call.process.scope).slice(5)}`
      : temporaryPath(call.process.scope),
  );

const home = ({ process }: Call): string => variable(process.scope, "HOME");

export const pathFunctions: Models = {
  "path.join": (call) => joinPath(call.process, call.args.list, false),
  "path.resolve os.path.join pathlib.Path pathlib.PurePath pathlib.PosixPath File.join": (call) =>
    joinPath(call.process, call.args.list, true),
  "path.format": (call) =>
    textValue(
      `${textAt(call, "dir root", ".")}/${textAt(call, "base", textAt(call, "name") + textAt(call, "ext", ""))}`,
    ),
  "path.dirname os.path.dirname": ofPath(folderOf),
  "path.basename os.path.basename": ofPath((path) => (path.includes("/") ? baseName(path) : derive(path))),
  "url.fileURLToPath": ofPath((path) => path.replace(/^file:\/\//, "")),
  "url.pathToFileURL": ofPath((path) => `file://${path}`),
  "os.path.expanduser untildify expand-tilde File.expand_path": ofPath((path, call) =>
    withHome(path, () => home(call)),
  ),
  "os.path.expandvars": ofPath((path, { process }) =>
    path.replace(/\$\{?(\w+)\}?|%(\w+)%/g, (_, name?: string, other?: string) =>
      variable(process.scope, name ?? other ?? ""),
    ),
  ),
  "os.path.abspath os.path.realpath os.path.normpath path.normalize fs.realpath os.fspath": ofPath(
    (path) => path,
  ),
  "shutil.which which which.sync Bun.which": ofPath((name) =>
    name.includes("/") ? name : `/usr/bin/${name}`,
  ),
  "os.homedir pathlib.Path.home Dir.home": (call) => textValue(home(call)),
  "os.userInfo": (call) => thingValue(recordOf(call.process, [["homedir", textValue(home(call))]])),
  "process.cwd os.getcwd pathlib.Path.cwd Deno.cwd": ({ process }) => textValue(process.scope.cwd),
  "process.chdir os.chdir cd shelljs.cd Deno.chdir"(call) {
    call.process.scope.cwd = resolvePath(call.process.scope, textAt(call, "0"));
    return ANY;
  },
  "os.tmpdir tempfile.gettempdir": () => textValue("/tmp"),
  "tempfile.mkdtemp tempfile.mktemp tempfile.TemporaryDirectory fs.mkdtemp Deno.makeTempFile": temporary,
};

export const fileFunctions: Models = {
  "tempfile.mkstemp"(call) {
    const path = temporary(call) ?? ANY;
    return listOf(call.process, [openFile(call, path.text ?? UNKNOWN, "w"), path]);
  },
  "tempfile.NamedTemporaryFile tempfile.TemporaryFile tempfile.SpooledTemporaryFile": (call) =>
    openFile(call, temporary(call)?.text ?? UNKNOWN, "w+"),

  "builtins.open io.open codecs.open os.fdopen aiofiles.open gzip.open fs.open File.open script.open script.fopen":
    opens("0 file", "1 mode"),
  "os.open": (call) =>
    opens(
      "0",
      "",
      /WRONLY|RDWR/.test(
        call.process.module.source.text.slice(call.process.span.start, call.process.span.end),
      )
        ? "a"
        : "r",
    )(call),
  "fs.readFile fs.openAsBlob fs.readJson fs.createReadStream Bun.file Deno.readTextFile Deno.readFile File.read IO.read $.fs.read script.file_get_contents":
    opens("0", ""),
  "sqlite3.connect aiosqlite.connect better-sqlite3 bun:sqlite.Database sqlite.DatabaseSync"(call) {
    const path = textAt(call, "0 database");
    const database = handleOf(call.process, "%database", UNKNOWN);
    setField(call.process, database, "%path", textValue(path));
    const held = readFile(call.process.scope, path);
    return weightOf(held) > 1 ? textValue(held) : thingValue(database);
  },
  "%database.cursor": ({ receiver }) => receiver,
  "%database.execute %database.executemany %database.executescript %database.exec %database.run %database.prepare"(
    call,
  ) {
    runSql(call.process.scope, fieldIn(call.receiver, "%path")?.text ?? UNKNOWN, textAt(call, "0"));
    return ANY;
  },
  "fs.createWriteStream": opens("0", "flags", "w"),
  "fs.writeFile fs.write fs.writeJson fs.outputFile fs.outputJson fs.writeJSON write-file-atomic write-file-atomic.sync jsonfile.writeFile os.write Bun.write Deno.writeTextFile Deno.writeFile File.write script.file_put_contents $.fs.write":
    saves(false),
  "fs.appendFile": saves(true),
  "shelljs.echo shelljs.ShellString shelljs.cat"(call) {
    const [{ process, name }, given] = [call, textAt(call, "0")];
    return thingValue(
      handleOf(process, "%output", name.endsWith("cat") ? readFile(process.scope, given) : given),
    );
  },
  "%output.to %output.toEnd"(call) {
    const { process, name, receiver } = call;
    writeFile(process.scope, textAt(call, "0"), textOf(process, receiver), name.endsWith("End"));
    return receiver;
  },
  "fileinput.input fileinput.FileInput"(call) {
    const { process } = call;
    const given = pick(call, "0 files");
    if (!given) return textValue(transformed(process.scope.stdin));
    const paths = (given.text ? [given] : elementsOf(process, given)).map((path) => textOf(process, path));
    if (!/^(?:false|0|)$/.test(textAt(call, "inplace 1", "")))
      for (const path of paths) writeFile(process.scope, path, UNKNOWN, true);
    return textValue(derive(...paths.map((path) => readFile(process.scope, path))));
  },
  "fs.copyFile fs.rename fs.symlink fs.link fs.cp fs.copy fs.move fs.ensureSymlink shelljs.cp shelljs.mv os.link shutil.copy shutil.copy2 shutil.copyfile shutil.copytree shutil.move os.rename os.replace os.symlink"(
    call,
  ) {
    copyFile(call.process.scope, textAt(call, "0 src"), pathOf(call, pick(call, "1 dst")));
    return answered(call, ANY);
  },
  "fs.rm fs.remove fs.unlink os.remove os.unlink shutil.rmtree File.delete"(call) {
    removeFile(call.process.scope, textAt(call, "0"), /unlink|^os\.|^File\./.test(call.name));
    return answered(call, ANY);
  },
  "fs.exists fs.stat fs.lstat fs.access fs.mkdir fs.chmod fs.close os.path.exists os.path.isfile os.path.isdir os.makedirs os.chmod os.stat":
    (call) => answered(call, ANY),
  "fs.readdir os.listdir": (call) => answered(call, listOf(call.process, [ANY], false)),
  "fnmatch.filter"(call) {
    const names = elementsOf(call.process, pick(call, "0") ?? ANY);
    return listOf(
      call.process,
      names.map((name) => mapText(name, (one) => withName(one, textAt(call, "1")) ?? one)),
      false,
    );
  },
  "os.scandir": (call) => listOf(call.process, [textValue(`${textAt(call, "0", ".")}/${UNKNOWN}`)], false),
  "os.walk": (call) =>
    listOf(call.process, [listOf(call.process, [pick(call, "0") ?? ANY, ANY, ANY])], false),
  "glob.glob glob.iglob glob.sync glob.globSync fs.glob glob fast-glob fast-glob.sync fast-glob.glob globby.globby tinyglobby.glob"(
    call,
  ) {
    const given = pick(call, "0 pathname") ?? ANY;
    const patterns = given.things[0]?.items ? elementsOf(call.process, given) : [given];
    return answered(
      call,
      listOf(
        call.process,
        patterns.filter(({ text }) => !text?.startsWith("!")),
        false,
      ),
    );
  },

  "dotenv.config": ({ process }) =>
    thingValue(
      recordOf(process, [["parsed", textValue(readFile({ ...process.scope, possibly: true }, ".env"))]]),
    ),
  "netrc.netrc": netrc,
  "dotenv.dotenv_values": (call) =>
    settingsIn(call.process, readFile(call.process.scope, textAt(call, "0 dotenv_path", ".env"))),
  "configparser.ConfigParser().read"(call) {
    for (const parser of call.receiver.things)
      addRest(call.process, parser, textValue(readFile(call.process.scope, textAt(call, "0"))));
    return ANY;
  },

  "io.BytesIO io.StringIO": memoryFile,
  "Buffer.alloc Buffer.allocUnsafe": (call) => memoryFile({ ...call, args: { list: [] } }),
  "fs.read"(call) {
    const source = textAt(call, "0");
    pick(call, "1")?.things[0]?.sink?.(source === "0" ? call.process.scope.stdin : source);
    return answered(call, ANY);
  },
  "builtins.bytearray": (call) => (call.args.list.length === 0 ? memoryFile(call) : bytes(call)),
  "json.dump yaml.dump pickle.dump shutil.copyfileobj stream.pipeline"(call) {
    const { process, name, args } = call;
    const listed = name === "stream.pipeline" ? args.list[0]?.things[0]?.items : undefined;
    const [source = ANY, ...rest] = listed?.some(({ things }) => things[0]?.sink) ? listed : args.list;
    const data = textOf(process, source);
    const targets = rest.flatMap(({ things }) => things);
    if (targets.some(({ path }) => path === "sys.stdout")) print(process, data);
    for (const { sink } of targets) sink?.(data);
    return answered(call, textValue(data));
  },
};
