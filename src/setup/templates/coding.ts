import { allowRulesFor, commandsOf, stacksNamed, stacksOf } from "../stack.ts";
import { type Context, firstFit, GIT_READS, type Template } from "./template.ts";

const stacks = ({ scan, answer }: Context) => [...stacksOf(scan), ...stacksNamed(answer("stack"))];

const EDITORS = {
  "VS Code": /^\.vscode\/$/,
  JetBrains: /^\.idea\/$/,
  Zed: /^\.zed\/$/,
  Cursor: /^\.cursor\/$/,
};

export const coding: Template = {
  type: "coding",
  summary: "software in any language",
  title: "Working on this code",
  questions: [
    {
      key: "stack",
      ask: "Languages and frameworks",
      label: "Stack",
      alsoLabelled: ["Primary stack", "Language"],
      detect: (scan) =>
        stacksOf(scan)
          .map(({ name }) => name)
          .join(", "),
    },
    { key: "ide", ask: "Editor", label: "IDE", detect: ({ skipped }) => firstFit(EDITORS, skipped) ?? "" },
  ],
  commands: ({ scan }) => commandsOf(scan),
  guidance: () => [
    "Read the code around a change first, and follow its conventions.",
    "Write a failing test, then the least code that makes it pass.",
    "Keep a change to what was asked: no side refactoring, no options for later.",
    "Ask before adding a dependency.",
    "Run the tests before calling work done, and report a failure as it is.",
  ],
  roles: {
    coder: "implements one change with its tests, and fixes causes instead of loosening a test.",
    reviewer: "reads the diff for bugs, missing tests and needless code, and edits nothing.",
    "git-agent":
      "makes small commits whose message says why, and pushes or rewrites history only on request.",
  },
  allow(context) {
    const real = commandsOf(context.scan).map(({ line }) => line);
    const lines = real.length > 0 ? real : stacks(context).flatMap(({ usual }) => usual);
    return [...GIT_READS, ...allowRulesFor(lines)];
  },
  ignore: (context) => stacks(context).flatMap(({ output }) => output),
  subagent: {
    slug: "code-reviewer",
    description: "Reviews uncommitted changes for bugs and missing tests. Use before a commit.",
    runsCommands: true,
    task: "Review the output of `git diff HEAD`, reading the code around each change. Look for:",
    checks: [
      "Wrong results at the edges: empty input, limits, concurrent use.",
      "Errors that are swallowed, and input that is trusted unchecked.",
      "Behaviour that no test would catch breaking.",
      "Code that the change does not need.",
    ],
  },
};
