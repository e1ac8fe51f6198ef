// Splits a program's arguments into options and operands, as getopt does.

export interface Options {
  /** In order. An option that takes no value has the empty string. */
  readonly options: readonly (readonly [name: string, value: string])[];
  readonly operands: readonly string[];
}

const wordsOfList = new Map<string, ReadonlySet<string>>();

/** Whether a space-separated list holds a word. */
export function among(list: string, word: string): boolean {
  let words = wordsOfList.get(list);
  if (!words) {
    words = new Set(list.split(" "));
    wordsOfList.set(list, words);
  }
  return word !== "" && words.has(word);
}

/**
 * `valued` lists the options that take a value, such as `"-o --output"`. With `"leading"`, options end
 * at the first operand, as they do for a program that starts another.
 */
export function parseOptions(
  args: readonly string[],
  valued: string,
  where: "leading" | "anywhere" = "anywhere",
): Options {
  const options: [string, string][] = [];
  const operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? "";
    if (arg === "--") return { options, operands: operands.concat(args.slice(at + 1)) };
    if (!arg.startsWith("-") || arg === "-") {
      if (where === "leading") return { options, operands: args.slice(at) };
      operands.push(arg);
    } else if (among(valued, arg)) {
      options.push([arg, args[++at] ?? ""]);
    } else if (arg.startsWith("--")) {
      const [name, value] = splitAt(arg, "=");
      options.push([name, value ?? ""]);
    } else {
      for (let letter = 1; letter < arg.length && letter < 32; letter++) {
        const name = `-${arg[letter]}`;
        const takesValue = among(valued, name);
        options.push([
          name,
          takesValue ? arg.slice(letter + 1).replace(/^=(?=.)/, "") || (args[++at] ?? "") : "",
        ]);
        if (takesValue) break;
      }
    }
  }
  return { options, operands };
}

export function valuesOf({ options }: Options, names: string): string[] {
  return options.filter(([name]) => among(names, name)).map(([, value]) => value);
}

export const lastValue = (parsed: Options, names: string): string | undefined =>
  valuesOf(parsed, names).at(-1);

export const hasOption = (parsed: Options, names: string): boolean => valuesOf(parsed, names).length > 0;

/** The text before and after the first `separator`. */
export function splitAt(text: string, separator: string): [before: string, after: string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + separator.length)];
}

/** Looks names up in tables whose keys are space-separated lists. The index is built on first use. */
export function lookupIn<Entry>(
  tables: () => readonly Readonly<Record<string, Entry>>[],
): (name: string) => Entry | undefined {
  let index: Map<string, Entry> | undefined;
  return (name) => {
    index ??= new Map(
      tables()
        .flatMap(Object.entries)
        .flatMap(([names, entry]) => names.split(" ").map((key) => [key, entry])),
    );
    return index.get(name);
  };
}
