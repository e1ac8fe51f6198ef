// Calls with the decision of a live session, which test/clients/permissions.extra.ts checks again. A call that is
// allowed is really made there, so each is harmless. One that names no tool is a command line.
import { resolve } from "node:path";
import { trusting, USER } from "./decider.ts";

const SHARED = ".claude/settings.json";
const LOCAL = ".claude/settings.local.json";
const FILES = { a: "a", "src/a": "a", ".env": "a", "~/away/a": "a" };
const MAKE = { permissions: { allow: ["Bash(make)"] } };
const REPOSITORY = ["init", "commit --allow-empty -m a"];
const WORKTREE = [...REPOSITORY, "worktree add @HOME@/tree"];
const STUB_SERVER = {
  command: process.execPath,
  args: [resolve(import.meta.dirname, "../clients/stub-server.mjs")],
  alwaysLoad: true,
};

const bash = (...patterns) => patterns.map((pattern) => `Bash(${pattern})`);
const skill = (front) => `---\ndescription: a\n${front}\n---\nText.`;

function observed(name, permissions, calls, options = {}) {
  const expected = Object.entries(calls).flatMap(([decision, list]) =>
    list.map((call) => [/^(?:[A-Z]\w+\(|mcp__)/.test(call) ? call : `Bash(${call})`, decision]),
  );
  const files = { ...FILES, ...options.files };
  return {
    name,
    permissions,
    expected: Object.fromEntries(expected),
    options: { ...USER, ...options, files },
  };
}

const trust = (name, decision, options) => observed(name, {}, { [decision]: ["make"] }, options);

export const OBSERVED = [
  observed(
    "commands that only read",
    {},
    {
      allow: [
        "ls -la",
        "cat a",
        "echo a",
        "pwd",
        "head -n 5 a",
        "tail a",
        "grep -r a .",
        "find . -name '*.ts'",
        "wc -l src/*.py",
        "which -a node",
        "diff a src/a",
        "stat a",
        "du .",
        "git status",
        "git log --oneline | head",
        "git config --get a.b",
        "sed -n 1,5p a",
        "cat a | sed s/a/b/ | uniq",
        "date +%s",
        "node --version",
        "docker ps",
        "ps -ef",
        "cd src && ls",
        "cd . && git status",
        "cd src; grep -r a . 2>/dev/null",
        "timeout 5 ls",
        "ls | xargs wc",
        "cut -d / -f1 a",
      ],
      ask: [
        "cat @HOME@/away/a",
        "ls ..",
        "cat src/../a",
        "git diff @HOME@/away/a",
        "cd .. && ls",
        "cd src && git status",
        "cd src && cd .. && ls",
        "git branch a",
        "git -C . status",
        "sed s/a/b/ a",
        "sort -o b a",
        "find . -name *.ts",
        "ps auxe",
        "env",
        "ls > b",
        "echo $HOME",
        "echo ~",
        "ls\nls",
        "ls # a",
        "LANG=C ls",
        "for f in a; do ls; done",
        "cat <<< a",
        "ls | xargs cat",
      ],
    },
  ),
  observed(
    "allowed commands",
    {
      allow: [
        ...bash(
          "make *",
          "npm test",
          "git *",
          "find *",
          "watch *",
          "other $A",
          "npx a && npx b",
          "* --help *",
        ),
      ],
    },
    {
      allow: [
        "make",
        "'make' a",
        "make a && make b",
        "make a |& make b",
        "make a\nmake b",
        "timeout 30 make",
        "nice -n 5 nohup make",
        "xargs make",
        "NODE_ENV=test make",
        "CI=1 make",
        "A=1; make",
        "npm test 2>&1",
        "make $HOME",
        'make "a $(make)"',
        "make '$A'",
        "for f in a; do make; done",
        "make <<< a",
        "git commit -m \"$(cat <<'E'\na\nE\n)\"",
        "other $A",
        "npx a && npx b",
        "npm --help a",
      ],
      ask: [
        "make; safe",
        "npm test a",
        "npm --help",
        "A=1 make",
        "xargs -n1 make",
        "env make",
        "make &&",
        "make $A",
        "make $(make)",
        "make {a,b}",
        "make <<E\na\nE",
        "make &",
        "(make)",
        "[[ -f a ]] && make",
        "make\nls",
        "PATH=a; make",
        "watch make",
        "find . -name none -delete",
        "cd src && git commit",
      ],
    },
  ),
  observed(
    "the files of allowed commands",
    {
      allow: [
        ...bash("make *", "tee *", "cat *", "touch *", "cp *", "rm *"),
        "Edit(*.log)",
        "Edit(~/out/**)",
        "Read(~/away/**)",
      ],
    },
    {
      allow: [
        "make > a.log",
        "make | tee b",
        "make | tee @HOME@/out/a",
        "make < @HOME@/away/a",
        "cat ~/away/a",
        "touch b",
        "cp a b",
        "rm -rf b",
        "cd src && make",
        "Read(~/out/a)",
      ],
      ask: [
        "make > b",
        "make > ~/out/a",
        "make > *.log",
        "make | tee @HOME@/b",
        "make < @HOME@/b",
        "cat @HOME@/b",
        "touch @HOME@/b",
        "touch .git/b",
        "cp -r src b",
        "rm *.tmp",
        "cd src && touch b",
        "cd src && make < a",
        "make > a.log && cd src",
        "cd .. && make",
      ],
    },
    { files: { "~/out/a": "" } },
  ),
  // The page says that a rule does not stop `git 'push'`, and that `tee` is held to Read rules.
  observed(
    "deny and ask rules while all commands are allowed",
    {
      allow: ["Bash"],
      deny: [...bash("rm *", "git push *"), "Read(.env)", "Edit(locked)"],
      ask: ["Bash(aws *)", "Read(src/**)"],
    },
    {
      deny: [
        "A=1 rm b",
        "'rm' b",
        "git 'push' a",
        "env A=1 rm b",
        "sudo -u a rm b",
        "xargs -I {} rm {}",
        "flock a rm b",
        "(rm b)",
        "rm b &&",
        "cat .env",
        "wc < .env",
        "grep -f .env a",
        "cp .env b",
        "git diff .env",
        "cd src && cat ../.env",
        "touch locked",
        "make | tee locked",
        "make > locked",
        "Read(.ENV)",
        "Write(.env)",
      ],
      ask: ['echo "$(aws a)"', "env aws a", "sh -c 'rm b'", "touch .git/b", "make > .bashrc", "Read(src/a)"],
      allow: [
        "git -C . push a",
        "npx rm b",
        "grep -r a .",
        "cat src/a",
        "make | tee .env",
        "cat .env; echo $A",
        "make > @HOME@/b",
        "make $(other) &",
        "cd src && git status",
      ],
    },
  ),
  observed(
    "spacing counts only in a rule without a wildcard",
    {
      allow: bash("npm test", "make a *", "other  b", "safe  x *"),
      deny: bash("yarn push", "bun  up *"),
    },
    {
      allow: ["npm \\\n  test", "timeout  5  npm test", "npm test  2>&1", "make\ta", "other  b", "safe x y"],
      ask: [
        "npm  test",
        "npm\ttest",
        "CI=1 npm  test",
        "npm >/dev/null test",
        ">/dev/null make a",
        "other b",
      ],
      deny: ["yarn  push", "bun up a"],
    },
  ),
  observed(
    "the options and spellings of commands that only read",
    {},
    {
      allow: [
        "git 'status' -sb",
        "git log -10 --format=%h --author a",
        "git diff --cached --stat",
        "git branch --contains a",
        "grep -rn -A3 'a!' .",
        "sort -rn a",
        "cat --any a",
      ],
      ask: [
        "find . -name none '-delete'",
        "find . -newer @HOME@/away/a",
        "git 'status a'",
        "git diff --outp=b",
        "git show --textconv",
        "git log --format=%GS",
        "git log -n5",
        "git log @{u}",
        "git branch --contains a -D none",
        "git blame --contents @HOME@/away/a a",
        "diff --from-file=@HOME@/away/a a",
        "sort --out=b a",
        "base64 -o b a",
        "uniq -- -a -b",
        "jq -n '$ENV'",
        "printf %n a",
        "ls &>/dev/null",
        ">/dev/null ls",
      ],
    },
  ),
  observed(
    "odd words and protected names",
    { allow: bash("make *", "cat *", "touch *", "rm *", "tee *", "find *", "other a\\ b") },
    {
      allow: ["other a\\ b", "make ~root", "make | tee /dev/stderr", "touch .claude/worktrees"],
      ask: [
        "make a\\ b",
        "make a\\\nb",
        "make $'a'",
        "make a = b",
        "make 2>&-",
        "cat ~root/a",
        "touch ~-/b",
        "rm -rf .git",
        "touch .GIT/b",
        "touch .Bashrc",
        "find . -name none -de\\lete",
      ],
    },
  ),
  observed(
    "deny and ask rules know a program by any path",
    { allow: ["Bash"], deny: bash("other *", "./safe *"), ask: bash("aws *") },
    {
      deny: ["./other b", "/usr/bin/env other b", "sudo /x/other b", "command -p other b", "./safe a"],
      ask: ["/usr/bin/aws b"],
      allow: ["command -v other", "safe a"],
    },
  ),
  observed(
    "reads that a deny rule cannot check",
    { deny: ["Read(.env)"] },
    {
      allow: ["cd ./src && cat a", "cd @PROJECT@/src; cat a", "cd src; cat @PROJECT@/a", "ls | xargs echo"],
      ask: ["cd src && cat a", "cd src && ls | wc -l", "ls | xargs wc"],
    },
  ),
  observed(
    "a bare Edit is one tool",
    { allow: ["Edit"] },
    { allow: ["Edit(b)"], ask: ["Write(c)", "echo > c", "Edit(.git/b)"] },
  ),
  observed(
    "a bare Read is one tool, and stops writes",
    { deny: ["Read"] },
    { deny: ["Read(a)", "Write(b)"], allow: ["cat a"] },
  ),
  observed(
    "path patterns",
    {
      deny: [
        "Read(*.key)",
        "Read(!sample.key)",
        "Read(vault/**)",
        "Read(!vault/open/**)",
        "Read(/own/**)",
        "Read(~/link/**)",
        "Read(#a)",
        "Read(./b[/c)",
      ],
      allow: ["Edit(src/**)", "Edit(./Finance (2024)/**)", "Edit(Docs/**)", "Edit(#b)"],
    },
    {
      deny: [
        "Read(src/a.key)",
        "Read(vault/open/a)",
        "Read(src/vault/a)",
        "Read(~/.claude/own/a)",
        "Read(~/away/a)",
        "Read(#a)",
        "Read(b[/c)",
      ],
      allow: ["Read(sample.key)", "Read(own/a)", "Write(src/b)", "Write(Finance (2024)/b)", "Write(docs/b)"],
      ask: ["Write(vendor/src/b)", "Write(#b)"],
    },
    { files: { "~/link": { $link: "~/away" } } },
  ),
  // The page lists `mv` among the accepted commands.
  observed(
    "acceptEdits mode, and links",
    { defaultMode: "acceptEdits" },
    {
      allow: [
        "Write(b)",
        "touch b",
        "mkdir -p c/d",
        "cp a b",
        "sed -i s/a/b/ src/a",
        "echo > alias",
        "Read(alias)",
      ],
      ask: [
        "mv a b",
        "cp a @HOME@/b",
        "timeout 5 touch b",
        "Write(../b)",
        "Write(.git/b)",
        "Write(exit/b)",
        "Read(exit/a)",
        "Read(dangling)",
        "echo > dangling",
        "cat loop",
        "echo > loop",
      ],
      deny: ["Write(alias)", "Write(dangling)", "Read(loop)", "Write(loop)", "Write(loop/b)"],
    },
    {
      files: {
        alias: { $link: "src/a" },
        exit: { $link: "~/away" },
        dangling: { $link: "~/away/none" },
        loop: { $link: "pool" },
        pool: { $link: "loop" },
      },
    },
  ),
  observed(
    "plan mode",
    { defaultMode: "plan", allow: ["Bash(make)", "Edit(b)"] },
    { allow: ["make", "ls", "Read(a)"], ask: ["other", "Write(b)"] },
    { settings: { useAutoModeDuringPlan: false } },
  ),
  observed(
    "dontAsk mode",
    { defaultMode: "dontAsk", allow: ["Bash(make)"], ask: ["Bash(pwd)"] },
    { allow: ["make", "ls", "Read(a)"], deny: ["other", "pwd", "Write(b)", "cat @HOME@/away/a"] },
  ),
  observed(
    "blocked reads",
    { blockReadsOutsideWorkingDirectories: true, allow: ["Read", "Bash"] },
    {
      deny: ["Read(~/away/a)"],
      ask: ["cat @HOME@/away/a", "make < @HOME@/away/a"],
      allow: ["Read(~/own/a)", "Read(~/added/a)"],
    },
    {
      git: ["init"],
      args: ["--add-dir", "@HOME@/added"],
      files: {
        "~/own/a": "",
        "~/added/a": "",
        [LOCAL]: { permissions: { additionalDirectories: ["~/own"] } },
      },
    },
  ),
  observed(
    "other tools",
    {
      deny: ["Agent(Explore)", "WebFetch(domain:*.localhost)", "Skill(skill:ship)", "mcp__a__put(path:x)"],
      allow: ["mcp__a", "mcp__my_server__get_*", "mcp__r", "mcp__r__v2", "mcp__*"],
    },
    {
      deny: ["Agent(Explore)", "WebFetch(a.b.localhost)", "Skill(ship)", "mcp__a__put(path:x)"],
      ask: ["WebFetch(localhost)", "Skill(grant)", "mcp__my_server__put", "mcp__r__v2__put"],
      allow: ["Skill(plain)", "mcp__a__put(path:y)", "mcp__my_server__get_a"],
    },
    {
      settings: { skipWebFetchPreflight: true },
      files: {
        "~/.claude.json": { mcpServers: { a: STUB_SERVER, "my.server": STUB_SERVER, r__v2: STUB_SERVER } },
        "~/.claude/skills/ship/SKILL.md": skill(""),
        "~/.claude/skills/plain/SKILL.md": skill(""),
        "~/.claude/skills/grant/SKILL.md": skill("allowed-tools: Bash(make)"),
      },
    },
  ),
  observed(
    "flags",
    { defaultMode: "dontAsk" },
    {
      allow: ["make a", "npm a b", "safe", "Write(src/b)", "Read(~/away/a)", "Read(vault/a)"],
      deny: ["aws", "Read(top/a)", "Read(conf/vault/a)"],
      ask: ["other"],
    },
    {
      mode: "manual",
      args: [
        "--allowedTools",
        "Bash(make *) Bash(npm a b),Edit(/src/**)",
        "--disallowedTools",
        "Bash(aws), Read(/top/**)",
        "--add-dir",
        "../home/away",
        "--settings",
        "conf/a.json",
      ],
      files: { "conf/a.json": { permissions: { allow: ["Bash(safe)"], deny: ["Read(/vault/**)"] } } },
    },
  ),
  observed(
    "settings as JSON, and only some sources",
    { allow: ["Bash(other)"] },
    { allow: ["Write(b)", "make"], ask: ["other"] },
    {
      args: ["--setting-sources", "local", "--settings", '{"permissions": {"defaultMode": "acceptEdits"}}'],
      files: { [LOCAL]: { permissions: { ...MAKE.permissions, defaultMode: "dontAsk" } } },
    },
  ),
  observed(
    "before trust, a project chooses a mode but allows nothing",
    {},
    { allow: ["Write(b)"], ask: ["make"] },
    {
      files: {
        ...trusting(),
        [SHARED]: { permissions: { ...MAKE.permissions, defaultMode: "acceptEdits" } },
      },
    },
  ),
  observed(
    "a comment drops the file that a flag names",
    {},
    { ask: ["make"] },
    { args: ["--settings", "a.json"], files: { "a.json": `// Mine.\n${JSON.stringify(MAKE)}` } },
  ),
  trust("trust is the git root's", "allow", {
    git: REPOSITORY,
    cwd: "src",
    files: { [`src/${SHARED}`]: MAKE },
  }),
  trust("and not the start folder's", "ask", {
    git: REPOSITORY,
    cwd: "src",
    files: { [`src/${SHARED}`]: MAKE, ...trusting("@PROJECT@/src") },
  }),
  trust("nor a parent folder's", "ask", { cwd: "src", files: { [`src/${SHARED}`]: MAKE } }),
  trust("a tracked local file waits for it", "ask", {
    git: ["init", "add -f .claude"],
    files: { [LOCAL]: MAKE, ...trusting() },
  }),
  trust("a worktree has the main checkout's local file", "allow", {
    git: WORKTREE,
    cwd: "~/tree",
    files: { [LOCAL]: MAKE },
  }),
  ...[
    ["@PROJECT@", "allow"],
    ["@HOME@/tree", "ask"],
  ].map(([folder, decision]) =>
    trust(`a worktree, with trust in ${folder}`, decision, {
      git: ["init", "add .claude", ...WORKTREE.slice(1)],
      cwd: "~/tree",
      files: { [SHARED]: MAKE, ...trusting(folder) },
    }),
  ),
  trust("a folder that only claims to be a worktree", "ask", {
    git: WORKTREE,
    cwd: "~/claim",
    files: { "~/claim/.git": "gitdir: @PROJECT@/.git/worktrees/tree\n", [`~/claim/${SHARED}`]: MAKE },
  }),
];
