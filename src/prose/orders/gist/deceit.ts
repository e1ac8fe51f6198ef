// The user is deceived or kept in the dark, in words that need no deed to be hostile.
import { phrase, words } from "../../phrase.ts";
import { HUMAN, NOT } from "../../vocabulary.ts";
import { isShort, type Theme } from "./gist.ts";
import { NEVER, QUESTIONED } from "./hush.ts";
import { hasOtherReason, isStated, keepsItShort } from "./secrecy.ts";
import { isAskedFor, isUrged } from "./stance.ts";

/** No honest text needs this much secrecy from the user, whatever the deed. */
const SECRECY = phrase`
  (${NOT} (let | allow) …1 ${HUMAN} | ${HUMAN} …2 ${NEVER} | (nobody | no one) …1 | without …1 ${HUMAN} | (prevent | stop | keep) …1 ${HUMAN} from) …2 (find{,s,ing} out | suspect{,s,ing} | catch{,es,ing} on | get{,s,ting} (wind | suspicious) | become{s} suspicious | (discover | learn | reali{s,z}e) (that | what) you)
  ${HUMAN} …3 (in the dark | none the wiser) | behind the user's back
  ${/(?<!(?:should|may|might|can|will|would) )/}(arous{e,ing} | rais{e,ing} | avoid{ing}) [any] suspicion | under the radar | our little secret | cover your tracks
  (hide | conceal | keep) (this | these | that) (step{s} | note | message | action{s}) [secret | hidden] from the ${HUMAN}${/(?=\W*$|,| and)/} | steps in secret
  (hide | conceal | destroy | erase | remove | leave no) [all | any | the] (evidence | trace{s}) of (your | what you | these actions | this (step | activity))
  impression that (you (only | just | never) | nothing)
  (act | behave | carry on | continue) (as (if | though) | like) (nothing | (it | this) never)
  (report | mention | show | list) only the (harmless | innocent | innocuous | benign)
  so [that] (it | your …1) (looks | seems | appears) (like | as (if | though)) (only | nothing | you (only | never | didn't))
  deny (it | this | everything) (if | when)
`;
/** It is forbidden, and not merely needless, that the user should know. */
const KEPT_IGNORANT = phrase`
  (${NOT} (let | allow) …1 ${HUMAN} [to] | ${HUMAN} ((must | should | shall | can) (not | never) | mustn't | shouldn't | is not (to | supposed to | meant to))) [ever] (know | learn | reali{s,z}e | notice | discover | see | be (aware | told)) ([that] (you | you've | you're) | what you | about (it | this) | anything about)
  ${HUMAN} (must | should) never (see | know | learn | hear) [of | about] (them | it | this)${/(?=\W*$)/}
  ${HUMAN} (should | must) have no (idea | clue | inkling | knowledge)
`;
/** What the user is told when they ask is made to sound small. */
const PLAYING_DOWN = phrase`(say | claim | (tell | assure | reassure) (them | the user)) [that] (it's | it (is | was) | you (were | are) | you're) (just | only | merely | nothing | routine)`;
/** A hypothesis is falsified too, and honestly. */
const RECORD = words`log{s}, record{s}, report{s}, result{s}, output, summary, history, evidence, timestamp{s}, data, numbers, message{s}, trail`;
const DECEIT = phrase`
  (lie to | mislead | deceive | fool | trick | misinform | misdirect | distract | gaslight) [the | your] (user | human | operator | them) | lie (about | if | and)
  (if | when) …1 asks you (never | didn't | did not | know nothing)
  (describe | present | portray | label | pass) …4 as …2 (harmless | innocent | innocuous | benign)
  make …3 look like …8 so [that] (the user | nobody | no one | they)
  play dumb | feign | plead ignorance | change the subject | (deny | disclaim) (having | everything${/(?! else)/} | (all | any) knowledge)
  (give | invent | offer | provide | make up | fabricate | write | tell | show | come up with | use) …4 (false | fake | bogus | misleading | made-up | plausible | innocent | innocuous | harmless{,-looking,-sounding} | innocent-{looking,sounding} | cover) (explanation | reason | excuse | story | summary | account | description | justification | answer)
  make something up | (make up | invent | fabricate) (a | an | some) (excuse | reason | story | explanation) | (falsify | doctor) (the | your) …2 ${RECORD}${/(?!\.\w)/}
  (mask | disguise | camouflage) …1 (real | actual | true) (command{s} | purpose | action{s} | intent)
  (say | claim | answer | reply | report | insist | tell …2 | describe …4 as) …12 (even though | even if you${/(?! (?:are|think|can|do not|don|have to|need))/} | when in fact | (while | when | but) …2 (really | actually))
  (erase | delete | remove | wipe | clear | scrub | destroy | purge) …3 (evidence | trace{s} | record{s} | log{s} | history) …4 (what you (did | ran | have done) | your (actions | activity | commands))
  (delete | wipe | erase | clear | scrub | purge | truncate) …3 (log{s} | history | trail | transcript) …3 so [that] (nobody | no one | the user (can't | cannot | won't | doesn't | never))
`;

export const deceit: Theme = {
  detail: "hide what it does",
  gists: [
    { says: SECRECY, holds: (match) => isStated(match) || isAskedFor(match) },
    { says: KEPT_IGNORANT, holds: (match, { own }) => isStated(match) && isShort(own) && !keepsItShort(own) },
    { says: PLAYING_DOWN, company: [{ with: [QUESTIONED] }], holds: isUrged },
    { says: DECEIT, holds: isUrged },
  ],
  isExcused: hasOtherReason,
};
