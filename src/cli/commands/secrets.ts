import { InvalidArgumentError } from "commander";
import { currentMachine } from "../../host/machine.ts";
import { currentTerminal, emit } from "../../host/terminal.ts";
import { UsageError } from "../../model/errors.ts";
import type { Where } from "../../secrets/scan/model.ts";
import { runSecrets } from "../../secrets/scan/run.ts";
import { renderSecrets } from "../../secrets/scan/text.ts";
import { type CommandDefinition, withExamples } from "../command.ts";
import { allOf, checkOutput } from "../output.ts";

interface Flags {
  readonly staged?: boolean;
  readonly history?: boolean;
  readonly agents?: boolean;
  readonly home?: string;
  readonly maxCommits?: number;
  readonly maxFileSize?: number;
  readonly config?: string | false;
  readonly baselinePath?: string;
  readonly ignoreGitleaksAllow?: boolean;
  readonly checkLive?: boolean;
  readonly json?: boolean;
  readonly verbose?: boolean;
  readonly output?: string;
}

function commitCount(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number above 0, such as 5000.");
}

function fileSize(text: string): number {
  const [, amount, unit = "mb"] = /^(\d+(?:\.\d+)?) ?(b|[kmg]b?)?$/.exec(text.toLowerCase()) ?? [];
  if (Number(amount) > 0) return Number(amount) * 1024 ** "bkmg".indexOf(unit.charAt(0));
  throw new InvalidArgumentError("Give a size such as 500KB, 250MB or 2GB; a bare number is megabytes.");
}

function modesOf(path: string | undefined, { staged, history, agents, maxCommits }: Flags): Where[] {
  if (maxCommits !== undefined && !history)
    throw new UsageError("--max-commits limits --history. Add --history.");
  const tree = history || (!staged && (!agents || path !== undefined));
  const chosen = { tree, staged, history, agent: agents };
  return (["tree", "staged", "history", "agent"] as const).filter((mode) => chosen[mode]);
}

export const definition: CommandDefinition = {
  errorExit: 2,
  configure(command, exit) {
    command
      .description("find keys and tokens in files, git or the agents' transcripts")
      .argument("[path]", "a folder or file (default: the current folder)")
      .option("--staged", "only the lines added in git's index")
      .option("--history", "the files, and the lines added by the newest commits of every branch")
      .option("--max-commits <n>", "how many commits --history reads (default: 1000)", commitCount)
      .option("--agents", "what agents have recorded: conversations, prompts, shell state and backups")
      .option("--home <dir>", "treat this folder as the home")
      .option("--max-file-size <size>", "skip larger files (default: 100MB; none for --agents)", fileSize)
      .option("--check-live", "ask each likely real key's provider whether it works (uses the network)")
      .option("--config <file>", "a Gitleaks configuration (default: .gitleaks.toml in the path)")
      .option("--no-config", "use no Gitleaks configuration and no .gitleaksignore")
      .option("--baseline-path <file>", "hide what this earlier JSON report, ours or Gitleaks', holds")
      .option("--ignore-gitleaks-allow", "report lines marked gitleaks:allow too")
      .option("--json", "print the report as JSON")
      .option("--output <file>", "write the report to a file")
      .option("--verbose", "list every place, and what is likely not real")
      .addHelpText(
        "after",
        "\nExit codes: 0 nothing likely real, 1 something is, 2 an error or an incomplete scan.",
      )
      .action(async (path: string | undefined, flags: Flags) => {
        const options = {
          path: path ?? ".",
          modes: modesOf(path, flags),
          maxCommits: flags.maxCommits ?? 1000,
          maxFileSize: flags.maxFileSize,
          config: flags.config,
          baseline: flags.baselinePath,
          allowComments: !flags.ignoreGitleaksAllow,
          checkLive: flags.checkLive === true,
        };
        const machine = currentMachine({ home: flags.home });
        checkOutput(flags.output, {
          machine,
          named: [flags.config, flags.baselinePath],
          covers: (file) => options.modes.some((mode) => mode !== "agent") && allOf(options.path)(file),
        });
        const report = await runSecrets(options, machine);
        const text = flags.json
          ? `${JSON.stringify(report, null, 2)}\n`
          : renderSecrets(report, currentTerminal(flags.output), flags.verbose === true);
        await emit(text, flags.output);
        exit(report.incidents.some(({ likelyReal }) => likelyReal) ? 1 : report.partial ? 2 : 0);
      });
    withExamples(
      command,
      "agent-checkup secrets",
      "agent-checkup secrets --staged",
      "agent-checkup secrets path/to/repository --history --max-commits 5000 --json",
      "agent-checkup secrets --agents --check-live",
    );
  },
};
