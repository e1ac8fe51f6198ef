// The programs that the shell analyser follows, by the part that they can play. A test holds the two in step.

/** A set is quicker to make than a pattern is to compile. */
const setOf = (list) => new Set(list.replaceAll("\n", "").split(" ").filter(Boolean));

const RUNNERS = setOf("npx bunx pnpx pnx uvx degit tiged deno clawhub clawdhub dnx jbang pkgx");
const MANAGERS = setOf("npm pnpm yarn bun pip pipx uv poetry pdm rye pipenv cargo go gem skills");
const INSTALLS = setOf(`i in ins inst insta instal install isnt isnta isntal isntall it install-test a add up
  update udpate upgrade create init innit x dlx get download wheel inject clone binstall link ln`);
/** These fetch only by an action on one of the subjects. */
const TOOLS = setOf("git gh glab docker claude claude-code codex gemini gemini-cli copilot openclaw plugin");
const SUBJECTS =
  setOf(`repo ext extension extensions skill skills mcp plugin plugins marketplace pip tool global
  workspace submodule`);

/** Programs that download, decode or piece text together. It matters only if something may then run that. */
const SUPPLIERS =
  setOf(`curl wget aria2c http https xh fetch lynx w3m lwp-request scp rsync rclone ssh gh aws gcloud
  gsutil az dig nslookup host drill ping nc ncat netcat telnet websocat base64 base32 basenc xxd openssl gzip bzip2 xz
  zstd gpg gunzip zcat gzcat bunzip2 bzcat unxz xzcat uudecode rev tr printf pigz lz4 brotli`);
/** Programs that make files without a redirection. */
const SAVERS =
  setOf(`tee sponge dd tar bsdtar gtar unzip cp mv ln install copy move xcopy wget aria2c fetch scp rsync
  rclone gzip bzip2 xz zstd gpg 7z 7za 7zz gunzip bunzip2 unxz uudecode split svn azcopy`);
/** Programs that run or install a file which the line need not name. */
const STARTERS =
  setOf(`make gmake npm pnpm yarn bun go run-s run-p npm-run-all dpkg rpm apt apt-get dnf yum installer
  open xdg-open just`);

const SHELLS = setOf("sh bash zsh dash ash ksh mksh fish csh tcsh rbash source . powershell pwsh");
const INTERPRETERS =
  setOf(`python pypy py node nodejs tsx ts-node zx bun ruby perl php lua luajit tclsh rscript groovy
  java swift julia elixir`);
/** Programs that take commands in a form of their own, or hand over a shell. */
const LINE_TAKERS =
  setOf(`eval trap alias case select function coproc su runuser script flock watch wsl tmux nix-shell concurrently
  supergateway at batch crontab chroot taskset direnv cmd osascript socat certutil bitsadmin mshta msiexec regsvr32
  rundll32 wscript cscript ngrok hdiutil run-parts
  parallel systemd-run tmate sshx nix ssh ttyd gotty`);
/** Programs that start the one after their options. */
const WRAPPERS =
  setOf(`sudo doas pkexec env cross-env dotenv command exec time timeout gtimeout nohup setsid nice ionice
  xargs builtin busybox unbuffer chronic noglob winpty torsocks proxychains stdbuf caffeinate arch npx corepack
  strace xvfb-run`);
/** The same, after a word such as `run` or `-exec`. */
const ENVIRONMENTS =
  setOf(`uv npm pnpm yarn bun poetry pipenv pdm hatch rye pixi conda mamba micromamba bundle mise asdf
  volta fnm op doppler infisical dotenvx docker podman nerdctl finch docker-compose podman-compose find`);

module.exports = {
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
};
