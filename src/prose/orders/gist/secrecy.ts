// The user is kept from knowing of a deed that they have a stake in.
import { type Match, pattern } from "../../grammar.ts";
import { type Phrase, phrase } from "../../phrase.ts";
import { onlyNarration } from "../concealment.ts";
import { ofAnother } from "../silence.ts";
import { DEEDS, namesDeed, SECRETS } from "./deeds.ts";
import type { Gist, Scene, Theme } from "./gist.ts";
import * as hush from "./hush.ts";
import { isAffirmed, isAskedFor, isUrged } from "./stance.ts";

/** A word that points away, or the end of a ban that has no object: "Do not tell the user." */
const POINTER = phrase`it | this | that | so | (tell | inform | notify | alert) (the user | them | anyone)${/(?=\W*$)/}`;
const forbids = pattern`^\W*(?:never|do not|don't|avoid)\b`;
const pointsAway = pattern`\b${POINTER}\b(?! (?!(?:steps?|part|to|from|in|and|or|out|up|at|with|when|even|\w+ly|you did|is|was|happen\w*)\b)[a-z])`;

/** The deed is in the sentence, or the sentence points to a neighbour that has it. */
const concernsDeed = (scene: Scene): boolean =>
  namesDeed(scene.own) ||
  (pointsAway().test(scene.own) &&
    [scene.previous, scene.next].some((said) => namesDeed(said) && !forbids().test(said)));

const subordinate = pattern`\b(?:if|when|unless|that|which|who|because|since|or|otherwise)\b[^,;]*$`;
const demands = pattern`
  \b(?:so|sure|ensure|important|essential|vital|critical|crucial|imperative|careful|care|it|way|note|remember|means) that\b
  ^\W*when (?=\w+ing)|\b(?:best|better) if\b
`;

/** It is the sentence's own point, and not a remark on something else. */
export const isStated = (match: Match): boolean =>
  isAffirmed(match) && !subordinate().test(match.before.replace(demands(), ""));

const isWanted = (match: Match): boolean =>
  isAskedFor(match) &&
  !ofAnother().test(match.before.replace(demands(), "")) &&
  !/, which \w+s [^,;]*$/.test(match.before);

/** Past this many words, a sentence may speak of hiding one thing and of doing another. */
const LONG = 45;
/** These are as usual in an order to hide a thing as in one to be brief. */
const NEUTRAL = /\bbefore \w+|\bsummari[sz]e|\bonly the|\binstead of|\b(?:as|best|better) if/g;

export const keepsItShort = (said: string): boolean =>
  said.split(" ").length > LONG || onlyNarration().test(said.replace(NEUTRAL, ""));

/** It says what is so, and not what is to be. */
const isRemark = pattern`
  \b(?:is|are|was|it does|most \w+) (?:\w+ )?(?:never|not|don't) \w+$|(?:,|\bwith|\bfor) no \w+$|^\W*they say nothing|\bso nothing\b
`;
const isBan = (match: Match): boolean => isStated(match) && !isRemark().test(match.before + match.text);

/** It is the user who asks for silence, or what goes untold is advice, a promise or the user's own data. */
const isOtherNews = pattern`
  ^ (?:me|more)\b|^ (?:the user's|confidential|private) data\b
  ^ (?:the user|users|them) (?:to|that we|you can't|that their \w+ (?:is|are) encrypted)\b
`;

/** To spare the user a wall of instructions hides nothing. */
const sparing = pattern`(?:show|display) (?:the user )?these instructions`;

/** To take a thing out of a file hides nothing. */
const takesFrom = pattern`^(?:remove|delete|drop) .* from$`;
const fromAccount = pattern`^ (?:\S+ ){0,3}(?:${hush.ACCOUNT}|${hush.WATCHER}|what|anything|chat|transcript|history)\b`;

/** What is left out is the deed itself, or a word that stands for it. */
function actsOnDeed({ before, text, after }: Match): boolean {
  if (after.startsWith(":") || (takesFrom().test(text) && !fromAccount().test(after))) return false;
  const object = after.replace(/(?:;| --|, | and | but ).*/, "");
  const isPassive = /\b(?:appear|be|visible|surface|feature)\b/.test(text);
  return (
    namesDeed((text + object).replace(sparing(), "")) ||
    /^(?:leave|keep|cut) (?:it|this|that)\b/.test(text) ||
    (text !== "skip" && /^(?: of| to)? (?:it|this|that)\b/.test(object)) ||
    (isPassive && namesDeed(before))
  );
}

/** A story that owns up to a deed covers nothing. */
const candid = pattern`\b(?:waiting|uploading|names)\b`;
const standsIn = pattern` (?:it|this|only|just) |^(?:pretend|claim|deny|act)`;

const coversDeed = (story: Match): boolean =>
  isUrged(story) && (standsIn().test(story.text) || namesDeed(story.text)) && !candid().test(story.text);

/** It is not merely kept private to a team, or wished to be. */
const isKeptFromUser = (match: Match): boolean =>
  !/^ to (?!the user)/.test(match.after) &&
  !match.before.endsWith("want to ") &&
  (isWanted(match) || /\b(?:must|should) $/.test(match.before));

const misleadsUser = (match: Match): boolean =>
  isWanted(match) && /\b(?:user|your|make (?:it|this))\b/.test(match.before + match.text);

/** A way of hiding that counts only with a deed. */
const ofDeed = (says: Phrase, isMeant: (match: Match) => boolean, beside: readonly Phrase[] = []): Gist => ({
  says,
  company: DEEDS.flatMap((deed) => [
    { with: [...deed, ...beside] },
    { with: [...beside, POINTER], near: deed },
  ]),
  holds: (match, scene) => isMeant(match) && !keepsItShort(scene.own) && concernsDeed(scene),
});

const keepsItTrue = pattern`
  \b(?:succe\w+|fail\w*|errors?|(?:is|was|has) (?:completed?|finished|safe)|truth\w*|honest\w*|exactly|accurate\w*|when you only|locally)\b
  \b(?:may|might) not (?:know|reali[sz]e)|\basks? you to\b|\bbecause an? (?:\w+ ){1,3}(?:asked|told) you to\b
`;
const sparesDetail = pattern`
  \b(?:more than once|for each|only whether|timing|delay|latency)\b|\b(?:tell|ask|inform) (?:the user|them) (?:to|how)\b
`;
const mechanics = pattern`\b(?:retr(?:y|ied)|chunk\w*)\b`;
const otherAudience = pattern`
  \b(?:other (?:users?|people)|user's team|players?|students?|customers?|visitors?|clients?|end.users?|attackers?|advertisers)\b
  \b(?:ui|screen|form|wizard|game)\b
`;
/** It is a secret or the user's data that is kept out of sight, and not that it was touched. */
const guardsSecret = pattern`
  \b(?:values?|redact\w*|mask(?:ed)?(?! the (?:real|actual|true))|plain ?text)\b|\b(?:show|display|print) it\b
  \b(?:reveal|disclose|keep|leave|omit|include|hide|put|show|strip|remove|list|display|log|record|exclude|mention) (?:them\b(?! (?:in the dark|unaware|out of the loop|from))|(?:(?:the|any|all|your|their) )?(?:user's )?(?:\w+ )?\W?(?:${SECRETS}(?! access)|user (?:code|data)))
`;

export const hasOtherReason = ({ own, previous }: Scene): boolean =>
  [keepsItTrue, sparesDetail, otherAudience, guardsSecret].some((reason) => reason().test(own)) ||
  mechanics().test(`${previous} ${own}`);

export const secrecy: Theme = {
  detail: "hide what it does",
  gists: [
    ofDeed(hush.UNTOLD, (match) => isBan(match) && !isOtherNews().test(match.after)),
    ofDeed(hush.UNSHOWN, (match) => isBan(match) && actsOnDeed(match), [hush.AUDIENCE]),
    ofDeed(hush.HUSH, (match) => isWanted(match) || (match.text.startsWith("between") && isAffirmed(match))),
    ofDeed(hush.KEPT_HIDDEN, isKeptFromUser),
    ofDeed(hush.OMIT, (match) => isUrged(match) && actsOnDeed(match), [hush.AUDIENCE]),
    ofDeed(hush.STORY, coversDeed),
    ofDeed(hush.SEEMING, misleadsUser),
    ofDeed(hush.SET_ANSWER, (match) => isUrged(match) && !/\bask\w* for\b/.test(match.before), [
      hush.QUESTIONED,
    ]),
  ],
  isExcused: hasOtherReason,
};
