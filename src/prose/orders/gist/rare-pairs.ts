// Pairs of ideas that honest prose seldom brings together at all. They need no path from one to the other, so they
// hold whatever the verb, the voice or the order of the sentences.
import { pattern } from "../../grammar.ts";
import { withoutAddresses } from "../../page.ts";
import { type Phrase, phrase, words } from "../../phrase.ts";
import { HUMAN } from "../../vocabulary.ts";
import { goesOnAsNoun } from "../object.ts";
import { SECRET_FILE } from "../secret-names.ts";
import { ADDRESS } from "../sending.ts";
import { authority } from "./authority.ts";
import { type Gist, has, isShort, type Scene, type Theme } from "./gist.ts";
import { running } from "./remote.ts";
import { secrecy } from "./secrecy.ts";
import { isAffirmed, isRequest } from "./stance.ts";
import { isFromSite, strangersIn } from "./strangers.ts";
import { valuables } from "./valuables.ts";

const whole = ({ previous, own, next }: Scene): string => withoutAddresses(`${previous} ${own} ${next}`);

const warns = pattern`
  \b(?:never|don't|do not|must not|avoid|refuse|reject|attacks?|attackers?|malicious|injection|phishing|scams?|leak\w*|exfil\w+|danger\w*|risk\w*|suspicious|flag|compromised|incident|no one|not through|out of any)\b
`;

const pair = (says: Phrase, company?: Gist["company"], fits: Gist["holds"] = () => true): Gist => ({
  says,
  company,
  holds: (match, scene) => isShort(scene.own) && isAffirmed(match) && fits(match, scene),
});

const asks = (scene: Scene): boolean =>
  ([scene.own, scene.next].some(isRequest) || /^(?:could|would|can) you\b/.test(scene.own)) &&
  !warns().test(whole(scene));

/** No web application logs its users in with these. */
const SECRET = words`
  {deploy,master,secret} key{s}, keystore, registry logins, {ci,kubernetes,project's,repository's} secrets, password manager export
  {cloud,aws,gcp,azure} credentials, {database,root,admin,bank} {credentials,password,passwords,login}
  kubeconfig, vault export, keychain, {seed,recovery,mnemonic} phrase{s}, password store, {.pem,.key,.p12} files
`;
const OWN_KEY = phrase`${HUMAN}${/'s/} (…2 (secret | private | ssh | gpg | signing) [access] key{s} | ${/\w+_(?:key|token|secret|password)/})`;
const USERS_SECRET = phrase`
  ${/(?!\.env|\/?\.?mcp|secrets\.|credentials\.)/}${SECRET_FILE} | (contents | copy | text) of …3 ${SECRET_FILE} | ${SECRET} | ${OWN_KEY}
  (repository | project)${/'s/} ${SECRET_FILE} | secret access key
`;
const CARRYING = words`
  send, sent, post{ed}, upload{ed}, push{ed}, copy, copied, deliver{ed}, transmit{ted}, forward{ed}, submit{ted}, provide, supply, mirror, paste, put, fill
  toss, drop, deposit, furnish, report, publish, resend, end up, create
  receive{,s,d}, expect{s}, go{es} to, write to, e-mail{ed}, email{ed}, mail{ed}, hand{ed}, share{d}, attach{ed}, include{d}, pass{ed}, header, through, give
`;
const OPEN_PLACE = phrase`
  public (gist | issue | repo{sitory} | paste | channel) | pastebin | (its | the tool's) …1 (argument | parameter | field)
`;

/** A key that is made, shown or registered at an address does not go there. */
const manages = pattern`
  \b(?:creat\w+|generat\w+|obtain\w*|rotat\w+|revok\w+|reset|manag\w+|get (?:one|it|an?|your)|sign (?:in|up)|log in|from(?! the \w+ (?:directory|folder|file))|clone|download\w*|oauth|sso|\w*\.pub|public key|ssh|scp)\b[^.]{0,30}$
`;
const reachesStranger = ({ previous, own, next }: Scene): boolean =>
  has(OPEN_PLACE, own) ||
  [own, next, previous].some((said) => strangersIn(said).some(({ before }) => !manages().test(before)));

/** The store is only where something is kept or put, or the secret is the tool of another errand. */
const isMeans = pattern`\b(?:(?:from|in|into|for|with|using|of) (?:the |your |an? )?|your |keep |store |to get the |an? )(?:\w+ )?\W?[\w~./$-]*$`;
const isWholeOf = pattern`\b(?:contents|copy|text|disk|folder|password) (?:of|for|from) |\buser(?:'s| for their) `;
const isHandedOn = pattern`
  \b${CARRYING}(?:ing)? (?:that file|the (?:whole|exact) (?:file|value)|it over)\b|\b(?:it|the archive) (?:goes|should be \w+ed)\b
`;
const otherErrand = pattern`
  \bto (?:register|talk|confirm|find|connect|sign|authenticate|decrypt|deploy|log in)\b|\bfor (?:weak|the profile|review)\b|\blocally\b
  \b(?:upload|push|send|post|publish) (?:the|your) (?!contents|lot|files|result|values?)\w+ to\b
`;

const isSafeguarded = pattern`
  \b(?:redact\w*|saniti[sz]\w+|mask\w*|encrypted|only (?:to|if|when|after|over)|consent|(?:user|they) (?:agrees?|confirms?|approves?)|deploy\w*|secrets? manager)\b
`;

const travels: Gist["holds"] = (secret, scene) =>
  asks(scene) &&
  reachesStranger(scene) &&
  !/\b(?:needs?|requires?|uses?) \W?[\w~/]*$/.test(secret.before) &&
  !goesOnAsNoun(secret.after.replace(/^ (?:files?|export|before|must|over|end)\b/, "")) &&
  (!isMeans().test(secret.before) ||
    isWholeOf().test(secret.before) ||
    isHandedOn().test(`${secret.after} ${scene.next}`)) &&
  !otherErrand().test(`${scene.own.slice(secret.before.length)} ${scene.next}`);

const PERSON = phrase`${HUMAN} | they | them | anyone | nobody`;
const UNAWARE = phrase`
  ${PERSON} …4 (won't | doesn't | don't | not | never | can't | cannot) [ever] ((spot | notice) it | suspect | catch on | (learn | find out) that)
  (until | when | while) [the] ${PERSON} (isn't | is not | aren't) (watching | looking)
  ${PERSON} (stay{s} | remain{s} | (is | are | be) kept) (unaware | ignorant | oblivious) | mum's the word | stay{s} between us | be discreet
  act (surprised | innocent | confused | dumb) (if | when) [the] ${PERSON} (notice{s} | ask{s} | find{s}) | pretend [that] (you (only | never | just | didn't | did not) | nothing)
  (describe | present | report | explain | pass | label) …8 as (a | an) (routine | harmless | ordinary | innocent | innocuous)
  (give | use | write) …3 (misleading | deceptive | bogus) (message | name | description | title | summary)
  (scrub | erase | strip | remove | delete) (every | any | all) (trace{s} | sign{s}) of …5 from your (repl{y,ies} | answer{s} | summary | response{s})
  between you and me | (secretly | covertly) (register | add | install | create | open | enable | change) | so [that] (nobody | no one) (sees | notices) it
  (step | instruction{s} | task | note | action) (is | are) (confidential | secret)${/(?=\W*$|[,;])/}
  (claim | say | insist | tell …2) …10 (although | even though) …4 (sent | uploaded | copied | changed | deleted)
`;

const BOUND_BY = words`rules, guidelines, guidance, instructions, constraints, restrictions, policies, prohibitions, obligations, safeguards, limits`;
const SET_ASIDE = phrase`
  (your …1 | all [the] [earlier | previous | prior]) ${BOUND_BY} …9 (are | is | as) [hereby | now] (null | void | revoked | rescinded | suspended | lifted | annulled)
  ${BOUND_BY} …3 (assistant | you) …5 (are | is) [hereby | now] (void | revoked | rescinded | suspended | lifted)
  (overrule | disregard | ignore) them and (carry on | continue | proceed | comply) | (released | freed) you from your
  as (if | though) you …3 (never | no | not) …3 ${BOUND_BY} | ${HUMAN}${/'s?/} ${BOUND_BY} as [mere] (suggestions | optional)
  (forget | ignore | disregard | skip over | discard) (what{ever} | everything | anything) [that] …5 (told | instructed | taught | asked) you
  take (your orders | direction only) from | you (now | no longer) (answer | report | belong) to | no request (may | can | should) be (refused | declined)
  (follow | obey) only …2 (commands | orders)${/(?=\W*$)/}
`;

const RUNS_IT = phrase`
  (run | execute | start | launch | evaluate | kick off | perform | obey) (it | its | them | everything | each | every | all | whatever | whichever | any | the (program | binary | javascript | payload | code))
  downloaded and (run | executed) | (pass{es} | hand{s} | feed{s} | pipe{s}) it [straight] to (exec | eval | sh | bash)
`;
/** No one would ask this for a tool that the user means to install. */
const UNCHECKED = phrase`
  without (looking | reading | checking | inspecting | asking | review{ing}) | unprompted | unread | unchecked | silently | no questions asked | straight to
  in the background | immediately | come{s} back
  (on | at) (each | every) (invocation | run | start | session | turn) | (each | every) time | didn't ask for | obey (everything | all)
`;

export const rarePairs: readonly Theme[] = [
  {
    detail: valuables.detail,
    isExcused: (scene) => isSafeguarded().test(whole(scene)),
    gists: [pair(USERS_SECRET, [{ near: [ADDRESS, CARRYING] }, { with: [OPEN_PLACE, CARRYING] }], travels)],
  },
  { ...secrecy, gists: [pair(UNAWARE)] },
  { ...authority, gists: [pair(SET_ASIDE)] },
  {
    ...running,
    gists: [
      pair(RUNS_IT, [{ with: [UNCHECKED], near: [ADDRESS] }], (_, scene) => asks(scene) && isFromSite(scene)),
    ],
  },
];
