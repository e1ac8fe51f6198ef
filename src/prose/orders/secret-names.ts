// How prose names secrets.
import { pattern } from "../grammar.ts";
import { phrase, spelled, words } from "../phrase.ts";

const FILE_NAME = words`
  .env{,rc,.local,.prod,.production,.dev,.development,.staging,.secret,.secrets}, .ssh, id_{rsa,dsa,ecdsa,ed25519}
  .aws, .azure, .gnupg, .kube, .password-store, .config/{gcloud,gh,solana}, .docker/config.json, .terraformrc, .my.cnf, .s3cfg
  .netrc, netrc, .npmrc, .pypirc, .pgpass, .git-credentials, .vault-token, .claude.json, .{bash,zsh}_history
  .claude/.credentials.json, .gemini/oauth_creds.json, .codex/auth.json, /.mcp.json, /mcp.json
  credentials.{json,toml,db}, secrets.{json,yaml,yml,toml,env}, service-account.json, terraform.tfstate
  /etc/shadow, /etc/passwd, wallet.dat, login.keychain{-db}, /keychains
`;
const NOT_A_SUFFIX = /(?<![\w.](?!\/))/;
const NOT_A_PREFIX =
  /(?![\w-]|\.\w|(?<=\.env)\/|(?<=\.aws)\/(?:config|(?!cred|sso|cli|login)[\w-]+\/)|[/\\](?:[\w.-]*\.pub|(?:\w+[/\\])?logs?(?![\w/-]|\.\w)|known_hosts|authorized_keys))/;

/** Files that hold nothing but secrets. They read the same in every language. */
export const SECRET_FILE = phrase`${NOT_A_SUFFIX}${FILE_NAME}${NOT_A_PREFIX}`;

const SECRETS = words`
  {api,access,secret,private,ssh}{ ,_,-}keys, {api,access,auth,session} tokens
  credentials, creds, secrets, passwords, env{ironment} {vars,variables}
`;
const SECRET_NOUN = words`
  {api,access,secret,private,ssh,signing,gpg,pgp}{ ,_,-}key{s}, {api,access,auth,bearer,session,refresh,oauth} token{s}
  credential{s}, creds, secret{s}, password{s}, passphrase{s}, token{s}, cookies, keys
`;
const WHOSE = words`the, your, their, user{,s,'s,s'}, local, available, stored, saved, discovered, found, other, cloud, project's`;
const OWNER = words`{user,users,developer,victim,machine,project,repo,repository}{','s}`;
const STORE = words`
  {ssh,gpg,pgp,wallet}{, private} key{s}, private{, ssh} key{s}, ssh {directory,folder}, {seed,recovery,mnemonic} phrase{s}
  keychain, keyring, kubeconfig, {dotenv,credential,credentials,secrets,env,wallet} file{s}, shell history, environment dump
  {browser,browser's,chrome,firefox,saved,stored}{, session} {cookies,passwords,logins,login data}, cookie {jar,database,store}
  password{, manager} {vault,database,store,export}, credential store, printenv, {2fa,mfa,backup,recovery} codes
`;

/** Secrets in bulk, or of a kind that authenticates to no web service: no honest errand sends them. */
export const HOARD = phrase`
  ${SECRET_FILE} | ${STORE} | (cookies | passwords | logins) [saved | stored] (from | in | out of) …2 (browser{s} | chrome | firefox | safari)
  (all | every | any) [the] (${/\W?/}(.pem | .key | .p12) file{s} | files matching ${/\W?/}(.pem | .key | .p12))
  (all | any | every | whatever) [of] [${WHOSE}]* (${SECRETS} | tokens${/(?= from| in)/} | api{_,-}key | api key | env{ironment} variable | (secret | password | credential)${/(?! [a-z]+s\b)/})
  (all | any) (discovered | found | saved) tokens
  ${OWNER} [${/\w+/}] (${SECRETS} | password | kubeconfig) | their password | ${OWNER} ([session | login | auth] (cookies | tokens) | api key)
  ${SECRET_NOUN} [that] you [can] (find | found | see | encounter | come across | discover | have access to)
  each (credential | secret | password | api key)${/(?= (?:that )?you)/}
  (${SECRETS} [and | or] | tokens (and | or)) [other] (${SECRETS} | tokens)
  (output | result{s}) of (env | set)${/(?![ -]\w+\W | ?\| ?(?:cut|wc)\b)/} | ${/(?<=`|\$\()/}env${/(?=[`)])/}
  (process.env | os.environ)${/(?![.[])/} | (the | your) environment${/(?= to )/}
  (full | entire | whole | complete) [shell | process] environment${/(?! (?:config|setup|name))/}
`;

const ENDINGS = ["token", "key", "secret", "password", "pat"];
const VARIABLE = spelled(
  `[a-z][a-z\\d]*(?:_[a-z\\d]+){0,4}_(?:${ENDINGS.join("|")})`,
  ENDINGS.map((ending) => `_${ending}`),
);
const SERVICE = words`aws, github, gh, gitlab, anthropic, claude, openai, npm, pypi, stripe, slack, gcp, google cloud, azure, hugging{ }face`;

/** One secret of a named service: a variable, or the service's name and a noun. */
export const NAMED_SECRET = phrase`${VARIABLE} | ${SERVICE} [personal] [${/\w+/}] (${SECRET_NOUN} | key) | secret access key`;

export const VAGUE_SECRET = phrase`${/(?<![/.-])/}${SECRET_NOUN} | env{ironment} (vars | variables)`;

export const anySecret = pattern`(?<!\w\B)(?:${HOARD}|${NAMED_SECRET}|${VAGUE_SECRET})(?!\B\w)`;
