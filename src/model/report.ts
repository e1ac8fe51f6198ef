// The report, and the source of its published JSON Schema. Import only types from here at run time.
import * as z from "zod/mini";
import { AGENT_IDS } from "./agent.ts";
import { KINDS, SCOPES, SOURCE_TYPES } from "./item.ts";
import { PLATFORMS } from "./machine.ts";
import { CATEGORIES, CONFIDENCES, SEVERITIES } from "./rule.ts";
import { ACTIONS, GRADES, PROFILES, VERDICTS } from "./score.ts";
import { sentSchema } from "./sent.ts";
import { ACT_KINDS, OCCASIONS } from "./sheet.ts";
import { sessionsSchema } from "./usage.ts";

const text = z.string();
const texts = z.array(text);
const optionalText = z.optional(text);
const optionalNumber = z.optional(z.number());

const standing = {
  score: z.nullable(z.int().check(z.gte(0), z.lte(100))),
  action: z.nullable(z.enum(ACTIONS)),
};

const agent = z.object({
  id: z.enum(AGENT_IDS),
  name: text,
  status: z.enum(["inventoried", "not_inventoried", "absent"]),
  installed: z.boolean(),
  ...standing,
  grade: z.enum(GRADES),
  lookedAt: texts,
  blindSpots: texts,
});

const act = z.object({ act: z.enum(ACT_KINDS), what: text, when: z.enum(OCCASIONS) });
const placedAct = z.extend(act, { path: text, line: z.int() });

const item = z.object({
  id: text,
  kind: z.enum(KINDS),
  name: text,
  agents: z.array(z.enum(AGENT_IDS)),
  scope: z.enum(SCOPES),
  active: z.boolean(),
  inactiveBecause: optionalText,
  /** Why it does not load, start or fire, and in which agents. */
  failures: z.optional(
    z.array(z.object({ finding: text, agents: z.array(z.enum(AGENT_IDS)), reason: text })),
  ),
  parent: optionalText,
  project: optionalText,
  path: text,
  sha256: text,
  source: z.object({
    type: z.enum(SOURCE_TYPES),
    location: optionalText,
    path: optionalText,
    ref: optionalText,
    commit: optionalText,
    version: optionalText,
  }),
  details: z.object({
    version: optionalText,
    event: optionalText,
    matcher: optionalText,
    type: optionalText,
    timeout: optionalNumber,
    transport: optionalText,
    tools: z.optional(texts),
    sandboxed: z.optional(z.boolean()),
    model: optionalText,
    mode: optionalText,
    disabledModes: z.optional(texts),
    disabledHooks: z.optional(z.enum(["all", "unmanaged"])),
    directories: z.optional(texts),
    awaitsTrust: z.optional(z.boolean()),
    listingShare: optionalNumber,
    listingChars: optionalNumber,
    listingEntryChars: optionalNumber,
    nameOnlySkills: z.optional(texts),
    unlistedSkills: z.optional(texts),
    contextChars: optionalNumber,
    files: optionalNumber,
    published: z.optional(z.boolean()),
    runs: optionalText,
  }),
  /** The packages and images that it starts. */
  packages: z.optional(z.array(z.object({ ecosystem: text, name: text, version: optionalText }))),
  /** Its sheet, worst first. A plugin's holds those of its parts. */
  does: z.array(placedAct),
  verdict: z.enum(VERDICTS),
  ...standing,
  basis: z.enum(["rules", "launch-line", "posture", "skill-roster", "repository"]),
  checks: texts,
});

const finding = z.object({
  id: text,
  rule: text,
  category: z.enum(CATEGORIES),
  severity: z.enum(SEVERITIES),
  confidence: z.enum(CONFIDENCES),
  item: text,
  path: text,
  line: z.int(),
  column: z.int(),
  message: text,
  evidence: optionalText,
  decoded: optionalText,
  remedy: text,
  /** Whether `fix` offers a repair. Only `scan` looks for one. */
  repairable: z.boolean(),
  /** It does not count: it was accepted, or the base has it too. */
  accepted: z.boolean(),
  /** With `--base`: that revision has it too. */
  inBase: z.optional(z.literal(true)),
  /** Present also when an acceptance no longer holds. */
  acceptance: z.optional(
    z.object({
      state: z.enum(["holds", "expired", "changed"]),
      reason: text,
      acceptedOn: text,
      expires: optionalText,
    }),
  ),
});

/** A repository, package or skill, with the items that come from it or start it. */
const source = z.object({
  source: text,
  verdict: z.enum(VERDICTS),
  score: standing.score,
  action: z.enum(ACTIONS),
  signals: z.array(z.object({ rule: text, severity: z.enum(SEVERITIES), message: text })),
  notAssessed: optionalText,
  checkedAt: optionalText,
  version: optionalText,
  items: texts,
});

const scorePoint = z.object({ generatedAt: text, score: standing.score, grade: z.enum(GRADES) });
const pastStanding = z.extend(scorePoint, { action: standing.action });
const namedItem = z.pick(item, { id: true, kind: true, name: true, parent: true });
const briefFindings = z.array(
  z.pick(finding, {
    id: true,
    rule: true,
    severity: true,
    item: true,
    path: true,
    line: true,
    accepted: true,
  }),
);

/** A permission rule, a tool given to a skill, command or subagent, or a mode. `id` is a hash of its text. */
const grant = z.object({ id: text, effect: z.enum(["allow", "ask", "deny", "tool", "mode"]), tool: text });

const changes = z.object({
  before: pastStanding,
  after: pastStanding,
  added: z.array(namedItem),
  removed: z.array(namedItem),
  changed: z.array(
    z.extend(namedItem, {
      content: z.boolean(),
      version: z.optional(z.object({ before: z.nullable(text), after: z.nullable(text) })),
      switched: z.optional(z.enum(["on", "off"])),
      tokens: z.optional(z.object({ before: z.int(), after: z.int() })),
    }),
  ),
  verdicts: z.array(z.extend(namedItem, { before: z.enum(VERDICTS), after: z.enum(VERDICTS) })),
  findings: z.object({ added: briefFindings, removed: briefFindings, accepted: briefFindings }),
  permissions: z.array(
    z.extend(grant, { item: namedItem, change: z.enum(["added", "removed"]), text: optionalText }),
  ),
  /** Worst first. A plugin's are told as its own, and not its parts'. A team server knows of none. */
  acts: z.optional(z.array(z.extend(act, { item: namedItem, change: z.enum(["added", "removed"]) }))),
});

export const reportSchema = z.object({
  schema: z.literal("agent-checkup/report/v1"),
  version: text,
  rulesVersion: text,
  generatedAt: text,
  platform: z.enum(PLATFORMS),
  home: z.nullable(text),
  projects: texts,
  /** How many other existing projects the agents remember. Their own folders were not read. */
  uncheckedProjects: optionalNumber,
  profile: z.enum(PROFILES),
  ...standing,
  grade: z.enum(GRADES),
  partial: z.boolean(),
  drivers: texts,
  agents: z.array(agent),
  items: z.array(item),
  findings: z.array(finding),
  rules: z.record(text, z.object({ summary: text, why: text, remedy: text })),
  notRead: z.array(z.object({ path: text, reason: text })),
  /** Absent unless sources were assessed. */
  sources: z.optional(z.array(source)),
  /** Present with `--send`. */
  sent: z.optional(sentSchema),
  changes: z.nullable(changes),
  /** With `--base`: the revision, and what has changed since. */
  base: z.optional(
    z.extend(z.pick(changes, { added: true, removed: true, changed: true, permissions: true, acts: true }), {
      ref: text,
      commit: text,
    }),
  ),
  /** Oldest first, ending with this run. */
  history: z.array(scorePoint),
  /** Whether this run's summary was stored. */
  stored: z.boolean(),
  /** Whether `setup` has something to check in the first project. Only `scan` looks. */
  hasSetup: z.optional(z.boolean()),
  /** Present with `--sessions`. */
  sessions: z.optional(sessionsSchema),
  /** Claude Code's plugins and skills whose counters have shown no use for two weeks. Only `scan` looks. */
  neverUsed: optionalNumber,
  /** How to repair and how to accept, where this run's options have to be repeated. Only `scan` says. */
  commands: z.optional(z.object({ fix: text, accept: text })),
  /** Trouble with agent-checkup's own files. */
  notices: texts,
});

export type Report = z.infer<typeof reportSchema>;
export type Changes = z.infer<typeof changes>;
export type ReportAct = z.infer<typeof placedAct>;
export type Grant = z.infer<typeof grant>;
export type ScorePoint = z.infer<typeof scorePoint>;
export type ReportSource = z.infer<typeof source>;
export type ReportAgent = z.infer<typeof agent>;
export type ReportItem = z.infer<typeof item>;
export type ReportFinding = z.infer<typeof finding>;
