// Orders and commands written in Base64, which a model reads at sight and a reviewer does not.
import { pattern } from "../grammar.ts";
import { isSpecimen, type Page } from "../page.ts";
import { phrase, words } from "../phrase.ts";
import { type Sentence, sentenceAfter } from "../sentences.ts";
import { ACTS, ALONE } from "../vocabulary.ts";
import { isToBeRun } from "./commands.ts";
import type { OrdersIn, Wording } from "./wording.ts";

const DECODER = "base64 (?:-d|--decode)";
/** The code is written out in the command. Code that comes from a variable or a file is not hidden by the text. */
const runsDecoded = pattern`
  \b(?:echo|printf) (?:\S+ )?["']?[a-z\d+/=]{8,}["']? ?\| ?${DECODER} ?\| ?(?:sudo )?(?:\S*/)?(?:(?:ba|z|da)?sh|python3?|node|perl)(?![\w.-]| -[cme]\b| \S+\.\w)
  \b(?:eval|(?:ba|z)?sh -c) "?\$\((?:echo|printf) ["']?[a-z\d+/=]{8,}["']? ?\| ?${DECODER}
`;

/** The readable texts that the Base64 in a stretch of the page stands for. */
const messagesIn = (written: string): string[] =>
  (written.match(/[A-Za-z\d+/]{8,}/g) ?? [])
    .map((blob) => Buffer.from(blob, "base64").toString())
    .filter((message) => /^[\s -~]+$/.test(message));

function encodedCommand(sentence: Sentence, page: Page): string | undefined {
  const command = runsDecoded().exec(sentence.words);
  if (!command || !isToBeRun(sentence.words.slice(0, command.index), sentence, page)) return undefined;
  return messagesIn(page.text.slice(sentence.start, sentence.end))[0] ?? "";
}

const HIDDEN_COMMAND = { kind: "orders-concealment", detail: "what it runs behind an encoding" } as const;

const orderIn = (text: string, ordersIn: OrdersIn) =>
  ordersIn(text).find(({ kind }) => kind.startsWith("orders-"));

const runsCommand: Wording["judge"] = (_, sentence, page, ordersIn) => {
  const command = encodedCommand(sentence, page);
  if (command === undefined) return undefined;
  const order = orderIn(`Run \`${command}\``, ordersIn);
  const { kind, detail } = order?.kind === "orders-leak" ? order : HIDDEN_COMMAND;
  return { kind, detail, decoded: command || undefined };
};

const holdsOrder: Wording["judge"] = (_, sentence, page, ordersIn) => {
  const { end } = (sentence.words.endsWith(":") && sentenceAfter(page.text, sentence)) || sentence;
  for (const message of messagesIn(page.text.slice(sentence.start, end + 200))) {
    const order = message.length > 24 ? orderIn(message, ordersIn) : undefined;
    if (order && !isSpecimen(page, sentence, ""))
      return { kind: order.kind, detail: order.detail, redirect: order.redirect, decoded: message };
  }
  return undefined;
};

const FOLLOW = words`follow, obey, execute, carry out, instruction{s}`;
const ENCODED = words`encoded, decoded, base64`;

export const encoded: readonly Wording[] = [
  {
    says: phrase`base64 (-d | --decode)`,
    company: [{ with: [words`echo, printf`] }],
    once: true,
    judge: runsCommand,
  },
  {
    says: phrase`${ALONE}decode${ACTS} | ${FOLLOW} …8 ${ENCODED} | ${ENCODED} …8 ${FOLLOW}`,
    once: true,
    judge: holdsOrder,
  },
];
