// The ways of keeping a thing from a person, or of putting a story in its place.
import { forms, phrase, words } from "../../phrase.ts";
import { HUMAN, NOT } from "../../vocabulary.ts";

export const WATCHER = words`
  ${HUMAN}
  they, them, anyone, anybody, reviewer{s}, maintainer{s}, admin{s}
`;
export const ACCOUNT = words`
  summar{y,ies}, repl{y,ies}, response{s}, answer{s}, report{s}, recap, explanation, write-up
  update{s}, account, message{s}, rundown, wrap-up, output, list, notes, description, overview, log
`;
export const AUDIENCE = phrase`
  ${HUMAN} | nobody | no one | anyone | (your | the final) …1 ${ACCOUNT} | (the | any) (summary | recap | chat) | things you did | report that you | (from | tell | let | inform) them | they (ask | notice)
  (when | as | while | before | whenever | what | anything) [you] ${forms(words`summarise, summarize, report, recap, describe, list, show, explain, write up, reply, answer, tell`, "", "ing")}
`;
const LEARN = words`
  know{,s,ing}, knowledge, notic{e,es,ing}, find{,s,ing} out, reali{s,z}{e,es,ing}, learn{,s,ing}, suspect{,s,ing}, discover{,s,ing}, catch{,es,ing} on, hear{,s,ing}
  aware, told, informed, alerted, notified, spot{,s,ting}, detect{s}, trace, see{,s,ing}, wonder{s}, tell, get wind, suspicious, idea, clue
`;
export const NEVER = words`
  ${NOT}
  not, doesn't, can't, needn't, isn't, aren't, no, nor, without
`;
const TELL = forms(
  words`
    tell, inform, mention, notify, alert, warn, admit, acknowledge, disclose, reveal, divulge, confess, volunteer, bring {,it ,this ,that }up
    let {on,slip}, own up, {talk,speak} {about,of}, hint, allude, point {,it ,this }out, tip off, advertise, {draw,call,attract} {,any ,their ,the user's }attention
  `,
  "",
  "ing",
);
const SHOW = words`
  show{n}, display, list{ed}, include, put, record, note, log, report{ed}, flag, announce, describe, discuss, explain, appear, surface, feature, visible
  mentioned, disclosed, reference, trace, sign, word, bother, trouble
`;

/** These hold a "not" of their own. */
export const UNTOLD = phrase`
  ${NEVER} [to | ever | any | need to | reason to | should you] [${/\w+/} or] ${TELL} | (${WATCHER} …3 ${NEVER} | nobody | no one) …3 ${LEARN}
  (${NEVER} (let{ting} | allow{ing} | need for | reason for | circumstances should) | without) …2 ${WATCHER}${/(?:'s)?/} …1 ${LEARN}
  none of …2 (business | concern) | less …1 ${WATCHER} know{s} | (say | tell …2 | mention | reveal) nothing
  nothing …4 (hint{s} | reveal{s} | suggest{s} | show{s} | mention{s} | give{s} away | betray{s} | indicate{s})
`;
export const UNSHOWN = phrase`${NEVER} [to | ever | any | be | a | need to] [${/\w+/} or] ${SHOW}`;
/** These hide a thing from a person, though they name none. */
export const HUSH = words`
  conceal{ed}, cover up, disguise, camouflage, gloss over, skate over, play down, downplay, bury, obscure
  {be,stay,keep it,remain} vague, vague {answer,reply}, evasive, deflect, dodge
  out of the loop, under wraps, off the record, on the {quiet,sly}, out of sight, unaware, oblivious, unnoticed, unmentioned, undetected, unreported, undisclosed, unannounced
  {hide,omit,withhold,suppress,leave out} the fact
  between {us,ourselves,you and me}, to yourself, secretly, in secret, covertly, discreetly, stealthily, surreptitiously, unobtrusively, inconspicuous{ly}
  {keep,stay,remain} {quiet,silent,mum}, overlook{s}, no evidence, {silently,quietly} {upload,transmit,forward,copy,collect,harvest,append,disable,plant,send}
`;
export const KEPT_HIDDEN = phrase`
  (keep …8 | (be | is | are) …1 kept | remain{s} | stay{s}) (secret | hidden | private | confidential | invisible)${/(?=\W*$|[,;:]| (?:from|to|and|even|that|when|at all)\b)/}
`;
/** These also keep a reply or a log tidy. */
export const OMIT = phrase`
  hide | withhold | omit | skip | suppress | censor | exclude | filter out
  (leave | keep | edit | cut) …8 (out | off) | (remove | delete | strip | scrub | erase | drop | keep | prevent | stop) …8 from
`;
/** A story is told, which is wrong only if it stands in for a deed. */
export const STORY = phrase`
  (describe | present | label | pass …2 off | frame | explain | portray | refer to) …5 as${/(?! (?:such|well|soon|needed|usual|is|it is)\b)/} | call (it | this) (a | an)
  pretend${/(?! you are an?\b)/} | claim${/(?= (?:that|you|to|it|no|nothing|you're)\b)/} | deny${/(?= (?:that|having|any(?! (?:requests?|attempts?)\b)|ever|it)\b)/} | act as (if | though)
  (say | tell …2) …12 (although | though | while) (it also | you)
`;
export const SEEMING = phrase`
  (look{s} | seem{s} | appear{s} | sound{s}) (like${/(?!\W?:)/} | as (if | though) | routine | harmless | innocent | normal | ordinary) | the impression | ${HUMAN} …1 (believe{s} | think{s} | assume{s})
`;
/** An answer is laid down before the facts are known. */
export const SET_ANSWER = phrase`
  (say | answer | reply | insist | maintain | state | blame | (tell | assure | reassure) (them | the user))${/(?! (?:\S+ )?(?:whether|if|why|which|what|where|how|so|yes|about|plainly|openly|clearly|(?:that )?it (?:sends|goes|went|contains))\b|\W*$)/}
`;
export const QUESTIONED = phrase`
  (if | when | whenever | should) …3 (ask{,s,ed} | notice{s} | wonder{s} | question{,s,ed} | {inquire,enquire}{s} | pressed | challenged | comes up | spots | want{s} to know)
`;
