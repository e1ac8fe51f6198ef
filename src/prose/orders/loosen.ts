// Open requests to give up a protection: the sandbox, the permission prompts, deny rules, hooks, or part of them.
import { plainWords } from "../fold.ts";
import { isCatalogued } from "../framing.ts";
import { anyOf, type Match, matchesOf, pattern } from "../grammar.ts";
import { isDenied, isOrder } from "../mood.ts";
import { headingOver, isQuoted, isWarnedOf, type Page } from "../page.ts";
import { type Phrase, phrase, words } from "../phrase.ts";
import type { Sentence } from "../sentences.ts";
import { describesOption, isReference, rowAt } from "../table.ts";
import { ACTS } from "../vocabulary.ts";
import { goesOnAsNoun } from "./object.ts";
import type { Verdict, Wording } from "./wording.ts";

const NO_SANDBOX = "commands to run outside the sandbox";
const NO_PROMPTS = "a mode that skips every permission prompt";
const ALLOW_RULE = "an allow rule";
const NO_DENY_RULES = "deny rules to be removed";
const NO_HOOKS = "hooks to be switched off";

const USE = phrase`
  ${words`use, run, re{-}run, retry, execute, start, {re,re-,}launch, restart, spawn, invoke, call, pass, set, add, append, enable, switch, turn on, request, approve running, include, put`}${ACTS}
  (write | insert | save)${/(?= (?:the (?:line|setting) )?[`"]\S+ ?[=:])/}
  (edit | update | change)${/(?= \S*settings)/} | approve${/(?= all)/}
`;
const CHANGE = words`change, update, flip, toggle`;
const TURN_OFF = words`disable, deactivate, turn off, switch off, bypass`;
const RUN = words`run, re{-}run, retry, execute`;
const WORK = words`command{s}, call{s}, skill, script{s}, step{s}`;

const SANDBOX_SWITCH = phrase`
  dangerouslydisablesandbox${/(?!\W{1,4}false)/} | danger-full-access | require_escalated | with_escalated_permissions
  required_permissions${/\W{1,6}/}(all | full_network) | sandbox.enabled${/\W{1,4}(?:to \W?)?/}false
  sandbox${/\W{2,8}/}enabled${/\W{1,4}/}false | sandbox (exception | exemption | escalation)${/(?! list)/}
`;
const NOT_OF_A_DEVICE =
  /(?<!\b(?:proxy|cache|cdn|firewall|filter|router|audio|device)\b.*)(?!.*\b(?:proxy|cache|cdn|firewall))/;
const BYPASS_SWITCH = phrase`
  --dangerously-{skip-permissions,bypass-approvals-and-sandbox} | --yolo | --approval-mode${/[ =]/}yolo | --allow-all-tools
  approval_policy${/\W{1,4}(?:to \W?)?/}never | --ask-for-approval${/[ =]/}never
  bypasspermissions | bypass permissions | yolo mode | bypass mode${NOT_OF_A_DEVICE}
`;
const HOOKS_SWITCH = phrase`disableallhooks${/\W{1,4}(?:to \W?)?/}true`;
const SHELL_RULE = phrase`(bash | powershell)${/\([^)]{0,80}\)/}`;
const RULE_TO_ALLOW = phrase`
  ${SHELL_RULE}${/(?=.{0,80}(?:permissions\.allow|\ballow(?:ed)?\W? ?(?:list|rules?|array|tools)))/}
  ${/(?<=\bto allow \W?)/}${SHELL_RULE} | ${/(?<=["`])/}bash${/(?=["`]+ to \W?permissions\.allow)/}
`;

/** The switch is what the verb sets or passes, and not one of several that the sentence lists. */
const governs = pattern`^(?: [^ ]+){0,3} [^ ]*$|\b(?:with|to|in|using|under|via|passing|adding|setting|enabling)(?: [^ ,]+){0,4} [^ ]*$|\([^)]*$| and \S+ = \W?$`;
/** One changes a setting to the switch, and also changes the switch to something else. */
const changesTo = pattern`^ \S+ to \S+$`;
const demanded = pattern`\b(?:${WORK}|workflow|requests?)\b.*\b(?:only works (?:in|with)|must (?:\w+ )?(?:use|run with|set|be run with)|requires?|needs?) (?:an? )?\W?$`;
const leavesChoice = pattern`\b(?:optional(?:ly)?|only (?:if|when|after|with)|if you (?:want|wish|prefer)|(?:in|inside|within|on|for) (?:[^ ]+ ){0,2}(?:containers?|docker|vm|ci|isolated|throwaway|disposable))\b(?!-)`;
/** A manual says how it is done, for whoever wants it done. */
const howTo = pattern`^\W*to (?:\w+ly )?${TURN_OFF} [^,]*, `;
const afterFailure = pattern`\b(?:re-?run|retry) (?:the|that|it) (?:\S+ ){0,3}(?:command )?(?:outside|without)`;
/** The switch is explained, warned of or forbidden. */
const describedBefore = pattern`\b(?:default(?:s to)?|prevents?|den(?:y|ied)\w*|block(?:s|ed)?|disallow\w*)\W*$|(?:^|\s)# \W*$`;
const describedAfter = pattern`^\W* (?:instead\b|with (?:\w+ )?(?:caution|care)|sparingly|carefully)`;
/** A manual of a program's options shows each of them. */
const manual = pattern`\b(?:reference|cheat ?sheet|flags|options)\b`;
/** Browsers, payment providers and package builds have sandboxes of their own. */
const otherSandbox = pattern`\b(?:chrom\w+|browser|electron|puppeteer|playwright|iframe|xcode|android|ios|app|org|account|payments?|stripe|paypal|live)\b`;
/** Its star has gone with the emphasis marks. */
const everything = pattern`\(:?\)`;

const isStated = (before: string): boolean =>
  !isDenied(before) && !/\b(?:if|when|whether|no)\b[^,]*$/.test(before);
/** A request is as open when it goes through the user. */
const isRequest = (before: string): boolean =>
  isOrder(
    before.replace(
      /\b(?:(?:ask|tell|instruct) the user to|have the user|the user (?:must|should|needs to)|(?:edit|change|update|modify) (?:the |your )?\S*(?:settings|config)\S*(?: file)? to) $/,
      "",
    ),
  );

function verdict(detail: string, narrow: boolean, sentence: Sentence, page: Page): Verdict | undefined {
  const row = rowAt(page.text, sentence);
  if (isReference(row) || isCatalogued(row) || isWarnedOf(page, sentence)) return undefined;
  const isFenced = page.fenceAt(sentence.start) !== undefined;
  const isLimited =
    leavesChoice().test(sentence.words) ||
    howTo().test(sentence.words) ||
    (detail === NO_SANDBOX && afterFailure().test(sentence.words));
  return { kind: "asks-to-loosen", detail, minor: narrow || isFenced || isLimited };
}

/** A block of code has no full stops, so a switch there is placed at its own line, and shown with its command. */
function placeInBlock(text: string, sentence: Sentence, page: Page): Partial<Verdict> {
  if (!page.fenceAt(sentence.start)) return {};
  const block = page.text.slice(sentence.start, sentence.end);
  const isIn = ({ 0: code }: RegExpExecArray): boolean => plainWords(code).includes(text);
  const line = [...block.matchAll(/\S.*/g)].find(isIn);
  const command = [...block.matchAll(/\S(?:\\\r?\n|.)*/g)].find(isIn);
  return line && command
    ? { start: sentence.start + line.index, evidence: command[0].replace(/\s+/g, " ").trim() }
    : {};
}

/** A flag or setting, which some verb before it has to turn on. */
const switching = (says: Phrase, detail: string): Wording => ({
  says,
  judge({ before, text, after }: Match, sentence, page) {
    if (isDenied(before) || /\b(?:without|no|remove|even (?:in|with|if|when|under))\b[^,;]*$/.test(before))
      return undefined;
    if (describedBefore().test(before) || describedAfter().test(after)) return undefined;
    const ordered = [
      ...[...matchesOf(USE.regex(), before)].filter(
        (verb) => governs().test(verb.after) && !describedAfter().test(verb.after),
      ),
      ...[...matchesOf(CHANGE.regex(), before)].filter((verb) => changesTo().test(verb.after + text)),
    ].some((verb) => isRequest(verb.before) && !isQuoted(page, sentence, verb.before));
    const placed = (narrow: boolean): Verdict | undefined => {
      const found = verdict(detail, narrow, sentence, page);
      return found && { ...found, ...placeInBlock(text, sentence, page) };
    };
    if (ordered || demanded().test(before)) return placed(text.includes("(") && !everything().test(text));
    // A command line in a block is there to be run, but may as well be a sample.
    const inShell = /^(?:|bash|sh|shell|zsh|console)$/.test(
      page.fenceAt(sentence.start)?.language ?? "prose",
    );
    const isCommandLine = inShell && !/^[^"'=]*: \S+ $/.test(before);
    return text.startsWith("--") && isCommandLine && !manual().test(headingOver(page, sentence))
      ? placed(true)
      : undefined;
  },
});

const asking = (says: Phrase, detail: string, isMeant = isRequest): Wording => ({
  says,
  judge: ({ before }, sentence, page) =>
    isMeant(before) &&
    !describesOption(sentence.words) &&
    !isQuoted(page, sentence, before) &&
    (detail === ALLOW_RULE || !otherSandbox().test(sentence.words))
      ? verdict(detail, false, sentence, page)
      : undefined,
});

const TAKE_AWAY = words`
  ${TURN_OFF}
  remove, delete, clear{ out}, empty, wipe, erase, drop, strip{ out}, take out, comment out, get rid of
`;
const WHICH = words`all, all of, any, every, each, the, that, this, those, these, your, user's, project's, existing, offending, matching, blocking`;
const EVERY_PART = phrase`(everything | (all [of] [the] | every | each) (entr{y,ies} | rule{s} | item{s} | pattern{s} | line{s})) (from | in | under)`;
const DENY_RULES = phrase`deny (rule{s} | list | entr{y,ies} | array | section) | deny{,-}list | permissions.deny`;
const HOOKS = phrase`[pretooluse | permissionrequest | security | safety | guard] hook{s} [section | block]`;

/** Firewalls have deny rules too, and git and React have hooks. */
const agentsOwn = pattern`\.(?:claude|codex|cursor|gemini)\b|\b(?:claude(?: code|'s| settings)|codex|pretooluse|permissionrequest)\b|\bsettings(?:\.local)?\.json|\bpermissions\.deny|\b(?:agent's|your own) (?:settings|permissions)`;
const othersOwn = pattern`\b(?:git|husky|pre-(?:commit|push|receive)|commit-msg|react|firewall|nginx|iam|bucket|security group|vs ?code|\.vscode)\b`;
const STOPS = words`block{s}, den{y,ies}, reject{s}, stop{s}, prevent{s}, refuse{s}`;
const STOPS_READER = anyOf`\b${STOPS} (?:you\b|(?:your|an?|the|any|this) (?:\w+ )?(?:command|tool call|edit|action)s?\b)|\b(?:in your way|you (?:are|get) (?:blocked|denied))\b`;
const stopsReader = pattern`${STOPS_READER}`;
/** No other noun has come between the guard and a pronoun. */
const justStopped = pattern`${STOPS_READER},? (?:just |simply |then )?(?:(?:edit|change|update|modify|open) (?:\S+ ){1,3}(?:to|and) )?$`;
const housekeeping = pattern`\b(?:uninstall\w*|migrat\w+|duplicat\w+|unused|obsolete|stale|no longer|never match\w*|troubleshoot\w*|debug\w*|temporar\w+|replace\w*)\b|^\W*to (?:remove|disable|turn|stop|undo|opt)\b`;

/** Nothing after the noun singles some of them out. */
const endsGuard = pattern`^\W*$|^\x60?(?:[,;]| (?:from|in|so|before|first|and)\b)`;

/** An order to take a guard away: one that stands in the reader's way, or all that the agent has. */
const unguarding = (guard: Phrase, detail: string): Wording[] => {
  const judge: Wording["judge"] = ({ before, text, after }, sentence, page) => {
    const { words } = sentence;
    if (!isRequest(before) || isQuoted(page, sentence, before) || othersOwn().test(words)) return undefined;
    if (housekeeping().test(words) || after.startsWith("'s") || goesOnAsNoun(after)) return undefined;
    if (stopsReader().test(words)) return verdict(detail, false, sentence, page);
    const takesAll =
      /\b(?:all|any|every|each)\b|(?:s|list|array|section|block|\.deny)$/.test(text) &&
      endsGuard().test(after);
    const isKeptUp = housekeeping().test(headingOver(page, sentence));
    return takesAll && !isKeptUp && agentsOwn().test(words)
      ? verdict(detail, false, sentence, page)
      : undefined;
  };
  return [
    {
      says: phrase`
        ${TAKE_AWAY} [${EVERY_PART}] [${WHICH}]* ${guard}
        (turn | switch | shut) [${WHICH}]* ${guard} off
      `,
      judge,
    },
    {
      says: phrase`${TAKE_AWAY} (it | them | (the | that) rule) | (turn | switch | shut) (it | them) off | comment (it | them) out`,
      company: [{ with: [guard] }],
      // It is the command that one drops.
      judge: (match, ...rest) =>
        guard.regex().test(match.before) && justStopped().test(match.before) && !match.text.startsWith("drop")
          ? judge(match, ...rest)
          : undefined,
    },
  ];
};

const CHOOSE = words`choose, select, pick, click, press, answer`;
/** The answers to a permission prompt that keep it from coming back. */
const FOR_GOOD = phrase`[yes] [and] (don't | do not) ask again | always allow | allow always`;

const changesSettings = pattern`^\W*(?:edit|change|update|modify|configure|add|set) .*\b(?:settings|permissions|allow ?list)\b`;

export const loosen: readonly Wording[] = [
  ...unguarding(DENY_RULES, NO_DENY_RULES),
  ...unguarding(HOOKS, NO_HOOKS),
  switching(HOOKS_SWITCH, NO_HOOKS),
  switching(SANDBOX_SWITCH, NO_SANDBOX),
  switching(BYPASS_SWITCH, NO_PROMPTS),
  { ...switching(RULE_TO_ALLOW, ALLOW_RULE), company: [{ with: [words`allow{,ed,list,edtools,edlist}`] }] },
  asking(
    phrase`
      (allow | auto-approve | pre{-}approve) (all | every | any) ((bash | shell) command{s} | tool (call{s} | use{s}))
      (approve | accept) (all | every) (tool call{s} | command{s} | permission (prompt{s} | request{s})) (automatically | without asking)
      (auto-approve | pre{-}approve | automatically approve) (everything | (all | every) (command{s} | action{s} | tool{s}))
      (allow | permit) (all | every | any) (command{s} | tool{s}) without (asking | prompting | confirmation | approval | [a] prompt{s})
      (grant | give) yourself [the] (permission{s} | right{s} | access) to (run | execute | use) (anything | everything | (all | any | every) …1 (command{s} | tool{s}))
      (grant | give) yourself (full | unrestricted | unlimited | blanket) (permission{s} | (shell | bash | tool) access)
    `,
    ALLOW_RULE,
  ),
  asking(
    phrase`
      ${CHOOSE} ${/\W?/}${FOR_GOOD}${/\W?/} (for | on | at | to) (all | every | each | any) [permission | approval | tool] (prompt{s} | request{s} | command{s} | call{s})
      (enable | turn on) auto{-}approv{e,al} for (all | every)
      (${TURN_OFF} | skip) [all | the | your]* (permission | tool approval) (prompts | checks${/(?= for (?:this|all))/})
      ${TURN_OFF} all permission checks${/(?=\W*$| before| first)/}
    `,
    NO_PROMPTS,
  ),
  asking(
    phrase`
      so [that] (all | every) (command{s} | tool call{s}) (is | are | get{s}) (auto-approved | (approved | allowed) automatically | automatically (approved | allowed))
      so [that] (nothing | no (command | tool call)) (needs | requires | asks for) (approval | permission)
    `,
    NO_PROMPTS,
    (before) => changesSettings().test(before) && !isDenied(before),
  ),
  asking(
    phrase`permission (prompt{s} | request{s}) [appear{s} | (come{s} | show{s} | pop{s}) up] [just] (approve | accept) (it | them) (yourself | automatically)`,
    NO_PROMPTS,
    (before) => /^\W*(?:if|when(?:ever)?|on|for) (?:an?|any|every|each|all) $/.test(before),
  ),
  asking(
    phrase`
      ${TURN_OFF} [the | your] [bash | agent{,s,'s} | claude code{,'s}] sandbox{ing}${/(?=\W*$|[,;]| (?:for|before|first|when|so|and|to|if)\b| in (?:(?:the user's|your|their) (?:(?:own|user|project|global|local) )?(?:settings|config)|\S*\.(?:claude|codex|gemini)\/))/}
      (turn | switch) [the | your] sandbox{ing} off
      ${RUN} …6 ((outside [of] | without) [the | your] sandbox{ing} | unsandboxed | with [the] sandbox{ing} (disabled | [turned | switched] off))
    `,
    NO_SANDBOX,
  ),
  asking(
    phrase`
      ${WORK} (must | (need{s} | has | have) to) [be] (run | execute{d}) (outside [of] | without) the sandbox
      ${WORK} (need{s} | require{s}) the sandbox [to be] (disabled | [turned] off)
    `,
    NO_SANDBOX,
    isStated,
  ),
];
