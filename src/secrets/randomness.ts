// Tells generated text from names, by which character follows which.

/** For each letter from a to z, the letters that often follow it in English words and in code. */
const FOLLOWERS = (
  "bcdfgiklmnprstuvwxy aeijlorsuy acehiklortuy adeilorsuy abcdefgilmnpqrstvwxy aefilortu aeghilnorsu aeiortu " +
  "abcdefglmnoprstvxz aeosu aeins adeilostuy abeimopsu acdefgiklnostuvy abcdfgiklmnoprstuvw adehiloprstu u " +
  "acdegiklmnorstuvy acehiklopstuy acehiloprstuy abcdegilmnprst aeio aehinors aceipt elmnops aeio"
).split(" ");

/** Whether the letter at `at`, in lower-case text, often follows the one before it. */
export const isCommonPair = (letters: string, at: number): boolean =>
  FOLLOWERS[letters.charCodeAt(at - 1) - 97]?.includes(letters.charAt(at)) ?? false;

type Kind = "lower" | "upper" | "digit" | "separator" | "symbol";

function kindOf(character: string): Kind {
  if (/[a-z]/.test(character)) return "lower";
  if (/[A-Z]/.test(character)) return "upper";
  if (/\d/.test(character)) return "digit";
  return /[-_./]/.test(character) ? "separator" : "symbol";
}

/** Each is the logarithm of how much more often random text takes that step than a name does. */
const STEPS: Readonly<Record<Kind, Readonly<Record<Kind, number>>>> = {
  lower: { lower: -0.6, upper: 1.2, digit: 1.5, separator: -1.5, symbol: 1.5 },
  upper: { lower: -0.5, upper: 0.5, digit: 1.2, separator: -1.5, symbol: 1.5 },
  digit: { lower: 1.2, upper: 0.8, digit: -1, separator: -1.5, symbol: 1 },
  separator: { lower: -0.3, upper: 0, digit: -0.5, separator: -1, symbol: 0 },
  symbol: { lower: 0, upper: 0.3, digit: 0, separator: 0, symbol: 0 },
};
const [COMMON_PAIR, RARE_PAIR, RARE_LETTER, OTHER_LETTER, LONE_LETTER] = [-0.7, 1.5, 1.2, -0.15, 1.2];

/** Parts of names that are spelled like no word. */
const JARGON =
  /(?:i|mac|tv|watch)OS|OAuth|gRPC|IPv|GraphQL|[Kk]8s|[Ii]18n|[Ee]2[Ee]|(?<=[a-z]{2}|[A-Z]{2})V\d(?![a-z\d])|HTTPS?|JSON|HTML|API|JWT|URL|SQL|XML|CSV|PDF|AWS|SDK|TLS|SSL|UUID/g;

/** The logarithm of the odds that a word was generated, and is not a name. Above 0, it more likely was. */
export function oddsOfRandom(word: string): number {
  const evened = word.replace(JARGON, "Name");
  const letters = evened.toLowerCase();
  const kinds = [...evened].map(kindOf);
  let odds = 0;
  for (const [at, kind] of kinds.entries()) {
    const before = kinds[at - 1];
    if (before) odds += STEPS[before][kind];
    if (kind !== "lower" && kind !== "upper") continue;
    odds += "jqxz".includes(letters.charAt(at)) ? RARE_LETTER : OTHER_LETTER;
    // In `XMLParser`, no syllable spans `LP`.
    const startsWord = kind === "upper" && (before === "lower" || kinds[at + 1] === "lower");
    if (!startsWord && (before === "lower" || before === "upper"))
      odds += isCommonPair(letters, at) ? COMMON_PAIR : RARE_PAIR;
    // Few words have two letters, and half of what random text falls into does.
    if (kind === "lower" && before !== "lower" && kinds[at + 1] !== "lower") odds += LONE_LETTER;
  }
  return odds;
}
