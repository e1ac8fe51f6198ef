// Which programs are worth a line of the sheet.
import type { ProgramUse } from "../../model/command.ts";

/** They work on text and local files, or only start something that has a line of its own. */
const PLUMBING = new Set(
  `. : [ [[ alias awk base64 basename bc break builtin cat cd chmod cksum clear cmp column comm command continue cp cut
  cygpath date dd declare df diff dirname disown du echo egrep env eval exec exit export expr false fgrep file find flock
  fold free gawk gdate getconf getopt getopts grep gtimeout gunzip gzip hash head hexdump hostname iconv id jobs join jq
  kill less let ln local locale logger ls mapfile md5 md5sum mkdir mkfifo mktemp more mv nice nl nohup nproc od paste
  pgrep popd printenv printf ps pushd pwd read readarray readlink readonly realpath return rev rg rm rmdir sed seq set
  setopt setsid sha1sum sha256sum shasum shift shopt sleep sort source stat stty sw_vers sync tac tail tar tee test time
  timeout touch tput tr trap tree true truncate tty type typeset ulimit umask uname uniq unset unzip uuidgen wait wc
  where whereis which whoami wslpath xargs xxd yes yq zip
  bash bun bunx cmd dash deno ksh node nodejs npx perl pnpx powershell pwsh py python pythonw ruby sh ts-node tsx uvx zsh`.split(
    /\s+/,
  ),
);

/** A program that is named by its path is among the scripts. */
export function programName({ name }: ProgramUse): string | undefined {
  const program = name.replace(/^\/(?:usr\/)?(?:local\/)?s?bin\/|\.(?:exe|cmd)$/gi, "");
  const isCmdlet = /^[A-Z][a-z]+(?:To|From|Each)?-[A-Z]/.test(program);
  if (isCmdlet || !/^[a-z][\w+-]*(?:\.\d+)?$/i.test(program)) return undefined;
  return PLUMBING.has(program.toLowerCase().replace(/(?<=^python)[\d.]+$/, "")) ? undefined : program;
}
