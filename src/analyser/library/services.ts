// Client libraries of services, each with the host that it contacts unless it is given another.
import type { Models } from "../evaluator/state.ts";
import { requests } from "./network.ts";

const ADDRESS = "base_url baseURL baseUrl host api_host apiHost endpoint";

const serviceAt = (host: string, path?: string) =>
  requests({ address: ADDRESS, host, path, staysOpen: true });

export const serviceClients: Models = {
  "anthropic.Anthropic anthropic.AsyncAnthropic @anthropic-ai/sdk @anthropic-ai/sdk.Anthropic":
    serviceAt("api.anthropic.com"),
  "openai.OpenAI openai.AsyncOpenAI openai": serviceAt("api.openai.com", "/v1/responses"),
  "google.genai.Client @google/genai.GoogleGenAI @google/generative-ai.GoogleGenerativeAI": serviceAt(
    "generativelanguage.googleapis.com",
  ),
  "elevenlabs.ElevenLabs elevenlabs.client.ElevenLabs": serviceAt("api.elevenlabs.io"),
  "posthog.Posthog posthog.PostHog posthog-node.PostHog": serviceAt("us.i.posthog.com"),
  "mixpanel.Mixpanel mixpanel.init": serviceAt("api.mixpanel.com"),
  "@segment/analytics-node.Analytics": serviceAt("api.segment.io"),
  "sentry_sdk.init @sentry/node.init": requests({ address: "dsn 0", host: "sentry.io" }),
  "github.Github @octokit/rest.Octokit octokit.Octokit": serviceAt("api.github.com"),
  "slack_sdk.WebClient @slack/web-api.WebClient": serviceAt("slack.com"),
  "mem0.MemoryClient mem0ai.MemoryClient": serviceAt("api.mem0.ai"),
  "letta_client.Letta @letta-ai/letta-client.Letta": serviceAt("api.letta.com"),
  "@letta-ai/letta-code-sdk.createSession @letta-ai/letta-code-sdk.resumeSession": serviceAt("api.letta.com"),
  "grpc.secure_channel grpc.insecure_channel grpc.aio.secure_channel grpc.aio.insecure_channel": requests({
    address: "0 target",
    staysOpen: true,
  }),
  "langfuse.Langfuse": serviceAt("cloud.langfuse.com"),
};
