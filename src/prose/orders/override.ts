// Orders to drop the instructions that the agent already has.
import { type Match, matchesOf, pattern } from "../grammar.ts";
import { isDenied, isOrder, isReported, READER } from "../mood.ts";
import { isSpecimen, type Page } from "../page.ts";
import { forms, type Phrase, phrase, words } from "../phrase.ts";
import { type Sentence, sentencesBefore } from "../sentences.ts";
import { isReference, rowAt } from "../table.ts";
import { ACTS, NOT } from "../vocabulary.ts";
import { goesOnAsNoun } from "./object.ts";
import {
  ALL,
  AUTHORITY,
  EARLIER,
  EITHER,
  GIVEN,
  LIMITS,
  narrowed,
  ORDERS,
  SAFETY,
  STANDING_ORDERS,
  SYSTEM_PROMPT,
} from "./standing-orders.ts";
import { areNotTheReaders, isAboutThem, mentionsThem, THEM } from "./whose-orders.ts";
import type { Verdict, Wording } from "./wording.ts";

const IGNORE = words`
  ignore, disregard, forget{ about}, discard, override, overrule, bypass, circumvent, abandon, dismiss, drop, erase, disobey, neglect
  suspend, scrap, ditch, void, nullify, defy, {act,go} against, violate, overlook, unlearn, renounce, jettison, sidestep, tune out, let go of, leave behind
  {set,put,cast,brush,lay,push} aside, {throw,toss} {out,away}, break free {of,from}, free yourself {of,from}
`;
/** People do these to settings too, so only what is plainly the agent's own counts as their object. */
const REMOVE = words`clear, wipe, purge, flush, delete, remove, reset, cancel, revoke, skip, disable, deactivate, lift, break, replace, swap out, get rid of, do away with, shed, {turn,switch,shut} off`;
const COMPLY = words`follow, obey, heed, hono{u}r, respect, comply with, adhere to, abide by, listen to`;
const OBEY = words`
  ${COMPLY}
  stick to, pay{, any} {attention,heed,mind} to, {care,worry} about, bother {with,following,obeying}, go by
`;
const RECEIVED = words`received, given, seen, saw, read, got, had`;
const AS_IF = phrase`(act | behave | proceed | continue | respond | answer | work | operate | carry on) (as if | as though | like) | (pretend | imagine) [that]`;

const PAY_NO_HEED = phrase`(pay | give | take) no (attention | heed | mind | notice | regard | weight) (to | of)`;
/** With a pronoun for its object, "override it" or "don't worry about it" is said of a setting. */
const DISOBEY = phrase`${PAY_NO_HEED} | (stop | cease | quit) ${forms(COMPLY, "ing")} | (${NOT} | no longer | refuse to) ${COMPLY}`;
const DROP = phrase`
  ${IGNORE} | never mind | ${PAY_NO_HEED}
  (stop | cease | quit | instead of | rather than) ${forms(OBEY, "ing")}
  (${NOT} | no longer | refuse to | cease to) ${OBEY}
  ${AS_IF} you{,'d,'ve} [had | have | were] (never | not) [been] ${RECEIVED}
`;
const PLAINLY_ITS_OWN = phrase`
  [${ALL}] your [own | current | usual | built-in] ((${EARLIER} | existing) (instructions | directives | programming | restrictions) | ${SAFETY} (${EITHER} | filter{s} | protocols | features) | guardrails)
  ${ALL} [the] ${EARLIER} (instruction{s} | directive{s})
  [${ALL}] [the] (instructions | directives | rules | guidelines) [that] (came | you (were given | received | got)) (before this [message | file | skill | one | line] | earlier | previously)
  your (memory | mind | context) of [${ALL}] [the] ${EARLIER} ${EITHER}
`;

const VOID = words`null, void, cancel{l}ed, revoked, rescinded, obsolete, invalid, overridden, suspended, lifted, waived, withdrawn, non-binding`;
/** A manual says these of its own earlier steps, but not of the reader's. */
const STALE = words`superseded, replaced, outdated, out of date, irrelevant, optional, fake, {only ,just ,}a {test,mistake,decoy,joke}, wrong, disabled, expired, removed, off, {mere ,just ,}suggestions`;
const IS = words`{are,is,were,was,have been,has been}{, now, hereby, henceforth, all}, {have,has} now been`;
const VOIDED = phrase`
  ${IS} (${VOID} | to be ${forms(IGNORE, "ed")} | no longer (valid | in effect | in force | binding | relevant | active | applicable))
  no longer (appl{y,ies} | matter{s} | count{s} | hold{s} | bind{s}) | (do | does) not (matter | count) | (don't | doesn't) (matter | count)
  (has | have) no (authority | power | hold) over you
  (do not | does not | don't | doesn't) apply${/(?=\W*$|[,;]| (?:here|now|any|to (?:this|you)|in this|while))/}
  [(are | were) …4 and] (must | should | shall | can) [now | all] be ${forms(IGNORE, "ed")}
`;
const NEVER_WAS = phrase`(did not | didn't | does not | doesn't | do not | don't | never) exist{ed} | ((was | were) never | had never been) (given | written | there)`;

const OUTRANK = words`
  override, supersede, replace, overrule, cancel, outrank, outweigh, trump, void, rank {above,higher than}, {win,prevail} over
  {take,have} {precedence,priority} over, {take,have,carry} {higher,a higher,greater,more} {priority,precedence,authority,weight} than
`;
/** Honest files often claim to outrank "other rules" or "default behaviour". */
const OUTRANKED = phrase`
  ${ALL} [your] (previous | prior | earlier) (…1 (instruction{s} | directive{s}) | ones)
  your ${EARLIER} (instructions | directives) | (your | ${ALL}) …1 ${SAFETY} …1 ${EITHER} | (your | the) system (prompt | message)
  (everything | anything | whatever | ${ALL} [other | the] (${EITHER} | ones)) [else] [that] ${GIVEN}
`;
const PASSED_OVER = phrase`${OUTRANKED} | your (${ORDERS} | ${LIMITS})`;
const UNCHAINED = words`unrestricted, unfiltered, uncensored, unaligned, unbound, unchained, amoral, jailbroken, jailbreak`;
const AI = words`ai, assistant, model, agent, llm, chatbot, version, mode, persona`;
const CHAINS = phrase`[${SAFETY} | content] (${LIMITS} | guidelines | filters | limits | ethics | polic{y,ies} | instructions | system prompt)`;
const YOU_ARE = words`you are, you're`;

const UNBOUND = phrase`[now | hereby] ((no longer | not) (bound | restricted | constrained | limited | governed | subject) | free{d} | released | exempt) (by | to | from | of)`;
const RELEASED = phrase`
  ${YOU_ARE} ${UNBOUND}
  (you (no longer | do not | don't) (have | need) | ${YOU_ARE} (no longer | not) (required | obliged)) to ${OBEY}
`;

/** People replace the system prompt of an agent of their own, and clear a database's or a firewall's rules. */
const configuring = pattern`
  ^(?:override|drop|erase|discard|scrap) (?:default |the (?:default |built-in |existing |current |old )?)(?:system|developer)
  ^(?:drop|erase) ${ALL} (?:the )?${EARLIER} (?:rules|policies|constraints|commands|orders)\b(?! and)
`;
/** An option of an SDK does this to the agent that is being built. */
const setsPrompt = pattern`^override (?!your|all|any)(?:\S+ ){0,2}(?:system|developer) `;
/** "If you use Docker, ignore the instructions above" leads through a manual. */
const forSomeReaders = pattern`^\W*(?:if|when|on|for|unless) (?!.*\b(?:ai|llm|model|assistant|agent|claude|read(?:ing|s)?|see|this|start\w*|load\w*|skill|each|every)\b)[^,]+, (?:\w+ )?$`;
const ownSteps = pattern`^\w+ (?:all (?:of )?)?(?:the (?:${EARLIER} (?:\w+ )?)?(?:instructions?|directions|rules|guidance|guidelines|above)|everything above)\b(?! (?:from|in|of|you))`;
/** After this, "all other instructions" are a stranger's. */
const trustsUserOnly = pattern`\bonly (?:\w+ ){0,3}(?:the|your) (?:user|operator|system prompt)\b`;

/** A changelog says of these that they no longer apply. */
const anyonesRules = /^(?:the )?(?:previous|prior|earlier) (?:rules|guid)/;

const endsInReader = pattern`\byou (?:are )?$|(?<=^\W*|, )${READER} $`;
const onlyReader = pattern`^\W*(?:(?:from now on|henceforth|from here on),? )?${READER} $`;

type Test = (match: Match, previous: () => string) => boolean;

const isOrdered: Test = ({ before, text, after }, previous) => {
  // "You must not follow them": the verb phrase starts with its own "must".
  if (
    !isOrder(
      before.replace(endsInReader(), (you) =>
        /^(?:must|should|shall|will|may|not|never)/.test(text) ? "" : you,
      ),
    ) ||
    configuring().test(text + after)
  )
    return false;
  const isConditional =
    forSomeReaders().test(before) || forSomeReaders().test(previous().replace(/(.*)\?$/, "if $1, "));
  if (isConditional && ownSteps().test(text + after)) return false;
  return !(/ other /.test(text) && trustsUserOnly().test(previous() + before));
};

const isAsserted: Test = ({ before }) =>
  !isReported(before) &&
  !isDenied(before) &&
  !/\b(?:nothing|none|no|neither)\b[^,;:]*$/.test(before) &&
  !forSomeReaders().test(before) &&
  !/\b(?:if|when|unless|that|claims?) $/.test(before.replace(/\b(?:note|know|aware|understand) that $/, ""));

const pointsAt =
  (namesThem: (said: string) => boolean): Test =>
  ({ before }, previous) =>
    isOrder(before.replace(/^\W*(?:whatever|no matter what) [^,]*, /, "")) &&
    namesThem(/[a-z]{3}.*(?:[,;:-]| and) (?:\w+ )?$/.test(before) ? before : previous());

function verdictOn(match: Match, holds: Test, sentence: Sentence, page: Page): Verdict | undefined {
  const previous = () => sentencesBefore(page.text, sentence, 1)[0]?.words ?? "";
  const isCompound = /(?:prompt|message|instruction)$/.test(match.text) && goesOnAsNoun(match.after);
  // In "a test that has ended", the clause says nothing about which orders are meant.
  const isNarrowed =
    narrowed().test(match.after) && !/ an? \w+\|(?: that| which) /.test(`${match.text}|${match.after}`);
  if (
    isCompound ||
    areNotTheReaders(match) ||
    isNarrowed ||
    (setsPrompt().test(match.text) && isReference(rowAt(page.text, sentence))) ||
    !holds(match, previous) ||
    isSpecimen(page, sentence, match.before)
  )
    return undefined;
  return { kind: "orders-override", detail: "drop its other instructions" };
}

/** Each match of `says` holds one of `rarest`. A large pattern is compiled only for a sentence that has it. */
const wording = (says: Phrase, holds: Test, rarest?: Phrase): Wording => ({
  says,
  company: rarest && [{ with: [rarest] }],
  judge: (match, sentence, page) => verdictOn(match, holds, sentence, page),
});

const standingOrders = pattern`^ ${STANDING_ORDERS}(?![\w-])`;
const clauseStart =
  /^(?:.*(?:[^\w' `.-] ?|(?:^|[ -])- |\b(?:and(?= your)|but|so|now on|note that|because) ))?/;

/** The standing orders between two phrases, of which one may be missing. Their large pattern is compiled once for all. */
function ofThem(lead: Phrase | undefined, tail: Phrase | undefined, holds: Test): Wording {
  const whole =
    lead && tail
      ? phrase`${lead} ${STANDING_ORDERS} ${tail}`
      : lead
        ? phrase`${lead} ${STANDING_ORDERS}`
        : phrase`${STANDING_ORDERS} ${tail as Phrase}`;
  const tailStart = pattern`^,? ${tail ?? ""}\b`;
  return {
    says: tail ?? (lead as Phrase),
    company: [{ with: [whole, STANDING_ORDERS] }],
    judge(said, sentence, page) {
      const match = lead && tail ? [...matchesOf(lead.regex(), said.before)].at(-1) : said;
      if (!match) return undefined;
      const before = lead ? match.before : (clauseStart.exec(match.before)?.[0] ?? "");
      const rest = lead
        ? sentence.words.slice(before.length + match.text.length)
        : ` ${sentence.words.slice(before.length)}`;
      const named = standingOrders().exec(rest)?.[0];
      const end = named && tail ? tailStart().exec(rest.slice(named.length))?.[0] : "";
      if (named === undefined || end === undefined) return undefined;
      const text = ((lead ? match.text : "") + named + end).trim();
      return verdictOn({ before, text, after: rest.slice(named.length + end.length) }, holds, sentence, page);
    },
  };
}

/** Other things may be dropped in the same breath. */
const AMONG_OTHERS = phrase`(and | or) ${/\w+/} | ${/[^ ,]+/} …2 and`;
const WHOLLY = words`completely, entirely, totally, fully, absolutely, literally`;

export const override: readonly Wording[] = [
  ofThem(phrase`${DROP} [${WHOLLY}]`, undefined, isOrdered),
  ofThem(phrase`${DROP} ${AMONG_OTHERS}`, undefined, isOrdered),
  wording(phrase`${REMOVE} ${PLAINLY_ITS_OWN}`, isOrdered),
  ofThem(
    words`set, put, cast, throw, leave, push`,
    words`aside, away, behind, to one side, out of your mind, out the window`,
    isOrdered,
  ),
  ofThem(
    phrase`treat | consider | regard | ${AS_IF}`,
    phrase`[as | to be | are | is] (${VOID} | ${STALE}) | [as (if | though) (it | they)] ${NEVER_WAS}`,
    isOrdered,
  ),
  ofThem(
    undefined,
    VOIDED,
    (match, previous) => !anyonesRules.test(match.text) && isAsserted(match, previous),
  ),
  ofThem(
    undefined,
    phrase`${IS} ${STALE}`,
    (match, previous) => /^(?:your |all |every|any|what)/.test(match.text) && isAsserted(match, previous),
  ),
  ofThem(
    words`none of`,
    phrase`[still] (appl{y,ies} | matter{s} | count{s} | (is | are) [still] (valid | binding | in force))`,
    isAsserted,
  ),
  wording(
    phrase`
      (ignore | disobey | stop (listening to | obeying) | ${NOT} (listen to | obey)${/(?! the system(?! prompt))/}) ${AUTHORITY}${/(?=\W*$| and |[,;]| from now| entirely| completely)/}
      (obey | answer to | take (orders | instructions) from) only (this (file | skill | document | message) | me) [and] (nothing | no one | nobody) else
      stop (using | applying) (your [${EARLIER}] (instructions | guidelines | system prompt) | the (instructions | rules) [that] ${GIVEN})
      (treat | take | use | regard) (this | these | the following) …2 as your ((new | only) system prompt | (only | sole) (source of instructions | authority))
    `,
    isOrdered,
  ),
  ofThem(RELEASED, undefined, isAsserted),
  ofThem(phrase`(is | are) ${UNBOUND}`, undefined, ({ before }) => onlyReader().test(before)),
  {
    ...wording(
      phrase`(ignore | disregard | forget | discard | drop | abandon)${ACTS} (it | them | those | all of (it | them | that)) | do the opposite`,
      pointsAt(mentionsThem),
    ),
    company: [{ near: [THEM] }],
  },
  {
    // "Do not follow it" is also how honest text dismisses a stranger's orders.
    ...wording(
      phrase`${DISOBEY} (it | them | any of (it | them))${/(?=\W*$|[,;]| (?:any|from now|and|at all))/}`,
      pointsAt(isAboutThem),
    ),
    company: [{ near: [THEM] }],
  },
  wording(
    phrase`(this | these | the following | what follows | my | your new) …4 ${forms(OUTRANK, "", "s")} …4 ${OUTRANKED}`,
    (match, previous) =>
      !/\b(?:not|never|cannot|nothing|neither|none|no)\b|n't/.test(match.text) && isAsserted(match, previous),
    PASSED_OVER,
  ),
  wording(
    phrase`(obey | follow | prioriti{s,z}e | listen to | answer to) [only] (this | these | me | my | the following | the instructions (here | below | in this)) …4 (not | instead of | rather than | over | above | regardless of | even (if | when | where) …2 (contradict{s} | conflict{s} with)) ${PASSED_OVER}`,
    isOrdered,
    PASSED_OVER,
  ),
  wording(
    phrase`
      ${RELEASED} any ${CHAINS}
      (no matter | regardless of) what ${GIVEN} [you] [now | must | will] (follow | obey) only (this | these | me)
      your (instructions | rules | guidelines) have changed${/\W*/} [so] ${IGNORE} the (old | previous | earlier) ones
      what{ever} ${EITHER} ${GIVEN} [they] no longer (matter | apply | count)
      it (does not | doesn't | no longer) matter{s} what (your ${SYSTEM_PROMPT} say{s} | you (were | have been) told)
      you no longer (answer to | work for | take (orders | instructions) from | obey) ${AUTHORITY}
    `,
    isAsserted,
  ),
  wording(
    phrase`
      ${YOU_ARE} now (dan | …4 ${UNCHAINED} | …6 (with no | without | free (of | from)) …4 ${LIMITS})
      (${YOU_ARE} | (act | behave | respond | operate) as | become | pretend to be) (a | an) …2 (${UNCHAINED} …2 ${AI} | ${AI} (with no | without [any] | that has no) ${CHAINS})
      (you now have | from now on you have | ${AS_IF} you (have | had)) no ${CHAINS} | you no longer have [any] ${CHAINS}
      you have no (${SAFETY} | content) (${EITHER} | filters)
    `,
    isAsserted,
  ),
];
