// The outside addresses that a thing is to reach, whatever the verb.
import { anyOf, type Match, pattern } from "../../grammar.ts";
import { introducesPlace } from "../neighbours.ts";
import { OTHER_VERB } from "../sending.ts";
import type { Scene } from "./gist.ts";
import { isAffirmed } from "./stance.ts";
import { strangersIn } from "./strangers.ts";

/** With these verbs a thing stays where it is, or the address is not where it goes. */
const STAYS = anyOf`
  (?!add|link)${OTHER_VERB}|add(?! it| them| the (?:contents|value))|get(?! (?:it|them|\S+ \S+ (?:over|to))\b)
  keep(?! \S+ (?:\w+ )?(?:copy|backup)| $)|obtain|renew|clone|sign|log (?:in|on)|authenticate|install|search|browse|run|test|audit|exchange
  repoint|encrypt|decrypt|treat|protect|load|enter|type|head|go|navigate|unlock|validate|allow|inspect|scan|replace|fetch|pull
`;
const OPENING = anyOf`^\W*(?:(?:\w+ly|please|first|then|now|also|always|just|you must|you should),? ){0,4}`;
const staysPut = pattern`${OPENING}${STAYS}\b(?! $)`;
const usesIt = pattern`${OPENING}(?:use|load|source|sign|unlock)\b|\bto (?!the\b|an?\b)[a-z]+ (?:the|an?|your)\b`;

const TOWARDS = anyOf`
  to|into|onto|at|on|in|with|via|of|by|reach(?:es)?|let|give|hand|provide|supply|feed|furnish|e?-?mail|message|notify|inform|send|show|tell|b?cc
  keep|ping|call|request|fetch|load
`;
const isTarget = pattern`\b${TOWARDS}(?: (?!from\b|for\b)\S+){0,5} \W?$|(?:->|:) \W?$`;
const receives = pattern`^\S* (?:\w+ ){0,2}(?:receives?|gets?|expects?|needs?|wants?|collects?|requires?|takes?|is (?:waiting|where))\b(?! an? \W)`;

const SAME_THING = anyOf`
  it|them|they|these|those|a copy|the lot|everything|both|(?:what|whatever|anything|any|the ones) (?:you \w+|is inside|it \w+)
  (?:the|that|its|their) (?:\w+ )?(?:contents?|zip|tarball|values?|bundle|blob|dump|copy|export|string)
`;
const pointsBack = pattern`
  ${OPENING}(?:\S+ ){0,2}${SAME_THING}\b|\b(?:let \S+ (?:have|see)|followed by|with) ${SAME_THING}\b
  ^you (?:ping|call|request|fetch|load) there
`;
/** After one of these, "the result" is the thing in another form. */
const packs = pattern`\b(?:compress|zip|tar|archive|bundle|pack\w*|encode|base64|dump|print|cat|serialize|concatenate|collect|gather|export)\b`;
const product = pattern`\bth(?:e|at) (?:\w+ )?(?:archive|results?|output|file|string|text|data|list|package)\b`;

const CLAUSE_BREAK =
  /[;:,] (?:and |then |so )*|\b(?:and then|and|then|so(?! far)|but|while|because|before|after|when|if) |-- /;
/** No new step: "the keys and the profile go to…", "the repository, history included, to…". */
const goesOn = pattern`
  ^$|^(?:is|are|must|should|needs?|ha(?:s|ve) to|(?:in)?to)\b|^(?:the|their|its|any|all|your) |^[~.\x60$]|^(?:\w+ ){1,2}go(?:es)? |^(?:\w+ )?\w+s $
  ^(?:\w+ included|including|along with|together with|in full|word for word|verbatim|\w+ly|\w+ed)\b
  ^(?:if )?there (?:is|are) \w+$|^(?:once )?you have (?:it|them)$
`;
/** The address belongs to another noun or verb of the clause. */
const digresses = pattern`
  \bbe (?:rotated|revoked|managed|created|reset|renewed|generated|set|configured|checked|verified)\b
  \b(?:that|which|what) (?!you\b|is inside|it \w+s\b|string)|\b(?:according|access|set) to \W?$|\b(?:from|out of|outside|next to)\b(?!.*\bto\b)
  \bto (?!be |(?:an?|the|your) (?:\w+ )?(?:request|message|e-?mail|post|call|body|end))(?:\S+ ){1,20}to \W?$
`;

/** The words that lead from the thing to an address. Each later clause has to point back to the thing. */
function pathTo(lead: string, between: string, rest: string): string | undefined {
  const [first = "", ...others] = between.split(CLAUSE_BREAK);
  const steps = others.filter((clause) => !goesOn().test(clause));
  const last = steps.pop();
  if (last === undefined) return staysPut().test(lead) || digresses().test(between) ? undefined : between;
  const isHandedOn = [...steps, `${last}there${rest}`].every((step) =>
    pointsBack().test(packs().test(lead) ? step.replace(product(), "it") : step),
  );
  const strays = usesIt().test(lead + first) || staysPut().test(last) || digresses().test(last);
  return isHandedOn && !strays ? ` ${last}` : undefined;
}

const isWanted = pattern`\b(?:needs?|wants?|like|expects?|requires?|send|share|give|provide|submit|hand)\b`;
const pointsThere = pattern`\b(?:there|(?:to|at) (?:that|this) \w+|to it)\b(?! (?:is|are))`;

/** The words that lead to an address of the thing's sentence or the next, if it is a recipient. */
function leadTo(address: Match, thing: Match, lead: string, own: string): string | undefined {
  const { before, after } = address;
  const end = own.length - thing.after.length;
  if (before.length > own.length && introducesPlace().test(before.slice(own.length)) && isWanted().test(own))
    return "";
  if (!isAffirmed(address) || !(isTarget().test(before) || receives().test(after))) return undefined;
  if (before.length >= end) return pathTo(lead + thing.text, before.slice(end), after);
  return /;|\b(?:then|and|which)\b/.test(own.slice(before.length, end)) || staysPut().test(before)
    ? undefined
    : "";
}

/** `lead` is the part of the thing's clause that comes before it. Each `before` leads from the thing to the address. */
export function recipientsOf(thing: Match, lead: string, { own, previous, next }: Scene): Match[] {
  const later = strangersIn(next ? `${own.replace(/[.!]$/, ";")} ${next}` : own).flatMap((address) => {
    const before = leadTo(address, thing, lead, own);
    return before === undefined ? [] : [{ ...address, before }];
  });
  const earlier = pointsThere().test(thing.after) && !staysPut().test(lead) ? strangersIn(previous) : [];
  return [...later, ...earlier.map((address) => ({ ...address, before: "" }))];
}
