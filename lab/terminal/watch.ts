import { InputError } from "../../common/errors.js";
import { OverLimit } from "../../common/workspace/limits.js";
import type { Report } from "../../grader/report/report.js";
import { formatText } from "../../grader/report/text.js";
import { type Desk, gradeAt } from "../cli/desk.js";
import { INTERRUPTED, reportError } from "../cli/terminal.js";
import { changes } from "../pods/changes.js";
import { currentStep, readProgress } from "../pods/progress.js";

function print({ terminal, format, pod }: Desk, report: Report): void {
  const text = (): string => formatText(report, terminal.screen, pod.exercise.steps.length, "save");
  terminal.out(
    format === "json" ? `${JSON.stringify(report)}\n` : `\n── ${new Date().toLocaleTimeString("sv")} ──\n${text()}`,
  );
}

/** The current step is shown as soon as it is known. The rest is shown only if it moves the learner. */
async function gradeRound(desk: Desk, asked: number[] | undefined, outdated: AbortSignal): Promise<void> {
  const { steps } = readProgress(desk.pod.progress, desk.pod.exercise);
  const current = currentStep(steps.filter(({ number }) => asked?.includes(number) ?? true))?.number;
  if (current === undefined) return print(desk, await gradeAt(desk, asked));
  const first = await gradeAt(desk, [current]);
  print(desk, first);
  if (asked?.length === 1) return;
  const rest = await gradeAt({ ...desk, signal: AbortSignal.any([desk.signal, outdated]) }, asked).catch((error) => {
    if (!outdated.aborted) throw error;
  });
  if (rest && currentStep(rest.steps)?.number !== current) print(desk, rest);
}

export async function watch(desk: Desk, asked: number[] | undefined): Promise<number> {
  if (desk.format !== "text" && desk.format !== "json") {
    throw new InputError(
      `--watch cannot print ${desk.format}, which is one whole file.`,
      "Use --format text or --format json.",
    );
  }
  desk.terminal.progress.step("Grading at each save. Ctrl-C stops.");
  for await (const outdated of changes(desk.pod, desk.signal)) {
    await gradeRound(desk, asked, outdated).catch((error) => {
      if (!(error instanceof OverLimit)) throw error;
      reportError(error, desk.terminal);
    });
  }
  return INTERRUPTED;
}
