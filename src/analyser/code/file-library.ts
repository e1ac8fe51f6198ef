import { copyFile, folderOf, readFile, readTree, temporaryPath, unpackInto, writeFile } from "../files.ts";
import { isUrl, request } from "../network.ts";
import { pack } from "../programs/files.ts";
import { distinctUnknown, type Scope, variable } from "../scope.ts";
import { removeFile } from "../startup.ts";
import { derive, fieldOf, holds, knownPart, UNKNOWN } from "../value.ts";
import {
  type Arguments,
  joined,
  type LibraryFunction,
  listOf,
  type Module,
  type Thing,
  textAt,
  thing,
  withMethods,
} from "./things.ts";

/** A path about to be written. If it is unknown, this one value stands for the file from now on. */
function targetAt(scope: Scope, { list }: Arguments, index: number): string {
  const target = list[index] ?? thing();
  if (target.text === UNKNOWN) target.text = distinctUnknown(scope);
  return target.text;
}

export function openFile(scope: Scope, path: string, mode: string): Thing {
  if (isUrl(path)) return thing(request(scope, path));
  if (!/^[wax>]|^r.?\+/.test(mode)) return thing(readFile(scope, path));
  writeFile(scope, path, "", /^(?:a|r|>>)/.test(mode));
  return {
    text: UNKNOWN,
    fields: new Map([["name", thing(path)]]),
    sink: (data) => writeFile(scope, path, data, true),
  };
}

function save(append: boolean): LibraryFunction {
  return ({ scope }, args) => {
    writeFile(scope, targetAt(scope, args, 0), textAt(args, 1), append);
    return thing();
  };
}

const modeOf = ({ list, named }: Arguments): string => (named.get("mode") ?? list[1])?.text ?? "r";

function open({ scope }: Module, args: Arguments): Thing {
  const isAnswer = holds(textAt(args, 0), "download") && knownPart(textAt(args, 0)) === "";
  return isAnswer ? thing(textAt(args, 0)) : openFile(scope, targetAt(scope, args, 0), modeOf(args));
}

function memoryFile(_: Module, args: Arguments): Thing {
  const file = thing(textAt(args, 0));
  file.sink = (data) => {
    file.text = derive(file.text, data);
  };
  return file;
}

/** An archive that is being written is given the names of files, not their contents. */
function archive(module: Module, args: Arguments): Thing {
  const given = args.named.get("fileobj") ?? (args.list[0]?.sink && args.list[0]);
  const file = given ?? open(module, args);
  if (!/^[wax]/.test(modeOf(args))) return file;
  return withMethods("add write", (added) => {
    file.sink?.(readTree(module.scope, textAt(added, 0)));
    return thing();
  });
}

export const fileFunctions: Readonly<Record<string, LibraryFunction>> = {
  "urllib.request.urlretrieve urllib.urlretrieve getstore"({ scope }, args) {
    const path = targetAt(scope, args, 1);
    writeFile(scope, path, request(scope, textAt(args, 0)));
    return { text: UNKNOWN, items: [thing(path)] };
  },
  "io.BytesIO io.StringIO": memoryFile,
  "tarfile.open zipfile.ZipFile": archive,
  "os.walk": (_, { list: [folder = thing()] }) => listOf([listOf([folder, thing(), thing()])]),
  "os.homedir pathlib.Path.home Dir.home": ({ scope }) => thing(variable(scope, "HOME")),
  "process.cwd os.getcwd pathlib.Path.cwd": ({ scope }) => thing(scope.cwd),
  "os.tmpdir tempfile.gettempdir": () => thing("/tmp"),
  "tempfile.mkdtemp tempfile.mktemp .mkdtempSync": ({ scope }) => thing(temporaryPath(scope)),
  "tempfile.NamedTemporaryFile": ({ scope }) => openFile(scope, temporaryPath(scope), "w"),
  "path.join path.resolve os.path.join pathlib.Path File.join": (_, { list }) => thing(joined(list, "/")),
  "path.dirname os.path.dirname": (_, args) => thing(folderOf(textAt(args, 0))),
  "os.path.expandvars": ({ scope }, args) =>
    thing(textAt(args, 0).replace(/^\$\{?HOME\}?/, () => variable(scope, "HOME"))),
  "open io.open File.open .openSync": open,
  "fs.readFile .readFileSync fs.createReadStream Bun.file Deno.readTextFile File.read IO.read $.fs.read file_get_contents":
    ({ scope }, args) =>
      textAt(args, 0) === "0" ? thing(derive(scope.stdin)) : openFile(scope, textAt(args, 0), "r"),
  "dotenv.config": ({ scope }) => ({
    text: UNKNOWN,
    fields: new Map([["parsed", thing(readFile(scope, ".env"))]]),
  }),
  "dotenv.parse": (_, args) => thing(fieldOf(textAt(args, 0))),
  "dotenv.dotenv_values": ({ scope }, { list }) => thing(readFile(scope, list[0]?.text ?? ".env")),
  "glob.glob glob.iglob glob.sync .globSync": (_, { list }) => listOf(list.slice(0, 1)),
  "fs.createWriteStream": ({ scope }, args) => openFile(scope, targetAt(scope, args, 0), "w"),
  "fs.writeFile .writeFileSync fs.writeJson .writeJsonSync Bun.write Deno.writeTextFile File.write file_put_contents $.fs.write":
    save(false),
  "fs.appendFile .appendFileSync": save(true),
  "fs.copyFile .copyFileSync fs.rename .renameSync .symlinkSync .cpSync shutil.copy shutil.copy2 shutil.copyfile shutil.move os.rename os.replace os.symlink"(
    { scope },
    args,
  ) {
    copyFile(scope, textAt(args, 0), targetAt(scope, args, 1));
    return thing();
  },
  "fs.rm .rmSync fs.unlink .unlinkSync os.remove os.unlink shutil.rmtree File.delete"({ scope }, args) {
    removeFile(scope, textAt(args, 0));
    return thing();
  },
  "shutil.make_archive"({ scope }, args) {
    const archive = `${textAt(args, 0)}.${textAt(args, 1).replace("gztar", "tar.gz")}`;
    pack(scope, archive, [(args.named.get("root_dir") ?? args.list[2])?.text ?? "."]);
    return thing(archive);
  },
  "shutil.unpack_archive"({ scope }, args) {
    unpackInto(scope, args.list[1]?.text ?? ".", readFile(scope, textAt(args, 0)));
    return thing();
  },
  "json.dump shutil.copyfileobj stream.pipeline"(_, args) {
    args.list.findLast(({ sink }) => sink)?.sink?.(derive(textAt(args, 0)));
    return thing();
  },
};
