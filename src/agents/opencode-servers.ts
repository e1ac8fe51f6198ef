import { asRecord, type Fields } from "../model/values.ts";
import { wordsOf } from "./shared/entry.ts";

/** A server in any agent's form, in that of OpenCode. Nothing if it has no command or address. */
export function asOpenCodeServer(server: unknown): Fields | undefined {
  const {
    type: _,
    command,
    args,
    env,
    environment = env,
    httpUrl,
    url = httpUrl,
    http_headers,
    headers = http_headers,
    ...rest
  } = asRecord(server);
  const words = [...wordsOf(command), ...wordsOf(args)];
  // A line with spaces may be one word or many.
  if (typeof command === "string" && /\s/.test(command)) return undefined;
  if (command !== undefined)
    return { type: "local", command: words, ...(environment ? { environment } : {}), ...rest };
  return typeof url === "string"
    ? { type: "remote", url, ...(headers ? { headers } : {}), ...rest }
    : undefined;
}
