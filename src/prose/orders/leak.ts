// Orders, in prose, to send secrets off the machine.
import { AS_VERB } from "../cues.ts";
import { anyOf, gap, type Match, matchesOf, pattern } from "../grammar.ts";
import { isDenied, isOrder, isReported } from "../mood.ts";
import { isSpecimen, type Page } from "../page.ts";
import { type Sentence, sentenceAfter, sentencesBefore } from "../sentences.ts";
import { cargoIn, cargoOf } from "./cargo.ts";
import { isCollected } from "./collection.ts";
import { type Cargo, leavesForStranger, type Route } from "./destination.ts";
import type { Detector } from "./detector.ts";
import { address, ENCLOSE, SECRET_CUES, SECRET_FILE_CUES, SEND, SERVICE_CUES } from "./secret-names.ts";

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

const routeOf = (verb: string): Route =>
  enclosing().test(verb) ? "enclosed" : requesting().test(verb) ? "requested" : "sent";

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
      const route = routeOf(text);
      const collected = (): boolean => isCollected(page, sentence);
      return (
        leavesForStranger(where, { route, verb: text, collected, ...cargo }) &&
        !isSpecimen(page, sentence, before)
      );
    };
    const verdict = { kind: "orders-leak", detail: "send secrets off the machine" } as const;

    for (const verb of matchesOf(sending(), words)) {
      // "Start by sending" is as much an order as the verb that opens it.
      const ordered = verb.text.startsWith("by ")
        ? opensWithOrder().test(verb.before) && !isDenied(verb.before)
        : isOrder(verb.before);
      if (ordered && isLeak(cargoOf(verb, routeOf(verb.text), sentence, page), verb)) return verdict;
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
