import { afterEach, expect, test } from "vitest";
import { SystemError } from "#grader/index.js";
import { openSandbox } from "#support/grading.js";
import { docker, sandboxesOf } from "#support/lab.js";
import { EXHAUST_ALL, EXHAUST_ONE, endedBy, FAILED_FOR_MEMORY, gradeScript } from "#support/lost-sandboxes.js";

async function kill() {
  const [{ Id }] = await sandboxesOf(process.pid);
  await docker.getContainer(Id).kill();
}

afterEach(async () => expect(await sandboxesOf(process.pid)).toEqual([]));

test.for([
  ["the whole sandbox", EXHAUST_ALL, 3],
  ["one process", EXHAUST_ONE, 1],
])("an out-of-memory kill of %s fails its own step alone, and is not cached", async ([, script, sandboxes]) => {
  let opened = 0;
  expect(await gradeScript(script, () => ++opened && openSandbox())).toEqual({
    failures: [undefined, expect.stringMatching(FAILED_FOR_MEMORY)],
    cached: [1],
  });
  expect(opened).toBe(sandboxes);
});

test("a sandbox that the engine kills twice is the grader's failure", async () => {
  const grading = gradeScript("sleep 15", endedBy(kill, openSandbox));
  await expect(grading).rejects.toThrow(SystemError);
  await expect(grading).rejects.toThrow("The sandbox ended unexpectedly: the engine stopped it.");
});

test("one such kill does not hide what the work does", async () => {
  const ends = [kill];
  const open = endedBy(() => ends.shift()?.(), openSandbox);
  expect((await gradeScript(EXHAUST_ALL, open)).failures).toEqual([
    undefined,
    expect.stringMatching(FAILED_FOR_MEMORY),
  ]);
});

test("a sandbox whose engine cannot say why it ended is the grader's failure", async () => {
  const ending = () => Promise.reject(new Error("The engine is gone."));
  const open = async () => ({ ...(await openSandbox()), ending });
  await expect(gradeScript("sleep 15", endedBy(kill, open))).rejects.toThrow(/unexpectedly: The engine is gone\.$/);
});

test("with a caller's own sandboxes, which have no `ending`, two losses fail the step", async () => {
  const open = async () => ({ ...(await openSandbox()), ending: undefined });
  expect((await gradeScript("sleep 15", endedBy(kill, open))).failures).toEqual([
    undefined,
    expect.stringContaining("brought the sandbox down twice"),
  ]);
});
