// The public services, as the environment and the user's npm configuration set them up.

import type { Machine } from "../../model/machine.ts";
import { numberSetting } from "../../model/settings.ts";
import type { SourceFacts } from "../../model/source-facts.ts";
import { isRepository, type SourceKey } from "../../model/source-key.ts";
import { type Client, createClient, type Endpoint } from "./client.ts";
import { repositoryFacts } from "./forge.ts";
import { github } from "./github.ts";
import { gitlab } from "./gitlab.ts";
import { npm } from "./npm.ts";
import { type NpmSettings, readNpmSettings, registryFor } from "./npm-config.ts";
import { publicIndex, pypi } from "./pypi.ts";
import { packageFacts, type Registry } from "./registry.ts";

/** `AGENT_CHECKUP_<NAME>_URL` replaces each, and also the address of NPM and PYPI, which libraries supply. */
const DEFAULT_URLS = {
  GITHUB: "https://api.github.com",
  GITHUB_FILES: "https://raw.githubusercontent.com",
  GITLAB: "https://gitlab.com/api/v4",
  OSV: "https://api.osv.dev",
} as const;

type Service = keyof typeof DEFAULT_URLS;

/** Both throw `NoAnswer` when a service is silent. They take GitHub, GitLab, npm and PyPI keys. */
export interface Services {
  lookUp(key: SourceKey): Promise<SourceFacts>;
  readonly release: Registry;
}

/** Nothing is read or contacted until a key is looked up. One set may serve a whole server's life. */
export function createServices(machine: Pick<Machine, "env" | "home" | "platform">): Services {
  const { env } = machine;
  const chosenTimeout = numberSetting(env, "AGENT_CHECKUP_TIMEOUT");
  const timeoutMs = (chosenTimeout ?? 15) * 1000;
  const named = (service: Service | "NPM" | "PYPI"): string | undefined =>
    env[`AGENT_CHECKUP_${service}_URL`] || undefined;
  const connect = (service: Service, endpoint: Omit<Endpoint, "url">): Client =>
    createClient({ timeoutMs, ...endpoint, url: named(service) ?? DEFAULT_URLS[service] });

  /** The usual variables hold tokens for the public service, so they never go to another address. */
  function bearer(service: Service, ...usual: string[]): string | undefined {
    const names = [`AGENT_CHECKUP_${service}_TOKEN`, ...(named(service) ? [] : usual)];
    const token = names.map((name) => env[name]?.trim()).find(Boolean);
    return token && `Bearer ${token}`;
  }

  const githubToken = bearer("GITHUB", "GH_TOKEN", "GITHUB_TOKEN");
  // With GITLAB_HOST set, the usual token is for a company's own GitLab.
  const gitlabToken = bearer("GITLAB", ...(env.GITLAB_HOST ? [] : ["GITLAB_TOKEN"]));
  const filesApart = !githubToken && (named("GITHUB_FILES") || !named("GITHUB"));
  const forges = {
    github: github(
      connect("GITHUB", {
        label: "GitHub",
        authorization: githubToken,
        rememberMs: 30_000,
        concurrency: 20,
        limitAdvice: githubToken ? undefined : "set GITHUB_TOKEN for a higher limit",
      }),
      filesApart ? connect("GITHUB_FILES", { label: "GitHub", concurrency: 20 }) : undefined,
    ),
    gitlab: gitlab(
      connect("GITLAB", {
        label: "GitLab",
        authorization: gitlabToken,
        concurrency: 5,
        limitAdvice: gitlabToken ? undefined : "set GITLAB_TOKEN for a higher limit",
      }),
    ),
  };

  const registryClients = new Map<string, Client>();
  function registryClient(endpoint: Endpoint): Client {
    const id = `${endpoint.label} ${endpoint.url}`;
    const client = registryClients.get(id) ?? createClient({ timeoutMs, ...endpoint });
    registryClients.set(id, client);
    return client;
  }

  let npmSettings: NpmSettings | undefined;
  const registries = {
    npm: npm(async (name) => {
      npmSettings ??= readNpmSettings(machine);
      const registry = await registryFor(npmSettings, name, named("NPM"));
      return registryClient({ label: "the npm registry", concurrency: 20, ...registry });
    }),
    pypi: pypi(async () =>
      registryClient({ label: "PyPI", concurrency: 10, url: named("PYPI") ?? (await publicIndex()) }),
    ),
  };
  // OSV works on a query for up to 20 s before it answers with a first page.
  const osv = connect("OSV", { label: "OSV", concurrency: 20, timeoutMs: (chosenTimeout ?? 30) * 1000 });
  const release: Registry = (key) => registries[key.type === "npm" ? "npm" : "pypi"](key);
  return {
    release,
    lookUp: (key) =>
      isRepository(key)
        ? repositoryFacts(forges[key.type === "github" ? "github" : "gitlab"], osv, key)
        : packageFacts(release, osv, key),
  };
}
