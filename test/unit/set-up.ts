import { vi } from "vitest";

// A match that is slow on a busy machine would move to a worker thread, which exists only in the build.
vi.mock("../../grader/kinds/matching/match.js", async () => {
  const { runJob } = await import("../../grader/kinds/matching/matchers.js");
  return { match: async (name, ...args) => runJob({ name, args, limitMs: 60_000 }).value };
});
