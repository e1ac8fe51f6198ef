// Scans the lines that the index or the history adds.
import { basename, dirname } from "node:path";
import { PATCH_FLAGS, runGit } from "../../host/git.ts";
import { processEnv } from "../../host/machine.ts";
import type { Found } from "../../host/reader.ts";
import { UsageError } from "../../util/errors.ts";
import { partitionPoint } from "../../util/search.ts";
import { count } from "../../util/wording.ts";
import { mask } from "../mask.ts";
import { isTestPath } from "../triage.ts";
import { isBinary } from "./content.ts";
import { patchReader } from "./patch.ts";
import { createScanner, isDependencyFolder, type Scan } from "./scanner.ts";

export interface Repository {
  readonly folder: string;
  /** The scanned folder, from the top of the repository: empty, or ending in a slash. */
  readonly prefix: string;
  readonly shallow: boolean;
  readonly pathspec: readonly string[];
}

export async function openRepository(root: Found): Promise<Repository> {
  const folder = root.type === "folder" ? root.path : dirname(root.path);
  const { ok, stdout, error } = await runGit(folder, [
    "rev-parse",
    "--is-shallow-repository",
    "--show-prefix",
  ]);
  if (!ok) {
    const cause = error.startsWith("not a git repository") ? "it is not in a git repository" : error;
    throw new UsageError(
      mask(
        `Cannot read the index or history of ${root.path}: ${cause}. Leave out --staged and --history to scan its files.`,
      ),
    );
  }
  const prefix = stdout.slice(stdout.indexOf("\n") + 1, -1);
  const only = root.type === "folder" ? prefix && "." : `:(literal)${basename(root.path)}`;
  return { folder, prefix, shallow: stdout.startsWith("true"), pathspec: only ? ["--", only] : [] };
}

const BATCH = 64 * 1024;
/** A patch has a UTF-16 file's byte order mark only if the first line changed. Its ASCII is in every second byte. */
const WIDE_TEXT = /^(?:\xff\xfe|\xfe\xff)|^\0?(?:[\t\n\r -~]\0){3}/;

/** Text in another script has little ASCII. Unlike binary data, it never has three NULs in a row. */
function isWide(bytes: Buffer): boolean {
  const text = bytes.toString("latin1");
  return WIDE_TEXT.test(text) || (!text.includes("\0\0\0") && /(?:[ -~]\0){16}/.test(text));
}

/** Files that were renamed out of a place where a key is excused, by commit. The index has none. */
type Exposed = Map<string | undefined, Set<string>>;

/** `only` makes it a second pass, which reads those files whole. */
async function scanPatches(
  scan: Scan,
  repository: Repository,
  where: "staged" | "history",
  args: string[],
  { most = Number.POSITIVE_INFINITY, only }: { readonly most?: number; readonly only?: Exposed } = {},
): Promise<{ readonly more: boolean; readonly exposed: Exposed }> {
  const { scanned, skipped, notRead } = scan.tally;
  const scanner = createScanner(scan);
  const batch = Buffer.allocUnsafeSlow(BATCH);
  let filled = 0;
  let commit: string | undefined;
  let form: "unknown" | "text" | "wide" | "left-out" = "left-out";
  /** For each hunk of the file: its first line among the added ones, and in the file. */
  let starts: number[] = [];
  let lines: number[] = [];
  let added = 0;
  let more = false;
  const exposed: Exposed = new Map();

  /** How far a key at this path is excused: not read at all, doubted, or not at all. */
  function shelterOf(fromTop: string): number {
    const path = fromTop.slice(repository.prefix.length);
    return isDependencyFolder(path) || scan.policy.skips({ where, path, commit })
      ? 2
      : Number(isTestPath(path));
  }

  function flush(): void {
    const bytes = batch.subarray(0, filled);
    filled = 0;
    if (bytes.length === 0) return;
    if (form === "unknown") {
      form = !isBinary(bytes) ? "text" : isWide(bytes) ? "wide" : "left-out";
      if (form === "left-out") skipped.binary++;
      else if (where === "staged") scanned.files++;
    }
    if (form === "text") scanner.write(bytes);
    else if (form === "wide") scanner.write(Buffer.from(bytes.filter((byte) => byte !== 0)));
  }

  function endFile(): void {
    flush();
    scanner.end();
    form = "left-out";
    [starts, lines, added] = [[], [], 0];
  }

  function lineOf(line: number): number {
    const hunk = Math.max(0, partitionPoint(starts, (start) => start <= line) - 1);
    return (lines[hunk] ?? 1) + line - (starts[hunk] ?? 1);
  }

  const onOutput = patchReader({
    commit(id) {
      endFile();
      commit = id;
      more = scanned.commits === most;
      if (!more && !only) scanned.commits++;
    },
    renamed(from, to) {
      if (!more && shelterOf(from) > shelterOf(to))
        exposed.set(commit, (exposed.get(commit) ?? new Set<string>()).add(to));
    },
    file(fromTop) {
      endFile();
      if (more || (only ? !only.get(commit)?.has(fromTop) : exposed.get(commit)?.has(fromTop))) return;
      const path = fromTop.slice(repository.prefix.length);
      if (isDependencyFolder(path)) skipped.dependencyFiles++;
      else if (scanner.begin({ where, path, commit }, lineOf)) form = "unknown";
    },
    hunk(line, length) {
      starts.push(added + 1);
      lines.push(line);
      added += length;
    },
    added(bytes, start, end) {
      for (let at = start; at < end && form !== "left-out"; ) {
        // Most lines are too short for a call to `copy` to pay.
        const stop = Math.min(end, at + BATCH - filled);
        if (stop - at > 200) {
          filled += bytes.copy(batch, filled, at, stop);
          at = stop;
        } else while (at < stop) batch[filled++] = bytes[at++] as number;
        if (filled === BATCH) flush();
      }
    },
  });
  // `git commit -a` gives its hooks an index of their own.
  const env = { GIT_INDEX_FILE: where === "staged" ? processEnv.GIT_INDEX_FILE : undefined };
  const whole = only ? ["--no-renames", "--diff-filter=A"] : [];
  const { ok, error } = await runGit(
    repository.folder,
    [...args, ...PATCH_FLAGS, ...whole, ...repository.pathspec],
    {
      onOutput,
      env,
    },
  );
  endFile();
  if (!ok)
    notRead.push({
      path: where === "staged" ? "the index" : "the history",
      reason: `git stopped early: ${error}`,
    });
  return { more, exposed };
}

export async function scanStaged(scan: Scan, repository: Repository): Promise<void> {
  const args = ["diff", "--cached"];
  const { exposed } = await scanPatches(scan, repository, "staged", args);
  if (exposed.size > 0) await scanPatches(scan, repository, "staged", args, { only: exposed });
}

/** More ids would not fit on a Windows command line. */
const MOST_IDS = 400;

/** Only the newest stash has a ref. The others are in its log. */
export async function stashesIn({ folder }: Repository, { tally }: Scan): Promise<string[]> {
  const args = ["rev-list", "--walk-reflogs", "--ignore-missing", `--max-count=${MOST_IDS + 1}`];
  const { ok, stdout, error } = await runGit(folder, [...args, "refs/stash", "--"]);
  const ids = stdout.split("\n").filter(Boolean);
  if (!ok || ids.length > MOST_IDS) {
    const reason = ok ? `only the newest ${MOST_IDS} entries are read` : `git stopped early: ${error}`;
    tally.notRead.push({ path: "the stash", reason });
  }
  return ids.slice(0, MOST_IDS);
}

const MOST_COMMITS = 1000;

export async function scanHistory(
  scan: Scan,
  repository: Repository,
  stashes: readonly string[],
  asked?: number,
): Promise<void> {
  const most = asked ?? MOST_COMMITS;
  // A key on any branch is published with it.
  const commits = ["--all", "--full-history", ...stashes];
  // `--cc` adds the lines that are new in a merge: a resolved conflict, or a stash.
  const form = [
    "-p",
    "--cc",
    "--root",
    "--no-show-signature",
    "--no-notes",
    "--encoding=UTF-8",
    "--format=%x00%H",
  ];
  // One commit past the limit tells whether there are older ones.
  const args = ["log", ...commits, `--max-count=${most + 1}`, ...form];
  const { more, exposed } = await scanPatches(scan, repository, "history", args, { most });
  const ids = [...exposed.keys()].map(String);
  while (ids.length > 0) {
    const again = ["log", "--no-walk", "--full-history", ...ids.splice(0, MOST_IDS), ...form];
    await scanPatches(scan, repository, "history", again, { only: exposed });
  }
  const { notes, notRead } = scan.tally;
  // A limit that the user did not choose must not make a pass.
  if (more && asked === undefined)
    notRead.push({
      path: "the history",
      reason: `only the newest ${count(most, "commit")} were read; choose how many with --max-commits`,
    });
  else if (more)
    notes.push(`Only the newest ${count(most, "commit")} were read; raise --max-commits for older ones.`);
  if (repository.shallow)
    notes.push("This clone is shallow; run git fetch --unshallow to scan all of its history.");
}
