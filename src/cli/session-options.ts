// The options of every command that can open transcripts.
import { type Command, InvalidArgumentError, Option } from "commander";

export interface SessionFlags {
  readonly sessions?: boolean;
  readonly days?: number;
}

function parseDays(text: string): number {
  const days = Number(/^\s*(\d{1,5})\s*(?:d|days?)?\s*$/i.exec(text)?.[1]);
  if (!(days > 0)) throw new InvalidArgumentError("Give a whole number of days, such as 7.");
  return days;
}

export const daysOption = (): Option =>
  new Option("--days <number>", "how far back to read transcripts (default: 30)").argParser(parseDays);

/** `gain` ends the sentence "also read the agents' transcripts, to …". */
export function withSessionOptions(command: Command, gain: string): Command {
  return command
    .addOption(
      new Option("--sessions", `also read the agents' transcripts, to ${gain}`).conflicts(["base", "last"]),
    )
    .addOption(daysOption().implies({ sessions: true }));
}
