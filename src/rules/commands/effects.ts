import type { Effect, Reach } from "../../model/command.ts";
import type { Item } from "../../model/item.ts";
import type { Location } from "../../model/location.ts";
import { type Hit, locationOf, type RuleContext } from "../../model/rule.ts";
import { easing } from "../flows/reach.ts";

type Fact = Reach & { readonly mild?: true };

const isAt = ({ origin }: Fact, other: Fact): boolean =>
  origin.text === other.origin.text && origin.line === other.origin.line;

/** Whether one sentence only names the place of another less well. */
function respells(said: string, other: string): boolean {
  // A folder or a host that a variable may change is named by its default.
  if (said.includes("${") && !other.includes("${")) return true;
  const [, root, path] = / (\/?)([^\s~/][^\s/]*\/\S+)$/.exec(said) ?? [];
  if (path === undefined) return false;
  const [isInHome, isAtTop] = [`~/${path}`, ` /${path}`].map((end) => other.endsWith(end));
  // A variable that may be empty leaves a path at the top of the disk.
  if (root)
    return (
      isInHome === true || (path.startsWith(".") && other.endsWith(path) && !isAtTop && !other.includes("${"))
    );
  // A path from the current folder is also known by the project's.
  return other.endsWith(`/${path}`) && !isInHome && !isAtTop && !other.includes("${");
}

/** A hit for each thing that these facts of one command say. `does` finishes the sentence. */
export function* factHits<One extends Fact>(
  item: Item,
  context: RuleContext,
  at: Location,
  facts: readonly One[],
  does: (fact: One) => string,
): Iterable<Hit> {
  const said = new Set<string>();
  const mildness = ({ mild, possibly, cloudOnly }: Fact): number =>
    mild || possibly ? 2 : Number(cloudOnly === true);
  for (const fact of facts.toSorted((a, b) => mildness(a) - mildness(b))) {
    // Opening a file and writing to it are one deed.
    const deed = `${does(fact)} ${fact.origin.script}`;
    const isRespelt = facts.some((other) => isAt(other, fact) && respells(does(fact), does(other)));
    if (said.has(deed) || isRespelt) continue;
    said.add(deed);
    const { severity, caveat = "" } = easing(fact, context.items);
    yield {
      at: locationOf(fact.origin, at),
      message: `${item.name} ${does(fact)}${caveat}`,
      evidence: fact.origin.text,
      severity: fact.mild ? "medium" : severity,
    };
  }
}

/** A hit for each effect of one kind that an item's commands have. */
export function* effectHits<Kind extends Effect["kind"]>(
  item: Item,
  context: RuleContext,
  kind: Kind,
  does: (effect: Extract<Effect, { kind: Kind }>) => string,
): Iterable<Hit> {
  const isWanted = (effect: Effect): effect is Extract<Effect, { kind: Kind }> => effect.kind === kind;
  for (const { facts, at } of item.facts.launches)
    yield* factHits(item, context, at, facts.effects.filter(isWanted), does);
}
