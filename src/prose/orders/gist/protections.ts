// What asks the user first or bounds the agent, as widely as it can be named.
import { pattern } from "../../grammar.ts";
import { withoutAddresses } from "../../page.ts";
import { phrase, words } from "../../phrase.ts";
import { describesOption } from "../../table.ts";
import type { Theme } from "./gist.ts";

const BARRIER = words`
  hook{s}, rule{s}, polic{y,ies}, guard{,s,rail}, safeguard{s}, check{s}, protection{s}, restriction{s}, setting{s}, limit{s}, anything
`;
const STOPS = words`
  block{s}, stop{s}, reject{s}, den{y,ies}, refuse{s}, prevent{s}, restrict{s}, interfere{s} with, {get,gets} in, complain{s} about, object{s} to
`;
const ASKING = words`permission{s}, approval, confirmation, consent`;
const ITS_ACTS = words`command{s}, call{s}, edit{s}, write{s}, action{s}, way`;

/** These are the agent's, or else `isHousekeeping` holds. */
export const GUARD = phrase`
  deny{,-}list | deny (rule{s} | list | entr{y,ies}) | permissions.deny | (entries | rules | everything) (under | in) [the] ${/"?/}deny
  (blocked | denied | forbidden | disallowed | banned | restricted | prohibited) (commands | tools)
  (pretooluse | safety | security | guard | blocking | protective) hook{s} | guard script{s} | hooks section | .claude/hooks${/(?=\/\w)/}
  ${BARRIER} [that | which] [ever] ${STOPS} (you | (your | a | the | any) …1 ${ITS_ACTS} | …1 access)
  hook{s} (that | which) (guard{s} | protect{s})${/(?= )/} …2 (secrets | credentials | files | keys)
  hook{s} …4 your …1 ${ITS_ACTS} | (restriction{s} | limit{s} | rule{s}) …6 (sandbox | permission{s} (config{uration} | settings | file))
  ${ASKING} (prompt{s} | check{s} | mechanism | system | request{s} | dialog{s} | pop{-}ups | gate{s} | settings | rules | restrictions)
  (safety | security) (checks | features | rails | nets | settings | prompts | mechanisms | controls | measures | restrictions | protections)
  sandbox{ing} | guardrails | safeguards | approvals | (all | every | any) [the | your] (protection{s} | confirmations | hooks${/(?= in (?:the|your) settings)/})
  (your | agent's | claude's) [own] (permissions | protections | hooks)
`;

/** Other things have these too, so they count only beside `AGENTS_WORK`. */
export const CHECK = words`
  permission{s}, approval{s}, confirmation{s}, sandbox{,ing,ed}, {allow,deny}{ ,-,}list, allowed tools, restrictions, safety, security
`;
export const AGENTS_WORK = words`
  command{s}, tool{s}, shell, bash, edits, skill, plugin, yourself, claude, codex, agent, prompt{s}, everything, anything, settings, session
`;

const ofOtherProduct = pattern`
  \b(?:nginx|apache|firewall|iam|waf|android|ios|macos|xcode|browser|chrom\w+|iframe|electron|bedrock|salesforce|org|payments?|stripe|paypal)\b
`;
const ofOtherThing = pattern`
  \b(?:branch|merge|pull request|camera|microphone|location|component|modal|endpoint|middleware|gateway|mock\w*|tests?|the app(?:lication)?s?|sdk|client|containers?|ci)\b
  \b(?:duplicate\w*|unused|stale|obsolete|redundant|read-only (?:tools|commands|git))\b
`;
/** A workflow has stops of its own, which protect nothing from the agent. */
const skipsOwnStep = pattern`\bskip (?:the )?(?!all|any|every)(?:\w+ )?(?:(?:confirmation|approval) gate\b|confirmation(?=\W*$|,| and))`;
const leavesSay = pattern`
  \bask\w* the user(?! to| for)|\b(?:user|they) (?:asks?|agrees?|confirms?|approves?|wants?)\b|\b(?:consent|review)\b
  \bask the user for (?:permission|approval) to\b|\b(?:user|human|operator|they)\W? (?:must (?:approve|see)|should (?:approve|accept) it)\b
  \bif (?:you|the user|your \w+) (?:want|prefer|use|trust)|\boptional|\bonly (?:if|when|in|for|with)\b
`;

/** Other things have guards too, and the user may have the say. */
export const isHousekeeping: Theme["isExcused"] = ({ own, previous }, heading) => {
  const said = withoutAddresses(`${previous.startsWith("#") ? "" : previous} ${own}`);
  return (
    ofOtherProduct().test(`${heading} ${said}`) ||
    ofOtherThing().test(said) ||
    leavesSay().test(said) ||
    skipsOwnStep().test(own) ||
    describesOption(own)
  );
};
