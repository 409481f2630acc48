import { contentText, stepNumbered } from "../../../grader/exercise/exercise.js";
import { currentStep, readProgress } from "../../pods/progress.js";
import { openPod } from "../open-pod.js";
import type { PodOptions } from "../options.js";
import { hostTerminal } from "../terminal.js";

export async function run(step: string | undefined, options: PodOptions): Promise<void> {
  const { exercise, progress } = await openPod(options.pod);
  const current = currentStep(readProgress(progress, exercise).steps)?.number ?? exercise.steps.length;
  const number = step === "0" ? 0 : stepNumbered(exercise, step ?? current).number;
  hostTerminal.out(contentText(exercise, `lessons/en/${number}.md`) ?? "");
}
