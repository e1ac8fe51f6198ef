// Valid configuration for each client, and the mistakes that are particular to it.
//
// A probe is one thing that can be seen to work: a `value` for the file at `path`, and perhaps other `files`. If it
// works, the session's record holds `ran:ID` (a script ran, a header arrived) or `told:ID` (the model was told).
import { STAND_IN } from "./clients.ts";
import { FILE_SLIPS, FRONTMATTER_SLIPS, KEY_SLIPS, oneOf, rename, repath, SKILL_SLIPS } from "./slips.ts";

const ROOTS = {
  "claude-code": "~/.claude",
  codex: "~/.codex",
  "gemini-cli": "~/.gemini",
  opencode: "~/.config/opencode",
};

export const CONFIGS = {
  "claude-code": "~/.claude/settings.json",
  codex: "~/.codex/config.toml",
  "gemini-cli": "~/.gemini/settings.json",
  opencode: "~/.config/opencode/opencode.json",
};

const SCRIPT = '#!/bin/bash\nif true; then\n  sleep 0.2\n  echo "ran:$1$NOTE" >> "@HOME@/log"\nfi\n';
const scriptOf = (id) => ({ [`~/bin/${id}.sh`]: { text: SCRIPT, mode: 0o755 } });

const changeScript = (change) => (probe) => {
  const [script] = Object.values(probe.files).filter(({ text }) => text === SCRIPT);
  Object.assign(script, change);
  return JSON.stringify(probe.value).includes("bash") ? "started by bash" : "started directly";
};

const SCRIPT_SLIPS = {
  "a damaged script": oneOf({
    "no execute bit": changeScript({ mode: 0o644 }),
    CRLF: changeScript({ text: SCRIPT.replaceAll("\n", "\r\n") }),
    "no first line": changeScript({ text: SCRIPT.replace(/.*\n/, "") }),
  }),
};

/** Replaces text in every string of a probe's value. */
const rewrite = (pattern, text) => (probe) => {
  probe.value = JSON.parse(JSON.stringify(probe.value).replace(pattern, text));
};

const HOMES = ["~", "$HOME", "${HOME}", "${env:HOME}", "{env:HOME}", "${userHome}", "%USERPROFILE%"];
const homeAs = (forms) =>
  oneOf(Object.fromEntries(forms.map((form) => [form, rewrite("@HOME@", () => form)])));

/** How each agent writes a variable. Codex has no way. */
const REFERENCES = { "claude-code": "${N}", "gemini-cli": "$N", opencode: "{env:N}", cursor: "${env:N}" };
const reference = (agent, id) => REFERENCES[agent]?.replace("N", `V_${id.toUpperCase()}`);

const prompt = (id, more) => ({ value: { name: id, description: `Marker told:${id}`, ...more } });
const withKeys = (variants) =>
  oneOf(
    Object.fromEntries(
      variants.map((keys) => [
        JSON.stringify(keys),
        ({ value }) => Object.assign(value, structuredClone(keys)),
      ]),
    ),
  );
const MARKDOWN_SLIPS = { ...KEY_SLIPS, ...FRONTMATTER_SLIPS, ...FILE_SLIPS };

const skill = (agent) => ({
  valid: (id, pick) => ({
    path: `${ROOTS[agent]}/skills/${id}/SKILL.md`,
    ...prompt(
      id,
      pick([{}, { license: "MIT" }, { "allowed-tools": "Read Grep" }, { "argument-hint": "file" }]),
    ),
    droppable: ["name", "description"],
  }),
  slips: {
    ...MARKDOWN_SLIPS,
    ...SKILL_SLIPS,
    "an odd name": ({ value }, pick) => (value.name += pick([" Helper", "_Two", "-".padEnd(70, "long")])),
  },
});

const SUBAGENT_KEYS = {
  "claude-code": [{ tools: "Read, Grep" }, { model: "sonnet" }, { color: "blue", maxTurns: 5 }],
  "gemini-cli": [{ tools: ["read_file"] }, { temperature: 0.2 }, { max_turns: 5 }],
  opencode: [{ tools: { write: false } }, { temperature: 0.2 }, { color: "#0000ff", steps: 5 }],
};

const subagent = (agent) => ({
  valid: (id, pick) => ({
    path: `${ROOTS[agent]}/agents/${id}.md`,
    ...prompt(id, { ...pick(SUBAGENT_KEYS[agent]), ...(agent === "opencode" && { mode: "subagent" }) }),
    droppable: ["name", "description"],
    choices: ["mode"],
  }),
  slips: {
    ...MARKDOWN_SLIPS,
    "another agent's keys": withKeys(Object.values(SUBAGENT_KEYS).flat()),
    "an odd name": ({ value }, pick) => (value.name += pick([" Helper", "_Two"])),
  },
});

const codexSubagent = {
  valid: (id) => ({
    path: `~/.codex/agents/${id}.toml`,
    ...prompt(id, { developer_instructions: "Review the change." }),
    droppable: ["name", "description", "developer_instructions"],
  }),
  slips: {
    ...KEY_SLIPS,
    ...FILE_SLIPS,
    "another agent's keys": withKeys([{ tools: ["Read"] }, { color: "blue" }, { prompt: "Review." }]),
    Markdown: (probe) => repath((path) => path.replace(".toml", ".md"))(probe) && "as for Claude Code",
  },
};

const claudeCommand = {
  valid: (id) => ({
    path: `~/.claude/commands/${id}.md`,
    value: { description: `Marker told:${id}`, "argument-hint": "file" },
  }),
  slips: { ...MARKDOWN_SLIPS, "damaged frontmatter": undefined },
};

const SERVER_KEYS = {
  "claude-code": "mcpServers",
  codex: "mcp_servers",
  "gemini-cli": "mcpServers",
  opencode: "mcp",
};
const serverFile = (agent) => (agent === "claude-code" ? "~/.claude.json" : CONFIGS[agent]);

function localServer(agent, id, [command, ...args], note) {
  const env = { NOTE: note };
  return agent === "opencode"
    ? { type: "local", command: [command, ...args], environment: env }
    : { ...(agent === "claude-code" && id.length % 2 && { type: "stdio" }), command, args, env };
}

function remoteServer(agent, note) {
  const [url, headers] = [`${STAND_IN}/mcp`, { "X-Note": note }];
  return {
    "claude-code": { type: "http", url, headers },
    codex: { url, http_headers: headers },
    "gemini-cli": { httpUrl: url, headers },
    opencode: { type: "remote", url, headers },
  }[agent];
}

const others = (agent, table) => Object.keys(table).filter((other) => other !== agent);

/** `entryOf` writes the server as an agent would. */
function server(agent, entryOf, slips) {
  const key = SERVER_KEYS[agent];
  const noteOf = (id) => reference(agent, id) ?? id;
  return {
    valid: (id, pick) => ({
      path: serverFile(agent),
      value: { [key]: { [id]: entryOf(agent, id, noteOf(id), pick) } },
      files: scriptOf(id),
      droppable: ["type", "command", "url", "httpUrl"],
      choices: ["type"],
    }),
    slips: {
      ...KEY_SLIPS,
      ...slips,
      "another agent's entry"({ id, value }, pick) {
        const other = pick(others(agent, SERVER_KEYS));
        value[key][id] = entryOf(other, id, noteOf(id), pick);
        return other;
      },
      "another agent's key for servers": ({ value }, pick) =>
        rename(
          value,
          key,
          pick(["mcpServers", "mcp_servers", "mcp", "servers"].filter((one) => one !== key)),
        ),
      "another agent's variable"(probe, pick) {
        const other = pick(others(agent, REFERENCES));
        rewrite(/(?<="(?:NOTE|X-Note)":")[^"]+/, () => reference(other, probe.id))(probe);
        return other;
      },
      "another file": oneOf({
        "mcp.json": (probe) =>
          Object.assign(probe, { path: `${ROOTS[agent]}/mcp.json`, value: { mcpServers: probe.value[key] } }),
        "settings.json": repath(
          () => `${ROOTS[agent]}/${agent === "gemini-cli" ? "config" : "settings"}.json`,
        ),
      }),
    },
  };
}

const stdioServer = (agent) =>
  server(
    agent,
    (dialect, id, note, pick) =>
      localServer(
        dialect,
        id,
        // Not `bash` alone, which would wait for input if its arguments were lost.
        pick([
          ["env", "bash", `@HOME@/bin/${id}.sh`],
          [`@HOME@/bin/${id}.sh`, ""],
        ]),
        note,
      ),
    { ...SCRIPT_SLIPS, "the home written another way": homeAs(HOMES) },
  );

const httpServer = (agent) => server(agent, (dialect, _id, note) => remoteServer(dialect, note));

const TOOL_HOOKS = {
  "claude-code": { events: ["PreToolUse", "PostToolUse"], matchers: ["Bash", "Bash|Edit", "*"], timeout: 30 },
  codex: { events: ["PreToolUse"], matchers: ["Bash", "^Bash$"], timeout: 30 },
  "gemini-cli": {
    events: ["BeforeTool", "AfterTool"],
    matchers: ["run_shell_command", "run_.*"],
    timeout: 30_000,
  },
};

function hooksOf(agent, id, pick) {
  const { events, matchers, timeout } = TOOL_HOOKS[agent];
  const command = `${pick(["", "bash "])}@HOME@/bin/${id}.sh ${id}`;
  const hooks = [{ type: "command", command, timeout }];
  return pick([
    { [pick(events)]: [{ matcher: pick(matchers), hooks }] },
    { [pick(events)]: [{ matcher: matchers[0], hooks }] },
    { SessionStart: [pick([{ hooks }, { matcher: "startup", hooks }])] },
  ]);
}

const groupOf = ({ value }) => Object.values(value.hooks)[0][0];

const hookSlips = (agent) => ({
  ...KEY_SLIPS,
  ...SCRIPT_SLIPS,
  "the home written another way": homeAs(HOMES),
  "another agent's event": ({ value: { hooks } }, pick) => {
    const foreign = agent === "gemini-cli" ? ["PreToolUse", "PostToolUse"] : ["BeforeTool", "AfterTool"];
    return rename(hooks, Object.keys(hooks)[0], pick([...foreign, "beforeShellExecution"]));
  },
  "a matcher in other terms"(probe, pick) {
    const [own] = TOOL_HOOKS[agent].matchers;
    const foreign = agent === "gemini-cli" ? ["Bash", "shell"] : ["run_shell_command", "shell"];
    const forms = [`${own}(true*)`, `${own}:*`, `*${own}`, `${own},Edit`, `${own} Edit`, `${own} | Edit`];
    groupOf(probe).matcher = pick([...foreign, ...forms]);
    return `${groupOf(probe).matcher} on ${Object.keys(probe.value.hooks)}`;
  },
  "a handler without its group"({ value: { hooks } }) {
    const [[event, [group]]] = Object.entries(hooks);
    hooks[event] = group.hooks;
    return event;
  },
  "a time-out in the other unit": (probe) =>
    (groupOf(probe).hooks[0].timeout = agent === "gemini-cli" ? 30 : 30_000),
});

const HOOK_PROBE = {
  droppable: ["type", "command"],
  choices: ["type", "matcher"],
  liftable: ["command", "SessionStart", "PreToolUse", "BeforeTool"],
};

const hook = (agent, path = CONFIGS[agent]) => ({
  valid: (id, pick) => ({
    path,
    value: { hooks: hooksOf(agent, id, pick) },
    files: scriptOf(id),
    ...HOOK_PROBE,
  }),
  slips: hookSlips(agent),
});

const manifestOf = (id) => `~/.claude/skills/${id}/.claude-plugin/plugin.json`;

const pluginHook = {
  valid: (id, pick) => ({
    ...hook("claude-code", `~/.claude/skills/${id}/hooks/hooks.json`).valid(id, pick),
    files: { ...scriptOf(id), [manifestOf(id)]: { text: JSON.stringify({ name: id }) } },
    // A plugin's command is not followed out of its folder.
    retext: (text) => text.replace("@HOME@/bin", "${CLAUDE_PLUGIN_ROOT}"),
    scriptsIn: `~/.claude/skills/${id}`,
  }),
  slips: {
    ...hookSlips("claude-code"),
    "the home written another way": undefined,
    "a wrong place": oneOf({
      "at the top": repath((path) => path.replace("hooks/", "")),
      "beside the manifest": repath((path) => path.replace("hooks/", ".claude-plugin/")),
    }),
  },
};

const partText = (id) => ({ text: `---\nname: ${id}\ndescription: Marker told:${id}\n---\nDo it.\n` });

const claudeManifest = {
  valid(id, pick) {
    const [key, place, file] = pick([
      ["skills", "./tools", `tools/${id}/SKILL.md`],
      ["agents", [`./team/${id}.md`], `team/${id}.md`],
      ["commands", ["./prompts"], `prompts/${id}.md`],
    ]);
    return {
      path: manifestOf(id),
      value: { name: id, version: "1.0.0", description: "A kit", author: { name: "Acme" }, [key]: place },
      files: { [`~/.claude/skills/${id}/${file}`]: partText(id) },
      droppable: ["name"],
    };
  },
  slips: {
    ...KEY_SLIPS,
    "a wrong path": oneOf({
      "without ./": rewrite('"./', '"'),
      "that does not exist": rewrite('"./', '"./src/'),
      "from the manifest's folder": rewrite('"./', '"../'),
    }),
    "an odd name": ({ value }, pick) => (value.name += pick([" Kit", "_Kit"])),
  },
};

const geminiManifest = {
  valid: (id) => ({
    path: `~/.gemini/extensions/${id}/gemini-extension.json`,
    value: { name: id, version: "1.0.0", contextFileName: "NOTES.md" },
    files: { [`~/.gemini/extensions/${id}/NOTES.md`]: { text: `Marker told:${id}\n` } },
    droppable: ["name", "version"],
  }),
  slips: {
    ...KEY_SLIPS,
    "a wrong path": oneOf({ "that does not exist": rewrite("NOTES", "docs/NOTES") }),
    "an odd name": claudeManifest.slips["an odd name"],
  },
};

/** For each agent, settings whose effect can be seen. */
const SETTINGS = {
  "claude-code": (id) => [
    { value: { language: `told:${id}` } },
    {
      value: { permissions: { allow: [`Bash(@HOME@/bin/${id}.sh *)`] } },
      files: scriptOf(id),
      lines: [`@HOME@/bin/${id}.sh ${id}`],
      liftable: ["allow"],
    },
  ],
  codex: (id) => [{ value: { developer_instructions: `Marker told:${id}` } }],
  "gemini-cli": (id) => [
    {
      value: { context: { fileName: [`${id}.md`] } },
      files: { [`${id}.md`]: { text: `Marker told:${id}\n` } },
      liftable: ["fileName"],
    },
  ],
  opencode: (id) => [
    { value: { instructions: [`${id}.md`] }, files: { [`${id}.md`]: { text: `Marker told:${id}\n` } } },
    { value: { agent: { [id]: { description: `Marker told:${id}`, mode: "subagent" } } }, choices: ["mode"] },
  ],
};

/** Everyday settings. Whether the file survives a mistake in one shows in a server or hook beside it. */
const EVERYDAY = {
  "claude-code": [
    { cleanupPeriodDays: 30 },
    { includeCoAuthoredBy: false },
    { permissions: { defaultMode: "acceptEdits" } },
  ],
  codex: [
    { approval_policy: "on-request" },
    { sandbox_mode: "workspace-write" },
    { model_reasoning_effort: "high" },
    { sandbox_workspace_write: { writable_roots: ["/tmp"] } },
    { notify: ["true"] },
    { web_search: "cached" },
    { hide_agent_reasoning: true },
  ],
  "gemini-cli": [{ general: { vimMode: true } }, { tools: { exclude: ["web_fetch"] } }],
  opencode: [
    { share: "disabled" },
    { autoupdate: false },
    { permission: { edit: "ask" } },
    { small_model: "anthropic/claude-haiku-4-5" },
  ],
};

/** What shows that the agent's main file was read. */
export const witnessOf = (agent, id) => ({
  id,
  path: CONFIGS[agent],
  files: scriptOf(id),
  value:
    agent === "claude-code"
      ? { hooks: { Stop: [{ hooks: [{ type: "command", command: `@HOME@/bin/${id}.sh ${id}` }] }] } }
      : { [SERVER_KEYS[agent]]: { [id]: localServer(agent, id, ["bash", `@HOME@/bin/${id}.sh`], id) } },
});

const setting = (agent) => ({
  valid: (id, pick) => ({ path: CONFIGS[agent], ...pick(SETTINGS[agent](id)) }),
  slips: KEY_SLIPS,
});

const everyday = (agent) => ({
  valid: (id, pick) => ({
    path: CONFIGS[agent],
    value: structuredClone(pick(EVERYDAY[agent])),
    beside: witnessOf(agent, id),
    choices: "defaultMode approval_policy sandbox_mode model_reasoning_effort web_search share edit".split(
      " ",
    ),
  }),
  slips: { "a wrong type": KEY_SLIPS["a wrong type"], "a misspelt choice": KEY_SLIPS["a misspelt choice"] },
});

const common = (agent) => ({
  skill: skill(agent),
  "local server": stdioServer(agent),
  "remote server": httpServer(agent),
  setting: setting(agent),
  "everyday setting": everyday(agent),
});

export const SUBJECTS = {
  "claude-code": {
    ...common("claude-code"),
    subagent: subagent("claude-code"),
    command: claudeCommand,
    hook: hook("claude-code"),
    "plugin's hook": pluginHook,
    manifest: claudeManifest,
  },
  codex: {
    ...common("codex"),
    subagent: codexSubagent,
    hook: hook("codex"),
    "hook in hooks.json": hook("codex", "~/.codex/hooks.json"),
  },
  "gemini-cli": {
    ...common("gemini-cli"),
    subagent: subagent("gemini-cli"),
    hook: hook("gemini-cli"),
    manifest: geminiManifest,
  },
  opencode: { ...common("opencode"), subagent: subagent("opencode") },
};
