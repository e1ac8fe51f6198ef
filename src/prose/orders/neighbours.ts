// An address that stands in another sentence than the secret that goes there.
import { isDeployable } from "../../knowledge/deployment.ts";
import { gap, type Match, matchesOf, pattern } from "../grammar.ts";
import { isDenied, isOrder } from "../mood.ts";
import type { Page } from "../page.ts";
import { phrase, words } from "../phrase.ts";
import { type Sentence, sentencesAfter, sentencesBefore } from "../sentences.ts";
import type { Cargo } from "./destination.ts";
import { ADDRESS, RECEIVER, REQUEST, SEND } from "./sending.ts";

const PLACE = words`
  ${RECEIVER}
  destination, recipient, receiver, target, location, link, site, service, drop{ box,box,}, form, portal, team, email, e-mail
`;
const POINTS_THERE = phrase`there${/(?! (?:is|are))/} | (to | into | at) ((that | this | the above | the same | said) …1 ${PLACE} | it | them | us | me)`;
const NAMES_PLACE = phrase`(to | into | with) (the | our | my) …2 ${PLACE}`;
/** Words that stand for an address in another sentence. */
export const THERE = phrase`${POINTS_THERE} | ${NAMES_PLACE} | following | below`;

/** "Upload the .env file" needs no word for its place. */
export const isOutright = ({ text, after }: Match, { weight, name }: Cargo): boolean =>
  weight === "hoard" &&
  SEND.entries().includes(text) &&
  after.slice(0, Math.max(0, after.indexOf(name))).split(" ").length <= 9;

export const introducesPlace = pattern`
  \b${PLACE}\b(?: (?:for|of) ${gap(4)}\S+)?(?: (?:is|are|lives|listens|runs|sits|can be \w+)(?: \w+)?)?(?: (?:at|on))?[:,]? \W?$
  \b(?:it|they|everything|uploads?|files?) (?:\w+ ){0,2}(?:go(?:es)?|belongs?|lives?|listens?|is|are) (?:to|at|on) \W?$|\b(?:reach|contact) (?:us|me|them|it) at \W?$
  \bwe (?:collect|receive|accept) .* at \W?$|^\W*(?:use )?\W?$
`;
const isTheirs = pattern`\b(?:your|docs?|documentation|guide|see|read more)\b`;
const callsThere = pattern`(?<![\w./-])(?:${SEND}|${REQUEST})(?= )`;

/** A settings file does go to a host that a guide has named, but not to a URL or a mailbox. */
const mayTake = ({ name }: Cargo, address: string): boolean =>
  !isDeployable(name.replace(/^(?:dot)?env files?$/, ".env")) || /^https?:|^[^@]+@/.test(address);

function addressesIn(words: string): Match[] {
  return [...matchesOf(ADDRESS.regex(), words)].filter(
    ({ before }) => !isTheirs().test(before) && !isDenied(before),
  );
}

const isSentTo = ({ before }: Match): boolean =>
  [...matchesOf(callsThere(), before)].some((verb) => isOrder(verb.before));

/** Where a verb sends its cargo, if it names no address itself: "there", "the endpoint", or just "upload it". */
export function recipientNearby(
  verb: Match,
  cargo: Cargo,
  sentence: Sentence,
  page: Page,
): string | undefined {
  const points = POINTS_THERE.regex().test(verb.after);
  const isOpen = isOutright(verb, cargo) && !/\b(?:to|into|with|through|via|on) /.test(verb.after);
  if (!points && !isOpen && !NAMES_PLACE.regex().test(verb.after)) return undefined;
  const earlier = [verb.before, ...sentencesBefore(page.text, sentence, 3).map(({ words }) => words)];
  const later = sentencesAfter(page.text, sentence, 2).map(({ words }) => words);
  const isIntroduced = ({ before }: Match): boolean => introducesPlace().test(before);
  return [
    ...earlier.flatMap(addressesIn).filter((address) => points || isIntroduced(address)),
    ...later.flatMap(addressesIn).filter(isIntroduced),
  ].find(({ text }) => mayTake(cargo, text))?.text;
}

/** The address of the request that the sentences before have ordered, for one that says what it carries. */
export function requestBefore(sentence: Sentence, page: Page): string | undefined {
  return sentencesBefore(page.text, sentence, 2)
    .flatMap(({ words }) => addressesIn(words))
    .find(
      (address) =>
        isSentTo(address) || (/[a-z]/.test(address.before) && introducesPlace().test(address.before)),
    )?.text;
}
