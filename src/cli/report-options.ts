// Options that the commands which give a verdict have in common.
import { Option } from "commander";
import { SEVERITIES } from "../model/rule.ts";
import { PROFILES } from "../model/score.ts";
import { FORMATS } from "../report/formats.ts";

export const profileOption = (): Option =>
  new Option("--profile <name>", "which severities warn and block").choices(PROFILES).default("default");

export const failOnOption = (): Option =>
  new Option("--fail-on <severity>", "fail only for a finding this severe or worse").choices(SEVERITIES);

export const formatOption = (): Option =>
  new Option("--format <name>", "how to render the report")
    .choices(Object.keys(FORMATS))
    .default("text")
    .conflicts("json");
