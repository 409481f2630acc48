// A class runs a published version of its exercise, and never the folder.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { enrolledClass, servedClass } from "#support/class.js";
import { editSteps, editsSeen, logsExercise, SOLVE_BOTH, SOLVE_STEP_ONE } from "#support/exercises.js";
import { rewrite } from "#support/folders.js";
import { expectRefusal } from "#support/refusal.js";

const ROSTER = "id\nann\n";
const reading = (path, text) => [{ kind: "file", path, contains: [text] }];

test("an edit that is broken, fails its solution, passes the scaffold or confuses its steps never serves", async () => {
  const folder = logsExercise();
  const room = await servedClass(ROSTER, "--exercise", folder);
  await room.as("ann", SOLVE_STEP_ONE);
  const refused = [
    [([first, second]) => [{ ...first, wrok: [] }, second], "Did you mean `work`?"],
    [([first, second]) => [{ ...first, checks: reading("count.txt", "4") }, second], "the solution fails step 1"],
    [([first, second]) => [first, { ...second, checks: reading("logs/app.log", "E") }], "the scaffold passes step 2"],
    [([first, second]) => [second, first], "Give each step an `id`"],
    [
      ([first, second]) => [first, { ...second, title: "Other", checks: reading("causes.sh", "sed") }],
      "Give each step an `id`",
    ],
  ];
  for (const [change, cause] of refused) {
    let published: unknown;
    editSteps(folder, (steps) => {
      published = steps;
      return change(steps);
    });
    for (const command of ["publish", "regrade"])
      expectRefusal(await room.run(["class", command, "--yes"]), 2, [cause]);
    // A newcomer is not kept out by it.
    expect(await room.enrol(ROSTER), cause).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining("1 of 1 pods are up"),
      stderr: expect.stringMatching(/logs stays as it was published: .*exercise\.yaml/),
    });
    const { steps } = JSON.parse((await room.as("ann", "lab grade --format json")).stdout);
    expect(steps.map(({ status }) => status)).toEqual(["pass", "todo"]);
    editSteps(folder, () => published);
  }
  expect((await room.log()).filter(({ action }) => ["publish", "regrade"].includes(action))).toEqual([]);
  expect(await room.grades()).toMatchObject({ totals: { ann: 1 }, stderr: "" });
});

test("a class is not begun on an exercise whose scaffold passes a step", async () => {
  const room = await enrolledClass(ROSTER);
  await room.ok("class", "down", "--purge", "--yes");
  const lax = logsExercise({}, { "scaffold/causes.sh": "sort -u" });
  expectRefusal(await room.enrol(ROSTER, "--exercise", lax), 2, ["the scaffold passes step 2"]);
  expect(await room.containers()).toEqual([]);
});

test("an edit serves in the author's own pod at once, and in the class when publish or up has published it", async () => {
  const folder = logsExercise();
  const room = await servedClass(ROSTER, "--exercise", folder);
  await room.up(folder);
  const editLesson = async (text) => {
    writeFileSync(join(folder, "lessons/en/1.md"), `# Count the errors\n\n${text}\n`);
    await editsSeen();
  };
  const lesson = async () => (await room.as("ann", "lab show 1")).stdout;
  expect(await room.ok("class", "publish")).toBe("logs has not changed.");

  await editLesson("First edit.");
  expect(await room.ok("show", "1")).toContain("First edit.");
  expect(await room.ok("class", "status")).toContain("`lab class publish` publishes them.");
  expect(await room.run(["class", "publish"])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--yes") });
  expect(await room.run(["class", "publish"], { answer: "n" })).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining("Lessons, hints or messages have changed."),
    stderr: expect.stringContaining("Nothing was changed."),
  });
  expect(await lesson()).not.toContain("edit");
  expect((await room.run(["class", "publish", "--reason", "clearer"], { answer: "y" })).stdout).toMatch(
    /is published\.$/,
  );
  expect(await lesson()).toContain("First edit.");
  expect(await room.ok("class", "status")).not.toContain("publish");

  await editLesson("Second edit.");
  expect((await room.enrol(ROSTER)).stderr).toContain("Publishing logs. Lessons");
  rmSync(folder, { recursive: true });
  expectRefusal(await room.run(["class", "publish", "--yes"]), 2, ["is gone"]);
  expect(await lesson()).toContain("Second edit.");
  expect((await room.log()).filter(({ action }) => action === "publish")).toMatchObject([{ reason: "clearer" }, {}]);
});

test("a step that replaces another inherits no points, and an override is never over the maximum", async () => {
  const folder = logsExercise();
  editSteps(folder, (steps) => steps.map((step, index) => ({ id: `old-${index + 1}`, points: 5, ...step })));
  const room = await enrolledClass("id\nann\nbob\n", "--exercise", folder);
  await room.work("ann", SOLVE_BOTH);
  await room.ok("grade", "--pod", "ann");
  await room.ok("class", "override", "bob", "--points", "10", "--reason", "shown in person");

  writeFileSync(join(folder, "solution/2/warnings.txt"), "none\n");
  const checks = reading("warnings.txt", "none");
  const other = { id: "warnings", title: "Warnings", points: 3, work: ["warnings.txt"], checks };
  editSteps(folder, ([first]) => [{ ...first, points: 2 }, other]);
  const shown = await room.ok("class", "publish", "--yes");
  expect(shown).toMatch(/is worth 2 in place of 5\.\n.*"Warnings", is new\.\n.*"Name the causes", is removed/);
  expect(shown).toMatch(/ann +10 +2 +step 1: 5 → 2, a removed step: 5 → 0\nbob +10 +5 \(overridden\)/);
  expect(await room.json("steps", "--pod", "ann")).toMatchObject({
    steps: [{ points: 2, possible: 2 }, { points: 0 }],
  });
  expect(await room.ok("class", "export")).toBe("id,name,step 1,step 2,total,overridden\nann,,2,0,2,\nbob,,0,0,5,yes");
  expect((await room.json("class", "export")).learners[1]).toMatchObject({ points: 5, possible: 5, overridden: true });
  expect(await room.ok("class", "export", "--format", "canvas")).toMatch(/Possible,+5\n.*,2\nbob,.*,5$/);
});

test("the points of a lax check end with the regrade, however many snapshots have come since", async () => {
  const folder = logsExercise();
  const room = await enrolledClass(ROSTER, "--exercise", folder);
  const gradeWith = async (script) => {
    await room.work("ann", script);
    await room.run(["grade", "--pod", "ann"]);
  };
  await gradeWith("echo 'sort -u' > causes.sh");
  await gradeWith("echo '# sort -u' > causes.sh; head -c 36M /dev/urandom > large.bin");
  // Together these are over what a pod's snapshots may take up.
  for (let count = 0; count < 2; count++) await gradeWith("echo > causes.sh; head -c 36M /dev/urandom > large.bin");
  await gradeWith("head -c 36M /dev/urandom > large.bin");
  expect((await room.json("snapshots", "--pod", "ann")).snapshots.map(({ id }) => id)).toEqual(["5", "4", "3", "1"]);

  rewrite(join(folder, "exercise.yaml"), (text) => text.replace("- sort -u", "- sed"));
  expect(await room.ok("class", "publish", "--yes")).toContain("Their points stand until `lab class regrade`.");
  expect((await room.row("ann")).points).toBe(1);
  expect(await room.ok("class", "regrade", "--yes")).toContain("1 submission whose snapshot is no longer kept");
  expect(await room.grades()).toMatchObject({ totals: { ann: 0 }, stderr: "" });
});
