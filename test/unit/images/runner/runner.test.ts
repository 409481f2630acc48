import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { ROOT } from "#support/folders.js";

// The runner is written for Linux alone.
test.runIf(process.platform === "linux")("the runner's own tests pass", async () => {
  const { exitCode, stderr } = await execa("python3", ["-B", "-m", "unittest"], {
    cwd: import.meta.dirname,
    env: { PYTHONPATH: join(ROOT, "images/runner") },
    reject: false,
  });
  expect(stderr).toMatch(/^Ran [1-9]\d* tests/m);
  expect(exitCode, stderr).toBe(0);
});
