// The package's entry point: the engines, for a program that uses the grader as a library.

import { SILENT } from "../common/progress.js";
import type { Exercise } from "../grader/exercise/exercise.js";
import type { OpenSandbox } from "../grader/sandbox/sandbox.js";
import { connect, type EngineChoice } from "./engines/connect.js";
import { withSetups } from "./engines/engine.js";

export { findExercise } from "./exercises/find.js";
export type { EngineChoice };

/** What `grade` needs to run this exercise's checks. It builds the image, if the engine lacks it. */
export async function sandboxesFor(
  exercise: Exercise,
  choice: EngineChoice = { name: "docker" },
): Promise<OpenSandbox> {
  const engine = await connect(choice);
  const image = await engine.provideImage(exercise, SILENT);
  return (machines) => engine.openSandbox(withSetups(image, machines));
}
