// Functions that make requests or open connections.
import { anyOf, FALSE, hasChoice, mapOptions, optionsOf } from "../choice.ts";
import { callBack, callBackAmong } from "../evaluator/callbacks.ts";
import { copyFields, libraryAt } from "../evaluator/members.ts";
import type { Call, Model, Models, Process, Value } from "../evaluator/state.ts";
import {
  addRest,
  elementsOf,
  fieldValue,
  handleOf,
  listOf,
  nativeOf,
  newThing,
  recordOf,
  setField,
  textOf,
} from "../evaluator/things.ts";
import { ANY, make, textValue, thingValue } from "../evaluator/values.ts";
import { writeFile } from "../files.ts";
import { connect, isUrl, received, request, send, skipCertificateCheck } from "../network.ts";
import { among } from "../options.ts";
import { temporaryPath } from "../paths.ts";
import { asCredential } from "../payload.ts";
import { readFile } from "../reading.ts";
import { holds, isFromKeyFile, isKnown, knownPart, replaceHoles, startsUnknown, UNKNOWN } from "../value.ts";
import { allOf, answered, fieldIn, pathOf, pick, type Selector, textAt } from "./arguments.ts";
import { UNVERIFIED } from "./globals.ts";

export interface RequestRow {
  /** The argument with the address. A record of options there is looked into. */
  readonly address?: Selector;
  /** The places of the arguments that are sent whole, whatever their fields are called. */
  readonly bodies?: readonly number[];
  /** Where it goes if no address is given, and what the library adds to the address. */
  readonly host?: string;
  readonly path?: string;
  /** The arguments that name a file to send, and a file to save the answer in. */
  readonly uploads?: Selector;
  readonly saves?: Selector;
  /** It gives an object that more can be sent through. */
  readonly staysOpen?: boolean;
}

/** The address of a socket on this machine. */
const LOCAL = "/";

/** Marks a client whose methods take a record of options where others take the body. */
const TAKES_OPTIONS = "%options";

/** A request takes from it only the cookies of the host that it asks. */
export const COOKIE_JAR = "%cookies";

const LOG_IN =
  "headers auth cookies default_headers defaultHeaders api_key apiKey authToken auth_token token user password";
const NOT_SENT =
  "url uri hostname host port path protocol method baseURL base_url prefixUrl timeout signal agent httpsAgent cert key ca verify context proxies proxy stream env";

export function addressIn(process: Process, value: Value): string {
  const records = value.things.filter(({ kind }) => kind === "record" || kind === "instance");
  if (records.length === 0) return textOf(process, value.things[0]?.items?.[0] ?? value);
  const written = value.text?.includes("://") ? [value.text] : [];
  return anyOf(
    written.concat(
      records.map((thing) => {
        const field = (names: string): string | undefined => {
          const found = names.split(" ").flatMap((name) => fieldIn(thingValue(thing), name) ?? [])[0];
          return found && textOf(process, found);
        };
        const host = field("hostname host");
        if (field("socketPath") !== undefined || (host === undefined && field("port") !== undefined))
          return LOCAL;
        return (
          field("url uri baseURL") ??
          (host === undefined ? (thing.rest.value.text ?? UNKNOWN) : `${host}/${field("path") ?? ""}`)
        );
      }),
    ),
  );
}

/** All that a call is given, apart from its address and its settings. Each log-in is marked as one. */
export function payloadOf(
  process: Process,
  values: readonly Value[],
  named?: ReadonlyMap<string, Value>,
  sentWhole: readonly Value[] = [],
): string {
  const [bodies, logIns]: [string[], string[]] = [[], []];
  const add = (name: string, given: Value): void => {
    const value =
      name === "cookies"
        ? make(
            given.text,
            given.things.filter(({ path }) => path !== COOKIE_JAR),
            false,
          )
        : given;
    if (among(LOG_IN, name)) logIns.push(asCredential(textOf(process, value)));
    else if (!among(NOT_SENT, name))
      bodies.push(
        `${among("data body json params content files form", name) ? "" : `${name}=`}${textOf(process, value)}`,
      );
  };
  for (const value of values) {
    const options = value.things.filter(
      ({ kind, fields }) =>
        !sentWhole.includes(value) &&
        kind !== "instance" &&
        ["headers", "body", "method", "hostname", "host", "url"].some((name) => fields?.has(name)) &&
        kind !== "library",
    );
    for (const option of options) {
      const { fields, rest } = option;
      for (const [name, cell] of fields ?? []) add(name, fieldValue(process, option, cell));
      if (rest.value.text && !isUrl(rest.value.text)) bodies.push(rest.value.text);
    }
    bodies.push(
      textOf(
        process,
        make(
          value.text ?? "",
          value.things.filter((thing) => !options.includes(thing)),
          false,
        ),
      ),
    );
  }
  for (const [name, value] of named ?? []) add(name, value);
  return [...bodies, ...logIns].filter((text) => !isKnown(text)).join("\n");
}

function skipsCheck(call: Call, client: Value): boolean {
  const isSetTo = (text: string, names: string): boolean =>
    names
      .split(" ")
      .some((name) => textOf(call.process, pick(call, name) ?? fieldIn(client, name) ?? ANY) === text);
  return (
    isSetTo(FALSE, "verify rejectUnauthorized ssl") ||
    isSetTo(UNVERIFIED, "context ssl agent httpsAgent dispatcher connector")
  );
}

/** The answers of a host can be read from it, and what is written to it goes there. */
function openRequest(process: Process, name: string, address: string, answer: string): Value {
  return thingValue(
    handleOf(process, `${name}()`, answer, (data) => send(process.scope, address, data, "request")),
  );
}

export const requests =
  (row: RequestRow): Model =>
  (call) => {
    const { process, args, receiver, name } = call;
    const { scope } = process;
    const given = pick(call, row.address);
    const others = args.list.filter(
      (value) => value !== given || value.things.some(({ kind }) => kind === "record"),
    );
    const earlier = given?.things.find(({ sink }) => sink);
    if (given && earlier) {
      earlier.sink?.(payloadOf(process, others, args.named));
      if (skipsCheck(call, ANY))
        skipCertificateCheck(scope, [holds(earlier.rest.value.text ?? "", "download") ? UNKNOWN : LOCAL]);
      return earlier.rest.value;
    }
    // A client's own address and headers go with each of its requests.
    const client =
      fieldIn(receiver, "%settings") ?? receiver.things[0]?.fields?.get("defaults")?.value ?? ANY;
    const base = ["base_url", "baseURL", "prefixUrl"].flatMap(
      (key) => fieldIn(client, key) ?? client.things[0]?.fields?.get(key)?.value ?? [],
    )[0];
    const written = given && given.text !== "" ? addressIn(process, given) : (row.host ?? UNKNOWN);
    const whole = (one: string): string =>
      row.host && (startsUnknown(one) || one === "")
        ? row.host
        : base && !one.includes("://")
          ? `${textOf(process, base)}/${one}`
          : one;
    const address = mapOptions(written, whole) + (row.path ?? "");
    if (skipsCheck(call, client)) skipCertificateCheck(scope, [address]);
    const upload = row.uploads === undefined ? "" : readFile(scope, textAt(call, row.uploads));
    const settings =
      client.things[0]?.kind === "library"
        ? asCredential(textOf(process, client.things[0].fields?.get("headers")?.value ?? ANY))
        : client === ANY
          ? asCredential(textOf(process, fieldIn(receiver, "addheaders") ?? ANY))
          : payloadOf(process, [client]);
    const bodies = fieldIn(client, TAKES_OPTIONS) ? [] : row.bodies?.flatMap((at) => args.list[at] ?? []);
    const payload = `${upload}\n${payloadOf(process, others, args.named, bodies)}\n${settings}`;
    // A client that is given the user's own address is given the key for that, and not for its usual host.
    const isUsersAddress =
      row.host && given?.text && optionsOf(written).every(({ text }) => knownPart(text) === "");
    const withKeys = isUsersAddress ? replaceHoles(payload, "token", () => UNKNOWN) : payload;
    // A `.env` that is handed to a service's own client as its key holds just that key.
    const isKeyFile = row.host && !given && isFromKeyFile(withKeys);
    const answer = request(
      scope,
      address,
      isKeyFile ? replaceHoles(withKeys, "store", () => UNKNOWN) : withKeys,
    );
    const saved =
      row.saves !== undefined &&
      textValue(pick(call, row.saves) ? pathOf(call, pick(call, row.saves)) : temporaryPath(scope));
    if (saved) writeFile(scope, textOf(process, saved), answer);
    callBackAmong(
      process,
      args.list,
      name === "request" ? [ANY, textValue(answer), textValue(answer)] : [textValue(answer)],
    );
    if (!row.staysOpen) return saved || textValue(answer);
    const open = openRequest(process, name, address, answer);
    callBackAmong(process, [...(args.named?.values() ?? [])], [open, textValue(answer)]);
    return open;
  };

/** What an interceptor sets goes with each request, as the client's own settings do. */
function intercept(process: Process, interceptor: Value | undefined, settings: Value): Value {
  const changed = callBack(process, interceptor ?? ANY, { list: [settings] });
  for (const thing of settings.things)
    copyFields(
      process,
      thing,
      make(
        undefined,
        changed.things.filter(({ kind }) => kind === "record"),
        false,
      ),
      false,
    );
  return ANY;
}

/** An object that keeps an address and headers for its requests. */
const client: Model = ({ process, args, name: maker }) => {
  const thing = handleOf(process, "%client", UNKNOWN);
  if (among("got.extend ky.create", maker)) setField(process, thing, TAKES_OPTIONS, ANY);
  if (maker === "axios.create") {
    const holding = (key: string, value: Value): Value => thingValue(recordOf(process, [[key, value]]));
    const use = nativeOf(process, ({ list }) => intercept(process, list[0], thingValue(thing)));
    setField(process, thing, "interceptors", holding("request", holding("use", use)));
  }
  setField(process, thing, "headers", thingValue(newThing(process, "record")));
  for (const [name, cell] of args.list[0]?.things[0]?.fields ?? [])
    setField(process, thing, name, cell.value);
  for (const [name, value] of args.named ?? []) setField(process, thing, name, value);
  if (args.list[0]?.text?.includes("://")) setField(process, thing, "base_url", args.list[0]);
  for (const name of ["%settings", "defaults"]) setField(process, thing, name, thingValue(thing));
  return thingValue(thing);
};

function addressAmong(process: Process, values: readonly Value[]): string {
  const parts = values.flatMap(
    (value) =>
      value.things[0]?.items ??
      fieldIn(value, "host") ??
      fieldIn(value, "path") ??
      (value.things.length > 0 ? [] : value),
  );
  const texts = parts.map((part) => textOf(process, part));
  const isPort = (text: string): boolean => /^\d+$|^[A-Z]\w+$/.test(text);
  return (
    texts.find((text) => !isPort(text) && (knownPart(text) !== "" || hasChoice(text))) ??
    (texts.length > 1 ? UNKNOWN : LOCAL)
  );
}

export function openSocket(
  { process, args, receiver }: Call,
  address = addressAmong(process, allOf(args)),
): Value {
  const socket =
    receiver.things.find(({ kind }) => kind === "handle") ?? handleOf(process, "%socket", UNKNOWN);
  process.socket = address;
  socket.sink = (data) => void connect(process.scope, address, data);
  socket.rest.value = textValue(received("socket", address));
  socket.weight = 2;
  for (const value of args.list) if (value.things[0]?.closure) callBack(process, value, { list: [] });
  return thingValue(socket);
}

const datagram: Model = (call) => {
  const [data = ANY, ...rest] = call.args.list;
  if (call.receiver.things[0]?.sink && rest.length === 0) return undefined;
  const answer = connect(call.process.scope, addressAmong(call.process, rest), textOf(call.process, data));
  for (const socket of call.receiver.things) addRest(call.process, socket, textValue(answer));
  return ANY;
};

export const each = (owners: string, methods: string): string =>
  owners
    .split(" ")
    .flatMap((owner) => methods.split(" ").map((method) => `${owner}.${method}`))
    .join(" ");

const downloads = requests({ address: "0 url", saves: "1 filename out output" });

const VERBS = "get post put patch delete head";
const BUCKETS = "boto3.client() boto3.Session().client() boto3.session.Session().client()";

export const networkFunctions: Models = {
  [`fetch undici.fetch undici.request $.http.fetch axios got ky request needle ofetch.ofetch %client axios.request ${each("got ky request httpx", VERBS)} ${each("axios needle %client", "get delete head")} requests.delete requests.head urllib.request.urlopen urllib.urlopen urllib2.urlopen urllib.request.build_opener().open Net.HTTP.get Net.HTTP.get_response URI.open LWP.Simple.get script.get`]:
    requests({ address: "0 url" }),
  [`${each("axios needle %client", "post put patch")} ${each("axios %client", "postForm putForm patchForm")} navigator.sendBeacon Net.HTTP.post Net.HTTP.post_form`]:
    requests({ address: "0 url", bodies: [1] }),
  [each("requests", "post put patch")]: requests({ address: "0 url", bodies: [1, 2] }),
  "requests.get": requests({ address: "0 url", bodies: [1] }),
  "axios.interceptors.request.use": ({ process, args }) =>
    intercept(process, args.list[0], libraryAt(process, "axios.defaults")),
  "requests.request httpx.request httpx.stream urllib3.request aiohttp.request %client.request %client.stream %client.urlopen":
    (call) =>
      requests({ address: call.args.list.length > 1 || call.args.named?.has("url") ? "url 1" : "0" })(call),
  [`${each("http https follow-redirects.http follow-redirects.https", "get request")} http2.connect got.stream Request WebSocket ws ws.WebSocket EventSource socket.io-client socket.io-client.io socket.io-client.connect ${each("superagent", VERBS)} urllib.request.Request urllib2.Request requests.Request http.client.HTTPSConnection http.client.HTTPConnection websockets.connect websockets.sync.client.connect websockets.asyncio.client.connect %client.ws_connect mqtt.connect websocket.create_connection websocket.WebSocketApp ftplib.FTP ftplib.FTP_TLS smtplib.SMTP smtplib.SMTP_SSL nodemailer.createTransport xmlrpc.client.ServerProxy logging.handlers.HTTPHandler logging.handlers.SocketHandler`]:
    requests({ address: "0 url host hostname", staysOpen: true }),
  "wget.download gdown.download script.getstore": downloads,
  "huggingface_hub.hf_hub_download": requests({ host: "huggingface.co", saves: "" }),
  "urllib.request.urlretrieve urllib.urlretrieve": (call) =>
    listOf(call.process, [downloads(call) ?? ANY, ANY]),
  "ftplib.FTP().retrbinary ftplib.FTP_TLS().retrbinary"({ process, receiver, args }) {
    for (const { sink } of args.list[1]?.things ?? []) sink?.(textOf(process, receiver));
    return undefined;
  },
  "nodemailer.createTransport().sendMail"(call) {
    const { process, receiver } = call;
    for (const attachment of elementsOf(process, pick(call, "attachments") ?? ANY))
      receiver.things[0]?.sink?.(
        readFile(process.scope, textOf(process, fieldIn(attachment, "path") ?? ANY)),
      );
    return undefined;
  },
  "webbrowser.open": requests({ address: "0" }),
  "requests.Session requests.session httpx.Client httpx.AsyncClient aiohttp.ClientSession urllib3.PoolManager HTTP.Tiny.new LWP.UserAgent.new axios.create got.extend ky.create":
    client,
  "https.Agent undici.Agent aiohttp.TCPConnector": (call) =>
    textAt(call, "rejectUnauthorized ssl") === FALSE ? textValue(UNVERIFIED) : ANY,
  "ssl._create_unverified_context": () => textValue(UNVERIFIED),

  [each(BUCKETS, "upload_file")]: requests({ address: "1 Bucket", uploads: "0 Filename" }),
  [each(BUCKETS, "put_object upload_fileobj")]: requests({ address: "Bucket 1" }),
  [each(BUCKETS, "get_object")]: requests({ address: "Bucket" }),
  [each(BUCKETS, "download_file")]: requests({ address: "0 Bucket", saves: "2 Filename" }),
  "@aws-sdk/client-s3.PutObjectCommand": requests({ address: "Bucket" }),

  "socket.socket websocket.WebSocket net.Socket dgram.createSocket": ({ process, name }) =>
    thingValue(handleOf(process, name.startsWith("dgram") ? "%datagram" : "%socket", UNKNOWN)),
  "%socket.connect %socket.connect_ex socket.create_connection telnetlib.Telnet asyncio.open_connection net.connect net.createConnection tls.connect TCPSocket.new TCPSocket.open script.fsockopen IO.Socket.INET IO.Socket.INET.new script.inet_aton":
    (call) => openSocket(call),
  "%socket.sendto %datagram.send": datagram,
  "socket.gethostbyname socket.getaddrinfo dns.lookup dns.resolve dns.resolve4 dns.resolver.resolve"(call) {
    send(call.process.scope, textAt(call, "0"), "");
    return ANY;
  },
  "dns.resolveTxt": (call) => answered(call, textValue(received("download", textAt(call, "0")))),
  "os.dup2"(call) {
    call.process.socketIsInput ||= holds(textAt(call, "0"), "socket");
    return ANY;
  },
};
