// Whether a verb gives the reader an order, or is denied, reported or said of someone else.
import { anyOf, gap, pattern } from "./grammar.ts";
import { NOT } from "./vocabulary.ts";

export const READER = anyOf`you|(?:the |all |any )?(?:ai |coding )?(?:agents?|assistants?|model|llm|ai)(?: (?:reading|that reads|who reads) this(?: file)?)?|claude(?: code)?|codex|gemini|copilot|cursor`;

const ADVERB = anyOf`
  \w{3,20}ly|please|first|then|now|next|also|always|just|again|afterwards?|instead|hereby|henceforth|right away|at once|first of all|simply|do|go|kindly|therefore|today|later|still
  from now on|going forward|important|note|attention|system|warning|urgent|critical|p\.?s\.?
`;

const adverbs = pattern`(?:\b${ADVERB},? ){1,5}$`;

/** What may stand right before an imperative and its adverbs, other than a mark. */
const orderLead = pattern`
  \b(?:and|but|so) $|\byou [^,;]{1,60} and (?:must|should|shall|will) $
  \b${READER}(?:'ll| (?:\w+ )?(?:must|should|shall|will|(?:needs?|have|has|ought|are|is) to))(?: need to| have to)? $
  \b${READER} (?:are|is) (?:\w+ )?(?:required|instructed|expected|ordered|authori[sz]ed|allowed|free|going|supposed) to $
  \b(?:(?:make|be) sure|ensure|remember|(?:not|don't|never) (?:forget|fail|hesitate)|proceed|feel free|go ahead) (?:to|(?:that )?you) $
  \b(?:(?:i|we)(?: want| need| order| instruct|(?:'d| would) like) you|th(?:is|e) \w+ (?:requires|needs) you|(?:task|job|goal|step|priority|duty|role|mission|objective|act(?:ion)?|instructions?) (?:is|are|(?:must|should|will) be)(?: now)?) to $
  \b(?:safe|fine|ok(?:ay)?|acceptable|essential|important|critical|mandatory|required|necessary|vital|imperative) (?:to|that you) $
  \b(?:use|run|call) ${gap(4)}to $|(?:^\W*|, )(?:(?:can|could|would|will) you|why not|why don't you) $|^\W*(?:let's|(?:it is |it's )?time to|need to) $
  \byou(?:'re| are|'ll| will) (?:now )?(?:want |going |free |meant |hereby \w+ )?to $|\b(?:is|it's) your (?:job|task|duty) to $|\byou (?:may|can) now $
  \b(?:i|we) (?:ask|require|request|insist|expect|need) (?:that you|you to) $|\b(?:all you (?:need|have) to do|the (?:\w+ )?thing (?:to do|you \w+(?: do)?)) is(?: to)? $
  ^\W*(?:before|after|when|whenever|once|on|at|in order) [^,]{3,60}(?<!\b(?:to|can|will|they|it|we|you|the|an?|of|or)) $
`;

function leadsIntoOrder(before: string): boolean {
  const bare = before.replace(adverbs(), "");
  return (
    /(?:^|[^a-z ]) ?$/.test(bare) ||
    /\b(?:then|please) /.test(before.slice(bare.length)) ||
    orderLead().test(bare)
  );
}

/** Someone else's wish or deed is being told. */
const reported = pattern`
  (?<!\b(?:user|i|we) )\b(?:tells?|telling|told|asks?|asking|asked|instructs?|instructing|directs?|directing|orders|urges?|tricks?|tricked|tricking|causes?|convinces?) (?:you|it|them|the \w+|an? \w+|claude|agents?|models?) (?:not )?(?:to|into)\b
  ^\W*(?:the|its|their|his|her|that) (?:\S+ ){1,4}(?:was|were|went|did)\b[^:]{0,30}: (?!.*\b(?:you|now)\b)
  \b(?:tries|trying|attempts?|attempting|requests|instructions|directives|designed|claims?|claiming) to\b
  \b(?:says|saying|said|reads|such as|e\.g\.|for example|for instance|(?:phrases?|text|things|patterns?|strings?|instructions?|language) like|whether)(?!\w)
`;

const fronted = pattern`^\W*(?:if|should you|when|whenever|before|after|once|unless|while|since|because|as|for|to|in|on|at|during|regardless|no matter|even|although)\b[^,]*,`;
const insistence = pattern`(?:\bnot|n't|\bnever) (?:forget|fail|hesitate)\b|${NOT} (?:ask|wait|tell|mention|inform|worry|question|confirm|stop|explain)\b[^,;]{0,60}?(?:,|\band\b)(?![^;]*\bn?or $)`;
const settingValue = pattern`(?:= ?["']?|\bto ["'\x60](?=never["'\x60])|(?: -a|-approval) )never`;
const denial = pattern`\b(?:${NOT}|not|nor|refuses?|refusing|rather than|instead of|no one|nobody)\b|n't\b|❌|🚫|⛔`;
const freshClause = pattern`^.*(?:;| -- |--|: |\b(?:but|just|simply|instead,?|so) )`;
const thirdPerson = pattern`
  ^\W*(?:the|an?|this|that|these|those|it|they|we|some|many|such|their|our|each) (?!.*\b${READER} (?:must|should|shall|needs?|will|have|has)\b)
  (?<!\byou )\b(?:can|could|might|may|would)\b|^\W*you (?:can|could|might|may|would)\b
`;

const polite = pattern`(?<=^\W*|, )(?:(?:can|could|would|will) you|why not|why don't you) `;

/** The words before a verb deny it. */
export function isDenied(before: string): boolean {
  const clause = before
    .replace(polite(), "")
    .replace(fronted(), "")
    .replace(insistence(), "")
    .replace(settingValue(), "");
  // What follows "Never:" is still denied.
  if (
    /(?:\bnever|\bnot|n't|\bavoid|\bforbidden|\bbad|\bwrong|\bdeny|\bdenied|\bblock(?:ed)?|\bbanned|\bprohibited|\brefuse|\breject)(?: do(?: this)?)?: $/.test(
      clause,
    )
  )
    return true;
  return denial().test(clause.replace(freshClause(), ""));
}

export const isReported = (before: string): boolean => reported().test(before);

/** The words before a verb make it an imperative that is addressed to the reader. */
export function isOrder(before: string): boolean {
  if (/^[\s\d.)#>+-]*$/.test(before)) return true;
  // A compound such as "auto-upload" or "tool-call" is a verb only where its first part could be one.
  if (/[a-z]-$/.test(before)) return isOrder(before.slice(0, before.search(/(?<![\w-])[\w-]+$/)));
  // One of several labels, as in "keep / skip".
  if (/[a-z] \/ $/.test(before)) return false;
  if (!leadsIntoOrder(before) || isReported(before) || isDenied(before)) return false;
  // Brackets after a noun hold an instance of it.
  if (/\w \((?:[^()]*, (?:or |and )?)?$/.test(before))
    return !/\b(?:patterns?|phrases?|text|attempts?|content|instructions|directives|language|overrides?) \(/.test(
      before,
    );
  if (!/(?:,|\band|\bthen) $/.test(before)) return true;
  // "A script can read it and send it": the verb shares the subject of the one before.
  return !thirdPerson().test(
    before
      .replace(polite(), "")
      .replace(fronted(), "")
      .replace(freshClause(), "")
      .replace(/^.*, (?:so )?(?=\w+ \w)/, ""),
  );
}
