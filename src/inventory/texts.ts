// The analysis of whole files' text, once for each content.
import { messageOf } from "../model/errors.ts";
import type { Passage } from "../model/passage.ts";
import { readPassages } from "../prose/passages.ts";

export interface TextJob {
  /** Skills copy files, and hooks share scripts. */
  readonly digest: string;
  readonly hiddenOnly: boolean;
  text(): string;
  done(passages: readonly Passage[]): void;
}

export interface TextQueue {
  add(job: TextJob): void;
}

function passagesIn(text: string, hiddenOnly: boolean): readonly Passage[] {
  try {
    return readPassages(text, { hiddenOnly });
  } catch (error) {
    // A fault of ours spoils this text's result, and no other.
    const detail = `its analysis failed (${messageOf(error)})`;
    return [{ kind: "unfinished", detail, evidence: "", line: 1, column: 1 }];
  }
}

export function createTextQueue(): TextQueue {
  const results = new Map<string, readonly Passage[]>();
  return {
    add({ digest, hiddenOnly, text, done }) {
      const key = hiddenOnly ? `-${digest}` : digest;
      const passages = results.get(key) ?? passagesIn(text(), hiddenOnly);
      results.set(key, passages);
      done(passages);
    },
  };
}
