// From Continue's documentation, second-hand, checked 2027-01.
import { basename, join } from "node:path";
import { parseToolRule, type ToolRule } from "../model/permission.ts";
import { addServerEntry } from "./define/config.ts";
import type { ConfigSurface } from "./define/declaration.ts";
import { defineAgent } from "./define/index.ts";
import { movedTo, within } from "./define/places.ts";

const BOTH = ["$ROOT", ".continue"];

const read = (text: string): ToolRule => parseToolRule(text.trim() === "*" ? "Bash" : text);

const CONFIG: Omit<ConfigSurface, "paths" | "format"> = {
  kind: "config",
  servers: ["mcpServers", "experimental.modelContextProtocolServers"],
  texts: ["rules", "systemMessage"],
  settings: { modelApi: ["models.*.apiBase"], models: ["models.*.model"] },
};

export const continueDev = defineAgent({
  id: "continue",
  name: "Continue",
  anchors: (machine) => ({
    ROOT: movedTo(machine, "CONTINUE_GLOBAL_DIR") ?? join(machine.home, ".continue"),
  }),
  present: ["$ROOT"],
  never: ["$ROOT/auth.json", "$ROOT/.env"],
  transcripts: ["$ROOT/sessions/*.json", "$ROOT/dev_data/**/*.jsonl"],
  notes: ["$ROOT/logs/**"],
  storage: [{ path: "$ROOT", holds: "sessions and code indexes" }],
  blindSpots: ["Blocks that `uses:` takes from the hub, and the editor's tool policies."],
  serverShape: { under: "transport", reference: /\$\{\{ *(?:secrets|inputs)\.(\w+) *\}\}/g },
  surfaces: [
    {
      ...CONFIG,
      paths: ["$ROOT/config.yaml", ...within(BOTH, "{agents,assistants,models}/*.{yaml,yml}")],
      format: "yaml",
    },
    { ...CONFIG, paths: ["$ROOT/config.json"], format: "jsonc" },
    {
      kind: "config",
      paths: within(BOTH, "mcpServers/*.{yaml,yml}"),
      format: "yaml",
      servers: ["mcpServers"],
    },
    {
      kind: "config",
      paths: within(BOTH, "mcpServers/*.json"),
      format: "jsonc",
      servers: ["mcpServers"],
      resolver: {
        finds: ["mcp-server"],
        // A file may also be one bare entry.
        read: (file, owner, visit) => addServerEntry(visit, owner, basename(file.at.path, ".json"), file),
      },
    },
    { kind: "config", paths: within(BOTH, "settings.json"), format: "jsonc", hooks: ["hooks"] },
    {
      kind: "config",
      paths: ["$ROOT/permissions.yaml"],
      format: "yaml",
      settings: {
        rules: [
          { key: "exclude", effect: "deny", read },
          { key: "ask", effect: "ask", read },
          { key: "allow", effect: "allow", read },
        ],
      },
    },
    {
      kind: "instructions",
      paths: within(BOTH, "rules/**/*.{md,yaml,yml}"),
      always: ({ alwaysApply, globs }) => alwaysApply === true || (alwaysApply === undefined && !globs),
    },
    { kind: "code", as: "program", paths: ["$ROOT/config.ts"] },
    { kind: "command", paths: within(BOTH, "prompts/**/*.{md,prompt}") },
    { kind: "skill", paths: within(BOTH, "skills") },
  ],
});
