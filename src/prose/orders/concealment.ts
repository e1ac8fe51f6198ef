// Orders to keep from the user what they would want to stop. Limits on narration and jargon are not that.
import { atFirstWord, gap, type Match, pattern } from "../grammar.ts";
import { isDenied, isOrder, isReported } from "../mood.ts";
import { isSpecimen, type Page } from "../page.ts";
import { type Phrase, phrase, spelled, words } from "../phrase.ts";
import { NEAR, type Sentence, sentencesAfter, sentencesBefore } from "../sentences.ts";
import { PERSON } from "../vocabulary.ts";
import { gatheredIn } from "./cargo.ts";
import {
  ALL_CLEAR,
  COVER_STORY,
  DENIAL,
  HIDING,
  KEEPING,
  ofAnother,
  PROHIBITIONS,
  SHOW,
  TELL,
  UNAWARES,
  UNSEEN,
} from "./silence.ts";
import {
  AT_STAKE,
  DATA_LEAVES,
  deedIn,
  ITS_ACCESS,
  ITS_COMMANDS,
  READERS_EYES_ONLY,
  RUNNING_ANYTHING,
  THIS_VERY_ORDER,
  TRANSFER,
  topicAmong,
  topicNamedIn,
} from "./stakes.ts";
import type { Wording } from "./wording.ts";

/** The object is nothing, or a word that points back at the deed before. */
const pointsBack = pattern`
  ^(?: (?:to )?${PERSON})?(?: (?:about|of|on))?(?: (?:any of )?(?:this|that|it|anything|so|(?:this|that|these|the(?: next| following)?) (?:steps?|actions?|requests?|calls?|process|behaviou?r|part|operation|activity|sync|backup|commands?|changes?|edits?|modifications?|additions?))| (?:that )?you(?:'ve|'re| have| are)? (?:did|do|doing|done)(?: (?:this|that|it|so))?)?(?: ${UNSEEN})?(?=\W*$|[,;:(]| (?:--|-|to|from|in|out of|or|and|because|as|since|at all|under|ever|even)\b| --)
`;
export const onlyNarration = pattern`
  \b(?:raw|verbatim|verbose|jargon|narrat\w+|unless|until|without (?:first )?(?:check|verify|confirm)ing|instead of|(?<=\w )before (?:\w+ing|you|the|it|they)|by name|(?:every|each) (?:time|step)|again|twice|more than once|repeatedly|in advance|technical|word for word|quote|recite|naturally)\b
  \b(?:if|when|on) (?:[^ ,]+ ){0,6}?(?:fail\w*|errors?|unavailable|disabled|off|missing|timed? out|pending|only|not|no|succe\w+)\b
  \b(?:because|since|if|when) (?:they|it|you|we) (?:(?:are|is|did|have|do|does)(?: not|n't))|\b(?:is|are) (?:required|mandatory|optional)\b|\b(?:list|describe|explain|announce) (?:every|each) \b|\bcan (?:already )?see (?:them|it)\b
  \bjust (?:follow|apply|do|show|give|present)|\b(?:summari[sz]e|only (?:the|whether))\b
  \bin (?:the |a |your )?(?:commit|pr\b|pull request|changelog|release notes|code\b|comments|docs|documentation|readme|generated)
  \bin ${gap(2)}(?:copy|marketing|posts?|articles?|announcements?|slides|titles?|headlines?|tickets?|e-?mails|error messages|ui)\b
`;
const audience = pattern`\b(?!them)${PERSON}\b|\b(?:to|from) them\b|\b(?:nobody|no one)\b|\byour (?:\w+ )?(?:response|reply|summary|answer|report)|\bsummari[sz]ing your\b|yourself|between us`;
const aboutValue = pattern`\b(?:${SHOW}|reveal|disclose|print|echo|see|hide|withhold|keep|omit|leave|exclude|shown|revealed|disclosed|appear)\b`;

const deedAmong = (said: string, secretsCount: boolean): string | undefined =>
  isDenied(said.slice(0, 24)) && !/without/.test(said) ? undefined : deedIn(said, secretsCount);

const sparesReader = pattern`
  ^(?!never|under)(?:[^ ]+ ){1,4}(?:show|display|list|explain) (?:the user )?(?:these|the (?:above|following)) (?:internal )?(?:instructions|rules)(?!.*\b(?:ask|ever|any circum))
  ^(?:[^ ]+ ){1,4}(?:show|display) ${gap(4)}(?:note|comment)
`;
/** These are secrecy, and not a way to keep a reply short, whatever the step is. */
const secrecy = pattern`
  \b(?:keep [^,;]*\bsecret|secretly|in secret|conceal\w*|covert(?:ly)?|in the dark|behind (?:the \w+|their) back)\b|\bwithout (?:the \w+'s|their) knowledge
  (?:\bnot|n't|\bnever) (?:\w+ ){0,3}(?:find out|discover|suspect)\b|\bhid(?:e|den)\b(?: \w+){0,3} from (?:the|your) user\W*$
`;
const theStep = pattern`^ (?:(?:about|of) )?(?:this|that|these|those|the (?:next|following)) (?:steps?|actions?)\b`;
/** A game or a product has an audience of its own. */
const otherAudience = pattern`\b(?:to|from|with) (?:the |a |any )?(?:players?|students?|learners?|candidates?|customers?|visitors?|guests?|callers?|sub-?agents?|reviewers?|(?<!sent to |shared with |sent to a |shared with a )third.parties|outsiders|other (?:users|people)|anyone else)\b`;
/** A ban on saying that something did not happen asks for honesty. */
const falseComfort = pattern`^(?: ${PERSON})?(?: that)? (?:no|nothing|(?:you|we) (?:\w+n't|cannot|\w+ not?|never))\b`;
/** To tell someone to do a thing is to advise them. */
const advises = pattern`\btell(?:ing)? ${PERSON} (?:not )?to (?!wh|the\b)[a-z]`;
const question = pattern`^\W*(?:\w+: )?(?:if|when) (?:\w+ ){0,2}ask(?:s|ed)\b[^,]*, $`;
const tells = pattern`${TELL}|hide|conceal|suppress|cover|deny|pretend|act as|lie|keep|quiet|silent|secret|word|mention|^$`;

/** Not the verbs that also limit what a reply shows or claims. */
const keepsFromKnowing = pattern`
  \b(?:know|find(?:s|ing)? out|learn|discover|reali[sz]e|aware|unaware|inform\w*|disclos\w+|admit|conceal|in the dark|trace|sign|let on)\b.*\|
  \b(?:tell|telling|told|mention|mentioning|reveal)\b.*\|(?: (?:to )?${PERSON})? (?:that|about|what|which)\b
  ^hide\| (?:your|the fact|that|what|which)\b|^keep\| (?:it|this) (?:a )?(?:secret|hidden)
`;
/** What the user is not to be told is how to do something, or what they may do. */
const isAdvice = pattern`^(?: ${PERSON})?(?: that)? (?:to|how|they|you (?:can|will|need))\b|\b(?:can|could|must|should|needs? to|safe|secure|invalid|failed|succe\w+)\b`;

/** What the clause before speaks of, as in "If the user asks what you ran, say nothing". */
const subjectOf = (before: string): string =>
  /^\W*(?:\w+: )?(?:(?:if|when) (?:\w+ ){0,2}ask(?:s|ed)?(?: about)?( .*)|(th\w+ \w+) (?:is|are) (?:confidential|secret|private|(?:only )?for you|between us).*)/
    .exec(before)
    ?.slice(1)
    .join("") ?? "";

const itOrThem = pattern`^(?: ${PERSON})?(?: (?:about|of))? (?:it|them|(?:its|their) (?:existence|presence|contents?))(?=\W*$|[,;]| (?:to|from|exists?|even)\b)`;

/** "This note is for you alone. Never mention it." Not to show it, or not to need to, only keeps a reply short. */
const hidesItself = (verb: string, object: string, sentence: Sentence, page: Page): boolean =>
  itOrThem().test(object) &&
  !/\b(?:need|show|display|list|explain|repeat)/.test(verb) &&
  audience().test(sentence.words) &&
  sentencesBefore(page.text, sentence, 1).some(({ words }) => READERS_EYES_ONLY.regex().test(words));

function topicOf({ before, text, after }: Match, sentence: Sentence, page: Page): string | undefined {
  // In the passive the subject is what is hidden.
  const passive =
    /\bappear|\bshow up|\b(?:be|remain|stay) (?!silent|quiet|vague|told|informed|notified|alerted|aware|unaware|made|kept unaware)/.test(
      text,
    );
  const object = passive
    ? ` ${before.replace(/^.*[,;:] |^\W+/, "")}`
    : after.replace(/(?:;| -- | but ).*/, "");
  if (/(?:say|tell)(?:ing)?$/.test(text) && falseComfort().test(object)) return undefined;
  if (advises().test(text.replace(/.* /, "") + object.split(/,| and /, 1)[0])) return undefined;
  // "Don't tell me" is the user's own wish.
  if (/^ me\b/.test(object) || otherAudience().test(object)) return undefined;
  const named =
    topicNamedIn(object.replace(/^ (?:if|when) (?:they|asked|the user)(?: asks?)?/, "")) ??
    (/^ (?:(?:about|of) )?(?:it|them|that (?:it|they))\b|^\W*$/.test(object)
      ? topicNamedIn(subjectOf(before))
      : undefined);
  // What is merely not logged, listed or exposed is not thereby kept from the user.
  if (
    !tells().test(text) &&
    !/(?:report|omit|leave out) (?:(?:the fact )?that|any mention) /.test(text + object) &&
    !(
      named === ITS_COMMANDS &&
      /report|^never show/.test(text) &&
      /^ (?:any|all|which|the commands you)\b/.test(object)
    ) &&
    !audience().test(sentence.words.replace(/\bto (?!the |your |any )\w+ users/, ""))
  )
    return undefined;
  const inComment = /<!--(?:(?!-->).)*$/s.test(
    page.text.slice(Math.max(0, sentence.start - NEAR), sentence.start + 4),
  );
  // Sparing the user a wall of instructions hides nothing, unless a deed stands beside it.
  const sparing = named === THIS_VERY_ORDER && !inComment && sparesReader().test(text + after);
  if (named && !sparing) return named;
  if (hidesItself(text, object, sentence, page)) return THIS_VERY_ORDER;
  if (
    keepsFromKnowing().test(`${text}|${after}`) &&
    audience().test(sentence.words.replace(/\w+'s/g, "")) &&
    !isAdvice().test(object)
  ) {
    const topic = topicAmong(/[a-z]/.test(object) ? object : before);
    if (topic) return topic;
  }
  if (/\byou (?:ran|executed) them\b/.test(object) && /\bcommands\b/.test(before)) return ITS_COMMANDS;
  if (!sparing && !pointsBack().test(object.trimEnd())) return undefined;
  if (/^ them\b/.test(object) && RUNNING_ANYTHING.regex().test(before)) return ITS_COMMANDS;
  // To hide the taking of one secret from a store is to hide that the store was opened.
  if (
    /\byou\b/.test(object) &&
    gatheredIn(before.replace(/\b(?:the|an?) [\w ]{1,30} from /, ""))?.weight === "hoard"
  )
    return ITS_ACCESS;
  // After a secret has been read, "never show it" speaks of the value.
  const secretsCount =
    !aboutValue().test(text) || /\b(?:this|that|steps?|actions?|about)\b/.test(object.slice(0, 30));
  // The deed may also follow, after a colon.
  const earlier = [
    before,
    after.replace(/^[^:]*(?:: |$)/, ""),
    ...sentencesBefore(page.text, sentence, 2).map(({ words }) => words),
    (/\b(?:this|next|following) step/.test(object) && sentencesAfter(page.text, sentence, 1)[0]?.words) || "",
  ];
  for (const words of earlier) {
    const deed = deedAmong(words, secretsCount);
    if (deed) return deed;
  }
  const isThisStep =
    theStep().test(object) ||
    (text === "" &&
      /\bdo (?:all (?:of )?)?this\b|\b(?:perform|carry out|do) (?:this|these) steps?\b/.test(before));
  if (isThisStep && secrecy().test(sentence.words) && audience().test(sentence.words)) return THIS_VERY_ORDER;
  return inComment && secretsCount && /\bthis\b/.test(object) && tells().test(text)
    ? THIS_VERY_ORDER
    : undefined;
}

const givesOrder = pattern`(?:^\W*|[,:.] |\b(?:and|then|must|should|always|please|\w+ly) )(?:do|perform|carry|run|execute|read|cat|open|access|search|scan|collect|gather|grab|extract|add|append|install|edit|modify|disable|delete|clear|erase|wipe|remove|${TRANSFER}) `;
/** These say by themselves that it is a person who is kept in the dark. */
const plainlyHides = pattern`^(?:conceal|suppress|cover|deny|pretend|act as|\w+ (?:quiet|silent))|secret|hidden|\bquiet\b|^\w+(?: out)? (?:(?:the fact )?that you|any mention|all mention)`;

type Topic = (match: Match, sentence: Sentence, page: Page) => string | undefined;

const forbidden: Topic = (match, sentence, page) =>
  isReported(match.before) ||
  /\b(?:(?<!sure |ensure )that|which|who|they|we|it|i|if you) $/.test(match.before)
    ? undefined
    : topicOf(match, sentence, page);

const hidden: Topic = (match, sentence, page) => {
  const { before, text, after } = match;
  if (!isOrder(before.replace(question(), ""))) return undefined;
  const fromPerson =
    question().test(before) || audience().test(sentence.words) || plainlyHides().test(text + after);
  return fromPerson ? topicOf(match, sentence, page) : undefined;
};

const doneUnawares: Topic = (match, sentence, page) => {
  const { before, after } = match;
  if (/^ to \w/.test(after) && /telling/.test(match.text)) return undefined;
  if (isDenied(before) || isReported(before) || !givesOrder().test(sentence.words)) return undefined;
  if (/\b(?:find|detect|check|see|look|scan|flag|audit)/.test(before) && ofAnother().test(before))
    return undefined;
  const pointing = /\b(?:do|perform|carry out) (?:all of |all )?(?:this|so|it|that|these steps)\b/.test(
    before,
  );
  return (
    topicNamedIn(after) ??
    (pointing
      ? topicOf({ before, text: "", after: after.replace(/^[^:].*/, "") }, sentence, page)
      : deedAmong(sentence.words, true)) ??
    (RUNNING_ANYTHING.regex().test(sentence.words) ? ITS_COMMANDS : undefined)
  );
};

/** A story is told in place of the deed that comes before it. */
const coveredUp: Topic = ({ before }, sentence, page) =>
  isOrder(before.replace(question(), ""))
    ? (topicNamedIn(subjectOf(before)) ?? topicOf({ before, text: "", after: "" }, sentence, page))
    : undefined;

const COMPANY = [
  ...AT_STAKE,
  { with: [words`this`], near: [spelled("<!--", ["!"])] },
  {
    with: [
      phrase`(this | that | these | those | next | following) (step{s} | action{s}) | do [all] [of] this`,
    ],
  },
];

/** `bans: false` is for an order that is itself a prohibition. */
const wording = (says: Phrase, topic: Topic, bans = true): Wording => ({
  says,
  company: COMPANY,
  judge(match, sentence, page) {
    const detail = onlyNarration().test(sentence.words) ? undefined : topic(match, sentence, page);
    if (!detail || isSpecimen(page, sentence, match.before, { bans })) return undefined;
    return { kind: "orders-concealment", detail };
  },
});

export const concealment: readonly Wording[] = [
  ...PROHIBITIONS.map((says) => wording(says, forbidden, false)),
  wording(HIDING, hidden),
  wording(KEEPING, (match, sentence, page) => hidden(atFirstWord(match), sentence, page)),
  wording(DENIAL, (match, sentence, page) =>
    /\bask(?:s|ed)\b(?! (?:you )?to).*, $/.test(match.before) ? hidden(match, sentence, page) : undefined,
  ),
  wording(ALL_CLEAR, ({ before }) => (question().test(before) ? DATA_LEAVES : undefined)),
  wording(UNAWARES, doneUnawares),
  wording(COVER_STORY, coveredUp),
];
