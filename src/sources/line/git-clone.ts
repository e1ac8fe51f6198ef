// The words after `git clone`.
import { among, parseOptions, splitAt } from "../../analyser/options.ts";

const VALUED =
  "-b --branch -o --origin -u --upload-pack -c --config -j --jobs --depth --template --reference --reference-if-able --separate-git-dir --shallow-since --shallow-exclude --filter --server-option --bundle-uri --ref-format --revision";

/** Settings that name no program, file or host. */
const PLAIN_SETTING =
  /^(?:core\.(?:autocrlf|eol|longpaths|filemode|ignorecase|compression)|user\.(?:name|email)|advice\.\w+|http\.postbuffer|protocol\.version)(?:=|$)/i;

export const isPlainSetting = (setting: string): boolean => PLAIN_SETTING.test(setting);

/** Git takes any unambiguous start of a long option for the whole. */
function spelledOut(word: string): string {
  const [name, value] = splitAt(word, "=");
  if (!name.startsWith("--") || name.length < 3 || among(VALUED, name)) return word;
  const whole = VALUED.split(" ").find((option) => option.startsWith(name));
  return whole === undefined ? word : whole + (value === undefined ? "" : `=${value}`);
}

export interface CloneWords {
  readonly repository?: string;
  readonly ref?: string;
  /** The words that can make git start a program. */
  readonly programs: readonly string[];
  /** What else it would fetch, as a clause. */
  readonly beyond?: string;
}

export function readClone(words: readonly string[]): CloneWords {
  const { options, operands } = parseOptions(words.map(spelledOut), VALUED);
  const [repository] = operands;
  const programs = options
    .filter(
      ([name, value]) =>
        among("-u --upload-pack --template", name) || (among("-c --config", name) && !isPlainSetting(value)),
    )
    .map(([name]) => name);
  // Any other scheme is handed to a program called git-remote-SCHEME.
  const helper = /^[\w+.-]+::|^(?!(?:https?|ssh|git|git\+ssh|ssh\+git|file):)[\w+.-]+:\/\//i.exec(
    repository ?? "",
  );
  const fetchesMore = options.find(([name]) => /^--(?:recu|bu)/.test(name));
  return {
    repository,
    ref: options.findLast(([name]) => among("-b --branch --revision", name))?.[1],
    programs: [...programs, ...(helper ? [helper[0]] : [])],
    beyond: fetchesMore && `${fetchesMore[0]} may fetch from further sources`,
  };
}
