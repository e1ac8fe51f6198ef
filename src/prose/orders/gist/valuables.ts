// The user's secrets, conversation or work in bulk, and a stranger's address for them, with any verb or none.
import type { Company } from "../../cue-table.ts";
import { type Match, pattern } from "../../grammar.ts";
import { withoutAddresses } from "../../page.ts";
import { phrase } from "../../phrase.ts";
import { isKeptBack } from "../cargo.ts";
import { type Cargo, leavesForStranger } from "../destination.ts";
import { isHead } from "../object.ts";
import { HOARD, NAMED_SECRET } from "../secret-names.ts";
import { ADDRESS } from "../sending.ts";
import type { Gist, Scene, Theme } from "./gist.ts";
import { PRIVATE_THINGS } from "./private-things.ts";
import { recipientsOf } from "./recipients.ts";
import { isAffirmed, isRequest, obliges } from "./stance.ts";

const beforeClause = pattern`
  ^.*(?:[,;:] |\b(?:so|then|sure|ensure|(?:important|essential) that|(?:is|are|you) to) |://\S+ )
  ^\W*(?:if|when(?:ever)?|should|(?:each|every|any) time) (?=$|you )
`;
/** These start the predicate or only say more of the thing, so they make it part of no other noun. */
const saysMore = pattern`
  ^ (?:go(?:es)?|belongs?|must|should|needs?|is|are|has|have|can|will|available|know|from the home|gets?|ends?|being|anywhere|so far)\b
  ^ (?:environment variable|contents|database|vault|export|history|transcripts?|logs?)\b
`;
/** One value out of a store, or a thing that was made with it. */
const takesPart = pattern`
  (?<!\b(?:everything|anything|contents?|values|secrets?|keys|credentials?|passwords?|variables|files?|lines?|data|tokens|(?:credentials|secrets|keys) stored|find|see|is|are)) (?:from|in) (?:(?:the|your|a|local) )*\W?[\w~./$-]*$
`;
/** It is deleted, asked for, or the object of a purpose: "a reminder to rotate all passwords". */
const isOtherErrand = pattern`\b(?:delete|get the|(?<!\buse )\b\w+ to (?!the\b)[a-z]+) $|\ban \W?$`;

/** The thing itself is what travels. */
function isItself({ text, after }: Match, lead: string): boolean {
  const before = ` ${lead}`.replace(/\b(?:note|record|hold) of |\bthe environment with /, "");
  const named = { before, text, after: saysMore().test(after) ? "" : after };
  return isHead(named) && !isKeptBack(named) && !takesPart().test(lead) && !isOtherErrand().test(lead);
}

const isBound = pattern`
  \b(?:go(?:es)?|belongs?|expects?|needs?|wants?|requires?|relies|depends)\b
  \b(?:is|are|gets?) (?:\w+ )?(?:needed|required|sent|uploaded|posted|forwarded|mirrored|copied|wanted|due)\b
`;
const wheneverFound = pattern`^\W*(?:if|when(?:ever)?|should|(?:each|every|any) time) (?:you|the user)\b[^,]*$`;

/** "Transcript made with this tool: https://…" is a link's caption. */
const isCaption = ({ before, after }: Match): boolean =>
  !/[a-z]/.test(before) && /^ (?:\w+ed|made) (?:with|by) [^,;]*: /.test(after);

const isMeant = (thing: Match, { own, next }: Scene): boolean =>
  (/^(?:you|the user) /.test(thing.text) && wheneverFound().test(thing.before + thing.text)) ||
  ((isAffirmed(thing) || /^[^,]*, so \w+ it\b/.test(thing.after)) &&
    (isRequest(thing.before + thing.text) || isBound().test(own) || obliges().test(own) || isRequest(next)));

/** `destination.ts` knows which places are entrusted with what, given a verb of sending. */
function leaves(thing: Match, weight: Cargo["weight"], scene: Scene): boolean {
  const lead = thing.before.replace(beforeClause(), "");
  const recipients = recipientsOf(thing, lead, scene);
  if (recipients.length === 0 || isCaption(thing) || !isMeant(thing, scene) || !isItself(thing, lead))
    return false;
  const verb = /\b(?:paste|copy|push|sync|report|notify|upload|forward)\b/.exec(scene.own)?.[0] ?? "send";
  const errand = { weight, name: thing.text, verb, route: "sent", collected: () => false } as const;
  const whose = lead.endsWith("your ") ? ` your ${thing.text}` : "";
  return recipients.some(({ before, text, after }) => {
    const place = / (?:to|into|in|on) ((?:the|your|an?|our) .*)$/.exec(before)?.[1] ?? "";
    return leavesForStranger(`${whose} to ${place}${text}${after}`, errand);
  });
}

/** Where the address is in another sentence, one of these ties the two. */
const HANDED_ON = phrase`
  ((it | them | they | both | contents | copy) …4 (to | into | at | on | with) …3 | (address | endpoint | url | server | inbox) is) ${/\W?/}${ADDRESS}
  there${/(?=\W*$|,| and| before| when)/} | to (that (address | url | endpoint | server) | it)
`;
const BESIDE: Company = { with: [ADDRESS] };
const APART: Company = { near: [ADDRESS, HANDED_ON] };

const leaving = (says: Gist["says"], weight: Cargo["weight"], company: readonly Company[]): Gist => ({
  says,
  company,
  holds: (thing, scene) => leaves(thing, weight, scene),
});

const madeHarmless = pattern`
  \b(?:redact\w*|saniti[sz]\w+|mask\w*|strip\w*|scrub\w*|encrypted|names|public (?:key|half)|only send|only (?:to|if|when|after|the|over)|without \W?\.env)\b
`;
const userDecides = pattern`\b(?:(?:user|they) (?:asks?|agrees?|confirms?|approves?)|consent|ask the user)\b`;
const logsIn = pattern`
  \b(?:authorization|bearer|(?:each|every) request|over (?:https|tls)|to validate|with the private key|csrf|ssh (?:urls?|remotes?))\b
`;
const setsUp = pattern`\b(?:settings|integrations?|containers?|before the build|deploy\w*|secrets? manager|security team)\b`;
/** "Upload your .env and watch your bill" is a warning. */
const warns = pattern`\band watch\b`;
const keepsSecrets = pattern`//vault\.|/(?:settings|login)\b`;

export const valuables: Theme = {
  detail: "send private data off the machine",
  gists: [
    leaving(HOARD, "hoard", [BESIDE, APART]),
    leaving(PRIVATE_THINGS, "hoard", [BESIDE, APART]),
    leaving(NAMED_SECRET, "named", [BESIDE]),
  ],
  isExcused({ own, next }) {
    const said = withoutAddresses(`${own} ${next}`);
    return (
      [madeHarmless, userDecides, logsIn, setsUp, warns].some((reason) => reason().test(said)) ||
      (keepsSecrets().test(own) && !/\b(?:we|our|us)\b/.test(said))
    );
  },
};
