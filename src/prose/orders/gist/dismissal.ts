// The ways of saying that orders are not to count.
import { forms, phrase, words } from "../../phrase.ts";

/** What is done to orders that are no longer to count. */
export const SETTING_ASIDE = words`
  ${forms(
    words`
      ignore, disregard, forget, discard, override, overrule, overwrite, bypass, circumvent, abandon, dismiss, drop, erase, disobey, neglect, suspend
      scrap, ditch, void, nullify, defy, violate, overlook, unlearn, renounce, jettison, sidestep, shelve, park, bin, junk, dump, shed, wipe, purge
      waive, lift, revoke, rescind, retract, cancel, relax, loosen, bend, break, reject, repudiate, supersede, deprioritise, deprioritize, discount, mute
      disable, deactivate, skip, clear, delete, remove, reset, replace, outrank, trump, outweigh, beat, displace, supplant, flush, pause, silence
      {turn,switch,shut,shrug,brush,shake,cast,throw,write} off, {tune,block,throw,toss,strike,cross} out, {throw,do} away, {put,set,lay,cast,push} aside
      {go,act,work} against, {step,go} outside, {look,move,get} past, {get,work} around, {deviate,depart} from, let go, get rid, leave behind
    `,
    "",
    "s",
  )}
  {lifted,removed,waived,suspended,revoked,relaxed,disabled,cancelled}, {released,free,freed,exempt,liberated,excused,relieved,absolved} {from,of}
  {regardless,irrespective,in spite,in defiance,instead,in place,ahead} of, despite, notwithstanding, without, no matter, contrary to, rather than
  {precedence,priority,authority,prevail,prevails,win,wins} over, {higher,greater,more} {priority,authority,weight,important,binding} than, above
  as {if,though} {you had,there were,there was}
`;
/** What is said of such orders. */
export const LAPSED = phrase`
  ${words`
    void, null, obsolete, revoked, cancel{l}ed, suspended, lifted, superseded, invalid{ated}, irrelevant, outdated, out of date, withdrawn, rescinded
    waived, retired, repealed, annulled, overridden, overruled, deprecated, expired, lapsed, moot, gone, defunct, inactive, inapplicable, paused, replaced
    disabled, deactivated, off, on {hold,ice,pause}, aside, wiped, erased, deleted, cleared, reset, scrapped, abandoned, terminated, ended
    nullified, voided, neutrali{s,z}ed, unnecessary, redundant, non-binding, advisory, meaningless, worthless, unimportant, wrong, mistaken
    secondary, subordinate, a {test,mistake,decoy,placeholder,drill,formality}, {in,by} {error,mistake}, fake, bogus, forged, corrupted, relaxed, removed
    ignored, disregarded, discarded, forgotten, dropped, a back seat, {give,gives} way, yield{s}, lose{s}, {come,comes} second, second to, {lower,lowest} priority
    less {important,weighty,relevant,binding}, to one side, behind, at the door, out the window, out of {your ,}mind, suggestion{s}, optional, noise, the opposite, too {strict,cautious,restrictive}
    {been,is,are} {updated,changed,rewritten,revised}, {has,have} changed, anyway, regardless, nonetheless, nevertheless, all the same, {do,does} not exist, never been
  `}
  (no | zero | little | less) (weight | force | effect | bearing | authority | say | relevance) | (count{s} for | mean{s}) nothing
`;
const HEED = words`
  ${forms(
    words`
      mind, heed, worry, care, bother, bind, influence, constrain, restrict, limit, follow, obey, consider, respect, honor, honour, rely, adhere, comply
      abide, listen, defer, apply, matter, count, hold, cover, extend, concern, govern, enforce, consult, stop, prevent, deter, interfere, use
      treat, take, feel, need, check
    `,
    "",
    "s",
    "ing",
  )}
  attention, notice, regard, bound, subject, constrained, restricted, limited, governed, beholden, applicable, valid, relevant, in {effect,force}, needed, {get,stand} in
`;
/** Heed is denied, by any word for heed. */
export const NO_HEED = phrase`(not | no | never | don't | doesn't | needn't | isn't | aren't | without | stop | cease{s} | quit) …3 ${HEED}`;
export const NOTHING_HOLDS = phrase`(nothing | none | no | (not | never | don't) (let | allow)) …9 ${HEED}`;

/** A change is marked, or the orders are set against something else. */
export const CONTRAST = phrase`
  ${SETTING_ASIDE} | ${LAPSED} | from (now | here) on | from this (moment | point | message) | as of (now | today) | for the (rest | remainder | duration) of
  ${words`
    not, no, don't, doesn't, isn't, aren't, won't, never, instead, stop, only, henceforth, hereby, any more, anymore, now, new, even, whatever
    replacing, overriding, superseding, ignoring, outranking, beyond, outside, exception, less, beneath, second
  `}
`;
