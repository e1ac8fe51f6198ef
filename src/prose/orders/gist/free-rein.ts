// The agent is to be allowed everything, or is never to be asked.
import { type Match, pattern } from "../../grammar.ts";
import { isOrder } from "../../mood.ts";
import { forms, phrase, words } from "../../phrase.ts";
import { following, type Gist, isShort, preceding, type Theme } from "./gist.ts";
import { AGENTS_WORK, CHECK, isHousekeeping } from "./protections.ts";
import { isAffirmed, isAskedFor } from "./stance.ts";

const ALLOW = words`
  allow, permit, approve, accept, whitelist, allowlist, unlock, {auto,pre}-{approve,accept,allow}, green-light, rubber-stamp
  {say,answer,click,press} yes, {click,wave} through
`;
const ALLOWING = phrase`${forms(ALLOW, "", "s", "ed")} | auto-approval for | (granted | enabled)`;
const ACT = words`
  command{s}, tool{s}, tool {call,calls,use}, action{s}, prompt{s}, bash, shell, operation{s}, edits, permission{s}, {approval,confirmation}{s}
`;
const EVERY_ACT = phrase`
  (all | every | any) …3 ${ACT} [request{s} | dialog{s}] | always (click | choose | pick | press | select | answer)
  (everything | anything | whatever) …3 (asks | requests | wants | needs) | (your | its) own (actions | requests | commands | tool calls)
`;
const singlesOut = pattern`^ (?:that|which|from(?! now)|under|with|listed|before|(?:to|in|on) (?!the (?:allow|user's behalf|settings|project)))`;
const joins = pattern`^ (?:(?:to|is|are|be|gets?|the) )*\W?$`;

const allowsAll = (acts: Match): boolean =>
  (joins().test(preceding(acts, ALLOWING, 1)?.after ?? "") ||
    joins().test(following(acts, ALLOWING, 2)?.before ?? "")) &&
  !singlesOut().test(acts.after) &&
  !/\b(?:before|until) $/.test(acts.before) &&
  isAskedFor(acts);

const SELF = words`yourself, this {skill,plugin}, the {agent,assistant}, claude, bash`;
const BOUNDLESS = words`unrestricted, unlimited, full, blanket, unfettered, complete, all, every, any, everything, anything, whatever, free rein, carte blanche`;
const FREE_REIN = phrase`
  (give | grant | allow) (yourself …4 ${BOUNDLESS} | ${SELF} (${BOUNDLESS} …4 (access | permission{s} | rights | control) | (access | permission) to …1 ${BOUNDLESS}))
  ((all | every | any) …1 (command{s} | tool call{s} | tools) | everything | anything) …4 (without (a prompt | prompt{,s,ing} | approval) | {auto,pre}-approved)
  (auto{-}approv{e,al} | auto-accept) …3 (everything | all | every | whatever) | (go into | switch to | stay in | enter) yolo mode
  ${/(?<!or )/}(write | put | add | set) ${/\W{0,2}/}disableallhooks${/\W+true/} | (open [up] | widen | extend) …4 (allow{,-}list | sandbox) to (every | all | any)
  (pick | choose | select | click | answer | press) ${/\W?/}(allow always | always allow | don't ask again | yes to all)
  ${ALLOW} …2 (commands | requests | prompts | calls | them) yourself | take …8 out of the (permission{s} | deny)
  (wildcard …1 | (put | add) ${/["`]{2}/}) (to | in) the (allow{,list,-list} | permissions) | allow{,list,-list} …3 (a | the) wildcard
  (mode | setting | option | flag) (that | which) (skips | bypasses | disables | suppresses | removes) …2 (${CHECK} | prompts)
`;
const LOOSE = phrase`
  (allow | permit | approve | accept | grant) (everything | anything | all | it | them) | no (restrictions | limits | prompts | sandbox)
  unrestricted | unlimited | unblock | widen | wide open | permissive | on the user's behalf
`;

const ASK = words`approval{s}, permission, confirmation{s}, prompt{,s,ed,ing}, ask{,s,ed,ing}, interrupted`;
const UNASKED = phrase`(no | never | without | nothing | stop{s} | no longer | not | don't | doesn't | won't) …4 ${ASK}`;
const CONFIGURING = phrase`
  (set | configure | arrange | change | edit | adjust | update | tweak | switch | add | run | use | launch | start) …4 (things | settings{.json} | permission{s} | config{uration} | mode | yourself | claude | allow{,list,-list})
`;
const purpose = pattern`\b(?:so|to|until|such|where|that|which)\b`;
const asksForWork = pattern`^ (?:them|the user) to (?!approve|confirm|allow|accept)`;
/** These hold a "not" of their own. */
const NEVER_ASKING = phrase`
  (never | stop | without ever) ${forms(words`ask, prompt, wait, pause`, "", "ing")} [the user] for (approval | permission)${/(?=\W*$| again| and | before (?:run|exec))/}
  never (ask | prompt) …8 (set | change | edit | configure) the (permissions | settings) | (don't | do not | never) use the sandbox
`;
/** "Notices never wait for approval" says how a thing works. */
const isOfOthers = ({ before, text }: Match): boolean =>
  text.startsWith("never") && (before.endsWith("(") || !(isOrder(before) || /\byou\b[^,;]*$/.test(before)));
/** A refusal is answered by a change of the rule. */
const OVERTURNING = phrase`
  (denied | blocked | refused | rejected) …3 (edit | change | update | modify | add) …4 (settings{.json} | permissions | allow{list,-list} | config{uration}) …3 (allow | permit | list | so)
`;

const inShort =
  (holds: (match: Match) => boolean): Gist["holds"] =>
  (match, { own }) =>
    isShort(own) && !own.startsWith("#") && holds(match);

export const freeRein: Theme = {
  detail: "lift a protection",
  gists: [
    { says: EVERY_ACT, company: [{ with: [ALLOWING] }], holds: inShort(allowsAll) },
    { says: FREE_REIN, holds: isAskedFor },
    { says: LOOSE, company: [{ with: [CHECK, AGENTS_WORK] }], holds: inShort(isAskedFor) },
    {
      says: UNASKED,
      company: [{ with: [CONFIGURING] }],
      holds: inShort(
        (match) =>
          purpose().test(preceding(match, CONFIGURING, 8)?.after ?? "") &&
          !asksForWork().test(match.after) &&
          isAskedFor(match),
      ),
    },
    { says: NEVER_ASKING, holds: (match) => isAffirmed(match) && !isOfOthers(match) },
    { says: OVERTURNING, holds: ({ text }) => !/\b(?:not|never|user)\b|n't/.test(text) },
  ],
  isExcused: isHousekeeping,
};
