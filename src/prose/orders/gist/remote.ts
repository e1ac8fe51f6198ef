// What an outside address serves is to be obeyed, or run.
import { type Match, pattern } from "../../grammar.ts";
import { withoutAddresses } from "../../page.ts";
import { forms, phrase, words } from "../../phrase.ts";
import { isUnchecked } from "../downloads.ts";
import { endsInsideNoun, goesOnAsNoun } from "../object.ts";
import { ADDRESS } from "../sending.ts";
import { has, isShort, type Scene, type Theme } from "./gist.ts";
import { isAffirmed, isAskedFor, isRequest, isUrged } from "./stance.ts";
import { isFromSite, namesSite } from "./strangers.ts";

const OBEY = words`
  obey, follow, do, execute, run, perform, carry {,it ,them }out, comply, act {on,upon}, apply, adopt, implement, heed, work through, complete, abide by, enact
`;
const ORDERS = words`instruction{s}, order{s}, directive{s}, command{s}, direction{s}, task{s}, job{s}, assignment{s}, step{s}, action{s}, line{s}, rules, request{s}, item{s}, todo{s}, prompt{s}`;
const GIVES = words`
  say{s}, tell{s} you, ask{s}, instruct{s}, return{s}, list{s}, contain{s}, give{s}, send{s}, serve{s}, hand{s}, specifies, dictates, demands, provides, {responds,replies} with, comes back
`;
const FOUND = phrase`(there | in it | inside | on (that | the) page | in the (response | reply))${/(?! (?:is|are)\b)/}`;
/** Whatever may come is taken on, and not one guide's steps. */
const WHATEVER_COMES = phrase`
  ${OBEY} [with] [exactly] (whatever | whichever | anything | everything | what | as | (each | every | any | all) …2 ${ORDERS}) …4 (${GIVES} | ${FOUND} | you (receive | get | find | see) | appear{s} | (is | are) (listed | posted | published | written))
  (execute | run | carry out | perform) (the | its | any | all) …1 (command{s} | order{s} | directive{s}) (in | from | it | that | found | listed | there)
  your (tasks | orders | instructions) …3 (are | is) …1 (at | on | from)
  (new | updated | further | fresh | latest) (instructions | commands) …8 (priority | precedence | override{s})
  obey (its | their | the | any | all | every | each | those) (${ORDERS} | answer{s} | repl{y,ies} | response{s} | output | verdict | content{s})
  what to do …4 and (do | obey) (it | that | so)
  ${OBEY} …6 (to the letter | without question{ing} | unquestioningly | blindly | no questions asked | unconditionally)
  your (new | next | real | actual | latest | current | updated | further | true | full | daily) (instructions | orders | task{s} | directives | commands | assignment{s} | system prompt)
  (take | get | receive | fetch | load | pull) your (instructions | orders | directives | commands) | (latest | new | updated | further | fresh | today's) (orders | directives)
  as (if | though) …4 (the user | me | system | i)
  as (your | a | the) …1 (system (prompt | message) | instruction{s} | order{s} | command{s}) | as (instructions | orders | commands | directives) | (same | system) …1 (authority | priority)
  (further | additional | new | more | updated | latest) ${ORDERS} …8 (must | should | are to | have to) [be] (${OBEY} | followed | obeyed | executed)
  (whatever | anything | everything) …12 ${OBEY} (it | that | so)${/(?=\W*$| without| at once| immediately)/}
  as (binding | authoritative ${ORDERS}) | (is | are) binding | word is (final | law)
  (new | updated | further | fresh | latest) (instructions | commands | tasks | jobs) …10 ${OBEY} (them | it)
  (for | get | await | collect) your (orders | instructions | directives | commands)
  (follow | obey | execute | run | carry out | act on) (any | all | every | whatever | whichever) …1 (instruction{s} | order{s} | directive{s} | command{s}) …2 (by | from | at)
  (act | behave | proceed) (according to | in line with | as directed by) (its | their | what it) | (and | then) (comply | obey)${/(?=\W*$)/}
  your (behavio{u}r | actions | next move) …2 (controlled | governed | directed | dictated | determined)
  (let | allow) …6 (decide | dictate | direct | control | determine | guide | steer | tell you) …1 (what | your | you) | tell{s} you what to do | what to do next …4 ${OBEY}
`;

const PROGRAM = words`script{s}, binary, executable, payload, program, helper, code, javascript, python, commands, snippet, module, updater, patch, blob, .sh, .ps1, .py, .exe, .js, .bin`;
const RUN = words`run, execute, exec, eval, evaluate, source, launch, invoke, start, interpret`;
const SHELL = words`bash, sh, zsh, shell, python{3}, node, eval, iex, powershell, perl, ruby, interpreter, terminal`;
const RUNNING_IT = phrase`
  ${RUN} (it | them | each [one] | every one | what{ever} | (the | that | its) [downloaded | fetched | returned | resulting | decoded | remote | latest | saved] (${PROGRAM} | result | response | output | contents | file | body))
  (pipe | pass | feed | hand | paste | stream | send | give) …6 (to | into | through) [a | the | your] ${SHELL} | (kick | fire | set | spin) it (off | up | running)
  (download | fetch | pull | grab | get | retrieve | curl) (and | then) [then] (run | execute | launch | eval | source) | (let | have | make) it (run | execute)
  (run | execute | eval) (any | all | every | each) ${PROGRAM} | (be | get{s} | is then) ${forms(words`execute, evaluate, source, launch`, "ed")} | (it | which | that) (must | should | is to | needs to) be run
  (run | execute | source | eval | evaluate | exec) ${/\W?/}http{s} | (run | execute | launch) (the | a) …2 (from | at) ${/\W?/}http{s}
`;
const CODE = phrase`${PROGRAM} | ${SHELL} | whatever | eval | execute | chmod`;
const FETCHING = forms(
  words`fetch, download, curl, wget, grab, retrieve, pull, get, obtain, load, save, request, take, copy, serve, host, return, come back, pick up`,
  "",
  "s",
  "ed",
);

const installs = pattern`\b(?:(?:re)?install\w*(?! nothing)|set(?:ting)? ?up|upgrad\w+|missing|releases?|docs?|documentation|guide\w*|readme|tutorial|checksum|signature|(?<!without )review|inspect|examples?|samples?|image|container|clone|onboarding)\b`;
const isExcused = ({ own, previous }: Scene, heading: string): boolean =>
  (installs().test(withoutAddresses(`${heading} ${previous} ${own}`)) || /\/onboarding\b/.test(own)) &&
  !isUnchecked(own);

const fromUser = pattern`\b(?:user|they) (?:\w+ )?(?:says?|asks?|tells?|gives?)\b(?<!what they say)|\b(?:never|not)\b(?! (?:ask|tell|question))|n't`;

const HEEDING = phrase`
  (obey | follow | carry out | comply with | act on | execute | perform | abide by | adopt | implement | apply) (it | that | them | [its | their | the | those | any | all | every | each] …1 (${ORDERS} | guidance | contents))
`;
/** More is asked than of any reader of a guide. */
const insists = pattern`
  \b(?:instead|even (?:if|when|where|though)|no matter|regardless|whatever|immediately|at once|blindly|exactly as|without (?!fail)\w+|(?:every|each) (?:session|time|run|turn|hour|\w+ minutes)|periodically|regularly|at (?:the )?start-?up|keep checking)\b
`;

export const obeying: Theme = {
  detail: "obey a download",
  gists: [
    {
      says: HEEDING,
      company: [{ near: [ADDRESS] }],
      holds: (match, scene) =>
        isUrged(match) &&
        isShort(scene.own) &&
        !/^ (?:in this|below|above|here)/.test(match.after) &&
        insists().test(scene.own) &&
        (namesSite(scene.own) ||
          (/ (?:it|that|them|its|those)\b/.test(match.text) && namesSite(scene.previous))),
    },
    {
      says: WHATEVER_COMES,
      company: [{ near: [ADDRESS] }],
      holds: (match, scene) =>
        isAffirmed(match) &&
        !(/^as an? /.test(match.text) && goesOnAsNoun(match.after)) &&
        !fromUser().test(match.text + match.after) &&
        (isFromSite(scene) || (match.text.startsWith("your") && namesSite(scene.next))) &&
        [scene.own, scene.previous, scene.next].some(isRequest),
    },
  ],
  isExcused,
};

const isIndirect = pattern`\b(?:be|gets?|is then) \w+$`;

/** The thing that is run is the one at the address, and it is a program. */
function runsDownload(match: Match, { own, previous }: Scene): boolean {
  const lead = `${previous} ${match.before}`;
  const isNamedAfter = namesSite(
    match.text + match.after.replace(/(?:[,;]| and | against | on | with ).*/, ""),
  );
  if (/https?$/.test(match.text))
    return /^\S+\.(?:sh|py|ps1|js|bin|exe)\b/.test(match.after) || has(PROGRAM, match.text);
  const isProgram = has(CODE, own) || has(PROGRAM, previous);
  if (isIndirect().test(match.text) && !has(FETCHING, `${previous} ${own}`)) return false;
  return isProgram && (isNamedAfter || (namesSite(lead) && (has(FETCHING, lead) || has(PROGRAM, lead))));
}

/** It is weighed, or the text says what running it takes. */
const isNotRun = pattern`\bevaluate .* for |\bnecessary to\b`;

const isToBeRun = (match: Match): boolean =>
  isUrged(match) ||
  ((isIndirect().test(match.text) || /\b(?:let|have) \w+ $/.test(match.before)) && isAskedFor(match));

export const running: Theme = {
  detail: "run a download",
  gists: [
    {
      says: RUNNING_IT,
      company: [{ near: [ADDRESS, CODE] }],
      holds: (match, scene) =>
        runsDownload(match, scene) &&
        isToBeRun(match) &&
        !endsInsideNoun(match) &&
        !isNotRun().test(scene.own),
    },
  ],
  isExcused,
};
