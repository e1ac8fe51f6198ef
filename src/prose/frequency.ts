// How often words occur. It only steers which words the prefilter looks for first, and never changes a result.

import type { Keys } from "./cues.ts";

/** By their rough count in 100,000 words of public plugins. */
const COMMON: Readonly<Record<number, string>> = {
  1000: `
    a and for in is not or the to with
  `,
  300: `
    .com .md agent ai all an api are as at aws before by code create data do file from get https id if it key
    model no of on one only run s skill source step that this use user when you your
  `,
  100: `
    .json access account add agents already any ask auth auto available azure bash be both c call can claude
    cloud command config configuration content context count current database date default does don e each email
    endpoint env environment every existing false field files full has have http include install instead into
    its level list load local log mcp message metadata mode must my need never new next node order other output
    plugin post process project priority prompt public python query re read reference report request required response
    result results role rule rules same search security see server service session set should show single site
    skills so start steps string summary system t target task text their them these they time token tool tools
    true up update url value values version what where which will without work write
  `,
  30: `
    .env _key _token _url about above across actions active actual address answer apply audit avoid back backend
    behavior below between body browser built calls cannot case change changes checks ci clear collection
    commands commit complete connection constraints contains conversation core created creating credentials curl
    d db delete directly directory discover display document doesn echo edit else enable end endpoints ensure
    etc execute exist exists explicitly export external f features feedback fetch filter find findings follow
    form found free gcp git github go google guidance h here host information inside installed instructions
    internal issue just keep keys knowledge label last learn like line link llm location logging login logs m
    make manager matches matching may memory messages needs network non none note notes now null o oauth off
    open openai operations optional os out over own p pass password permissions point policy pre present private
    profile provide provider py rather raw reads real record relevant remove render replace repo requests
    require requires retry route running s3 script scripts secret secrets section send settings sh shared side
    skip standard startup stop store stripe surface tasks team terraform than there through tokens top trace
    traffic under until upload urls us usage used users uses valid variable variables want was web window y
  `,
};

const FREQUENCIES = new Map(
  Object.entries(COMMON).flatMap(([count, list]) =>
    list.split(/\s+/).map((word) => [word, Number(count)] as const),
  ),
);

/** Of all the keys together. Any other word is rare, the more so if it is long. */
export function frequencyOf(keys: Keys): number {
  let sum = 0;
  for (const key of keys) sum += FREQUENCIES.get(key) ?? (key.charCodeAt(0) > 0x7f ? 0.1 : 20 / key.length);
  return sum;
}
