import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { casesOf } from "#grader/exercise/cases.js";
import { loadExercise } from "#grader/exercise/exercise.js";
import { bundledExercises, findExercise } from "#lab/exercises/find.js";
import { copyOf } from "#support/folders.js";
import { newLab } from "#support/lab.js";
import { seedFor } from "#support/seed.js";

/** All cases would take a third of CI's hour. `npm run verify` grades each on every step, and breaks the solution. */
const ONE_CASE_IN = 8;

test.for(bundledExercises())(
  "%s is solved step by step, and a sample of its cases get their verdicts",
  { timeout: 2_400_000 },
  async (name) => {
    const seed = seedFor("grader", "images", "exercises");
    const exercise = loadExercise(copyOf(findExercise(name).folder));
    const all = casesOf(exercise);
    const sample = all.filter((_, index) => (index + seed) % ONE_CASE_IN === 0);
    for (const each of all) if (!sample.includes(each)) rmSync(each.file);

    const oneDraw = exercise.draw ? ["--draw", exercise.draw.name] : [];
    const { proofs } = await newLab().json("exercise", "verify", exercise.folder, "--quick", ...oneDraw);
    expect(
      proofs.filter(({ problems }) => problems.length > 0),
      `with LAB_TEST_SEED=${seed}`,
    ).toEqual([]);
    const claimed = (start) => proofs.filter(({ claim }) => claim.replace(/^draw \S+ /, "").startsWith(start));
    expect(claimed("after solution")).toHaveLength(exercise.steps.length);
    expect(claimed("case")).toHaveLength(sample.length);
  },
);
