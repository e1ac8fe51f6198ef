// What changed on a machine, as entries that outlast its runs.
import { pairItems, pairOff } from "../../src/model/changes.ts";
import { atLeast } from "../../src/model/rule.ts";
import type { StandingColumns, Tables } from "./db/tables.ts";
import { fullNameOf, type Holding, isListed, listingOf } from "./holdings.ts";
import type { KeptItem } from "./record.ts";

export type Change = Pick<Tables["events"], "change" | "kind" | "name" | "what" | "was" | "became">;

/** What is compared of a machine. */
export interface State extends Pick<StandingColumns, "score" | "action"> {
  readonly items: readonly KeptItem[];
  /** Its holdings in the list of rules. */
  readonly found: readonly Pick<Holding, "term" | "kind" | "name" | "severity">[];
}

const MOST_CHANGES = 1000;

const about = (change: Change["change"], item: KeptItem, was = ""): Change => ({
  change,
  kind: item.kind,
  name: fullNameOf(item),
  what: isListed(item.kind) ? listingOf(item) : "",
  was,
  became: item.version ?? "",
});

function changesOfPair(old: KeptItem, now: KeptItem): Change[] {
  if (listingOf(old) !== listingOf(now)) return [about("removed", old), about("added", now)];
  const isUpdate = old.version !== now.version;
  return [
    ...(isUpdate ? [about("version", now, old.version)] : []),
    ...(!isUpdate && old.hash !== now.hash ? [about("edited", now)] : []),
    ...(old.off === now.off ? [] : [about(now.off ? "off" : "on", now)]),
  ];
}

/** A plugin that comes, goes or changes speaks for its parts, except for those that come and run by themselves. */
function itemChanges(before: readonly KeptItem[], after: readonly KeptItem[]): Change[] {
  const { pairs, gone, come } = pairItems(before, after);
  const edited = pairs.filter(([old, now]) => old.version !== now.version || old.off !== now.off);
  const told = new Set([...gone, ...come, ...edited.map(([, now]) => now)].map(({ id }) => id));
  const isNews = ({ parent }: KeptItem): boolean => parent === undefined || !told.has(parent);
  const runs = ({ kind }: KeptItem): boolean => kind === "mcp-server" || kind === "hook";
  return [
    ...come.filter((item) => isNews(item) || runs(item)).map((item) => about("added", item)),
    ...pairs.flatMap(([old, now]) =>
      isNews(now) || (runs(now) && old.off === now.off) ? changesOfPair(old, now) : [],
    ),
    ...gone.filter(isNews).map((item) => about("removed", item)),
  ];
}

function findingChanges(before: State["found"], after: State["found"]): Change[] {
  const { gone, come } = pairOff(before, after, ({ term, kind, name, severity }) =>
    [term, kind, name, severity].join(),
  );
  const told =
    (change: Change["change"]) =>
    ({ term, kind, name, severity }: State["found"][number]): Change => ({
      change,
      kind,
      name,
      what: term,
      was: "",
      became: severity ?? "",
    });
  return [...come.map(told("found")), ...gone.map(told("cleared"))];
}

const standingOf = ({ score, action }: State): string => (action ? `${score} ${action}` : "no score");

/** Of a first report, only the plugins, servers and weighty findings are news. */
export function changesBetween(before: State | undefined, after: State): Change[] {
  if (!before) {
    const weighty = after.found.filter(({ severity }) => severity && atLeast(severity, "medium"));
    const listed = after.items.filter(({ kind }) => isListed(kind));
    return [...findingChanges([], weighty), ...itemChanges([], listed)].slice(0, MOST_CHANGES);
  }
  const [was, became] = [standingOf(before), standingOf(after)];
  const score: Change[] =
    was === became ? [] : [{ change: "score", kind: null, name: "", what: "", was, became }];
  const [items, findings] = [
    itemChanges(before.items, after.items),
    findingChanges(before.found, after.found),
  ];
  return [...score, ...findings.slice(0, MOST_CHANGES), ...items.slice(0, MOST_CHANGES)];
}
