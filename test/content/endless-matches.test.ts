import { expect, test } from "vitest";
import { failureOf, grade, loadExercise, SystemError } from "#grader/index.js";
import { exerciseWith } from "#support/exercises.js";
import { workspaceOf } from "#support/workspaces.js";

/** Grades one saved file, which needs no sandbox. */
function gradeFile(expectation, text, cached) {
  const steps = [{ title: "t", work: ["a"], checks: [{ kind: "file", path: "a", ...expectation }] }];
  const cache = { get() {}, set: (step) => cached.push(step) };
  const workspace = workspaceOf({ a: text });
  return grade({ exercise: loadExercise(exerciseWith({ steps })), workspace, sandboxes: 1, cache });
}

test.for([
  ["matches", { matches: "^(a+)+$" }, `${"a".repeat(60)}!`],
  ["operator", { json: { $each: { $matches: "^(a+)+$" } } }, `["${"a".repeat(60)}!"]`],
])(
  "a pattern that never ends (%s) is the exercise's fault, and others are served meanwhile",
  async ([, expectation, text]) => {
    const cached = [];
    let ended = false;
    const outcome = gradeFile(expectation, text, cached)
      .catch((error) => error)
      .finally(() => {
        ended = true;
      });
    for (let turn = 0; turn < 10; turn++) await new Promise(setImmediate);
    expect(ended).toBe(false);
    expect(await outcome).toBeInstanceOf(SystemError);
    expect((await outcome).message).toContain("/^(a+)+$/");
    expect(cached).toEqual([]);
  },
);

test("YAML that the parser cannot finish fails its step, and is not cached", async () => {
  const cached = [];
  const { steps } = await gradeFile({ yaml: { a: 1 } }, `[${"&a 1,*a,".repeat(130_000)}]`, cached);
  expect(failureOf(steps[0]).message).toContain("could not read this in 10 seconds");
  expect(cached).toEqual([]);
});
