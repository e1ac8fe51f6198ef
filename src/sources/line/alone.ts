import { analyse } from "../../analyser/analyse.ts";
import type { Command, CommandFacts } from "../../model/command.ts";

/** A command is judged by its own text, with no disk behind it. */
export const analyseAlone = (command: Command): CommandFacts =>
  analyse(command, {
    platform: "linux",
    home: "/home/user",
    cwd: "/project",
    variables: {},
    alone: true,
    readScript: () => ({ state: "missing" }),
  });
