// Every program that is modelled, by name.
import { lookupIn } from "../options.ts";
import type { Programs } from "../scope.ts";
import { cloudPrograms } from "./clouds.ts";
import { coders } from "./coders.ts";
import { connectionPrograms } from "./connections.ts";
import { containerPrograms } from "./containers.ts";
import { filePrograms } from "./files.ts";
import { gitPrograms } from "./git.ts";
import { interpreters } from "./interpreters.ts";
import { launchers } from "./launchers.ts";
import { packageRunners } from "./packages.ts";
import { systemPrograms } from "./system.ts";
import { taskRunners } from "./tasks.ts";
import { textPrograms } from "./text.ts";
import { transferPrograms } from "./transfer.ts";
import { wrappers } from "./wrappers.ts";

export const PROGRAM_TABLES: readonly Programs[] = [
  interpreters,
  transferPrograms,
  connectionPrograms,
  textPrograms,
  coders,
  filePrograms,
  systemPrograms,
  cloudPrograms,
  packageRunners,
  launchers,
  taskRunners,
  gitPrograms,
  containerPrograms,
];

export const programNamed = lookupIn(() => PROGRAM_TABLES);
export const wrapperNamed = lookupIn(() => [wrappers]);
