// The reading programs of which Claude Code lets only some options through (each seen in a session of 2.1.358).
// A list holds the one-letter options as one word, `#` for a count such as -5, and then the long ones.

const GIT_RANGE = "oneline graph all max-count branches tags remotes";
const GIT_FILTERS =
  "since until after before author grep reverse no-merges merges first-parent abbrev-commit";
const GIT_CHANGES = "stat numstat shortstat name-only name-status color no-color diff-filter no-ext-diff";
const GIT_LAYOUT = "decorate date format pretty patch no-patch";

const SAFE_OPTIONS = new Map([
  ["base64", "diw decode"],
  ["cd", ""],
  ["docker inspect", "f format"],
  ["docker logs", "nt tail since timestamps"],
  ["file", "bhiL brief mime mime-type"],
  ["git blame", "LewMClsp porcelain line-porcelain date"],
  ["git cat-file", "ptse"],
  ["git config", " get global local"],
  ["git describe", " tags always abbrev dirty long"],
  ["git diff", `#psSGM ${GIT_CHANGES} cached staged word-diff check quiet exit-code summary`],
  ["git for-each-ref", " sort count format"],
  ["git grep", "ABCceEFhilLnPvw cached count"],
  ["git log", `#pnsSG ${GIT_RANGE} ${GIT_FILTERS} ${GIT_CHANGES} ${GIT_LAYOUT} follow`],
  ["git ls-files", "cdimosz cached others modified deleted ignored exclude-standard stage error-unmatch"],
  ["git merge-base", " is-ancestor all fork-point"],
  ["git rev-list", `#n ${GIT_RANGE} ${GIT_FILTERS} count`],
  ["git rev-parse", " abbrev-ref short show-toplevel git-dir git-common-dir verify is-inside-work-tree"],
  ["git shortlog", "sne summary numbered email all no-merges since"],
  ["git show", `#ps ${GIT_CHANGES} ${GIT_LAYOUT} oneline graph first-parent abbrev-commit word-diff quiet`],
  ["git stash list", `#n ${GIT_RANGE} decorate date`],
  ["git stash show", `#ps ${GIT_CHANGES} patch no-patch word-diff`],
  ["git status", "sbv short branch porcelain long verbose untracked-files ignored"],
  ["git worktree list", "v porcelain"],
  [
    "grep",
    "aAbBcCdeEfFGhHiIlLmnoPqrRsvwxzZ color include exclude exclude-dir regexp file count recursive ignore-case line-number invert-match only-matching files-with-matches extended-regexp fixed-strings",
  ],
  ["jq", "acCejMnrRsS arg argjson raw-output compact-output slurp sort-keys tab indent"],
  ["md5sum", "bct"],
  ["printf", ""],
  ["ps", "aAefFlptuw sort forest"],
  ["pwd", ""],
  [
    "rg",
    "aABcCefFgHilLmnoqStTuvw color glob type hidden no-ignore no-heading json count ignore-case line-number files-with-matches fixed-strings max-depth regexp",
  ],
  ["sha1sum", "bct"],
  ["sha256sum", "bct check"],
  ["sort", "bcdfghkMnrstuVz reverse unique numeric-sort key"],
  ["test", "defLnrswxz"],
  ["tree", "aCdfFhiILpPs dirsfirst gitignore noreport"],
  ["which", "a"],
  ["whoami", ""],
]);

/** Another name is an alias from the repository's configuration, and `%G` starts gpg. */
const isPlainFormat = (format: string): boolean =>
  /^(?:oneline|short|medium|full|fuller|raw)$|%/.test(format) && !/%G|%\(\*?signature/.test(format);

/** A program that is not listed may have any option. */
export function isSafeOption(words: readonly string[], [option, value]: readonly [string, string]): boolean {
  const safe = [1, 2, 3].map((length) => SAFE_OPTIONS.get(words.slice(0, length).join(" ")));
  const list = safe.find((found) => found !== undefined);
  if (list === undefined) return true;
  const [letters = "", ...names] = list.split(" ");
  if (!option.startsWith("--")) return letters.includes(option.slice(1).replace(/\d/, "#"));
  const isFormat = words[0] === "git" && (option === "--format" || option === "--pretty");
  return names.includes(option.slice(2)) && (!isFormat || isPlainFormat(value));
}
