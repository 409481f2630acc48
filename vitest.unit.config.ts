import { defineConfig } from "vitest/config";

/** These import the source, and need neither a build nor an engine. */
export default defineConfig({
  test: { name: "unit", include: ["test/unit/*.test.ts"], setupFiles: "test/unit/set-up.ts", testTimeout: 120_000 },
});
