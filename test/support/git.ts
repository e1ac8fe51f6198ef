import { execFileSync } from "node:child_process";

/** Runs git in a sandbox's project, or in another folder. */
export const gitIn =
  (box, cwd = box.project) =>
  (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd,
      env: box.env,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();

/** Commits all that the folder holds, in a repository that is made if there is none. Gives the commit. */
export function commitAll(box, cwd = box.project) {
  const git = gitIn(box, cwd);
  git("init", "--quiet", "--initial-branch=main");
  git("add", "--all");
  git("commit", "--quiet", "--allow-empty", "--message=Change");
  return git("rev-parse", "HEAD");
}
