import type { Rule } from "../../model/rule.ts";
import { approvesEverything } from "./approves-everything.ts";
import { gainedAct } from "./gained-act.ts";
import { needsReview } from "./needs-review.ts";

export const actRules: readonly Rule[] = [approvesEverything, gainedAct, needsReview];
