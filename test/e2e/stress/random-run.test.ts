import fc from "fast-check";
import { expect, test } from "vitest";
import { enrolledClass } from "#support/class.js";
import { crashingAt } from "#support/crashing.js";
import { SOLVE_STEP_ONE, SOLVE_STEP_TWO } from "#support/exercises.js";

const ACTIONS_PER_RUN = 24;

const EDITS = {
  solveOne: SOLVE_STEP_ONE,
  solveTwo: SOLVE_STEP_TWO,
  breakOne: "echo 'echo 0' > count.sh",
  breakTwo: "echo 'echo wrong' > causes.sh",
};
const COMMANDS = {
  grade: ["grade"],
  gradeOne: ["grade", "1"],
  reset: ["reset", "--yes"],
  catchUp: ["reset", "--to", "2", "--yes"],
  restore: ["restore", "--yes"],
};
const actions = fc.record({
  edit: fc.constantFrom(undefined, ...Object.keys(EDITS)),
  command: fc.constantFrom(...Object.keys(COMMANDS)),
  killAt: fc.constantFrom(0, 0, 0, 0, 1, 2, 3, 4, 5, 6),
});

test("edits, grades, resets, catch-ups, restores and kill -9 cost no point and no file", async () => {
  const [id, seed] = ["ann", Number(process.env.LAB_TEST_SEED ?? 1)];
  const room = await enrolledClass("id\nann\n");
  const pod = ["--pod", id];
  const plan = fc.sample(actions, { seed, numRuns: ACTIONS_PER_RUN });
  const written = [];
  let [points, kills] = [[0, 0], 0];
  // What the learner's own work has solved. Nothing else may ever earn a point.
  const deserved = [0, 0];

  for (const [index, { edit, command, killAt }] of plan.entries()) {
    const story = JSON.stringify(plan.slice(0, index + 1));
    if (edit) {
      written.push(`note-${index}`);
      await room.sh(`${EDITS[edit]}; echo ${index} > note-${index}`, ...pod);
      if (edit === "solveOne" && !(await room.row(id)).steps[0].given) deserved[0] = 1;
      if (edit === "solveTwo") deserved[1] = 1;
    }
    const words = [...COMMANDS[command], ...pod];
    const { signal, exitCode, stderr } = await (killAt ? room.spawn(words, crashingAt(killAt)) : room.run(words));
    if (signal) {
      kills++;
      await room.ok("up", ...pod);
    } else if (exitCode > 1) expect(stderr, story).toContain("nothing to bring back");

    const now = (await room.row(id)).steps.map((step) => step.points);
    expect(
      now.every((each, step) => each >= points[step] && each <= deserved[step]),
      `${points} became ${now}: ${story}`,
    ).toBe(true);
    points = now;
    const saved = await room.saved(id);
    const inPod = (await room.sh("ls", ...pod)).split("\n");
    expect(
      written.filter((name) => !inPod.includes(name) && !saved.some((workspace) => workspace.has(name))),
      story,
    ).toEqual([]);
  }
  const { steps, stale } = (await room.json("class", "export")).learners.find((learner) => learner.id === id);
  expect(stale).toBeUndefined();
  expect(steps.every((step, index) => step.points >= points[index] && step.points <= deserved[index])).toBe(true);
  expect({ killed: kills > 0, earned: steps.some((step) => step.points) }).toEqual({ killed: true, earned: true });
});
