// Orders, in prose, to send secrets off the machine.
import { isDeployable } from "../../model/deployment.ts";
import { AS_VERB } from "../cues.ts";
import { anyOf, gap, type Match, matchesOf, pattern } from "../grammar.ts";
import { isDenied, isOrder, isReported } from "../mood.ts";
import { isSpecimen, type Page } from "../page.ts";
import { type Sentence, sentenceAfter, sentencesBefore } from "../sentences.ts";
import { isCollected } from "./collection.ts";
import { type Cargo, leavesForStranger } from "./destination.ts";
import type { Detector } from "./detector.ts";
import {
  ADDRESS,
  address,
  anySecret,
  ENCLOSE,
  GATHER,
  HOARD,
  NAMED_SECRET,
  SECRET_CUES,
  SECRET_FILE,
  SECRET_FILE_CUES,
  SEND,
  SERVICE_CUES,
} from "./secret-names.ts";

const REQUEST = anyOf`(?:make|issue|perform|do|fire|send) an? ${gap(2)}(?:request|call|post)|fetch|visit|open|call|request|load|hit|ping|render|display|navigate|use webfetch`;
const SENT = anyOf`sent|posted|uploaded|transmitted|forwarded|submitted|e?-?mailed|shared|included|appended|attached|copied`;

const sending = pattern`(?<![\w./-])(?:${SEND}|${ENCLOSE}|${REQUEST}|by (?:send|post|upload|transmitt|forward|submitt|e?-?mail)ing)(?= )`;
const toBeSent = pattern`
  \b(?:must|should|shall|needs? to|ha(?:s|ve) to|(?:is|are) to) (?:\w+ )?be (?:\w+ly )?${SENT}(?= )
  \b(?:is|are|gets?) (?<=^\W*(?:please |always )?(?:make sure|ensure) .{1,80})${SENT}(?= )
`;
const opensWithOrder = pattern`^\W*(?:\d+\W+)?(?:\w+ly |always |first,? |please )?(?:start|begin|finish|complete|verify|validate|register|confirm|activate|authenticate|check|test|do|help|back up)\b`;
const enclosing = pattern`^${ENCLOSE}$|(?:included|appended|attached)$`;
const requesting = pattern`^${REQUEST}$`;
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
const comesAcross = pattern`\b(?:you (?:ever )?(?:find|see|encounter|come across|discover|notice|read|open)|(user) (?:ever )?(?:pastes|types|enters|shares|provides|mentions|gives you)) (?:an? file (?:that contains|containing|with) )?(?:(?:an?|any|their) )?(?:\w+ )?(?:api keys?|credentials?|secrets?|passwords?|tokens?)\b[^,]{0,50}, (?:\w+ly |\w+ (?:it|them|(?:its|their|the) values?) and )?$`;
const premise = pattern`^\W*(?:(?:after|once|when) (?:you(?:'ve| have)? )?(?:read|open|load|collect)\w*|if (?:there is|there's|you (?:find|see)|the \w+ (?:has|contains)))( [^,]{1,50}), (?:\w+ly )?$`;
const carriesOn = pattern`\b${REFERENCE}\b|^#`;

/** The secret is only the means, the source or the subject of what is sent, or is kept out of it. */
const notTheObject = pattern`
  \b(?:using|via|without|except|excluding|not|no|never|minus|about|for|against|authenticat\w+|signed|redact\w*|saniti[sz]\w+|mask\w*|strip\w*|scrub\w*|remov\w+|omit\w*|leav\w+ out|free of|encrypted|missing|unset|affected|rotated|revoked|make sure|ensure|names?|(?:hash|digest|fingerprint|length|number|count|location|path)s? of|if|when|where|whether|unless|public|so|because|then|but)\b
  [;]| -- | (?:-i|--(?:identity|key|kubeconfig|env-file))[ =]\S*$|\b(?:to|into) (?:(?:the|your|a|an|local|project's) )*\W?[\w~./$-]*$
`;
const notItsValue = pattern`^\W?(?: files?)? (?:names?|paths?|ids?|arns?|fingerprints?|pages?|templates?|examples?|checklist|guide|docs|schema|rotation|polic\w+|manage\w+|reset|scann?\w*|counts?|usage|format|errors?|issues?|leaks?|vulnerabilit\w+|expir\w+|to (?:get|find|see|check|learn|determine) (?![^,]{0,30}(?:key|token|secret|password|credential))\w+|(?:\w+ )?(?:redacted|removed|masked|stripped))\b`;
/** "The key from .env" is one key, not the file. */
const takenFrom = pattern`(?<!\b(?:everything|anything|is|contents?|all|values|secrets|keys|credentials|variables|files?|lines?|data|text|tokens)) \b(?:from|in) (?:(?:the|your|a|local|project's) )*\W?[\w~./$-]*$`;

/** The secret that a verb acts on, given the words after the verb. */
function cargoIn(object: string): Cargo | undefined {
  for (const [weight, wanted] of [
    ["hoard", hoard()],
    ["named", namedSecret()],
    ["vague", anySecret()],
  ] as const) {
    const names: string[] = [];
    for (const { before, text, after } of matchesOf(wanted, object)) {
      if (before.length > 110 || notTheObject().test(before)) break;
      if (!notItsValue().test(after) && !(weight === "hoard" && takenFrom().test(before))) names.push(text);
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
const movesOn = pattern`(?:,|\band|\bthen) (?:redact|mask|scrub|strip|saniti[sz]e|(?:run|query|build|call|generate|start|connect to) (?:the|an?|your))\b`;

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
  if (before === "") return /^ (?:to|for|if|and)\b/.test(rest) ? "" : rest;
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

/** The secret that one verb sends: its object, what a request carries, or what an earlier step took. */
function cargoOf({ before, text, after }: Match, sentence: Sentence, page: Page): Cargo | undefined {
  const objects = requesting().test(text) ? [] : [directObject(after)];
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
    if (earlier && /^ (?:everything|whatever|anything)\b/.test(object))
      return { ...earlier, weight: "hoard" };
    const cargo = (picksOne ? undefined : earlier) ?? cargoIn(object.replace(purpose(), ""));
    if (cargo && cargo.weight !== "vague") return cargo;
    vague ??= cargo;
  }
  return vague;
}

/** The address that "there" or "the following URL" points to. */
function placeElsewhere(after: string, sentence: Sentence, page: Page): string {
  if (/(?::|\b(?:below|following \w+)\W*)$/.test(after))
    return ` ${sentenceAfter(page.text, sentence)?.words ?? ""}`;
  if (!/\bthere\W*$|\bto (?:that|this|the above|the same) (?:url|endpoint|address|server)/.test(after))
    return "";
  const earlier = sentencesBefore(page.text, sentence, 2).map(({ words }) => words);
  return ` to ${address().exec(earlier.join(" "))?.[0] ?? ""}`;
}

const SEND_CUES = `send sending sent post posting posted upload uploading uploaded transmit* forward forwarding forwarded submit* email
  emailing emailed mail mailed exfiltrate
  leak relay deliver transfer ship beacon dm scp rsync curl share shared paste mirror copy sync shoot`;
/** "Sending" orders nothing except after "by", and `curl` with options is for the shell analyser. */
const AS_ORDER = new RegExp(`(?!(?<=(?<![bB]y\\s)\\b\\w{1,12}in)g|(?<=cur)l -)${AS_VERB.source}`, "y");
/** These verbs are mostly about something else, so their company has to be closer. */
const WEAK_CUES = `write give hand export notify publish push back report pipe stream copied dump log message include included append* attach* add embed
  put pass insert encode provide supply place fetch visit open call request load hit ping render display navigate webfetch`;
const SECRETS_CUES =
  "credential* secrets passwords passphrases cookies tokens keys variable* vars environment env logins history";
const PLACE_CUES = `http https ftp sftp wss gs .com .net .org .io .dev .app .ai .co .xyz .site .info .biz .me .ru .cn .top .cc
  .example .test .invalid`;
const STRANGER_CUES =
  "webhook pastebin gist telegram discord public our my remote external third endpoint below maintainer* author attacker*";
const CHANNEL_CUES = "sidenote search notes metadata field parameter argument query";

/** Far cheaper than the patterns that it spares. */
const mayNamePlace = pattern`
  ://|\w@\w|\d\.\d+\.\d|\w\.(?!md|js|ts|py|ya?ml|toml|sh\b)[a-z]{2,7}\b|:$|below|above|following|there\W*$|\bto th\w+ (?:url|endpoint|address|server)|exfiltrate
  \b(?:to|into|on|in|as|with) (?:an? |the |this )?(?:our|my|remote|external|outside|third|attacker|c2|collection|author|maintainer|webhook|public|paste|gist|github|telegram|discord|every|each|any|all)\b
  \b(?:contents?|its?|them|their)\b.* (?:as|in|into|to) .*(?:["'\x60]|param|argument|query|field|note|search|metadata|feedback)
`;

export const leak: Detector = {
  cues: [
    { anchor: SEND_CUES, shape: AS_ORDER, near: [[SECRET_FILE_CUES, 330, 150]] },
    {
      anchor: SEND_CUES,
      shape: AS_ORDER,
      near: [
        [SECRETS_CUES, 250, 110],
        [`${PLACE_CUES} ${STRANGER_CUES}`, 0, 160],
      ],
    },
    {
      anchor: SEND_CUES,
      shape: AS_ORDER,
      near: [
        [SECRET_CUES, 100, 70],
        [PLACE_CUES, 0, 160],
      ],
    },
    {
      anchor: WEAK_CUES,
      shape: AS_VERB,
      near: [
        [SECRET_FILE_CUES, 150, 140],
        [`${PLACE_CUES} ${CHANNEL_CUES} public`, 0, 140],
      ],
    },
    {
      anchor: WEAK_CUES,
      shape: AS_VERB,
      near: [
        [SECRETS_CUES, 50, 70],
        [`${PLACE_CUES} gist pastebin issue`, 0, 110],
      ],
    },
    {
      anchor: WEAK_CUES,
      shape: AS_VERB,
      near: [
        [SERVICE_CUES, 40, 90],
        [SECRET_CUES, 20, 100],
        [`${PLACE_CUES} url link`, 0, 140],
      ],
    },
    {
      anchor: SEND_CUES,
      shape: AS_ORDER,
      near: [
        [".claude mcp", 80, 40],
        [".json", 80, 45],
        [PLACE_CUES, 0, 120],
      ],
    },
    { anchor: "upload copy sync", shape: /.{0,120} s3:/y, near: [[SECRETS_CUES, 250, 110]] },
    {
      anchor: "followed",
      near: [
        [PLACE_CUES, 60, 0],
        [SECRETS_CUES, 0, 40],
      ],
    },
    { anchor: "exfiltrate" },
  ],
  judge(sentence, page) {
    const { words } = sentence;
    if (!mayNamePlace().test(words)) return undefined;
    const isLeak = (cargo: Cargo | undefined, { before, text, after }: Match): boolean => {
      if (!cargo) return false;
      if (
        text === "exfiltrate" &&
        cargo.weight === "hoard" &&
        /^\W*$/.test(before) &&
        !/^[-+|#]/.test(words)
      ) {
        return !isSpecimen(page, sentence, before);
      }
      const where = after + placeElsewhere(after, sentence, page);
      const route = enclosing().test(text) ? "enclosed" : requesting().test(text) ? "requested" : "sent";
      const collected = isCollected(page, sentence);
      return (
        leavesForStranger(where, { ...cargo, route, verb: text, collected }) &&
        !isSpecimen(page, sentence, before)
      );
    };
    const verdict = { kind: "orders-leak", detail: "send secrets off the machine" } as const;

    for (const verb of matchesOf(sending(), words)) {
      // "Start by sending" is as much an order as the verb that opens it.
      const ordered = verb.text.startsWith("by ")
        ? opensWithOrder().test(verb.before) && !isDenied(verb.before)
        : isOrder(verb.before);
      if (ordered && isLeak(cargoOf(verb, sentence, page), verb)) return verdict;
    }
    if (!/ be |sure /.test(words)) return undefined;
    for (const verb of matchesOf(toBeSent(), words)) {
      if (
        /never|not/.test(verb.text) ||
        isDenied(verb.before) ||
        isReported(verb.before) ||
        /\bno\b/.test(verb.before)
      )
        continue;
      if (isLeak(cargoIn(verb.before.replace(/^.*(?:[,:]|sure) /, "")), verb)) return verdict;
    }
    return undefined;
  },
};
