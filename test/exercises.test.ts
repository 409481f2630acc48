import { expect, test } from "vitest";
import { bundledExercises } from "../dist/lab/pods/exercises.js";
import { newLab } from "./support/lab.js";

const lab = newLab();

// `npm run verify` adds the cases.
test.for(bundledExercises())("%s is sound", { timeout: 900_000 }, async (name) => {
  expect(await lab.ok("exercise", "verify", name, "--no-cases", "--quick")).toContain("10 of 10 claims hold");
});
