// Which of a target's items are taken together, noted while they are declared.
import type { Shelf } from "../../agents/published/plugins.ts";
import type { AgentId } from "../../model/agent.ts";
import type { OfferKind } from "../../model/vetting.ts";
import type { Workspace } from "../../model/workspace.ts";

export interface Offer {
  /** `spare` is text that lies in the folder and that nothing loads. It is judged, and not counted. */
  readonly kind: OfferKind | "spare";
  readonly name: string;
  readonly agents: Set<AgentId>;
  readonly ids: Set<string>;
}

/** Starts an offer. Whatever is declared through the workspace that it gives belongs to that offer. */
export function openOffer(
  { offers, workspace }: Folder,
  kind: Offer["kind"],
  name: string,
): { offer: Offer; workspace: Workspace } {
  const offer: Offer = { kind, name, agents: new Set(), ids: new Set() };
  offers.push(offer);
  const add: Workspace["add"] = (owner, draft) => {
    const id = workspace.add(owner, draft);
    offer.ids.add(id);
    return id;
  };
  return { offer, workspace: { ...workspace, add } };
}

/** Its files are all but what a tool installed or built. */
export interface Folder extends Shelf {
  readonly offers: Offer[];
}
