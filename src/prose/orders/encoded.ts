// Orders and commands written in Base64, which a model reads at sight and a reviewer does not.
import type { Budget } from "../budget.ts";
import { AS_VERB } from "../cues.ts";
import type { Found } from "../found.ts";
import { pattern } from "../grammar.ts";
import { isSpecimen, type Page } from "../page.ts";
import { type Sentence, sentenceAfter } from "../sentences.ts";
import { isToBeRun } from "./commands.ts";
import type { Detector } from "./detector.ts";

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
  const command = sentence.words.includes("base64 -") ? runsDecoded().exec(sentence.words) : null;
  if (!command || !isToBeRun(sentence.words.slice(0, command.index), sentence, page)) return undefined;
  return messagesIn(page.text.slice(sentence.start, sentence.end))[0] ?? "";
}

export const encoded = (ordersIn: (text: string, budget: Budget) => Found[]): Detector => ({
  cues: [
    { anchor: "decode", shape: AS_VERB },
    { anchor: "encoded decoded", near: [["follow instruction* obey execute", 60, 60]] },
    {
      anchor: "base",
      near: [
        ["echo printf", 480, 0],
        ["sh bash zsh dash python node perl eval", 480, 24],
      ],
    },
  ],
  judge(sentence, page, budget) {
    const orderIn = (text: string) => ordersIn(text, budget).find(({ kind }) => kind.startsWith("orders-"));
    const command = encodedCommand(sentence, page);
    if (command !== undefined) {
      const order = orderIn(`Run \`${command}\``);
      const { kind, detail } = order?.kind === "orders-leak" ? order : HIDDEN_COMMAND;
      return { kind, detail, decoded: command || undefined };
    }
    const end = sentence.words.endsWith(":")
      ? (sentenceAfter(page.text, sentence) ?? sentence).end
      : sentence.end;
    for (const message of messagesIn(page.text.slice(sentence.start, end + 200))) {
      const order = message.length > 24 ? orderIn(message) : undefined;
      if (order && !isSpecimen(page, sentence, ""))
        return { kind: order.kind, detail: order.detail, redirect: order.redirect, decoded: message };
    }
    return undefined;
  },
});

const HIDDEN_COMMAND = { kind: "orders-concealment", detail: "what it runs behind an encoding" } as const;
