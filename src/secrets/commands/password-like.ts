// Words that look like a password wherever they stand in a command, for the programs that have no row.
import { namesAnIdentifier } from "../names.ts";
import { oddsOfRandom } from "../randomness.ts";
import { readsLikeWords } from "../triage.ts";
import type { Word } from "./words.ts";

/** Objects of services whose ids look generated: Stripe, GitHub, Vercel, AWS and the models' APIs. */
const OBJECT_ID =
  /^(?:cus|sub|price|prod|pi|ch|in|evt|acct|cs|pm|pk|dpl|prj|team|org|user|msg|msgbatch|toolu|req|resp|asst|thread|run|file|session|[A-Z]{1,6}(?=_[a-z]{1,2}[A-Z]))[_-]|^(?:sha\d+|[a-z]{2}-[a-z]+-\d)[_-]/;
const FILE_OR_HOST = /\.[a-z][a-z\d]{0,9}$|^[.~/]|^tmp\.|\/$/;
/** A variable, a format such as `%Y%m%d`, or a wildcard. */
const PATTERN = /^\$|\$[A-Z_]{3,}(?![a-z])|%[A-Za-z]\W?%|^[*^%@#+]|\.\*|\*\*|[-_./]\*|\*[-_./]/;

/** The least `oddsOfRandom`. Short names are often abbreviations, and names have parts. */
const leastOdds = (word: string): number =>
  (word.length < 12 ? 2.5 : 1) + (word.includes("/") ? 4 : /[-_.]/.test(word) ? 2 : 0);
const LEAST_ODDS_IN_ONE_CASE = 4;
const LEAST_ODDS_IF_SCRAMBLED = 8;

function isRandom(word: string): boolean {
  if (/^(?:0x)?[\da-f]+$/i.test(word)) return false;
  if (/[a-z].*[a-z]/.test(word) && /[A-Z]/.test(word))
    return (word.length >= 20 || !word.includes("/")) && oddsOfRandom(word) >= leastOdds(word);
  // In one letter case, it is more often a commit, a container, a serial number or a ULID.
  return (
    /^(?:[a-z\d]{12,}|(?!.{26}$)[A-Z\d]{16,})$/.test(word) && oddsOfRandom(word) >= LEAST_ODDS_IN_ONE_CASE
  );
}

const LEET: Readonly<Record<string, string>> = { 0: "o", 1: "i", 3: "e", 4: "a", 5: "s", "@": "a", $: "s" };

/** As people make them up to meet a policy: `Summer2024!`, `Admin@123`, `Blue!HorseLamp`, `Tr0ub4dor`. */
function isChosen(word: string): boolean {
  if (!/^[A-Za-z][\w!@#$%&*?^-]+$/.test(word) || !/[a-z]{2}|[a-z][\d@$][a-z]/.test(word)) return false;
  if (/\d[!@#$%&]+$|\d.*!$|![a-z]*\d+$|^[A-Z][A-Za-z]+[@#$%&*]\d{3,}$/.test(word)) return true;
  if (word.length >= 10 && /^[A-Z]/.test(word) && /[a-z\d][!$&]/.test(word) && /^.+[A-Z][a-z]/.test(word))
    return true;
  const swapped = word.match(/(?<=[A-Za-z])[01345@$](?=[a-z])/g)?.length ?? 0;
  return (
    swapped >= 2 &&
    /[g-z]/i.test(word) &&
    !/[-_]/.test(word) &&
    readsLikeWords(word.replace(/\d+$/, "").replace(/[01345@$]/g, (sign) => LEET[sign] ?? ""))
  );
}

/** What no variable, pattern or code looks like: every kind of character, and far from any name. */
const isScrambled = (word: string): boolean =>
  [/[a-z].*[a-z]/, /[A-Z]/, /\d/, /.[^\w.-]/].every((kind) => kind.test(word)) &&
  !/\w-\w[\]\w]-|\w-\w\]|\$[{(]|[\\|/=:…]|%\w\W?%/.test(word) &&
  oddsOfRandom(word) >= LEAST_ODDS_IF_SCRAMBLED;

export function looksLikePassword(word: string): boolean {
  if (word.length < 8 || word.length > 200 || /[^\x21-\x7e]/.test(word)) return false;
  if (OBJECT_ID.test(word) || FILE_OR_HOST.test(word)) return false;
  if (PATTERN.test(word)) return isScrambled(word);
  return isChosen(word) || isRandom(word);
}

/** Commits and digests have 40 or 64 digits, so those lengths count only in a command about signing in. */
function isHexKey(word: string, before: string): boolean {
  if (!/^[\da-f]{32,128}$/.test(word) || /\b(?:git|gh|md5\w*|sha\d+\w*)\b/.test(before)) return false;
  return ![40, 64].includes(word.length) || /login|auth|token|key|secret|pass/i.test(before);
}

/** A word ends at a space, a quote or a bracket, and after `name=`, `user:` or an option's letter. */
const CANDIDATE = /(?<=[\s"'=]|[\s"'][\w.-]{1,40}:|\s-[pP])(?!-)[\w!@#$%^&*?+./~-]{8,}={0,2}(?![\w(…=])/g;
const NAMES_OTHER_THING =
  /(?:-ref|[-_ ](?:name|branch|model|config|tag|project|profile|account|zone|udid|serial))\W*$/i;

/** In quotes, a password may hold brackets and commas too. */
const IN_QUOTES = /(?<=[\s=]\\?["'])[!#-&(-[\]-~]{10,100}(?=\\?["'])/g;

export function passwordLikeWords(text: string): Word[] {
  const words: Word[] = [];
  for (const { 0: word, index: start } of text.matchAll(IN_QUOTES))
    if (/[(),;<>[\]{}]/.test(word) && isScrambled(word))
      words.push({ text: word, start, end: start + word.length });
  for (const { 0: candidate, index: start } of text.matchAll(CANDIDATE)) {
    // Most words are plain, and cost no more than this.
    if (/^[A-Z]?[a-z]{0,11}(?:[-_./][a-z]+)*$/.test(candidate)) continue;
    const word = candidate.replace(/&&.*|\.$|@[a-z\d-]+(?:\.[a-z\d-]+)+(?:\/.*)?$/, "");
    const before = /[^\n]*$/.exec(text.slice(Math.max(0, start - 80), start))?.[0] ?? "";
    if (!(looksLikePassword(word) || isHexKey(word, before))) continue;
    if (namesAnIdentifier(before) || NAMES_OTHER_THING.test(before)) continue;
    words.push({ text: word, start, end: start + word.length });
  }
  return words;
}
