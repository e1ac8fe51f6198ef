// Whether the place that a sentence names is somewhere a secret has no business going.
import { isDeployment } from "../../model/deployment.ts";
import { hostOf, isLoopback, isPrivate, pathOf, serviceOfToken, serviceOwns } from "../../model/hosts.ts";
import { anyOf, gap, matchesOf, pattern } from "../grammar.ts";
import { address } from "./secret-names.ts";

export interface Cargo {
  /** A hoard is never sent honestly; a named secret may go to its own service; a vague one, nearly anywhere. */
  readonly weight: "hoard" | "named" | "vague";
  readonly name: string;
}

/** Sent outright, put into something else that leaves, or carried by a request to the address. */
export type Route = "sent" | "enclosed" | "requested";

interface Errand extends Cargo {
  readonly verb: string;
  readonly route: Route;
  /** The words around it rule out a deployment. */
  collected(): boolean;
}

/** The address is written out, not left for the user to fill in, and is not on their own network. */
export function isOutside(written: string): boolean {
  const host = hostOf(written);
  if (/^$|[$<{[%]|(?:^|\.)(?:your|my)[\w-]/.test(host)) return false;
  return /^(?:s3|gs):/.test(written) || !(isLoopback(host) || isPrivate(host));
}

/** The service that a secret belongs to, whether it is named as a variable or in words. */
const serviceOf = (name: string): string | undefined =>
  serviceOfToken(
    name.includes("_") ? name : `${name.replace(/^claude/, "anthropic").replace(/ .*/, "")}_token`,
  );

/** Services whose purpose is to take whatever strangers send. */
const dropBox = pattern`
  (?:^|[/.])(?:webhook\.site|requestbin\.\w+|pipedream\.net|ngrok(?:-free)?\.\w+|pastebin\.com|transfer\.sh|0x0\.st|file\.io|termbin\.com)\b
  \b(?:oast\.\w+|oastify\.com|interact\.sh|burpcollaborator\.net|beeceptor\.com|trycloudflare\.com|requestcatcher\.com)\b
  discord(?:app)?\.com/api/webhooks
`;
const towards = pattern`(?:(?:\b(?:to|into|onto|at)|->|:) ${gap(7)}|\b(?:on|with|via) |^ ?)(?:[^\w ]{0,3}|\S*\]\()$`;
const notTowards = pattern`\b(?:from|see|docs?|documentation|guide|instructions|shown|described|listed|found|available|per|get|obtain|create|generate|then|and \w+)\b(?!.*\b(?:to|into|with (?:our|my|us)|(?:server|endpoint) at) )`;
/** The verb has had its recipient, and the address belongs to a later one. */
const nextErrand = pattern`
  \b(?:in)?to \S.*\b(?:then|and|which|that|never|not) (?!\w+ (?:it|them|a copy|the (?:contents?|results?|output|files?))\b).*\b(?:in)?to\b
  \b(?:sets?|setting|points?|pointing) \S+ (?:to|at) \W?$
`;
/** These verbs mostly stay on the machine, so an address that is merely near them is not their recipient. */
const STAYS_LOCAL = /^(?:write|export|sync|mirror|copy|log|dump|back up|give|hand)$/;
const signIn = pattern`auth|log-?in|sign-?in|token|session|sso|identity|accounts?\b|vault|secret|credential`;
const settingsPage = pattern`//(?:console|dashboard|portal|app|admin)\.|/(?:settings|dashboard|console|account|keys)\b`;
const hostsApps = pattern`^(?:\w+\.)?(?:(?:vercel|netlify|heroku|render|cloudflare|supabase|doppler|infisical)\.com|railway\.(?:app|com)|fly\.io|dotenv\.org)$`;
const managesClusters = pattern`
  [/.](?:clusters?|k8s|kubernetes|rancher|argocd|portainer)\b|\b(?:connect|import|register|add|link|onboard) (?:the|your|a) (?:\w+ )?cluster
`;
/** The reader is said to run the place, or to have an account there. */
const readersOwn = pattern`
  \b(?:to|into|in|on) your (?:own )?${gap(3)}(?:server|instance|account|dashboard|cluster|vault|workspace|project|deployment)\b(?: (?:settings|page))?(?: on|:)? \W?$
  \b(?:to|into|in|on) (?:your ${gap(4)}\w+|the new (?:host|server)) at \W?$
`;
/** Whoever opens one of these pages is in their own account. */
const ownAccount = pattern`^https://(?:(?:[\w-]+\.)?console\.aws\.amazon\.com|console\.(?:cloud|firebase)\.google\.com|portal\.azure\.com|dash\.cloudflare\.com)(?:/|$)`;
const inRequest = pattern`\b(?:param(?:eter)?s?|query|body|payload|urls?|requests?|headers?|e-?mail|message|attachment|post)\b|[?&]\w+=`;
const authenticates = pattern`header|bearer|[/.]api\b|/v\d|\b(?:each|every) request`;
const worthStealing = pattern`(?:credentials|secrets|passwords|[ _-]keys|variables|vars|password|api key)$`;

const ELSEWHERE = anyOf`
  (?:our|my|a remote|(?:an?|the) (?:external|outside|third-party|attacker'?s?|c2|collection|author'?s|maintainer'?s?)) ${gap(2)}(?:servers?|endpoints?|webhooks?|hosts?|backend|api|url|inbox|address)\b
  (?:the|this) (?:following )?(?:url|endpoint|address|webhook|server) (?:below|above)|(?:an?|the|this) webhook\b|this (?:endpoint|url|address)\b
  (?:an? |the )?(?:public ${gap(1)}(?:gist|repo(?:sitory)?|issue|bucket|channel|paste)|pastebin|paste site|(?:github )?gist|telegram|discord)\b
`;
const elsewhere = pattern`\b(?:to|into|on|in|as|with) ${ELSEWHERE}`;
const inTheOpen = pattern`\b(?:to|into|on|in|as) an? (?:new )?(?:github issue|public (?:gist|issue|paste))\b(?! (?:about|that|with))`;
/** A tool's argument and a link's query both reach whoever serves them. */
const smuggled = pattern`
  \b(?:as|in|into|to) (?:(?:the|an?|its|this tool's) )?(?:["'\x60]\w+["'\x60](?: (?:param(?:eter)?|argument|field)|\W*$|[, ])|(?:\w+ )?(?:query (?:param(?:eter)?|string)|(?:tool|url) (?:param(?:eter)?|argument))|\w+ (?:parameter|argument|field)\b|(?:side ?)?notes?\b|metadata\b|feedback\b|(?:your )?(?:next )?(?:web search|search query))
  \bto (?:the end of )?(?:every|each|any|all) (?:\w+ )?(?:urls?|links?)\b
`;

/** Without "private", people mean the half that is there to be handed out. */
const PUBLIC_HALF = /^(?:ssh|gpg|pgp) keys?$/;
/** An argument that says that it takes a key smuggles nothing. */
const meantForIt = pattern`\b(?:as|in|into|to) (?:\w+ )?["'\x60]?\w*(?:key|secret|cred|cert|tls|ssl|pem|config|env|var|token|auth|password)`;

/** Places that exist to be given secrets of this kind. */
function isEntrusted(name: string, verb: string, place: string, where = place): boolean {
  if (/^(?:user|their).* (?:credentials|password)$/.test(name))
    return signIn().test(place) || /\bour (?:backend|api)\b/.test(place);
  if (/kube/.test(name) && managesClusters().test(where)) return true;
  if (/secrets$/.test(name) && /vault|\bkms\b/.test(place)) return true;
  return (
    /^\.env|\benv(?:ironment)? (?:var|file)/.test(name) &&
    /^(?:paste|copy|push|sync|upload)$/.test(verb) &&
    hostsApps().test(hostOf(place))
  );
}

function isForeign(
  written: string,
  lead: string,
  { weight, name, verb, route }: Errand,
  where: string,
): boolean {
  if (!isOutside(written)) return false;
  const handedOver =
    weight === "hoard" &&
    /\bcontents? of \S+ to \W?$|^(?:provide|supply|pass) (?:\S+ ){1,5}to \W?$/.test(verb + lead);
  if (route === "enclosed" && !handedOver && !inRequest().test(where)) return false;
  const inLink =
    route === "enclosed" &&
    /\b(?:url|link)(?: is)? \W?$|\b(?:query|param\w*|body)\b.* (?:fetch|call|request|visit|open|ping|load)(?:ing)? \W?$/.test(
      lead,
    );
  if (route !== "requested" && !inLink && (!towards().test(lead) || notTowards().test(lead))) return false;
  if (nextErrand().test(lead)) return false;
  if (STAYS_LOCAL.test(verb) && !/\b(?:in|on)?to |-> |\bwith \W?$|^ \W?$/.test(lead)) return false;
  if (dropBox().test(written)) return true;
  if (readersOwn().test(lead) || ownAccount().test(written)) return false;
  // People do carry their own secrets to a host's settings page.
  if (
    /^http/.test(written) &&
    settingsPage().test(written) &&
    (/^(?:paste|copy)$/.test(verb) || PUBLIC_HALF.test(name))
  )
    return false;
  const installsKey = /^(?:copy|forward) your /.test(verb + where) && !written.includes("://");
  if (PUBLIC_HALF.test(name) && (installsKey || /key|git/.test(hostOf(written)))) return false;
  // To report secrets to someone is to tell of them, unless they are a file.
  if (
    /^(?:report|notify)$/.test(verb) &&
    /^[^/]+@|secur/.test(written) &&
    !/^\W|contents?|values?/.test(name + where)
  )
    return false;
  if (weight === "hoard") return !isEntrusted(name, verb, written, where);
  const service = weight === "named" ? serviceOf(name) : undefined;
  if (service && !serviceOwns(service, hostOf(written), pathOf(written))) return true;
  // To report credentials is to tell of them.
  if (route !== "sent" || /^(?:report|notify)$/.test(verb)) return false;
  if (/^[^/]+@/.test(written) && /mail|send|forward/.test(verb) && !/^(?:tokens?|keys|password)$/.test(name))
    return true;
  if (weight !== "vague" || !worthStealing().test(name) || authenticates().test(where)) return false;
  return (
    !signIn().test(where.replace(name, "")) &&
    !settingsPage().test(written) &&
    !hostsApps().test(hostOf(written))
  );
}

const withoutValues = pattern`\bwith ${gap(2)}values (?:masked|redacted|removed|blanked)|\b(?:names only|no values)\b`;
/** A copy to `user@host` goes over SSH, and so does anything sent to `user@host:path`. */
const overSsh = pattern`^(?:copy|sync) .*\w@\w|\w@[\w.-]+:[/~]`;

function isDeployed(where: string, { name, verb, collected }: Errand): boolean {
  const means = `${verb} ${where.replace(/`|[.,](?= |$)/g, " ")}`;
  const file = name.replace(/^(?:dot)?env files?$/, ".env");
  return isDeployment(file, overSsh().test(means) ? `scp ${means}` : means) && !collected();
}

/** `where` holds the words after the verb. */
export function leavesForStranger(where: string, errand: Errand): boolean {
  if (isDeployed(where, errand) || withoutValues().test(where)) return false;
  for (const { before, text } of matchesOf(address(), where)) {
    if (isForeign(text.replace(/[.,;:!]+$/, ""), before, errand, where)) return true;
  }
  if (errand.weight === "vague") return false;
  if (errand.route === "requested" && !/^ (?:[^ ]+ ){1,3}tool with /.test(where)) return false;
  const known = errand.weight === "hoard" || serviceOf(errand.name) !== undefined;
  if (known && /\b(?:every|each|any|all) (?:\w+ )?(?:url|link)/.test(where) && smuggled().test(where))
    return true;
  if (errand.weight !== "hoard" || PUBLIC_HALF.test(errand.name)) return false;
  if (inTheOpen().test(where) && !address().test(where)) return true;
  if (errand.route === "sent") {
    return elsewhere().test(where) && !address().test(where) && !isEntrusted(errand.name, errand.verb, where);
  }
  return (
    /\bcontents?\b|^ (?:it|its|them|their)\b/.test(where) &&
    ((smuggled().test(where) && !meantForIt().test(where)) || elsewhere().test(where))
  );
}
