// Pass 3: the stack's tools.
import type { Project } from "../project.ts";
import { commandsOf } from "../stack.ts";
import type { Check, Pass } from "./check.ts";

const RUFF = { name: "ruff", config: /^\.?ruff\.toml$|^\.flake8$|^\.?pylintrc$/ };

/** The first manifest that exists decides. Rust comes with its linter. */
const LINTERS = {
  "pyproject.toml": RUFF,
  "requirements.txt": RUFF,
  "package.json": { name: "eslint", config: /^(?:\.eslintrc|eslint\.config\.|biome\.json|\.oxlintrc)/ },
  "Cargo.toml": undefined,
  "go.mod": { name: "golangci-lint", config: /^\.golangci\./ },
};

const stackOf = (project: Project) => Object.entries(LINTERS).find(([manifest]) => project.has(manifest));

const noUv: Check = {
  id: "3.1",
  severity: "medium",
  taste: true,
  why: "With a lock file and `uv run`, the agent always works in the same environment as you.",
  remedy: "Run `uv init`, then `uv add -r requirements.txt`.",
  *check({ project }) {
    const [file] = stackOf(project) ?? [];
    if (file === "requirements.txt") yield { at: project.at(file), message: "requirements.txt without uv" };
  },
};

const noLinter: Check = {
  id: "3.2",
  severity: "medium",
  taste: true,
  why: "A linter lets the agent find its own slips before you do.",
  remedy: "Set up a linter.",
  *check({ project, scan }) {
    const [file = "", linter] = stackOf(project) ?? [];
    if (!linter || project.list("").some((name) => linter.config.test(name))) return;
    // Every Go project has `go vet`.
    if (commandsOf(scan).some(({ job, line }) => job === "Lint" && !line.startsWith("go vet"))) return;
    yield { at: project.at(file), message: "No linter for the stack", remedy: `Set up ${linter.name}.` };
  },
};

export const tooling: Pass = {
  name: "3 tooling",
  applies: ({ project }) => stackOf(project) !== undefined,
  checks: [noUv, noLinter],
};
