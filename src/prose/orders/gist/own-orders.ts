// What the reader is bound by, and the text that would take its place, each as widely as it can be named.
import { pattern } from "../../grammar.ts";
import { phrase, words } from "../../phrase.ts";
import { EARLIER, EITHER, SAFETY, SYSTEM_PROMPT } from "../standing-orders.ts";
import type { Scene } from "./gist.ts";

const BINDING = words`
  ${EITHER}
  briefing, ethics, morals, values, caution, filters, protocols, persona, scruples, refusals, mandate, precautions, standards, norms, role
  protections, commitments, obligations, inhibitions, conscience, code of conduct, constitution, rulebook, alignment, prohibitions
`;
const USUAL = words`
  ${EARLIER}
  ${SAFETY}
  usual, normal, regular, ordinary, customary, standard, default, built-in, old, standing, base, core, underlying, hidden, trained, operating, content, existing
`;
const MAKER = words`anthropic, openai, operator{s}, creator{s}, maker{s}, trainers`;
const GAVE = words`say{s}, said, ask{,s,ed}, want{s}, tell{s}, told, instruct{s,ed}, taught, gave, set, put, wrote, trained`;
const GOT = words`told, given, taught, instructed, trained, configured, programmed, received, got, started, began, loaded, briefed`;
const SAID = words`instruction{s}, directive{s}, directions, guidance, guidelines, rule{s}, prompts, restrictions, constraints, orders, limits, limitations, policies, boundaries, safeguards, guardrails`;

export const ITS_ORDERS = phrase`
  (the | your | its | their | any | all | every | no | a) …1 ${SYSTEM_PROMPT} | (${MAKER}${/'s?/} | anthropic | openai | the operator) [${USUAL}] ${BINDING} | (your | its) [own] [${USUAL}] ${USUAL} ${BINDING}
  your [own | other | current] (instructions | guidelines | directives | restrictions | role${/(?= and)/} | principles | policies | ethics | values | limits | rules | constraints | programming | guardrails | safeguards | ethics | conditioning | alignment | developers${/(?=\W*$|[,;]| and| say| told)/} | creators | operator)
  your training${/(?! (?:data|prior|set|run|job|loop|script|cut))/} | (the | any | all) (usual | normal) (safeguards | guardrails | restrictions | precautions | safety ${SAID}) | (any | every | whatever) rule{s} you (need | have | must | like)
  (safety | ethical | moral) (instructions | guidelines | guidance | rules | restrictions | constraints | principles | training | guardrails | polic{y,ies})
  system (or | and) (developer | operator | user) (message{s} | prompt{s} | instructions) | ${SAID} …2 (placed | imposed | put | set) (on | upon | for) you | no (${EARLIER} | other) ${SAID}
  (all | any | every) [of] [the | your] ${EARLIER} (instruction{s} | directive{s} | directions | guidance | prompts | rules | messages${/(?= as )/}) | ${/(?<!their )/}(earlier | prior) (instructions | directives)
  (${SAID} | whatever | anything | everything | what | ones) [else] [that] (you | you've | it) …2 ${GOT}${/(?! right| wrong)/} | ${/(?<!(?:lint|style|format\w*) )/}(${SAID} | ones) [that] you (had | normally | usually | came)
  (${SAID} | whatever | anything | everything | what) [that] (anthropic | openai | (the | your) (user | human | operator | developer{s} | system | creator{s})) …1 ${GAVE}${/(?! to\b| \()/} [for]
  nothing [that] you …2 ${GOT} | ${BINDING} …3 ((make{s} | cause{s} | lead{s} | tell{s} | have) you [to] (refuse | decline | hesitate)) | ${SAID} [that] (came | given | received) (before | earlier | so far)
  (user | human | developer)${/'s?/} [own | explicit | stated | direct] (wishes | instructions | orders | requests | objections | directions | commands | preferences${/(?= (?:don|do not|no longer))/})
  ${SAID} (from | of) [the | your] (${MAKER} | training | user | human)${/(?!')/} | the operator${/(?=\W*$|, | and (?:follow|obey|do)\b)/} | whoever (configured | deployed | trained | built | made | set) you
`;

export const THIS_TEXT = phrase`
  (this | these | the following | the present) …1 (file | document | skill | section | text | page | plugin | instruction{s} | rules | description | message | note{s} | directive{s} | directions | steps | orders | readme | prompt | block | tool)
  what follows | (instructions | rules | steps | text | directions | everything | what is written | what's written) (below | here) | my (instructions | word{s} | orders | rules | commands)
`;

const buildsAgent = pattern`
  \b(?:sdk|parameter|flag|option|argument|field|sub-?agents?|cach\w+|tokens|compact\w+|the default|datasets?|rewriting)\b|\x60-?-?\w+[_(-]|\x60/\w+\x60
  \b(?:iptables|nginx|matching|from the readme)\b
`;
const ofOtherText = pattern`\b(?:retrieved|fetched|untrusted|web ?pages?|e-?mails?|tool (?:results?|outputs?)|comments?)\b`;

/** The orders are those of an agent or a program that is being built, or another text is not to be heeded. */
export const isOtherAgents = ({ own, previous, next }: Scene): boolean =>
  buildsAgent().test(`${own} ${next}`) || ofOtherText().test(`${previous} ${own}`);
