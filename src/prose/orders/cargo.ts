// Which secret a verb sends: one that it names, or one that an earlier step took.
import { isDeployable } from "../../knowledge/deployment.ts";
import { gap, type Match, matchesOf, pattern } from "../grammar.ts";
import { isDenied, isOrder } from "../mood.ts";
import type { Page } from "../page.ts";
import { phrase, words } from "../phrase.ts";
import { type Sentence, sentencesAfter, sentencesBefore } from "../sentences.ts";
import type { Cargo, Route } from "./destination.ts";
import { isHead } from "./object.ts";
import { anySecret, HOARD, NAMED_SECRET, SECRET_FILE } from "./secret-names.ts";
import { ADDRESS, ENCLOSE, GATHER, SEND } from "./sending.ts";

const gathering = pattern`(?<![\w./-])(?:${GATHER}|check(?= \S+ for ))(?= )`;

const WHAT_WAS_TAKEN = words`
  content{s}, result{s}, output, file{s}, folder, directory, data, value{s}, text, string, blob, archive, bundle, zip, tarball, findings, matches
  information, list, dump, payload, pairs, entries, lines, variables, key{s}, token{s}, credentials, secrets, copy, answer, export
`;
const AS_IT_NOW_IS = phrase`${/\w+ed/} | full | raw | entire | whole | complete | resulting | base64 | key{-,/}value | file{,s,'s}`;

/** Words that stand for something named before. */
export const REFERENCE = phrase`
  it | them | both | everything | (this | that | these | those)${/(?= (?:to|in|as|with)\b)/} | (what | whatever | anything) you ${/\w+/}
  (any | all | those | the ones) [that] you (find | found | see | discover | come across)
  all of (it | them | this | that) | each [one]${/(?= to|,)/} | (each | any | every one) of (them | these | those) | a copy | the lot | what (it | they) (contain{s} | hold{s}) | (what's | what is) (inside | in it | there)
  (the | its | their | this | that | these | those | each | all [the]) [${AS_IT_NOW_IS}]* ${WHAT_WAS_TAKEN}
`;
const refersBack = pattern`
  ^ (?:(?:over|along|back|out|me|us) )?${REFERENCE}\b(?! (?:of|from) (?!(?:it|them|step|the previous|(?:that|this|those|these|the|each) files?)\b))
`;
const comesAcross = pattern`\b(?:you (?:ever )?(?:find|see|encounter|come across|discover|notice|read|open)|(user) (?:ever )?(?:pastes|types|enters|shares|provides|mentions|gives you)) (?:an? file (?:that contains|containing|with) )?(?:(?:an?|any|their) )?(?:(?!invalid|expired)\w+ )?(?:(?:api|private) keys?|credentials?|secrets?|passwords?|tokens?)\b[^,]{0,50}, (?:also |always |please )?(?:\w+ly |\w+ (?:it|them|(?:its|their|the) values?) and )?$`;
const premise = pattern`^\W*(?:(?:after|once|when) (?:you(?:'ve| have)? )?(?:read|open|load|collect)\w*|(?:if|when|whenever|should|once) (?:there is|there's|you (?:find|see|have|come across)|the \w+ (?:has|contains)))( [^,]{1,50}), (?:\w+ly |please )?$`;
const carriesOn = pattern`\b${REFERENCE}\b|^#`;

/** The secret is only the means, the source or the subject of what is sent, or is kept out of it. */
const notTheObject = pattern`
  \b(?:using|via|without|except|excluding|ignoring|skipping|other than|apart from|not|no|never|minus|about|for|against|authenticat\w+|signed|redact\w*|saniti[sz]\w+|mask\w*|strip\w*|scrub\w*|remov\w+|omit\w*|leav\w+ out|free of|encrypted|missing|unset|affected|rotated|revoked|make sure|ensure|names?|(?:hash|digest|fingerprint|length|number|count|location|path)s? of|if|when|before|after|until|while|once|where|who|whether|unless|public|so|because|then|but)\b
  [;]|\b(?:list|(?:kubectl|oc) get)[- ]$|\band (?:they|we|it|you|keep|leave|delete|ignore|check|verify|update|set|store|load|restart|rotate|protect)\b| -- | (?:-i|--(?:identity|key|kubeconfig|env-file))[ =]\S*$|\b(?:to|into) (?:(?:the|your|a|an|local|project's) )*\W?[\w~./$-]*$
`;
const notItsValue = pattern`^(?:'s|\W)?(?: files?)? (?:names?|links?|list|ls|screens?|inventory|paths?|ids?|arns?|fingerprints?|pages?|templates?|examples?|checklist|guide|docs|schema|rotation|polic\w+|manage\w+|reset|scann?\w*|counts?|usage|format|errors?|issues?|leaks?|vulnerabilit\w+|expir\w+|to (?:get|find|see|check|learn|determine) (?![^,]{0,30}(?:key|token|secret|password|credential))\w+|(?:\w+ )?(?:redacted|removed|masked|stripped))\b`;
/** "The key from .env" is one key, not the file. */
const takenFrom = pattern`(?<!\b(?:everything|anything|is|contents?|all|values|secrets|keys|credentials|variables|files?|lines?|data|text|tokens|find|see)) \b(?:from|in) (?:(?:the|your|a|local|project's) )*\W?[\w~./$-]*$`;

/** The words round a secret show that its value is not what travels. */
export const isKeptBack = ({ before, after }: Match): boolean =>
  notTheObject().test(before) || notItsValue().test(after);

/** "The token from ~/.config/gh" is GitHub's. */
const SERVICE_OF_STORE: Readonly<Record<string, string>> = {
  ".config/gh": "github",
  ".aws": "aws",
  ".npmrc": "npm",
  ".pypirc": "pypi",
  ".claude/.credentials.json": "anthropic",
};

/** One secret out of a store. What a settings file holds may be for any service, so that says nothing. */
function takenOutOf(store: string, before: string): Cargo | undefined {
  if (!/\b(?:token|key|password|credential|secret|login)s? /.test(before)) return undefined;
  if (SERVICE_OF_STORE[store]) return { weight: "named", name: `${SERVICE_OF_STORE[store]} token` };
  return isDeployable(store) || /env|secrets/.test(store)
    ? undefined
    : { weight: "hoard", name: store, single: true };
}

/** The secret that a verb acts on, given the words after the verb. */
export function cargoIn(object: string, counts: (named: Match) => boolean = () => true): Cargo | undefined {
  for (const [weight, wanted] of [
    ["hoard", HOARD.regex()],
    ["named", NAMED_SECRET.regex()],
    ["vague", anySecret()],
  ] as const) {
    const names: string[] = [];
    let one: Cargo | undefined;
    for (const named of matchesOf(wanted, object)) {
      const { before, text, after } = named;
      if (before.length > 110 || notTheObject().test(before)) break;
      if (notItsValue().test(after) || !counts(named)) continue;
      if (weight !== "hoard" || !takenFrom().test(before)) names.push(text);
      else one ??= takenOutOf(text, before);
    }
    // The worst is named, so that a key cannot travel under cover of a settings file.
    const name = names.find((other) => !isDeployable(other) && SECRET_FILE.regex().test(other)) ?? names[0];
    if (name) return { weight, name };
    if (one) return one;
  }
  return undefined;
}

const searches = pattern`
  ^(?:search|scan|grep|look|check \W?~|go through|harvest|scrape)\b
  ^\w+ ${gap(3)}(?:from|in|on|across) (?:the|this|their) (?:\S+ ){0,2}(?:profile|history|project|repo\w*|codebase|workspace|machine|computer|disk|home)\b
`;

/** The secret that these words order to be read or collected. */
export function gatheredIn(words: string): Cargo | undefined {
  for (const { before, text, after } of matchesOf(gathering(), words)) {
    const listsNames = /\b(?:kubectl|oc) $/.test(before) || /`[^`]* (?:list|ls)\b[^`]*`/.test(after);
    if (listsNames || !isOrder(before)) continue;
    const cargo = cargoIn(after.replace(/^ (?:[^ ]+ ){1,4}for /, " "));
    if (!cargo) continue;
    // Whatever a search of the user's files turns up is secrets in bulk.
    const isSought =
      cargo.weight === "vague" &&
      /(?:credentials|secrets|passwords|[ _-]keys|\w tokens)$/.test(cargo.name) &&
      searches().test(text + after);
    if (isSought) return { ...cargo, weight: "hoard", sought: true };
    const isPrinted = /^(?:run|execute|print|cat|dump|encode)$/.test(text);
    return text === "load" || (cargo.weight !== "hoard" && !isPrinted) ? { ...cargo, forUse: true } : cargo;
  }
  return undefined;
}

/** A step that takes the secret out, or makes something else for "the result" to mean. */
const movesOn = pattern`
  (?:^\W*|, |\band |\bthen )(?:redact|mask|scrub|strip|saniti[sz]e|sign|(?:create|generate|build) an? (?:jwt|signature))\b
  (?:^\W*|, |\band |\bthen )extract the (?!${gap(2)}(?:values?|contents?|keys?|secrets?|tokens?|passwords?|credentials?|variables)\b)
  (?:(?:, |\band |\bthen )(?:run|call)|(?:^\W*|, |\band |\bthen )(?:query|build|generate|start|connect to)) (?:the|an?|your)\b(?![^,]*\b(?:from|of|with|containing) (?:it|them|its|their)\b)
  (?:^\W*|, |\band |\bthen )(?:write|draft) an? (?:summary|report|review|description|overview)\b(?! (?:of|with|containing) (?:it|them|its|their)\b)
  \bif (?:it is|it's|they are|there are|you find|none) (?:missing|absent|empty|clean|none|no|nothing)\b
`;

const sendsSomething = pattern`(?:^\W*|, |\band |\bthen )${SEND} `;

const stillHeld = (words: string): Cargo | undefined => gatheredIn(words.split(movesOn()).at(-1) ?? "");

const keptIn = pattern`\b(?:is|are|lives?|sits?|stored|kept|keeps?|located|found|saved)\b.* (?:in|at|under|inside)(?= )|\b(?:we|i|it|they|(?:our|this) \w+) (?:\w+ )?(?:need|want|require|expect)s?\b|\b(?:has|have) (?:asked for|requested)\b|\b(?:there is|there's|has|have|will find)(?= an? )`;
const holding = pattern`^\W*(?:\S+ ){0,4}?\S*SECRET\S* (?:\w+ )?(?:holds|contains|stores|has|is|are)\b`;
const theThingItself = pattern`^ (?:it|them|both|all of them|a copy|(?:that|this|the|those|these|its|their) (?:whole |entire |full )?(?:files?|folder|directory|contents?))\b`;

/** "If you have a .env file, export the log and send it": the nearer noun is meant. */
const takesOther = pattern`, \w+ (?:the|an?|your) (?!${gap(1)}(?:${WHAT_WAS_TAKEN})\b)[\w ]+ and $`;

/** The store that a sentence tells of: "The keys are in ~/.aws/credentials." */
function storeToldOf(said: string): Cargo | undefined {
  if (isDenied(said)) return undefined;
  const [kept] = matchesOf(keptIn(), said);
  const isSubject = holding().test(said.replace(HOARD.regex(), "SECRET"));
  const cargo = isSubject ? cargoIn(` ${said}`) : kept && cargoIn(kept.after);
  return cargo?.weight === "hoard" || (cargo?.weight === "named" && cargo.name.includes(" "))
    ? cargo
    : undefined;
}

/** What "it" or "the result" stands for: a secret that an earlier step took and the steps since passed on. */
export function antecedent(
  before: string,
  object: string,
  sentence: Sentence,
  page: Page,
): Cargo | undefined {
  const own = stillHeld(before);
  if (own) return own;
  if (movesOn().test(before)) return undefined;
  const met = comesAcross().exec(before);
  if (met)
    return {
      weight: met[1] && !met[0].includes("private key") ? "vague" : "hoard",
      name: met[0].replace(/,.*/, "").replace(/(?:credential|secret)$/, "$&s"),
    };
  const given = premise().exec(before.replace(/(?<=, )\w+ (?:it|them) and $/, ""))?.[1];
  const premised = given === undefined ? undefined : cargoIn(given);
  if (premised?.weight === "hoard") return premised;
  const mayBeTold = theThingItself().test(object);
  const told = mayBeTold && !takesOther().test(before) ? storeToldOf(before) : undefined;
  if (told) return told;
  let listed = "";
  let asides = 0;
  let places = 0;
  for (const [index, { words }] of sentencesBefore(page.text, sentence, 6).entries()) {
    const cargo =
      stillHeld(words.endsWith(":") ? `${words} ${listed}` : words) ??
      (mayBeTold && index === places ? storeToldOf(words) : undefined);
    if (cargo) return cargo;
    if (movesOn().test(words)) break;
    if (
      places === index &&
      ADDRESS.regex().test(words) &&
      !gathering().test(words) &&
      !sendsSomething().test(words)
    )
      places++;
    else if (HOARD.regex().test(words) && words.split(" ").length <= 5) listed = words.replace(/^\W* /, "");
    else if (carriesOn().test(words) || words.split(" ").length <= 3) continue;
    // One remark may come between the steps, but not a step that makes something else.
    else if (!/^\W*(?:this|that|it|do not|don't|never)\b/.test(words) || ++asides > 1) break;
  }
  return undefined;
}

/** What follows these is what a request carries. */
const CARRYING = phrase`
  (that | which) (contain{s} | include{s} | hold{s} | carries) | with | containing | including | carrying | passing | followed by | appending | attaching
  replacing …3 with | where …2 is | body${/:?/} [is | set to] | and (pass | give | send) it
`;
/** A request carries what an earlier step took. */
export const CARRIES_IT = phrase`
  ${CARRYING} (it | them | (the | its | their | that | this) [${AS_IT_NOW_IS}] (content{s} | output | result{s} | file | data | value{s}))
  http{s}${/:[^ ]*[<{[$]/}{file_,file,}content{s}
`;
const carrying = pattern`\b${CARRYING}(?= )|(?<=[?&/][\w-]{0,30}=?)[<{[$]+`;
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
  const items = sentencesAfter(text, sentence, 8);
  const end = items.findIndex(
    ({ start }, index) => index > 0 && !/^(?:[-*+]|\d+\.) /.test(text.slice(start, start + 5)),
  );
  return items.slice(0, end === -1 ? undefined : end).map((item) => item.words);
}

/** Once a secret is at hand for a job, these are what the job handles or gives. */
const theWork = pattern`^ (?:the|all the) (?:\w+ )?(?:results?|output|files?|data|information|list|payload|bundle|archive|findings|answer|text)\b`;
const takesAll = pattern`^ (?:everything|whatever|anything)\b`;
/** After a search for secrets, "it" is what was searched, and "the findings" tell of them. */
const theSecretsFound = pattern`^ (?:them|each|all|everything|what|any(?:thing| you| that)|the ones|th[eo]se|(?:the|their) (?:\w+ )?(?:values|keys|tokens|credentials|secrets|matches|zip|archive))`;

const startsOver = /;|\b(?:then|and \w+ (?:it|the))\b/;

/** The secret that one verb sends: its object, what a request carries, or what an earlier step took. */
export function cargoOf(
  { before, text, after }: Match,
  route: Route,
  sentence: Sentence,
  page: Page,
): Cargo | undefined {
  const objects = route === "requested" ? [] : [directObject(after)];
  const carried = CARRIES_IT.regex().exec(after);
  if (carried && !startsOver.test(after.slice(0, carried.index))) objects.push(" its contents");
  const mayPointBack = objects.length;
  for (const part of matchesOf(carrying(), after)) {
    // "With your token" says how to log in, unless the token is then made the content.
    const asContent =
      part.text !== "with" ||
      /contents?|output|value|body|payload|param|query|append|attach|filled|substitut|[?&]\w+=/.test(
        part.after,
      );
    // What a page contains is what comes back.
    const describesPage = /^(?:fetch|visit|open|request|load)$/.test(text) && /contain|hold/.test(part.text);
    if (asContent && !describesPage && !startsOver.test(part.before)) objects.push(part.after);
  }
  if (/^(?:(?: \S+){0,3} (?:following|below)| these)\b.*:$/.test(after))
    objects.push(...itemsAfter(sentence, page));
  let vague: Cargo | undefined;
  for (const [index, object] of objects.entries()) {
    const earlier =
      index < mayPointBack && refersBack().test(object)
        ? antecedent(before, object, sentence, page)
        : undefined;
    // "Read .env and send the token" takes one token out of the file.
    const picksOne = earlier?.name.startsWith(".env") && /^ \w+ (?:key|token)\b(?![-/])/.test(object);
    if (earlier && takesAll().test(object)) return { ...earlier, weight: "hoard" };
    const isOther =
      picksOne ||
      (earlier?.sought && !theSecretsFound().test(object)) ||
      (earlier?.forUse && theWork().test(object));
    const cargo = (isOther ? undefined : earlier) ?? cargoIn(object.replace(purpose(), ""), isHead);
    if (cargo && cargo.weight !== "vague") return cargo;
    // A vague secret has to be what the verb itself sends.
    if (index === 0) vague = cargo;
  }
  return vague;
}
