import type { Rule } from "../model/rule.ts";
import { actRules } from "./acts/index.ts";
import { commandRules } from "./commands/index.ts";
import { configRules } from "./config/index.ts";
import { costRules } from "./cost/index.ts";
import { healthRules } from "./health/index.ts";
import { workingRules } from "./health/working.ts";
import { postureRules } from "./posture/index.ts";
import { maliciousSource } from "./sources/malicious-source.ts";
import { textRules } from "./text/index.ts";

export const RULES: readonly Rule[] = [
  maliciousSource,
  ...commandRules,
  ...actRules,
  ...textRules,
  ...configRules,
  ...postureRules,
  ...healthRules,
  ...workingRules,
  ...costRules,
];
