// Kilo 7 is a fork of OpenCode; earlier releases were forks of Roo (second-hand, checked 2027-01).
import { defineAgent } from "./define/index.ts";
import { extensionStorage, within } from "./define/places.ts";
import { OPENCODE_SERVERS, opencodeEnvironment, opencodeSurfaces, projectServers } from "./opencode.ts";
import { rooSurfaces } from "./roo.ts";

const FOLDERS = ["$CFG/kilo", "~/.kilo", ".kilo"];
const EXTENSION = extensionStorage("kilocode.kilo-code");

export const kilo = defineAgent({
  id: "kilo",
  name: "Kilo",
  present: ["$CFG/kilo", "~/.kilo", "~/.kilocode", ...EXTENSION],
  never: within(["$DATA/kilo"], "auth.json", "mcp-auth.json", "kilo.db*"),
  transcripts: within(EXTENSION, "tasks/**/*.json"),
  notes: ["$DATA/kilo/{plans,log,storage/message,storage/part,tool-output}/**"],
  databases: ["$DATA/kilo/kilo.db*"],
  storage: [
    { path: "$DATA/kilo", holds: "sessions and snapshots" },
    ...EXTENSION.map((path) => ({ path, holds: "tasks" })),
  ],
  blindSpots: ["The auto-approve switches of releases before 7, which are in the editor's database."],
  environment: opencodeEnvironment("KILO"),
  deepSkills: true,
  laterServers: projectServers("kilo"),
  serverShape: { ...OPENCODE_SERVERS, approved: ["alwaysAllow"] },
  surfaces: [
    ...opencodeSurfaces(["kilo.{json,jsonc}", ...within(FOLDERS, "kilo.{json,jsonc}")], FOLDERS),
    { kind: "instructions", paths: ["$CFG/kilo/AGENTS.md", ...within(FOLDERS, "rules/**/*.md")] },
    ...rooSurfaces("kilocode", EXTENSION),
  ],
});
