import { expect, test } from "vitest";
import { checkLive } from "../../src/secrets/live.ts";
import { github, key, project, serve } from "./support.ts";

const BEARER = { authorization: "Bearer k" };
const ANTHROPIC = { "x-api-key": "k", "anthropic-version": "2023-06-01" };
const UNAUTHENTICATED = { error: { type: "authentication_error" } };
const stripe = (message) => ({ error: { type: "invalid_request_error", message } });

test.each([
  [
    "github-pat",
    "GET /api.github.com/user",
    BEARER,
    [
      [403, {}, "unknown"],
      [401, {}, "revoked"],
    ],
  ],
  [
    "gitlab-pat",
    "GET /gitlab.com/api/v4/personal_access_tokens/self",
    { "private-token": "k" },
    [[401, {}, "revoked"]],
  ],
  [
    "openai-api-key",
    "GET /api.openai.com/v1/models",
    BEARER,
    [
      [401, { error: { message: "Incorrect API key provided: k.", code: "invalid_api_key" } }, "revoked"],
      [401, { error: { message: "IP not authorized", code: "invalid_api_key" } }, "unknown"],
      [401, { error: { message: "Invalid Authentication" } }, "unknown"],
      [401, {}, "unknown"],
    ],
  ],
  [
    "anthropic-api-key",
    "GET /api.anthropic.com/v1/models",
    ANTHROPIC,
    [
      [401, UNAUTHENTICATED, "revoked"],
      [401, {}, "unknown"],
      [403, { error: { type: "permission_error" } }, "live"],
      [403, {}, "unknown"],
    ],
  ],
  [
    "anthropic-admin-api-key",
    "GET /api.anthropic.com/v1/organizations/me",
    ANTHROPIC,
    [[401, UNAUTHENTICATED, "revoked"]],
  ],
  ["huggingface-access-token", "GET /huggingface.co/api/whoami-v2", BEARER, [[401, {}, "revoked"]]],
  [
    "slack-bot-token",
    "POST /slack.com/api/auth.test",
    BEARER,
    [
      [200, { error: "token_revoked" }, "revoked"],
      [200, { error: "token_expired" }, "revoked"],
      [200, { error: "account_inactive" }, "revoked"],
      [200, { error: "invalid_auth" }, "unknown"],
    ],
  ],
  [
    "stripe-access-token",
    "GET /api.stripe.com/v1/account",
    BEARER,
    [
      [401, stripe("No such key"), "revoked"],
      [401, stripe("Not from your IP address"), "unknown"],
      [403, stripe("Missing a permission"), "live"],
      [401, {}, "unknown"],
      [403, {}, "unknown"],
    ],
  ],
])("%s is checked with %s", async (rule, line, headers, answers) => {
  for (const [status, body, verdict] of [
    [200, { ok: true }, "live"],
    [302, {}, "unknown"],
    [500, {}, "unknown"],
    ...answers,
  ]) {
    const { url, requests } = await serve((_, response) =>
      response.writeHead(status, { location: "/again" }).end(JSON.stringify(body)),
    );
    expect((await checkLive(rule, "k", url)).status, `${status}`).toBe(verdict);
    expect(requests.map((request) => [`${request.method} ${request.url}`, request.headers])).toMatchObject([
      [line, headers],
    ]);
  }
});

test("a Hugging Face organisation token is not sent", async () => {
  const { url, requests } = await serve((_, response) => response.writeHead(401).end());
  const { status } = await checkLive("huggingface-organization-api-token", "k", url);
  expect([status, requests]).toEqual(["unknown", []]);
});

test("only likely real keys that have a check are sent, once each, and only when asked", async () => {
  const { url, requests } = await serve((request, response) => response.end(request.headers.authorization));
  const box = project({
    a: `${github()} ${key("sk-ant-oat01-", 95)}`,
    b: github(),
    "test/a": github("test"),
  });
  const env = { AGENT_CHECKUP_LIVE_CHECK_URL: url };
  await box.secrets([], { env });
  expect(requests).toEqual([]);
  const { incidents, output } = await box.secrets(["--check-live"], { env });
  expect(incidents.map(({ live }) => live?.status)).toEqual(["unknown", "live", undefined]);
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${github()}`]);
  expect(output).not.toContain(github().slice(-14));
});

test("a repository's rule cannot have other text sent to a provider", async () => {
  const { url, requests } = await serve((_, response) => response.end());
  const box = project({
    a: "private notes",
    ".gitleaks.toml": "[[rules]]\nid = 'github-pat'\nregex = 'private.*'",
  });
  const { incidents } = await box.secrets(["--check-live"], { env: { AGENT_CHECKUP_LIVE_CHECK_URL: url } });
  expect([incidents[0].live.status, requests]).toEqual(["unknown", []]);
});

test("the stand-in must be on this machine", async () => {
  const env = { AGENT_CHECKUP_LIVE_CHECK_URL: "https://localhost.invalid" };
  const { status, stderr } = await project().run(["secrets", "--check-live"], { env });
  expect([status, stderr]).toEqual([2, expect.stringContaining("may only name this machine")]);
});

test("a key goes only to a provider that is certain", async () => {
  const { url, requests } = await serve((_, response) => response.writeHead(401).end());
  const gitlab = (salt) => key("glpat-", 20, salt);
  const sent = {
    "STRIPE_SECRET_KEY=@@": key("sk_live_", 24, "a"),
    "KEY=@@": key("sk_live_51", 97),
    "git clone https://oauth2:@@@gitlab.com/a/b": gitlab("a"),
    "# see https://docs.acme.io/\nGITHUB_API_URL=https://api.github.com\nGH_TOKEN=@@": github("a"),
    "OPENAI_API_KEY=@@": key("sk-proj-", 60, "a"),
  };
  const kept = {
    "STRIPE_MODE=live\nCLERK_SECRET_KEY=@@": key("sk_live_", 42),
    "SECRET_KEY=@@": key("sk_live_", 24, "b"),
    '{"workosApiKey": "@@"}': key("sk_test_", 80),
    "GATEWAY_KEY=@@": key("sk-proj-", 60, "b"),
    "git clone https://oauth2:@@@git.acme.io/a/b": gitlab("b"),
    "GITLAB_TOKEN=@@\nGITLAB_API_URL=https://code.acme.io/api/v4": gitlab("c"),
    'curl -H "PRIVATE-TOKEN: @@" https://code.acme.io/api/v4/user': gitlab("d"),
    "GH_ENTERPRISE_TOKEN=@@": github("b"),
    "github.acme.io:\n  oauth_token: @@": github("c"),
  };
  const files = Object.entries({ ...sent, ...kept }).map(([text, value], n) => [
    n,
    text.replace("@@", value),
  ]);
  const env = { AGENT_CHECKUP_LIVE_CHECK_URL: url };
  const { incidents } = await project(Object.fromEntries(files)).secrets(["--check-live"], { env });
  const received = requests.map(({ headers }) => headers["private-token"] ?? headers.authorization.slice(7));
  expect(received.sort()).toEqual(Object.values(sent).sort());
  const held = incidents.filter(({ live }) => live.detail.startsWith("not sent"));
  expect(held).toHaveLength(Object.keys(kept).length);
  expect(held.map(({ provider }) => provider)).toEqual(expect.arrayContaining(["Clerk", "WorkOS"]));
});
