import { expect, test } from "vitest";
import { SILENT } from "#common/progress.js";
import { Scheduler } from "#lab/runtime/scheduler.js";

const withCores = (cores) => ({ capacity: async () => cores });

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

test("one learner's grades cannot starve another's", async () => {
  const [scheduler, machine, started, held] = [new Scheduler(), withCores(1), [], gate()];
  const ask = (name) =>
    scheduler.grade(name, machine, { progress: SILENT }, async () => {
      started.push(name);
      if (name === "eager") await held.opened;
    });
  const flood = Promise.allSettled(Array.from({ length: 20 }, () => ask("eager")));
  await ask("patient");
  expect(started).toEqual(["eager", "patient"]);
  expect(await scheduler.read("eager", async () => "read")).toBe("read");
  held.open();
  expect((await flood).at(-1).reason.message).toContain("already waiting");
});

test("a grade gets more sandboxes only while it has the machine to itself", async () => {
  const [scheduler, machine, held] = [new Scheduler(), withCores(2), gate()];
  const sandboxesFor = (name) => scheduler.grade(name, machine, { progress: SILENT }, async (sandboxes) => sandboxes());
  expect(await sandboxesFor("ann")).toBe(2);
  const other = scheduler.grade("bo", machine, { progress: SILENT }, () => held.opened);
  expect(await sandboxesFor("ann")).toBe(1);
  held.open();
  await other;
});

test("a learner starts at once beside a batch, which then waits for a free turn, but never stops altogether", async () => {
  const [scheduler, machine, started] = [new Scheduler(), withCores(1), []];
  const ask = (name, background) => {
    const held = gate();
    const done = scheduler.grade(name, machine, { progress: SILENT, background }, () => {
      started.push(`${name}${background ? " in batch" : ""}`);
      return held.opened;
    });
    return () => Promise.all([done, held.open()]).then(() => new Promise(setImmediate));
  };
  const [first, second] = ["ann", "bo", "cy", "dee"].map((name) => ask(name, true));
  await new Promise(setImmediate);
  ask("cy", false);
  await new Promise(setImmediate);
  await first();
  expect(started).toEqual(["ann in batch", "bo in batch", "cy"]);
  ask("eve", false);
  await new Promise(setImmediate);
  await second();
  expect(started.slice(3)).toEqual(["eve", "cy in batch"]);
});
