import { posix } from "node:path";
import { nodePackages, type Scan } from "../scan.ts";
import { allowRulesFor, commandsOf, packageManagerOf, stacksOf } from "../stack.ts";
import { type Context, firstFit, GIT_READS, type Template, YES_NO } from "./template.ts";

const FRAMEWORKS = {
  "Next.js": /^next$/,
  Nuxt: /^nuxt$|^@nuxt\//,
  SvelteKit: /^@sveltejs\/kit$/,
  Astro: /^astro$/,
  Remix: /^@remix-run\//,
  Angular: /^@angular\/core$/,
  Solid: /^solid-js$/,
  Svelte: /^svelte$/,
  Vue: /^vue$/,
  React: /^react$|^react-dom$/,
};
const FRAMEWORK_OUTPUT: Readonly<Record<string, readonly string[]>> = {
  "Next.js": [".next/"],
  Nuxt: [".nuxt/", ".output/"],
  SvelteKit: [".svelte-kit/"],
  Astro: [".astro/"],
};
const BACKENDS = { NestJS: /^@nestjs\/core$/, Express: /^express$/, Fastify: /^fastify$/, Hono: /^hono$/ };
const TEST_TOOLS = {
  Vitest: /^vitest$/,
  Jest: /^jest$/,
  Playwright: /^@playwright\/test$/,
  Cypress: /^cypress$/,
};
const LINTERS = { Biome: /^@biomejs\/biome$/, ESLint: /^eslint$/, Oxlint: /^oxlint$/ };

const packageIn = (patterns: Readonly<Record<string, RegExp>>) => (scan: Scan) =>
  firstFit(patterns, nodePackages(scan)) ?? "";

/** Servers in other languages, by a manifest and what it names. */
const OTHER_BACKENDS: Readonly<Record<string, readonly [manifests: RegExp, named: RegExp]>> = {
  Laravel: [/^composer\.json$/, /"laravel\/framework"/],
  Symfony: [/^composer\.json$/, /"symfony\/framework-bundle"/],
  Rails: [/^Gemfile$/, /gem ["']rails["']/],
  Django: [/^(?:pyproject\.toml|requirements\.txt)$/, /\bdjango\b/i],
  FastAPI: [/^(?:pyproject\.toml|requirements\.txt)$/, /\bfastapi\b/i],
  Flask: [/^(?:pyproject\.toml|requirements\.txt)$/, /\bflask\b/i],
  Phoenix: [/^mix\.exs$/, /:phoenix\b/],
  "Spring Boot": [/^(?:pom\.xml|build\.gradle(?:\.kts)?)$/, /spring-boot/],
  "ASP.NET": [/\.csproj$/, /Microsoft\.NET\.Sdk\.Web/],
};

function backendOf(scan: Scan): string {
  const near = scan.files.filter((path) => path.split("/").length <= 2);
  const other = Object.entries(OTHER_BACKENDS).find(([, [manifests, named]]) =>
    near.some((path) => manifests.test(posix.basename(path)) && named.test(scan.project.text(path) ?? "")),
  );
  return other?.[0] ?? packageIn(BACKENDS)(scan);
}

function kindOf(scan: Scan): string {
  const [framework, backend] = [packageIn(FRAMEWORKS)(scan), backendOf(scan)];
  // A server in another language that has a package.json builds its pages with it.
  if (!framework)
    return backend && !(backend in OTHER_BACKENDS && scan.project.has("package.json"))
      ? "backend"
      : "full-stack";
  return backend || ["Next.js", "Nuxt", "SvelteKit", "Remix"].includes(framework) ? "full-stack" : "frontend";
}

const commands = ({ scan, answer }: Context) => commandsOf(scan, answer("package_manager"));

export const webDevelopment: Template = {
  type: "web-development",
  summary: "a web app, site or API",
  title: "Working on this web project",
  questions: [
    {
      key: "kind",
      ask: "Kind of project (frontend, backend, full-stack)",
      label: "Kind",
      alsoLabelled: ["Type", "Project type"],
      detect: kindOf,
    },
    { key: "framework", ask: "Framework", label: "Framework", detect: packageIn(FRAMEWORKS) },
    { key: "backend", ask: "Backend", label: "Backend", detect: backendOf },
    {
      key: "package_manager",
      ask: "Package manager",
      label: "Package manager",
      choices: ["npm", "pnpm", "yarn", "bun"],
      detect: packageManagerOf,
    },
    {
      key: "typescript",
      ask: "TypeScript",
      label: "TypeScript",
      choices: YES_NO,
      detect: (scan) =>
        scan.project.has("tsconfig.json") || nodePackages(scan).includes("typescript") ? "yes" : "no",
    },
    {
      key: "tests",
      ask: "Test tool",
      label: "Test tool",
      alsoLabelled: ["Testing"],
      detect: packageIn(TEST_TOOLS),
    },
    { key: "linter", ask: "Linter", label: "Linter", detect: packageIn(LINTERS) },
  ],
  commands,
  guidance: ({ answer }) => [
    `For JavaScript use ${answer("package_manager")} only, so that there is one lock file. Ask before adding a package.`,
    "Look for an existing component, hook or route before writing one.",
    answer("typescript") === "yes" && "Fix a type error at its cause: no `any`, no `@ts-ignore`.",
    "Test behaviour as a user or client meets it, and run the tests before calling work done.",
  ],
  rules: [
    {
      name: "api-conventions",
      title: "APIs",
      lines: [
        "Validate every request on the server, at the boundary, against a schema.",
        "Check in each handler that the caller may act on this very record.",
        "Use the status code that fits, and one error shape for all routes. Stack traces stay in the log.",
        "GET changes nothing. Lists are paginated.",
        "Add fields freely; ask before renaming or removing one that clients use.",
      ],
    },
    {
      name: "component-structure",
      title: "Components",
      lines: [
        "One component a file, with its test and styles beside it.",
        "Keep state as close as possible to its use, and derive what can be derived.",
        "A view that loads data has a loading, an empty and an error state.",
        "Use native elements, label every control, and keep everything reachable by keyboard.",
      ],
    },
    {
      name: "env-vars",
      title: "Environment variables",
      lines: [
        "List each variable in `.env.example` with a placeholder value.",
        "Read and validate them in one module, at start-up.",
        "A variable with a public prefix (`NEXT_PUBLIC_`, `VITE_`, `PUBLIC_`) ships to the browser, so it is never a secret.",
      ],
    },
  ],
  scaffold: () => ({
    ".env.example":
      "# One line for each variable that the app reads, with a placeholder value.\n# PORT=3000\n",
  }),
  allow: (context) => [...GIT_READS, ...allowRulesFor(commands(context).map(({ line }) => line))],
  ignore: ({ scan }) => [
    ...["node_modules/", "dist/", "/build/", "coverage/"],
    ...Object.entries(FRAMEWORK_OUTPUT).flatMap(([name, output]) =>
      !scan.project.has("package.json") || name === packageIn(FRAMEWORKS)(scan) ? output : [],
    ),
    ...stacksOf(scan).flatMap(({ output }) => output),
  ],
  subagent: {
    slug: "component-auditor",
    description: "Checks UI components against the project's rules. Use after adding or reworking one.",
    task: "Check the named components against `.claude/rules/component-structure.md`. Look for:",
    checks: [
      "A component that repeats one the project already has.",
      "Missing loading, empty or error states.",
      "Controls without a label, or out of the keyboard's reach.",
      "Server-only code or values that would reach the browser.",
    ],
  },
  hook: {
    script: "web-type-check.sh",
    purpose: "type-checks after each edit to a TypeScript file",
    event: "PostToolUse",
    matcher: "Edit|Write",
    source: String.raw`# After an edit to a TypeScript file, hands any type errors back to the agent.
grep -Eq '"file_path": ?"[^"]*\.[cm]?tsx?"' || exit 0
cd "$CLAUDE_PROJECT_DIR" || exit 0
[ -f tsconfig.json ] || exit 0
errors=$(npx --no-install tsc --noEmit --pretty false 2>&1 | grep 'error TS' | head -n 20)
[ -z "$errors" ] && exit 0
printf '%s\n' "$errors" >&2
exit 2`,
  },
};
