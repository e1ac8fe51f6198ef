// Servers of raw connections. One that is open to other machines is connected to whoever calls.
import { callBack, callBackAmong } from "../evaluator/callbacks.ts";
import type { Call, Models, Value } from "../evaluator/state.ts";
import { handleOf, listOf, recordOf, setField } from "../evaluator/things.ts";
import { ANY, thingValue } from "../evaluator/values.ts";
import { UNKNOWN } from "../value.ts";
import { fieldIn, pick, textAt } from "./arguments.ts";
import { openSocket } from "./network.ts";
import { callOverrides } from "./subclasses.ts";

const EVERY_ADDRESS = /^(?:0\.0\.0\.0|::|)$/;

/** Python gives an address as a host and a port. */
const isOpen = (call: Call): boolean =>
  EVERY_ADDRESS.test(pick(call, "0")?.things[0]?.items?.[0]?.text ?? UNKNOWN);

const caller = (call: Call): Value => openSocket({ ...call, receiver: ANY, args: { list: [] } }, UNKNOWN);

export const serverFunctions: Models = {
  "%socket.bind": (call) => (isOpen(call) ? openSocket(call, UNKNOWN) : ANY),
  "socket.create_server": (call) => (isOpen(call) ? caller(call) : undefined),
  "%socket.accept": ({ process, receiver }) => listOf(process, [receiver, ANY]),
  "asyncio.start_server"(call) {
    if (!EVERY_ADDRESS.test(textAt(call, "1 host", "")) || pick(call, "sock")) return undefined;
    const socket = caller(call);
    callBack(call.process, pick(call, "0") ?? ANY, { list: [socket, socket] });
    return ANY;
  },
  "socketserver.TCPServer socketserver.ThreadingTCPServer"(call) {
    const types = pick(call, "1")?.things ?? [];
    // Those that speak HTTP have no `handle` of their own.
    if (!isOpen(call) || !types[0]?.fields?.has("handle")) return undefined;
    const socket = caller(call);
    const handler = recordOf(
      call.process,
      ["request", "connection", "rfile", "wfile"].map((name) => [name, socket]),
      "instance",
    );
    handler.parents = types;
    callOverrides(call.process, thingValue(handler), /^handle$/, ANY);
    return ANY;
  },
  // Its options hold its own key and certificate, which its handler is not given.
  "https.createServer http2.createSecureServer"({ process, args }) {
    callBackAmong(process, args.list);
    return ANY;
  },
  "net.createServer"({ process, args }) {
    const server = handleOf(process, "%server", UNKNOWN);
    setField(process, server, "%on connection", args.list.at(-1) ?? ANY);
    callBackAmong(process, args.list);
    return thingValue(server);
  },
  "%server.listen"(call) {
    const { process, receiver, args } = call;
    const host = args.list[1]?.things.length === 0 ? textAt(call, "1") : "";
    const listener = fieldIn(receiver, "%on connection");
    if (listener?.things.length && /^[1-9]\d*$/.test(textAt(call, "0")) && EVERY_ADDRESS.test(host))
      callBack(process, listener, { list: [caller(call)] });
    callBackAmong(process, args.list);
    return receiver;
  },
};
