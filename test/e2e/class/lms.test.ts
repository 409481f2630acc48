// What an LMS does to pods, and a server that is really killed. The rest is in test/unit/lab/app/lti/.
import { expect, test } from "vitest";
import { newClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { courseWith, editSteps, logsExercise, SOLVE_BOTH } from "#support/exercises.js";
import { learnersNamed, syncedLmsFor } from "#support/lms-class.js";

async function linkedClass(exercise = logsExercise()) {
  const room = await newClass();
  await room.ok("class", "up", "--course", courseWith([exercise]));
  await room.serve();
  const linked = await syncedLmsFor(room, learnersNamed("ann", "bob"));
  linked.lms.addLineItem({ resourceId: "logs", label: "Logs", scoreMaximum: 10 });
  return { ...linked, pointsOf: (user) => eventually(() => linked.lms.scoreOf(user, "logs")?.scoreGiven) };
}

test("a grade in the pod is sent, and so is a regrade", async () => {
  const exercise = logsExercise();
  const { room, lms, pointsOf } = await linkedClass(exercise);
  await room.handOut();
  await room.as("ann", `${SOLVE_BOTH}; lab grade`);
  await pointsOf("ann").toBe(2);
  editSteps(exercise, ([first, second]) => [{ ...first, points: 4 }, second]);
  await room.ok("class", "regrade", "--yes");
  await pointsOf("ann").toBe(5);
  expect(lms.scoreOf("ann", "logs")).toMatchObject({ scoreMaximum: 5, activityProgress: "Completed" });
});

test("a score that is held up on its way does not replace the newer one, even across a kill", async () => {
  const { room, lms, platform, pointsOf } = await linkedClass();
  const override = (points) => room.ok("class", "override", "bob", "--points", points, "--reason", "a test");
  let release: (() => void) | undefined;
  let hasArrived = false;
  lms.intercept = async ({ req }) => {
    if (!req.path.endsWith("/scores") || release) return undefined;
    await req.json();
    await new Promise((resolve) => {
      release = resolve;
    });
    hasArrived = true;
    return undefined;
  };
  await override("1");
  await eventually(() => release).toBeDefined();
  await override("2");
  await room.stop("SIGKILL");
  await room.serve();
  await pointsOf("bob").toBe(2);
  release();
  await eventually(() => hasArrived).toBe(true);
  await eventually(async () => (await platform()).unsent).toEqual([]);
  expect(lms.scoreOf("bob", "logs").scoreGiven).toBe(2);
});

test("someone who leaves the LMS's course loses their pod, and gets their work back with their place", async () => {
  const { room, lms, launch, sync } = await linkedClass();
  const asAnn = async (command) => {
    await launch("ann");
    await room.handOut();
    return room.as("ann", command);
  };
  await asAnn("echo ungraded > /root/logs/notes.txt");
  expect(await room.containers()).toHaveLength(1);
  lms.people.ann.unlisted = true;
  await sync();
  await eventually(room.containers).toEqual([]);
  lms.people.ann.unlisted = false;
  expect((await asAnn("cat /root/logs/notes.txt")).stdout).toBe("ungraded");
});
