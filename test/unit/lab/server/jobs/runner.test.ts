import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { Runner } from "#lab/server/jobs/runner.js";
import { atEnd } from "#support/at-end.js";
import { eventually } from "#support/eventually.js";

function newRunner() {
  const stopping = new AbortController();
  const written = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  atEnd(() => {
    stopping.abort();
    written.mockRestore();
  });
  const logged = () => written.mock.calls.map(([line]) => line.trim().replace(/^\S+ \S+ /, ""));
  return { runner: new Runner(stopping.signal, 5), stop: () => stopping.abort(), logged };
}

/** Work that ends when the test says so. */
function heldWork() {
  const work = vi.fn(() => new Promise((resolve) => Object.assign(work, { finish: resolve })));
  return work;
}

test("a job runs again and again until the signal, and one that hangs or pauses holds up no other", async () => {
  const { runner, stop } = newRunner();
  const [quick, hanging, pausing] = [vi.fn(async () => {}), heldWork(), vi.fn(async () => 3_600_000)];
  const ended = runner.run([hanging, pausing, quick].map((run, index) => ({ name: `job ${index}`, pauseMs: 1, run })));
  await eventually(() => quick.mock.calls.length).toBeGreaterThan(3);
  expect([hanging, pausing].map(({ mock }) => mock.calls.length)).toEqual([1, 1]);
  stop();
  hanging.finish();
  await ended;
  expect(hanging).toHaveBeenCalledOnce();
});

test("a failure is logged once for each cause, and so is its end", async () => {
  const { runner, stop, logged } = newRunner();
  const causes = ["No engine.", "No engine.", "No disk.", undefined, undefined, "No disk."];
  const run = async () => {
    if (causes.length === 0) stop();
    const cause = runner.signal.aborted ? "Cut short." : causes.shift();
    if (cause) throw new Error(cause);
  };
  await runner.run([{ name: "The pods", pauseMs: 1, run }]);
  expect(logged()).toEqual([
    "The pods: No engine. Trying again.",
    "The pods: No disk. Trying again.",
    "The pods: this works again.",
    "The pods: No disk. Trying again.",
  ]);
});

test("tasks of one name run one at a time, and of those that wait only the last", async () => {
  const { runner } = newRunner();
  const [first, second, third, other] = [heldWork(), heldWork(), heldWork(), heldWork()];
  for (const task of [first, second, third]) runner.start("Saving", task);
  runner.start("Grading", other);
  const counts = () => [first, second, third, other].map(({ mock }) => mock.calls.length);
  expect(counts()).toEqual([1, 0, 0, 1]);
  first.finish();
  await eventually(counts).toEqual([1, 0, 1, 1]);
  third.finish();
  await nextTurn();
  runner.start("Saving", second);
  expect(counts()).toEqual([1, 1, 1, 1]);
});

test("a task is tried until it succeeds, and none starts after the signal", async () => {
  const { runner, stop, logged } = newRunner();
  const failure = new Error("No engine.");
  const task = vi
    .fn(async () => {})
    .mockRejectedValueOnce(failure)
    .mockRejectedValueOnce(failure);
  runner.start("Saving", task);
  await eventually(logged).toEqual(["Saving: No engine. Trying again.", "Saving: this works again."]);
  stop();
  runner.start("Saving", task);
  await nextTurn();
  expect(task).toHaveBeenCalledTimes(3);
});
