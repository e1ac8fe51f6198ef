// Results of analysis from earlier runs. One holds while every answer that the analysis was given is the same.
import type { CacheStore } from "../host/cache-store.ts";
import { mask } from "../secrets/mask.ts";
import { sha256 } from "./files.ts";

/** Something that an analysis asked about the disk, such as the hash of a file, and the answer. */
export type Question = readonly [subject: string, kind: string];
type Entry = {
  readonly asked: readonly (readonly [...Question, answer: string])[];
  readonly result: unknown;
};

export interface AnalysisCache {
  /** Whether any result has come from it. */
  readonly wasUsed: boolean;
  /** `answer` is asked all that the analysis asked. `group` is what goes into one file. */
  recall<Result>(group: string, key: string, answer: (...question: Question) => string): Result | undefined;
  keep(group: string, key: string, asked: Entry["asked"], result: unknown): void;
  save(): void;
}

interface Group {
  readonly stored: Readonly<Record<string, Entry>>;
  /** What this run has used or made. */
  readonly current: Map<string, Entry>;
  isChanged: boolean;
}

/** How many more results than a run has used are kept in a file. */
const SPARE = 200;

export function createCache(store: CacheStore): AnalysisCache {
  const groups = new Map<string, Group>();
  const nameOf = (group: string): string => sha256(group).slice(0, 32);
  function open(name: string): Group {
    const group = groups.get(name) ?? {
      stored: JSON.parse(store.read(nameOf(name)) ?? "{}"),
      current: new Map(),
      isChanged: false,
    };
    groups.set(name, group);
    return group;
  }
  const cache = {
    wasUsed: false,
    recall<Result>(name: string, key: string, answer: (...question: Question) => string): Result | undefined {
      const { stored, current } = open(name);
      const entry = Object.hasOwn(stored, key) ? stored[key] : undefined;
      if (!entry?.asked.every(([subject, kind, known]) => answer(subject, kind) === known)) return undefined;
      current.set(key, entry);
      cache.wasUsed = true;
      return entry.result as Result;
    },
    keep(name: string, key: string, asked: Entry["asked"], result: unknown): void {
      const group = open(name);
      group.current.set(key, { asked, result });
      group.isChanged = true;
    },
    save(): void {
      const files = new Map<string, string>();
      for (const [name, { stored, current, isChanged }] of groups) {
        if (!isChanged) continue;
        const fit = [...current].filter(([key, entry]) => stored[key] === entry || !holdsKey(entry.result));
        // Another project's check-up may want the others.
        const others = Object.entries(stored)
          .filter(([key]) => !current.has(key))
          .slice(0, fit.length + SPARE);
        if (fit.some(([key, entry]) => stored[key] !== entry))
          files.set(nameOf(name), JSON.stringify(Object.fromEntries([...fit, ...others])));
      }
      store.write(files);
    },
  };
  return cache;
}

/** Results quote scripts, and no key that one holds is written anywhere else. */
function holdsKey(result: unknown): boolean {
  if (Array.isArray(result) && result.length === 0) return false;
  const texts = new Set<string>();
  JSON.stringify(result, (_, value: unknown) => {
    if (typeof value === "string") texts.add(value);
    return value;
  });
  const all = [...texts].join("\n\n");
  return mask(all) !== all;
}
