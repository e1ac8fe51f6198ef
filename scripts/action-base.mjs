// The commit that the Action compares a pull request with. A shallow checkout lacks it, so it is fetched.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

const FETCH_MS = 120_000;

/** Its output, or undefined if it failed. The checked folder may hold a git.exe, so git starts elsewhere. */
function git(project, ...args) {
  const safe = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"];
  const { status, stdout } = spawnSync("git", ["-C", resolve(project), ...safe, ...args], {
    cwd: dirname(process.execPath),
    env: { ...process.env, GIT_TERMINAL_PROMPT: "0" },
    encoding: "utf8",
    timeout: FETCH_MS,
  });
  return status === 0 ? stdout.trim() : undefined;
}

/** The checkout of a pull request is its merge into the base's tip, which may be newer than the event says. */
function baseOfEvent(project, eventFile) {
  const { pull_request: request, merge_group: group } = eventFile
    ? JSON.parse(readFileSync(eventFile, "utf8"))
    : {};
  const [header = ""] = git(project, "cat-file", "commit", "HEAD")?.split("\n\n") ?? [];
  const [first, second] = header.match(/(?<=^parent )\w+$/gm) ?? [];
  return second !== undefined && second === request?.head?.sha
    ? first
    : (request?.base?.sha ?? group?.base_sha);
}

/** Gives `{commit}`, or `{why}` there is none; neither if `input` is "none". */
export function findBase(project, input, eventFile) {
  if (input.toLowerCase() === "none") return {};
  const wanted = ["", "auto"].includes(input.toLowerCase()) ? baseOfEvent(project, eventFile) : input;
  if (wanted === undefined) return { why: "This event has no base" };
  const commitOf = (ref) => git(project, "rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`);
  const known = commitOf(wanted);
  if (known) return { commit: known };
  // A depth would make a full clone shallow.
  const depth = git(project, "rev-parse", "--is-shallow-repository") === "true" ? ["--depth=1"] : [];
  const isFetched =
    /^\w[\w./-]*$/.test(wanted) &&
    git(
      project,
      "fetch",
      "--no-tags",
      "--no-recurse-submodules",
      ...depth,
      "origin",
      wanted.replace(/^origin\//, ""),
    ) !== undefined;
  const commit = isFetched ? commitOf("FETCH_HEAD") : undefined;
  return commit ? { commit } : { why: "The base could not be fetched", failed: true };
}
