import fc from "fast-check";
import { expect, test } from "vitest";
import { isReadingDue, snapshotsBehindPoints, ungradedWork } from "#lab/scoring/outstanding.js";
import { score } from "#lab/scoring/score.js";
import { DUE, hoursLate, policyOf, recordsOf, reset, STEP_IDS, work } from "#support/records.js";

const periods = [
  { end: DUE, share: 1 },
  { end: hoursLate(10), share: 0.5 },
];
const GRADING = { v: "first", lessons: "first", strict: "second" };
const rulesOf = (version) => ({ grading: GRADING[version], steps: STEP_IDS.map((id) => ({ id })) });
const ungraded = (works, adjustments) =>
  ungradedWork(recordsOf(works, adjustments), policyOf({ periods, rulesOf })).map(({ reading }) => reading.snapshot);

test("a reading is due once a deadline lies between the last one and now", () => {
  const isDue = (last, now) => isReadingDue(work(last).reading, periods, hoursLate(now));
  expect([isDue(-2, -1), isDue(-2, 0), isDue(-2, 1), isDue(1, 9), isDue(1, 11), isDue(11, 99)]).toEqual([
    false,
    false,
    true,
    false,
    true,
    false,
  ]);
});

test("the work of each deadline, of now, and from before a reset needs a grade, and no other", () => {
  expect(ungraded([work(-5), work(-4), reset(-3), work(-2), work(-1), work(1), work(2), work(20), work(21)])).toEqual([
    "-4",
    "-1",
    "2",
    "21",
  ]);
  expect(ungraded([work(-1, "", { by: "reset" })])).toEqual([]);
});

test("work is graded once every step has a verdict of that content, which was not given", () => {
  const again = (hours, marks, more) => work(hours, marks, { digest: "same", snapshot: "1", ...more });
  expect(ungraded([again(-3, "P  ")])).toEqual(["1"]);
  expect(ungraded([again(-3, "P  "), again(-2, " FF")])).toEqual([]);
  expect(ungraded([again(-3, "PFF"), work(-2, "F  "), again(-1)])).toEqual([]);
  expect(ungraded([again(-3, "GFF"), again(-2, "", { by: "restore" })])).toEqual(["1"]);
  expect(ungraded([again(-3, "PFF"), again(-2, "", { digest: "delivered", by: "delivery" })])).toEqual([]);
});

test("work that is read under other checks is graded again, but not for other lessons, nor after a regrade by them", () => {
  const works = (version) => [work(-3, "PFF"), work(-2, "", { digest: "d-3", version })];
  expect([ungraded(works("lessons")), ungraded(works("strict"))]).toEqual([[], ["-2"]]);
  expect(ungraded(works("strict"), [{ kind: "regrade", through: 0, version: "v", at: DUE }])).toEqual([]);
});

test("behind the points are the snapshots that first earned them, and the latest", () => {
  const works = ["PFF", "PFF", "PPF", "GGF", "FFF", "PFF"].map((marks, index) => work(index + 1, marks));
  expect([...snapshotsBehindPoints(recordsOf(works), policyOf())]).toEqual(["1", "3", "6"]);
});

test("every point, in each period and by either counting, has a protected snapshot that earns it", () => {
  const histories = fc
    .array(fc.stringMatching(/^[PGF]{3}$/), { maxLength: 12 })
    .map((all) => all.map((marks, index) => work(2 * index - 9, marks)));
  fc.assert(
    fc.property(histories, fc.constantFrom("best", "last"), (works, counts) => {
      const [records, policy] = [recordsOf(works), policyOf({ counts, periods })];
      const kept = snapshotsBehindPoints(records, policy);
      const submissions = records.submissions.filter(({ snapshot }) => kept.has(snapshot));
      expect(score({ ...records, submissions }, policy).stepPoints).toEqual(score(records, policy).stepPoints);
    }),
    { seed: 1 },
  );
});
