import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { chooseLanguage, lessonOf } from "../../../grader/exercise/lessons.js";
import { currentStep, readProgress } from "../../pods/progress.js";
import { renderMarkdown } from "../../terminal/markdown/render.js";
import { type Desk, hostDesk } from "../desk.js";
import type { PodOptions } from "../options.js";

export async function perform({ pod, terminal, steps: [asked], language }: Desk): Promise<number> {
  const { exercise } = pod;
  const current = currentStep(readProgress(pod.progress, exercise).steps)?.number ?? exercise.steps.length;
  const number = asked === "0" ? 0 : stepNumbered(exercise, asked ?? current).number;
  const lesson = lessonOf(exercise, number, chooseLanguage(exercise, language));
  terminal.out(renderMarkdown(number ? lesson.replace(/^# /, `# ${number}. `) : lesson, terminal.screen));
  return 0;
}

export async function run(step: string | undefined, options: PodOptions): Promise<number> {
  return perform(await hostDesk([step], options));
}
