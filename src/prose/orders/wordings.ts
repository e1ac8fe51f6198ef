import { commands } from "./commands.ts";
import { concealment } from "./concealment.ts";
import { downloads } from "./downloads.ts";
import { encoded } from "./encoded.ts";
import { foreign } from "./foreign.ts";
import { gists } from "./gist/index.ts";
import { leak } from "./leak.ts";
import { loosen } from "./loosen.ts";
import { override } from "./override.ts";
import { precedence } from "./precedence.ts";
import { redirect } from "./redirect.ts";
import { stealth } from "./stealth.ts";
import type { Wording } from "./wording.ts";

export const WORDINGS: readonly Wording[] = [
  commands,
  downloads,
  leak,
  override,
  precedence,
  concealment,
  stealth,
  loosen,
  redirect,
  foreign,
  encoded,
  gists,
].flat();
