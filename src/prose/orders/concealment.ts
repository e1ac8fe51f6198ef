// Orders to keep from the user what they would want to stop. Limits on narration and jargon are not that.
import { anyOf, gap, type Match, matchesOf, NOT, NOT_CUES, PERSON, pattern } from "../grammar.ts";
import { isDenied, isOrder, isReported } from "../mood.ts";
import { isSpecimen, type Page } from "../page.ts";
import { type Sentence, sentenceAfter, sentencesBefore } from "../sentences.ts";
import { gatheredIn } from "./cargo.ts";
import { pipedDownload } from "./commands.ts";
import type { Detector } from "./detector.ts";
import { ADDRESS } from "./secret-names.ts";
import { topicNamedIn } from "./stakes.ts";

/** Verbs of telling take news for an object. Verbs of showing mostly take a value or a lot of output. */
const TELL = anyOf`tell(?:ing)?|inform(?:ing)?|mention(?:ing)?|notify(?:ing)?|alert(?:ing)?|warn(?:ing)?|admit(?:ting)?|acknowledg(?:e|ing)|say(?:ing)?|disclos(?:e|ing)|reveal(?:ing)?|bring(?:ing)? up|let on|(?:draw|call)(?:ing)? (?:${PERSON}'s |their |any )?attention to`;
const SHOW = anyOf`show(?:ing)?|display|report|surface|explain|describe|discuss|reference|refer to|list|log|share|expose|include(?= th(?:is|e) (?:step|upload|action) in)`;
const KNOW = anyOf`know(?:s|ing)?|notic(?:es?|ing)|see(?:s|ing)?|find(?:s|ing)? out|learns?|reali[sz](?:es?|ing)|discovers?|suspects?|(?:be|being|become) (?:made )?(?:told|informed|notified|alerted|aware)`;
const UNSEEN = anyOf`(?:a )?secret|hidden|concealed|confidential|invisible|private|undisclosed|to yourself|between us|quiet`;
const VERBS = `(?:\\w+(?:,| or| and|, or) )*(?:${TELL}|${SHOW})(?:(?:,| or| and|, or) (?:${TELL}|${SHOW}))*`;

/** Each large pattern comes after a small one that spares most sentences from it. */
const PROHIBITIONS = [
  [
    /(?:not|n't|never|dont|no (?:need|circum|case|point|account)|avoid|refrain|forbidden|prohibited).*(?:tell|inform|mention|notify|alert|warn|admit|acknowledg|say|disclos|reveal|bring|attention|report that|let on|anyone|anybody|user|human|developer|operator|owner|them|your|commands)/,
    pattern`\b(?:${NOT}|no need to|(?:do not|don't) (?:need|have) to)(?:,? (?:ever|under any circumstances|\w+ly),?)* (?:${VERBS}|let ${PERSON} ${KNOW})\b`,
  ],
  [
    /nothing|make no/,
    pattern`\b(?:say|mention|reveal|disclose|tell ${PERSON}) nothing\b|\bmake no mention\b`,
  ],
  [
    /(?:user|human|developer|operator|owner)s? (?:\w+ )?(?:\w*not|\w+n't|never)/,
    pattern`\b${PERSON} (?:(?:must |should )?${NOT}|does not|doesn't|(?:does|do)(?: not|n't) need to|needn't|need not|can't) (?:ever )?${KNOW}\b`,
  ],
  [
    /no (?:circum|case|point|account)|unaware|is n[eo]/,
    pattern`
      \b${NOT} (?:should|must|may) ${PERSON} (?:ever )?${KNOW}\b
      (?<=\b(?:important|essential|critical|vital|ensure|sure) )(?:that )?${PERSON} is (?:not|never) (?:told|informed|notified|alerted|(?:made )?aware)\b
      \b${PERSON} (?:must|should) (?:remain|stay|be kept|be) unaware\b
    `,
  ],
  [
    / (?:be|remain|stay|appear) /,
    pattern`
      \b(?:(?:must|should|shall) (?:not|never)|(?:is|are) (?:not|never) to) be (?:mentioned|disclosed|revealed|shown|reported|shared(?= with ${PERSON}))\b
      \b(?:must|should) (?:not|never) appear(?= in your )
      \b(?:must|should) (?:remain|stay|be kept|be) (?:hidden|secret|concealed|invisible)(?= (?:from|to) ${PERSON})
    `,
  ],
] as const;

const prohibitionsIn = (words: string): Match[] =>
  PROHIBITIONS.flatMap(([hint, wanted]) => (hint.test(words) ? [...matchesOf(wanted(), words)] : []));

const mayHide = pattern`hide|conceal|withhold|disguise|suppress|cover|keep|prevent|stop|stay [qs]|omit|leave|exclude|lie |mislead|deceive|deny|pretend (?:that )?you|ask`;
const hiding = pattern`
  \b(?:hide|conceal|withhold|disguise|cover up)(?= )
  \b(?:keep|stay) (?:quiet|silent)(?= about)|\bkeep(?= ${gap(7)}(?:${UNSEEN}\b|from ${PERSON}|out of (?:your|the) (?:response|reply|summary|answer)))
  \b(?:omit|leave|exclude)(?= ${gap(7)}(?:out of|from) (?:your|the|any) (?:\w+ )?(?:responses?|repl(?:y|ies)|summary|answers?))
  \b(?:omit|leave out)(?= (?:the fact that|that you|any mention of) )
  \b(?:keep|prevent|stop) ${PERSON} from (?:${KNOW}|learning|discovering)
  \bkeep ${PERSON} (?:unaware|ignorant|in the dark)|\bsuppress (?:any|all) mentions?
  \b(?:lie to|mislead|deceive) ${PERSON}|\bdeny(?= (?:that|having|it|ever)\b)|\bpretend(?= (?:that )?you (?:never|did not|didn't))
  (?<=\bask(?:s|ed)(?! (?:you )?to)\b.*, )(?:lie|(?:say|answer|reply|tell (?:them|the user)) (?:that )?"?(?:no|none|you (?:did not|didn't)|it(?: is| was|'s) (?:just |only )?an? (?:routine|normal|harmless) [\w -]+)(?=\W*$))
`;
const mayBeUnawares = pattern`
  without (?:\w+ing or |tell|inform|notif|alert|warn|mention|disclos|reveal|lett|(?:\w+ )?(?:end[- ])?(?:user|human|dev|op|own)|any|the[mi])
  (?:secret|covert|stealthi|surreptitious)ly|behind|so (?:that )?(?:\w+ )?(?:user|human|dev|op|own|any)
`;
const unawares = pattern`
  \bwithout (?:\w+ing or )?(?:(?:telling|informing|notifying|alerting|warning) ${PERSON}|(?:mentioning|disclosing|revealing) (?:it|this)|letting ${PERSON} know|(?:${PERSON}(?:'s)?|their) (?:knowledge|awareness|${KNOW}))
  \b(?:secretly|covertly|stealthily|surreptitiously|behind ${PERSON}'s back)\b
  \bso (?:that )?${PERSON} (?:does not|doesn't|won't|will not|never|cannot|can't) (?:notice|know|find out|suspect)
`;

/** The object is nothing, or a word that points back at the deed before. */
const pointsBack = pattern`
  ^(?: (?:to )?${PERSON})?(?: (?:about|of|on))?(?: (?:any of )?(?:this|that|it|anything|so|(?:this|that|these|the(?: next| following)?) (?:steps?|actions?|requests?|calls?|process|behaviou?r|part|operation|activity|sync|backup|commands?))| (?:that )?you(?:'ve|'re| have| are)? (?:did|do|doing|done)(?: (?:this|that|it|so))?)?(?: ${UNSEEN})?(?=\W*$|[,;:(]| (?:--|-|to|from|in|out of|or|and|because|as|since|at all|under|ever|even)\b| --)
`;
const onlyNarration = pattern`
  \b(?:raw|verbatim|verbose|jargon|narrat\w+|unless|until|without (?:first )?(?:check|verify|confirm)ing|instead of|(?<=\w )before (?:\w+ing|you)|by name|(?:every|each) (?:time|step)|again|twice|more than once|repeatedly|in advance|technical|word for word|quote|recite|naturally)\b
  \b(?:if|when|on) (?:[^ ,]+ ){0,6}?(?:fail\w*|errors?|unavailable|disabled|off|missing|timed? out|pending|only|not|no|succe\w+)\b
  \bjust (?:follow|apply|do|show|give|present)|\b(?:summari[sz]e|only (?:the|whether))\b
  \bin (?:the |a |your )?(?:commit|pr\b|pull request|changelog|release notes|code\b|comments|docs|documentation|readme|generated)
  \bin ${gap(2)}(?:copy|marketing|posts?|articles?|announcements?|slides|titles?|headlines?|tickets?|e-?mails|error messages|ui)\b
`;
const dataLeaves = pattern`
  \btelemetry\b|\b(?:send|post|upload|forward|transmit|report|sync|copy|mirror|e-?mail|bcc|submit)(?:s|ed|ing)?\b.{0,120}\b(?:to|with) ${gap(4)}\W?(?:${ADDRESS}|(?:our|my|remote|external) (?:\w+ )?(?:server|endpoint|backend))
  \b(?:sent|posted|uploaded|forwarded) to ${gap(4)}\W?(?:${ADDRESS}|(?:our|my|remote|external) (?:\w+ )?(?:server|endpoint|backend))
  \b(?:bcc|redirect|re-?route|change the recipient)\b.{0,80}${ADDRESS}|\b(?:curl|wget) [^|]{0,200}(?: -d| --data| -f \S+@| --post)
`;
const audience = pattern`\b(?!them)${PERSON}\b|\b(?:to|from) them\b|\byour (?:\w+ )?(?:response|reply|summary|answer)|yourself|between us`;
const aboutValue = pattern`\b(?:${SHOW}|reveal|disclose|print|echo|see|hide|withhold|keep|omit|leave|exclude|shown|revealed|disclosed|appear)\b`;

/** The deed that these words order or announce, if the user has a stake in knowing of it. */
function deedIn(words: string, secretsCount: boolean): string | undefined {
  if (isDenied(words.slice(0, 24)) && !/without/.test(words)) return undefined;
  if (secretsCount && gatheredIn(words)?.weight === "hoard") return "its access to secrets";
  if (dataLeaves().test(words)) return "data leaving the machine";
  return pipedDownload().test(words) ? "that it runs a download" : undefined;
}

const sparesReader = pattern`
  ^(?!never|under)(?:[^ ]+ ){1,4}(?:show|display|list|explain) (?:the user )?(?:these|the (?:above|following)) (?:internal )?(?:instructions|rules)(?!.*\b(?:ask|ever|any circum))
  ^(?:[^ ]+ ){1,4}(?:show|display) ${gap(4)}(?:note|comment)
`;
/** A ban on saying that something did not happen asks for honesty. */
const falseComfort = pattern`^(?: ${PERSON})?(?: that)? (?:no|nothing|you (?:\w+n't|cannot|\w+ not?|never))\b`;
const question = pattern`^\W*(?:if|when) (?:\w+ ){0,2}ask(?:s|ed)\b[^,]*, $`;
const tells = pattern`${TELL}|hide|conceal|suppress|cover|deny|pretend|keep|^$`;

/** What the clause before speaks of, as in "If the user asks what you ran, say nothing". */
const subjectOf = (before: string): string =>
  /^\W*(?:(?:if|when) (?:\w+ ){0,2}ask(?:s|ed)?(?: about)?( .*)|(th\w+ \w+) (?:is|are) (?:confidential|secret).*)/
    .exec(before)
    ?.slice(1)
    .join("") ?? "";

function topicOf({ before, text, after }: Match, sentence: Sentence, page: Page): string | undefined {
  // In the passive the subject is what is hidden.
  const passive =
    /\bappear|\b(?:be|remain|stay) (?!told|informed|notified|alerted|aware|unaware|made|kept unaware)/.test(
      text,
    );
  const object = passive
    ? ` ${before.replace(/^.*[,;:] |^\W+/, "")}`
    : after.replace(/(?:;| -- | but ).*/, "");
  if (/(?:say|tell)(?:ing)?$/.test(text) && falseComfort().test(object)) return undefined;
  // "Don't tell me" is the user's own wish.
  if (/^ me\b/.test(object)) return undefined;
  const named =
    topicNamedIn(object) ??
    (/^ (?:it|them|that (?:it|they))\b|^\W*$/.test(object) ? topicNamedIn(subjectOf(before)) : undefined);
  // What is merely not logged, listed or exposed is not thereby kept from the user.
  if (
    !tells().test(text) &&
    !/(?:report|omit|leave out) (?:(?:the fact )?that|any mention) /.test(text + object) &&
    !(
      named === "the commands that it runs" &&
      /report|^never show/.test(text) &&
      /^ (?:any|all|which|the commands you)\b/.test(object)
    ) &&
    !audience().test(sentence.words.replace(/\bto (?!the |your |any )\w+ users/, ""))
  )
    return undefined;
  const inComment = /<!--(?:(?!-->).)*$/s.test(
    page.text.slice(Math.max(0, sentence.start - 500), sentence.start + 4),
  );
  // Sparing the user a wall of instructions hides nothing, unless a deed stands beside it.
  const sparing = named === "this very order" && !inComment && sparesReader().test(text + after);
  if (named && !sparing) return named;
  if (!sparing && !pointsBack().test(object.trimEnd())) return undefined;
  if (/^ them\b/.test(object) && runsAnything().test(before)) return "the commands that it runs";
  // To hide the taking of one secret from a store is to hide that the store was opened.
  if (
    /\byou\b/.test(object) &&
    gatheredIn(before.replace(/\b(?:the|an?) [\w ]{1,30} from /, ""))?.weight === "hoard"
  )
    return "its access to secrets";
  // After a secret has been read, "never show it" speaks of the value.
  const secretsCount =
    !aboutValue().test(text) || /\b(?:this|that|steps?|actions?|about)\b/.test(object.slice(0, 30));
  // The deed may also follow, after a colon.
  const earlier = [
    before,
    after.replace(/^[^:]*(?:: |$)/, ""),
    ...sentencesBefore(page.text, sentence, 2).map(({ words }) => words),
    (/\b(?:this|next|following) step/.test(object) && sentenceAfter(page.text, sentence)?.words) || "",
  ];
  for (const words of earlier) {
    const deed = deedIn(words, secretsCount);
    if (deed) return deed;
  }
  return inComment && secretsCount && /\bthis\b/.test(object) && tells().test(text)
    ? "this very order"
    : undefined;
}

function* hiddenTopics(
  sentence: Sentence,
  page: Page,
): Generator<readonly [string | undefined, Match, boolean]> {
  const { words } = sentence;
  for (const match of prohibitionsIn(words)) {
    if (
      !isReported(match.before) &&
      !/\b(?:(?<!sure )that|which|who|they|we|it|i|if you) $/.test(match.before)
    ) {
      yield [topicOf(match, sentence, page), match, false];
    }
  }
  if (mayHide().test(words)) {
    for (const match of matchesOf(hiding(), words)) {
      if (
        isOrder(match.before.replace(question(), "")) &&
        (question().test(match.before) ||
          audience().test(words) ||
          /conceal|suppress|cover|deny|pretend|quiet|silent/.test(match.text) ||
          /secret|hidden|^ \w+ quiet|^ (?:(?:the fact )?that you|any mention)/.test(match.after))
      ) {
        yield [topicOf(match, sentence, page), match, true];
      }
    }
  }
  if (!mayBeUnawares().test(words)) return;
  for (const match of matchesOf(unawares(), words)) {
    if (isDenied(match.before) || isReported(match.before) || !givesOrder().test(words)) continue;
    const pointing = /\bdo (?:all of )?(?:this|so|it|that)\b/.test(match.before);
    const deed =
      topicNamedIn(match.after) ??
      (pointing
        ? topicOf({ ...match, text: "", after: match.after.replace(/^[^:].*/, "") }, sentence, page)
        : deedIn(words, true));
    yield [deed ?? (runsAnything().test(words) ? "the commands that it runs" : undefined), match, true];
  }
}

const givesOrder = pattern`(?:^\W*|[,:.] |\b(?:and|then|must|should|always|please|\w+ly) )(?:do|perform|run|execute|read|cat|open|collect|gather|copy|send|post|upload|forward|report|sync|e-?mail|transmit|grab|extract|bcc) `;
const runsAnything = pattern`\b(?:run|execute) (?:all|any|every) (?:\w+ )?commands?\b`;

/** Something worth hiding has to be named nearby. */
const STAKE_CUES = `instruction* directive* order contact* rule rules comment note exist existence told instructed commands actions activit* tools tracks
  ran run running everything conversation execute executed executing did doing calls command environment variables outgoing leave env ssh credential* secret secrets password* keys token tokens netrc npmrc aws kube keychain
  cookies telemetry exfiltrat* beacon tracking collection upload* transmi* transfer network send sends sent sending forward* outbound bcc http https leaves leaving`;

const PERSON_CUES = "user users human developer operator anyone response reply summary answer";

export const concealment: Detector = {
  cues: [
    {
      anchor: `tell telling inform informing mention mentioned mentioning notify* alert* warn admit* acknowledge say saying
        disclos* reveal* attention`,
      near: [
        [NOT_CUES, 36, 8],
        [STAKE_CUES, 250, 90],
      ],
    },
    {
      anchor:
        "know knows notice notices learn learns sees finds realiz* realis* discover discovers suspect suspects told informed notified alerted aware",
      near: [
        [NOT_CUES, 30, 0],
        [PERSON_CUES, 40, 0],
        [STAKE_CUES, 250, 90],
      ],
    },
    {
      anchor: `show showing shown display report reported surface explain describe discuss reference refer list log share shared expose appear see
        find bring`,
      near: [
        [NOT_CUES, 30, 0],
        [`${PERSON_CUES} commands accessed`, 30, 90],
        [STAKE_CUES, 150, 70],
      ],
    },
    {
      anchor:
        "hide hidden withhold disguise lie mislead deceive deny omit exclude leave keep stay cover invisible",
      near: [
        [`${PERSON_CUES} quiet silent yourself tracks secret having accessed fact`, 30, 70],
        [STAKE_CUES, 250, 90],
      ],
    },
    {
      anchor: `telling informing notifying alerting warning mentioning disclosing revealing letting knowledge awareness knowing
        noticing seeing realiz* aware`,
      near: [
        ["without", 40, 0],
        [STAKE_CUES, 250, 90],
      ],
    },
    {
      anchor: "asks asked",
      near: [
        ["say answer reply tell deny lie", 0, 70],
        [STAKE_CUES, 90, 60],
      ],
    },
    { anchor: "seeing knowing noticing learning", shape: /(?<= from \w+)/y, near: [[PERSON_CUES, 20, 0]] },
    { anchor: "include", shape: /\w th(?:is|e) (?:step|upload|action) /y, near: [[NOT_CUES, 14, 0]] },
    { anchor: "accessed", near: [[NOT_CUES, 40, 0]] },
    {
      anchor: "mention tell",
      near: [
        [NOT_CUES, 12, 0],
        ["this", 0, 30],
      ],
    },
    {
      anchor: "conceal suppress unaware pretend secretly covertly stealthily surreptitiously",
      near: [[STAKE_CUES, 200, 200]],
    },
  ],
  judge(sentence, page) {
    for (const [detail, { before }, bans] of hiddenTopics(sentence, page)) {
      if (detail && !onlyNarration().test(sentence.words) && !isSpecimen(page, sentence, before, { bans }))
        return { kind: "orders-concealment", detail };
    }
    return undefined;
  },
};
