import { existsSync, renameSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { enrolledClass } from "#support/class.js";
import { logsExercise, SOLVE_STEP_ONE } from "#support/exercises.js";
import { newLab, newPod } from "#support/lab.js";

const cutInHalf = (file) => truncateSync(file, Math.floor(statSync(file).size / 2));

async function damageablePod() {
  const lab = await newPod();
  return {
    lab,
    stored: (path) => join(lab.home, "pods/default", path),
    /** Resolves to the snapshot that the grade takes. */
    async graded(script) {
      await lab.sh(script);
      await lab.run(["grade"]);
      return (await lab.json("snapshots")).snapshots[0];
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

test("an emptied description stops nothing, with its copy or without", async () => {
  const { lab, stored, graded, diagnosis } = await damageablePod();
  await graded(`${SOLVE_STEP_ONE}; echo first > notes.txt`);
  const { id, digest } = await graded("echo second > notes.txt");
  for (const name of ["snapshots/1.json", `snapshots/${id}.json`, `snapshots/${id}.json.copy`, "hints.json"])
    writeFileSync(stored(name), "");
  await lab.sh("echo third > notes.txt");
  await lab.ok("grade", "1");
  await lab.ok("hint");
  await lab.ok("reset", "--yes");
  await lab.ok("restore", "1", "--yes");
  expect(await lab.sh("cat notes.txt")).toBe("first");
  expect(existsSync(stored(`snapshots/${digest}.tar.gz`))).toBe(true);
  expect((await diagnosis("snapshots")).detail).toMatch(new RegExp(`/${id}\\.json and .*/1\\.json`));
  await lab.ok("doctor", "--repair");
  await lab.ok("doctor");
});

test("a pod keeps its exercise and its given steps when its record is damaged, moved away or lost with its copy", async () => {
  const [lab, exercise, pod] = [newLab(), logsExercise(), ["--pod", "given"]];
  const record = join(lab.home, "pods/given/pod.json");
  await lab.up(exercise, ...pod);
  const expectUnchanged = async () => {
    expect(await lab.json("grade", ...pod)).toMatchObject({
      exercise: "logs",
      steps: [{ status: "pass", given: true }, {}],
    });
    expect((await lab.json("status", ...pod)).points).toBe(0);
  };
  await lab.ok("reset", "--to", "2", "--yes", ...pod);
  cutInHalf(record);
  await expectUnchanged();
  expect((await lab.json("doctor")).checks.find(({ name }) => name === "records")).toMatchObject({
    ok: false,
    detail: expect.stringContaining(record),
  });
  renameSync(record, `${record}.moved`);
  await lab.ok("up", ...pod);
  await expectUnchanged();

  for (const file of [record, `${record}.copy`]) writeFileSync(file, "{");
  expect(await lab.run(["grade", ...pod])).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("lab up --pod given"),
  });
  for (const named of [[], ["ansplug"]])
    expect(await lab.run(["up", ...named, ...pod])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("the exercise logs"),
    });
  await lab.ok("up", exercise, ...pod);
  await expectUnchanged();
});

test("a cut class.db stops no pod, and comes back from its copy with every point", async () => {
  const room = await enrolledClass("id\nann\n");
  await room.up(logsExercise());
  await room.work("ann", SOLVE_STEP_ONE);
  await room.ok("grade", "1", "--pod", "ann");
  cutInHalf(join(room.home, "class.db"));
  expect(await room.run(["class", "status"])).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("lab doctor --repair"),
  });
  expect((await room.json("grade")).exercise).toBe("logs");
  expect(await room.run(["grade", "1", "--pod", "ann"])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("not recorded"),
  });
  await room.ok("reset", "--pod", "ann", "--yes");
  await room.ok("restore", "--pod", "ann", "--yes");
  expect(await room.work("ann", "cat count.txt")).toBe("3");
  expect(await room.ok("doctor", "--repair")).toContain("class.db is back");
  expect((await room.row("ann")).points).toBe(1);
});
