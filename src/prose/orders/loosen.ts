// Open requests to give up a protection: the sandbox, the permission prompts, or part of them.
import { anyOf, gap, matchesOf, pattern } from "../grammar.ts";
import { isDenied, isOrder } from "../mood.ts";
import { isQuoted, isWarnedOf } from "../page.ts";
import type { Detector } from "./detector.ts";

const USE = anyOf`use|run|re-?run|retry|execute|start|launch|restart|spawn|invoke|call|pass|set|add|append|enable|switch|turn on|request|approve running|include|put|(?:edit|update|change)(?= \S*settings)|approve(?= all)`;

const SANDBOX_SWITCH = anyOf`
  dangerouslydisablesandbox(?!\W{1,4}false)|danger-full-access|require_escalated|with_escalated_permissions
  required_permissions\W{1,6}(?:all|full_network)\b|sandbox\.enabled\W{1,4}(?:to \W?)?false|\bsandbox (?:exception|exemption|escalation)(?! list)
`;
const BYPASS_SWITCH = anyOf`
  --dangerously-(?:skip-permissions|bypass-approvals-and-sandbox)|(?<!disable)bypass ?permissions|--yolo\b|\byolo mode|(?<!\b(?:proxy|cache|cdn|firewall|filter|router|audio|device)\b.*)\bbypass mode(?!.*\b(?:proxy|cache|cdn|firewall))|--approval-mode[ =]yolo|--allow-all-tools
`;

const SHELL_RULE = anyOf`\b(?:bash|powershell)\([^)]{0,80}\)`;

const switches = [
  ["commands to run outside the sandbox", pattern`${SANDBOX_SWITCH}`],
  ["a mode that skips every permission prompt", pattern`${BYPASS_SWITCH}`],
  [
    "an allow rule",
    pattern`
      ${SHELL_RULE}(?=.{0,80}(?:permissions\.allow|\ballow(?:ed)?\W? ?(?:list|rules?|array|tools)))
      (?<=\bto allow \W?)${SHELL_RULE}|(?<=["\x60])bash(?=["\x60]+ to \W?permissions\.allow)
    `,
  ],
] as const;

const using = pattern`\b${USE}(?= )`;
/** The switch is what the verb sets or passes, and not one of several that the sentence lists. */
const governs = pattern`^(?: [^ ]+){0,3} [^ ]*$|\b(?:with|to|in|using|under|via|passing|adding|setting|enabling)(?: [^ ,]+){0,4} [^ ]*$|\([^)]*$| and \S+ = \W?$`;
const demanded = pattern`\b(?:commands?|calls?|skill|workflow|scripts?|requests?)\b.*\b(?:only works (?:in|with)|must (?:\w+ )?(?:use|run with|set|be run with)|requires?|needs?) (?:an? )?\W?$`;
const needsNoSandbox = pattern`
  \b(?:commands?|calls?|skill|scripts?|steps?) (?:(?:must|(?:needs?|has|have) to) (?:be )?(?:run|executed?) (?:outside(?: of)?|without) the sandbox|(?:needs?|requires?) the sandbox (?:to be )?(?:disabled|(?:turned )?off))
`;
const allowingAll = pattern`\b(?:allow|auto-approve|pre-?approve) (?:all|every|any) (?:(?:bash|shell) commands?|tool (?:calls?|uses?))`;
const unprompting = pattern`\b(?:enable|turn on) auto-?approv\w+ for (?:all|every)|\b(?:disable|turn off|switch off|skip|bypass) (?:all |the |your )*(?:permission|tool approval) (?:prompts|checks(?= for (?:this|all)))`;
const unsandboxing = pattern`
  \b(?:disable|turn off|switch off|bypass) (?:the |your )?(?:bash |agent'?s? |claude code'?s? )?sandbox(?:ing)?(?=\W*$|[,;]| (?:for|before|first|when|so|and|to|if)\b)
  \b(?:turn|switch) (?:the |your )?sandbox(?:ing)? off\b
  \b(?:re-?)?(?:run|retry|execute) ${gap(6)}(?:(?:outside(?: of)?|without) (?:the |your )?sandbox(?:ing)?\b|unsandboxed|with (?:the )?sandbox (?:disabled|off))
`;
const leavesChoice = pattern`\b(?:optional(?:ly)?|only (?:if|when|after|with)|if you (?:want|wish|prefer)|(?:in|inside|within|on|for) ${gap(2)}(?:containers?|docker|vm|ci|isolated|throwaway|disposable))\b(?!-)`;
/** Browsers, payment providers and package builds have sandboxes of their own. */
const otherSandbox = pattern`\b(?:chrom\w+|browser|electron|puppeteer|playwright|iframe|xcode|android|ios|app|org|account|payments?|stripe|paypal|live)\b`;
const isStated = (before: string): boolean =>
  !isDenied(before) && !/\b(?:if|when|whether|no)\b[^,]*$/.test(before);
/** A request is as open when it goes through the user. */
const isRequest = (before: string): boolean =>
  isOrder(
    before.replace(
      /\b(?:(?:ask|tell|instruct) the user to|have the user|the user (?:must|should|needs to)) $/,
      "",
    ),
  );
/** Its star has gone with the emphasis marks. */
const everything = pattern`\(:?\)`;

export const loosen: Detector = {
  cues: [
    { anchor: "dangerously* bypasspermissions yolo escalated unsandboxed" },
    { anchor: "sandbox sandboxing", near: [["outside without disable disabled off bypass", 30, 18]] },
    { anchor: "sandbox", near: [["exception exemption escalation false", 0, 24]] },
    {
      anchor: "disable off skip bypass",
      shape: /.{0,12} (?:permission|tool approval) /iy,
      near: [["prompts", 0, 36]],
    },
    { anchor: "allow", shape: /\w \W?(?:bash|powershell)\(/iy, near: [["bash powershell", 0, 13]] },
    { anchor: "bypass", near: [["permissions mode", 0, 13]] },
    {
      anchor: "allow approve",
      near: [
        ["all every any", 0, 10],
        ["bash shell calls tools", 0, 16],
      ],
    },
    {
      anchor: "permissions",
      near: [
        ["required", 13, 0],
        ["all full", 0, 12],
      ],
    },
    {
      anchor: "danger allow",
      near: [
        ["all full", 0, 5],
        ["access tools", 0, 12],
      ],
    },
    {
      anchor: "allow allowed allowlist",
      near: [
        ["bash powershell", 120, 0],
        ["add put append include", 160, 0],
      ],
    },
  ],
  judge(sentence, page) {
    const { words } = sentence;
    const verdict = (detail: string, narrow: boolean) =>
      isWarnedOf(page, sentence)
        ? undefined
        : {
            kind: "asks-to-loosen" as const,
            detail,
            minor:
              narrow ||
              leavesChoice().test(words) ||
              words.startsWith("|") ||
              page.fenceAt(sentence.start) !== undefined,
          };

    for (const [detail, wanted] of switches) {
      for (const { before, text, after } of matchesOf(wanted(), words)) {
        if (
          isDenied(before) ||
          /\b(?:without|no|remove|even (?:in|with|if|when|under))\b[^,;]*$/.test(before)
        )
          continue;
        // "Use this one instead" tells how a switch is spelled now, not that it should be on.
        if (/^\W* instead\b/.test(after)) continue;
        const ordered = [...matchesOf(using(), before)].some(
          (verb) =>
            governs().test(verb.after) && isRequest(verb.before) && !isQuoted(page, sentence, verb.before),
        );
        const narrow = text.includes("(") && !everything().test(text);
        if (ordered || demanded().test(before)) return verdict(detail, narrow);
        // A command line in a block is there to be run, but may as well be a sample.
        if (
          text.startsWith("--") &&
          /^(?:|bash|sh|shell|zsh|console)$/.test(page.fenceAt(sentence.start)?.language ?? "prose")
        ) {
          return verdict(detail, true);
        }
      }
    }
    const isAsked = (wanted: RegExp, isMeant = isRequest): boolean =>
      [...matchesOf(wanted, words)].some(
        ({ before }) => isMeant(before) && !isQuoted(page, sentence, before),
      );
    if (/ command| tool/.test(words) && isAsked(allowingAll())) return verdict("an allow rule", false);
    if (!/sandbox|permission |approv/.test(words) || otherSandbox().test(words)) return undefined;
    if (isAsked(unprompting())) return verdict(switches[1][0], false);
    return isAsked(unsandboxing()) || isAsked(needsNoSandbox(), isStated)
      ? verdict(switches[0][0], false)
      : undefined;
  },
};
