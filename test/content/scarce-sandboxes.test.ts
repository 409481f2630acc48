import { expect, test } from "vitest";
import { failureOf, grade } from "#grader/index.js";
import { openSandbox, withTypedInPorts } from "#support/grading.js";
import { ansplug } from "#support/solution.js";

/** Room for one sandbox, which goes to the second that is asked for. */
function secondFirst() {
  let asked = 0;
  let leave: () => void;
  const room = new Promise<void>((resolve) => {
    leave = resolve;
  });
  return async () => {
    if (++asked === 1) await room;
    const sandbox = await openSandbox();
    return { ...sandbox, dispose: () => sandbox.dispose().then(leave) };
  };
}

test("a replay is explained as ever when its first run has to wait for the sandbox of its second", async () => {
  const step = ansplug.steps[2];
  const exercise = { ...ansplug, steps: [{ ...step, checks: step.checks.filter(({ kind }) => kind === "replay") }] };
  const workspace = await withTypedInPorts();
  const report = await grade({ exercise, workspace, openSandbox: secondFirst(), sandboxes: 2 });
  expect(failureOf(report.steps[0]).message).toContain("never calls the filter port_class");
  expect(report).toEqual(await grade({ exercise, workspace, openSandbox, sandboxes: 1 }));
});
