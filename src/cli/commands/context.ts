import { buildReport } from "../../audit/report.ts";
import { emit } from "../../host/terminal.ts";
import { contextOf } from "../../report/context.ts";
import { renderJson } from "../../report/formats.ts";
import { renderContext } from "../../report/text/context.ts";
import { type CommandDefinition, withExamples } from "../command.ts";
import { gatherEachProject } from "../each-project.ts";
import {
  gatherOptionsOf,
  type InventoryFlags,
  textOptionsOf,
  withInventoryOptions,
} from "../inventory-options.ts";
import { type SessionFlags, withSessionOptions } from "../session-options.ts";

export const definition: CommandDefinition = {
  errorExit: 3,
  configure(command) {
    withSessionOptions(withInventoryOptions(command), "measure what was really sent")
      .summary("estimate the tokens that every session pays")
      .description(
        "Estimates what instruction files, their imports, and the listings of skills and subagents add to each session, by item and plugin. With --sessions the figures are measured, and include servers and hooks.",
      )
      .action(async (flags: InventoryFlags & SessionFlags) => {
        const inventories = gatherEachProject(gatherOptionsOf(flags));
        const [first] = inventories;
        const reading =
          flags.sessions && first && (await import("../../usage/measure.ts")).measurer(first, flags.days);
        const projects = inventories.map((inventory) => ({
          report: buildReport(inventory, [], "default"),
          measures: reading ? reading.measure(inventory) : undefined,
        }));
        const contexts = projects.map(({ report, measures }) => contextOf(report, undefined, measures));
        const entries = contexts.flatMap(({ agents }) => agents.flatMap((agent) => agent.entries));
        const text = flags.json
          ? renderJson({
              schema: "agent-checkup/context/v1",
              estimate: !entries.some(({ measured }) => measured),
              projects: contexts,
              sessions: reading ? reading.sessions : undefined,
            })
          : projects
              .map(({ report, measures }) => renderContext(report, textOptionsOf(flags), measures))
              .join("\n") + (reading ? reading.notes(textOptionsOf(flags)) : "");
        await emit(text, flags.output);
      });
    withExamples(
      command,
      "agent-checkup context",
      "agent-checkup context --sessions",
      "agent-checkup context --agent claude-code --verbose",
    );
  },
};
