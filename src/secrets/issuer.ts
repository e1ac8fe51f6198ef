// Whose key it is, where its shape does not settle that. A key goes only to a provider that is certain.
import type { RuleIdentity } from "./rule.ts";
import type { Hit } from "./search.ts";

/** `named`: the key or the text around it says that it is the provider's. `other`: that it may be someone else's. */
export type Issuer =
  { readonly state: "named" | "unsaid" } | { readonly state: "other"; readonly provider?: string };

interface Surroundings {
  readonly key: string;
  /** Its line, up to the key. */
  readonly before: string;
  readonly near: string;
}

const [NAMED, UNSAID, OTHER] = [{ state: "named" }, { state: "unsaid" }, { state: "other" }] as const;

/** These copied Stripe's prefixes. */
const LIKE_STRIPE = ["Clerk", "WorkOS", "Paystack", "PayMongo", "Moyasar", "Knock", "Pagarme"];

function stripe({ key, before }: Surroundings): Issuer {
  const provider = LIKE_STRIPE.find((name) => before.toLowerCase().includes(name.toLowerCase()));
  if (provider) return { state: "other", provider };
  // Stripe's own start with `51` and the account's id.
  return /^\w{8}51[A-Za-z\d]{90}/.test(key) || /stripe[\w.-]{0,30}\W{1,8}$/i.test(before) ? NAMED : UNSAID;
}

/** A server of one's own gives out tokens of the same shape as the public one's. */
const forge =
  (name: string, ownServer: RegExp) =>
  ({ key, before, near }: Surroundings): Issuer => {
    const isPublic = (host: string): boolean =>
      new RegExp(`(?:^|\\.)${name}\\.(?:com|io)$|^ghcr\\.io$`).test(host);
    const after = near.slice(near.indexOf(key) + key.length).split(/\n|\\n/, 1)[0] ?? "";
    const hosts = [
      ...`${before} ${after}`.matchAll(
        /(?:^ @|:\/\/(?=[\w.-]+(?:[:\d]*\/|["'\s]|$))|\s@)([a-z\d-]+(?:\.[a-z\d-]+)+)/g,
      ),
      ...near.matchAll(new RegExp(`(?::\\/\\/|@)((?:[\\w-]+\\.){0,4}${name}(?:\\.[\\w-]+)+)`, "g")),
      // As the forges' own CLIs file their logins.
      ...near.matchAll(new RegExp(`^ *(${name}(?:\\.[\\w-]+)+):\\r?$`, "gm")),
      ...near.matchAll(ownServer),
    ];
    return hosts.every(([, host = ""]) => isPublic(host)) ? NAMED : OTHER;
  };

const SETS_HOST = String.raw`\W{1,8}(?:https?://)?([\w.-]+)`;

const JUDGES: readonly (readonly [rules: RegExp, judge: (around: Surroundings) => Issuer])[] = [
  [/^stripe-/, stripe],
  [/^openai-/, ({ key, before }) => (key.includes("T3BlbkFJ") || /openai/i.test(before) ? NAMED : UNSAID)],
  [
    /^github-/,
    forge(
      "github",
      new RegExp(`(?:GH_HOST|GITHUB_(?:HOST|\\w*URL))${SETS_HOST}|(?:GH|GITHUB)_ENTERPRISE|\\bGHES?_`, "gi"),
    ),
  ],
  [
    /^gitlab-/,
    forge("gitlab", new RegExp(`(?:(?:GITLAB|GL|CI_SERVER)_?\\w{0,8}(?:HOST|URL|URI))${SETS_HOST}`, "gi")),
  ],
];

const NEAR = 1500;

export function issuerOf({ rule, value, start, end }: Hit, bytes: Buffer): Issuer {
  const judge = JUDGES.find(([rules]) => rules.test(rule.id))?.[1];
  if (!judge) return NAMED;
  const lead = bytes.toString("latin1", Math.max(0, start - 200), start);
  return judge({
    key: value,
    before: lead.split(/\n|\\n/).at(-1) ?? "",
    near: bytes.toString("latin1", Math.max(0, start - NEAR), end + NEAR),
  });
}

export const providerOf = (rule: RuleIdentity, issuer: Issuer): string =>
  (issuer.state === "other" && issuer.provider) || rule.provider;
