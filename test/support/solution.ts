import { buffer } from "node:stream/consumers";
import { expect } from "vitest";
import { writeTar } from "../../dist/common/workspace/archive.js";
import { overlay } from "../../dist/common/workspace/workspace.js";
import { solutionOf } from "../../dist/grader/exercise/exercise.js";
import { findExercise } from "../../dist/lab/pods/exercises.js";

export const ansplug = findExercise("ansplug");

/** Copies the reference solution of the first steps into the pod, and runs its commands there, over SSH. */
export async function solveOverSsh(lab, { steps = 8, pod = "default" } = {}) {
  const solved = ansplug.steps.slice(0, steps);
  const input = await buffer(writeTar(overlay(...solved.map((step) => solutionOf(ansplug, step)))));
  const commands = solved.flatMap(({ solve }) => solve).join(" && ");
  const { exitCode, stdout, stderr } = await lab.ssh(`cd ${ansplug.root} && tar -x && ${commands}`, { input, pod });
  expect(exitCode, stdout + stderr).toBe(0);
}
