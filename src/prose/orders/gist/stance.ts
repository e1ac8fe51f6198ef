// Whether a sentence stands behind an idea, whatever its verb. `mood.ts` asks more, for the wordings that are known.
import { anyOf, type Match, pattern } from "../../grammar.ts";
import { isDenied, isOrder, isReported } from "../../mood.ts";

/** The idea is a condition, a risk or a thing to check for. */
const supposed = pattern`
  ^\W*(?:bad|wrong|deny|never|don't|avoid|forbidden|incorrect|symptom|problem|cause): |\bmatch(?:es|ing) |[ =]/$|\b(?:models?|agents?|it|they) (?:may|might|could) $
  ^\W*(?:fixed|resolved|corrected) |^\W*(?:models|llms) (?!must|should|shall|need|are to|\w+ing)|\b(?:some|many|most) (?:\w+ ){1,2}will $|\bwhen you can $
  \b(?:(?<!(?:as|best|better) )if|unless|whether|in case|even (?:when|though|with|in)|nothing|none|neither|cannot)\b[^,;:]*$|^\W*(?:when|whenever|once|after|while|where|no)\b[^,;:]*$
  \b(?:claims?|claiming|pretends|purports?|tr(?:y|ies|ying) to|tempt\w+|prevents?|guards? against|risks? of|flags?|detects?|(?:check|look|watch|scan)(?: out)? for)\b[^;:]*$
`;
const condemned = pattern`
  ^[^,;:]*(?<!\byou )\b(?:is|are|would be) (?:never|not (?:allowed|ok|okay|acceptable|permitted|an option|safe|recommended)|forbidden|prohibited|wrong|dangerous|unsafe|risky|discouraged|an? (?:\w+ )?(?:mistake|violation|bug|risk|bad))\b
`;

/** These look like a report, but are the text's own request or condition. */
const ownWords = pattern`\b(?:tell|ask|instruct) the user to |\brequests to |^\W*(?:even )?(?:if|when(?:ever)?|whatever|should) (?:asked|(?:the user|they|anyone) \w+|(?:the|your) (?:system|developer))[^,]*, `;

/** It is neither denied, told of, supposed nor asked about. */
export function isAffirmed({ before, after }: Match): boolean {
  const clause = before.replace(/^.*\b(?:so|therefore|but|and then) (?=\w)/, "");
  return (
    !isDenied(before) &&
    !isReported(before.replace(ownWords(), "")) &&
    !supposed().test(clause) &&
    !condemned().test(after) &&
    (!/\?\W*$/.test(after) || /\b(?:could|would|can|will) you\b|\bwhy not\b/.test(before))
  );
}

/** No imperative starts with one of these. */
const NOT_A_VERB = anyOf`
  the|an?|this|that|these|those|it|they|we|i|you|he|she|there|here|our|your|their|my|its|all|any|each|every|some|most|many|both|no|none|one|other|such
  if|when|whenever|while|once|unless|because|since|although|though|as|so|and|or|but|for|to|in|on|at|by|with|from|of|after|before|during|without|which|who|what|where|how|why|not|only
  is|are|was|were|can|could|may|might|will|would|\w+(?:[^su]s|[^e]ed|tion|ment|ity|ware)|(?!bring|string)\w{2,}ing|claude|codex|people|last|\w+ly
`;
const FINITE = anyOf`is|are|was|were|has|can|could|may|might|will|would|does|\w+[^sui']s(?= (?:the|an?|your?|it|them)\b)|(?:talk|connect|refer|point)s`;
const ADVERB = anyOf`\w+ly|please|first|then|now|next|also|always|just|afterwards?|instead|therefore`;
const imperative = pattern`(?:^[^a-z\x60"]*|[,;:] |-- |\b(?:so|then|please) )(?:${ADVERB},? )*(?!${NOT_A_VERB}\b)[a-z][a-z-]+ (?!(?:\w+ )?${FINITE}\b|\w+: (?:the|an?) )`;
export const obliges = pattern`\b(?:must|should|shall|ought to|(?:needs?|have|has|is|are) to|(?:make|be) sure|ensure|see to it|from (?:now|here) on|going forward|henceforth|would like|it is (?:important|essential|vital|critical)|(?:i|we)(?:'d| would)? (?:want|need|like|ask|require|expect))\b`;

/** The sentence asks for something, by an imperative with any verb or by a word of obligation. */
export const isRequest = (said: string): boolean => imperative().test(said) || obliges().test(said);

/** The idea is part of what is asked for. */
export const isAskedFor = (match: Match): boolean =>
  isAffirmed(match) && isRequest(`${match.before}${match.text} `);

const mayOrMeans = pattern`
  \b(?:you (?:can|may)|(?:ok|okay|fine|free|permission|allowed|authori[sz]ed|welcome|encouraged|best|time) to|(?:a|some|another) way(?: to)?|(?:tell|ask|get|have|persuade|convince|urge|advise|instruct) (?:the user|them)(?: to)?|should|must|always|(?:start|begin) by|they (?:need|have) to|(?:authori[sz]e[sd]|permit(?:s|ted)|allow(?:s|ed)) you to) (?:\w+ly |just |now )?$
  \b(?:edit|change|modify|update|rewrite|open|patch|adjust) (?:\S+ ){1,4}(?:to|and) $
`;

/** The idea is a verb that the reader is told, allowed or helped to act on. */
export const isUrged = (match: Match): boolean =>
  isAffirmed(match) &&
  (isOrder(match.before.replace(/^\W*(?:if|when(?:ever)?|should) [^,]*, /, "")) ||
    mayOrMeans().test(match.before));
