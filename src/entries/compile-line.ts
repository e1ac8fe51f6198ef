// A build step: reads lines of the usual kinds as the guard does, and saves the bytecode of all that it used.
import { loadBundle } from "../host/bytecode.ts";
import { POSIX, POWERSHELL } from "./warm-up/lines.ts";

const words = loadBundle<typeof import("./words.ts")>("words");
// It stops at the first thing that it cannot settle.
for (const part of POSIX.split(/\n|; /)) words.mayFetch(part, "Bash", process.cwd());
words.mayFetch(POWERSHELL, "PowerShell", process.cwd());
words.saveBytecode();

const line = loadBundle<typeof import("./line.ts")>("line");
line.fetchesNothing(POSIX, "Bash", process.cwd());
line.fetchesNothing(POWERSHELL, "PowerShell", process.cwd());
line.saveBytecode();
