import type { PackageUse } from "../../model/command.ts";
import { hook, projectHook, server } from "../../model/example.ts";
import { defineRule, locationOf } from "../../model/rule.ts";

function remedyFor({ ecosystem, name, runner }: PackageUse): string | undefined {
  if (ecosystem === "container")
    return `Name the image that you reviewed by its digest: ${name}@sha256:DIGEST.`;
  if (ecosystem === "git") return "Add the commit that you reviewed to the repository's address.";
  if (ecosystem === "url") return "Use an address that names one release, or start a local copy.";
  if (ecosystem === "pypi") return `Name the version that you reviewed: ${name}==X.Y.Z.`;
  if (runner.startsWith("nix "))
    return "Name the commit that you reviewed: github:OWNER/REPOSITORY/COMMIT#NAME.";
  if (/^(?:jbang|gem|pixi)/.test(runner)) return "Name the exact version that you reviewed.";
  return runner.startsWith("go ") ? `Name the version that you reviewed: ${name}@vX.Y.Z.` : undefined;
}

export const unpinnedPackage = defineRule({
  id: "unpinned-package",
  category: "security",
  severity: "medium",
  summary: "A package or image is started or installed without an exact version",
  why: "Its next release runs with your access before anyone here has looked at it.",
  remedy: "Name the version that you reviewed: NAME@X.Y.Z.",
  examples: {
    fires: [
      server({ command: "npx", args: ["-y", "acme-notes@latest"] }),
      server({ command: "docker", args: ["run", "-i", "--rm", "acme/notes"] }),
      hook("uvx --from git+https://git.example.com/acme/notes notes"),
      hook("pip install acme-notes"),
    ],
    quiet: [
      server({ command: "npx", args: ["-y", "acme-notes@1.4.2"] }),
      server({ command: "uvx", args: ["--python", "3.12", "acme-notes==1.4.2"] }),
      hook("pip install -r requirements.txt && npm ci"),
      {
        ...projectHook("npx prettier --check ."),
        "package.json": { devDependencies: { prettier: "^3.0.0" } },
      },
    ],
  },
  reads: ["launches"],
  *check(item) {
    for (const { facts, at, dependencies } of item.facts.launches) {
      const reported = new Set<string>();
      for (const use of facts.packages) {
        const { name, pin, origin } = use;
        const isBareTool = use.ecosystem === "npm" && pin === "none" && item.kind !== "mcp-server";

        if (pin === "exact" || (isBareTool && dependencies.has(name)) || reported.has(name)) continue;
        reported.add(name);
        yield {
          at: locationOf(origin, at),
          message: `${item.name} ${use.installs ? "installs" : "starts"} ${use.spec} without an exact version`,
          evidence: origin.text,
          // A bare name may find a copy that is already installed.
          confidence: pin === "none" ? "medium" : "high",
          remedy: remedyFor(use),
        };
      }
    }
  },
});
