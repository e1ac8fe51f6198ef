// Each project has its own history, but all share the home. Its part is compared with the newest run from any folder.
import type { Item } from "../../model/item.ts";
import { type Profile, standingOf } from "../../model/score.ts";
import type { Summary, SummaryItem } from "../../model/summary.ts";
import { type Entry, newestSeries, readNewest } from "./store.ts";

/** Runs of other homes and options may lie between. */
const MOST_OPENED = 20;

/** The servers that `~/.claude.json` holds for single projects are seen from every folder. */
export const isOfProject = ({ project, kind, scope, at }: Item): boolean =>
  project !== undefined &&
  !(kind === "mcp-server" && scope === "local" && /\.(?:claude|config)\.json$/.test(at.path));

/** The newest summary of this home, if it was stored from another folder. */
export function newerElsewhere(homeKey: string, own: readonly Entry[]): Summary | undefined {
  for (const entries of newestSeries().slice(0, MOST_OPENED)) {
    if (entries.at(-1)?.path === own.at(-1)?.path) return undefined;
    const [summary] = readNewest(entries, 1).summaries;
    if (summary?.homeKey === homeKey) return summary;
  }
  return undefined;
}

/** A summary of 0.1.0 does not say, but its ids of the home's files start with `~`, `/` or `$`. */
const isProjects = ({ homeKey }: Summary, { id, kind, parent, ofProject }: SummaryItem): boolean =>
  homeKey === undefined
    ? !parent && kind !== "plugin" && kind !== "marketplace" && !/^[\w-]+:[~/$]/.test(id)
    : ofProject === true;

/** The project as it last was, or as it is if this is its first run, with the home as it was seen `elsewhere`. */
export function baselineOf(
  own: Summary | undefined,
  elsewhere: Summary,
  now: Summary,
  profile: Profile,
): Summary {
  const here = own ?? now;
  const byId = ({ items }: Summary): Map<string, SummaryItem> =>
    new Map(items.map((item) => [item.id, item]));
  const [earlier, current] = [byId(here), byId(now)];
  // A project can switch a plugin on or displace a server. That this one still does is no news.
  const isAsHere = ({ id, hash, version }: SummaryItem): boolean => {
    const [was, is] = [own && earlier.get(id), current.get(id)];
    return (
      was?.hash === hash &&
      was.version === version &&
      is?.hash === hash &&
      is.off === was.off &&
      is.verdict === was.verdict
    );
  };
  const home = elsewhere.items.filter(({ ofProject }) => !ofProject);
  const fromThere = new Map(home.filter((item) => !isAsHere(item)).map((item) => [item.id, item]));
  const unmoved = new Set(home.map(({ id }) => id).filter((id) => !fromThere.has(id)));
  const fromHere = new Map(
    here.items
      .filter((item) => unmoved.has(item.id) || (isProjects(here, item) && !fromThere.has(item.id)))
      .map((item) => [item.id, item]),
  );
  const findings = [
    ...elsewhere.findings.filter(({ item }) => fromThere.has(item)),
    ...here.findings.filter(({ item }) => fromHere.has(item)),
  ];
  return {
    ...elsewhere,
    ...standingOf(findings, profile),
    items: [...fromThere.values(), ...fromHere.values()],
    findings,
  };
}
