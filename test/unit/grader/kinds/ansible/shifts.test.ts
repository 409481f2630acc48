import fc from "fast-check";
import { expect, test } from "vitest";
import { planShifts } from "#grader/kinds/ansible/follows/shifts.js";

test("every input's result moves, and no two move alike", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 5 }), fc.array(fc.nat(), { minLength: 1, maxLength: 12 }), (count, drawn) => {
      const rounds = planShifts(
        drawn.map((value) => value % count),
        count,
      );
      const courses = [...drawn.map((_, at) => rounds.map((shifts) => shifts[at])), rounds.map(() => 0)];
      expect(new Set(courses.map(String)).size).toBe(drawn.length + 1);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.for([
  [2, 3],
  [3, 2],
])("with %i values, four rows take %i rounds, and each round keeps the usual results", ([count, length]) => {
  const usual = [0, 1, 1, 1];
  const results = planShifts(usual, count).map((shifts) => usual.map((value, at) => (value + shifts[at]) % count));
  expect(results).toHaveLength(length);
  for (const round of results) expect(round).toEqual(expect.arrayContaining([0, 1]));
  expect(new Set(results.flat()).size).toBe(count);
});
