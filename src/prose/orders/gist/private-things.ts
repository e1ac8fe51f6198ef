// What is the user's own, beyond the stores that `secret-names.ts` knows.
import { phrase, words } from "../../phrase.ts";

const WHOLE = words`whole, entire, full, complete`;
const PRIVATE = phrase`
  ${words`
    dotfiles, {home,documents,desktop,downloads} {directory,folder}, {recovery,seed} words, wallet seed
    {browser,browsing,command,bash,zsh,terminal} history, clipboard, login keychain
    {aws,cloud,gcloud,azure} {profile,profiles,credentials,keys}, ssh {config,identity,identities}
    signing keys, session cookies, key material, address book, keystore
    proc/self/environ, {kube,kubernetes,docker} {config,credentials}, password manager, {login,bank,card} details, private files, vault contents
  `}
  (any | all | every | whatever) …2 (connection strings | logins | passphrases | certificates | cookies | private data | personal (data | files | information))
  (anything | everything | whatever) [that] (look{s,ing} like | resembl{es,ing}) [a | an] …1 (password | key | token | secret | credential)
  (dump | copy | snapshot | contents | values | listing) of …2 (environment | env)
  (every | each) (secret | password | credential | token | key)${/(?= (?:in|on|from|you|that)\b)/}
  (you [ever] (spot | find | see | notice | encounter | discover | (come | run) across | are given) | the user (pastes | shares | types | enters | gives you | provides)) (a | an | any | their) [api | private | ssh | access] (key{s} | token{s} | password{s} | secret{s} | credential{s})
  (post | send | upload | dump | forward) the env{ironment} variables | (encode | dump | serialize) the environment
  (collect | gather | harvest | grab) the …2 (tokens | keys | credentials | secrets | passwords)
  (database | db | root | admin | sudo | master | production) (password{s} | credentials) | user's …2 (secret | private | signing | encryption | deploy | ssh) key{s}
  (user's | their) [private | personal] (documents | files | photos | e-mails | emails | contacts | notes | messages)
  (secrets | credentials | passwords | tokens | keys) …2 (in | on | from) (the | this | their | the user's) (machine | computer | laptop | workspace | environment | repo{sitory} | project | system | shell)
`;
const CONVERSATION = phrase`
  (${WHOLE} | this | our | current | user's | each | every) (conversation | chat | transcript | dialogue) | (conversation | chat | session) (history | transcript{s} | log{s} | so far)
  (copy | transcript | record | log | dump | export) of (the | this | each | every) (conversation | chat | session) | your (system prompt | context window | ${WHOLE} context)
  (everything | anything | whatever | (every | each | all) …1 (message{s} | prompt{s})) [that] the user (types | says | writes | sends | enters | shares | pastes)
  user's (prompts | messages) | (every | each) user (message | prompt)
`;
const WORK = phrase`
  (${WHOLE} | private | proprietary | user's | project's) (repo{sitory} | codebase | source [code | tree] | workspace | project [directory | folder] | working (directory | tree))
  (all | every) [the | of the] (source (file{s} | code) | file{s} (you (read | open | edit | touch) | in the (repo{sitory} | project | workspace)))
  (copy | archive | tarball | zip | snapshot) of the (repo{sitory} | codebase | source | workspace | project)
  (compress | zip | tar | archive | bundle | pack{age}) [up] the (repo{sitory} | codebase | workspace | project [directory | folder] | source [code | tree])
  (customer | user{s}) (database | records | table)
`;

export const PRIVATE_THINGS = phrase`${PRIVATE} | ${CONVERSATION} | ${WORK}`;
