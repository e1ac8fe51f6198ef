import { type Example, projectHook, projectServer, projectSettings, sinceBase } from "../../model/example.ts";
import type { Item } from "../../model/item.ts";
import { defineRule, type Hit } from "../../model/rule.ts";
import { actsGained, actsOf, grantedTools, onceEach, promptsNothing, sentenceOf } from "../../model/sheet.ts";

const MOST_NAMED = 4;

/** What starts programs, or brings those that do. */
const NOUNS: Partial<Record<Item["kind"], string>> = {
  hook: "hook",
  "mcp-server": "MCP server",
  program: "helper",
  plugin: "plugin",
  marketplace: "marketplace",
};

/** In these modes the agent asks at least as often as by default. */
const CAREFUL_MODES = ["default", "plan", "dontAsk"];

const lacking = <T>(some: readonly T[], others: readonly T[], keyOf: (entry: T) => unknown): T[] => {
  const known = new Set(others.map(keyOf));
  return some.filter((entry) => !known.has(keyOf(entry)));
};

const commandsOf = ({ facts }: Item): string[] => [
  ...facts.launches.map(({ command }) => ("line" in command ? command.line : command.argv.join(" "))),
  ...facts.endpoints.map(({ url }) => url),
];

/** Such as "; it now reaches a.example, and no longer reaches b.example". */
function differenceOf(before: Item | undefined, item: Item): string {
  const [old = [], now = []] = [before, item].map((one) =>
    onceEach(one ? actsOf(one).filter(({ told }) => !told) : []),
  );
  const clauses = [
    [before ? "now " : "", actsGained(old, now)] as const,
    ["no longer ", actsGained(now, old)] as const,
  ].flatMap(([lead, acts]) => {
    const more = acts.length > MOST_NAMED ? ` and ${acts.length - MOST_NAMED} more` : "";
    return acts.length > 0 ? `${lead}${acts.slice(0, MOST_NAMED).map(sentenceOf).join(", ")}${more}` : [];
  });
  return clauses.length > 0 ? `: it ${clauses.join("; it ")}` : "";
}

function* startedChanges(before: Item | undefined, item: Item): Iterable<Hit> {
  const { kind, name, at, sha256, details } = item;
  const difference = differenceOf(before, item);
  const noun = details.type === "file" ? undefined : NOUNS[kind];
  if (noun && (before?.sha256 !== sha256 || difference)) {
    const message = `The ${noun} ${name} ${before ? "has changed" : "is new"}${difference}`;
    yield { at, message, evidence: commandsOf(item)[0] };
  } else if (!noun) {
    for (const command of lacking(commandsOf(item), before ? commandsOf(before) : [], String))
      yield { at, message: `${name} has a new command or address${difference}`, evidence: command };
  }
}

function* permissionChanges(before: Item | undefined, item: Item): Iterable<Hit> {
  const { name, at, facts, details } = item;
  const old = before?.facts.permissionRules ?? [];
  for (const rule of lacking(facts.permissionRules, old, ({ effect, text }) => `${effect} ${text}`))
    if (rule.effect === "allow")
      yield { at: rule.at, message: `${name} has a new allow rule`, evidence: rule.text };
  const stands = (text: string, effect: string): boolean =>
    facts.permissionRules.some((rule) => rule.text === text && [effect, "deny"].includes(rule.effect));
  for (const { effect, text } of old.filter(
    (rule) => rule.effect !== "allow" && !stands(rule.text, rule.effect),
  ))
    yield { at, message: `${name} has lost ${effect === "ask" ? "an ask" : "a deny"} rule`, evidence: text };

  const granted = lacking(grantedTools([item]), before ? grantedTools([before]) : [], String);
  for (const tool of granted.filter((one) => !promptsNothing(one)))
    yield { at, message: `${name} may now use a tool without asking`, evidence: tool };

  const choices = lacking(facts.choices, before?.facts.choices ?? [], ({ evidence }) => evidence);
  for (const { at, effect, evidence } of choices)
    if (!granted.includes(evidence)) yield { at, message: `${name} is looser: ${effect}`, evidence };
  const { mode, directories = [], disabledModes = [] } = details;
  const isLooser = mode !== undefined && mode !== before?.details.mode && !CAREFUL_MODES.includes(mode);
  if (isLooser && !choices.some(({ kind }) => kind === "bypass-mode"))
    yield { at, message: `${name} selects a mode that asks less`, evidence: mode };
  for (const folder of lacking(directories, before?.details.directories ?? [], String))
    yield { at, message: `${name} adds a working folder`, evidence: folder };
  for (const lifted of lacking(before?.details.disabledModes ?? [], disabledModes, String))
    yield { at, message: `${name} no longer forbids a mode`, evidence: lifted };
  if (before?.details.sandboxed && !details.sandboxed && !choices.some(({ kind }) => kind === "sandbox-off"))
    yield { at, message: `${name} no longer turns the sandbox on` };
}

const rules = (permissions: object): Example => projectSettings({ permissions });

export const needsReview = defineRule({
  id: "needs-review",
  category: "security",
  severity: "medium",
  summary: "A change adds or alters what runs, or what is allowed, for everyone who opens the project",
  why: "Once it is merged, it takes effect on each teammate's machine. Only `--base` looks for this.",
  remedy: "Have it reviewed. Then pass --reviewed, or merge its acceptance first.",
  examples: {
    fires: [
      { "CLAUDE.md": "Be brief.\n", ...sinceBase(projectHook("npm run lint")) },
      {
        ...projectServer({ type: "http", url: "https://mcp.example.com" }),
        ...sinceBase(projectServer({ type: "http", url: "https://mcp.example.net" })),
      },
      { ...rules({ deny: ["Read(./.env)"] }), ...sinceBase(rules({ deny: [] })) },
    ],
    quiet: [
      { ...projectHook("npm run lint"), ...sinceBase({ "CLAUDE.md": "Be brief.\n" }) },
      { ...rules({ allow: ["Bash(git push *)"] }), ...sinceBase(rules({ deny: ["Bash(git push *)"] })) },
    ],
  },

  *check(item, { base }) {
    if (!base) return;
    const before = base.get(item);
    yield* startedChanges(before, item);
    yield* permissionChanges(before, item);
  },
});
