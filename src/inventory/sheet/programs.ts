// Which programs are worth a line of the sheet.
import type { ProgramUse } from "../../model/command.ts";

/** They work on text and local files, or only start something that has a line of its own. */
const PLUMBING = new Set(
  `. : [ [[ alias awk base64 basename bc break builtin cat cd chmod cksum clear cmp column comm command continue cp cut
  cygpath date endlocal setlocal chcp goto pause dd declare df del diff dir dirname disown du echo egrep env eval exec exit export expr false fgrep file find findstr flock
  fold free gawk gdate getconf getopt getopts grep gtimeout gunzip gzip hash head hexdump hostname iconv id iex jobs join jq
  kill less let ln local locale logger ls mapfile md5 md5sum mkdir mkfifo mktemp more mv nice nl nohup nproc od paste
  pgrep popd printenv printf ps pushd pwd read readarray readlink readonly realpath return rev rg rm rmdir sed seq set
  setopt setsid sha1sum sha256sum shasum shift shopt sleep sort source stat stty sw_vers sync tac tail tar tee test time
  timeout touch tput tr trap tree true truncate tty type typeset ulimit umask uname uniq unset unzip uuidgen wait wc
  where whereis which whoami wslpath xargs xxd yes yq zip
  bash bun bunx cmd dash deno ksh node nodejs npx perl pnpx powershell pwsh py python pythonw ruby sh ts-node tsx uvx zsh`.split(
    /\s+/,
  ),
);

const lineOf = (words: readonly string[], { origin }: ProgramUse): string =>
  [origin.script, origin.line, ...words.slice(0, 2)].join(" ");

/** With an empty `$TOOL`, `$TOOL "$@"` starts its subcommand. The same line shows that word after the real program. */
export function withoutSubcommands(programs: readonly ProgramUse[]): ProgramUse[] {
  const subcommands = new Set(
    programs.flatMap((one) => (one.origin.script && programName(one) ? lineOf(one.args, one) : [])),
  );
  return programs.filter((one) => !subcommands.has(lineOf([one.name, ...one.args], one)));
}

/** A program that is named by its path is among the scripts. */
export function programName({ name, origin }: ProgramUse): string | undefined {
  const program = name.replace(
    /^\/(?:usr\/)?(?:local\/)?s?bin\/|^.*\/node_modules\/\.bin\/|\.(?:exe|cmd)$/gi,
    "",
  );
  // With a capital it is a cmdlet or a word of prose, and with an underscore a function of some other file.
  if (!/^(?:pg_|[a-z])[a-z\d+-]*(?:\.\d+)?$/.test(program)) return undefined;
  if (PLUMBING.has(program.replace(/(?<=^python)[\d.]+$/, ""))) return undefined;
  // In `$TOOL list`, the second word is the program only if the variable is empty.
  const afterVariables = [...origin.text.slice(0, 500).matchAll(/\$\{?\w+\}? (?=(\S+) )/g)];
  return afterVariables.some(([, word]) => word === program) ? undefined : program;
}
