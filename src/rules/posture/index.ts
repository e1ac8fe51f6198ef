import type { Rule } from "../../model/rule.ts";
import { allProjectServers } from "./all-project-servers.ts";
import { allowAllShell } from "./allow-all-shell.ts";
import { bypassMode } from "./bypass-mode.ts";
import { looseSetting } from "./loose-setting.ts";
import { openGateway } from "./open-gateway.ts";
import { sandboxOff } from "./sandbox-off.ts";
import { wideAllowRule } from "./wide-allow-rule.ts";

export const postureRules: readonly Rule[] = [
  allProjectServers,
  allowAllShell,
  wideAllowRule,
  bypassMode,
  looseSetting,
  openGateway,
  sandboxOff,
];
