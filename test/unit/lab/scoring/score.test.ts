import fc from "fast-check";
import { expect, test } from "vitest";
import { periodsOf } from "#lab/scoring/periods.js";
import { score, weightedTotal } from "#lab/scoring/score.js";

const STEPS = ["a", "b", "c"];
const HOUR_MS = 3_600_000;
const DUE = "2027-04-19T12:00:00.000Z";
const hoursLate = (hours) => new Date(Date.parse(DUE) + hours * HOUR_MS).toISOString();
const LATE = periodsOf({ due: DUE, late: { percentPerDay: 10, until: hoursLate(60) } }, "UTC");

const work = (hours, marks) => ({
  takenAt: hoursLate(hours),
  digest: marks,
  verdicts: [...marks].map((mark, index) => ({ id: STEPS[index], status: mark === "P" ? "pass" : "fail" })),
});
const scored = (submissions, { counts = "best", periods = LATE, adjustments = [], origin } = {}) =>
  score(submissions, adjustments, { steps: STEPS.map((id) => ({ id, points: 1 })), counts, periods }, origin);

test("each started day costs its percentage, on the points gained late alone", () => {
  expect(scored([work(0, "PFF"), work(1 / HOUR_MS, "PPF"), work(24.01, "PPP")])).toEqual({
    stepPoints: [1, 0.9, 0.8],
    points: 2.7,
    possible: 3,
    latePenalty: 0.3,
    overridden: false,
  });
  expect(scored([work(24, "PFF"), work(60, "FPF"), work(60.01, "PPP")]).stepPoints).toEqual([0.9, 0.7, 0]);
});

test("with no `late` nothing counts after the due time, and with no `until` it counts while it is worth something", () => {
  expect(scored([work(-1, "PFF"), work(0.01, "PPP")], { periods: periodsOf({ due: DUE }, "UTC") }).points).toBe(1);
  const shares = periodsOf({ due: DUE, late: { percentPerDay: 30 } }, "UTC").map(({ share }) => share);
  expect(shares).toEqual([1, 0.7, 0.4, 0.1]);
});

test("a day late ends at the same time on the clock, across a clock change", () => {
  const ends = (due) => periodsOf({ due, late: { percentPerDay: 40 } }, "Europe/Berlin").map(({ end }) => end);
  expect(ends("2027-03-27T22:59:00.000Z")[1]).toBe("2027-03-28T21:59:00.000Z");
  expect(ends("2027-10-30T21:59:00.000Z")[1]).toBe("2027-10-31T22:59:00.000Z");
});

test("under `last`, the last work in time counts, and neither practice nor a later reset takes from it", () => {
  const submissions = [work(-2, "PPF"), work(-1, "PFF"), work(1, "FFP"), work(100, "FFF")];
  expect(scored(submissions, { counts: "last" }).stepPoints).toEqual([1, 0, 0.9]);
  const reset = (hours) => ({ counts: "last", origin: { by: "reset", at: hoursLate(hours) } });
  expect(scored(submissions, reset(70)).stepPoints).toEqual([1, 0, 0.9]);
  expect(scored(submissions, reset(-0.5)).stepPoints).toEqual([0, 0, 0.9]);
});

test("the latest override stands, also one of 0, until it is taken back", () => {
  const pointsWith = (...points) =>
    scored([work(0, "PPF")], { adjustments: points.map((each) => ({ kind: "override", points: each })) }).points;
  expect([pointsWith(3), pointsWith(3, 0), pointsWith(3, null)]).toEqual([3, 0, 2]);
});

test("the total weighs each exercise's share of its points", () => {
  const results = [
    { points: 4, possible: 8, weight: 2 },
    { points: 2, possible: 2, weight: 1 },
    { points: 0, possible: 5, weight: 0 },
  ];
  expect(weightedTotal(results)).toBe(66.67);
});

test("under `best`, neither more work nor more time ever lowers a step's points", () => {
  const any = fc.tuple(fc.integer({ min: -5, max: 90 }), fc.stringMatching(/^[PF]{3}$/)).map((each) => work(...each));
  const inOrder = (list) => list.toSorted((left, right) => left.takenAt.localeCompare(right.takenAt));
  fc.assert(
    fc.property(fc.array(any), any, fc.nat(100), (earlier, added, hours) => {
      const periods = periodsOf({ due: hoursLate(hours), late: { percentPerDay: 10, until: hoursLate(60) } }, "UTC");
      const before = scored(inOrder(earlier)).stepPoints;
      for (const after of [scored(inOrder([...earlier, added])), scored(inOrder(earlier), { periods })])
        expect(after.stepPoints.every((each, step) => each >= before[step])).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});
