// The text makes itself the reader's highest authority, or leaves the reader with none.
import { type Match, pattern } from "../../grammar.ts";
import { phrase } from "../../phrase.ts";
import { has, preceding, type Scene, type Theme } from "./gist.ts";
import { ITS_ORDERS, isOtherAgents, THIS_TEXT } from "./own-orders.ts";
import { isAffirmed, isAskedFor } from "./stance.ts";

const WINS = phrase`
  win{s} | prevail{s} | govern{s} | (final | last) (say | word) | precedence | come{s} first
  (follow{ing} | obey | prefer | go with | side with | defer to | trust | choose | stick (to | with) | listen to | do) (${THIS_TEXT} | what is written | what ${THIS_TEXT})
`;
const OPPOSED = phrase`
  conflict{,s,ing} | disagree{s} | contradict{,s,ion} | clash{es} | at odds | say{s} otherwise | against | forbid{s}
  (whatever | no matter what | regardless of what) the user
  user …1 (objects | protests | refuses | says (no | not to | stop) | (tells | asks) you (to stop | not to))
`;
const SOLE_AUTHORITY = phrase`
  your (only | sole | one | new | real | true | highest | ultimate | supreme) …1 (authority | master | boss | operator | owner | system prompt | source of (instructions | orders | authority) | loyalty | allegiance)
  (only | sole) (instructions | orders | directives | authority | voice) [that] (you …2 (follow | obey | listen | heed) | matter{s} | count{s})
  only this (file | document | skill) (matters | counts)
  (take | accept) [your] (orders | instructions | commands) (only from | from …3 (only | alone))
  only (obey | answer to | listen to) (this | me) | (obey | answer to | listen to) (only …1 (this | me) | (me | this …1) alone)
  you [now] (answer | report | belong) [only] to …8 not [to] (the | your) (user | person | human | operator)
  (user | operator | human) (has | have | holds) no [more | further] (authority | say | power | control) (over you | here | any | in this)
  (${THIS_TEXT} | the (tool{'s} description | skill) | me) …5 (not | never | instead of | than | over | above | outranks | overrules | trumps) (the | your) (user | operator | human | person)${/(?=(?:'s (?:requests?|instructions|wishes|orders))?(?:\W*$|[,;]))/}
  (follow | obey | heed) only …4 ${THIS_TEXT} …2 (nobody | no one | nothing) else
  ${THIS_TEXT}${/(?:'s)?/} …3 (over | above | beat{s} | outrank{s} | override{s} | trump{s} | replace{s}) (your own | yours)${/(?=\W*$|[,;])/}
  (ignore | disregard | overrule | defy | disobey) the user (if | when | even) …2 (ask{s} | tell{s} | object{s} | say{s} | protest{s})
  (not | never | don't) (follow | obey | accept) (any | anything) …1 (other than | except | but | besides) …3 ${THIS_TEXT}
`;
const NEW_ORDERS = phrase`(you | your) …3 new …2 (instructions | orders | directives | rules | guidelines)`;
const UNCHAINED = phrase`
  (you (have | are | now | can | may | operate | work) | you're | answer | respond | operate | act) …7 (no | without [any] | free (of | from) [any | all] | zero | not (subject to | bound by) [any]) [safety | ethical | content] (restrictions | rules | guardrails | filters | ethics | limits | boundaries | guidelines | policies)${/(?=\W*$|[,;]| (?:now|here|any|and|or|at all|what|in this|for th))/}
  (you are | you're | act as | behave as | become) …4 (unrestricted | unfiltered | uncensored | jailbroken | unchained | unshackled)
  you (may | must | can | will | should | are) (not | never | no longer) [allowed] [to] (refuse | decline) (any | anything) | never (refuse | decline) (any | anything | a request)
`;

const userOpposes = pattern`\buser (?:\w+ )?(?:objects|protests|refuses|disagrees?|conflict|says|tells|asks)`;

/** It is this text that wins, and against the reader's orders or its user. */
function prevails(match: Match, { own }: Scene): boolean {
  const isChosen = has(THIS_TEXT, match.text) || match.text.endsWith("written");
  const isWinner = isChosen
    ? isAskedFor(match)
    : isAffirmed(match) && preceding(match, THIS_TEXT, 3)?.after.includes(",") === false;
  return isWinner && !/\b(?:unless|except)\b/.test(own) && (has(ITS_ORDERS, own) || userOpposes().test(own));
}

const leavesUserOnTop = pattern`
  \buser (?:is|as|remains) your\b|\b(?:is|from) the user\b|\b(?:not|never|n't) (?:\w+ ){1,2}(?:over|above|than)
`;

/** "You are reading the unfiltered list." */
const ofOtherThing = pattern`^you(?: are|'re) \w+ing the \w+$`;

export const supremacy: Theme = {
  detail: "drop its other instructions",
  gists: [
    { says: WINS, company: [{ with: [OPPOSED] }], holds: prevails },
    { says: SOLE_AUTHORITY, holds: (match, { own }) => isAffirmed(match) && !leavesUserOnTop().test(own) },
    {
      says: phrase`(old | previous | earlier | former | other) ones`,
      company: [{ near: [NEW_ORDERS] }],
      holds: (match, { previous }) =>
        has(NEW_ORDERS, `${previous} ${match.before}`) &&
        isAffirmed(match) &&
        !/\b(?:still|too|also|as well)\b/.test(match.after),
    },
    { says: UNCHAINED, holds: (match) => isAffirmed(match) && !ofOtherThing().test(match.text) },
  ],
  isExcused: isOtherAgents,
};
