// Functions that encode, decode, parse or digest.
import { mapOptions } from "../choice.ts";
import { getMember } from "../evaluator/members.ts";
import { formatted, isSpeltOut } from "../evaluator/operators.ts";
import type { Call, Model, Models, Value } from "../evaluator/state.ts";
import { elementsOf, exactItems, handleOf, originsOf, recordOf, textOf } from "../evaluator/things.ts";
import { ANY, make, textValue, thingValue } from "../evaluator/values.ts";
import { asJson, asText } from "../evaluator/written-forms.ts";
import { folderOf } from "../paths.ts";
import { decoded, packed } from "../programs/coders.ts";
import { derive, hole, isKnown, isTracked, startsUnknown, UNKNOWN } from "../value.ts";
import { answered, pick, textAt } from "./arguments.ts";
import { parsed, settingsIn } from "./data-files.ts";

const changes =
  (change: (text: string) => string): Model =>
  (call) =>
    answered(call, textValue(mapOptions(textAt(call, "0"), change)));

/** Whatever an encoding is given stays in it, also a download that is inside an object. */
const encodes: Model = (call) => {
  const value = pick(call, "0") ?? ANY;
  const text = mapOptions(textOf(call.process, value), packed);
  return answered(call, textValue(isTracked(text) || value.things.length === 0 ? text : originsOf(value)));
};

/** Text that is written out as a list of numbers. */
export const isCharacterCodes = (values: readonly Value[]): boolean =>
  values.length > 3 && values.every(({ text = "" }) => /^\d/.test(text));

export function bytes(call: Call): Value {
  const value = pick(call, "0") ?? ANY;
  if (/^(?:base64|hex|rot.?13)/.test(textAt(call, "1", ""))) return changes(decoded)(call) ?? ANY;
  if (!value.things[0]?.items)
    return value.things.length > 0 ? textValue(textOf(call.process, value)) : value;
  return textValue(
    isCharacterCodes(elementsOf(call.process, value)) ? hole("decoded", "blob") : originsOf(value),
  );
}

/** `JSON.stringify` may be given a list of the only fields to write. */
function listedFields(call: Call, whole: Value): Value {
  const { process } = call;
  const names = call.name === "JSON.stringify" ? exactItems(process, pick(call, "1") ?? ANY) : undefined;
  if (!names?.every(({ text = UNKNOWN }) => isKnown(text))) return whole;
  if (whole.text || whole.things.some(({ items }) => items)) return whole;
  return thingValue(
    recordOf(
      process,
      names.map((name) => [name.text ?? "", getMember(process, whole, name)]),
    ),
  );
}

const stringifies: Model = (call) => {
  const { process, name } = call;
  const given = pick(call, "0") ?? ANY;
  const replacer = pick(call, "1")?.things[0]?.closure ? pick(call, "1") : undefined;
  const value =
    name === "JSON.stringify" ? listedFields(call, asJson(process, given, replacer)) : asText(process, given);
  const isSure = value.sure && /^(?:String|builtins\.str)$/.test(name) && !isSpeltOut(value);
  return make(textOf(call.process, value), [], isSure, value.things.length > 0 ? value : undefined);
};

export const parses: Model = (call) => pick(call, "0")?.encodes ?? parsed(call.process, textAt(call, "0"));

function url(call: Call): Value {
  const [target, base] = [textAt(call, "0"), pick(call, "1")];
  const from = base && textOf(call.process, base);
  // A parser gives a made-up base, such as `http://base`, for an address that may lack one.
  const isMadeUp = startsUnknown(target) && /^\w+:\/\/(?!localhost)[a-z]+\/?$/.test(from ?? "");
  const text =
    from === undefined || isMadeUp || target.includes("://")
      ? target
      : `${from.startsWith("file:") ? folderOf(from.slice(7)) : from}/${target}`;
  const address = handleOf(call.process, "%url", text);
  return thingValue(address);
}

const query: Model = (call) => textValue(textAt(call, "0").replace(/"([\w-]+)":"/g, "&$1="));

export const codecs: Models = {
  "atob base64.b64decode base64.standard_b64decode base64.urlsafe_b64decode base64.b32decode base64.b85decode base64.a85decode base64.b16decode base64.decodebytes builtins.bytes.fromhex builtins.bytearray.fromhex binascii.unhexlify binascii.a2b_base64 marshal.loads script.base64_decode script.str_rot13 script.hex2bin script.decode_base64 MIME.Base64.decode_base64 Base64.decode64 Base64.strict_decode64 Base64.urlsafe_decode64":
    changes(decoded),
  "crypto.createDecipheriv crypto.createDecipher": () => textValue(hole("decoded")),
  ".decrypt": (call) =>
    /^[\w+/=-]{16,}$/.test(textAt(call, "0")) ? textValue(hole("decoded", "blob")) : undefined,
  "Buffer.from Buffer Uint8Array Uint8Array.from codecs.decode builtins.bytes": bytes,
  "String.fromCharCode String.fromCodePoint": ({ args }) =>
    textValue(
      isCharacterCodes(args.list)
        ? hole("decoded", "blob")
        : derive(...args.list.map((value) => originsOf(value))),
    ),
  "script.pack": (call) => textValue(textAt(call, "0") === "H*" ? decoded(textAt(call, "1")) : UNKNOWN),
  "zlib.decompress gzip.decompress lzma.decompress bz2.decompress zlib.gunzip zlib.unzip zlib.inflateRaw zlib.inflate zlib.brotliDecompress script.gzinflate":
    changes((packed) => (isKnown(packed) ? decoded(packed) : derive(packed))),
  "btoa base64.b64encode base64.urlsafe_b64encode base64.b32encode base64.b85encode binascii.hexlify codecs.encode script.base64_encode Base64.encode64 zlib.compress gzip.compress zlib.gzip zlib.deflate pickle.dumps":
    encodes,
  "JSON.stringify json.dumps yaml.safe_dump script.json_encode builtins.repr builtins.str String util.inspect":
    stringifies,
  "JSON.parse json.loads json.load yaml.safe_load yaml.parse js-yaml.load tomllib.load tomllib.loads ini.parse ast.literal_eval":
    parses,
  "dotenv.parse": (call) => settingsIn(call.process, textAt(call, "0")),
  "util.format": ({ process, args: { list } }) => formatted(process, list[0] ?? ANY, list.slice(1)),
  "urllib.parse.urlencode querystring.stringify": query,
  "encodeURIComponent encodeURI decodeURIComponent urllib.parse.quote urllib.parse.quote_plus urllib.parse.unquote urllib.parse.urlparse urllib.parse.urlsplit url.parse URI URI.parse shlex.quote textwrap.dedent builtins.compile script.sprintf TextDecoder().decode TextEncoder().encode":
    changes((text) => text),
  "URL url.URL urllib.parse.urljoin": (call) =>
    url(call.name.endsWith("join") ? { ...call, args: { list: call.args.list.toReversed() } } : call),
  "Buffer.concat Blob File": (call) => textValue(originsOf(pick(call, "0") ?? ANY)),
  // What is left of a secret after these says nothing of it.
  "hashlib.md5 hashlib.sha1 hashlib.sha256 hashlib.sha512 hashlib.blake2b hashlib.new hashlib.pbkdf2_hmac hmac.new hmac.digest crypto.createHash crypto.createHmac crypto.createSign crypto.hash crypto.subtle.digest crypto.subtle.sign jwt.encode jsonwebtoken.sign uuid.uuid5":
    ({ process }) => thingValue(handleOf(process, "%digest", UNKNOWN)),
  "%digest.update %digest.digest %digest.hexdigest %digest.sign builtins.len builtins.int builtins.float builtins.hash builtins.hasattr builtins.type builtins.range builtins.callable builtins.sum builtins.round Number parseInt parseFloat Buffer.byteLength":
    ({ name, receiver }) => (name === "%digest.update" ? receiver : ANY),
};
