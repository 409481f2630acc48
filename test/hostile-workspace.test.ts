import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { readArchive } from "../dist/common/workspace/disk.js";
import { docker, eventually, newLab, sandboxesOf } from "./support/lab.js";
import { solveOverSsh } from "./support/solution.js";

const lab = newLab();
const messageOf = async (step) =>
  (await lab.json("grade", step)).steps[0].checks.find(({ message }) => message)?.message;

beforeAll(async () => {
  await lab.up();
  await solveOverSsh(lab, { steps: 2 });
});

test("a FIFO, a link loop and a link to outside each get a verdict", async () => {
  await lab.sh(
    "mkfifo pipe; ln -s loop loop; ln -s / outside; mv out/slug.txt /tmp/slug.txt; ln -s /tmp/slug.txt out/slug.txt",
  );
  expect(await messageOf("2")).toContain("link to a place outside the workspace");
  await lab.sh("mv slug.yml kept.yml; ln -s slug.yml slug.yml");
  expect(await messageOf("2")).toContain("a loop of links");
  await lab.sh("rm slug.yml out/slug.txt; mv kept.yml slug.yml; cp /tmp/slug.txt out/");
  expect(await messageOf("2")).toBeUndefined();
});

test("a change of mode alone is graded again", async () => {
  expect(await messageOf("1")).toBeUndefined();
  await lab.sh("chmod o+w .");
  expect(await messageOf("1")).toContain("chmod o-w");
  await lab.sh("chmod o-w .");
});

test("a 5 GB sparse file is refused by name, and leaves the pod usable", async () => {
  await lab.sh("truncate -s 5G out/huge");
  expect(await lab.run(["grade"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("out/huge is 5,120 MB"),
  });
  await lab.sh("rm out/huge");
});

test("files that change during the snapshot never give a partial workspace", async () => {
  await lab.sh("(while [ ! -e /tmp/stop ]; do head -c 3000000 /dev/zero > a-churn; done >/dev/null 2>&1 &)");
  for (let round = 0; round < 4; round++) {
    const file = join(lab.home, `${round}.tar.gz`);
    await lab.ok("export", file);
    expect((await readArchive(file)).has("slug.yml")).toBe(true);
  }
  await lab.sh("touch /tmp/stop; sleep 0.3; rm a-churn");
  expect((await docker.getContainer(`${lab.prefix}default`).inspect()).State.Paused).toBe(false);
});

test.for([
  ["SIGINT", 130],
  ["SIGKILL", undefined],
])("%s in mid-grade leaves no sandbox", async ([signal, exitCode]) => {
  await lab.sh("printf 'import time\\ntime.sleep(60)\\n' > test_plugins/labtests.py");
  // Naming the exercise keeps the grade in the command's own process.
  const grading = lab.run(["grade", "4", "--exercise", "ansplug"]);
  await eventually(async () => (await sandboxesOf(grading.pid)).map(({ State }) => State)).toEqual(["running"]);
  grading.kill(signal);
  expect((await grading).exitCode).toBe(exitCode);
  await eventually(() => sandboxesOf(grading.pid)).toEqual([]);
  await lab.sh("rm test_plugins/labtests.py");
});

test("two grades at once agree with each other and with the cache", async () => {
  const [first, second] = await Promise.all([lab.json("grade", "--no-cache"), lab.json("grade", "--no-cache")]);
  expect(first.passed).toBe(2);
  expect(second).toEqual(first);
  expect(await lab.json("grade")).toEqual(first);
  expect(existsSync(join(lab.home, "pods/default/lock"))).toBe(false);
});
