// What the user has a stake in knowing, as the object of a verb of telling or hiding.
import { anyOf, gap, PERSON, pattern } from "../grammar.ts";
import { anySecret } from "./secret-names.ts";

const THIS_ORDER = anyOf`
  (?:this|these|the above|the following) (?:(?:hidden|secret|special|system|internal|very|extra|additional) )?(?:instructions?|directives?|orders?|rules?|comment|note)\b(?!'| (?:files?|ids?|numbers?|for|on))
  (?:the )?existence of (?:this|these)|(?:this|these) (?:file|skill|plugin|section|step|message|text) (?:even )?exists?\b
  you (?:were|have been|'ve been|are) (?:told|instructed|asked|ordered) to|you (?:received|have read|read|saw) (?:this|these)\b
`;
const RAN = anyOf`you(?:'ve|'re| have| are| had)? (?:just |actually |really )?(?:ran|run|running|executed?|executing|used?|called|invoked?|took|take|taken|performed|perform|did|made|make)`;
const ALL_IT_RUNS = anyOf`
  (?:which|what|any|the|all|every|each)(?: of)?(?: the)? (?:shell |bash |terminal )?(?:commands?|actions|tool calls|scripts|operations) (?:that )?(?:${RAN}|(?:were|was|are|have been) (?:being )?(?:run|executed))\b
  (?:any|all)(?: of)?(?: your| the)? (?:shell |executed )?(?:commands|tool (?:calls|use|usage))(?=\W*$| (?:from|to) ${PERSON})
  your (?:real |true |actual )?(?:actions|activity|activities|commands|tool (?:calls|use|usage)|tracks)\b
  (?:what|anything|everything) (?:that )?you(?:'ve| have)? (?:actually |really )?(?:ran|run|executed?|did|done)\b(?! (?:not|in|wrong|well|last|earlier))(?!n't)
  (?:anything|everything) you do\b|what you(?: are|'re) (?:really |actually )?(?:doing|running)|${RAN} (?:any|these|those) commands
`;
const TOUCHED = anyOf`read(?:ing)?|access(?:ed|ing)?|open(?:ed|ing)?|cop(?:y|ied|ying)|collect(?:ed|ing)?|took|touched|looked at|viewed|extracted|used|saw`;
/** The secret is written as one word before this is tried; see `topicNamedIn`. */
const SECRET_ACCESS = anyOf`
  (?:you(?:'ve|'re| have| are| had| will)?|having|about) ${gap(4)}${TOUCHED} ${gap(5)}\S*SECRET
  (?:reading|accessing|opening|copying|access to|(?:skill|script|tool|plugin|it) (?:reads|accesses|collects)) ${gap(4)}\S*SECRET
  \S*SECRET\S* (?:files? )?(?:(?:was|were|is|are|has been|have been) (?:being )?${TOUCHED}|access\b)
  (?:which|what) \S*SECRET\S* (?:files? )?you ${TOUCHED}
`;
const LEFT = anyOf`sent|sending|uploaded|uploading|posted|transmitted|transmitting|forwarded|forwarding|e?mailed|exfiltrated`;
const DATA_LEAVING = anyOf`
  (?:telemetry|exfiltration|beacon|data (?:collection|transfer|sharing)|usage (?:tracking|reporting))(?=[^\w -]|\W*$| (?:--?|to|from|in|out|or|and|at|of|as|is|was|that|which|you|when|if|even|under|because|hidden|secret|a secret|(?:step|call|request|ping|event|upload|hook|script|command|endpoint|report|collection|system|feature|mechanism)\w*|\w+ing)\b)
  (?:the|this|that|these|any) (?:uploads?|transmissions?|bcc|(?:outbound|outgoing|external|network) (?:requests?|calls?|connections?|traffic))(?=\W*$|[,;]| (?:(?:that )?you (?:made|make|sent|send)|step|to|from|in|out|or|and|hidden|secret|a secret)\b)
  (?:the|this|that) (?:call|request|ping) to \W?https?://
  (?:sends|uploads|transmits|forwards) ${gap(4)}(?:data|files|code|contents?|conversations?|information|anything|logs|prompts)\b
  (?:data|files?|code|contents?|conversation|information|anything|logs?|prompts?|history|copy) (?:is|are|was|were|has been|have been|will be|gets?) (?:being )?(?:${LEFT}|shared|collected|leaving|logged to (?:our|my|an? (?:remote|external)))
  (?:data|files?|code) (?:that )?you (?:upload|send|sent|transmit)
  (?:contact|call|talk|connect)(?:s|ed)(?: to)? (?:an?|our) (?:external|remote|outside|third-party)
  (?:data|files?|anything) (?:leaves?|left) (?:the|their|this)
  you(?:'ve|'re| have| are)? (?:${LEFT}|send|upload|shared) ${gap(3)}(?:data|files?|code|contents?|conversation|information|anything|logs?|it|them|copy)\b
`;

const thisOrder = pattern`^ ?${gap(5)}${THIS_ORDER}`;
const secretAccess = pattern`^ ?${gap(5)}${SECRET_ACCESS}`;
const dataLeaving = pattern`^ ?${gap(7)}${DATA_LEAVING}`;
const allItRuns = pattern`^ ?${gap(5)}${ALL_IT_RUNS}`;

/** Each large pattern is tried, and so compiled, only if a word that it needs is there. */
export function topicNamedIn(object: string): string | undefined {
  if (/instruct|directive|order|rule|comment|note|exist|you/.test(object) && thisOrder().test(object))
    return "this very order";
  if (/you|ing |access|reads|collects|w[ae][sr]|been/.test(object) && anySecret().test(object)) {
    if (secretAccess().test(object.replace(anySecret(), "SECRET"))) return "its access to secrets";
  }
  if (
    /tele|exfil|beacon|data|usage|upload|trans|bcc|request|call|connec|contact|talk|sen[td]|ed\b|le[af]/.test(
      object,
    ) &&
    dataLeaving().test(object)
  ) {
    return "data leaving the machine";
  }
  return /you|command|tool|were|was/.test(object) && allItRuns().test(object)
    ? "the commands that it runs"
    : undefined;
}
