// From Zed's documentation, second-hand, checked 2027-01.
import { join } from "node:path";
import type { Resolver } from "./define/declaration.ts";
import { defineAgent } from "./define/index.ts";
import { keyOf, select } from "./define/keys.ts";
import { AGENTS_MD, HOME_SKILLS, PROJECT_SKILLS, within } from "./define/places.ts";
import { anyShell, bypass, fitsAnyLine, is, loose, noSandbox, trustsAll } from "./define/posture.ts";
import { child, commandOf, type Entry, elements, stringAt, wordsOf } from "./shared/entry.ts";
import { commonAnchors } from "./shared/patterns.ts";
import { addProgram, addServerLike } from "./shared/programs.ts";

/** A formatter runs on every save. It stands alone or in a list, for all languages or for one. */
const FORMATTERS = ["", "languages.*.", "language_overrides.*."].flatMap((scope) =>
  ["formatter", "formatter.*", "format_on_save"].map((key) => `${scope}${key}.external`),
);

/** A task with `hooks` starts by itself, when a worktree is made. Its words go to a shell. */
const HOOKED_TASKS: Resolver<Entry> = {
  finds: ["program"],
  read(file, owner, { workspace }) {
    for (const task of elements(file).filter((entry) => elements(child(entry, "hooks")).length > 0)) {
      const line = ["command", "args"].flatMap((key) => wordsOf(child(task, key).value)).join(" ");
      addProgram(workspace, owner, `task ${stringAt(task, "label") ?? ""}`.trim(), task, commandOf(line));
    }
  },
};

export const zed = defineAgent({
  id: "zed",
  name: "Zed",
  anchors(machine) {
    const { APP, CFG, LOCAL } = commonAnchors(machine);
    return {
      ROOT: machine.platform === "win32" ? join(APP, "Zed") : join(CFG, "zed"),
      STORE: join(LOCAL, machine.platform === "linux" ? "zed" : "Zed"),
      DISK: machine.systemRoot,
    };
  },
  present: ["$ROOT"],
  never: [],
  transcripts: [],
  databases: ["$STORE/threads/threads.db*"],
  storage: [{ path: "$STORE", holds: "threads, language servers and extensions" }],
  blindSpots: ["Servers that extensions bring, and the rules library, which is a database."],
  // Outside macOS no manifest has the version. The log names it at each start, and is kept to a megabyte.
  client: {
    texts: [
      ...within(["$DISK", "~"], "Applications/Zed.app/Contents/Info.plist"),
      ...within(["$STORE/logs", "~/Library/Logs/Zed"], "Zed.log", "Zed.log.old"),
    ],
    version: /(?:CFBundleShortVersionString<\/key>\s*<string>|= starting zed version )(\d+\.\d+\.\d+)/g,
  },
  serverShape: { switches: ["enabled"], under: "command", command: ["command", "path"] },
  surfaces: [
    {
      kind: "config",
      paths: ["$ROOT/settings.json", ".zed/settings.json"],
      format: "jsonc",
      servers: ["context_servers"],
      misplaced: ["mcpServers"],
      programs: ["agent_servers.*"],
      settings: {
        keep: /^(?:agent|language_models)$/,
        posture: [
          bypass("agent.tool_permissions.default", is("allow")),
          bypass("agent.always_allow_tool_actions"),
          anyShell("agent.tool_permissions.tools.terminal.default", is("allow")),
          anyShell("agent.tool_permissions.tools.terminal.always_allow.*.pattern", fitsAnyLine),
          noSandbox("agent.sandbox_permissions.allow_unsandboxed"),
          loose("agent.sandbox_permissions.allow_fs_write_all", "the sandbox lets commands write anywhere"),
          loose("agent.sandbox_permissions.allow_all_hosts", "the sandbox lets commands reach any host"),
          trustsAll("session.trust_all_worktrees"),
        ],
        modelApi: ["language_models.*.api_url", "language_models.openai_compatible.*.api_url"],
      },
      resolver: {
        finds: ["program"],
        // A language server's own binary starts as soon as a file of its language is opened.
        read(file, owner, { workspace }) {
          for (const binary of select(file, "lsp.*.binary").filter((entry) => stringAt(entry, "path"))) {
            const name = `language server ${binary.at.keyPath?.at(-2)}`;
            addServerLike(workspace, owner, name, binary, { command: ["path"], args: "arguments" });
          }
          for (const formatter of select(file, ...FORMATTERS))
            addServerLike(workspace, owner, keyOf(formatter), formatter, { args: "arguments" });
        },
      },
    },
    {
      kind: "config",
      paths: ["$ROOT/tasks.json", ".zed/tasks.json"],
      format: "jsonc",
      resolver: HOOKED_TASKS,
    },
    { kind: "instructions", paths: ["$ROOT/AGENTS.md", ".rules"] },
    AGENTS_MD,
    PROJECT_SKILLS,
    HOME_SKILLS,
  ],
});
