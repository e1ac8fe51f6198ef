import type { Rule } from "../../model/rule.ts";
import { needsReview } from "./needs-review.ts";

export const actRules: readonly Rule[] = [needsReview];
