import { defineConfig } from "vitest/config";

const patient = { testTimeout: 400_000, hookTimeout: 240_000 };

export default defineConfig({
  test: {
    globalSetup: "test/support/global-setup.ts",
    projects: [
      // One more than two cores, since much of each test is waiting.
      { test: { ...patient, name: "main", include: ["test/*.test.ts"], maxWorkers: 3 } },
      // Each of these needs an engine to itself.
      {
        test: {
          ...patient,
          name: "alone",
          include: ["test/alone/*.test.ts"],
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
