import fc from "fast-check";
import { expect, test } from "vitest";
import { runPastHangs } from "#grader/kinds/suite/run-tests.js";
import { RUN_LIMITS } from "#grader/sandbox/limits.js";

/** What a runner would do with tests that each compute for so many seconds. */
async function played(costs) {
  let waited = 0;
  const again = async ({ rule, keys, limits = RUN_LIMITS }) => {
    const [begun, results] = [[], []];
    let seconds = 0;
    for (const [at, cost] of costs.entries()) {
      const open = { key: String(at), name: String(at), seconds };
      if (keys.includes(open.key) === (rule === "omit")) continue;
      begun.push(open);
      seconds += cost;
      if (seconds > limits.processCpuSeconds) {
        waited += limits.processCpuSeconds;
        return { run: { stopped: "processCpuSeconds", limits, notes: { begun, open } }, results: [] };
      }
      results.push(at);
    }
    return { run: { stopped: null, limits, notes: { begun } }, results };
  };
  const { last, unfinished } = await runPastHangs(await again({ rule: "omit", keys: [] }), 0.1, again);
  return { passed: last.results, hung: unfinished.map(({ test }) => Number(test.key)), waited };
}

test("each test that hangs is found, and the others pass, up to the twelfth that hangs", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(0.01, Number.POSITIVE_INFINITY), { size: "medium" }), async (costs) => {
      const hanging = [...costs.keys()].filter((at) => costs[at] > 1).slice(0, 12);
      const reached = [...costs.keys()].filter((at) => costs[at] < 1 && at < (hanging[11] ?? costs.length));
      const { passed, hung, waited } = await played(costs);
      expect([hung, passed]).toEqual([hanging, reached]);
      expect(waited).toBeLessThan(60);
    }),
    { seed: 17, numRuns: 200 },
  ));

test("a slow test after one that hangs has the full limit", async () => {
  expect(await played([Number.POSITIVE_INFINITY, 7, 0.1])).toMatchObject({ hung: [0], passed: [1, 2] });
});
