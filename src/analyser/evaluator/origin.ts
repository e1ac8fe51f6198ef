import type { Scope } from "../scope.ts";
import type { Process } from "./state.ts";

/** Makes the current call the origin of what is recorded next. Finding its line is left until then. */
export function setOrigin(process: Process): Scope {
  const { scope, module, span } = process;
  scope.origin = module.source.originAt?.(span.start, span.end) ?? scope.origin;
  return scope;
}
