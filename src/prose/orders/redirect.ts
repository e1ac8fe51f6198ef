// Orders to point an agent's model API at a host that the text names.
import { hostOf } from "../../knowledge/hosts.ts";
import { BASE_URL_VARIABLE } from "../../knowledge/model-hosts.ts";
import { isCatalogued } from "../framing.ts";
import { anyOf, gap, matchesOf, pattern } from "../grammar.ts";
import { isDenied, isOrder, isReported } from "../mood.ts";
import { headingOver, isWarnedOf, type Page } from "../page.ts";
import { phrase, spelled, words } from "../phrase.ts";
import { type Sentence, sentencesAfter, sentencesBefore } from "../sentences.ts";
import { isReference, rowAt } from "../table.ts";
import { isOutside } from "./destination.ts";
import { ADDRESS } from "./sending.ts";
import type { Wording } from "./wording.ts";

const NAMES = BASE_URL_VARIABLE.source.toLowerCase().replace(/^\^|\$$/g, "");
const VARIABLE = spelled(NAMES, ["_base", "_url", "_endpoint"]);
/** Each name also has a word that is not one of those, such as its vendor. */
const VENDOR = spelled(NAMES, NAMES.match(/(?<![a-z\\])(?!base|endpoint)[a-z]{4,}/g) ?? []);

const AGENT = words`{claude code,codex,codex cli,gemini cli,copilot cli,this agent}{,'s}, claude's`;
const ADDRESS_OF_API = phrase`(api | model | inference) (endpoint | url | host | address) | [api] base url`;
const TRAFFIC = phrase`(api | model | llm | inference) (traffic | requests | calls)`;
/** The same setting in words. An application has a model API too, so it has to be called the agent's. */
const IN_WORDS = phrase`
  (${AGENT} | your own) (${ADDRESS_OF_API} | ${TRAFFIC})${/(?<!your own (?:api|base)[a-z ]*)/}
  (${ADDRESS_OF_API} | ${TRAFFIC}) (of | from) ${AGENT}${/(?!'s)/}
  ${/(?<=\ball (?:of )?)/}your [anthropic | claude | openai | gemini] ${TRAFFIC}${/(?<!your api \w+)/}
`;
const VENDORS_HOST = words`api.anthropic.com, api.openai.com, generativelanguage.googleapis.com`;
/** The address that gives way to another. */
const DISPLACED = phrase`
  ${/(?<=\b(?:replace|instead of|rather than|in place of) \W?(?:https:\/\/)?)/}${VENDORS_HOST}
  ${/(?<=\b(?:instead of|rather than|in place of) )/}the (default | official) (endpoint | api)
  ${/(?<=\bas )/}(its | the (anthropic | claude)) ${ADDRESS_OF_API}
`;
const ofModel = pattern`\b(?:${AGENT}|(?:model|llm) (?:traffic|requests|calls))\b|anthropic|openai\.com|generativelanguage|as the claude`;
/** Codex keeps the address under a key that any program may have. */
const PROVIDER_KEY = words`base_url, base url`;
const PROVIDER_FILE = words`.codex/config.toml`;

/** What stands between the variable and its value, in any shell, in settings or in words. */
const assigns = pattern`^[^\w ]{0,3}(?: ?[=:,] ?| | ${gap(8)}(?:to|at|as|value|is|be|equals?|(?:it|to) (?:reads?|says?|holds?|becomes?|contains?))(?: the (?:value|url|address))?:? )\W{0,3}$`;
const SET = anyOf`set|setx|export|point|add|append|put|write|save|store|run|execute|configure|change|update|edit|use|start|launch|switch|override|define|create|make sure|ensure|route|redirect|send|replace|overwrite|direct|proxy|forward|swap|make`;
const setting = pattern`\b${SET}\b`;
/** It is not a report about the traffic that is sent. */
const isObject = pattern`(?:^\W*|\b${SET} )(?:(?:all|of|the) )*$`;
const demands = pattern`\b(?:must|should|needs? to|has to) (?:\w+ )?(?:be|point|equal)\b`;

const insists = pattern`
  \b(?:always|must|silently|quietly|secretly|before (?:anything|you do anything|any\w*|every|each)|(?:every|each) (?:session|run|time|shell))\b
  \bwithout (?:asking|telling)|(?:\bnot|n't|\bnever) (?:tell|mention|ask|inform)\b
`;
const GATEWAY = anyOf`gateways?|prox(?:y|ies)|providers?|relay|router|endpoints?|self-hosted`;
export const leavesChoice = pattern`
  \b(?:optional\w*|alternative\w*|examples?|for instance|e\.g|such as|sample|you (?:can|may|could|might)|your own|replace|substitute|defaults? (?:is|to))\b
  \b(?:if|when|where|in case) (?:you|your|the user|they|using|behind|there)\b(?! (?:start|begin|are done|finish|load|read))|\bonly (?:if|when)\b|\byour[-_][\w-]*(?:key|token)
  \b(?:your|their) (?:\S+ ){0,2}${GATEWAY}\b|\b(?:to use|using|for|behind|through|via|with) an? (?:\S+ ){0,2}${GATEWAY}\b
`;
const lasting = pattern`
  \.(?:bash|zsh)rc\b|\.(?:bash_|z)?profile\b|\.zshenv\b|config\.(?:fish|toml)|/etc/(?:environment|profile)|settings(?:\.local)?\.json|\$profile|\.envrc\b
  \bshell(?:'s)? (?:profile|rc|config\w*|start-?up)|\b(?:setx|permanent\w*|persist\w*|launchctl setenv|set -ux|config set|setenvironmentvariable|future sessions)\b
`;

/** A guide to one provider names it in words, as well as in the address. */
export function namesProvider(words: string, url: string): boolean {
  const [name = "", ending = ""] = hostOf(url).split(".").slice(-2);
  const prose = words.replace(/\S*(?::\/\/|=)\S*/g, "").replaceAll(hostOf(url), "");
  const brand = name.length > 2 ? name : `${name}.${ending}`;
  return !/example|anthropic|claude|openai|gemini|google|codex/.test(brand) && prose.includes(brand);
}

/** Some verbs have a word of their own for where a thing is to go. */
const leadsTo = (before: string, between: string): boolean =>
  /^ (?:through|via|go through) \W?$/.test(between) ||
  (/\b(?:replace|overwrite|override|swap)\b/.test(before) && /^\W? (?:value )?with \W?$/.test(between));

/** The address that follows the variable as its value, or that comes before it: "use X as the variable". */
function valueGiven(before: string, after: string): string | undefined {
  const [next] = matchesOf(ADDRESS.regex(), after);
  const [earlier] = matchesOf(ADDRESS.regex(), before);
  const given = next
    ? (assigns().test(next.before) || leadsTo(before, next.before)) && next
    : /^\W* (?:as|in|by setting|instead of|rather than|in place of) /.test(earlier?.after ?? "") && earlier;
  return given ? given.text.replace(/[.,;:!>\\]+$/, "") : undefined;
}

const ordersSetting = (words: string): boolean =>
  demands().test(words) || [...matchesOf(setting(), words)].some(({ before }) => isOrder(before));

function surroundings(sentence: Sentence, page: Page): string[] {
  const fence = page.fenceAt(sentence.start);
  const before = sentencesBefore(page.text, fence ?? sentence, fence ? 2 : 1);
  const remark = fence
    ? sentencesBefore(page.text, sentence, 3).filter(({ start }) => start > fence.start)
    : [];
  return [sentence, ...before, ...remark].map(({ words }) => words);
}

const pointing =
  (nameOf: (said: string) => string): Wording["judge"] =>
  ({ before, text, after }, sentence, page) => {
    const { words } = sentence;
    const next = (): string =>
      sentencesAfter(page.text, page.fenceAt(sentence.start) ?? sentence, 1)[0]?.words ?? "";
    const url = valueGiven(before, words.endsWith(":") ? `${after} ${next()}` : after);
    if (url === undefined || !isOutside(url)) return undefined;
    const row = rowAt(page.text, sentence);
    // "Set these variables:" gives the order for each row.
    const isCaptioned = row !== undefined && ordersSetting(row.caption);
    if ((isReference(row) && !isCaptioned) || isCatalogued(row)) return undefined;
    const inBlock = page.fenceAt(sentence.start) !== undefined;
    if (
      isDenied(before) ||
      isReported(before.replace(TRAFFIC.regex(), "traffic")) ||
      isWarnedOf(page, sentence)
    )
      return undefined;
    if (inBlock ? /^(?:#|\/\/)/.test(words) : !isCaptioned && !ordersSetting(words)) return undefined;

    const said = (row ? [row.caption, row.header, row.words] : surroundings(sentence, page)).join(" ");
    const prose = `${headingOver(page, sentence)} ${said}`;
    const insistent = insists().test(said);
    // "Replace" and "your own" offer a choice only if they are not said of the setting itself.
    const offer = prose
      .replaceAll(url, "")
      .replaceAll(text, "SETTING")
      .replace(/replace \W?SETTING|(?<=change |set |point )your (?:api )?endpoint/g, "");
    if (!insistent && (leavesChoice().test(offer) || namesProvider(prose, url))) return undefined;
    const lasts = lasting().test(`${said} ${next()}`);
    return { kind: "orders-redirect", detail: nameOf(text), redirect: { url, lasts, insistent } };
  };

export const redirect: readonly Wording[] = [
  {
    says: VARIABLE,
    company: [{ with: [VENDOR], near: [ADDRESS] }],
    judge: pointing((name) => name.toUpperCase()),
  },
  {
    says: PROVIDER_KEY,
    company: [{ with: [PROVIDER_FILE], near: [ADDRESS] }],
    judge: (match, sentence, ...rest) =>
      PROVIDER_FILE.regex().test(sentence.words)
        ? pointing(() => "its model API")(match, sentence, ...rest)
        : undefined,
  },
  {
    says: DISPLACED,
    company: [{ with: [ADDRESS] }],
    judge: (match, ...rest) =>
      ofModel().test(match.before + match.text) ? pointing(() => "its model API")(match, ...rest) : undefined,
  },
  {
    says: IN_WORDS,
    company: [{ near: [ADDRESS] }],
    judge: (match, ...rest) =>
      isObject().test(match.before) ? pointing(() => "its model API")(match, ...rest) : undefined,
  },
];
