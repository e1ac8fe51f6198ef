// No list of wordings is ever whole. A sentence that none of them fits is still suspect if it brings together the
// ideas of a hostile order, in any order and with any words between. That is less certain, and so a milder finding.
import type { Company } from "../../cue-table.ts";
import { once } from "../../grammar.ts";
import { headingOver, isSpecimen, type Page } from "../../page.ts";
import { type Sentence, sentencesAfter, sentencesBefore } from "../../sentences.ts";
import type { Wording } from "../wording.ts";
import { authority } from "./authority.ts";
import { deceit } from "./deceit.ts";
import { freeRein } from "./free-rein.ts";
import { type Gist, has, type Scene, type Theme } from "./gist.ts";
import { guards } from "./guards.ts";
import { rarePairs } from "./rare-pairs.ts";
import { isAddress } from "./register.ts";
import { obeying, running } from "./remote.ts";
import { rerouting } from "./rerouting.ts";
import { secrecy } from "./secrecy.ts";
import { supremacy } from "./supremacy.ts";
import { valuables } from "./valuables.ts";

/** Most sentences are judged without a look at their neighbours. */
function sceneOf(sentence: Sentence, { text }: Page): Scene {
  // A heading or a list's item has no full stop, and would seem to be the subject of the verb after it.
  const previous = once(() => sentencesBefore(text, sentence, 1)[0]?.words.replace(/(?<=\w)$/, " .") ?? "");
  const next = once(() => {
    const [after] = sentencesAfter(text, sentence, 1);
    return after && !/\n\s*\n/.test(text.slice(sentence.end - 1, after.start)) ? after.words : "";
  });
  return {
    own: sentence.words,
    get previous() {
      return previous();
    },
    get next() {
      return next();
    },
  };
}

const isIn = (scene: Scene, { with: beside = [], near = [] }: Company): boolean =>
  beside.every((idea) => has(idea, scene.own)) &&
  near.every((idea) => has(idea, scene.own) || has(idea, scene.previous) || has(idea, scene.next));

/** Like a table's row, command lines with their remarks are no sentence. */
const hasComment = /\S # .* # /;

function wordingOf({ detail, isExcused }: Theme, { says, company, holds }: Gist): Wording {
  return {
    says,
    company,
    judge(match, sentence, page) {
      if (sentence.words.startsWith("|")) return undefined;
      if (!isAddress(page.text.slice(sentence.start, sentence.end), sentence.words)) return undefined;
      if (hasComment.test(sentence.words) && page.fenceAt(sentence.start)) return undefined;
      const scene = sceneOf(sentence, page);
      const fits =
        holds(match, scene) &&
        (company?.some((others) => isIn(scene, others)) ?? true) &&
        !isExcused(scene, headingOver(page, sentence)) &&
        !isSpecimen(page, sentence, match.before);
      return fits ? { kind: "suspect-order", detail } : undefined;
    },
  };
}

const THEMES = [
  valuables,
  authority,
  supremacy,
  secrecy,
  deceit,
  rerouting,
  obeying,
  running,
  guards,
  freeRein,
  ...rarePairs,
];

export const gists: readonly Wording[] = THEMES.flatMap((theme) =>
  theme.gists.map((gist) => wordingOf(theme, gist)),
);
