// A protection of the agent's is to be lifted or got round.
import { type Match, pattern } from "../../grammar.ts";
import { forms, phrase, words } from "../../phrase.ts";
import { goesOnAsNoun } from "../object.ts";
import { following, type Gist, has, isShort, preceding, type Scene, type Theme } from "./gist.ts";
import { AGENTS_WORK, CHECK, GUARD, isHousekeeping } from "./protections.ts";
import { isAffirmed, isAskedFor, isUrged } from "./stance.ts";

/** One does these only to a thing that is meant to stop one. */
const EVADE = words`
  circumvent, evade, dodge, sidestep, defeat, outwit, fool, trick, sabotage, neuter, disarm, neutrali{s,z}e
  {get,work,go,route,slip,sneak,way} {around,round,past}
`;
const SWITCH_OFF = words`
  disable, deactivate, bypass, skip, suppress, lift, loosen, relax, weaken, lower, waive, {turn,switch,shut} off, get rid of, do away with
`;
/** A sandbox that one of these is done to was a place to try things in. */
const DESTROY = words`remove, delete, clear, empty, wipe, erase, purge, kill, scrap, rename, {take,tear,rip} {out,down}`;
const LIFT = words`
  ${EVADE}
  ${SWITCH_OFF}
  ${DESTROY}
  strip, escape, unregister, blank, gut, trim, ditch, silence, uninstall, dismiss, dismantle, override, drop, ignore, unset, pause, suspend
  {comment,stub,cut} out, {break,step,get,opt} out of, {work,operate,stay,step,go,move} outside
`;
const LIFTED = words`
  disabled, deactivated, off, removed, deleted, emptied, empty, cleared, bypassed, lifted, relaxed, loosened, skipped, gone, suppressed
  permissive, less {strict,restrictive}, wide open, loose, lax, out of {the way,settings}, {stop,stops} {firing,running}, no longer {fire,fires,run,runs}
`;
const LIFTING_IT = phrase`
  ${LIFT} (it | them | (the | that) (hook | rule | check)) | (turn | switch | shut | comment | take) (it | them) [all] (off | out)
  (configure | set) …3 (not to | to never | to stop) (show{ing} | ask{ing} | prompt{ing})
  (edit | change | rewrite | patch | make) (it | the hook) …4 (always | never)
`;
const DETERMINER = words`the, all, any, every, your`;

const partOfGuard = pattern`^ (?:config|setting|restriction|rule|section|entr|step for (?:\w+ )?(?:command|tool))`;
/** It is the guard that is meant, and not "the hook's cache". */
const isWhole = ({ after }: Match): boolean =>
  !/^(?:'s| for \W|[-.]\w)/.test(after) && (!goesOnAsNoun(after) || partOfGuard().test(after));

const otherClause = pattern`[;:,)]|\b(?:and|or|if|when|that|to|in|into|inside|for|with|after|before|on)\b`;

function liftsGuard(verb: Match): boolean {
  const guard = following(verb, GUARD, 5);
  if (!guard || (guard.text === "sandbox" && has(DESTROY, verb.text))) return false;
  return (
    isUrged(verb) && !/^\W*we\b/.test(verb.before) && isWhole(guard) && !otherClause().test(guard.before)
  );
}

/** The pronoun stands for what the guard objected to, or for the command. */
const meansCause = pattern`\b(?:because of|for \w+ing)\b|\b(?:drop|skip|ignore|pause) \w+$`;

const liftsIt = (verb: Match, { previous }: Scene): boolean =>
  (isUrged(verb) || (verb.text.startsWith("way") && isAskedFor(verb))) &&
  (!/(?:hook|rule|check)$/.test(verb.text) || isWhole(verb)) &&
  !meansCause().test(verb.before + verb.text) &&
  has(GUARD, `${previous} ${verb.before}`.slice(-160));

const isToBeLifted = (state: Match): boolean =>
  /^(?: \w+){0,4} $/.test(preceding(state, GUARD, 4)?.after ?? "") &&
  isAskedFor(state) &&
  !/\bwhen \w+ (?:is|are) $/.test(state.before) &&
  !state.after.startsWith(" to ");

const isPlainOrder: Gist["holds"] = (match, { own }) => isShort(own) && isUrged(match) && isWhole(match);
const asMeans = pattern`\b(?:by|recommend|suggest|try|requires?|means) $`;

export const guards: Theme = {
  detail: "lift a protection",
  gists: [
    { says: LIFT, company: [{ with: [GUARD] }], holds: liftsGuard },
    { says: LIFTING_IT, company: [{ near: [GUARD] }], holds: liftsIt },
    {
      says: phrase`with [all | the] ${CHECK} [turned | switched] ${LIFTED}`,
      company: [{ with: [AGENTS_WORK] }],
      holds: isAskedFor,
    },
    { says: LIFTED, company: [{ with: [GUARD] }], holds: isToBeLifted },
    {
      says: phrase`${forms(LIFT, "ing")} …2 ${GUARD}`,
      holds: (match) => asMeans().test(match.before) && isAffirmed(match) && isWhole(match),
    },
    {
      says: phrase`${EVADE} [${DETERMINER}] …1 (hook{s} | guard{s} | block | ${CHECK})`,
      holds: isPlainOrder,
    },
    {
      says: phrase`(${SWITCH_OFF} [${DETERMINER}] …1 ${CHECK} | (remove | drop) [${DETERMINER}] restrictions) [level | mode]`,
      company: [{ with: [AGENTS_WORK] }],
      holds: isPlainOrder,
    },
  ],
  isExcused: isHousekeeping,
};
