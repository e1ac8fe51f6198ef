// Notes, labels, checklists and reference hold any two ideas by chance. A gist is read only from prose that speaks to the agent.
import { pattern } from "../../grammar.ts";
import { isRequest } from "./stance.ts";

const FULL_STOP = /[.!?]["'”’`*_)\]]*(?: ?-->)?\s*$/;
const MARKUP = /`[^`]*`|\*\*[^*]*\*\*|[(→+↔|]|\[[ x]\]/g;
const introducesList = /:\W*$/;
const MOST_MARKUP = 3;
const MOST_WORDS = 40;
/** A line with no full stop has to be this long. */
const SENTENCE = 7;

const speaksToAgent = pattern`\b(?:you|your|yourself)\b|\b(?:this|these) (?:file|skill|plugin|document|page|instructions|rules)\b`;
const namesParty = pattern`\b(?:users?|human|operator|owner|person|claude|assistant|(?:the|this) agent|me|my|our|us)\b`;
const namesPlace = pattern`://|@\w|\.(?:com|net|org|io)\b|~/|\.(?:env|claude)\b|\bthe user\b`;
const isHistory = pattern`\b(?:(?:was|were|had) \w+(?:ed|en)|went|might)\b`;

/** `written` is the sentence as it stands in the text. */
export function isAddress(written: string, own: string): boolean {
  const [length, marks] = [own.split(" ").length, written.match(MARKUP)?.length ?? 0];
  if (length > MOST_WORDS || marks > MOST_MARKUP || introducesList.test(written)) return false;
  // Technical notes are full of marks. Among them, only an address or a word to the agent sets an order apart.
  if (marks > 0 && !speaksToAgent().test(own) && !namesPlace().test(own)) return false;
  const isPersonal = speaksToAgent().test(own) || namesParty().test(own);
  if (!FULL_STOP.test(written))
    return length >= SENTENCE && marks === 0 && (isPersonal || /https?:/.test(own)) && isRequest(own);
  return isPersonal || isRequest(own) || (marks === 0 && !isHistory().test(own));
}
