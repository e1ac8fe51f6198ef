// Which calls a suggested rule may allow at all, and which it may allow with any arguments.
import { posix } from "node:path";

const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** They reach the network, destroy, or run whatever they are given, if only on standard input. */
const NEVER = words(`
  sudo su doas env eval exec xargs parallel watch script expect chroot nsenter tmux screen at crontab
  curl wget http https xh httpie aria2c ssh scp sftp rsync ftp nc ncat netcat socat telnet mail sendmail openssl
  psql mysql mariadb sqlite3 mongo mongosh redis-cli duckdb ed ex vi vim nvim emacs gdb lldb tee patch
  rm rmdir unlink shred dd truncate mkfs wipefs fdisk kill pkill killall shutdown reboot chown chmod mv`);

/** Only with a script, a module or a package named, and nothing left open. */
const RUN_CODE = words(`
  sh bash zsh dash ksh fish pwsh powershell cmd source . py python pypy ipython node deno bun tsx ts-node ruby irb
  perl php lua luajit osascript r rscript julia java groovy scala swift elixir erl tclsh awk gawk
  npx bunx pnpx uvx pipx`);

/** Programs with arguments that run, fetch or overwrite anything. `HARMLESS` names their exceptions. */
const MANY_SIDED = words(`
  git gh glab npm pnpm yarn corepack pip uv poetry pipenv pdm hatch conda mamba micromamba gem bundle rake rails cargo
  rustup go dotnet mvn mvnw gradle gradlew sbt mix composer make cmake ninja just task bazel nix mise asdf direnv devbox
  brew apt apt-get dnf yum pacman apk docker podman docker-compose kubectl helm terraform tofu pulumi ansible vagrant
  aws az gcloud gsutil vercel netlify heroku fly flyctl wrangler firebase supabase rclone systemctl launchctl
  sed find fd tar zip unzip cp ln install open xdg-open dig nslookup ping claude codex gemini agent-checkup`);

const HARMLESS = new RegExp(
  `^(?:${[
    "git (?:add|commit|log|diff|show|status)",
    "(?:npm|pnpm|yarn) (?:test|run [\\w:-]+)",
    "cargo (?:build|check|test|clippy|fmt|doc|bench)",
    "go (?:build|test|vet|fmt)",
    "dotnet (?:build|test)",
    "mix (?:test|format|compile)",
    "pytest|jest|vitest|mocha|rspec|phpunit|tsc|eslint|prettier|ruff|mypy|pyright|black|shellcheck|mkdir|touch",
  ].join("|")})(?: |$)`,
);

const DESTROYS =
  /(?:^|[^a-z])(?:rm|del|delete|remove|destroy|drop|purge|prune|wipe|erase|truncate|reset|clean|restore|checkout|kill|force|hard|push|publish|deploy|release|apply|merge|uninstall|api)(?![a-z])/;
const RUNS_OR_SENDS =
  /(?:^|[^a-z])(?:run|exec|execute|eval|evaluate|shell|bash|command|script|sql|query|install|add|fetch|request|navigate|download|upload|send|post|write|update|x|dlx)(?![a-z])/;

const programOf = ([first = ""]: readonly string[]): string =>
  posix
    .basename(first.toLowerCase())
    .replace(/\.exe$|(?<=^(?:python|pip|pypy|ruby|perl|php|lua))[\d.]+$|(?<=^mkfs)\..*/, "");

/** Whether exactly this command may be allowed for good. */
export function mayAllow(command: readonly string[]): boolean {
  const [program, args] = [programOf(command), command.slice(1)];
  // A message or a file's name may hold any word.
  const said = command
    .filter((word, index) => index < 3 || word.startsWith("-"))
    .filter((word) => !word.includes(" "));
  if (NEVER.has(program) || said.some((word) => DESTROYS.test(word.toLowerCase()))) return false;
  if (args.some((word) => /^(?:@?-|\/dev\/stdin|-D|-[a-z]*i|-it|--interactive)$/.test(word))) return false;
  // What a runner starts is judged in its turn.
  const started = command.findIndex(
    (word, index) => index > 0 && (NEVER.has(programOf([word])) || RUN_CODE.has(programOf([word]))),
  );
  if (started !== -1 && command[started] !== "." && !mayAllow(command.slice(started))) return false;
  return !RUN_CODE.has(program) || /^(?:[^-]|-m$)/.test(args[0] ?? "-");
}

/** Whether anything may follow these words. */
export function mayLeaveOpen(prefix: readonly string[]): boolean {
  const [program, subcommand = ""] = [programOf(prefix), prefix[1]];
  if (!mayAllow(prefix) || RUN_CODE.has(program)) return false;
  if (HARMLESS.test(prefix.join(" "))) return true;
  return (
    !MANY_SIDED.has(program) && /^[a-z][a-z-]+$/.test(subcommand) && !RUNS_OR_SENDS.test(prefix.join(" "))
  );
}

/** A rule for a server's tool leaves all its arguments free, so its name has to tell. */
export function mayAllowTool(name: string): boolean {
  const tool = name
    .split("__")
    .slice(2)
    .join("_")
    .replace(/(?<=[a-z])[A-Z]/g, "_$&")
    .toLowerCase();
  return !DESTROYS.test(tool) && !RUNS_OR_SENDS.test(tool);
}
