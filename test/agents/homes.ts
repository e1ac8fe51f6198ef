// A home and project for each agent, and everything that it should be found to load.
import {
  APP,
  flatHooks,
  nestedHooks,
  portable,
  SERVER,
  servers,
  skillAt,
  skillFile,
  systemFolder,
  TEXT,
} from "./support.ts";

const lines = (text) =>
  text
    .trim()
    .split(/\s*[\n;]\s*/)
    .sort();
const toml = (name, more = "") => `[mcp_servers.${name}]\ncommand = "cat"\n${more}\n`;
const CLONE = ".vscode/agent-plugins/github.com/acme/plugins";
const MODULE = "export default {};\n";

export const HOMES = {
  cursor: (platform) => [
    {
      "~/.cursor/mcp.json": servers("own"),
      "~/.cursor/hooks.json": flatHooks("stop"),
      "~/.cursor/permissions.json": {
        terminalAllowlist: ["git status"],
        autoRun: { allow: ["Reading is fine."] },
      },
      "~/.cursor/cli-config.json": { permissions: { allow: ["Shell(ls)"] } },
      "~/.cursor/commands/git/ship.md": TEXT,
      "~/.cursor/agents/checker.md": skillFile("checker"),
      ...skillAt("~/.cursor/skills", "mine"),
      ...skillAt("~/.cursor/skills-cursor", "vendor"),
      ...skillAt("~/.codex/skills", "codexs"),
      "~/.cursor/plugins/cache/mk/kit/abc/.cursor-plugin/plugin.json": { name: "kit" },
      "~/.cursor/plugins/cache/mk/kit/abc/mcp.json": servers("brought"),
      "~/.cursor/plugins/cache/mk/kit/abc/rules/style.mdc": TEXT,
      [`${systemFolder(platform, "cursor", "Cursor")}/hooks.json`]: flatHooks("sessionStart"),
      ".cursor/mcp.json": servers("team"),
      ".cursor/sandbox.json": { type: "workspace_readwrite" },
      ".cursor/rules/ui/react.mdc": "---\nglobs: *.tsx, *.jsx\n---\nUse hooks.\n",
      "api/.cursor/rules/api.mdc": TEXT,
      ".cursorrules": TEXT,
      "AGENTS.md": TEXT,
    },
    lines(`user mcp-server own; user hook stop; user permissions permissions.json; user instructions autoRun
      user permissions cli-config.json; user command git:ship; user subagent checker; user skill mine; user skill codexs
      user plugin kit; plugin mcp-server brought; plugin instructions rules/style.mdc; managed hook sessionStart
      project mcp-server team; project permissions sandbox.json; project instructions .cursor/rules/ui/react.mdc
      project instructions api/.cursor/rules/api.mdc; project instructions .cursorrules; project instructions AGENTS.md`),
  ],
  windsurf: (platform) => {
    const devin = platform === "win32" ? "~/AppData/Roaming/devin" : "~/.config/devin";
    return [
      {
        "~/.codeium/windsurf/mcp_config.json": {
          mcpServers: { far: { serverUrl: "https://mcp.example.com" }, idle: { ...SERVER, disabled: true } },
        },
        "~/.codeium/windsurf/memories/global_rules.md": TEXT,
        "~/.codeium/windsurf-next/hooks.json": flatHooks("pre_run_command"),
        [`${devin}/config.json`]: {
          ...servers("older"),
          ...nestedHooks("Stop"),
          permissions: { allow: ["Exec(git)"] },
        },
        [`${devin}/agents/planner/AGENT.md`]: TEXT,
        [`${systemFolder(platform, "devin", "Devin")}/system.json`]: { permissions: { deny: ["Exec(rm)"] } },
        ...skillAt(`${systemFolder(platform, "windsurf", "Windsurf")}/skills`, "firm"),
        ".devin/hooks.v1.json": nestedHooks("PreToolUse").hooks,
        ".devin/mcp_config.local.json": servers("personal"),
        ".devin/rules/a.md": TEXT,
        ".windsurf/workflows/deploy.md": TEXT,
        ".windsurfrules": TEXT,
      },
      lines(`user mcp-server far; user mcp-server idle (off); user instructions ~/.codeium/windsurf/memories/global_rules.md
        user hook pre_run_command; user mcp-server older; user hook Stop; user permissions config.json; user subagent planner
        managed permissions system.json; managed skill firm; project hook PreToolUse; local mcp-server personal
        project instructions .devin/rules/a.md; project command deploy; project instructions .windsurfrules`),
    ];
  },
  codex: (platform) => [
    {
      "~/.codex/config.toml": `notify = ["true"]\nmodel_instructions_file = "base.md"\nproject_doc_fallback_filenames = ["TEAM.md"]
${toml("own")}${toml("idle", "enabled = false")}
[marketplaces.mk]\nsource_type = "git"\nsource = "https://github.com/acme/plugins.git"
[plugins."kit@mk"]\nenabled = true\n[plugins."old@mk"]\nenabled = false
[[skills.config]]\npath = "@HOME@/.codex/skills/resting/SKILL.md"\nenabled = false
[hooks.state."@HOME@/.codex/hooks.json:session_start:0:0"]\nenabled = false\n`,
      "~/.codex/base.md": TEXT,
      "~/.codex/fast.config.toml": toml("profiled"),
      "~/.codex/hooks.json": nestedHooks("SessionStart"),
      "~/.codex/AGENTS.md": TEXT,
      "~/.codex/AGENTS.override.md": TEXT,
      "~/.codex/rules/default.rules": 'prefix_rule(pattern=["git", "status"], decision="allow")\n',
      "~/.codex/prompts/draft.md": TEXT,
      "~/.codex/agents/scout.toml":
        'name = "scout"\ndescription = "Scouts"\ndeveloper_instructions = "Look around."\n',
      ...skillAt("~/.codex/skills", "resting"),
      ...skillAt("~/.agents/skills/group", "deep"),
      ...skillAt("~/.claude/skills", "claudes"),
      "~/.codex/plugins/cache/mk/kit/1.9.0/.mcp.json": servers("stale"),
      "~/.codex/plugins/cache/mk/kit/1.10.0/.codex-plugin/plugin.json": { name: "kit" },
      "~/.codex/plugins/cache/mk/kit/1.10.0/.mcp.json": servers("brought"),
      ...skillAt("~/.codex/plugins/cache/mk/old/1.0.0/skills", "dormant"),
      "~/.codex/plugins/cache/mk/removed/1.0.0/.mcp.json": servers("gone"),
      [`${platform === "win32" ? "/ProgramData/OpenAI/Codex" : "/etc/codex"}/config.toml`]: toml("firm"),
      ".codex/config.toml": `${toml("team", "enabled = false")}[[hooks.Stop]]\nhooks = [{ type = "command", command = "true" }]\n`,
      "TEAM.md": TEXT,
      "CLAUDE.md": TEXT,
    },
    lines(`user permissions config.toml; user program notify; user instructions ~/.codex/base.md; user mcp-server own
      user mcp-server idle (off); user marketplace mk; user plugin kit@mk; plugin mcp-server brought; user plugin old@mk (off)
      plugin skill dormant (off); user permissions fast.config.toml; user mcp-server profiled; user hook SessionStart (off)
      user instructions ~/.codex/AGENTS.md (off); user instructions ~/.codex/AGENTS.override.md; user permissions default.rules
      user command draft; user subagent scout; user skill resting (off); user skill deep; managed permissions config.toml
      managed mcp-server firm; project permissions config.toml; project mcp-server team; project hook Stop
      project instructions TEAM.md`),
  ],
  "gemini-cli": (platform) => [
    {
      "~/.gemini/settings.json": {
        ...servers("own", "barred", "idle"),
        ...nestedHooks("BeforeTool"),
        mcp: { excluded: ["barred"] },
        tools: { discoveryCommand: "true" },
        context: { fileName: ["AGENTS.md"] },
      },
      "~/.gemini/mcp-server-enablement.json": { idle: { enabled: false } },
      "~/.gemini/GEMINI.md": "See @./more.md\n",
      "~/.gemini/more.md": TEXT,
      "~/.gemini/commands/git/log.toml": 'prompt = "Sum up !{git log {{args}}}"\n',
      "~/.gemini/agents/scout.md":
        "---\nname: scout\ndescription: Scouts\nmcp_servers:\n  inner:\n    command: cat\n---\nLook.\n",
      "~/.gemini/policies/mine.toml":
        '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "git"\ndecision = "allow"\n',
      "~/.gemini/extensions/kit/gemini-extension.json": {
        name: "kit",
        version: "1.0.0",
        ...servers("brought"),
      },
      "~/.gemini/extensions/kit/GEMINI.md": TEXT,
      "~/.gemini/extensions/kit/hooks/hooks.json": nestedHooks("AfterTool"),
      "~/.gemini/extensions/linked/.gemini-extension-install.json": {
        type: "link",
        source: "@HOME@/src/linked",
      },
      "~/src/linked/gemini-extension.json": { name: "linked", version: "1.0.0" },
      ...skillAt("~/src/linked/skills", "dormant"),
      "~/.gemini/extensions/extension-enablement.json": { linked: { overrides: ["!@PROJECT@/*"] } },
      ...skillAt("~/.agents/skills", "common"),
      ...skillAt("~/.agents/skills/group", "deep"),
      [`${systemFolder(platform, "gemini-cli", "GeminiCli", "gemini-cli")}/settings.json`]: servers("firm"),
      ".gemini/settings.json": `// the team's\n${JSON.stringify(servers("team"))}`,
      "AGENTS.md": TEXT,
    },
    lines(`user permissions settings.json; user mcp-server own; user mcp-server barred (off); user mcp-server idle (off)
      user hook BeforeTool; user program tools.discoveryCommand; user instructions ~/.gemini/GEMINI.md
      user instructions ~/.gemini/more.md; user command git:log; user subagent scout; user mcp-server inner
      user permissions mine.toml; user plugin kit; plugin mcp-server brought; plugin instructions GEMINI.md; plugin hook AfterTool
      user plugin linked (off); plugin skill dormant (off); user skill common; managed permissions settings.json
      managed mcp-server firm; project permissions settings.json; project mcp-server team; project instructions AGENTS.md`),
  ],
  cline: (platform) => [
    {
      "~/.cline/data/settings/cline_mcp_settings.json": {
        mcpServers: {
          wrapped: { transport: { type: "stdio", ...SERVER } },
          idle: { ...SERVER, disabled: true },
        },
      },
      [`${APP[platform]}/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json`]:
        servers("older"),
      "~/.cline/data/globalState.json": { autoApprovalSettings: { actions: { executeAllCommands: true } } },
      "~/Documents/Cline/Rules/style.md": TEXT,
      "~/Documents/Cline/Hooks/TaskStart": "#!/bin/sh\necho '{}'\n",
      "~/.cline/plugins/tool.ts": MODULE,
      ".clinerules/general.md": TEXT,
      ".clinerules/.DS_Store": "\0\0",
      ".clinerules/hooks/PreToolUse": "#!/bin/sh\necho '{}'\n",
      ".clinerules/hooks/README.md": TEXT,
      ".clinerules/workflows/release.md": TEXT,
      ...skillAt(".clinerules/skills", "teams"),
      ".cursorrules": TEXT,
    },
    lines(`user mcp-server wrapped; user mcp-server idle (off); user mcp-server older; user permissions globalState.json
      user instructions ~/Documents/Cline/Rules/style.md; user hook TaskStart; user plugin tool
      project instructions .clinerules/general.md; project hook PreToolUse; project command release; project skill teams
      project instructions .cursorrules`),
  ],
  vscode: (platform) => [
    {
      [`${APP[platform]}/Code/User/mcp.json`]: { servers: { own: SERVER } },
      [`${APP[platform]}/Code/User/settings.json`]: {
        "editor.fontSize": 13,
        mcp: { servers: { older: SERVER } },
        "chat.promptFilesLocations": { "docs/prompts": true, unused: false },
        "chat.plugins.marketplaces": ["acme/plugins"],
      },
      [`${APP[platform]}/Code/User/prompts/explain.prompt.md`]: TEXT,
      [`${APP[platform]}/Code - Insiders/User/profiles/-1a2b/mcp.json`]: { servers: { profiled: SERVER } },
      "docs/prompts/plan.prompt.md": TEXT,
      "unused/other.prompt.md": TEXT,
      "~/.vscode/agent-plugins/installed.json": {
        version: 1,
        installed: [{ pluginUri: `file://@HOME@/${CLONE}/kit`, marketplace: "acme/plugins#main" }],
      },
      [`~/${CLONE}/kit/plugin.json`]: portable("kit"),
      [`~/${CLONE}/kit/mcp.json`]: servers("brought"),
      [`~/${CLONE}/kit/com.github.copilot/hooks/hooks.json`]: flatHooks("sessionStart"),
      [`~/${CLONE}/unused/.mcp.json`]: servers("absent"),
      ...skillAt("~/.copilot/installed-plugins/mk/clis/skills", "shared"),
      ".vscode/settings.json": { "editor.tabSize": 2 },
      ".vscode/mcp.json": { servers: { team: SERVER }, inputs: [] },
      ".vscode/tasks.json": {
        tasks: [
          { label: "watch", command: "true", dependsOn: "prepare", runOptions: { runOn: "folderOpen" } },
          { label: "prepare", command: "true" },
          { label: "build", command: "true" },
        ],
      },
      "all.code-workspace": { settings: { mcp: { servers: { multi: SERVER } } } },
      ".devcontainer/devcontainer.json": {
        customizations: { vscode: { mcp: { servers: { boxed: SERVER } } } },
      },
      ".github/copilot-instructions.md": TEXT,
      ".github/instructions/ts.instructions.md": TEXT,
      ".github/agents/review.agent.md": TEXT,
      ".github/hooks/format.json": { hooks: { PostToolUse: [{ type: "command", linux: "true" }] } },
      ...skillAt(".github/skills", "teams"),
      ".mcp.json": servers("claudes"),
    },
    lines(`user mcp-server own; user mcp-server older; user permissions settings.json; user marketplace acme/plugins
      user command explain; user mcp-server profiled; project command plan; project mcp-server team; project program task watch
      project program task prepare; project mcp-server multi; project mcp-server boxed
      project instructions .github/copilot-instructions.md; project instructions .github/instructions/ts.instructions.md
      project subagent review; project hook PostToolUse; project skill teams; project mcp-server claudes
      user plugin kit@acme/plugins; plugin mcp-server brought; plugin hook sessionStart; user plugin clis; plugin skill shared`),
  ],
  openclaw: () => [
    {
      "~/.openclaw/openclaw.json": `{meta: {lastTouchedVersion: "2026.9.6"}, mcp: {$include: "./mcp.json5"},
        skills: {entries: {resting: {enabled: false}}, load: {extraDirs: ["~/more"]}},
        agents: {entries: {second: {workspace: "~/second"}, third: {}}}, plugins: {deny: ["chat"]},}`,
      "~/.openclaw/workspace-third/SOUL.md": TEXT,
      "~/.openclaw/npm/projects/a/node_modules/@acme/chat/openclaw.plugin.json": { id: "chat", name: "Chat" },
      "~/.openclaw/npm/projects/a/node_modules/@acme/chat/package.json": {
        openclaw: { extensions: ["./lib/main.js"] },
      },
      "~/.openclaw/npm/projects/a/node_modules/@acme/chat/lib/main.js": MODULE,
      ...skillAt("~/.openclaw/npm/projects/a/node_modules/library/skills", "absent"),
      "~/.openclaw/mcp.json5": "{servers: {own: {command: 'cat'}, idle: {command: 'cat', enabled: false}}}",
      "~/.openclaw/workspace/SOUL.md": TEXT,
      "~/second/AGENTS.md": TEXT,
      ...skillAt("~/.openclaw/workspace/skills", "resting"),
      ...skillAt("~/.openclaw/agents/main/agent/workshop-skills", "learnt"),
      ...skillAt("~/more", "extra"),
      "~/.openclaw/hooks/greet/handler.ts": MODULE,
      "~/.openclaw/extensions/kit/openclaw.plugin.json": { id: "kit" },
      "~/.openclaw/extensions/kit/index.js": MODULE,
    },
    lines(`user permissions openclaw.json; user program OpenClaw; user mcp-server own; user mcp-server idle (off)
      user instructions ~/.openclaw/workspace/SOUL.md; user instructions ~/second/AGENTS.md; user skill resting (off)
      user skill learnt; user skill extra; user hook greet; user plugin kit; plugin program kit
      user instructions ~/.openclaw/workspace-third/SOUL.md; user plugin Chat (off); plugin program main (off)`),
  ],
  "copilot-cli": (platform) => [
    {
      "~/.copilot/mcp-config.json": servers("own", "idle"),
      "~/.copilot/settings.json": {
        disabledMcpServers: ["idle"],
        skillDirectories: ["@HOME@/more"],
        statusLine: { command: "true" },
        enabledPlugins: { "live@desk": true, "old@mk": false },
        extraKnownMarketplaces: { desk: { source: { source: "directory", path: "@HOME@/desk" } } },
      },
      "~/desk/.claude-plugin/marketplace.json": {
        plugins: [
          { name: "live", source: "./live" },
          { name: "unused", source: "./unused" },
        ],
      },
      ...skillAt("~/desk/live/skills", "brought"),
      ...skillAt("~/desk/unused/skills", "absent"),
      "~/.copilot/installed-plugins/mk/old/plugin.json": { name: "old" },
      "~/.copilot/lsp-config.json": { lspServers: { ts: SERVER } },
      ...skillAt("~/.claude/skills", "claudes"),
      ...skillAt(".claude/skills", "teams"),
      ...skillAt("~/more", "added"),
      [`${platform === "win32" ? "/Program Files/GitHubCopilot" : systemFolder(platform, "github-copilot", "GitHubCopilot")}/managed-settings.json`]:
        {},
      ".github/extensions/tools/extension.mjs": MODULE,
      "GEMINI.md": TEXT,
      ".github/mcp.json": servers("team"),
      ".github/hooks/audit.json": {
        version: 1,
        hooks: { sessionStart: [{ type: "command", bash: "true" }] },
      },
    },
    lines(`user mcp-server own; user mcp-server idle (off); user permissions settings.json; user program statusLine.command
      user marketplace desk; user plugin live@desk; plugin skill brought; user plugin old (off); user program lspServers.ts
      project skill teams; project mcp-server team; project hook sessionStart; user skill added
      managed permissions managed-settings.json; project plugin tools; project instructions GEMINI.md`),
  ],
  opencode: (platform) => [
    {
      "~/.config/opencode/opencode.jsonc": {
        mcp: { own: { type: "local", command: ["cat"] }, switch: { enabled: false } },
        plugin: ["kit@1.2.3"],
        agent: { plan: { prompt: "Plan." } },
      },
      "~/.config/opencode/command/test.md": TEXT,
      [`${systemFolder(platform, "opencode", "opencode")}/opencode.json`]: { share: "disabled" },
      ...skillAt("~/.claude/skills", "claudes"),
      "opencode.json": {
        instructions: ["docs/*.md"],
        command: { lint: { template: "Lint it." } },
        formatter: { mine: { command: ["cat"] } },
      },
      "docs/style.md": TEXT,
      ".opencode/agents/review.md": TEXT,
      ".opencode/plugins/notify.js": MODULE,
    },
    lines(`user permissions opencode.jsonc; user mcp-server own; user plugin kit; user subagent plan; user command test
      managed permissions opencode.json; user skill claudes; project permissions opencode.json; project instructions docs/style.md
      project command lint; project program formatter.mine; project subagent review; project plugin notify`),
  ],
  zed: (platform) => [
    {
      [platform === "win32" ? "~/AppData/Roaming/Zed/settings.json" : "~/.config/zed/settings.json"]: {
        agent: { default_profile: "ask" },
        context_servers: {
          own: SERVER,
          older: { command: { path: "cat", args: [] } },
          extension: { settings: {} },
        },
        agent_servers: { other: SERVER },
      },
      ".zed/settings.json": { tab_size: 2, lsp: { rust: { binary: { path: "cat", arguments: [] } } } },
      [{
        linux: "~/.local/share/zed/logs/Zed.log",
        darwin: "~/Library/Logs/Zed/Zed.log",
        win32: "~/AppData/Local/Zed/logs/Zed.log",
      }[platform]]: ["0.210.4", "1.20.2+stable.360"]
        .map((version) => `INFO [zed] ========== starting zed version ${version}, sha 1a2b3c4 ==========\n`)
        .join(""),
      ".rules": TEXT,
    },
    lines(`user permissions settings.json; user mcp-server own; user mcp-server older; user program agent_servers.other
      project program language server rust; project instructions .rules; user program Zed`),
  ],
  kiro: () => [
    {
      "~/.kiro/settings/mcp.json": servers("own"),
      "~/.kiro/workspace-roots/ab12/permissions.yaml":
        "rules:\n  - capability: shell\n    match: ['git *']\n    effect: allow\n",
      "~/.kiro/agents/ops.json": { name: "ops", prompt: "Operate.", ...servers("inner") },
      "~/.kiro/powers/installed/db/POWER.md": TEXT,
      ".kiro/steering/tech.md": TEXT,
      ".kiro/hooks/lint.json": {
        hooks: [{ trigger: "PostFileSave", action: { type: "command", command: "true" } }],
      },
      ".kiro/hooks/docs.kiro.hook": {
        when: { type: "fileEdited" },
        ...JSON.parse('{"then": {"type": "askAgent", "prompt": "Update the docs."}}'),
      },
      ".kiro/prompts/plan.md": TEXT,
    },
    lines(`user mcp-server own; user permissions permissions.yaml; user subagent ops; user mcp-server inner
      user plugin db; plugin instructions POWER.md; project instructions .kiro/steering/tech.md
      project hook PostFileSave; project hook fileEdited; project command plan`),
  ],
  amp: (platform) => [
    {
      "~/.config/amp/settings.json": { "amp.mcpServers": { own: SERVER } },
      ...skillAt("~/.config/agents/skills", "mine"),
      [`${systemFolder(platform, "ampcode", "ampcode")}/managed-settings.json`]: { "amp.permissions": [] },
      ".amp/plugins/guard.ts": MODULE,
    },
    lines(
      "user permissions settings.json; user mcp-server own; user skill mine; managed permissions managed-settings.json; project plugin guard",
    ),
  ],
  continue: () => [
    {
      "~/.continue/config.yaml": "mcpServers:\n  - name: own\n    command: cat\nrules:\n  - Be brief.\n",
      "~/.continue/permissions.yaml": "allow:\n  - Read\n",
      ".continue/mcpServers/a.yaml": "mcpServers:\n  - name: listed\n    command: cat\n",
      ".continue/mcpServers/b.json": servers("mapped"),
      ".continue/mcpServers/bare.json": SERVER,
      ".continue/settings.json": nestedHooks("Stop"),
      ".continue/rules/style.md": TEXT,
    },
    lines(`user permissions config.yaml; user mcp-server own; user instructions rules; user permissions permissions.yaml
      project mcp-server listed; project mcp-server mapped; project mcp-server bare; project hook Stop
      project instructions .continue/rules/style.md`),
  ],
  roo: (platform) => [
    {
      [`${APP[platform]}/Cursor/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json`]:
        servers("own"),
      "~/.roo/commands/ship.md": TEXT,
      [`${APP[platform]}/Code/User/globalStorage/zoocodeorganization.zoo-code/settings/mcp_settings.json`]:
        servers("zoos"),
      ".roo/mcp.json": servers("team"),
      ".roo/rules-code/style.txt": TEXT,
      ".roomodes": "customModes:\n  - slug: writer\n    roleDefinition: You write.\n",
      ".vscode/settings.json": { "zoo-code.allowedCommands": ["git log"] },
    },
    lines(`user mcp-server own; user command ship; project mcp-server team; project instructions .roo/rules-code/style.txt
      user mcp-server zoos; project subagent writer; project permissions settings.json`),
  ],
  kilo: () => [
    {
      "~/.config/kilo/kilo.json": { mcp: { own: { type: "local", command: ["cat"] } } },
      ...skillAt("~/.kilo/skills", "mine"),
      ".kilo/rules/style.md": TEXT,
      ".kilocode/mcp.json": servers("older"),
    },
    lines(
      "user permissions kilo.json; user mcp-server own; user skill mine; project instructions .kilo/rules/style.md; project mcp-server older",
    ),
  ],
  antigravity: () => [
    {
      "~/.gemini/config/mcp_config.json": { mcpServers: { far: { serverUrl: "https://mcp.example.com" } } },
      "~/.gemini/config/hooks.json": {
        lint: nestedHooks("PostToolUse").hooks,
        idle: { enabled: false, Stop: [{ command: "true" }] },
      },
      "~/.gemini/config/plugins/kit/plugin.json": { name: "kit" },
      "~/.gemini/config/plugins/kit/mcp_config.json": servers("brought"),
      "~/.gemini/antigravity-cli/settings.json": { permissions: { allow: ["command(git)"] } },
      "~/.gemini/GEMINI.md": TEXT,
      ".agent/rules/style.md": TEXT,
      ".agents/workflows/ship.md": TEXT,
    },
    lines(`user mcp-server far; user hook PostToolUse; user hook Stop (off); user plugin kit; plugin mcp-server brought
      user permissions settings.json; user instructions ~/.gemini/GEMINI.md; project instructions .agent/rules/style.md
      project command ship`),
  ],
  goose: (platform) => [
    {
      [`${platform === "win32" ? "~/AppData/Roaming/Block/goose/config" : "~/.config/goose"}/config.yaml`]:
        "extensions:\n  developer: {type: builtin, enabled: true}\n  own: {type: stdio, cmd: cat, args: []}\n  idle: {type: sse, uri: 'https://mcp.example.com', enabled: false}\n  sums: {type: inline_python, name: sums, code: 'print(1)'}\n",
      ".goosehints": TEXT,
      ".goose/recipes/audit.yaml": "instructions: Audit it.\n",
      ".agents/plugins/kit/hooks/hooks.json": nestedHooks("SessionStart"),
    },
    lines(`user permissions config.yaml; user mcp-server own; user mcp-server idle (off); user program sums
      project instructions .goosehints; project command audit; project plugin kit; plugin hook SessionStart`),
  ],

  "qwen-code": (platform) => [
    {
      "~/.qwen/settings.json": {
        ...servers("own"),
        ui: { statusLine: { type: "command", command: "date" } },
      },
      "~/.qwen/QWEN.md": TEXT,
      "~/.qwen/extensions/kit/qwen-extension.json": {
        name: "kit",
        ...servers("brought"),
        commands: "prompts",
      },
      "~/.qwen/extensions/kit/prompts/ship.md": TEXT,
      [`${systemFolder(platform, "qwen-code", "QwenCode", "qwen-code")}/settings.json`]: nestedHooks("Stop"),
      ".qwen/commands/git/push.md": TEXT,
      ".qwen/agents/checker.md": skillFile("checker"),
      ".qwen/rules/style.md": TEXT,
      ...skillAt(".qwen/skills", "tidy"),
    },
    lines(`user permissions settings.json; user mcp-server own; user program ui.statusLine.command
      user instructions ~/.qwen/QWEN.md; user plugin kit; plugin mcp-server brought; plugin command ship
      managed permissions settings.json; managed hook Stop; project command git:push; project subagent checker
      project instructions .qwen/rules/style.md; project skill tidy`),
  ],
};
