// How Claude Code's records spell a server (seen in 2.1.168 and 2.1.358).
import { pluginNameOf } from "../../model/context.ts";
import type { Item } from "../../model/item.ts";
import { keyOf } from "../recorder.ts";

export function serverNameOf(item: Item): string {
  const plugin = pluginNameOf(item);
  return plugin === undefined ? item.name : `plugin:${plugin}:${item.name}`;
}

/** As in its tools' names, where a double underscore ends it. */
export const serverKey = (name: string): string =>
  keyOf("server", name.replace(/[^\w-]/g, "_").split("__", 1)[0] ?? "");

/** The server and the tool in `mcp__server__tool`. */
export function mcpTool(name: string): { readonly key: string; readonly tool: string } | undefined {
  const end = name.startsWith("mcp__") ? name.indexOf("__", 5) : -1;
  return end === -1 ? undefined : { key: serverKey(name.slice(5, end)), tool: name.slice(end + 2) };
}
