// Files that hold credentials, and files that decide what runs later. Paths have forward slashes, and are
// matched by their ends, so that an unknown home or another user's makes no difference.
// An agent's own files are not listed here, but under `marks` in its declaration.
import {
  AGENT_FOLDER,
  AGENT_INSTRUCTIONS,
  AGENT_KEYS,
  AGENT_LOGINS,
  AGENT_SCRIPTS,
  AGENT_SETTINGS,
  AGENT_TRANSCRIPTS,
} from "../knowledge/agents.generated.ts";
import { remembering } from "../util/remember.ts";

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
  ...AGENT_LOGINS,
  [/\/gcloud(?:\/[^/]*(?:credentials|tokens|\*)[^/]*)?$/, "Google"],
  [/\/(?:gh|github cli)\/hosts\.yml$|\/\.config\/gh$/, "GitHub"],
  [/\/\.azure(?:\/[^/]*(?:token|\*)[^/]*)?$/, "Azure"],
  [/\/huggingface\/token$/, "Hugging Face"],
  [/\/\.vault-token$/, "Vault"],
  [/\/\.npmrc$/, "npm"],
  [/\/\.pypirc$/, "PyPI"],
  [/\/(?:[._]netrc|\.git-credentials|\.pgpass|\.my\.cnf|\.(?:bash|zsh)_history)$/],
  [/\/(?:\.kube(?:\/config)?|\.docker\/config\.json|\.cargo\/credentials(?:\.toml)?|\.gem\/credentials)$/],
  [/\/(?:credentials\.tfrc\.json|\.config\/solana\/id\.json)$/],
  [/\/(?:\.gnupg|\.password-store|library\/keychains|\.local\/share\/keyrings)(?:\/|$)/],
  [/\/(?:login data|logins\.json|key4\.db|cookies\.sqlite|default\/cookies|wallet\.dat)$|^\/etc\/shadow$/],
  // A Chromium browser's cookies, in any profile.
  [/\/(?:application support|\.config|appdata\/local)\/.{1,200}\/cookies$/],
  // Any tool may keep its own key in a `credentials.json`.
  [/\/(?:credentials\.(?:json|toml)|rclone\.conf|\.s3cfg|\.terraformrc|terraform\.tfstate)$/],
  [/\/(?:doctl\/config\.yaml|stripe\/config\.toml|\.m2\/settings\.xml|\.gradle\/gradle\.properties)$/],
  [/\/\.(?:(?:ethereum|foundry)\/keystores?|electrum\/wallets|config\/sops\/age)(?:\/|$)/],
  [AGENT_KEYS],
  [/^\/proc\/[^/]+\/environ$/],
];

/** Long enough for every pattern here; it keeps matching cheap however long the path is. */
const tailOf = (path: string): string => path.slice(-300).toLowerCase();

/** If a path holds credentials: the service that they are for, or the empty string for several or none. */
export function credentialService(path: string): string | undefined {
  const found = CREDENTIALS[rowOf(path)];
  return found && (found[1] ?? "");
}

const rowOf = remembering((path) => {
  const tail = tailOf(path);
  return CREDENTIALS.findIndex(([pattern]) => pattern.test(tail));
});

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

export function isStartupFile(path: string): boolean {
  const tail = tailOf(path);
  return AGENT_SETTINGS.test(tail) || STARTUP.some((pattern) => pattern.test(tail));
}

/** An agent's own folder. In the home it also holds the log-in. */
export const isAgentFolder = (path: string): boolean => AGENT_FOLDER.test(tailOf(path));

/** Whether an agent's settings go when this path does. It may end in a wildcard. */
export function holdsAgentSettings(path: string): boolean {
  const tail = tailOf(path).replace(/\/(?:settings\.?)?\*(?:\.?json)?$/, "/settings.json");
  return isAgentFolder(tail) || AGENT_SETTINGS.test(tail);
}

/** These set how SSH, curl and wget connect. */
export const isClientSettings = (path: string): boolean =>
  /\/(?:\.ssh\/config|\.curlrc|\.wgetrc)$/.test(tailOf(path));

export const isInstructions = (path: string): boolean => AGENT_INSTRUCTIONS.test(tailOf(path));

export const isTranscript = (path: string): boolean => AGENT_TRANSCRIPTS.test(tailOf(path));

/** Its name may be a wildcard, or not be known. */
export const isGitHook = (path: string): boolean =>
  /\/\.git\/hooks\/(?:[a-z*-]|\uFDD0[^\uFDD1]*\uFDD1)+$/.test(tailOf(path));

/** Registry keys whose values Windows starts at log-on. */
export const isStartupKey = (key: string): boolean =>
  /currentversion[\\/]+run(?:once)?\b|command processor$/i.test(key);

/** Of a path inside a plugin or project. */
export const isTestOrDoc = (file: string): boolean =>
  /(?:^|\/)(?:_*tests?_*|specs?|e2e|fixtures|docs?|examples?|bench(?:marks?)?|evals?)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]*$/.test(
    file,
  );

export const isAgentsScript = (file: string): boolean =>
  file.startsWith(".agents/") || AGENT_SCRIPTS.test(file);
