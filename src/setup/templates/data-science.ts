import { hasFile, type Scan } from "../scan.ts";
import { allowRulesFor, commandsOf } from "../stack.ts";
import { firstFit, GIT_READS, type Template, YES_NO } from "./template.ts";

const libraryIn =
  (patterns: Readonly<Record<string, RegExp>>) =>
  ({ project }: Scan) =>
    firstFit(
      patterns,
      ["pyproject.toml", "requirements.txt", "environment.yml"].map((name) => project.text(name) ?? ""),
    ) ?? "";

const FRAMEWORKS = {
  PyTorch: /\btorch\b/,
  JAX: /\bjax\b/,
  TensorFlow: /\btensorflow\b/,
  "scikit-learn": /\bscikit-learn\b/,
};
const TRACKERS = {
  MLflow: /\bmlflow\b/i,
  "Weights & Biases": /\bwandb\b|weights (?:&|and) biases|w&b/i,
  DVC: /\bdvc\b/i,
};
const TRACKER_READS: Readonly<Record<string, string>> = {
  MLflow: "mlflow runs list",
  "Weights & Biases": "wandb status",
  DVC: "dvc status",
};

const STAGES = ["raw", "interim", "processed"];

export const dataScience: Template = {
  type: "data-science",
  summary: "analysis, notebooks and models",
  title: "Working on this analysis",
  questions: [
    {
      key: "language",
      ask: "Language",
      label: "Language",
      detect: (scan) =>
        firstFit({ Python: /\.(?:py|ipynb)$/, R: /\.(?:R|Rmd)$/, Julia: /\.jl$/ }, scan.files) ?? "Python",
    },
    {
      key: "notebooks",
      ask: "Notebook tool",
      label: "Notebooks",
      detect: (scan) => (hasFile(scan, /\.ipynb$/) ? "Jupyter" : ""),
    },
    {
      key: "ml_framework",
      ask: "ML framework",
      label: "ML framework",
      alsoLabelled: ["Framework"],
      detect: libraryIn(FRAMEWORKS),
    },
    {
      key: "tracker",
      ask: "Experiment tracker",
      label: "Experiment tracker",
      alsoLabelled: ["Tracking"],
      detect: libraryIn(TRACKERS),
    },
    {
      key: "layout",
      ask: "Create data/raw, data/interim and data/processed",
      choices: YES_NO,
      preset: "yes",
    },
    {
      key: "hygiene",
      ask: "Commit notebooks without their outputs",
      label: "Strip notebook outputs",
      choices: YES_NO,
      detect: () => "yes",
    },
  ],
  commands: ({ scan }) => commandsOf(scan),
  guidance: ({ answer }) => [
    "`data/raw/` is read-only. Code derives everything else from it.",
    "A result counts once it can be rerun: fixed seeds, pinned packages, recorded data version and parameters.",
    "A notebook runs top to bottom in a fresh kernel. Move code that two notebooks need into a module.",
    answer("hygiene") === "yes" && "Clear notebook outputs before a commit: they can hold rows of the data.",
    "Report only numbers that came from a run, and name that run.",
  ],
  rules: [
    {
      name: "data-schema",
      title: "Data",
      lines: [
        "Each dataset has a note of its source, its date, what one row is, and each column's type and unit.",
        "Check types, ranges and key uniqueness on load, and fail on a surprise.",
        "Compare row counts before and after each join or filter.",
        "Say how missing values are handled, and how many rows that touches.",
      ],
    },
    {
      name: "evaluation-protocol",
      title: "Evaluation",
      lines: [
        "Fix the metric and the split before modelling. Split by time or by group where rows are related.",
        "Fit every preprocessing step on training data only.",
        "Tune on validation data, and score the test set once.",
        "Compare with a simple baseline, and give the spread over seeds or folds.",
      ],
    },
  ],
  scaffold: ({ answer }) =>
    Object.fromEntries(
      answer("layout") === "yes" ? STAGES.map((stage) => [`data/${stage}/.gitkeep`, ""]) : [],
    ),
  allow({ scan, answer }) {
    const python = [
      "uv run pytest",
      "python -m pytest",
      "jupyter kernelspec list",
      "nbqa ruff",
      "nbstripout",
      "pre-commit run",
    ];
    const lines = [
      ...commandsOf(scan).map(({ line }) => line),
      ...(/python/i.test(answer("language")) ? python : []),
      TRACKER_READS[firstFit(TRACKERS, [answer("tracker")]) ?? ""] ?? [],
    ];
    return [...GIT_READS, ...allowRulesFor(lines.flat())];
  },
  ignore: () => [
    ...STAGES.map((stage) => `data/${stage}/*`),
    "!data/*/.gitkeep",
    "!data/*/*.dvc",
    ...[".ipynb_checkpoints/", "__pycache__/", ".venv/", "checkpoints/", "mlruns/", "wandb/"],
    ...["*.ckpt", "*.pt", "*.pth", "*.safetensors", "*.h5"],
  ],
  subagent: {
    slug: "notebook-auditor",
    description:
      "Checks a notebook for leakage and for results that cannot be rerun. Use before sharing one.",
    runsCommands: true,
    task: "Read the named notebook from top to bottom, without running it. Look for:",
    checks: [
      "Cells that depend on state from a later or deleted cell.",
      "Missing seeds, absolute paths, and writes into `data/raw/`.",
      "Test data that reaches fitting or tuning.",
      "Claims in the text that no cell computes.",
    ],
  },
  hook: {
    script: "data-nbstripout.sh",
    purpose: "strips a notebook's outputs after each edit",
    event: "PostToolUse",
    matcher: "Edit|Write",
    source: String.raw`# After an edit to a notebook, removes its outputs.
notebook=$(sed -n 's/.*"file_path": *"\([^"]*\.ipynb\)".*/\1/p')
[ -f "$notebook" ] && command -v nbstripout >/dev/null || exit 0
nbstripout "$notebook"`,
  },
};
