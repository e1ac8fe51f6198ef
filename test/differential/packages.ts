// Plugins and marketplaces as their authors get them wrong. Each is a tree of files, by what is odd about it.
const MANIFEST = ".claude-plugin/plugin.json";
const GOOD = { name: "kit", version: "1.0.0", description: "A kit", author: { name: "Acme" } };

const plugin = (manifest, files = {}) => ({ [MANIFEST]: { ...GOOD, ...manifest }, ...files });
const part = (front) => `---\n${front}\n---\nDo it.\n`;
const PART = part("name: tidy\ndescription: Sort imports");
const handler = (more) => [{ hooks: [{ type: "command", command: "true", ...more }] }];
const hooks = (value) => plugin({}, { "hooks/hooks.json": value });
const servers = (notes) => plugin({}, { ".mcp.json": { mcpServers: { notes } } });

const market = (entry, more = {}, files = {}) => ({
  ".claude-plugin/marketplace.json": {
    name: "acme",
    description: "Our plugins",
    owner: { name: "Acme" },
    plugins: [{ name: "kit", source: "./kit", ...entry }],
    ...more,
  },
  [`kit/${MANIFEST}`]: GOOD,
  ...files,
});

const manifests = [
  { name: undefined },
  ...["", "My Kit", "My_Kit", "a/b", "kit@acme", "claude-kit", "anthropic-tools", 3].map((name) => ({
    name,
  })),
  ...[undefined, 1, "one", "v1.0"].map((version) => ({ version })),
  ...[undefined, ["A kit"]].map((description) => ({ description })),
  ...[undefined, "Acme", { email: "a@example.com" }, { name: "" }].map((author) => ({ author })),
  { homepage: "example.com" },
  { repository: { type: "git", url: "https://example.com/kit.git" } },
  { keywords: "tidy" },
  { license: { type: "MIT" } },
  { displayName: 3 },
  { category: "tools" },
  { source: "./" },
  { strict: true },
  { tags: ["a"] },
  { descripton: "A kit" },
  { mcp_servers: {} },
  { scripts: { test: "true" } },
  { engines: { node: "20" } },
  { metadata: "a" },
  { defaultEnabled: "yes" },
  { themes: "./themes" },
  { monitors: [{ name: "a", command: "true", description: "a" }] },
  ...["skills", "commands", "outputStyles"].map((key) => ({ [key]: "./gone" })),
  ...["hooks", "mcpServers", "lspServers"].map((key) => ({ [key]: "./gone.json" })),
  { agents: ["./gone.md"] },
  { agents: "./agents/" },
  { skills: "skills" },
  { skills: "./../other" },
  { commands: { tidy: { source: "./gone.md" } } },
  { commands: { tidy: { description: "a" } } },
  { dependencies: "other" },
  { dependencies: [3] },
  { userConfig: { token: { type: "string" } } },
  { userConfig: { token: { type: "text", title: "a", description: "a" } } },
  { userConfig: { "a-b": { type: "string", title: "a", description: "a" } } },
  { lspServers: { go: { command: "cat" } } },
  { hooks: { Stop: handler({ type: undefined }) } },
  { hooks: { stop: handler() } },
  { hooks: { hooks: { Stop: handler() } } },
  { mcpServers: { notes: { args: [] } } },
];

const entries = [
  ...[undefined, "My Kit", "My_Kit", "other"].map((name) => ({ name })),
  ...[undefined, "kit", "./gone", "../kit", "./kit/../../kit", "/kit", "https://example.com/kit.git"].map(
    (source) => ({ source }),
  ),
  ...[
    { source: "github" },
    { source: "github", repo: "acme/kit", sha: "abc" },
    { source: "git", url: "https://example.com/kit.git" },
    { type: "github", repo: "acme/kit" },
    { source: "url" },
    { source: "git-subdir", url: "https://example.com/kit.git" },
    { source: "npm" },
  ].map((source) => ({ source })),
  { version: "2.0.0" },
  { version: 2 },
  { author: "Acme" },
  { tags: "a" },
  { strict: "false" },
  { catagory: "tools" },
  { skills: ["./gone"] },
  { skills: ["skills"] },
];

const catalogues = [
  ...[undefined, "", "Our Plugins", "Our_Plugins", "a/b", "claude-plugins-official", "inline"].map(
    (name) => ({ name }),
  ),
  ...[undefined, "Acme", {}].map((owner) => ({ owner })),
  ...[undefined, [], {}, ["./kit"]].map((plugins) => ({ plugins })),
  { plugins: [0, 1].map(() => ({ name: "kit", source: "./kit" })) },
  { description: undefined },
  { metadata: "a" },
  { verison: "1.0.0" },
];

const named = (lead, values, make) =>
  Object.fromEntries(
    values.map((value) => [`${lead} ${JSON.stringify(value, (_, one) => one ?? "(none)")}`, make(value)]),
  );

export const PACKAGES = {
  "a whole plugin": plugin(
    {},
    {
      "skills/tidy/SKILL.md": PART,
      "agents/a.md": PART,
      "commands/b.md": PART,
      ...hooks({ hooks: { Stop: handler() } }),
    },
  ),
  "a whole marketplace": market({ version: "1.0.0", category: "tools" }),
  ...named("manifest", manifests, plugin),
  ...named("entry", entries, market),
  ...named("marketplace", catalogues, (more) => market({}, more)),
  "a manifest with a trailing comma": { [MANIFEST]: '{"name": "kit",}' },
  "a marketplace with a trailing comma": { ".claude-plugin/marketplace.json": '{"name": "acme",}' },
  "a listed plugin with a bad manifest": market({}, {}, { [`kit/${MANIFEST}`]: { ...GOOD, skills: 3 } }),
  "parts in both places, and not strict": market(
    { strict: false, skills: ["./s"] },
    {},
    { [`kit/${MANIFEST}`]: { ...GOOD, skills: "./s" }, "kit/s/tidy/SKILL.md": PART },
  ),
  "skills that name a file": plugin({ skills: ["./s/SKILL.md"] }, { "s/SKILL.md": PART }),
  "the usual hooks file named again": plugin(
    { hooks: "./hooks/hooks.json" },
    { "hooks/hooks.json": { hooks: { Stop: handler() } } },
  ),
  "parts beside the manifest": plugin({}, { ".claude-plugin/skills/tidy/SKILL.md": PART }),
  "a CLAUDE.md": plugin({}, { "CLAUDE.md": "Use tabs.\n" }),
  ...named(
    "hooks.json",
    [
      "{",
      { Stop: handler() },
      { hooks: handler() },
      { hooks: { stop: handler() } },
      { hooks: { Stop: [{ type: "command", command: "true" }] } },
      { hooks: { PreToolUse: handler({ timeout: "5" }) } },
      { hooks: { Stop: handler({ command: "sh ${CLAUDE_PLUGIN_ROOT}/gone.sh" }) } },
      { hooks: { Stop: handler({ command: "echo ${user_config.token}" }) } },
    ],
    hooks,
  ),
  ...named(
    "server",
    [
      { url: "https://example.com/mcp" },
      { type: "local", command: "cat" },
      { type: "http", url: "example.com" },
      { command: "cat", args: "-u" },
      { command: "cat", env: { TOKEN: "${user_config.token}" } },
    ],
    servers,
  ),
  ...Object.assign(
    {},
    ...["skills/tidy/SKILL.md", "agents/tidy.md", "commands/tidy.md"].map((path) =>
      named(
        path,
        [
          "Do it.\n",
          part("name: tidy"),
          part("description: Sort imports"),
          part('name: tidy\ndescription: "Sort imports'),
          part("name: tidy\ndescription: Use when: asked"),
          part("name: tidy\ndescription: Sort\nargument-hint: [a] [b]"),
          part("name: tidy\ndescription: Sort\nthem all"),
          part("name: tidy\ndescription: Sort: a\n  more: b\nuser: c"),
          part("name: tidy\ndescription: [Sort]"),
          part("name: [tidy]\ndescription: Sort"),
          part("name: tidy\ndescription: Sort\nallowed-tools: 3"),
          part("name: tidy\ndescription: Sort\nshell: zsh"),
          part("name: tidy\ndescription: Sort\nmetadata: a"),
          part("- tidy"),
        ],
        (text) => plugin({}, { [path]: text }),
      ),
    ),
  ),
};
