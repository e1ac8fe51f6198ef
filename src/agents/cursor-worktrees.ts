// What Cursor runs in each worktree that it makes (its page on worktrees, checked 2027-01).
import { dirname, resolve } from "node:path";
import type { Command } from "../model/command.ts";
import type { ConfigSurface } from "./define/declaration.ts";
import { keyOf, select, selectStrings } from "./define/keys.ts";
import { asPowerShellToo } from "./shared/entry.ts";

export const WORKTREE_SETUP: ConfigSurface = {
  kind: "config",
  paths: [".cursor/worktrees.json"],
  format: "jsonc",
  resolver: {
    finds: ["program"],
    // A list holds shell lines. A string is a script's path, from the file's own folder.
    read(file, owner, { workspace }) {
      const folder = dirname(file.at.path);
      const variables = { ROOT_WORKTREE_PATH: dirname(folder) };
      for (const setup of select(file, "setup-worktree*")) {
        const name = keyOf(setup);
        const commands = selectStrings(setup, "").flatMap(({ value, at }) => {
          const script = resolve(folder, value);
          const isScript = setup.value === value && (!/\s/.test(value) || workspace.stat(script));
          const command: Command = isScript
            ? { argv: [script] }
            : { line: value, dialect: name.endsWith("-windows") ? "powershell" : "posix" };
          return [command, asPowerShellToo(command)].flatMap((reading) =>
            reading ? [{ at, command: reading, cwd: dirname(folder), variables }] : [],
          );
        });
        workspace.add(owner, { kind: "program", name, at: setup.at, content: setup.value, commands });
      }
    },
  },
};
