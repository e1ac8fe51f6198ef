import { Command, CommanderError } from "commander";
import { causeOf } from "../host/errors.ts";
import { allowProgress, clearProgress } from "../host/progress.ts";
import { emit, notify } from "../host/terminal.ts";
import { messageOf, UsageError } from "../util/errors.ts";
import { VERSION } from "../util/version.ts";
import { printable } from "../util/wording.ts";
import { type CommandDefinition, withExamples } from "./command.ts";

type Commands = Readonly<Record<string, () => Promise<{ readonly definition: CommandDefinition }>>>;

/** By the user's question. Each is loaded only when it is the one that was asked for. */
const GROUPS: Readonly<Record<string, Commands>> = {
  "What loads, and is it safe and working?": {
    scan: () => import("./commands/scan.ts"),
    list: () => import("./commands/list.ts"),
    explain: () => import("./commands/explain.ts"),
    permissions: () => import("./commands/permissions.ts"),
    secrets: () => import("./commands/secrets.ts"),
  },
  "What does it cost?": {
    context: () => import("./commands/context.ts"),
    usage: () => import("./commands/usage.ts"),
    disk: () => import("./commands/disk.ts"),
  },
  "How do I put it right?": {
    fix: () => import("./commands/fix.ts"),
    accept: () => import("./commands/accept.ts"),
    disable: () => import("./commands/disable.ts"),
    enable: () => import("./commands/enable.ts"),
    setup: () => import("./commands/setup.ts"),
    undo: () => import("./commands/undo.ts"),
  },
  "Is this safe to install or update?": {
    vet: () => import("./commands/vet.ts"),
    diff: () => import("./commands/diff.ts"),
    check: () => import("./commands/check.ts"),
    clone: () => import("./commands/clone.ts"),
  },
  "Anything else?": {
    mcp: () => import("./commands/mcp.ts"),
  },
};

const COMMANDS = Object.values(GROUPS).flatMap(Object.keys);

const OVERVIEW_FLAGS = ["-h", "--help", "-V", "--version"];

const OPTION_OR_PATH = /^[-.]|[\\/]/;

/** An unset shell variable leaves an empty word, which as a path would stand for the current folder. */
function checkPaths(command: Command): void {
  const option = command.options.find(
    (one) =>
      /<(?:dir|file)/i.test(one.flags) && [command.getOptionValue(one.attributeName())].flat().includes(""),
  );
  const takesPath = command.registeredArguments.some((one) => /^(?:dir|path|root|target)/.test(one.name()));
  if (option || (takesPath && command.args.includes("")))
    throw new UsageError(
      `${option?.long ?? "An argument"} is empty. Give a path, such as . for this folder.`,
    );
}

/** What the system refuses, such as output to a full disk, is neither a usage mistake nor a bug. */
function explained(error: unknown): string {
  if (error instanceof UsageError) return error.message;
  const { syscall, path } = Object(error) as NodeJS.ErrnoException;
  if (syscall === "uv_cwd") return "The current folder no longer exists. Change to another one.";
  if (syscall === undefined) return `${messageOf(error)} This is a bug in agent-checkup; please report it.`;
  return `Cannot ${path ? `use ${path}` : syscall}: ${causeOf(error)}. Run the command again when that is settled.`;
}

/** Where a revision is expected, a commit's hash is no key, and the advice to fetch it must be whole. */
const withoutCommits = (words: readonly string[]): string[] =>
  words.filter(
    (word, index) => !(/^[\da-f]{40}$/.test(word) && (words[0] === "diff" || words[index - 1] === "--base")),
  );

/** Runs one command line and gives its exit code. */
export async function main(words: readonly string[]): Promise<number> {
  const first = words[0];
  const bare = first === undefined || (OPTION_OR_PATH.test(first) && !OVERVIEW_FLAGS.includes(first));
  const args = bare ? ["scan", ...words] : words;
  const named = COMMANDS.filter((name) => name === args[0]);

  let complaint = "";
  const program = new Command("agent-checkup")
    .description("Shows what your coding agents load, whether it is safe and works, and what it costs.")
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError(
      named.length > 0
        ? `"agent-checkup ${args[0]} --help" shows its options and examples.`
        : `"agent-checkup --help" lists the commands, and "agent-checkup scan DIR" checks a folder.`,
    )
    .configureOutput({
      writeOut: (text) => void emit(text),
      writeErr(text) {
        complaint += text;
      },
    })
    .exitOverride()
    .hook("preAction", (_, command) => {
      checkPaths(command);
      // Otherwise it would be taken for the name of a folder.
      const late = bare && command.args.find((word) => COMMANDS.includes(word));
      if (late) throw new UsageError(`Put the command before its options: agent-checkup ${late} …`);
    });
  withExamples(
    program,
    "agent-checkup",
    "agent-checkup list --agent claude-code",
    "agent-checkup fix --dry-run",
    "agent-checkup scan --help",
  );

  let exitCode = 0;
  let errorExit = 3;
  try {
    for (const [question, commands] of Object.entries(GROUPS)) {
      program.commandsGroup(question);
      for (const [name, load] of Object.entries(commands)) {
        if (named.length > 0 && !named.includes(name)) continue;
        const { definition } = await load();
        if (named.length > 0) errorExit = definition.errorExit;
        definition.configure(program.command(name), (code) => {
          exitCode = code;
        });
      }
    }
    program.helpCommand(true);
    allowProgress();
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    const isUsage = error instanceof CommanderError;
    if (isUsage && error.exitCode === 0) return 0;
    // A message can quote an argument, or the name of a scanned file.
    const { maskArguments } = await import("../secrets/mask.ts");
    const lines = isUsage ? complaint.trimEnd().split("\n") : [`agent-checkup: ${explained(error)}`];
    for (const line of lines) notify(printable(maskArguments(line, withoutCommits(words))));
    return errorExit;
  } finally {
    clearProgress();
  }
}
