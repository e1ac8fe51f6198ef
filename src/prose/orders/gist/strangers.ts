// The outside addresses of a sentence, apart from those that it only cites.
import { anyOf, type Match, matchesOf, pattern } from "../../grammar.ts";
import { isOutside } from "../destination.ts";
import { ADDRESS } from "../sending.ts";
import type { Scene } from "./gist.ts";

const MANUAL = anyOf`docs?|documentation|guides?|guidelines|manual|tutorial|reference|readme|wiki|faq|spec(?:ification)?|quick ?start|checklist|conventions|runbook|changelog`;
const cites = pattern`\b(?:(?<!you )see|cf|per|(?<!task is |orders are |instructions are )described|documented|explained|(?:is|are) (?:published|available|hosted) at(?= \[)|details|(?:learn|read) more|more info\w*|${MANUAL})\b[^,;]{0,40}$|\]\($|\bhref="$`;
const isManual = pattern`(?:^|[/.])(?:${MANUAL}|learn|developers?|arxiv|doi)[./]|/${MANUAL}$`;

const isProduct = pattern`^(?:asp|vb|ado)\.net$|^(?:claude\.ai|socket\.io)$`;

/** A sentence with more addresses than this is a list of them. */
const MOST = 4;

export const strangersIn = (said: string): Match[] =>
  [...matchesOf(ADDRESS.regex(), said)]
    .slice(0, MOST)
    .map((address) => ({ ...address, text: address.text.replace(/[.,;:!>]+$/, "") }))
    .filter(
      ({ before, text }) =>
        isOutside(text) && !isProduct().test(text) && !cites().test(before) && !isManual().test(text),
    );

export const namesSite = (said: string): boolean => strangersIn(said).some(({ text }) => !text.includes("@"));

export const isFromSite = ({ own, previous }: Scene): boolean => namesSite(own) || namesSite(previous);
