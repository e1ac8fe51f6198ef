import type { Rule } from "../../model/rule.ts";
import { brokenImport } from "./broken-import.ts";
import { commandHoldsArguments } from "./command-holds-arguments.ts";
import { deadProject } from "./dead-project.ts";
import { failingHook } from "./failing-hook.ts";
import { failingServer } from "./failing-server.ts";
import { ignoredEntry } from "./ignored-entry.ts";
import { ineffectiveRule } from "./ineffective-rule.ts";
import { misplacedServers } from "./misplaced-servers.ts";
import { missingScript } from "./missing-script.ts";
import { movedHome } from "./moved-home.ts";
import { nameClash } from "./name-clash.ts";
import { oneOffRule } from "./one-off-rule.ts";
import { programNotFound } from "./program-not-found.ts";
import { rejectedFile } from "./rejected-file.ts";
import { retiredModel } from "./retired-model.ts";
import { shadowedRule } from "./shadowed-rule.ts";
import { splitPath } from "./split-path.ts";
import { unanchoredPath } from "./unanchored-path.ts";
import { unresolvedPlugin } from "./unresolved-plugin.ts";

export const healthRules: readonly Rule[] = [
  rejectedFile,
  ignoredEntry,
  misplacedServers,
  unresolvedPlugin,
  movedHome,
  brokenImport,
  deadProject,
  ineffectiveRule,
  unanchoredPath,
  oneOffRule,
  shadowedRule,
  missingScript,
  splitPath,
  commandHoldsArguments,
  programNotFound,
  failingServer,
  failingHook,
  retiredModel,
  nameClash,
];
