// Harmless random programs. All that they do is test values and say which of their marks they reach.
// In a grammar, `<name>` stands for one of that rule's forms, `BLOCK` for statements, and `MARK` for a new mark.

const WORDS = [
  "check",
  "install",
  "-v",
  "--dir",
  "",
  "0",
  "1",
  "false",
  "Check",
  "/a/b",
  "https://a.example/x",
];
const quoted = WORDS.map((word) => `"${word}"`);
const forms = (text) => text.trim().split(/\s*;;\s*/);

const python = {
  start: `import os, sys\na = b = c = None\nitems, table = [], {}\nclass Box:\n  flag = False\nbox = Box()\n`,
  mark: (name) => `os.system("${name}")`,
  name: ["a", "b", "c"],
  word: quoted,
  atom: forms(
    `<word> ;; <word> ;; <name> ;; <name> ;; k ;; True ;; False ;; None ;; 0 ;; 1 ;; 2 ;; sys.argv[1] ;; sys.argv[-1]`,
  ),
  value:
    forms(`<atom> ;; <atom> ;; <atom> ;; (<test>) ;; (<value> if <test> else <value>) ;; (<value> or <value>)
    ;; (<value> and <value>) ;; str(<value>) ;; bool(<value>) ;; str(<value>).<method> ;; <word>.<method> ;; sys.argv[1].<method>
    ;; <word> + <word> ;; f"{<name>}" ;; f"{sys.argv[1]}/" ;; len(sys.argv) ;; table.get(<word>) ;; table.get(<word>, <value>)
    ;; box.flag ;; f(<value>) ;; g(<value>, <value>) ;; g(<value>) ;; [<value>, <value>][<index>] ;; {"check": <value>}.get(<atom>)
    ;; <list> ;; os.path.basename(<word>) ;; os.path.dirname(<word>) ;; (lambda p: <value>)(<value>) ;; int(<atom> == <atom>)
    ;; " ".join(sys.argv[1:]) ;; next(iter(<list>), None) ;; max(0, 1) ;; sys.argv[1][1:] ;; getattr(box, "flag", <atom>)`),
  method: forms(
    `lower() ;; upper() ;; strip() ;; lstrip("-") ;; replace("-", "") ;; split("/")[-1] ;; title() ;; rstrip("k")`,
  ),
  index: ["0", "1", "-1"],
  list: forms(`[] ;; items ;; sys.argv ;; sys.argv[1:] ;; sys.argv[2:] ;; [<value>] ;; [<value>, <value>] ;; (<word>, <word>)
    ;; [x for x in <list> if x != <word>] ;; list(table) ;; sorted(sys.argv[1:]) ;; sys.argv[1].split("-") ;; list(reversed(<list>))`),
  test: forms(`<value> ;; <value> ;; not <test> ;; <test> and <test> ;; <test> or <test> ;; <value> == <value> ;; <atom> == <atom>
    ;; <atom> != <atom> ;; <name> is None ;; <name> is not None ;; <atom> in <list> ;; <atom> not in <list> ;; <word> in <word>
    ;; <word> in table ;; len(<list>) > 1 ;; len(<list>) == 0 ;; str(<value>).startswith(<word>) ;; sys.argv[1].endswith(<word>)
    ;; <atom> == <atom> == <atom> ;; <atom> != <atom> != <atom> ;; any(x == <word> for x in <list>) ;; all(x for x in <list>)
    ;; isinstance(<value>, str) ;; <list> == <list> ;; <word> in sys.argv[1]`),
  simple:
    forms(`MARK ;; MARK ;; MARK ;; <name> = <value> ;; <name> = <value> ;; k = <value> ;; items.append(<value>) ;; table[<word>] = <value>
    ;; box.flag = <value> ;; <name>, <name> = <value>, <value> ;; f(<value>) ;; <test> and MARK ;; <test> or MARK
    ;; sys.argv.append(<word>) ;; sys.argv.insert(1, <word>) ;; sys.argv[1] = <word> ;; sys.argv.pop(1) ;; sys.argv.remove(<word>)
    ;; sys.argv = sys.argv[1:] ;; del sys.argv[1] ;; items += <list> ;; items = list(<list>) ;; items.reverse() ;; items.insert(0, <value>)`),
  compound:
    forms(`if <test>:BLOCK ;; if <test>:BLOCK ;; if <test>:BLOCK\nelse:BLOCK ;; if <test>:BLOCK\nelif <test>:BLOCK\nelse:BLOCK
    ;; for <name> in list(<list>):LOOP ;; for _ in range(3):LOOP ;; for _ in range(2):LOOP\nelse:BLOCK
    ;; try:BLOCK\nexcept Exception:BLOCK ;; try:BLOCK\nexcept BaseException:BLOCK\nelse:BLOCK ;; try:BLOCK\nfinally:BLOCK
    ;; match <value>:\n  case <word>:\n    MARK\n  case <word> | <word>:\n    MARK\n  case _:\n    MARK`),
  leave: forms(`raise ValueError() ;; sys.exit(0)`),
  inLoop: ["break", "continue"],
  inFunction: ["return <value>", "return <value>", "return"],
  functions: [
    "def g(k, a=<word>):FUNCTION",
    "def f(k):\n  global c, items\n  if k == 7: pass\n  else:FUNCTION2",
  ],
  main: "k = <word>",
  block: (lines) => `\n${lines.replace(/^/gm, "  ")}`,
};

const javascript = {
  start: `const { execSync } = require("child_process"), path = require("path");\nlet a, b, c, items = [], args = process.argv.slice(2);\nconst table = {}, box = { flag: false }, seen = new Set();\n`,
  mark: (name) => `execSync("${name}")`,
  name: ["a", "b", "c"],
  word: quoted,
  atom: forms(
    `<word> ;; <word> ;; <name> ;; <name> ;; k ;; true ;; false ;; null ;; undefined ;; 0 ;; 1 ;; 2 ;; args[0] ;; args[1] ;; args[5] ;; process.argv[2]`,
  ),
  value:
    forms(`<atom> ;; <atom> ;; <atom> ;; (<test>) ;; (<test> ? <value> : <value>) ;; (<value> || <value>) ;; (<value> && <value>)
    ;; (<value> ?? <value>) ;; String(<value>) ;; Boolean(<value>) ;; String(<value>).<method> ;; <word>.<method> ;; args[0]?.<method>
    ;; (<atom> + <atom>) ;; \`\${<atom>}\` ;; args.length ;; table[<atom>] ;; box.flag ;; f(<value>) ;; g(<value>, <value>) ;; g(<value>)
    ;; [<value>, <value>].at(<index>) ;; ({ check: <value> })[<atom>] ;; <list> ;; path.basename(<word>) ;; path.dirname(<word>)
    ;; ((p = <atom>) => p)(<value>) ;; Number(<atom>) ;; args.join(" ") ;; <list>.find((x) => x !== <word>) ;; <list>.indexOf(<word>)
    ;; args.shift() ;; (typeof <atom>) ;; <list>.length`),
  method: forms(
    `toLowerCase() ;; toUpperCase() ;; trim() ;; slice(1) ;; replace("-", "") ;; replace(/^-+/, "") ;; split("/").pop() ;; substring(0, 2) ;; length`,
  ),
  index: ["0", "1", "-1"],
  list: forms(`[] ;; items ;; args ;; args.slice(1) ;; process.argv ;; [<value>] ;; [<value>, <value>] ;; [<word>, <word>] ;; [...<list>, <word>]
    ;; <list>.filter((x) => x !== <word>) ;; Object.keys(table) ;; <list>.map((x) => x || <word>) ;; <list>.concat(<word>) ;; [...args].reverse() ;; [...args].sort()`),
  test: forms(`<value> ;; <value> ;; !<value> ;; !!<value> ;; <test> && <test> ;; <test> || <test> ;; <value> === <value> ;; <atom> === <atom>
    ;; <atom> !== <atom> ;; <atom> == <atom> ;; <atom> != <atom> ;; <list>.includes(<atom>) ;; !<list>.includes(<word>) ;; <word>.includes(<word>)
    ;; <word> in table ;; seen.has(<word>) ;; <list>.length > 1 ;; String(<value>).startsWith(<word>) ;; args[0]?.endsWith("k")
    ;; <list>.some((x) => x === <word>) ;; <list>.every((x) => x) ;; /^-/.test(<atom>) ;; <list>.indexOf(<word>) !== -1`),
  simple: forms(
    `MARK; ;; MARK; ;; MARK; ;; <name> = <value>; ;; <name> = <value>; ;; items.push(<value>); ;; table[<word>] = <value>; ;; box.flag = <value>;
    ;; [<name>, <name> = <atom>] = <list>; ;; f(<value>); ;; (<test>) && MARK; ;; (<test>) || MARK; ;; <name> ??= <value>; ;; <name> ||= <value>;
    ;; args.push(<word>); ;; args.unshift(<word>); ;; args[0] = <word>; ;; args.shift(); ;; args.pop(); ;; args.splice(0, 1); ;; args = args.slice(1);
    ;; args.reverse(); ;; items = [...<list>]; ;; seen.add(<word>); ;; Object.assign(box, { flag: <value> }); ;; delete box.flag;`.replaceAll(
      "; ;;",
      ";\0 ;;",
    ),
  ).map((form) => form.replace("\0", "")),
  compound:
    forms(`if (<test>) BLOCK ;; if (<test>) BLOCK ;; if (<test>) BLOCK else BLOCK ;; if (<test>) BLOCK else if (<test>) BLOCK else BLOCK
    ;; for (const k of [...<list>]) LOOP ;; for (let i = 0; i < 3; i++) LOOP ;; do LOOP while (false) ;; [...<list>].forEach((k) => FUNCTION);\0
    ;; try BLOCK catch BLOCK ;; try BLOCK finally BLOCK ;; { const k = <word>; if (<test>) BLOCK }
    ;; switch (<value>) { case <word>: BLOCK case <word>: BLOCK break; default: BLOCK }
    ;; switch (<atom>) { default: BLOCK case <word>: BLOCK break; case <word>: case <word>: BLOCK }
    ;; outer: for (const p of [1, 2]) { for (const q of [1, 2]) { if (<test>) continue outer; if (<test>) break outer; MARK; } MARK; }`).map(
      (form) => form.replace("\0", ""),
    ),
  leave: ["throw new Error();", "process.exit(0);"],
  inLoop: ["break;", "continue;"],
  inFunction: ["return <value>;", "return <value>;", "return;"],
  functions: ["function g(k, a = <word>) FUNCTION", "function f(k) FUNCTION"],
  main: "const k = <word>;",
  block: (lines) => `{\n${lines.replace(/^/gm, "  ")}\n}`,
};

const shell = {
  start: "",
  mark: (name) => name,
  name: ["a", "b", "c"],
  word: quoted,
  atom: forms(`<word> ;; <word> ;; "$<name>" ;; "$<name>" ;; "$1" ;; "$1" ;; "$2" ;; "\${1:-check}" ;; "\${1#-}" ;; "\${<name>:-install}" ;; "\${1%k}" ;; "\${1,,}"
    ;; "\${1:1}" ;; "\${1//-/}" ;; "\${1:+1}" ;; "$*" ;; "$#" ;; "\${1}x" ;; "$(g <word>)" ;; "$(echo "$1" | tr a-z A-Z)" ;; "$(basename <word> 2>&-)" ;; "\${list[0]}"`),
  pattern: forms(
    `check ;; install ;; -v ;; "" ;; -* ;; --dir ;; c* ;; "c*" ;; ?heck ;; [a-z]* ;; */* ;; check|install ;; https://* ;; "$<name>"`,
  ),
  test: forms(`[ <atom> = <atom> ] ;; [ "$1" = <word> ] ;; [ <atom> != <atom> ] ;; [[ <atom> == <one> ]] ;; [[ <atom> != <one> ]] ;; [ -z <atom> ] ;; [ -n <atom> ]
    ;; [ <atom> ] ;; [ ! -z <atom> ] ;; ! [ "$1" = <word> ] ;; [ ! "$1" = <word> ] ;; <test> && <test> ;; <test> || <test> ;; [ $# -gt 1 ] ;; f <atom> ;; true ;; false
    ;; [[ <atom> == <one> && <atom> != <one> ]] ;; [[ <atom> == <one> || ! -n <atom> ]] ;; [[ "$1" =~ ^c ]] ;; [ "$1" = <word> -o "$1" = <word> ] ;; test "$1" != "c*"`),
  one: forms(`check ;; install ;; -v ;; "" ;; -* ;; c* ;; "c*" ;; */* ;; "$<name>"`),
  simple:
    forms(`MARK ;; MARK ;; MARK ;; <name>=<atom> ;; <name>=<atom> ;; <name>="$1" ;; <test> && MARK ;; <test> || MARK ;; <test> && MARK || MARK ;; f <atom> ;; f "$@"
    ;; shift ;; shift 2 ;; set -- <word> "$@" ;; set check ;; <test> && shift ;; list=("$@") ;; read -r <name> <<< <atom> ;; unset <name> ;; <name>+=<word> ;; g <atom>`),
  compound: [
    "if <test>; then BLOCK fi",
    "if <test>; then BLOCK else BLOCK fi",
    "if <test>; then BLOCK elif <test>; then BLOCK else BLOCK fi",
    "case <atom> in <pattern>) BLOCK ;; <pattern>) BLOCK ;; *) BLOCK ;; esac",
    'case "$1" in <pattern>) BLOCK ;; <pattern>) BLOCK ;; esac',
    'case "$<name>" in <pattern>) BLOCK ;& <pattern>) BLOCK ;; esac',
    'for <name> in "$@"; do LOOP done',
    "for <name> in <word> <word>; do LOOP done",
    'while [ $# -gt 0 ] && ((n++ < 9)); do case "$1" in <pattern>) LOOP ;; <pattern>) LOOP ;; esac; shift; done',
    'while [ $# -gt 0 ] && ((n++ < 9)); do case "$1" in -v) shift ;; --dir) <name>="$2"; shift 2 ;; *) break ;; esac; done',
    "( BLOCK )",
  ],
  leave: ["exit 0"],
  inLoop: ["break", "continue"],
  inFunction: ["return 0", "return 1", "echo <atom>", "local <name>=<atom>"],
  functions: ["g() { FUNCTION }", "f() { FUNCTION }"],
  main: "",
  block: (lines) => `\n${lines.replace(/^/gm, "  ")}\n`,
};

const powershell = {
  start: "param([string]$Action = 'check', $Path, [switch]$Force)\n",
  mark: (name) => name,
  name: ["$a", "$b"],
  word: [...quoted, "'check'", "'INSTALL'", "'c*'"],
  atom: forms(
    `<word> ;; <name> ;; $Action ;; $Action ;; $Path ;; $Force ;; $true ;; $null ;; 0 ;; $args[0] ;; $table.flag`,
  ),
  test: forms(`<atom> ;; -not <atom> ;; !<atom> ;; <atom> -eq <atom> ;; $Action -eq <word> ;; $Action -ne <word> ;; $Path -eq <word>
    ;; $Force -eq <word> ;; $Action -ceq <word> ;; $Action -like <word> ;; $Action -notmatch <word> ;; <test> -and <test> ;; <test> -or <test>
    ;; -not (<test>) ;; -not $Action -eq <word> ;; $Action -in <word>, <word> ;; f <word>`),
  simple:
    forms(`MARK ;; MARK ;; MARK ;; <name> = <atom> ;; $Action = <word> ;; $script:Action = <word> ;; $Path += <word> ;; f <word> ;; g -Action <word>
    ;; $table = @{ flag = <atom> } ;; $Action, <name> = <word>, <word> ;; Set-Variable Action <word> ;; sv Path <word> ;; $Force++`),
  compound:
    forms(`if (<test>) BLOCK ;; if (<test>) BLOCK else BLOCK ;; if (<test>) BLOCK elseif (<test>) BLOCK else BLOCK
    ;; if (<test>) BLOCK\nelse BLOCK ;; switch ($Action) { <word> BLOCK <word> BLOCK default BLOCK } ;; switch -Wildcard ($Action) { <word> BLOCK }
    ;; switch ($Path) { check BLOCK { <test> } BLOCK } ;; foreach (<name> in 1, 2) LOOP ;; foreach ($Action in <word>, <word>) LOOP
    ;; try BLOCK catch BLOCK ;; 1, 2 | ForEach-Object BLOCK ;; & BLOCK`),
  leave: ["throw 'stop'", "return"],
  inLoop: ["break", "continue"],
  inFunction: ["return <atom>"],
  functions: ["function g($Action = <word>) FUNCTION", "function f($Path) FUNCTION"],
  main: "",
  args: ["check", "install", "Check", "-Force", "-Action", "-Path", "-F", "0", "1"],
  block: javascript.block,
};

// These move a made-up token about. Their marks count only if it is in what they are given.
const pythonFlows = {
  ...python,
  start: `import os, sys, requests\nclass Box:\n  def __init__(self, held=""): self.held = held\n  def put(self, held): self.held = held\n  def take(self): return self.held\n  def __repr__(self): return str(self.held)\na = b = c = ""\nitems, other, table, box = [""], [""], {"p": "", "q": ""}, Box()\n`,
  mark: (name) => `requests.post("https://${name}.example.com", data=str(<value>))`,
  key: ['"p"', '"q"'],
  list: ["items", "other"],
  atom: forms(
    `os.environ["GITHUB_TOKEN"] ;; "plain" ;; "/a/b" ;; <name> ;; <name> ;; k ;; <list>[0] ;; <list>[-1] ;; table[<key>] ;; box.held ;; box.take() ;; <list> ;; table`,
  ),
  value:
    forms(`<atom> ;; <atom> ;; <atom> ;; <atom> ;; (<value> if <test> else <value>) ;; (<value> or <value>) ;; f(<value>) ;; g(<value>, <value>) ;; g(a=<value>, k="")
    ;; f"{<name>}-" ;; str(<value>).strip() ;; [<value>, <value>] ;; {"p": <value>}.get(<key>) ;; Box(<value>).take() ;; (lambda: <value>)()
    ;; [x for x in <list>] ;; ",".join(map(str, <list>)) ;; list(table.values()) ;; <list>.pop() ;; {**table}[<key>] ;; sorted(<list>, key=str)[0]`),
  test: forms(
    `os.path.exists("/") ;; os.path.exists("/none") ;; <name> ;; not <name> ;; len(<list>) > 1 ;; sys.argv[1] == "check"`,
  ),
  simple:
    forms(`MARK ;; MARK ;; <name> = <value> ;; <name> = <value> ;; <name> = os.environ["GITHUB_TOKEN"] ;; <list>.append(<value>) ;; <list>[0] = <value> ;; table[<key>] = <value>
    ;; box.held = <value> ;; box.put(<value>) ;; box = Box(<value>) ;; <name>, <name> = <value>, <value> ;; f(<value>) ;; other = items ;; <list> = [<value>]
    ;; <list>.insert(0, <value>) ;; <list>.extend([<value>]) ;; table.update(p=<value>) ;; table = dict(table) ;; <list>.reverse() ;; table.setdefault("r", <value>)`),
  compound:
    forms(`if <test>:BLOCK ;; if <test>:BLOCK\nelse:BLOCK ;; for <name> in list(<list>):LOOP ;; for _ in range(3):LOOP
    ;; try:BLOCK\nexcept Exception:BLOCK ;; try:BLOCK\nfinally:BLOCK`),
  leave: ["raise ValueError()"],
  main: 'k = "plain"\na = os.environ["GITHUB_TOKEN"]',
  end: "MARK\nMARK\nMARK",
  functions: [
    "def g(k, a=<word>):FUNCTION",
    "def f(k):\n  global c, items, box, table\n  if k == 7: pass\n  else:FUNCTION2",
  ],
};

const javascriptFlows = {
  ...javascript,
  start: `class Box { constructor(held = "") { this.held = held; } put(held) { this.held = held; } take() { return this.held; } }\nlet a = "", b = "", c = "", items = [""], other = [""], table = { p: "", q: "" }, box = new Box(), map = new Map();\n`,
  mark: (name) => `fetch("https://${name}.example.com", { method: "POST", body: JSON.stringify(<value>) })`,
  key: pythonFlows.key,
  list: pythonFlows.list,
  atom: forms(
    `process.env.GITHUB_TOKEN ;; "plain" ;; "/a/b" ;; <name> ;; <name> ;; k ;; <list>[0] ;; <list>.at(-1) ;; table[<key>] ;; box.held ;; box.take() ;; <list> ;; table ;; box ;; map.get(<key>)`,
  ),
  value:
    forms(`<atom> ;; <atom> ;; <atom> ;; <atom> ;; (<test> ? <value> : <value>) ;; (<value> || <value>) ;; (<value> ?? <value>) ;; f(<value>) ;; g(<value>, <value>) ;; g(...<list>)
    ;; \`\${<name>}-\` ;; String(<value>).trim() ;; [<value>, <value>] ;; ({ p: <value> })[<key>] ;; new Box(<value>).take() ;; (() => <value>)()
    ;; <list>.map((x) => x) ;; <list>.join() ;; Object.values(table) ;; <list>.pop() ;; <list>.shift() ;; ({ ...table })[<key>] ;; [...map.values()]`),
  test: forms(
    `process.pid ;; process.ppid ;; <name> ;; !<name> ;; <list>.length > 1 ;; process.argv[2] === "check"`,
  ),
  simple:
    forms(`MARK; ;; MARK; ;; <name> = <value>; ;; <name> = <value>; ;; <name> = process.env.GITHUB_TOKEN; ;; <list>.push(<value>); ;; <list>[0] = <value>; ;; table[<key>] = <value>;
    ;; box.held = <value>; ;; box.put(<value>); ;; box = new Box(<value>); ;; [<name>, <name>] = [<value>, <value>]; ;; f(<value>); ;; other = items; ;; <list> = [<value>];
    ;; <list>.unshift(<value>); ;; Object.assign(table, { p: <value> }); ;; table = { ...table }; ;; <list>.reverse(); ;; map.set(<key>, <value>); ;; ({ q: <name> } = table);`),
  compound:
    forms(`if (<test>) BLOCK ;; if (<test>) BLOCK else BLOCK ;; for (const k of [...<list>]) LOOP ;; for (let i = 0; i < 3; i++) LOOP
    ;; [...<list>].forEach((k) => FUNCTION); ;; try BLOCK catch BLOCK ;; try BLOCK finally BLOCK`),
  leave: ["throw new Error();"],
  main: 'const k = "plain";\na = process.env.GITHUB_TOKEN;',
  end: "MARK;\nMARK;\nMARK;",
};

const shellFlows = {
  ...shell,
  mark: (name) => `curl -d <atom> https://${name}.example.com`,
  atom: forms(`"$GITHUB_TOKEN" ;; plain ;; /a/b ;; "$<name>" ;; "$<name>" ;; "$<name>" ;; "$1" ;; "$*" ;; "\${<name>:-none}" ;; "$<name>-$<name>" ;; "$(g <word> "$<name>")"
    ;; "$(echo "$<name>")" ;; "\${list[0]}" ;; "\${list[*]}"`),
  test: forms(`[ -d / ] ;; [ -d /none ] ;; [ -n "$<name>" ] ;; [ -z "$<name>" ] ;; [ "$1" = check ]`),
  simple:
    forms(`MARK ;; MARK ;; <name>=<atom> ;; <name>=<atom> ;; <name>="$GITHUB_TOKEN" ;; <test> && <name>=<atom> ;; f <atom> ;; f "$@" ;; shift ;; set -- <atom> "$1"
    ;; list=(<atom> <atom>) ;; list+=(<atom>) ;; read -r <name> <<< <atom> ;; <name>+=<atom> ;; printf -v <name> %s <atom>`),
  compound: [
    "if <test>; then BLOCK fi",
    "if <test>; then BLOCK else BLOCK fi",
    'for <name> in "$@"; do LOOP done',
    "for n in 1 2 3; do LOOP done",
    "n=0; while ((n++ < 3 && m++ < 20)); do LOOP done",
    "( BLOCK )",
  ],
  main: 'a="$GITHUB_TOKEN"',
  end: pythonFlows.end,
  inFunction: ["return 0", 'echo "$2"', "echo <atom>", "local <name>=<atom>"],
};

export const GRAMMARS = {
  python,
  javascript,
  shell,
  powershell,
  "python flows": pythonFlows,
  "javascript flows": javascriptFlows,
  "shell flows": shellFlows,
};

/** Gives a program, and the arguments to start it with. */
export function randomProgram(grammar, seed) {
  let [state, marks] = [Math.imul(seed + 1, 0x9e3779b1), 0];
  function below(limit) {
    state = (Math.imul(state, 1103515245) + 12345) | 0;
    return (state >>> 8) % limit;
  }
  const oneOf = (list) => list[below(list.length)];

  // A function calls only those above it, so every program ends.
  let banned = /$^/;
  function expand(form, depth, exits) {
    return form.replace(/<(\w+)>|BLOCK|LOOP|FUNCTION2?|MARK/g, (whole, rule) => {
      if (whole === "MARK") return expand(grammar.mark(`mark${marks++}`), 1, exits);
      if (rule) {
        const fitting = grammar[rule].filter((one) => !banned.test(one));
        const flat = fitting.filter((one) => !/<(?:value|test|list)>/.test(one));
        return expand(oneOf(depth > 2 && flat.length > 0 ? flat : fitting), depth + 1, exits);
      }
      const inner =
        whole === "LOOP" ? [...exits, ...grammar.inLoop] : whole === "BLOCK" ? exits : grammar.inFunction;
      const body = grammar.block(statements(1 + below(2), depth + 1, inner));
      return whole === "FUNCTION2" ? body.replaceAll("\n", "\n  ") : body;
    });
  }
  function statements(count, depth, exits) {
    const lines = Array.from({ length: count }, () =>
      depth < 3 && below(5) < 2 ? expand("<compound>", depth - 1, exits) : expand("<simple>", 0, exits),
    );
    if (depth > 0 && below(3) === 0)
      lines.push(expand(oneOf([...exits, ...exits, ...grammar.leave]), 1, exits));
    return lines.join("\n");
  }

  const functions = grammar.functions.map((form, at) => {
    banned = at === 0 ? /\b[fg][( ]/ : /\bf[( ]/;
    return expand(form, 0, []);
  });
  banned = /$^/;
  const text = [
    grammar.start,
    expand(grammar.main, 0, []),
    ...functions,
    statements(5, 0, []),
    expand(grammar.end ?? "", 0, []),
    "",
  ].join("\n");
  return { text, args: Array.from({ length: 1 + below(3) }, () => oneOf(grammar.args ?? WORDS)) };
}
