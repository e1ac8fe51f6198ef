// The build puts this module's value in its place, so that a run does not have to work it out.
import { cueTableOf } from "../cue-table.ts";
import { WORDINGS } from "./wordings.ts";

export const CUES = cueTableOf(WORDINGS);
