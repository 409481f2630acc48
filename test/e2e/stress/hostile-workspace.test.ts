import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "#support/eventually.js";
import { exerciseWith, logsExercise, SOLVE_BOTH, SOLVE_STEP_ONE } from "#support/exercises.js";
import { newPod, sandboxesOf } from "#support/lab.js";

const messageIn = async (lab) => (await lab.json("grade", "1")).steps[0].checks.find(({ message }) => message)?.message;

test("a FIFO, a link loop and a link to outside each get a verdict, and a 5 GB sparse file is refused by name", async () => {
  const lab = await newPod(logsExercise({ runs: true }));
  await lab.sh(
    `${SOLVE_STEP_ONE}; mkfifo pipe; ln -s loop loop; ln -s / outside; mv count.txt /tmp; ln -s /tmp/count.txt`,
  );
  expect(await messageIn(lab)).toContain("link to a place outside the workspace");
  await lab.sh("rm count.txt; ln -s count.txt count.txt");
  expect(await messageIn(lab)).toContain("a loop of links");
  await lab.sh("rm count.txt; cp /tmp/count.txt .; truncate -s 5G logs/huge");
  expect(await lab.run(["grade"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("logs/huge is 5,120 MB"),
  });
  await lab.sh("rm logs/huge");
  expect(await messageIn(lab)).toBeUndefined();
});

test("a change of mode alone is graded again", async () => {
  const check = { kind: "config", setting: "DEFAULT_HOST_LIST", key: "inventory", paths: ["hosts.ini"] };
  const lab = await newPod(exerciseWith({ steps: [{ work: ["ansible.cfg"], checks: [check] }] }));
  await lab.sh("printf '[defaults]\\ninventory = hosts.ini\\n' > ansible.cfg; touch hosts.ini");
  expect(await messageIn(lab)).toBeUndefined();
  await lab.sh("chmod o+w .");
  expect(await messageIn(lab)).toContain("chmod o-w");
});

test("files that change during the snapshot never give a partial workspace", async () => {
  const lab = await newPod();
  await lab.sh("(while [ ! -e /tmp/stop ]; do head -c 3000000 /dev/zero > a-churn; done >/dev/null 2>&1 &)");
  for (let round = 0; round < 4; round++) expect((await lab.exported()).has("logs/app.log")).toBe(true);
  await lab.sh("touch /tmp/stop");
  expect((await lab.container().inspect()).State.Paused).toBe(false);
});

test("neither SIGINT nor SIGKILL in mid-grade leaves a sandbox", async () => {
  const lab = await newPod(logsExercise({ runs: true }));
  await lab.sh("echo sleep 60 > causes.sh");
  for (const [signal, exitCode] of [
    ["SIGINT", 130],
    ["SIGKILL", undefined],
  ]) {
    // Naming the exercise keeps the grade in the command's own process.
    const grading = lab.spawn(["grade", "2", "--exercise", lab.exercise]);
    await eventually(async () => (await sandboxesOf(grading.pid)).map(({ State }) => State)).toEqual(["running"]);
    grading.kill(signal);
    expect((await grading).exitCode).toBe(exitCode);
    await eventually(() => sandboxesOf(grading.pid)).toEqual([]);
  }
});

test("two grades at once agree with each other and with the cache", async () => {
  const lab = await newPod(logsExercise({ runs: true }));
  await lab.sh(SOLVE_BOTH);
  const [first, second] = await Promise.all([lab.json("grade", "--no-cache"), lab.json("grade", "--no-cache")]);
  expect(first.passed).toBe(2);
  expect(second).toEqual(first);
  expect(await lab.json("grade")).toEqual(first);
  expect(existsSync(join(lab.home, "pods/default/lock"))).toBe(false);
});
