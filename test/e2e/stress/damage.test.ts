import { copyFileSync, existsSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { releaseAllLinks } from "#lab/server/agent/control.js";
import { enrolledClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { courseWith, exerciseWith, logsExercise, SOLVE_STEP_ONE } from "#support/exercises.js";
import { agentPids, newPod } from "#support/lab.js";
import { expectRefusal } from "#support/refusal.js";

const cutInHalf = (file) => truncateSync(file, Math.floor(statSync(file).size / 2));

async function damageablePod() {
  const lab = await newPod();
  const [file, copy] = [join(lab.home, "own.db"), join(lab.home, "own.db.copy")];
  // The agent may have done a grade. It copies the database a second later, or as it ends.
  const endAgent = () => eventually(() => releaseAllLinks().then(() => agentPids(lab.home))).toEqual([]);
  return {
    lab,
    stored: (path) => join(lab.home, "pods/default", path),
    /** Resolves to the snapshot that the grade takes. */
    async graded(script) {
      await lab.sh(script);
      await lab.run(["grade"]);
      return (await lab.json("snapshots")).snapshots[0];
    },
    file,
    copy,
    endAgent,
    /** Resolves to what damages own.db, and leaves it the copy that it has now. */
    async outdateCopy() {
      await endAgent();
      copyFileSync(copy, `${copy}.old`);
      return async () => {
        await endAgent();
        copyFileSync(`${copy}.old`, copy);
        cutInHalf(file);
      };
    },
    /** What each snapshot holds in notes.txt, newest first. */
    async notes() {
      const found = [];
      for (const { id } of (await lab.json("snapshots")).snapshots)
        found.push((await lab.exported("--snapshot", id)).get("notes.txt")?.data.toString().trim());
      return found;
    },
    diagnosis: async (name) => (await lab.json("doctor")).checks.find((check) => check.name === name),
  };
}

test("a reset does not trust a stored archive that was cut", async () => {
  const { lab, stored, graded, diagnosis } = await damageablePod();
  const archive = stored(`snapshots/${(await graded("echo mine > notes.txt")).digest}.tar.gz`);
  cutInHalf(archive);
  expect(await diagnosis("snapshots")).toMatchObject({
    ok: false,
    detail: expect.stringContaining(archive),
    fix: expect.any(String),
  });
  await lab.ok("reset", "--yes");
  await lab.ok("restore", "--yes");
  expect(await lab.sh("cat notes.txt")).toBe("mine");
  expect(await diagnosis("snapshots")).toMatchObject({ ok: true });
});

test("a damaged snapshot is refused before anything is changed, and the doctor sets it aside", async () => {
  const { lab, stored, graded } = await damageablePod();
  const { id, digest } = await graded("echo first > notes.txt");
  await lab.sh("echo second > notes.txt");
  cutInHalf(stored(`snapshots/${digest}.tar.gz`));
  expect(await lab.run(["restore", id, "--yes"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("is damaged"),
  });
  expect(await lab.sh("cat notes.txt")).toBe("second");
  await lab.ok("doctor", "--repair");
  expect(existsSync(stored(`snapshots/damaged-${digest}.tar.gz`))).toBe(true);
  expect(Number((await graded("true")).id)).toBe(Number(id) + 1);
});

test("a cut own.db comes back from its copy, with the pod's exercise, snapshots, points and given steps", async () => {
  const { lab, file, graded, endAgent, diagnosis } = await damageablePod();
  await graded(`${SOLVE_STEP_ONE}; echo first > notes.txt`);
  await lab.ok("reset", "--to", "2", "--yes");
  await graded("echo second > notes.txt");
  const before = [await lab.json("status"), await lab.json("snapshots")];
  await endAgent();
  // A new one has the database open during the repair.
  await lab.sh("lab steps");
  cutInHalf(file);
  for (const command of [["grade"], ["up"], ["reset", "--yes"]])
    expectRefusal(await lab.run(command), 3, ["own.db is damaged", "lab doctor --repair"]);
  expect(await diagnosis("records")).toMatchObject({ ok: false, detail: expect.stringContaining("own.db") });
  expect(await lab.ok("doctor", "--repair")).toContain("own.db is back");
  await lab.ok("up");
  expect([await lab.json("status"), await lab.json("snapshots")]).toEqual(before);
  expect(await lab.json("grade")).toMatchObject({ exercise: "logs", steps: [{ status: "pass", given: true }, {}] });
  expect((await lab.ssh("cat logs/notes.txt; lab steps")).stdout).toMatch(/^second\n.*given, not earned/s);
  await lab.ok("doctor");
});

test("an outdated copy loses neither the last snapshots nor the work in a pod that it takes for purged", async () => {
  const { lab, graded, outdateCopy, notes } = await damageablePod();
  await graded("echo first > notes.txt");
  await lab.ok("down", "--purge", "--yes");
  const damage = await outdateCopy();
  await lab.ok("up");
  await graded("echo second > notes.txt");
  await graded("echo third > notes.txt");
  await lab.sh("echo unsaved > notes.txt");
  await damage();
  await lab.ok("doctor", "--repair");
  await lab.ok("up");
  expect(await lab.sh("cat notes.txt")).toBe("unsaved");
  expect(await notes()).toEqual(["third", "second", "first"]);
  await lab.ok("restore", "--yes");
  expect(await lab.sh("cat notes.txt")).toBe("third");
});

test("a copy from when the pod held another exercise loses no work", async () => {
  const { lab, graded, outdateCopy, notes } = await damageablePod();
  const other = exerciseWith({ name: "other", steps: [{ work: ["a"], checks: [{ kind: "file", path: "a" }] }] });
  await graded("echo first > notes.txt");
  const damage = await outdateCopy();
  await lab.ok("down", "--purge", "--yes");
  await lab.ok("up", other);
  await graded("echo second > notes.txt");
  await damage();
  await lab.ok("doctor", "--repair");
  expectRefusal(await lab.run(["up"]), 2, ["the exercise other"]);
  await lab.ok("up", other);
  expect(await lab.sh("cat notes.txt")).toBe("second");
  expect(await notes()).toEqual(["second", "first"]);
});

test.for([
  ["has no copy", (copy) => rmSync(copy)],
  ["has a damaged copy", (copy) => writeFileSync(copy, "rubbish".repeat(1000))],
])("when own.db %s, the workspace and every snapshot are found again", async ([, spoil]) => {
  const { lab, file, copy, graded, endAgent, notes } = await damageablePod();
  await graded("echo first > notes.txt");
  await graded("echo second > notes.txt");
  await lab.sh("echo unsaved > notes.txt");
  const { ssh } = await lab.json("status");
  await endAgent();
  spoil(copy);
  cutInHalf(file);
  expectRefusal(await lab.run(["grade"]), 3, ["own.db is damaged", "lab doctor --repair"]);
  expect(await lab.ok("doctor", "--repair")).toMatch(/own\.db .* is new.*record is lost/s);
  for (const named of [[], ["ansplug"]]) expectRefusal(await lab.run(["up", ...named]), 2, ["the exercise logs"]);
  await lab.ok("up", lab.exercise);
  expect((await lab.json("status")).ssh).toBe(ssh);
  expect((await lab.ssh("cat logs/notes.txt")).stdout).toBe("unsaved");
  expect(await notes()).toEqual(["second", "first"]);
  await lab.ok("doctor");
});

test("damage to class.db or own.db leaves the other's pods alone, and the class comes back with every point", async () => {
  const room = await enrolledClass("id\nann\n");
  const expectToWork = async (...pod) => {
    await room.sh(SOLVE_STEP_ONE, ...pod);
    await room.ok("grade", "1", ...pod);
    await room.ok("reset", "--yes", ...pod);
    await room.ok("restore", "--yes", ...pod);
    expect(await room.sh("cat count.txt", ...pod)).toBe("3");
  };
  await room.up(logsExercise(), "--pod", "mine");
  cutInHalf(join(room.home, "own.db"));
  await expectToWork("--pod", "ann");
  expect((await room.row("ann")).points).toBe(1);
  expect(await room.ok("doctor", "--repair", "--pod", "mine")).toContain("own.db is back");

  cutInHalf(join(room.home, "class.db"));
  for (const command of ["class status", "grade --pod ann"])
    expectRefusal(await room.run(command.split(" ")), 3, ["class.db is damaged", "lab doctor --repair"]);
  await expectToWork("--pod", "mine");
  expect(await room.ok("doctor", "--repair", "--pod", "mine")).toContain("class.db is back");
  expect((await room.row("ann")).points).toBe(1);
  expect(await room.work("ann", "cat count.txt")).toBe("3");
});

test.for([
  ["class", () => ["--exercise", logsExercise()]],
  ["course", () => ["--course", courseWith([logsExercise()])]],
])("when class.db has no copy, the %s is made again with every workspace and snapshot", async ([, syllabus]) => {
  const flags = syllabus();
  const room = await enrolledClass("id\nann\n", ...flags);
  await room.work("ann", "echo first > notes.txt");
  await room.run(["grade", "--pod", "ann"]);
  await room.work("ann", SOLVE_STEP_ONE);
  rmSync(join(room.home, "class.db.copy"));
  cutInHalf(join(room.home, "class.db"));
  expectRefusal(await room.run(["class", "status"]), 3, ["class.db is damaged", "backup", "lab doctor --repair"]);
  const { checks } = await room.json("doctor", "--repair");
  expect(checks[0].detail).toMatch(/class\.db had no copy.*class\.db\.damaged-.*records are lost.*`lab class up`/);

  expect(await room.enrol("id\nann\n", ...flags)).toMatchObject({ exitCode: 0 });
  expect(await room.work("ann", "cat count.txt")).toBe("3");
  expect((await room.json("snapshots", "--pod", "ann")).snapshots).toHaveLength(1);
  expect((await room.grades("--exercise", "logs")).totals).toEqual({ ann: 1 });
  await room.ok("restore", "1", "--yes", "--pod", "ann");
  expect(await room.work("ann", "cat *.txt")).toBe("first");
});
