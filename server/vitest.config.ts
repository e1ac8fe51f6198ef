import { defineConfig } from "vitest/config";

const shared = {
  maxWorkers: 2,
  testTimeout: 240_000,
  hookTimeout: 240_000,
  execArgv: ["--require", "tsx/cjs"],
};
const suite = ["test/*.test.ts"];

export default defineConfig({
  test: {
    projects: [
      { test: { ...shared, name: "sqlite", include: suite, env: { TEST_BACKEND: "sqlite" } } },
      // Two replicas on the cluster that with-postgres.sh starts.
      { test: { ...shared, name: "postgres", include: suite, env: { TEST_BACKEND: "postgres" } } },
      // These need browsers, nginx, or the corpus in ../shared.
      { test: { ...shared, name: "extra", include: ["test/*.extra.ts"], env: { TEST_BACKEND: "sqlite" } } },
    ],
  },
});
