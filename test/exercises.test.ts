import { expect, test } from "vitest";
import { casesOf } from "../dist/grader/exercise/cases.js";
import { bundledExercises, findExercise } from "../dist/lab/pods/exercises.js";
import { newLab } from "./support/lab.js";

const lab = newLab();
const STAGE_CLAIMS = 10;

test.for(bundledExercises())("%s is sound, with every case", { timeout: 2_400_000 }, async (name) => {
  const claims = STAGE_CLAIMS + casesOf(findExercise(name)).length;
  expect(await lab.ok("exercise", "verify", name, "--quick")).toContain(`${claims} of ${claims} claims hold`);
});
