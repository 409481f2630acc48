import { join } from "node:path";
import { expect, test } from "vitest";
import { textIn } from "#support/archives.js";
import { enrolledClass, servedClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { editSteps, logsExercise, SOLVE_BOTH, SOLVE_STEP_ONE, SOLVE_STEP_TWO } from "#support/exercises.js";
import { sandboxesOf } from "#support/lab.js";

test("a reset, a restore and a catch-up cost no point, and the history holds a record of each grade", async () => {
  const room = await enrolledClass("id\nann\neve\n");
  await room.work("ann", SOLVE_BOTH);
  await room.ok("grade", "--pod", "ann");
  await room.ok("class", "reset", "ann", "--yes");
  expect(await room.row("ann")).toMatchObject({
    points: 2,
    steps: [{ status: "todo", points: 1 }, { status: "todo" }],
  });
  expect(await room.grades("--counts", "last", "--no-grade")).toMatchObject({ totals: { ann: 0 }, stderr: "" });
  await room.ok("class", "restore", "ann", "--yes");
  expect(await room.row("ann")).toMatchObject({ points: 2, steps: [{ status: "pass" }, { status: "pass" }] });
  expect(await room.grades("--counts", "last", "--no-grade")).toMatchObject({ totals: { ann: 2 }, stderr: "" });
  await room.ok("class", "reset", "ann", "--to", "2", "--yes");
  await room.run(["grade", "--pod", "ann"]);
  expect((await room.grades()).totals).toEqual({ ann: 2, eve: 0 });
  expect((await room.grades("--counts", "last")).totals.ann).toBe(0);
  expect(await room.json("status", "--pod", "ann")).toMatchObject({ passed: 1, points: 2 });

  const verdict = (id, status, given = false) => ({ id, status, given });
  expect(await room.history("ann")).toMatchObject([
    {
      cause: "grade",
      snapshot: "1",
      version: expect.stringMatching(/^\w{64}$/),
      verdicts: [verdict("1", "pass"), verdict("2", "pass")],
    },
    { cause: "grade", snapshot: "2", points: 2, verdicts: [verdict("1", "pass", true), verdict("2", "todo")] },
  ]);
  expect(await room.ok("class", "history", "ann")).toMatch(/grade +1 +\w{8} +✓ +✓ +2\n.*grade +2 +\w{8} +g +· +2/);
  expect(await room.history("eve")).toEqual([]);
  await room.ok("class", "down", "--purge", "--yes");
  expect([(await room.grades()).totals.ann, (await room.grades("--counts", "last")).totals.ann]).toEqual([2, 0]);
});

test("an export grades work that was never checked, also if a reset has saved it; --no-grade names it", async () => {
  const room = await enrolledClass("id\nbo\ncy\n");
  await room.work("bo", SOLVE_BOTH);
  await room.work("cy", SOLVE_STEP_ONE);
  await room.ok("class", "reset", "cy", "--yes");
  expect(await room.grades("--no-grade")).toMatchObject({
    totals: { bo: 0, cy: 0 },
    named: ["bo", "cy"],
    exitCode: 0,
  });
  expect((await room.json("class", "export", "--no-grade")).learners[1].stale).toContain("snapshot 1");
  expect(await room.grades()).toMatchObject({ totals: { bo: 2, cy: 1 }, stderr: "", exitCode: 0 });
  expect(await room.grades("--no-grade", "--counts", "last")).toMatchObject({
    totals: { bo: 2, cy: 0 },
    stderr: "",
  });
  await room.grades();
  expect(await room.history("cy")).toMatchObject([{ cause: "export", snapshot: "1" }]);
});

test("a slow grade of older work does not overwrite a newer one", async () => {
  const room = await enrolledClass("id\ndee\n", "--exercise", logsExercise({ runs: true }));
  await room.work("dee", "echo 'sleep 4; echo wrong' > causes.sh");
  const slow = room.spawn(["grade", "2", "--pod", "dee"]);
  await eventually(() => sandboxesOf(slow.pid)).not.toEqual([]);
  slow.kill("SIGSTOP");
  await room.work("dee", SOLVE_STEP_TWO);
  await room.ok("grade", "2", "--pod", "dee");
  slow.kill("SIGCONT");
  expect((await slow).exitCode).toBe(1);
  expect((await room.row("dee")).steps[1].status).toBe("pass");
  expect(await room.history("dee")).toMatchObject([
    { verdicts: [{ status: "fail" }] },
    { verdicts: [{ status: "pass" }] },
  ]);
  expect((await room.grades("--counts", "last", "--no-grade")).totals.dee).toBe(1);
});

test("points and given steps stay with their step when it is moved", async () => {
  const exercise = logsExercise();
  const room = await enrolledClass("id\nann\ncy\n", "--exercise", exercise);
  await room.ok("class", "reset", "ann", "--to", "2", "--yes");
  await room.work("cy", SOLVE_STEP_ONE);
  await room.run(["class", "grade"]);
  editSteps(exercise, (steps) => steps.map((step, index) => ({ id: index + 1, ...step })).reverse());
  expect(await room.ok("class", "publish", "--yes")).toContain('Step 1, "Name the causes", was step 2.');
  expect((await room.row("cy")).steps).toMatchObject([
    { id: "2", points: 0 },
    { id: "1", points: 1 },
  ]);
  expect((await room.row("ann")).steps).toMatchObject([{ given: false }, { given: true }]);
});

test("a pod that is too large is named, and holds a purge open, in which a login brings no pod back", async () => {
  const room = await servedClass("id\ncy\ndee\neve\n");
  const file = join(room.home, "all.tgz");
  const exportWorkspaces = async () =>
    (await room.run(["class", "export", "--format", "workspaces", "--output", file])).stderr;
  await room.work("cy", SOLVE_STEP_ONE);
  await room.ok("class", "reset", "cy", "--yes");
  await room.as("dee", `${SOLVE_STEP_TWO}; lab grade; truncate -s 50M hoard.bin`);
  const grades = await room.grades();
  expect(grades).toMatchObject({ totals: { cy: 1, dee: 1 }, stderr: "", exitCode: 0 });
  expect(await exportWorkspaces()).toMatch(/dee: .*hoard\.bin/);
  expect(await textIn(file, "./LEFT OUT.txt")).toContain("dee/hoard.bin");

  // A file that would fit by itself may be work.
  await room.work("eve", "truncate -s 15M one.bin two.bin three.bin");
  expect((await room.grades()).stderr).toMatch(/^lab: eve: .*stale.*\.bin/);

  await room.work("eve", `rm *.bin; ${SOLVE_BOTH}`);
  await room.work("cy", SOLVE_STEP_TWO);
  await room.work("dee", "touch more");
  expect(await room.run(["class", "down", "--purge", "--no-grade", "--yes"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/cy: .*stale[\s\S]*eve: .*stale[\s\S]*dee: .*too large/),
  });
  expect((await room.as("eve", "true")).stderr).toContain("being ended");
  expect(await room.containers()).toHaveLength(1);
  let purged = false;
  const purging = room.ok("class", "down", "--purge", "--no-grade", "--skip-large", "--yes").finally(() => {
    purged = true;
  });
  while (!purged) await room.as("dee", "true");
  await purging;
  expect(await room.containers()).toEqual([]);

  // The purged class is graded from its snapshots.
  expect((await room.json("grade", "--pod", "eve")).passed).toBe(2);
  expect(await room.grades("--no-grade")).toMatchObject({ totals: { cy: 1, eve: 2 }, named: ["cy", "dee"] });
  expect(await room.grades()).toMatchObject({ totals: { cy: 2, dee: 1, eve: 2 }, stderr: "" });
  expect((await room.grades("--counts", "last")).totals).toEqual({ cy: 1, dee: 1, eve: 2 });
  expect((await room.run(["class", "grade", "eve"])).exitCode).toBe(0);
  expect(await exportWorkspaces()).toMatch(/dee: .*hoard\.bin/);
  expect(await room.containers()).toEqual([]);
});

test("a purge grades what was never checked, and the next class starts from nothing", async () => {
  const room = await enrolledClass("id\nbo\n");
  await room.work("bo", SOLVE_STEP_ONE);
  await room.ok("class", "down", "--purge", "--yes");
  expect(await room.history("bo")).toMatchObject([{ cause: "purge", points: 1 }]);
  await room.enrol("id\nbo\n");
  expect((await room.row("bo")).points).toBe(0);
});

test("an export tries once more what a limit decided, and only once", async () => {
  const room = await enrolledClass("id\nbo\n", "--exercise", logsExercise({ runs: true }));
  await room.work("bo", `${SOLVE_BOTH}; echo yes > causes.sh`);
  await room.run(["grade", "--pod", "bo"]);
  expect(await room.grades("--no-grade")).toMatchObject({ totals: { bo: 1 }, named: ["bo"] });
  for (const _ of [1, 2]) expect(await room.grades()).toMatchObject({ totals: { bo: 1 }, stderr: "" });
  expect((await room.history("bo")).map(({ cause }) => cause)).toEqual(["grade", "export"]);
});
