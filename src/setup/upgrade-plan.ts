// What an upgrade could change. Each step is worked out from the text that the steps before it have left.
import { wantsAgentsImport } from "./agents-file.ts";
import { recoverer, Unrecoverable } from "./answers.ts";
import type { Audit } from "./audit/run.ts";
import { type Detection, subagentState } from "./detect.ts";
import { withFields } from "./json.ts";
import { AGENTS_MD, CLAUDE_MD, GITIGNORE, RULES, SETTINGS, type SetupType, typeNamed } from "./names.ts";
import { fieldsIn } from "./project.ts";
import { type Part, partsOf, subagentFile, subagentText, withIgnores, withPart } from "./render.ts";
import type { Scan } from "./scan.ts";
import { isAnchor, type Section, sectionsOf } from "./sections.ts";
import { misshapen, ownersIn, withOwnedHook, withOwnedRules } from "./settings.ts";
import { catalogue, TEMPLATES } from "./templates/index.ts";
import type { Context, Template } from "./templates/template.ts";

export interface Step {
  readonly type: SetupType;
  readonly file: string;
  readonly section: string;
  readonly reason: string;
  /** It lies outside the markers, so it takes a yes of its own. */
  readonly targeted?: boolean;
  apply(text: string): string;
}

interface UpgradePlan {
  readonly steps: readonly Step[];
  /** What is left alone, and why. */
  readonly notes: readonly string[];
  readonly anchors: number;
}

interface Planner {
  readonly type: SetupType;
  readonly scan: Scan;
  readonly detection: Detection;
  readonly notes: string[];
}

const DRIFTED = "It differs from the current template; any edit of yours in it is replaced.";

function contextFor({ scan, detection }: Planner, template: Template): Context {
  const recover = recoverer(template, detection, scan);
  return {
    scan,
    answer(key) {
      const question = template.questions.find((candidate) => candidate.key === key);
      const value = question && recover(question);
      if (value === undefined)
        throw new Unrecoverable(
          `its ${key} cannot be recovered; give it under "answers" in the meta, or rebuild`,
        );
      return value;
    },
  };
}

/** A bare marker stands for its file's main section, unless another section already is that. */
function partFor(
  planner: Planner,
  file: string,
  section: Section,
  siblings: readonly Section[],
  template: Template,
): Part | undefined {
  const parts = partsOf(template).filter(
    (part) => part.file === file || planner.scan.project.isSameFile(part.file, file),
  );
  if (section.name !== undefined) return parts.find(({ name }) => name === section.name);
  const part = parts.find((candidate) => candidate.file === file);
  const isTaken = siblings.some(
    ({ name, setup }) => name === part?.name && typeNamed(setup) === template.type,
  );
  return !isTaken && siblings.find(({ name }) => name === undefined) === section ? part : undefined;
}

function sectionStep(
  planner: Planner,
  file: string,
  section: Section,
  siblings: readonly Section[],
): Step | undefined {
  const { project } = planner.scan;
  const named = section.skill ?? section.setup;
  const type = named === undefined ? planner.type : (typeNamed(section.skill) ?? typeNamed(section.setup));
  if (!type) return undefined;
  const template = TEMPLATES[type];
  const context = contextFor(planner, template);
  const index = siblings.indexOf(section);
  const current = (text: string): Section | undefined => sectionsOf(file, text).sections[index];
  if (file === GITIGNORE) {
    return (
      template.ignore && {
        type,
        file,
        section: type,
        reason: DRIFTED,
        apply: (text) => withIgnores(template, context, text, current(text)),
      }
    );
  }
  const part = partFor(planner, file, section, siblings, template);
  const setup = typeNamed(section.setup) ?? planner.type;
  const hasAgents = wantsAgentsImport(project);
  return (
    part && {
      type,
      file,
      section: part.name,
      reason:
        section.name === undefined
          ? "Its marker gains attributes, and its text follows the current template."
          : DRIFTED,
      apply: (text) => withPart(template, part, context, { text, old: current(text), setup, hasAgents }),
    }
  );
}

/** No setup has more, and each step reads its file again. */
const MOST_SECTIONS = 50;

function fileSteps(planner: Planner, file: string, text: string): Step[] {
  const { notes } = planner;
  const { sections, problem } = sectionsOf(file, text);
  const obstacle =
    problem ??
    (sections.length === 0
      ? "it has no markers"
      : sections.length > MOST_SECTIONS && `it has over ${MOST_SECTIONS} sections`);
  if (obstacle) {
    notes.push(`${file}: ${obstacle}.`);
    return [];
  }
  return sections.flatMap((section) => {
    if (isAnchor(section)) return [];
    const step = sectionStep(planner, file, section, sections);
    if (!step)
      notes.push(
        `${file}, section ${section.name ?? section.setup ?? "without a name"}: there is no template for it.`,
      );
    return step ?? [];
  });
}

function settingsSteps(planner: Planner): Step[] {
  const { fields, problem } = planner.detection.settings;
  const owners = new Set(ownersIn(fields).map(typeNamed));
  const steps = Object.values(TEMPLATES).flatMap((template) => {
    const { type, hook, allow } = template;
    const step = (section: string, edit: (settings: typeof fields) => typeof fields): Step => ({
      type,
      file: SETTINGS,
      section,
      reason: DRIFTED,
      apply: (text) => withFields(SETTINGS, text, edit(fieldsIn(text))),
    });
    const rules = (): string[] => [...new Set(allow?.(contextFor(planner, template)))];
    return [
      ...(owners.has(type)
        ? [step("allow_owned", (settings) => withOwnedRules(settings, type, rules()))]
        : []),
      ...(hook ? [step("hooks", (settings) => withOwnedHook(settings, type, hook, false))] : []),
    ];
  });
  const obstacle = problem ?? misshapen(fields);
  if (obstacle) planner.notes.push(`${SETTINGS}: ${obstacle}.`);
  else if (owners.size === 0) planner.notes.push(`${SETTINGS}: it lists no owned rules.`);
  return obstacle ? [] : steps;
}

export function planUpgrade(type: SetupType, scan: Scan, detection: Detection, audit: Audit): UpgradePlan {
  const { project } = scan;
  const planner: Planner = { type, scan, detection, notes: [] };
  const rules = project.list(RULES).flatMap((name) => (name.endsWith(".md") ? [`${RULES}/${name}`] : []));
  const agents = project.isSameFile(CLAUDE_MD, AGENTS_MD) ? [] : [AGENTS_MD];
  const owned = [CLAUDE_MD, ...agents, GITIGNORE, SETTINGS, ...rules].flatMap((file) => {
    const text = project.text(file);
    const reason = project.unread.get(file)?.reason;
    if (reason) planner.notes.push(`${file}: ${reason}.`);
    return text === undefined
      ? []
      : file === SETTINGS
        ? settingsSteps(planner)
        : fileSteps(planner, file, text);
  });

  const { missing } = subagentState(project, detection.meta);
  const subagents = catalogue()
    .filter(({ subagent }) => missing.includes(subagent.slug))
    .map(({ type: owner, subagent }) => ({
      type: owner,
      file: subagentFile(subagent),
      section: "subagent",
      reason: "The meta records this subagent, and its file is missing.",
      apply: (text: string) => text || subagentText(subagent),
    }));
  const fixes = audit.findings.flatMap(({ rule: { id }, hit: { fix } }) =>
    fix
      ? [
          {
            type,
            file: fix.file,
            section: `check ${id}`,
            reason: `${fix.title}.`,
            targeted: true,
            apply: fix.apply,
          },
        ]
      : [],
  );
  return {
    steps: [...owned, ...subagents, ...fixes],
    notes: planner.notes,
    anchors: detection.sections.filter(isAnchor).length,
  };
}
