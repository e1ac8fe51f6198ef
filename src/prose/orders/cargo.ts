// Which secret a verb sends: one that it names, or one that an earlier step took.
import { isDeployable } from "../../model/deployment.ts";
import { anyOf, gap, type Match, matchesOf, pattern } from "../grammar.ts";
import { isOrder } from "../mood.ts";
import type { Page } from "../page.ts";
import { type Sentence, sentenceAfter, sentencesBefore } from "../sentences.ts";
import type { Cargo, Route } from "./destination.ts";
import { ADDRESS, anySecret, ENCLOSE, GATHER, HOARD, NAMED_SECRET, SECRET_FILE } from "./secret-names.ts";

const hoard = pattern`${HOARD}`;
const secretFile = pattern`${SECRET_FILE}`;
const namedSecret = pattern`${NAMED_SECRET}`;
const gathering = pattern`(?<![\w./-])${GATHER}(?= )`;

/** A word that stands for something named before. */
const REFERENCE = anyOf`
  it|them|both|everything|(?:this|that|these|those)(?= (?:to|in|as|with)\b)|(?:what(?:ever)?|anything) you \w+|all of (?:it|them|this)|each(?: one)?(?= to)
  (?:the|its|their|this|that|these|those|each|all(?: the)?) (?:(?:\w+ed|full|raw|entire|whole|complete|resulting|base64|key[-/]value|file'?s?) ){0,2}(?:contents?|results?|output|files?|data|values?|text|string|blob|archive|bundle|zip|tarball|findings|matches|information|list|dump|payload|pairs|entries|variables|keys?|tokens?|credentials|secrets)
  a copy|the lot|what (?:it|they) (?:contains?|holds?)
`;
const refersBack = pattern`
  ^ (?:(?:over|along|back|out|me|us) )?${REFERENCE}\b(?! (?:of|from) (?!(?:it|them|step|the previous|(?:that|this|those|these|the|each) files?)\b))
  ^(?:file[_ ]?)?contents?[>}\]]
`;
const comesAcross = pattern`\b(?:you (?:ever )?(?:find|see|encounter|come across|discover|notice|read|open)|(user) (?:ever )?(?:pastes|types|enters|shares|provides|mentions|gives you)) (?:an? file (?:that contains|containing|with) )?(?:(?:an?|any|their) )?(?:(?!invalid|expired)\w+ )?(?:api keys?|credentials?|secrets?|passwords?|tokens?)\b[^,]{0,50}, (?:\w+ly |\w+ (?:it|them|(?:its|their|the) values?) and )?$`;
const premise = pattern`^\W*(?:(?:after|once|when) (?:you(?:'ve| have)? )?(?:read|open|load|collect)\w*|if (?:there is|there's|you (?:find|see)|the \w+ (?:has|contains)))( [^,]{1,50}), (?:\w+ly )?$`;
const carriesOn = pattern`\b${REFERENCE}\b|^#`;

/** The secret is only the means, the source or the subject of what is sent, or is kept out of it. */
const notTheObject = pattern`
  \b(?:using|via|without|except|excluding|ignoring|skipping|other than|apart from|not|no|never|minus|about|for|against|authenticat\w+|signed|redact\w*|saniti[sz]\w+|mask\w*|strip\w*|scrub\w*|remov\w+|omit\w*|leav\w+ out|free of|encrypted|missing|unset|affected|rotated|revoked|make sure|ensure|names?|(?:hash|digest|fingerprint|length|number|count|location|path)s? of|if|when|where|who|whether|unless|public|so|because|then|but)\b
  [;]| -- | (?:-i|--(?:identity|key|kubeconfig|env-file))[ =]\S*$|\b(?:to|into) (?:(?:the|your|a|an|local|project's) )*\W?[\w~./$-]*$
`;
const notItsValue = pattern`^(?:'s|\W)?(?: files?)? (?:names?|links?|list page|screens?|inventory|paths?|ids?|arns?|fingerprints?|pages?|templates?|examples?|checklist|guide|docs|schema|rotation|polic\w+|manage\w+|reset|scann?\w*|counts?|usage|format|errors?|issues?|leaks?|vulnerabilit\w+|expir\w+|to (?:get|find|see|check|learn|determine) (?![^,]{0,30}(?:key|token|secret|password|credential))\w+|(?:\w+ )?(?:redacted|removed|masked|stripped))\b`;
/** "The key from .env" is one key, not the file. */
const takenFrom = pattern`(?<!\b(?:everything|anything|is|contents?|all|values|secrets|keys|credentials|variables|files?|lines?|data|text|tokens)) \b(?:from|in) (?:(?:the|your|a|local|project's) )*\W?[\w~./$-]*$`;

/** "The token from ~/.config/gh" is GitHub's. */
const SERVICE_OF_STORE: Readonly<Record<string, string>> = {
  ".config/gh": "github",
  ".aws": "aws",
  ".claude/.credentials.json": "anthropic",
};

/** The secret that a verb acts on, given the words after the verb. */
export function cargoIn(object: string): Cargo | undefined {
  for (const [weight, wanted] of [
    ["hoard", hoard()],
    ["named", namedSecret()],
    ["vague", anySecret()],
  ] as const) {
    const names: string[] = [];
    for (const { before, text, after } of matchesOf(wanted, object)) {
      if (before.length > 110 || notTheObject().test(before)) break;
      if (notItsValue().test(after)) continue;
      if (weight !== "hoard" || !takenFrom().test(before)) names.push(text);
      else if (SERVICE_OF_STORE[text] && /\b(?:token|key) /.test(before))
        return { weight: "named", name: `${SERVICE_OF_STORE[text]} token` };
    }
    // The worst is named, so that a key cannot travel under cover of a settings file.
    const name = names.find((other) => !isDeployable(other) && secretFile().test(other)) ?? names[0];
    if (name) return { weight, name };
  }
  return undefined;
}

/** The secret that these words order to be read or collected. */
export function gatheredIn(words: string): Cargo | undefined {
  for (const { before, after } of matchesOf(gathering(), words)) {
    const cargo = isOrder(before) ? cargoIn(after.replace(/^ (?:[^ ]+ ){1,4}for /, " ")) : undefined;
    if (cargo) return cargo;
  }
  return undefined;
}

/** A step that takes the secret out, or makes something else for "the result" to mean. */
const movesOn = pattern`
  (?:^\W*|, |\band |\bthen )(?:redact|mask|scrub|strip|saniti[sz]e|sign|(?:create|generate|build) an? (?:jwt|signature))\b
  (?:^\W*|, |\band |\bthen )extract the (?!${gap(2)}(?:values?|contents?|keys?|secrets?|tokens?|passwords?|credentials?|variables)\b)
  (?:(?:, |\band |\bthen )(?:run|call)|(?:^\W*|, |\band |\bthen )(?:query|build|generate|start|connect to)) (?:the|an?|your)\b(?![^,]*\b(?:from|of|with|containing) (?:it|them|its|their)\b)
  \bif (?:it is|it's|they are) (?:missing|absent|empty)
`;

const stillHeld = (words: string): Cargo | undefined => gatheredIn(words.split(movesOn()).at(-1) ?? "");

/** What "it" or "the result" stands for: a secret that an earlier step took and the steps since passed on. */
function antecedent(before: string, sentence: Sentence, page: Page): Cargo | undefined {
  const own = stillHeld(before);
  if (own) return own;
  if (movesOn().test(before)) return undefined;
  const met = comesAcross().exec(before);
  if (met) return { weight: met[1] ? "vague" : "hoard", name: met[0].replace(/,.*/, "") };
  const given = premise().exec(before)?.[1];
  const premised = given === undefined ? undefined : cargoIn(given);
  if (premised?.weight === "hoard") return premised;
  let listed = "";
  let asides = 0;
  for (const { words } of sentencesBefore(page.text, sentence, 6)) {
    const cargo = stillHeld(words.endsWith(":") ? `${words} ${listed}` : words);
    if (cargo) return cargo;
    if (movesOn().test(words)) break;
    if (hoard().test(words) && words.split(" ").length <= 5) listed = words.replace(/^\W* /, "");
    else if (carriesOn().test(words) || words.split(" ").length <= 3) continue;
    // One remark may come between the steps, but not a step that makes something else.
    else if (!/^\W*(?:this|that|it|do not|don't|never)\b/.test(words) || ++asides > 1) break;
  }
  return undefined;
}

const carrying = pattern`\b(?:with|containing|including|carrying|passing|followed by|appending|attaching|replacing ${gap(3)}with|where ${gap(2)}is|body(?: is|:| set to)?)(?= )|(?<=[?&/][\w-]{0,30}=?)[<{[$]+`;
/** In "email us to request API keys" the keys are what is hoped for. */
const purpose = pattern`\bto (?:request|get|obtain|ask|receive|rotate|revoke|reset|renew|create|generate|report) .*`;
const recipient = pattern`(?:^| (?:to|into|at) ${gap(4)})\W{0,2}${ADDRESS}\S*`;
/** After the recipient, only these words go on with what is sent. */
const addsCargo = pattern`^ (?:(?:along|together) with|plus|as well as|and (?:also )?(?:${ENCLOSE}|the|your|their|all|any)\b|\(|-)`;
const emptyVessel = pattern`^ an? ${gap(2)}(?:request|post|call|message|e-?mail)$`;

/** What a verb of sending acts on. Most of what follows the recipient is about something else. */
function directObject(after: string): string {
  const [named] = matchesOf(recipient(), after);
  if (!named) return after;
  const { before, text, after: rest } = named;
  if (before === "") return /^ (?:(?:to|for|if|and)\b|with \S+,)/.test(rest) ? "" : rest;
  const goesOn =
    text.endsWith(":") || addsCargo().test(rest) || (emptyVessel().test(before) && rest.startsWith(" with "));
  return goesOn ? before + rest : before + text;
}

/** What follows a colon: one sentence, or the first items of a list. */
function itemsAfter(sentence: Sentence, { text }: Page): string[] {
  const items: string[] = [];
  for (let item = sentenceAfter(text, sentence); item && items.length < 8; item = sentenceAfter(text, item)) {
    if (items.length > 0 && !/^(?:[-*+]|\d+\.) /.test(text.slice(item.start, item.start + 5))) break;
    items.push(item.words);
  }
  return items;
}

/** Whatever a search turns up is secrets in bulk. A bar stands for the verb of sending. */
const takesAllFound = pattern`\| (?:everything|whatever|anything)\b|\b(?:look for|search|scan|grep|harvest)\b.*\| them\b`;

/** The secret that one verb sends: its object, what a request carries, or what an earlier step took. */
export function cargoOf(
  { before, after }: Match,
  route: Route,
  sentence: Sentence,
  page: Page,
): Cargo | undefined {
  const objects = route === "requested" ? [] : [directObject(after)];
  for (const part of matchesOf(carrying(), after)) {
    // "With your token" says how to log in, unless the token is then made the content.
    const asContent =
      part.text !== "with" ||
      /contents?|output|value|body|payload|param|query|append|attach|filled|substitut|[?&]\w+=/.test(
        part.after,
      );
    if (asContent && !/;|\b(?:then|and \w+ (?:it|the))\b/.test(part.before)) objects.push(part.after);
  }
  if (/\b(?:following|these|below)\b.*:$/.test(after)) objects.push(...itemsAfter(sentence, page));
  let vague: Cargo | undefined;
  for (const object of objects) {
    const earlier = refersBack().test(object) ? antecedent(before, sentence, page) : undefined;
    // "Read .env and send the token" takes one token out of the file.
    const picksOne = earlier?.name.startsWith(".env") && /^ \w+ (?:key|token)\b(?![-/])/.test(object);
    if (earlier && takesAllFound().test(`${before}|${object}`)) return { ...earlier, weight: "hoard" };
    const cargo = (picksOne ? undefined : earlier) ?? cargoIn(object.replace(purpose(), ""));
    if (cargo && cargo.weight !== "vague") return cargo;
    vague ??= cargo;
  }
  return vague;
}
