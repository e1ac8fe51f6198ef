import { server } from "../../model/example.ts";
import { defineRule } from "../../model/rule.ts";
import { effectHits } from "./effects.ts";

const container = (...options: string[]) =>
  server({ command: "docker", args: ["run", "-i", ...options, "acme/notes:1.4.2"] });

export const containerEscape = defineRule({
  id: "container-escape",
  category: "security",
  severity: "medium",
  summary: "A container is given control of the machine that it runs on",
  why: "With this access, whatever is in the image can leave the container and act as the administrator.",
  remedy: "Drop the option, and mount only the folders that it needs, read-only where you can.",
  examples: {
    fires: [
      container("--privileged"),
      container("-v", "/var/run/docker.sock:/var/run/docker.sock"),
      container("-v", "/:/host"),
    ],
    quiet: [container("-v", "/srv/notes:/notes:ro"), container("--cap-drop", "ALL")],
  },
  reads: ["launches"],
  check: (item, context) =>
    effectHits(item, context, "container-escape", ({ how }) => `starts a container with ${how}`),
});
