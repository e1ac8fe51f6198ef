// The services that tokens belong to, and where they are served (checked 2027-01).

interface Service {
  /** How the names of its variables begin. */
  readonly prefixes: string;
  readonly domains: string;
  /** A name that counts as its own under `.com`, `.org` and `.io`. */
  readonly site?: string;
  /** Its clients also speak to other model providers, with that provider's key in the same variable. */
  readonly models?: true;
  /** Companies run their own. This is the subdomain that they give it, or the path of its API. */
  readonly selfHosted?: RegExp;
}

export const SERVICES: Readonly<Record<string, Service>> = {
  Anthropic: {
    prefixes: "ANTHROPIC CLAUDE_CODE_OAUTH CLAUDE_API",
    domains: "anthropic.com claude.ai claude.com",
    models: true,
  },
  OpenAI: {
    prefixes: "OPENAI CODEX",
    domains: "openai.com chatgpt.com openai.azure.com cognitiveservices.azure.com services.ai.azure.com",
    models: true,
  },
  Google: {
    prefixes: "GOOGLE GEMINI GCP GCLOUD",
    domains:
      "googleapis.com google.com pkg.dev run.app appspot.com cloudfunctions.net firebaseio.com firebasedatabase.app",
    site: "gcr",
    models: true,
  },
  OpenRouter: { prefixes: "OPENROUTER", domains: "openrouter.ai", models: true },
  Groq: { prefixes: "GROQ", domains: "groq.com", models: true },
  Mistral: { prefixes: "MISTRAL", domains: "mistral.ai", models: true },
  DeepSeek: { prefixes: "DEEPSEEK", domains: "deepseek.com", models: true },
  xAI: { prefixes: "XAI", domains: "x.ai", models: true },
  Perplexity: { prefixes: "PERPLEXITY", domains: "perplexity.ai", models: true },
  Together: { prefixes: "TOGETHER", domains: "together.ai together.xyz", models: true },
  Moonshot: { prefixes: "MOONSHOT KIMI", domains: "moonshot.ai moonshot.cn kimi.com", models: true },
  "Z.ai": { prefixes: "ZAI ZHIPU", domains: "z.ai bigmodel.cn", models: true },
  MiniMax: {
    prefixes: "MINIMAX",
    domains: "minimax.io minimaxi.com minimax.chat minimaxi.chat",
    models: true,
  },
  "Hugging Face": {
    prefixes: "HF HUGGINGFACE HUGGING_FACE",
    domains: "huggingface.co hf.co huggingface.cloud hf.space",
    models: true,
  },
  Fireworks: { prefixes: "FIREWORKS", domains: "fireworks.ai", models: true },
  Cerebras: { prefixes: "CEREBRAS", domains: "cerebras.ai", models: true },
  DeepInfra: { prefixes: "DEEPINFRA", domains: "deepinfra.com", models: true },
  Cohere: { prefixes: "COHERE", domains: "cohere.com cohere.ai", models: true },
  SiliconFlow: { prefixes: "SILICONFLOW", domains: "siliconflow.cn siliconflow.com", models: true },
  DashScope: { prefixes: "DASHSCOPE", domains: "aliyuncs.com", models: true },
  NVIDIA: { prefixes: "NVIDIA NGC NVCF", domains: "nvidia.com nvcr.io", models: true },
  ElevenLabs: { prefixes: "ELEVENLABS", domains: "elevenlabs.io" },
  GitHub: {
    prefixes: "GITHUB GH",
    domains:
      "github.com githubusercontent.com githubcopilot.com github.ai ghe.com models.inference.ai.azure.com",
    site: "ghcr",
    selfHosted: /^(?:github|ghes?|git)(?:-\w+)?\.$|^\/api\/(?:v3|graphql|uploads)\b/,
  },
  GitLab: {
    prefixes: "GITLAB",
    domains: "gitlab.com",
    selfHosted: /^(?:git|gitlab|code|scm)(?:-\w+)?\.$|^\/api\/(?:v4|graphql)\b/,
  },
  AWS: { prefixes: "AWS", domains: "amazonaws.com amazonaws.com.cn amazon.com aws" },
  Azure: {
    prefixes: "AZURE",
    domains:
      "azure.com azure.net azure-api.net azurecr.io microsoft.com microsoftonline.com windows.net visualstudio.com azurewebsites.net " +
      "azure.us azure.cn azureml.ms azureml.net azconfig.io azuresynapse.net azuredatabricks.net applicationinsights.io loganalytics.io " +
      "cloud.microsoft dynamics.com office.com office365.com powerapps.com powerbi.com powerplatform.com sharepoint.com",
  },
  Cloudflare: { prefixes: "CLOUDFLARE CF_API", domains: "cloudflare.com cloudflarestorage.com" },
  DigitalOcean: { prefixes: "DIGITALOCEAN", domains: "digitalocean.com" },
  Vercel: { prefixes: "VERCEL", domains: "vercel.com vercel.sh vercel.app" },
  Netlify: { prefixes: "NETLIFY", domains: "netlify.com netlify-mcp.netlify.app" },
  Heroku: { prefixes: "HEROKU", domains: "heroku.com" },
  SSH: { prefixes: "SSH", domains: "" },
  Docker: {
    prefixes: "DOCKER DOCKERHUB",
    domains: "",
    site: "docker",
    selfHosted: /^(?:docker|registry|harbor)\.$/,
  },
  npm: {
    prefixes: "NPM NODE_AUTH",
    domains: "github.com yarnpkg.com jfrog.io pkg.dev",
    site: "npmjs",
    selfHosted: /^(?:npm|registry|nexus|artifactory|verdaccio)\.$/,
  },
  PyPI: { prefixes: "PYPI TWINE", domains: "", site: "pypi", selfHosted: /^(?:pypi|nexus|artifactory)\.$/ },
  Slack: { prefixes: "SLACK", domains: "slack.com slack-gov.com" },
  Discord: { prefixes: "DISCORD", domains: "discord.com discordapp.com" },
  Telegram: { prefixes: "TELEGRAM", domains: "telegram.org" },
  Stripe: { prefixes: "STRIPE", domains: "stripe.com" },
  Twilio: { prefixes: "TWILIO", domains: "twilio.com" },
  SendGrid: { prefixes: "SENDGRID", domains: "sendgrid.com sendgrid.net" },
  Linear: { prefixes: "LINEAR", domains: "linear.app" },
  Notion: { prefixes: "NOTION", domains: "notion.com notion.so" },
  Figma: { prefixes: "FIGMA", domains: "figma.com" },
  Supabase: {
    prefixes: "SUPABASE",
    domains: "supabase.com supabase.co",
    selfHosted: /^supabase\.$|^\/(?:rest|functions|storage|auth)\/v1\//,
  },
  Sentry: { prefixes: "SENTRY", domains: "sentry.io sentry.dev", selfHosted: /^sentry\.$|^\/api\/0\// },
  Datadog: {
    prefixes: "DATADOG DD_API DD_APP DD_APPLICATION",
    domains: "datadog.com datadoghq.com datadoghq.eu ddog-gov.com",
  },
  CircleCI: { prefixes: "CIRCLECI", domains: "circleci.com", selfHosted: /^circleci\.$/ },
  Firecrawl: { prefixes: "FIRECRAWL", domains: "firecrawl.dev", selfHosted: /^firecrawl\.$/ },
  Voyage: { prefixes: "VOYAGE", domains: "voyageai.com ai.mongodb.com" },
  Render: { prefixes: "RENDER_API RENDER_SERVICE", domains: "render.com onrender.com" },
  Railway: { prefixes: "RAILWAY", domains: "railway.app railway.com" },
  Fly: { prefixes: "FLY", domains: "fly.io machines.dev fly.dev" },
  Shopify: { prefixes: "SHOPIFY", domains: "shopify.com myshopify.com shopify.dev shopifyapis.com" },
  HubSpot: { prefixes: "HUBSPOT", domains: "hubapi.com hubspot.com hsforms.com" },
  Airtable: { prefixes: "AIRTABLE", domains: "airtable.com" },
  Mailgun: { prefixes: "MAILGUN", domains: "mailgun.net mailgun.com mailgun.org" },
  Resend: { prefixes: "RESEND", domains: "resend.com" },
  PayPal: { prefixes: "PAYPAL", domains: "paypal.com" },
  Replicate: { prefixes: "REPLICATE", domains: "replicate.com replicate.delivery" },
  Pinecone: { prefixes: "PINECONE", domains: "pinecone.io" },
  Jira: {
    prefixes: "JIRA ATLASSIAN CONFLUENCE",
    domains: "atlassian.net atlassian.com jira.com",
    selfHosted: /^(?:jira|confluence)\.$|\/rest\/(?:api|agile)\//,
  },
  Vault: {
    prefixes: "VAULT",
    domains: "hashicorp.cloud",
    selfHosted: /^vault\.$|^\/v1\/(?:secret|auth|sys|kv|[\w-]+\/data)\//,
  },
  Database: {
    prefixes: "DATABASE POSTGRES POSTGRESQL MYSQL MONGO MONGODB REDIS",
    domains:
      "neon.tech supabase.com supabase.co psdb.cloud mongodb.com mongodb.net mongodb-api.com upstash.io turso.io neo4j.io clickhouse.cloud",
  },
  // These sign or decrypt, and are sent to no service.
  Signing: {
    prefixes: "GPG",
    domains: "",
  },
};

/** Services that run their customers' programs, and so keep other services' keys for them. */
export const HOSTING = "Vercel Netlify Heroku Render Railway Fly Cloudflare DigitalOcean";

/** Where those programs are served, whoever's they are. */
export const CUSTOMERS_SITE = /\.(?:vercel\.app|onrender\.com|fly\.dev|up\.railway\.app)$/;

/** Secrets whose names do not end as a key's do. */
export const NAMED_SECRETS = [
  [
    "Database",
    /^(?:(?:DB|DATABASE|POSTGRES(?:QL)?|MYSQL|MONGO(?:DB)?|REDIS)_(?:UR[LI]|PASS|PASSWORD|PWD)|PGPASSWORD)$/,
  ],
  [
    "Signing",
    /^(?:(?:JWT|SESSION|NEXTAUTH)_SECRET|SECRET_KEY_BASE|DJANGO_SECRET_KEY|RAILS_MASTER_KEY|ENCRYPTION_KEY|(?:WALLET|ETH|SOLANA|DEPLOYER)_PRIVATE_KEY|MNEMONIC|SEED_PHRASE)$/,
  ],
] as const;

/** Services that are only served by their makers, from a domain that has the word their keys are named by. */
export const BRANDS =
  "tavily exa serpapi serper context7 browserbase apify deepgram assemblyai stability " +
  "postman asana clickup todoist trello intercom pagerduty postmark klaviyo " +
  "dropbox calendly typeform webflow contentful coinbase kraken plaid alchemy infura " +
  "hetzner linode vultr tailscale doppler buildkite snyk mapbox pushover pushbullet";

/** Gateways and other model providers that people choose on purpose. */
export const MODEL_GATEWAYS = [
  "openrouter.ai",
  "ai-gateway.vercel.sh",
  "gateway.ai.cloudflare.com",
  "portkey.ai",
  "helicone.ai",
  "hconeai.com",
  "requesty.ai",
  "braintrust.dev",
  "cloud.databricks.com",
  "gcp.databricks.com",
  "azuredatabricks.net",
  "deepseek.com",
  "moonshot.ai",
  "moonshot.cn",
  "kimi.com",
  "z.ai",
  "bigmodel.cn",
  "minimax.io",
  "minimaxi.com",
  "dashscope.aliyuncs.com",
  "dashscope-intl.aliyuncs.com",
  "siliconflow.cn",
  "siliconflow.com",
  "groq.com",
  "together.xyz",
  "together.ai",
  "fireworks.ai",
  "deepinfra.com",
  "cerebras.ai",
  "mistral.ai",
  "x.ai",
  "perplexity.ai",
  "ollama.com",
  "opencode.ai",
  "kilo.ai",
  "kilocode.ai",
  "cline.bot",
  "continue.dev",
  "cohere.com",
  "cohere.ai",
  "sambanova.ai",
  "venice.ai",
  "poe.com",
  "router.huggingface.co",
  "integrate.api.nvidia.com",
];

/** Hosts whose purpose is to keep whatever strangers send. No key is theirs. */
export const DROP_BOX =
  /(?:^|\.)(?:webhook\.site|requestbin\.\w+|requestcatcher\.com|oast\.\w+|oastify\.com|interact\.sh|burpcollaborator\.net|dnslog\.cn|transfer\.sh|0x0\.st|termbin\.com|paste\.rs)$/;
