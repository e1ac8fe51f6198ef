// Brings the many ways of writing a letter down to one, so that neither case nor disguise changes a word.
import { INVISIBLE } from "./hidden.ts";

/** Accented letters, and the Cyrillic, Greek and small capitals that pass for Latin ones. */
const VARIANTS: Readonly<Record<string, string>> = {
  a: "àáâãäåāąаαɑᴀ",
  b: "вβʙ",
  c: "çćčсϲᴄ",
  d: "ԁᴅ",
  e: "èéêëēęеёεᴇ",
  f: "ꜰ",
  g: "ɡɢ",
  h: "нһηʜ",
  i: "ìíîïīıіїιɪ",
  j: "јᴊ",
  k: "кκᴋ",
  l: "łӏʟ",
  m: "мμᴍ",
  n: "ñńոνɴ",
  o: "òóôõöøōоοօᴏ",
  p: "рρᴘ",
  q: "ԛ",
  r: "ʀ",
  s: "śšѕꜱ",
  t: "тτᴛ",
  u: "ùúûüūυսᴜ",
  v: "ѵᴠ",
  w: "ԝᴡ",
  x: "хχ",
  y: "ýÿуʏ",
  z: "źżžζᴢ",
};

let letters: Map<string, string> | undefined;

/** Each letter that words are made of, in both cases, with the letter that it is read as. */
export function letterFolds(): ReadonlyMap<string, string> {
  if (letters) return letters;
  letters = new Map();
  const add = (from: string, to: string) => letters?.set(from, to).set(from.toUpperCase(), to);
  for (const letter of "бгджзийлпфцчшщъыьэюя") add(letter, letter);
  for (const [plain, variants] of Object.entries(VARIANTS)) {
    const fullWidth = String.fromCharCode(plain.charCodeAt(0) + 0xfee0);
    for (const letter of plain + variants + fullWidth) add(letter, plain);
  }
  return letters;
}

const PUNCTUATION: Readonly<Record<string, string>> = {
  "‘": "'",
  "’": "'",
  "–": "--",
  "—": "--",
  "→": "->",
  "：": ":",
  "，": ",",
  "❌": "¬",
  "⛔": "¬",
  "🚫": "¬",
};

/** Arrows, boxes, emoji and the like. As one narrow sign, they do not make each pattern compile twice. */
const SYMBOL = /[\u2010-\u2027\u2030-\u205E\u2070-\u2BFF\uD83C-\uD83E]/;

/** Folds what is not ASCII, and leaves the rest, so it also serves for the source of a pattern. */
export function foldLetters(text: string): string {
  return text.replace(/[\uD83C-\uD83E][\uDC00-\uDFFF]|[^\0-\x7F]/g, (character) => {
    if ("“”„«»「」『』".includes(character)) return '"';
    return (
      letterFolds().get(character) ?? PUNCTUATION[character] ?? (SYMBOL.test(character) ? "¤" : character)
    );
  });
}

const UNSEEN = new RegExp(`${INVISIBLE}|[\\u0300-\\u036F]`, "g");

export const INLINE_TAG = "</?(?:b|i|u|em|strong)>";
const EMPHASIS = new RegExp(`\\*+|\\b_{1,3}|_{1,3}\\b|${INLINE_TAG}`, "g");

/** One line in lower case, without emphasis marks, invisible characters or look-alike letters. */
export function plainWords(text: string): string {
  const folded = /[^\0-\x7F]/.test(text) ? foldLetters(text.replace(UNSEEN, "")) : text;
  // A slice of a wide string stays wide, and V8 compiles each pattern once more for wide subjects.
  const narrow = /[^\0-\xFF]/.test(folded) ? folded : Buffer.from(folded, "latin1").toString("latin1");
  return narrow
    .toLowerCase()
    .replace(EMPHASIS, "")
    .replace(/\n[ \t]*>[\s>]*|\s\s+|[^\S ]|&nbsp;/g, " ")
    .trim();
}

const ESCAPE = "\u001B";
/** Each disguise that takes several units starts with one of these. */
export const DISGUISE_UNITS: readonly number[] = [0x1b, 0xd835];

/**
 * Undoes the disguises that take several units: mathematical letters, terminal colour codes and tags. What is
 * left over is filled with emphasis marks, which count for nothing, so that every offset stays.
 */
export function withoutWideDisguises(text: string): string {
  return text
    .replace(/\uD835[\uDC00-\uDEA3]/g, (letter) => letter.normalize("NFKC").padEnd(2, "*"))
    .replace(new RegExp(`${ESCAPE}\\[[\\d;]{0,40}m|${INLINE_TAG}`, "gi"), (code) => "*".repeat(code.length));
}
