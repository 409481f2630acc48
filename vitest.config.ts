import { defineConfig } from "vitest/config";

const common = { testTimeout: 240_000, hookTimeout: 240_000, maxWorkers: 2 };

export default defineConfig({
  test: {
    globalSetup: "test/support/global-setup.ts",
    projects: [
      { test: { ...common, name: "main", include: ["test/*.test.ts"] } },
      { test: { ...common, name: "cluster", include: ["test/cluster/*.test.ts"], sequence: { groupOrder: 1 } } },
      // These restart the engine, so they wait until the others are done.
      { test: { ...common, name: "last", include: ["test/last/*.test.ts"], sequence: { groupOrder: 2 } } },
    ],
  },
});
