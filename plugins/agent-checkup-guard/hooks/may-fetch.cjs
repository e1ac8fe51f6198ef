// Sorts the lines that the shell analyser must see from those that plainly fetch nothing. In doubt, it must.
// This only looks for words: what they do together is for the analyser to say.
const fs = require("node:fs");
const { readCommands } = require("./commands.cjs");
const {
  ENVIRONMENTS,
  INSTALLS,
  INTERPRETERS,
  LINE_TAKERS,
  MANAGERS,
  RUNNERS,
  SAVERS,
  SHELLS,
  STARTERS,
  SUBJECTS,
  SUPPLIERS,
  TOOLS,
  WRAPPERS,
} = require("./programs.cjs");

/** Options that name a package, connections, and files that are run once they are written. */
const ALWAYS =
  /--install-extension|--add-mcp|\/dev\/(?:tcp|udp)|\/inet\/|\$\{?ifs|claude_env_file|\.git\/hooks/;
/** Calls by which a program in another language runs text. */
const RUNS_TEXT =
  /exec(?!ut)|eval\b|spawn|\bsystem\b|popen|proc_open|passthru|subprocess|child_process|runpy|getattr|__import__|import_module|import\s*\(|new function|\bfunction\([^)]|pickle|dill|marshal|\bvm\b|shelljs|\$[`.]|\bqx\b|%x/;
/** A folder of programs, or a variable, through which a saved file runs without being started. */
const LOADS_UNNAMED = /bin|ld_(?:preload|audit|insert)|bash_env|node_options/;
/** Words that come before the name of a program. */
const LEADS = /^(?:\w+\+?=|(?:\d[\d.]*[smh]?|[!{]|if|then|else|elif|do|while|until)$)/;

function nameOf(word = "") {
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  return name.replace(/^(python|pypy|pip|php|perl|ruby)[\d.]*w?(?:\.exe)?$|\.(?:exe|cmd|bat|com)$/, "$1");
}

const isOption = (word = "") => word.startsWith("-");

/** It is only spelled out when the line runs. A known folder before a name is not that. */
const isComputed = (word) => /\$.|[?*]|\{.|.\[[^[]/s.test(nameOf(word));

/** It is computed, and not merely one variable from outside the line that does not stand for a known program. */
function isSpelled(word, text) {
  if (!isComputed(word)) return false;
  const variable = /^\$\{?(?!shell|bash|comspec|python|node|curl)([a-z_]\w*)\}?$/.exec(nameOf(word))?.[1];
  if (variable === undefined) return /[${]|^[a-z\d?*]{2,8}$/.test(nameOf(word));
  return text.replaceAll(`$${variable}`, "").replaceAll(`\${${variable}}`, "").includes(variable);
}

/** With only these after it, an install takes what the project already has or lists. */
const isOwn = (word, before) =>
  /^(?:-[\w-]+|--(?:omit|include|loglevel)=\w+|\.[\w./]*(?:\[[\w,-]*\])?)$/.test(word) ||
  (before === "-r" && /^[\w./-]+\.txt$/.test(word));

/** Whether a program may fetch something, given the words after it. */
function installs(name, rest, text) {
  if (RUNNERS.has(name)) return rest[0] !== "--no-install" && !(rest[0] === "--version" && rest.every(isOwn));
  if (!MANAGERS.has(name) && !TOOLS.has(name)) return false;
  const first = rest.findIndex(
    (word, at) => !isOption(word) && !isOption(rest[at - 1]) && !SUBJECTS.has(word),
  );
  const leading = first < 0 ? rest : rest.slice(0, first);
  if (
    isComputed(rest[first]) ||
    leading.some((word) => (TOOLS.has(name) ? isSpelled(word, text) : isComputed(word)))
  )
    return true;
  if (name === "git") {
    const has = (pattern) => rest.some((word) => pattern.test(word));
    const takesAddress = has(/^(?:pull|fetch|subtree)$/) && has(/:\/\/|@.*:|\$/);
    return takesAddress || rest.includes("clone") || (rest.includes("submodule") && rest.includes("add"));
  }
  if (TOOLS.has(name)) {
    const acts = rest.some((word) => /^(?:i|install|add|add-json|update|clone|fork)$/.test(word));
    return acts && [name, ...rest].some((word) => SUBJECTS.has(word));
  }
  const action = rest.findIndex((word) => INSTALLS.has(word) || (word === "exec" && name === "npm"));
  if (rest.includes("exec") && rest.some(isComputed)) return true;
  const namesPackage = (word) =>
    /^-w|^--with|^tool$|^https?:/.test(word) || (name === "go" && /[@$]/.test(word));
  if (rest.includes("run") && (name === "pipx" || (/^(?:uv|go)$/.test(name) && rest.some(namesPackage))))
    return true;
  return (
    action >= 0 &&
    (name === "skills" ||
      rest.some(
        (word, at) => /^--(?:with|from|spec)|:\/\//.test(word) || (at > action && !isOwn(word, rest[at - 1])),
      ))
  );
}

/** The module that Python runs, and its words. */
function moduleCall(rest) {
  const option = /^-[beiopqsuv]*m/;
  const at = rest.findIndex((word) => option.test(word));
  return at < 0 ? [] : [rest[at].replace(option, ""), ...rest.slice(at + 1)].filter(Boolean);
}

/** `sh -c` with fixed text is read as the commands of that text. */
function withInner(words) {
  const at = words.length - 3;
  const isFixed =
    /^(?:ba|z)?sh$/.test(words[at]) &&
    /^-l?c$/.test(words[at + 1]) &&
    !/\$|xargs|\{\}|<<|-l?c -/.test(words.join(" "));
  const inner = isFixed && readCommands(words[at + 2]);
  return inner ? [words.slice(0, at), ...inner.commands] : [words];
}

/** Each word of a command that may be the name of a program, with the words after it. */
function callsIn(command) {
  const words = command.filter((word) => !/^(?:TO|FROM):/.test(word));
  const calls = [];
  /** How many more words may be the program. An option, and what may be its value, do not count. */
  let open = 1;
  let awaitsVerb = false;
  for (const [at, word] of words.entries()) {
    const [name, before] = [nameOf(word), words[at - 1]];
    if (name === "command" && words[at + 1] === "-v") break;
    if (awaitsVerb && /^(?:run|x|-?exec(?:dir)?|-ok(?:dir)?)$/.test(word)) {
      // An image or a tool's version may come first.
      open = isOption(word) ? 1 : 2;
      continue;
    }
    // A program that is not known may be a wrapper too.
    const isAside =
      before === "--" || ((SHELLS.has(name) || name === "npx") && /^(?:-l?c|-y|--yes)$/.test(words[at + 1]));
    if ((open === 0 && !isAside) || (isOption(word) && calls.length > 0) || LEADS.test(word)) continue;
    if (word !== "." || calls.length === 0)
      calls.push({ name, word, rest: words.slice(at + 1), isFirst: calls.length === 0 });
    awaitsVerb ||= ENVIRONMENTS.has(name);
    if (WRAPPERS.has(name))
      open = Math.max(open, name.endsWith("timeout") && !LEADS.test(words[at + 1]) ? 2 : 1);
    else if (
      open > 0 &&
      (calls.length === 1 || before === "-exec" || !(isOption(before) || word.includes("$")))
    )
      open--;
  }
  return calls;
}

/** Options and variables through which an ordinary program starts another. */
function startsAnother({ name, rest }, text) {
  const given = (pattern) => rest.some((word) => pattern.test(word));
  switch (name) {
    case "git":
      if (/git_(?:ssh|editor|external)|pager=(?!cat\b)/.test(text)) return true;
      if (given(/^(?:foreach|bisect|filter-branch)$/)) return true;
      if (given(/^(?:rebase|difftool)$/) && given(/^-[a-z]*x|^--ex/)) return true;
      return (
        (rest[0] === "-c" || rest.includes("config")) &&
        given(/^[\w.-]+=.*[\s$]|^(?:core|pager|alias|diff|filter|merge|sequence|credential)\.|(?:^|=)!/)
      );
    case "dotnet":
    case "gem":
    case "pixi":
      return given(/^(?:exec|dnx)$/);
    case "mise":
      return given(/^(?:npm|pipx):/);
    case "for":
      return rest[1] === "do";
    case "make":
    case "gmake":
      return given(/^-\w*f|^--file/);
    case "env":
      return given(/^-\w*s|^--split/);
    case "npx":
      return given(/^-c$|^--call/);
    case "pnpm":
      return rest.includes("exec") && given(/^-c$|^--shell/);
    case "xargs":
      return (
        !/^(?:-\S+ |\d+ |\{\} )*(?:grep|rg|cat|ls|wc|rm|sed|head|tail|echo|kill|basename|dirname|stat|du) /.test(
          `${rest.join(" ")} `,
        ) || given(/^-i\w/)
      );
    case "sudo":
    case "doas":
    case "pkexec":
      return given(/^-\w*[si]/) && rest.length < 5;
    default:
      return /^(?:nc|ncat|netcat|telnet|websocat)$/.test(name)
        ? given(/^-\w*[ec]|exec|\$/)
        : name.endsWith("awk") && given(/system|getline/);
  }
}

function savesFile({ name, rest }, text) {
  if (INTERPRETERS.has(name))
    return /write|retrieve|put_contents|getstore|copy|dump\(|pipe|extract|file=/.test(text);
  const namesOutput = (word, at) =>
    /^(?:-[a-z]*o|--(?:output|remote-name)|download$|(?:s3|gs):)/.test(word) &&
    !/^(?:\/dev\/null|json|tsv|table|text)$/.test(rest[at + 1]);
  return SAVERS.has(name) || (SUPPLIERS.has(name) && rest.some(namesOutput));
}

/** The file that a shell or an interpreter is to run, if the words plainly name one. */
function scriptOf({ name, rest }, text) {
  const isPowerShell = name === "powershell" || name === "pwsh";
  const [script = "-"] = isPowerShell
    ? (/^(?:-no\w+ |-executionpolicy \w+ )*-file (\S+)/.exec(rest.join(" "))?.slice(1) ?? [])
    : rest.slice(name === "python" && rest[0] === "-m" ? 1 : 0);
  return /^[-+]|:\/\/|^\/(?:dev|proc)\//.test(script) || isSpelled(script, text) ? undefined : script;
}

/** Something may run text that the line downloads, decodes, writes or holds as code. */
function mayRunText(commands, calls, text) {
  const isSupplied =
    calls.some(({ name }) => SUPPLIERS.has(name)) ||
    /:\/\/|base64|b64|\\[x\du]|echo -|--remote|npm .{0,99}(?:view|info|show) /.test(text);
  const targets = commands.flat().filter((word) => /^TO:(?!\d$|\/dev\/null$)/.test(word));
  const saves = targets.length > 0 || calls.some((call) => savesFile(call, text));
  const mayBeSaved = (file) =>
    saves &&
    (isSupplied || targets.some(isComputed) || text.indexOf(nameOf(file)) !== text.lastIndexOf(nameOf(file)));
  if (saves && isSupplied && (LOADS_UNNAMED.test(text) || calls.some(({ name }) => STARTERS.has(name))))
    return true;

  return calls.some((call) => {
    const { name, word, rest } = call;
    const isScript = /^\S*\.pyw?$|^-$/.test(word);
    if (!SHELLS.has(name) && !INTERPRETERS.has(name) && !isScript)
      return word.includes("://") || (/[/\\]|\.(?:exe|bat|cmd|com)$/.test(word) && mayBeSaved(word));
    const script = scriptOf(isScript ? { name, rest: [word] } : call, text);
    if (SHELLS.has(name)) return script === undefined || mayBeSaved(script);
    const holdsCall = RUNS_TEXT.test(text) || (/^(?:ruby|perl|php)$/.test(name) && /`|open/.test(text));
    if (script !== undefined) return saves && (isSupplied || holdsCall);
    if (rest[0] === "--version") return false;
    if (holdsCall || (saves && isSupplied) || rest.some((word) => /^\w+:\/\//.test(word))) return true;
    // Text that is put into the code can become code.
    const isInline = rest[0] === (/^py/.test(name) ? "-c" : "-e") && /[\s(]/.test(rest[1] ?? "");
    if (isInline) return rest[1].includes("$") && (commands.length > 1 || rest[1].includes("${"));
    const isHereDocument = calls.every((one) => one === call || one.name === "cd") && text.includes("<<");
    return isHereDocument ? /<<-?\s*\w/.test(text) && text.includes("$") : isSupplied || text.includes("$");
  });
}

/** PowerShell's quoting is not read, so every word counts. */
function mayFetchInPowerShell(text) {
  const words = text.replace(/["'`^]/g, "").split(/[\s;|&(){},=]+/);
  const runsText = (name) =>
    [SUPPLIERS, SHELLS, INTERPRETERS, LINE_TAKERS, WRAPPERS].some((set) => set.has(name));
  return (
    ALWAYS.test(text) ||
    /[&.]\s*["']?[$(]|invoke|\b(?:iex|iwr|irm|icm|saps|ii)\b|start|net\.|new-object|add-type|::|\[char/.test(
      text,
    ) ||
    words.some(
      (word, at) =>
        (word !== "." && runsText(nameOf(word))) ||
        installs(nameOf(word), words.slice(at + 1, at + 50), text),
    )
  );
}

const MOST_WORDS = 2000;

function mayFetch(line, tool, cwd) {
  if (tool === "PowerShell") return mayFetchInPowerShell(line.toLowerCase());
  const read = readCommands(line);
  const commands = read?.commands.flatMap(withInner);
  if (read === undefined || commands.flat().length > MOST_WORDS) return true;
  const text = read.text.toLowerCase();
  if (ALWAYS.test(text.replace(/\\\n|["'\\]/g, ""))) return true;

  const isOwnTool = ({ name, rest: [tool = ""] }) =>
    name === "npx" && /^\w[\w.-]*$/.test(tool) && fs.existsSync(`${cwd}/node_modules/.bin/${tool}`);
  const calls = commands.flatMap(callsIn);
  const isBusy = (call) => {
    const { name, word, rest, isFirst } = call;
    if (isComputed(word) && (isFirst || isSpelled(word, text) || INSTALLS.has(rest[0]))) return true;
    const [module, ...given] = /^py(?:thon|py)?$/.test(name) ? moduleCall(rest) : [];
    if (module && (isComputed(module) || installs(nameOf(module), given, text))) return true;
    return (
      LINE_TAKERS.has(name) || startsAnother(call, text) || (installs(name, rest, text) && !isOwnTool(call))
    );
  };
  return calls.some(isBusy) || mayRunText(commands, calls, text);
}

module.exports = { mayFetch };
