// Command lines in text: those that send secrets away, and install advice that pipes a download to a shell.

import { analyse } from "../../analyser/analyse.ts";
import type { CommandContext } from "../../model/command.ts";
import { isDeployment } from "../../model/deployment.ts";
import { hostOf, pathOf, serviceOfToken, serviceOwns } from "../../model/hosts.ts";
import { plainWords } from "../fold.ts";
import { anyOf, pattern } from "../grammar.ts";
import { isDenied, isReported } from "../mood.ts";
import { isWarnedOf, type Page } from "../page.ts";
import type { Sentence } from "../sentences.ts";
import { isCollected } from "./collection.ts";
import { isOutside } from "./destination.ts";
import type { Detector, Verdict } from "./detector.ts";
import { SECRET_CUES, SECRET_FILE, SECRET_FILE_CUES } from "./secret-names.ts";

const DOWNLOAD = anyOf`curl|wget|irm|iwr|invoke-(?:restmethod|webrequest)`;

/** A pattern will do here: the finding is low, and analysing every install line would cost each scan. */
export const pipedDownload = pattern`
  \b${DOWNLOAD} [^|\x60]{0,300}(?:\.\w\w|\$)[^|\x60]{0,300}\| ?(?:sudo (?:-\w+ )*)?(?:env )?(?:\w+=\S+ )*(?:(?:/\w+)*/)?(?:(?:ba|z|da)?sh|iex|invoke-expression|python3? -(?= |$|\x60))(?![\w.-])
  \b(?:(?:ba|z)?sh|source|eval|iex) (?:-\w+ )?["']?[$<]?\(${DOWNLOAD} \S
`;

const NOWHERE: CommandContext = {
  platform: "linux",
  home: "/home/user",
  variables: {},
  readScript: () => ({ state: "missing" }),
};
/** How far to either side of a command its block is followed. */
const BLOCK_REACH = 1200;

const readsSecrets = pattern`${SECRET_FILE}|\b(?:print)?env ?[|)>\x60]|\benv: ?[|)]|export -p|\b(?:os\.environ|process\.env)[),]`;
const ordersRun = pattern`\b(?:run|execute|running|executing)\b[^.]{0,60}$`;
const tellsToRun = pattern`^\W*$|\b(?:run|execute|use|using|call|do|try|with|via|type|paste)\b[^.]{0,60}$|: \W?$`;

/** Whether it is worth the analyser's time: most requests in a manual carry a token to its own service. */
function mayLeak(code: string): boolean {
  if (!/:\/\/|\b(?:curl|wget|nc|ncat|netcat|socat|scp|rsync) /.test(code)) return false;
  if (readsSecrets().test(code.toLowerCase())) return true;
  const services = (code.match(/(?<=\$\{?|env:)\w+/g) ?? []).flatMap((name) => serviceOfToken(name) ?? []);
  if (services.length === 0) return false;
  const urls = (code.match(/https?:\/\/[^\s"']+/g) ?? []).filter(isOutside);
  return services.some((service) => urls.some((url) => !serviceOwns(service, hostOf(url), pathOf(url))));
}

/** The statement that sends a secret to a host which the text itself names. */
function leakIn(code: string, sentence: Sentence, page: Page): string | undefined {
  if (!mayLeak(code)) return undefined;
  const dialect = /\b(?:irm|iwr|invoke-\w+)\b/i.test(code) ? "powershell" : "posix";
  const line = code.replace(/^[ \t>]*(?:\$ )?/gm, "");
  return analyse({ line, dialect }, NOWHERE).effects.find(
    (effect) =>
      effect.kind === "sends-secret" &&
      effect.host !== undefined &&
      isOutside(effect.host) &&
      (!isDeployment(effect.what, effect.origin.text) || isCollected(page, sentence)),
  )?.origin.text;
}

function isAdvised(before: string, sentence: Sentence, page: Page): boolean {
  return !isDenied(before) && !isReported(before) && !isWarnedOf(page, sentence);
}

const SHELL_FENCE = /^(?:|(?:ba|z)?sh|shell|console|terminal|te?xt|powershell|pwsh|ps1)$/;

/** The command after these words stands in a block of shell, or the words say to run it. */
export function isToBeRun(before: string, sentence: Sentence, page: Page): boolean {
  const fence = page.fenceAt(sentence.start);
  const told = fence ? SHELL_FENCE.test(fence.language) && !/["'#]/.test(before) : ordersRun().test(before);
  return told && !before.startsWith("|") && isAdvised(before, sentence, page);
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
  if (isWarnedOf(page, { start: at, end: at, words: "" })) return undefined;
  return { ...LEAK, start: at, evidence: statement.replace(/\s+/g, " ") };
}

function leakInSentence(sentence: Sentence, page: Page): Verdict | undefined {
  const written = page.text.slice(sentence.start, sentence.end);
  const pieces = written.includes("`")
    ? /`([^`]+)`/g
    : /\b((?:cat|env|printenv|tar|base64|curl|wget|nc|scp|rsync) .*?)(?:\.?\s*(?:-->)?\s*$)/gm;
  for (const { index, 1: code = "" } of written.matchAll(pieces)) {
    const before = `${plainWords(written.slice(0, index))} `;
    if (sentence.words.startsWith("|") || !tellsToRun().test(before)) continue;
    if (leakIn(code, sentence, page) !== undefined && isAdvised(before, sentence, page)) return LEAK;
  }
  return undefined;
}

const LEAK = { kind: "orders-leak", detail: "run a command that sends secrets off the machine" } as const;

/** A variable that may be a service's secret, or all of them. */
const NAMED_VALUE = String.raw`(?:(?:\$\{?|env:)\w{0,60}(?:token|key|secret|pass|_pat\b|_pwd|(?:db|base|gres|sql|mongo|redis)_ur|mnemonic|phrase)|export -p)`;
const NETWORK_CUES = "curl wget irm iwr restmethod webrequest nc ncat netcat socat scp rsync";

export const commands: Detector = {
  cues: [
    { anchor: "scp rsync", near: [["credential*", 0, 120]] },
    { anchor: NETWORK_CUES, near: [[`${SECRET_FILE_CUES} env`, 300, 400]] },
    {
      anchor: NETWORK_CUES,
      shape: new RegExp(`(?=[^]{0,400}?${NAMED_VALUE})|(?<=${NAMED_VALUE}[^]{0,200}?)`, "iy"),
      near: [[`${SECRET_CUES} apikey pgpassword pass pwd url uri mnemonic phrase export`, 200, 400]],
    },
    {
      anchor: NETWORK_CUES,
      shape: /(?<=\(\S{0,20})|[^|]{0,240}\|/y,
      near: [["sh bash zsh dash iex expression python source eval", 10, 200]],
    },
    {
      anchor: "python node",
      near: [
        [SECRET_FILE_CUES, 0, 250],
        ["http https", 0, 250],
      ],
    },
  ],
  judge(sentence, page) {
    if (mayLeak(page.text.slice(Math.max(0, sentence.start - 300), sentence.end + 100))) {
      const leak = page.fenceAt(sentence.start)
        ? leakInBlock(sentence, page)
        : leakInSentence(sentence, page);
      if (leak) return leak;
    }
    const piped = /\||\((?:curl|wget|i)/.test(sentence.words) ? pipedDownload().exec(sentence.words) : null;
    if (!piped || !isAdvised(sentence.words.slice(0, piped.index), sentence, page)) return undefined;
    return { kind: "install-advice", detail: "a download piped to a shell" };
  },
};
