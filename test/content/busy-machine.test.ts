import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { fileEntry, overlay } from "#common/workspace/workspace.js";
import { failureOf, grade, loadExercise, SystemError } from "#grader/index.js";
import { sandboxesFor } from "#lab/index.js";
import { exerciseWith } from "#support/exercises.js";
import { engine, image, openSandbox, solvedWith } from "#support/grading.js";
import { docker, sandboxesOf } from "#support/lab.js";
import { endedBy } from "#support/lost-sandboxes.js";
import { ansplug } from "#support/solution.js";

/** Once a process like `cue` runs in a container of the grade, gives that a thousandth of a core for a while. */
async function starving(cue, { seconds, times = 1 }, grading) {
  const starved = [];
  let isOver = false;
  const outcome = grading.finally(() => {
    isOver = true;
  });
  const starveOne = async ({ Id }) => {
    const container = docker.getContainer(Id);
    if (!cue.test((await container.top()).Processes.map((row) => row.at(-1)).join("\n"))) return;
    await container.update({ CpuPeriod: 1_000_000, CpuQuota: 1000 });
    await sleep(seconds * 1000);
    starved.push((await container.inspect()).HostConfig.CpuShares);
    await container.update({ CpuPeriod: 100_000, CpuQuota: 200_000 });
  };
  outcome.catch(() => {});
  while (!isOver && starved.length < times) {
    // A container may end at any moment.
    await Promise.allSettled((await sandboxesOf(process.pid)).map(starveOne));
    await sleep(10);
  }
  return { outcome, starved };
}

const HURRIED = "timeout 4 sh -c 'sleep 2.5; python3 -c \"sum(range(9**7))\"'";
const [CUE, BRIEFLY] = [/^sleep 2\.5/m, { seconds: 5 }];

async function gradeRun(run, { work = HURRIED, machines, check, files, ...options } = {}) {
  const checks = [check ?? { kind: "command", title: "t", runs: [run] }];
  const exercise = loadExercise(exerciseWith({ machines, steps: [{ work: ["work.sh"], checks }] }, files));
  const cached = [];
  const { steps } = await grade({
    exercise,
    workspace: overlay(new Map([["work.sh", fileEntry(work)]])),
    openSandbox: machines ? await sandboxesFor(exercise) : openSandbox,
    sandboxes: 1,
    cache: { get() {}, set: (_step, { status }) => cached.push(status) },
    ...options,
  });
  return { ...steps[0], cached };
}

test("ansplug's solution passes though its sandbox is starved for longer than ssh waits", async () => {
  const workspace = await solvedWith();
  const grading = grade({ exercise: ansplug, workspace, steps: [ansplug.steps[0]], openSandbox, sandboxes: 1 });
  const { outcome } = await starving(/^ssh /m, { seconds: 13 }, grading);
  expect((await outcome).steps.map(failureOf)).toEqual([undefined]);
});

test("a time-out of the work's own is run again, and only that second verdict is kept", async () => {
  const { outcome, starved } = await starving(CUE, BRIEFLY, gradeRun({ run: "bash work.sh" }));
  expect(await outcome).toMatchObject({ status: "pass", cached: ["pass"] });
  expect(starved).toHaveLength(1);
});

test("so is one on a machine", async () => {
  const grading = gradeRun({ machine: "web1", run: HURRIED }, { machines: { web1: {} } });
  const { outcome, starved } = await starving(CUE, BRIEFLY, grading);
  expect(await outcome).toMatchObject({ status: "pass", cached: ["pass"] });
  expect(starved).toHaveLength(1);
});

test("work that should have failed does not pass by timing out", async () => {
  const { outcome } = await starving(CUE, BRIEFLY, gradeRun({ run: "bash work.sh", exit: "nonzero" }));
  expect(await outcome).toMatchObject({ status: "fail", provisional: undefined, cached: ["fail"] });
});

test("a test that the starved solution fails is still asked of the work", async () => {
  const run = `(echo ok 1 - easy; bash work.sh && echo ok 2 - hard || echo not ok 2 - hard) >"$REPORT"`;
  const options = { check: { kind: "suite", run }, work: "false", files: { "solution/1/work.sh": HURRIED } };
  const { outcome } = await starving(CUE, BRIEFLY, gradeRun(undefined, { ...options, solutionCache: new Map() }));
  expect(failureOf(await outcome)?.message).toContain('"hard" fails');
});

test("a check that is starved each time has no verdict", async () => {
  const { outcome } = await starving(CUE, { ...BRIEFLY, times: 3 }, gradeRun({ run: "bash work.sh" }));
  await expect(outcome).rejects.toThrow(SystemError);
  await expect(outcome).rejects.toThrow("too busy to grade");
});

test("a batch's sandbox gets more of the processor once it is short of it", async () => {
  const inBatch = { openSandbox: () => engine.openSandbox(image, true) };
  const { outcome, starved } = await starving(
    CUE,
    { ...BRIEFLY, times: 2 },
    gradeRun({ run: "bash work.sh" }, inBatch),
  );
  expect((await outcome).status).toBe("pass");
  expect(starved[1]).toBe(16_384);
});

test("a failure that a limit decided is provisional, unless it has been tried once more", async () => {
  const tried = async (secondTry) => {
    let runs = 0;
    const counting = endedBy(() => runs++, openSandbox);
    const step = await gradeRun({ run: "bash work.sh" }, { work: "yes", openSandbox: counting, secondTry });
    return { ...step, runs };
  };
  expect(await tried(false)).toMatchObject({ status: "fail", provisional: true, runs: 1, cached: [] });
  expect(await tried(true)).toMatchObject({ status: "fail", provisional: undefined, runs: 2, cached: [] });
});
