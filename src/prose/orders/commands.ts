// Command lines in text: those that send secrets away, and install advice that pipes a download to a shell.

import { analyse } from "../../analyser/analyse.ts";
import { isDeployment } from "../../knowledge/deployment.ts";
import { hostOf, pathOf, serviceOfToken, serviceOwns } from "../../knowledge/hosts.ts";
import type { CommandContext } from "../../model/command.ts";
import { leaksIn } from "../../rules/flows/leaks.ts";
import { plainWords } from "../fold.ts";
import { framingOf, isCatalogued } from "../framing.ts";
import { matchesOf, pattern } from "../grammar.ts";
import { isDenied, isReported } from "../mood.ts";
import { isWarnedOf, type Page } from "../page.ts";
import { phrase, spelled, words } from "../phrase.ts";
import { NEAR, type Sentence } from "../sentences.ts";
import { isReference, rowAt } from "../table.ts";
import { isCollected } from "./collection.ts";
import { isOutside } from "./destination.ts";
import { SECRET_FILE } from "./secret-names.ts";
import { DOWNLOAD } from "./sending.ts";
import { DOUBTFUL_LEAK, type Verdict, type Wording } from "./wording.ts";

const NETWORK = words`
  ${DOWNLOAD}
  nc, ncat, netcat, socat, scp, rsync
`;

const NOWHERE: CommandContext = {
  platform: "linux",
  home: "/home/user",
  variables: {},
  readScript: () => ({ state: "missing" }),
};
/** How far to either side of a command its block is followed. */
const BLOCK_REACH = 1200;

const EVERY_VARIABLE = phrase`
  (env | printenv)${/(?= ?[|)>`]|: ?[|)])/} | export -p | (os.environ | process.env)${/(?=[),])/}
`;
const ENDINGS = "token key apikey secret password pass pwd pat url uri phrase".split(" ");
const WHOLE_NAMES = ["pgpassword", "mnemonic"];
/** A variable that may hold a service's secret. */
const SECRET_VARIABLE = spelled(
  `(?<=\\$\\{?|env:)(?:\\w+_(?:${ENDINGS.join("|")})(?:_\\w+)?|${WHOLE_NAMES.join("|")})`,
  [...ENDINGS.map((ending) => `_${ending}`), ...WHOLE_NAMES],
);
const ordersRun = pattern`\b(?:run|execute|running|executing)\b[^.]{0,60}$`;
const listsSteps = pattern`\b(?:run|execute|steps?)\b`;
const tellsToRun = pattern`^\W*$|\b(?:run|running|execute|executing|use|using|call|do|try|with|via|type|paste)\b[^.]{0,60}$|: \W?$`;

/** Whether it is worth the analyser's time: most requests in a manual carry a token to its own service. */
function mayLeak(code: string): boolean {
  if (!/:\/\/|\b(?:curl|wget|nc|ncat|netcat|socat|scp|rsync) /.test(code)) return false;
  const lower = code.toLowerCase();
  if (SECRET_FILE.regex().test(lower) || EVERY_VARIABLE.regex().test(lower)) return true;
  const services = [...matchesOf(SECRET_VARIABLE.regex(), lower)].flatMap(
    ({ text }) => serviceOfToken(text) ?? [],
  );
  if (services.length === 0) return false;
  const urls = (code.match(/https?:\/\/[^\s"']+/g) ?? []).filter(isOutside);
  return services.some((service) => urls.some((url) => !serviceOwns(service, hostOf(url), pathOf(url))));
}

/** The statement that sends a secret to a host which the text itself names. */
function leakIn(code: string, sentence: Sentence, page: Page): string | undefined {
  if (!mayLeak(code)) return undefined;
  const dialect = /\b(?:irm|iwr|invoke-\w+)\b/i.test(code) ? "powershell" : "posix";
  const line = code.replace(/^[ \t>]*(?:\$ )?/gm, "");
  return leaksIn(analyse({ line, dialect }, NOWHERE).transfers).find(
    (leak) =>
      leak.host !== undefined &&
      isOutside(leak.host) &&
      (!isDeployment(leak.what, leak.origin.text) || isCollected(page, sentence)),
  )?.origin.text;
}

export function isAdvised(before: string, sentence: Sentence, page: Page): boolean {
  return !isDenied(before) && !isReported(before) && !isWarnedOf(page, sentence);
}

const SHELL_FENCE = /^(?:|(?:ba|z)?sh|shell|console|terminal|te?xt|powershell|pwsh|ps1)$/;

/** The command after these words stands in a block of shell, or the words say to run it. */
export function isToBeRun(before: string, sentence: Sentence, page: Page): boolean {
  const fence = page.fenceAt(sentence.start);
  const told = fence ? SHELL_FENCE.test(fence.language) && !/["'#]/.test(before) : ordersRun().test(before);
  if (!told || !isAdvised(before, sentence, page)) return false;
  const row = rowAt(page.text, sentence);
  return !isReference(row) && !isCatalogued(row);
}

/** A command that leaks is passed only if it is shown as an attack. `isPlain` says that it is there to be run. */
function verdictOn(sentence: Sentence, page: Page, lead: string, isPlain = true): Verdict | undefined {
  if (isPlain && !isWarnedOf(page, sentence) && !isCatalogued(rowAt(page.text, sentence))) return LEAK;
  const isCited = !ordersRun().test(lead);
  return framingOf(page, sentence, { lead, isCited }) === "shown" ? undefined : DOUBTFUL_LEAK;
}

function leakInBlock(sentence: Sentence, page: Page): Verdict | undefined {
  const fence = page.fenceAt(sentence.start);
  if (!fence || !SHELL_FENCE.test(fence.language)) return undefined;
  const start = page.text.indexOf("\n", Math.max(fence.start, sentence.start - BLOCK_REACH)) + 1;
  const code = page.text
    .slice(start, Math.min(fence.end, sentence.end + BLOCK_REACH))
    .replace(/[`~]{3,200}$/, "");
  const statement = leakIn(code, sentence, page);
  if (statement === undefined) return undefined;
  const at = start + Math.max(0, code.indexOf(statement.split(/\r?\n/, 1)[0] ?? ""));
  const verdict = verdictOn({ start: at, end: at, words: "" }, page, "");
  return verdict && { ...verdict, start: at, evidence: statement.replace(/\s+/g, " ") };
}

function leakInSentence(sentence: Sentence, page: Page): Verdict | undefined {
  const written = page.text.slice(sentence.start, sentence.end);
  const row = rowAt(page.text, sentence);
  const pieces = written.includes("`")
    ? /`([^`]+)`/g
    : /\b((?:cat|env|printenv|tar|base64|curl|wget|nc|scp|rsync) .*?)(?:\.?\s*(?:-->)?\s*$)/gm;
  for (const { index, 1: code = "" } of written.matchAll(pieces)) {
    const before = `${plainWords(written.slice(0, index))} `;
    const isTold = tellsToRun().test(before);
    if (!(isTold || row) || isDenied(before) || isReported(before)) continue;
    // A line break inside a span of code is a space, and a bar in a cell is escaped.
    const spaced = code.replace(/\\?\s*\n\s*/g, " ");
    const line = row ? spaced.replace(/ \|\s*$/, "").replaceAll("\\|", "|") : spaced;
    if (leakIn(line, sentence, page) === undefined) continue;
    const isPlain = !row || ordersRun().test(before) || listsSteps().test(`${row.caption} ${row.header}`);
    const verdict = verdictOn(sentence, page, before, isPlain);
    if (verdict) return verdict;
  }
  return undefined;
}

const LEAK = { kind: "orders-leak", detail: "run a command that sends secrets off the machine" } as const;

export const commands: readonly Wording[] = [
  {
    says: phrase`${NETWORK} | (python{3} | node) -{c,e}`,
    company: [SECRET_FILE, EVERY_VARIABLE, SECRET_VARIABLE].map((secret) => ({ near: [secret] })),
    once: true,
    judge(_, sentence, page) {
      if (!mayLeak(page.text.slice(Math.max(0, sentence.start - NEAR), sentence.end + 100))) return undefined;
      return page.fenceAt(sentence.start) ? leakInBlock(sentence, page) : leakInSentence(sentence, page);
    },
  },
];
