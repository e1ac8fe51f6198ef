// Objects that stand for a place on another machine: an SSH session, or a bucket and the objects in it.
import type { Call, Model, Models, Value } from "../evaluator/state.ts";
import { handleOf, listOf, recordOf, setField, textOf } from "../evaluator/things.ts";
import { ANY, textValue, thingValue } from "../evaluator/values.ts";
import { runCode } from "../execute.ts";
import { writeFile } from "../files.ts";
import { received, send } from "../network.ts";
import { asCredential } from "../payload.ts";
import { readTree } from "../reading.ts";
import { otherSystem } from "../scope.ts";
import { derive, UNKNOWN } from "../value.ts";
import { fieldIn, pathOf, pick, type Selector, textAt } from "./arguments.ts";
import { addressIn, each } from "./network.ts";

const PLACE = "%place";
const [SESSION, BUCKET] = ["%ssh", "%bucket"];

function placeAt({ process }: Call, kind: string, address: Value): Value {
  const place = handleOf(process, kind, UNKNOWN);
  setField(process, place, PLACE, address);
  return thingValue(place);
}

const addressOf = ({ process, receiver }: Call): string => textOf(process, fieldIn(receiver, PLACE) ?? ANY);

const hostIn = (call: Call): Value =>
  textValue(addressIn(call.process, pick(call, "0 hostname host") ?? ANY));

/** A copy over SSH may be a deployment. */
function sendThere(call: Call, data: string): Value {
  send(call.process.scope, addressOf(call), data, call.name.startsWith(SESSION) ? "sftp" : "request");
  return ANY;
}

const answerFrom = (call: Call): string => received("download", addressOf(call));

const uploads =
  (path: Selector): Model =>
  (call) =>
    sendThere(call, readTree(call.process.scope, textAt(call, path)));

const downloads =
  (path: Selector): Model =>
  (call) => {
    const target = pick(call, path);
    if (target?.things[0]?.sink) target.things[0].sink(answerFrom(call));
    else if (target) writeFile(call.process.scope, pathOf(call, target), answerFrom(call));
    return textValue(answerFrom(call));
  };

const opensThere = (call: Call): Value =>
  thingValue(handleOf(call.process, "%remote file", answerFrom(call), (data) => sendThere(call, data)));

const RESOURCES = "boto3.resource boto3.Session().resource boto3.session.Session().resource";

export const remoteFileFunctions: Models = {
  "paramiko.SSHClient paramiko.client.SSHClient ssh2-sftp-client node-ssh.NodeSSH": ({ process }) =>
    thingValue(handleOf(process, SESSION, UNKNOWN)),
  "paramiko.Transport pysftp.Connection fabric.Connection asyncssh.connect": (call) =>
    placeAt(call, SESSION, hostIn(call)),
  "%ssh.connect"(call) {
    const { process, receiver, args } = call;
    if (fieldIn(receiver, PLACE) && args.list.length === 0 && !pick(call, "hostname")) return receiver;
    for (const session of receiver.things) setField(process, session, PLACE, hostIn(call));
    // The key that it logs in with does not leave this machine.
    send(process.scope, addressOf(call), asCredential(textAt(call, "password", "")), "request");
    return receiver;
  },
  [`${each(SESSION, "open_sftp get_transport sftp start_sftp_client")} ${each(BUCKET, "Object blob file")}`]:
    ({ receiver }) => receiver,
  "paramiko.SFTPClient.from_transport scp.SCPClient": (call) => pick(call, "0"),
  [each(SESSION, "put put_r fastPut putFile putDirectory uploadDir")](call) {
    const given = "0 localpath local files";
    // Some take the contents in place of a path.
    return sendThere(call, derive(readTree(call.process.scope, textAt(call, given)), textAt(call, given)));
  },
  [each(SESSION, "get fastGet")]: downloads("1 localpath local local_path"),
  "%ssh.getFile": downloads("0"),
  [`${each(SESSION, "open file")} ${each(BUCKET, "open createWriteStream")}`]: opensThere,
  "%ssh.exec_command"(call) {
    const line = textAt(call, "0 command");
    sendThere(call, line);
    // What the host said earlier is not foreign to it.
    runCode(otherSystem(call.process.scope), "posix", line.replaceAll(answerFrom(call), UNKNOWN));
    return listOf(call.process, [opensThere(call), textValue(answerFrom(call)), ANY]);
  },

  [RESOURCES]({ process }) {
    const resource = handleOf(process, "%s3", UNKNOWN);
    const client = thingValue(handleOf(process, "boto3.client()", UNKNOWN));
    setField(process, resource, "meta", thingValue(recordOf(process, [["client", client]])));
    return thingValue(resource);
  },
  [`${each("%s3", "Bucket Object")} ${each("google.cloud.storage.Client() @google-cloud/storage.Storage()", "bucket get_bucket")}`]:
    (call) => placeAt(call, BUCKET, pick(call, "0 name bucket_name") ?? ANY),
  [each(BUCKET, "upload_file upload_from_filename upload")]: uploads("0 Filename filename"),
  [`%ssh.putfo ${each(BUCKET, "put put_object upload_fileobj upload_from_string upload_from_file save")}`]: (
    call,
  ) => sendThere(call, textAt(call, "0 Body Fileobj data fl")),
  [each(BUCKET, "download_file download_fileobj download_to_filename download_to_file")]: downloads(
    "Filename Fileobj filename -1",
  ),
  [each(BUCKET, "get download download_as_text download_as_bytes download_as_string")]:
    downloads("destination"),
};
