import { type Example, userSettings } from "../../model/example.ts";

export const matching = (matcher: string): Example =>
  userSettings({ hooks: { PreToolUse: [{ matcher, hooks: [{ type: "command", command: "true" }] }] } });
