// biome-ignore-all format: generated from src/model/report.ts by `npm run docs`

export interface Report {
  schema: "agent-checkup/report/v1";
  version: string;
  rulesVersion: string;
  generatedAt: string;
  platform: "linux" | "darwin" | "win32";
  home: string | null;
  projects: string[];
  uncheckedProjects?: number;
  profile: "default" | "strict" | "lenient";
  score: number | null;
  action: ("allow" | "warn" | "block") | null;
  grade: "green" | "amber" | "red" | "unknown";
  partial: boolean;
  drivers: string[];
  agents: {
    id:
      | "claude-code"
      | "claude-desktop"
      | "cursor"
      | "windsurf"
      | "codex"
      | "gemini-cli"
      | "cline"
      | "vscode"
      | "openclaw"
      | "copilot-cli"
      | "opencode"
      | "zed"
      | "kiro"
      | "amp"
      | "continue"
      | "roo"
      | "kilo"
      | "antigravity"
      | "goose"
      | "qwen-code";
    name: string;
    status: "inventoried" | "not_inventoried" | "absent";
    installed: boolean;
    score: number | null;
    action: ("allow" | "warn" | "block") | null;
    grade: "green" | "amber" | "red" | "unknown";
    lookedAt: string[];
    blindSpots: string[];
  }[];
  items: {
    id: string;
    kind:
      | "marketplace"
      | "plugin"
      | "skill"
      | "command"
      | "subagent"
      | "mcp-server"
      | "hook"
      | "program"
      | "permissions"
      | "instructions";
    name: string;
    agents: (
      | "claude-code"
      | "claude-desktop"
      | "cursor"
      | "windsurf"
      | "codex"
      | "gemini-cli"
      | "cline"
      | "vscode"
      | "openclaw"
      | "copilot-cli"
      | "opencode"
      | "zed"
      | "kiro"
      | "amp"
      | "continue"
      | "roo"
      | "kilo"
      | "antigravity"
      | "goose"
      | "qwen-code"
    )[];
    scope: "managed" | "user" | "project" | "local" | "plugin";
    active: boolean;
    inactiveBecause?: string;
    failures?: {
      finding: string;
      agents: (
        | "claude-code"
        | "claude-desktop"
        | "cursor"
        | "windsurf"
        | "codex"
        | "gemini-cli"
        | "cline"
        | "vscode"
        | "openclaw"
        | "copilot-cli"
        | "opencode"
        | "zed"
        | "kiro"
        | "amp"
        | "continue"
        | "roo"
        | "kilo"
        | "antigravity"
        | "goose"
        | "qwen-code"
      )[];
      reason: string;
    }[];
    parent?: string;
    project?: string;
    path: string;
    sha256: string;
    source: {
      type: "local" | "github" | "git" | "npm" | "pypi" | "url" | "command" | "unknown";
      location?: string;
      path?: string;
      ref?: string;
      commit?: string;
      version?: string;
    };
    details: {
      version?: string;
      event?: string;
      matcher?: string;
      type?: string;
      timeout?: number;
      transport?: string;
      tools?: string[];
      sandboxed?: boolean;
      model?: string;
      mode?: string;
      disabledModes?: string[];
      disabledHooks?: "all" | "unmanaged";
      directories?: string[];
      awaitsTrust?: boolean;
      listingShare?: number;
      listingChars?: number;
      listingEntryChars?: number;
      nameOnlySkills?: string[];
      unlistedSkills?: string[];
      contextChars?: number;
      files?: number;
      published?: boolean;
      runs?: string;
    };
    packages?: {
      ecosystem: string;
      name: string;
      version?: string;
    }[];
    does: {
      act: "sends" | "approves" | "reads-secret" | "reaches" | "installs" | "writes" | "runs" | "unknown";
      what: string;
      when: "by-itself" | "on-request";
      path: string;
      line: number;
    }[];
    verdict: "PASS" | "REVIEW" | "BLOCK" | "NOT_ASSESSED";
    score: number | null;
    action: ("allow" | "warn" | "block") | null;
    basis: "rules" | "launch-line" | "posture" | "skill-roster" | "repository";
    checks: string[];
  }[];
  findings: {
    id: string;
    rule: string;
    category: "security" | "posture" | "health" | "cost";
    severity: "critical" | "high" | "medium" | "low" | "info";
    confidence: "high" | "medium" | "low";
    item: string;
    path: string;
    line: number;
    column: number;
    message: string;
    evidence?: string;
    decoded?: string;
    remedy: string;
    repairable: boolean;
    accepted: boolean;
    inBase?: true;
    acceptance?: {
      state: "holds" | "expired" | "changed";
      reason: string;
      acceptedOn: string;
      expires?: string;
    };
  }[];
  rules: {
    [k: string]: {
      summary: string;
      why: string;
      remedy: string;
    };
  };
  notRead: {
    path: string;
    reason: string;
  }[];
  sources?: {
    source: string;
    verdict: "PASS" | "REVIEW" | "BLOCK" | "NOT_ASSESSED";
    score: number | null;
    action: "allow" | "warn" | "block";
    signals: {
      rule: string;
      severity: "critical" | "high" | "medium" | "low" | "info";
      message: string;
    }[];
    notAssessed?: string;
    checkedAt?: string;
    version?: string;
    items: string[];
  }[];
  sent?:
    | {
        state: "sent";
        server: string;
        bytes: number;
        score: number | null;
        action: ("allow" | "warn" | "block") | null;
        profile: "default" | "strict" | "lenient";
        partial: boolean;
        unassessed: {
          source: string;
          why: string;
        }[];
      }
    | {
        state: "failed";
        reason: string;
      };
  changes: {
    before: {
      generatedAt: string;
      score: number | null;
      grade: "green" | "amber" | "red" | "unknown";
      action: ("allow" | "warn" | "block") | null;
    };
    after: {
      generatedAt: string;
      score: number | null;
      grade: "green" | "amber" | "red" | "unknown";
      action: ("allow" | "warn" | "block") | null;
    };
    added: {
      id: string;
      kind:
        | "marketplace"
        | "plugin"
        | "skill"
        | "command"
        | "subagent"
        | "mcp-server"
        | "hook"
        | "program"
        | "permissions"
        | "instructions";
      name: string;
      parent?: string;
    }[];
    removed: {
      id: string;
      kind:
        | "marketplace"
        | "plugin"
        | "skill"
        | "command"
        | "subagent"
        | "mcp-server"
        | "hook"
        | "program"
        | "permissions"
        | "instructions";
      name: string;
      parent?: string;
    }[];
    changed: {
      id: string;
      kind:
        | "marketplace"
        | "plugin"
        | "skill"
        | "command"
        | "subagent"
        | "mcp-server"
        | "hook"
        | "program"
        | "permissions"
        | "instructions";
      name: string;
      parent?: string;
      content: boolean;
      version?: {
        before: string | null;
        after: string | null;
      };
      switched?: "on" | "off";
      tokens?: {
        before: number;
        after: number;
      };
    }[];
    verdicts: {
      id: string;
      kind:
        | "marketplace"
        | "plugin"
        | "skill"
        | "command"
        | "subagent"
        | "mcp-server"
        | "hook"
        | "program"
        | "permissions"
        | "instructions";
      name: string;
      parent?: string;
      before: "PASS" | "REVIEW" | "BLOCK" | "NOT_ASSESSED";
      after: "PASS" | "REVIEW" | "BLOCK" | "NOT_ASSESSED";
    }[];
    findings: {
      added: {
        id: string;
        rule: string;
        severity: "critical" | "high" | "medium" | "low" | "info";
        item: string;
        path: string;
        line: number;
        accepted: boolean;
      }[];
      removed: {
        id: string;
        rule: string;
        severity: "critical" | "high" | "medium" | "low" | "info";
        item: string;
        path: string;
        line: number;
        accepted: boolean;
      }[];
      accepted: {
        id: string;
        rule: string;
        severity: "critical" | "high" | "medium" | "low" | "info";
        item: string;
        path: string;
        line: number;
        accepted: boolean;
      }[];
    };
    permissions: {
      id: string;
      effect: "allow" | "ask" | "deny" | "tool" | "mode";
      tool: string;
      item: {
        id: string;
        kind:
          | "marketplace"
          | "plugin"
          | "skill"
          | "command"
          | "subagent"
          | "mcp-server"
          | "hook"
          | "program"
          | "permissions"
          | "instructions";
        name: string;
        parent?: string;
      };
      change: "added" | "removed";
      text?: string;
    }[];
    acts?: {
      act: "sends" | "approves" | "reads-secret" | "reaches" | "installs" | "writes" | "runs" | "unknown";
      what: string;
      when: "by-itself" | "on-request";
      item: {
        id: string;
        kind:
          | "marketplace"
          | "plugin"
          | "skill"
          | "command"
          | "subagent"
          | "mcp-server"
          | "hook"
          | "program"
          | "permissions"
          | "instructions";
        name: string;
        parent?: string;
      };
      change: "added" | "removed";
    }[];
  } | null;
  base?: {
    added: {
      id: string;
      kind:
        | "marketplace"
        | "plugin"
        | "skill"
        | "command"
        | "subagent"
        | "mcp-server"
        | "hook"
        | "program"
        | "permissions"
        | "instructions";
      name: string;
      parent?: string;
    }[];
    removed: {
      id: string;
      kind:
        | "marketplace"
        | "plugin"
        | "skill"
        | "command"
        | "subagent"
        | "mcp-server"
        | "hook"
        | "program"
        | "permissions"
        | "instructions";
      name: string;
      parent?: string;
    }[];
    changed: {
      id: string;
      kind:
        | "marketplace"
        | "plugin"
        | "skill"
        | "command"
        | "subagent"
        | "mcp-server"
        | "hook"
        | "program"
        | "permissions"
        | "instructions";
      name: string;
      parent?: string;
      content: boolean;
      version?: {
        before: string | null;
        after: string | null;
      };
      switched?: "on" | "off";
      tokens?: {
        before: number;
        after: number;
      };
    }[];
    permissions: {
      id: string;
      effect: "allow" | "ask" | "deny" | "tool" | "mode";
      tool: string;
      item: {
        id: string;
        kind:
          | "marketplace"
          | "plugin"
          | "skill"
          | "command"
          | "subagent"
          | "mcp-server"
          | "hook"
          | "program"
          | "permissions"
          | "instructions";
        name: string;
        parent?: string;
      };
      change: "added" | "removed";
      text?: string;
    }[];
    acts?: {
      act: "sends" | "approves" | "reads-secret" | "reaches" | "installs" | "writes" | "runs" | "unknown";
      what: string;
      when: "by-itself" | "on-request";
      item: {
        id: string;
        kind:
          | "marketplace"
          | "plugin"
          | "skill"
          | "command"
          | "subagent"
          | "mcp-server"
          | "hook"
          | "program"
          | "permissions"
          | "instructions";
        name: string;
        parent?: string;
      };
      change: "added" | "removed";
    }[];
    ref: string;
    commit: string;
  };
  history: {
    generatedAt: string;
    score: number | null;
    grade: "green" | "amber" | "red" | "unknown";
  }[];
  stored: boolean;
  hasSetup?: boolean;
  sessions?: {
    days: number;
    sessions: number;
    from: string | null;
    to: string | null;
    read: {
      files: number;
      bytes: number;
      broken: number;
      tooLong: number;
      unknown: number;
    };
    notRead: {
      path: string;
      reason: string;
    }[];
    changes: {
      id: string;
      name: string;
      what: string;
      at: string;
    }[];
  };
  neverUsed?: number;
  commands?: {
    fix: string;
    accept: string;
  };
  notices: string[];
}
