// Takes the keys that a scan found out of the agents' files. No copy is kept, so it cannot be undone.
import { causeOf } from "../../host/errors.ts";
import { streamFile } from "../../host/file-stream.ts";
import { overwrite, type Patch } from "../../host/overwrite.ts";
import type { Machine } from "../../model/machine.ts";
import type { Policy } from "../gitleaks/policy.ts";
import { mask } from "../mask.ts";
import type { Span } from "../rule.ts";
import type { AgentFile } from "../scan/agents.ts";
import { isBinary } from "../scan/content.ts";
import { identityOf } from "../scan/incidents.ts";
import { createWindows, type Window } from "../scan/windows.ts";
import { blanked } from "./blank.ts";
import { useChecker } from "./in-use.ts";

/** What a scan of the agents' files hands on. It holds whole keys, and is never shown. */
export interface Findings {
  readonly files: readonly AgentFile[];
  readonly policy: Policy;
  readonly keys: readonly string[];
  /** As they are shown: the files in which the scan saw one of the keys. */
  readonly holders: ReadonlySet<string>;
}

export interface FileOutcome {
  readonly path: string;
  readonly places: number;
  /** Why it is left as it is. */
  readonly obstacle: string | null;
}

export interface Redaction {
  readonly files: readonly FileOutcome[];
  apply(): FileOutcome[];
}

/** A key is also taken out where nothing names it, unless it is short enough to be an ordinary word there. */
const UNMISTAKABLE = /^[\x21\x23-\x5b\x5d-\x7e]{12,1000}$/;

function literalsOf(keys: readonly string[]): RegExp | undefined {
  const sources = keys
    .filter((key) => UNMISTAKABLE.test(key))
    .sort((a, b) => b.length - a.length)
    .map((key) => key.replace(/\W/g, "\\$&"));
  return sources.length > 0 ? new RegExp(sources.join("|"), "g") : undefined;
}

function patchFinder({ policy, keys }: Findings): (file: AgentFile) => Patch[] | string {
  const identities = new Set(keys.map(identityOf));
  const literals = literalsOf(keys);
  let [file, patches, isJson]: [AgentFile | undefined, Patch[], boolean] = [undefined, [], false];

  function search(window: Window): void {
    if (!file) return;
    const { bytes, own, offset } = window;
    const text = bytes.toString("latin1");
    const spans: Span[] = [
      ...policy.hitsIn(window, file.origin).filter(({ value }) => identities.has(identityOf(value))),
      ...(literals ? [...text.matchAll(literals)] : []).map(({ 0: key, index }) => ({
        start: index,
        end: index + key.length,
      })),
    ];
    for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
      const last = patches.at(-1);
      const start = Math.max(span.start, last ? last.offset + last.before.length - offset : 0);
      // The session's own id can look like a token, and the agent finds the session by it.
      if (start >= span.end || span.start >= own.end || file.real.includes(text.slice(span.start, span.end)))
        continue;
      const after = Buffer.from(blanked(text, { start, end: span.end }, isJson), "latin1");
      patches.push({ offset: offset + start, before: Buffer.from(bytes.subarray(start, span.end)), after });
    }
  }

  const windows = createWindows(search);
  return (next) => {
    [file, patches] = [next, []];
    let isText: boolean | undefined;
    const outcome = streamFile(next.address, Number.POSITIVE_INFINITY, (piece) => {
      if (isText === undefined)
        isJson = /\.jsonl?\b/.test(next.real) || /^\s*[{[]/.test(piece.toString("latin1", 0, 100));
      isText ??= !isBinary(piece);
      if (isText) windows.write(piece);
      return isText;
    });
    windows.end();
    if (outcome.state === "unread") return outcome.reason;
    return isText === false || next.isDatabase
      ? "it is not UTF-8 text, and a change could damage it"
      : patches;
  };
}

export function planRedaction(
  findings: Findings,
  machine: Machine,
  progress: (message: string) => void,
): Redaction {
  const [patchesOf, inUse] = [patchFinder(findings), useChecker(machine)];
  const planned = findings.files.flatMap((file) => {
    const path = mask(file.origin.path);
    progress(`Looking for copies in ${path}`);
    const found = patchesOf(file);
    const patches = typeof found === "string" ? [] : found;
    if (patches.length === 0 && !findings.holders.has(path)) return [];
    const unfit = typeof found === "string" ? found : "the key is a part of its name, or is no longer in it";
    const obstacle = patches.length === 0 ? unfit : (inUse(file) ?? null);
    return [{ file, patches, outcome: { path, places: patches.length, obstacle } }];
  });
  return {
    files: planned.map(({ outcome }) => outcome),
    apply() {
      // A session may have been resumed while the question stood.
      const inUseNow = useChecker(machine);
      return planned.map(({ file, patches, outcome }) => {
        const obstacle = outcome.obstacle ?? inUseNow(file) ?? null;
        try {
          if (obstacle === null) overwrite(file.address, patches);
          return { ...outcome, obstacle };
        } catch (error) {
          return { ...outcome, obstacle: mask(causeOf(error)) };
        }
      });
    },
  };
}
