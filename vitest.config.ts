import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

// The source loads some modules lazily with `require`, which needs a loader for TypeScript.
const shared = { testTimeout: 240_000, hookTimeout: 240_000, execArgv: ["--require", "tsx/cjs"] };

/** These replace a module, so they cannot share their modules with other files. */
const mocking = readdirSync(join(import.meta.dirname, "test"), { recursive: true, encoding: "utf8" })
  .map((name) => `test/${name.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".test.ts"))
  .filter((path) => readFileSync(join(import.meta.dirname, path), "utf8").includes("vi.mock("));

export default defineConfig({
  test: {
    // Most tests wait on a child process, so one worker to a core leaves cores idle.
    maxWorkers: Math.ceil(availableParallelism() * 1.5),
    projects: [
      {
        test: {
          ...shared,
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: mocking,
          isolate: false,
          globalSetup: ["test/support/warm-up.ts"],
          unstubEnvs: true,
        },
      },
      { test: { ...shared, name: "mocking", include: mocking } },
      // These need more than Node (real clients, a browser, services): see .ci/suites.
      {
        test: {
          ...shared,
          name: "extra",
          include: ["test/**/*.extra.ts"],
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
