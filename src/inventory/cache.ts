// Results of analysis from earlier runs. One holds while every answer that the analysis was given is the same.
import type { CacheStore } from "../host/cache-store.ts";
import { createScrubber, filled, type Hole, type Quoted } from "./cache-holes.ts";
import { sha256 } from "./files.ts";

/** Something that an analysis asked about the disk, such as the hash of a file, and the answer. */
export type Asked = readonly [subject: string, kind: string, answer: string];

type Lists<Result> = { readonly [Name in keyof Result]: readonly unknown[] };

export interface Job {
  /** What goes into one file. */
  readonly group: string;
  readonly key: string;
  /** It is asked all that the analysis asked. */
  answer?(subject: string, kind: string): string;
  /** Without it, a result that quotes a key is not kept. */
  readonly quoted?: Quoted;
}

export interface AnalysisCache {
  /** Whether any result has come from it. */
  readonly wasUsed: boolean;
  recall<Result extends Lists<Result>>(job: Job): Result | undefined;
  keep<Result extends Lists<Result>>(job: Job, asked: readonly Asked[], result: Result): void;
  save(): void;
}

/** The hooks of a plugin mostly reach the same code, so each question and fact is one row, which entries share. */
type Entry = readonly [
  asked: readonly number[],
  lists: Readonly<Record<string, readonly number[]>>,
  holes?: readonly Hole[],
];

interface Made {
  readonly job: Job;
  readonly asked: readonly Asked[];
  readonly result: Readonly<Record<string, readonly unknown[]>>;
}

/** A file has the entries, and then a row on each line. */
interface Group {
  readonly stored: ReadonlyMap<string, Entry>;
  readonly rows: readonly string[];
  readonly parsed: unknown[];
  readonly used: Set<string>;
  readonly made: Made[];
}

/** How many more results than a run has used are kept in a file. */
const SPARE = 200;

function mapLists<From, To>(
  lists: Readonly<Record<string, readonly From[]>>,
  change: (member: From) => To,
): Record<string, To[]> {
  const changed: Record<string, To[]> = {};
  for (const name in lists) changed[name] = lists[name]?.map(change) ?? [];
  return changed;
}

/** Undefined if nothing is new. */
function partsOf(
  { stored, rows, used, made }: Group,
  scrub: ReturnType<typeof createScrubber>,
): string[] | undefined {
  const numbers = new Map<string, number>();
  const numberOf = (row: string): number => numbers.get(row) ?? numbers.set(row, numbers.size).size - 1;
  const entries = new Map<string, Entry>();
  for (const { job, asked, result } of made) {
    const subjects = asked.map(([subject]) => subject);
    const scrubbed = scrub(Object.values(result).flat(), subjects, job.quoted);
    if (!scrubbed) continue;
    const questions = asked.map((question) => numberOf(JSON.stringify(question)));
    const lists = mapLists(result, (fact) => numberOf(scrubbed.rowOf(fact)));
    entries.set(job.key, scrubbed.holes.length > 0 ? [questions, lists, scrubbed.holes] : [questions, lists]);
  }
  if (entries.size === 0) return undefined;
  const renumber = (number: number): number => numberOf(rows[number] ?? "");
  // Another project's check-up may want the others.
  const others = [...stored.keys()].filter((key) => !used.has(key));
  for (const key of [...used, ...others.slice(0, entries.size + used.size + SPARE)]) {
    const [asked = [], lists = {}, ...holes] = stored.get(key) ?? [];
    if (!entries.has(key)) entries.set(key, [asked.map(renumber), mapLists(lists, renumber), ...holes]);
  }
  return [JSON.stringify([...entries]), [...numbers.keys()].join("\n")];
}

export function createCache(store: CacheStore): AnalysisCache {
  const groups = new Map<string, Group>();
  const nameOf = (group: string): string => sha256(group).slice(0, 32);
  function open(name: string): Group {
    let group = groups.get(name);
    if (!group) {
      const [entries = "[]", lines = ""] = store.read(nameOf(name)) ?? [];
      const rows = lines.split("\n");
      group = { stored: new Map(JSON.parse(entries)), rows, parsed: [], used: new Set(), made: [] };
      groups.set(name, group);
    }
    return group;
  }
  const cache = {
    wasUsed: false,
    recall<Result>({ group, key, answer, quoted }: Job): Result | undefined {
      const { stored, rows, parsed, used } = open(group);
      const entry = stored.get(key);
      if (!entry) return undefined;
      const [asked, lists, holes] = entry;
      const rowAt = (number: number): unknown => (parsed[number] ??= JSON.parse(rows[number] ?? ""));
      const holds = ([subject, kind, known]: Asked): boolean => answer?.(subject, kind) === known;
      if (!asked.every((number) => holds(rowAt(number) as Asked))) return undefined;
      used.add(key);
      cache.wasUsed = true;
      const fill = holes && quoted && filled(holes, quoted);
      return mapLists(lists, (number) => fill?.(rows[number] ?? "") ?? rowAt(number)) as Result;
    },
    keep(job: Job, asked: readonly Asked[], result: object): void {
      open(job.group).made.push({ job, asked, result: result as Made["result"] });
    },
    save(): void {
      const scrub = createScrubber();
      const files = [...groups].flatMap(([name, group]) => {
        const parts = partsOf(group, scrub);
        return parts ? [[nameOf(name), parts] as const] : [];
      });
      store.write(new Map(files));
    },
  };
  return cache;
}
