// The words for which the guard asks while no CLI is installed: the programs that can fetch, decode or run code.
// The tables import each other, and load only in the order that this first import gives.
import "../../src/analyser/invoke.ts";
import { coders } from "../../src/analyser/programs/coders.ts";
import { connectionPrograms } from "../../src/analyser/programs/connections.ts";
import { interpreters } from "../../src/analyser/programs/interpreters.ts";
import { packageRunners } from "../../src/analyser/programs/packages.ts";
import { transferPrograms } from "../../src/analyser/programs/transfer.ts";
import { managers } from "../../src/sources/line/managers.ts";
import { tools } from "../../src/sources/line/tools.ts";

const TABLES = [
  coders,
  connectionPrograms,
  interpreters,
  packageRunners,
  transferPrograms,
  managers(),
  tools,
];

/** PowerShell's own ways to download and to run text, which are no programs. */
const CMDLETS = "invoke-webrequest invoke-restmethod iwr irm start-bitstransfer invoke-expression iex";

const words = [...TABLES.flatMap(Object.keys), CMDLETS]
  .flatMap((names) => names.split(/\s+/))
  .filter((name) => /^\w/.test(name));

export const generated = {
  "plugins/agent-checkup-guard/hooks/words.txt": `${[...new Set(words)].sort().join("\n")}\n`,
};
