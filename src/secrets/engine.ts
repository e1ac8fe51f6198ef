// The one secret engine: bytes in, hits out. It works on bytes so that most input never becomes a string.
import { type AnchorTable, anchorTable, findAnchors } from "./anchors.ts";
import { catalogue, GENERIC_WORDS } from "./catalogue/index.ts";
import { distantProbe } from "./distant.ts";
import { decodeEscapes, decodeRun, ESCAPES, nextRun } from "./encoded.ts";
import { genericProbe } from "./generic.ts";
import { looseProbe, namedProbe, shapedProbe, syntaxProbe } from "./probes.ts";
import type { Hit, Probe, Search } from "./search.ts";
import { anchorsOf } from "./shape.ts";

const escapeProbe: Probe = ({ bytes, wrapped }, at) => {
  const floor = wrapped.at(-1)?.end ?? 0;
  if (at >= floor) wrapped.push(decodeEscapes(bytes, at, floor));
};

interface Engine {
  readonly table: AnchorTable<Probe[]>;
  readonly loose: readonly Probe[];
}
let engine: Engine | undefined;

function build(): Engine {
  const probes = new Map<string, Probe[]>();
  const loose: Probe[] = [distantProbe];
  const add = (words: readonly string[], probe: Probe): void => {
    for (const word of words) probes.get(word)?.push(probe) ?? probes.set(word, [probe]);
  };
  catalogue().forEach((rule, rank) => {
    if (rule.kind === "named") add(rule.words, namedProbe(rule, rank));
    else if (rule.kind === "syntax") add(rule.words, syntaxProbe(rule, rank));
    else {
      for (const shape of rule.shapes) {
        const anchors = anchorsOf(shape);
        if (anchors.length === 0) loose.push(looseProbe(rule, rank, shape));
        for (const anchor of anchors) add([anchor.toLowerCase()], shapedProbe(rule, rank, shape, anchor));
      }
    }
  });
  add(GENERIC_WORDS, genericProbe);
  add(ESCAPES, escapeProbe);
  return { table: anchorTable(probes), loose };
}

const DEEPEST_ENCODING = 5;
const SHORTEST_TEXT = 10;

/** Every rule's hits, which may overlap. `path` selects the rules that apply to some files only. */
export function findHits(bytes: Buffer, path = "", depth = 0): Hit[] {
  if (bytes.length < SHORTEST_TEXT) return [];
  engine ??= build();
  const search: Search = { bytes, path, hits: [], wrapped: [], taken: new Map() };
  findAnchors(engine.table, bytes, (probes, start, end) => {
    for (let index = 0; index < probes.length; index++) (probes[index] as Probe)(search, start, end);
  });
  for (let run = nextRun(bytes, 0); run; ) {
    for (const probe of engine.loose) probe(search, run.start, run.end);
    const wrapped = decodeRun(bytes, run);
    if (wrapped) search.wrapped.push(wrapped);
    run = nextRun(bytes, (wrapped ?? run).end);
  }
  if (depth === DEEPEST_ENCODING || search.wrapped.length === 0) return search.hits;
  const plain = new Set(search.hits.map((hit) => hit.value));
  for (const { start, end, bytes: inner } of search.wrapped) {
    if (inner.length === end - start) continue;
    for (const hit of findHits(inner, path, depth + 1)) {
      if (!plain.has(hit.value)) search.hits.push({ ...hit, start, end, from: start, encoded: true });
    }
  }
  return search.hits;
}

/** The hits on one secret. The first names it. */
export type Claim = readonly [Hit, ...Hit[]];

/** Groups the hits that are about the same text, in the order of the text. */
export function claimsOf(hits: readonly Hit[]): Claim[] {
  const groups: Hit[][] = [];
  let end = -1;
  for (const hit of hits.toSorted((a, b) => a.start - b.start)) {
    if (hit.start >= end) groups.push([]);
    groups.at(-1)?.push(hit);
    end = Math.max(end, hit.end);
  }
  return groups.flatMap((group) => {
    // One stretch of encoded text can hide several keys.
    const claims: [Hit, ...Hit[]][] = [];
    for (const hit of group.sort((a, b) => a.rank - b.rank || b.value.length - a.value.length)) {
      const same = claims
        .slice(-16)
        .find(([first]) =>
          first.encoded && hit.encoded
            ? first.value.includes(hit.value) || hit.value.includes(first.value)
            : first.start < hit.end && hit.start < first.end,
        );
      if (same) same.push(hit);
      else claims.push([hit]);
    }
    return claims;
  });
}
