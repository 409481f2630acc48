import { expect, test } from "vitest";
import { willNeverRun } from "#lab/engines/kubernetes/pods.js";

test.for([
  ["Pending", { waiting: {} }, false],
  ["Running", { running: {} }, false],
  ["Running", { terminated: { exitCode: 0 } }, true],
  ["Succeeded", { terminated: { exitCode: 0 } }, true],
  ["Failed", undefined, true],
])("a pod in the phase %s, whose container is %j, will never run: %s", ([phase, state, expected]) => {
  expect(willNeverRun({ status: { phase, containerStatuses: state && [{ state }] } })).toBe(expected);
});
