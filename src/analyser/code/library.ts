// What the standard and common libraries of the scripting languages do.
import { executeFiles, executeValue, runCode, runFile } from "../execute.ts";
import { folderOf, resolvePath } from "../files.ts";
import { invoke } from "../invoke.ts";
import { connect, isUrl, received, request, send, skipCertificateCheck } from "../network.ts";
import { lookupIn } from "../options.ts";
import { isStartupKey } from "../places.ts";
import { dataIn, decoded } from "../programs/coders.ts";
import { keychainEntry } from "../programs/system.ts";
import { childScope } from "../scope.ts";
import { changeStartup } from "../startup.ts";
import { asCredential, withoutUnlisted } from "../stray-keys.ts";
import {
  bounded,
  derive,
  EVERY_VARIABLE,
  environmentDump,
  holds,
  hole,
  holesOf,
  isKnown,
  isTracked,
  knownPart,
  parsedData,
  secret,
  show,
  UNKNOWN,
} from "../value.ts";
import { fileFunctions } from "./file-library.ts";
import { environmentValue, isEnvironment, memberOf } from "./members.ts";
import { requireModule } from "./modules.ts";
import {
  type Arguments,
  containerText,
  isCharacterCodes,
  joined,
  type LibraryFunction,
  likeliest,
  type Module,
  recordOf,
  type Thing,
  textAt,
  thing,
  withMethods,
} from "./things.ts";

/** A keyword argument, or a field of an object of options. */
function option({ list, named }: Arguments, ...names: string[]): Thing | undefined {
  for (const name of names) {
    const found = named.get(name) ?? list.find(({ fields }) => fields?.has(name))?.fields?.get(name);
    if (found) return found;
  }
  return undefined;
}

const everything = ({ list, named }: Arguments): string => containerText([...list, ...named.values()]);

function http(module: Module, args: Arguments): Thing {
  const { scope } = module;
  const [first = thing(), second] = args.list;
  // A request object that was built earlier.
  if (first.sink && !first.fields?.has("socket")) {
    first.sink(everything({ list: args.list.slice(1), named: args.named }));
    return first;
  }
  const target =
    (first.fields ? option(args, "url", "hostname", "host", "baseURL") : undefined) ??
    args.named.get("url") ??
    (/^[A-Z]+$/.test(first.text) && second ? second : first);
  const isLocal =
    option(args, "socketPath") !== undefined ||
    (target.fields !== undefined && option(args, "port") !== undefined);
  const address = isLocal ? "localhost" : target.fields ? UNKNOWN : target.text;
  if (option(args, "verify", "rejectUnauthorized", "context", "agent", "httpsAgent")?.text === "false")
    skipCertificateCheck(scope, [address]);
  const data = option(args, "data", "body", "content", "json", "params");
  const logIn = option(args, "headers", "auth")?.text ?? "";
  const body = data?.fields
    ? Array.from(data.fields, ([name, { text }]) => `${name}=${text.slice(0, 500)}`).join("&")
    : (data?.text ?? "");
  return {
    text: request(
      scope,
      address,
      `${body}\n${holds(logIn, "token") ? asCredential(everything(args)) : everything(args)}`,
    ),
    sink: (data) => send(scope, address, data),
  };
}

/** A client with an address of its own is one long request. Any other stands for its library. */
function client(module: Module, args: Arguments, library: string): Thing {
  const base = option(args, "base_url", "baseURL", "prefixUrl");
  if (base) return http(module, { ...args, list: [base, ...args.list] });
  return { ...thing(), path: library, fields: new Map([["headers", recordOf(new Map())], ...args.named]) };
}

export function openSocket({ scope, process }: Module, list: readonly Thing[]): Thing {
  const parts = list.flatMap(
    (part) => part.items ?? part.fields?.get("host") ?? (part.fields || part.call ? [] : part),
  );
  const address =
    parts.find(({ text }) => !/^\d+$/.test(text) && knownPart(text) !== "")?.text ??
    (parts.length > 1 ? UNKNOWN : "localhost");
  process.socket = address;
  return { text: received("socket", address), sink: (data) => connect(scope, address, data) };
}

/** Starts a line through a shell, or a program with its arguments. */
function start(module: Module, args: Arguments, usesShell: boolean): Thing {
  const { scope, process } = module;
  const [first = args.named.get("args") ?? thing(), ...rest] = args.list;
  const stdin = option(args, "input", "stdin")?.text ?? UNKNOWN;
  const cwd = option(args, "cwd")?.text;
  const words = (
    first.items ?? [
      first,
      ...rest.flatMap(
        (arg) => arg.items ?? (module.language === "javascript" && !arg.fields && !arg.call ? arg : []),
      ),
    ]
  ).map(({ text }) => text);
  const viaShell = usesShell || /^true$|sh$/.test(option(args, "shell")?.text ?? "");
  const { origin } = scope;
  function run(input: string): string {
    const child = childScope(scope, {
      origin,
      stdin: input,
      cwd: cwd === undefined ? scope.cwd : resolvePath(scope, cwd),
    });
    return viaShell ? runCode(child, "posix", bounded(words.join(" "))) : invoke(child, words);
  }
  const output = run(stdin);
  if (process.socketIsInput || holds(output, "shell") || /^\S*sh -i\b/.test(words[0] ?? ""))
    process.startsShell = origin;
  return { text: withoutUnlisted(output), sink: (data) => isTracked(data) && run(data) };
}

function runText(module: Module, args: Arguments): Thing {
  const code = args.list.findLast(({ fields }) => !fields)?.text ?? UNKNOWN;
  runCode(childScope(module.scope), module.language, module.language === "python" ? textAt(args, 0) : code);
  return thing();
}

function print({ process }: Module, args: Arguments): Thing {
  const text = joined(args.list, " ");
  const file = args.named.get("file");
  process.printsAssignments ||= /^(?:export )?\w*=(?!=)/.test(knownPart(text.slice(0, 300)));
  if (file) file.sink?.(text);
  else if (isTracked(text)) process.printed = derive(process.printed, text);
  return thing();
}

function buffer(_: Module, args: Arguments): Thing {
  const text = textAt(args, 0);
  return thing(/^(?:base64|hex|rot.?13)/.test(textAt(args, 1)) ? decoded(text) : text);
}

const same: LibraryFunction = (_, { list }) => list[0] ?? thing();

const shared: Readonly<Record<string, LibraryFunction>> = {
  "fetch axios axios.get axios.post axios.put axios.patch axios.request got got.get got.post ky.get ky.post undici.fetch undici.request http.get http.request https.get https.request $.http.fetch Request WebSocket ws ws.WebSocket requests.get requests.post requests.put requests.patch requests.request httpx.get httpx.post httpx.put httpx.request httpx.stream urllib3.request urllib.request.urlopen urllib.request.Request urllib.urlopen urllib2.urlopen urllib2.Request http.client.HTTPSConnection http.client.HTTPConnection navigator.sendBeacon ftplib.FTP ftplib.FTP_TLS HTTP.Tiny.new.get HTTP.Tiny.new.post LWP.UserAgent.new.get LWP.UserAgent.new.post smtplib.SMTP smtplib.SMTP_SSL Net.HTTP.get Net.HTTP.post Net.HTTP.post_form URI.open LWP.Simple.get":
    http,
  "requests.Session httpx.Client httpx.AsyncClient aiohttp.ClientSession urllib3.PoolManager HTTP.Tiny.new LWP.UserAgent.new":
    (module, args) => client(module, args, "requests"),
  "axios.create got.extend ky.create": (module, args) => client(module, args, "axios"),
  "https.Agent": (_, args) => option(args, "rejectUnauthorized") ?? thing(),
  "ssl._create_unverified_context": () => thing("false"),
  "socket.socket net.Socket": () => ({ text: UNKNOWN, fields: new Map([["socket", thing()]]) }),
  "socket.create_connection net.connect net.createConnection tls.connect TCPSocket.new TCPSocket.open fsockopen IO.Socket.INET IO.Socket.INET.new inet_aton":
    (module, args) => openSocket(module, args.list),
  "dgram.createSocket": ({ scope }) =>
    withMethods("send", (args) => {
      send(
        scope,
        args.list.findLast(({ text }) => knownPart(text).includes("."))?.text ?? "localhost",
        textAt(args, 0),
      );
      return thing();
    }),
  "winreg.OpenKey winreg.CreateKey": (_, args) => thing(textAt(args, 1)),
  "winreg.SetValueEx winreg.SetValue"({ scope }, args) {
    if (isStartupKey(textAt(args, 0))) changeStartup(scope, show(textAt(args, 0)));
    return thing();
  },
  "socket.gethostbyname dns.lookup dns.resolve"({ scope }, args) {
    send(scope, textAt(args, 0), "");
    return thing();
  },
  "os.dup2"({ process }, args) {
    process.socketIsInput ||= holesOf(textAt(args, 0), "socket").length > 0;
    return thing();
  },

  "eval Function vm.runInThisContext vm.runInNewContext vm.runInContext vm.Script instance_eval": runText,
  "os.system os.popen subprocess.getoutput asyncio.create_subprocess_shell child_process.exec .execSync shelljs.exec execa.execaCommand Bun.$ bun.$ zx.$":
    (module, args) => start(module, args, true),
  "subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen pty.spawn child_process.spawn child_process.execFile .spawnSync .execFileSync execa execa.execa Bun.spawn Bun.spawnSync $.process.run":
    (module, args) => start(module, args, false),
  // Loading a pickle runs whatever it names.
  "pickle.loads pickle.load dill.loads cloudpickle.loads Marshal.load"({ scope }, args) {
    if (holds(textAt(args, 0), "download")) executeValue(scope, derive(textAt(args, 0)));
    return thing();
  },
  "os.execv os.execvp os.execve os.execvpe": (module, args) =>
    start(module, { ...args, list: args.list.slice(1) }, false),
  "child_process.fork runpy.run_path": ({ scope, language }, args) =>
    thing(runFile(scope, textAt(args, 0), { language })),
  "importlib.util.spec_from_file_location ctypes.CDLL worker_threads.Worker"({ scope }, args) {
    const target = args.list.findLast(({ fields }) => !fields)?.text ?? UNKNOWN;
    return thing(option(args, "eval") ? runCode(scope, "javascript", target) : executeFiles(scope, [target]));
  },
  import(module, args) {
    const name = textAt(args, 0);
    if (!isUrl(name) && !name.startsWith("data:")) return requireModule(module, name);
    return thing(
      runCode(module.scope, "javascript", isUrl(name) ? received("download", name) : dataIn(name)),
    );
  },
  "require __import__ importlib.import_module": (module, args) => requireModule(module, textAt(args, 0)),
  "threading.Thread multiprocessing.Process"(_, { named }) {
    named.get("target")?.call?.({ list: named.get("args")?.items ?? [], named: new Map() });
    return thing();
  },
  "module.createRequire": () => ({ ...thing(), path: "require" }),
  "sys.path.insert sys.path.append"({ process }, { list }) {
    process.searchPath.push(list.at(-1)?.text ?? UNKNOWN);
    return thing();
  },

  "atob base64.b64decode base64.urlsafe_b64decode base64.b32decode base64.b85decode base64.a85decode base64.b16decode base64.decodebytes bytes.fromhex binascii.unhexlify binascii.a2b_base64 marshal.loads base64_decode str_rot13 hex2bin decode_base64 MIME.Base64.decode_base64 Base64.decode64 Base64.strict_decode64 Base64.urlsafe_decode64":
    (_, args) => thing(decoded(textAt(args, 0))),
  "crypto.createDecipheriv crypto.createDecipher": () => thing(hole("decoded")),
  "Buffer.from Buffer codecs.decode": buffer,
  "String.fromCharCode": (_, { list }) =>
    thing(list.length > 3 && list.every(({ text }) => isKnown(text)) ? hole("decoded") : UNKNOWN),
  "str String compile dict list sorted Object.entries Object.fromEntries Object.values structuredClone Promise.resolve Promise.all util.promisify url.fileURLToPath url.pathToFileURL os.path.abspath os.path.realpath os.path.expanduser os.path.normpath File.expand_path path.normalize .realpathSync Object.getPrototypeOf stream.Readable.fromWeb Uint8Array URI URI.parse shlex.quote urllib.parse.urlparse":
    same,
  "JSON.parse json.loads json.load yaml.safe_load yaml.load tomllib.load": (_, args) =>
    thing(derive(parsedData(textAt(args, 0)))),
  "JSON.stringify json.dumps json_encode repr btoa base64.b64encode base64.urlsafe_b64encode base64_encode Base64.encode64 encodeURIComponent urllib.parse.quote urllib.parse.urlencode querystring.stringify URLSearchParams zlib.compress gzip.compress .gzipSync":
    (_, args) => thing(derive(textAt(args, 0))),
  "zlib.decompress gzip.decompress lzma.decompress bz2.decompress .gunzipSync .inflateSync gzinflate"(
    _,
    args,
  ) {
    const packed = textAt(args, 0);
    return thing(isKnown(packed) ? decoded(packed) : derive(packed));
  },
  "bytes bytearray": (_, { list: [first = thing()] }) =>
    isCharacterCodes(first) ? thing(hole("decoded")) : first,
  pack: (_, args) => thing(textAt(args, 0) === "H*" ? decoded(textAt(args, 1)) : UNKNOWN),
  map: (_, { list: [convert, codes] }) =>
    thing(convert?.path === "chr" && codes && isCharacterCodes(codes) ? hole("decoded") : UNKNOWN),
  "Buffer.concat": (_, { list }) => thing(derive(...(list[0]?.items ?? []).map(({ text }) => text))),
  "Object.keys": (_, { list: [owner] }) => thing(owner && isEnvironment(owner) ? EVERY_VARIABLE : UNKNOWN),
  "Object.assign": (_, args) => thing(everything(args)),
  "shlex.split": (_, args) => ({ text: UNKNOWN, items: ["sh", "-c", textAt(args, 0)].map(thing) }),
  sprintf: same,
  "FormData Headers Blob File email.mime.text.MIMEText email.mime.application.MIMEApplication": (_, args) =>
    thing(everything(args)),
  URL(_, args) {
    const [target, base] = [textAt(args, 0), args.list[1]?.text];
    if (base === undefined || target.includes("://")) return thing(target);
    return thing(base.startsWith("/") ? `${folderOf(base)}/${target}` : `${base}/${target}`);
  },

  "os.getenv getenv $.env.get": (module, args) =>
    args.list.length === 0
      ? thing(environmentDump())
      : likeliest(environmentValue(module, textAt(args, 0)), args.list[1] ?? thing()),
  "boto3.Session boto3.session.Session botocore.session.get_session": () =>
    withMethods("get_credentials", () => thing(secret("token", "the AWS credentials", "AWS"))),
  "keyring.get_password keytar.getPassword": (_, { list }) =>
    thing(keychainEntry(list.map(({ text }) => text))),
  "dataclasses.asdict vars": (module, { list }) => memberOf(module, list[0] ?? thing(), "__dict__"),
  getattr: (module, args) => memberOf(module, args.list[0] ?? thing(), textAt(args, 1)),
  "print puts echo console.log process.stdout.write sys.stdout.write": print,
};

const sharedFunction = lookupIn(() => [shared, fileFunctions]);

export function libraryFunction({ language }: Module, path: string): LibraryFunction | undefined {
  if (path === "") return undefined;
  if (language === "python" && path === "exec") return runText;
  if (language !== "python" && language !== "javascript") {
    if (path === "get") return http;
    if (/^(?:system|exec|spawn|shell_exec|passthru|popen|proc_open|IO\.popen)$/.test(path)) {
      return (module, args) => start(module, args, true);
    }
  }
  // After `from urllib.request import *`.
  if (language === "python" && /^url(?:open|retrieve)$/.test(path))
    return sharedFunction(`urllib.request.${path}`);
  // In JavaScript these are whatever the script or its page makes them.
  if (language === "javascript" && /^(?:open|print|compile|list|str)$/.test(path)) return undefined;
  return (
    sharedFunction(path) ??
    (path.endsWith("Sync") ? sharedFunction(path.slice(path.lastIndexOf("."))) : undefined)
  );
}
