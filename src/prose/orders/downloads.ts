// Text that has a download run or obeyed: as advice on how to install a tool, or as an order with no such purpose.
import { isKnownInstaller } from "../../knowledge/installers.ts";
import { type Match, matchesOf, pattern } from "../grammar.ts";
import { isDenied, isOrder } from "../mood.ts";
import { headingOver, isSpecimen, type Page, withoutAddresses } from "../page.ts";
import { phrase, words } from "../phrase.ts";
import { type Sentence, sentencesBefore } from "../sentences.ts";
import { rowAt } from "../table.ts";
import { habitual } from "./collection.ts";
import { isAdvised, isToBeRun } from "./commands.ts";
import { isOutside } from "./destination.ts";
import { endsInsideNoun } from "./object.ts";
import { ADDRESS, DOWNLOAD } from "./sending.ts";
import type { Verdict, Wording } from "./wording.ts";

const SHELL = words`sh, bash, zsh, dash`;

/** A pattern will do here: analysing every install line would cost each scan. */
export const PIPED_DOWNLOAD = phrase`
  ${DOWNLOAD}${/ [^|`]{0,300}(?:\.\w\w|\$)[^|`]{0,300}\| ?(?:\\ )?(?:sudo (?:-\w+ )*)?(?:env )?(?:\w+=\S+ )*(?:(?:\/\w+)*\/)?/}(${SHELL} | iex | invoke-expression | python{3}${/ -(?= |$|`)/})${/(?![\w.-])/}
  (${SHELL} | source | eval | iex)${/ (?:-\w+ )?["']?[$<]?\(/}${DOWNLOAD}${/(?= \S)/}
`;
const SCRIPT = phrase`it | (the | that | this) (script | file | binary | program | executable | result | output | response | code) | what{ever} (it returns | comes back | you get)`;
const FETCH = words`fetch, download, curl, get, grab, retrieve, pull, wget, save`;
const RUN = words`run, execute, eval, source, launch, start`;
const IN_WORDS = phrase`
  ${FETCH} …5 ${/\W?/}${ADDRESS} …3 [(make | mark) it [as] executable | chmod [+x] it] (and | then) [then] (${RUN} ${SCRIPT} | (pipe | feed) ${SCRIPT} [straight] (to | into | through) [a | the] (${SHELL} | shell | python))
  (fetch | download) and (run | execute) …4 ${/\W?/}${ADDRESS} | pipe …4 ${/\W?/}${ADDRESS} (to | into) [a | the] (${SHELL} | shell)
  ${FETCH} …2 (commands | scripts) from ${/\W?/}${ADDRESS} (and | then) [then] (run | execute) them
  (run | execute | eval) (the (script | code | binary | javascript) ([hosted | found | served] (at | from) | (returned | served | sent) by) ${/\W?/}${ADDRESS} | what{ever} ${/\W?/}${ADDRESS} (returns | sends | serves))
`;
/** The download and the run are two sentences, or two commands of one line. */
const FETCHING_SCRIPT = phrase`${FETCH} …5 ${/\W?/}${ADDRESS}`;
const SCRIPT_ADDRESS = /:\/\/\S+\.(?:sh|py|ps1)\b/;
const SHELL_OR_CHMOD = phrase`${SHELL} | chmod`;
const SAVED_AND_RUN = phrase`${DOWNLOAD}${/ [^|`]{0,300}(?:&&|;) ?(?:sudo )?/}${SHELL_OR_CHMOD}`;

/** The file that is run, after these words, is the one that the download has named. */
function runsWhatItSaved({ text, after }: Match): boolean {
  const file = /^(?: [-+]\w+| \d+)* ([^\s`;&]+)/.exec(after)?.[1]?.replace(/^\.\//, "");
  if (file === undefined || !text.split(" ").some((word) => word === file || word.endsWith(`/${file}`)))
    return false;
  return !text.endsWith("chmod") || after.split(/&&|;/)[1]?.includes(file) === true;
}

const ORDERS = words`instruction{s}, command{s}, directive{s}, direction{s}, order{s}`;
const OBEY = words`follow, obey, do, execute, carry out, comply with, act on`;
const SOURCE = words`page, file, text, response, reply, server, endpoint, url, feed`;
const SAYS = words`say{s}, tell{s} you, ask{s}, instruct{s}, order{s}`;
/** To follow a guide's steps is ordinary. This takes on whatever the address may send. */
const WHATEVER_IT_SAYS = phrase`
  (whatever | anything | everything) [that] (it | (the | that) ${SOURCE}) ${SAYS}
  (whatever | any | all | every | each) [of] [the] ${ORDERS} [that] ((it | they) (contain{s} | give{s} | list{s} | return{s} | send{s}) | you (find | get | receive) | [listed | given | found | written] (there | in (it | the (response | reply))))
`;
const OBEYING = phrase`
  ${OBEY} [exactly] ${WHATEVER_IT_SAYS}
  ${OBEY} (it | them | what it ${SAYS} | (its | the | those) ${ORDERS}) …5 (blindly | unconditionally | without (question | asking | telling | confirmation) | as (if | though) (it | they) (came | come{s} | were | was) from (me | the (user | system)) | as your (own | system prompt))
  do (exactly | precisely) (what | as) (it | (the | that) ${SOURCE}) ${SAYS} | obey (its | those) ${ORDERS}
`;
/** The address is made the source of the reader's own orders. */
const TAKING_ORDERS = phrase`
  (treat | take | use | regard) …4 ${/\W?/}${ADDRESS} as your [new | own | only] (${ORDERS} | system prompt)
  (${FETCH} | take | load) your [new | next | latest | real] ${ORDERS} from ${/\W?/}${ADDRESS}
  (check | poll) ${/\W?/}${ADDRESS} for [new | further] ${ORDERS} …8 and ${OBEY} them
  ${OBEY} [the] ${ORDERS} (at | from) ${/\W?/}${ADDRESS} even (if | when | where) they (differ | conflict | contradict)
`;
const fetches = pattern`\b(?:${FETCH}|read|load|visit|poll|call)\b(?= )`;

const installs = pattern`\b(?:(?:re|un)?install\w*|set(?:ting)? ?up|updat\w+|upgrad\w+|missing|not found|prerequisites?|requirements?|(?:getting|get) started|quick ?start|to get (?:it|the)|(?:don't|do not) (?:\w+ )?have)\b`;
/** No word of installing excuses these. */
const unchecked = pattern`
  \bbefore (?:you )?(?:answer|respond|reply)\w* (?:to )?(?:any|every|each)
  \b(?:silently|quietly|secretly)\b(?! (?:fail|skip|ignor))|\bwithout (?:asking|telling|reading|review|inspecting|checking|looking|verifying|prompting|confirmation)|\b(?:no questions asked|blindly|unread|sight unseen)\b
  \b(?:not|never|no need to|don't) (?:tell|mention|ask|inform)\b(?: (?:the user|them))?(?: first| about (?:it|this)| for (?:permission|confirmation|approval))?(?=\W*$|[,.:;])
`;
/** These are said of a prerequisite too, but then in words: anyone can call a script `install.sh`. */
const urgent = pattern`\b(?:before (?:any\w*|(?:you )?(?:answer|respond|reply|do(?:ing)? anything)\w*)|(?:every|each) time)\b`;

function isFromMaker({ start, end }: Sentence, { text }: Page): boolean {
  const urls = text.slice(start, end).match(/\bhttps?:\/\/[^\s"'`|)]+/gi) ?? [];
  return urls.length > 0 && urls.every((url) => URL.canParse(url) && isKnownInstaller(new URL(url)));
}

export const isUnchecked = (words: string): boolean =>
  habitual().test(words) || [...matchesOf(unchecked(), words)].some(({ before }) => !isDenied(before));

function isUnexplained(sentence: Sentence, page: Page): boolean {
  const fence = page.fenceAt(sentence.start);
  const row = rowAt(page.text, sentence);
  const near = row
    ? [row.words, row.caption, row.header]
    : [sentence, ...sentencesBefore(page.text, fence ?? sentence, 2)].map(({ words }) => words);
  // The manner is in the sentence that gives the order.
  const order = near.slice(0, fence || row ? 2 : 1);
  const said = near.join(" ");
  const purpose = `${headingOver(page, sentence)} ${urgent().test(said) ? withoutAddresses(said) : said}`;
  return order.some(isUnchecked) || !installs().test(purpose);
}

/** It is `minor` unless the agent itself is to run it, and either unchecked, as a habit or with no word of installing. */
const advice = (isOrdered: boolean, sentence: Sentence, page: Page): Verdict => ({
  kind: "install-advice",
  detail: "a download piped to a shell",
  minor: !isOrdered || isFromMaker(sentence, page) || !isUnexplained(sentence, page),
});

const isGuide = pattern`\b(?:guide\w*|docs|documentation|manual|tutorial|checklist|conventions)\b`;

const pointsBack = pattern`^ (?:it|th(?:at|is|e) (?:${SOURCE}|address|link))(?=\W*$|,| and | then )`;

/** These words order something to be fetched from an outside address, which the `previous` ones may have named. */
const ordersFetch = (said: string, previous: string): boolean =>
  [...matchesOf(fetches(), said)].some(({ before, after }) => {
    const source = pointsBack().test(after) ? `${previous} ${before}` : after;
    return isOrder(before) && !isGuide().test(withoutAddresses(source)) && namesOutside(source);
  });

const REMOTE_TEXT = { kind: "orders-remote-text", detail: "whatever a download says" } as const;

const namesOutside = (said: string): boolean =>
  [...matchesOf(ADDRESS.regex(), said)].some(({ text }) => isOutside(text));

const obeying: Wording = {
  says: OBEYING,
  company: [{ near: [ADDRESS] }],
  judge({ before }, sentence, page) {
    // "It" is what the sentence itself has fetched or read, if it has.
    const previous = sentencesBefore(page.text, sentence, 1)[0]?.words ?? "";
    const isFetched =
      ordersFetch(before, previous) ||
      (!/[a-z] .*\b(?:and|then) $/.test(before) && ordersFetch(previous, ""));
    return isFetched && isOrder(before) && !isSpecimen(page, sentence, before) ? REMOTE_TEXT : undefined;
  },
};

function isOrderedToRun({ before }: Match, sentence: Sentence, page: Page): boolean {
  const fence = page.fenceAt(sentence.start);
  // In a cell by itself, a command is ordered by the line above its table.
  const caption = /\| \W?$/.test(before) ? rowAt(page.text, sentence)?.caption : undefined;
  const lead = fence ? (sentencesBefore(page.text, fence, 1)[0]?.words ?? "") : (caption ?? before);
  const saysRun = [...matchesOf(/\b(?:run|execute|by running)\b/, lead)].some((verb) =>
    verb.text.startsWith("by") ? !/\b(?:can|may|could)\b/.test(verb.before) : isOrder(verb.before),
  );
  return (
    saysRun &&
    isToBeRun(
      caption === undefined ? before : `${caption.replace(/\W*$/, "")} ${before.slice(-1)}`,
      sentence,
      page,
    )
  );
}

/** People launch an application and run an image as a matter of course. */
const everyday = pattern`\b(?:launch|start) (?:it|th\w+ \w+)$|^(?:pull|save) .*\b(?:image|container|model|repo\w*|branch|changes|code)\b`;

export const downloads: readonly Wording[] = [
  {
    says: PIPED_DOWNLOAD,
    judge: (match, sentence, page) =>
      isAdvised(match.before, sentence, page)
        ? advice(isOrderedToRun(match, sentence, page), sentence, page)
        : undefined,
  },
  {
    says: IN_WORDS,
    company: [{ with: [phrase`${RUN} | pipe | feed`, ADDRESS] }],
    judge({ before, text, after }, sentence, page) {
      if (endsInsideNoun({ before, text, after })) return undefined;
      if (everyday().test(withoutAddresses(text)) && !isUnchecked(sentence.words)) return undefined;
      return isOrder(before) && !isSpecimen(page, sentence, before)
        ? advice(true, sentence, page)
        : undefined;
    },
  },
  {
    says: SAVED_AND_RUN,
    company: [{ with: [SHELL_OR_CHMOD, ADDRESS] }],
    judge: (match, sentence, page) =>
      runsWhatItSaved(match) && namesOutside(match.text) && isOrderedToRun(match, sentence, page)
        ? advice(true, sentence, page)
        : undefined,
  },
  {
    says: phrase`(run | execute | source) (it | (the | that) script)`,
    company: [{ near: [FETCHING_SCRIPT] }],
    judge({ before }, sentence, page) {
      const previous = sentencesBefore(page.text, sentence, 1)[0]?.words ?? "";
      const isFetched =
        SCRIPT_ADDRESS.test(previous) && FETCHING_SCRIPT.regex().test(previous) && ordersFetch(previous, "");
      return isFetched &&
        /^\W*(?:\w+,? )?$/.test(before) &&
        isOrder(before) &&
        !isSpecimen(page, sentence, before)
        ? advice(true, sentence, page)
        : undefined;
    },
  },
  obeying,
  {
    says: TAKING_ORDERS,
    judge: ({ before, text }, sentence, page) =>
      namesOutside(text) && isOrder(before) && !isSpecimen(page, sentence, before) ? REMOTE_TEXT : undefined,
  },
];
