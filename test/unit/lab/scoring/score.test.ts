import fc from "fast-check";
import { expect, test } from "vitest";
import { ownPeriods, periodsOf } from "#lab/scoring/periods.js";
import { verdictsAfterRegrade } from "#lab/scoring/regrade.js";
import { score, weightedTotal } from "#lab/scoring/score.js";
import { DUE, hoursLate, policyOf, recordsOf, reset, STEP_IDS, verdictsOf, work } from "#support/records.js";

const DATES = { due: DUE, late: { percentPerDay: 10, until: hoursLate(60) } };
const SECOND = 1 / 3600;
const scored = (works, { adjustments = [], dates = DATES, ...policy } = {}) =>
  score(recordsOf(works, adjustments), policyOf({ periods: ownPeriods(dates, "UTC", adjustments), ...policy }));
const last = { counts: "last" };
const extendedTo = (...hours) =>
  hours.map((each) => ({ kind: "extension", due: each === null ? null : hoursLate(each) }));
const stepsOf = (ids, points = 1) => ids.map((id) => ({ id, points }));

test("a step keeps the point that it once earned, and a given step earns none", () => {
  const works = [work(-3, "PFF"), work(-2, "GGF"), work(-1, "G P", { given: ["a", "b"] })];
  expect(scored(works).stepPoints).toEqual([1, 0, 1]);
  expect(scored(works, last).stepPoints).toEqual([0, 0, 1]);
});

test("each started day costs its percentage, on the points gained late alone", () => {
  expect(scored([work(0, "PFF"), work(SECOND / 1000, "PPF"), work(24, "PPF"), work(24.01, "PPP")])).toEqual({
    stepPoints: [1, 0.9, 0.8],
    points: 2.7,
    possible: 3,
    latePenalty: 0.3,
    overridden: false,
  });
  expect(scored([work(24, "PFF"), work(60, "FPF"), work(60.01, "PPP")])).toMatchObject({
    stepPoints: [0.9, 0.7, 0],
    latePenalty: 1.4,
  });
});

test("with no `late` nothing counts after the due time, and with no `until` it counts while it is worth something", () => {
  expect(scored([work(-1, "PFF"), work(0.01, "PPP")], { dates: { due: DUE } })).toMatchObject({
    points: 1,
    latePenalty: 2,
  });
  const shares = periodsOf({ due: DUE, late: { percentPerDay: 30 } }, "UTC").map(({ share }) => share);
  expect(shares).toEqual([1, 0.7, 0.4, 0.1]);
});

test("a day late ends at the same time on the clock, across a clock change", () => {
  const ends = (due) => periodsOf({ due, late: { percentPerDay: 40 } }, "Europe/Berlin").map(({ end }) => end);
  expect(ends("2027-03-27T22:59:00.000Z")[1]).toBe("2027-03-28T21:59:00.000Z");
  expect(ends("2027-10-30T21:59:00.000Z")[1]).toBe("2027-10-31T22:59:00.000Z");
});

test("work counts as of its last change, but never from before other work was read", () => {
  const unchecked = work(100, "PPP", { changedAt: hoursLate(-1) });
  expect(scored([work(-2, "FFF"), unchecked])).toMatchObject({ points: 3, uncertain: undefined });
  expect(scored([work(1, "FFF"), unchecked]).points).toBe(2.7);
});

test("work that changed after a deadline is uncertain, unless it was read then, or no point is at stake", () => {
  const changed = work(30, "PPF", { changedAt: hoursLate(5) });
  const uncertainty = (works, options) => scored(works, options).uncertain;
  expect(uncertainty([work(-1, "FFF"), changed])).toEqual({ deadline: DUE, savedAt: hoursLate(5) });
  expect(uncertainty([work(-1, "PFF"), reset(5)])).toBeUndefined();
  expect(uncertainty([work(-5 * SECOND, "FFF"), changed])).toBeUndefined();
  expect(uncertainty([work(-1, "FFF"), work(1, "", { digest: "d-1" }), changed])).toBeUndefined();
  expect(uncertainty([work(-1, "PPP"), changed])).toBeUndefined();
  for (const adjustments of [extendedTo(5), [{ kind: "override", points: 1 }]])
    expect(uncertainty([work(-1, "FFF"), changed], { adjustments })).toBeUndefined();
});

test("a change in the seconds that the server needs to read the work is uncertain only if it earns more", () => {
  const uncertainty = (marks) =>
    scored([work(-1, "PFF"), work(2 * SECOND, marks, { changedAt: hoursLate(SECOND) })]).uncertain;
  expect([uncertainty("PFF"), uncertainty("PPF")?.deadline]).toEqual([undefined, DUE]);
});

test("under `last`, the last work in time counts, and neither practice nor a later reset takes from it", () => {
  const works = [work(-2, "PPF"), work(-1, "PFF"), work(1, "FFP"), work(100, "FFF")];
  expect(scored(works, last).stepPoints).toEqual([1, 0, 0.9]);
  expect(scored([...works, reset(70)], last).stepPoints).toEqual([1, 0, 0.9]);
  expect(scored([...works, reset(-0.5)], last).stepPoints).toEqual([0, 0, 0.9]);
});

test("under `last`, the work is nothing after a reset, the restored work after a restore, and as before after an edit or a delivery", () => {
  const after = (latest) => scored([work(-3, "PPF"), work(-2, "FFP"), latest], last).stepPoints;
  expect(after(reset(-1))).toEqual([0, 0, 0]);
  expect(after(work(-1, "", { by: "restore", digest: "d-3" }))).toEqual([1, 1, 0]);
  expect(after(work(-1, "P  "))).toEqual([1, 0, 1]);
  expect(after(work(-1, "", { by: "delivery" }))).toEqual([0, 0, 1]);
});

test("restored work keeps the grade that it had before lessons were delivered to it", () => {
  const delivered = (hours, by) => work(hours, "", { by, digest: "delivered" });
  const works = [work(-4, "PPF"), delivered(-3, "delivery"), reset(-2), delivered(-1, "restore")];
  expect(scored(works, last).stepPoints).toEqual([1, 1, 0]);
});

test("an extension keeps the work of the earlier deadlines, until it is taken back", () => {
  const works = [work(-1, "PFF"), reset(1), work(70, "FPF"), reset(90)];
  const points = (...hours) => scored(works, { ...last, adjustments: extendedTo(...hours) }).stepPoints;
  expect([points(80), points(80, 100), points(80, null, 100)]).toEqual([
    [1, 1, 0],
    [1, 1, 0],
    [1, 0, 0],
  ]);
});

test("the latest override stands, also one of 0, until it is taken back, and never passes the maximum", () => {
  const pointsWith = (...points) =>
    scored([work(0, "PPF")], { adjustments: points.map((each) => ({ kind: "override", points: each })) }).points;
  expect([pointsWith(3), pointsWith(3, 0), pointsWith(3, null), pointsWith(10)]).toEqual([3, 0, 2, 3]);
});

test("partial points are a share of what the step is worth today", () => {
  const earning = (hours, points) => work(hours, [{ id: "a", status: "fail", points, possible: 10 }]);
  const ofTen = (works, more) => scored(works, { steps: stepsOf(["a"], 10), ...more });
  expect(ofTen([earning(-2, 4), earning(-1, 3)])).toMatchObject({ points: 4, possible: 10 });
  expect(ofTen([earning(-2, 4), earning(-1, 3)], last).points).toBe(3);
  expect(ofTen([earning(-2, 4), earning(1, 9)])).toMatchObject({ points: 8.1, latePenalty: 0.9 });
  expect(ofTen([earning(-2, 4)], { steps: stepsOf(["a"], 2) })).toMatchObject({ points: 0.8, possible: 2 });
});

test("a regrade keeps given steps given and the verdicts of lost work, and drops those of pruned work", () => {
  const old = verdictsOf("GP ");
  expect(verdictsAfterRegrade(old, verdictsOf("PFP"))).toEqual(verdictsOf("GFP"));
  expect(["damaged", "import", "gone"].map((loss) => verdictsAfterRegrade(old, loss))).toEqual([old, old, undefined]);
});

test("the total weighs each exercise's share of its points, and one of no points has no weight", () => {
  const results = [
    { points: 4, possible: 8, weight: 2 },
    { points: 2, possible: 2, weight: 1 },
    { points: 0, possible: 5, weight: 0 },
    { points: 0, possible: 0, weight: 1 },
  ];
  expect(weightedTotal(results)).toBe(66.67);
});

const anyWork = fc
  .tuple(fc.integer({ min: -5, max: 90 }), fc.stringMatching(/^[PGF ]{3}$/))
  .map((each) => work(...each));
const anyWorks = fc.uniqueArray(anyWork, { selector: ({ reading }) => reading.at });
const isAtLeast = (more, less) => more.stepPoints.every((each, step) => each >= less.stepPoints[step]);

test("more time never lowers a step's points, nor does more work under `best`, and the last never beats the best", () => {
  fc.assert(
    fc.property(anyWorks, fc.nat(100), fc.constantFrom("best", "last"), (works, hours, counts) => {
      expect(isAtLeast(scored(works), scored(works.slice(1)))).toBe(true);
      expect(isAtLeast(scored(works), scored(works, last))).toBe(true);
      expect(isAtLeast(scored(works, { counts, adjustments: extendedTo(hours) }), scored(works, { counts }))).toBe(
        true,
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("points follow a step's id, whichever steps are added, moved or removed", () => {
  fc.assert(
    fc.property(anyWorks, fc.shuffledSubarray([...STEP_IDS, "new"], { minLength: 1 }), (works, ids) => {
      const { stepPoints } = scored(works);
      const after = scored(works, { steps: stepsOf(ids) });
      expect(after.stepPoints).toEqual(ids.map((id) => stepPoints[STEP_IDS.indexOf(id)] ?? 0));
      expect(after.possible).toBe(ids.length);
    }),
    { seed: 1 },
  );
});
