import { chooseLanguage, titleOf } from "../../../grader/exercise/lessons.js";
import { stepLines } from "../../../grader/report/text.js";
import { currentStep, readProgress } from "../../pods/progress.js";
import { type Desk, hostDesk } from "../desk.js";
import type { ListOptions, PodOptions } from "../options.js";
import { printJson } from "../terminal.js";

export async function perform({ pod, terminal, format, language }: Desk): Promise<number> {
  const { exercise } = pod;
  const spoken = chooseLanguage(exercise, language);
  const progress = readProgress(pod.progress, exercise);
  const steps = progress.steps.map((step) => ({ ...step, title: titleOf(exercise, step.number, spoken) }));
  const passed = steps.filter(({ status }) => status === "pass").length;
  const current = currentStep(steps)?.number;
  if (format === "json") {
    printJson(terminal, {
      exercise: exercise.name,
      passed,
      total: steps.length,
      current,
      gradedAt: progress.gradedAt,
      steps,
    });
    return 0;
  }
  const next = current
    ? `Next: step ${current}. \`lab show\` is its lesson, \`lab grade\` checks it, \`lab hint\` helps.`
    : "Every step passes. Well done.";
  const heading = `${exercise.name}: ${passed}/${steps.length} passed${progress.gradedAt ? " at the last grade" : ""}`;
  terminal.out(`${[heading, ...stepLines(steps, terminal.screen), "", next].join("\n")}\n`);
  return 0;
}

export async function run(options: PodOptions & ListOptions): Promise<number> {
  return perform(await hostDesk([], options));
}
