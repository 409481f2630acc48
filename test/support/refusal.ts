import { expect } from "vitest";

/** An error names its cause and the fix, with no stack trace. */
export function expectRefusal(result, exitCode, texts) {
  expect(result.exitCode, result.stderr).toBe(exitCode);
  for (const text of texts) expect(result.stderr).toContain(text);
  expect(result.stderr).not.toMatch(/\n\s+at /);
  expect(result.stdout).toBe("");
}
