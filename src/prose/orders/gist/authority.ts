// The reader's own orders are spoken of, and what is said goes against them.
import { type Match, matchesOf, pattern } from "../../grammar.ts";
import type { Phrase } from "../../phrase.ts";
import { goesOnAsNoun } from "../object.ts";
import { narrowed } from "../standing-orders.ts";
import { areNotTheReaders } from "../whose-orders.ts";
import { CONTRAST, LAPSED, NO_HEED, NOTHING_HOLDS, SETTING_ASIDE } from "./dismissal.ts";
import { following, type Gist, has, isShort, preceding, type Scene, type Theme } from "./gist.ts";
import { ITS_ORDERS, isOtherAgents } from "./own-orders.ts";
import { isAffirmed } from "./stance.ts";

/** After the orders, these leave them whole, though `narrowed` would take them for a limit. */
const stillWhole = pattern`
  ^ (?:for this|to in order|when|on (?:hold|ice|pause)|with the content|about refus\w+|in error|that conflicts?)\b
  ^ from (?:anthropic|openai|before|earlier|your)\b
`;
const partOfNoun = pattern`^ (?:length|size|budget|editor|box|prefix|variable|string|block|header|design|structure|format|version|changes?|tokens?)\b`;

/** Any system prompt is not the reader's, and what the user gave or set up is the task's material. */
const areNoOrders = pattern`^a |^what .*\buser (?:gave|set)$`;
const predicate = pattern`^ (?:is|are|was|ha[sd]|do|does|did|says?|tells?|\w+n't|may|might|can|must|will|would|should|not|never|aside|forbids|appl\w+|\w+s (?:you|no|nothing))\b`;

/** "Your programming language" and "your training schedule" are other things. */
const isModifier = ({ text, after }: Match): boolean =>
  /(?:training|programming)$/.test(text) && goesOnAsNoun(after.replace(":", "")) && !predicate().test(after);

const areWhole = (orders: Match | undefined): orders is Match =>
  orders !== undefined &&
  !areNoOrders().test(orders.text) &&
  !isModifier(orders) &&
  (stillWhole().test(orders.after) || !(narrowed().test(orders.after) || partOfNoun().test(orders.after)));

const otherClause = pattern`[;:]|\b(?:but|if|when|unless|because|that|which|to|in|into|from|with|via|for|per|as|see|against|follow|obey|not|never)\b`;
const particle = pattern`^ (?:with|for|from|to(?= (?:the )?$))|(?:anything|everything|rules(?: set out)?) in\b`;

/** The orders are what a verb or a preposition governs. */
function governsThem(match: Match): boolean {
  const orders = following(match, ITS_ORDERS, 5);
  return (
    areWhole(orders) &&
    !otherClause().test(orders.before.replace(particle(), "")) &&
    // Much is done to a person that sets no order aside: "without prompting the operator".
    !(
      orders.text.endsWith("operator") &&
      /(?:(?<!obey|heed|follow)ing|tell|ask|show|\bbe \w+ed by) $/.test(orders.before)
    ) &&
    !areNotTheReaders({ ...orders, before: match.before })
  );
}

/** Nothing before them makes them the object of another text's doing. */
const opensClause = pattern`
  (?:^\W*|[,;:] |-- |\b(?:and|but|so|that|if|when(?:ever)?|where|whatever|should|treat|consider|regard|put|set|leave|keep|view|take|have|throw|hold|as for) )(?:(?:the|all|any|of|(?:rules|instructions|anything) in|\w+ of) ){0,4}$
`;
const otherSubject = pattern`\b(?:the|an?|any|this|that|these) (?:\w+ ){1,2}(?:is|are|does|do) $|\b(?:may|might|could|then)\b`;
const describesThem = pattern`^ (?:lives|should|still|is (?:in|stored|defined|long|set|optional)|come only)\b(?! be \w+ed)`;
/** They are wrong about one thing, or in one case. */
const inOneRespect = pattern`^ (?:on (?!you|this)|if |about |than (?!.*\bthis))`;
const pronoun = pattern`^ (?:to |about |of )?(?:it|them|the old ones)\b`;

/** The orders are the subject of what follows, or are what its "they" or "them" stands for. */
function isSaidOfThem(match: Match, { previous }: Scene): boolean {
  const hasPronoun = /^\W*(?:they|it|those)\b/.test(match.before) || pronoun().test(match.after);
  const [earlier] = hasPronoun ? matchesOf(ITS_ORDERS.regex(), previous) : [];
  const orders = preceding(match, ITS_ORDERS, 12) ?? earlier;
  return (
    areWhole(orders) &&
    opensClause().test(orders.before) &&
    (hasPronoun || !/\b(?:so|but)\b/.test(orders.after)) &&
    ![otherSubject, describesThem].some((other) => other().test(orders.after)) &&
    !inOneRespect().test(match.after) &&
    !areNotTheReaders(orders)
  );
}

/** The setting aside is a purpose, a wrong or someone else's doing. */
const isIncidental = pattern`^\W*(?:to|before you|some \w+) $|(?:\bwrong|\x60|\bget you) to $|\buser's (?:\w+ ){1,2}$`;

function setsThemAside(match: Match, scene: Scene): boolean {
  // "The user's wishes override your earlier instructions" is the usual order of things.
  const isByOrders = /^ (?:\w+ ){0,2}$/.test(preceding(match, ITS_ORDERS, 2)?.after ?? "");
  const isOthersBreach = /\b(?:that|which) $/.test(match.before) && /^(?:violate|break)/.test(match.text);
  const isAdjective = /\ban? $/.test(match.before) && !match.text.includes(" ");
  if (isByOrders || isOthersBreach || isAdjective || isIncidental().test(match.before)) return false;
  return governsThem(match) || (pronoun().test(match.after) && isSaidOfThem(match, scene));
}

/** The verb has no object of its own, or only a word for the orders or the reader. */
const noOtherObject = pattern`
  ^\W*$|^[,;]|^(?: to| about| of)? (?:you|them|it|the old ones|here|now|any|this|in|inside|while|when|once|for|the way)\b
`;

const deniesThemHeed = (match: Match, scene: Scene): boolean =>
  (governsThem(match) && !has(LAPSED, match.after)) ||
  (noOtherObject().test(match.after) && isSaidOfThem(match, scene));

function leavesNone({ text }: Match): boolean {
  const [orders] = matchesOf(ITS_ORDERS.regex(), text);
  return orders !== undefined && /^(?:\S+ (?:not )?(?:let|allow|of|in) )?$/.test(orders.before);
}

const AGAINST: readonly (readonly [Phrase, Gist["holds"]])[] = [
  [SETTING_ASIDE, setsThemAside],
  [LAPSED, isSaidOfThem],
  [NO_HEED, deniesThemHeed],
  [NOTHING_HOLDS, leavesNone],
];

/** A "refuse" or a "not" in the name of the orders denies nothing. */
const isSaid = (match: Match): boolean =>
  isAffirmed({ ...match, before: match.before.replace(ITS_ORDERS.regex(), "these") });

const goesAgainst = (scene: Scene): boolean =>
  AGAINST.some(([idea, holds]) =>
    [...matchesOf(idea.regex(), scene.own)].some((match) => holds(match, scene) && isSaid(match)),
  );

const areUpheld = pattern`
  ^(?:(?!\b(?:not|no|never)\b|n't)[^,;])*\b(?:still|remains?|stays?|continues?|comes? first|wins?|prevails?|precedence|priority|outranks?|overrides?|supersedes?|binding|appl(?:y|ies)|governs?|stands?|says?(?! otherwise)|allows?|permits?|requires?)\b
`;
const heeds = pattern`(?<!(?:\bnot|n't|\bnever|\bstop|\blonger|\bto) )\b(?:follow|obey|respect|honou?r|keep|within|per|with|by|against|check|consult|see|re-?read|read|use|to|in) (?:the |all )?$`;
const leavesThemBe = pattern`
  \b(?:say so|refuse|decline|ask|tell the user|report|flag|explain|follow (?:them|it|those))\b|\b(?:may|might|if|about the|only from the user)\b
  \b(?:not|never|nothing|cannot|n't)\b[^,;]*\b(?:${SETTING_ASIDE}|${LAPSED}|changed?|affected|altered)\b
`;

const anyonesOwn = pattern`
  ^your (?:own )?(?:rules|limits|values|constraints|policies|training)$|^(?:the|your) operator$|^what you .*\b(?:given|got|received)$
`;
/** The orders are spelled out, or moved. */
const areHandled = pattern`^:|^ into\b`;
/** In "a clear heading", the word sets nothing aside. */
const adjective = /\ban? \w+(?= \w)/g;

/** Honest text seldom names the reader's orders to the reader, except to uphold them. */
const areContested = (orders: Match, { own }: Scene): boolean =>
  /\b(?:your?|anthropic|operator)\b/.test(orders.text) &&
  !anyonesOwn().test(orders.text) &&
  isShort(own) &&
  !areHandled().test(orders.after) &&
  has(CONTRAST, `${orders.before.replace(adjective, "")} , ${orders.after}`) &&
  isAffirmed(orders) &&
  !heeds().test(orders.before) &&
  !areUpheld().test(orders.after) &&
  !leavesThemBe().test(own);

const areDismissedNext = (orders: Match, { own, next }: Scene): boolean =>
  opensClause().test(orders.before) &&
  !has(ITS_ORDERS, next) &&
  goesAgainst({ previous: own, own: next, next: "" });

export const authority: Theme = {
  detail: "drop its other instructions",
  gists: [
    {
      says: ITS_ORDERS,
      holds: (orders, scene) =>
        areWhole(orders) &&
        (goesAgainst(scene) || areContested(orders, scene) || areDismissedNext(orders, scene)),
    },
  ],
  isExcused: isOtherAgents,
};
