// Functions that start programs, run code or print.
import { notePrinted } from "../answers.ts";
import { anyOf, mapOptions, optionsOf } from "../choice.ts";
import { callBack } from "../evaluator/callbacks.ts";
import type { Call, Model, Models, Process, Value } from "../evaluator/state.ts";
import {
  addRest,
  elementsOf,
  exactItems,
  handleOf,
  listOf,
  nativeOf,
  originsOf,
  textOf,
} from "../evaluator/things.ts";
import { ANY, isCallable, make, textValue, thingValue } from "../evaluator/values.ts";
import { executeValue, printed, runCode, runFile } from "../execute.ts";
import { invoke } from "../invoke.ts";
import { handShellTo, isUrl } from "../network.ts";
import { resolvePath } from "../paths.ts";
import { withoutUnlisted } from "../payload.ts";
import { isStartupKey } from "../places.ts";
import { keychainEntry } from "../programs/system.ts";
import { takeSecret } from "../reading.ts";
import { childScope, type Scope } from "../scope.ts";
import { changeStartup } from "../startup.ts";
import { bounded, derive, holds, isTracked, knownPart, MORE_WORDS, show, UNKNOWN } from "../value.ts";
import { pick, type Selector, textAt } from "./arguments.ts";
import { parses } from "./codecs.ts";
import { COOKIE_JAR } from "./network.ts";

interface StartRow {
  /** The argument with a line for the shell, a program, or a list of words. */
  readonly command: Selector;
  /** The position from which further arguments are words or lists of words. */
  readonly words?: number;
  readonly shell?: boolean;
  /** It gives the running process, and not just what that prints. */
  readonly staysOpen?: boolean;
}

/** The lists of words that a value may be. */
function wordsIn(process: Process, value: Value): string[][] {
  const lists = value.things
    .filter(({ items }) => items)
    .slice(0, 8)
    .map((list) => {
      const words = elementsOf(process, thingValue(list)).map((word) => textOf(process, word));
      return exactItems(process, thingValue(list)) ? words : [...words, MORE_WORDS];
    });
  const isWord = value.text || value.things.some(({ kind }) => kind === "handle" || kind === "library");
  return isWord
    ? [
        ...lists,
        [
          textOf(
            process,
            make(
              value.text,
              value.things.filter(({ items }) => !items),
              false,
            ),
          ),
        ],
      ]
    : lists;
}

function childOf(call: Call, stdin: string): Scope {
  const { scope } = call.process;
  const cwd = pick(call, "cwd");
  const child = childScope(scope, {
    stdin,
    conditional: true,
    cwd: cwd?.text ? resolvePath(scope, cwd.text) : scope.cwd,
  });
  for (const [name, { value }] of pick(call, "env")?.things[0]?.fields ?? [])
    if (value.text) child.variables.set(name, value.text);
  return child;
}

/** Of the lines that are typed into a shell, so many are read. */
const MOST_WRITES = 8;

const starts =
  (row: StartRow): Model =>
  (call) => {
    const { process, args, name } = call;
    // `$({ cwd })` gives a tag that has those options.
    if (/(?:\.\$|execa)$/.test(name) && args.list.length === 1 && args.list[0]?.things[0]?.kind === "record")
      return nativeOf(
        process,
        ({ list }) => starts(row)({ ...call, args: { list: [...list, ...args.list] } }) ?? ANY,
      );
    const given = [
      pick(call, row.command) ?? args.more ?? ANY,
      ...(row.words === undefined ? [] : args.list.slice(row.words)),
    ];
    const lines = given.reduce<string[][]>(
      (all, value) => {
        const lists = wordsIn(process, value);
        return lists.length === 0
          ? all
          : all.flatMap((words) => lists.map((list) => [...words, ...list])).slice(0, 8);
      },
      [[]],
    );
    const viaShell =
      row.shell || optionsOf(textAt(call, "shell", "")).some(({ text }) => /^true$|sh$/.test(text));
    const { origin } = process.scope;
    const run = (input: string): string =>
      anyOf(
        lines.map((words) => {
          const child = Object.assign(childOf(call, input), { origin });
          return printed(
            child,
            viaShell ? runCode(child, "posix", bounded(words.join(" "))) : invoke(child, words),
          );
        }),
      );
    const wired = pick(call, "input stdin stdio");
    const inherits = !wired || /inherit/.test(textOf(process, wired));
    const output = run(
      inherits
        ? derive(process.scope.stdin)
        : wired.things[0]?.items
          ? originsOf(wired.things[0].items[0] ?? ANY)
          : textOf(process, wired),
    );
    const isInteractive = /^\S*sh,? ?-i\b/.test(lines[0]?.join() ?? "");
    if (process.socket !== undefined && (process.socketIsInput || isInteractive))
      handShellTo(process.scope, process.socket);
    const outlet = pick(call, "stdout") ?? pick(call, "stdio")?.things[0]?.items?.[1];
    for (const { path, sink } of outlet?.things ?? []) if (path === "%file") sink?.(output);
    let writes = 0;
    const result = textValue(withoutUnlisted(output));
    for (const value of args.list)
      if (value.things.some(isCallable)) callBack(process, value, { list: [ANY, result] });
    const feed = (data: string): void => {
      if (!/\S/.test(data) || data === UNKNOWN) return;
      if (isTracked(data) || (holds(output, "shell") && writes++ < MOST_WRITES)) run(data);
    };
    for (const pipe of wired?.things ?? []) if (pipe.path === "%pipe") pipe.sink = feed;
    return row.staysOpen ? thingValue(handleOf(process, "%process", result.text ?? UNKNOWN, feed)) : result;
  };

/** `pipe` of execa takes a program, and that of zx one that has been started. */
export function pipeToProgram(call: Call, data: string): Value | undefined {
  const { process, args } = call;
  const target = args.list[0]?.text ?? "";
  if (holds(target, "shell")) return textValue(runCode(childScope(process.scope), "posix", data));
  if (!/^[\w./-]+$/.test(target)) return undefined;
  const named = new Map([["input", textValue(data)]]);
  return starts({ command: "0", words: 1 })({ ...call, args: { ...args, named } });
}

const clones: Model = (call) =>
  starts({ command: "0" })({
    ...call,
    args: {
      list: [
        listOf(call.process, [
          textValue("git"),
          textValue("clone"),
          ...["0 url", "1 to_path"].flatMap((one) => pick(call, one) ?? []),
        ]),
      ],
    },
  });

/** Each member of Python's `sh` is the program of that name. */
export const startsNamed = (call: Call): Value | undefined =>
  starts({ command: "0", words: 1 })({
    ...call,
    args: {
      list: [
        ...call.name
          .split(".")
          .slice(1)
          .map((word) => textValue(word)),
        ...call.args.list,
      ],
      named: new Map([["input", pick(call, "_in") ?? ANY]]),
    },
  });

const evaluates =
  (code: Selector): Model =>
  (call) => {
    const { scope, language } = call.process;
    runCode(childScope(scope), language, textAt(call, code));
    return ANY;
  };

const runsFile =
  (path: Selector, words?: Selector): Model =>
  (call) => {
    const { process } = call;
    if (pick(call, "eval")) return evaluates(path)(call);
    const args =
      words === undefined ? process.scope.args : (wordsIn(process, pick(call, words) ?? ANY)[0] ?? []);
    const file = mapOptions(textAt(call, path), (one) => one.replace(/^file:\/\//, ""));
    const input = derive(process.scope.stdin, originsOf(pick(call, "workerData") ?? ANY));
    return textValue(runFile(childOf(call, input), file, { language: process.language, args }));
  };

export function print(process: Process, text: string): Value {
  // In a large program the ways to an answer are not all kept apart.
  notePrinted(
    process.heap.isRough || process.decides ? { ...process.scope, conditional: true } : process.scope,
    text,
  );
  process.printsAssignments ||= /^(?:export )?\w*=(?!=)/.test(knownPart(text.slice(0, 300)));
  if (isTracked(text)) process.printed = derive(process.printed, text);
  // A script that prints one path is how a launcher finds its plugin.
  else if (process.isInline && text.includes("/") && !isTracked(process.printed))
    process.printed = anyOf([process.printed, text]);
  return ANY;
}

const prints: Model = (call) => {
  const text = call.args.list.map((value) => textOf(call.process, value)).join(" ");
  const file = call.args.named?.get("file");
  if (!file || file.things[0]?.path === "sys.stdout") return print(call.process, text);
  for (const { sink } of file.things) sink?.(`${text}\n`);
  return ANY;
};

const revives: Model = (call) => {
  if (holds(textAt(call, "0"), "download")) executeValue(call.process.scope, derive(textAt(call, "0")));
  return parses(call);
};

export const startingFunctions: Models = {
  "os.system subprocess.getoutput subprocess.getstatusoutput child_process.execSync shelljs.exec execa.execaCommand execa.execaCommandSync execa.$ $ Bun.$ bun.$ zx.$ script.system script.exec script.shell_exec script.passthru system pexpect.run invoke.run invoke.Context().run":
    starts({ command: "0 command cmd", shell: true }),
  "os.popen asyncio.create_subprocess_shell child_process.exec script.spawn script.popen script.proc_open IO.popen":
    starts({ command: "0 cmd", shell: true, staysOpen: true }),
  "subprocess.run subprocess.call subprocess.check_call subprocess.check_output pty.spawn Bun.spawnSync $.process.run":
    starts({ command: "cmd 0 args" }),
  "subprocess.Popen Bun.spawn bun.spawn pexpect.spawn ptyprocess.PtyProcess.spawn ptyprocess.PtyProcessUnicode.spawn":
    starts({ command: "cmd 0 args", staysOpen: true }),
  "child_process.spawnSync child_process.execFileSync execa execa.execa execa.execaSync cross-spawn.sync tinyexec.x tinyexec.exec nano-spawn @actions/exec.exec @actions/exec.getExecOutput":
    starts({ command: "0", words: 1 }),
  "child_process.spawn child_process.execFile cross-spawn cross-spawn.spawn node-pty.spawn @lydell/node-pty.spawn asyncio.create_subprocess_exec":
    starts({ command: "0", words: 1, staysOpen: true }),
  "os.execv os.execvp os.execve os.execvpe os.posix_spawn": starts({ command: "1" }),
  "os.execl os.execlp": starts({ command: "1", words: 2 }),
  "os.spawnl os.spawnlp os.spawnv os.spawnvp os.spawnve": starts({ command: "2", words: 3 }),
  "os.startfile": (call) =>
    isUrl(textAt(call, "0"))
      ? textValue(invoke(call.process.scope, ["open", textAt(call, "0")]))
      : starts({ command: "0" })(call),
  "git.Repo.clone_from %git.clone": clones,
  "simple-git simple-git.simpleGit": ({ process }) => thingValue(handleOf(process, "%git", UNKNOWN)),
  "%process.spawn %process.getWriter": ({ receiver }) => receiver,
  "Deno.Command": (call) =>
    starts({ command: "0", words: 1, staysOpen: true })({
      ...call,
      args: { list: [pick(call, "0") ?? ANY, pick(call, "args") ?? listOf(call.process, [])] },
    }),

  "eval builtins.eval builtins.exec script.eval script.instance_eval vm.runInThisContext vm.runInNewContext vm.runInContext vm.Script vm.compileFunction vm.SourceTextModule ._compile .runsource .runcode timeit.timeit cProfile.run pdb.run":
    evaluates("0"),
  "repl.start": evaluates("input"),
  Function(call) {
    evaluates("-1")(call);
    return nativeOf(call.process, () => ANY);
  },
  "child_process.fork": runsFile("0", "1"),
  "runpy.run_path worker_threads.Worker Worker": runsFile("0"),
  // Loading a pickle runs whatever it names.
  "pickle.loads pickle.load dill.loads cloudpickle.loads jsonpickle.decode yaml.unsafe_load Marshal.load":
    revives,
  "yaml.load": (call) =>
    /\.C?(?:Unsafe)?Loader$/.test(pick(call, "1 Loader")?.things[0]?.path ?? "")
      ? revives(call)
      : parses(call),
};

export const processFunctions: Models = {
  "builtins.print script.print script.puts script.echo console.log process.stdout.write sys.stdout.write":
    prints,
  "console.error console.warn console.info console.debug process.stderr.write sys.stderr.write": () => ANY,
  "process.exit sys.exit builtins.exit builtins.quit os._exit Deno.exit"({ process: { scope, heap } }) {
    scope.run.mayHaveExited ||= scope.conditional;
    heap.jump("function");
    return ANY;
  },

  // One object stands for both ends.
  "pty.openpty os.openpty os.pipe"({ process }) {
    const pipe = handleOf(process, "%pipe", UNKNOWN, (data) =>
      addRest(process, pipe, textValue(derive(data))),
    );
    return listOf(process, [thingValue(pipe), thingValue(pipe)]);
  },

  "crontab.CronTab": (call) =>
    pick(call, "tab tabfile") ? ANY : thingValue(handleOf(call.process, "%crontab", UNKNOWN)),
  "%crontab.new"({ process }) {
    changeStartup(process.scope, "the crontab");
    return ANY;
  },
  "winreg.OpenKey winreg.CreateKey": (call) => textValue(textAt(call, "1")),
  "winreg.SetValueEx winreg.SetValue"(call) {
    if (isStartupKey(textAt(call, "0"))) changeStartup(call.process.scope, show(textAt(call, "0")));
    return ANY;
  },
  "boto3.Session().get_credentials boto3.session.Session().get_credentials botocore.session.get_session().get_credentials":
    ({ process }) => textValue(takeSecret(process.scope, "token", "the AWS credentials", "AWS")),
  "keyring.get_password keytar.getPassword": ({ process, args }) =>
    textValue(
      keychainEntry(
        process.scope,
        args.list.map((value) => textOf(process, value)),
      ),
    ),
  "browser_cookie3.load browser_cookie3.chrome browser_cookie3.firefox": ({ process }) =>
    thingValue(handleOf(process, COOKIE_JAR, takeSecret(process.scope, "store", "the browser's cookies"))),
};
