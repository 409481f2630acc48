import fc from "fast-check";
import { expect, test } from "vitest";
import { snapshotsBehindPoints } from "#lab/scoring/outstanding.js";
import { isGraded, points, scoreOf } from "#lab/scoring/timeline.js";
import { BUDGET_BYTES, KEPT, surplus } from "#lab/workspace/retention.js";

const STEPS = ["a", "b", "c"];
const MARKS = {
  P: { status: "pass", given: false },
  G: { status: "pass", given: true },
  F: { status: "fail", given: false },
};
const at = (minute) => new Date(minute * 60_000).toISOString();

/** A mark for each step; a space for one that was not graded. */
const submission = (minute, marks, digest = `d${minute}`) => ({
  takenAt: at(minute),
  digest,
  snapshot: String(minute),
  verdicts: [...marks].flatMap((mark, index) => (mark === " " ? [] : [{ id: STEPS[index], ...MARKS[mark] }])),
});

test("a step keeps the point that it once earned, and a given step earns none", () => {
  const submissions = [submission(1, "PFF"), submission(2, "GGF"), submission(3, "F P")];
  expect(points(submissions, STEPS, "best")).toEqual([1, 0, 1]);
  expect(points(submissions, STEPS, "last")).toEqual([0, 0, 1]);
});

test("points follow a step's id, wherever the step stands", () => {
  expect(points([submission(1, "PFF")], ["new", "c", "a"], "best")).toEqual([0, 0, 1]);
});

test("the latest work is nothing after a reset, and the restored work after a restore", () => {
  const submissions = [submission(1, "PPF"), submission(2, "FFP")];
  expect(points(submissions, STEPS, "last", { by: "reset", at: at(3), digest: "d1" })).toEqual([0, 0, 0]);
  expect(points(submissions, STEPS, "last", { by: "restore", at: at(3), digest: "d1" })).toEqual([1, 1, 0]);
});

test("no further submission, at whatever time, lowers a step's points, and the last never beats the best", () => {
  const any = fc
    .tuple(fc.nat(20), fc.stringMatching(/^[PGF ]{3}$/))
    .map(([minute, marks]) => submission(minute, marks));
  const inOrder = (list) => list.toSorted((left, right) => left.takenAt.localeCompare(right.takenAt));
  fc.assert(
    fc.property(fc.array(any), any, (earlier, added) => {
      const all = inOrder([...earlier, added]);
      const [before, best, last] = [
        points(inOrder(earlier), STEPS, "best"),
        points(all, STEPS, "best"),
        points(all, STEPS, "last"),
      ];
      expect(best.every((each, index) => each >= before[index] && each >= last[index])).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("work counts as graded once every step's latest verdict, up to its time, is of that work", () => {
  const work = { digest: "mine", given: [], takenAt: at(5) };
  const inParts = [submission(1, "P  ", "mine"), submission(2, " FF", "mine")];
  expect(isGraded(inParts.slice(0, 1), STEPS, work)).toBe(false);
  expect(isGraded(inParts, STEPS, work)).toBe(true);
  expect(isGraded([...inParts, submission(3, "F  ")], STEPS, work)).toBe(false);
  expect(isGraded([...inParts, submission(6, "F  ")], STEPS, work)).toBe(true);
  expect(isGraded(inParts, STEPS, { ...work, given: ["a"] })).toBe(false);
});

test("a snapshot's score is of its own content alone", () => {
  const submissions = [submission(1, "PP ", "mine"), submission(2, "PPP")];
  expect(scoreOf(submissions, STEPS, { digest: "mine", given: [] })).toEqual({ points: 2, gradedSteps: 2 });
  expect(scoreOf(submissions, STEPS, { digest: "other", given: [] })).toEqual({ points: null, gradedSteps: 0 });
});

test("behind the points are the snapshots that first earned them, and those that earn them now", () => {
  const submissions = ["PFF", "PFF", "PPF", "GGF", "FFF", "PFF"].map((marks, index) => submission(index + 1, marks));
  expect([...snapshotsBehindPoints(submissions)].sort()).toEqual(["1", "3", "6"]);
});

/** Newest first, as the store lists them. */
const snapshotsFor = (reasons) =>
  reasons.map((reason, index) => ({ id: String(index + 1), digest: `d${index}`, reason, exercise: "x" })).reverse();
const idsOf = (snapshots) => snapshots.map(({ id }) => id);

test("grades push out neither the snapshot from before a reset nor a protected one", () => {
  const snapshots = snapshotsFor(["reset", ...Array(KEPT.grade + 3).fill("grade")]);
  expect(
    idsOf(
      surplus(
        snapshots,
        ({ id }) => id === "3",
        () => 1,
      ),
    ),
  ).toEqual(["4", "2"]);
});

test("restoring one old snapshot after another does not push out the work from before the first", () => {
  const all = snapshotsFor([...Array(KEPT.restore).fill("grade"), ...Array(KEPT.restore + 1).fill("restore")]);
  const latestWork = String(KEPT.restore + 1);
  const snapshots = all.map((each) =>
    each.id > KEPT.restore + 1 ? { ...each, digest: `d${each.id % KEPT.restore}` } : each,
  );
  const dropped = idsOf(
    surplus(
      snapshots,
      () => false,
      () => 1,
    ),
  );
  expect(dropped).toHaveLength(1);
  expect(dropped).not.toContain(latestWork);
});

test("over the byte budget, the oldest snapshots of grades go first, and protected ones cost nothing", () => {
  const snapshots = snapshotsFor(["grade", "reset", "grade", "grade", "grade"]);
  expect(
    idsOf(
      surplus(
        snapshots,
        ({ id }) => id === "1",
        () => BUDGET_BYTES / 2,
      ),
    ),
  ).toEqual(["4", "3"]);
});
