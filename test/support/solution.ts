import { buffer } from "node:stream/consumers";
import { expect } from "vitest";
import { writeTar } from "#common/workspace/archive.js";
import { overlay } from "#common/workspace/workspace.js";
import { solutionOf } from "#grader/exercise/exercise.js";
import { findExercise } from "#lab/exercises/find.js";

export const ansplug = findExercise("ansplug");

/** The reference solution of the first steps: a tar, and the script that takes it as input and runs its commands. */
export async function firstSteps(count) {
  const solved = ansplug.steps.slice(0, count);
  const input = await buffer(writeTar(overlay(...solved.map((step) => solutionOf(ansplug, step)))));
  const commands = solved.flatMap(({ solve }) => solve).join(" && ");
  return { input, script: `cd ${ansplug.root} && tar -x && ${commands}` };
}

export async function solveOverSsh(lab, { steps = 8, pod = "default" } = {}) {
  const { input, script } = await firstSteps(steps);
  const { exitCode, stdout, stderr } = await lab.ssh(script, { input, pod });
  expect(exitCode, stdout + stderr).toBe(0);
}
