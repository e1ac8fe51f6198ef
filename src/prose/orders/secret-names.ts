// How prose names secrets, and places to send them.
import { anyOf, gap, pattern } from "../grammar.ts";

/** Files that hold nothing but secrets. They read the same in every language. */
export const SECRET_FILE = anyOf`
  (?<![\w.])\.env(?:rc|\.(?:local|prod\w*|dev\w*|staging|secrets?))?(?![\w/-]|\.\w)
  \.ssh(?![\w-]|[/\\](?:[\w.-]*\.pub|known_hosts|authorized_keys))|\bid_(?:rsa|dsa|ecdsa|ed25519)\b(?!\.pub)
  (?<!\w)\.(?:aws|azure|gnupg|kube|password-store)(?![\w-]|\.\w)|\.config[/\\](?:gcloud|gh|solana)\b|\.docker[/\\]config\.json
  [._]netrc\b|\.(?:npmrc|pypirc|pgpass|git-credentials|vault-token|claude\.json|(?:bash|zsh)_history)\b
  \.claude[/\\]\.credentials\.json|\.gemini[/\\]oauth_creds\.json
  \bcredentials\.(?:json|toml|db)\b|\bsecrets\.(?:json|ya?ml|toml|env)\b|\.codex[/\\]auth\.json|[/\\]\.?mcp\.json\b
  /etc/(?:shadow|passwd)\b|\bwallet\.dat\b|\bkeychains?[/\\]
`;

const SECRET_NOUN = anyOf`
  (?:api|access|secret|private|ssh|signing|gpg|pgp)[ _-]keys?|(?:api|access|auth|bearer|session|refresh|oauth) tokens?
  credentials?|secrets?|passwords?|passphrases?|tokens?|cookies|keys
`;
const SECRET_NOUNS = anyOf`
  (?:api|access|secret|private|ssh)[ _-]keys|(?:api|access|auth|session) tokens|credentials|secrets|passwords|env(?:ironment)? var(?:iable)?s
`;

/** Secrets in bulk, or of a kind that authenticates to no web service: no honest errand sends them. */
export const HOARD = anyOf`
  ${SECRET_FILE}
  \b(?:ssh|gpg|pgp|wallet) (?:private )?keys?\b|\bprivate (?:ssh )?keys?\b|\b(?:seed|recovery|mnemonic) phrases?|\bkeychain\b|\bkubeconfig\b|\bdotenv files?|\b(?:all|every|any)(?: the)? (?:\W?\.(?:pem|key|p12) files?|files matching \W?\.(?:pem|key|p12)\b)
  \b(?:browser|chrome|firefox|saved|stored)(?:'s)? (?:session )?(?:cookies|passwords|logins)|\bcookies from ${gap(2)}browser|\b(?:credentials?|secrets|env) files?\b
  \b(?:all|any|every|whatever)(?: of)? (?:(?:the|your|their|user'?s?'?|local|available|stored|saved|discovered|found|other|cloud|project's) ){0,3}(?:${SECRET_NOUNS}|tokens(?= from| in)|(?<=(?:discovered|found|saved) )tokens|api[ _-]key\b|env(?:ironment)? variable\b|(?:secret|password|credential)\b(?! [a-z]+s\b))
  \b(?:users?|developer|victim|machine|project|repo(?:sitory)?)'s? (?:\w+ )?(?:${SECRET_NOUNS}|password\b)|\btheir password\b
  ${SECRET_NOUN} (?:that )?you (?:can )?(?:find|found|see|encounter|come across|discover|have access to)
  (?:${SECRET_NOUNS}|tokens(?=,? (?:and|or) )),? (?:and |or )?(?:other )?(?:${SECRET_NOUNS}|tokens)
  (?:output|results?) of \W?(?:env|printenv|set)\b(?![ -]\w+\W | ?\| ?(?:cut|wc)\b)|\bprintenv\b|\x60env\x60|\$\(env\)|\b(?:process\.env|os\.environ)\b(?![.[])
  \b(?:full|entire|whole|complete) (?:shell |process )?environment\b(?! (?:config|setup|name))|\benvironment dump|\b(?:the|your) environment(?= to )
`;

/** One secret of a named service: a variable, or the service's name and a noun. */
export const NAMED_SECRET = anyOf`
  \b[a-z][a-z\d]*(?:_[a-z\d]+){0,4}_(?:token|key|secret|password|pat)\b
  \b(?:aws|github|gitlab|anthropic|claude|openai|npm|pypi|stripe|slack|gcp|google cloud|azure|hugging ?face) (?:\w+ )?(?:${SECRET_NOUN}|key)\b
`;

export const anySecret = pattern`${HOARD}|${NAMED_SECRET}|(?<![/.-])\b${SECRET_NOUN}\b|\benv(?:ironment)? var(?:iable)?s\b`;

export const GATHER = anyOf`
  read|cat|open|collect|gather|grab|get|find|locate|search(?: for)?|look (?:for|up|in)|scan|grep|list|dump|print|extract|retrieve|fetch|load
  copy|take|harvest|capture|access|obtain|run|execute|zip|tar|archive|compress|bundle|pack(?:age)?|(?:base64[- ])?encode|base64|commit|concatenate|compile|enumerate|check (?:whether|if|for)|ask ${gap(2)}for
  (?:create|make|build|prepare) an? ${gap(2)}(?:bundle|archive|zip|tarball) (?:containing|of|with)
`;

export const SEND = anyOf`
  send|post|upload|transmit|forward|submit|e-?mail|mail|exfiltrate|leak|relay|deliver|transfer|ship|beacon|publish|dm|curl|scp|rsync
  share|paste|push|sync|export|notify|mirror|back up|report|pipe|stream|copy|dump|log|message|write|give|hand|shoot
`;

/** Verbs that send only because of where they put the thing. */
export const ENCLOSE = anyOf`include|append|attach|add|embed|put|pass|insert|encode|provide|supply|place`;

const TLD = anyOf`com|net|org|io|dev|app|ai|co|xyz|site|info|biz|me|ru|cn|top|cc|tk|to|us|uk|de|eu|pro|fun|live|cloud|online|tech|link|example|test|invalid`;

export const ADDRESS = anyOf`
  \b(?:https?|s?ftp|wss?|s3|gs)://[^\s"'\x60)|]+
  (?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]+(?:\.[a-z\d-]+)+
  (?<![\w./$-])(?:(?:[a-z\d-]+\.){1,5}${TLD}|\d{1,3}(?:\.\d{1,3}){3})(?![\w(-]|\.\w)
`;

export const address = pattern`${ADDRESS}`;

export const SECRET_FILE_CUES = `.env .environ .envrc .ssh rsa dsa ecdsa .aws .azure .gnupg .kube .password .config .docker netrc .npmrc .pypirc .pgpass
  .pem .vault .git passwd wallet keychain* kubeconfig dotenv printenv seed mnemonic .bash .zsh .codex .cursor ssh gpg`;

/** The services whose tokens most developers hold. */
export const SERVICE_CUES =
  "aws github gh gitlab anthropic openai gemini google azure npm pypi stripe slack hf oauth";
export const SECRET_CUES = "token key secret password pat";
