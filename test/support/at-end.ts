import { afterAll, onTestFinished, TestRunner } from "vitest";

/** Cleans up after the test that is running or, outside one, after the file's tests. The last given goes first. */
export function atEnd(cleanUp) {
  const hook = TestRunner.getCurrentTest() ? onTestFinished : afterAll;
  hook(async () => void (await cleanUp()));
}
