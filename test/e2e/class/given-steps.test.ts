// A step whose solution was handed over earns nothing, until the instructor takes the solution back.
import { expect, test } from "vitest";
import { servedClass } from "#support/class.js";
import { SOLVE_STEP_ONE, SOLVE_STEP_TWO } from "#support/exercises.js";

const PASSED = { exitCode: 0, stdout: expect.stringContaining("pass") };

/** ann was caught up past step 1, and has solved step 2. `own` is her snapshot from before, and `solved` holds the solution. */
async function caughtUp() {
  const room = await servedClass("id,role\nann,\ntia,ta\n");
  const inPod = (script) => room.as("ann", `cd /root/logs; ${script}`);
  const newest = async () => (await room.json("snapshots", "--pod", "ann")).snapshots[0].id;
  await inPod("echo mine > notes.txt");
  await room.ok("class", "reset", "ann", "--to", "2", "--yes");
  const own = await newest();
  expect(await inPod(`${SOLVE_STEP_TWO}; lab grade`)).toMatchObject(PASSED);
  const [solved, tia] = [await newest(), await room.ta("tia")];
  /** The steps' points, after an export has graded all that there is. */
  const points = async () => (await room.json("class", "export")).learners[0].steps.map((step) => step.points);
  const asTa = async (action, more) =>
    JSON.parse((await tia.ask("POST", `/api/class/${action}`, { ids: ["ann"], ...more })).text).outcomes[0];
  return { room, inPod, own, solved, tia, asTa, points };
}

test("no restore by the learner, and no reset or restore by a TA, makes a given step earn points", async () => {
  const { room, inPod, own, solved, asTa, points } = await caughtUp();
  const takeSolution = `lab restore ${solved} --file count.sh count.txt && lab grade 1`;
  expect(await inPod(`lab restore ${own} && ${takeSolution}`)).toMatchObject(PASSED);
  expect(await points()).toEqual([0, 1]);

  expect(await asTa("reset")).toEqual({ id: "ann" });
  expect(await inPod(takeSolution)).toMatchObject(PASSED);
  expect(await points()).toEqual([0, 1]);

  expect((await asTa("restore", { snapshot: own })).error).toBeUndefined();
  expect(await inPod(`${SOLVE_STEP_ONE}; lab grade 1`)).toMatchObject(PASSED);
  expect(await points()).toEqual([0, 1]);

  await room.ok("class", "reset", "ann", "--yes");
  expect(await inPod(takeSolution)).toMatchObject(PASSED);
  await room.ok("class", "regrade", "--yes");
  expect(await room.ok("class", "export")).toBe("id,name,step 1,step 2,total,given steps\nann,,0,1,1,1");
});

test("once the instructor has taken a catch-up back, its solution cannot be had, and the step can be earned", async () => {
  const { room, inPod, own, solved, tia, asTa, points } = await caughtUp();
  await room.ok("class", "restore", "ann", "--yes");
  expect((await room.row("ann")).steps[0].given).toBe(false);

  const refusal = `There is no snapshot ${solved}.`;
  for (const command of [`restore ${solved} --file count.sh`, `restore ${solved}`, `snapshots ${solved}`])
    expect(await inPod(`lab ${command}`)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(refusal) });
  expect(JSON.parse((await inPod("lab snapshots --format json")).stdout).snapshots).toMatchObject([{ id: own }]);
  const ann = await room.learner("ann");
  for (const client of [ann, tia])
    for (const route of ["download", "file", "files"]) {
      const { text } = await client.ask("GET", `/api/pods/ann/${route}?path=count.sh&snapshot=${solved}`);
      expect(text, route).toContain(refusal);
    }
  expect((await ann.ask("POST", "/api/pods/ann/restore", { snapshot: solved, path: "count.sh" })).text).toContain(
    refusal,
  );
  expect(JSON.stringify(await asTa("restore", { snapshot: solved }))).toContain(refusal);
  expect(JSON.stringify(await asTa("restore"))).toContain("No snapshot differs");
  await asTa("reset");
  await asTa("restore");
  expect((await inPod("ls *.txt *.sh")).stdout).toBe("notes.txt");
  expect(await points()).toEqual([0, 1]);

  // The instructor still has that work.
  expect(await room.ok("snapshots", solved, "--pod", "ann")).toContain("causes.sh");
  await inPod(SOLVE_STEP_ONE);
  expect(await points()).toEqual([1, 1]);
});
