// `checkup/v1`: all that `scan --send` sends. The privacy page and the server's OpenAPI document are
// generated from it. Import only types from here at run time, except to validate.
import * as z from "zod/mini";
import { AGENT_IDS } from "./agent.ts";
import { CHECKUP_LIMITS as MOST, SHAPES } from "./checkup-shapes.ts";
import { type Kind, SCOPES } from "./item.ts";
import { PLATFORMS } from "./machine.ts";
import { SEVERITIES } from "./rule.ts";

/** Through the registry, since zod cannot compile a schema that has a `describe` check. */
function told<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  const copy = z.clone(schema);
  z.globalRegistry.add(copy, { description });
  return copy;
}
const maybe = <Schema extends z.ZodMiniType>(schema: Schema, description: string) =>
  told(z.optional(schema), description);
const list = <Schema extends z.ZodMiniType>(schema: Schema, most: number = MOST.list) =>
  z.array(schema).check(z.maxLength(most));
const shaped = (shape: RegExp) => z.string().check(z.maxLength(MOST.text), z.regex(shape));

const text = z.string().check(z.minLength(1), z.maxLength(MOST.text));
const amount = z.int().check(z.gte(0), z.lte(1_000_000));
const host = shaped(SHAPES.host);
const version = shaped(SHAPES.version);

const source = z.strictObject({
  type: told(
    z.enum(["github", "gitlab", "git", "url", "npm", "pypi", "container", "command", "local", "unknown"]),
    "The kind of origin. For `local`, a path on the machine, nothing else is sent",
  ),
  name: maybe(
    shaped(SHAPES.sourceName),
    "A repository on github.com or gitlab.com, a package, an image, or a command's basename",
  ),
  host: maybe(host, "The hostname of any other repository or archive"),
  path: maybe(text, "The folder inside a repository on github.com or gitlab.com"),
  ref: maybe(version, "The branch or tag of such a repository"),
  commit: maybe(shaped(SHAPES.commit), "The installed commit"),
  version: maybe(version, "The version of a package or image"),
});

const finding = z.strictObject({
  rule: told(shaped(SHAPES.rule), "The rule's id"),
  severity: told(z.enum(SEVERITIES), "Its severity here, which the score needs"),
  count: told(z.int().check(z.gte(1), z.lte(MOST.repeats)), "How often it fired on the item"),
  accepted: maybe(z.literal(true), "The finding was accepted. The reason is not sent"),
  provider: maybe(text, "For a key in plain text, whose key it is, such as GitHub"),
});

const everyItem = {
  scope: told(z.enum(SCOPES), "Where it is configured"),
  agents: told(list(z.enum(AGENT_IDS), AGENT_IDS.length), "The agents that load it"),
  project: maybe(shaped(/^project:\d{1,6}$/), "Its project by number, as `project:1`"),
  plugin: maybe(text, "The plugin that it is part of"),
  off: maybe(z.literal(true), "It is switched off"),
  unassessed: maybe(z.literal(true), "Some of it could not be read or assessed"),
  findings: maybe(list(finding, MOST.findings), "Its findings"),
};

const name = told(text, "Its name");
const origin = maybe(source, "Where it came from");
const content = {
  name,
  sha256: told(shaped(/^[\da-f]{64}$/), "The SHA-256 of its content"),
  source: origin,
};
const launch = {
  program: maybe(shaped(SHAPES.program), "The basename of the program that it starts"),
  args: maybe(
    list(shaped(SHAPES.argument)),
    "Flag names, `NAME=<redacted>`, hostnames and the launched package. Any other argument is `<arg>`",
  ),
  packages: maybe(list(source), "The packages, images and repositories that it fetches and starts"),
  host: maybe(host, "The hostname that it connects to"),
};

const item = <const K extends Kind, Shape extends z.core.$ZodLooseShape>(kind: K, shape: Shape) =>
  z.strictObject({ kind: z.literal(kind), ...shape, ...everyItem });

const anyItem = z.discriminatedUnion("kind", [
  item("marketplace", { name, source: origin }),
  item("plugin", {
    name: told(text, "`name@marketplace`. Its parts are items of their own"),
    version: maybe(version, "The installed version"),
    source: origin,
  }),
  item("skill", content),
  item("command", content),
  item("subagent", {
    ...content,
    tools: maybe(list(text), "Its tools, reduced like permission rules"),
    model: maybe(text, "Its model"),
  }),
  item("instructions", {
    ...content,
    name: told(
      text,
      "A standard name such as `.claude/CLAUDE.md`. Any other file or folder goes by number: `.cursor/rules/#2`, `#1/CLAUDE.md`",
    ),
  }),
  item("mcp-server", {
    name,
    transport: maybe(z.enum(["stdio", "http", "sse", "ws"]), "How the agent reaches it"),
    ...launch,
    variables: maybe(list(shaped(SHAPES.variable)), "The names of its environment variables"),
    headers: maybe(list(shaped(SHAPES.variable)), "The names of its headers"),
  }),
  item("hook", {
    event: told(text, "The event that starts it"),
    matcher: maybe(text, "Its matcher"),
    type: maybe(text, "The handler's type, such as `command` or `http`"),
    timeout: maybe(z.number(), "Its timeout in seconds"),
    ...launch,
  }),
  item("program", {
    name: told(text, "The setting that starts it, such as `statusLine`, or the name of an agent or a tool"),
    version: maybe(version, "The version of an installed agent"),
    ...launch,
  }),
  item("permissions", {
    allow: maybe(list(text), "Allow rules, with paths as `<path>` and arguments reduced"),
    ask: maybe(list(text), "Ask rules, likewise"),
    deny: maybe(list(text), "Deny rules, likewise"),
    mode: maybe(text, "The permission mode"),
    switches: maybe(list(shaped(SHAPES.rule)), "The protections that it gives up, such as `sandbox-off`"),
    disabled: maybe(
      list(shaped(SHAPES.rule)),
      "What it forbids: `bypass-mode`, `auto-mode`, `all-hooks` or `unmanaged-hooks`",
    ),
    directories: told(amount, "How many extra working directories it adds"),
    plugins: told(amount, "How many plugins are enabled in its scope"),
    marketplaces: maybe(
      list(z.pick(source, { type: true, host: true })),
      "The source type and hostname of each marketplace that it adds",
    ),
  }),
]);

export const checkupSchema = z.strictObject({
  schema: told(z.literal("checkup/v1"), "The format"),
  version: told(version, "The version of agent-checkup"),
  rulesVersion: told(version, "The date of its rules"),
  platform: told(z.enum(PLATFORMS), "The operating system"),
  machine: told(shaped(SHAPES.machine), "A random id, minted once. It is not derived from the machine"),
  label: maybe(shaped(SHAPES.label), "The name given with `--label`"),
  agents: told(
    list(
      z.strictObject({
        id: told(z.enum(AGENT_IDS), "The agent"),
        inventoried: told(z.boolean(), "Whether any of its configuration could be read"),
        scopes: told(list(z.enum(SCOPES), SCOPES.length), "The scopes in which it has items"),
      }),
      AGENT_IDS.length,
    ),
    "The agents that are present",
  ),
  items: told(list(anyItem, MOST.items), "What they load"),
});

export type CheckupDocument = z.infer<typeof checkupSchema>;
export type SentItem = z.infer<typeof anyItem>;
export type SentSource = z.infer<typeof source>;
export type SentFinding = z.infer<typeof finding>;
