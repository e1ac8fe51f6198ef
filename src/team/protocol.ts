// What a team server answers. The CLI validates every answer against these, and the server publishes them.
// They hold bounded text and numbers only: nothing that a server sends is compiled or run.
import * as z from "zod/mini";
import { CHECKUP_LIMITS } from "../model/checkup-shapes.ts";
import { KINDS } from "../model/item.ts";
import { reportSchema } from "../model/report.ts";
import { CATEGORIES, SEVERITIES } from "../model/rule.ts";
import { ACTIONS, PROFILES, VERDICTS } from "../model/score.ts";

export const MOST_KEYS = 500;

const text = z.string().check(z.maxLength(2000));
const time = z.iso.datetime();
const ruleId = z.string().check(z.regex(/^[a-z][a-z\d-]{0,199}$/));
const list = <Schema extends z.ZodMiniType>(schema: Schema, most: number = CHECKUP_LIMITS.items) =>
  z.array(schema).check(z.maxLength(most));

const { score, grade, action, partial } = reportSchema.shape;
const changes = reportSchema.shape.changes.def.innerType;
const standing = { score, grade, action, partial, profile: z.enum(PROFILES) };
const signal = z.object({ rule: ruleId, severity: z.enum(SEVERITIES), message: text });

const unassessed = list(z.object({ source: text, why: text }));

const agents = z.optional(list(z.object({ id: text, score, grade, action, partial }), 200));

export const receiptSchema = z.object({
  run: z.int(),
  /** It had been stored before: this was a retry. */
  duplicate: z.boolean(),
  ...standing,
  agents,
  /** What the team's policy and the server's knowledge of sources add. `item` is an index into the items. */
  findings: list(z.extend(signal, { item: z.int() })),
  /** The sources that the answer does not cover. With any, it is partial. */
  unassessed: z.optional(unassessed),
});

export const preflightRequestSchema = z.strictObject({
  sources: z
    .array(z.string().check(z.maxLength(330)))
    .check(z.minLength(1), z.maxLength(MOST_KEYS), z.describe("Source keys, such as npm:left-pad@1.3.0")),
  plugins: z
    .optional(
      list(
        z.nullable(z.strictObject({ name: text, version: z.optional(text), path: z.optional(text) })),
        MOST_KEYS,
      ),
    )
    .check(z.describe("For each source, the plugin that is taken from it, or null")),
});

const assessment = z.object({
  source: text,
  verdict: z.enum(VERDICTS),
  action: z.enum(ACTIONS),
  score,
  signals: z.readonly(list(signal, 100)),
  notAssessed: z.optional(text),
  checkedAt: z.optional(time),
  version: z.optional(text),
});

export const preflightSchema = z.object({
  verdict: z.enum(VERDICTS),
  action: z.enum(ACTIONS),
  assessments: z.readonly(list(assessment, MOST_KEYS)),
});

const checked = z.object({ source: text, verdict: z.enum(VERDICTS), checked_at: time });

const watchSchema = z.object({
  changed: list(z.extend(checked, { before: z.enum(VERDICTS), changed_at: time, why: list(text, 200) })),
  checked_recently: list(checked),
  not_yet: unassessed,
});

export const lastSchema = z.object({
  machine: z.object({ id: text, label: z.nullable(text), platform: text }),
  run: z.int(),
  received_at: time,
  ...standing,
  agents,
  /** What its settings forbid: `bypass-mode`, `auto-mode`, `all-hooks` or `unmanaged-hooks`. */
  disabled: z.optional(list(z.object({ what: text, agent: text, place: text }))),
  unassessed: z.optional(unassessed),
  items: list(
    z.object({
      id: text,
      kind: z.enum(KINDS),
      name: text,
      version: z.optional(text),
      verdict: z.enum(VERDICTS),
      findings: list(
        z.object({
          rule: ruleId,
          severity: z.enum(SEVERITIES),
          count: z.int(),
          accepted: z.optional(z.boolean()),
          message: z.optional(text),
        }),
      ),
    }),
  ),
  /** Against the run before it on the same machine; null for a first run. */
  changed_since: z.nullable(
    z.extend(changes, { before: z.extend(changes.shape.before, { generatedAt: time }) }),
  ),
  /** Every recent change, newest first, whichever run or policy brought it. */
  events: z.optional(
    list(
      z.object({
        at: time,
        cause: text,
        change: text,
        kind: z.nullable(text),
        name: text,
        what: text,
        was: text,
        became: text,
      }),
    ),
  ),
  sources: watchSchema,
});

export const rulesSchema = z.object({
  rulesVersion: text,
  rules: list(
    z.object({
      id: ruleId,
      category: z.enum(CATEGORIES),
      severity: z.enum(SEVERITIES),
      summary: text,
      why: text,
      remedy: text,
    }),
    2000,
  ),
  malicious: z.readonly(
    list(
      z.object({
        sources: z.readonly(list(text)),
        versions: z.optional(z.readonly(list(text))),
        reason: text,
        reference: text,
      }),
    ),
  ),
});

export const problemSchema = z.object({ error: text });

export type Receipt = z.infer<typeof receiptSchema>;
export type Watch = z.infer<typeof watchSchema>;
export type Last = z.infer<typeof lastSchema>;
