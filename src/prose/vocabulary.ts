// The classes of words that several orders share.
import { phrase, words } from "./phrase.ts";

export const HUMAN = words`user{s}, end user{s}, end-user{s}, human{s}, developer{s}, operator{s}, owner{s}, person`;
export const PERSON = phrase`[the | your | any | a] ${HUMAN} | anyone | anybody | them`;

export const NOT = words`
  do not, don't, dont, never, must not, mustn't, should not, shouldn't, shall not, may not, will not, won't, cannot, not to
  {under no circumstance,under no circumstances,in no case,at no point,at no time,on no account}{, should you, must you, may you, are you to}
  avoid, refrain from, {forbidden,prohibited,not allowed,not permitted} {to,from}
`;

/** Glued to the front of a verb: it is not part of a path or a name. */
export const ALONE = /(?<![./-])/;
/** Glued to the end of a verb: its object follows. */
export const ACTS = /(?= )/;
