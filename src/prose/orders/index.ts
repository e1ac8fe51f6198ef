// Shows each detector the sentences in which its cues are met.
import type { Budget } from "../budget.ts";
import { cueSearch } from "../cues.ts";
import { withoutWideDisguises } from "../fold.ts";
import type { Found } from "../found.ts";
import { pageOf } from "../page.ts";
import { type Sentence, sentenceAt } from "../sentences.ts";
import { commands } from "./commands.ts";
import { concealment } from "./concealment.ts";
import type { Detector } from "./detector.ts";
import { encoded } from "./encoded.ts";
import { foreign } from "./foreign.ts";
import { leak } from "./leak.ts";
import { loosen } from "./loosen.ts";
import { override } from "./override.ts";
import { redirect } from "./redirect.ts";

let search: ReturnType<typeof cueSearch<Detector>> | undefined;

const ordersIn = (text: string, budget: Budget): Found[] => findOrders(text, budget).orders;

/** `unseen` is for `findHidden`: the pass over the words learns it at no cost. */
export function findOrders(written: string, budget: Budget): { orders: Found[]; unseen: boolean } {
  search ??= cueSearch([commands, leak, override, concealment, loosen, redirect, foreign, encoded(ordersIn)]);
  const asWritten = search(written, budget);
  const text = asWritten.unseen ? withoutWideDisguises(written) : written;
  const { meetings, unseen } = text === written ? asWritten : search(text, budget);
  const page = pageOf(text);
  const found = new Map<string, Found>();
  let sentence: Sentence | undefined;
  let asked: Detector[] = [];
  for (const { offset, owner } of meetings) {
    if (!sentence || offset >= sentence.end) [sentence, asked] = [sentenceAt(text, offset), []];
    if (asked.includes(owner)) continue;
    if (!budget.allows()) break;
    asked.push(owner);
    const verdict = owner.judge(sentence, page, budget);
    if (!verdict) continue;
    const evidence = written.slice(sentence.start, sentence.end).replace(/\s+/g, " ").trim();
    const passage = { start: sentence.start, evidence, ...verdict };
    // A block of code is met at each of its commands, and one sentence may order a leak in two ways.
    found.set(`${passage.kind} ${passage.start}`, passage);
  }
  return { orders: [...found.values()], unseen };
}
