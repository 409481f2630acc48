import { expect, test } from "vitest";
import { standingOf } from "#lab/grading/standing.js";
import { everyAttempt } from "#lab/model/attempt.js";
import { Course } from "#lab/model/course.js";
import { GRADES_CSV, printed, withFirstRelease } from "#support/first-release.js";
import { newState } from "#support/state.js";

test("its class exports the same points and results, each as one submission", async () => {
  const lab = withFirstRelease(newState());
  expect(await lab.ok("class", "export", "--no-grade")).toBe(GRADES_CSV);
  expect(await lab.json("class", "export", "--no-grade")).toMatchObject(JSON.parse(printed("grades.json")));
  expect((await lab.json("class", "history", "bo")).submissions).toMatchObject([{ cause: "import", points: 1 }]);
});

test("a pod outside the class has its results and snapshots", async () => {
  const lab = withFirstRelease(newState());
  expect(await lab.json("steps")).toMatchObject({ ...JSON.parse(printed("steps.json")), points: 1 });
  const [{ givenThrough: _count, format: _format, ...stored }] = JSON.parse(printed("snapshots.json")).snapshots;
  expect((await lab.json("snapshots")).snapshots).toMatchObject([{ ...stored, given: [] }]);
  const [caughtUp] = (await lab.json("snapshots", "--pod", "bo")).snapshots;
  expect(caughtUp.given).toEqual(["1"]);
  expect(caughtUp).not.toHaveProperty("givenThrough");
});

test("a snapshot from after a result that names no work is not taken for a change", () => {
  const attempts = everyAttempt(new Course(withFirstRelease(newState()).openApp()));
  expect(attempts.map((attempt) => standingOf(attempt).changedAt)).toEqual(attempts.map(() => undefined));
});
