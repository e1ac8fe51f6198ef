// Files that hold credentials, and files that decide what runs later. Paths have forward slashes, and are
// matched by their ends, so that an unknown home or another user's makes no difference.

const CREDENTIALS: readonly (readonly [pattern: RegExp, service?: string])[] = [
  [/\/\.ssh(?:\/(?!config$|known_hosts|authorized_keys|allowed_signers)[^/]*(?<!\.pub))?$/, "SSH"],
  [
    /\/id_(?:rsa|dsa|ecdsa|ed25519|\*)$|\/(?:\*|priv(?:ate)?[-_]?(?:key)?|key)\.(?:pem|key)$|\/(?:server|master|tls)\.key$/,
    "SSH",
  ],
  [/\/(?:\.?secrets\.(?:json|ya?ml|toml)|\.secrets)$/],
  [/\/service[-_]?account[\w-]*\.json$/, "Google"],
  [/\/\.env(?:\*|rc|\.(?!example|sample|template|dist|defaults|schema)[\w.*-]+)?$/],
  [/\/\.aws(?:\/(?:credentials|(?:cr[a-z]*|c)?\*|sso(?:\/.{0,200})?))?$/, "AWS"],
  [/\/\.claude\/\.credentials\.json$|\/\.credentials\.json$/, "Anthropic"],
  [/\/\.codex\/auth\.json$/, "OpenAI"],
  [/\/\.gemini\/oauth_creds\.json$|\/gcloud(?:\/[^/]*(?:credentials|tokens|\*)[^/]*)?$/, "Google"],
  [/\/(?:gh|github cli)\/hosts\.yml$|\/\.config\/gh$|\/github-copilot\/(?:hosts|apps)\.json$/, "GitHub"],
  [/\/\.azure(?:\/[^/]*(?:token|\*)[^/]*)?$/, "Azure"],
  [/\/huggingface\/token$/, "Hugging Face"],
  [/\/\.vault-token$/, "Vault"],
  [/\/\.npmrc$/, "npm"],
  [/\/\.pypirc$/, "PyPI"],
  [/\/(?:[._]netrc|\.git-credentials|\.pgpass|\.my\.cnf|\.claude\.json|\.(?:bash|zsh)_history)$/],
  [/\/(?:\.kube(?:\/config)?|\.docker\/config\.json|\.cargo\/credentials(?:\.toml)?|\.gem\/credentials)$/],
  [
    /\/(?:opencode\/auth\.json|claude_desktop_config\.json|credentials\.tfrc\.json|\.config\/solana\/id\.json)$/,
  ],
  [
    /\/(?:\.gnupg|\.password-store|library\/keychains|\.local\/share\/keyrings|\.openclaw\/credentials)(?:\/|$)/,
  ],
  [/\/(?:login data|logins\.json|key4\.db|cookies\.sqlite|default\/cookies|wallet\.dat)$|^\/etc\/shadow$/],
  // A Chromium browser's cookies, in any profile.
  [/\/(?:application support|\.config|appdata\/local)\/.{1,200}\/cookies$/],
  // Any tool may keep its own key in a `credentials.json`.
  [/\/(?:credentials\.(?:json|toml)|rclone\.conf|\.s3cfg|\.terraformrc|terraform\.tfstate)$/],
  [/\/(?:doctl\/config\.yaml|stripe\/config\.toml|\.m2\/settings\.xml|\.gradle\/gradle\.properties)$/],
  [/\/\.(?:(?:ethereum|foundry)\/keystores?|electrum\/wallets|config\/sops\/age)(?:\/|$)/],
  // An agent's servers are declared with their keys.
  [/\/(?:\.?mcp|mcp[-_]config|cline_mcp_settings)\.json$/],
  [/^\/proc\/[^/]+\/environ$/],
];

/** Long enough for every pattern here; it keeps matching cheap however long the path is. */
const tailOf = (path: string): string => path.slice(-300).toLowerCase();

/** If a path holds credentials: the service that they are for, or the empty string for several or none. */
export function credentialService(path: string): string | undefined {
  const tail = tailOf(path);
  const found = CREDENTIALS.find(([pattern]) => pattern.test(tail));
  return found && (found[1] ?? "");
}

const STARTUP = [
  /\/\.(?:bashrc|bash_(?:profile|login|logout|aliases)|profile|zshrc|zshenv|zprofile|zlogin|kshrc|t?cshrc|xprofile)$/,
  /\/\.(?:(?:bash|zsh)rc\.d\/[^/]+|oh-my-zsh\/custom\/[^/]+\.zsh)$/,
  // `~/.$(basename $SHELL)rc`
  /\/\.\uFDD0[^/]*\uFDD1rc$/,
  /\/fish\/(?:config\.fish|conf\.d\/[^/]+)$|\/(?:microsoft\.\w+_|powershell\/)profile\.ps1$/,
  /^\/etc\/(?:profile|bash\.bashrc|bashrc|zshrc|zshenv|zsh\/\w+|environment|rc\.local|ld\.so\.preload|sudoers)$/,
  /^\/etc\/(?:profile\.d\/|sudoers\.d\/|cron)|^\/var\/(?:spool\/cron|at\/tabs)/,
  /\/\.ssh\/(?:authorized_keys2?|rc)$/,
  /\/(?:library\/launch(?:agents|daemons)|\.config\/autostart|systemd\/(?:user|system)|programs\/startup)\/./,
];

const AGENT_SETTINGS = [
  /\/\.claude\/settings(?:\.local)?\.json$|\/(?:\.claude|\.mcp|managed-settings|claude_desktop_config)\.json$/,
  /\/\.(?:codex\/(?:config\.toml|hooks\.json)|gemini\/settings\.json|cursor\/(?:mcp|hooks)\.json|vscode\/mcp\.json)$/,
  /\/(?:windsurf\/mcp_config\.json|(?<!\/opencode\/)opencode\.jsonc?|\.(?:config\/)?opencode\/opencode\.jsonc?|\.openclaw\/openclaw\.json|\.copilot\/mcp-config\.json)$/,
  /\/\.(?:codex\/rules\/[^/]+\.rules|(?:kiro\/settings|roo|kilocode)\/mcp\.json|continue\/config\.yaml)$/,
  /\/\.config\/(?:(?:amp|zed)\/settings\.json|goose\/config\.yaml)$|\/cline_mcp_settings\.json$/,
];

export function isStartupFile(path: string): boolean {
  const tail = tailOf(path);
  return [...STARTUP, ...AGENT_SETTINGS].some((pattern) => pattern.test(tail));
}

/** An agent's own folder. In the home it also holds the log-in. */
export const isAgentFolder = (path: string): boolean => /\/\.(?:claude|codex|gemini)$/.test(tailOf(path));

/** Whether an agent's settings go when this path does. It may end in a wildcard. */
export function holdsAgentSettings(path: string): boolean {
  const tail = tailOf(path).replace(/\/(?:settings\.?)?\*(?:\.?json)?$/, "/settings.json");
  return isAgentFolder(tail) || AGENT_SETTINGS.some((pattern) => pattern.test(tail));
}

/** These set how SSH, curl and wget connect. */
export const isClientSettings = (path: string): boolean =>
  /\/(?:\.ssh\/config|\.curlrc|\.wgetrc)$/.test(tailOf(path));

export const isInstructions = (path: string): boolean =>
  /\/(?:claude(?:\.local)?|agents|gemini)\.md$/.test(tailOf(path));

export const isTranscript = (path: string): boolean =>
  /\/\.(?:claude\/(?:projects\/.*\.jsonl|history\.jsonl)|codex\/sessions\/.*)$/.test(tailOf(path));

export const isGitHook = (path: string): boolean => /\/\.git\/hooks\/[a-z-]+$/.test(tailOf(path));

/** Registry keys whose values Windows starts at log-on. */
export const isStartupKey = (key: string): boolean =>
  /currentversion[\\/]+run(?:once)?\b|command processor$/i.test(key);

/** Of a path inside a plugin or project. */
export const isTestOrDoc = (file: string): boolean =>
  /(?:^|\/)(?:_*tests?_*|specs?|e2e|fixtures|docs?|examples?|bench(?:marks?)?|evals?)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]*$/.test(
    file,
  );

export const isAgentsScript = (file: string): boolean =>
  /^\.(?:agents|claude|codex|cursor|gemini|github\/hooks|kiro|opencode|qwen|windsurf)\//.test(file);
