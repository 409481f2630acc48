import { expect, test } from "vitest";
import { casesOf } from "#grader/exercise/cases.js";
import { bundledExercises, findExercise } from "#lab/exercises/find.js";
import { newLab } from "#support/lab.js";

const STAGE_CLAIMS = 10;

// `npm run verify` also grades each case on the steps that it is not about, and breaks the solution.
test.for(bundledExercises())(
  "%s is solved step by step, and each of its cases gets its verdict",
  { timeout: 4_200_000 },
  async (name) => {
    const claims = STAGE_CLAIMS + casesOf(findExercise(name)).length;
    expect(await newLab().ok("exercise", "verify", name, "--quick")).toContain(`${claims} of ${claims} claims hold`);
  },
);
