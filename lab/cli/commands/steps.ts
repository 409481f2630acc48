import { stepLines } from "../../../grader/report/text.js";
import { currentStep, readProgress } from "../../pods/progress.js";
import { openPod } from "../open-pod.js";
import type { ListOptions, PodOptions } from "../options.js";
import { hostTerminal, printJson } from "../terminal.js";

export async function run(options: PodOptions & ListOptions): Promise<void> {
  const pod = await openPod(options.pod);
  const { steps } = readProgress(pod.progress, pod.exercise);
  if (options.format === "json") return printJson(hostTerminal, { exercise: pod.exercise.name, steps });
  const current = currentStep(steps);
  hostTerminal.out(
    `${stepLines(steps, hostTerminal.screen).join("\n")}\n${current ? `\nNext: \`lab show ${current.number}\`\n` : ""}`,
  );
}
